package sandbox

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/cmd/internal/shapes"
	"github.com/carom-sim/carom/rigid"
)

const (
	maxPaths       = 8    // the struck body's, and those of the first that it sets moving
	maxPathPoints  = 400  // between impacts, so that a path is cheap to draw
	maxPathCorners = 2000 // with them
	// forecastInterval is how often a forecast of a heavy scene shows how far it has got.
	forecastInterval = 50 * time.Millisecond
)

// path is where a body's centre will go.
type path struct {
	body   rigid.BodyID
	radius float64
	points []mgl64.Vec3
}

// forecast runs a clone of the world on a goroutine of its own, to see what a strike would do.
type forecast struct {
	start   *rigid.World
	struck  rigid.BodyID
	span    float64
	wake    func()
	strikes chan func(*rigid.World) error
	stopped atomic.Bool
	fresh   atomic.Bool
	latest  atomic.Pointer[[]path]
}

func startForecast(start *rigid.World, struck rigid.BodyID, span float64, wake func()) *forecast {
	f := &forecast{start: start, struck: struck, span: span, wake: wake, strikes: make(chan func(*rigid.World) error, 1)}
	f.latest.Store(new([]path))
	start.SetForceFunc(nil)
	go func() {
		world := new(rigid.World)
		for strike := range f.strikes {
			world.CopyFrom(start)
			if strike(world) == nil {
				f.follow(world)
			}
		}
	}()
	return f
}

// ask starts on another strike, in place of any that is waiting or under way.
func (f *forecast) ask(strike func(*rigid.World) error) {
	select {
	case <-f.strikes:
	default:
	}
	f.strikes <- strike
}

func (f *forecast) stop() {
	f.stopped.Store(true)
	close(f.strikes)
}

func (f *forecast) paths() []path { return *f.latest.Load() }

func (f *forecast) follow(w *rigid.World) {
	paths := []path{f.pathFromStart(f.struck)}
	w.OnImpact(func(impact rigid.Impact) { paths = f.turnAt(paths, impact) })
	shownAt, end := time.Now(), w.Time()+f.span
	for next := w.Time(); w.Time() < end && len(paths[0].points) < maxPathCorners && w.Step() == nil; {
		if w.Time() >= next {
			next += f.span / maxPathPoints
			for i := range paths {
				if body, err := w.Body(paths[i].body); err == nil {
					paths[i].points = append(paths[i].points, body.Position)
				}
			}
		}
		if time.Since(shownAt) > forecastInterval {
			shownAt = time.Now()
			if f.stopped.Load() || len(f.strikes) > 0 {
				break
			}
			f.show(paths)
		}
	}
	f.show(paths)
}

func (f *forecast) pathFromStart(id rigid.BodyID) path {
	body, _ := f.start.Body(id) // only the struck body's starting point is used, and it exists
	return path{id, body.Radius, []mgl64.Vec3{body.Position}}
}

// turnAt gives the paths of spheres their exact corner at an impact, and starts a path for a body
// that the struck one hits.
func (f *forecast) turnAt(paths []path, impact rigid.Impact) []path {
	for side, id := range []rigid.BodyID{impact.A, impact.B} {
		body, err := f.start.Body(id)
		if err != nil || !shapes.IsBall(&body) {
			continue
		}
		center := impact.Point.Add(impact.Normal.Mul(body.Radius * float64(1-2*side)))
		switch i := slices.IndexFunc(paths, func(p path) bool { return p.body == id }); {
		case i >= 0 && len(paths[i].points) < maxPathCorners:
			paths[i].points = append(paths[i].points, center)
		case i < 0 && len(paths) < maxPaths && (impact.A == f.struck || impact.B == f.struck):
			paths = append(paths, path{id, body.Radius, []mgl64.Vec3{center}})
		}
	}
	return paths
}

// show hands over the paths so far. Points are only ever added, so they need no copy.
func (f *forecast) show(paths []path) {
	f.latest.Store(new(slices.Clone(paths)))
	f.fresh.Store(true)
	f.wake()
}

// draw adds the paths so far.
func (f *forecast) draw(g *Guides) {
	for i, path := range f.paths() {
		for j := 1; j < len(path.points); j++ {
			g.Lines = append(g.Lines, Line{path.points[j-1], path.points[j], i > 0})
		}
		if i == 0 {
			g.Rings = append(g.Rings, Ring{path.points[len(path.points)-1], path.radius})
		}
	}
}

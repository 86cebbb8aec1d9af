package stage

import (
	"image/color"
	"math"

	"github.com/carom-sim/carom/cmd/internal/shapes"
	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	// mostStrutted is the most parts of a compound that are searched for loose ones.
	mostStrutted = 32
	// In a crowd the top of the colour scale is this many times the root mean square. The largest
	// value would jump about from frame to frame.
	crowdSpread = 2
)

var (
	plainBall = render.Look{Color: rgb(0xd9793b)}
	steel     = render.Look{Color: rgb(0xa9b0ba), Finish: render.Metal}
	// heat runs from cool to hot, with no colour too dark or too pale to shade.
	heat = []color.NRGBA{rgb(0x2743b8), rgb(0x1b8fd6), rgb(0x22c4a4), rgb(0xf2d338), rgb(0xf58322), rgb(0xdb2338)}
)

// quantity is a number that a body has.
type quantity int

const (
	speed quantity = iota
	spin
	momentum
	angularMomentum
	energy
	load
	height
	mass
	radius
	quantityCount
)

func (q quantity) of(b *rigid.Body) float64 {
	switch q {
	case speed:
		return b.Velocity.Len()
	case spin:
		return b.AngularVelocity.Len()
	case momentum:
		return b.Momentum.Len()
	case angularMomentum:
		return b.AngularMomentum.Len()
	case energy:
		return b.Kinetic()
	case load:
		return b.Load
	case height:
		return b.Position[1]
	case mass:
		return b.Mass
	}
	return b.Radius
}

var colorings = map[string]struct {
	quantity
	title string
}{
	"speed": {speed, "Speed (m/s)"}, "energy": {energy, "Kinetic energy (J)"}, "load": {load, "Load (N)"},
	"height": {height, "Height (m)"}, "spin": {spin, "Spin (rad/s)"}, "mass": {mass, "Mass (kg)"}, "radius": {radius, "Radius (m)"},
}

func (s *Stage) addBodies(f *render.Frame, w *rigid.World, v View) {
	coloring, colored := colorings[v.Display.ColorBy]
	s.values, s.solidValues, s.solids.bodies = s.values[:0], s.solidValues[:0], w.BodyCount()
	var lastTag *scenes.Tag
	var sphere render.Sphere
	for body := range w.Bodies() {
		if tag := scenes.TagOf(body.Tag); tag != lastTag { // a crowd shares one
			lastTag, sphere.Look, sphere.Marking = tag, lookOf(tag.Look, plainBall), markingOf(tag.Look)
		}
		if lastTag.Look.Hidden {
			continue
		}
		sphere.Center, sphere.Radius, sphere.Orientation = body.Position, body.Radius, body.Orientation
		if n := float64(lastTag.Look.Number); n > 0 { // so that a fresh rack does not look stamped out
			sphere.Orientation = body.Orientation.Mul(mgl64.QuatRotate(0.6, mgl64.Vec3{0.5 * math.Sin(5*n), math.Sin(2 * n), math.Cos(2 * n)}.Normalize()))
		}
		sphere.Selected = len(v.Selected) > 0 && v.Selected[body.ID]
		if shapes.IsBall(&body) {
			f.Spheres = append(f.Spheres, sphere)
		} else {
			addCompound(f, body.Parts, sphere, body.Solids == nil)
			s.solids.add(f, &body, lastTag, &sphere)
		}
		for colored && len(s.solidValues) < len(f.Solids) {
			s.solidValues = append(s.solidValues, coloring.of(&body))
		}
		for colored && len(s.values) < len(f.Spheres) {
			s.values = append(s.values, coloring.of(&body))
		}
	}
	if colored {
		s.values = append(s.values, s.solidValues...)
		legend := s.legend(coloring.quantity, coloring.title)
		for i, value := range s.solidValues {
			solid := &f.Solids[i]
			solid.Color, solid.Finish, solid.Style, solid.Opacity = legend.At(value), render.Gloss, render.Opaque, 0
		}
		for i, value := range s.values[:len(f.Spheres)] {
			sphere := &f.Spheres[i]
			sphere.Color, sphere.Finish = legend.At(value), render.Gloss
		}
		f.Overlay.Legend = legend
	}
}

func markingOf(look scenes.Look) render.Marking {
	switch c := look.Color; {
	case look.Number > 0:
		return render.Numbered(look.Number)
	case look.Unmarked:
		return render.Unmarked
	case look.Finish == scenes.Billiard && min(c.R, c.G, c.B) > 190: // a cue ball
		return render.Spotted
	}
	return render.Banded
}

// addCompound draws each part like whole. If they are all of the body, one that touches no other gets
// a strut to the centre of mass.
func addCompound(f *render.Frame, parts []rigid.Part, whole render.Sphere, all bool) {
	for i, part := range parts {
		sphere := whole
		sphere.Center, sphere.Radius = whole.Center.Add(whole.Orientation.Rotate(part.Offset)), part.Radius
		sphere.Overlaps = true
		if len(parts) > 1 || !all {
			sphere.Marking = render.Unmarked
		}
		f.Spheres = append(f.Spheres, sphere)
		loose := all && len(parts) <= mostStrutted
		for j := 0; j < len(parts) && loose; j++ {
			loose = j == i || parts[j].Offset.Sub(part.Offset).Len() > 1.01*(parts[j].Radius+part.Radius)
		}
		if loose {
			f.Connectors = append(f.Connectors, render.Connector{From: whole.Center, To: sphere.Center, Radius: 0.16 * part.Radius, Look: steel})
		}
	}
}

// legend returns a scale for s.values that holds steady, and widens smoothly if they outgrow it.
func (s *Stage) legend(q quantity, title string) render.Legend {
	legend := render.Legend{Title: title, Colors: heat}
	least, most, squares := math.Inf(1), math.Inf(-1), 0.0
	for _, value := range s.values {
		least, most, squares = min(least, value), max(most, value), squares+value*value
	}
	switch found := s.survey(); {
	case q == height:
		legend.Low, legend.High = found.bounds.low[1], found.bounds.high[1]
	case len(s.values) == 0:
		legend.High = found.peaks[q]
	case q == mass || q == radius:
		legend.Low, legend.High = least, most
	default:
		spread := crowdSpread * math.Sqrt(squares/float64(len(s.values)))
		if len(s.values) <= surveyBodies {
			spread = min(spread, most)
		}
		legend.High = max(roundUp(found.peaks[q]), spread)
	}
	return legend
}

// roundUp rounds to two significant digits.
func roundUp(x float64) float64 {
	if !(x > 0) {
		return 0
	}
	unit := math.Pow(10, math.Floor(math.Log10(x))-1)
	return math.Ceil(x/unit) * unit
}

// surfacePoint returns where the line from a point in a sphere to a point beyond leaves it.
func surfacePoint(body rigid.Body, from, to mgl64.Vec3) mgl64.Vec3 {
	offset, run := from.Sub(body.Position), to.Sub(from)
	depth := body.Radius*body.Radius - offset.LenSqr()
	if !shapes.IsBall(&body) || depth <= 0 || run.LenSqr() == 0 {
		return from
	}
	along := offset.Dot(run)
	return from.Add(run.Mul(min(1, (math.Sqrt(along*along+run.LenSqr()*depth)-along)/run.LenSqr())))
}

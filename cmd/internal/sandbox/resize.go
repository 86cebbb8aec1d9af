package sandbox

import (
	"math"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
)

const (
	// stalkPixels is how far a knob stands off its side, so that the side itself can still be taken hold of.
	stalkPixels = 12
	// On a thing with a smaller radius, in pixels, knobs would leave nothing else to take hold of.
	leastResizable = 14
)

// knob is a handle on the selection that moves one of its six sides.
type knob struct {
	axis      int
	way       mgl64.Vec3 // outwards, in the world
	foot, tip mgl64.Vec3
}

// resizable returns the selection as a figure, if it shows handles now.
func (s *Sandbox) resizable() (f figure, ok bool) {
	if s.playing || len(s.alsoSelected) > 0 || s.tool != HandTool && solidNames[s.tool] == "" {
		return f, false
	}
	switch id := s.selection.Object.(type) {
	case rigid.BodyID:
		if body, _ := s.World().Body(id); len(body.Solids) != 1 {
			return f, false
		}
		item, err := scenes.CaptureBody(s.World(), id)
		f = figure{item.Shape, item.Size, item.Radius, item.Length, item.Position, item.Orientation.Quat()}
		return f, err == nil && (f.shape == "box" || f.length > 0)
	case rigid.ObstacleID:
		item, err := scenes.CaptureObstacle(s.World(), id)
		now, _ := s.World().Obstacle(id)
		f = figure{item.Shape, item.Size, item.Radius, item.Length, now.Position, now.Orientation}
		return f, err == nil && (f.shape == "box" || f.length > 0)
	}
	return f, false
}

// knobs returns those of a figure, with pixels of some size.
func (f figure) knobs(pixel float64) (all []knob) {
	half := f.half()
	for i := 0; i < 6 && half.Len() >= leastResizable*pixel; i++ {
		var way, foot mgl64.Vec3
		way[i/2] = float64(i%2*2 - 1)
		if f.shape == "cone" && i/2 != 1 {
			foot[1] = -half[1]
		}
		foot = foot.Add(way.Mul(half[i/2]))
		all = append(all, knob{i / 2, f.turn.Rotate(way), f.placed(foot), f.placed(foot.Add(way.Mul(stalkPixels * pixel)))})
	}
	return all
}

// shownKnobs leaves out those that point straight down, which would lie in the floor, and in a flat
// scene those that point out of it.
func (s *Sandbox) shownKnobs(f figure, pixelSize func(mgl64.Vec3) float64) []knob {
	const straight = 0.99
	return slices.DeleteFunc(f.knobs(pixelSize(f.origin)), func(k knob) bool {
		return k.way[1] < -straight || s.scene.Flat && math.Abs(k.way[2]) > straight
	})
}

// Knobs is like Handles, for those that resize the selection.
func (s *Sandbox) Knobs(pixelSize func(mgl64.Vec3) float64) (g Guides) {
	if f, ok := s.resizable(); ok && s.gesture == nil {
		for _, k := range s.shownKnobs(f, pixelSize) {
			g.Lines, g.Dots = append(g.Lines, Line{k.foot, k.tip, true}), append(g.Dots, k.tip)
		}
	}
	return g
}

func (s *Sandbox) sizeHandles(pixelSize func(mgl64.Vec3) float64) (handles []handle) {
	if f, ok := s.resizable(); ok {
		for _, k := range s.shownKnobs(f, pixelSize) {
			handles = append(handles, handle{k.tip, func(p Pointer) gesture { return &resizing{s: s, knob: k, press: p, start: f, now: f} }})
		}
	}
	return handles
}

// resizing is a knob being dragged. The opposite side stays where it is, and a round body that
// grows stays on the ground.
type resizing struct {
	plainGesture
	s *Sandbox
	knob
	press      Pointer
	start, now figure
}

// along returns how far out along the handle's line the pointer is.
func (r *resizing) along(p Pointer) float64 {
	const steepest = 0.05 // the square of the sine, for a handle that points at the eye
	slant, offset := r.way.Dot(p.Direction), p.Origin.Sub(r.tip)
	return (offset.Dot(r.way) - slant*offset.Dot(p.Direction)) / max(1-slant*slant, steepest)
}

func (r *resizing) drag(p Pointer) {
	grain := gridGrain * p.PixelSize(r.tip) / 2
	if p.Free {
		grain = p.PixelSize(r.tip)
	}
	pulled := r.along(p) - r.along(r.press)
	if math.Abs(pulled) < grain/2 {
		r.now = r.start
		return
	}
	grow := func(length *float64) (by float64) {
		before := *length
		*length = max(RoundTo(before+pulled, grain), min(before, roundish(grain)))
		return *length - before
	}
	f := r.start
	switch {
	case f.shape == "box":
		f.origin = f.origin.Add(r.way.Mul(grow(&f.size[r.axis]) / 2))
	case r.axis == 1:
		f.origin = f.origin.Add(r.way.Mul(grow(&f.length) / 2))
	default:
		grow(&f.radius)
		f.origin[1] += f.depth() - r.start.depth()
	}
	r.now = f
}

func (r *resizing) draw(g *Guides) {
	r.now.draw(g)
	for _, k := range r.now.knobs(r.press.PixelSize(r.tip)) {
		if k.way == r.way {
			g.Dots = append(g.Dots, k.tip)
		}
	}
}

func (r *resizing) finish() {
	var edits []Edit
	switch item := r.s.Item(); {
	case item == nil || r.now == r.start:
		return
	case r.now.size != r.start.size:
		edits = []Edit{{"size", r.now.size}}
	case r.now.length != r.start.length:
		edits = []Edit{{"length", r.now.length}}
	default:
		edits = []Edit{{"radius", r.now.radius}}
		if bore := reflect.ValueOf(item).FieldByName("InnerRadius").Float(); bore > 0 {
			edits = append(edits, Edit{"inner_radius", Significant(bore*r.now.radius/r.start.radius, 6)})
		}
	}
	size, old := r.now.half().Len(), positionOf(r.s.Item())
	if position := tidy(old.Add(r.now.origin.Sub(r.start.origin)), size); position != tidy(old, size) {
		edits = append(edits, Edit{"position", position})
	}
	r.s.EditSelection(edits...)
}

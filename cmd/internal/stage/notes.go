package stage

import (
	"cmp"
	"image/color"
	"slices"
	"strings"
	"sync"

	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	// mostNoted is the most bodies that get arrows, labels or trails. More would be a thicket.
	mostNoted = 500
	// arrowShare is the length of a large arrow, as a share of the height of the opening view.
	// Every arrow of a kind has one scale throughout, and all forces share one.
	arrowShare = 0.2
)

// A vectorKind is an arrow that display.vectors can name.
type vectorKind struct {
	name  string
	color color.NRGBA
}

var motionKinds = []struct {
	vectorKind
	scale quantity
	of    func(*rigid.Body) mgl64.Vec3
}{
	{vectorKind{"velocity", rgb(0x18a558)}, speed, func(b *rigid.Body) mgl64.Vec3 { return b.Velocity }},
	{vectorKind{"momentum", rgb(0x0fa3b1)}, momentum, func(b *rigid.Body) mgl64.Vec3 { return b.Momentum }},
	{vectorKind{"angular_velocity", rgb(0xe0529c)}, spin, func(b *rigid.Body) mgl64.Vec3 { return b.AngularVelocity }},
	{vectorKind{"angular_momentum", rgb(0x8e5be8)}, angularMomentum, func(b *rigid.Body) mgl64.Vec3 { return b.AngularMomentum }},
}

var forceKinds = [...]struct {
	vectorKind
	of func(*rigid.Forces) mgl64.Vec3
}{
	{vectorKind{"weight", rgb(0xe23d3d)}, func(f *rigid.Forces) mgl64.Vec3 { return f.Weight }},
	{vectorKind{"gravitation", rgb(0xf0663c)}, func(f *rigid.Forces) mgl64.Vec3 { return f.Gravitation }},
	{vectorKind{"normal", rgb(0x2f7de1)}, func(f *rigid.Forces) mgl64.Vec3 { return f.Normal }},
	{vectorKind{"friction", rgb(0xf29111)}, func(f *rigid.Forces) mgl64.Vec3 { return f.Friction }},
	{vectorKind{"drag", rgb(0xa9713f)}, func(f *rigid.Forces) mgl64.Vec3 { return f.Drag }},
	{vectorKind{"buoyancy", rgb(0x1cb8e8)}, func(f *rigid.Forces) mgl64.Vec3 { return f.Buoyancy }},
	{vectorKind{"spring", rgb(0x86b817)}, func(f *rigid.Forces) mgl64.Vec3 { return f.Spring }},
	{vectorKind{"tension", rgb(0xd9b10a)}, func(f *rigid.Forces) mgl64.Vec3 { return f.Tension }},
	{vectorKind{"applied", rgb(0xc43fd1)}, func(f *rigid.Forces) mgl64.Vec3 { return f.Applied }},
}

func (k vectorKind) key() render.Key {
	return render.Key{Name: strings.ReplaceAll(k.name, "_", " "), Color: k.color}
}

// notedBodies yields the first bodies that match some patterns, or with none the first of all.
func notedBodies(w *rigid.World, patterns []string) func(yield func(rigid.Body) bool) {
	return func(yield func(rigid.Body) bool) {
		count := 0
		for body := range w.Bodies() {
			if len(patterns) > 0 && !scenes.Matches(patterns, body.Name) {
				continue
			}
			count++
			if count > mostNoted || !yield(body) {
				return
			}
		}
	}
}

// addNotes adds labels, arrows and the centre of mass. viewHeight is that of the opening view.
func (s *Stage) addNotes(f *render.Frame, w *rigid.World, v View, viewHeight float64) {
	d := v.Display
	if d.CenterOfMass && w.BodyCount() > 0 {
		f.Marks = append(f.Marks, render.Mark{Kind: render.CenterOfMass, Position: centerOfMass(w), Color: rgb(0xffd23c)})
	}
	if d.Labels {
		for body := range notedBodies(w, d.Bodies) {
			f.Labels = append(f.Labels, render.Label{Text: body.Name, Position: body.Position, Radius: body.Radius})
		}
	}
	if len(d.Vectors) > 0 {
		length := arrowShare * viewHeight * cmp.Or(d.VectorScale, 1)
		s.addForceArrows(f, w, d, length)
		s.addMotionArrows(f, w, d, length)
	}
}

// centerOfMass spares the sum over pairs that the totals of a world with gravitation cost.
func centerOfMass(w *rigid.World) (center mgl64.Vec3) {
	total := 0.0
	for body := range w.Bodies() {
		total += body.Mass
		center = center.Add(body.Position.Sub(center).Mul(body.Mass / total))
	}
	return center
}

func (s *Stage) addMotionArrows(f *render.Frame, w *rigid.World, d scenes.Display, length float64) {
	for _, kind := range motionKinds {
		if !slices.Contains(d.Vectors, kind.name) {
			continue
		}
		f.Overlay.Keys = append(f.Overlay.Keys, kind.key())
		scale := length / s.survey().peaks[kind.scale]
		for body := range notedBodies(w, d.Bodies) {
			addArrow(f, body.Position, kind.of(&body).Mul(scale), kind.color)
		}
	}
}

func (s *Stage) addForceArrows(f *render.Frame, w *rigid.World, d scenes.Display, length float64) {
	all := slices.Contains(d.Vectors, "forces")
	loaded := sync.OnceValue(func() *rigid.World { return Loaded(w) })
	for i, kind := range forceKinds {
		named := slices.Contains(d.Vectors, kind.name)
		if !named && !all {
			continue
		}
		before, scale := len(f.Arrows), length/s.survey().force
		for body := range notedBodies(w, d.Bodies) {
			forces := ForcesOn(body.ID, w, loaded())
			addArrow(f, body.Position, kind.of(&forces).Mul(scale), kind.color)
		}
		// A force that comes and goes keeps its key, which would otherwise blink.
		if named || s.survey().acted[i] || len(f.Arrows) > before {
			f.Overlay.Keys = append(f.Overlay.Keys, kind.key())
		}
	}
}

func addArrow(f *render.Frame, from, vector mgl64.Vec3, paint color.NRGBA) {
	if vector.Len() > 0 {
		f.Arrows = append(f.Arrows, render.Arrow{From: from, To: from.Add(vector), Color: paint})
	}
}

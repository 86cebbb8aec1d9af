package export

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/cmd/internal/shapes"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

// xyzSolidColumns follow the others in a run that has solids.
const xyzSolidColumns = ":aspherical_shape:R:3:shape:S:1"

// particle is what a row of an XYZ file stands for: a sphere, or a solid.
type particle struct {
	rigid.Part            // its offset is that of its own origin, from the body's centre of mass
	turn       mgl64.Quat // in the world
	half       mgl64.Vec3 // of the box that holds it, in its own axes
	shape      string
}

// particlesOf appends those of a body.
func particlesOf(all []particle, b *rigid.Body) []particle {
	ball := func(part rigid.Part) particle {
		return particle{part, b.Orientation, mgl64.Vec3{part.Radius, part.Radius, part.Radius}, "sphere"}
	}
	if shapes.IsBall(b) {
		return append(all, ball(rigid.Part{Radius: b.Radius, Mass: b.Mass}))
	}
	for _, part := range b.Parts {
		all = append(all, ball(part))
	}
	for _, solid := range b.Solids {
		p := particle{rigid.Part{Offset: solid.Offset, Mass: solid.Mass}, b.Orientation.Mul(solid.Orientation), shapes.HalfSides(solid.Shape), "hull"}
		p.Radius = math.Cbrt(rigid.Volume(solid.Shape) / (4.0 / 3 * math.Pi))
		switch shape := solid.Shape.(type) {
		case rigid.Box:
			p.shape = "box"
		case rigid.Cylinder:
			p.shape, p.Radius = "cylinder", shape.Radius
		case rigid.Capsule:
			p.shape, p.Radius = "capsule", shape.Radius
		case rigid.Cone:
			p.shape, p.Radius = "cone", shape.Radius
		}
		all = append(all, p)
	}
	return all
}

// emitsSolids reports whether a scene can come to have solids that it did not start with.
func emitsSolids(scene *scenes.Scene) bool {
	return scene != nil && slices.ContainsFunc(scene.Emitters, func(e scenes.Emitter) bool {
		body := &e.Body.Min
		return len(body.Parts) > 0 || body.Shape != "" && body.Shape != "sphere"
	})
}

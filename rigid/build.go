package rigid

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/go-gl/mathgl/mgl64"
)

// given is the part of a definition that a body.Form cannot give back exactly.
type given struct {
	shape           Shape
	parts, centered []Part
	solids, placed  []Solid
	inertia         mgl64.Mat3
}

// solids returns those of a compound, or a Shape as the only one. A sphere has none.
func (d *BodyDef) solids() []Solid {
	if _, ball := d.Shape.(Sphere); d.Shape != nil && !ball {
		return []Solid{{Shape: d.Shape, Mass: d.Mass}}
	}
	return d.Solids
}

// pieces returns the parts and then the solids, about the origin of the body's axes.
func (d *BodyDef) pieces() (pieces []body.Part) {
	for _, part := range d.Parts {
		pieces = append(pieces, body.Part{Offset: toVec(part.Offset), Radius: part.Radius, Mass: part.Mass})
	}
	for _, solid := range d.solids() {
		piece := body.Part{Offset: toVec(solid.Offset), Mass: solid.Mass, Turn: toQuat(solid.Orientation)}
		if ball, ok := solid.Shape.(Sphere); ok {
			piece.Radius = ball.Radius
		} else {
			piece.Solid = newSolid(solid.Shape)
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

func centerOf(pieces []body.Part) vec {
	points := make([]Part, len(pieces))
	for k := range pieces {
		points[k] = Part{Offset: pieces[k].Center().Array(), Mass: pieces[k].Mass}
	}
	return toVec(CenterOfMass(points))
}

// recipe is all that sets the build of a body which is one shape.
type recipe struct {
	shape         Shape
	mass          float64
	inertia       mgl64.Mat3
	force, torque mgl64.Vec3
	locked        bool
}

// builder lets like solids that are added in a row share their form, which then stays in the processor's cache.
type builder struct {
	last  recipe
	build body.Build
}

// of takes a checked definition.
func (b *builder) of(def *BodyDef) body.Build {
	if def.Shape == nil || def.ForceAt != nil {
		return newBuild(def)
	}
	if own := (recipe{def.Shape, def.Mass, def.Inertia, def.Force, def.Torque, def.LockRotation}); own != b.last {
		b.last, b.build = own, newBuild(def)
	}
	return b.build
}

func newBuild(def *BodyDef) body.Build {
	mass, radius, pieces := def.Mass, def.Radius, def.pieces()
	if ball, ok := def.Shape.(Sphere); ok {
		radius = ball.Radius
	}
	if len(pieces) == 0 && def.Inertia == (mgl64.Mat3{}) && !def.LockRotation &&
		def.Force == (mgl64.Vec3{}) && def.Torque == (mgl64.Vec3{}) && def.ForceAt == nil {
		return body.NewSphere(mass, radius)
	}
	g := &given{parts: slices.Clone(def.Parts), solids: slices.Clone(def.Solids), inertia: def.Inertia}
	form := &body.Form{
		Parts: pieces, Center: centerOf(pieces), Inertia: toSym(def.Inertia), Locked: def.LockRotation,
		Force: toVec(def.Force), Torque: toVec(def.Torque), ForceAt: def.ForceAt, Given: g,
	}
	for k := range pieces {
		piece := &pieces[k]
		mass, g.shape, piece.Offset = 0, def.Shape, piece.Offset.Sub(form.Center)
		if piece.Solid == nil {
			g.centered = append(g.centered, Part{piece.Offset.Array(), piece.Radius, piece.Mass})
			continue
		}
		piece.Radius = piece.Solid.Reach
		g.placed = append(g.placed, Solid{def.solids()[k-len(def.Parts)].Shape, piece.Offset.Array(), fromQuat(piece.Turn), piece.Mass})
	}
	return body.NewBuild(mass, radius, form)
}

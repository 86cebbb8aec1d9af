package scenes

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes/internal/problems"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/go-gl/mathgl/mgl64"
)

// A flat scene starts in the plane z = 0, and its symmetry keeps it there. If something leans out of
// the plane there is a warning, and the bodies are free to leave it.

func inPlane(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{v[0], v[1], 0} }
func aboutZ(v mgl64.Vec3) mgl64.Vec3  { return mgl64.Vec3{0, 0, v[2]} }

// turnAboutZ returns the part of a rotation that keeps the plane.
func turnAboutZ(q mgl64.Quat) mgl64.Quat {
	q.V = aboutZ(q.V)
	if q.Len() == 0 {
		return mgl64.QuatIdent()
	}
	return unitQuat(q)
}

func flatten(def *rigid.BodyDef) {
	def.Position, def.Velocity, def.Force = inPlane(def.Position), inPlane(def.Velocity), inPlane(def.Force)
	def.AngularVelocity, def.Torque = aboutZ(def.AngularVelocity), aboutZ(def.Torque)
	def.ForceAt = flattened(def.ForceAt)
	if def.Shape == nil || !isMirrored(def.Shape, def.Orientation) { // a wheel may have its axis along Z
		def.Orientation = turnAboutZ(def.Orientation)
	}
}

// isMirrored reports whether a solid, when turned, is the same on both sides of z = 0. It tries
// how far the solid reaches in some directions, and in their mirror images.
func isMirrored(shape rigid.Shape, turn mgl64.Quat) bool {
	p := capturedPart(rigid.Solid{Shape: shape, Orientation: turn}, &noTag)
	p.hulls = &hulls{corners: p.Points}
	b, turns := Body{Parts: []Part{p}}, 24.0
	for i := range int(turns) {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.3) / turns)
		way := mgl64.Vec3{cos, sin, 0.2 + float64(i%3)}.Normalize()
		if math.Abs(b.reachAlong(way)-b.reachAlong(mgl64.Vec3{way[0], way[1], -way[2]})) > 1e-9*p.reach() {
			return false
		}
	}
	return true
}

// regionFor returns the region in which the item at origin places bodies: in a flat scene, one layer of it.
func (b *builder) regionFor(r Region, origin Origin) Region {
	if !b.scene.Flat {
		return r
	}
	if r.shape() != "box" {
		b.AtPath(origin.Path()+".region", "a flat scene places bodies only in a box")
	}
	r.Position, r.Size, r.Orientation = inPlane(r.Position), inPlane(r.Size), Orientation(turnAboutZ(r.Orientation.Quat()))
	return r
}

// freeIfDeep lets the bodies of a flat scene leave its plane, if anything could truly push them out.
func (in *Instance) freeIfDeep() error {
	if !in.Scene.Flat {
		return nil
	}
	r := &problems.Report{Source: in.Scene.source}
	if in.warnOfDepth(r); r.Count == 0 {
		return nil
	}
	settings := in.World.Settings()
	settings.Flat = false
	return in.World.SetSettings(settings)
}

// warnOfDepth names what could push a body of a flat scene out of its plane.
func (in *Instance) warnOfDepth(r *problems.Report) {
	const advice = "%s could push bodies out of the plane of this flat scene; make it the same on both sides of z = 0"
	if s := in.Scene; s.Gravity[2] != 0 || slices.ContainsFunc(s.Fluids, func(f Fluid) bool { return f.Flow[2] != 0 }) {
		r.AtPath("flat", advice, "gravity or a flow")
	}
	for o := range in.World.Obstacles() {
		if !isLevelWithPlane(o) {
			r.AtPath(TagOf(o.Def.Tag).Origin.Path(), advice, text.Quote(o.Def.Name))
		}
	}
	for body := range in.World.Bodies() {
		lopsided := func(s rigid.Solid) bool {
			at := body.Orientation.Rotate(s.Offset)
			isTwin := func(twin rigid.Solid) bool { // which it is itself, if it lies in the plane
				return twin.Shape == s.Shape && twin.Orientation == s.Orientation && twin.Mass == s.Mass &&
					body.Orientation.Rotate(twin.Offset).Sub(mgl64.Vec3{at[0], at[1], -at[2]}).Len() <= 1e-12*body.Radius
			}
			return !isMirrored(s.Shape, body.Orientation.Mul(s.Orientation)) || !slices.ContainsFunc(body.Solids, isTwin)
		}
		if slices.ContainsFunc(body.Parts, func(p rigid.Part) bool { return p.Offset[2] != 0 }) || slices.ContainsFunc(body.Solids, lopsided) {
			r.AtPath(TagOf(body.Tag).Origin.Path(), advice, text.Quote(body.Name))
		}
	}
}

// isLevelWithPlane reports whether an obstacle is sure to push a sphere in the plane only along it.
func isLevelWithPlane(o rigid.Obstacle) bool {
	def := o.Def
	if def.Velocity[2] != 0 || def.Shake.Amplitude[2] != 0 || def.AngularVelocity != aboutZ(def.AngularVelocity) {
		return false
	}
	const rounding = 1e-12
	z := o.Orientation.Conjugate().Rotate(mgl64.Vec3{0, 0, 1}) // in its own axes
	switch shape := def.Shape.(type) {
	case rigid.Cylinder, rigid.Cone, *rigid.Hull:
		return o.Position[2] == 0 && isMirrored(shape, o.Orientation)
	case rigid.Plane:
		return math.Abs(shape.Normal.Dot(z)) < rounding
	case rigid.Box:
		square := max(math.Abs(z[0]), math.Abs(z[1]), math.Abs(z[2])) > 1-rounding
		return square && 2*math.Abs(o.Position[2]) < math.Abs(shape.Size.Dot(z))
	case rigid.Sphere:
		return o.Position[2] == 0
	case rigid.Capsule:
		from, to := o.Position[2]+shape.From.Dot(z), o.Position[2]+shape.To.Dot(z)
		return from == 0 && to == 0 || from*to < 0 && shape.To.Sub(shape.From).Normalize().Cross(z).Len() < rounding
	case rigid.Lathe:
		return o.Position[2] == 0 && math.Abs(z[1]) < rounding
	}
	return false
}

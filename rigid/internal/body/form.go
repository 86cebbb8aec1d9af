package body

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/convex"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/shape"
	"github.com/go-gl/mathgl/mgl64"
)

// Form holds what sets a body apart from a plain solid sphere. It never changes, so clones share it.
type Form struct {
	Parts         []Part   // from the centre of mass; none for a sphere
	Center        vec      // the centre of mass, among the offsets as given
	Inertia       geom.Sym // in the body's axes
	Force, Torque vec
	ForceAt       Field // or nil
	Locked        bool  // it never turns
	Given         any   // the definition, which only rigid reads

	Half  vec  // of the box about the centre of mass that holds it, in its own axes
	IsBox bool // it is just that box

	inverse geom.Sym
	top     top         // for an uneven body
	tree    *shape.Tree // of the parts, if there are many
}

// Field is a force and a torque that vary, as rigid.BodyDef.ForceAt gives them.
type Field = func(time float64, position, velocity mgl64.Vec3) (force, torque mgl64.Vec3)

// Part is one sphere or other solid of a compound. A body that is one solid has it as its only part.
type Part struct {
	Offset       vec
	Radius, Mass float64       // the radius holds all of a solid
	Solid        *convex.Solid // nil for a sphere
	Turn         quat          // of the solid's axes
}

// Center returns the part's own centre of mass.
func (p *Part) Center() vec {
	if p.Solid == nil {
		return p.Offset
	}
	return p.Offset.Add(p.Turn.Rotate(p.Solid.Center))
}

// weigh returns a part's inertia about its own centre, and its reach from the body's.
func (p *Part) weigh() (inertia geom.Sym, reach float64) {
	if p.Solid == nil {
		return geom.Uniform(SolidInertia(p.Mass, p.Radius)), p.Offset.Len() + p.Radius
	}
	inertia = inertia.AddScaled(p.Solid.Inertia.Turned(p.Turn), p.Mass)
	return inertia, p.Solid.ReachFrom(p.Turn.Unrotate(p.Offset.Neg()))
}

// Build is a body's size and inertia.
type Build struct {
	Form         *Form
	Mass, Radius float64

	invInertia float64
	facts      State
}

// evenInertia is the relative difference under which principal moments count as equal.
const evenInertia = 1e-12

// SolidInertia returns the moment of a solid sphere.
func SolidInertia(mass, radius float64) float64 { return 0.4 * mass * radius * radius }

// NewSphere returns the build of a solid sphere.
func NewSphere(mass, radius float64) Build {
	return Build{Mass: mass, Radius: radius, invInertia: 1 / SolidInertia(mass, radius)}
}

// NewBuild completes a form. A compound has no mass or radius but those of its parts, and an Inertia
// of zero stands for that of an even density in each part.
func NewBuild(mass, radius float64, f *Form) Build {
	b := Build{Form: f, Mass: mass, Radius: radius}
	inertia := geom.Uniform(SolidInertia(mass, radius))
	for _, part := range f.Parts {
		// The parallel axis rule: a part adds its own inertia and m(|d|²·1 − d·dᵀ).
		center := part.Center()
		own, reach := part.weigh()
		inertia = inertia.AddScaled(own.AddScaled(geom.Uniform(part.Mass*center.Len2()), 1), 1)
		inertia = inertia.AddScaled(geom.Outer(center), -part.Mass)
		b.Mass, b.Radius, b.facts = b.Mass+part.Mass, max(b.Radius, reach), b.facts|Compound
		if part.Solid != nil {
			b.facts |= Solid
		}
	}
	f.plantParts()
	f.findBox()
	if f.Inertia == (geom.Sym{}) {
		f.Inertia = inertia
	}
	if !f.Locked {
		f.inverse = f.Inertia.Inverse()
		f.top = newTop(f.inverse)
		b.invInertia = f.top.middle + f.top.over
		if f.top.under != 0 || f.top.over != 0 {
			b.facts |= Uneven
		}
	}
	return b
}

// PartCount returns how many spheres make up body i.
func (b *Set) PartCount(i int32) int32 {
	if b.states[i]&Compound == 0 {
		return 1
	}
	return int32(len(b.Label[i].Form.Parts))
}

// PartOf returns the arm from the centre of mass to a sphere's centre, and the sphere's radius.
func (b *Set) PartOf(i, part int32, p *Pose) (arm vec, radius float64) {
	if b.states[i]&Compound == 0 {
		return vec{}, b.Motion[i].Radius
	}
	sphere := &b.Label[i].Form.Parts[part]
	return p.Orientation.Rotate(sphere.Offset), sphere.Radius
}

// AngularVelocity returns I⁻¹·L, with I = R·I_body·Rᵀ.
func (b *Set) AngularVelocity(i int32, orientation quat, momentum vec) vec {
	if b.states[i]&Uneven == 0 {
		return momentum.Scale(b.Inertial[i].InvInertia)
	}
	return b.Label[i].Form.inverse.ApplyTurned(orientation, momentum)
}

// AngularMomentum returns I·ω; zero for a body that cannot turn.
func (b *Set) AngularMomentum(i int32, orientation quat, velocity vec) vec {
	switch inverse := b.Inertial[i].InvInertia; {
	case inverse == 0:
		return vec{}
	case b.states[i]&Uneven == 0:
		return velocity.Scale(1 / inverse)
	}
	return b.Label[i].Form.Inertia.ApplyTurned(orientation, velocity)
}

// TurningAcross returns the greatest inverse inertia about an axis square to a unit vector, in the body's axes.
//
// The two there add up to the trace, less that about way. Their product is the determinant times the inertia about way.
func (f *Form) TurningAcross(way vec) float64 {
	t := &f.top
	mean := (f.inverse.Trace() - way.Dot(f.inverse.Apply(way))) / 2
	product := t.middle * way.Dot(f.Inertia.Apply(way)) * (t.middle + t.under) / mean * (t.middle + t.over) / mean
	return mean * (1 + math.Sqrt(geom.Larger(1-product, 0)))
}

// FillInverseTensor gives t a factor times I⁻¹, in world axes.
func (b *Set) FillInverseTensor(t *geom.Sym, i int32, orientation quat, factor float64) {
	if b.states[i]&Uneven != 0 {
		t.SetTurned(&b.Label[i].Form.inverse, orientation, factor)
		return
	}
	own := factor * b.Inertial[i].InvInertia
	t.XX, t.YY, t.ZZ, t.XY, t.XZ, t.YZ = own, own, own, 0, 0, 0
}

// SurfaceSpeed2 returns the square of a measure of how fast body i moves and turns.
func (b *Set) SurfaceSpeed2(i int32, velocity, spin vec) float64 {
	radius := b.Motion[i].Radius
	return geom.Larger(velocity.Len2(), radius*radius*spin.Len2())
}

package rigid

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Values given to a world lie within these bounds, which leave room for their products.
const (
	largestInput  = 1e60
	smallestInput = 1e-40
)

// checker keeps the first fault that it finds in a definition.
type checker struct{ err error }

func (c *checker) fail(field, format string, args ...any) {
	if c.err == nil {
		c.err = &FieldError{field, fmt.Sprintf(format, args...)}
	}
}

// within checks fields of an item in a list, naming them only if one is at fault.
func (c *checker) within(list string, index int, check func(*checker)) {
	if c.err == nil {
		check(c)
		if fault, failed := c.err.(*FieldError); failed {
			fault.Field = fmt.Sprintf("%s[%d]%s", list, index, fault.Field)
		}
	}
}

func (c *checker) finite(field string, values ...float64) {
	for _, v := range values {
		if !(math.Abs(v) <= largestInput) {
			c.fail(field, "must be a finite number within ±%g, not %v", largestInput, v)
		}
	}
}

func (c *checker) vector(field string, v mgl64.Vec3) { c.finite(field, v[0], v[1], v[2]) }

func (c *checker) rotation(field string, q mgl64.Quat) { c.finite(field, q.W, q.V[0], q.V[1], q.V[2]) }

func (c *checker) positive(field string, v float64) {
	c.finite(field, v)
	switch {
	case v <= 0:
		c.fail(field, "must be above 0, not %v", v)
	case v < smallestInput:
		c.fail(field, "must be at least %g, not %v", smallestInput, v)
	}
}

func (c *checker) notNegative(field string, v float64) {
	c.finite(field, v)
	if v < 0 {
		c.fail(field, "must not be negative, but is %v", v)
	}
}

func (c *checker) surface(given Surface) {
	if given.RestitutionAt != nil && *given.RestitutionAt == nil {
		c.fail(".RestitutionAt", "must not point to a nil function")
	}
	if given.FrictionAt != nil && *given.FrictionAt == nil {
		c.fail(".FrictionAt", "must not point to a nil function")
	}
	if c.err != nil {
		return
	}
	s := atRest(given)
	if !(s.Restitution >= 0 && s.Restitution <= 1) {
		c.fail(".Restitution", "must be from 0 to 1, not %v", s.Restitution)
	}
	c.notNegative(".Friction", s.Friction)
	c.notNegative(".StaticFriction", s.StaticFriction)
	c.notNegative(".RollingResistance", s.RollingResistance)
	c.notNegative(".SpinResistance", s.SpinResistance)
}

func (c *checker) material(m Material) {
	var inner checker
	inner.surface(m.Surface)
	if inner.err != nil {
		fault := inner.err.(*FieldError)
		c.fail("Material"+fault.Field, "%s", fault.Problem)
	}
}

func (c *checker) period(p Period) {
	c.finite("Start", p.Start)
	c.finite("Until", p.Until)
	if p.Until != 0 && p.Until <= p.Start {
		c.fail("Until", "must be after the start at %v, not %v", p.Start, p.Until)
	}
}

func (s *Settings) check() error {
	var c checker
	c.vector("Gravity", s.Gravity)
	c.positive("Step", s.Step)
	if s.Integrator < Verlet || s.Integrator > RK45 {
		c.fail("Integrator", "is not one of the constants: %d", s.Integrator)
	}
	if s.Integrator == RK45 {
		c.positive("Tolerance", s.Tolerance)
	}
	c.notNegative("Gravitation.Constant", s.Gravitation.Constant)
	c.notNegative("Gravitation.Softening", s.Gravitation.Softening)
	for i, f := range s.Fluids {
		c.within("Fluids", i, func(c *checker) {
			c.notNegative(".Density", f.Density)
			c.notNegative(".Viscosity", f.Viscosity)
			c.notNegative(".DragCoefficient", f.DragCoefficient)
			c.finite(".Magnus", f.Magnus)
			c.vector(".Flow", f.Flow)
			c.finite(".Level", f.Level)
		})
	}
	for i, p := range s.Pairs {
		c.within("Pairs", i, func(c *checker) { c.surface(p.Surface) })
	}
	c.cell(s)
	return c.err
}

func (d *BodyDef) check() error {
	var c checker
	c.substance(d)
	for i, p := range d.Parts {
		c.within("Parts", i, func(c *checker) {
			c.vector(".Offset", p.Offset)
			c.positive(".Radius", p.Radius)
			c.positive(".Mass", p.Mass)
		})
	}
	if d.Inertia != (mgl64.Mat3{}) {
		c.inertia(d.Inertia)
	}
	c.material(d.Material)
	c.vector("Position", d.Position)
	c.rotation("Orientation", d.Orientation)
	c.vector("Velocity", d.Velocity)
	c.vector("AngularVelocity", d.AngularVelocity)
	c.vector("Force", d.Force)
	c.vector("Torque", d.Torque)
	return c.err
}

// inertia checks that some body could have this tensor: its principal moments are positive, and
// none is more than the sum of the other two.
func (c *checker) inertia(m mgl64.Mat3) {
	const rounding = 1e-6
	c.finite("Inertia", m[:]...)
	moments, _ := toSym(m).Principal()
	low, middle, high := moments.X, moments.Y, moments.Z
	switch {
	case max(math.Abs(m[1]-m[3]), math.Abs(m[2]-m[6]), math.Abs(m[5]-m[7])) > rounding*math.Abs(high):
		c.fail("Inertia", "must be symmetric")
	case !(low > 1e-12*high && low > 0):
		c.fail("Inertia", "must have principal moments above 0, not %.6g, %.6g and %.6g", low, middle, high)
	case high > (low+middle)*(1+rounding):
		c.fail("Inertia", "has a principal moment, %.6g, above the sum of the other two, %.6g and %.6g: no body can", high, low, middle)
	}
}

func (c *checker) shape(s Shape) {
	switch s := s.(type) {
	case Plane:
		c.vector("Shape.Normal", s.Normal)
		if s.Normal.Len() == 0 {
			c.fail("Shape.Normal", "must not be zero")
		}
	case Box:
		for _, side := range s.Size {
			c.positive("Shape.Size", side)
		}
	case Sphere:
		c.positive("Shape.Radius", s.Radius)
	case Capsule:
		c.vector("Shape.From", s.From)
		c.vector("Shape.To", s.To)
		c.positive("Shape.Radius", s.Radius)
	case Cylinder:
		c.positive("Shape.Radius", s.Radius)
		c.positive("Shape.Length", s.Length)
		if !(s.InnerRadius >= 0 && s.InnerRadius < s.Radius) {
			c.fail("Shape.InnerRadius", "must be from 0 to under the radius, %v, not %v", s.Radius, s.InnerRadius)
		}
	case Cone:
		c.positive("Shape.Radius", s.Radius)
		c.positive("Shape.Length", s.Length)
	case *Hull:
		if s == nil || s.solid == nil {
			c.fail("Shape", "is a hull that NewHull did not make")
		}
	case Lathe:
		c.profile(s.Profile)
		if len(s.distinctPoints()) < 2 {
			c.fail("Shape.Profile", "needs at least two different points")
		}
	case SmoothLathe:
		c.profile(s.Profile)
		c.smoothLathe(s)
	case *Track:
		if s == nil || s.track == nil {
			c.fail("Shape", "is a track that NewTrack did not make")
		}
	case *Mesh:
		if s == nil || s.mesh == nil {
			c.fail("Shape", "is a mesh that NewMesh did not make")
		}
	default:
		c.fail("Shape", "must be a Plane, Box, Sphere, Capsule, Cylinder, Cone, *Hull, Lathe, SmoothLathe, *Mesh or *Track, not %T", s)
	}
}

func (c *checker) profile(points []mgl64.Vec2) {
	for i, p := range points {
		c.within("Shape.Profile", i, func(c *checker) {
			c.notNegative("", p[0])
			c.finite("", p[1])
		})
	}
}

func (d *ObstacleDef) check() error {
	var c checker
	c.shape(d.Shape)
	if d.Material != nil {
		c.material(*d.Material)
	}
	c.vector("Position", d.Position)
	c.rotation("Orientation", d.Orientation)
	c.vector("Velocity", d.Velocity)
	c.vector("AngularVelocity", d.AngularVelocity)
	c.vector("Shake.Amplitude", d.Shake.Amplitude)
	c.notNegative("Shake.Frequency", d.Shake.Frequency)
	c.finite("Shake.Phase", d.Shake.Phase)
	c.period(d.Period)
	return c.err
}

// region allows a size of 0, for a nozzle that is a point or a counter that is a sheet.
func (c *checker) region(r Region) {
	switch s := r.Shape.(type) {
	case Box:
		for _, side := range s.Size {
			c.notNegative("Region.Shape.Size", side)
		}
	case Sphere:
		c.notNegative("Region.Shape.Radius", s.Radius)
	case Cylinder:
		c.notNegative("Region.Shape.Radius", s.Radius)
		c.notNegative("Region.Shape.Length", s.Length)
	default:
		c.fail("Region.Shape", "must be a Box, a Sphere or a Cylinder, not %T", s)
	}
	c.vector("Region.Position", r.Position)
	c.rotation("Region.Orientation", r.Orientation)
}

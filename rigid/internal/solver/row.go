package solver

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// Velocity returns that of A's surface at the contact, relative to B's.
func (s *System) Velocity(r *Row) vec {
	a, b := &s.Bodies[r.A], &s.Bodies[r.B]
	return a.Velocity.Sub(b.Velocity).Add(r.Normal.Cross(a.Spin.Scale(r.RadiusA).AddScaled(b.Spin, r.RadiusB)))
}

// NormalSpeed returns the part of a row's velocity that is along its normal.
func (s *System) NormalSpeed(id RowID) float64 {
	if id < 0 {
		return s.LeverVelocity(&s.Levers[^id]).Dot(s.Levers[^id].Normal)
	}
	r := &s.Rows[id]
	return s.Bodies[r.A].Velocity.Sub(s.Bodies[r.B].Velocity).Dot(r.Normal)
}

func (r *Row) apply(a, b *Body, normalImpulse float64, frictionImpulse vec) {
	impulse, turn := frictionImpulse.AddScaled(r.Normal, normalImpulse), frictionImpulse.Cross(r.Normal)
	a.Velocity, b.Velocity = a.Velocity.AddScaled(impulse, a.InvMass), b.Velocity.AddScaled(impulse, -b.InvMass)
	a.Spin, b.Spin = a.Spin.AddScaled(turn, r.RadiusA*a.InvInertia), b.Spin.AddScaled(turn, r.RadiusB*b.InvInertia)
}

// sweepRows solves each row in turn, exactly: between spheres the normal and the tangents do not
// affect each other. It returns the size of the changes, as an energy.
func (s *System) sweepRows(weight float64) float64 {
	var sum changes
	for i := range s.Rows {
		r := &s.Rows[i]
		a, b, normal := &s.Bodies[r.A], &s.Bodies[r.B], r.Normal
		normalImpulse, frictionImpulse := r.NormalImpulse+weight*(r.NormalImpulse-r.last.NormalImpulse), r.FrictionImpulse.AddScaled(r.FrictionImpulse.Sub(r.last.FrictionImpulse), weight)
		r.last.NormalImpulse, r.last.FrictionImpulse = r.NormalImpulse, r.FrictionImpulse

		linear := a.Velocity.Sub(b.Velocity)
		speed := linear.Dot(normal)
		newNormal := geom.Larger(normalImpulse-r.normalMass*(speed-r.Speed), 0)
		slip := normal.Cross(a.Spin.Scale(r.RadiusA).AddScaled(b.Spin, r.RadiusB)).Sub(r.Slip).Add(linear.AddScaled(normal, -speed))
		newFriction := frictionImpulse.AddScaled(slip, -r.tangentMass)
		if limit, size2 := r.Friction*newNormal, newFriction.Len2(); size2 > limit*limit {
			newFriction = newFriction.Scale(limit / math.Sqrt(size2))
		}
		r.NormalImpulse, r.FrictionImpulse = newNormal, newFriction

		normalImpulse, frictionImpulse = newNormal-normalImpulse, newFriction.Sub(frictionImpulse)
		impulse, turn := frictionImpulse.AddScaled(normal, normalImpulse), frictionImpulse.Cross(normal)
		a.Velocity, a.Spin = a.Velocity.AddScaled(impulse, a.InvMass), a.Spin.AddScaled(turn, r.RadiusA*a.InvInertia)
		b.Velocity, b.Spin = b.Velocity.AddScaled(impulse, -b.InvMass), b.Spin.AddScaled(turn, r.RadiusB*b.InvInertia)
		sum = sum.with(impulse.Len2() / r.normalMass)
	}
	return sum.total()
}

// sweepNormals is sweepRows with no friction.
func (s *System) sweepNormals(weight float64) float64 {
	var sum changes
	for i := range s.Rows {
		r := &s.Rows[i]
		a, b := &s.Bodies[r.A], &s.Bodies[r.B]
		normalImpulse := r.NormalImpulse + weight*(r.NormalImpulse-r.last.NormalImpulse)
		r.last.NormalImpulse = r.NormalImpulse
		r.NormalImpulse = geom.Larger(normalImpulse-r.normalMass*(a.Velocity.Sub(b.Velocity).Dot(r.Normal)-r.Speed), 0)
		normalImpulse = r.NormalImpulse - normalImpulse
		if normalImpulse != 0 {
			impulse := r.Normal.Scale(normalImpulse)
			a.Velocity, b.Velocity = a.Velocity.AddScaled(impulse, a.InvMass), b.Velocity.AddScaled(impulse, -b.InvMass)
		}
		sum = sum.with(normalImpulse * normalImpulse / r.normalMass)
	}
	return sum.total()
}

// Slipping reports whether friction is at its limit.
func (r *Row) Slipping() bool {
	limit := r.Friction * r.NormalImpulse
	return r.FrictionImpulse.Len2() >= limit*limit*(1-1e-9)
}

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

func (r *Row) apply(a, b *Body, push float64, rub vec) {
	impulse, turn := rub.AddScaled(r.Normal, push), rub.Cross(r.Normal)
	a.Velocity, b.Velocity = a.Velocity.AddScaled(impulse, a.InvMass), b.Velocity.AddScaled(impulse, -b.InvMass)
	a.Spin, b.Spin = a.Spin.AddScaled(turn, r.RadiusA*a.InvInertia), b.Spin.AddScaled(turn, r.RadiusB*b.InvInertia)
}

// sweepRows solves each row in turn, exactly: between spheres the normal and the tangents do not
// affect each other. It returns the size of the changes, as an energy.
func (s *System) sweepRows(weight float64) (change float64) {
	for i := range s.Rows {
		r := &s.Rows[i]
		a, b, normal := &s.Bodies[r.A], &s.Bodies[r.B], r.Normal
		push, rub := r.Push+weight*(r.Push-r.last.Push), r.Rub.AddScaled(r.Rub.Sub(r.last.Rub), weight)
		r.last.Push, r.last.Rub = r.Push, r.Rub

		linear := a.Velocity.Sub(b.Velocity)
		speed := linear.Dot(normal)
		newPush := geom.Larger(push-r.normalMass*(speed-r.Speed), 0)
		slip := normal.Cross(a.Spin.Scale(r.RadiusA).AddScaled(b.Spin, r.RadiusB)).Sub(r.Slip).Add(linear.AddScaled(normal, -speed))
		newRub := rub.AddScaled(slip, -r.tangentMass)
		if limit, size2 := r.Friction*newPush, newRub.Len2(); size2 > limit*limit {
			newRub = newRub.Scale(limit / math.Sqrt(size2))
		}
		r.Push, r.Rub = newPush, newRub

		push, rub = newPush-push, newRub.Sub(rub)
		impulse, turn := rub.AddScaled(normal, push), rub.Cross(normal)
		a.Velocity, a.Spin = a.Velocity.AddScaled(impulse, a.InvMass), a.Spin.AddScaled(turn, r.RadiusA*a.InvInertia)
		b.Velocity, b.Spin = b.Velocity.AddScaled(impulse, -b.InvMass), b.Spin.AddScaled(turn, r.RadiusB*b.InvInertia)
		change += impulse.Len2() / r.normalMass
	}
	return change
}

// sweepNormals is sweepRows with no friction.
func (s *System) sweepNormals(weight float64) (change float64) {
	for i := range s.Rows {
		r := &s.Rows[i]
		a, b := &s.Bodies[r.A], &s.Bodies[r.B]
		push := r.Push + weight*(r.Push-r.last.Push)
		r.last.Push = r.Push
		r.Push = geom.Larger(push-r.normalMass*(a.Velocity.Sub(b.Velocity).Dot(r.Normal)-r.Speed), 0)
		if push = r.Push - push; push != 0 {
			impulse := r.Normal.Scale(push)
			a.Velocity, b.Velocity = a.Velocity.AddScaled(impulse, a.InvMass), b.Velocity.AddScaled(impulse, -b.InvMass)
			change += push * push / r.normalMass
		}
	}
	return change
}

// Slipping reports whether friction is at its limit.
func (r *Row) Slipping() bool {
	limit := r.Friction * r.Push
	return r.Rub.Len2() >= limit*limit*(1-1e-9)
}

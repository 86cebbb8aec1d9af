// Package solver finds the impulses of lasting contacts, rods and ropes, by sequential impulses
// (projected Gauss-Seidel) with a round friction cone.
//
// Plain sweeps shrink the error under a heavy load by only the ratio of the masses each time. So
// every sweep starts from an extrapolation of the last two, with the weight and the restart rule of
// nonlinear conjugate gradients: β = |this sweep's change|² / |the last one's|², or 0 if that is over 1.
package solver

import (
	"github.com/carom-sim/carom/rigid/internal/geom"
)

type vec = geom.Vec

// Body is what the solver needs of a body.
type Body struct {
	Velocity, Spin      vec
	InvMass, InvInertia float64 // for an uneven body, the largest eigenvalue of its tensor
}

// Impulse is what one row gives its body A; B gets the opposite.
type Impulse struct {
	Push float64 // along the normal
	Rub  vec     // across it
}

// Row is a contact between two spheres about their centres of mass, or one and the fixed world.
type Row struct {
	A, B             int32
	Normal           vec // towards A
	RadiusA, RadiusB float64
	Friction         float64
	Speed            float64 // the least relative velocity along the normal
	Slip             vec     // the relative velocity across it that friction aims for
	Impulse                  // a first guess, and then the result

	last                    Impulse
	normalMass, tangentMass float64
}

// System is one island's bodies and rows. Body 0 is the fixed world.
type System struct {
	Bodies  []Body
	Tensors []geom.Sym // inverse inertia in world axes, one for each body; needed only with Levers
	Rows    []Row
	Levers  []Lever
	Twists  []Twist

	last []Body // velocities after the sweep before last
}

// converged is the share of the system's energy under which a sweep's change is rounding.
const converged = 1e-24

// Reset leaves only the fixed world.
func (s *System) Reset() {
	s.Bodies, s.Tensors = append(s.Bodies[:0], Body{}), s.Tensors[:0]
	s.Rows, s.Levers, s.Twists = s.Rows[:0], s.Levers[:0], s.Twists[:0]
}

// Start applies the rows' first guesses to the bodies. Call it once, before Solve.
func (s *System) Start() {
	for i := range s.Rows {
		r := &s.Rows[i]
		a, b := &s.Bodies[r.A], &s.Bodies[r.B]
		linear := a.InvMass + b.InvMass
		r.normalMass = 1 / linear
		r.tangentMass = 1 / (linear + r.RadiusA*r.RadiusA*a.InvInertia + r.RadiusB*r.RadiusB*b.InvInertia)
		r.apply(a, b, r.Push, r.Rub)
	}
	for i := range s.Levers {
		s.startLever(&s.Levers[i])
	}
	for i := range s.Twists {
		s.applyTwist(&s.Twists[i], s.Twists[i].Impulse)
	}
}

// Solve sweeps until nothing changes, or this many times. It may be called again with new targets.
func (s *System) Solve(sweeps int) { s.iterate(sweeps, true) }

// SolveApart solves the normals alone, from rest and from no impulse. With Speed set to the
// velocity that would undo each overlap, the bodies end with the drift that does so.
func (s *System) SolveApart(sweeps int) {
	s.Rest()
	for i := range s.Levers {
		s.Levers[i].Friction = 0
	}
	s.iterate(sweeps, false)
}

// Rest stops every body and takes back every row's impulse.
func (s *System) Rest() {
	for i := range s.Bodies {
		s.Bodies[i].Velocity, s.Bodies[i].Spin = vec{}, vec{}
	}
	for i := range s.Rows {
		s.Rows[i].Impulse = Impulse{}
	}
	for i := range s.Levers {
		s.Levers[i].Impulse = Impulse{}
	}
}

func (s *System) iterate(sweeps int, friction bool) {
	s.last = append(s.last[:0], s.Bodies...)
	var weight, lastChange, floor float64
	for sweep := range sweeps {
		change := s.sweepLevers(weight)
		if friction {
			change += s.sweepRows(weight) + s.sweepTwists(weight)
		} else {
			change += s.sweepNormals(weight)
		}
		if sweep == 0 {
			floor = converged * s.energy()
		}
		if change <= floor || sweep == sweeps-1 {
			return
		}
		weight = 0
		if change < lastChange {
			weight = change / lastChange
		}
		lastChange = change
		s.extrapolate(weight)
	}
}

// energy returns a measure of the impulses and velocities, against which changes are judged.
func (s *System) energy() float64 {
	var sum float64
	for i := 1; i < len(s.Bodies); i++ {
		sum += s.Bodies[i].Velocity.Len2() / s.Bodies[i].InvMass
	}
	for i := range s.Rows {
		sum += s.Rows[i].Push * s.Rows[i].Push / s.Rows[i].normalMass
	}
	for i := range s.Levers {
		sum += s.Levers[i].Push * s.Levers[i].Push / s.Levers[i].normalMass
	}
	return sum
}

// extrapolate moves the velocities on. They are linear in the impulses, which each row moves on
// likewise when the next sweep reaches it.
func (s *System) extrapolate(weight float64) {
	for i := range s.Bodies {
		b, last := &s.Bodies[i], &s.last[i]
		velocity, spin := b.Velocity, b.Spin
		b.Velocity = velocity.AddScaled(velocity.Sub(last.Velocity), weight)
		b.Spin = spin.AddScaled(spin.Sub(last.Spin), weight)
		last.Velocity, last.Spin = velocity, spin
	}
}

// extrapolated returns the row's impulse moved on by weight, and remembers where it was.
func (r *Row) extrapolated(weight float64) (push float64, rub vec) {
	push, rub = r.Push+weight*(r.Push-r.last.Push), r.Rub.AddScaled(r.Rub.Sub(r.last.Rub), weight)
	r.last = r.Impulse
	return push, rub
}

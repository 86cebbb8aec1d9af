// Package solver finds the impulses of lasting contacts and of ties, by sequential impulses
// (projected Gauss-Seidel) with a round friction cone. Each sweep solves all the ties at once.
//
// Plain sweeps shrink the error under a heavy load by only the ratio of the masses each time. So
// every sweep starts from an extrapolation of the last two, with the weight and the restart rule of
// nonlinear conjugate gradients: β = |this sweep's change|² / |the last one's|², or 0 if that is over 1.
package solver

import "github.com/carom-sim/carom/rigid/internal/geom"

type vec = geom.Vec

// Body is what the solver needs of a body. The AVX2 kernel relies on this layout.
type Body struct {
	Velocity   vec
	InvMass    float64
	Spin       vec
	InvInertia float64 // for an uneven body, the largest eigenvalue of its tensor
}

// Impulse is what one row gives its body A; B gets the opposite.
type Impulse struct {
	NormalImpulse   float64 // along the normal
	FrictionImpulse vec     // across it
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

// System is one island's bodies and rows, or a part of them.
type System struct {
	Bodies  []Body
	Own     []Body     // those of Bodies that move, or this part's share of them
	Ground  int32      // the body that stands for the fixed world
	Tensors []geom.Sym // inverse inertia in world axes, one for each body; needed only with Levers or Ties
	Rows    []Row
	Levers  []Lever
	Twists  []Twist
	Pins    []Pin
	Ties

	mode    Mode
	last    []Body // Own, after the sweep before last
	packed  bool   // the impulses of Rows are in batches
	batches batches

	leversPacked bool // likewise
	leverBatches leverBatches
	pinsPacked   bool
	pinBatches   pinBatches

	exact  float64 // the change of a sweep at which Settle stops
	newton newton
}

// Reset starts on new bodies, with no rows.
func (s *System) Reset(bodies, own []Body, ground int32) {
	s.Bodies, s.Own, s.Ground, s.Tensors = bodies, own, ground, nil
	s.Rows, s.Levers, s.Twists, s.batches.places = s.Rows[:0], s.Levers[:0], s.Twists[:0], s.batches.places[:0]
	s.leverBatches.places = s.leverBatches.places[:0]
	s.Pins, s.pinBatches.places, s.newton.failed = s.Pins[:0], s.pinBatches.places[:0], false
	s.ClearTies()
}

// NeedsTensors reports whether the system has more than contacts between even spheres.
func (s *System) NeedsTensors() bool { return len(s.Levers)+len(s.Pins)+len(s.Axes) > 0 }

// hasOnlyAxes reports whether it has nothing but those.
func (s *System) hasOnlyAxes() bool { return len(s.Rows)+len(s.Levers)+len(s.Pins) == 0 }

// Start applies the rows' first guesses to the bodies. Call it once, before Solve.
func (s *System) Start() {
	for i := range s.Rows {
		r := &s.Rows[i]
		a, b := &s.Bodies[r.A], &s.Bodies[r.B]
		linear := a.InvMass + b.InvMass
		r.normalMass = 1 / linear
		r.tangentMass = 1 / (linear + r.RadiusA*r.RadiusA*a.InvInertia + r.RadiusB*r.RadiusB*b.InvInertia)
		r.apply(a, b, r.NormalImpulse, r.FrictionImpulse)
	}
	for i := range s.Levers {
		s.startLever(&s.Levers[i])
	}
	for i := range s.Twists {
		s.applyTwist(&s.Twists[i], s.Twists[i].Impulse)
	}
	for i := range s.Pins {
		s.startPin(&s.Pins[i])
	}
	s.TieLevers()
	s.StartTies()
}

// ScaleImpulses multiplies every impulse, and leaves the bodies to the caller.
func (s *System) ScaleImpulses(factor float64) {
	for i := range s.Rows {
		s.Rows[i].Impulse.scale(factor)
	}
	for i := range s.Levers {
		s.Levers[i].Impulse.scale(factor)
	}
	for i := range s.Twists {
		s.Twists[i].Impulse = s.Twists[i].Impulse.Scale(factor)
	}
	for i := range s.Pins {
		s.Pins[i].Impulse = s.Pins[i].Impulse.Scale(factor)
	}
	for i := range s.Axes {
		s.Axes[i].Impulse *= factor
	}
}

// Acts reports whether it is not zero. A lever that is solved directly may keep its friction after it has lost its load.
func (i *Impulse) Acts() bool { return i.NormalImpulse != 0 || !i.FrictionImpulse.IsZero() }

func (i *Impulse) scale(factor float64) {
	i.NormalImpulse, i.FrictionImpulse = i.NormalImpulse*factor, i.FrictionImpulse.Scale(factor)
}

// Rest stops every body and takes back every row's impulse.
func (s *System) Rest() {
	s.StopBodies()
	for i := range s.Rows {
		s.Rows[i].Impulse = Impulse{}
	}
	for i := range s.Levers {
		s.Levers[i].Impulse = Impulse{}
	}
	s.restTies()
}

func (s *System) restTies() {
	for i := range s.Pins {
		s.Pins[i].Impulse = vec{}
	}
	for i := range s.Axes {
		s.Axes[i].Impulse, s.Axes[i].last = 0, 0
	}
}

// StopBodies stops every body, and leaves the impulses as they are.
func (s *System) StopBodies() {
	for i := range s.Own {
		s.Own[i].Velocity, s.Own[i].Spin = vec{}, vec{}
	}
}

package hold

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
)

// The ties of a linkage that touches nothing give their impulses by Simpson's rule: a sixth along the geometry at the
// start, two thirds at the middle and a sixth at the end. The first sixth is the lead. It comes from the force that
// the last substep foresaw, so it takes no solve of its own, and the solve finds the whole impulse as before.
//
// That leaves about a ninth of the error of energy that impulses at the middle alone do, and a steady whirl lags only to fourth order.

const leadShare = 1.0 / 6

// findLeads gives the axes and their bodies their leads, if the last solve has foreseen them.
func (s *islandSolver) findLeads() {
	s.leading = len(s.rows) == 0 && !slices.ContainsFunc(s.placedTies, func(t placedTie) bool { return !t.duty.Leads })
	if !s.leading {
		return
	}
	for n := range s.placedTies {
		t := &s.placedTies[n]
		for k := t.axes.First; k < t.axes.End; k++ {
			lead, terms := leadShare*s.dt*t.duty.Foreseen[s.first.List[k].Slot], t.termsOf(&s.first, k)
			s.aims[k].lead = lead
			for place, slot := range t.slots {
				s.courses[slot].lead.AddScaled(&terms[place], lead)
			}
		}
	}
	for k, i := range s.bodies {
		lead := &s.courses[k+1].lead
		linear, angular := s.Forces.YieldOf(i)
		lead.Set(lead.Linear().Scale(linear*s.Bodies.Inertial[i].InvMass), lead.Angular().Scale(angular))
	}
}

// bendMiddles moves the bodies' middle poses by their leads. Each is also turned by half as much again, to where it truly
// is, which cuts the error further. To move it so would cost angular momentum.
//
// It also gives the system twice their leads. Its velocities are then those for which a parabola has the true mean.
func (s *islandSolver) bendMiddles() {
	for k := 0; s.leading && k < len(s.bodies); k++ {
		i, its, b := s.bodies[k], &s.courses[k+1], &s.system.Own[k]
		bend := its.lead.Linear().AddScaled(s.Bodies.AccelOf(i), leadShare*s.dt)
		its.middle.Position, b.Velocity = its.middle.Position.AddScaled(bend, s.dt/2), b.Velocity.AddScaled(its.lead.Linear(), 2)
		if s.Bodies.Is(i, body.Oriented) {
			spin := s.Bodies.AngularVelocity(i, its.halfway, its.lead.Angular())
			its.middle.Orientation, b.Spin = its.halfway.Turn(spin.Scale(s.dt/4)), b.Spin.AddScaled(spin, 2)
		}
	}
}

// takeBackLeads takes from the middle impulses of a system that has been started what is given at the ends.
func (s *islandSolver) takeBackLeads() {
	for k := 0; s.leading && k < len(s.aims); k++ {
		s.system.PushAxis(&s.system.Axes[k], -2*s.aims[k].lead)
	}
}

// foresee gives the ties their forces at the end, once they have been projected. A force that grows by ΔF in a substep gives
// h·ΔF/6 more at its end than at its start. Any growth beyond the force itself comes from a jerk or a gap.
//
// A lead that foresees too much takes energy, and one that foresees too little gives it, both at the order of the
// method's own error. So it leans against the errors so far, which would otherwise mount up.
//
// Contacts are of second order, and ties that are nearly redundant have no steady forces. So neither goes with leads.
func (s *islandSolver) foresee() {
	allowed := len(s.rows) == 0 && s.system.Sound() && !s.Forces.Method.Textbook()
	lean := (1 + s.Clock.Debt) / (2 * leadShare)
	for n := range s.placedTies {
		t := &s.placedTies[n]
		if !allowed || s.dt < sliverShare*s.Clock.Pace { // whose impulses mostly correct the velocities
			t.duty.Leads = allowed && s.leading
			continue
		}
		t.duty.Leads = true
		for k := t.axes.First; k < t.axes.End; k++ {
			slot, first, last := s.first.List[k].Slot, s.aims[k].kick, s.system.Axes[k].Impulse
			force, growth := t.duty.Forces[slot], (first+last+lean*(last-first))/s.dt
			if s.leading {
				force += geom.Larger(-math.Abs(force), geom.Smaller(growth, math.Abs(force)))
			}
			t.duty.Foreseen[slot] = force
		}
	}
}

// driftToEnds adds the drifts with which the bodies' paths still end where the ties were projected, but for the repair.
func (s *islandSolver) driftToEnds() {
	for k, i := range s.bodies {
		if !s.Bodies.Is(i, body.Held) {
			continue
		}
		its, spin := &s.courses[k+1], vec{}
		if s.Bodies.Is(i, body.Oriented) {
			forces, contacts := s.Bodies.TorquesOn(i)
			plain := s.Bodies.Spin[i].Momentum.AddScaled(forces, s.dt/2)
			lead := its.early.Sub(plain)
			reached := s.Bodies.Coast(i, its.halfway, plain.AddScaled(contacts, s.dt).Sub(lead).Scale(s.dt/2))
			turn := its.end.Orientation.Mul(reached.Inverse())
			spin = turn.V.Scale(2 / (turn.W * s.dt))
			plot := s.Bodies.Plot(i)
			plot.Lead, plot.Until = lead.Scale(1/s.dt), s.Clock.Length
			plot.End = its.end.Orientation.Turn(s.Bodies.DriftSpinOf(i).Scale(s.dt))
		}
		s.Bodies.AddDrift(i, its.mean.Sub(its.start.Velocity.AddScaled(s.Bodies.AccelOf(i), s.dt/2)), spin, s.now)
	}
}

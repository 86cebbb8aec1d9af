package tally

import (
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/statics"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// Ready comes before hold solves a substep. If the tally is on, hold is to keep what each tie gives its sides.
func (s *Stage) Ready() {
	s.Hold.Witness = nil
	if !s.On {
		return
	}
	s.Hold.Witness = s
	store.Resize(&s.Hold.Given, s.Joints.SideCount())
	clear(s.Hold.Given)
	s.planned = s.planned[:0]
	s.AddSprings()
}

// eachTie visits the constraints that have one of some bodies as their first side.
func (s *Stage) eachTie(bodies []int32, visit func(id int32)) {
	for _, i := range bodies {
		for k, ties := 0, s.Joints.Of(i); k < len(ties); k++ {
			if s.Joints.Sides(ties[k])[0].Body == i && (k == 0 || ties[k] != ties[k-1]) {
				visit(ties[k])
			}
		}
	}
}

// Jerk books what the ties of some bodies gave in an impact.
func (s *Stage) Jerk(bodies []int32, now float64) {
	s.eachTie(bodies, func(id int32) {
		given := s.Joints.SidesIn(&s.Hold.Given, id)
		s.addTie(id, given, now, 1)
		clear(given)
	})
}

// plan books what a tie gives over the rest of the substep, and keeps its rate for a refund.
func (s *Stage) plan(id int32, now float64) {
	given, planned, left := s.Joints.SidesIn(&s.Hold.Given, id), s.Joints.SidesIn(&s.planned, id), s.Clock.Length-now
	s.addTie(id, given, now+left/2, 1)
	clear(planned)
	for k := 0; k < len(given) && left > 0; k++ {
		planned[k].AddScaled(&given[k], 1/left)
	}
	clear(given)
}

// addTie books a multiple of what a constraint gives each side. Only one among bodies is part of their stress.
func (s *Stage) addTie(id int32, given []geom.Screw, time, factor float64) {
	sides, amongBodies := s.Joints.Sides(id), s.Joints.All[id].Family != joint.OfGear
	for k, side := range sides {
		amongBodies = amongBodies && side.Body >= 0
		if side.Carrier > 0 {
			load := s.Load(side.Carrier - 1)
			*load = load.AddScaled(statics.Wrench{Linear: given[k].Linear(), Angular: given[k].Angular()}, factor)
		}
	}
	var passed vec // by the sides so far, to the next
	for k := 0; amongBodies && k < len(sides)-1; k++ {
		passed = passed.AddScaled(given[k].Linear(), factor)
		from, to := s.Joints.PoseAt(sides[k], time), s.Joints.PoseAt(sides[k+1], time)
		s.AddVirial(from.Position.Sub(to.Position).Sub(s.Joints.ImageAfter(id, k)), passed)
	}
}

// AddSprings books half a substep of the springs as they are now. Done at both its ends, that is the impulse
// which Verlet's method gives.
func (s *Stage) AddSprings() {
	half := s.Clock.Length / 2
	add := func(t *joint.Tie, force, torque, armB vec) {
		if t.B >= 0 {
			s.AddVirial(s.Bodies.Motion[t.A].Position.Sub(s.Bodies.Motion[t.B].Position).Sub(t.Image), force.Scale(half))
		} else if t.Carrier > 0 {
			load := s.Load(t.Carrier - 1)
			load.AddAt(force.Scale(-half), armB)
			load.Angular = load.Angular.AddScaled(torque, -half)
		}
	}
	for k := range s.Joints.Springs.Items {
		spring := &s.Joints.Springs.Items[k]
		var line joint.Line
		s.Joints.MeasureNow(&line, &spring.Tie)
		add(&spring.Tie, line.Normal.Scale(spring.Tension(&line)), vec{}, line.ArmB)
	}
	for _, k := range s.Joints.Coiled {
		j := &s.Joints.Joints.Items[k]
		now := s.Joints.JointNow(j)
		force, torque := j.Along(&now)
		effort := j.Spring.Effort(&now)
		add(&j.Tie, force.Scale(effort), torque.Scale(effort), now.ArmB.Add(now.Gap))
	}
}

package force

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/ledger"
	"github.com/carom-sim/carom/rigid/internal/store"
)

func (s *Stage) addSprings(sum []wrench) {
	s.tally.springs = ledger.Work{}
	var line joint.Line
	var fixed body.Pose
	for k := range s.Joints.Springs.Items {
		spring := &s.Joints.Springs.Items[k]
		a, b := s.trialSides(&spring.Tie, &fixed)
		spring.Measure(&line, a, b)
		s.tally.springs.Damping += spring.Damping * line.Stretching() * line.Stretching()
		s.exert(sum, &spring.Tie, b, line.Normal.Scale(spring.Tension(&line)), vec{}, line.ArmA, line.ArmB)
	}
	for _, k := range s.Joints.Coiled {
		var r joint.Reading
		j := &s.Joints.Joints.Items[k]
		a, b := s.trialSides(&j.Tie, &fixed)
		j.Read(&r, a, b, s.trialTime)
		force, torque := j.Along(&r)
		effort := j.Spring.Effort(&r)
		s.tally.springs.Damping += j.Spring.Damping * r.Speed * r.Speed
		s.exert(sum, &j.Tie, b, force.Scale(effort), torque.Scale(effort), r.ArmA, r.ArmB.Add(r.Gap))
	}
}

// trialSides returns both sides of a tie in the state that is being tried, using spare if B is no body.
func (s *Stage) trialSides(t *joint.Tie, spare *body.Pose) (a, b *body.Pose) {
	if t.B >= 0 {
		return &s.trial[s.rank[t.A]].Pose, &s.trial[s.rank[t.B]].Pose
	}
	s.Joints.FillPose(spare, joint.Side{Body: -1, Carrier: t.Carrier}, s.trialTime)
	return &s.trial[s.rank[t.A]].Pose, spare
}

// exert gives a force and a torque to a tie's A, and their opposites to B. An obstacle supplies their power.
func (s *Stage) exert(sum []wrench, t *joint.Tie, b *body.Pose, force, torque, armA, armB vec) {
	a := &sum[s.rank[t.A]]
	a.force, a.torque = a.force.Add(force), a.torque.Add(armA.Cross(force)).Add(torque)
	if t.B < 0 {
		s.tally.springs.Supplied += force.Dot(b.VelocityAt(armB)) + torque.Dot(b.Spin)
		return
	}
	other := &sum[s.rank[t.B]]
	other.force, other.torque = other.force.Sub(force), other.torque.Sub(armB.Cross(force)).Sub(torque)
}

// springRate bounds the highest ω or γ of the springs by Gershgorin's theorem: no mode is quicker
// than the largest sum, at one body, of each of its springs' own rates.
func (s *Stage) springRate() float64 {
	if len(s.Joints.Springs.Items)+len(s.Joints.Coiled) == 0 {
		return 0
	}
	store.Resize(&s.rates, 2*int(s.Bodies.Len()))
	rates := s.rates // ω² and γ of each body
	clear(rates)
	var highest2, highest float64
	count := func(t *joint.Tie, rate2, damping float64) {
		for _, i := range [...]int32{t.A, t.B} {
			if i >= 0 {
				rates[2*i], rates[2*i+1] = rates[2*i]+rate2, rates[2*i+1]+damping
				highest2, highest = geom.Larger(highest2, rates[2*i]), geom.Larger(highest, rates[2*i+1])
			}
		}
	}
	for k := range s.Joints.Springs.Items {
		spring := &s.Joints.Springs.Items[k]
		mobility, wobble := s.endMobility(spring.A, spring.AnchorA)
		if spring.B >= 0 {
			mobilityB, wobbleB := s.endMobility(spring.B, spring.AnchorB)
			mobility, wobble = mobility+mobilityB, wobble+wobbleB
		}
		rate2 := spring.Stiffness * mobility
		if wobble > 0 { // tension turns an arm back as gravity does a pendulum
			var line joint.Line
			s.Joints.MeasureNow(&line, &spring.Tie)
			rate2 += math.Abs(spring.Tension(&line)) * wobble
		}
		count(&spring.Tie, rate2, spring.Damping*mobility)
	}
	for _, k := range s.Joints.Coiled {
		j := &s.Joints.Joints.Items[k]
		mobility := s.Joints.Mobility(j)
		count(&j.Tie, j.Spring.Stiffness*mobility, j.Spring.Damping*mobility)
	}
	return math.Max(math.Sqrt(highest2), highest)
}

// endMobility bounds how fast a unit force at an anchor accelerates that point, and turns the body.
func (s *Stage) endMobility(i int32, anchor vec) (linear, angular float64) {
	in, arm := &s.Bodies.Inertial[i], anchor.Len()
	return in.InvMass + arm*arm*in.InvInertia, arm * in.InvInertia
}

// SpringEnergy returns what the springs store, between substeps.
func (s *Stage) SpringEnergy() (energy float64) {
	for k := range s.Joints.Springs.Items {
		spring := &s.Joints.Springs.Items[k]
		var line joint.Line
		s.Joints.MeasureNow(&line, &spring.Tie)
		stretch := line.Length - spring.Length
		energy += spring.Stiffness * stretch * stretch / 2
	}
	for k := range s.Joints.Joints.Items {
		if j := &s.Joints.Joints.Items[k]; j.Spring.Stiffness > 0 && j.Active {
			stretch := s.Joints.JointNow(j).Value - j.Spring.Rest
			energy += j.Spring.Stiffness * stretch * stretch / 2
		}
	}
	return energy
}

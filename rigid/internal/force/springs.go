package force

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/store"
)

func (s *Stage) addSprings(sum []wrench) {
	s.tally.dampers = 0
	world := body.Pose{Orientation: geom.Identity}
	for k := range s.Joints.Springs.Items {
		spring := &s.Joints.Springs.Items[k]
		a, b := s.rank[spring.A], &world
		if spring.B >= 0 {
			b = &s.trial[s.rank[spring.B]].Pose
		}
		line := spring.Line(&s.trial[a].Pose, b)
		force := line.Normal.Scale(spring.Tension(&line))
		s.tally.dampers += spring.Damping * line.Approach() * line.Approach()
		sum[a].addAt(force, line.ArmA)
		if spring.B >= 0 {
			sum[s.rank[spring.B]].addAt(force.Neg(), line.ArmB)
		}
	}
}

// springRate bounds the highest ω or γ of the springs by Gershgorin's theorem: no mode is quicker
// than the largest sum, at one body, of each of its springs' own rates.
func (s *Stage) springRate() float64 {
	if len(s.Joints.Springs.Items) == 0 {
		return 0
	}
	store.Resize(&s.rates, 2*int(s.Bodies.Len()))
	rates := s.rates // ω² and γ of each body
	clear(rates)
	var highest2, highest float64
	for k := range s.Joints.Springs.Items {
		spring := &s.Joints.Springs.Items[k]
		mobility, wobble := s.endMobility(spring.A, spring.AnchorA)
		if spring.B >= 0 {
			mobilityB, wobbleB := s.endMobility(spring.B, spring.AnchorB)
			mobility, wobble = mobility+mobilityB, wobble+wobbleB
		}
		rate2 := spring.Stiffness * mobility
		if wobble > 0 { // tension turns an arm back as gravity does a pendulum
			a, b := s.Bodies.Pose(spring.A), s.Bodies.Pose(spring.B)
			line := spring.Line(&a, &b)
			rate2 += math.Abs(spring.Tension(&line)) * wobble
		}
		for _, i := range [...]int32{spring.A, spring.B} {
			if i >= 0 {
				rates[2*i], rates[2*i+1] = rates[2*i]+rate2, rates[2*i+1]+spring.Damping*mobility
				highest2, highest = geom.Larger(highest2, rates[2*i]), geom.Larger(highest, rates[2*i+1])
			}
		}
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
		stretch := s.Joints.LineNow(spring.Tie).Gap - spring.Length
		energy += spring.Stiffness * stretch * stretch / 2
	}
	return energy
}

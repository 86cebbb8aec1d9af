package flight

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/hold"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// rigidShare is the share of a linkage's mobility under which it cannot give way along the normal.
const rigidShare = 1e-6

// exchangeThroughTies resolves an impact on bodies that rods and joints hold, as one on the whole linkage.
// Were the ties left to take up the rebound afterwards, they would swallow its energy.
func (s *Stage) exchangeThroughTies(p *touch.Pair, t *touch.Touch, restitution, friction, now float64) (impulse, change vec, done bool) {
	for endured := false; !endured; {
		l := s.gatherLinkage(now, false, p.A, p.B)
		if len(l.Ties) == 0 {
			return vec{}, vec{}, false
		}
		mobility, tore := s.Hold.Mobility(l, p, t, now)
		if tore {
			continue
		}
		if t.Normal.Dot(mobility.Apply(t.Normal)) < rigidShare*max(mobility.Trace(), rigidShare*s.Bodies.Inertial[p.A].InvMass) {
			return vec{}, vec{}, false
		}
		impulse = offCenterImpulse(&mobility, t.Normal, t.Velocity, restitution, friction)
		change = s.Hold.Respond(impulse)
		endured = s.Hold.Endure()
	}
	s.joltLinkage(1+geom.Bit(p.B >= 0), now)
	return impulse, change, true
}

// trueLinkage readies some bodies for an impact through their ties. Paths keep to those only at their ends, and the great
// impulses of an impact would do work on the speeds that they have between.
func (s *Stage) trueLinkage(now float64, struck ...int32) {
	l := s.gatherLinkage(now, false, struck...)
	if !s.Hold.IsAstray(l) {
		return
	}
	for _, i := range l.Bodies {
		s.brace(i, now)
	}
	s.Hold.SolveTruing(l, now)
	endured := s.Hold.Endure()
	if endured {
		s.joltLinkage(len(l.Bodies), now)
	}
}

// gatherLinkage lists the bodies that a blow on some would reach, with their ties, and moves them to now.
// It leaves out −1.
func (s *Stage) gatherLinkage(now float64, ropes bool, struck ...int32) *joint.Linkage {
	l := &s.linkage
	l.Bodies = l.Bodies[:0]
	for _, i := range struck {
		if i >= 0 {
			l.Bodies = append(l.Bodies, i)
		}
	}
	s.Joints.Gather(l, hold.MaxLinkage, ropes)
	for _, i := range l.Bodies {
		s.moveTo(i, now)
	}
	return l
}

// joltLinkage gives the linkage what its last solve found. The caller plans for its first few bodies, which
// were struck, and for their groups. The rest find their events again.
func (s *Stage) joltLinkage(struck int, now float64) {
	for k, i := range s.linkage.Bodies {
		velocity, momentum := s.Hold.Change(k)
		s.brace(i, now)
		s.jolt(i, velocity, now)
		s.Bodies.AddSpin(i, momentum, now)
	}
	for _, i := range s.linkage.Bodies[struck:] {
		if !s.Bodies.Is(i, body.Grouped) {
			s.schedule(i)
		}
	}
}

// snapCost is what a snap counts towards a jam. A body may go to and fro between a rope and a wall without end.
const snapCost = 0.5

// snapRopes has the taut ropes of body i's group take up at once what an impact has given it.
func (s *Stage) snapRopes(i int32, now float64) {
	for s.Hold.SolveSnap(&s.linkage, i, now) {
		endured := s.Hold.Endure()
		if endured {
			s.joltLinkage(1, now)
			s.charge(i, snapCost, 1, 0, now)
			return
		}
	}
}

// stick resolves an impact by welding its pair, which have been moved to now.
func (s *Stage) stick(p *touch.Pair, now float64) {
	ends := []int32{p.A, p.B}[:1+geom.Bit(p.B >= 0)]
	for _, i := range ends {
		s.brace(i, now)
		s.Bodies.TurnTo(i, now)
	}
	var e touch.Encounter
	s.Pairs.Observe(&e, p, now)
	id := s.Joints.Stick(p.A, joint.SideOf(p), e.A.Position.Add(e.ArmA), now)
	s.Hold.Merge(id)
	impulse := s.jerk(id, 0, 0, now)
	if e.Approach() > 0 {
		s.report(p, &e, impulse, now)
	}
	for _, i := range ends {
		s.Lists.Renew(i, now)
	}
	s.replan(p.A, now)
	if p.B >= 0 && !s.Hold.SameGroup(p.A, p.B) {
		s.replan(p.B, now)
	}
}

// jerk has a tie meet a stop, or with a slot of 0 take up the speed of its sides. It returns its impulse on A.
func (s *Stage) jerk(id int32, slot uint8, restitution, now float64) (impulse vec) {
	for s.Joints.Holds(id) {
		impulse = s.Hold.SolveJerk(s.gatherLinkage(now, false, s.Joints.Sides(id)[0].Body), id, slot, restitution, now)
		endured := s.Hold.Endure()
		if endured {
			s.joltLinkage(1, now)
			break
		}
	}
	return impulse
}

package hold

import (
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// Pull is the mean force of a body's ties over the step so far.
type Pull struct{ Links, Joints vec }

func (p *Pull) add(other *Pull, factor float64) {
	p.Links, p.Joints = p.Links.AddScaled(other.Links, factor), p.Joints.AddScaled(other.Joints, factor)
}

// pull has with it the force to the end of this substep, which is refunded if an impact cuts that short.
type pull struct{ mean, planned Pull }

func (p *Pull) sum() vec { return p.Links.Add(p.Joints) }

// Pull returns the mean forces of body i's ties over the last step.
func (s *Stage) Pull(i int32) Pull {
	if int(i) >= len(s.pulls) {
		return Pull{}
	}
	return s.pulls[i].mean
}

// tieWeight is meanWeight for ties. Their impulses over a sliver of a step mostly correct the velocities,
// so the mean then reaches back into the step before.
func (s *Stage) tieWeight() float64 {
	if s.Bodies.AnyEdited {
		return s.meanWeight()
	}
	return min(s.meanWeight(), 1/(sliverShare*s.Clock.Pace))
}

func (s *Stage) makeRoomForPulls() {
	had := len(s.pulls)
	store.Resize(&s.pulls, int(s.Bodies.Len()))
	clear(s.pulls[had:])
	s.Bodies.MakeRoomForPlots()
}

// dilutePulls is dilute for ties.
func (s *Stage) dilutePulls() {
	if len(s.Joints.All) == 0 {
		s.pulls = s.pulls[:0]
		return
	}
	s.makeRoomForPulls()
	kept := max(0, 1-s.Clock.Length*s.tieWeight())
	for i := range s.pulls {
		p := &s.pulls[i]
		p.mean.Links, p.mean.Joints, p.planned = p.mean.Links.Scale(kept), p.mean.Joints.Scale(kept), Pull{}
	}
	for id := range int32(len(s.Joints.All)) {
		duty := s.Joints.DutyOf(id)
		mean := &duty.Mean
		mean.Force, mean.Torque, mean.Along = mean.Force.Scale(kept), mean.Torque.Scale(kept), mean.Along*kept
		duty.Planned = joint.Load{}
	}
}

// refundPulls is refund for ties.
func (s *Stage) refundPulls(group []int32, left float64) {
	ties := s.tiesOf(group[0])
	for _, id := range ties {
		duty := s.Joints.DutyOf(id)
		duty.Mean.Add(&duty.Planned, -left*s.tieWeight())
		duty.Planned = joint.Load{}
		for k := 0; duty.Soft && k < len(duty.Yields); k++ {
			duty.Yields[k].Advance(duty.Yields[k].Speed, -left)
		}
	}
	for k := 0; len(ties) > 0 && k < len(group); k++ {
		p := &s.pulls[group[k]]
		p.mean.add(&p.planned, -left*s.tieWeight())
		p.planned = Pull{}
	}
}

package joint

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/geom"
)

// Duty is what a constraint keeps from one solve to the next.
type Duty struct {
	Period clock.Period
	Active bool
	Broken bool // it holds nothing for the rest of this substep, and its period then ends

	passing bool // its sides' lists of neighbours leave each other out

	Forces   [slots]float64 // of its equations: their warm start
	Foreseen [slots]float64 // the same at the end of their substep, if it Leads
	Stopped  uint16         // a bit for each slot that is a stop which the solver holds

	Leads bool // its forces foresee those of the next solve, which may then use Simpson's rule
	Vast  bool // it is part of a net that is too large to solve at once

	Soft   bool         // it is part of a loop that has locked
	Yields [slots]Yield // of its equations, if so

	Stretch float64 // the most that it has been off, as a share of its size, since it was seated
	Seated  bool    // it has been true, which a link that is placed at another length has not

	Mean    Load // over the step so far
	Planned Load // to the end of this substep
}

// Load is what a constraint bears.
type Load struct {
	Force, Torque vec     // on A, about the joint's point
	Along         float64 // a link's tension, a motor's effort, or a gear's on its B
}

// Add adds other, times a factor.
func (l *Load) Add(other *Load, factor float64) {
	l.Force, l.Torque = l.Force.AddScaled(other.Force, factor), l.Torque.AddScaled(other.Torque, factor)
	l.Along += other.Along * factor
}

// NewDuty returns that of a constraint which is added now.
func (s *Set) NewDuty(p clock.Period) Duty { return Duty{Period: p, Active: s.Clock.Within(p)} }

// DutyOf returns that of a constraint.
func (s *Set) DutyOf(id int32) *Duty {
	switch c := &s.All[id]; c.Family {
	case OfLink:
		return &s.Links.Items[c.Item].Duty
	case OfGear:
		return &s.Gears.Items[c.Item].Duty
	default:
		return &s.Joints.Items[c.Item].Duty
	}
}

// JointOf returns a constraint as a joint, or nil if it is none.
func (s *Set) JointOf(id int32) *Joint {
	if c := &s.All[id]; c.Family == OfJoint {
		return &s.Joints.Items[c.Item]
	}
	return nil
}

// IsRope reports whether a constraint is one.
func (s *Set) IsRope(id int32) bool {
	return s.All[id].Family == OfLink && s.Links.Items[s.All[id].Item].Rope
}

func (d *Duty) holds() bool { return d.Active && !d.Broken }

// Holds reports whether a constraint acts now.
func (s *Set) Holds(id int32) bool {
	if c := &s.All[id]; c.Family == OfGear {
		a, b := s.Meshed(&s.Gears.Items[c.Item])
		return a.holds() && b.holds()
	}
	return s.DutyOf(id).holds()
}

// seatedShare is how near to true a constraint must have come for its stretch to count.
const seatedShare = 1e-6

// Off returns the furthest that a constraint's locks and stops are off, with what they have yielded, as a share of their sizes.
func (d *Duty) Off(equations []Equation) (off float64) {
	for k := range equations {
		q := &equations[k]
		if gap := q.Error + d.Yields[q.Slot].Gap; q.Role == Lock || q.Role == Stop && gap < 0 {
			off = geom.Larger(off, math.Abs(gap)/q.Size)
		}
	}
	return off
}

// NoteStretch takes how far off a constraint is, at the start of a solve.
func (d *Duty) NoteStretch(off float64) {
	if d.Seated {
		d.Stretch = geom.Larger(d.Stretch, off)
	}
	d.Seated = d.Seated || off < seatedShare
}

// Switch starts and ends the links and joints whose time has come, and reports whether there were any.
func (s *Set) Switch() (any bool) {
	follow := func(d *Duty) {
		if d.Active != s.Clock.Within(d.Period) {
			d.Active, any = !d.Active, true
		}
		s.Clock.Await(d.Period)
	}
	for k := range s.Links.Items {
		follow(&s.Links.Items[k].Duty)
	}
	for k := range s.Joints.Items {
		follow(&s.Joints.Items[k].Duty)
	}
	return any
}

// A motor with no limit has stalled once it has been under half its speed for this many steps.
const stallSteps = 24

// EndSubstep brings the joints' coordinates up to date, and ends the period of all that broke in the
// substep. It reports whether any did.
func (s *Set) EndSubstep() (broke bool) {
	for id := range int32(len(s.All)) {
		if d := s.DutyOf(id); d.Broken && d.Active {
			d.Period.Until, s.Clock.NextSwitch, broke = s.Clock.Time, s.Clock.Time, true
		}
	}
	for k := range s.Joints.Items {
		j := &s.Joints.Items[k]
		s.follow(j)
		if m := &j.Motor; !m.On || m.Max > 0 || !j.Active {
			continue
		}
		j.Lagging += s.Clock.Length
		if speed := j.Motor.At(s.Clock.Time); j.Speed*speed >= speed*speed/2 {
			j.Lagging = 0
		}
		j.Stalled = j.Stalled || j.Lagging > stallSteps*s.Clock.Step
	}
	return broke
}

// follow reads a joint's coordinate at the end of a substep.
func (s *Set) follow(j *Joint) {
	if j.Kind.HasCoordinate() {
		var r Reading
		var a, b body.Pose
		s.fillPosesNow(&a, &b, &j.Tie)
		j.Read(&r, &a, &b, s.Clock.Length)
		j.Value, j.Speed = r.Value, r.Speed
	}
}

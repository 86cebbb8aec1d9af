package pace

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

const (
	maxLinkPhase    = 0.5   // ω·h of a link's sideways vibration under tension
	maxLinkSwing    = 0.125 // radians that a link or its arm turns in a substep
	maxSnap         = 1e-3  // of its length: how far a link is overrun in the substep in which it snaps taut
	maxSnapDivision = 64    // that substep is at least h over this
)

// linkSubsteps returns how many substeps a second the rods and ropes need. Under tension T a link
// of length L is a sideways spring of stiffness T/L, and an arm wobbles as a pendulum does.
func (s *Stage) linkSubsteps() (perSecond float64) {
	for k := range s.Joints.Links.Items {
		l := &s.Joints.Links.Items[k]
		if !l.Active || l.Row.Kind == touch.ByRope && l.Row.Force == 0 {
			continue
		}
		a, b := s.Bodies.PoseAt(l.A, 0), s.Bodies.PoseAt(l.B, 0)
		t := l.Measure(&a, &b)
		swing, stiffness := t.Velocity.Len()/l.Length, 0.0
		for _, end := range [...]struct {
			body int32
			arm  float64
			spin geom.Vec
		}{{l.A, t.ArmA.Len(), a.Spin}, {l.B, t.ArmB.Len(), b.Spin}} {
			if end.body < 0 {
				continue
			}
			in := &s.Bodies.Inertial[end.body]
			stiffness += in.InvMass/l.Length + end.arm*in.InvInertia*(1+end.arm/l.Length)
			if end.arm > 0 {
				swing = max(swing, end.spin.Len())
			}
		}
		perSecond = max(perSecond, swing/maxLinkSwing, math.Sqrt(2*math.Abs(l.Row.Force)*stiffness)/maxLinkPhase)
	}
	return perSecond
}

// untilSnap returns how long a substep may be if a link is about to snap taut. The substep ends as it
// does, and a short one takes the jerk; in a long one the link would be overrun, and pulling it back
// to its length would cost angular momentum.
func (s *Stage) untilSnap() float64 {
	until, h := geom.Never, s.Clock.Pace
	for k := range s.Joints.Links.Items {
		l := &s.Joints.Links.Items[k]
		if !l.Active {
			continue
		}
		a, b := s.Bodies.PoseAt(l.A, 0), s.Bodies.PoseAt(l.B, 0)
		t := l.Measure(&a, &b)
		speed, gap := t.Approach(), geom.Larger(t.Gap, 0)
		if l.Row.Kind == touch.ByRod {
			speed, gap = math.Abs(speed), 0
		}
		if jerk := maxSnap * t.Size / speed; speed > 0 && jerk < h/2 {
			swing := t.Velocity.Across(t.Normal).Len2() / (t.Size - t.Gap)
			until = min(until, max(geom.FirstRoot(gap, -speed, -swing), jerk, h/maxSnapDivision))
		}
	}
	return until
}

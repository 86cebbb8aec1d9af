package hold

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// slipAhead returns a row's speed of slip in the middle of the solve, if the contacts go on pushing as they did.
func (s *islandSolver) slipAhead(row *touch.Row) float64 {
	p := &row.Pair
	var e touch.Encounter
	s.Pairs.Observe(&e, p, s.now)
	slip := e.Velocity.Across(e.Normal)
	if row.Force > 0 {
		gain := s.heldAccel(p.A, &e.A, e.ArmA).Sub(s.heldAccel(p.B, &e.B, e.ArmB))
		slip = slip.AddScaled(gain.Across(e.Normal), s.reach()/2)
	}
	return slip.Len()
}

// heldAccel returns the acceleration at an arm of body i, as its last solve left it.
func (s *islandSolver) heldAccel(i int32, pose *body.Pose, arm vec) vec {
	if i < 0 || s.Bodies.Is(i, body.Asleep) {
		return vec{}
	}
	accel, torque := s.Forces.SupportOf(i)
	return s.Forces.FreeAccel(i).Add(accel).Add(s.Bodies.AngularVelocity(i, pose.Orientation, torque).Cross(arm))
}

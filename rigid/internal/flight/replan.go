package flight

import "github.com/carom-sim/carom/rigid/internal/body"

// replan finds and solves the lasting contacts of body i's group again, for the rest of the
// substep, and predicts its events. Without this a ball would keep the friction that it had before
// an impact, or be held up by a floor that it has left.
func (s *Stage) replan(i int32, now float64) {
	b := s.Bodies
	mayTouch := b.Is(i, body.Grouped|body.Held) || b.Is(i, body.NearObstacle) && s.Contacts.Possible()
	if !mayTouch || !s.Hold.CanReplan(i) {
		s.schedule(i)
		return
	}
	group := s.Hold.GroupOf(i, &s.cluster.alone)
	if w := s.Hold.Witness; w != nil {
		w.Refund(group, now)
	}
	for _, j := range group {
		s.moveTo(j, now)
		s.release(j, now)
	}
	if b.Is(i, body.Grouped) {
		s.snapRopes(i, now)
	}
	if len(group) > 1 {
		s.Frames.Renew(group)
	}
	for _, j := range group {
		s.Contacts.Refind(j, group, now)
	}
	for _, j := range group {
		b.Replan(j)
	}
	s.Hold.SolveGroup(group, now)
	if w := s.Hold.Witness; w != nil {
		w.Rebook(group, now)
	}
	s.takeCrushed()
	for _, j := range group {
		s.schedule(j)
	}
}

// release puts body i back on the path that forces alone give it.
func (s *Stage) release(i int32, now float64) {
	b := s.Bodies
	b.TurnTo(i, now)
	if !b.Is(i, body.Steered) {
		return
	}
	b.Release(i)
	if b.Is(i, body.Forced) {
		s.Forces.PayKick(i, now)
		b.Path[i].Accel = s.Forces.DriveOf(i).Accel
	}
}

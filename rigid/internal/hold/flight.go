package hold

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/ledger"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// These entries serve the flight, on one thread. The bodies must have been moved to now.

// CanReplan reports whether body i's contacts are solved again after an impact: it is in a small
// island, or nothing ties it to another body.
func (s *Stage) CanReplan(i int32) bool {
	state := s.Bodies.State(i)
	return state.Any(body.Grouped) || !state.Any(body.Straight|body.Coupled|body.Linked|body.Asleep)
}

// SameGroup reports whether two bodies are solved together after an impact.
func (s *Stage) SameGroup(i, j int32) bool {
	return (s.Bodies.State(i) & s.Bodies.State(j)).Any(body.Grouped) && s.islands.of[i] == s.islands.of[j]
}

// GroupOf returns the bodies that are solved together with body i, using spare for one alone.
func (s *Stage) GroupOf(i int32, spare *[1]int32) []int32 {
	if !s.Bodies.Is(i, body.Grouped) {
		spare[0] = i
		return spare[:]
	}
	return s.islands.bodiesOf(&s.islands.list[s.islands.of[i]])
}

// tiesOf returns the ties of body i's group.
func (s *Stage) tiesOf(i int32) []int32 {
	if !s.Bodies.Is(i, body.Grouped) {
		return nil
	}
	return s.islands.tiesOf(&s.islands.list[s.islands.of[i]])
}

func (s *Stage) beginInFlight(bodies []int32, rows []*touch.Row, ties []int32, now float64) *worker {
	store.Resize(&s.islands.slot, int(s.Bodies.Len()))
	s.hire(1)
	s.workers[0].begin(s, bodies, rows, ties, now)
	return s.workers[0]
}

// SolveGroup gives a group that flies free its paths for the rest of the substep, from its ties
// and the contacts that it has now.
func (s *Stage) SolveGroup(group []int32, now float64) {
	s.refund(group, now)
	ties := s.tiesOf(group[0])
	s.rows = s.rows[:0]
	for _, i := range group {
		rows := s.Contacts.Of(i)
		for k := range rows {
			s.rows = append(s.rows, &rows[k])
		}
	}
	if len(s.rows)+len(ties) == 0 {
		return
	}
	for _, i := range group {
		s.Bodies.Touch(i)
	}
	s.makeRoom()
	by := s.beginInFlight(group, s.rows, ties, now)
	by.grouped, by.struck = true, true
	by.solvePrecisely()
	by.struck = false
	s.Work.Add(&by.work, 1)
	by.work = ledger.Work{}
	s.collect(&by.islandSolver)
}

// SolveCluster finds the impulses that stop a jammed cluster closing, with no rebound. Change then
// gives them.
func (s *Stage) SolveCluster(cluster []int32, rows []*touch.Row, ties []int32, now float64) {
	b, by := s.Bodies, s.beginInFlight(cluster, rows, ties, now)
	for {
		by.dt, by.jammed = s.Clock.Pace, true
		for k, i := range cluster {
			by.addBody(k, b.PoseAt(i, now).Velocity, b.Spin[i].Momentum, b.Spin[i].Orientation)
		}
		by.alone().solveStraight(geom.Never)
		gaveWay := by.yieldToObstacle(&by.first) // or a wedge that all but locks would shoot its body out
		if !gaveWay {
			break
		}
		by.startOver()
	}
	if s.Witness != nil {
		s.Witness.Jam(rows, now)
		by.keepGiven(&by.first, 0)
		s.Witness.Jerk(cluster, now)
	}

	// All that this takes is lost in impacts, with their friction.
	for k := range rows {
		by.bookStraightRow(k)
	}
	by.bookStraightTies()
	for k := range cluster {
		velocity, momentum := by.impulsesOn(k + 1)
		by.bookStraightBody(k, &Borne{Normal: velocity.Scale(1 / by.system.Own[k].InvMass)}, momentum)
	}
	by.work.Impacts, by.work.Friction = by.work.Impacts+by.work.Friction, 0
	work := by.whole.takeWork()
	s.Work.Add(&work, 1)
	s.collect(&by.islandSolver)
}

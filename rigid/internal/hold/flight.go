package hold

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/contact"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/ledger"
	"github.com/carom-sim/carom/rigid/internal/solver"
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

// LinksOf returns the rows of the links in body i's group. They come first in an island.
func (s *Stage) LinksOf(i int32) []*touch.Row {
	if !s.Bodies.Is(i, body.Grouped) {
		return nil
	}
	is := &s.islands.list[s.islands.of[i]]
	return s.islands.rows[is.rows.First : is.rows.First+is.links]
}

func (s *Stage) beginInFlight(bodies []int32, rows []*touch.Row, now float64) *worker {
	store.Resize(&s.islands.slot, int(s.Bodies.Len()))
	s.hire(1)
	s.workers[0].begin(s, bodies, rows, now)
	return s.workers[0]
}

// SolveGroup gives a group that flies free its paths for the rest of the substep, from its links
// and the contacts that it has now.
func (s *Stage) SolveGroup(group []int32, now float64) {
	s.refund(group, now)
	s.rows = append(s.rows[:0], s.LinksOf(group[0])...)
	for _, i := range group {
		rows := s.Contacts.Of(i)
		for k := range rows {
			s.rows = append(s.rows, &rows[k])
		}
	}
	if len(s.rows) == 0 {
		return
	}
	for _, i := range group {
		s.Bodies.Touch(i)
	}
	s.makeRoom()
	by := s.beginInFlight(group, s.rows, now)
	by.solvePrecisely()
	s.Work.Add(&by.work, 1)
	by.work = ledger.Work{}
	s.collect(&by.islandSolver)
}

// SolveCluster finds the impulses that stop a jammed cluster closing, with no rebound. Change then
// gives them.
func (s *Stage) SolveCluster(cluster []int32, rows []*touch.Row, now float64) {
	b, by := s.Bodies, s.beginInFlight(cluster, rows, now)
	by.dt = s.Clock.Pace
	for k, i := range cluster {
		by.addBody(k, b.PoseAt(i, now).Velocity, b.Spin[i].Momentum, b.Spin[i].Orientation)
	}
	by.alone().solveStraight(geom.Never)

	// All that this takes is lost in impacts, with their friction.
	for k := range rows {
		by.bookStraightRow(k)
	}
	for k := range cluster {
		velocity, momentum := by.impulsesOn(k + 1)
		by.bookStraightBody(k, &Borne{Normal: velocity.Scale(1 / by.system.Own[k].InvMass)}, momentum)
	}
	by.work.Impacts, by.work.Friction = by.work.Impacts+by.work.Friction, 0
	work := by.whole.takeWork()
	s.Work.Add(&work, 1)
	s.collect(&by.islandSolver)
}

// Mobility returns the matrix that takes an impulse at a touch to the change in its velocity, with
// rods holding the bodies. If a driven obstacle would lock them it tears a rod instead, and reports that.
func (s *Stage) Mobility(bodies []int32, rods []*touch.Row, p *touch.Pair, t *touch.Touch, now float64) (mobility geom.Sym, tore bool) {
	by := s.beginInFlight(bodies, rods, now)
	for k, i := range bodies {
		by.addBody(k, vec{}, vec{}, s.Bodies.PoseAt(i, now).Orientation)
	}
	for _, rod := range rods {
		var line touch.Encounter
		s.observe(&line, &rod.Pair, now)
		by.addRow(rod, &line.Touch).NormalImpulse = 0
	}
	by.start()
	s.point = solver.Lever{Row: solver.Row{A: by.slotOf(p.A), B: by.slotOf(p.B)}, ArmA: t.ArmA, ArmB: t.ArmB}
	if s.Pairs.IsDriven(p) && t.Approach()*s.Clock.Pace > contact.Overlapping*t.Size {
		s.Respond(t.Normal) // a unit impulse
		if locked := by.lockedImpulse(); locked < 1 {
			tore = by.tear(locked)
		}
	}
	if tore {
		return mobility, true
	}
	return geom.FromColumns(s.Respond(vec{X: 1}), s.Respond(vec{Y: 1}), s.Respond(vec{Z: 1})), false
}

// Respond returns what an impulse does to the velocity of the touch that Mobility was last given.
// Change then gives what it does to each body.
func (s *Stage) Respond(impulse vec) vec {
	by := s.workers[0]
	by.system.Rest()
	by.system.ApplyAt(&s.point, impulse)
	s.Effort += by.system.Settle(by.sweeps(minSweeps), by.budget()) * len(by.rows)
	return by.system.LeverVelocity(&s.point)
}

// Change returns what the last solve would add to the velocity and the angular momentum of its kth body.
func (s *Stage) Change(k int) (velocity, momentum vec) { return s.workers[0].impulsesOn(k + 1) }

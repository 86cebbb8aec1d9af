// Package hold solves the lasting contacts and the ties, which are links, joints and gears, island by island.
//
// It reads the rows of contact, the constraints of joint, and the free paths of force. It writes each row's force,
// and gives each body that bears a load a path along which its rows hold to the end of the substep.
// It books their work, and keeps their means over the step (work.go).
// A small island is solved to second order (precise.go), and a crowd to first (crowd.go). Overlap is
// undone by a split impulse, which carries no momentum (repair.go). The result has the same bits on
// any number of threads.
//
// During the flight it has more entries, in flight.go and linkage.go.
package hold

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/contact"
	"github.com/carom-sim/carom/rigid/internal/force"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/ledger"
	"github.com/carom-sim/carom/rigid/internal/scenery"
	"github.com/carom-sim/carom/rigid/internal/sleep"
	"github.com/carom-sim/carom/rigid/internal/solver"
	"github.com/carom-sim/carom/rigid/internal/touch"
	"github.com/carom-sim/carom/rigid/internal/work"
)

type (
	vec  = geom.Vec
	quat = geom.Quat
)

// Stage is the solver of one world. From one substep to the next it keeps only the mean forces.
type Stage struct {
	Clock     *clock.Clock
	Bodies    *body.Set
	Obstacles *scenery.Obstacles
	Pairs     *touch.Pairs
	Joints    *joint.Set
	Forces    *force.Stage
	Sleep     *sleep.Stage
	Contacts  *contact.Set
	Work      *ledger.Work

	Witness Witness      // or nil
	Given   []geom.Screw // by side of a constraint: the impulses that the tally has yet to take

	borne []Borne // by body; shorter while the rest have none
	plans []plan  // by body
	pulls []pull  // by body; empty if there are no ties

	islands islands
	workers []*worker
	slabs   slabs
	point   solver.Lever // at which Respond acts
	rows    []*touch.Row
	outcome
}

// outcome is what this substep's solves have found that concerns other stages.
type outcome struct {
	Crushed []int32 // bodies that a driven obstacle has wedged; flight takes them
	clock.Needs
}

// worker is one thread's own memory.
type worker struct {
	islandSolver
	whole partition
}

const (
	crowdRows      = 16 // contacts between bodies that make an island a crowd
	maxGroup       = 32 // bodies in an island that is solved again after each impact
	islandsPerPart = 16 // that a thread takes at a time
)

// MaxLinkage is the most bodies that an impact acts on through ties. An island that ties mostly hold together
// is solved again after each impact up to that size.
const MaxLinkage = 256

// Solve gives every body that has a row its path for this substep.
func (s *Stage) Solve() {
	s.findIslands()
	s.dilute(s.AnyIslands())
	s.Needs = clock.Needs{}
	if !s.AnyIslands() {
		return
	}
	threads := s.Bodies.Workers()
	s.hire(threads)
	work.Run(threads, (len(s.islands.list)+islandsPerPart-1)/islandsPerPart, (*solving)(s))
	for _, by := range s.workers {
		s.collect(&by.islandSolver)
	}
	for k := range s.islands.list {
		is := &s.islands.list[k]
		if is.shared() {
			parts := s.slabs.divide(s, is)
			s.Substeps = max(s.Substeps, parts.solveCrowd(s.islands.bodiesOf(is)))
			for _, part := range parts.all {
				s.collect(part)
			}
			is.work = parts.takeWork()
		}
		s.Work.Add(&is.work, 1)
		s.Crowded = s.Crowded || is.between >= crowdRows
		if is.facts.Any(body.NearDriven) {
			s.Sleep.KeepAwake(s.islands.bodiesOf(is))
		}
	}
}

// AnyIslands reports whether any body has a row in this substep.
func (s *Stage) AnyIslands() bool { return len(s.islands.list) > 0 }

func (s *Stage) hire(workers int) {
	for len(s.workers) < workers {
		s.workers = append(s.workers, new(worker))
	}
}

func (s *Stage) collect(from *islandSolver) {
	s.Crushed = append(s.Crushed, from.found.Crushed...)
	s.Needs.Add(&from.found.Needs)
	from.found = outcome{Crushed: from.found.Crushed[:0]}
}

// solving is the job of the islands that one thread solves alone.
type solving Stage

func (job *solving) Do(part, worker int) {
	s := (*Stage)(job)
	all, by := &s.islands, s.workers[worker]
	for k := part * islandsPerPart; k < min((part+1)*islandsPerPart, len(all.list)); k++ {
		is := &all.list[k]
		if is.shared() {
			continue
		}
		bodies, rows := all.bodiesOf(is), all.rowsOf(is)
		by.begin(s, bodies, rows, all.tiesOf(is), 0)
		if is.crowded() || s.isVast(all.tiesOf(is)) {
			by.found.Substeps = max(by.found.Substeps, by.alone().solveCrowd(bodies))
			is.work = by.whole.takeWork()
			continue
		}
		by.grouped = len(bodies) <= maxGroup || len(bodies) <= min(2*is.ties.Len(), MaxLinkage)
		by.solvePrecisely()
		by.hardenIfOpen()
		is.work, by.work = by.work, ledger.Work{}
		for _, i := range bodies {
			s.Bodies.Invalidate(i)
			if by.grouped {
				s.Bodies.Group(i)
			}
		}
	}
}

package hold

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/contact"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/ledger"
	"github.com/carom-sim/carom/rigid/internal/solver"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// An impact acts through the ties that cannot yield to it: the locks, and the motors that have no limit.
// These entries serve the flight, as those of flight.go do.

// beginLinkage starts on some bodies at rest, and their ties. Solves then find changes of velocity.
func (s *Stage) beginLinkage(l *joint.Linkage, now float64, motors bool) *worker {
	by := s.beginInFlight(l.Bodies, nil, l.Ties, now)
	store.Resize(&by.courses, 1+len(l.Bodies))
	for k, i := range l.Bodies {
		pose := &by.courses[k+1].start
		s.Bodies.FillPose(pose, i, now)
		by.addBody(k, vec{}, vec{}, pose.Orientation)
	}
	by.listTies(by.ties, startOf)
	by.addAxes(&by.first, 0)
	for k := range by.first.List {
		if q := &by.first.List[k]; q.Role == joint.Lock || motors && q.Rigid() {
			by.system.Axes[k].Lock()
		}
	}
	return by
}

// solveLinkage finds the impulses with which its axes reach the speeds that they have been given.
func (s *Stage) solveLinkage(by *worker) {
	by.start()
	by.spend(by.system.SolveTies(by.sweeps(minSweeps)))
	s.collect(&by.islandSolver)
}

// Mobility returns the matrix that takes an impulse at a touch to the change in its velocity, with ties
// holding the bodies. If a driven obstacle would lock them it tears a tie instead, and reports that.
func (s *Stage) Mobility(l *joint.Linkage, p *touch.Pair, t *touch.Touch, now float64) (mobility geom.Sym, tore bool) {
	by := s.beginLinkage(l, now, true)
	by.start()
	s.point = solver.Lever{Row: solver.Row{A: by.slotOf(p.A), B: by.slotOf(p.B)}, ArmA: t.ArmA, ArmB: t.ArmB}
	if s.Pairs.IsDriven(p) && t.Approach()*s.Clock.Pace > contact.Overlapping*t.Size {
		s.Respond(t.Normal) // a unit impulse
		if locked := by.lockedImpulse(); locked < 1 {
			tore = by.tear(&by.first, locked)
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
	s.Effort += by.system.SolveTies(by.sweeps(minSweeps))*by.islandRows + by.system.TakeEffort()
	return by.system.LeverVelocity(&s.point)
}

// Endure reports whether the ties bear the impact that was last solved. If they do it books what motors and
// obstacles supply through them, and if not it breaks a joint, and the impact is to be solved again.
func (s *Stage) Endure() bool {
	by := s.workers[0]
	var work ledger.Work
	for n := range by.placedTies {
		t := &by.placedTies[n]
		for k := t.axes.First; k < t.axes.End; k++ {
			q, a := &by.first.List[k], &by.system.Axes[k]
			own := a.Impulse * (q.Speed + by.yieldOf(t, k).Speed + by.system.AxisSpeed(a)/2)
			work.Supplied -= a.Impulse * by.carried(t, &by.first, k, by.now)
			if q.Role == joint.Drive {
				work.Supplied += own
			} else if !by.truing && (a.Speed != 0 || a.Give > 0) {
				work.Impacts -= own
			}
		}
	}
	if s.Joints.AnyFragile {
		by.system.ShareLoads()
		broke := by.breakOverloaded(&by.first, impactTime)
		if broke {
			return false
		}
	}
	s.Work.Add(&work, 1)
	if s.Witness != nil {
		by.keepGiven(&by.first, 0)
		s.Witness.Jerk(by.bodies, by.now)
	}
	return true
}

// SolveJerk finds the impulses with which one of a linkage's ties meets a stop, in a slot, and rebounds.
// With a slot of 0 it is a new weld, which takes up all the speed of its sides. Change then gives what they
// do to each body. It returns the tie's impulse on its A.
func (s *Stage) SolveJerk(l *joint.Linkage, id int32, slot uint8, restitution, now float64) (impulse vec) {
	for _, motors := range [...]bool{true, false} { // a motor that will not let it stop is stalled
		by := s.beginLinkage(l, now, motors)
		t := &by.placedTies[slices.IndexFunc(by.placedTies, func(t placedTie) bool { return t.id == id })]
		var fastest float64
		for k := t.axes.First; k < t.axes.End; k++ {
			if q, a := &by.first.List[k], &by.system.Axes[k]; slot == 0 || q.Slot == slot {
				a.Lock()
				a.Speed, fastest = -(1+restitution)*q.Speed, max(fastest, math.Abs(q.Speed))
			}
		}
		s.solveLinkage(by)
		impulse = by.loadOf(t, &by.first).Force
		if !slices.ContainsFunc(by.system.Axes, func(a solver.Axis) bool { return a.Meets() && math.Abs(by.system.AxisSpeed(&a)-a.Speed) > fastest/100 }) {
			break
		}
	}
	return impulse
}

// IsAstray reports whether any speed that a linkage has along its locks is only the method's error.
func (s *Stage) IsAstray(l *joint.Linkage) bool {
	return len(l.Ties) > 0 && !slices.ContainsFunc(l.Ties, func(id int32) bool {
		return s.isJerked(id) || !s.stateOf(id).Any(body.Grouped) || s.Joints.DutyOf(id).Soft
	})
}

// SolveTruing finds the impulses that take that speed out. Change then gives what they do to each body.
func (s *Stage) SolveTruing(l *joint.Linkage, now float64) {
	by := s.beginLinkage(l, now, false)
	for k := range by.first.List {
		by.system.Axes[k].Speed = -by.first.List[k].Speed
	}
	by.truing = true
	s.solveLinkage(by)
}

// SolveSnap finds the impulses with which the taut ropes of body i's group take up what an impact has
// given it, if they have any to. It lists the group in l, and Change then gives what they do to each body.
func (s *Stage) SolveSnap(l *joint.Linkage, i int32, now float64) (snaps bool) {
	if !slices.ContainsFunc(s.tiesOf(i), s.Joints.IsRope) {
		return false
	}
	store.CopyInto(&l.Bodies, s.GroupOf(i, nil))
	store.CopyInto(&l.Ties, s.tiesOf(i))
	by := s.beginLinkage(l, now, false)
	for _, t := range by.placedTies {
		for k := t.axes.First; k < t.axes.End; k++ {
			q, a := &by.first.List[k], &by.system.Axes[k]
			a.Speed = -q.Speed
			if s.Joints.IsRope(t.id) && (t.duty.Forces[0] > 0 || q.Error < stopGap*q.Size) {
				a.High, snaps = geom.Never, snaps || a.Speed*s.Clock.Step > stopGap*q.Size
			}
		}
	}
	if snaps {
		s.solveLinkage(by)
	}
	return snaps
}

// Change returns what the last solve would add to the velocity and the angular momentum of its kth body.
func (s *Stage) Change(k int) (velocity, momentum vec) { return s.workers[0].impulsesOn(k + 1) }

// Merge makes one group of a new weld and the groups of its bodies, if those are solved again after an impact.
func (s *Stage) Merge(id int32) {
	all, sides := &s.islands, s.Joints.Sides(id)
	merged := island{bodies: store.Range{First: int32(len(all.bodies))}, ties: store.Range{First: int32(len(all.ties))}}
	var alone [1]int32
	s.makeRoomForPulls()
	for k, side := range sides {
		if side.Body < 0 || k > 0 && s.SameGroup(sides[0].Body, side.Body) {
			continue
		}
		if !s.Bodies.Is(side.Body, body.Grouped) && (s.Bodies.Is(side.Body, body.Straight|body.Coupled) || len(s.Joints.Of(side.Body)) > 1) {
			return
		}
		all.bodies, all.ties = append(all.bodies, s.GroupOf(side.Body, &alone)...), append(all.ties, s.tiesOf(side.Body)...)
	}
	all.ties = append(all.ties, id)
	merged.bodies.End, merged.ties.End = int32(len(all.bodies)), int32(len(all.ties))
	store.Resize(&all.of, int(s.Bodies.Len()))
	for _, i := range all.bodiesOf(&merged) {
		all.of[i] = int32(len(all.list))
		s.Bodies.Group(i)
	}
	all.list = append(all.list, merged)
}

package hold

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/ledger"
	"github.com/carom-sim/carom/rigid/internal/solver"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// Ties are the links, joints and gears. This file puts their equations in the system as axes,
// for the precise method, the crowd's and impacts alike.

const (
	stopGap = 1e-6 // of its size: a joint this near to a stop, that would close less in a substep, rests on it

	tieRows = 3 // a tie takes about as long as this many contacts

	sweepsOfTies = 32 // the least for ties that are not solved at once
)

// tieSolver is the part of an islandSolver that ties have.
type tieSolver struct {
	ties       []int32
	placedTies []placedTie // those that hold
	placedPins []placedPin
	unpinned   []int32
	aims       []aim           // by axis
	jammed     bool            // the solve is that of a jam, which takes no time
	truing     bool            // it takes out only the method's error, and so loses nothing
	soft       bool            // some tie is
	leading    bool            // they give a part of their impulses at the start
	slots      []int32         // tie by tie
	first      joint.Equations // at the start of the solve
	later      joint.Equations // at its middle or its end
	pinned     []int32         // the rows that the projection holds
	stall      stall
	unshared   []solver.Axis
}

// placedTie is a constraint's place in the system.
type placedTie struct {
	id          int32
	sides       []joint.Side
	slots       []int32 // of those in the system
	jerked      bool
	family      joint.Family
	bears       body.State // what a load makes of its bodies
	duty        *joint.Duty
	axes        store.Range
	terms       int32
	first, last ledger.Work // its power at the start and at the end, times dt
}

// aim is what a solve knows of an axis. Speeds are those of its equation.
type aim struct {
	start, end float64    // the end is first what it aims for, and then what it has
	offset     float64    // the end, less the speed of the system's axis
	carried    float64    // the mean of what obstacles add
	yielding   [2]float64 // how fast it gives way, at the start and at the end
	lead       float64    // the impulse that it gives at the start, and again at the end
	kick       float64    // what it adds at the start, to close its gap
	met        bool
}

func (t *placedTie) termsOf(e *joint.Equations, k int32) []geom.Screw {
	return e.Terms[int(t.terms)+int(k-t.axes.First)*len(t.sides):][:len(t.sides)]
}

// listTies lists those of some constraints that hold, and equates them at the start: in a pose of their
// bodies' courses, or with nil on their paths.
func (s *islandSolver) listTies(ties []int32, pose func(*course) *body.Pose) {
	s.first.Clear()
	s.later.Clear()
	s.soft, s.slots = false, s.slots[:0]
	for _, id := range ties {
		if !s.Joints.Holds(id) {
			continue
		}
		t := store.Push(&s.placedTies)
		t.id, t.axes.First, t.terms = id, int32(len(s.first.List)), int32(len(s.first.Terms))
		t.sides, t.duty, t.jerked = s.Joints.Sides(id), s.Joints.DutyOf(id), s.isJerked(id)
		s.soft = s.soft || t.duty.Soft && !t.duty.Vast
		t.family, t.bears = s.Joints.All[id].Family, body.Held
		poses := s.first.Poses(len(t.sides))
		for k, side := range t.sides {
			if k > 0 && side.Body >= 0 {
				t.bears |= body.Coupled
			}
			slot := s.slotOf(side.Body)
			if s.slots = append(s.slots, slot); side.Body >= 0 && pose != nil {
				poses[k] = *pose(&s.courses[slot])
			} else {
				s.Joints.FillPose(&poses[k], side, s.now)
			}
		}
		s.Joints.Equate(&s.first, id, s.now)
		t.slots = s.slots[len(s.slots)-len(t.sides):]
		t.axes.End = int32(len(s.first.List))
		t.duty.NoteStretch(t.duty.Off(s.first.List[t.axes.First:]))
	}
	store.Resize(&s.aims, len(s.first.List))
	clear(s.aims)
}

// misfit returns the furthest that some locks are off, as a share of their sizes.
func misfit(equations []joint.Equation) (off float64) {
	for k := range equations {
		if q := &equations[k]; q.Role == joint.Lock {
			off = geom.Larger(off, math.Abs(q.Error)/q.Size)
		}
	}
	return off
}

// addAxes puts the ties in the system with some geometry, for impulses that last a time. The axes do nothing until they are given bounds.
func (s *islandSolver) addAxes(e *joint.Equations, time float64) {
	s.system.ClearTies()
	for n := range s.placedTies {
		t := &s.placedTies[n]
		s.system.AddTie(t.slots)
		for k := t.axes.First; k < t.axes.End; k++ {
			s.system.AddAxis(t.termsOf(e, k))
		}
	}
	s.system.Misfit = misfit(e.List)
	if s.soft {
		s.soften(e, time)
	}
}

// isVast reports whether some ties are too many to solve at once, and so are solved as a crowd is.
func (s *Stage) isVast(ties []int32) bool { return len(ties) > 0 && s.Joints.DutyOf(ties[0]).Vast }

// solveTies solves the ties alone, and notes if they are too many to solve at once.
func (s *islandSolver) solveTies() {
	s.spend(s.system.SolveTies(s.sweeps(minSweeps)))
	for k := 0; !s.system.Direct() && k < len(s.ties); k++ {
		s.Joints.DutyOf(s.ties[k]).Vast = true
	}
}

// carried returns what obstacles add to the speed of a tie's kth axis, at a time in the substep.
func (s *islandSolver) carried(t *placedTie, e *joint.Equations, k int32, time float64) (speed float64) {
	for n, side := range t.sides {
		if side.Carrier > 0 {
			frame := s.Joints.PoseAt(side, time)
			speed += t.termsOf(e, k)[n].Power(frame.Velocity, frame.Spin)
		}
	}
	return speed
}

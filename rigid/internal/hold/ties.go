package hold

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/ledger"
	"github.com/carom-sim/carom/rigid/internal/solver"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// Ties are the links, joints and gears. This file puts their equations in the system as axes, and takes
// the results out, for the precise method, the crowd's and impacts alike.

const (
	stopGap    = 1e-6 // of its size: a joint this near to a stop, that would close less in a substep, rests on it
	stallRatio = 10
	impactTime = 1e-3 // s: an impact counts against a joint's break force as its impulse over this time

	tieRows = 3 // a tie takes about as long as this many contacts

	sweepsOfTies = 32 // the least for ties that are not solved at once
	netSweeps    = 6  // of a direct solve, which should need two
	netLoops     = 8
)

// tieSolver is the part of an islandSolver that ties have.
type tieSolver struct {
	ties        []int32
	placedTies  []placedTie // those that hold
	placedPins  []placedPin
	unpinned    []int32
	aims        []aim // by axis
	jammed      bool  // the solve is that of a jam, which takes no time
	slots       []int32
	first       joint.Equations // at the start of the solve
	later       joint.Equations // at its middle or its end
	unprojected []solver.Body
	pinned      []int32 // the rows that the projection holds
	unshared    []solver.Axis
}

// placedTie is a constraint's place in the system.
type placedTie struct {
	id          int32
	axes        store.Range
	terms       int32
	first, last ledger.Work // its power at the start and at the end, times dt
}

// aim is what a solve knows of an axis. Speeds are those of its equation.
type aim struct {
	start, end float64 // the end is first what it aims for, and then what it has
	offset     float64 // the end, less the speed of the system's axis
	carried    float64 // the mean of what obstacles add
	met        bool
}

func (t *placedTie) termsOf(e *joint.Equations, k int32, sides int) []geom.Screw {
	return e.Terms[int(t.terms)+int(k-t.axes.First)*sides:][:sides]
}

// listTies lists those of some constraints that hold, and equates them on their paths at the start.
func (s *islandSolver) listTies(ties []int32) {
	s.first.Clear()
	s.later.Clear()
	for _, id := range ties {
		if !s.Joints.Holds(id) {
			continue
		}
		t := store.Push(&s.placedTies)
		t.id, t.axes.First, t.terms = id, int32(len(s.first.List)), int32(len(s.first.Terms))
		s.Joints.EquateAt(&s.first, id, s.now)
		t.axes.End = int32(len(s.first.List))
		s.Joints.DutyOf(id).NoteStretch(misfit(s.first.List[t.axes.First:], true))
	}
	store.Resize(&s.aims, len(s.first.List))
	clear(s.aims)
}

// misfit returns the furthest that some locks are off, and stops too if asked, as a share of their sizes.
func misfit(equations []joint.Equation, stops bool) (off float64) {
	for k := range equations {
		if q := &equations[k]; q.Role == joint.Lock || stops && q.Role == joint.Stop && q.Error < 0 {
			off = geom.Larger(off, math.Abs(q.Error)/q.Size)
		}
	}
	return off
}

// addAxes puts the ties in the system with some geometry. The axes do nothing until they are given bounds.
func (s *islandSolver) addAxes(e *joint.Equations) {
	s.system.ClearTies()
	for n := range s.placedTies {
		t := &s.placedTies[n]
		s.slots = s.slots[:0]
		for _, side := range s.Joints.Sides(t.id) {
			s.slots = append(s.slots, s.slotOf(side.Body))
		}
		s.system.AddTie(s.slots)
		for k := t.axes.First; k < t.axes.End; k++ {
			s.system.AddAxis(t.termsOf(e, k, len(s.slots)))
		}
	}
	s.system.Misfit, s.system.Soft = misfit(e.List, false), s.inNet(s.ties)
}

// inNet reports whether any of some ties is part of a net.
func (s *Stage) inNet(ties []int32) bool {
	return slices.ContainsFunc(ties, func(id int32) bool { return s.Joints.DutyOf(id).InNet })
}

// isVast reports whether some ties are too many to solve at once, and so are solved as a crowd is.
func (s *Stage) isVast(ties []int32) bool { return len(ties) > 0 && s.Joints.DutyOf(ties[0]).Vast }

// solveTies solves the ties alone, all of which are locked. If that is slow and they have many loops, they are a
// net: so many of their equations are nearly redundant that no choice among those is safe.
func (s *islandSolver) solveTies() {
	sweeps := netSweeps
	if !s.system.Direct() {
		sweeps = s.sweeps(minSweeps)
	}
	taken := s.system.SolveTies(sweeps)
	s.spend(taken)
	if !s.system.Direct() || taken == sweeps && s.system.Loops()-len(s.pinned) >= netLoops {
		for _, id := range s.ties {
			duty := s.Joints.DutyOf(id)
			duty.InNet, duty.Vast = true, !s.system.Direct()
		}
	}
}

// carried returns what obstacles add to the speed of a tie's kth axis, at a time in the substep.
func (s *islandSolver) carried(t *placedTie, e *joint.Equations, k int32, time float64) (speed float64) {
	sides := s.Joints.Sides(t.id)
	for n, side := range sides {
		if side.Carrier > 0 {
			frame := s.Joints.PoseAt(side, time)
			speed += t.termsOf(e, k, len(sides))[n].Power(frame.Velocity, frame.Spin)
		}
	}
	return speed
}

// bound gives a tie's axes their bounds and their warm start, and sets the speeds that they aim for.
// A stop that the solver leaves out is found by the flight.
func (s *islandSolver) bound(t *placedTie, allStops bool) {
	duty, j := s.Joints.DutyOf(t.id), s.Joints.JointOf(t.id)
	duty.Stopped = 0
	for k := t.axes.First; k < t.axes.End; k++ {
		q, a, its := &s.first.List[k], &s.system.Axes[k], &s.aims[k]
		a.Impulse, its.start = duty.Forces[q.Slot]*s.dt, q.Speed
		switch q.Role {
		case joint.Lock:
			a.Lock()
		case joint.Stop:
			if allStops || j == nil || max(q.Error, -q.Speed*s.Clock.Pace) < stopGap*q.Size || s.stateOf(t.id).Any(body.Jammed) {
				a.High, duty.Stopped = geom.Never, duty.Stopped|1<<q.Slot
			}
		case joint.Drive:
			its.end = j.Motor.At(s.Clock.Time + s.now + s.dt)
			fallthrough
		default:
			a.High = q.Most * s.dt
			if q.Most == 0 {
				a.High = s.stallImpulse(j, its.end)
			}
			a.Low = -a.High
		}
	}
}

// stallImpulse bounds a motor that has no limit, so that one which is blocked has an answer. It could stop
// its whole island in a step, bring it to its speed in a tenth of one, and bear a hundred times its forces.
func (s *islandSolver) stallImpulse(j *joint.Joint, speed float64) (impulse float64) {
	arm := j.Length
	for k := range s.placedTies {
		if other := s.Joints.JointOf(s.placedTies[k].id); other != nil {
			arm = max(arm, other.Length)
		}
	}
	lever := 1.0
	if j.Kind == joint.Hinge {
		lever = arm
	}
	for k, i := range s.island() {
		b, step := &s.system.Bodies[1+k], s.Clock.Step
		impulse += (b.Velocity.Len() + stallRatio*(lever*math.Abs(speed)+stallRatio*s.Forces.FreeAccel(i).Len()*step)) / b.InvMass
		if torque, _ := s.Bodies.TorquesOn(i); b.InvInertia > 0 {
			impulse += (b.Spin.Len()/b.InvInertia + stallRatio*stallRatio*torque.Len()*step) / arm
		}
	}
	return lever * impulse * s.dt / s.Clock.Step
}

// island returns all the bodies of the island, of which this solver may have only a part.
func (s *islandSolver) island() []int32 {
	if len(s.bodies) > 0 {
		return s.bodies
	}
	return s.islands.bodiesOf(&s.islands.list[s.islands.of[s.Joints.Sides(s.ties[0])[0].Body]])
}

// stateOf returns the facts that hold for any of a constraint's bodies.
func (s *Stage) stateOf(id int32) (facts body.State) {
	for _, side := range s.Joints.Sides(id) {
		if side.Body >= 0 {
			facts |= s.Bodies.State(side.Body)
		}
	}
	return facts
}

// isJerked reports whether something sudden has left a constraint's locks with a speed to take up.
func (s *islandSolver) isJerked(id int32) bool {
	return s.Bodies.AnyEdited || s.stateOf(id).Any(body.Hit|body.Jammed)
}

// workOf returns what a tie's impulses do at the speeds of the start and of the end. A lock that nothing
// has jerked should lose nothing, and leaves any loss to be seen as error.
func (s *islandSolver) workOf(t *placedTie) (first, last ledger.Work) {
	for k := t.axes.First; k < t.axes.End; k++ {
		a, its := &s.system.Axes[k], &s.aims[k]
		if a.Impulse == 0 {
			continue
		}
		end := s.system.AxisSpeed(a) + its.offset
		before, after := a.Impulse*its.start, a.Impulse*end
		first.Supplied, last.Supplied = first.Supplied-a.Impulse*its.carried, last.Supplied-a.Impulse*its.carried
		switch role := s.first.List[k].Role; {
		case role == joint.Drive:
			first.Supplied, last.Supplied = first.Supplied+before, last.Supplied+after
		case role == joint.Friction:
			first.Friction, last.Friction = first.Friction-before, last.Friction-after
		case role == joint.Stop && before+after < 0 || role == joint.Lock && s.isJerked(t.id):
			first.Impacts, last.Impacts = first.Impacts-before, last.Impacts-after
		}
	}
	return first, last
}

// keepTies stores the result of a solve with some geometry.
func (s *islandSolver) keepTies(e *joint.Equations) {
	for n := range s.placedTies {
		t := &s.placedTies[n]
		t.first, t.last = s.workOf(t)
		for k := t.axes.First; k < t.axes.End; k++ {
			a, its := &s.system.Axes[k], &s.aims[k]
			its.met = a.Meets() || e.List[k].Role == joint.Lock
			if !its.met {
				its.end = s.system.AxisSpeed(a) + its.offset
			}
		}
	}
	s.keepPulls(e)
	s.system.ShareLoads()
	scale := s.perImpulse()
	for n := range s.placedTies {
		t := &s.placedTies[n]
		duty := s.Joints.DutyOf(t.id)
		for k := t.axes.First; k < t.axes.End; k++ {
			duty.Forces[e.List[k].Slot] = s.system.Axes[k].Impulse * scale
		}
	}
	s.keepTieLoads(e)
}

// loadOf sums the impulses of a tie's axes.
func (s *islandSolver) loadOf(t *placedTie, e *joint.Equations) (load joint.Load) {
	for k := t.axes.First; k < t.axes.End; k++ {
		load.Add(&e.List[k].Load, s.system.Axes[k].Impulse)
	}
	return load
}

// keepTieLoads adds the impulses of the axes to their ties' means.
func (s *islandSolver) keepTieLoads(e *joint.Equations) {
	s.keepGiven(e)
	weight, perSecond := s.tieWeight(), 1/s.dt
	for n := range s.placedTies {
		t := &s.placedTies[n]
		duty := s.Joints.DutyOf(t.id)
		for k := t.axes.First; k < t.axes.End; k++ {
			duty.Mean.Add(&e.List[k].Load, s.system.Axes[k].Impulse*weight)
			duty.Planned.Add(&e.List[k].Load, s.system.Axes[k].Impulse*perSecond)
		}
	}
}

// keepPulls adds the impulses of the axes to what their bodies bear.
func (s *islandSolver) keepPulls(e *joint.Equations) {
	weight := s.tieWeight()
	for n := range s.placedTies {
		t := &s.placedTies[n]
		sides, bears := s.Joints.Sides(t.id), body.Held
		if slices.ContainsFunc(sides[1:], func(side joint.Side) bool { return side.Body >= 0 }) {
			bears |= body.Coupled
		}
		for place, side := range sides {
			loaded := false
			var impulse vec
			for k := t.axes.First; k < t.axes.End; k++ {
				own := s.system.Axes[k].Impulse
				impulse, loaded = impulse.AddScaled(t.termsOf(e, k, len(sides))[place].Linear(), own), loaded || own != 0
			}
			if loaded {
				s.pullOn(side.Body, bears, impulse, s.Joints.All[t.id].Family, weight)
			}
		}
	}
}

// pullOn adds a tie's impulse to what body i, which may be −1, bears.
func (s *islandSolver) pullOn(i int32, bears body.State, impulse vec, family joint.Family, weight float64) {
	m := &s.members[s.slotOf(i)]
	m.bears, m.tension = m.bears|bears, m.tension.Add(impulse)
	if i >= 0 {
		s.pulls[i].add(family, impulse, weight, 1/s.dt)
	}
}

// breakOverloaded breaks the joint that is furthest past its break force, if any is, for impulses that
// act over a time.
func (s *islandSolver) breakOverloaded(e *joint.Equations, time float64) (broke bool) {
	var worst *joint.Joint
	most := 1.0
	for n := range s.placedTies {
		j := s.Joints.JointOf(s.placedTies[n].id)
		if j == nil || j.BreakForce == 0 {
			continue
		}
		force := s.loadOf(&s.placedTies[n], e).Force.Scale(1 / time)
		if j.Kind == joint.Slider && s.now == 0 {
			now := s.Joints.JointNow(j)
			force = force.AddScaled(now.AxisB, j.Spring.Effort(&now))
		}
		if share := force.Len() / j.BreakForce; share > most {
			worst, most = j, share
		}
	}
	if worst != nil {
		worst.Broken = true
	}
	return worst != nil
}

// aimTieRepair sets the axes, which have some geometry, to undo their errors. Those that hold a speed
// are not to drift.
func (s *islandSolver) aimTieRepair(e *joint.Equations) {
	for k := range s.aims {
		q, a := &e.List[k], &s.system.Axes[k]
		limit := maxRepair * q.Size / s.Clock.Pace
		a.Speed = geom.Smaller(-q.Error/s.dt, limit)
		off := -q.Error
		if s.aims[k].met {
			a.Speed, off = geom.Larger(a.Speed, -limit), math.Abs(off)
		}
		s.sum += float64(geom.Bit(a.Low < a.High && off > touch.Closed*q.Size))
	}
}

// pinAxes puts the ties in the system anew, with no impulses, and locks the axes that met their targets.
func (s *islandSolver) pinAxes(e *joint.Equations) {
	s.addAxes(e)
	for k := range s.aims {
		if s.aims[k].met {
			s.system.Axes[k].Lock()
		}
	}
}

// pinForRepair readies the ties for the repair, with some geometry.
func (s *islandSolver) pinForRepair(e *joint.Equations) {
	s.pinAxes(e)
	s.system.TieLevers()
	s.system.StartTies()
}

// holdIdleStops keeps the repair from passing the stops that bear no load.
func (s *islandSolver) holdIdleStops() {
	for n := range s.placedTies {
		t := &s.placedTies[n]
		for k, held := t.axes.First, s.Joints.DutyOf(t.id).Stopped; held != 0 && k < t.axes.End; k++ {
			if held&(1<<s.first.List[k].Slot) != 0 {
				s.system.Axes[k].High = geom.Never
			}
		}
	}
}

package hold

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/force"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

const (
	precisePasses = 3    // solves that bring curved contacts to their true end
	maxGain       = 0.01 // the share of its kinetic energy that a solve may add
	settledGap    = 1e-5 // radii: a row that may close by less than this in a substep has landed
)

// course is a body at the start, the middle and the end of a precise solve.
type course struct {
	start, middle, end body.Pose
	halfway            quat       // the orientation in which it takes its impulses
	mean               vec        // its velocity, on the whole
	early              vec        // the angular momentum with which it turns for the first half
	given              vec        // the angular momentum that it has from the solve
	lead               geom.Screw // the velocity and the angular momentum that its ties give it at the start
}

// solvePrecisely solves a small island to second order, with no loss of energy to the method.
//
// Impulses act along the geometry at the middle of the substep, and are chosen so that the
// velocities meet the geometry at its end. That is symmetric in time, so a pendulum or a ball in a
// bowl keeps its energy. The end depends on the result, so curved rows take a few passes.
//
// Where the geometry turns too far, or a body is wedged, the passes run away. The island is then
// solved again with its geometry frozen at the start, which can only lose energy.
func (by *worker) solvePrecisely() { by.solveParabolas(false) }

func (by *worker) solveParabolas(frozen bool) {
	s := &by.islandSolver
	s.frozen = frozen
	store.Resize(&s.courses, 1+len(s.bodies))
	for k, i := range s.bodies {
		s.islands.slot[i], s.courses[k+1].lead = int32(k+1), geom.Screw{}
		s.Bodies.FillPose(&s.courses[k+1].start, i, s.now)
	}
	if len(s.ties) > 0 {
		s.listTies(s.ties, startOf)
		s.findLeads()
	}
	for k := range s.bodies {
		s.plotBody(k)
	}
	s.curved = false
	store.Resize(&s.starts, len(s.rows))
	store.Resize(&s.ends, len(s.rows))
	for k, row := range s.rows {
		s.curved = s.addMiddleRow(row, &s.starts[k]) || s.curved
	}
	if len(s.ties) > 0 {
		s.addMiddleTies()
	}
	s.start()
	s.takeBackLeads()
	if s.curved { // or the targets do not depend on the end
		s.plotEnds()
	}
	s.aimAtEnd()
	var change float64
	for pass := 1; ; pass++ {
		s.settle(s.sweeps(pass*minSweeps) / pass) // later passes start close to their answer
		gaveWay := s.giveWay(&s.later)
		if gaveWay {
			by.solveParabolas(frozen)
			return
		}
		again := s.letGoOfStaticFriction()
		s.plotEnds()
		change = s.aimAtEnd()
		if s.curved && change > 0 {
			again = true
		}
		if !again || pass == precisePasses {
			break
		}
	}
	if s.curved && !frozen && s.ranAway() {
		s.startOver()
		by.solveParabolas(true)
		return
	}
	if s.curved {
		s.noteMisfit(change)
	}
	if len(s.placedTies) > 0 {
		s.closeTies()
	}
	for k := range s.rows {
		if s.curved {
			s.foreseeRelease(k)
		}
		s.keepForce(k)
	}
	s.keepLoads()
	s.bookParabolas()
	s.flyParabolas()
	for k := range s.rows {
		s.aimRepair(k, 0, s.endsClosed(k))
	}
	by.alone().repair()
	if s.anyLands() {
		s.bookLanding()
	}
	if len(s.placedTies) > 0 && !frozen {
		s.noteRepair()
	}
	if s.leading {
		s.driftToEnds()
	}
}

// endsClosed reports whether a gap that row k has at the end, if it bears a load, is only the method's error.
func (s *islandSolver) endsClosed(k int) bool {
	return !s.frozen && !s.placed[k].flat && s.rows[k].Spot == nil && !s.starts[k].Seen.Blended
}

// reach returns how far ahead the geometry is followed.
func (s *islandSolver) reach() float64 {
	if s.frozen {
		return 0
	}
	return s.dt
}

// noteMisfit notes the energy that the next substep may lose, if it starts from rows that still close
// at this speed. With frozen geometry they may be as far off as a solve that runs away.
func (s *islandSolver) noteMisfit(speed float64) {
	var misfit float64
	for k := range s.system.Own {
		b := &s.system.Own[k]
		if s.frozen {
			misfit += maxGain * b.Velocity.Len2() / b.InvMass / 2
		}
		misfit += speed * speed / b.InvMass / 2
	}
	s.found.Misfit = max(s.found.Misfit, misfit)
}

// ranAway reports whether the impulses would add more to the island's kinetic energy than a little, and
// what obstacles, motors and the springs of soft ties supply.
func (s *islandSolver) ranAway() bool {
	var gain float64 // twice an energy
	for k, i := range s.bodies {
		m, b, start := &s.members[k+1], &s.system.Own[k], &s.courses[k+1].start
		twice := func(velocity, spin vec) float64 {
			return velocity.Len2()*s.Bodies.Label[i].Mass + spin.Dot(s.Bodies.AngularMomentum(i, m.orientation, spin))
		}
		gain += twice(b.Velocity, b.Spin) - twice(m.velocity, m.spin) - maxGain*twice(start.Velocity, start.Spin)
	}
	for k, row := range s.rows {
		if gain > 0 && s.Pairs.IsDriven(&row.Pair) {
			normal, friction := s.drivenWork(k, s.starts[k].ArmB)
			gain -= 2 * (math.Abs(normal) + math.Abs(friction))
		}
	}
	for n := 0; gain > 0 && n < len(s.placedTies); n++ {
		first, last := s.workOf(&s.placedTies[n])
		gain -= math.Abs(first.Supplied) + math.Abs(last.Supplied) + 2*max(s.yieldWork(&s.placedTies[n]), 0)
	}
	return !(gain <= 0)
}

func (s *islandSolver) plotBody(k int) {
	i := s.bodies[k]
	velocity, momentum := s.Forces.FreeEnd(i, s.dt)
	its := &s.courses[k+1]
	its.early, its.middle.Velocity, its.middle.Spin, its.middle.Orientation = s.Bodies.Spin[i].Momentum, its.start.Velocity, its.start.Spin, its.start.Orientation
	its.middle.Position = its.start.Position.AddScaled(its.start.Velocity, s.reach()/2)
	if s.Bodies.Is(i, body.Oriented) && !s.frozen {
		torque, _ := s.Bodies.TorquesOn(i)
		its.early = its.early.AddScaled(torque, s.dt/2).Add(its.lead.Angular())
		its.middle.Orientation = s.Bodies.Coast(i, its.start.Orientation, its.early.Scale(s.dt/2))
	}
	its.halfway = its.middle.Orientation
	s.addBody(k, velocity, momentum, its.halfway)
}

// otherSide returns the pose of a row's side b, which is a body's pose in its course or else fixed
// by the time. The second lasts until the next call.
func (s *islandSolver) otherSide(row *touch.Row, time float64, own *body.Pose) *body.Pose {
	if row.B >= 0 {
		return own
	}
	s.Obstacles.All[row.Source].FillPose(&s.frame, s.Clock.Time+time)
	return &s.frame
}

// addMiddleRow adds a row at the middle geometry, and reports whether its geometry changes.
func (s *islandSolver) addMiddleRow(row *touch.Row, start *touch.Touch) (curved bool) {
	a, b := &s.courses[s.slotOf(row.A)], &s.courses[s.slotOf(row.B)]
	other := s.otherSide(row, s.now, &b.start)
	s.Pairs.Measure(start, &row.Pair, &a.start, other, nil)
	middle := start
	curved = !s.isFlat(row, start) || !row.Holds()
	if curved {
		other = s.otherSide(row, s.now+s.reach()/2, &b.middle)
		middle = &s.middle
		*middle = *start
		s.Pairs.Measure(middle, &row.Pair, &a.middle, other, start)
	}
	s.addRow(row, middle)
	s.placed[len(s.placed)-1].flat = !curved
	row.Normal = middle.Normal
	return curved
}

// isFlat reports whether a row is an even sphere on a still plane.
func (s *islandSolver) isFlat(row *touch.Row, start *touch.Touch) bool {
	if row.Kind != touch.WithObstacle || !start.Seen.Face || s.Pairs.NeedsLever(&row.Pair) {
		return false
	}
	o := &s.Obstacles.All[row.Source]
	return !o.Driven && !o.Curved
}

// plotEnds works out where the bodies end with the impulses as they stand.
func (s *islandSolver) plotEnds() {
	for k, i := range s.bodies {
		its, b := &s.courses[k+1], &s.system.Bodies[k+1]
		var change vec
		change, its.given = s.impulsesOn(k + 1)
		its.mean = its.start.Velocity.AddScaled(s.loadedAccel(i, change), s.dt/2)
		its.end.Position, its.end.Velocity, its.end.Spin, its.end.Orientation = its.start.Position.AddScaled(its.mean, s.reach()), b.Velocity, b.Spin, its.halfway
		if s.Bodies.Is(i, body.Oriented) && !s.frozen {
			_, free := s.Forces.FreeEnd(i, s.dt)
			late := its.early.Add(its.given).AddScaled(its.lead.Angular(), -2)
			if s.takesKickEarly(i, change) {
				late = late.Add(s.Forces.DriveOf(i).SpinKick)
			}
			its.end.Orientation = s.Bodies.Coast(i, its.halfway, late.Scale(s.dt/2))
			its.end.Spin = s.Bodies.AngularVelocity(i, its.end.Orientation, free.Add(its.given))
		}
	}
}

// takesKickEarly reports whether body i takes its closing kick along its path, if its rows change its velocity by
// this much. They hold the kick back all through the substep. So were it left to the end they would open or close
// a little in each, always the same way if they turn with the forces. Euler's methods have all their forces in it.
func (s *islandSolver) takesKickEarly(i int32, change vec) bool {
	return (s.curved || s.Forces.Method.FirstOrder()) && s.Bodies.Is(i, body.Forced) && !change.IsZero()
}

// loadedAccel returns the acceleration of that path.
func (s *islandSolver) loadedAccel(i int32, change vec) vec {
	accel := s.Bodies.AccelOf(i)
	if s.takesKickEarly(i, change) {
		change = change.Add(s.Forces.DriveOf(i).Kick)
	}
	return accel.AddScaled(change, 1/s.dt)
}

// aimAtEnd sets each row's targets so that it holds at the end as that was last plotted, and returns by
// how much the targets moved beyond rounding.
func (s *islandSolver) aimAtEnd() (change float64) {
	for k, row := range s.rows {
		start, placed := &s.starts[k], &s.placed[k]
		r := s.system.Row(placed.id)
		// The gap changes by the mean of the two speeds, and may close.
		leeway := s.rested(row, geom.Smaller(0, start.Approach()-2*geom.Larger(start.Gap-start.Waver(), 0)/s.dt), placed.size)
		placed.closing = -leeway*s.dt > settledGap*placed.size
		if its := &s.courses[r.A]; placed.flat {
			r.Speed, placed.endGap = leeway, start.Gap+its.end.Position.Sub(its.start.Position).Dot(r.Normal)
			continue
		}
		end := &s.ends[k]
		other := s.otherSide(row, s.now+s.reach(), &s.courses[r.B].end)
		s.Pairs.Measure(end, &row.Pair, &s.courses[r.A].end, other, start)
		placed.endGap = end.Gap

		velocity := s.velocityOf(placed.id)
		speed := velocity.Dot(r.Normal) + end.Approach() + leeway
		var slip vec
		if r.Friction > 0 {
			slip = velocity.Sub(end.Velocity.Across(end.Normal)).Across(r.Normal)
		}
		if row.Holds() && (r.NormalImpulse != 0 || speed > velocity.Dot(r.Normal)) {
			rounding := 1e-10 * (s.courses[r.A].end.Velocity.Len() + math.Abs(r.NormalImpulse)*s.system.Bodies[r.A].InvMass)
			change = max(change, math.Abs(speed-r.Speed)-rounding)
			if !r.Slipping() { // or that target only leans its friction
				change = max(change, slip.Sub(r.Slip).Len()-rounding)
			}
		}
		r.Speed, r.Slip = speed, slip
		if !row.Holds() {
			r.Speed, placed.endGap = -geom.Largest, start.Gap
		}
	}
	return change
}

// foreseeRelease notes when a curved row that sticks will lift off, if its load goes on falling as it
// does. Its friction ends all at once then, so a substep should end there too. The points of a solid
// pass their loads to each other, so theirs foretell nothing.
func (s *islandSolver) foreseeRelease(k int) {
	row, placed := s.rows[k], &s.placed[k]
	r := s.system.Row(placed.id)
	if force := r.NormalImpulse / s.dt; s.now == 0 && !placed.flat && row.Spot == nil && force > 0 && force < row.Force && r.FrictionImpulse.Len() > r.NormalImpulse/4 {
		until := force/(row.Force-force)*(s.dt+s.Clock.LastLength)/2 - s.dt/2
		s.found.Release = max(s.found.Release, 1/max(until, 0))
	}
}

// letGoOfStaticFriction gives kinetic friction to rows that static friction could not hold.
func (s *islandSolver) letGoOfStaticFriction() (any bool) {
	for k := range s.placed {
		if r := s.system.Row(s.placed[k].id); r.Friction > s.placed[k].kinetic && r.NormalImpulse > 0 && s.slips(k) {
			r.Friction, any = s.placed[k].kinetic, true
		}
	}
	return any
}

// flyParabolas spreads each body's impulses evenly over the rest of the substep.
func (s *islandSolver) flyParabolas() {
	for k, i := range s.bodies {
		if !s.Bodies.Is(i, body.Held) {
			continue
		}
		velocity, momentum := s.system.Own[k].Velocity.Sub(s.members[k+1].velocity), s.courses[k+1].given
		accel := s.loadedAccel(i, velocity)
		p := s.support(i, velocity, momentum)
		p.Accel, p.ContactTorque = accel, momentum.Scale(1/s.dt)
		if s.takesKickEarly(i, velocity) {
			s.Forces.SpreadKick(i, s.dt)
		}
	}
	for k, row := range s.rows {
		if start := &s.starts[k]; row.Force > 0 && (start.Seen.Bend > 0 || s.placed[k].id < 0) {
			other := s.otherSide(row, s.now, &s.courses[s.slotOf(row.B)].start)
			turning := s.Pairs.TurnRate(&row.Pair, start, &s.courses[s.slotOf(row.A)].start, other)
			// A wheel keeps its energy as a nodding that the substep cannot follow builds up and topples it.
			s.found.Substeps = max(s.found.Substeps, max(turning, s.Bodies.Nutation(row.A), s.Bodies.Nutation(row.B))/force.MaxPhase)
		}
	}
}

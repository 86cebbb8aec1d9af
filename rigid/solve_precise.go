package rigid

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// stage is a body at the start, the middle and the end of a precise solve.
type stage struct {
	start, middle, end pose
	early              vec // the angular momentum with which it turns for the first half
}

// solvePrecisely solves a small island to second order, with no loss of energy to the method.
//
// Impulses act along the geometry at the middle of the substep, and are chosen so that the
// velocities meet the geometry at its end. That is symmetric in time, so a pendulum or a ball in a
// bowl keeps its energy. The end depends on the result, so curved rows take a few passes.
func (by *worker) solvePrecisely() {
	s := &by.islandSolver
	s.stages = append(s.stages[:0], stage{})
	for k := range s.bodies {
		s.stageBody(k)
	}
	curved := false
	resize(&s.starts, len(s.rows))
	for k, c := range s.rows {
		curved = s.stageRow(c, &s.starts[k]) || curved
	}
	if s.start(); s.guessIsWild() {
		s.system.ScaleImpulses(0)
		s.scaleResponses(0)
	}

	s.aimAtEnd()
	for pass := 1; ; pass++ {
		s.system.Solve(s.sweeps(pass*minSweeps) / pass) // later passes start close to their answer
		if s.giveWay() {
			by.solvePrecisely()
			return
		}
		again := s.letGoOfStaticFriction()
		if change := s.aimAtEnd(); curved && change > 0 {
			again = true
		}
		if !again || pass == precisePasses {
			break
		}
	}
	s.relieve()
	for k := range s.rows {
		s.keepForce(k)
		s.aimRepair(k, 0)
	}
	s.keepLoads()
	s.flyParabolas()
	by.alone().repair()
}

func (s *islandSolver) stageBody(k int) {
	w, i := s.w, s.bodies[k]
	velocity, momentum := s.freeEnd(i)
	st := stage{start: w.poseAt(i, s.now), early: w.spin[i].momentum}
	st.middle = st.start
	st.middle.position = st.start.position.AddScaled(st.start.velocity, s.dt/2)
	if w.flags[i]&oriented != 0 {
		torque, _ := w.torquesOn(i)
		st.early = st.early.AddScaled(torque, s.dt/2)
		st.middle.orientation = w.coast(i, st.start.orientation, st.early.Scale(s.dt/2))
	}
	s.stages = append(s.stages, st)
	s.addBody(k, velocity, momentum, st.middle.orientation)
}

// otherSide returns the pose of a row's side b, which is a body's pose in its stage or else fixed
// by the time.
func (s *islandSolver) otherSide(c *contact, time float64, staged *pose) pose {
	switch {
	case c.b >= 0:
		return *staged
	case c.kind == withObstacle:
		return s.w.obstacles.items[c.source].poseAt(s.w.time + time)
	}
	return pose{orientation: geom.Identity}
}

// stageRow adds a row at the middle geometry, and reports whether its geometry changes.
func (s *islandSolver) stageRow(c *contact, start *touch) (curved bool) {
	w, a, b := s.w, &s.stages[s.slotOf(c.a)], &s.stages[s.slotOf(c.b)]
	other := s.otherSide(c, s.now, &b.start)
	w.measure(start, &c.pair, &a.start, &other, nil)
	middle := *start
	curved = !s.isFlat(c, start)
	if curved {
		other = s.otherSide(c, s.now+s.dt/2, &b.middle)
		w.measure(&middle, &c.pair, &a.middle, &other, start)
	}
	s.addRow(c, &middle)
	s.placed[len(s.placed)-1].flat = !curved
	c.normal = middle.normal
	return curved
}

// isFlat reports whether a row is an even sphere on a still plane.
func (s *islandSolver) isFlat(c *contact, start *touch) bool {
	if c.kind != withObstacle || !start.seen.Face || s.w.needsLever(&c.pair) {
		return false
	}
	o := &s.w.obstacles.items[c.source]
	_, lathe := o.def.Shape.(Lathe)
	return !o.driven && !lathe
}

// stageEnds works out where the bodies end with the impulses as they stand.
func (s *islandSolver) stageEnds() {
	w := s.w
	for k, i := range s.bodies {
		st, b := &s.stages[k+1], &s.system.Bodies[k+1]
		velocity, momentum := s.impulsesOn(k + 1)
		mean := st.start.velocity.AddScaled(s.loadedAccel(i, velocity), s.dt/2)
		st.end = pose{st.start.position.AddScaled(mean, s.dt), b.Velocity, b.Spin, st.middle.orientation}
		if w.flags[i]&oriented != 0 {
			_, free := s.freeEnd(i)
			st.end.orientation = w.coast(i, st.middle.orientation, st.early.Add(momentum).Scale(s.dt/2))
			st.end.spin = w.angularVelocity(i, st.end.orientation, free.Add(momentum))
		}
	}
}

// loadedAccel returns the acceleration of body i's path, if its rows change its velocity by this much.
// Euler's methods put their forces in the closing kick, which a body in contact cannot wait for.
func (s *islandSolver) loadedAccel(i int32, change vec) vec {
	accel := s.w.accelOf(i)
	if s.w.settings.Integrator.firstOrder() && !change.IsZero() {
		change = change.Add(s.w.driveOf(i).kick)
	}
	return accel.AddScaled(change, 1/s.dt)
}

// aimAtEnd sets each row's targets so that it holds at the end as that now stands, and returns by
// how much the targets moved beyond rounding.
func (s *islandSolver) aimAtEnd() (change float64) {
	s.stageEnds()
	for k, c := range s.rows {
		start, placed := &s.starts[k], &s.placed[k]
		r := s.system.Row(placed.id)
		var leeway float64
		if c.kind != byRod { // the gap changes by the mean of the two speeds, and may close
			leeway = geom.Smaller(0, start.approach()-2*geom.Larger(start.gap, 0)/s.dt)
		}
		if st := &s.stages[r.A]; placed.flat && !c.loose {
			r.Speed, placed.endGap = leeway, start.gap+st.end.position.Sub(st.start.position).Dot(r.Normal)
			continue
		}
		var end touch
		other := s.otherSide(c, s.w.span, &s.stages[r.B].end)
		s.w.measure(&end, &c.pair, &s.stages[r.A].end, &other, start)
		placed.endGap = end.gap

		velocity := s.velocityOf(placed.id)
		speed := velocity.Dot(r.Normal) + end.approach() + leeway
		var slip vec
		if r.Friction > 0 {
			slip = velocity.Sub(end.velocity.Across(end.normal)).Across(r.Normal)
		}
		if r.Push != 0 || speed > velocity.Dot(r.Normal) {
			rounding := 1e-10 * (s.stages[r.A].end.velocity.Len() + math.Abs(r.Push)*s.system.Bodies[r.A].InvMass)
			change = max(change, math.Abs(speed-r.Speed)-rounding, slip.Sub(r.Slip).Len()-rounding)
		}
		if r.Speed, r.Slip = speed, slip; c.loose {
			r.Speed, placed.endGap = -largest, start.gap
		}
	}
	return change
}

// letGoOfStaticFriction gives kinetic friction to rows that static friction could not hold.
func (s *islandSolver) letGoOfStaticFriction() (any bool) {
	for k := range s.placed {
		if r := s.system.Row(s.placed[k].id); r.Friction > s.placed[k].kinetic && r.Push > 0 && r.Slipping() {
			r.Friction, any = s.placed[k].kinetic, true
		}
	}
	return any
}

// flyParabolas spreads each body's impulses evenly over the rest of the substep.
func (s *islandSolver) flyParabolas() {
	w := s.w
	for k, i := range s.bodies {
		if w.flags[i]&held == 0 {
			continue
		}
		velocity, momentum := s.impulsesOn(k + 1)
		accel := s.loadedAccel(i, velocity)
		p := s.support(i, velocity, momentum)
		p.accel, p.grip = accel, momentum.Scale(1/s.dt)
		if w.settings.Integrator.firstOrder() {
			d := w.driveOf(i)
			d.accel, d.kick = d.accel.AddScaled(d.kick, 1/s.dt), vec{}
		}
	}
	for k, c := range s.rows {
		if start := &s.starts[k]; c.force > 0 && !c.isLink() && (start.seen.Bend > 0 || s.placed[k].id < 0) {
			other := s.otherSide(c, s.now, &s.stages[s.slotOf(c.b)].start)
			s.substeps = max(s.substeps, w.turnSubsteps(&c.pair, start, &s.stages[s.slotOf(c.a)].start, &other))
		}
	}
}

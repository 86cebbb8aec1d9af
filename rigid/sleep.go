package rigid

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// updateSleep wakes the sleepers that this substep disturbed, and lets settled bodies sleep.
// A sleeper costs next to nothing, and its awake neighbours lean on it as on an obstacle.
func (w *World) updateSleep() {
	for _, by := range w.workers {
		for _, i := range by.stirred {
			if w.flags[i]&asleep != 0 {
				w.wake(i)
			}
		}
		by.stirred = by.stirred[:0]
	}
	var awake, all flag
	for i, f := range w.flags {
		if f&(held|asleep) == held {
			w.trySleep(int32(i))
		} else if f&(touching|asleep) == touching {
			w.inertial[i].quiet = 0
		}
		if all |= w.flags[i]; w.flags[i]&asleep == 0 {
			awake |= w.flags[i]
		}
	}
	w.anyAsleep, w.anyResting = all&asleep != 0, all&resting != 0
	w.anyWatched = awake&watched != 0 || all&asleep != 0 && w.anyAwake()
}

func (w *World) anyAwake() bool {
	for _, f := range w.flags {
		if f&(asleep|gone) == 0 {
			return true
		}
	}
	return false
}

// surfaceSpeed2 returns the square of a measure of how fast body i moves and turns.
func (w *World) surfaceSpeed2(i int32, velocity, spin vec) float64 {
	radius := w.motion[i].radius
	return geom.Larger(velocity.Len2(), radius*radius*spin.Len2())
}

// trySleep puts a held body to sleep if it is slow in a crowd, or exactly at rest on its own.
func (w *World) trySleep(i int32) {
	f, in := w.flags[i], &w.inertial[i]
	limit, steps, state := sleepSpeed, uint8(sleepSteps), asleep|calm
	if f&straight == 0 {
		limit, steps, state = restSpeed, restingSteps, asleep|resting
	}
	limit *= w.gravitySize * w.pace
	s := &w.spin[i]
	speed2 := w.surfaceSpeed2(i, w.motion[i].velocity, w.angularVelocity(i, s.orientation, s.momentum))
	if f&(forced|linked|nearDriven|hit|jammed) != 0 || f&(straight|coupled) == coupled ||
		!(geom.Larger(speed2, w.path[i].drift.Len2()) < limit*limit) {
		in.quiet = 0
		return
	}
	if in.quiet++; in.quiet >= steps {
		w.flags[i] = f&^(spinning|straight|grouped|onSleeper|calm) | state
		w.motion[i].velocity, s.momentum = vec{}, vec{}
		w.invalidate(i)
	}
}

// wake wakes body i between substeps, and has it find its next event.
func (w *World) wake(i int32) {
	if w.flags[i]&asleep != 0 {
		w.flags[i] &^= asleep | resting | calm
		w.inertial[i].quiet, w.anyWatched = 0, true
	}
	w.invalidate(i)
}

func (w *World) wakeNeighbors(i int32) {
	for _, j := range w.neighbors.Of(i) {
		if w.flags[j]&asleep != 0 {
			w.wake(j)
		}
	}
}

// wakeIfResting wakes a lone sleeper that another body has come to lean on. It is not part of a
// crowd, so it must give way at once.
func (w *World) wakeIfResting(c *contact) {
	if c.kind == withBody && w.flags[c.a]&w.flags[c.b]&asleep == 0 {
		for _, i := range [...]int32{c.a, c.b} {
			if w.flags[i]&resting != 0 {
				w.wake(i)
			}
		}
	}
}

// wakeInFlight wakes body i with the supports that it has, which cancel its weight.
func (w *World) wakeInFlight(i int32, now float64) {
	f := w.flags[i]
	w.flags[i] = f &^ (asleep | resting | calm)
	if w.steer(i).accel = (vec{}); f&resting == 0 {
		w.flags[i] |= straight | onSleeper
	}
	w.inertial[i].quiet, w.motion[i].time, w.spin[i].time = 0, now, now
	w.version[i]++
}

// stirNeighbors has the sleepers that touch body i wake after this substep.
func (w *World) stirNeighbors(i int32) {
	by, m := w.serial(), &w.motion[i]
	w.flags[i] &^= onSleeper
	for _, j := range w.neighbors.Of(i) {
		other := &w.motion[j]
		reach := m.radius + other.radius + listMargin*geom.Smaller(m.radius, other.radius)
		if w.flags[j]&asleep != 0 && geom.Displacement(m.position, other.position).Len2() < reach*reach {
			by.stirred = append(by.stirred, j)
		}
	}
}

// watchSleeper stirs the sleeper of a solved contact if the other body moves, or presses much more
// or less than it did.
func (s *islandSolver) watchSleeper(c *contact) {
	w := s.w
	awake := w.awakeEnd(c)
	sleeper, b := c.a+c.b-awake, &s.system.Bodies[s.slotOf(awake)]
	weight, limit := w.gravitySize/w.inertial[sleeper].invMass, stirFactor*sleepSpeed*w.gravitySize*w.pace
	if math.Abs(c.force-c.awakeForce) > wakeShare*geom.Larger(c.awakeForce, weight) ||
		c.force+c.awakeForce > 0 && w.surfaceSpeed2(awake, b.Velocity, b.Spin) > limit*limit {
		s.stirred = append(s.stirred, sleeper)
	}
}

// Package sleep holds settled bodies still, and wakes them. A sleeper costs next to nothing, and its
// awake neighbours lean on it as on an obstacle.
//
// There is one rule for waking. A sleeper keeps count of the velocity that the forces on it would
// have given it, and wakes when that is no longer slow. So it bears no load that it could not bear awake.
//
// It reads the bodies and their rows, and runs last in a substep. It also takes the census of the
// bodies' states.
package sleep

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/contact"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
	"github.com/carom-sim/carom/rigid/internal/verlet"
)

type vec = geom.Vec

// Speeds are in g·h, which is what gravity gives in a substep.
const (
	sleepSpeed   = 0.05 // under which a body in a crowd falls asleep...
	sleepSteps   = 60   // ...after this many substeps
	wakeSpeed    = 2    // that a sleeper may be denied
	restSpeed    = 1e-9 // the same for a lone body, which must be at rest to rounding
	restingSteps = 8
)

// noiseShare is the share of a sleeper's normal forces by which they may fail to balance. The forces
// in a pile are not unique, and an awake neighbour's wander this much while nothing moves.
const noiseShare = 0.01

// Stage is the sleep of one world.
type Stage struct {
	Clock    *clock.Clock
	Bodies   *body.Set
	Lists    *verlet.Lists
	Contacts *contact.Set

	Off bool // no body sleeps

	quiet  []float32 // by body: the time for which it has been slow enough to sleep
	denied []push    // by body: what it has been denied while asleep; shorter while the rest have never slept
}

// push is a change in the velocity of a body's centre, and in that of its surface by turning.
type push struct{ velocity, turning vec }

// Update wakes the sleepers whose forces do not balance, and lets settled bodies sleep.
func (s *Stage) Update() {
	b := s.Bodies
	var awake, all body.State
	anyAwake, states := false, b.States()
	for i := range b.Len() {
		switch state := states.Of(i); {
		case state.Any(body.Asleep):
			if !state.Any(body.Resting) && s.Contacts.Disturbed(i) {
				s.weigh(i)
			}
		case state.Any(body.Held):
			s.try(i)
		case state.Any(body.Touching):
			s.quiet[i] = 0
		}
		state := states.Of(i)
		all |= state
		if !state.Any(body.Asleep | body.Gone) {
			awake, anyAwake = awake|state, true
		}
	}
	b.AnyAsleep, b.AnyResting = all.Any(body.Asleep), all.Any(body.Resting)
	b.AllAsleep = b.AnyAsleep && !anyAwake
	b.AnyWatched = awake.Any(body.Watched) || b.AnyAsleep && anyAwake
}

// weigh adds this substep's forces to what a sleeper has been denied, and wakes it if that is too much.
func (s *Stage) weigh(i int32) {
	b, h, d := s.Bodies, s.Clock.Length, &s.denied[i]
	accel, turning, balanced := s.balance(i)
	if balanced {
		return
	}
	d.velocity, d.turning = d.velocity.AddScaled(accel, h), d.turning.AddScaled(turning, h)
	if limit := wakeSpeed * b.GravitySize * s.Clock.Pace; max(d.velocity.Len2(), d.turning.Len2()) > limit*limit {
		b.Wake(i)
	}
}

// balance returns the acceleration that its forces would give body i, that of its surface by turning,
// and whether both are only noise.
func (s *Stage) balance(i int32) (accel, turning vec, balanced bool) {
	b, in := s.Bodies, &s.Bodies.Inertial[i]
	force, torque := s.Contacts.NetOn(i)
	accel, turning = b.Gravity.AddScaled(force, in.InvMass), torque.Scale(in.InvInertia*b.Motion[i].Radius)
	noise := noiseShare * float64(in.NormalSum) * in.InvMass
	return accel, turning, max(accel.Len2(), turning.Len2()) < noise*noise
}

// Resume puts a body of a crowd to sleep at once, if it is exactly at rest and its restored rows balance.
func (s *Stage) Resume(i int32) {
	b := s.Bodies
	if s.Off || b.Is(i, body.Forced|body.Linked|body.Jammed) || !b.Motion[i].Velocity.IsZero() || !b.Spin[i].Momentum.IsZero() {
		return
	}
	if _, _, balanced := s.balance(i); balanced {
		store.Resize(&s.denied, len(s.quiet))
		s.quiet[i], s.denied[i] = 0, push{}
		b.SleepOn(i)
	}
}

// speed2 returns the square of how fast body i's surface moves, or it drifts.
func (s *Stage) speed2(i int32) float64 {
	b, spin := s.Bodies, &s.Bodies.Spin[i]
	return geom.Larger(b.SurfaceSpeed2(i, b.Motion[i].Velocity, b.AngularVelocity(i, spin.Orientation, spin.Momentum)), b.Path[i].Drift.Len2())
}

// try puts a held body to sleep if it is slow in a crowd, or exactly at rest on its own.
func (s *Stage) try(i int32) {
	b := s.Bodies
	state, limit, steps := b.State(i), sleepSpeed, float64(sleepSteps)
	if !state.Any(body.Straight) {
		limit, steps = restSpeed, restingSteps
	}
	limit *= b.GravitySize * s.Clock.Pace
	if s.Off || state.Any(body.Forced|body.Linked|body.Hit|body.Jammed) || state&(body.Straight|body.Coupled) == body.Coupled ||
		!(s.speed2(i) < limit*limit) {
		s.quiet[i] = 0
		return
	}
	s.quiet[i] += float32(s.Clock.Length)
	if float64(s.quiet[i]) >= max(steps*s.Clock.Pace, s.Clock.Elapsed) { // so its mean forces are its steady ones
		store.Resize(&s.denied, len(s.quiet))
		s.quiet[i], s.denied[i] = 0, push{}
		b.Sleep(i)
	}
}

// KeepAwake starts some bodies' time of being slow again. A driven obstacle carries all of an
// island along, however slowly.
func (s *Stage) KeepAwake(bodies []int32) {
	for _, i := range bodies {
		s.quiet[i] = 0
	}
}

// WakeNeighbors wakes the sleepers near body i, between substeps.
func (s *Stage) WakeNeighbors(i int32) {
	for _, j := range s.Lists.Neighbors.Of(i) {
		if s.Bodies.Is(j, body.Asleep) {
			s.Bodies.Wake(j)
		}
	}
}

// WakeIfResting wakes a lone sleeper that another body has come to lean on. It is not part of a
// crowd, so it must give way at once.
func (s *Stage) WakeIfResting(r *touch.Row) {
	b := s.Bodies
	if !(b.State(r.A) & b.State(r.B)).Any(body.Asleep) {
		for _, i := range [...]int32{r.A, r.B} {
			if b.Is(i, body.Resting) {
				b.Wake(i)
			}
		}
	}
}

// Extend makes a place for a new body.
func (s *Stage) Extend() { s.quiet = append(s.quiet, 0) }

// Reorder follows the bodies to their new indices.
func (s *Stage) Reorder(o *store.Order) {
	if len(s.denied) > 0 {
		store.Resize(&s.denied, len(s.quiet))
		store.Permute(&s.denied, o)
	}
	store.Permute(&s.quiet, o)
}

// CopyFrom makes s a copy of from.
func (s *Stage) CopyFrom(from *Stage) {
	s.Off = from.Off
	store.CopyInto(&s.quiet, from.quiet)
	store.CopyInto(&s.denied, from.denied)
}

// Bytes returns about how much memory a copy takes.
func (s *Stage) Bytes() int { return store.Bytes(s.quiet) + store.Bytes(s.denied) }

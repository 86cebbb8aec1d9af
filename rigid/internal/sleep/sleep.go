// Package sleep holds settled bodies still, and wakes them. A sleeper costs next to nothing, and its
// awake neighbours lean on it as on an obstacle.
//
// It reads the bodies and their lists, and runs last in a substep. Other stages stir a sleeper, and
// it wakes here. It also takes the census of the bodies' states.
package sleep

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/touch"
	"github.com/carom-sim/carom/rigid/internal/verlet"
)

type vec = geom.Vec

const (
	sleepSpeed   = 0.05 // of g·h, in a crowd
	sleepSteps   = 60
	stirFactor   = 4    // a neighbour at this many times that speed wakes a sleeper
	wakeShare    = 0.5  // so does this change in the force of a contact
	restSpeed    = 1e-9 // of g·h: a lone body this slow is at rest to rounding
	restingSteps = 8
)

// Stage is the sleep of one world.
type Stage struct {
	Clock  *clock.Clock
	Bodies *body.Set
	Lists  *verlet.Lists

	Quiet []uint8 // by body: substeps for which it has been slow enough to sleep

	stirred []int32 // sleepers to wake after this substep
}

// Update wakes the sleepers that this substep stirred, and lets settled bodies sleep.
func (s *Stage) Update() {
	b := s.Bodies
	for _, i := range s.stirred {
		if b.Is(i, body.Asleep) {
			b.Wake(i)
		}
	}
	s.stirred = s.stirred[:0]
	var awake, all body.State
	anyAwake, states := false, b.States()
	for i := range b.Len() {
		if state := states.Of(i); state&(body.Held|body.Asleep) == body.Held {
			s.try(i)
		} else if state&(body.Touching|body.Asleep) == body.Touching {
			s.Quiet[i] = 0
		}
		state := states.Of(i)
		all |= state
		if !state.Any(body.Asleep | body.Gone) {
			awake, anyAwake = awake|state, true
		}
	}
	b.AnyAsleep, b.AnyResting = all.Any(body.Asleep), all.Any(body.Resting)
	b.AnyWatched = awake.Any(body.Watched) || b.AnyAsleep && anyAwake
}

// try puts a held body to sleep if it is slow in a crowd, or exactly at rest on its own.
func (s *Stage) try(i int32) {
	b := s.Bodies
	state, limit, steps := b.State(i), sleepSpeed, uint8(sleepSteps)
	if !state.Any(body.Straight) {
		limit, steps = restSpeed, restingSteps
	}
	limit *= b.GravitySize * s.Clock.Pace
	spin := &b.Spin[i]
	speed2 := b.SurfaceSpeed2(i, b.Motion[i].Velocity, b.AngularVelocity(i, spin.Orientation, spin.Momentum))
	if state.Any(body.Forced|body.Linked|body.NearDriven|body.Hit|body.Jammed) || state&(body.Straight|body.Coupled) == body.Coupled ||
		!(geom.Larger(speed2, b.Path[i].Drift.Len2()) < limit*limit) {
		s.Quiet[i] = 0
		return
	}
	s.Quiet[i]++
	if s.Quiet[i] >= steps {
		s.Quiet[i] = 0
		b.Sleep(i)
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
	if r.Kind == touch.WithBody && !(b.State(r.A) & b.State(r.B)).Any(body.Asleep) {
		for _, i := range [...]int32{r.A, r.B} {
			if b.Is(i, body.Resting) {
				b.Wake(i)
			}
		}
	}
}

// Stir has some sleepers wake after this substep.
func (s *Stage) Stir(sleepers []int32) { s.stirred = append(s.stirred, sleepers...) }

// StirNeighbors stirs the sleepers that touch body i.
func (s *Stage) StirNeighbors(i int32) {
	b := s.Bodies
	m := &b.Motion[i]
	b.StopLeaning(i)
	for _, j := range s.Lists.Neighbors.Of(i) {
		other := &b.Motion[j]
		reach := m.Radius + other.Radius + verlet.Margin*geom.Smaller(m.Radius, other.Radius)
		if b.Is(j, body.Asleep) && geom.Displacement(m.Position, other.Position).Len2() < reach*reach {
			s.stirred = append(s.stirred, j)
		}
	}
}

// Disturbs reports whether the awake body of a solved row moves, or presses much more or less than it did.
func (s *Stage) Disturbs(r *touch.Row, awake int32, velocity, spin vec) bool {
	b := s.Bodies
	weight, limit := b.GravitySize/b.Inertial[r.A+r.B-awake].InvMass, stirFactor*sleepSpeed*b.GravitySize*s.Clock.Pace
	return math.Abs(r.Force-r.AwakeForce) > wakeShare*geom.Larger(r.AwakeForce, weight) ||
		r.Force+r.AwakeForce > 0 && b.SurfaceSpeed2(awake, velocity, spin) > limit*limit
}

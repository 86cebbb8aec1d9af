package solver

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/wide"
)

// Mode says what a solve finds.
type Mode int

const (
	// Velocities solves every row in full, from the impulses that it has.
	Velocities Mode = iota

	// SplitImpulse solves the normals alone, from rest. With Speed set to the velocity that would undo each
	// overlap, the bodies end with the drift that does so. Only they hold a result. A row may pull by as much as
	// the NormalImpulse that it starts with, which the bodies are not given. It must follow a solve of Velocities.
	SplitImpulse
)

// Sweeper is a System, or several that share their bodies.
type Sweeper interface {
	// Begin returns a measure of the impulses and velocities, against which changes are judged, and any
	// change that will do whatever that is.
	Begin(Mode) (energy, enough float64)

	// Sweep moves everything on by weight times its last change, solves each row once, and returns
	// the size of what that changed.
	Sweep(weight float64) (change float64)

	End()
}

// A sweep's change is rounding under the first share of the system's energy. A split impulse needs only the second,
// since the next substep repairs what this one leaves.
const converged, repaired = 1e-24, 1e-14

// Rows that contradict each other, as in a closing press, never converge, and their impulses grow
// with every sweep. A solve has stalled when this many sweeps have not shrunk the change to this share.
const (
	stallSweeps = 200
	stallShare  = 0.999

	// Redundant rows at rest contradict each other by next to nothing. Under this share of the energy, fewer will do.
	redundantShare  = 1e-16
	redundantSweeps = 6
)

// A crowd that a solve takes by surprise, as when it is loaded from a file or loses its floor, has no
// warm start to go on from. It is swept until the change is this share of the first.
const (
	surpriseShare  = 1e-9
	surpriseSweeps = 6000 // a wall 60 cubes high needs 5,000
)

// Iterate sweeps until nothing changes, or it stalls, or this many times, and returns how many it
// took. It may be called again with new targets. A first sweep whose change is over surprise, which
// is twice an energy, lifts the limit.
func Iterate(s Sweeper, mode Mode, sweeps int, surprise float64) (taken int) {
	var weight, first, last, best float64
	var bestSweep int
	energy, enough := s.Begin(mode)
	for taken < sweeps || first > surprise && last > surpriseShare*first && taken < surpriseSweeps {
		change := s.Sweep(weight)
		if taken == 0 {
			first = change
		}
		if taken == 0 || change < stallShare*best {
			best, bestSweep = change, taken
		}
		taken++
		idle := taken - 1 - bestSweep
		if change <= enough+converged*(energy+first) || idle > stallSweeps || idle > redundantSweeps && change < redundantShare*energy {
			break
		}
		weight = 0
		if change < last {
			weight = change / last
		}
		last = change
	}
	s.End()
	return taken
}

// Solve is Iterate for the velocities of one system.
func (s *System) Solve(sweeps int) (taken int) { return Iterate(s, Velocities, sweeps, geom.Never) }

// Begin implements Sweeper.
func (s *System) Begin(mode Mode) (energy, enough float64) {
	s.mode, s.last = mode, slices.Grow(s.last[:0], len(s.Own))[:len(s.Own)]
	s.packed = wide.Enabled && len(s.Rows) >= minBatched && s.batches.schedule(s)
	s.packLevers()
	if mode == SplitImpulse {
		overlaps, pulls := s.beginSplit()
		return pulls, repaired * (overlaps + s.beginPins())
	}
	energy = s.motion()
	for i := range s.Rows {
		r := &s.Rows[i]
		r.last = r.Impulse
		if s.packed {
			s.batches.put(i, r)
		}
		energy += r.NormalImpulse * r.NormalImpulse / r.normalMass
	}
	for i := range s.Levers {
		energy += s.Levers[i].NormalImpulse * s.Levers[i].NormalImpulse / s.Levers[i].normalMass
	}
	s.energy = energy + s.beginTies() + s.beginPins()
	return s.energy, 0
}

// packLevers puts the levers in batches, where that pays and no tie needs their impulses between sweeps.
func (s *System) packLevers() {
	many := len(s.Levers) >= minBatchedLevers && len(s.Axes) == 0
	for i := 0; many && i < len(s.Own); i++ { // −0 becomes 0 now, as it would when the kernel added an impulse of none
		s.Own[i].Velocity, s.Own[i].Spin = s.Own[i].Velocity.Add(vec{}), s.Own[i].Spin.Add(vec{})
	}
	s.leversPacked = wide.Enabled && many && s.leverBatches.schedule(s)
	if s.leversPacked {
		s.leverBatches.pack(s)
	}
}

// motion returns twice the kinetic energy of the bodies' centres.
func (s *System) motion() (energy float64) {
	for i := range s.Own {
		energy += s.Own[i].Velocity.Len2() / s.Own[i].InvMass
	}
	return energy
}

// beginSplit returns the size of the rows' targets and of the impulses that they may take back, as energies.
func (s *System) beginSplit() (overlaps, pulls float64) {
	s.StopBodies()
	s.restTies()
	for i := range s.Rows {
		r := &s.Rows[i]
		if r.NormalImpulse > 0 {
			pulls += r.NormalImpulse * r.NormalImpulse / r.normalMass
		}
		if r.Speed > 0 || r.NormalImpulse > 0 {
			overlaps += r.Speed * r.Speed * r.normalMass
		}
		if s.packed {
			s.batches.putSplit(i, r)
		} else {
			r.last.NormalImpulse = r.NormalImpulse
		}
	}
	for i := range s.Levers {
		s.Levers[i].FrictionImpulse, s.Levers[i].Friction = vec{}, 0
	}
	return overlaps, pulls
}

// Sweep implements Sweeper.
func (s *System) Sweep(weight float64) (change float64) {
	s.extrapolate(weight)
	change = s.sweepAxes(weight) + s.sweepPins(weight) + s.sweepLevers(weight) + s.solveAxes(true)
	switch {
	case s.packed:
		change += s.batches.sweep(s.Bodies, s.mode, weight)
	case s.mode == SplitImpulse:
		change += s.sweepNormals(weight)
	default:
		change += s.sweepRows(weight)
	}
	if s.mode == Velocities {
		change += s.sweepTwists(weight)
	}
	return change
}

// End implements Sweeper.
func (s *System) End() {
	s.endPins()
	for i := 0; s.leversPacked && i < len(s.Levers); i++ {
		s.Levers[i].Impulse = s.leverBatches.impulse(i)
		if s.mode == SplitImpulse {
			s.Levers[i].FrictionImpulse = vec{}
		}
	}
	if s.packed && s.mode == Velocities {
		for i := range s.Rows {
			s.Rows[i].Impulse = s.batches.impulse(i)
		}
	}
}

// extrapolate moves the velocities on. They are linear in the impulses, which each row moves on
// likewise when the sweep reaches it.
func (s *System) extrapolate(weight float64) {
	if weight == 0 {
		copy(s.last, s.Own)
		return
	}
	if wide.Enabled && len(s.Own) >= minBatched {
		extrapolateWide(&s.Own[0], &s.last[0], len(s.Own), weight)
		return
	}
	for i := range s.Own {
		b, last := &s.Own[i], &s.last[i]
		velocity, spin := b.Velocity, b.Spin
		b.Velocity = velocity.AddScaled(velocity.Sub(last.Velocity), weight)
		b.Spin = spin.AddScaled(spin.Sub(last.Spin), weight)
		last.Velocity, last.Spin = velocity, spin
	}
}

// Split readies a system for Settle to find what the mode SplitImpulse does. Its rows' results are lost.
func (s *System) Split() {
	s.StopBodies()
	s.restTies()
	s.Twists, s.newton.failed = s.Twists[:0], false
	for i := range s.Rows {
		s.Rows[i].Friction, s.Rows[i].FrictionImpulse = 0, vec{}
	}
	for i := range s.Levers {
		s.Levers[i].Friction, s.Levers[i].FrictionImpulse = 0, vec{}
	}
}

package hold

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/ledger"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// A loop of ties that has locked gives way a little, as joint.Yield says. This file finds when it locks, and then
// makes all the ties of its island soft, for as long as they close a loop.

const (
	// A loop has locked if its repair must move it lockedWedge times as far as its gaps, and so far that this itself opens
	// gaps of a share of those. So has one whose repair leaves a gap, as a share of its size.
	reopenedShare = 0.05
	unclosedGap   = 1e-4

	// A loop that only swings near a toggle looks the same, until the substep is short enough. So one that locks on a gap of the
	// substep's own making, with no impact, is tried again this many times shorter. A straight chain's gap goes as the fourth power
	// of that, and must still show.
	lockRetry = 4

	// A solve that takes no time gives by this share of its bodies' mobility. So it leaves alone whatever is within
	// about a tenth of a radian of locking, for the springs to take up.
	suddenGive = 1e-2
)

// hasLocked reports whether the drifts that were just solved for show that. They undo the ties' gaps, and an overlap in radii.
func (s *islandSolver) hasLocked(overlap float64) bool {
	if s.soft || !s.system.Looped(len(s.placedTies)) {
		return false
	}
	gap, length := overlap, 0.0
	for k := range s.aims {
		a, size := &s.system.Axes[k], s.first.List[k].Size
		if s.system.Unmet(a)*s.dt > unclosedGap*size {
			return true
		}
		if a.Impulse != 0 {
			gap = max(gap, math.Abs(a.Speed)*s.dt/size)
		}
	}
	for _, t := range s.placedTies {
		length = max(length, s.first.List[t.axes.First].Size)
	}
	moved := s.fastestDrift(length) * s.dt
	locked := moved > lockedWedge*gap && moved*moved > reopenedShare*gap && s.meanDrift2(length)*s.dt*s.dt > lockedWedge*gap*gap
	if locked && s.mayBeToggle(gap) {
		s.found.Substeps, s.found.Toggle = max(s.found.Substeps, lockRetry/s.Clock.Pace), true
	}
	return locked
}

// mayBeToggle reports whether a shorter substep could undo a lock on this gap.
func (s *islandSolver) mayBeToggle(gap float64) bool {
	var inherited float64
	for _, t := range s.placedTies {
		inherited = max(inherited, t.duty.Off(s.first.List[t.axes.First:t.axes.End]))
	}
	return gap > touch.Closed*math.Pow(lockRetry, 4) && gap > 2*inherited && !s.struck
}

// meanDrift2 is the mean square, by mass, of how fast the tied bodies drift for a size and their own. A light body between
// heavy ones drifts far only since that is easier than moving them, which is no lock, and hardly counts here.
func (s *islandSolver) meanDrift2(size float64) float64 {
	var sum, mass float64
	for k, i := range s.bodies {
		if own := s.Bodies.Label[i].Mass; s.Bodies.Is(i, body.Linked) {
			b, reach := &s.system.Own[k], size+s.Bodies.Motion[i].Radius
			sum, mass = sum+own*s.Bodies.SurfaceSpeed2(i, b.Velocity, b.Spin)/(reach*reach), mass+own
		}
	}
	return sum / mass
}

func (s *islandSolver) becomeSoft() {
	for _, t := range s.placedTies {
		t.duty.Soft = true
	}
}

// hardenIfOpen makes soft ties rigid again once they close no loop.
func (s *islandSolver) hardenIfOpen() {
	if !s.soft || s.system.Looped(len(s.placedTies)) {
		return
	}
	for _, t := range s.placedTies {
		t.duty.Soft = false
		clear(t.duty.Yields[:])
	}
}

// soften has the locks and the stops give to impulses that they bear for a time, which may be 0.
func (s *islandSolver) soften(e *joint.Equations, time float64) {
	share := suddenGive
	if time > 0 {
		share = joint.Give(time, s.Clock.Step)
	}
	s.system.Soft = true
	for n := range s.placedTies {
		t := &s.placedTies[n]
		for k := t.axes.First; k < t.axes.End; k++ {
			if role := e.List[k].Role; role == joint.Lock || role == joint.Stop {
				s.system.Axes[k].Give = share * s.ownMobility(t.sides, t.termsOf(e, k))
			}
		}
	}
}

// ownMobility returns that of some bodies to an equation's force at their centres, or else to its torque at their radii.
// Unlike the equation's own, it stays the same as they turn.
func (s *islandSolver) ownMobility(sides []joint.Side, terms []geom.Screw) (sum float64) {
	for place, side := range sides {
		if side.Body < 0 {
			continue
		}
		force2, radius := terms[place].Linear().Len2(), s.Bodies.Motion[side.Body].Radius
		if force2 == 0 {
			force2 = terms[place].Angular().Len2() / (radius * radius)
		}
		sum += force2 * s.Bodies.Inertial[side.Body].InvMass
	}
	return sum
}

func (s *islandSolver) yieldOf(t *placedTie, k int32) *joint.Yield {
	return &t.duty.Yields[s.first.List[k].Slot]
}

// unloaded returns how fast the kth axis would give way at the end of the solve, were it to bear nothing.
func (s *islandSolver) unloaded(t *placedTie, k int32) float64 {
	if !s.soft {
		return 0
	}
	return s.yieldOf(t, k).Unloaded(s.dt, s.Clock.Step)
}

// yielding returns how fast it gives way at the end, with the impulse that it has.
func (s *islandSolver) yielding(t *placedTie, k int32) float64 {
	a := &s.system.Axes[k]
	return s.unloaded(t, k) - a.Give*a.Impulse
}

// yieldWork returns what a tie does on its bodies by giving way.
func (s *islandSolver) yieldWork(t *placedTie) (work float64) {
	for k := t.axes.First; s.soft && k < t.axes.End; k++ {
		work += s.system.Axes[k].Impulse * (s.yieldOf(t, k).Speed + s.yielding(t, k)) / 2
	}
	return work
}

// keepYields has soft ties give way to their impulses. In a straight solve they take their new speeds at once.
func (s *islandSolver) keepYields(straight bool) {
	if !s.soft {
		return
	}
	s.becomeSoft()
	for n := range s.placedTies {
		t := &s.placedTies[n]
		for k := t.axes.First; k < t.axes.End; k++ {
			y, speed := s.yieldOf(t, k), s.yielding(t, k)
			if straight {
				y.Speed = speed
			}
			s.aims[k].yielding = [2]float64{y.Speed, speed}
			y.Advance(speed, s.dt)
		}
	}
}

// strainByGaps gives the springs what the repair has left of the gaps. Their energy counts as lost to impacts until they give it
// back. What they gain here is error, unless the tie was placed off its length, and so had to be pulled to it.
func (s *islandSolver) strainByGaps() {
	stiffness := joint.Stiffness(s.Clock.Step) * suddenGive
	for n := range s.placedTies {
		t := &s.placedTies[n]
		for k := t.axes.First; k < t.axes.End; k++ {
			a, y := &s.system.Axes[k], s.yieldOf(t, k)
			if a.Give == 0 {
				continue
			}
			left := -a.Give * a.Impulse * s.dt
			gained := stiffness / a.Give * left * (y.Gap + left/2)
			s.work.Add(&ledger.Work{Impacts: gained, Supplied: gained * float64(geom.Bit(!t.duty.Seated))}, 1)
			y.Gap += left
		}
	}
}

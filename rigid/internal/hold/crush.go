package hold

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// Obstacles move whatever is in their way, so rigid bodies and ties can be asked for the impossible.
// The solver's impulses then grow without end, while hardly acting on the bodies. Something has to
// give: a body overlaps what crushes it, and a tie tears.

const (
	tearingGap  = 0.001 // of its size: a tie that an obstacle pulls this far open tears
	lockedWedge = 30    // a driven obstacle that pushes with this many times the net forces on its island tears a tie, or crushes the body
)

// netImpulses sums the sizes of what the solve gives each body.
func (s *islandSolver) netImpulses() (sum float64) {
	for k, i := range s.bodies {
		velocity, momentum := s.impulsesOn(k + 1)
		sum += velocity.Len()/s.system.Own[k].InvMass + momentum.Len()/s.Bodies.Motion[i].Radius
	}
	return sum
}

// giveWay looks for a joint past its break force, or a driven obstacle that is wedged against the island.
// It breaks the one, and for the other lets go of a tie that holds it or else of the contact itself. If it
// does, the island is ready to be solved again. e has the geometry of the ties.
func (s *islandSolver) giveWay(e *joint.Equations) bool {
	gave := s.Joints.AnyFragile && s.breakUnderLoad(e) || s.yieldToObstacle(e)
	if gave {
		s.startOver()
	}
	return gave
}

// breakUnderLoad is breakOverloaded for a lasting load, which redundant joints share.
func (s *islandSolver) breakUnderLoad(e *joint.Equations) (broke bool) {
	store.CopyInto(&s.unshared, s.system.Axes)
	s.system.ShareLoads()
	time := 1 / s.perImpulse()
	if s.now > 0 {
		time = max(time, impactTime)
	}
	broke = s.breakOverloaded(e, time)
	copy(s.system.Axes, s.unshared)
	return broke
}

func (s *islandSolver) yieldToObstacle(e *joint.Equations) bool {
	if len(s.rows)+len(s.placedTies) < 2 || !s.Obstacles.CurvesOrMoves() {
		return false
	}
	var driven *touch.Row
	var impulse float64
	exceeds := func(own, invMass, size float64) bool { // a weightless crowd has no net impulse either
		return own > impulse && own*invMass*s.Clock.Step*s.Clock.Step/s.dt > touch.MaxIgnored*size
	}
	for k, row := range s.rows {
		if !s.Pairs.IsDriven(&row.Pair) {
			continue
		}
		if r := s.system.Row(s.placed[k].id); exceeds(r.NormalImpulse, s.system.Bodies[r.A].InvMass, s.placed[k].size) {
			driven, impulse = row, r.NormalImpulse
		}
	}
	carried := false
	for n := range s.placedTies {
		t := &s.placedTies[n]
		if carrier := t.sides[len(t.sides)-1].Carrier; carrier == 0 || !s.Obstacles.All[carrier-1].Driven {
			continue
		}
		carried = true
		if own := s.strain(t, e); exceeds(own, s.Bodies.Inertial[t.sides[0].Body].InvMass, e.List[t.axes.First].Size) {
			driven, impulse = nil, own
		}
	}
	if carried {
		tore := s.tearOverruled(e)
		if tore {
			s.found.Crush = true
			return true
		}
	}
	if impulse == 0 {
		return false
	}
	locked := s.lockedImpulse()
	if impulse <= locked {
		return false
	}
	if driven == nil && !s.jammed && s.system.Direct() && s.system.Looped(len(s.placedTies)) { // it tears only once it has stretched
		rigid := !s.soft
		s.becomeSoft()
		return rigid
	}
	s.found.Crush = true
	tore := s.tear(e, locked)
	if !tore {
		driven.Status = touch.GaveWay
		s.Bodies.Jam(driven.A)
		s.found.Crushed = append(s.found.Crushed, driven.A)
	}
	return true
}

// startOver readies the island to be solved again, with no warm start.
func (s *islandSolver) startOver() {
	for _, row := range s.rows {
		row.Forget()
	}
	for _, id := range s.ties {
		duty := s.Joints.DutyOf(id)
		clear(duty.Forces[:])
		duty.Leads = false
	}
	s.begin(s.Stage, s.bodies, s.rows, s.ties, s.now)
}

// lockedImpulse returns the normal impulse beyond which the island, as now solved, is locked against an obstacle.
func (s *islandSolver) lockedImpulse() float64 { return lockedWedge * s.netImpulses() }

// strain returns the size of the impulse that a link or a joint passes on.
func (s *islandSolver) strain(t *placedTie, e *joint.Equations) float64 {
	load := s.loadOf(t, e)
	if t.family == joint.OfLink {
		return math.Abs(load.Along)
	}
	return load.Force.Len()
}

// tearOverruled breaks a link or a joint that the others pull open outright.
func (s *islandSolver) tearOverruled(e *joint.Equations) bool {
	for _, t := range s.placedTies {
		for k := t.axes.First; k < t.axes.End && t.family != joint.OfGear; k++ {
			if open := s.system.Unmet(&s.system.Axes[k]) * s.dt; open > 0 && open+math.Abs(s.first.List[k].Error+s.yieldOf(&t, k).Gap) > tearingGap*e.List[k].Size {
				t.duty.Broken = true
				return true
			}
		}
	}
	return false
}

// tear breaks the most loaded link or joint, if it bears more than an impulse.
func (s *islandSolver) tear(e *joint.Equations, most float64) bool {
	var worst *joint.Duty
	for n := range s.placedTies {
		if load := s.strain(&s.placedTies[n], e); load > most {
			worst, most = s.Joints.DutyOf(s.placedTies[n].id), load
		}
	}
	if worst != nil {
		worst.Broken = true
	}
	return worst != nil
}

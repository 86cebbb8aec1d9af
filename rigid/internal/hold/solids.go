package hold

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/contact"
	"github.com/carom-sim/carom/rigid/internal/force"
	"github.com/carom-sim/carom/rigid/internal/solver"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// A solid rests on more points than it needs, and a stack of them topples on the error that sweeps
// leave. So their islands are solved by Newton's method too, as far as some multiplications go.
const (
	blowWork   = 2e5
	movingWork = 1e6
	stillWork  = 1e7 // all is nearly at rest, so a true answer will last
	placedWork = 2e9 // it has just been placed at rest

	maxPlaced = 400 // bodies; more than these are swept until they stand, as spheres are

	// Shares of the speeds in play: an error that is as good as none, and one that will do while bodies move.
	exactShare   = 1e-12
	movingShare  = 1e-5
	crowdShare   = 1e-3 // will do for a blow in a crowd
	leaningShare = 1e-8 // will do on sleepers, which are not exactly at rest

	slipSpeed = 1e-6 // of what its load would give a body in the substep: a slower point has not let go
	nearLimit = 0.99 // of the limit of friction: a lever that moves with this much slips
)

// leverBudget is for an island of spheres that has ties, compounds or very unequal masses.
var leverBudget = solver.Budget{Work: 1e6, Share: 1e-12, Brisk: true}

// budget returns how far the island is solved. After an impact, solids are left to sweeps. So are those
// that lean on sleepers: wedged between them, Newton's method would find forces a thousand times their load
// to meet a target of rounding, and the sleepers would wake to those.
func (s *islandSolver) budget() solver.Budget {
	if len(s.rows) == 0 || !slices.ContainsFunc(s.bodies, func(i int32) bool { return s.Bodies.Is(i, body.Solid) }) {
		return leverBudget
	}
	var gained, fastest float64
	for _, i := range s.bodies {
		p := s.Bodies.Pose(i)
		gained, fastest = max(gained, s.Forces.FreeAccel(i).Len()*s.Clock.Pace), max(fastest, s.Bodies.SurfaceSpeed2(i, p.Velocity, p.Spin))
	}
	fastest = math.Sqrt(fastest)
	exact := exactShare * (gained + fastest/100)
	switch {
	case s.now > 0:
		return solver.Budget{Exact: exact}
	case slices.ContainsFunc(s.bodies, func(i int32) bool { return s.Bodies.Is(i, body.OnSleeper) }):
		return solver.Budget{Exact: leaningShare * (gained + fastest)}
	case fastest > stillSpeed*gained:
		return solver.Budget{Work: movingWork, Exact: exact, Enough: movingShare * fastest}
	case s.Bodies.AnyEdited:
		return solver.Budget{Work: placedWork, Exact: exact, Enough: exact}
	}
	return solver.Budget{Work: stillWork, Exact: exact, Enough: max(exact, movingShare*fastest)}
}

// slips reports whether row k is at the limit of its friction and, if it is one of a solid's, truly
// moves. A solid's other points may hold it still. A lever's load may have been solved again since its friction was,
// so one that moves need only be near that limit.
func (s *islandSolver) slips(k int) bool {
	id, solid := s.placed[k].id, s.rows[k].Spot != nil
	r := s.system.Row(id)
	switch {
	case r.Slipping():
		if !solid {
			return true
		}
	case solid, id >= 0, r.FrictionImpulse.Len() < nearLimit*r.Friction*r.NormalImpulse:
		return false
	}
	slip := s.velocityOf(id).Across(r.Normal).Sub(r.Slip)
	return slip.Len() > slipSpeed*r.NormalImpulse*(s.system.Bodies[r.A].InvMass+s.system.Bodies[r.B].InvMass)
}

// samePair reports whether two rows are points of one pair of solids, which counts once towards a crowd.
func samePair(a, b *touch.Row) bool { return a.Spot != nil && a.A == b.A && a.B == b.B }

// restGap is the gap or the overlap, in half-thicknesses, that a solid's point is left with. Points that
// are more than a body needs would be set against each other by aiming at their rounding.
const restGap = 1e-8

// rested takes from a row's target speed what would only close or open that gap.
func (s *islandSolver) rested(row *touch.Row, speed, size float64) float64 {
	if row.Spot == nil {
		return speed
	}
	return math.Copysign(max(math.Abs(speed)-2*restGap*size/s.dt, 0), speed)
}

// foresees reports whether a straight solve may allow for how a solid's point will swing. In a jam, or in
// a fast turn, the swing is not what the old velocities say, and a target taken from it would add energy.
func (s *islandSolver) foresees(e *touch.Encounter) bool {
	return s.now == 0 && (e.A.Spin.Len()+e.B.Spin.Len())*s.dt < force.MaxPhase
}

// hardlySwings reports whether a solid's point is still as it was found for this substep, and would swing too
// little in it to count as an overlap.
func (s *islandSolver) hardlySwings(row *touch.Row) bool {
	if row.Spot.Leeway == 0 || s.now > 0 {
		return false
	}
	var turn, speed float64
	for _, i := range [...]int32{row.A, row.B} {
		if slot := s.slotOf(i); slot != s.system.Ground {
			m, spin := &s.Bodies.Motion[i], s.members[slot].spin.SumAbs()
			turn, speed = turn+spin, speed+m.Velocity.SumAbs()+spin*m.Radius
		}
	}
	return turn*speed*s.dt*s.dt < contact.Overlapping*row.Spot.Size()
}

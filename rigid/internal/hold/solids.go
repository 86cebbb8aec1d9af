package hold

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/solver"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// A solid rests on more points than it needs, and a stack of them topples on the error that sweeps
// leave. So their islands are solved by Newton's method too.
var (
	blowBudget   = solver.Budget{Work: 2e5, Share: 1e-20}
	movingBudget = solver.Budget{Work: 1e6, Share: 1e-8}
	stillBudget  = solver.Budget{Work: 1e7}                            // all is nearly at rest, so a true answer will last
	leverBudget  = solver.Budget{Work: 1e6, Share: 1e-18, Brisk: true} // it has no solid
	placedBudget = solver.Budget{Work: 2e9}                            // it has just been placed at rest
)

// slipSpeed is a share of what its load would give a body in the substep. A slower point has not let go.
const slipSpeed = 1e-6

// budget returns what the island may spend on Newton's method: for solids nothing after an impact, and
// for spheres only if it has links, compounds or very unequal masses.
func (s *islandSolver) budget() solver.Budget {
	if !slices.ContainsFunc(s.bodies, func(i int32) bool { return s.Bodies.Is(i, body.Solid) }) {
		return leverBudget
	}
	if s.now > 0 {
		return solver.Budget{}
	}
	for _, i := range s.bodies {
		p, limit := s.Bodies.Pose(i), stillSpeed*s.Forces.FreeAccel(i).Len()*s.Clock.Pace
		if s.Bodies.SurfaceSpeed2(i, p.Velocity, p.Spin) > limit*limit {
			return movingBudget
		}
	}
	if s.Bodies.AnyEdited {
		return placedBudget
	}
	return stillBudget
}

// slips reports whether row k is at the limit of its friction and, if it is one of a solid's, truly
// moves. A solid's other points may hold it still.
func (s *islandSolver) slips(k int) bool {
	r := s.system.Row(s.placed[k].id)
	if s.rows[k].Spot == nil || !r.Slipping() {
		return r.Slipping()
	}
	slip := s.velocityOf(s.placed[k].id).Across(r.Normal).Sub(r.Slip)
	return slip.Len() > slipSpeed*r.NormalImpulse*(s.system.Bodies[r.A].InvMass+s.system.Bodies[r.B].InvMass)
}

// samePair reports whether two rows are points of one pair of solids, which counts once towards a crowd.
func samePair(a, b *touch.Row) bool { return a.Spot != nil && a.A == b.A && a.B == b.B }

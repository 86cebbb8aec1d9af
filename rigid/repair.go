package rigid

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/solver"
)

// repair gives the bodies a drift that undoes the overlap left at the end, as aimRepair has set it
// out. The drift carries no momentum, so bodies are eased apart and not fired apart.
func (c *crowd) repair() {
	if c.total() > 0 {
		solver.Iterate(c, solver.Apart, c.parts[0].sweeps(2*repairSweeps)/2)
		c.overBodies((*islandSolver).keepDrifts)
	}
}

// aimRepair sets row k to undo its overlap beyond the slop, and counts it in sum if it has any.
func (s *islandSolver) aimRepair(k int, slop float64) {
	c, placed := s.rows[k], &s.placed[k]
	r, limit := s.system.Row(placed.id), maxRepair*placed.size/s.w.pace
	if c.isLink() && c.loose {
		return
	}
	depth := -placed.endGap
	if !c.isLink() {
		depth -= slop * placed.size
	}
	r.Speed = geom.Smaller(depth/s.dt, limit)
	if c.kind == byRod {
		r.Speed, depth = geom.Larger(r.Speed, -limit), math.Abs(depth)
	}
	s.sum += float64(bit(depth > touchGap*placed.size))
}

func (s *islandSolver) keepDrifts() {
	w := s.w
	for k, i := range s.bodies {
		b, radius := &s.system.Own[k], w.motion[i].radius
		if b.Velocity.IsZero() && b.Spin.IsZero() {
			continue
		}
		p := w.steer(i)
		if p.drift = b.Velocity; w.flags[i]&linked == 0 {
			p.drift, _ = p.drift.Limit(maxRepair * radius / w.pace)
		}
		if p.driftSpin, _ = b.Spin.Limit(maxRepair / w.pace); !p.driftSpin.IsZero() {
			w.startSpinning(i, s.now)
		}
		w.motion[i].velocity = w.motion[i].velocity.Add(p.drift)
		w.flags[i] |= drifting
	}
}

package hold

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/solver"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

const (
	leftGap      = 1e-10 // radii: what the repair of an island with levers or ties may leave
	repairSweeps = 4     // in the largest islands
	maxRepair    = 0.05  // the most radii that the repair moves a body in a substep
)

var repairBudget = solver.Budget{Work: leverBudget.Work, Share: 1e-8, Brisk: true}

// repair gives the bodies a drift that undoes the overlap left at the end, as aimRepair has set it
// out. The drift carries no momentum, so bodies are eased apart and not fired apart.
func (p *partition) repair() {
	overlaps := p.total()
	if overlaps == 0 {
		return
	}
	s := p.all[0]
	if sweeps := s.sweeps(2*repairSweeps) / 2; len(p.all) == 1 && s.system.NeedsTensors() && (len(s.placedTies) > 0 || s.budget().Brisk) {
		s.system.Split()
		if len(s.placedPins) > 0 {
			sweeps = 2 * repairSweeps
		}
		budget := repairBudget
		budget.Enough = leftGap * s.Bodies.Motion[s.bodies[0]].Radius / s.dt
		s.spend(s.system.Settle(sweeps, budget))
		if len(s.placedTies) > 0 {
			s.finishTieRepair()
		}
	} else {
		p.iterate(solver.SplitImpulse, sweeps, geom.Never)
	}
	p.overBodies((*islandSolver).keepDrifts)
}

// finishTieRepair decides how much of its drifts a linkage takes.
func (s *islandSolver) finishTieRepair() {
	var overlap float64
	for k := range s.placed {
		overlap = max(overlap, -s.placed[k].endGap/s.placed[k].size)
	}
	switch {
	case s.soft:
		s.strainByGaps()
	case s.hasLocked(overlap):
		s.becomeSoft()
		s.system.StopBodies()
	}
	s.restrainDrifts()
}

// fastestDrift returns how fast any body of a linkage turns, or moves for a size and its own, in rad/s.
func (s *islandSolver) fastestDrift(size float64) float64 {
	var fastest float64
	for k, i := range s.bodies {
		b, reach := &s.system.Own[k], size+s.Bodies.Motion[i].Radius
		fastest = geom.Larger(fastest, geom.Larger(b.Spin.Len2(), b.Velocity.Len2()/(reach*reach)))
	}
	return math.Sqrt(fastest)
}

// restrainDrifts scales all the drifts of a linkage together, until none is too fast. One that its ties hold in an overlap
// asks for great drifts, and were those alone cut short the rest would pull it apart.
func (s *islandSolver) restrainDrifts() {
	var size float64
	for k := range s.first.List {
		size += s.first.List[k].Size
	}
	share := maxRepair / s.Clock.Pace / s.fastestDrift(size)
	for k := 0; share < 1 && k < len(s.system.Own); k++ {
		b := &s.system.Own[k]
		b.Velocity, b.Spin = b.Velocity.Scale(share), b.Spin.Scale(share)
	}
}

// aimRepair sets row k to undo its overlap beyond the slop, and counts it in sum if it has any. If it closes, it
// undoes a gap too, for which it may take back the impulse that it bore. Errors that were lifted out one way and
// left to fall the other would add up to energy.
func (s *islandSolver) aimRepair(k int, slop float64, closes bool) {
	row, placed := s.rows[k], &s.placed[k]
	r, limit := s.system.Row(placed.id), maxRepair*placed.size/s.Clock.Pace
	depth := -placed.endGap - max(slop, restGap*float64(geom.Bit(row.Spot != nil)))*placed.size
	r.Speed = geom.Smaller(depth/s.dt, limit)
	if closes && r.NormalImpulse > 0 {
		depth = math.Abs(depth)
	} else {
		r.NormalImpulse = 0
	}
	s.sum += float64(geom.Bit(depth > touch.Closed*placed.size))
}

func (s *islandSolver) keepDrifts() {
	for k, i := range s.bodies {
		b, radius := &s.system.Own[k], s.Bodies.Motion[i].Radius
		if b.Velocity.IsZero() && b.Spin.IsZero() {
			continue
		}
		drift := b.Velocity
		if !s.Bodies.Is(i, body.Linked) {
			drift, _ = drift.Limit(maxRepair * radius / s.Clock.Pace)
		}
		spin, _ := b.Spin.Limit(maxRepair / s.Clock.Pace)
		s.Bodies.AddDrift(i, drift, spin, s.now)
	}
}

// aimTieRepair sets the axes, which have some geometry, to undo their errors. Those that hold a speed
// are not to drift.
func (s *islandSolver) aimTieRepair(e *joint.Equations) {
	for k := range s.aims {
		q, a := &e.List[k], &s.system.Axes[k]
		limit := maxRepair * q.Size / s.Clock.Pace
		a.Speed = geom.Smaller(-q.Error/s.dt, limit)
		off := -q.Error
		if s.aims[k].met {
			a.Speed, off = geom.Larger(a.Speed, -limit), math.Abs(off)
		}
		s.sum += float64(geom.Bit(a.Low < a.High && off > touch.Closed*q.Size))
	}
}

// pinAxes puts the ties in the system anew, with no impulses, and locks the axes that met their targets.
func (s *islandSolver) pinAxes(e *joint.Equations) {
	s.addAxes(e, 0)
	for k := range s.aims {
		if s.aims[k].met {
			s.system.Axes[k].Lock()
		}
	}
}

// pinForRepair readies the ties for the repair, with some geometry.
func (s *islandSolver) pinForRepair(e *joint.Equations) {
	s.pinAxes(e)
	s.system.TieLevers()
	s.system.StartTies()
}

// holdIdleStops keeps the repair from passing the stops that bear no load.
func (s *islandSolver) holdIdleStops() {
	for n := range s.placedTies {
		t := &s.placedTies[n]
		for k, held := t.axes.First, t.duty.Stopped; held != 0 && k < t.axes.End; k++ {
			if held&(1<<s.first.List[k].Slot) != 0 {
				s.system.Axes[k].High = geom.Never
			}
		}
	}
}

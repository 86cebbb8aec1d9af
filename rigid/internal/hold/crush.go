package hold

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/touch"
)

// Obstacles move whatever is in their way, so rigid bodies and links can be asked for the impossible.
// The solver's impulses then grow without end, while hardly acting on the bodies. Something has to
// give: a body overlaps what crushes it, and a link tears.

const (
	lockedWedge = 30 // a driven obstacle that pushes with this many times the net forces on its island tears a link, or crushes the body
)

// netImpulses sums the sizes of what the solve gives each body.
func (s *islandSolver) netImpulses() (sum float64) {
	for k, i := range s.bodies {
		velocity, momentum := s.impulsesOn(k + 1)
		sum += velocity.Len()/s.system.Own[k].InvMass + momentum.Len()/s.Bodies.Motion[i].Radius
	}
	return sum
}

// giveWay looks for a driven obstacle that is wedged against the island, and lets go of a link that
// holds it or else of the contact itself. If it does, the island is ready to be solved again.
func (s *islandSolver) giveWay() bool {
	if len(s.rows) < 2 || !s.Obstacles.CurvesOrMoves() {
		return false
	}
	var driven *touch.Row
	var impulse float64
	for k, row := range s.rows {
		if !s.Pairs.IsDriven(&row.Pair) {
			continue
		}
		r := s.system.Row(s.placed[k].id)
		if r.NormalImpulse > impulse && r.NormalImpulse*s.system.Bodies[r.A].InvMass*s.Clock.Step*s.Clock.Step/s.dt > touch.MaxIgnored*s.placed[k].size { // a weightless crowd has no net impulse either
			driven, impulse = row, r.NormalImpulse
		}
	}
	if driven == nil {
		return false
	}
	locked := s.lockedImpulse()
	if impulse <= locked {
		return false
	}
	s.found.Crush = true
	tore := s.tear(locked)
	if !tore {
		driven.Status = touch.GaveWay
		s.Bodies.Jam(driven.A)
		s.found.Crushed = append(s.found.Crushed, driven.A)
	}
	s.startOver()
	return true
}

// startOver readies the island to be solved again, with no warm start.
func (s *islandSolver) startOver() {
	for _, row := range s.rows {
		row.Forget()
	}
	s.begin(s.Stage, s.bodies, s.rows, s.now)
}

// lockedImpulse returns the normal impulse beyond which the island, as now solved, is locked against an obstacle.
func (s *islandSolver) lockedImpulse() float64 { return lockedWedge * s.netImpulses() }

// tear marks the most loaded link, if it bears more than an impulse. For the rest of the substep its
// row holds nothing.
func (s *islandSolver) tear(most float64) bool {
	var worst *touch.Row
	for k, row := range s.rows {
		if load := math.Abs(s.system.Row(s.placed[k].id).NormalImpulse); row.IsLink() && load > most {
			worst, most = row, load
		}
	}
	if worst != nil {
		worst.Status = touch.GaveWay
	}
	return worst != nil
}

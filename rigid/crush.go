package rigid

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// Obstacles move whatever is in their way, so rigid bodies and links can be asked for the impossible.
// The solver's impulses then grow without end, while hardly acting on the bodies. Something has to
// give: a body overlaps what crushes it, and a link tears.

// netImpulses sums the sizes of what the solve gives each body.
func (s *islandSolver) netImpulses() (sum float64) {
	for k, i := range s.bodies {
		velocity, momentum := s.impulsesOn(k + 1)
		sum += velocity.Len()/s.system.Own[k].InvMass + momentum.Len()/s.w.motion[i].radius
	}
	return sum
}

// relieve scales down the impulses of a small island that press on each other far harder than on its
// bodies. As a first guess in the next geometry they would fire it apart.
func (s *islandSolver) relieve() {
	if len(s.rows) < 2 {
		return
	}
	var hardest float64
	for k, c := range s.rows {
		if !c.isLink() {
			hardest = geom.Larger(hardest, s.system.Row(s.placed[k].id).Push)
		}
	}
	if limit := maxWedging * s.netImpulses(); hardest > limit {
		s.system.ScaleImpulses(geom.Larger(limit/hardest, epsilon))
	}
}

// giveWay looks for a driven obstacle that is wedged against the island, and lets go of a link that
// holds it or else of the contact itself. If it does, the island is ready to be solved again.
func (s *islandSolver) giveWay() bool {
	if len(s.rows) < 2 || !s.w.obstacleMap.curvesOrMoves {
		return false
	}
	var driven *contact
	var push float64
	for k, c := range s.rows {
		if !s.w.isDriven(&c.pair) {
			continue
		}
		r := s.system.Row(s.placed[k].id)
		if r.Push > push && r.Push*s.system.Bodies[r.A].InvMass*s.dt > maxIgnored*s.placed[k].size { // a weightless crowd has no net impulse either
			driven, push = c, r.Push
		}
	}
	if driven == nil {
		return false
	}
	locked := s.lockedImpulse()
	if push <= locked {
		return false
	}
	if !s.tear(locked) {
		driven.loose = true
		s.w.crush(driven.a)
	}
	for _, c := range s.rows {
		c.forget()
	}
	s.begin(s.w, s.bodies, s.rows, s.now)
	return true
}

// lockedImpulse returns the push beyond which the island, as now solved, is locked against an obstacle.
func (s *islandSolver) lockedImpulse() float64 { return lockedWedge * s.netImpulses() }

// tear marks the most loaded link, if it bears more than an impulse. For the rest of the substep its
// row is loose.
func (s *islandSolver) tear(most float64) bool {
	var worst *contact
	for k, c := range s.rows {
		if load := math.Abs(s.system.Row(s.placed[k].id).Push); c.isLink() && load > most {
			worst, most = c, load
		}
	}
	if worst != nil {
		worst.loose = true
	}
	return worst != nil
}

// crush ends body i's impacts for this substep, or they would bat it up the same wedge.
func (w *World) crush(i int32) {
	w.inertial[i].budget = budget{substep: w.substeps, hits: maxHits, jams: crushedAfter}
	w.flags[i] |= jammed
}

func (w *World) isDriven(p *pair) bool {
	return p.kind == withObstacle && w.obstacles.items[p.source].driven
}

// forget drops a row's last forces.
func (c *contact) forget() { c.force, c.friction, c.torque = 0, vec{}, vec{} }

// tearLinks ends the period of the links that this substep marked.
func (w *World) tearLinks() {
	for k := range w.links.items {
		if l := &w.links.items[k]; l.row.loose && l.active {
			l.def.Until, w.nextSwitch, w.division = w.time, w.time, division{}
		}
	}
}

// guessIsWild reports whether the last forces would fire a body off. Those on a wedged body balance
// only among the very same contacts, and targets aimed from such an end would contradict each other.
func (s *islandSolver) guessIsWild() bool {
	if len(s.rows) < 2 || s.rows[0].isLink() {
		return false
	}
	for k, i := range s.bodies {
		radius, b, start := s.w.motion[i].radius, &s.system.Own[k], &s.stages[k+1].start
		before := start.velocity.Len() + start.spin.Len()*radius
		if b.Velocity.Len()+b.Spin.Len()*radius > 2*before+wildGuess*radius/s.w.pace {
			return true
		}
	}
	return false
}

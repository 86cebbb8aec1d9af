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

// tearAndRestart tears a link that a driven obstacle is wedged against, if there is one. The island
// is then ready to be solved again, from no forces.
func (s *islandSolver) tearAndRestart() bool {
	if len(s.rows) < 2 || !s.rows[0].isLink() {
		return false
	}
	var driven float64
	for k, c := range s.rows {
		r := s.system.Row(s.placed[k].id)
		if s.w.isDriven(&c.pair) && r.Push*s.system.Bodies[r.A].InvMass*s.dt > overlapping*s.placed[k].size { // less is rounding
			driven = max(driven, r.Push)
		}
	}
	if driven == 0 || !s.tear(driven) {
		return false
	}
	for _, c := range s.rows {
		c.forget()
	}
	s.begin(s.w, s.bodies, s.rows, s.now)
	return true
}

// tear marks the most loaded link, if both it and an obstacle's push far exceed their net effect.
// For the rest of the substep its row is loose.
func (s *islandSolver) tear(push float64) bool {
	var worst *contact
	most := tearingWedge * s.netImpulses()
	if push <= most {
		return false
	}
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

// guessIsWild reports whether the last forces would fire a body off. A wedged body's balance only
// among the very same contacts, and targets aimed from such an end would contradict each other.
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

// dropGuess starts the solve from no forces.
func (s *islandSolver) dropGuess() {
	s.system.ScaleImpulses(0)
	for k := range s.system.Own {
		b, free := &s.system.Own[k], &s.members[k+1]
		b.Velocity, b.Spin = free.velocity, free.spin
	}
}

package hold

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/solver"
)

// rescale multiplies all of a crowd's impulses by the one factor that leaves their errors doing no work.
//
// A sweep carries a change of load only a few bodies onward, so what is left after them is a deep bed that
// sinks or rises as a whole. Mended over the next substeps, that would make it a spring, which a shaken box
// pumps. With the errors r, the impulses P and their response K·P, P·(r − x·K·P) = 0 gives the share x to take off.
func (p *partition) rescale() {
	p.overRows((*islandSolver).sumErrorWork)
	excess := p.excess()

	// Less would only stir a bed that is coming to rest. More comes of rows that contradict each other, as in a press.
	if size := math.Abs(excess); size > stillSpeed && size < 1 {
		for _, s := range p.all {
			s.scaleImpulses(1 - excess)
		}
		if len(p.all[len(p.all)-1].ties) > 0 { // their bounds do not scale, as friction's do
			p.iterate(solver.Velocities, 1, geom.Never)
		}
	}
}

// temperGuess is rescale for first guesses that are worse than none, which is when over half is to be taken off.
//
// Friction can wedge a light body between heavy ones with a great force. If a contact of that wedge ends, the rest would
// throw the heavy bodies, and sweeps through the light one could take back only a little.
func (p *partition) temperGuess() {
	s := p.all[0]
	s.sumErrorWork()
	for k := range s.placed {
		r := s.system.Row(s.placed[k].id)
		s.sum += r.FrictionImpulse.Dot(s.velocityOf(s.placed[k].id).Sub(r.Slip))
	}
	for k := range s.system.Axes {
		a := &s.system.Axes[k]
		s.sum += a.Impulse * s.system.Excess(a)
	}
	if excess := p.excess(); excess > 0.5 {
		s.scaleImpulses(max(1-excess, 0))
	}
}

// excess returns the share x, once the parts have summed P·r.
func (p *partition) excess() float64 {
	work := p.total()
	p.overBodies((*islandSolver).sumResponses)
	return work / p.total()
}

// sumErrorWork sums P·r along the normals.
func (s *islandSolver) sumErrorWork() {
	for k := range s.placed {
		id := s.placed[k].id
		if r := s.system.Row(id); r.NormalImpulse > 0 {
			s.sum += r.NormalImpulse * (s.system.NormalSpeed(id) - r.Speed)
		}
	}
}

// sumResponses sums P·K·P.
func (s *islandSolver) sumResponses() {
	for k := range s.system.Own {
		b, slot := &s.system.Own[k], s.firstSlot+k
		velocity, momentum := s.impulsesOn(slot)
		s.sum += velocity.Len2()/b.InvMass + momentum.Dot(b.Spin.Sub(s.members[slot].spin))
	}
}

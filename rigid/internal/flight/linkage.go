package flight

import "github.com/carom-sim/carom/rigid/internal/touch"

// rigidShare is the share of a linkage's mobility under which it cannot give way along the normal.
const rigidShare = 1e-6

// exchangeThroughRods resolves an impact on bodies that rods hold, as one on the whole linkage. Were
// the rods left to take up the rebound afterwards, they would swallow its energy.
func (s *Stage) exchangeThroughRods(p *touch.Pair, t *touch.Touch, restitution, friction, now float64) (impulse, change vec, done bool) {
	c := &s.cluster
	s.gatherLinkage(p)
	if len(c.rows) == 0 {
		return vec{}, vec{}, false
	}
	for _, i := range c.bodies {
		s.moveTo(i, now)
	}
	mobility, tore := s.Hold.Mobility(c.bodies, c.rows, p, t, now)
	if tore {
		return s.exchangeThroughRods(p, t, restitution, friction, now)
	}
	if t.Normal.Dot(mobility.Apply(t.Normal)) < rigidShare*mobility.Trace() {
		return vec{}, vec{}, false
	}
	impulse = offCenterImpulse(&mobility, t.Normal, t.Velocity, restitution, friction)
	change = s.Hold.Respond(impulse)
	for k, i := range c.bodies {
		velocity, momentum := s.Hold.Change(k)
		s.brace(i, now)
		s.jolt(i, velocity, now)
		s.Bodies.AddSpin(i, momentum, now)
	}
	return impulse, change, true
}

// gatherLinkage lists the groups of a pair's bodies, and their rods.
func (s *Stage) gatherLinkage(p *touch.Pair) {
	c := &s.cluster
	c.bodies, c.rows = c.bodies[:0], c.rows[:0]
	for _, i := range [...]int32{p.A, p.B} {
		if i < 0 || i == p.B && s.Hold.SameGroup(p.A, p.B) {
			continue
		}
		c.bodies = append(c.bodies, s.Hold.GroupOf(i, &c.alone)...)
		for _, link := range s.Hold.LinksOf(i) {
			if link.Kind == touch.ByRod && link.Holds() {
				c.rows = append(c.rows, link)
			}
		}
	}
}

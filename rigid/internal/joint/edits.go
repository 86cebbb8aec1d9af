package joint

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// MarkSpring notes a spring on its bodies.
func (s *Set) MarkSpring(t *Tie) {
	s.Bodies.TieSpring(t.A, t.AnchorA)
	if t.B >= 0 {
		s.Bodies.TieSpring(t.B, t.AnchorB)
	}
}

// MarkLink notes a link on its bodies.
func (s *Set) MarkLink(l *Link) {
	s.Bodies.TieLink(l.A, l.AnchorA)
	if l.B >= 0 {
		s.Bodies.TieLink(l.B, l.AnchorB)
	}
	for _, pulley := range l.Via {
		if i := s.indexOf(pulley.Body); i >= 0 {
			s.Bodies.TieLink(i, pulley.Anchor)
		}
	}
}

// MarkJoint notes a joint on its bodies.
func (s *Set) MarkJoint(j *Joint) {
	for _, i := range [...]int32{j.A, j.B} {
		if i >= 0 {
			s.Bodies.TieJoint(i)
		}
	}
	if j.hasSpring() {
		s.MarkSpring(&j.Tie)
	}
}

// Rewire works out again which bodies are tied. It leaves none of them forced.
func (s *Set) Rewire() {
	s.LocateAll()
	for i := range s.Bodies.Len() {
		s.Bodies.Untie(i)
	}
	for k := range s.Springs.Items {
		s.MarkSpring(&s.Springs.Items[k].Tie)
	}
	for k := range s.Links.Items {
		l := &s.Links.Items[k]
		s.MarkLink(l)
		s.letPass(&l.Tie, &l.Duty, s.holdsInOverlap(l))
	}
	for k := range s.Joints.Items {
		j := &s.Joints.Items[k]
		s.MarkJoint(j)
		s.letPass(&j.Tie, &j.Duty, j.letsPass())
		now := s.JointNow(j)
		j.Value, j.Speed = now.Value, now.Speed
	}
	for k := range s.Gears.Items {
		g := &s.Gears.Items[k]
		a, b := s.Meshed(g)
		if active := a.holds() && b.holds(); active != g.Active {
			g.Active, g.Offset = active, b.Value-g.Ratio*a.Value
		}
	}
}

func (s *Set) letPass(t *Tie, d *Duty, passing bool) {
	if passing != d.passing {
		d.passing = passing
		s.Unsettle(t)
	}
}

// Release comes before a link is removed or replaced.
func (s *Set) Release(l *Link) { s.letPass(&l.Tie, &l.Duty, false) }

// Unsettle has a tie's bodies find their neighbours and contacts afresh.
func (s *Set) Unsettle(t *Tie) {
	for _, id := range [...]store.Handle{t.BodyA, t.BodyB} {
		if i := s.indexOf(id); i >= 0 {
			s.Bodies.MarkEdited(i)
			s.Bodies.Collide(i)
		}
	}
}

// Replace makes the kth joint another. Its gears mesh afresh.
func (s *Set) Replace(k int, j *Joint) {
	s.Unsettle(&s.Joints.Items[k].Tie)
	s.Joints.Items[k] = *j
	s.DropLooseGears()
	for n := range s.Gears.Items {
		if g, id := &s.Gears.Items[n], s.Joints.Handles[k]; g.A == id || g.B == id {
			g.Active = false
		}
	}
}

// Stick welds body i to another side at a point, at a time in this substep to which their rotations have
// been brought. It returns the weld's number.
func (s *Set) Stick(i int32, other Side, point vec, now float64) int32 {
	j := Joint{Tie: Tie{A: i, B: other.Body, Carrier: other.Carrier}, Duty: Duty{Active: true, passing: true}, Kind: Weld, Stuck: true}
	j.BodyA = s.Bodies.Label[i].ID
	if other.Body >= 0 {
		j.BodyB = s.Bodies.Label[other.Body].ID
	}
	s.MarkJoint(&j)
	a, b := s.PoseAt(Side{Body: i}, now), s.PoseAt(other, now)
	s.placeIn(&j, &a, &b, point, vec{}, vec{})
	s.Joints.Add(j)
	s.LocateAll()
	return int32(len(s.All) - 1)
}

// Keep removes the springs and constraints whose ends are not wanted.
func (s *Set) Keep(wanted func(*Tie) bool) {
	s.Springs.Keep(func(spring *Spring) bool { return wanted(&spring.Tie) })
	s.Links.Keep(func(l *Link) bool { return wanted(&l.Tie) })
	s.Joints.Keep(func(j *Joint) bool { return wanted(&j.Tie) })
	s.DropLooseGears()
}

// Update replaces the springs and constraints with the same ones in two other sets, and drops the rest.
func (s *Set) Update(one, other *Set) {
	s.Springs.Update(&one.Springs, &other.Springs)
	s.Links.Update(&one.Links, &other.Links)
	s.Joints.Update(&one.Joints, &other.Joints)
	s.Gears.Update(&one.Gears, &other.Gears)
}

// CutLoose removes all that is tied to a body, and the ropes that run over it.
func (s *Set) CutLoose(id store.Handle) {
	s.Keep(func(t *Tie) bool { return t.BodyA != id && t.BodyB != id })
	s.Links.Keep(func(l *Link) bool { return !slices.ContainsFunc(l.Via, func(p Pulley) bool { return p.Body == id }) })
}

// DropLooseGears removes the gears that have lost a joint.
func (s *Set) DropLooseGears() {
	has := func(id store.Handle) bool {
		k, found := s.Joints.Find(id)
		return found && s.Joints.Items[k].Kind.HasCoordinate()
	}
	s.Gears.Keep(func(g *Gear) bool { return has(g.A) && has(g.B) })
}

// CutFromObstacle removes what is tied to an obstacle that is being removed, and renumbers the ties
// to later ones. It reports whether there were any of either.
func (s *Set) CutFromObstacle(k int32) (any bool) {
	s.Keep(func(t *Tie) bool {
		own := t.Carrier - 1
		any = any || own >= k
		t.Carrier -= int32(geom.Bit(own > k))
		return own != k
	})
	return any
}

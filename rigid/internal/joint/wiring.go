package joint

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// wiring numbers the constraints, and lists each one's sides and each body's constraints.
type wiring struct {
	All    []Constraint // links, gears and then joints, so that a new weld renumbers none
	Coiled []int32      // the joints that have a spring at work, by their place in Joints

	AnyStops, AnyFragile bool // some joint has limits; a break force

	carriers []int32 // the obstacles that something is tied to, each once or more
	sides    []Side
	byBody   []store.Range // in tied; empty if there are no constraints
	tied     []int32
}

// Constraint is a link, a gear or a joint.
type Constraint struct {
	Family Family
	Item   int32 // its place in its table
	sides  store.Range
}

// Family says which table a constraint is in.
type Family uint8

const (
	OfLink Family = iota // its sides are A, its pulleys and B
	OfGear               // those of its joint A, and then of its joint B
	OfJoint
)

// Side is a body, or with −1 an obstacle or the world, as in a Tie.
type Side struct{ Body, Carrier int32 }

// SideOf returns side B of a pair.
func SideOf(p *touch.Pair) Side {
	if p.Kind == touch.WithObstacle {
		return Side{-1, p.Source + 1}
	}
	return Side{Body: p.B}
}

// Sides returns those of a constraint. The first is a body.
func (w *wiring) Sides(id int32) []Side { return w.sides[w.All[id].sides.First:w.All[id].sides.End] }

// SideCount returns how many sides all the constraints have.
func (w *wiring) SideCount() int { return len(w.sides) }

// SidesIn returns the part of a list by side that belongs to a constraint. It lengthens the list for a new weld.
func (w *wiring) SidesIn(list *[]geom.Screw, id int32) []geom.Screw {
	for len(*list) < len(w.sides) {
		*list = append(*list, geom.Screw{})
	}
	sides := w.All[id].sides
	return (*list)[sides.First:sides.End]
}

// Of returns the constraints that have body i as a side, whether they act or not.
func (w *wiring) Of(i int32) []int32 {
	if int(i) >= len(w.byBody) {
		return nil
	}
	return w.tied[w.byBody[i].First:w.byBody[i].End]
}

func (w *wiring) copyFrom(from *wiring) {
	store.CopyInto(&w.All, from.All)
	store.CopyInto(&w.Coiled, from.Coiled)
	store.CopyInto(&w.carriers, from.carriers)
	store.CopyInto(&w.sides, from.sides)
	store.CopyInto(&w.byBody, from.byBody)
	store.CopyInto(&w.tied, from.tied)
	w.AnyStops, w.AnyFragile = from.AnyStops, from.AnyFragile
}

func (w *wiring) bytes() int {
	return store.Bytes(w.All) + store.Bytes(w.sides) + store.Bytes(w.byBody) + store.Bytes(w.tied)
}

// indexOf finds a body, or gives −1 for none.
func (s *Set) indexOf(id store.Handle) int32 {
	if i, found := s.Bodies.IndexOf(id); found {
		return i
	}
	return -1
}

func (s *Set) locate(t *Tie) {
	t.A, t.B = s.indexOf(t.BodyA), s.indexOf(t.BodyB)
	if t.Carrier > 0 {
		s.carriers = append(s.carriers, t.Carrier-1)
	}
}

// CarrierRate returns the highest rate, in rad/s, at which an obstacle that carries a tie turns or shakes.
func (s *Set) CarrierRate() (rate float64) {
	for _, k := range s.carriers {
		rate = max(rate, s.Obstacles.All[k].Spin.Len(), s.Obstacles.All[k].ShakeRate)
	}
	return rate
}

func (t *Tie) sides() (a, b Side) { return Side{Body: t.A}, Side{t.B, t.Carrier} }

// LocateAll finds the bodies of every spring and constraint, and works out the wiring.
func (s *Set) LocateAll() {
	s.carriers = s.carriers[:0]
	s.All, s.Coiled, s.sides, s.AnyStops, s.AnyFragile = s.All[:0], s.Coiled[:0], s.sides[:0], false, false
	for k := range s.Springs.Items {
		s.locate(&s.Springs.Items[k].Tie)
	}
	for k := range s.Joints.Items {
		s.locate(&s.Joints.Items[k].Tie)
	}
	for k := range s.Links.Items {
		l := &s.Links.Items[k]
		s.locate(&l.Tie)
		a, b := l.sides()
		s.sides = append(s.sides, a)
		for _, pulley := range l.Via {
			s.sides = append(s.sides, Side{Body: s.indexOf(pulley.Body)})
		}
		s.number(OfLink, k, b)
	}
	for k := range s.Gears.Items {
		first, second := s.Meshed(&s.Gears.Items[k])
		a, b := first.sides()
		c, d := second.sides()
		s.number(OfGear, k, a, b, c, d)
	}
	for k := range s.Joints.Items {
		j := &s.Joints.Items[k]
		a, b := j.sides()
		s.number(OfJoint, k, a, b)
		s.AnyStops, s.AnyFragile = s.AnyStops || j.Limited, s.AnyFragile || j.BreakForce > 0
		if j.hasSpring() && j.holds() {
			s.Coiled = append(s.Coiled, int32(k))
		}
	}
	s.listByBody()
}

// number adds a constraint, whose sides are all since the last one's and then these.
func (w *wiring) number(family Family, item int, sides ...Side) {
	c := Constraint{Family: family, Item: int32(item)}
	if len(w.All) > 0 {
		c.sides.First = w.All[len(w.All)-1].sides.End
	}
	w.sides = append(w.sides, sides...)
	c.sides.End = int32(len(w.sides))
	w.All = append(w.All, c)
}

func (s *Set) listByBody() {
	store.Resize(&s.byBody, int(s.Bodies.Len())*min(len(s.All), 1))
	clear(s.byBody)
	for _, side := range s.sides {
		if side.Body >= 0 {
			s.byBody[side.Body].End++
		}
	}
	var total int32
	for i := range s.byBody {
		total += s.byBody[i].Open(total)
	}
	store.Resize(&s.tied, int(total))
	for id := range int32(len(s.All)) {
		for _, side := range s.Sides(id) {
			if side.Body >= 0 {
				s.tied[s.byBody[side.Body].Take()] = id
			}
		}
	}
}

// EachPair visits the first body of every spring and constraint with each of its other sides, or −1.
func (s *Set) EachPair(visit func(first, other int32)) {
	for k := range s.Springs.Items {
		visit(s.Springs.Items[k].A, s.Springs.Items[k].B)
	}
	for id := range int32(len(s.All)) {
		sides := s.Sides(id)
		for _, side := range sides[1:] {
			visit(sides[0].Body, side.Body)
		}
	}
}

// between reports whether body i and another side have a link or a joint that is wanted.
func (s *Set) between(i int32, other Side, wanted func(Constraint) bool) bool {
	own := Side{Body: i}
	if other.Body >= 0 && len(s.Of(other.Body)) < len(s.Of(i)) {
		own, other = other, own
	}
	for _, id := range s.Of(own.Body) {
		if sides := s.Sides(id); len(sides) == 2 && (sides[0] == other || sides[1] == other) && wanted(s.All[id]) {
			return true
		}
	}
	return false
}

// Passes reports whether a tie lets body i pass through another body or an obstacle.
func (s *Set) Passes(i int32, other Side) bool {
	return s.between(i, other, func(c Constraint) bool {
		if c.Family == OfLink {
			return s.holdsInOverlap(&s.Links.Items[c.Item])
		}
		return s.Joints.Items[c.Item].letsPass()
	})
}

func (j *Joint) letsPass() bool { return j.Active && !j.Collide }

// holdsInOverlap reports whether a link now holds its bodies in an overlap, however they turn. Their contact would fight it.
func (s *Set) holdsInOverlap(l *Link) bool {
	if !l.Active || l.B < 0 || len(l.Via) > 0 || l.Length > s.Bodies.Motion[l.A].Radius+s.Bodies.Motion[l.B].Radius {
		return false
	}
	const rounding = 1e-9
	return l.Length*(1+rounding) < s.Bodies.Depth(l.A, l.AnchorA, geom.Never)+s.Bodies.Depth(l.B, l.AnchorB, geom.Never)
}

// Sticks reports whether a pair welds where it touches. It does so only once.
func (s *Set) Sticks(pairs *touch.Pairs, p *touch.Pair) bool {
	return pairs.Materials.AnySticky && s.sticks(pairs, p)
}

func (s *Set) sticks(pairs *touch.Pairs, p *touch.Pair) bool {
	return pairs.Sticky(p) && !s.between(p.A, SideOf(p), func(c Constraint) bool { return c.Family == OfJoint && s.Joints.Items[c.Item].Stuck })
}

// Linkage is some bodies, and the constraints that would pass a blow between them.
type Linkage struct {
	Bodies, Ties []int32

	bodyMarks, tieMarks store.Marks
}

// Gather adds to a linkage's bodies those that rods, joints and gears tie to them, nearest first and up
// to about most, and lists those constraints. A vast net passes no blow, but takes it up after. So do
// ropes, unless they are asked for.
func (s *Set) Gather(l *Linkage, most int, ropes bool) {
	l.Ties = l.Ties[:0]
	body, tie := l.bodyMarks.Next(int(s.Bodies.Len())), l.tieMarks.Next(len(s.All))
	for _, i := range l.Bodies {
		l.bodyMarks.Stamps[i] = body
	}
	for next := 0; next < len(l.Bodies); next++ {
		for _, id := range s.Of(l.Bodies[next]) {
			if l.tieMarks.Stamps[id] == tie || !s.Holds(id) || !ropes && s.IsRope(id) || s.DutyOf(id).Vast {
				continue
			}
			outside := func(side Side) bool { return side.Body >= 0 && l.bodyMarks.Stamps[side.Body] != body }
			if len(l.Bodies) >= most && slices.ContainsFunc(s.Sides(id), outside) {
				continue
			}
			l.tieMarks.Stamps[id], l.Ties = tie, append(l.Ties, id)
			for _, side := range s.Sides(id) {
				if outside(side) {
					l.bodyMarks.Stamps[side.Body], l.Bodies = body, append(l.Bodies, side.Body)
				}
			}
		}
	}
}

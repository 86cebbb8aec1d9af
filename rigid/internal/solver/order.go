package solver

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// order is the sequence in which ties are eliminated. Taking one out merges the fronts of its bodies, and
// the bodies that have no tie left drop out. The ties go body by body, as sequence has those.
type order struct {
	steps   []step
	members []int32 // step by step, with those that stay first
	places  []int32 // of each of Ties.bodies among its step's members
	bodies  []int32 // all that are tied
	looped  bool

	banding        []int32 // the ties, in the order of the band's rows
	cost, bandCost float64 // multiplications to factor, by fronts and as a band

	planned  []int32 // the ties that it is for
	current  []int32
	knots    []knot  // by body
	tied     []int32 // ties, body by body
	sequence sequence
	wave     []int32 // ties
	done     []bool
}

type step struct {
	tie     int32
	members store.Range
	stay    int32
	closes  bool // a loop, so it may be redundant
}

// knot is a body while the order is found.
type knot struct {
	degree int32 // the ties that it has left
	tied   store.Range
	front  int32 // the last step that had it, or −1
	parent int32 // in the sets of bodies that are joined so far
	first  int32 // the rows of the band that come before its first tie's, or −1
}

// plan finds the order, unless it has it for these ties already.
func (o *order) plan(s *System) {
	o.current = append(o.current[:0], s.Ground)
	for k, t := range s.list {
		o.current = append(o.current, ^int32(geom.Bit(t.grounded)))
		for _, i := range s.bodiesOf(int32(k)) {
			o.current = append(o.current, 2*i+int32(geom.Bit(s.Bodies[i].InvInertia == 0)))
		}
	}
	if slices.Equal(o.current, o.planned) {
		return
	}
	o.planned, o.current = o.current, o.planned
	o.tieKnots(s)
	for _, i := range o.sequence.find(s, o.bodies) {
		for _, k := range o.tied[o.knots[i].tied.First:o.knots[i].tied.End] {
			if !o.done[k] {
				o.takeOut(s, k)
			}
		}
	}
	o.planBand(s)
}

func (o *order) tieKnots(s *System) {
	o.steps, o.members, o.bodies, o.looped = o.steps[:0], o.members[:0], o.bodies[:0], false
	o.cost = 0
	store.Resize(&o.knots, len(s.Bodies))
	store.Resize(&o.places, len(s.bodies))
	store.Resize(&o.done, len(s.list))
	clear(o.done)
	for _, i := range s.bodies {
		o.knots[i] = knot{front: -1}
	}
	o.part(s)
	for _, i := range s.bodies {
		if o.knots[i].degree == 0 {
			o.bodies = append(o.bodies, i)
		}
		o.knots[i].degree++
	}
	var total int32
	for _, i := range o.bodies {
		o.knots[i].tied, total = store.Range{First: total, End: total}, total+o.knots[i].degree
	}
	store.Resize(&o.tied, int(total))
	for k := range int32(len(s.list)) {
		for _, i := range s.bodiesOf(k) {
			o.tied[o.knots[i].tied.Take()] = k
		}
	}
}

// leads reports whether the kth of a tie's bodies is the first of them in its front.
func (o *order) leads(bodies []int32, k int) bool {
	front := o.knots[bodies[k]].front
	return front < 0 || !slices.ContainsFunc(bodies[:k], func(j int32) bool { return o.knots[j].front == front })
}

// frontOf returns the front of the kth of a tie's bodies.
func (o *order) frontOf(bodies []int32, k int) []int32 {
	if front := o.knots[bodies[k]].front; front >= 0 {
		return o.members[o.steps[front].members.First:][:o.steps[front].stay]
	}
	return bodies[k : k+1]
}

// takeOut makes a tie the next step.
func (o *order) takeOut(s *System, tie int32) {
	bodies, first := s.bodiesOf(tie), len(o.members)
	o.done[tie] = true
	for _, i := range bodies {
		o.knots[i].degree--
	}
	for k := range bodies {
		if !o.leads(bodies, k) {
			continue
		}
		for _, i := range o.frontOf(bodies, k) {
			if o.knots[i].degree > 0 {
				o.members = append(o.members, i)
			}
		}
	}
	stay := len(o.members) - first
	for k, i := range bodies {
		if o.knots[i].degree == 0 {
			o.members = append(o.members, i)
		}
		o.places[int(s.list[tie].bodies.First)+k] = int32(slices.Index(o.members[first:], i))
	}
	for _, i := range o.members[first:] {
		o.knots[i].front = int32(len(o.steps))
	}
	closes := o.join(s, tie)
	o.steps = append(o.steps, step{tie, store.Range{First: int32(first), End: int32(len(o.members))}, int32(stay), closes})
	o.looped = o.looped || closes
	o.cost += 36 * float64(s.list[tie].axes.Len()*(stay*(stay+1)/2+2*(len(o.members)-first))+stay*stay)
}

// part makes each body a set of its own.
func (o *order) part(s *System) {
	o.knots[s.Ground].parent = s.Ground
	for _, i := range s.bodies {
		o.knots[i].parent = i
		if s.Bodies[i].InvInertia == 0 { // it is as if held from turning by a tie
			o.knots[i].parent = s.Ground
		}
	}
}

// join merges the sets of a tie's bodies, and reports whether any two were one already.
func (o *order) join(s *System, tie int32) (closes bool) {
	root := func(i int32) int32 {
		for ; o.knots[i].parent != i; i = o.knots[i].parent {
			o.knots[i].parent = o.knots[o.knots[i].parent].parent
		}
		return i
	}
	into := int32(-1)
	if s.list[tie].grounded {
		into = root(s.Ground)
	}
	for _, i := range s.bodiesOf(tie) {
		own := root(i)
		if into < 0 {
			into = own
			continue
		}
		closes, o.knots[own].parent = closes || own == into, into
	}
	return closes
}

// Package contact decides which pairs are in lasting contact, and keeps their rows from substep to
// substep.
//
// It reads the bodies, their lists and their free accelerations, and writes only its rows, whose
// forces hold fills in. A row belongs to its body A, which between two bodies is the one with the
// lower index. A pair that has no row that holds is left to flight.
package contact

import (
	"fmt"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/force"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/scenery"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
	"github.com/carom-sim/carom/rigid/internal/verlet"
)

type vec = geom.Vec

// Set is the lasting contacts of a world.
type Set struct {
	Clock     *clock.Clock
	Bodies    *body.Set
	Obstacles *scenery.Obstacles
	Pairs     *touch.Pairs
	Frames    *touch.Frames
	Lists     *verlet.Lists
	Forces    *force.Stage

	chunks []chunk
	owned  []store.Range // by body: its rows in its chunk

	disturbed []bool // by body
	moved     []touch.Row
}

// chunk holds the rows of one chunk of bodies.
type chunk struct {
	rows              []touch.Row
	spare             []touch.Row  // the next substep's are built here
	spots, spareSpots []touch.Spot // of the rows
	frozen            bool         // all its rows are asleep in this substep
}

// turnOver empties a chunk, and returns the rows that it had. They and their spots last until it is done again.
func (c *chunk) turnOver() (old []touch.Row) {
	c.rows, c.spare, c.spots, c.spareSpots = c.spare[:0], c.rows, c.spareSpots[:0], c.spots
	return c.spare
}

// Of returns the rows that body i owns.
func (s *Set) Of(i int32) []touch.Row {
	owned := s.owned[i]
	return s.chunks[i/body.ChunkSize].rows[owned.First:owned.End]
}

// Chunk returns the rows of a chunk as they were just found, and whether all of them are asleep.
func (s *Set) Chunk(index int) (rows []touch.Row, frozen bool) {
	return s.chunks[index].rows, s.chunks[index].frozen
}

// Each visits the rows of the bodies that are still there.
func (s *Set) Each(visit func(*touch.Row)) {
	for i := range int32(len(s.owned)) {
		rows := s.Of(i)
		for k := range rows {
			if r := &rows[k]; r.B < 0 || !s.Bodies.Is(r.B, body.Gone) {
				visit(r)
			}
		}
	}
}

// outdated reports whether an impact has changed a pair's velocity since it was last solved.
func (s *Set) outdated(p *touch.Pair) bool {
	if p.Kind == touch.WithObstacle {
		return s.Bodies.Is(p.A, body.OffSupport)
	}
	return (s.Bodies.State(p.A) | s.Bodies.State(p.B)).Any(body.Hit)
}

// Holding returns the row by which the solver holds a pair for the rest of this substep, if any.
func (s *Set) Holding(p touch.Pair) *touch.Row {
	if !s.Bodies.StateOfBoth(p.A, p.B).Any(body.Touching) || s.outdated(&p) {
		return nil
	}
	if p.Kind == touch.WithBody && p.B < p.A {
		p.A, p.B, p.PartA, p.PartB = p.B, p.A, p.PartB, p.PartA
	}
	rows := narrow(s.Of(p.A), &p)
	for k := range rows {
		if rows[k].Pair == p && rows[k].Holds() {
			return &rows[k]
		}
	}
	return nil
}

// HoldsPatch reports whether a touch on a smooth surface is one that the solver holds already, by the
// feature that the sphere was on when it was last solved.
func (s *Set) HoldsPatch(p *touch.Pair, t *touch.Touch) bool {
	return s.holdsOnObstacle(p, func(r *touch.Row) bool { return s.Pairs.Follow(&r.Pair, t.Center).Patch == t.Seen.Patch })
}

// HoldsEdge reports whether a touch is on an edge that the solver holds already, as part of the feature beside it.
func (s *Set) HoldsEdge(p *touch.Pair, t *touch.Touch) bool {
	return s.holdsOnObstacle(p, func(*touch.Row) bool { return true }) && s.Pairs.Hidden(p, t, 0)
}

// holdsOnObstacle reports whether a row that is wanted holds the pair's sphere on any feature of its obstacle.
func (s *Set) holdsOnObstacle(p *touch.Pair, wanted func(*touch.Row) bool) bool {
	if !s.Bodies.Is(p.A, body.Touching) || s.outdated(p) {
		return false
	}
	rows := narrow(s.Of(p.A), p)
	for k := range rows {
		if r := &rows[k]; r.Kind == p.Kind && r.Source == p.Source && r.PartA == p.PartA && r.Holds() && wanted(r) {
			return true
		}
	}
	return false
}

// Extend makes a place for a new body.
func (s *Set) Extend() {
	if len(s.owned)/body.ChunkSize == len(s.chunks) {
		store.Resize(&s.chunks, len(s.chunks)+1)
		last := &s.chunks[len(s.chunks)-1]
		last.rows, last.spots = last.rows[:0], last.spots[:0]
	}
	s.owned = append(s.owned, store.Range{})
}

// Reserve makes room for n more bodies.
func (s *Set) Reserve(n int) { store.Reserve(&s.owned, n) }

// Drop forgets the rows that body i owns.
func (s *Set) Drop(i int32) { s.owned[i] = store.Range{} }

// DropObstacle blanks the rows on an obstacle that is being removed, and renumbers those on later ones.
func (s *Set) DropObstacle(k int32) {
	s.Each(func(r *touch.Row) {
		if r.Kind == touch.WithObstacle && r.Source == k {
			*r = touch.Row{Pair: touch.OnFeature(r.A, scenery.Feature{Obstacle: -1})}
		} else if r.Kind == touch.WithObstacle && r.Source > k {
			r.Source--
		}
	})
}

// Reorder renumbers the rows and hands each to its new owner. The bodies must still have their old indices.
func (s *Set) Reorder(o *store.Order) {
	s.moved = s.moved[:0]
	s.Each(func(r *touch.Row) {
		moved := *r
		moved.A = o.NewIndex[r.A]
		if r.B >= 0 {
			moved.B = o.NewIndex[r.B]
		}
		if moved.B >= 0 && moved.B < moved.A {
			moved.A, moved.B, moved.PartA, moved.PartB = moved.B, moved.A, r.PartB, r.PartA
			if r.Spot != nil {
				r.Spot.Flip()
			}
			moved.Normal, moved.Friction, moved.Torque = r.Normal.Neg(), r.Friction.Neg(), r.Torque.Neg()
		}
		s.moved = append(s.moved, moved)
	})
	slices.SortStableFunc(s.moved, func(x, y touch.Row) int { return int(x.A - y.A) })

	s.owned, s.chunks = s.owned[:o.Kept], s.chunks[:body.ChunksOf(o.Kept)]
	clear(s.owned)
	for k := range s.chunks {
		s.chunks[k].turnOver()
	}
	for _, r := range s.moved {
		chunk, owned := &s.chunks[r.A/body.ChunkSize], &s.owned[r.A]
		if owned.Len() == 0 {
			owned.Open(int32(len(chunk.rows)))
		}
		chunk.rows = append(chunk.rows, r)
		owned.Take()
	}
	for i := range int32(o.Kept) {
		arrange(s.Of(i))
		s.chunkOf(i).adopt(s.Of(i))
	}
}

// CopyFrom makes s a copy of from.
func (s *Set) CopyFrom(from *Set) {
	store.CopyInto(&s.owned, from.owned)
	store.Resize(&s.chunks, len(from.chunks))
	for k := range s.chunks {
		c := &s.chunks[k]
		store.CopyInto(&c.rows, from.chunks[k].rows)
		c.spots = c.spots[:0]
		c.adopt(c.rows)
	}
}

// Bytes returns about how much memory a copy takes.
func (s *Set) Bytes() int {
	size := store.Bytes(s.owned)
	for k := range s.chunks {
		size += store.Bytes(s.chunks[k].rows) + store.Bytes(s.chunks[k].spots)
	}
	return size
}

// Check returns the first row that has the wrong owner, or that pulls.
func (s *Set) Check() error {
	for i := range int32(len(s.owned)) {
		for _, r := range s.Of(i) {
			if r.A != i || r.B >= 0 && r.B <= i || r.Force < 0 {
				return fmt.Errorf("body %d owns a row between %d and %d with a force of %g", i, r.A, r.B, r.Force)
			}
		}
	}
	return nil
}

// Disturbed reports whether body i had an awake neighbour when the contacts were found.
func (s *Set) Disturbed(i int32) bool { return int(i) < len(s.disturbed) && s.disturbed[i] }

// NetOn returns the force of all the rows on body i, and their torque about its centre of mass,
// between substeps.
func (s *Set) NetOn(i int32) (force, torque vec) {
	b := s.Bodies
	add := func(r *touch.Row, sign float64) {
		arm := r.Normal.Scale(-sign * b.Motion[i].Radius)
		if b.Is(i, body.Compound) {
			armA, armB := s.armsOf(r)
			arm = armA
			if sign < 0 {
				arm = armB
			}
		}
		own := r.Friction.AddScaled(r.Normal, r.Force).Scale(sign)
		force, torque = force.Add(own), torque.Add(arm.Cross(own)).AddScaled(r.Torque, sign)
	}
	for k, rows := 0, s.Of(i); k < len(rows); k++ {
		if rows[k].Force > 0 {
			add(&rows[k], 1)
		}
	}
	for _, j := range s.Lists.Neighbors.Of(i) {
		if j > i {
			continue
		}
		for k, rows := 0, s.Of(j); k < len(rows); k++ {
			if rows[k].B == i {
				add(&rows[k], -1)
			}
		}
	}
	return force, torque
}

// armsOf returns where a row acts on each side. A solid's points have hardly moved since they were found.
func (s *Set) armsOf(r *touch.Row) (a, b vec) {
	if r.Spot != nil {
		return r.Spot.Arms()
	}
	var e touch.Encounter
	s.Pairs.Observe(&e, &r.Pair, 0)
	return e.ArmA, e.ArmB
}

// EachLoad visits the other side of each row that bears a load on body i: a body, or −1.
func (s *Set) EachLoad(i int32, visit func(j int32)) {
	for k, rows := 0, s.Of(i); k < len(rows); k++ {
		if rows[k].Force > 0 {
			visit(rows[k].B)
		}
	}
	for _, j := range s.Lists.Neighbors.Of(i) {
		if j > i {
			continue
		}
		for k, rows := 0, s.Of(j); k < len(rows); k++ {
			if rows[k].B == i && rows[k].Force > 0 {
				visit(j)
			}
		}
	}
}

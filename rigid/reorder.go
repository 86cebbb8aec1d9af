package rigid

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/shape"
)

// reorderScratch is memory for putting the bodies in order.
type reorderScratch struct {
	keys     []sortKey
	newIndex []int32 // by old index; −1 for a body that is gone
	done     []bool
	contacts []contact
}

type sortKey struct {
	place uint64
	index int32
}

const (
	movesPerSort = 24 // bodies are sorted again when each has left its home about this often
	minGone      = 16 // removed bodies keep their places until there are this many, and a quarter of all
	rowWidth     = 4  // in mean radii, of the rows and layers in which bodies are sorted
)

// keepOrder now and then sorts the bodies in space, so that neighbours are near in memory, and
// reclaims the places of those that are gone. Large worlds are sorted once as they begin.
func (w *World) keepOrder() {
	removed := len(w.flags) - w.count
	scattered := w.count >= minParallel && (w.unsorted > movesPerSort*w.count || w.substeps == 0)
	if !scattered && (removed < minGone || removed < len(w.flags)/4) {
		return
	}
	w.sortBodies()
	w.moveContacts()
	s := &w.reorder
	permute(&w.flags, s)
	permute(&w.motion, s)
	permute(&w.spin, s)
	permute(&w.inertial, s)
	permute(&w.path, s)
	permute(&w.home, s)
	permute(&w.label, s)
	w.due, w.event, w.version, w.pulls = w.due[:w.count], w.event[:w.count], w.version[:w.count], w.pulls[:0]

	w.roster.keep(func(i *int32) bool { return *i >= 0 })
	for k, i := range w.roster.items {
		w.roster.items[k] = s.newIndex[i]
	}
	w.locateEnds()
	w.relistAll()
}

// sortBodies orders the bodies in layers from the bottom up, or with no gravity along the longest
// side of what they fill, and each layer in rows.
func (w *World) sortBodies() {
	s, bounds := &w.reorder, shape.Empty
	for i, f := range w.flags {
		if f&gone == 0 {
			bounds = bounds.Join(shape.Around(w.motion[i].position, 0))
		}
	}
	major := bounds.Widest()
	if w.gravitySize > 0 {
		major = shape.Bounds{Low: w.gravity.Min(w.gravity.Neg())}.Widest()
	}
	const bits = 21
	perRow := float64(w.count) / (rowWidth * w.radiusSum)
	s.keys = s.keys[:0]
	for i, f := range w.flags {
		if f&gone != 0 {
			continue
		}
		var place uint64
		for k := range 3 {
			row := w.motion[i].position.Sub(bounds.Low).Axis((major+k)%3) * perRow
			place = place<<bits | uint64(math.Min(row, 1<<bits-1))
		}
		s.keys = append(s.keys, sortKey{place, int32(i)})
	}
	slices.SortFunc(s.keys, func(a, b sortKey) int { return cmp.Or(cmp.Compare(a.place, b.place), int(a.index-b.index)) })

	resize(&s.newIndex, len(w.flags))
	for i := range s.newIndex {
		s.newIndex[i] = -1
	}
	for k, key := range s.keys {
		s.newIndex[key.index] = int32(k)
	}
}

// permute moves each item to its new index in place, along the chains that the moves form.
func permute[T any](items *[]T, s *reorderScratch) {
	all := *items
	resize(&s.done, len(all))
	clear(s.done)
	for first := range all {
		if s.done[first] {
			continue
		}
		carried := all[first]
		s.done[first] = true
		for to := s.newIndex[first]; to >= 0; to = s.newIndex[to] {
			all[to], carried = carried, all[to]
			if s.done[to] {
				break
			}
			s.done[to] = true
		}
	}
	clear(all[len(s.keys):])
	*items = all[:len(s.keys)]
}

// moveContacts renumbers the contacts, and hands each to its new owner.
func (w *World) moveContacts() {
	s := &w.reorder
	s.contacts = s.contacts[:0]
	w.eachContact(func(c *contact) {
		moved := *c
		if moved.a = s.newIndex[c.a]; c.b >= 0 {
			moved.b = s.newIndex[c.b]
		}
		if moved.b >= 0 && moved.b < moved.a {
			moved.a, moved.b, moved.partA, moved.partB = moved.b, moved.a, c.partB, c.partA
			moved.normal, moved.friction, moved.torque = c.normal.Neg(), c.friction.Neg(), c.torque.Neg()
		}
		s.contacts = append(s.contacts, moved)
	})
	slices.SortStableFunc(s.contacts, func(x, y contact) int { return int(x.a - y.a) })

	w.owned, w.chunks = w.owned[:w.count], w.chunks[:(w.count+chunkSize-1)/chunkSize]
	clear(w.owned)
	for k := range w.chunks {
		w.chunks[k].reset()
	}
	for _, c := range s.contacts {
		chunk, owned := &w.chunks[c.a/chunkSize], &w.owned[c.a]
		if owned.first == owned.end {
			owned.open(int32(len(chunk.contacts)))
		}
		chunk.contacts = append(chunk.contacts, c)
		owned.take()
	}
}

// relistAll builds the grid and every list afresh.
func (w *World) relistAll() {
	w.grid.Reset()
	w.neighbors.Reset(w.count)
	w.features.Reset(w.count)
	for i := range int32(w.count) {
		h, radius := &w.home[i], w.motion[i].radius
		w.grid.Put(i, h.center, reachOf(radius, h.skin), cellRadius(radius, h.skin))
	}
	for i := range int32(w.count) {
		h := &w.home[i]
		reach := reachOf(w.motion[i].radius, h.skin)
		w.found = w.grid.Overlapping(w.found[:0], h.center, reach)
		slices.Sort(w.found)

		// The grid's near misses may be seen from one side only, and lists must be mutual.
		w.neighbors.Set(i, slices.DeleteFunc(slices.Compact(w.found), func(j int32) bool {
			both := reach + reachOf(w.motion[j].radius, w.home[j].skin)
			return j == i || geom.Displacement(h.center, w.home[j].center).Len2() >= both*both
		}))
		w.findFeatures(i, 0)
		w.invalidate(i)
	}
	w.unsorted = 0
}

package rigid

import "slices"

// handle is a slot's index and the generation of its tenant, which starts at 1.
type handle struct {
	slot       int32
	generation uint32
}

// Handles are comparable, stay valid in clones, and go stale when their object is removed.
// The zero value of each refers to nothing.
type (
	BodyID     struct{ handle } // refers to a body
	ObstacleID struct{ handle } // refers to an obstacle
	SpringID   struct{ handle } // refers to a spring
	LinkID     struct{ handle } // refers to a rod or a rope
	ZoneID     struct{ handle } // refers to a zone
	EmitterID  struct{ handle } // refers to an emitter
)

// table holds the few objects of one kind in the order they were added, and finds them by handle.
// Slots are never reused, so handles rise along the list.
type table[T any] struct {
	items   []T
	handles []handle
	added   int32
}

func (t *table[T]) add(item T) handle {
	h := handle{t.added, 1}
	t.added++
	t.items, t.handles = append(t.items, item), append(t.handles, h)
	return h
}

// find returns the index of h in items, in logarithmic time.
func (t *table[T]) find(h handle) (int, error) {
	i, found := slices.BinarySearchFunc(t.handles, h, func(a, b handle) int { return int(a.slot - b.slot) })
	if !found || t.handles[i] != h {
		return 0, ErrNotFound
	}
	return i, nil
}

func (t *table[T]) remove(i int) {
	t.items, t.handles = slices.Delete(t.items, i, i+1), slices.Delete(t.handles, i, i+1)
}

func (t *table[T]) copyFrom(from *table[T]) {
	t.items = append(t.items[:0], from.items...)
	t.handles = append(t.handles[:0], from.handles...)
	t.added = from.added
}

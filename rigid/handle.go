package rigid

import "slices"

// handle counts the objects of one kind from 1, in the order added. None is given out twice.
type handle int32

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

// table holds objects of one kind in the order added, and finds them by handle.
type table[T any] struct {
	items   []T
	handles []handle
	latest  handle
}

func (t *table[T]) add(item T) handle {
	t.latest++
	t.items, t.handles = append(t.items, item), append(t.handles, t.latest)
	return t.latest
}

// find returns the index of h in items: at once if nothing was removed, else in logarithmic time.
func (t *table[T]) find(h handle) (int, error) {
	if h > 0 && int(h) <= len(t.handles) && t.handles[h-1] == h {
		return int(h - 1), nil
	}
	if i, found := slices.BinarySearch(t.handles, h); found {
		return i, nil
	}
	return 0, ErrNotFound
}

func (t *table[T]) remove(h handle) error {
	i, err := t.find(h)
	if err == nil {
		t.items, t.handles = slices.Delete(t.items, i, i+1), slices.Delete(t.handles, i, i+1)
	}
	return err
}

// keep removes the items for which wanted is false.
func (t *table[T]) keep(wanted func(*T) bool) {
	n := 0
	for i := range t.items {
		if wanted(&t.items[i]) {
			t.items[n], t.handles[n] = t.items[i], t.handles[i]
			n++
		}
	}
	clear(t.items[n:])
	t.items, t.handles = t.items[:n], t.handles[:n]
}

func (t *table[T]) copyFrom(from *table[T]) {
	copyInto(&t.items, from.items)
	copyInto(&t.handles, from.handles)
	t.latest = from.latest
}

// stateOf returns the public state of the item with handle h.
func stateOf[T, S any](t *table[T], h handle, state func(index int) S) (s S, err error) {
	i, err := t.find(h)
	if err == nil {
		s = state(i)
	}
	return s, err
}

// states yields the public state of every item.
func states[T, S any](t *table[T], state func(index int) S) func(yield func(S) bool) {
	return func(yield func(S) bool) {
		for i := 0; i < len(t.items) && yield(state(i)); i++ {
		}
	}
}

func copyInto[T any](to *[]T, from []T) { *to = append((*to)[:0], from...) }

// resize gives a slice this length, keeping what it held.
func resize[T any](s *[]T, n int) {
	*s = slices.Grow(*s, max(0, n-len(*s)))[:n]
}

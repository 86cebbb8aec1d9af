package store

import "slices"

// Handle counts the objects of one kind from 1, in the order added. None is given out twice.
type Handle int32

// Table holds objects of one kind in the order added, and finds them by handle.
type Table[T any] struct {
	Items   []T
	Handles []Handle
	Latest  Handle
}

// Add appends an item.
func (t *Table[T]) Add(item T) Handle {
	t.Latest++
	t.Items, t.Handles = append(t.Items, item), append(t.Handles, t.Latest)
	return t.Latest
}

// Find returns the index of h in Items: at once if nothing was removed, else in logarithmic time.
func (t *Table[T]) Find(h Handle) (index int, found bool) {
	if h > 0 && int(h) <= len(t.Handles) && t.Handles[h-1] == h {
		return int(h - 1), true
	}
	return slices.BinarySearch(t.Handles, h)
}

// Delete removes the item at an index.
func (t *Table[T]) Delete(index int) {
	t.Items, t.Handles = slices.Delete(t.Items, index, index+1), slices.Delete(t.Handles, index, index+1)
}

// Keep removes the items for which wanted is false.
func (t *Table[T]) Keep(wanted func(*T) bool) {
	n := 0
	for i := range t.Items {
		if wanted(&t.Items[i]) {
			t.Items[n], t.Handles[n] = t.Items[i], t.Handles[i]
			n++
		}
	}
	clear(t.Items[n:])
	t.Items, t.Handles = t.Items[:n], t.Handles[:n]
}

// CopyFrom makes t a copy of from.
func (t *Table[T]) CopyFrom(from *Table[T]) {
	CopyInto(&t.Items, from.Items)
	CopyInto(&t.Handles, from.Handles)
	t.Latest = from.Latest
}

// Bytes returns about how much memory a copy takes.
func (t *Table[T]) Bytes() int { return Bytes(t.Items) + Bytes(t.Handles) }

// Update replaces t's items with those of the same handles in others, and drops the rest.
func (t *Table[T]) Update(others ...*Table[T]) {
	n := 0
	for _, h := range t.Handles {
		for _, other := range others {
			if k, found := other.Find(h); found {
				t.Items[n], t.Handles[n] = other.Items[k], h
				n++
			}
		}
	}
	t.Items, t.Handles = t.Items[:n], t.Handles[:n]
}

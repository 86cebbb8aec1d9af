// Package store has the containers that the stages share. They reuse their memory, so that a steady
// step allocates nothing.
package store

import (
	"slices"
	"unsafe"
)

// CopyInto makes *to a copy of from.
func CopyInto[T any](to *[]T, from []T) { *to = append((*to)[:0], from...) }

// Resize gives a slice this length, keeping what it held.
func Resize[T any](s *[]T, n int) {
	if n > cap(*s) {
		*s = slices.Grow(*s, n-len(*s))
	}
	*s = (*s)[:n]
}

// Push appends a blank item, and returns it to be filled in.
func Push[T any](s *[]T) *T {
	var blank T
	*s = append(*s, blank)
	return &(*s)[len(*s)-1]
}

// Reserve makes room for n more items.
func Reserve[T any](s *[]T, n int) { *s = slices.Grow(*s, n) }

// Bytes returns the memory that a slice's items take.
func Bytes[T any](s []T) int {
	var item T
	return len(s) * int(unsafe.Sizeof(item))
}

// Range is the indices from First up to End. In a counting sort End first holds a count.
type Range struct{ First, End int32 }

// Len returns the number of indices.
func (r Range) Len() int { return int(r.End - r.First) }

// Open turns a range that holds a count into an empty one at first, and returns the count.
func (r *Range) Open(first int32) int32 {
	count := r.End
	*r = Range{first, first}
	return count
}

// Take lengthens a range by one place, and returns it.
func (r *Range) Take() int32 {
	r.End++
	return r.End - 1
}

// Marks is a set of indices that empties in constant time.
type Marks struct {
	Stamps  []uint32
	current uint32
}

// Next returns two stamps that none of n indices has: s and s + 1.
func (m *Marks) Next(n int) uint32 {
	m.current += 2
	if m.current < 2 {
		clear(m.Stamps[:cap(m.Stamps)])
		m.current = 2
	}
	if len(m.Stamps) < n {
		Resize(&m.Stamps, n)
	}
	return m.current
}

// Order is a new order for some of the items of several slices.
type Order struct {
	NewIndex []int32 // by old index; −1 for an item that is dropped
	Kept     int

	done []bool
}

// Permute moves each item to its new index in place, along the chains that the moves form.
func Permute[T any](items *[]T, o *Order) {
	all := *items
	Resize(&o.done, len(all))
	clear(o.done)
	for first := range all {
		if o.done[first] {
			continue
		}
		carried := all[first]
		o.done[first] = true
		for to := o.NewIndex[first]; to >= 0; to = o.NewIndex[to] {
			all[to], carried = carried, all[to]
			if o.done[to] {
				break
			}
			o.done[to] = true
		}
	}
	clear(all[o.Kept:])
	*items = all[:o.Kept]
}

// Package lists keeps many short, growing lists in one flat slice, so that they are close in
// memory, hold no pointers, and copy in one go.
package lists

import (
	"math/bits"
	"slices"
	"unsafe"
)

// Lists is a numbered set of unordered lists. The zero value has none.
type Lists[T any] struct {
	spans []span
	items []T
	moves int       // since it was last packed
	free  [][]int32 // starts of unused blocks, by the logarithm of their size
}

type span struct{ start, length, room int32 }

const smallestBlock = 2

// Len returns the number of lists.
func (l *Lists[T]) Len() int { return len(l.spans) }

// Reset leaves n empty lists.
func (l *Lists[T]) Reset(n int) {
	l.spans, l.items = slices.Grow(l.spans[:0], n)[:n], l.items[:0]
	clear(l.spans)
	for size := range l.free {
		l.free[size] = l.free[size][:0]
	}
}

// Extend adds one empty list.
func (l *Lists[T]) Extend() { l.spans = append(l.spans, span{}) }

// Reserve makes room for this many more lists and items.
func (l *Lists[T]) Reserve(lists, items int) {
	l.spans, l.items = slices.Grow(l.spans, lists), slices.Grow(l.items, items)
}

// Of returns list i. It is valid until the next Append or Set on any list.
func (l *Lists[T]) Of(i int32) []T {
	s := l.spans[i]
	return l.items[s.start : s.start+s.length]
}

// Entry returns the address of what Of reads first, for prefetching.
func (l *Lists[T]) Entry(i int32) unsafe.Pointer { return unsafe.Pointer(&l.spans[i]) }

// Append adds an item to list i.
func (l *Lists[T]) Append(i int32, item T) {
	s := &l.spans[i]
	if s.length == s.room {
		l.move(s, s.length+1)
	}
	l.items[s.start+s.length] = item
	s.length++
}

// Set replaces the items of list i.
func (l *Lists[T]) Set(i int32, items []T) {
	s, n := &l.spans[i], int32(len(items))
	if n > s.room || n == 0 && s.room > 0 {
		s.length = 0
		l.move(s, n)
	}
	s.length = n
	l.moves++
	copy(l.items[s.start:], items)
}

// RemoveAt removes item k of list i, and puts the last one in its place.
func (l *Lists[T]) RemoveAt(i int32, k int) {
	s := &l.spans[i]
	s.length--
	l.items[int(s.start)+k] = l.items[s.start+s.length]
}

// move gives s a block with room for n items, and frees its old one.
func (l *Lists[T]) move(s *span, n int32) {
	old := *s
	*s = span{}
	if n > 0 {
		size := bits.Len32(uint32(max(n, smallestBlock) - 1))
		*s = span{int32(len(l.items)), old.length, 1 << size}
		for len(l.free) <= size {
			l.free = append(l.free, nil)
		}
		if free := l.free[size]; len(free) > 0 {
			s.start, l.free[size] = free[len(free)-1], free[:len(free)-1]
		} else {
			l.items = slices.Grow(l.items, 1<<size)[:len(l.items)+1<<size]
		}
		copy(l.items[s.start:], l.items[old.start:old.start+old.length])
	}
	if old.room > 0 {
		size := bits.TrailingZeros32(uint32(old.room))
		l.free[size] = append(l.free[size], old.start)
	}
}

// Scattered reports whether enough lists have been replaced for Pack to be worth its cost.
func (l *Lists[T]) Scattered() bool { return l.moves > len(l.spans) }

// Pack lays the lists out in order with little room to spare, so that reading them in turn is quick.
// It exchanges its memory with spare.
func (l *Lists[T]) Pack(spare *[]T) {
	old := l.items
	l.items, l.moves = (*spare)[:0], 0
	for size := range l.free {
		l.free[size] = l.free[size][:0]
	}
	for i, s := range l.spans {
		l.spans[i] = span{}
		l.move(&l.spans[i], s.length)
		l.spans[i].length = int32(copy(l.items[l.spans[i].start:], old[s.start:s.start+s.length]))
	}
	*spare = old
}

// CopyFrom makes l a copy of from, reusing l's memory.
func (l *Lists[T]) CopyFrom(from *Lists[T]) {
	l.spans, l.items = append(l.spans[:0], from.spans...), append(l.items[:0], from.items...)
	l.free = slices.Grow(l.free[:0], len(from.free))[:len(from.free)]
	for size, starts := range from.free {
		l.free[size] = append(l.free[size][:0], starts...)
	}
}

// Bytes returns about how much memory a copy takes.
func (l *Lists[T]) Bytes() int {
	var item T
	return len(l.spans)*int(unsafe.Sizeof(span{})) + len(l.items)*int(unsafe.Sizeof(item))
}

// Package cover finds the spheres that nearer ones hide, so that the inside of a pile costs the
// GPU nothing.
package cover

import (
	"math"
	"slices"
)

// Mask has a bit for each pixel that something has covered.
type Mask struct {
	width, height, stride int
	words                 []uint64
}

// Reset uncovers every pixel of a picture of some size.
func (m *Mask) Reset(width, height int) {
	m.width, m.height, m.stride = width, height, (width+63)/64
	m.words = slices.Grow(m.words[:0], m.stride*height)[:m.stride*height]
	clear(m.words)
}

// Hides reports whether every pixel whose centre is in a square about x and y is covered, or
// outside the picture.
func (m *Mask) Hides(x, y, reach float32) bool {
	left, right := between(x, reach, m.width)
	top, bottom := between(y, reach, m.height)
	for word := left / 64; left < right && word*64 < right; word++ {
		wanted := bitsOf(word, left, right)
		for row := top; row < bottom; row++ {
			if m.words[row*m.stride+word]&wanted != wanted {
				return false
			}
		}
	}
	return true
}

// Cover covers the pixels whose centres are in a disc.
func (m *Mask) Cover(x, y, radius float32) {
	top, bottom := between(y, radius, m.height)
	for row := top; row < bottom; row++ {
		off := float32(row) + 0.5 - y
		left, right := between(x, float32(math.Sqrt(float64(max(radius*radius-off*off, 0)))), m.width)
		for word := left / 64; left < right && word*64 < right; word++ {
			m.words[row*m.stride+word] |= bitsOf(word, left, right)
		}
	}
}

// between returns the half-open range of the pixels below limit whose centres are within reach of x.
func between(x, reach float32, limit int) (first, end int) {
	nearest := func(v float32) int {
		if v >= float32(limit) {
			return limit
		} else if v > 0 {
			return int(v + 0.5)
		}
		return 0
	}
	return nearest(x - reach), nearest(x + reach)
}

// bitsOf returns the bits of a word that stand for the pixels from left up to right.
func bitsOf(word, left, right int) uint64 {
	const all = ^uint64(0)
	return all << uint(max(left-64*word, 0)) &^ (all << uint(right-64*word))
}

// Sorter sorts in linear time, and keeps its memory.
type Sorter struct{ spare []uint64 }

// Sort orders items by their upper 32 bits. Equal ones keep their order.
func (s *Sorter) Sort(items []uint64) {
	s.spare = slices.Grow(s.spare[:0], len(items))[:len(items)]
	from, to := items, s.spare
	for shift := 32; shift < 64; shift += 8 { // an even number of passes, so it ends in items
		var starts [256]int
		for _, item := range from {
			starts[uint8(item>>shift)]++
		}
		sum := 0
		for digit, count := range starts {
			starts[digit], sum = sum, sum+count
		}
		for _, item := range from {
			start := &starts[uint8(item>>shift)]
			to[*start] = item
			*start++
		}
		from, to = to, from
	}
}

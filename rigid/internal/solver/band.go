package solver

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/store"
)

// band is J·W·Jᵀ of the free axes, factored as L·D·Lᵀ. Each row is kept from the first axis that shares a body
// with its own, and the factor fills no more than that. So a chain, a sheet or a small linkage costs far less than by
// elimination, and a hub with many ties far more. It has no way to choose among axes that are redundant.
type band struct {
	rows    []bandRow
	entries []float64 // of L, row by row
	latest  []int32   // by body: the last of terms that has it, or −1
	terms   []bandTerm
}

type bandRow struct{ first, start int32 } // its first column, and where that is in entries

// bandTerm is an axis's response at one body.
type bandTerm struct{ row, response, before int32 }

// soundShare is the share of an axis's own mobility under which the band leaves its pivot to the elimination.
const soundShare = 1e-8

// factor gives the pivots their inverses, and reports whether each was sound.
func (b *band) factor(s *System, pivots []pivot) (sound bool) {
	b.fill(s, pivots)
	for k := range pivots {
		row, first := b.row(k)
		for n := 1; n < len(row); n++ { // each entry becomes that of L·D
			above, from := b.row(first + n)
			if from < first {
				above, from = above[first-from:], first
			}
			row[n] -= dot(above, row[from-first:])
		}
		left := pivots[k].own
		for n, entry := range row {
			row[n] = entry * pivots[first+n].inverse
			left -= entry * row[n]
		}
		if !(left > soundShare*pivots[k].own) {
			return false
		}
		pivots[k].inverse = 1 / left
	}
	return true
}

// row returns the entries before the diagonal, and the column of the first.
func (b *band) row(k int) ([]float64, int) {
	r := b.rows[k]
	return b.entries[r.start:][:k-int(r.first)], int(r.first)
}

func (b *band) fill(s *System, pivots []pivot) {
	store.Resize(&b.rows, len(pivots))
	store.Resize(&b.latest, len(s.Bodies))
	for _, i := range s.bodies {
		b.latest[i] = -1
	}
	b.entries, b.terms = b.entries[:0], b.terms[:0]
	for k := range pivots {
		a, first, start := &s.Axes[pivots[k].axis], int32(k), len(b.entries)
		store.Resize(&b.entries, start+k)
		row := b.entries[start:] // from the diagonal leftwards, until it is complete
		for n, i := range s.bodiesOn(a) {
			own := a.terms + int32(n)
			for t := b.latest[i]; t >= 0; t = b.terms[t].before {
				other := &b.terms[t]
				for ; first > other.row; first-- {
					row[int32(k)-first] = 0
				}
				row[int32(k)-1-other.row] += s.jacobian[own].Dot(&s.response[other.response])
			}
			b.terms = append(b.terms, bandTerm{int32(k), own, b.latest[i]})
			b.latest[i] = int32(len(b.terms) - 1)
		}
		b.entries, b.rows[k] = b.entries[:start+k-int(first)], bandRow{first, int32(start)}
		slices.Reverse(b.entries[start:])
	}
}

// solve is elimination.solve, for pivots of which none is dependent.
func (b *band) solve(pivots []pivot) (change float64) {
	for k := range pivots {
		row, first := b.row(k)
		lacking, before := pivots[k].value, pivots[first:][:len(row)]
		for n, entry := range row {
			lacking -= entry * before[n].value
		}
		pivots[k].value = lacking
	}
	for k := range pivots {
		p := &pivots[k]
		change, p.value = change+p.value*p.value*p.inverse, p.value*p.inverse
	}
	for k := len(pivots) - 1; k > 0; k-- {
		row, first := b.row(k)
		impulse, before := pivots[k].value, pivots[first:][:len(row)]
		for n, entry := range row {
			before[n].value -= entry * impulse
		}
	}
	return change
}

// dot runs over a, which must be no longer than b.
func dot(a, b []float64) float64 {
	var even, odd float64
	b = b[:len(a)]
	k := 1
	for ; k < len(a); k += 2 {
		even, odd = even+a[k-1]*b[k-1], odd+a[k]*b[k]
	}
	if k == len(a) {
		even += a[k-1] * b[k-1]
	}
	return even + odd
}

package grid

import (
	"math/bits"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/wide"
)

const lanes = 8

// block holds up to eight spheres, in ticks, laid out for one pass of vector instructions.
type block struct {
	xy, zr [lanes][2]int16
	ids    [lanes]int32 // −1 where there is none
}

var noIDs = [lanes]int32{-1, -1, -1, -1, -1, -1, -1, -1}

// firstFree returns a lane with no sphere, or lanes.
func (b *block) firstFree() int {
	free := uint32(1) << lanes
	for lane, id := range &b.ids {
		free |= uint32(id) >> 31 << lane
	}
	return bits.TrailingZeros32(free)
}

// query is a sphere whose overlaps are being collected from one level.
type query struct {
	ticks uint64 // x, y, z and minus the radius, from the low bits up

	exact   bool // it is too large for ticks, and uses what follows
	center  geom.Vec
	radius  float64
	spheres []sphere
}

// collect appends the numbers in blocks that overlap the query.
func (q *query) collect(found []int32, blocks []block) []int32 {
	n := len(found)
	found = slices.Grow(found, len(blocks)*lanes)[:n+len(blocks)*lanes]
	switch {
	case q.exact:
		n += q.collectExactly(found[n:], blocks)
	case wide.Enabled && len(blocks) > 0:
		n += collectWide(&found[n], &blocks[0], len(blocks), q.ticks, &orders)
	default:
		n += collectPlain(found[n:], blocks, q.ticks)
	}
	return found[:n]
}

func (q *query) collectExactly(out []int32, blocks []block) (n int) {
	for k := range blocks {
		for _, id := range &blocks[k].ids {
			if id < 0 {
				continue
			}
			s := &q.spheres[id]
			if reach := q.radius + s.radius; geom.Displacement(s.center, q.center).Len2() < reach*reach {
				out[n] = id
				n++
			}
		}
	}
	return n
}

// collectPlain writes every number and keeps those that overlap, which avoids a branch that no
// processor could predict. Differences are halved so that three squares fit in 31 bits.
func collectPlain(out []int32, blocks []block, query uint64) (n int) {
	for k := range blocks {
		b := &blocks[k]
		for lane, id := range &b.ids {
			x, y := int32((int16(query)-b.xy[lane][0])>>1), int32((int16(query>>16)-b.xy[lane][1])>>1)
			z, r := int32((int16(query>>32)-b.zr[lane][0])>>1), int32((int16(query>>48)-b.zr[lane][1])>>1)
			out[n] = id
			n += int(uint32((x*x+y*y+z*z-r*r)&^id) >> 31)
		}
	}
	return n
}

// orders lists, for each mask of eight bits, the lanes that are set.
var orders = func() (table [1 << lanes][lanes]uint8) {
	for mask := range table {
		for k, left := 0, uint(mask); left != 0; k, left = k+1, left&(left-1) {
			table[mask][k] = uint8(bits.TrailingZeros(left))
		}
	}
	return table
}()

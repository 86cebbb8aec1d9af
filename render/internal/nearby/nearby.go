// Package nearby finds, for each of many spheres, the few that loom largest around it.
package nearby

import (
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Count is the most neighbours that a sphere gets: as many as can touch it.
const Count = 12

const (
	// Among few spheres all pairs are tried, out to farReach radii of the neighbour. In a crowd a
	// grid finds those within crowdReach mean radii, and further ones are mostly hidden.
	few        = 200
	farReach   = 14
	crowdReach = 4
	// fadeShare is the last part of the reach, over which a neighbour shrinks to nothing. So none
	// flickers as it enters or leaves the list.
	fadeShare = 0.25
	// mostTried bounds the work in a cell that holds a heap of tiny spheres.
	mostTried = 96
)

// Neighbor is a sphere close to another.
type Neighbor struct {
	Index  int32
	Weight float32 // from 1 down to 0 at the edge of the list's reach
}

// Finder keeps its memory from one set of spheres to the next.
type Finder struct {
	spheres []mgl32.Vec4
	reach   float32 // the side of a cell; 0 with no grid
	starts  []int32 // into members, by bucket
	members []member
	found   [Count + 1]Neighbor // nearest first; Weight holds the squared remoteness meanwhile
	count   int
}

type member struct {
	x, y, z, perRadius2 float32
	index               int32
}

// Reset sets the spheres, as centre and radius. It takes time in line with their number.
func (f *Finder) Reset(spheres []mgl32.Vec4) {
	f.spheres, f.reach = spheres, 0
	buckets := 1
	if len(spheres) > few {
		var sum float64
		for i := range spheres {
			sum += float64(spheres[i][3])
		}
		f.reach = float32(crowdReach * sum / float64(len(spheres)))
		buckets = 2 << bits.Len(uint(len(spheres)))
	}
	f.starts = slices.Grow(f.starts[:0], buckets+1)[:buckets+1]
	f.members = slices.Grow(f.members[:0], len(spheres))[:len(spheres)]
	clear(f.starts)
	for i := range spheres {
		f.starts[f.bucket(f.cell(&spheres[i]))]++
	}
	for i := 1; i <= buckets; i++ {
		f.starts[i] += f.starts[i-1]
	}
	for i := range spheres {
		s := &spheres[i]
		start := &f.starts[f.bucket(f.cell(s))]
		*start--
		f.members[*start] = member{s[0], s[1], s[2], 1 / (s[3] * s[3]), int32(i)}
	}
}

func (f *Finder) cell(s *mgl32.Vec4) (x, y, z int) {
	if f.reach == 0 {
		return 0, 0, 0
	}
	index := func(v float32) int { return int(math.Floor(float64(v / f.reach))) }
	return index(s[0]), index(s[1]), index(s[2])
}

func (f *Finder) bucket(x, y, z int) int { return (x + y*19349663 + z*83492791) & (len(f.starts) - 2) }

// Around returns the neighbours of sphere i, those that look largest from it first. The result
// lasts until the next call.
func (f *Finder) Around(i int) []Neighbor {
	f.count = 0
	limit := float32(farReach * farReach)
	if f.reach == 0 {
		limit = f.try(i, f.members, limit)
	} else {
		limit = f.tryCells(i)
	}
	found := f.found[:min(f.count, Count)]
	edge := float32(math.Sqrt(float64(limit)))
	for k := range found {
		remoteness := float32(math.Sqrt(float64(found[k].Weight)))
		found[k].Weight = min(1, (edge-remoteness)/(fadeShare*edge))
	}
	return found
}

func (f *Finder) tryCells(i int) (limit float32) {
	limit = crowdReach * crowdReach
	var tried [27]int
	buckets := tried[:0]
	x, y, z := f.cell(&f.spheres[i])
	for k := range len(tried) {
		bucket := f.bucket(x+(k+1)%3-1, y+(k/3+1)%3-1, z+(k/9+1)%3-1) // its own cell first
		members := f.members[f.starts[bucket]:f.starts[bucket+1]]
		if len(members) > 0 && !slices.Contains(buckets, bucket) {
			buckets = append(buckets, bucket)
			limit = f.try(i, members[:min(len(members), mostTried)], limit)
		}
	}
	return limit
}

// try sorts candidates into found by their distance over their radius, squared. It returns that
// of the nearest one left out, or else limit.
func (f *Finder) try(i int, candidates []member, limit float32) float32 {
	s := f.spheres[i]
	for c := range candidates {
		m := &candidates[c]
		dx, dy, dz := m.x-s[0], m.y-s[1], m.z-s[2]
		remoteness := (dx*dx + dy*dy + dz*dz) * m.perRadius2
		if !(remoteness < limit) || int(m.index) == i {
			continue
		}
		k := min(f.count, Count)
		for ; k > 0 && f.found[k-1].Weight > remoteness; k-- {
			f.found[k] = f.found[k-1]
		}
		f.found[k] = Neighbor{m.index, remoteness}
		if f.count++; f.count > Count {
			limit = f.found[Count].Weight
		}
	}
	return limit
}

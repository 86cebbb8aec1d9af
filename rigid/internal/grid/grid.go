// Package grid finds the spheres that overlap a given one, in about constant time for any mix of
// sizes. Each size has a level of cubic cells, twice as wide as the level below, and all levels
// share one hash table, so space has no bounds.
package grid

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/lists"
)

// Grid holds spheres by number. The zero value is empty.
type Grid struct {
	buckets lists.Lists[entry]
	places  []place // by number
	levels  []level
	unit    float64 // the largest radius of level 0: the size of the first sphere added
	count   int
}

type entry struct {
	center geom.Vec
	radius float64
	id     int32
}

type place struct {
	hash   uint32
	level  int32 // index in levels, plus 1; 0 if absent
	member int32 // index in that level's members
}

type level struct {
	exponent int
	perCell  float64 // 1 / the width of a cell
	largest  float64 // the largest radius since it was last empty
	members  []int32
}

// Cells that are neighbours along X get neighbouring buckets; the other strides are large and odd.
const strideY, strideZ, strideLevel = 0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D

// spheresPerBucket is the mean at which the table doubles.
const spheresPerBucket = 1

func (l *level) cell(x float64) int64 {
	const limit = 1 << 52
	return int64(math.Floor(geom.Larger(-limit, geom.Smaller(x*l.perCell, limit))))
}

func (l *level) hash(x, y, z int64) uint32 {
	return uint32(x) + uint32(y)*strideY + uint32(z)*strideZ + uint32(l.exponent)*strideLevel
}

func (g *Grid) bucket(hash uint32) int32 { return int32(hash & uint32(g.buckets.Len()-1)) }

// Put adds sphere id, or moves it. size, at least radius, chooses the level: a sphere whose radius
// varies stays on one level if its size does not.
func (g *Grid) Put(id int32, center geom.Vec, radius, size float64) {
	for int(id) >= len(g.places) {
		g.places = append(g.places, place{})
	}
	if g.unit == 0 {
		g.unit = size
	}
	if g.count >= spheresPerBucket*g.buckets.Len() {
		g.resize(max(16, 2*g.buckets.Len()))
	}
	index, p := g.levelFor(size), &g.places[id]
	l := &g.levels[index]
	if p.level == index+1 {
		g.buckets.RemoveAt(g.bucket(p.hash), g.find(id))
	} else {
		g.Remove(id)
		p.level, p.member = index+1, int32(len(l.members))
		l.members = append(l.members, id)
		g.count++
	}
	l.largest = geom.Larger(l.largest, radius)
	p.hash = l.hash(l.cell(center.X), l.cell(center.Y), l.cell(center.Z))
	g.buckets.Append(g.bucket(p.hash), entry{center, radius, id})
}

// Remove takes out sphere id, if it is there.
func (g *Grid) Remove(id int32) {
	p := &g.places[id]
	if p.level == 0 {
		return
	}
	g.buckets.RemoveAt(g.bucket(p.hash), g.find(id))
	l := &g.levels[p.level-1]
	last := l.members[len(l.members)-1]
	l.members[p.member], g.places[last].member = last, p.member
	if l.members = l.members[:len(l.members)-1]; len(l.members) == 0 {
		l.largest = 0
	}
	p.level = 0
	g.count--
}

// find returns the position of sphere id in its bucket.
func (g *Grid) find(id int32) int {
	entries := g.buckets.Of(g.bucket(g.places[id].hash))
	k := 0
	for entries[k].id != id {
		k++
	}
	return k
}

func (g *Grid) levelFor(size float64) int32 {
	_, exponent := math.Frexp(size / g.unit * (1 - 1e-9))
	for i := range g.levels {
		if g.levels[i].exponent == exponent {
			return int32(i)
		}
	}
	i := slices.IndexFunc(g.levels, func(l level) bool { return len(l.members) == 0 })
	if i < 0 {
		i, g.levels = len(g.levels), append(g.levels, level{})
	}
	g.levels[i].exponent, g.levels[i].perCell = exponent, 1/math.Ldexp(2*g.unit, exponent)
	return int32(i)
}

func (g *Grid) resize(buckets int) {
	old := g.buckets
	g.buckets = lists.Lists[entry]{}
	g.buckets.Reset(buckets)
	for b := range int32(old.Len()) {
		for _, e := range old.Of(b) {
			g.buckets.Append(g.bucket(g.places[e.id].hash), e)
		}
	}
}

// Overlapping appends the numbers of the spheres that overlap the given one. Where two cells share
// a bucket, a number may come twice.
func (g *Grid) Overlapping(found []int32, center geom.Vec, radius float64) []int32 {
	for i := range g.levels {
		l := &g.levels[i]
		if len(l.members) == 0 {
			continue
		}
		reach := radius + l.largest
		if across := 2*reach*l.perCell + 1; across*across*across > float64(2*len(l.members)) {
			for _, id := range l.members {
				k := g.find(id)
				found = collect(found, g.buckets.Of(g.bucket(g.places[id].hash))[k:k+1], center, radius)
			}
			continue
		}
		x0, x1 := l.cell(center.X-reach), l.cell(center.X+reach)
		y0, y1 := l.cell(center.Y-reach), l.cell(center.Y+reach)
		for z, z1 := l.cell(center.Z-reach), l.cell(center.Z+reach); z <= z1; z++ {
			for y := y0; y <= y1; y++ {
				for x := x0; x <= x1; x++ {
					found = collect(found, g.buckets.Of(g.bucket(l.hash(x, y, z))), center, radius)
				}
			}
		}
	}
	return found
}

// collect writes every number and keeps those that overlap, which avoids a branch that no
// processor could predict.
func collect(found []int32, entries []entry, center geom.Vec, radius float64) []int32 {
	n := len(found)
	found = slices.Grow(found, len(entries))[:n+len(entries)]
	for i := range entries {
		e := &entries[i]
		reach := radius + e.radius
		found[n] = e.id
		n += int(math.Float64bits(geom.Displacement(e.center, center).Len2()-reach*reach) >> 63)
	}
	return found[:n]
}

// Reset empties the grid, keeping its memory.
func (g *Grid) Reset() {
	g.buckets.Reset(g.buckets.Len())
	g.places, g.count = g.places[:0], 0
	for i := range g.levels {
		g.levels[i].members, g.levels[i].largest = g.levels[i].members[:0], 0
	}
}

// CopyFrom makes g a copy of from, reusing g's memory.
func (g *Grid) CopyFrom(from *Grid) {
	g.buckets.CopyFrom(&from.buckets)
	g.places, g.unit, g.count = append(g.places[:0], from.places...), from.unit, from.count
	g.levels = slices.Grow(g.levels[:0], len(from.levels))[:len(from.levels)]
	for i, l := range from.levels {
		l.members = append(g.levels[i].members[:0], l.members...)
		g.levels[i] = l
	}
}

// Bytes returns about how much memory a copy takes.
func (g *Grid) Bytes() int { return g.buckets.Bytes() + 16*len(g.places) }

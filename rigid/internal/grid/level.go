package grid

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/lists"
)

const (
	cellWidth        = 4 // in the level's largest radius, so that a query meets two cells each way
	spheresPerBucket = 8 // the mean at which the table doubles

	// Places are kept as 16-bit counts of ticks, which wrap round every 16 cells. Spheres of another
	// cell in the same bucket therefore seldom seem near, and need no other test.
	cellBits  = 12
	cellTicks = 1 << cellBits

	// A query that reaches further than this is tested in float64, as wrapping would mislead it.
	maxReach = 2 * cellTicks

	// slack is added to each radius, in ticks. It covers the rounding of three coordinates.
	slack = 3
)

// level is a hash table of the spheres of one size.
type level struct {
	measures
	buckets lists.Lists[block]
}

type measures struct {
	exponent int
	perTick  float64 // 1 / the length of a tick
	largest  float64 // the largest radius since it was last empty
	count    int
}

func (l *level) ticks(x float64) int64 {
	const limit = 1 << 60
	return int64(math.Floor(geom.Larger(-limit, geom.Smaller(x*l.perTick, limit))))
}

// bucket hashes a cell by multiplying with large odd numbers, and keeping the high bits.
func (l *level) bucket(x, y, z int64) int32 {
	hash := uint64(x)*0x9E3779B97F4A7C15 + uint64(y)*0xC2B2AE3D27D4EB4F + uint64(z)*0xD6E8FEB86659FD93
	return int32(hash >> 32 * uint64(l.buckets.Len()) >> 32)
}

// put writes a sphere where it now belongs. One that is new to the table has the bucket −1.
func (l *level) put(id int32, s *sphere) {
	x, y, z := l.ticks(s.center.X), l.ticks(s.center.Y), l.ticks(s.center.Z)
	if bucket := l.bucket(x>>cellBits, y>>cellBits, z>>cellBits); bucket != s.bucket {
		if s.bucket >= 0 {
			l.vacate(s)
		}
		s.bucket, s.slot = bucket, l.freeSlot(bucket)
	}
	b, lane := &l.buckets.Of(s.bucket)[s.slot/lanes], s.slot%lanes
	b.xy[lane], b.zr[lane], b.ids[lane] = [2]int16{int16(x), int16(y)}, [2]int16{int16(z), l.radiusTicks(s.radius)}, id
	l.largest = geom.Larger(l.largest, s.radius)
}

func (l *level) radiusTicks(radius float64) int16 { return int16(radius*l.perTick) + 1 + slack }

// freeSlot returns the first free place in a bucket, after making one if need be.
func (l *level) freeSlot(bucket int32) int32 {
	blocks := l.buckets.Of(bucket)
	for k := range blocks {
		if lane := blocks[k].firstFree(); lane < lanes {
			return int32(k*lanes + lane)
		}
	}
	l.buckets.Append(bucket, block{ids: noIDs})
	return int32(len(blocks) * lanes)
}

// vacate frees a sphere's place, and drops the empty blocks at the end of its bucket.
func (l *level) vacate(s *sphere) {
	blocks := l.buckets.Of(s.bucket)
	blocks[s.slot/lanes].ids[s.slot%lanes] = -1
	for last := len(blocks) - 1; last >= 0 && blocks[last].ids == noIDs; last-- {
		l.buckets.RemoveAt(s.bucket, last)
		if last == 0 {
			l.buckets.Set(s.bucket, nil)
		}
	}
}

func (l *level) full() bool { return l.count >= spheresPerBucket*l.buckets.Len() }

// grow doubles the table.
func (l *level) grow(spheres []sphere) {
	old := l.buckets
	if old.Len() == 0 {
		l.buckets.Reset(1)
		return
	}
	l.buckets = lists.Lists[block]{}
	l.buckets.Reset(2 * old.Len())
	for bucket := range int32(old.Len()) {
		for _, b := range old.Of(bucket) {
			for _, id := range b.ids {
				if id >= 0 {
					spheres[id].bucket = -1
					l.put(id, &spheres[id])
				}
			}
		}
	}
}

func (l *level) empty() {
	l.buckets.Reset(0)
	l.largest = 0
}

func (l *level) overlapping(found []int32, center geom.Vec, radius float64, spheres []sphere) []int32 {
	span := (radius + l.largest) * l.perTick
	q := query{center: center, radius: radius, spheres: spheres, exact: !(span < maxReach)}
	x, y, z := l.ticks(center.X), l.ticks(center.Y), l.ticks(center.Z)
	if !q.exact {
		q.ticks = uint64(uint16(x)) | uint64(uint16(y))<<16 | uint64(uint16(z))<<32 | uint64(uint16(-l.radiusTicks(radius)))<<48
	}
	if across := 2*span/cellTicks + 1; !(across*across*across < float64(l.buckets.Len())) {
		for bucket := range int32(l.buckets.Len()) {
			found = q.collect(found, l.buckets.Of(bucket))
		}
		return found
	}
	reach := int64(span) + 2
	for cellZ := (z - reach) >> cellBits; cellZ <= (z+reach)>>cellBits; cellZ++ {
		for cellY := (y - reach) >> cellBits; cellY <= (y+reach)>>cellBits; cellY++ {
			for cellX := (x - reach) >> cellBits; cellX <= (x+reach)>>cellBits; cellX++ {
				if blocks := l.buckets.Of(l.bucket(cellX, cellY, cellZ)); len(blocks) > 0 {
					found = q.collect(found, blocks)
				}
			}
		}
	}
	return found
}

package solver

import "slices"

const (
	lanes = 4

	// minBatched is the fewest rows that repay being copied into batches.
	minBatched = 12

	// With this many rows, those of one body are kept a batch apart, so that the processor can start
	// on each batch before the last is done.
	minSpaced = 256
)

// batch is up to four rows that share no moving body, laid out for the AVX2 kernel.
type batch struct {
	// All that the mode SplitImpulse reads comes first.
	a, b                      [lanes]int32
	normal                    vectors
	speed, normalMass         numbers
	normalImpulse, lastNormal numbers

	radiusA, radiusB                    numbers
	friction, tangentMass               numbers
	slip, frictionImpulse, lastFriction vectors
}

type (
	numbers [lanes]float64
	vectors [3]numbers
)

func (v *vectors) set(lane int32, to vec) { v[0][lane], v[1][lane], v[2][lane] = to.X, to.Y, to.Z }
func (v *vectors) get(lane int32) vec     { return vec{X: v[0][lane], Y: v[1][lane], Z: v[2][lane]} }

// batches hold a system's rows while it is swept four rows at a time. Each body's rows stay in
// their order, and rows with no body in common do not affect each other, so the result is that of
// sweepRows, bit for bit.
type batches struct {
	timetable
	all []batch
}

// timetable says which batch each row, or each lever, is in.
type timetable struct {
	places  []int32 // by row: lanes times its batch, plus its lane
	changes []float64

	filled []uint8 // by batch
	ready  []int32 // by body: the first batch that may take its next row
}

// schedule places the rows, unless they have their places. It reports whether enough of them go side by side.
func (t *batches) schedule(s *System) bool {
	if len(t.places) == 0 {
		t.place(s, len(s.Rows), func(i int) (a, b int32) { return s.Rows[i].A, s.Rows[i].B })
		t.all = slices.Grow(t.all[:0], len(t.filled))[:len(t.filled)]
		idle := Row{A: s.Ground, B: s.Ground, normalMass: 1}
		for k, filled := range t.filled {
			for lane := int32(filled); lane < lanes; lane++ {
				t.all[k].put(lane, &idle)
			}
		}
	}
	return t.pays()
}

func (t *timetable) pays() bool { return 2*len(t.filled) <= len(t.places) }

// total adds up the changes of a sweep.
func (t *timetable) total() float64 {
	var sum changes
	places := t.places
	for ; len(places) >= lanes; places = places[lanes:] {
		sum.a, sum.b, sum.c, sum.d = sum.a+t.changes[places[0]], sum.b+t.changes[places[1]], sum.c+t.changes[places[2]], sum.d+t.changes[places[3]]
	}
	for _, place := range places {
		sum = sum.with(t.changes[place])
	}
	return sum.total()
}

// changes adds up those of rows, in their order. Each goes to the next of four sums, so that none waits for the last.
type changes struct{ a, b, c, d float64 }

func (c changes) with(next float64) changes { return changes{c.b, c.c, c.d, c.a + next} }
func (c changes) total() float64            { return c.a + c.b + c.c + c.d }

// place gives each row the first free place after the last rows of its bodies.
func (t *timetable) place(s *System, rows int, ends func(row int) (a, b int32)) {
	t.ready = slices.Grow(t.ready[:0], len(s.Bodies))[:len(s.Bodies)]
	clear(t.ready)
	t.filled = t.filled[:0]
	spacing, firstOpen := int32(1), int32(0)
	if rows >= minSpaced {
		spacing = 2
	}
	for i := range rows {
		a, b := ends(i)
		k := max(firstOpen, t.ready[a], t.ready[b])
		for int(k) < len(t.filled) && t.filled[k] == lanes {
			k++
		}
		for int(k) >= len(t.filled) {
			t.filled = append(t.filled, 0)
		}
		t.places = append(t.places, k*lanes+int32(t.filled[k]))
		t.filled[k]++
		t.ready[a], t.ready[b] = k+spacing, k+spacing
		t.ready[s.Ground] = 0
		for int(firstOpen) < len(t.filled) && t.filled[firstOpen] == lanes {
			firstOpen++
		}
	}
	t.changes = slices.Grow(t.changes[:0], lanes*len(t.filled))[:lanes*len(t.filled)]
}

// locate returns the batch and the lane of a place in a timetable.
func locate[Batch any](all []Batch, place int32) (*Batch, int32) {
	return &all[uint32(place)/lanes], int32(uint32(place) % lanes)
}

func (t *batches) put(row int, r *Row) {
	b, lane := locate(t.all, t.places[row])
	b.put(lane, r)
}

func (b *batch) put(lane int32, r *Row) {
	lane &= lanes - 1
	b.a[lane], b.b[lane], b.radiusA[lane], b.radiusB[lane] = r.A, r.B, r.RadiusA, r.RadiusB
	b.friction[lane], b.speed[lane], b.normalMass[lane], b.tangentMass[lane] = r.Friction, r.Speed, r.normalMass, r.tangentMass
	b.normalImpulse[lane], b.lastNormal[lane] = r.NormalImpulse, r.NormalImpulse
	b.normal.set(lane, r.Normal)
	b.slip.set(lane, r.Slip)
	b.frictionImpulse.set(lane, r.FrictionImpulse)
	b.lastFriction.set(lane, r.FrictionImpulse)
}

// putSplit readies a row for the mode SplitImpulse. It must have been put before.
func (t *batches) putSplit(row int, r *Row) {
	b, lane := locate(t.all, t.places[row])
	b.speed[lane], b.normalImpulse[lane], b.lastNormal[lane] = r.Speed, r.NormalImpulse, r.NormalImpulse
}

func (t *batches) impulse(row int) Impulse {
	b, lane := locate(t.all, t.places[row])
	return Impulse{b.normalImpulse[lane], b.frictionImpulse.get(lane)}
}

// sweep is sweepRows or sweepNormals for packed rows.
func (t *batches) sweep(bodies []Body, mode Mode, weight float64) (change float64) {
	if mode == SplitImpulse {
		sweepNormalsWide(&t.all[0], len(t.all), &bodies[0], &t.changes[0], weight)
	} else {
		sweepRowsWide(&t.all[0], len(t.all), &bodies[0], &t.changes[0], weight)
	}
	return t.total()
}

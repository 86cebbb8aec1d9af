package solver

import (
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// minBatchedLevers is the fewest levers that repay being copied into batches.
const minBatchedLevers = 32

// leverBatch is up to four levers that share no moving body, laid out for the AVX2 kernel.
type leverBatch struct {
	// All that the mode SplitImpulse reads comes first.
	a, b                      [lanes]int32
	normal, armA, armB        vectors
	speed, least, normalMass  numbers
	normalImpulse, lastNormal numbers
	tensorA, tensorB          tensors

	friction, tangentMass         numbers
	slip, coupling                vectors
	sticking                      tensors
	frictionImpulse, lastFriction vectors
}

type tensors [6]numbers

func (t *tensors) set(lane int32, to *geom.Sym) {
	t[0][lane], t[1][lane], t[2][lane], t[3][lane], t[4][lane], t[5][lane] = to.XX, to.YY, to.ZZ, to.XY, to.XZ, to.YZ
}

// leverBatches are to sweepLevers what batches are to sweepRows.
type leverBatches struct {
	timetable
	all []leverBatch
}

// schedule reports whether enough of the levers go side by side.
func (t *leverBatches) schedule(s *System) bool {
	if len(t.places) == 0 {
		t.place(s, len(s.Levers), func(i int) (a, b int32) { return s.Levers[i].A, s.Levers[i].B })
		store.Resize(&t.all, len(t.filled))
		idle := Lever{Row: Row{A: s.Ground, B: s.Ground, normalMass: 1, tangentMass: 1}}
		for k := 0; k < len(t.all) && t.pays(); k++ {
			for lane := int32(t.filled[k]); lane < lanes; lane++ {
				t.all[k].put(lane, &idle, s.Tensors)
			}
		}
	}
	return t.pays()
}

func (b *leverBatch) put(lane int32, l *Lever, inverse []geom.Sym) {
	lane &= lanes - 1
	b.a[lane], b.b[lane], b.speed[lane], b.least[lane] = l.A, l.B, l.Speed, l.Least
	b.friction[lane], b.normalMass[lane], b.tangentMass[lane] = l.Friction, l.normalMass, l.tangentMass
	b.normalImpulse[lane], b.lastNormal[lane] = l.NormalImpulse, l.NormalImpulse
	b.normal.set(lane, l.Normal)
	b.armA.set(lane, l.ArmA)
	b.armB.set(lane, l.ArmB)
	b.tensorA.set(lane, &inverse[l.A])
	b.tensorB.set(lane, &inverse[l.B])
	b.slip.set(lane, l.Slip)
	b.coupling.set(lane, l.coupling)
	b.sticking.set(lane, &l.sticking)
	b.frictionImpulse.set(lane, l.FrictionImpulse)
	b.lastFriction.set(lane, l.FrictionImpulse)
}

// pack copies the levers in. For the mode SplitImpulse they must have been packed before.
func (t *leverBatches) pack(s *System) {
	for i := range s.Levers {
		if b, lane := locate(t.all, t.places[i]); s.mode == SplitImpulse {
			b.speed[lane], b.normalImpulse[lane], b.lastNormal[lane] = s.Levers[i].Speed, s.Levers[i].NormalImpulse, s.Levers[i].NormalImpulse
		} else {
			b.put(lane, &s.Levers[i], s.Tensors)
		}
	}
}

func (t *leverBatches) impulse(lever int) Impulse {
	b, lane := locate(t.all, t.places[lever])
	return Impulse{b.normalImpulse[lane], b.frictionImpulse.get(lane)}
}

func (t *leverBatches) sweep(bodies []Body, mode Mode, weight float64) (change float64) {
	if mode == SplitImpulse {
		sweepLeverNormalsWide(&t.all[0], len(t.all), &bodies[0], &t.changes[0], weight)
	} else {
		sweepLeversWide(&t.all[0], len(t.all), &bodies[0], &t.changes[0], weight)
	}
	return t.total()
}

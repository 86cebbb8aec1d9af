package solver

import (
	"math/rand/v2"
	"testing"
)

func TestTheEnvelopeSolvesAnyGraphOfDampersAgainAndAgain(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 0))
	any := func() (x screw) {
		for d := range x {
			x[d] = r.NormFloat64()
		}
		return x
	}
	var e envelope
	for range 50 {
		s := newSystem(make([]float64, 2+r.IntN(12))...)
		blocks := make([]block, r.IntN(30))
		for k := range blocks {
			order := r.Perm(len(s.Own))
			blocks[k].ends = [2]int32{int32(1 + order[0]), int32(1 + order[1])}
		}
		e.plan(s, blocks)
		e.allot()
		for range 2 {
			slope, step, along := make([]screw, len(s.Bodies)), make([]screw, len(s.Bodies)), make([][2]screw, len(blocks))
			for i := 1; i < len(slope); i++ {
				slope[i] = any()
			}
			for k := range blocks {
				along[k] = [2]screw{any(), any()}
				e.add(blocks[k].ends[:], along[k][:], 100)
			}
			e.solve(slope, step)

			for k, b := range blocks { // slope + (1 + Jᵀ·G·J)·step is 0
				impulse := 100 * (along[k][0].Dot(&step[b.ends[0]]) + along[k][1].Dot(&step[b.ends[1]]))
				slope[b.ends[0]].AddScaled(&along[k][0], impulse)
				slope[b.ends[1]].AddScaled(&along[k][1], impulse)
			}
			for i := range slope {
				slope[i].AddScaled(&step[i], 1)
				near(t, "the square of what is left", slope[i].Dot(&slope[i]), 0, 1e-20)
			}
		}
	}
}

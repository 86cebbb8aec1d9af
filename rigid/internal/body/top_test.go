package body

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// turnByRK4 integrates the orientation itself, in many steps.
func turnByRK4(inverse geom.Sym, q quat, turn vec) quat {
	const steps = 20_000
	slope := func(q quat) quat {
		return q.Mul(quat{V: inverse.Apply(q.Normalize().Unrotate(turn)).Scale(0.5 / steps)})
	}
	add := func(q, d quat, share float64) quat { return quat{W: q.W + share*d.W, V: q.V.AddScaled(d.V, share)} }
	for range steps {
		a := slope(q)
		b := slope(add(q, a, 0.5))
		c := slope(add(q, b, 0.5))
		q = add(add(add(add(q, a, 1.0/6), b, 1.0/3), c, 1.0/3), slope(add(q, c, 1)), 1.0/6)
	}
	return q.Normalize()
}

func TestATopTurnsAsEulerSaysAndKeepsItsEnergyOverAnyTurn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	any := func() vec { return vec{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()} }
	for n := range 120 {
		moments := [...]vec{{X: 1, Y: 2, Z: 2.5}, {X: 1, Y: 1, Z: 1.5}, {X: 3, Y: 1, Z: 3}, {X: 1, Y: 1.000001, Z: 2}, {X: 30, Y: 1.1, Z: 1}}[n%5]
		diagonal, axes := geom.Sym{XX: moments.X, YY: moments.Y, ZZ: moments.Z}, geom.Identity.Turn(any().Scale(float64(n%2)))
		inverse, start := diagonal.Turned(axes), geom.Identity.Turn(any())
		own := [...]vec{any(), any(), any(), {X: 1}, {Y: 1, Z: 1e-9}, {Z: -1}}[n/20]
		top := newTop(inverse)
		energy := func(q quat, turn vec) float64 { return q.Unrotate(turn).Dot(inverse.Apply(q.Unrotate(turn))) }
		for _, size := range []float64{0.01, 0.3, 20, 1e6} {
			turn := start.Rotate(axes.Rotate(own)).Scale(size / inverse.Trace())
			end := top.tumble(start, turn)
			if change := energy(end, turn)/energy(start, turn) - 1; !(math.Abs(change) < 1e-13+1e-15*size) {
				t.Errorf("case %d, turn %g: the energy changed by %.2g", n, size, change)
			}
			if size > 20 {
				continue
			}
			if off := 2 * end.Mul(turnByRK4(inverse, start, turn).Inverse()).V.Len(); !(off < min(1e-5*size, 2e-5)) {
				t.Errorf("case %d, turn %g: off by %.2g rad", n, size, off)
			}
		}
	}
}

//go:build amd64 && !amd64.v3

// From GOAMD64=v3 on, the compiler fuses multiplications with additions, and the kernels do not.

package rigid

import (
	"math/rand/v2"
	"testing"

	"github.com/carom-sim/carom/rigid/internal/wide"
)

// sameWithoutKernels runs a world with the AVX2 kernels, and a clone of it with their plain twins.
func sameWithoutKernels(t *testing.T, l lab, time float64) {
	if !wide.Enabled {
		t.Skip("this processor has no AVX2")
	}
	plain := l.clone()
	l.run(time)
	wide.Enabled = false
	defer func() { wide.Enabled = true }()
	plain.run(time)
	sameBodies(t, l.World, plain.World)
}

func TestKernelsGiveTheBitsOfPlainGo(t *testing.T) {
	cloud := func(count int) lab {
		l := newLab(t, weightless, func(s *Settings) { s.Gravitation = Gravitation{Constant: 1e-3} })
		l.scatter(seeded(1), count, 4, func() BodyDef { return BodyDef{Material: gravel} })
		return l
	}
	resisted := newLab(t)
	resisted.room(v3{0.6, 1, 0.6})
	resisted.scatter(seeded(1), 60, 0.6, func() BodyDef {
		return BodyDef{Material: Material{Surface: Surface{Friction: 0.4, RollingResistance: 0.05, SpinResistance: 0.02}}}
	})
	t.Run("a pile in slabs", func(t *testing.T) { sameWithoutKernels(t, heap(t, 14, 7, 1), 0.6) })
	t.Run("a pile that falls asleep", func(t *testing.T) { sameWithoutKernels(t, heap(t, 5, 5, 1), 2) })
	t.Run("rolling resistance", func(t *testing.T) { sameWithoutKernels(t, resisted, 1) })
	t.Run("solids", func(t *testing.T) { sameWithoutKernels(t, rubble(t, 4, 3, 1), 0.4) })
	t.Run("a wall at rest", func(t *testing.T) { sameWithoutKernels(t, brickWall(t, 6, 5), 0.05) })
	t.Run("a vast net", func(t *testing.T) { sameWithoutKernels(t, net(t, 20), 0.1) })
	t.Run("a gas", func(t *testing.T) { sameWithoutKernels(t, gas(t, 11), 0.2) })
	t.Run("a periodic fluid", func(t *testing.T) { sameWithoutKernels(t, fluid(t, 3, 0.4, gravel), 2) })
	t.Run("exact gravitation", func(t *testing.T) { sameWithoutKernels(t, cloud(203), 0.05) })
	t.Run("the tree", func(t *testing.T) { sameWithoutKernels(t, cloud(1200), 0.02) })
	for seed := range 3 {
		t.Run("clutter", func(t *testing.T) { sameWithoutKernels(t, busy(t, rand.New(rand.NewPCG(uint64(seed), 1))), 0.7) })
	}
}

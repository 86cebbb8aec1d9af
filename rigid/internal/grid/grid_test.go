package grid

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/wide"
)

// Spheres of mixed sizes are added, moved and removed at random, and each query is compared with a
// look at every sphere.
func TestOverlappingMissesNothing(t *testing.T) {
	for _, c := range []struct {
		name                string
		side, spread, shift float64
	}{{"dense", 20, 1, 0}, {"mixed sizes", 200, 100, 0}, {"sparse", 3000, 2, 0}, {"far away", 30, 3, -1e9}} {
		t.Run(c.name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(1, 2))
			random := func() sphere {
				coordinate := func() float64 { return c.shift + c.side*r.Float64() }
				return sphere{center: geom.Vec{X: coordinate(), Y: coordinate(), Z: coordinate()}, radius: math.Pow(c.spread, r.Float64()) / 2}
			}
			var g, clone Grid
			present := make([]sphere, 1500)
			var overlaps, strays int
			for round := range 6000 {
				id, s := int32(r.IntN(len(present))), random()
				if g.Put(id, s.center, s.radius, s.radius); round%5 == 0 {
					g.Remove(id)
					s.radius = 0
				}
				if present[id] = s; round%100 == 0 {
					clone.CopyFrom(&g)
					g, clone = clone, g
				}
				q := random()
				if round%50 == 0 {
					q.radius *= 30
				}
				found := g.Overlapping(nil, q.center, q.radius)
				for id, s := range present {
					gap := s.center.Sub(q.center).Len()/(s.radius+q.radius) - 1
					switch listed := slices.Contains(found, int32(id)); {
					case s.radius == 0 && listed:
						t.Fatalf("sphere %d was found after its removal", id)
					case s.radius > 0 && gap < 0 && !listed:
						t.Fatalf("sphere %d was missed in round %d", id, round)
					case listed && gap > 0.03:
						strays++
					case listed:
						overlaps++
					}
				}
			}
			if strays > 200+overlaps/50 {
				t.Errorf("%d strays were found beside %d overlaps", strays, overlaps)
			}
		})
	}
}

func TestTheKernelCollectsWhatPlainGoDoes(t *testing.T) {
	if !wide.Enabled {
		t.Skip("this processor has no AVX2")
	}
	r, total := rand.New(rand.NewPCG(3, 4)), 0
	for range 2000 {
		blocks := make([]block, 1+r.IntN(4))
		for k := range blocks {
			for lane := range lanes {
				tick := func() int16 { return int16(r.Uint32()) }
				blocks[k].xy[lane], blocks[k].zr[lane] = [2]int16{tick(), tick()}, [2]int16{tick(), tick()}
				blocks[k].ids[lane] = r.Int32N(20) - 1
			}
		}
		query, plain, kernel := r.Uint64(), make([]int32, 4*lanes), make([]int32, 4*lanes)
		plain, kernel = plain[:collectPlain(plain, blocks, query)], kernel[:collectWide(&kernel[0], &blocks[0], len(blocks), query, &orders)]
		if total += len(plain); !slices.Equal(plain, kernel) {
			t.Fatalf("the kernel found %v, and plain Go %v", kernel, plain)
		}
	}
	if total == 0 {
		t.Error("nothing overlapped")
	}
}

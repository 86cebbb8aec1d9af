package nearby

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestFindsWhatASearchOfAllPairsDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var finder Finder
	for count, reach := range map[int]float32{few: farReach, 1500: crowdReach} {
		spheres := make([]mgl32.Vec4, count)
		for i := range spheres {
			spheres[i] = mgl32.Vec4{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5, 1.0 / 32}
		}
		finder.Reset(spheres)
		for i := 0; i < count; i += 7 {
			distance := func(j int32) float32 { return spheres[j].Sub(spheres[i]).Len() }
			var want, got []int32
			for j := range int32(count) {
				if int(j) != i && distance(j) < reach/32 {
					want = append(want, j)
				}
			}
			slices.SortFunc(want, func(a, b int32) int { return cmp.Compare(distance(a), distance(b)) })
			for _, n := range finder.Around(i) {
				got = append(got, n.Index)
			}
			if !slices.Equal(got, want[:min(len(want), Count)]) {
				t.Fatalf("among %d, sphere %d has neighbours %v, want %v", count, i, got, want)
			}
		}
	}
}

func TestANeighborFadesBeforeAnotherTakesItsPlace(t *testing.T) {
	spheres := []mgl32.Vec4{{0, 0, 0, 1}, {8, 0, 0, 1}, {-8.001, 0, 0, 1}}
	for len(spheres) < Count+2 {
		spheres = append(spheres, mgl32.Vec4{0, 2, 0, 1})
	}
	var finder Finder
	finder.Reset(spheres)
	if found := finder.Around(0); found[0].Weight != 1 || found[Count-1].Weight > 0.01 {
		t.Errorf("the neighbours are %v", found)
	}
}

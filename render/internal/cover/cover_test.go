package cover

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestMaskAgreesWithEachPixel(t *testing.T) {
	const width, height = 200, 50
	var m Mask
	m.Reset(width, height)
	m.Cover(70.2, 20.1, 66.3)
	for i := range width * height {
		x, y := float64(i%width)+0.5, float64(i/width)+0.5
		if got, want := m.Hides(float32(x), float32(y), 0.4), math.Hypot(x-70.2, y-20.1) < 66.3; got != want {
			t.Fatalf("the pixel at %g, %g is hidden: %v", x, y, got)
		}
	}
	if !m.Hides(64, 0, 30) || !m.Hides(-50, 20, 10) || m.Hides(120, 20, 30) || m.Hides(0, 0, math.MaxFloat32) {
		t.Error("a square is judged wrongly")
	}
}

func TestSortIsStable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	items := make([]uint64, 1000)
	for i := range items {
		items[i] = random.Uint64() & 0x81810181_ffffffff
	}
	want := slices.Clone(items)
	slices.SortStableFunc(want, func(a, b uint64) int { return cmp.Compare(a>>32, b>>32) })
	if new(Sorter).Sort(items); !slices.Equal(items, want) {
		t.Error("the order differs from that of a stable sort")
	}
}

package pack

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// scatter returns spheres of radius 1 at random in a cube that they fill a share of.
func scatter(count int, share float64) ([]Sphere, Space, *rand.Rand) {
	random, side := rand.New(rand.NewPCG(1, 2)), math.Cbrt(float64(count)*4/3*math.Pi/share)
	spheres := make([]Sphere, count)
	for i := range spheres {
		spheres[i] = Sphere{mgl64.Vec3{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}.Mul(side - 2), 1}
	}
	return spheres, Space{Size: mgl64.Vec3{side, side, side}, Free: func(mgl64.Vec3, float64) bool { return true }}, random
}

func TestSeparate(t *testing.T) {
	spheres, space, random := scatter(1000, 0.49)
	if !Separate(spheres, space, random) {
		t.Fatal("they jam")
	}
	for i, a := range spheres {
		for _, b := range spheres[:i] {
			if a.Center.Sub(b.Center).Len() < 2 || space.confine(a.Center, 1) != a.Center {
				t.Fatalf("%v overlaps %v, or a side", a, b)
			}
		}
	}
	if Separate(scatter(300, 0.7)) {
		t.Error("they fill 70% at random")
	}
}

func BenchmarkSeparate(b *testing.B) {
	for b.Loop() {
		if !Separate(scatter(100_000, 0.5)) {
			b.Fatal("they jam")
		}
	}
}

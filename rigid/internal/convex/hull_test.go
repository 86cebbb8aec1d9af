package convex

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

func randomVec(r *rand.Rand) vec {
	return vec{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()}
}

func TestTheHullOfALatticeIsABoxAtAnyTurnAndPrecision(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for trial := range 60 {
		turn, points := geom.Identity.Turn(randomVec(r).Scale(float64(min(trial/2, 1)))), []vec{}
		for k := range 125 {
			p := turn.Rotate(vec{X: float64(k % 5), Y: float64(k/5%5) / 2, Z: float64(k/25) / 4})
			if trial%2 == 1 {
				p = vec{X: float64(float32(p.X)), Y: float64(float32(p.Y)), Z: float64(float32(p.Z))}
			}
			points = append(points, p)
		}
		r.Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
		s, err := NewHull(points)
		if err != nil || len(s.Vertices) != 8 || len(s.Faces) != 6 {
			t.Fatalf("trial %d: %v, %+v", trial, err, s)
		}
		want := NewBox(vec{X: 2, Y: 1, Z: 0.5}).Inertia.Turned(turn)
		if off := s.Inertia.AddScaled(want, -1); math.Abs(s.Volume-8)+math.Abs(off.XX)+math.Abs(off.XY)+math.Abs(off.ZZ) > 1e-5 {
			t.Errorf("trial %d: volume %v, inertia off by %v", trial, s.Volume, off)
		}
	}
}

func TestAHullHoldsItsPointsAndRefusesTooMany(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	var points []vec
	for _, count := range []int{4, 20, MaxVertices, MaxVertices + 1, 20_000} {
		for len(points) < count {
			p, _ := randomVec(r).Direction()
			points = append(points, p)
		}
		s, err := NewHull(points)
		if (err != nil) != (count > MaxVertices) {
			t.Fatalf("%d points: %v", count, err)
		}
		for k := 0; err == nil && k < count; k++ {
			if _, distance, _ := s.Nearest(points[k]); math.Abs(distance) > 1e-5 {
				t.Fatalf("%d points: one is %g from the surface", count, distance)
			}
		}
	}
	for _, flat := range [][]vec{{{}, {}, {}, {}}, {{}, {X: 1}, {X: 2}, {X: 3}}, {{}, {X: 1}, {Y: 1}, {X: 1, Y: 1, Z: 1e-9}}} {
		if _, err := NewHull(flat); !errors.Is(err, ErrFlat) {
			t.Errorf("%v gave %v", flat, err)
		}
	}
}

// The distance of a convex solid is the most that p lies beyond its support in any direction.
func TestNearestAgreesWithSupport(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	hull, _ := NewHull([]vec{randomVec(r), randomVec(r), randomVec(r), randomVec(r), randomVec(r), randomVec(r)})
	for k, s := range []*Solid{NewBox(vec{X: 1, Y: 0.5, Z: 2}), NewCapsule(vec{X: -1}, vec{Y: 1}, 0.5), NewCylinder(1, 1.5, 0), NewCone(1, 3), NewCone(2, 0.5), hull} {
		for range 500 {
			p := randomVec(r)
			normal, distance, _ := s.Nearest(p)
			if got := p.Sub(s.Support(normal)).Dot(normal); math.Abs(got-distance) > 1e-12 {
				t.Fatalf("solid %d at %v: distance %v, but %v along its normal", k, p, distance, got)
			}
			for range 30 {
				if way, _ := randomVec(r).Direction(); p.Sub(s.Support(way)).Dot(way) > distance+1e-12 {
					t.Fatalf("solid %d at %v: %v parts them by more than %v", k, p, way, distance)
				}
			}
		}
	}
}

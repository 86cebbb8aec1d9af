package manifold

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-sim/carom/rigid/internal/convex"
	"github.com/carom-sim/carom/rigid/internal/geom"
)

var trials = flag.Int("trials", 150, "random poses for each pair of shapes")

func randomVec(r *rand.Rand) vec {
	return vec{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()}
}

var kinds = []string{"box", "hull", "capsule", "ball", "cylinder", "cone", "triangle"}

func randomSolid(r *rand.Rand, kind string) *convex.Solid {
	length := func() float64 { return math.Pow(10, -1.3*r.Float64()) }
	switch kind {
	case "box":
		return convex.NewBox(vec{X: length(), Y: length(), Z: length()})
	case "capsule":
		return convex.NewCapsule(vec{Y: -length()}, vec{Y: length()}, length())
	case "ball":
		return convex.NewCapsule(vec{}, vec{}, length())
	case "cylinder":
		return convex.NewCylinder(length(), 2*length(), 0)
	case "cone":
		return convex.NewCone(length(), 2*length())
	case "triangle":
		s := new(convex.Solid)
		s.SetTriangle(randomVec(r), randomVec(r), randomVec(r))
		return s
	}
	points := make([]vec, 5+r.IntN(40))
	for k := range points {
		points[k] = randomVec(r).Scale(0.3)
	}
	s, _ := convex.NewHull(points)
	return s
}

// randomTurn is often square to the axes, or all but so, where features lie flat on each other.
func randomTurn(r *rand.Rand) geom.Quat {
	if r.IntN(2) == 0 {
		return geom.Identity.Turn(randomVec(r).Scale(3))
	}
	square := geom.Identity.Turn(vec{X: math.Pi / 2 * float64(r.IntN(4))}).Turn(vec{Y: math.Pi / 4 * float64(r.IntN(8))})
	return square.Turn(randomVec(r).Scale(math.Pow(10, -1-12*r.Float64()*r.Float64())))
}

func distanceFrom(s *Side, p vec) float64 {
	p = s.Turn.Unrotate(p.Sub(s.Position))
	if s.Solid.Volume == 0 && math.Abs(s.Solid.Faces[0].Normal.Dot(p)-s.Solid.Faces[0].Offset) == 0 {
		return 0
	}
	_, distance, _ := s.Solid.Nearest(p)
	return distance
}

func eachPair(t *testing.T, test func(t *testing.T, r *rand.Rand, a, b *Side, size float64) error) {
	for i, kindA := range kinds[:len(kinds)-1] {
		for j, kindB := range kinds {
			t.Run(kindA+" on "+kindB, func(t *testing.T) {
				faults := 0
				for trial := range *trials {
					r := rand.New(rand.NewPCG(uint64(trial), uint64(10*i+j)))
					a, b := Side{Solid: randomSolid(r, kindA), Turn: randomTurn(r)}, Side{Solid: randomSolid(r, kindB), Turn: randomTurn(r)}
					if err := test(t, r, &a, &b, min(a.Solid.Size, b.Solid.Size)); err != nil {
						if faults++; faults < 3 {
							t.Errorf("trial %d: %v", trial, err)
						}
					}
				}
				if faults > 0 {
					t.Errorf("%d faults", faults)
				}
			})
		}
	}
}

// A positive separation proves that two solids are apart, and a point in both that they touch. So if an
// approach ends at such a point, it has found the first touch.
func TestAnApproachEndsWhereBothSolidsAre(t *testing.T) {
	var m Manifold
	eachPair(t, func(t *testing.T, r *rand.Rand, a, b *Side, size float64) error {
		way, _ := randomVec(r).Direction()
		a.Position = b.Turn.Rotate(b.Solid.Center).Sub(a.Turn.Rotate(a.Solid.Center)).AddScaled(way, 10)
		q := Query{Size: size, Margin: 0.01 * size, Enough: 1}
		for n := 0; ; n++ {
			m.Find(a, b, q)
			if m.Separation < 1e-10*size {
				break
			}
			if n == 100 {
				return fmt.Errorf("still %g apart", m.Separation)
			}
			a.Position = a.Position.AddScaled(way, -m.Separation/m.Axis.Dot(way))
		}
		normal, start := m.Axis, a.Position
		for _, depth := range []float64{0, 1e-5, 1e-3, 0.02} {
			a.Position = start.AddScaled(normal, -depth*size)
			m.Find(a, b, q)
			slack := (3e-6 + 0.1*depth) * size
			if len(m.Spots) == 0 || m.Deepest().Gap > m.Separation/2+slack || m.Separation < -depth*size-slack {
				return fmt.Errorf("at depth %g the separation is %g, with %d spots", depth, m.Separation/size, len(m.Spots))
			}
			for _, s := range m.Spots {
				off := max(distanceFrom(a, s.Point), distanceFrom(b, s.Point.AddScaled(s.Normal, -s.Gap)))
				again := s
				again.Measure()
				if off > 2*(math.Abs(s.Gap)+sameSpot*size) || s.Gap < -depth*size-slack || math.Abs(again.Gap-s.Gap) > slack || again.Normal.Dot(s.Normal) < 0.9999 {
					return fmt.Errorf("at depth %g a spot of kinds %d and %d is %g off the solids, with a gap of %g, or again %g", depth, s.A.Kind, s.B.Kind, off/size, s.Gap/size, again.Gap/size)
				}
			}
		}
		return nil
	})
}

func TestNoPairMeetsWithinItsSafeTime(t *testing.T) {
	var m, later Manifold
	eachPair(t, func(t *testing.T, r *rand.Rand, a, b *Side, size float64) error {
		a.Position, a.Velocity, a.Spin, b.Spin = randomVec(r).Scale(0.7), randomVec(r).Scale(3), randomVec(r), randomVec(r)
		q, accel := Query{Size: size, Enough: 10}, randomVec(r)
		m.Find(a, b, q)
		const while = 0.5
		limits := Limits{
			Accel: accel, Wobble: a.Spin.Len2()*a.Solid.Reach + b.Spin.Len2()*b.Solid.Reach,
			Speed: a.Velocity.Len() + accel.Len()*while + a.Spin.Len()*a.Solid.Reach + b.Spin.Len()*b.Solid.Reach,
		}
		for k := 1; k <= 4 && m.Separation > 0; k++ {
			time := min(m.SafeTime(0, while, &limits), while) * float64(k) / 4
			movedA, movedB := *a, *b
			movedA.Position = a.Position.AddScaled(a.Velocity.AddScaled(accel, time/2), time)
			movedA.Turn, movedB.Turn = a.Turn.Turn(a.Spin.Scale(time)), b.Turn.Turn(b.Spin.Scale(time))
			later.Find(&movedA, &movedB, q)
			if later.Separation < -1e-6*size {
				return fmt.Errorf("after %g s they overlap by %g", time, -later.Separation/size)
			}
		}
		return nil
	})
}

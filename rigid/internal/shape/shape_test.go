package shape

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

func xyz(x, y, z float64) vec { return vec{X: x, Y: y, Z: z} }

func gaussian(r *rand.Rand) vec { return xyz(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()) }

// terrain is a mesh of unit squares from −3 to 3. No vertex is shared by index, as in an STL file.
func terrain(height func(x, z float64) float64) *Mesh {
	var vertices []vec
	var triangles [][3]int32
	for n := range 36 {
		first := int32(len(vertices))
		for corner := range 4 {
			x, z := float64(n%6-3+corner%2), float64(n/6-3+corner/2)
			vertices = append(vertices, xyz(x, height(x, z), z))
		}
		triangles = append(triangles, [3]int32{first, first + 1, first + 3}, [3]int32{first, first + 3, first + 2})
	}
	return NewMesh(vertices, triangles)
}

var (
	level  = terrain(func(_, _ float64) float64 { return 0 })
	ridge  = terrain(func(x, _ float64) float64 { return -0.75 * math.Abs(x) })
	valley = terrain(func(x, _ float64) float64 { return 0.75 * math.Abs(x) })
	cup    = NewLathe([]vec{{}, {X: 1}, {X: 2, Y: 1}, {X: 2, Y: 2}})

	shapes = map[string]Shape{
		"plane": &Plane{Normal: xyz(0.6, 0.8, 0)}, "capsule": &Capsule{From: xyz(0, -1, 0), To: xyz(0, 1, 0), Radius: 0.5},
		"bowl": &Bowl{Radius: 3}, "room": &Room{Half: xyz(1, 2, 3)}, "box": &Box{Half: xyz(1, 0.5, 2)}, "lathe": cup, "mesh": valley,
	}
)

func distanceTo(s Shape, p vec) float64 {
	distance := math.Inf(1)
	for _, feature := range s.Near(nil, p, 100) {
		distance = min(distance, s.Nearest(feature, p).Distance)
	}
	return distance
}

func TestDistances(t *testing.T) {
	for _, c := range []struct {
		shape string
		p     vec
		want  float64
	}{
		{"plane", xyz(-5, 0, 9), -3},
		{"capsule", xyz(3, 0.2, 4), 4.5}, {"capsule", xyz(0, 5, 3), 4.5}, {"capsule", vec{}, -0.5},
		{"bowl", vec{}, 3}, {"bowl", xyz(3, 4, 0), -2},
		{"room", xyz(0, -1.75, 0), 0.25}, {"room", xyz(0, 0, 4), -1},
		{"box", xyz(0, 2, 0), 1.5}, {"box", xyz(4, 4.5, 1), 5}, {"box", xyz(-3, 3.5, 8), 7}, {"box", xyz(0.9, 0, 0), -0.1},
		{"lathe", xyz(0, 0.5, 0), 0.5}, {"lathe", xyz(3, 6, 4), 5}, {"lathe", xyz(0, 0, -2), math.Sqrt2 / 2},
		{"mesh", xyz(0, 1, 0.3), 0.8}, {"mesh", xyz(0, -1, 0.3), 1}, {"mesh", xyz(0, -3, 7), 5},
	} {
		if got := distanceTo(shapes[c.shape], c.p); math.Abs(got-c.want) > 1e-14 {
			t.Errorf("the %s is %v from %v, want %v", c.shape, got, c.p, c.want)
		}
	}
}

// The search for impacts rests on this bound: if it fails, bodies tunnel.
func TestNearestBoundsTheDistanceEverywhere(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for name, s := range shapes {
		for range 500 {
			p := gaussian(r).Scale(1.5)
			for _, feature := range s.Near(nil, p, 2) {
				seen, move := s.Nearest(feature, p), gaussian(r).Scale(math.Pow(10, -4*r.Float64()))
				least := seen.Distance + seen.Normal.Dot(move) - seen.Bend*move.Len2()/2
				if got := s.Nearest(feature, p.Add(move)).Distance; got < least-1e-12 || math.Abs(seen.Normal.Len()-1) > 1e-14 {
					t.Fatalf("feature %d of the %s is %+v from %v, but %v away after a move of %v", feature, name, seen, p, got, move)
				}
			}
		}
	}
}

func TestNearAndBoundsMissNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 0))
	for name, s := range shapes {
		for range 500 {
			p, reach := gaussian(r).Scale(2), 2*r.Float64()
			distance, found := distanceTo(s, p), s.Near([]int32{-7}, p, reach)
			if found[0] != -7 || (len(found) > 1) != (distance < reach) {
				t.Fatalf("the %s is %v from %v, and within %v Near gives %v", name, distance, p, reach, found)
			}
			if bounds, bounded := s.Bounds(); bounded && math.Sqrt(bounds.Distance2(p)) > max(distance, 0)+1e-14 {
				t.Fatalf("the %s is nearer to %v than its bounds %v", name, p, bounds)
			}
		}
	}
}

// showing returns the different normals of the features that a sphere touches and that are not hidden.
func showing(s Shape, p vec, radius float64) (normals []vec) {
	for _, feature := range s.Near(nil, p, radius) {
		seen := s.Nearest(feature, p)
		known := slices.ContainsFunc(normals, func(n vec) bool { return n.Sub(seen.Normal).Len() < 1e-9 })
		if !known && !s.Hidden(feature, p, seen, 0) {
			normals = append(normals, seen.Normal)
		}
	}
	return normals
}

func TestOnlyTrueContactsShow(t *testing.T) {
	for name, c := range map[string]struct {
		shape Shape
		p     vec
		want  int
	}{
		"over a vertex":      {level, xyz(0, 0.5, 0), 1},
		"beside a seam":      {level, xyz(0.01, 0.5, 0.3), 1},
		"past the border":    {level, xyz(3.3, 0.4, 0.01), 1},
		"on a ridge":         {ridge, xyz(0.1, 0.49, 0.02), 1},
		"in a valley":        {valley, xyz(0, 0.625, 0.02), 2},
		"in a lathe's angle": {cup, xyz(0.8, 0.5, 0), 2},
		"round its outside":  {cup, xyz(0, 0.85, 2.48), 1},
		"in a cone's tip":    {NewLathe([]vec{{}, {X: 4, Y: 3}}), xyz(0, 0.625, 0), 4},
	} {
		if got := showing(c.shape, c.p, 0.55); len(got) != c.want {
			t.Errorf("%s: the normals are %v, want %d", name, got, c.want)
		}
	}
}

func TestBeyondCarriesAFacePastItsEdge(t *testing.T) {
	box, start := shapes["box"], xyz(0.9, 1, 0)
	if got := box.Beyond(0, start, box.Nearest(0, start), xyz(5, 0.25, 0)); got.Distance != -0.25 || got.Normal != xyz(0, 1, 0) {
		t.Errorf("past the box's top: %+v", got)
	}
	wall, start := int32(2*featuresPerSegment), xyz(1.5, 1.9, 0)
	got := cup.Beyond(wall, start, cup.Nearest(wall, start), xyz(1.68, 9, 0.49))
	if math.Abs(got.Distance-0.25) > 1e-14 || got.Normal.Sub(xyz(-0.96, 0, -0.28)).Len() > 1e-14 {
		t.Errorf("above the cup's wall: %+v", got)
	}
}

func TestTheTreeFindsWhatAPlainSearchFinds(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 0))
	for _, count := range []int{0, 1, 2, 500} {
		boxes := make([]Bounds, count)
		for i := range boxes {
			boxes[i] = Around(gaussian(r), r.Float64()*r.Float64()).Placed(gaussian(r), geom.Identity.Turn(gaussian(r)))
		}
		tree := NewTree(boxes)
		for range 100 {
			p, reach := gaussian(r), r.Float64()
			var want []int32
			for i := range boxes {
				if boxes[i].Distance2(p) <= reach*reach {
					want = append(want, int32(i))
				}
			}
			got := tree.Near(nil, p, reach)
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Fatalf("among %d boxes it finds %v, want %v", count, got, want)
			}
		}
	}
}

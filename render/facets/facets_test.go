package facets

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// volume is positive only if the triangles are wound outwards. It also checks that normals agree
// with the winding.
func volume(t *testing.T, s Surface) (sum float64) {
	t.Helper()
	for corners := range slices.Chunk(s.Indices, 3) {
		a, b, c := s.Vertices[corners[0]], s.Vertices[corners[1]].Position, s.Vertices[corners[2]].Position
		if b.Sub(a.Position).Cross(c.Sub(a.Position)).Dot(a.Normal) < -1e-7 {
			t.Fatalf("the normal at %v is against the winding", a.Position)
		}
		sum += float64(a.Position.Dot(b.Cross(c))) / 6
	}
	return sum * s.Scale * s.Scale * s.Scale
}

func TestSurfacesEncloseTheirVolumes(t *testing.T) {
	profile := []mgl64.Vec2{{0, 10}, {2, 10}, {2, 10}, {2, 13}, {0, 13}}
	can, rims := Lathe(profile)
	slices.Reverse(profile)
	reversed, _ := Lathe(profile)
	for want, surfaces := range map[float64][]Surface{8: {Cube()}, 4 * math.Pi / 3: {Ball(96)}, 12 * math.Pi: {can, reversed}} {
		for _, s := range surfaces {
			if got := volume(t, s); math.Abs(got/want-1) > 0.005 {
				t.Errorf("a volume is %g, want %g", got, want)
			}
		}
	}
	if len(rims) != 4 {
		t.Errorf("a can has the rims %v", rims)
	}
}

func TestMeshIsSmoothOnlyAcrossGentleBends(t *testing.T) {
	for rise, want := range map[float64]int{0.2: 4, 2: 6} {
		a, b := mgl64.Vec3{0, 0, 0}, mgl64.Vec3{0, 0, 1}
		s := Mesh([][3]mgl64.Vec3{{a, b, {1, 0, 0}}, {b, a, {-1, rise, 0}}, {a, a, b}})
		if len(s.Vertices) != want || len(s.Indices) != 6 {
			t.Errorf("with a rise of %g there are %d vertices and %d corners, want %d and 6", rise, len(s.Vertices), len(s.Indices), want)
		}
	}
}

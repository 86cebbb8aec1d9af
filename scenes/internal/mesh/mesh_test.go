package mesh

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func area(m Mesh) (sum float64) {
	for _, t := range m.Triangles {
		a, b, c := m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]
		sum += b.Sub(a).Cross(c.Sub(a)).Len() / 2
	}
	return sum
}

const (
	square  = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n"
	textSTL = "solid vertex\r\nfacet normal 0 0 0\r\n outer loop\r\n  VERTEX 0 0 0\r\n  vertex 2,0 0 0\r\n  vertex 0 2e0 0\r\n endloop\r\nendfacet\r\nendsolid\r\n"
)

func binarySTL(header string, count uint32, triangles int) string {
	data := binary.LittleEndian.AppendUint32(fmt.Appendf(nil, "%-80s", header), count)
	for range triangles {
		data, _ = binary.Append(data, binary.LittleEndian, []float32{0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 2, 0})
		data = append(data, 0, 0)
	}
	return string(data)
}

func TestFormsOfRealFiles(t *testing.T) {
	for name, data := range map[string]string{
		"a quad.obj":           square + "f 1 2 3 4",
		"negative indices.OBJ": "v 9 9 9\n" + square + "f -4 -3 -2 -1\n",
		"extras.obj":           "mtllib gone.mtl\no a\\\n" + square + "vt 0 0\nvn 0 0 1\ns off\nl 1 2\nf 1/1/1 2//1 3/1 4 # note\n",
		"continued.obj":        square + "f 1 2 \\\r\n 3 \\\r\n 4\r\n",
		"faces first.obj":      "f 1 2 3 4\n" + square,
		"concave.obj":          "v 0 0 0\nv 4 0 0\nv 1 0 1\nv 0 0 4\nf 2 3 4 1\n",
		"a bridged hole.obj":   "v 0 0 0\nv 4 0 0\nv 4 2 0\nv 0 2 0\nv 0.5 0.5 0\nv 0.5 1.75 0\nv 3.7 1.75 0\nv 3.7 0.5 0\nf 1 2 3 4 1 5 6 7 8 5\n",
		"two solids.stl":       textSTL + textSTL,
		"binary.stl":           binarySTL("", 2, 2),
		"says solid.STL":       binarySTL("solid facet", 2, 2) + "\n",
		"stale count.stl":      binarySTL("", 1, 2),
		"no count.stl":         binarySTL("", 0, 2),
	} {
		if m, err := Read([]byte(data), name[len(name)-4:]); err != nil || math.Abs(area(m)-4) > 1e-12 {
			t.Errorf("%s: area %v, %v; want 4", name, area(m), err)
		}
	}
}

func TestStarsKeepTheirArea(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		corners, obj, face, want := 4+random.IntN(40), "", "f", 0.0
		radii := make([]float64, corners)
		for i := range radii {
			radii[i] = 0.05 + random.Float64()
		}
		for i, r := range radii {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
			obj, face = obj+fmt.Sprintf("v %v %v %v\n", 0.6*r*cos, r*sin, -0.8*r*cos), face+fmt.Sprint(" ", i+1)
			want += r * radii[(i+1)%corners] * math.Sin(2*math.Pi/float64(corners)) / 2
		}
		if m, err := Read([]byte(obj+face), ".obj"); err != nil || math.Abs(area(m)-want) > 1e-12 {
			t.Fatalf("area %v, %v; want %v for\n%s", area(m), err, want, obj)
		}
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range [][3]string{
		{".stl", binarySTL("solid a", 3, 2), "truncated"}, {".stl", binarySTL("", 2, 2)[:60], "truncated"},
		{".stl", binarySTL("", 1<<30, 2), "truncated"},
		{".stl", textSTL[:70], "truncated"}, {".stl", strings.TrimSuffix(textSTL, "endsolid\r\n"), "truncated"},
		{".stl", strings.Repeat("hello ", 50), "not an STL"}, {".obj", square + "f 1 2 9\n", "5:1: this face uses vertex 9"},
		{".obj", square + "f 0 1 2\n", "count from 1"}, {".obj", square + "f 1 2", "truncated"}, {".obj", "v 0 nan 0\n", "finite"},
		{".obj", square, "no faces"}, {".obj", "\x01\x02\x00\x03\x04", "not an OBJ"}, {".fbx", "a", ".ply or .glb"},
		{".obj", square + "f" + strings.Repeat(" 1", MaxCorners+1), "at most"},
	} {
		expectMistake(t, c[0], c[1], c[2])
	}
}

func expectMistake(t *testing.T, extension, data, want string) {
	t.Helper()
	if _, err := Read([]byte(data), extension); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.30q gives %v, want %q", data, err, want)
	}
}

// facing returns the sum of the triangles' areas along Z, which shows the way that they run.
func facing(m Mesh) (sum float64) {
	for _, t := range m.Triangles {
		a, b, c := m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]
		sum += b.Sub(a).Cross(c.Sub(a))[2] / 2
	}
	return sum
}

func fuzz(f *testing.F, extension string, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) { checkAnyFile(t, data, extension) })
}

func checkAnyFile(t *testing.T, data []byte, extension string) {
	m, err := Read(data, extension)
	if area(m); (err == nil) != (len(m.Triangles) > 0) { // area panics at an index out of range
		t.Errorf("%d triangles, and %v", len(m.Triangles), err)
	}
	if i := slices.IndexFunc(m.Vertices, func(p mgl64.Vec3) bool { return !isFinite(p) }); i >= 0 {
		t.Errorf("vertex %d is %v", i, m.Vertices[i])
	}
}

func FuzzOBJ(f *testing.F) { fuzz(f, ".obj", square+"v 1 1 0\nf 1 2 \\\n 3 -1 4/1/1\n") }
func FuzzSTL(f *testing.F) { fuzz(f, ".stl", textSTL, binarySTL("solid", 1, 1)) }

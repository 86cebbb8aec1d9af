package shapes

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

// samples has an obstacle of each shape that a scene can name, which a ray down x = 0.3, z = 0.1 meets.
var samples = map[string]string{
	"plane":    "normal: [1, 2, 0]",
	"box":      "size: [1, 2, 3]",
	"sphere":   "radius: 1",
	"capsule":  "from: [-1, 0, 0], to: [1, 0, 0], radius: 0.5",
	"cylinder": "radius: 0.5, length: 2",
	"cone":     "radius: 0.5, length: 1",
	"hull":     "points: [[0, 2, -1], [0, 2, 1], [1, 1, 0], [0, 0, 0]]",
	"lathe":    "profile: [[0.1, 0], [1, 2]]",
	"track":    "section: rails, gauge: 0.2, radius: 0.05, path: [[-1, 0, 0], [0.3, 0.2, 0], [1, 1, 0]]",
	"mesh":     "file: sample.obj",
}

func TestTheBoundsRayAndTrianglesOfEveryShapeAgree(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "sample.obj"), []byte("v 0 2 -1\nv 0 2 1\nv 1 1 0\nf 1 2 3\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	fields := scenes.Fields(scenes.Obstacle{})
	for _, name := range fields[slices.IndexFunc(fields, func(f scenes.Field) bool { return f.Key == "shape" })].Choices {
		t.Run(name, func(t *testing.T) {
			if samples[name] == "" {
				t.Fatal("samples has none of this shape")
			}
			shape := build(t, folder, fmt.Sprintf("obstacles: [{shape: %s, %s}]", name, samples[name]))
			ray, onTriangles := Ray{mgl64.Vec3{0.3, 10, 0.1}, mgl64.Vec3{0, -1, 0}}, Miss
			center, radius := Extent(shape)
			surface := shape.Surface(5)
			for _, corners := range surface.Triangles() {
				onTriangles = Nearer(onTriangles, ray.Triangle(corners))
				if far := corners[0].Sub(center).Len(); radius > 0 && far > 1.001*radius {
					t.Fatalf("a corner is %g from the middle, and the extent is %g", far, radius)
				}
			}
			if met := shape.Meet(ray); !(math.Abs(met.Distance-onTriangles.Distance) < 0.01) {
				t.Errorf("the ray meets the shape after %g, and its triangles after %g", met.Distance, onTriangles.Distance)
			}
		})
	}
}

func build(t *testing.T, folder, text string) Shape {
	document, err := scenes.NewDocument(filepath.Join(folder, "scene.yaml"), []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	scene, err := document.Scene()
	if err != nil {
		t.Fatal(err)
	}
	def, err := scene.ObstacleDef(scene.Obstacles[0])
	if err != nil {
		t.Fatal(err)
	}
	return Of(def.Shape)
}

package pick

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/rigid"
)

func sight(origin, direction mgl64.Vec3) Sight {
	return Sight{Ray{Origin: origin, Direction: direction}, func(mgl64.Vec3) float64 { return 0.001 }}
}

func newWorld(t *testing.T) *rigid.World {
	w, err := rigid.NewWorld(rigid.DefaultSettings())
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestARayFromAboveMeetsEachShapeAtItsSurface(t *testing.T) {
	mesh, err := rigid.NewMesh([]mgl64.Vec3{{0, 2, -1}, {0, 2, 1}, {1, 2, 0}}, [][3]int32{{0, 1, 2}})
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		shape  rigid.Shape
		height float64 // at x = 0.6; NaN for a miss
	}{
		"plane":         {rigid.Plane{Normal: mgl64.Vec3{1, 1, 0}}, -0.6},
		"ceiling":       {rigid.Plane{Normal: mgl64.Vec3{0, -1, 0}}, math.NaN()},
		"box":           {rigid.Box{Size: mgl64.Vec3{2, 4, 2}}, 2},
		"narrow box":    {rigid.Box{Size: mgl64.Vec3{1, 4, 2}}, math.NaN()},
		"hollow box":    {rigid.Box{Size: mgl64.Vec3{2, 4, 2}, Hollow: true}, -2},
		"sphere":        {rigid.Sphere{Radius: 1}, 0.8},
		"hollow sphere": {rigid.Sphere{Radius: 1, Hollow: true}, -0.8},
		"capsule":       {rigid.Capsule{To: mgl64.Vec3{1, 0, 0}, Radius: 0.25}, 0.25},
		"funnel":        {rigid.Lathe{Profile: []mgl64.Vec2{{0.1, 0}, {1.1, 2}}}, 1},
		"flat ring":     {rigid.Lathe{Profile: []mgl64.Vec2{{0.1, 3}, {1, 3}}}, 3},
		"mesh":          {mesh, 2},
	} {
		w := newWorld(t)
		if _, err := w.AddObstacle(rigid.ObstacleDef{Shape: c.shape, Position: mgl64.Vec3{5, 0, 0}}); err != nil {
			t.Fatal(name, err)
		}
		hit := sight(mgl64.Vec3{5.6, 10, 0}, mgl64.Vec3{0, -1, 0}).Any(w)
		if missed := hit.Object == nil; missed != math.IsNaN(c.height) || !missed && (math.Abs(hit.Point[1]-c.height) > 1e-6 || hit.Normal[1] <= 0) {
			t.Errorf("%s: got %+v, want a height of %g", name, hit, c.height)
		}
	}
}

func TestTheNearestBodyIsPickedHoweverSmall(t *testing.T) {
	w := newWorld(t)
	large, _ := w.AddBody(rigid.BodyDef{Radius: 1, Mass: 1})
	speck, _ := w.AddBody(rigid.BodyDef{Radius: 1e-6, Mass: 1, Position: mgl64.Vec3{0, 0, 2}})
	for x, want := range map[float64]Object{0.003: speck, 0.5: large, 1.5: nil} {
		if got := sight(mgl64.Vec3{x, 0, 5}, mgl64.Vec3{0, 0, -1}).Any(w).Object; got != want {
			t.Errorf("at x = %g: got %v, want %v", x, got, want)
		}
	}
}

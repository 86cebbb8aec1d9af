package render

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

var landscape = Viewport{640, 360}

// eachCamera tries cameras of both kinds, from a millimetre's scale to a solar system's.
func eachCamera(t *testing.T, check func(c Camera, near func() mgl64.Vec3)) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 300 {
		size := math.Pow(10, 14*random.Float64()-3)
		offset := func() mgl64.Vec3 {
			return mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Normalize().Mul(size)
		}
		target := offset().Mul(1000)
		c := Camera{Position: target.Add(offset()), Target: target, FOV: 10 + 100*random.Float64(), Orthographic: i%2 == 0}
		check(c, func() mgl64.Vec3 { return target.Add(offset().Mul(0.5)) })
	}
}

func expectAt(t *testing.T, what string, c Camera, point mgl64.Vec3, wantX, wantY float64) {
	t.Helper()
	if x, y, ok := c.Project(point, landscape); !ok || !(math.Hypot(x-wantX, y-wantY) < 1e-5) {
		t.Fatalf("%s shows at %g, %g (in front: %v), want %g, %g; camera %+v", what, x, y, ok, wantX, wantY, c)
	}
}

func TestProjectionHasItsFieldOfView(t *testing.T) {
	c := Camera{Position: mgl64.Vec3{0, 0, 2}, FOV: 90}
	expectAt(t, "a point 45° up", c, mgl64.Vec3{0, 2, 0}, 320, 0)
	expectAt(t, "a point to the right", c, mgl64.Vec3{1, 0, -2}, 365, 180)
	if _, _, ok := c.Project(mgl64.Vec3{0, 0, 3}, landscape); ok {
		t.Error("a point behind the camera shows")
	}
	expectAt(t, "−Z from the top", c.From(mgl64.Vec3{0, 1, 0}), mgl64.Vec3{0, 0, -2}, 320, 0)
}

func TestRaysAndMatricesAgreeWithProject(t *testing.T) {
	eachCamera(t, func(c Camera, near func() mgl64.Vec3) {
		origin, direction := c.Ray(100, 300, landscape)
		expectAt(t, "a point on a ray", c, origin.Add(direction.Mul(c.Distance())), 100, 300)
		point := near()
		view, projection := c.Matrices(landscape.Aspect())
		clip := mgl64.TransformCoordinate(point.Sub(c.Target).Mul(1/c.Distance()), projection.Mul4(view))
		expectAt(t, "a point through the matrices", c, point, 320*(1+clip[0]), 180*(1-clip[1]))
	})
}

func TestPanAndZoomKeepThePointUnderThePointer(t *testing.T) {
	eachCamera(t, func(c Camera, _ func() mgl64.Vec3) {
		point := c.Target.Add(c.across(-200, 50, landscape))
		expectAt(t, "after a pan, the point", c.Pan(30, -40, landscape), point, 150, 190)
		zoomed := c.Zoom(0.5, 120, 230, landscape)
		expectAt(t, "after a zoom, the point", zoomed, point, 120, 230)
		if ratio := zoomed.Distance() / c.Distance(); math.Abs(ratio-0.5) > 1e-9 {
			t.Fatalf("a zoom by half scaled the distance by %g", ratio)
		}
	})
}

func TestEndlessZoomLeavesACameraThatWorks(t *testing.T) {
	for _, factor := range []float64{0.5, 2} {
		c := Camera{Position: mgl64.Vec3{5, 1, 2}, Target: mgl64.Vec3{5, 0, 0}}
		for range 5000 {
			c = c.Zoom(factor, 320, 180, landscape)
		}
		if d := c.Distance(); !(d > 0) || math.IsInf(d, 0) {
			t.Errorf("the distance is %g", d)
		}
	}
}

func TestOrbitTurnsAboutTheTargetAndStopsAtThePole(t *testing.T) {
	c := Camera{Position: mgl64.Vec3{1, 0, 2}, Target: mgl64.Vec3{1, 0, 0}}
	if got := c.Orbit(math.Pi/2, 0).Position; got.Sub(mgl64.Vec3{3, 0, 0}).Len() > 1e-12 {
		t.Errorf("a quarter turn to the right leads to %v", got)
	}
	over := c.Orbit(0, 3)
	if right, _, _ := over.Axes(); over.Position[1] < 1.999 || right[0] < 0.999 {
		t.Errorf("over the pole the camera is at %v with its right at %v", over.Position, right)
	}
	if got := c.Fly(1, 0.5, 2).Target; got.Sub(mgl64.Vec3{3, 1, -4}).Len() > 1e-12 {
		t.Errorf("flying leads to %v", got)
	}
}

func TestFrameShowsEveryCorner(t *testing.T) {
	eachCamera(t, func(c Camera, near func() mgl64.Vec3) {
		a, b := near(), near()
		low := mgl64.Vec3{min(a[0], b[0]), min(a[1], b[1]), min(a[2], b[2])}
		high := a.Add(b).Sub(low)
		for _, view := range []Viewport{landscape, {360, 640}} {
			framed := c.Frame(low, high, view.Aspect())
			for corner := range 8 {
				ends := [2]mgl64.Vec3{low, high}
				x, y, ok := framed.Project(mgl64.Vec3{ends[corner&1][0], ends[corner>>1&1][1], ends[corner>>2][2]}, view)
				if !ok || x < 0 || y < 0 || x > view.Width || y > view.Height {
					t.Fatalf("a corner shows at %g, %g in %v", x, y, view)
				}
			}
		}
	})
}

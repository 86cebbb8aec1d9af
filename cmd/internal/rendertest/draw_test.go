package rendertest

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/carom-sim/carom/render"
	"github.com/go-gl/mathgl/mgl64"
)

var (
	small    = render.Options{Width: 240, Height: 160}
	viewport = render.Viewport{Width: 240, Height: 160}
	red      = render.Look{Color: rgb(0xc03020), Finish: render.Matte}
	green    = rgb(0x00ff00)
)

// alone returns spheres on a flat green background, seen from 3 along z.
func alone(spheres ...render.Sphere) *render.Frame {
	return &render.Frame{Camera: render.Camera{Position: vec{0, 0, 3}, FOV: 60}, Studio: render.Studio{Background: green}, Spheres: spheres}
}

func colorAt(picture *image.RGBA, f *render.Frame, point vec) color.RGBA {
	x, y, _ := f.Camera.Project(point, viewport)
	return picture.RGBAAt(int(x), int(y))
}

func isRed(c color.RGBA) bool { return int(c.R) > int(c.G)+25 }

// differing counts the pixels that differ by more than some levels.
func differing(a, b *image.RGBA, levels int) (count int) {
	for i := 0; i < len(a.Pix); i += 4 {
		for channel := i; channel < i+4; channel++ {
			if d := int(a.Pix[channel]) - int(b.Pix[channel]); max(d, -d) > levels {
				count++
				break
			}
		}
	}
	return count
}

// missesBy returns the distance, in radii, at which the ray through a pixel passes a sphere's centre.
func missesBy(c render.Camera, x, y int, s render.Sphere) float64 {
	origin, direction := c.Ray(float64(x)+0.5, float64(y)+0.5, viewport)
	return s.Center.Sub(origin).Cross(direction).Len() / s.Radius
}

func TestOutlinesAreTrueAndSmoothAtAnyScale(t *testing.T) {
	s, o := open(t), small
	o.Transparent = true
	for i, scale := range []struct{ size, far float64 }{{1, 0}, {1e-6, 0}, {1e4, 1.5e11}, {1, 0}} {
		eye := vec{scale.far, 0, 0}
		ball := render.Sphere{Center: eye.Add(vec{0.7, 0.3, -1.6}.Mul(scale.size)), Radius: 0.45 * scale.size, Look: red}
		f := alone(ball)
		f.Camera = render.Camera{Position: eye, Target: eye.Add(vec{0, 0, -scale.size}), FOV: 80, Orthographic: i == 3}
		picture, soft := s.picture(f, o), 0
		for at := range o.Width * o.Height {
			miss, alpha := missesBy(f.Camera, at%o.Width, at/o.Width, ball), picture.Pix[4*at+3]
			if miss < 0.97 && alpha != 255 || miss > 1.03 && alpha != 0 {
				t.Fatalf("at size %g, a ray that passes at %.3f radii has alpha %d", scale.size, miss, alpha)
			}
			if alpha != 0 && alpha != 255 {
				soft++
			}
		}
		if soft < 100 {
			t.Errorf("only %d pixels of the edge are blended", soft)
		}
	}
}

// Hidden spheres are left out, which must never leave a hole.
func TestEveryQualityCoversTheSamePixelsOfACrowd(t *testing.T) {
	s, f, o := open(t), pile(600), small
	f.Planes, o.Transparent = nil, true
	f.Camera.Position, f.Camera.FOV = vec{0.3, 0.6, 1}, 70
	covered := make([]bool, o.Width*o.Height)
	for at := range covered {
		covered[at] = slices.ContainsFunc(f.Spheres, func(b render.Sphere) bool { return missesBy(f.Camera, at%o.Width, at/o.Width, b) < 0.7 })
	}
	for _, o.Quality = range []render.Quality{render.High, render.Medium, render.Low} {
		picture := s.picture(f, o)
		for at := range covered {
			if covered[at] && picture.Pix[4*at+3] < 250 {
				t.Fatalf("at %v quality there is a hole at %d, %d", o.Quality, at%o.Width, at/o.Width)
			}
		}
	}
}

func TestNearerThingsHideFurtherOnes(t *testing.T) {
	s, blue := open(t), render.Look{Color: rgb(0x2030c0), Finish: render.Matte}
	// The small ball's centre is further from the eye than the large one's, yet it is in front.
	large, tiny := render.Sphere{Center: vec{-2, 0, 0}, Radius: 1.5, Look: blue}, render.Sphere{Center: vec{-0.5, 0, 0.9}, Radius: 0.1, Look: red}
	poking := render.Sphere{Center: vec{0, 0, -0.1}, Radius: 0.5, Look: red, Marking: render.Unmarked, Overlaps: true}
	inBox := alone(poking)
	inBox.Solids = []render.Solid{{Shape: render.Box{Size: vec{2, 2, 0.5}}, Look: blue}}
	if f := alone(tiny, large); !isRed(colorAt(s.picture(f, small), f, tiny.Center)) {
		t.Error("a small ball in front of a large one is hidden")
	}
	if picture := s.picture(inBox, small); !isRed(colorAt(picture, inBox, vec{})) || isRed(colorAt(picture, inBox, vec{0.48, 0, -0.1})) {
		t.Error("a ball does not poke through a wall by just its cap")
	}
	inBox.Solids[0].Shape = render.Box{Size: vec{2, 2, 2}}
	for style, want := range map[render.Style]bool{render.Opaque: false, render.Container: true, render.Clear: true, render.Ghost: true} {
		if inBox.Solids[0].Style = style; isRed(colorAt(s.picture(inBox, small), inBox, vec{})) != want {
			t.Errorf("a ball in a box of style %d shows: %v", style, !want)
		}
	}
}

func TestABallShowsOnTheSurfaceOfAPlanet(t *testing.T) {
	const radius = 6.4e6
	planet := render.Sphere{Center: vec{0, -radius, 0}, Radius: radius, Look: render.Look{Color: rgb(0x2030c0)}, Marking: render.Unmarked, Overlaps: true}
	f := alone(planet, render.Sphere{Center: vec{0, 0.3, 0}, Radius: 0.3, Look: red, Marking: render.Unmarked})
	f.Camera.Position = vec{0, 1, 3}
	picture := open(t).picture(f, small)
	ball, ground, sky := colorAt(picture, f, vec{0, 0.1, 0.2}), colorAt(picture, f, vec{-1, 0, 0}), colorAt(picture, f, vec{0, 1.1, 0})
	if !isRed(ball) || ground.B < 150 || sky != color.RGBA(green) {
		t.Errorf("the ball is %v, the ground %v and the sky %v", ball, ground, sky)
	}
}

func TestSpinShowsAboutEveryAxis(t *testing.T) {
	s := open(t)
	for _, marking := range []render.Marking{render.Banded, render.Numbered(0), render.Numbered(11), render.Unmarked} {
		f := alone(render.Sphere{Radius: 1, Look: render.Look{Color: rgb(0x2040c0)}, Marking: marking})
		before := s.picture(f, small)
		for _, axis := range []vec{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
			f.Spheres[0].Orientation = mgl64.QuatRotate(0.7, axis)
			if changed := differing(before, s.picture(f, small), 20); (changed > 30) == (marking == render.Unmarked) {
				t.Errorf("with marking %d, a turn about %v changes %d pixels", marking, axis, changed)
			}
		}
	}
}

func TestShadowsFallOnFloorsAndSurviveTransparency(t *testing.T) {
	s, f := open(t), alone(render.Sphere{Center: vec{0, 0.4, 0}, Radius: 0.4, Look: red})
	f.Camera.Position = vec{0, 3, 1}
	pale, shaded, lit := render.Look{Color: rgb(0xe0e0e0), Finish: render.Matte}, vec{0.58, 0, -0.3}, vec{-0.9, 0, 0.3}
	f.Solids = []render.Solid{{Shape: render.Box{Size: vec{4, 1, 4}}, Position: vec{0, -0.5, 0}, Look: pale}}
	for _, floor := range []string{"box", "plane"} {
		if picture := s.picture(f, small); int(colorAt(picture, f, shaded).G) > int(colorAt(picture, f, lit).G)-40 {
			t.Errorf("on a %s the shadow is %v, beside %v", floor, colorAt(picture, f, shaded), colorAt(picture, f, lit))
		}
		f.Solids, f.Planes = nil, []render.Plane{{Normal: up, Look: pale}}
	}
	o := small
	o.Transparent = true
	if picture := s.picture(f, o); colorAt(picture, f, shaded).A < 50 || colorAt(picture, f, vec{-1.6, 0, 0}).A != 0 {
		t.Error("a transparent picture should keep the shadow, and no more of the floor")
	}
}

func TestSamplesBlurMotionAndFocusButKeepTheBackground(t *testing.T) {
	s, f, o := open(t), alone(render.Sphere{Radius: 0.3, Look: red}), small
	f.Studio.Background, o.Samples = rgb(0x0d5f9a), 16
	sharp := s.picture(f, o)
	if got := sharp.RGBAAt(0, 0); got != color.RGBA(f.Studio.Background) {
		t.Errorf("the background is %v", got)
	}
	f.Camera.Aperture = 0.1
	inFocus := differing(sharp, s.picture(f, o), 40)
	f.Camera.Focus = 1
	if outOfFocus := differing(sharp, s.picture(f, o), 40); inFocus > 30 || outOfFocus < 200 {
		t.Errorf("a wide lens changes %d pixels in focus and %d out of it", inFocus, outOfFocus)
	}
	f.Camera.Aperture, o.Transparent = 0, true
	for index := range o.Samples {
		f.Spheres[0].Center[0] = float64(index % 2)
		if err := s.DrawSample(f, o, index); err != nil {
			t.Fatal(err)
		}
	}
	if alpha := colorAt(s.Read(nil), f, vec{}).A; alpha < 126 || alpha > 129 {
		t.Errorf("a ball that is there half the time has alpha %d", alpha)
	}
}

func TestEverythingInAFrameShows(t *testing.T) {
	s, o := open(t), render.Options{Width: 480, Height: 270, Quality: render.Medium}
	whole := s.picture(showroom(), o)
	for name, remove := range map[string]func(*render.Frame){
		"the coil":   func(f *render.Frame) { f.Connectors[0].Kind = render.Rod },
		"the sag":    func(f *render.Frame) { f.Connectors[2].Length = 0 },
		"the mesh":   func(f *render.Frame) { f.Solids = f.Solids[:len(f.Solids)-1] },
		"the water":  func(f *render.Frame) { f.Solids = slices.Delete(f.Solids, 10, 11) },
		"the funnel": func(f *render.Frame) { f.Solids = slices.Delete(f.Solids, 11, 12) },
		"the grid":   func(f *render.Frame) { f.Planes[0].Grid *= 1.3 },
		"the line":   func(f *render.Frame) { f.Lines = nil },
		"the arrow":  func(f *render.Frame) { f.Arrows = nil },
		"the mark":   func(f *render.Frame) { f.Marks = nil },
		"the label":  func(f *render.Frame) { f.Labels = nil },
		"the title":  func(f *render.Frame) { f.Overlay.Title = "" },
		"the curve":  func(f *render.Frame) { f.Overlay.Plots[0].Series[0].Points = nil },
		"the legend": func(f *render.Frame) { f.Overlay.Legend = render.Legend{} },
	} {
		f := showroom()
		if remove(f); differing(whole, s.picture(f, o), 6) < 20 {
			t.Errorf("%s does not show", name)
		}
	}
	if differing(whole, s.picture(showroom(), o), 0) > 0 {
		t.Error("a picture depends on those drawn before it")
	}
}

func TestSpheresCostNoAllocations(t *testing.T) {
	s := open(t)
	allocations := func(f *render.Frame) float64 {
		return testing.AllocsPerRun(2, func() { _ = s.Draw(f, small) })
	}
	if few, many := allocations(pile(500)), allocations(pile(5000)); many > few+2 {
		t.Errorf("500 spheres take %g allocations, and 5,000 take %g", few, many)
	}
}

func TestBadFramesGiveErrorsOrAreDrawnWithoutTheBadParts(t *testing.T) {
	s := open(t)
	for want, err := range map[string]error{
		"camera":    s.Draw(&render.Frame{}, small),
		"0×0":       s.Draw(alone(), render.Options{}),
		"1000000×1": s.Draw(alone(), render.Options{Width: 1e6, Height: 1}),
		"no sample": s.DrawSample(alone(), small, 1),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
	nan := vec{math.NaN(), 0, 0}
	f := alone(render.Sphere{Center: nan, Radius: 1}, render.Sphere{Radius: -1}, render.Sphere{Center: vec{0, 0, 3}, Radius: 0.1})
	f.Solids = []render.Solid{{}, {Shape: render.Lathe{}}, {Shape: render.NewMesh(nil)}, {Shape: (*render.Mesh)(nil)}}
	f.Arrows, f.Labels = []render.Arrow{{To: nan}}, []render.Label{{Text: "lost", Position: nan}}
	if differing(s.picture(f, small), s.picture(alone(), small), 0) > 0 {
		t.Error("something shows")
	}
}

func TestAGlowingBallHasAHalo(t *testing.T) {
	s, f := open(t), alone(render.Sphere{Radius: 0.3, Look: render.Look{Color: red.Color, Finish: render.Glow}})
	picture := s.picture(f, small)
	if near, far := colorAt(picture, f, vec{0.4, 0, 0}), colorAt(picture, f, vec{1.3, 0, 0}); near.R < 40 || far != color.RGBA(green) {
		t.Errorf("beside it is %v, and far off %v", near, far)
	}
}

func TestAnOpaqueSolidShowsFromOutsideAndFromWithin(t *testing.T) {
	s := open(t)
	for _, shape := range []render.Shape{
		render.Box{Size: vec{1, 1, 1}}, render.Box{Size: vec{9, 9, 9}}, render.Capsule{To: vec{1, 0, 0}, Radius: 0.5}, render.Capsule{Radius: 5},
	} {
		f := alone()
		f.Solids = []render.Solid{{Shape: shape, Look: red}}
		if got := colorAt(s.picture(f, small), f, vec{}); !isRed(got) {
			t.Errorf("%v shows as %v", shape, got)
		}
	}
}

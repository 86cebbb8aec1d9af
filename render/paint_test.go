package render

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/carom-sim/carom/render/internal/canvas"
	"github.com/go-gl/mathgl/mgl64"
)

func TestNumbersAreShort(t *testing.T) {
	for value, want := range map[float64]string{0: "0", 0.1 + 0.2: "0.3", -1250: "−1250", 2.5e8: "2.5e8", 3e-7: "3e−7", 1.5e30: "1.5e30"} {
		if got := number(value, 3); got != want {
			t.Errorf("%g is written %q, want %q", value, got, want)
		}
	}
}

func TestTicksAreRound(t *testing.T) {
	s := span{-0.3, 7.2}
	if got := s.ticks(s.step(4)); !slices.Equal(got, []float64{0, 2, 4, 6}) {
		t.Errorf("the ticks are %v", got)
	}
}

func TestAConservedQuantityPlotsLevel(t *testing.T) {
	ys := spanOf(Plot{Series: []Series{{Points: []mgl64.Vec2{{0, 5}, {1, 5 + 1e-12}}}}}, 1)
	if rise := ys.share(5+1e-12) - ys.share(5); rise > 1e-6 {
		t.Errorf("rounding takes up %g of the plot's height", rise)
	}
}

func TestLegendBlendsAndClamps(t *testing.T) {
	l := Legend{Low: 1, High: 3, Colors: []color.NRGBA{{A: 255}, {R: 200, A: 255}}}
	for value, want := range map[float64]uint8{-9: 0, 2: 100, 3: 200, math.Inf(1): 200, math.NaN(): 0} {
		if got := l.At(value).R; got != want {
			t.Errorf("red at %g is %d, want %d", value, got, want)
		}
	}
}

func TestOverlayStaysInThePictureWhateverItHolds(t *testing.T) {
	long := strings.Repeat("wide %s\n", 500)
	odd := Series{Key{Name: long}, []mgl64.Vec2{{0, math.NaN()}, {1, math.Inf(1)}, {2, 1e300}, {3, -1e300}}}
	f := &Frame{Camera: Camera{Position: mgl64.Vec3{0, 0, 1}}, Overlay: Overlay{
		Title: long, Clock: "1.00 s", Legend: Legend{Title: long, Colors: make([]color.NRGBA, 1)},
		Plots: []Plot{{Title: long, Series: []Series{odd}}, {}, {Bars: true, Series: []Series{odd}, BarNames: []string{long}}},
	}}
	for _, size := range []image.Point{{1280, 720}, {720, 1280}} {
		var c canvas.Canvas
		c.Reset()
		newPainter(&c, f, size, 1).paint()
		if len(c.Shapes) < 100 {
			t.Fatalf("only %d shapes", len(c.Shapes))
		}
		for _, s := range c.Shapes {
			if !(s.X >= 0 && s.Y >= 0 && s.X <= float32(size.X) && s.Y <= float32(size.Y)) {
				t.Fatalf("in %v a shape is at %g, %g", size, s.X, s.Y)
			}
		}
	}
}

func TestALabelMovesAsideAndIsLeftOutOnlyWhenItMust(t *testing.T) {
	picture := canvas.Rect{Width: 200, Height: 200}
	places := namedSpot{Point: canvas.Point{X: 100, Y: 100}, radius: 30}.places(40, 10, 2)
	for want, c := range []struct{ labels, cores []canvas.Rect }{
		{cores: places[:]}, {cores: places[:1]}, {places[:1], places[1:2]}, {places[:3], places[3:]},
	} {
		if got, ok := bestPlace(places[:], picture, c.labels, c.cores); !ok || got != places[want] {
			t.Errorf("among %v it goes to %v, want %v", c, got, places[want])
		}
	}
	if got, ok := bestPlace(places[:], picture, places[:], nil); ok {
		t.Errorf("it covers another label at %v", got)
	}
}

func TestALabelKeepsOffTheTitle(t *testing.T) {
	var c canvas.Canvas
	c.Reset()
	f := &Frame{Camera: Camera{Position: mgl64.Vec3{0, 0, 1}}, Overlay: Overlay{Title: "A title of some length"}}
	origin, direction := f.Camera.Ray(100, 55, Viewport{640, 360})
	f.Labels = []Label{{Text: "ball", Position: origin.Add(direction), Radius: 0.01}}
	p := newPainter(&c, f, image.Pt(640, 360), 1)
	p.paint()
	if len(p.written) != 2 || p.written[0].Overlaps(p.written[1]) {
		t.Errorf("the title and the label are at %v", p.written)
	}
}

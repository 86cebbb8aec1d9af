package rendertest

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-sim/carom/cmd/internal/glcontext"
	"github.com/carom-sim/carom/render"
	"github.com/go-gl/mathgl/mgl64"
)

type vec = mgl64.Vec3

var up = vec{0, 1, 0}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// studio is a renderer that fails its test on any error.
type studio struct {
	testing.TB
	*render.Renderer
}

func open(t testing.TB) studio {
	t.Helper()
	release, err := glcontext.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(release)
	renderer, err := render.New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(renderer.Close)
	return studio{t, renderer}
}

func (s studio) picture(f *render.Frame, o render.Options) *image.RGBA {
	s.Helper()
	if err := s.Draw(f, o); err != nil {
		s.Fatal(err)
	}
	return s.Read(nil)
}

// rack is fifteen pool balls, a cue ball and three of steel, on felt.
func rack() *render.Frame {
	const r = 0.0286
	f := &render.Frame{
		Camera: render.Camera{Position: vec{-0.17, 0.27, 0.5}, Target: vec{-0.01, 0, 0.03}, FOV: 24},
		Studio: render.Studio{Background: rgb(0x0a0d0c), Grain: r, Facing: -0.33},
		Planes: []render.Plane{{Normal: up, Look: render.Look{Color: rgb(0x17784d), Finish: render.Felt}}},
	}
	colors := []uint32{0x111111, 0xf0b400, 0x1440b8, 0xd81818, 0x4c2294, 0xf06a10, 0x0c7a3c, 0x80141c}
	random := rand.New(rand.NewPCG(1, 2))
	add := func(x, z, radius float64, look render.Look, marking render.Marking) {
		turn := mgl64.AnglesToQuat(0.2+0.3*random.NormFloat64(), 0.3*random.NormFloat64(), 0.6*random.NormFloat64(), mgl64.XYZ)
		f.Spheres = append(f.Spheres, render.Sphere{Center: vec{x, radius, z}, Radius: radius, Orientation: turn, Look: look, Marking: marking})
	}
	for row := range 5 {
		for place := range row + 1 {
			n := []int{1, 11, 2, 6, 8, 13, 9, 4, 15, 3, 7, 12, 5, 10, 14}[len(f.Spheres)]
			add(float64(2*place-row)*r-0.04, 0.09-math.Sqrt(3)*r*float64(row), r, render.Look{Color: rgb(colors[n%8])}, render.Numbered(n))
		}
	}
	add(-0.17, 0.04, r, render.Look{Color: rgb(0xece8d8)}, render.Spotted)
	for _, b := range []vec{{0.085, 0.14, 0.031}, {0.01, 0.16, 0.018}, {0.045, 0.195, 0.012}} {
		add(b[0], b[1], b[2], render.Look{Color: rgb(0xd0d3d8), Finish: render.Metal}, render.Unmarked)
	}
	return f
}

// pile is a cone of about count balls on a ruled floor, filling the same part of the picture for any count.
func pile(count int) *render.Frame {
	r := 0.0245 * math.Cbrt(4000/float64(count))
	f := &render.Frame{
		Camera: render.Camera{Position: vec{0.3, 1.2, 2.3}, Target: vec{0, 0.1, 0}, FOV: 26},
		Studio: render.Studio{Background: rgb(0xe4e6ea), Grain: r},
		Planes: []render.Plane{{Normal: up, Look: render.Look{Color: rgb(0xe8e6e2), Finish: render.Matte}, Grid: 0.2}},
	}
	shades := render.Legend{Low: -0.8, High: 0.8, Colors: []color.NRGBA{rgb(0x1c3cb4), rgb(0x14b4a0), rgb(0xece8dc), rgb(0xf0b428), rgb(0xdc1c3c)}}
	random, pitch := rand.New(rand.NewPCG(3, 4)), 2.15*r
	side := int(1 / pitch)
	for layer := 0; len(f.Spheres) < count; layer++ {
		for i := range 4 * side * side {
			shift := float64(layer%2) / 2
			p := vec{float64(i%(2*side)-side) + shift, float64(layer) / math.Sqrt2, float64(i/(2*side)-side) + shift}.Mul(pitch)
			if math.Hypot(p[0], p[2]) < max(0.88-1.9*p[1], pitch) && len(f.Spheres) < count {
				p = p.Add(vec{random.Float64(), 0, random.Float64()}.Mul(0.3 * r)).Add(vec{0, r, 0})
				f.Spheres = append(f.Spheres, render.Sphere{Center: p, Radius: r, Look: render.Look{Color: shades.At(p[0] + 0.1*random.NormFloat64())}})
			}
		}
	}
	return f
}

// gas is the balls of a pile scattered over the whole picture, so that few hide each other.
func gas(count int) *render.Frame {
	f, random := pile(count), rand.New(rand.NewPCG(5, 6))
	for i := range f.Spheres {
		f.Spheres[i].Center, f.Spheres[i].Radius = vec{2*random.Float64() - 1, 0.6 * random.Float64(), 1.4*random.Float64() - 0.7}, 0.003
	}
	return f
}

// showroom has one of everything.
func showroom() *render.Frame {
	f := &render.Frame{
		Camera: render.Camera{Position: vec{0.5, 1.5, 3}, Target: vec{0, 0.25, 0}},
		Studio: render.Studio{Background: rgb(0xe4e6ea), Grain: 0.1},
		Planes: []render.Plane{{Normal: up, Look: render.Look{Color: rgb(0xe8e6e2), Finish: render.Matte}, Grid: 0.25}},
	}
	colors := []uint32{0xd83a2e, 0x4a90d0, 0xc8ccd2, 0x35383e, 0xc08a50, 0x9fd8d0, 0xc8e6f5, 0x1d6b45, 0xffb030}
	for finish, hex := range colors {
		look, x := render.Look{Color: rgb(hex), Finish: render.Finish(finish)}, 0.26*float64(finish-4)
		f.Spheres = append(f.Spheres, render.Sphere{Center: vec{x, 0.11, 0.85}, Radius: 0.11, Look: look})
		f.Solids = append(f.Solids, render.Solid{Shape: render.Box{Size: vec{0.22, 0.1, 0.3}}, Position: vec{x, 0.05, 0.35}, Look: look})
	}
	pale, blue := render.Look{Color: rgb(0xe8e6e2), Finish: render.Matte}, render.Look{Color: rgb(0x2a93d5)}
	f.Solids = append(f.Solids,
		render.Solid{Shape: render.Box{Size: vec{0.6, 0.6, 0.5}}, Position: vec{-1.1, 0.3, -0.5}, Look: pale, Style: render.Container},
		render.Solid{Shape: render.Box{Size: vec{0.6, 0.3, 0.5}}, Position: vec{-1.1, 0.15, -0.5}, Look: blue, Style: render.Liquid},
		render.Solid{Shape: render.Lathe{Profile: []mgl64.Vec2{{0.05, 0.2}, {0.05, 0.35}, {0.3, 0.7}}}, Position: vec{-0.35, 0, -0.5}, Look: pale, Style: render.Container, Striped: true},
		render.Solid{Shape: render.Capsule{From: vec{0, 0.08, 0}, To: vec{0.3, 0.3, 0}, Radius: 0.08}, Position: vec{0.05, 0, -0.2}, Look: blue},
		render.Solid{Shape: render.Capsule{Radius: 0.22}, Position: vec{1.3, 0.22, 0}, Look: blue, Style: render.Clear},
		render.Solid{Shape: render.Box{Size: vec{0.3, 0.3, 0.3}}, Position: vec{-1.5, 0.15, 0.3}, Look: blue, Style: render.Ghost},
		render.Solid{Shape: render.NewMesh([][3]vec{{{0, 0, 0}, {0.3, 0, 0}, {0.1, 0.4, -0.1}}}), Position: vec{1.3, 0, -0.8}, Look: blue},
	)
	for i, kind := range []render.ConnectorKind{render.Coil, render.Rod, render.Rope} {
		top, steel := vec{0.3 + 0.25*float64(i), 1, -0.5}, render.Look{Color: rgb(0xa9b0ba), Finish: render.Metal}
		end := top.Add(vec{0.15 * float64(i), -0.45, 0})
		f.Connectors = append(f.Connectors, render.Connector{Kind: kind, From: top, To: end, Length: 0.7, Radius: []float64{0.05, 0.009, 0.005}[i], Look: steel})
		f.Spheres = append(f.Spheres, render.Sphere{Center: end, Radius: 0.07, Look: render.Look{Color: rgb(0xd83a2e), Selected: i == 1}})
	}
	f.Spheres = append(f.Spheres, render.Sphere{Center: vec{-1.1, 0.32, -0.45}, Radius: 0.1, Look: render.Look{Color: rgb(0xf0b428)}})
	f.Lines = []render.Line{{From: vec{-1, 0.9, 0}, To: vec{0, 0.8, 0}, Color: rgb(0xd83a2e)}}
	f.Arrows = []render.Arrow{{From: vec{0.3, 0.55, -0.5}, To: vec{0, 0.8, -0.5}, Color: rgb(0x18a558)}}
	f.Marks = []render.Mark{{Kind: render.CenterOfMass, Position: vec{0, 0.5, 0}, Color: rgb(0xffd23c)}}
	f.Labels = []render.Label{{Text: "float", Position: vec{-1.1, 0.32, -0.45}, Radius: 0.1}}
	wave := render.Series{Key: render.Key{Name: "kinetic", Color: rgb(0xf2820d)}}
	for i := range 200 {
		wave.Points = append(wave.Points, mgl64.Vec2{float64(i) / 30, math.Sin(float64(i) / 12)})
	}
	f.Overlay = render.Overlay{
		Title: "One of everything", Clock: "6.63 s", Keys: []render.Key{{Name: "velocity", Color: rgb(0x18a558)}},
		Legend: render.Legend{Title: "Speed (m/s)", High: 2.4, Colors: []color.NRGBA{rgb(0x2743b8), rgb(0xf2d338), rgb(0xdb2338)}},
		Plots:  []render.Plot{{Title: "Energy (J)", Right: 10, XUnit: "s", Series: []render.Series{wave}}},
	}
	return f
}

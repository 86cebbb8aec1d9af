package rigid

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/touch"
	"github.com/go-gl/mathgl/mgl64"
)

var (
	alongX, alongY, alongZ = v3{1, 0, 0}, v3{0, 1, 0}, v3{0, 0, 1}

	cube = Box{Size: v3{0.1, 0.1, 0.1}}
)

func turned(angle float64, axis v3) mgl64.Quat { return mgl64.QuatRotate(angle, axis.Normalize()) }

// solid adds a body, with the density of water if it has a shape and no mass.
func (l lab) solid(def BodyDef) BodyID {
	if def.Shape != nil && def.Mass == 0 {
		def.Mass = 1000 * Volume(def.Shape)
	}
	id, err := l.AddBody(def)
	l.must(err)
	return id
}

func hullOf(tb testing.TB, points ...v3) *Hull {
	h, err := NewHull(points)
	if err != nil {
		tb.Fatal(err)
	}
	return h
}

// sunk returns the deepest overlap of any two things, in half-thicknesses of the thinner.
func (l lab) sunk() (deepest float64) {
	for _, i := range l.bodies.Roster.Items {
		for part := int32(0); i >= 0 && part < l.bodies.PartCount(i); part++ {
			pose := l.bodies.Pose(i)
			l.eachPartOverlap(*l.bodies.PartAt(i, part, new(body.Part)), &pose, func(j int32) bool { return j > i }, func(_ touch.Pair, depth, size float64) {
				deepest = max(deepest, depth/size)
			})
		}
	}
	return deepest
}

const shapeKinds = 6

// randomShape returns a shape of one kind, which reaches at most size from its origin and is up to
// slender times as long as it is thick.
func randomShape(tb testing.TB, r *rand.Rand, kind int, size, slender float64) Shape {
	length := func() float64 { return size * math.Pow(slender, -r.Float64()) }
	switch kind {
	case 0:
		return Box{Size: v3{length(), length(), length()}.Mul(1.15)}
	case 1:
		points := make([]v3, 6+r.IntN(25))
		for k := range points {
			points[k] = gaussian(r, 1).Normalize().Mul(size)
		}
		return hullOf(tb, points...)
	case 2:
		half := v3{0, 0.6 * length(), 0}
		return Capsule{From: half.Mul(-1), To: half, Radius: 0.4 * length()}
	case 3:
		return Cylinder{Radius: 0.7 * length(), Length: 1.4 * length()}
	case 4:
		return Cone{Radius: 0.7 * length(), Length: 1.4 * length()}
	}
	return Sphere{Radius: 0.7 * length()}
}

// rubble holds layers of solids of the first few kinds over the floor of a box, ready to fall.
func rubble(tb testing.TB, side, layers, kinds int, options ...option) lab {
	l, r := newLab(tb, options...), seeded(1)
	l.room(v3{float64(side), float64(layers + 1), float64(side)}.Mul(0.125))
	material := Material{Surface: Surface{Restitution: 0.3, Friction: 0.5, RollingResistance: 0.02, SpinResistance: 0.02}}
	for i := range side * side * layers {
		cell := v3{float64(i%side) + 0.5, float64(i/side/side) + 0.5, float64(i/side%side) + 0.5}
		l.solid(BodyDef{Shape: randomShape(tb, r, i%kinds, 0.06, 2), Position: cell.Mul(0.125), Orientation: randomTurn(r), Material: material})
	}
	return l
}

// brickWall holds a wall in running bond.
func brickWall(tb testing.TB, length, courses int, options ...option) lab {
	l := newLab(tb, options...)
	l.place(floor)
	for course := range courses {
		for k := range length - course%2 {
			place := v3{0.2 * (float64(k) + float64(course%2)/2), 0.06 * (float64(course) + 0.5), 0}
			l.solid(BodyDef{Shape: Box{Size: v3{0.2, 0.06, 0.1}}, Position: place, Material: gravel})
		}
	}
	return l
}

func dominoes(tb testing.TB, count int) lab {
	l, size := newLab(tb), v3{0.008, 0.048, 0.024}
	l.place(floor)
	lean := turned(-0.25, alongZ)
	l.solid(BodyDef{Shape: Box{Size: size}, Position: v3{0.004, 0, 0}.Add(lean.Rotate(v3{-0.004, 0.024, 0})), Orientation: lean, Material: madeOf(0.1, 0.3)})
	for k := 1; k < count; k++ {
		l.solid(BodyDef{Shape: Box{Size: size}, Position: v3{0.03 * float64(k), 0.024, 0}, Material: madeOf(0.1, 0.3)})
	}
	return l
}

func BenchmarkSolids(b *testing.B) {
	for _, c := range []struct {
		name  string
		build func() lab
	}{
		{"boxes", func() lab { return rubble(b, 3, 8, 1) }},
		{"mixed", func() lab { return rubble(b, 3, 8, shapeKinds) }},
		{"dominoes", func() lab { return dominoes(b, 40) }},
		{"wall", func() lab {
			l := brickWall(b, 10, 12)
			l.add(BodyDef{Radius: 0.08, Mass: 15, Position: v3{0.9, 0.45, 3}, Velocity: v3{0, 0, -15}, Material: gravel})
			return l
		}},
		{"slider", func() lab {
			l := newLab(b)
			l.place(floor)
			l.solid(BodyDef{Shape: cube, Position: v3{0, 0.05, 0}, Velocity: v3{8, 0, 6}, Material: madeOf(0.3, 0.3)})
			return l
		}},
	} {
		b.Run(c.name+" for 2 s", func(b *testing.B) {
			for b.Loop() {
				l := c.build()
				l.run(2)
				b.ReportMetric(float64(l.clock.Substeps), "substeps")
				b.ReportMetric(float64(l.Impacts()), "impacts")
				b.ReportMetric(l.sunk(), "overlap")
			}
		})
	}
}

// tiltOf returns the angle of a body's own Y from the vertical, anticlockwise about Z.
func tiltOf(b Body) float64 {
	up := b.Orientation.Rotate(alongY)
	return math.Atan2(-up[0], up[1])
}

// wander runs to a time, and returns the furthest that any point of a body has gone.
func (l lab) wander(until float64) (furthest float64) {
	before := slices.Collect(l.Bodies())
	l.run(until)
	for _, was := range before {
		is := l.body(was.ID)
		turn := is.Orientation.Mul(was.Orientation.Inverse())
		furthest = max(furthest, is.Position.Sub(was.Position).Len()+2*turn.V.Len()*is.Radius)
	}
	return furthest
}

// ballHull has points evenly over a sphere.
func ballHull(tb testing.TB, count int, radius float64) *Hull {
	points := make([]v3, count)
	for i := range points {
		y := (2*float64(i)+1)/float64(count) - 1
		sin, cos := math.Sincos(2 * math.Pi * math.Phi * float64(i))
		points[i] = v3{cos * math.Sqrt(1-y*y), y, sin * math.Sqrt(1-y*y)}.Mul(radius)
	}
	return hullOf(tb, points...)
}

package rigid

import (
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"
)

func TestSolidsHaveTheTextbooksMass(t *testing.T) {
	const r, h = 0.3, 0.8
	corner := hullOf(t, v3{}, v3{1, 0, 0}, v3{0, 1, 0}, v3{0, 0, 1}, v3{0.1, 0.2, 0.3})
	for name, c := range map[string]struct {
		shape   Shape
		volume  float64
		center  v3
		moments v3
	}{
		"box":         {Box{Size: v3{1, 2, 3}}, 6, v3{}, v3{13, 10, 5}.Mul(1.0 / 12)},
		"sphere":      {Sphere{Radius: r}, ballVolume(r), v3{}, v3{1, 1, 1}.Mul(0.4 * r * r)},
		"tube":        {Cylinder{r, h, 0.2}, math.Pi * 0.05 * h, v3{}, v3{0.13/4 + h*h/12, 0.13 / 2, 0.13/4 + h*h/12}},
		"cone":        {Cone{r, h}, math.Pi * r * r * h / 3, v3{0, -h / 4, 0}, v3{0.15*r*r + 0.0375*h*h, 0.3 * r * r, 0.15*r*r + 0.0375*h*h}},
		"capsule":     {Capsule{v3{1, 0, 0}, v3{3, 0, 0}, 1}, 10 * math.Pi / 3, v3{2, 0, 0}, v3{0.46, 1.21, 1.21}},
		"tetrahedron": {corner, 1.0 / 6, v3{0.25, 0.25, 0.25}, v3{1, 1, 1}.Mul(3.0 / 40)},
	} {
		l := newLab(t)
		id := l.solid(BodyDef{Shape: c.shape, Mass: 2, Position: v3{1, 2, 3}})
		inertia, err := l.Inertia(id)
		l.must(err)
		near(t, name+"'s volume", Volume(c.shape), c.volume, 1e-14)
		nearVec(t, name+"'s centre", l.body(id).Position, c.center.Add(v3{1, 2, 3}), 1e-14)
		nearVec(t, name+"'s moments", inertia.Diag(), c.moments.Mul(2), 1e-14)
	}
}

func TestABoxOfTwoPiecesWeighsAsTheWholeAndIsGivenBack(t *testing.T) {
	l, turn := newLab(t), turned(0.7, aslant)
	whole := l.solid(BodyDef{Shape: Box{Size: v3{3, 1, 2}}, Mass: 3, Position: turn.Rotate(v3{1.5, 0, 0}), Orientation: turn})
	pieces := BodyDef{Orientation: turn, Solids: []Solid{
		{Shape: Box{Size: v3{1, 1, 2}}, Offset: v3{0.5, 0, 0}, Mass: 1},
		{Shape: Box{Size: v3{2, 2, 1}}, Offset: v3{2, 0, 0}, Orientation: turned(math.Pi/2, alongX), Mass: 2},
	}}
	id := l.solid(pieces)
	want, _ := l.Inertia(whole)
	got, _ := l.Inertia(id)
	equal(t, "the same inertia", got.ApproxEqualThreshold(want, 1e-13), true)
	nearVec(t, "the centre", l.body(id).Position, l.body(whole).Position, 1e-15)
	nearVec(t, "the centre in its axes", pieces.CenterOfMass(), v3{1.5, 0, 0}, 1e-15)
	nearVec(t, "an offset from the centre", l.body(id).Solids[1].Offset, v3{0.5, 0, 0}, 1e-15)
	back, _ := l.BodyDef(id)
	equal(t, "the same solids", reflect.DeepEqual(back.Solids, pieces.Solids), true)
	nearVec(t, "its origin", back.Position, v3{}, 1e-15)
	back, _ = l.BodyDef(whole)
	equal(t, "the shape", back.Shape, Shape(Box{Size: v3{3, 1, 2}}))
	l.must(l.SetBody(whole, back))
}

func TestBadSolidsAreRefusedWithTheirCause(t *testing.T) {
	body := func(def BodyDef) error {
		_, err := newLab(t).AddBody(def)
		return err
	}
	hull := func(points ...v3) error {
		_, err := NewHull(points)
		return err
	}
	var many []v3
	for k := range 600 {
		sin, cos := math.Sincos(2 * math.Pi * float64(k) / 600)
		many = append(many, v3{cos, 0, sin}, v3{cos, 1, sin})
	}
	for want, err := range map[string]error{
		"Shape.Size must be above 0":        body(BodyDef{Shape: Box{Size: v3{1, 0, 1}}, Mass: 1}),
		"Shape.InnerRadius must be":         body(BodyDef{Shape: Cylinder{1, 1, 1}, Mass: 1}),
		"Mass must be above 0":              body(BodyDef{Shape: cube}),
		"Radius must be 0":                  body(BodyDef{Shape: cube, Radius: 1, Mass: 1}),
		"Shape of a body must be":           body(BodyDef{Shape: Box{Size: v3{1, 1, 1}, Hollow: true}, Mass: 1}),
		"Shape is too thin":                 body(BodyDef{Shape: Box{Size: v3{1, 1e-6, 1}}, Mass: 1}),
		"Shape is a hull that NewHull":      body(BodyDef{Shape: new(Hull), Mass: 1}),
		"Solids give a compound":            body(BodyDef{Solids: []Solid{{Shape: cube, Mass: 1}}, Mass: 1}),
		"Solids[1].Shape.Length must be":    body(BodyDef{Solids: []Solid{{Shape: cube, Mass: 1}, {Shape: Cone{Radius: 1}, Mass: 1}}}),
		"Solids[0].Shape must be":           body(BodyDef{Solids: []Solid{{Mass: 1}}}),
		"points must be four or more":       hull(),
		"points lie in one plane":           hull(v3{}, alongX, alongY, v3{1, 1, 0}),
		"points[2] must be a finite":        hull(v3{}, alongX, v3{math.NaN()}, alongZ),
		"points make a hull of more than 1": hull(many...),
	} {
		if _, field := errors.AsType[*FieldError](err); !field || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestQueriesSeeTheTrueShapes(t *testing.T) {
	l := brickWall(t, 3, 3)
	brick := BodyDef{Shape: Box{Size: v3{0.2, 0.06, 0.1}}, Mass: 1, Position: v3{0.1, 0.21, 0}}
	equal(t, "overlaps in a wall", len(l.Overlaps(9)), 0)
	equal(t, "room for a ball against it", l.HasRoom(v3{0.2, 0.09, 0.06}, 0.01), true)
	equal(t, "room for a larger one", l.HasRoom(v3{0.2, 0.09, 0.06}, 0.0101), false)
	equal(t, "room for a brick on it", l.HasRoomFor(brick), true)
	brick.Position[1] -= 0.001
	equal(t, "room for one lower", l.HasRoomFor(brick), false)
	l.solid(brick)
	l.solid(BodyDef{Shape: Cone{0.1, 0.2}, Position: v3{2, 0.098, 0}, Orientation: turned(math.Pi, alongX)})
	overlaps := l.Overlaps(9)
	equal(t, "overlaps", len(overlaps), 3)
	near(t, "the brick's depth", overlaps[0].Depth, 0.001, 1e-15)
	near(t, "the cone's depth", overlaps[2].Depth, 0.002, 1e-15)
	l.run(0.5)
	equal(t, "overlaps once eased apart", len(l.Overlaps(9)), 0)
}

func TestACylinderIsARegionAndAnObstacle(t *testing.T) {
	l, can := newLab(t, weightless), Region{Shape: Cylinder{Radius: 1, Length: 4}, Orientation: turned(math.Pi/2, alongZ)}
	_, err := l.AddZone(ZoneDef{Region: can})
	l.must(err)
	for r, n := seeded(1), 0; n < 200; n++ {
		p := can.RandomPoint(r, 0.1)
		equal(t, "a point within the margin", math.Abs(p[0]) <= 1.9 && math.Hypot(p[1], p[2]) <= 0.9, true)
	}
	var entered float64
	l.OnCrossing(func(c Crossing) { entered = c.Time })
	l.place(ObstacleDef{Shape: Cylinder{Radius: 0.45, Length: 1}, Position: v3{0, 0.6, 0.3}})
	id := l.add(BodyDef{Position: v3{-3, 0.6, 0}, Velocity: alongX, Material: ideal})
	nearVec(t, "the rebound", l.at(3, id).Velocity, v3{1 - 2*0.64, 0, -2 * 0.48}, 1e-12)
	near(t, "the time of entry", entered, 1, 1e-12)
}

func TestSolidsFloatByTheirSubmergedVolume(t *testing.T) {
	water := func(s *Settings) { s.Fluids = []Fluid{{Density: 1000, HasLevel: true}} }
	l := newLab(t, water)
	raft := l.solid(BodyDef{Shape: Box{Size: v3{0.6, 0.2, 0.8}}, Mass: 400 * 0.096, Position: v3{0, 0.05, 0}})
	cone := l.solid(BodyDef{Shape: Cone{0.4, 0.2}, Mass: 125 * Volume(Cone{0.4, 0.2}), Position: v3{3, 0, 0}, Orientation: turned(math.Pi, alongX)})
	l.solid(BodyDef{Shape: Capsule{To: alongX, Radius: 0.1}, Mass: 15, Position: v3{6, 0, 0}, Orientation: turned(0.2, aslant)})
	near(t, "the raft's height", l.at(2, raft).Position[1], 0.02+0.03*math.Cos(2*math.Sqrt(g/0.08)), 1e-4)
	near(t, "the height of a cone with an eighth of it wet", l.body(cone).Position[1], 0.05, 1e-9)
	atMost(t, "the ledger's error", l.Ledger().ErrorShare, 2e-3)

	// A square beam of relative density s heels to tan² = 12s(1 − s) − 2.
	l = newLab(t, water, func(s *Settings) { s.Fluids[0].Viscosity = 30 })
	beam := l.solid(BodyDef{Shape: Box{Size: v3{0.2, 0.2, 0.6}}, Mass: 230 * 0.024, Position: v3{0, 0.054, 0}, Orientation: turned(0.2, alongZ)})
	near(t, "the beam's heel", tiltOf(l.at(40, beam)), math.Atan(math.Sqrt(12*0.23*0.77-2)), 1e-5)
}

func TestDragGoesByTheOutline(t *testing.T) {
	l := newLab(t, func(s *Settings) { s.Fluids = []Fluid{{Density: 1000, DragCoefficient: 1}} })
	for k, area := range []float64{0.06, 0.003} {
		id := l.solid(BodyDef{Shape: Box{Size: v3{0.3, 0.01, 0.2}}, Mass: 0.9, Position: v3{float64(k), 0, 0}, Orientation: turned(math.Pi/2*float64(k), alongX)})
		near(t, "the terminal speed", -l.at(l.Time()+5, id).Velocity[1], math.Sqrt(2*0.3*g/(1000*area)), 1e-6)
	}
}

func TestSolidsHaveTheSameBitsOnAnyThreadsAndInAClone(t *testing.T) {
	build := func(threads int) lab {
		l, r := newLab(t), seeded(2)
		l.SetThreads(threads)
		l.place(floor)
		for i := range 1100 {
			place := v3{0.3 * float64(i/2%40), 0.065 + 0.125*float64(i%2), 0.3 * float64(i/80)}
			l.solid(BodyDef{Shape: randomShape(t, r, i%shapeKinds, 0.06, 1.2), Position: place, Velocity: v3{0, -float64(1 + i%2), 0}, Orientation: randomTurn(r), Material: gravel})
		}
		return l
	}
	one, many := build(1), build(3)
	one.run(0.017)
	many.run(0.017)
	many = many.clone()
	one.run(0.025)
	many.run(0.025)
	equal(t, "any impacts", one.Impacts() > 100, true)
	sameBodies(t, one.World, many.World)
}

package rigid

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func errorOf[T any](_ T, err error) error { return err }

func TestBadValuesNameTheirField(t *testing.T) {
	l, nan := newLab(t), math.NaN()
	id := l.add(BodyDef{})
	settings := func(change option) error {
		s := DefaultSettings()
		change(&s)
		return l.SetSettings(s)
	}
	body := func(def BodyDef) error { return errorOf(l.AddBody(def)) }
	shape := func(s Shape) error { return errorOf(l.AddObstacle(ObstacleDef{Shape: s})) }
	emit, point := func(int, *rand.Rand) BodyDef { return BodyDef{} }, Region{Shape: Sphere{}}

	for _, c := range []struct {
		field string
		err   error
	}{
		{"Step", errorOf(NewWorld(Settings{}))},
		{"Step", new(World).Step()},
		{"Gravity", settings(func(s *Settings) { s.Gravity[2] = math.Inf(1) })},
		{"Integrator", settings(by(99))},
		{"Tolerance", settings(func(s *Settings) { s.Integrator, s.Tolerance = RK45, 0 })},
		{"Gravitation.Constant", settings(attracting(-1, 0))},
		{"Fluids[1].Viscosity", settings(immersed(Fluid{}, Fluid{Viscosity: -1}))},
		{"Pairs[0].Friction", settings(func(s *Settings) { s.Pairs = []Pair{{Surface: Surface{Friction: nan}}} })},
		{"Radius", body(BodyDef{Mass: 1})},
		{"Mass", body(BodyDef{Radius: 1, Mass: -1})},
		{"Mass", l.SetBody(id, BodyDef{Radius: 1})},
		{"Parts", body(BodyDef{Radius: 1, Parts: []Part{{Radius: 1, Mass: 1}}})},
		{"Parts[1].Mass", body(BodyDef{Parts: []Part{{Radius: 1, Mass: 1}, {Radius: 1}}})},
		{"Inertia", body(BodyDef{Radius: 1, Mass: 1, Inertia: mgl64.Diag3(v3{1, 1, 3})})},
		{"Inertia", body(BodyDef{Radius: 1, Mass: 1, Inertia: mgl64.Diag3(v3{1, 1, 0})})},
		{"Inertia", body(BodyDef{Radius: 1, Mass: 1, Inertia: mgl64.Mat3{1, 0.1, 0, 0, 1, 0, 0, 0, 1}})},
		{"Material.Restitution", body(BodyDef{Radius: 1, Mass: 1, Material: madeOf(1.01, 0)})},
		{"Velocity", body(BodyDef{Radius: 1, Mass: 1, Velocity: v3{nan, 0, 0}})},
		{"Shape", shape(nil)},
		{"Shape", shape(&Sphere{Radius: 1})},
		{"Shape", shape(new(Mesh))},
		{"Shape.Normal", shape(Plane{})},
		{"Shape.Size", shape(Box{Size: v3{1, 0, 1}})},
		{"Shape.Radius", shape(Capsule{})},
		{"Shape.Profile", shape(Lathe{[]mgl64.Vec2{{1, 1}, {1, 1}}})},
		{"Shape.Profile[1]", shape(Lathe{[]mgl64.Vec2{{1, 1}, {-1, 2}}})},
		{"Until", errorOf(l.AddObstacle(ObstacleDef{Shape: floor.Shape, Period: Period{2, 1}}))},
		{"triangles[0]", errorOf(NewMesh(make([]v3, 3), [][3]int32{{0, 1, 3}}))},
		{"triangles", errorOf(NewMesh(make([]v3, 3), [][3]int32{{0, 1, 2}}))},
		{"Stiffness", errorOf(l.AddSpring(SpringDef{Ends: Ends{A: id}, Stiffness: -1}))},
		{"B", errorOf(l.AddSpring(SpringDef{Ends: Ends{A: id, B: id}}))},
		{"Length", errorOf(l.AddLink(LinkDef{Ends: Ends{A: id}}))},
		{"Kind", errorOf(l.AddLink(LinkDef{Ends: Ends{A: id}, Length: 1, Kind: 7}))},
		{"Region.Shape", errorOf(l.AddZone(ZoneDef{Region: Region{Shape: floor.Shape}}))},
		{"Rate", errorOf(l.AddEmitter(EmitterDef{Region: point, Body: emit}))},
		{"Body", errorOf(l.AddEmitter(EmitterDef{Region: point, Rate: 1}))},
		{"impulse", l.ApplyImpulse(id, v3{nan, 0, 0}, v3{})},
		{"time", l.RunTo(math.Inf(1))},
	} {
		if fault, ok := errors.AsType[*FieldError](c.err); !ok || fault.Field != c.field {
			t.Errorf("a bad %s gives the error %v", c.field, c.err)
		}
	}
	equal(t, "the count of bodies", l.BodyCount(), 1)
	nearVec(t, "the position of the one body, after all that,", l.at(1, id).Position, v3{0, -g / 2, 0}, 1e-12)
}

func TestStaleHandlesAreNotFound(t *testing.T) {
	l := newLab(t)
	body, wall := l.add(BodyDef{}), l.place(floor)
	spring, link := l.spring(SpringDef{Ends: Ends{A: body}}), l.tie(Rod, Ends{A: body, AnchorB: aslant})
	source := l.emitting(EmitterDef{Region: Region{Shape: Sphere{}}, Rate: 1})
	zone, err := l.AddZone(ZoneDef{Region: Region{Shape: Sphere{}}})
	l.must(errors.Join(err, l.RemoveBody(body), l.RemoveObstacle(wall), l.RemoveEmitter(source), l.RemoveZone(zone)))

	// What is added later must not answer to the old handles.
	ends := Ends{A: l.add(BodyDef{}), AnchorB: aslant}
	l.place(floor)
	l.spring(SpringDef{Ends: ends})
	l.tie(Rod, ends)
	for k, err := range []error{
		errorOf(l.Body(BodyID{})), errorOf(l.Body(body)), errorOf(l.BodyDef(body)), errorOf(l.Inertia(body)), errorOf(l.Forces(body)),
		l.SetBody(body, BodyDef{Radius: 1, Mass: 1}), l.ApplyImpulse(body, aslant, aslant), l.RemoveBody(body),
		errorOf(l.Obstacle(wall)), l.SetObstacle(wall, floor), l.RemoveObstacle(wall),
		errorOf(l.Spring(spring)), l.SetSpring(spring, SpringDef{Ends: ends}), l.RemoveSpring(spring),
		errorOf(l.Link(link)), l.SetLink(link, LinkDef{Ends: ends, Length: 1}), l.RemoveLink(link),
		errorOf(l.AddSpring(SpringDef{Ends: Ends{A: ends.A, B: body}})), errorOf(l.AddLink(LinkDef{Ends: Ends{A: body}, Length: 1})),
		l.RemoveEmitter(source), l.RemoveZone(zone),
	} {
		if !errors.Is(err, ErrNotFound) {
			t.Errorf("call %d gives the error %v", k, err)
		}
	}
}

func TestHandlesAndOrderOutlastRemovalsAndSorting(t *testing.T) {
	l := gas(t, 9)
	var kept []BodyID
	for i, b := range slices.Collect(l.Bodies()) {
		def, err := l.BodyDef(b.ID)
		if def.Tag = b.ID; i%3 == 0 {
			l.must(errors.Join(err, l.SetBody(b.ID, def)))
			kept = append(kept, b.ID)
		} else {
			l.must(l.RemoveBody(b.ID))
		}
	}
	l.run(2)
	for i, b := range slices.Collect(l.Bodies()) {
		equal(t, "the handle", b.ID, kept[i])
		equal[any](t, "the tag", l.body(b.ID).Tag, b.ID)
	}
}

func TestABodyAddedFromItsDefMovesAlike(t *testing.T) {
	r := seeded(1)
	for range 30 {
		l, other := newLab(t), newLab(t)
		def := randomBody(r, gravel, 1)
		def.Force, def.Torque = gaussian(r, 1), gaussian(r, 1e-3)
		id := l.add(def)
		l.run(0.5)
		def, err := l.BodyDef(id)
		l.must(err)
		got, want := other.at(0.5, other.add(def)), l.at(1, id)
		nearVec(t, "position", got.Position, want.Position, 1e-11)
		nearVec(t, "spin", got.AngularVelocity, want.AngularVelocity, 1e-9)
	}
}

func TestEditsTakeEffectAtOnce(t *testing.T) {
	l := newLab(t)
	ground := l.place(floor)
	resting := l.add(BodyDef{Position: v3{0, 0.05, 0}})
	hanging, sprung := l.add(BodyDef{Position: v3{1, 5, 0}}), l.add(BodyDef{Position: v3{2, 5, 0}})
	ropeEnds, springEnds := Ends{A: hanging, AnchorB: v3{1, 6, 0}}, Ends{A: sprung, AnchorB: v3{2, 6, 0}}
	rope, spring := l.tie(Rope, ropeEnds), l.spring(SpringDef{Ends: springEnds, Stiffness: g})
	l.run(2)

	l.must(l.SetObstacle(ground, ObstacleDef{Shape: floor.Shape, Position: v3{0, -10, 0}}))
	l.must(l.SetLink(rope, LinkDef{Kind: Rope, Ends: ropeEnds, Length: 10}))
	l.must(l.RemoveSpring(spring))
	for id, height := range map[BodyID]float64{resting: 0.05, hanging: 5, sprung: 5} {
		near(t, "height", l.at(3, id).Position[1], height-g/2, 1e-8)
	}
}

func TestTheClockEndsExactlyWhereAsked(t *testing.T) {
	l := newLab(t, stepOf(0.1))
	id := l.add(BodyDef{})
	for more := true; more; {
		var err error
		more, err = l.StepWithin(0.75)
		l.must(err)
	}
	equal(t, "the count of whole steps", l.Steps(), 7)
	near(t, "velocity", l.at(0.75, id).Velocity[1], -0.75*g, 1e-14)
	l.run(0.2)
	equal(t, "the time, which never goes back,", l.Time(), 0.75)
	l.run(1000.75)
	equal(t, "the count of steps", l.Steps(), 10008)
	equal(t, "the time", l.Time(), 1000.75)
}

func TestTotalsAreSumsOverTheBodies(t *testing.T) {
	l := newLab(t)
	l.add(BodyDef{Mass: 3, Radius: 1, Position: v3{0, 4, 0}, Velocity: v3{2, 0, 0}})
	l.add(BodyDef{Mass: 5, Radius: 1, Position: v3{8, 0, 0}, AngularVelocity: v3{0, 3, 0}})
	totals := l.Totals()
	near(t, "kinetic energy", totals.Kinetic(), 6+9, 1e-14)
	near(t, "energy of spin", totals.Rotational, 9, 1e-14)
	near(t, "energy", totals.Energy(), 15+12*g, 1e-13)
	nearVec(t, "centre of mass", totals.CenterOfMass, v3{5, 1.5, 0}, 1e-15)
	nearVec(t, "momentum", totals.Momentum, v3{6, 0, 0}, 0)
	nearVec(t, "angular momentum", totals.AngularMomentum, v3{0, 6, -24}, 1e-14)
}

func TestACloneIsIndependentAndUnheard(t *testing.T) {
	l := gas(t, 4)
	impacts, start := l.log(), l.Totals()
	clone := l.clone()
	clone.run(1)
	clone.must(clone.RemoveBody(slices.Collect(l.Bodies())[0].ID))
	equal(t, "whether the clone had impacts", clone.Impacts() > 0, true)
	equal(t, "the count that the original heard", len(*impacts), 0)
	equal(t, "the original's totals", l.Totals(), start)
}

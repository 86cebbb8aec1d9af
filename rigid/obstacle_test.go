package rigid

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// Each target is a point of a shape and the normal there. A ball is sent to touch it at a chosen
// time, with the shape turned and moved, and must leave as light leaves a mirror.
func TestEveryShapeReflectsAtTheRightPlace(t *testing.T) {
	const radius, diagonal = 0.02, math.Sqrt2 / 2
	box, capsule := Box{Size: v3{1, 2, 3}}, Capsule{From: v3{0, -1, 0}, To: v3{0, 1, 0}, Radius: 0.5}
	funnel := Lathe{[]mgl64.Vec2{{1, 0}, {3, 2}}}
	triangle, err := NewMesh([]v3{{0, 0, 0}, {2, 0, 0}, {0, 0, 2}}, [][3]int32{{0, 1, 2}})
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		shape         Shape
		point, normal v3
	}{
		"plane":           {Plane{Normal: aslant.Mul(3)}, v3{3, 2, 0}, aslant},
		"box face":        {box, v3{0.1, 0.7, -1.5}, v3{0, 0, -1}},
		"box edge":        {box, v3{0.5, -1, 0.3}, v3{0.6, -0.8, 0}},
		"box corner":      {box, v3{0.5, -1, 1.5}, aslant},
		"thin box":        {Box{Size: v3{1, 1e-7, 1}}, v3{0.2, 5e-8, 0.1}, v3{0, 1, 0}},
		"hollow box":      {Box{Size: v3{4, 5, 6}, Hollow: true}, v3{2, 1, -1}, v3{-1, 0, 0}},
		"sphere":          {Sphere{Radius: 1.4}, aslant.Mul(1.4), aslant},
		"hollow sphere":   {Sphere{Radius: 1.4, Hollow: true}, aslant.Mul(-1.4), aslant},
		"capsule side":    {capsule, v3{0.3, 0.2, 0.4}, v3{0.6, 0, 0.8}},
		"capsule end":     {capsule, v3{0, -1, 0}.Add(aslant.Mul(0.5)), aslant},
		"lathe inside":    {funnel, v3{1.2, 1, 1.6}, v3{-0.6, 1, -0.8}.Mul(diagonal)},
		"lathe outside":   {funnel, v3{1.2, 1, 1.6}, v3{0.6, -1, 0.8}.Mul(diagonal)},
		"lathe rim":       {funnel, v3{0, 2, -3}, v3{0, 0.8, -0.6}},
		"triangle front":  {triangle, v3{0.5, 0, 0.5}, v3{0, 1, 0}},
		"triangle back":   {triangle, v3{0.5, 0, 0.5}, v3{0, -1, 0}},
		"triangle edge":   {triangle, v3{1, 0, 0}, v3{0, 0.6, -0.8}},
		"triangle corner": {triangle, v3{0, 0, 2}, aslant},
	} {
		t.Run(name, func(t *testing.T) {
			for _, speed := range []float64{0.7, 3e4} {
				turn, origin := mgl64.QuatRotate(2, v3{0.8, 0.6, 0}), v3{30, -20, 10}
				normal, point := turn.Rotate(c.normal), origin.Add(turn.Rotate(c.point))
				along := normal.Cross(v3{1, 0, 0}).Mul(0.3 * speed)
				velocity, when := along.Sub(normal.Mul(speed)), 0.4/speed

				l := newLab(t, weightless)
				wall := l.place(ObstacleDef{Shape: c.shape, Position: origin, Orientation: turn})
				id := l.add(BodyDef{Radius: radius, Material: madeOf(0.8, 0), Velocity: velocity, Position: point.Add(normal.Mul(radius)).Sub(velocity.Mul(when))})
				impacts := l.log()
				nearVec(t, "velocity", l.at(2*when, id).Velocity, along.Add(normal.Mul(0.8*speed)), 1e-9*speed)
				equal(t, "the count of impacts", len(*impacts), 1)
				equal(t, "the meeting", (*impacts)[0].Meeting, Meeting{A: id, Obstacle: wall})
				near(t, "time", (*impacts)[0].Time, when, 1e-10*when)
				nearVec(t, "point", (*impacts)[0].Point, point, 1e-10)
			}
		})
	}
}

// A ball that rolls over an edge leaves it where cos θ = (10 + 7v²/(g·r))/17.
func TestABallRollsOffTheEdgeOfATable(t *testing.T) {
	const radius, speed = 0.5, 0.9
	l := newLab(t)
	l.place(ObstacleDef{Shape: Box{Size: v3{4, 0.01, 4}}, Position: v3{-2, -0.005, 0}})
	id := l.add(BodyDef{Radius: radius, Material: madeOf(0, 1000), Position: v3{-0.3, radius, 0}, Velocity: v3{speed, 0, 0}, AngularVelocity: v3{0, 0, -speed / radius}})
	cos := (10 + 7*speed*speed/(g*radius)) / 17
	near(t, "speed across", l.at(2, id).Velocity[0], math.Sqrt(g*radius*cos)*cos, 5e-3)
}

func TestTheSeamsOfAFlatMeshCannotBeFelt(t *testing.T) {
	mesh := heightField(t, 40, 8, func(_, _ float64) float64 { return 0 })
	eachStep(t, func(t *testing.T, step option) {
		for name, velocity := range map[string]v3{"across": {1.1, 0, -0.37}, "along an edge": {0, 0, 1.5}, "through corners": {1, 0, 1}} {
			l := newLab(t, step)
			l.place(ObstacleDef{Shape: mesh})
			id := l.add(BodyDef{Material: madeOf(0.95, 0.4), Position: v3{0, 0.05, 0}, Velocity: velocity, AngularVelocity: rollingSpin(velocity, 0.05)})
			nearVec(t, name, l.at(2, id).Position, v3{0, 0.05, 0}.Add(velocity.Mul(2)), 1e-8)
			equal(t, "the count of impacts", l.Impacts(), 0)
		}
	})
}

func TestABounceOnAMeshsVertexIsOneImpact(t *testing.T) {
	l := newLab(t)
	l.place(ObstacleDef{Shape: heightField(t, 4, 1, func(_, _ float64) float64 { return 0 })})
	id := l.add(BodyDef{Material: madeOf(0.5, 0.5), Position: v3{0, 0.05 + g/8, 0}})
	nearVec(t, "the top of the bounce", l.at(0.75, id).Position, v3{0, 0.05 + g/32, 0}, 1e-11)
	equal(t, "the count of impacts", l.Impacts(), 1)
}

func TestASmoothBallLosesTheSpeedIntoACrease(t *testing.T) {
	const angle, speed = 0.3, 3.0
	sin, cos := math.Sincos(angle)
	eachStep(t, func(t *testing.T, step option) {
		l := newLab(t, step)
		l.place(ObstacleDef{Shape: heightField(t, 4, 8, func(x, _ float64) float64 { return max(0, x) * sin / cos })})
		id := l.add(BodyDef{Position: v3{-0.5, 0.05, 0.3}, Velocity: v3{speed, 0, 0}})
		climbed := 0.6 - (0.5-0.05*math.Tan(angle/2))/speed
		nearVec(t, "velocity", l.at(0.6, id).Velocity, v3{cos, sin, 0}.Mul(speed*cos-g*sin*climbed), 1e-8)
	})
}

func TestABallCirclesInALathedConeWithoutLoss(t *testing.T) {
	const radius, slope = 0.8, 0.75
	l, speed := newLab(t), math.Sqrt(g*radius*slope)
	l.place(ObstacleDef{Shape: Lathe{[]mgl64.Vec2{{0, 0}, {2, 2 * slope}}}})
	start := v3{radius, radius*slope + 0.05/0.8, 0}
	id := l.add(BodyDef{Position: start, Velocity: v3{0, 0, speed}})
	nearVec(t, "position after five turns", l.at(10*math.Pi*radius/speed, id).Position, start, 2e-3)
	equal(t, "the count of impacts", l.Impacts(), 0)
}

func TestAFunnelHoldsOnlyABallWiderThanItsSpout(t *testing.T) {
	for _, radius := range []float64{0.059, 0.07} {
		l := newLab(t)
		l.place(ObstacleDef{Shape: Lathe{[]mgl64.Vec2{{0.06, -0.2}, {0.06, 0}, {0.5, 0.44}}}})
		material := Material{Surface: Surface{Restitution: 0.3, Friction: 0.1, RollingResistance: 0.05}}
		end := l.at(6, l.add(BodyDef{Radius: radius, Material: material, Position: v3{0.2, 0.6, 0.1}}))
		if radius < 0.06 {
			atMost(t, "height", end.Position[1], -1)
		} else {
			nearVec(t, "position", end.Position, v3{0, math.Sqrt(radius*radius - 0.06*0.06), 0}, 1e-5)
		}
	}
}

func TestNewMeshDropsTrianglesWithNoArea(t *testing.T) {
	vertices := []v3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {2, 0, 0}}
	mesh, err := NewMesh(vertices, [][3]int32{{0, 1, 3}, {2, 2, 1}, {2, 0, 1}})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "the count of triangles", mesh.Len(), 1)
	equal(t, "the triangle", mesh.Triangle(0), [3]v3{vertices[2], vertices[0], vertices[1]})
}

func TestHasRoomSeesBodiesAndActiveObstacles(t *testing.T) {
	l := newLab(t)
	l.room(v3{4, 4, 4})
	l.place(ObstacleDef{Shape: Sphere{Radius: 0.5}, Position: v3{3, 3, 3}, Period: Period{Start: 1}})
	l.add(BodyDef{Position: v3{2, 1, 1}, Parts: []Part{{v3{-0.5, 0, 0}, 0.25, 1}, {v3{0.5, 0, 0}, 0.25, 1}}})
	for center, want := range map[v3]bool{
		{2, 1, 1}: true, {2.01, 1, 1}: false, {0.25, 2, 2}: true, {0.24, 2, 2}: false, {9, 2, 2}: false, {3, 3, 3}: true,
	} {
		if l.HasRoom(center, 0.25) != want {
			t.Errorf("HasRoom(%v) is not %v", center, want)
		}
	}
}

// Across the axis, the normal of a lathe's wall flips.
func TestABallComesToRestInTheTipOfACone(t *testing.T) {
	rough := gravel
	rough.RollingResistance, rough.SpinResistance = 0.05, 0.05 // or it would circle the tip for ever
	for _, material := range []Material{madeOf(0, 0), rough} {
		l := newLab(t)
		l.place(ObstacleDef{Shape: Lathe{[]mgl64.Vec2{{0, 0}, {0.3, 0.4}}}})
		id := l.add(BodyDef{Material: material, Position: v3{0.1, 0.4, 0.05}})
		l.checkEnergyNeverRises(4, 1e-3)
		nearVec(t, "position", l.body(id).Position, v3{0, 0.05 / 0.6, 0}, 1e-5)
	}
}

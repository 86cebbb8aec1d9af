package rigid

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestAFaceOrASideLandsAsOneImpact(t *testing.T) {
	const e, height = 0.7, 0.5
	yaw := turned(0.4, alongY)
	lying := yaw.Mul(turned(math.Pi/2, alongX))
	for name, ground := range map[string]ObstacleDef{
		"plane": floor, "mesh": {Shape: heightField(t, 13, 2, func(_, _ float64) float64 { return 0 })},
		"drum": {Shape: Cylinder{Radius: 1, Length: 1}, Position: v3{0, -0.5, 0}},
	} {
		for _, def := range []BodyDef{
			{Shape: Box{Size: v3{0.3, 0.1, 0.2}}, Orientation: yaw}, {Shape: Cylinder{Radius: 0.1, Length: 0.1}}, {Shape: Cone{0.1, 0.1}},
			{Shape: Cylinder{Radius: 0.05, Length: 0.3}, Orientation: lying}, {Shape: Capsule{v3{0, -0.2, 0}, v3{0, 0.1, 0}, 0.05}, Orientation: lying},
		} {
			l := newLab(t)
			l.place(ground)
			def.Position, def.Material = v3{0.1, height + 0.05, 0.2}, madeOf(e, 0.5)
			id, impacts := l.solid(def), l.log()
			start, fall := l.body(id), math.Sqrt(2*height/g)
			end := l.at(fall*(1+2*e+e*e), id)
			nearVec(t, "the top on the "+name, end.Position, start.Position.Sub(alongY.Mul(height*(1-e*e*e*e))), 1e-10)
			nearVec(t, "spin", end.AngularVelocity, v3{}, 1e-8)
			equal(t, "impacts", len(*impacts), 2)
			near(t, "the time of the first", (*impacts)[0].Time, fall, 1e-12)
			near(t, "its impulse", (*impacts)[0].Impulse/end.Mass, (1+e)*g*fall, 1e-9)
			near(t, "the loss that is booked", l.Ledger().Impacts/end.Mass, g*height*(1-e*e*e*e), 1e-9)
		}
	}
}

// The end of a rod that slips throughout takes j = (1 + e)·v / (1/m + x(x − μy)/I).
func TestARodStrikesWithItsEnd(t *testing.T) {
	eachStep(t, func(t *testing.T, step option) {
		const e, mu, lean = 0.6, 0.1, 0.6
		l := newLab(t, weightless, step)
		l.place(floor)
		x, y := 0.3*math.Sin(lean), 0.3*math.Cos(lean)+0.02
		id := l.solid(BodyDef{Shape: Capsule{v3{0, -0.3, 0}, v3{0, 0.3, 0}, 0.02}, Mass: 1, Position: v3{0, y + 0.2, 0}, Orientation: turned(lean, alongZ), Velocity: v3{3, -2, 0}, Material: madeOf(e, mu)})
		inertia, _ := l.Inertia(id)
		j := (1 + e) * 2 / (1 + x*(x-mu*y)/inertia[8])
		end := l.at(0.11, id)
		nearVec(t, "velocity", end.Velocity, v3{3 - mu*j, j - 2, 0}, 1e-10)
		near(t, "spin", end.AngularVelocity[2], j*(x-mu*y)/inertia[8], 1e-9)
	})
}

func TestARowOfCubesPassesOnABlow(t *testing.T) {
	l := newLab(t)
	l.place(floor)
	row := []BodyID{l.solid(BodyDef{Shape: cube, Position: v3{-0.301, 0.05, 0}, Velocity: alongX, Material: ideal})}
	for k := range 4 {
		row = append(row, l.solid(BodyDef{Shape: cube, Position: v3{0.1 * float64(k), 0.05, 0}, Material: ideal}))
	}
	for k, id := range row {
		nearVec(t, "velocity", l.at(0.5, id).Velocity, alongX.Mul(float64(k/4)), 1e-9)
	}
}

// Housner (1963): each change of edge multiplies the spin by 1 − 3/2·sin²α, where tan α = width / height.
func TestARockingBlockLosesWhatHousnerSays(t *testing.T) {
	l, alpha, lean := newLab(t), math.Atan(0.25), turned(0.17, alongZ)
	l.place(floor)
	id := l.solid(BodyDef{Shape: Box{Size: v3{0.2, 0.8, 0.4}}, Position: lean.Rotate(v3{0.1, 0.4, 0}).Sub(v3{0.1, 0, 0}), Orientation: lean, Material: madeOf(0, 1)})
	flat := l.body(id).Mass * g * 0.4
	start := l.energy() - flat
	l.run(2)
	equal(t, "some impacts", l.Impacts() >= 2, true)
	near(t, "the energy left", (l.energy()-flat)/start, math.Pow(1-1.5*math.Pow(math.Sin(alpha), 2), 2*float64(l.Impacts())), 1e-4)
}

func TestABallBouncesOffARestingBoxAsOffTheFloor(t *testing.T) {
	l := newLab(t)
	l.place(floor)
	box := l.solid(BodyDef{Shape: cube, Position: v3{0, 0.05, 0}, Material: madeOf(0.8, 0.5)})
	ball := l.add(BodyDef{Mass: 3, Position: v3{0.01, 0.65, 0.02}, Material: madeOf(0.8, 0.5)})
	near(t, "its height", l.at(1.8*math.Sqrt(1/g), ball).Position[1], 0.15+0.32, 1e-9)
	nearVec(t, "the box", l.body(box).Position, v3{0, 0.05, 0}, 1e-9)
}

func TestAGasOfSolidsKeepsItsEnergyAtAnyScale(t *testing.T) {
	for _, scale := range []float64{1e-6, 1, 1e6} {
		l, r := newLab(t, weightless), seeded(1)
		l.room(v3{1, 1, 1}.Mul(0.4 * scale))
		for i := range 27 {
			cell := v3{float64(i%3) + 0.5, float64(i/3%3) + 0.5, float64(i/9) + 0.5}
			l.solid(BodyDef{Shape: randomShape(t, r, i%shapeKinds, 0.06*scale, 2), Position: cell.Mul(0.13 * scale), Velocity: gaussian(r, scale), Material: ideal})
		}
		start := l.energy()
		l.run(1)
		near(t, "energy", l.energy()/start, 1, 1e-12)
		atMost(t, "overlap", l.sunk(), 1e-5)
		equal(t, "many impacts", l.Impacts() > 300, true)
	}
}

func TestLargeHullsMeetLikeBalls(t *testing.T) {
	l, ball := newLab(t, weightless), ballHull(t, 1000, 0.1)
	l.solid(BodyDef{Shape: ball, Velocity: alongX, Material: ideal})
	struck := l.solid(BodyDef{Shape: ball, Position: v3{0.5, 0, 0}, Orientation: turned(1, aslant), Material: ideal})
	impacts := l.log()
	nearVec(t, "velocity", l.at(0.6, struck).Velocity, alongX, 0.1)
	near(t, "the time", (*impacts)[0].Time, 0.3, 1e-3)
}

func TestABoxOnARodBouncesOffAWall(t *testing.T) {
	l := newLab(t, weightless)
	l.place(ObstacleDef{Shape: Plane{Normal: alongX}, Position: v3{-0.05, 0, 0}})
	sin, cos := math.Sincos(0.2)
	id := l.solid(BodyDef{Shape: cube, Position: v3{sin, -cos, 0}, Velocity: v3{-cos, -sin, 0}, Material: ideal})
	l.tie(Rod, Ends{A: id})
	nearVec(t, "its place", l.at(0.4, id).Position, v3{sin, -cos, 0}, 1e-4)
	equal(t, "impacts", l.Impacts(), 1)
}

// The edges cross while a face lies nearly flat, and the point at which that face is clipped is already parting.
func TestEdgesThatCrossBesideAnAlignedFaceDoNotSink(t *testing.T) {
	l := newLab(t, weightless)
	l.solid(BodyDef{
		Shape: Box{Size: v3{0.056399, 0.049619, 0.050256}}, Material: ideal, Position: v3{0.12542, 0.23551, 0.28838}, Velocity: v3{-0.9695, -0.4296, 0.7004},
		Orientation: mgl64.Quat{W: 0.125414, V: v3{-0.896447, 0.379894, 0.190618}}, AngularVelocity: v3{34, -85.15, 38.03},
	})
	l.solid(BodyDef{
		Shape: Box{Size: v3{0.065846, 0.06588, 0.050035}}, Material: ideal, Position: v3{0.07165, 0.27401, 0.32574}, Velocity: v3{0.3676, 0.2984, -0.1813},
		Orientation: mgl64.Quat{W: 0.357044, V: v3{-0.1362, -0.183517, 0.905699}}, AngularVelocity: v3{6.851, -33.21, 23.51},
	})
	impacts := l.log()
	l.run(1.0 / 240)
	atMost(t, "the time of the first impact", (*impacts)[0].Time, 0.16/240)
	atMost(t, "the impacts", float64(len(*impacts)), 3)
}

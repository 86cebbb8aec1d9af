package rigid

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestBouncesShrinkGeometricallyAndEndAtRest(t *testing.T) {
	const drop, e, mass = 2.3, 0.72, 4.0
	eachStep(t, func(t *testing.T, step option) {
		l := newLab(t, step)
		l.place(floor)
		id := l.add(BodyDef{Mass: mass, Material: madeOf(e, 0.4), Position: v3{0, drop + 0.05, 0}})
		impacts, fall := l.log(), math.Sqrt(2*drop/g)
		end := l.at(fall*(1+e)/(1-e)+0.2, id)

		time, speed := fall, g*fall
		for _, hit := range (*impacts)[:8] {
			near(t, "time", hit.Time, time, 1e-11)
			near(t, "speed", hit.Speed, speed, 1e-10)
			speed *= e
			time += 2 * speed / g
		}
		nearVec(t, "position", end.Position, v3{0, 0.05, 0}, 1e-9)
		nearVec(t, "velocity", end.Velocity, v3{}, 1e-9)
		near(t, "load", end.Load, mass*g, 1e-4)
		nearVec(t, "normal force", l.forcesOn(id).Normal, v3{0, mass * g, 0}, 1e-6)
	})
}

func TestAnElasticBallBouncesForEver(t *testing.T) {
	eachStep(t, func(t *testing.T, step option) {
		l := newLab(t, step)
		l.place(floor)
		id := l.add(BodyDef{Material: ideal, Position: v3{0, 0.05 + 0.003, 0}})
		near(t, "height after 500 bounces", l.at(1000*math.Sqrt(2*0.003/g), id).Position[1], 0.053, 1e-10)
		equal(t, "the count of impacts", l.Impacts(), 500)
	})
}

func TestABlockHoldsUpToTheAngleOfFriction(t *testing.T) {
	const static, kinetic = 0.83, 0.55
	material := Material{Surface: Surface{Friction: kinetic, StaticFriction: static}}
	eachStep(t, func(t *testing.T, step option) {
		for _, over := range []float64{-1e-3, 1e-3} {
			l, angle := newLab(t, step), math.Atan(static)+over
			normal, down := l.incline(angle)
			id := l.add(BodyDef{LockRotation: true, Material: material, Position: normal.Mul(0.05)})
			accel, friction := 0.0, g*math.Sin(angle)
			if over > 0 {
				friction = kinetic * g * math.Cos(angle)
				accel = g*math.Sin(angle) - friction
			}
			nearVec(t, "position", l.at(3, id).Position, normal.Mul(0.05).Add(down.Mul(accel*4.5)), 1e-8)
			nearVec(t, "friction", l.forcesOn(id).Friction, down.Mul(-friction), 1e-7)
		}
	})
}

func TestABlockSlidesToAStopAndStays(t *testing.T) {
	eachStep(t, func(t *testing.T, step option) {
		l := newLab(t, step)
		normal, down := l.incline(0.2)
		id := l.add(BodyDef{LockRotation: true, Material: madeOf(0, 0.4), Position: normal.Mul(0.05), Velocity: down.Mul(-3)})
		braking, h := g*(math.Sin(0.2)+0.4*math.Cos(0.2)), l.Settings().Step
		// The stop is spread over the step in which it falls.
		nearVec(t, "position", l.at(5, id).Position, normal.Mul(0.05).Sub(down.Mul(9/(2*braking))), braking*h*h/4)
		nearVec(t, "velocity", l.body(id).Velocity, v3{}, 1e-10)
	})
}

func TestBallsRollDownASlopeByTheirInertia(t *testing.T) {
	const angle = 0.5
	sin, cos := math.Sincos(angle)
	eachStep(t, func(t *testing.T, step option) {
		for name, c := range map[string]struct {
			def   BodyDef
			accel float64
		}{
			"solid":        {BodyDef{Material: madeOf(0.5, 0.16)}, g * sin / 1.4},
			"shell":        {BodyDef{Material: madeOf(0.5, 0.22), Inertia: ShellInertia(1, 0.05)}, g * sin * 0.6},
			"slipping":     {BodyDef{Material: madeOf(0.5, 0.15)}, g * (sin - 0.15*cos)}, // it needs 2/7·tan = 0.156
			"frictionless": {BodyDef{Material: ideal}, g * sin},
			"dumbbell":     {BodyDef{Material: gravel, Parts: []Part{{v3{0.4, 0, 0.3}, 0.05, 1}, {v3{-0.4, 0, -0.3}, 0.05, 1}}}, g * sin / 1.4},
		} {
			l := newLab(t, step)
			normal, down := l.incline(angle)
			c.def.Position = normal.Mul(0.05)
			nearVec(t, name, l.at(1.5, l.add(c.def)).Velocity, down.Mul(1.5*c.accel), 1e-6)
		}
	})
}

// Friction keeps the angular momentum about the contact, so the ball ends at (5v + 2·r·ω×n)/7,
// along a parabola while it slips.
func TestASpinningBallCurvesAndThenRolls(t *testing.T) {
	const mu = 0.25
	velocity, spin := v3{1.8, 0, 0.4}, v3{-70, 15, 110}
	slip := velocity.Add(spin.Cross(v3{0, -0.05, 0}))
	rolling, slides := velocity.Sub(slip.Mul(2.0/7)), 2*slip.Len()/(7*mu*g)
	eachStep(t, func(t *testing.T, step option) {
		l := newLab(t, step)
		l.place(floor)
		end := l.at(2, l.add(BodyDef{Material: madeOf(0.5, mu), Position: v3{0, 0.05, 0}, Velocity: velocity, AngularVelocity: spin}))
		want, h := v3{0, 0.05, 0}.Add(velocity.Add(rolling).Mul(slides/2)).Add(rolling.Mul(2-slides)), l.Settings().Step
		nearVec(t, "velocity", end.Velocity, rolling, 1e-9)
		nearVec(t, "spin", end.AngularVelocity, rollingSpin(rolling, 0.05).Add(v3{0, 15, 0}), 1e-7)
		nearVec(t, "position", end.Position, want, mu*g*h*h/4)
	})
}

func TestRollingAndSpinResistanceBringATrueStop(t *testing.T) {
	material := Material{Surface: Surface{Friction: 0.6, RollingResistance: 0.03, SpinResistance: 0.004}}
	braking, spinBraking := 0.03*g/1.4, 0.004*g/(0.4*0.05)
	eachStep(t, func(t *testing.T, step option) {
		l, way := newLab(t, step), v3{-0.28, 0, 0.96}
		l.place(floor)
		id := l.add(BodyDef{Material: material, Position: v3{0, 0.05, 0}, Velocity: way.Mul(0.7), AngularVelocity: rollingSpin(way.Mul(0.7), 0.05).Add(v3{0, 9, 0})})
		nearVec(t, "velocity", l.at(2, id).Velocity, way.Mul(0.7-2*braking), 1e-8)
		near(t, "spin about the normal", l.body(id).AngularVelocity[1], 9-2*spinBraking, 1e-8)
		nearVec(t, "where it stops", l.at(6, id).Position, v3{0, 0.05, 0}.Add(way.Mul(0.49/(2*braking))), 1e-4)
		near(t, "kinetic energy", l.body(id).Kinetic(), 0, 1e-20)
	})
}

func TestRollingResistanceHoldsABallOnAGentleSlope(t *testing.T) {
	for _, tangent := range []float64{0.09, 0.11} {
		l, angle := newLab(t), math.Atan(tangent)
		normal, down := l.incline(angle)
		id := l.add(BodyDef{Material: Material{Surface: Surface{Friction: 1, RollingResistance: 0.1}}, Position: normal.Mul(0.05)})
		nearVec(t, "velocity", l.at(4, id).Velocity, down.Mul(4*g*math.Cos(angle)*max(0, tangent-0.1)/1.4), 1e-8)
	}
}

func TestABallRocksInABowlAtItsPeriod(t *testing.T) {
	const reach, angle = 0.75, 0.7
	for friction, inertia := range map[float64]float64{0: 1, 1: 1.4} {
		l := newLab(t)
		l.place(ObstacleDef{Shape: Sphere{Radius: reach + 0.05, Hollow: true}})
		start := v3{0.6 * math.Sin(angle), -math.Cos(angle), 0.8 * math.Sin(angle)}.Mul(reach)
		id := l.add(BodyDef{Material: madeOf(0.3, friction), Position: start})
		period := swingPeriod(inertia*reach, angle)
		nearVec(t, "position after 5¼ periods", l.at(5.25*period, id).Position, v3{0, -reach, 0}, 1e-3)
		atMost(t, "drift of energy, as a share of the swing's,", l.energyDrift(30)/(g*reach*(1-math.Cos(angle))), 1e-3)
	}
}

func TestTightAndFastTurnsInABowlLoseLittle(t *testing.T) {
	for _, c := range []struct{ reach, speed, friction, time, within float64 }{{0.04, 0.5, 2, 30, 1e-3}, {0.3, 90, 0, 0.2, 4e-4}} {
		l, velocity := newLab(t), v3{0, 0, c.speed}
		l.place(ObstacleDef{Shape: Sphere{Radius: c.reach + 0.05, Hollow: true}, Position: v3{0, c.reach, 0}})
		l.add(BodyDef{Material: madeOf(0.5, c.friction), Velocity: velocity, AngularVelocity: rollingSpin(velocity, 0.05)})
		start := l.energy()
		atMost(t, "drift of energy, as a share,", l.energyDrift(c.time)/start, c.within)
	}
}

// swingPeriod is the period of a simple pendulum at any amplitude.
func swingPeriod(length, angle float64) float64 {
	return 4 * math.Sqrt(length/g) * ellipticK(math.Pow(math.Sin(angle/2), 2))
}

func TestABeadLoopsTheLoopOnlyIfFastEnough(t *testing.T) {
	const reach = 0.6
	for share, wantImpacts := range map[float64]bool{0.9: true, 1.02: false} {
		l := newLab(t)
		l.place(ObstacleDef{Shape: Sphere{Radius: reach + 0.05, Hollow: true}})
		l.add(BodyDef{Material: madeOf(0.5, 0), Position: v3{0, -reach, 0}, Velocity: v3{share * math.Sqrt(5*g*reach), 0, 0}})
		l.run(1.5)
		equal(t, "whether it fell from the wall", l.Impacts() > 0, wantImpacts)
	}
}

func TestABallInAGrooveLoadsBothSides(t *testing.T) {
	l := newLab(t)
	for _, side := range []float64{-1, 1} {
		l.place(ObstacleDef{Shape: Plane{Normal: v3{side * 0.96, 0.28, 0}}})
	}
	end := l.at(3, l.add(BodyDef{Material: madeOf(0.5, 0), Position: v3{0.01, 0.5, 0}, Velocity: v3{0, 0, 1}}))
	nearVec(t, "position", end.Position, v3{0, 0.05 / 0.28, 3}, 1e-6)
	near(t, "load", end.Load, g/0.28, 1e-3)
}

func TestAnUnevenBallRollsWithoutLoss(t *testing.T) {
	l, velocity := newLab(t), v3{0.5, 0, -0.8}
	l.place(floor)
	id := l.add(BodyDef{
		Material: madeOf(0, 2), Position: v3{0, 0.05, 0}, Inertia: mgl64.Diag3(v3{6e-4, 11e-4, 15e-4}),
		Orientation: mgl64.QuatRotate(1, aslant), Velocity: velocity, AngularVelocity: rollingSpin(velocity, 0.05),
	})
	aboutContact := func(b Body) v3 { return b.AngularMomentum.Add(v3{0, 0.05, 0}.Cross(b.Momentum)) }
	start := l.body(id)
	atMost(t, "drift of energy, as a share,", l.energyDrift(10)/start.Kinetic(), 1e-3)
	nearVec(t, "angular momentum about the contact", aboutContact(l.body(id)), aboutContact(start), 1e-9)
}

func TestACompoundComesToRestOnThreeFeet(t *testing.T) {
	l := newLab(t)
	l.place(floor)
	id := l.add(BodyDef{
		Parts:    []Part{{v3{0.2, 0, 0}, 0.03, 2}, {v3{-0.1, 0, 0.1}, 0.03, 1}, {v3{0, 0, -0.15}, 0.03, 0.5}},
		Material: madeOf(0.5, 0.6), Position: v3{0, 0.6, 0}, AngularVelocity: v3{-4, 2, 7},
	})
	end := l.at(6, id)
	near(t, "height", end.Position[1], 0.03, 1e-7)
	near(t, "kinetic energy", end.Kinetic(), 0, 1e-14)
	near(t, "load", end.Load, 3.5*g, 1e-3)
}

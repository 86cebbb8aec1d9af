package rigid

import (
	"math"
	"testing"
)

func TestAMovingWallHitsABallAtRest(t *testing.T) {
	eachStep(t, func(t *testing.T, step option) {
		for _, speed := range []float64{0.5, 800} {
			l := newLab(t, weightless, step)
			l.place(ObstacleDef{Shape: Box{Size: v3{0.002, 1, 1}}, Position: v3{-0.351, 0, 0}, Velocity: v3{speed, 0, 0}})
			id := l.add(BodyDef{Material: madeOf(0.6, 0.2)})
			nearVec(t, "position", l.at(1.3/speed, id).Position, v3{1.6, 0, 0}, 1e-10)
		}
	})
}

func TestATurningBatHitsAtTheSpeedOfThatPoint(t *testing.T) {
	const rate = 70.0
	eachStep(t, func(t *testing.T, step option) {
		l := newLab(t, weightless, step)
		l.place(ObstacleDef{Shape: Capsule{To: v3{2, 0, 0}, Radius: 0.01}, AngularVelocity: v3{0, 0, rate}})
		id := l.add(BodyDef{Material: ideal, Position: v3{-0.06, 1.5, 0}})
		impacts := l.log()
		nearVec(t, "velocity", l.at(0.05, id).Velocity, v3{-2 * rate * 1.5, 0, 0}, 1e-8)
		near(t, "time", (*impacts)[0].Time, math.Pi/2/rate, 1e-12)
	})
}

func TestABeltBringsABlockAndABallUpToSpeed(t *testing.T) {
	eachStep(t, func(t *testing.T, step option) {
		l, belt := newLab(t, step), v3{1.2, 0, -0.5}
		l.place(ObstacleDef{Shape: floor.Shape, Velocity: belt})
		block := l.add(BodyDef{Material: gravel, Position: v3{0, 0.05, 0}, LockRotation: true})
		ball := l.add(BodyDef{Material: gravel, Position: v3{0, 0.05, 3}})
		nearVec(t, "the block's velocity", l.at(1, block).Velocity, belt, 1e-9)
		nearVec(t, "the ball's", l.body(ball).Velocity, belt.Mul(2.0/7), 1e-9)
	})
}

// A rolling ball circles at 1/(1 + mr²/I) of the table's rate: 2/5 for a shell.
func TestAShellCirclesOnATurntable(t *testing.T) {
	const rate, speed = 5.0, 0.3
	l, start := newLab(t), v3{0, 0.05, 0.2}
	l.place(ObstacleDef{Shape: floor.Shape, AngularVelocity: v3{0, rate, 0}})
	id := l.add(BodyDef{
		Inertia: ShellInertia(1, 0.05), Material: madeOf(0, 1), Position: start, Velocity: v3{0, 0, speed},
		AngularVelocity: rollingSpin(v3{-rate * 0.2, 0, speed}, 0.05),
	})
	nearVec(t, "position after half a circle", l.at(math.Pi/(0.4*rate), id).Position, start.Add(v3{2 * speed / (0.4 * rate), 0, 0}), 1e-3)
}

func TestABallRidesAShakenFloorUntilItFallsAwayFasterThanGravity(t *testing.T) {
	const frequency = 7.0
	rate := 2 * math.Pi * frequency
	for _, peak := range []float64{0.95 * g, 3 * g} {
		l, amplitude := newLab(t), peak/(rate*rate)
		table := l.place(ObstacleDef{Shape: floor.Shape, Shake: Shake{Amplitude: v3{0, amplitude, 0}, Frequency: frequency, Phase: -math.Pi / 2}})
		id := l.add(BodyDef{Material: madeOf(0, 0.3), Position: v3{0, 0.05 - amplitude, 0}})
		time, want := 2.3, -amplitude*math.Cos(rate*2.3)
		if peak > g {
			phase := math.Acos(-g / peak)
			speed := amplitude * rate * math.Sin(phase)
			time, want = phase/rate+speed/g, g/(rate*rate)+speed*speed/(2*g)
		}
		near(t, "height", l.at(time, id).Position[1]-0.05, want, 0.01*amplitude)
		state, err := l.Obstacle(table)
		l.must(err)
		nearVec(t, "the floor's position", state.Position, v3{0, -amplitude * math.Cos(rate*time), 0}, 1e-14)
	}
}

func TestAGasInATurningBoxKeepsJacobisIntegral(t *testing.T) {
	l, spin := newLab(t, weightless), aslant.Mul(4)
	l.place(ObstacleDef{Shape: Box{Size: v3{1, 1, 1}, Hollow: true}, Position: v3{0.5, 0.5, 0.5}, AngularVelocity: spin})
	r := seeded(2)
	l.scatter(r, 30, 1, func() BodyDef { return BodyDef{Material: ideal, Velocity: gaussian(r, 3)} })
	jacobi := func(t Totals) float64 {
		return t.Energy() - spin.Dot(t.AngularMomentum.Sub(v3{0.5, 0.5, 0.5}.Cross(t.Momentum)))
	}
	start := jacobi(l.Totals())
	l.run(3)
	near(t, "E − ω·L", jacobi(l.Totals())/start, 1, 1e-9)
}

// Slow compression of a ball's path between two walls keeps speed × length.
func TestAPistonHeatsAdiabatically(t *testing.T) {
	l := newLab(t, weightless)
	l.place(floor)
	l.place(ObstacleDef{Shape: Plane{Normal: v3{0, -1, 0}}, Position: v3{0, 1.1, 0}, Velocity: v3{0, -0.1, 0}})
	id := l.add(BodyDef{Material: ideal, Position: v3{0, 0.5, 0}, Velocity: v3{0, 100, 0}})
	near(t, "speed in a quarter of the length", l.at(7.5, id).Velocity.Len(), 400, 0.3)
}

func TestAGateOpensAndShutsOnTime(t *testing.T) {
	const opens = 1.23456
	eachStep(t, func(t *testing.T, step option) {
		l := newLab(t, step)
		l.place(ObstacleDef{Shape: floor.Shape, Period: Period{Until: opens}})
		l.place(ObstacleDef{Shape: Box{Size: v3{1, 0.1, 1}}, Position: v3{0, -1, 0}, Period: Period{Start: opens + 0.6}})
		l.place(ObstacleDef{Shape: floor.Shape, Position: v3{0, -g / 2, 0}, Period: Period{Start: opens + 0.999}})
		id := l.add(BodyDef{Material: ideal, Position: v3{0, 0.05, 0}})
		near(t, "height", l.at(opens+0.9, id).Position[1], 0.05-g*0.81/2, 1e-9)
		near(t, "speed after the last floor", l.at(opens+1.5, id).Velocity[1], g/2, 1e-9)
		equal(t, "the count of impacts", l.Impacts(), 1)
	})
}

// hang ties balls in a chain of 0.3 m links, straight down from the origin, and returns the links.
func (l lab) hang(kind LinkKind, material Material, masses ...float64) (links []LinkID) {
	var above BodyID
	for k, mass := range masses {
		id := l.add(BodyDef{Mass: mass, Material: material, Position: v3{0, -0.3 * float64(k+1), 0}})
		links, above = append(links, l.tie(kind, Ends{A: id, B: above})), id
	}
	return links
}

// The wall's face reaches the end of the first link, 0.3 m less a radius, after 0.9 s.
func TestAWallTearsALinkAtItsFullReach(t *testing.T) {
	for _, kind := range []LinkKind{Rod, Rope} {
		for _, material := range []Material{gravel, ideal} {
			l := newLab(t)
			id := l.hang(kind, material, 1)[0]
			l.place(ObstacleDef{Shape: Plane{Normal: v3{1, 0, 0}}, Position: v3{-0.2, 0, 0}, Velocity: v3{0.5, 0, 0}})
			l.run(1)
			link, err := l.Link(id)
			l.must(err)
			equal(t, "torn", link.Torn && !link.Active, true)
			near(t, "the time of the tear", link.Def.Until, 0.9, 0.01)
			atMost(t, "the ball's speed", l.body(link.Def.A).Velocity.Len(), 30)
		}
	}
}

func TestNoLoadOrBlowTearsALinkThatCanGiveWay(t *testing.T) {
	for name, obstacle := range map[string]ObstacleDef{
		"a blow":      {Shape: Sphere{Radius: 0.05}, Position: v3{-0.5, -0.3, 0.08}, Velocity: v3{5, 0, 0}},
		"a shaker":    {Shape: Plane{Normal: v3{1, 0, 0}}, Position: v3{-0.05, 0, 0}, Shake: Shake{Amplitude: v3{0.01, 0, 0}, Frequency: 5}},
		"a turntable": {Shape: floor.Shape, Position: v3{0.2, -0.65, 0}, AngularVelocity: v3{0, 3, 0}},
	} {
		for _, load := range []float64{1, 1000} {
			l := newLab(t)
			l.hang(Rod, gravel, 1, load)
			l.place(obstacle)
			l.run(0.5)
			for link := range l.Links() {
				equal(t, "a tear by "+name, link.Torn, false)
			}
		}
	}
}

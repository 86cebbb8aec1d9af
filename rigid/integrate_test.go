package rigid

import (
	"errors"
	"math"
	"math/cmplx"
	"strings"
	"testing"
)

// On x″ = −ω²x each textbook method is a known map of (x, v), which the world must follow to rounding.
func TestTextbookIntegratorsAreExactlyTheTextbooks(t *testing.T) {
	const rate, h, steps = 6.0, 0.07, 20 // ωh = 0.42, past where Verlet subdivides
	z := complex(0, -rate*h)
	x, v := 0.1, 0.0
	for range steps {
		v -= rate * rate * x * h
		x += v * h
	}
	for method, want := range map[Integrator]complex128{
		Euler:           0.1 * cmplx.Pow(1+z, steps),
		SymplecticEuler: complex(x, v/rate),
		RK4:             0.1 * cmplx.Pow(1+z+z*z/2+z*z*z/6+z*z*z*z/24, steps),
	} {
		l := newLab(t, weightless, by(method), stepOf(h))
		end := l.at(steps*h, l.oscillating(2*rate*rate, 0))
		nearVec(t, "position", end.Position, aslant.Mul(1+real(want)), 1e-12)
		nearVec(t, "velocity", end.Velocity, aslant.Mul(rate*imag(want)), 1e-11)
	}
}

func TestEulersMethodsMissAFallByHalfAStep(t *testing.T) {
	eachIntegrator(t, func(t *testing.T, method Integrator) {
		lead := map[Integrator]float64{Euler: -0.1, SymplecticEuler: 0.1}[method]
		l := newLab(t, by(method), stepOf(0.1))
		end := l.at(2, l.add(BodyDef{}))
		near(t, "height", end.Position[1], -g*2*(2+lead)/2, 1e-12)
		near(t, "velocity", end.Velocity[1], -g*2, 1e-12)
	})
}

func TestEachIntegratorHasItsOrder(t *testing.T) {
	for method, order := range map[Integrator]float64{Euler: 1, SymplecticEuler: 1, Verlet: 2, RK4: 4} {
		miss := func(h float64) float64 {
			l := newLab(t, attracting(1, 0), by(method), stepOf(h))
			l.add(BodyDef{})
			id := l.add(BodyDef{Mass: 1e-20, Position: v3{1, 0, 0}, Velocity: v3{0, 1, 0}})
			return l.at(2, id).Position.Sub(v3{math.Cos(2), math.Sin(2), 0}).Len()
		}
		near(t, "order", math.Log2(miss(0.01)/miss(0.005)), order, 0.05)
	}
}

func TestRK45FollowsItsTolerance(t *testing.T) {
	for _, tolerance := range []float64{1e-5, 1e-8, 1e-11} {
		l := newLab(t, weightless, by(RK45), stepOf(1), func(s *Settings) { s.Tolerance = tolerance })
		nearVec(t, "position", l.at(3, l.oscillating(50, 0)).Position, aslant.Mul(1+0.1*math.Cos(15)), 30*tolerance)
	}
}

func TestEveryIntegratorBouncesRestsAndRolls(t *testing.T) {
	eachIntegrator(t, func(t *testing.T, method Integrator) {
		l := newLab(t, by(method))
		l.place(floor)
		id := l.add(BodyDef{Material: madeOf(0.5, 0.3), Position: v3{0, 1, 0}, Velocity: v3{1.4, 0, 0}})
		impacts := l.log()
		end := l.at(3, id)
		near(t, "the time of the first bounce", (*impacts)[0].Time, math.Sqrt(1.9/g), l.Settings().Step)
		near(t, "height", end.Position[1], 0.05, 1e-7)
		nearVec(t, "velocity", end.Velocity, v3{1, 0, 0}, 1e-7)
	})
}

func TestVerletSubdividesForAStiffSpring(t *testing.T) {
	l := newLab(t, weightless)
	l.oscillating(2e8, 0)
	near(t, "the highest frequency", l.HighestFrequency(), 1e4, 1e-6)
	start := l.energy()
	atMost(t, "drift of energy, as a share,", l.energyDrift(0.5)/start, 0.02)
	equal(t, "the count of steps", l.Steps(), 120)
}

func TestARunThatBlowsUpNamesTheBodyAndTheCure(t *testing.T) {
	l := newLab(t, weightless, by(Euler))
	l.add(BodyDef{Name: "bystander", Position: v3{0, 5, 0}})
	id := l.add(BodyDef{Name: "bob", Position: v3{1.1, 0, 0}})
	l.spring(SpringDef{Ends: Ends{A: id}, Length: 1, Stiffness: 1e9})
	err := l.RunTo(100)
	diverged, ok := errors.AsType[*DivergedError](err)
	if !ok || diverged.Body != id || diverged.Time > 1 || !strings.Contains(err.Error(), `"bob"`) || !strings.Contains(err.Error(), "shorter step") {
		t.Fatalf("the error is %v", err)
	}
	equal(t, "the next step's error", l.Step(), err)
}

func TestAForceThatIsNotANumberStopsTheRun(t *testing.T) {
	eachIntegrator(t, func(t *testing.T, method Integrator) {
		for _, asTorque := range []bool{false, true} {
			l := newLab(t, by(method))
			l.place(floor)
			id := l.add(BodyDef{Material: gravel, Position: v3{0, 0.05, 0}})
			l.SetForceFunc(func(time float64, _ Body) (force, torque v3) {
				if force[0] = math.Sqrt(0.5 - time); asTorque {
					return torque, force
				}
				return force, torque
			})
			diverged, ok := errors.AsType[*DivergedError](l.RunTo(1))
			equal(t, "whether the body is blamed", ok && diverged.Body == id, true)
			near(t, "time", diverged.Time, 0.5, 0.01)
		}
	})
}

func TestSymplecticEulerStaysBoundedOnAFloor(t *testing.T) {
	l := newLab(t, by(SymplecticEuler))
	l.place(floor)
	ball := l.add(BodyDef{Material: ideal, Position: v3{1.1, 0.05, 0}})
	l.spring(SpringDef{Ends: Ends{A: ball, AnchorB: v3{0, 0.05, 0}}, Length: 1, Stiffness: 400})
	atMost(t, "the drift of energy, over the spring's,", l.energyDrift(20)/2, 3e-3)
}

// The textbook's ball flies straight through each step, and so gains on some bounces what it loses on others.
func TestSymplecticEulerGivesABouncingBallNoTrend(t *testing.T) {
	l := newLab(t, by(SymplecticEuler))
	l.place(floor)
	for k := range 40 {
		l.add(BodyDef{Material: ideal, Position: v3{float64(k), 1 + 0.013*float64(k), 0}})
	}
	before := l.energy()
	l.run(60)
	near(t, "their energy, as a share,", l.energy()/before, 1, 0.02)
}

// The rule: hold.takesKickEarly leaves a ball on a plane to its integrator.
func TestRK4KeepsItsOrderOnASmoothFloor(t *testing.T) {
	l := newLab(t, by(RK4))
	l.place(floor)
	ball := l.add(BodyDef{Material: ideal, Position: v3{1.1, 0.05, 0}})
	l.spring(SpringDef{Ends: Ends{A: ball, AnchorB: v3{0, 0.05, 0}}, Length: 1, Stiffness: 25})
	near(t, "its place", l.at(10, ball).Position[0], 1+0.1*math.Cos(50), 1e-8)
}

package rigid

import (
	"fmt"
	"math"
	"testing"
)

// aslant is a unit vector along no axis, for tests that must hold in any direction.
var aslant = v3{2, -3, 6}.Mul(1.0 / 7)

// eachStep runs a test at a long, the default and a short step. What is exact does not depend on it.
func eachStep(t *testing.T, test func(t *testing.T, step option)) {
	for _, perSecond := range []float64{50, 240, 1111} {
		t.Run(fmt.Sprintf("step 1÷%g", perSecond), func(t *testing.T) { test(t, stepOf(1/perSecond)) })
	}
}

// eachIntegrator runs a test with every integrator.
func eachIntegrator(t *testing.T, test func(t *testing.T, method Integrator)) {
	for method, name := range []string{Verlet: "verlet", Euler: "euler", SymplecticEuler: "symplectic", RK4: "rk4", RK45: "rk45"} {
		t.Run(name, func(t *testing.T) { test(t, Integrator(method)) })
	}
}

func madeOf(restitution, friction float64) Material {
	return Material{Surface: Surface{Restitution: restitution, Friction: friction}}
}

func ballVolume(radius float64) float64 { return 4 * math.Pi / 3 * radius * radius * radius }

// incline adds a plane through the origin that falls away along a heading that is no axis.
func (l lab) incline(angle float64) (normal, down v3) {
	heading, up := v3{0.6, 0, -0.8}, v3{0, 1, 0}
	sin, cos := math.Sincos(angle)
	normal, down = up.Mul(cos).Add(heading.Mul(sin)), heading.Mul(cos).Sub(up.Mul(sin))
	l.place(ObstacleDef{Shape: Plane{Normal: normal}})
	return normal, down
}

// rollingSpin returns the spin of a ball that rolls on level ground.
func rollingSpin(velocity v3, radius float64) v3 { return v3{0, 1, 0}.Cross(velocity).Mul(1 / radius) }

func (l lab) forcesOn(id BodyID) Forces {
	forces, err := l.Forces(id)
	l.must(err)
	return forces
}

func (l lab) linkTension(id LinkID) float64 {
	link, err := l.Link(id)
	l.must(err)
	return link.Tension
}

// energyDrift runs to a time, and returns the furthest that the energy strayed from what it was.
func (l lab) energyDrift(until float64) (worst float64) {
	for start := l.energy(); l.Time() < until; {
		l.must(l.Step())
		worst = max(worst, math.Abs(l.energy()-start))
	}
	return worst
}

func equal[T comparable](tb testing.TB, what string, got, want T) {
	if tb.Helper(); got != want {
		tb.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func (l lab) substepsInAStep() float64 { return float64(l.Substeps()) / float64(l.Steps()) }

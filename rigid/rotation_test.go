package rigid

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestASphereTurnsAtItsRate(t *testing.T) {
	eachStep(t, func(t *testing.T, step option) {
		for _, rate := range []float64{0.3, 4000} {
			l := newLab(t, weightless, step)
			end := l.at(1.3, l.add(BodyDef{AngularVelocity: aslant.Mul(rate)}))
			nearVec(t, "a mark", end.Orientation.Rotate(v3{1, 0, 0}), mgl64.QuatRotate(1.3*rate, aslant).Rotate(v3{1, 0, 0}), 1e-10)
		}
	})
}

// The axis of a symmetric body circles the angular momentum at L/I, with I the moment across the axis.
func TestASymmetricTopPrecessesAboutItsMomentum(t *testing.T) {
	eachStep(t, func(t *testing.T, step option) {
		for _, axial := range []float64{0.2, 1.9} {
			l := newLab(t, weightless, step)
			id := l.add(BodyDef{Radius: 2, Inertia: mgl64.Diag3(v3{1, axial, 1}), AngularVelocity: v3{2, 9, -1}})
			momentum := v3{2, 9 * axial, -1}
			want := mgl64.QuatRotate(3*momentum.Len(), momentum.Normalize()).Rotate(v3{0, 1, 0})
			end := l.at(3, id)
			nearVec(t, "axis", end.Orientation.Rotate(v3{0, 1, 0}), want, 1e-9)
			// In the body's own axes, the spin circles that axis at (I_axial/I − 1)·ω_axial.
			want = mgl64.QuatRotate(3*(axial-1)*9, v3{0, 1, 0}).Rotate(v3{2, 9, -1})
			nearVec(t, "spin", end.Orientation.Inverse().Rotate(end.AngularVelocity), want, 4e-3)
		}
	})
}

// The spin about the middle axis is a Jacobi sine, so flips come every 2K(k)/λ.
func TestAFreeTopFlipsOnTime(t *testing.T) {
	const i1, i2, i3, w1, w2 = 1.0, 2.2, 3.0, 0.05, 6.0
	twiceEnergy, momentum2 := i1*w1*w1+i2*w2*w2, i1*i1*w1*w1+i2*i2*w2*w2
	rate := math.Sqrt((i2 - i1) * (i3*twiceEnergy - momentum2) / (i1 * i2 * i3))
	k2 := (i3 - i2) * (momentum2 - i1*twiceEnergy) / ((i2 - i1) * (i3*twiceEnergy - momentum2))
	flip := 2 * ellipticK(k2) / rate

	l := newLab(t, weightless)
	id := l.add(BodyDef{Radius: 3, Inertia: mgl64.Diag3(v3{i1, i2, i3}), AngularVelocity: v3{w1, w2, 0}})
	start := l.body(id)
	for n, want := range []float64{0, -w2, 0, w2} {
		b := l.at(flip*float64(n+1)/2, id)
		near(t, "spin about the middle axis", b.Orientation.Inverse().Rotate(b.AngularVelocity)[1], want, 2e-3)
	}
	end := l.at(200, id)
	nearVec(t, "angular momentum", end.AngularMomentum, start.AngularMomentum, 1e-13)
	near(t, "energy", end.Kinetic()/start.Kinetic(), 1, 1e-10)
}

// ellipticK is the complete integral of the first kind, by the arithmetic-geometric mean.
func ellipticK(k2 float64) float64 {
	a, b := 1.0, math.Sqrt(1-k2)
	for range 12 {
		a, b = (a+b)/2, math.Sqrt(a*b)
	}
	return math.Pi / (2 * a)
}

func TestACompoundsTensorFollowsTheParallelAxisRule(t *testing.T) {
	// A dumbbell along X: the centre of mass is at 0.25, and the reduced mass 0.75.
	parts := []Part{{v3{0, 0, 0}, 0.2, 3}, {v3{1, 0, 0}, 0.1, 1}}
	along := 0.4 * (3*0.2*0.2 + 0.1*0.1)
	turn := mgl64.QuatRotate(1.1, aslant)
	axis := turn.Rotate(v3{1, 0, 0})

	l := newLab(t, weightless)
	id := l.add(BodyDef{Parts: parts, Position: v3{4, 5, 6}, Orientation: turn, AngularVelocity: v3{1, 2, 3}})
	b := l.body(id)
	near(t, "mass", b.Mass, 4, 0)
	near(t, "radius", b.Radius, 0.85, 1e-15)
	nearVec(t, "centre of mass", b.Position, v3{4, 5, 6}.Add(axis.Mul(0.25)), 1e-14)
	nearVec(t, "the second part's offset", b.Parts[1].Offset, v3{0.75, 0, 0}, 1e-15)

	tensor, err := l.Inertia(id)
	l.must(err)
	want := mgl64.Ident3().Mul(along + 0.75).Sub(axis.OuterProd3(axis).Mul(0.75))
	for k := range want {
		near(t, "an entry of the tensor", tensor[k], want[k], 1e-14)
	}
	nearVec(t, "angular momentum", b.AngularMomentum, want.Mul3x1(v3{1, 2, 3}), 1e-14)
}

func TestAnImpulseOffCentreMovesAndTurns(t *testing.T) {
	l := newLab(t)
	l.place(floor)
	id := l.add(BodyDef{Mass: 2, Material: gravel, Position: v3{0, 0.05, 0}})
	l.run(1)
	// Struck 2/5 of a radius above its centre, a ball rolls from the start.
	l.must(l.ApplyImpulse(id, v3{3, 0, 0}, v3{-0.04, 0.07, 0}))
	end := l.at(2, id)
	nearVec(t, "position", end.Position, v3{1.5, 0.05, 0}, 1e-10)
	nearVec(t, "spin", end.AngularVelocity, v3{0, 0, -30}, 1e-9)
}

// A ball meets one end of a dumbbell squarely, where its effective mass is 1/(1/M + d²/I).
func TestAnOffCentreImpactSeesTheEffectiveMass(t *testing.T) {
	const e, moment = 0.6, 2 * (0.3*0.3 + 0.4*0.05*0.05)
	eachStep(t, func(t *testing.T, step option) {
		l := newLab(t, weightless, step)
		bell := l.add(BodyDef{Parts: []Part{{v3{0.3, 0, 0}, 0.05, 1}, {v3{-0.3, 0, 0}, 0.05, 1}}, Material: madeOf(e, 0)})
		ball := l.add(BodyDef{Mass: 0.5, Material: madeOf(e, 0), Position: v3{0.3, -0.4, 0}, Velocity: v3{0, 4, 0}})
		impulse := (1 + e) * 4 / (1/0.5 + 1/2.0 + 0.3*0.3/moment)
		nearVec(t, "the ball's velocity", l.at(0.15, ball).Velocity, v3{0, 4 - impulse/0.5, 0}, 1e-10)
		nearVec(t, "the dumbbell's velocity", l.body(bell).Velocity, v3{0, impulse / 2, 0}, 1e-10)
		nearVec(t, "its spin", l.body(bell).AngularVelocity, v3{0, 0, impulse * 0.3 / moment}, 1e-9)
	})
}

func TestASpinningCompoundSweepsUpWhatLiesInItsWay(t *testing.T) {
	const rate = 900.0 // over half a turn in a step
	l := newLab(t, weightless)
	l.add(BodyDef{Parts: []Part{{v3{1, 0, 0}, 0.01, 1}, {v3{-1, 0, 0}, 0.01, 1}}, Material: ideal, AngularVelocity: v3{0, 0, rate}})
	l.add(BodyDef{Radius: 0.01, Material: ideal, Position: v3{0, 1, 0}})
	impacts := l.log()
	l.run(0.002)
	equal(t, "the count of impacts", len(*impacts), 1)
	near(t, "time", (*impacts)[0].Time, (math.Pi/2-2*math.Asin(0.01))/rate, 1e-12)
}

func TestRoughImpactsOffCentreNeverAddEnergy(t *testing.T) {
	r := seeded(3)
	for range 300 {
		l := newLab(t, weightless)
		l.place(floor)
		l.add(BodyDef{
			Parts:    []Part{{gaussian(r, 0.05), 0.02, 1}, {gaussian(r, 0.05), 0.03, between(r, 0.1, 5)}},
			Material: madeOf(1, between(r, 0, 2)), Position: v3{0, 0.3, 0},
			Velocity: v3{r.NormFloat64() * 3, -3, r.NormFloat64() * 3}, AngularVelocity: gaussian(r, 20),
		})
		start := l.energy()
		l.run(0.12)
		atMost(t, "energy, over the start's,", l.energy()/start, 1+1e-9)
		atMost(t, "minus the count of impacts", -float64(l.Impacts()), -1)
	}
}

func TestAHeavyTopPrecessesSteadily(t *testing.T) {
	// Six spheres of 0.5 kg in a ring of 15 cm, 10 cm above a tip of 0.5 kg.
	const mass, height, tilt, spin = 3.5, 0.1 * 6 / 7, 0.4, 90.0
	parts := []Part{{v3{}, 0.02, 0.5}}
	for k := range 6 {
		sin, cos := math.Sincos(float64(k) * math.Pi / 3)
		parts = append(parts, Part{v3{0.15 * cos, 0.1, 0.15 * sin}, 0.02, 0.5})
	}
	own := mass * 0.4 * 0.02 * 0.02
	axial, across := own+3*0.15*0.15, own+1.5*0.15*0.15+0.1*0.1*3/7
	// On a smooth floor the slow root of across·cos·Ω² − axial·spin·Ω + m·g·height = 0 has no nutation.
	sin, cos := math.Sincos(tilt)
	rate := (axial*spin - math.Sqrt(axial*axial*spin*spin-4*across*cos*mass*g*height)) / (2 * across * cos)
	axis := v3{-sin, cos, 0}

	l := newLab(t)
	l.place(floor)
	id := l.add(BodyDef{
		Parts: parts, Position: v3{0, 0.02, 0}, Orientation: mgl64.QuatRotate(tilt, v3{0, 0, 1}),
		AngularVelocity: axis.Mul(spin - rate*cos).Add(v3{0, rate, 0}),
	})
	start := l.energy()
	nearVec(t, "axis", l.at(6, id).Orientation.Rotate(v3{0, 1, 0}), mgl64.QuatRotate(6*rate, v3{0, 1, 0}).Rotate(axis), 5e-3)
	near(t, "energy", l.energy()/start, 1, 1e-6)
}

func TestALockedBodyNeverTurns(t *testing.T) {
	l := newLab(t)
	l.place(floor)
	id := l.add(BodyDef{LockRotation: true, Material: gravel, Position: v3{0, 0.4, 0}, Velocity: v3{3, 0, 1}, Torque: v3{1, 2, 3}})
	l.must(l.ApplyImpulse(id, v3{0, 0, 1}, v3{0.05, 0.4, 0}))
	equal(t, "orientation", l.at(1, id).Orientation, mgl64.QuatIdent())
}

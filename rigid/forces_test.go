package rigid

import (
	"math"
	"testing"
)

func TestAConstantForceAndTorque(t *testing.T) {
	eachStep(t, func(t *testing.T, step option) {
		l := newLab(t, step)
		id := l.add(BodyDef{Mass: 4, Radius: 0.5, Velocity: v3{1, 0, 0}, Force: v3{0, 4 * g, 6}, Torque: aslant.Mul(0.2)})
		end := l.at(2, id)
		nearVec(t, "position", end.Position, v3{2, 0, 3}, 1e-11)
		nearVec(t, "spin", end.AngularVelocity, aslant, 1e-12)
		near(t, "the angle turned", 2*math.Acos(end.Orientation.W), 1, 1e-11)
		equal(t, "the forces", l.forcesOn(id), Forces{Weight: v3{0, -4 * g, 0}, Applied: v3{0, 4 * g, 6}})
	})
}

func TestATorqueDrivesABallAlongTheFloor(t *testing.T) {
	l := newLab(t)
	l.place(floor)
	id := l.add(BodyDef{Material: gravel, Position: v3{0, 0.05, 0}, Torque: v3{0.07, 0, 0}})
	nearVec(t, "position", l.at(2, id).Position, v3{0, 0.05, 2}, 1e-8) // at τ/(1.4·m·r)
}

func TestAForceFuncSeesVelocityAndTime(t *testing.T) {
	for method, within := range map[Integrator]float64{Verlet: 1e-4, RK4: 1e-8, RK45: 1e-9} {
		l := newLab(t, weightless, by(method))
		charge := l.add(BodyDef{Tag: 3.0, Velocity: v3{1.5, 0, 0.2}})
		driven := l.add(BodyDef{Position: v3{9, 0, 0}})
		l.SetForceFunc(func(time float64, b Body) (force, torque v3) {
			if q, charged := b.Tag.(float64); charged {
				return b.Velocity.Cross(v3{0, 0, q}), v3{}
			}
			return v3{0, math.Cos(time), 0}, v3{0.002 * time, 0, 0}
		})
		sin, cos := math.Sincos(3 * 2)
		nearVec(t, "the charge's helix", l.at(2, charge).Position, v3{sin / 2, (cos - 1) / 2, 0.4}, within)
		nearVec(t, "the driven body", l.body(driven).Position, v3{9, 1 - math.Cos(2), 0}, within)
		nearVec(t, "its spin", l.body(driven).AngularVelocity, v3{4, 0, 0}, within)

		l.SetForceFunc(nil)
		velocity := l.body(charge).Velocity
		nearVec(t, "velocity once the force is gone", l.at(3, charge).Velocity, velocity, 1e-14)
	}
}

func attracting(constant, softening float64) option {
	return func(s *Settings) { s.Gravity, s.Gravitation = v3{}, Gravitation{constant, softening} }
}

func TestMarsKeepsKeplersPeriod(t *testing.T) {
	const sun, mars, axis, eccentricity, day = 1.989e30, 6.417e23, 2.279e11, 0.0934, 86400.0
	mu := NewtonsConstant * (sun + mars)
	start := v3{0, axis * (1 + eccentricity), 0}
	for method, within := range map[Integrator]float64{Verlet: 3e-4, RK4: 3e-9, RK45: 1e-10} {
		l := newLab(t, attracting(NewtonsConstant, 0), stepOf(day), by(method))
		centre := l.add(BodyDef{Mass: sun, Radius: 7e8})
		planet := l.add(BodyDef{Mass: mars, Radius: 3.4e6, Position: start, Velocity: v3{0.6, 0, 0.8}.Mul(math.Sqrt(mu * (1 - eccentricity) / start[1]))})
		before := l.Totals()
		near(t, "potential energy", before.Gravitation/(NewtonsConstant*sun*mars/start[1]), -1, 1e-14)
		l.run(2 * math.Pi * math.Sqrt(axis*axis*axis/mu))
		nearVec(t, "Mars from the Sun", l.body(planet).Position.Sub(l.body(centre).Position), start, within*axis)
		nearVec(t, "momentum", l.Totals().Momentum, before.Momentum, 1e-12*before.Momentum.Len())
	}
}

func TestVerletKeepsAnOrbitsEnergyAndAngularMomentum(t *testing.T) {
	l := newLab(t, attracting(1, 0), stepOf(0.02))
	l.add(BodyDef{Mass: 0.7, Position: v3{-0.3, 0, 0}, Velocity: v3{0, -0.27, 0}})
	l.add(BodyDef{Mass: 0.3, Position: v3{0.7, 0, 0}, Velocity: v3{0, 0.63, 0}})
	before := l.Totals()
	atMost(t, "drift of energy in 200 orbits, as a share,", l.energyDrift(1000)/-before.Energy(), 5e-4)
	nearVec(t, "angular momentum", l.Totals().AngularMomentum, before.AngularMomentum, 1e-11)
}

func TestRK45TakesAClosePass(t *testing.T) {
	const eccentricity = 0.9999
	l := newLab(t, attracting(1, 0), by(RK45), stepOf(0.1))
	l.add(BodyDef{Radius: 1e-6})
	start := v3{0, 0, 1 + eccentricity}
	comet := l.add(BodyDef{Radius: 1e-6, Mass: 1e-18, Position: start, Velocity: v3{math.Sqrt((1 - eccentricity) / (1 + eccentricity)), 0, 0}})
	nearVec(t, "position after two orbits", l.at(4*math.Pi, comet).Position, start, 1e-6)
}

func TestSofteningFollowsPlummersLaw(t *testing.T) {
	l := newLab(t, attracting(2, 4))
	a := l.add(BodyDef{Mass: 5})
	l.add(BodyDef{Mass: 7, Position: aslant.Mul(3)})
	nearVec(t, "force", l.forcesOn(a).Gravitation, aslant.Mul(70*3.0/125), 1e-14)
	near(t, "potential energy", l.Totals().Gravitation, -70.0/5, 1e-14)
}

func TestABallRestsOnAPlanetWithItsWeight(t *testing.T) {
	const mass, radius = 7.35e22, 1.737e6
	l := newLab(t, attracting(NewtonsConstant, 0))
	l.add(BodyDef{Mass: mass, Radius: radius, Material: gravel})
	ball := l.add(BodyDef{Radius: 0.5, Material: gravel, Position: v3{radius + 2.5, 0, 0}})
	impacts, gravity := l.log(), NewtonsConstant*mass/(radius*radius)
	near(t, "height", l.at(5, ball).Position[0]-radius, 0.5, 1e-6)
	near(t, "load", l.body(ball).Load, gravity, 1e-5)
	near(t, "the time of the fall", (*impacts)[0].Time, math.Sqrt(4/gravity), 1e-5)
}

// An even, cold cloud shrinks to half its size at (1/2 + 1/π) of its time of free fall.
func TestACloudCollapsesOnTimeUnderTheTree(t *testing.T) {
	l := newLab(t, attracting(1, 0.02), stepOf(0.02))
	var points []v3
	for n := range 17 * 17 * 17 {
		if p := (v3{float64(n%17 - 8), float64(n/17%17 - 8), float64(n/289 - 8)}); p.Len() < 7.5 {
			points = append(points, p)
		}
	}
	for _, p := range points {
		l.add(BodyDef{Radius: 1e-3, Mass: 3 / (4 * math.Pi), Position: p}) // 4πρ/3 = 1
	}
	size := func() (sum float64) {
		for b := range l.Bodies() {
			sum += b.Position.Len()
		}
		return sum
	}
	start, energy := size(), l.energy()
	l.run(math.Pi / math.Sqrt(8) * (0.5 + 1/math.Pi))
	near(t, "size", size()/start, 0.5, 0.01)
	near(t, "energy", l.energy()/energy, 1, 0.01)
	nearVec(t, "momentum", l.Totals().Momentum, v3{}, 1e-9)
}

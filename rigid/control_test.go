package rigid

import (
	"errors"
	"math"
	"testing"

	"github.com/carom-sim/carom/rigid/internal/ledger"
	"github.com/go-gl/mathgl/mgl64"
)

// With -v this prints the figures in docs/physics.md. Each scene is far off without error control.
func TestLosslessScenesKeepTheirEnergyForAMinute(t *testing.T) {
	pair := func(l lab, velocity v3) Ends {
		l.room(v3{0.5, 0.5, 0.5})
		return Ends{
			A: l.add(BodyDef{Mass: 0.1, Material: ideal, Position: v3{0.1, 0.25, 0.25}, Velocity: velocity}),
			B: l.add(BodyDef{Mass: 0.1, Material: ideal, Position: v3{0.4, 0.25, 0.25}}),
		}
	}
	for name, build := range map[string]func(t *testing.T) (l lab, inPlay float64){
		"two attracting balls that bounce": func(t *testing.T) (lab, float64) {
			l := newLab(t, weightless, func(s *Settings) { s.Gravitation.Constant = 1 })
			l.add(BodyDef{Radius: 0.02, Material: ideal})
			l.add(BodyDef{Radius: 0.02, Material: ideal, Position: aslant})
			return l, 1
		},
		"a sprung pair in a box": func(t *testing.T) (lab, float64) {
			l := newLab(t, weightless)
			l.spring(SpringDef{Ends: pair(l, aslant.Mul(13)), Length: 0.3, Stiffness: 20})
			return l, l.energy()
		},
		"a dumbbell in a box": func(t *testing.T) (lab, float64) {
			l := newLab(t)
			l.tie(Rod, pair(l, v3{0, 3, 5}))
			return l, l.energy()
		},
		"a double pendulum of 100 to 1": func(t *testing.T) (lab, float64) {
			l := newLab(t)
			l.swingBeside(0)
			return l, 10 * g
		},
	} {
		t.Run(name, func(t *testing.T) {
			l, inPlay := build(t)
			drift := l.energyDrift(60) / inPlay
			t.Logf("%.2e, with %.1f substeps a step", drift, l.substepsInAStep())
			atMost(t, "the drift of energy, as a share,", drift, 1.5e-3)
		})
	}
}

func TestAnEccentricOrbitKeepsItsSizeAndTakesLongStepsFarOut(t *testing.T) {
	for _, e := range []float64{0.85, 0.99} {
		l := newLab(t, weightless, stepOf(2*math.Pi/365), func(s *Settings) { s.Gravitation.Constant = 1 })
		l.add(BodyDef{Radius: 1e-3})
		comet := l.add(BodyDef{Radius: 1e-5, Mass: 1e-9, Position: v3{1 + e, 0, 0}, Velocity: v3{0, math.Sqrt((1 - e) / (1 + e)), 0}})
		b := l.at(6*math.Pi, comet)
		near(t, "the semi-major axis", 1/(2/b.Position.Len()-b.Velocity.LenSqr()), 1, 1.5e-3)
		before := l.Substeps()
		l.must(l.Step())
		atMost(t, "the substeps in a step at aphelion", float64(l.Substeps()-before), 4)
	}
}

func TestASubstepThatIsTriedAgainReportsItsImpactsOnce(t *testing.T) {
	l := newLab(t, weightless, func(s *Settings) { s.Gravitation.Constant = 1 })
	l.add(BodyDef{Radius: 0.02, Material: ideal})
	l.add(BodyDef{Radius: 0.02, Material: ideal, Position: aslant})
	impacts := l.log()
	fall := (math.Acos(0.2) + 0.2*math.Sqrt(0.96)) / 2 // from 1 to 0.04, with G·M = 2
	l.run(6 * fall)
	equal(t, "the count of impacts", l.Impacts(), 3)
	equal(t, "the count reported", len(*impacts), 3)
	near(t, "the time of the first", (*impacts)[0].Time, fall, 1e-4)
}

func TestAnOverlapThatWasPlacedCostsFewSubsteps(t *testing.T) {
	l := newLab(t)
	l.place(floor)
	l.add(BodyDef{Material: gravel, Position: v3{0, 0.01, 0}})
	l.run(0.5)
	atMost(t, "the substeps", float64(l.Substeps()), 400)
	near(t, "the error, which is the lift out of the floor,", l.Ledger().Error, 0.04*g, 1e-3)
}

func TestAFastBallOnAShortRopeKeepsItsLengthAndSpeed(t *testing.T) {
	l := newLab(t, weightless)
	id := l.add(BodyDef{Radius: 0.005, Position: v3{0.02, 0, 0}, Velocity: v3{0, 10, 0}})
	l.tie(Rope, Ends{A: id})
	for _, time := range []float64{1.0 / 240, 1} {
		b := l.at(time, id)
		near(t, "the length", b.Position.Len()/0.02, 1, 1e-4)
		near(t, "the speed", b.Velocity.Len()/10, 1, 5e-4)
	}
}

// It leaves where cos θ = (10 + 7v²/gr)/17, and with so much friction it does not slip before that.
// On a lathe the edge is that of two features, of which only one holds it.
func TestABallRollsOverAnEdge(t *testing.T) {
	for _, edge := range []ObstacleDef{
		{Shape: Box{Size: v3{1, 1, 1}}, Position: v3{-0.5, -0.5, 0}},
		{Shape: Lathe{[]mgl64.Vec2{{1, 0}, {0.2, 0}, {0.2, -1}, {0, -1}}}, Position: v3{0.2, 0, 0}},
	} {
		for _, radius := range []float64{0.02135, 0.004} {
			for _, lead := range []float64{0.01, 0.0101, 0.0102, 0.0103} {
				l, velocity := newLab(t), v3{0.44 * math.Sqrt(g*radius), 0, 0}
				l.place(edge)
				id := l.add(BodyDef{Radius: radius, Material: madeOf(0.3, 1000), Position: v3{-lead, radius, 0}, Velocity: velocity, AngularVelocity: rollingSpin(velocity, radius)})
				drift := l.energyDrift(lead/velocity[0] + 4*math.Sqrt(radius/g))
				atMost(t, "the drift of energy, over the weight times the radius,", drift/(g*radius), 5e-4)
				near(t, "its spin, as a share,", l.body(id).AngularVelocity.Len()/math.Sqrt(g*(10+7*0.44*0.44)/17/radius), 1, 5e-3)
			}
		}
	}
}

func TestATextbookIntegratorOwnsUpToTheRodsThatItStretches(t *testing.T) {
	for _, method := range []Integrator{RK4, SymplecticEuler, Verlet} {
		l := newLab(t, by(method))
		light := l.add(BodyDef{Radius: 0.02, Mass: 0.001, Material: ideal, Position: v3{0.04, -0.05, 0}, Velocity: v3{-4.5, 6.2, -6}})
		heavy := l.add(BodyDef{Radius: 0.02, Mass: 6, Material: ideal, Position: v3{-0.12, -0.09, 0.05}, Velocity: v3{5.7, -6.9, 3.6}})
		l.tie(Rod, Ends{A: heavy, B: light})
		l.tie(Rod, Ends{A: light, AnchorB: v3{0.06, 0.2, 0.08}})
		start, worst, owned := l.energy(), 0.0, 0.0
		for l.Time() < 1 {
			for link := range l.Links() {
				worst = max(worst, math.Abs(link.To.Sub(link.From).Len()/link.Def.Length-1))
			}
			l.must(l.Step())
			atMost(t, "the energy, over the start's,", l.energy()/start, 1.2)
		}
		for link := range l.Links() {
			owned = max(owned, link.Stretch)
		}
		atMost(t, "the stretch that was seen, less that reported,", worst-owned, 1e-9)
		equal(t, "whether the rods held to 1%", owned < 0.01, method == Verlet)
	}
}

func TestABridgeBearsATonne(t *testing.T) {
	const count = 21
	l, dead := newLab(t), madeOf(0, 0.5)
	var at, middle v3
	var ends Ends
	for k := range count + 1 {
		at = at.Add(v3{count, float64(k) - count/2.0, 0}.Normalize().Mul(0.2))
		if k == count {
			l.tie(Rod, Ends{A: ends.B, AnchorB: at})
			break
		}
		ends.A = l.add(BodyDef{Radius: 0.03, Material: dead, Position: at})
		l.tie(Rod, ends)
		ends.B = ends.A
		if k == count/2 {
			middle = at
		}
	}
	load := l.add(BodyDef{Radius: 0.3, Mass: 1000, Material: dead, Position: middle.Add(v3{0.1, 0.6, 0})})
	atMost(t, "how far the load sinks below the deck", middle[1]-l.at(1, load).Position[1], 0.2)
	for link := range l.Links() {
		atMost(t, "the stretch", link.Stretch, 1e-3)
	}
	atMost(t, "the error, as a share,", l.Ledger().ErrorShare, 6e-3)
}

func TestARunThatEulerHasBlownUpStopsBeforeItCrawls(t *testing.T) {
	l := newLab(t, by(Euler))
	l.place(ObstacleDef{Shape: floor.Shape, Position: v3{0, -0.2, 0}})
	brick := l.add(BodyDef{Shape: Box{Size: v3{0.1, 0.04, 0.04}}, Mass: 0.2, Material: ideal})
	l.spring(SpringDef{Ends: Ends{A: brick, AnchorA: v3{0.005, 0.01, 0.01}, AnchorB: v3{0, 0.3, 0}}, Length: 0.3, Stiffness: 200})
	var diverged *DivergedError
	if err := l.RunTo(50); !errors.As(err, &diverged) {
		t.Fatalf("the run ended with %v", err)
	}
	atMost(t, "the speed, which is still far from overflowing,", l.body(brick).Velocity.Len(), 1e15)
}

func TestSubstepsLengthenAgainOnceTheMotionHasDiedDown(t *testing.T) {
	l := newLab(t)
	ball := l.add(BodyDef{Position: v3{0, -1.5, 0}})
	l.spring(SpringDef{Ends: Ends{A: ball}, Length: 1, Stiffness: 900, Damping: 1})
	l.run(1)
	equal(t, "some more at first", l.Substeps() > 400, true)
	l.run(40)
	before := l.Substeps()
	l.run(41)
	equal(t, "the substeps in a later second", l.Substeps()-before, 240)
}

// lightLinks is a chain of rods in a box, with every other ball a thousandth of the rest, tied off centre.
func lightLinks(t *testing.T, seed int, size float64) lab {
	l, r := newLab(t), seeded(seed)
	l.room(v3{1, 1, 1}.Mul(size))
	var last BodyID
	for k, mass := range []float64{1, 0.001, 1, 0.001} {
		place := v3{0.2 + 0.2*float64(k), 0.5, 0.5}.Mul(size).Add(gaussian(r, 0.05*size))
		id := l.add(BodyDef{Radius: 0.05 * size, Mass: mass, Position: place, Material: ideal})
		if k > 0 {
			l.tie(Rod, Ends{A: id, B: last, AnchorA: gaussian(r, 0.01*size), AnchorB: gaussian(r, 0.01*size)})
		}
		last = id
	}
	return l
}

func TestAChainTooStiffForTheBudgetStillHasItsErrorControlled(t *testing.T) {
	l := lightLinks(t, 2, 0.003)
	l.run(0.5)
	l.balances(2e-3)
}

func TestARodThatHoldsTwoBallsInAnOverlapNeverHangs(t *testing.T) {
	l := lightLinks(t, 15, 0.1)
	equal(t, "overlaps", len(l.Overlaps(9)), 1)
	l.run(1)
	l.balances(2e-3)

	var diverged *DivergedError
	if l = lightLinks(t, 18, 0.1); !errors.As(l.RunTo(1), &diverged) {
		atMost(t, "the error of a run that ends, in joules,", l.Ledger().Error, 1e4)
	}
}

// The error of a clump that gravitates can pass the energy of its motion, while both are small beside that of its binding.
func TestABoundClumpIsNoRunaway(t *testing.T) {
	equal(t, "a bound clump", isAllError(ledger.Energy{Lively: 1, Largest: 20}, 1.5, 20), false)
	equal(t, "a weightless crowd that has lost what it was given", isAllError(ledger.Energy{Lively: 1, Largest: 1}, 1.5, 1000), false)
	equal(t, "one that has blown up", isAllError(ledger.Energy{Lively: 1e7, Largest: 1e7 + 19}, 1e7, 20), true)
	equal(t, "one whose dampers have taken most of that", isAllError(ledger.Energy{Lively: 1e7, Largest: 1e7 + 19}, 3e7, 20), true)
}

func TestAnImpactShortensOnlyItsOwnStep(t *testing.T) {
	l := newLab(t)
	l.room(v3{2, 2, 2})
	l.tie(Rod, Ends{A: l.add(BodyDef{Material: ideal, Position: v3{0.5, 1, 1}, Velocity: v3{0, 1, 2}}), B: l.add(BodyDef{Material: ideal, Position: v3{1.2, 1.2, 1}})})
	atMost(t, "the drift of energy, as a share,", l.energyDrift(60)/l.energy(), 2e-3)
	atMost(t, "the substeps in a step", l.substepsInAStep(), 1.1)
}

// Near the axis its points of contact could be anywhere on a circle, and their friction points all ways.
func TestABallThatSpinsInAFunnelTakesLongSubsteps(t *testing.T) {
	var substeps float64
	for seed := range 12 {
		l, r := newLab(t), seeded(seed)
		l.place(ObstacleDef{Shape: Lathe{Profile: []mgl64.Vec2{{0, 0}, {0.65, 1}}}})
		for k, friction := range []float64{0.03, 1.2, 0.6} {
			place := v3{0.03 * float64(k), 0.2 + 0.12*float64(k), 0.01}
			l.add(BodyDef{Material: madeOf(0, friction), Position: place, AngularVelocity: v3{0, 20, 0}.Add(gaussian(r, 3))})
		}
		l.run(2)
		l.balances(1.5e-3)
		substeps += l.substepsInAStep() / 12
	}
	atMost(t, "the substeps in a step", substeps, 2.4)
}

// What its contacts bore is kept as a force, since the velocity that a force gives in stiff drag depends on the substep.
func TestBodiesThatAStiffFlowPressesIntoACornerComeToRest(t *testing.T) {
	l, r := newLab(t, immersed(Fluid{Density: 5000, Viscosity: 100, Flow: v3{-1.4, -1.5, -1.5}})), seeded(1)
	l.room(v3{0.5, 0.5, 0.5})
	l.scatter(r, 3, 0.5, func() BodyDef {
		parts := []Part{{Offset: v3{0.03, 0, 0}, Radius: 0.035, Mass: 0.1}, {Offset: v3{-0.03, 0, 0}, Radius: 0.025, Mass: 0.1}}
		return BodyDef{Parts: parts, Orientation: randomTurn(r), Material: madeOf(0.9, 0.06)}
	})
	l.run(1.5)
	before, substeps := l.Ledger(), l.Substeps()
	l.run(2)
	atMost(t, "the substeps in a step", float64(l.Substeps()-substeps)/120, 8)
	near(t, "the error since", l.Ledger().Error-before.Error, 0, 1e-3)
	near(t, "the loss to friction since", l.Ledger().Friction-before.Friction, 0, 5e-5)
}

func TestABallThatSpinsOnARodTakesFewSubsteps(t *testing.T) {
	l := newLab(t, weightless)
	l.tie(Rod, Ends{A: l.add(BodyDef{Position: v3{0.5, 0, 0}, Velocity: v3{0, 1, 0}, AngularVelocity: v3{100, 20, 0}}), AnchorA: v3{-0.02, 0, 0}})
	l.run(1)
	l.balances(2e-4)
	atMost(t, "the substeps in a step", l.substepsInAStep(), 2)
}

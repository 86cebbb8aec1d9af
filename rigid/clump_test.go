package rigid

import (
	"math"
	"testing"
)

// Bodies that attract each other press together with forces that turn as they do. That shows up errors which
// cancel under uniform gravity.

// triangle holds three balls of unlike sizes that touch each other, and turn as one about an axis.
func triangle(t *testing.T, material Material, spin v3) lab {
	l := newLab(t, weightless, attracting(0.4, 0))
	const a, b, c = 0.04, 0.05, 0.07
	x := ((a+b)*(a+b) + (a+c)*(a+c) - (b+c)*(b+c)) / (2 * (a + b))
	for k, p := range []v3{{}, {a + b, 0, 0}, {x, math.Sqrt((a+c)*(a+c) - x*x), 0}} {
		l.add(BodyDef{Radius: []float64{a, b, c}[k], Material: material, Position: p, Velocity: spin.Cross(p), AngularVelocity: spin})
	}
	return l
}

// The rules: a loaded body takes its closing kick along its path, and the repair closes a loaded gap.
func TestATurningClumpKeepsItsEnergyWithFewSubsteps(t *testing.T) {
	l := triangle(t, madeOf(0, 0), v3{2, 3, 15})
	before := l.Totals()
	atMost(t, "the drift of energy, as a share,", l.energyDrift(30)/before.Kinetic(), 8e-4)
	atMost(t, "the substeps in a step", l.substepsInAStep(), 1.25)
	nearVec(t, "angular momentum", l.Totals().AngularMomentum, before.AngularMomentum, 5e-4*before.AngularMomentum.Len())
}

// scattered holds balls that fall together from rest, but for a slow turn.
func scattered(t *testing.T, count int, material Material, options ...option) lab {
	l, r := newLab(t, append(options, weightless, attracting(0.6, 0))...), seeded(1)
	for k := range count {
		p := v3{float64(k % 3), float64(k / 3 % 3), float64(k / 9)}.Mul(0.2).Add(gaussian(r, 0.02))
		l.add(BodyDef{Radius: between(r, 0.04, 0.06), Mass: 0.5, Material: material, Position: p, Velocity: aslant.Cross(p).Mul(2)})
	}
	return l
}

// The rules: hold.bookLanding, flight.noteSinking, and that the substeps of a small crowd are judged.
func TestBallsThatFallTogetherLeaveLittleError(t *testing.T) {
	for count, most := range map[int]struct{ error, substeps float64 }{4: {6e-4, 1.9}, 5: {6e-4, 1.9}, 6: {6e-4, 1.9}, 20: {0.01, 13}} {
		l := scattered(t, count, madeOf(0.8, 0.2))
		l.run(3)
		l.balances(most.error)
		atMost(t, "the substeps in a step", l.substepsInAStep(), most.substeps)
	}
}

// A pair that lands is solved as any other, and a crowd's attraction is that at its start, whatever the integrator.
func TestBallsThatFallTogetherUnderRK4KeepTheirAngularMomentum(t *testing.T) {
	for count, within := range map[int]float64{4: 0.01, 6: 0.015, 12: 0.1} {
		l := scattered(t, count, gravel, by(RK4))
		before := l.Totals().AngularMomentum
		l.run(3)
		atMost(t, "the change of angular momentum, as a share,", l.Totals().AngularMomentum.Sub(before).Len()/before.Len(), within)
	}
}

// Their rounding is judged against the work of lifting them, since they have no motion.
func TestAttractingBallsThatARodHoldsApartHaveNoError(t *testing.T) {
	l, r := newLab(t, weightless, attracting(0.7, 0)), seeded(3)
	l.tie(Rod, Ends{A: l.add(BodyDef{Position: gaussian(r, 0.2)}), B: l.add(BodyDef{Position: gaussian(r, 0.2)})})
	l.run(60)
	l.balances(1e-7)
}

// The rules: force.shareInCrowds and touch.Meet. Its contacts bear far more than its turning needs.
func TestACrowdThatItsAttractionWedgesKeepsItsSpin(t *testing.T) {
	l, r := newLab(t, attracting(200, 0)), seeded(1)
	for k := range 18 {
		p := v3{float64(k%3) - 1, float64(k/3%3) - 1, float64(k/9) - 0.5}.Mul(0.11).Add(gaussian(r, 0.002))
		l.add(BodyDef{Material: Material{Surface: Surface{Friction: 1, RollingResistance: 0.1}}, Position: p, Velocity: aslant.Cross(p).Mul(20)})
	}
	l.run(0.5)
	before := l.Totals().AngularMomentum
	l.run(1)
	atMost(t, "the change of angular momentum, as a share,", l.Totals().AngularMomentum.Sub(before).Len()/before.Len(), 9e-5)
}

var steel = Material{Surface: Surface{Restitution: 0.9, Friction: 0.4, RollingResistance: 0.001, SpinResistance: 0.002}}

// The rules: a crowd that has spent its budget is still judged, and its worst substeps may go over that.
func TestACrowdThatItsAttractionCrushesLeavesLittleError(t *testing.T) {
	var mean float64
	for seed := range 4 {
		l, r := newLab(t, weightless, attracting(40, 0.005)), seeded(seed)
		l.add(BodyDef{Parts: []Part{{v3{0.004, 0, 0}, 0.004, 3e-4}, {v3{-0.004, 0, 0}, 0.003, 2e-4}}, Material: steel, Velocity: gaussian(r, 0.5), AngularVelocity: gaussian(r, 50)})
		for range 24 {
			l.add(BodyDef{Radius: 0.0025, Mass: 5e-4, Material: steel, Position: gaussian(r, 1).Normalize().Mul(0.03)})
			l.run(l.Time() + 4.0/240)
		}
		mean += l.Ledger().ErrorShare / 4
	}
	atMost(t, "the mean error, as a share,", mean, 0.02)
}

// The rule: pace.crowdEasing. Each change of length jolts a loaded crowd, so quick lengthening makes error of its own.
func TestAPassingLumpThatGathersGrainsLeavesLittleError(t *testing.T) {
	const seeds = 4
	var mean float64
	for seed := range seeds {
		l, r := newLab(t, weightless, attracting(21, 0.005)), seeded(seed)
		l.add(BodyDef{
			Parts: []Part{
				{v3{0.003, 0.004, 0.002}, 0.0045, 1.8e-4}, {v3{0, -0.004, -0.003}, 0.0045, 1.8e-4},
				{v3{-0.004, 0.001, 0}, 0.0032, 7e-5}, {v3{0.001, -0.003, 0.004}, 0.0032, 7e-5},
			},
			Material: madeOf(0.8, 1.2), Position: v3{0.012, 0.025, 0.016}, Velocity: v3{0, -0.26, -0.53}, AngularVelocity: gaussian(r, 50),
		})
		for range 15 {
			place := gaussian(r, 0.006)
			for !l.HasRoom(place, 0.0025) {
				place = gaussian(r, 0.006)
			}
			l.add(BodyDef{Radius: 0.0025, Mass: 5e-4, Material: steel, Position: place})
			l.run(l.Time() + 5.0/240)
		}
		l.run(3)
		mean += l.Ledger().ErrorShare / seeds
	}
	atMost(t, "the mean error, as a share,", mean, 0.01)
}

// The normals of so uneven a clump are solved directly, after its friction, which may then be left with no load.
func TestAClumpOfVeryUnequalMassesKeepsItsMomentum(t *testing.T) {
	for seed := range 12 {
		l, r := newLab(t, weightless, attracting(0.01, 0)), seeded(seed)
		rubber := Material{Surface: Surface{Restitution: 0.1, Friction: 0.9}}
		for k := range 7 {
			mass, place := math.Pow(4, float64(1-k)), gaussian(r, 1).Normalize().Mul(0.08*float64(min(k, 1)))
			for k > 0 && !l.HasRoom(place, 0.035) {
				place = gaussian(r, 1).Normalize().Mul(0.1)
			}
			l.add(BodyDef{Parts: []Part{{v3{0.015, 0, 0}, 0.02, mass}, {v3{-0.015, 0, 0}, 0.02, mass}}, Material: rubber, Position: place})
		}
		l.run(1)
		atMost(t, "its momentum", l.Totals().Momentum.Len(), 1e-12)
	}
}

package rigid

import (
	"math"
	"testing"
)

// These are the rules for a linkage that touches nothing.

// Impulses at the middle alone would lag by θ²/12, where θ is the turn in a substep: here 0.02% to 0.13%.
func TestAWhirlingBallKeepsTime(t *testing.T) {
	for _, rate := range []float64{12, 55, 400} {
		l := newLab(t, weightless)
		ball := l.add(BodyDef{Position: alongX, Velocity: v3{0, rate, 0}})
		l.tie(Rod, Ends{A: ball})
		at := l.at(10, ball)
		atMost(t, "its lag, as a share,", math.Abs(math.Remainder(math.Atan2(at.Position[1], at.Position[0])-10*rate, 2*math.Pi))/(10*rate), 5e-6)
		near(t, "its speed, as a share,", at.Velocity.Len()/rate, 1, 1e-12)
	}
}

// restless is a chain of clumps in a room, tied off centre. The light ones come to spin at hundreds of rad/s.
func restless(t *testing.T, seed int, masses []float64, options ...option) lab {
	l, r := newLab(t, options...), seeded(seed)
	l.room(v3{0.3*float64(len(masses)) + 0.1, 1, 1})
	var last BodyID
	for k, mass := range masses {
		def := BodyDef{Material: ideal, Position: v3{0.2 + 0.3*float64(k), 0.6, 0.5}.Add(gaussian(r, 0.03))}
		def.Parts = []Part{{Offset: v3{0.02, 0, 0}, Radius: 0.03, Mass: mass / 2}, {Offset: v3{-0.02, 0, 0}, Radius: 0.03, Mass: mass / 2}}
		next := l.add(def)
		if k > 0 {
			l.tie(Rod, Ends{A: next, B: last, AnchorA: gaussian(r, 0.01), AnchorB: gaussian(r, 0.01)})
		}
		last = next
	}
	return l
}

// The rules: the leads, their lean against the debt, and the further turn of the middle. Without the leads it takes 15 substeps.
func TestARestlessLinkageKeepsItsEnergyInFewSubsteps(t *testing.T) {
	var substeps float64
	for seed := range 4 {
		l := restless(t, seed, []float64{0.3, 0.02, 14})
		l.run(15)
		l.balances(1e-3)
		substeps += l.substepsInAStep() / 4
	}
	atMost(t, "the substeps in a step", substeps, 9)
}

// The rule: flight.trueLinkage. A light clump that heavy ones strike passes great impulses through its rods.
// A textbook integrator shows that, since it does not end a substep at the impact.
func TestAnImpactThroughRodsDoesNoWorkOnThem(t *testing.T) {
	var gained float64
	for seed := range 10 {
		l := restless(t, seed, []float64{0.1, 4, 0.1, 3}, by(RK4), stepOf(1e-3))
		for l.Time() < 3 {
			before, impacts := l.energy(), l.Impacts()
			l.must(l.Step())
			if l.Impacts() > impacts {
				gained = max(gained, l.energy()/before-1)
			}
		}
	}
	atMost(t, "the most that an impact adds, as a share,", gained, 1e-3)
}

func TestARestlessLinkageKeepsItsMomenta(t *testing.T) {
	l, r := newLab(t, weightless), seeded(1)
	var last BodyID
	for k, mass := range []float64{1, 0.05, 3} {
		next := l.add(BodyDef{Mass: mass, Material: ideal, Position: v3{0.3 * float64(k), 0, 0}, Velocity: v3{0, 3 * r.NormFloat64(), 3 * r.NormFloat64()}})
		if k > 0 {
			l.tie(Rod, Ends{A: next, B: last, AnchorA: gaussian(r, 0.02)})
		}
		last = next
	}
	l.run(0.1)
	start := l.Totals()
	l.run(20)
	nearVec(t, "its angular momentum", l.Totals().AngularMomentum, start.AngularMomentum, 2e-5*start.AngularMomentum.Len())
	nearVec(t, "its momentum", l.Totals().Momentum, start.Momentum, 1e-11)
}

// The rules: hold.strayPower, and the bound in hold.foresee, without which a snap is taken for a force that goes on growing.
func TestLightBeadsOnRopesThatSnapLeaveLittleError(t *testing.T) {
	for _, seed := range []int{0, 1, 2, 3, 17, 27, 52, 60, 250} {
		l, r := newLab(t), seeded(seed)
		var ends Ends
		var place v3
		for _, mass := range []float64{1, 0.001, 10, 0.01} {
			place = place.Add(gaussian(r, 1).Normalize().Mul(0.5))
			ends.A, ends.AnchorA = l.add(BodyDef{Mass: mass, Material: ideal, Position: place}), gaussian(r, 0.01)
			l.tie(Rope, ends)
			ends = Ends{B: ends.A}
		}
		l.run(3)
		l.balances(2e-3)
	}
}

// The rule: pace.unjudgedDebt. A gain would feed itself, and in a large world nothing would check it.
func TestTheLinkagesOfALargeWorldGainNoEnergy(t *testing.T) {
	l, r := newLab(t), seeded(1)
	for k := range 70 { // too many for a corner
		top := v3{0, 0, 0.5 * float64(k)}
		upper := l.add(BodyDef{Mass: 0.1, Position: top.Add(v3{0.5, 0, 0})})
		l.tie(Rod, Ends{A: upper, AnchorB: top})
		l.tie(Rod, Ends{A: l.add(BodyDef{Mass: 3, Position: top.Add(v3{between(r, 0.8, 0.9), 0.3, 0})}), B: upper})
	}
	for k := range 500 {
		l.add(BodyDef{Mass: 1e-6, Position: v3{10 + float64(k), 0, 0}})
	}
	l.run(3)
	before := l.Ledger().Error
	l.run(8)
	atMost(t, "the gain", l.Ledger().Error-before, 0)
	l.balances(5e-3)
}

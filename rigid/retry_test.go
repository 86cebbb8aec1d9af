package rigid

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// These are the rules by which a substep is tried again, or need not be.

// countTries returns the number of substeps that the world goes on to try, whether they stand or not.
func (l lab) countTries() *int {
	tries := new(int)
	l.afterStage = func(stage string) {
		if stage == "flight" {
			*tries++
		}
	}
	return tries
}

// The rule: a try that fails with one impact ends there. Shorter ones would close in on it, and each keep a little of its error.
func TestATryThatFailsAtAnImpactEndsThere(t *testing.T) {
	l := newLab(t, weightless)
	l.room(v3{0.5, 0.5, 0.5})
	a := l.add(BodyDef{Mass: 0.1, Material: ideal, Position: v3{0.1, 0.25, 0.25}, Velocity: v3{0, 9, 15}})
	l.tie(Rod, Ends{A: a, B: l.add(BodyDef{Mass: 0.1, Material: ideal, Position: v3{0.4, 0.25, 0.25}})})
	tries := l.countTries()
	l.run(20)
	l.balances(1e-3)
	atMost(t, "the tries that fail, for each impact,", float64(*tries-l.Substeps())/float64(l.Impacts()), 3)
	atMost(t, "the substeps in a step", l.substepsInAStep(), 3.2)
}

// With several impacts in it, a shorter try does better than one for each.
func TestSprungBallsWithManyImpactsTakeFewTries(t *testing.T) {
	l, r := newLab(t, weightless), seeded(1)
	l.room(v3{0.6, 0.6, 0.6})
	var last BodyID
	for k := range 27 {
		place := v3{float64(k % 3), float64(k / 3 % 3), float64(k / 9)}.Mul(0.2).Add(v3{0.1, 0.1, 0.1})
		id := l.add(BodyDef{Material: ideal, Position: place, Velocity: gaussian(r, 10)})
		if k > 0 {
			l.spring(SpringDef{Ends: Ends{A: id, B: last}, Length: 0.2, Stiffness: 500})
		}
		last = id
	}
	tries := l.countTries()
	l.run(1)
	l.balances(1e-3)
	atMost(t, "the tries in a step", float64(*tries)/float64(l.Steps()), 4.5)
}

// The rule: hold.noteRepair. The bead's own energy is too small for its flick to show as an error, until too late.
func TestABeadThatFlicksBetweenHeavyBallsLeavesLittleError(t *testing.T) {
	for _, seed := range []int{0, 1, 2, 3, 4, 54, 62, 85, 102} {
		for _, kind := range []LinkKind{Rod, Rope} {
			l, r := newLab(t), seeded(seed)
			ends := Ends{AnchorB: v3{-0.03, 0, 0}}
			for k, mass := range []float64{3, 0.001, 5} {
				place := v3{0.015 * float64(k-1), 0, 0}.Add(gaussian(r, 0.004))
				ends.A = l.add(BodyDef{Radius: 0.002, Mass: mass, Material: gravel, Position: place, Velocity: gaussian(r, 0.2)})
				l.tie(kind, ends)
				ends = Ends{B: ends.A}
			}
			l.tie(kind, Ends{A: ends.B, AnchorB: v3{0.03, 0, 0}})
			l.run(0.5)
			l.balances(3e-3)
		}
	}
}

// The rule: force.struck. The damper's power jumps at the impact, wherever in the substep that comes.
func TestAnImpactOnADampedPairIsBookedFromItsOwnTime(t *testing.T) {
	for _, share := range []float64{0.01, 0.25, 0.75, 0.99} {
		for _, arm := range []float64{0, 0.04} {
			t.Run(fmt.Sprint(share, " ", arm), func(t *testing.T) {
				l := newLab(t, weightless, by(RK4), stepOf(1e-3))
				l.place(floor)
				velocity := v3{2, -1, 0}
				a := l.add(BodyDef{Material: madeOf(1, 1), Position: v3{0, 0.05 + share*1e-3, 0}, Velocity: velocity})
				b := l.add(BodyDef{Position: v3{arm, 1, 0}, Velocity: velocity})
				l.spring(SpringDef{Ends: Ends{A: a, B: b, AnchorA: v3{arm, 0, 0}}, Stiffness: 1, Damping: 10})
				fine := l.clone()
				settings := fine.Settings()
				settings.Step /= 400
				fine.must(fine.SetSettings(settings))
				l.run(3e-3)
				fine.run(3e-3)
				near(t, "the damper's loss, as a share of that at a far shorter step,", l.Ledger().Damping/fine.Ledger().Damping, 1, 0.02)
				near(t, "the error, as a share of that loss,", l.Ledger().Error/fine.Ledger().Damping, 0, 0.01)
			})
		}
	}
}

// The rule: pace.negligibleShare. One inelastic ball cools the rest.
func TestElasticBallsThatSomethingHasCooledStopRattling(t *testing.T) {
	l, r := newLab(t), seeded(1)
	l.place(ObstacleDef{Shape: Lathe{[]mgl64.Vec2{{0, 0}, {0.6, 1}, {0.6, 3}}}})
	l.add(BodyDef{Material: madeOf(0.3, 0), Position: v3{0.01, 2.5, 0}})
	for k := range 6 {
		l.add(BodyDef{Material: ideal, Position: v3{0, 0.3 + 0.12*float64(k), 0}.Add(gaussian(r, 0.003))})
	}
	l.run(20)
	atMost(t, "the impacts", float64(l.Impacts()), 40_000)
	l.balances(4e-3)
}

// What rounding books as the loss in a rod may be less than none.
func TestNoBounceIsNegligibleInALosslessWorld(t *testing.T) {
	for seed := range 8 {
		l, r := newLab(t), seeded(seed)
		l.tie(Rod, Ends{A: l.add(BodyDef{Material: ideal, Position: gaussian(r, 1)}), AnchorA: gaussian(r, 0.01)})
		l.run(0.1)
		near(t, "the speed at which a kilogram is negligible", math.Sqrt(2*l.clock.Negligible), 0, 1e-6)
	}
}

package rigid

import (
	"math"
	"testing"

	"github.com/carom-sim/carom/rigid/internal/touch"
)

// Each test here fails without one rule of the stepper that no other test needs.

// column stands balls in touching layers, side by side, in a room that fits them.
func column(t *testing.T, side, layers int) lab {
	l := newLab(t)
	l.room(v3{0.1 * float64(side), 0.1*float64(layers) + 2, 0.1 * float64(side)})
	for i := range side * side * layers {
		l.add(BodyDef{Material: gravel, Position: v3{float64(i%side) + 0.5, float64(i/side/side) + 0.5, float64(i/side%side) + 0.5}.Mul(0.1)})
	}
	return l
}

func (l lab) fastest() (speed float64) {
	for b := range l.Bodies() {
		speed = max(speed, b.Velocity.Len())
	}
	return speed
}

// The rule: a solve that is a surprise has more sweeps.
func TestATallCrowdThatIsPlacedAtRestStaysSo(t *testing.T) {
	l := column(t, 3, 40)
	l.must(l.Step())
	atMost(t, "the highest speed", l.fastest(), 1e-4)
}

// The rule: hold.bookBlow.
func TestAPileThatLandsHasLittleErrorInItsLedger(t *testing.T) {
	l := heap(t, 6, 30, 1)
	l.run(1.2)
	atMost(t, "the error, as a share,", l.Ledger().ErrorShare, 3.5e-3)
}

// The rule: hold.stopSinking. Without it the boulder ploughs down to the floor.
func TestALargePileBearsABoulder(t *testing.T) {
	l := heap(t, 7, 5, 1)
	l.run(1)
	boulder := l.add(BodyDef{Radius: 0.3, Mass: 2e4, Material: gravel, Position: v3{0.42, 0.85, 0.42}})
	near(t, "its height over the floor", l.at(2.5, boulder).Position[1]-0.3, 0.08, 0.04)
	atMost(t, "overlap, in radii,", l.deepest(), 0.04)
}

// The rule: sleep.WakeIfResting.
func TestABallAtRestGivesWayToOneThatLeansOnIt(t *testing.T) {
	l := newLab(t)
	l.place(floor)
	pushed := l.add(BodyDef{Material: madeOf(0, 0), Position: v3{0, 0.05, 0}})
	spring := SpringDef{Ends: Ends{A: l.add(BodyDef{Material: madeOf(0, 0), Position: v3{-0.1, 0.05, 0}}), AnchorB: v3{1e3, 0.05, 0}}}
	id := l.spring(spring)
	l.run(1)
	spring.Stiffness = 1e-5
	l.must(l.SetSpring(id, spring))
	nearVec(t, "where it is pushed to", l.at(2, pushed).Position, v3{0.0025, 0.05, 0}, 1e-6)
}

// The rule: hold asks for substeps by how fast a contact turns, which counts where no error is measured.
func TestABallWhirlsInABowlInALargeWorld(t *testing.T) {
	l := newLab(t, weightless)
	l.place(ObstacleDef{Shape: Sphere{Radius: 0.35, Hollow: true}})
	id := l.add(BodyDef{Material: madeOf(0.5, 0), Position: v3{0.3, 0, 0}, Velocity: v3{0, 90, 0}})
	for i := range 800 {
		l.add(BodyDef{Radius: 1e-3, Position: v3{float64(i%10) - 5, float64(i/10%10) - 5, float64(i/100) + 5}.Mul(0.01)})
	}
	near(t, "its speed", l.at(3, id).Velocity.Len(), 90, 0.5)
}

// The rule: force.ShareKicks.
func TestASpinningClumpKeepsItsAngularMomentum(t *testing.T) {
	l := newLab(t, weightless, func(s *Settings) { s.Gravitation.Constant = 0.02 })
	for i := range 27 {
		p := v3{float64(i%3) - 1, float64(i/3%3) - 1, float64(i/9) - 1}.Mul(0.1)
		l.add(BodyDef{Material: gravel, Position: p, Velocity: aslant.Cross(p).Mul(4)})
	}
	start := l.Totals().AngularMomentum
	l.run(3)
	nearVec(t, "angular momentum", l.Totals().AngularMomentum, start, 1e-3*start.Len())
}

// The rule: RK45 does not hold to a tolerance that the solve of a loaded link could not match.
func TestRK45WastesNoSubstepsOnALinkage(t *testing.T) {
	l := newLab(t, by(RK45))
	bob := l.add(BodyDef{Position: v3{0.5, 0, 0}})
	l.tie(Rod, Ends{A: bob})
	l.spring(SpringDef{Ends: Ends{A: bob, B: l.add(BodyDef{Position: v3{0.5, 0, 0.3}})}, Length: 0.25, Stiffness: 2000})
	start := l.energy()
	l.run(2)
	near(t, "the energy", l.energy(), start, 1e-3*g)
	atMost(t, "the substeps in a step", l.substepsInAStep(), 5)
}

// The rule: flight.isBuried, by which a blow stops at its pair in a crowd. A wall still takes it truly.
func TestABlowOnAWallKeepsMomentumAndGainsNoEnergy(t *testing.T) {
	l := newLab(t)
	l.place(ObstacleDef{Shape: Plane{Normal: v3{0, 1, 0}}, Material: &Material{}})
	for row := range 6 {
		for k := range 6 - row {
			l.solid(BodyDef{Shape: cube, Mass: 1, Position: v3{0.102 * (float64(k) + float64(row)/2), 0.1 * (float64(row) + 0.5), 0}, Material: gravel})
		}
	}
	l.run(0.1)
	l.solid(BodyDef{Shape: cube, Mass: 2, Position: v3{0.26, 0.26, -0.2}, Velocity: v3{0, 0, 8}, Material: gravel})
	for least := l.energy(); l.Time() < 0.4; least = min(least, l.energy()) {
		l.must(l.Step())
		atMost(t, "the energy regained, over the blow's,", (l.energy()-least)/64, 1e-3)
		atMost(t, "the overlap", l.sunk(), 0.02)
	}
	near(t, "the momentum along the smooth floor", l.Totals().Momentum[2], 16, 1e-9)
}

// The rule: flight.solidsPass, by which boxes of a crowd are not searched while they sink no faster than a touch
// that is no impact. A corner that lands meanwhile is as deep as such a touch may get, and no deeper.
func TestBoxesOfACrowdSinkNoFurtherThanSlowTouchesDo(t *testing.T) {
	l := bricks(t, 4)
	for l.Time() < 1 {
		l.must(l.Step())
		atMost(t, "the overlap", l.sunk(), 2*touch.MaxIgnored)
	}
}

// The rule: flight.safeHoweverTurned. Without it the search for each wall's impact runs out many times in a step.
func TestACompoundThatWhirlsClearOfTheWallsCostsNoEvents(t *testing.T) {
	l := newLab(t, weightless)
	l.room(v3{0.11, 0.11, 0.11})
	parts := []Part{{Offset: v3{0.03, 0, 0}, Radius: 0.02, Mass: 1}, {Offset: v3{-0.03, 0, 0}, Radius: 0.02, Mass: 1}}
	l.add(BodyDef{Parts: parts, Material: ideal, Position: v3{0.055, 0.055, 0.055}, Velocity: v3{0.1, 0, 0}, AngularVelocity: v3{0, 0, 1e5}})
	impacts := l.log()
	l.run(0.02)
	equal(t, "the effort of a flight", l.flight.Needs.Effort, 0)
	l.run(0.06)
	near(t, "the time at which it first grazes a wall", (*impacts)[0].Time, 0.05, math.Pi/1e5)
}

// The rule: a jam gives way to a wedge that locks, as a lasting contact does. A rigid ball would leave this one at 500 m/s.
func TestABallThatRattlesInAClosingWedgeIsNotShotOut(t *testing.T) {
	const angle = 1e-3
	l := newLab(t, weightless)
	l.place(floor)
	l.place(ObstacleDef{Shape: Plane{Normal: v3{angle, -1, 0}}, Position: v3{0, 0.103, 0}, Velocity: v3{0, -0.5, 0}})
	id := l.add(BodyDef{Material: madeOf(0.3, 0), Position: v3{0, 0.051, 0}})
	atMost(t, "its speed", l.at(0.03, id).Velocity.Len(), 1)
}

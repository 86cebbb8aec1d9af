package rigid

import (
	"fmt"
	"slices"
	"testing"
)

// bricks holds twice as many layers as rows of bricks, turned at random, ready to fall in a box.
func bricks(tb testing.TB, side int, options ...option) lab {
	l, r := newLab(tb, options...), seeded(1)
	l.room(v3{0.24 * float64(side), 0.48*float64(side) + 1, 0.24 * float64(side)})
	for i := range 2 * side * side * side {
		cell := v3{float64(i/side%side) + 0.5, float64(i/side/side) + 0.5, float64(i%side) + 0.5}
		l.solid(BodyDef{Shape: Box{Size: v3{0.2, 0.07, 0.1}}, Mass: 1, Position: cell.Mul(0.24), Orientation: randomTurn(r), Material: madeOf(0.3, 0.5)})
	}
	return l
}

// pyramid holds a wall of cubes, each on the two below it.
func pyramid(tb testing.TB, base int, options ...option) lab {
	l := newLab(tb, options...)
	l.room(v3{2 + 0.102*float64(base), 1 + 0.1*float64(base), 2})
	for row := range base {
		for k := range base - row {
			place := v3{1 + 0.102*(float64(k)+float64(row)/2), 0.1 * (float64(row) + 0.5), 1}
			l.solid(BodyDef{Shape: cube, Mass: 1, Position: place, Material: madeOf(0, 0.6)})
		}
	}
	return l
}

func BenchmarkBricks(b *testing.B) {
	for _, side := range []int{5, 10} {
		b.Run(fmt.Sprint(2*side*side*side), func(b *testing.B) { onThreads(b, bricks(b, side), 5) })
	}
}

func BenchmarkPyramid(b *testing.B) { timeRuns(b, pyramid(b, 40), 1, 5) }

func TestALargePyramidStandsAndSleeps(t *testing.T) {
	for base, most := range map[int]float64{29: 3e-4, 60: 5e-4} {
		l := pyramid(t, base)
		atMost(t, "movement", l.wander(0.4), most)
		equal(t, "the sleepers", l.sleepers(), l.BodyCount())
	}
}

func TestATallWallThatIsKeptAwakeDoesNotBuckle(t *testing.T) {
	l := pyramid(t, 40, sleepless)
	atMost(t, "movement", l.wander(2.5), 1e-3)
	atMost(t, "its energy", l.Totals().Kinetic(), 2e-4)
}

func TestBricksFallAsleepWithNoGainOfEnergy(t *testing.T) {
	l := bricks(t, 3)
	start := l.energy()
	for least := start; l.Time() < 3; least = min(least, l.energy()) {
		l.must(l.Step())
		atMost(t, "energy regained, over the start's", (l.energy()-least)/start, 1e-4)
		atMost(t, "overlap", l.sunk(), 0.045)
	}
	atMost(t, "the bricks that are awake, in small stacks of their own,", float64(l.BodyCount()-l.sleepers()), 6)
	atMost(t, "their energy", l.Totals().Kinetic(), 1e-20)
	atMost(t, "overlap at rest", l.sunk(), 0.005)
}

func TestThreadsLeaveTheBitsOfSolidsAlone(t *testing.T) {
	one := bricks(t, 8)
	two := one.clone()
	one.SetThreads(1)
	two.SetThreads(3)
	one.run(0.16)
	two.run(0.16)
	if one.Impacts() == 0 || !slices.Equal(one.bodies.Motion, two.bodies.Motion) || !slices.Equal(one.bodies.Spin, two.bodies.Spin) {
		t.Errorf("the runs differ, after %d and %d impacts", one.Impacts(), two.Impacts())
	}
}

func TestTheImpactsOfAGasAllocateNothing(t *testing.T) {
	l := gas(t, 8)
	l.run(2)
	before := l.Impacts()
	near(t, "allocations", testing.AllocsPerRun(100, func() { l.must(l.Step()) }), 0, 0)
	if impacts := l.Impacts() - before; impacts < 1000 {
		t.Errorf("only %d impacts were counted", impacts)
	}
}

func TestASteadyStepOfSolidsAllocatesNothing(t *testing.T) {
	l := brickWall(t, 5, 5, sleepless)
	l.run(0.05)
	l.solid(BodyDef{Shape: cube, Position: v3{0, 0.3, 2}, AngularVelocity: v3{3, 2, 1}, Material: ideal})
	l.run(0.5)
	near(t, "allocations", testing.AllocsPerRun(100, func() { l.must(l.Step()) }), 0, 0)
}

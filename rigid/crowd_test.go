package rigid

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestAStackHoldsAMillionToOne(t *testing.T) {
	for _, drop := range []float64{0, 0.4} {
		l := newLab(t)
		l.place(floor)
		light := l.add(BodyDef{Mass: 0.003, Radius: 0.02, Material: gravel, Position: v3{0, 0.02, 0}})
		heavy := l.add(BodyDef{Mass: 3000, Radius: 0.3, Material: gravel, Position: v3{0, 0.34 + drop, 0}})
		nearVec(t, "the heavy ball", l.at(4, heavy).Position, v3{0, 0.34, 0}, 1e-4)
		nearVec(t, "the light ball", l.body(light).Position, v3{0, 0.02, 0}, 1e-4)
		nearVec(t, "the force that holds the heavy ball", l.forcesOn(heavy).Normal, v3{0, 3000 * g, 0}, 3)
	}
}

func TestAStackOfGrowingMassesLandsWithoutRebound(t *testing.T) {
	for _, ratio := range []float64{3, 10, 30} {
		l, top := newLab(t), BodyID{}
		l.place(floor)
		for k := 0.0; k < 7; k++ {
			top = l.add(BodyDef{Mass: math.Pow(ratio, k), Material: madeOf(0, 0.5), Position: v3{0, 0.05 + 0.1*k + 0.01*k*k, 0}})
		}
		for l.Time() < 1 {
			l.must(l.Step())
			atMost(t, "the top ball's upward speed", l.body(top).Velocity[1], 1e-6)
		}
		near(t, "its height", l.body(top).Position[1], 0.65, 1e-3)
	}
}

func TestEachBallOfAColumnBearsThoseAbove(t *testing.T) {
	const count = 12
	l := newLab(t)
	l.place(floor)
	for i := range count {
		l.add(BodyDef{Material: gravel, Position: v3{0, 0.05 + 0.1*float64(i), 0}})
	}
	l.run(2)
	for i, b := range slices.Collect(l.Bodies()) {
		near(t, "height", b.Position[1], 0.05+0.1*float64(i), 1e-6)
		near(t, "load", b.Load, g*float64(2*(count-i)-1), 0.01)
	}
}

// Three balls under a fourth need μ = √3 − √2 = 0.318 between balls.
func TestAPyramidStandsOnlyWithEnoughFriction(t *testing.T) {
	for friction, stands := range map[float64]bool{0.3: false, 0.335: true} {
		l := newLab(t)
		l.place(floor)
		for k := range 3 {
			sin, cos := math.Sincos(float64(k) * 2 * math.Pi / 3)
			l.add(BodyDef{Material: madeOf(0, friction), Position: v3{cos, 0, sin}.Mul(0.1001 / math.Sqrt(3)).Add(v3{0, 0.05, 0})})
		}
		height := 0.05 + math.Sqrt(0.01-0.1001*0.1001/3)
		apex := l.add(BodyDef{Material: madeOf(0, friction), Position: v3{0, height, 0}})
		equal(t, "whether it stands", math.Abs(l.at(4, apex).Position[1]-height) < 1e-5, stands)
	}
}

func (l lab) sleepers() (count int) {
	for b := range l.Bodies() {
		if b.Asleep {
			count++
		}
	}
	return count
}

func TestAPileSettlesAlikeAtAnyScale(t *testing.T) {
	for _, size := range []float64{0.004, 1, 300} {
		l := heap(t, 4, 7, size, stepOf(math.Sqrt(size)/240))
		l.run(6 * math.Sqrt(size))
		totals := l.Totals()
		atMost(t, "overlap, in radii,", l.deepest(), 0.01)
		atMost(t, "kinetic energy, over the potential,", totals.Kinetic()/totals.Gravity, 2e-5)
		near(t, "the height of the centre of mass", totals.CenterOfMass[1]/size, 0.25, 0.04)
	}
}

func TestAPileBearsABoulder(t *testing.T) {
	l := heap(t, 4, 4, 1)
	l.run(1.5)
	l.add(BodyDef{Radius: 0.2, Mass: 5000, Material: gravel, Position: v3{0.24, 0.8, 0.24}})
	l.run(4)
	atMost(t, "overlap, in radii,", l.deepest(), 0.05)
}

func TestASettledPileSleepsAndWakes(t *testing.T) {
	settled := heap(t, 4, 6, 1)
	settled.run(8)
	atMost(t, "bodies awake", float64(settled.BodyCount()-settled.sleepers()), 5)
	bodies := slices.Collect(settled.Bodies())
	slices.SortFunc(bodies, func(a, b Body) int { return int(math.Copysign(1, a.Position[1]-b.Position[1])) })
	height := settled.Totals().CenterOfMass[1]

	t.Run("when the box goes", func(t *testing.T) {
		l := lab{settled.Clone(), t}
		for room := range settled.Obstacles() {
			l.must(l.RemoveObstacle(room.ID))
		}
		l.run(8.5)
		near(t, "the fall", height-l.Totals().CenterOfMass[1], g/8, 1e-3)
	})
	t.Run("when the bottom layer goes", func(t *testing.T) {
		l := lab{settled.Clone(), t}
		for _, b := range bodies[:24] {
			l.must(l.RemoveBody(b.ID))
		}
		before := l.Totals().CenterOfMass[1]
		l.run(9)
		near(t, "the fall", before-l.Totals().CenterOfMass[1], 0.1, 0.04)
	})
	t.Run("when gravity turns over", func(t *testing.T) {
		l, settings := lab{settled.Clone(), t}, settled.Settings()
		settings.Gravity = v3{0, 2, 0}
		l.must(l.SetSettings(settings))
		l.run(8.5)
		near(t, "the rise", l.Totals().CenterOfMass[1]-height, 0.25, 0.02)
	})
	t.Run("when it is shot", func(t *testing.T) {
		l := lab{settled.Clone(), t}
		l.add(BodyDef{Radius: 0.03, Material: gravel, Position: v3{0.23, 1.2, 0.25}, Velocity: v3{0, -150, 0}})
		start := l.energy()
		l.run(8.05)
		atMost(t, "bodies asleep", float64(l.sleepers()), float64(len(bodies))/2)
		atMost(t, "overlap, in radii,", l.deepest(), 0.1)
		atMost(t, "energy, over the start's,", l.energy()/start, 1)
	})
}

func TestABallLongAtRestAnswersTheGentlestTouch(t *testing.T) {
	l := newLab(t)
	l.place(floor)
	l.add(BodyDef{Material: ideal, Position: v3{0, 0.05, -0.102}, Velocity: v3{0, 0, 1e-4}})
	struck := l.add(BodyDef{Material: ideal, Position: v3{0, 0.05, 0}})
	nearVec(t, "position", l.at(25, struck).Position, v3{0, 0.05, 5e-4}, 1e-10)
}

func TestInelasticCollapseEndsWithTheRowMovingAsOne(t *testing.T) {
	l := newLab(t, weightless)
	l.add(BodyDef{Material: madeOf(0.02, 0), Position: v3{0, 0, -0.2}, Velocity: v3{0, 0, 16}})
	for i := range 15 {
		l.add(BodyDef{Material: madeOf(0.02, 0), Position: v3{0, 0, 0.103 * float64(i)}})
	}
	l.run(3)
	near(t, "momentum", l.Totals().Momentum[2], 16, 1e-10)
	atMost(t, "the count of impacts", float64(l.Impacts()), 1e5)
	for b := range l.Bodies() {
		near(t, "speed", b.Velocity[2], 1, 0.02)
	}
}

func TestAWedgedElasticBallSlidesOn(t *testing.T) {
	l := newLab(t, weightless)
	l.room(v3{0.25, 10, 10})
	id := l.add(BodyDef{Radius: 0.125, Material: ideal, Position: v3{0.125, 1, 1}, Velocity: v3{5, 2, 3}})
	nearVec(t, "position", l.at(0.5, id).Position, v3{0.125, 2, 2.5}, 1e-6)
}

func TestAClosingPressDoesNotHang(t *testing.T) {
	l := newLab(t)
	l.place(floor)
	l.place(ObstacleDef{Shape: Plane{Normal: v3{0, -1, 0}}, Position: v3{0, 0.2, 0}, Velocity: v3{0, -0.5, 0}})
	id := l.add(BodyDef{Material: gravel, Position: v3{0, 0.05, 0}})
	nearVec(t, "the crushed ball", l.at(0.38, id).Position, v3{}, 0.1)
}

// No velocity frees these bodies, so the solver's impulses would grow without end.
func TestCrushedJacksNeitherHangNorExplode(t *testing.T) {
	for name, material := range map[string]Material{"rough": gravel, "ideal": ideal} {
		t.Run(name, func(t *testing.T) {
			l, r := newLab(t), seeded(1)
			l.room(v3{0.6, 0.6, 0.6})
			l.place(ObstacleDef{Shape: Plane{Normal: v3{0, -1, 0}}, Position: v3{0, 0.6, 0}, Velocity: v3{0, -0.5, 0}})
			var jack []Part
			for axis := range 6 {
				var offset v3
				offset[axis/2] = 0.04 * float64(axis%2*2-1)
				jack = append(jack, Part{offset, 0.025, 0.1})
			}
			l.scatter(r, 6, 0.6, func() BodyDef { return BodyDef{Parts: jack, Material: material, Orientation: randomTurn(r)} })
			l.run(1.15)
			for b := range l.Bodies() {
				nearVec(t, "a crushed jack", b.Position, v3{0.3, 0, 0.3}, 0.45)
				if material == gravel {
					atMost(t, "its speed", b.Velocity.Len(), 10)
				}
			}
		})
	}
}

func TestOverlapsAreReportedAndEasedApart(t *testing.T) {
	l := newLab(t, weightless)
	wall := l.place(floor)
	sunk := l.add(BodyDef{Material: ideal, Position: v3{3, 0.01, 0}})
	a, b := l.add(BodyDef{Material: ideal, Position: v3{0, 1, 0}}), l.add(BodyDef{Material: ideal, Position: v3{0, 1, 0.025}})
	overlaps := l.Overlaps(10)
	equal(t, "the count of overlaps", len(overlaps), 2)
	equal(t, "the first", overlaps[0].Meeting, Meeting{A: sunk, Obstacle: wall, NameB: "floor"})
	equal(t, "the second", overlaps[1].Meeting, Meeting{A: a, B: b})
	near(t, "its depth", overlaps[1].Depth, 0.075, 1e-15)
	equal(t, "the count within a limit of 1", len(l.Overlaps(1)), 1)

	for range 5 {
		l.add(BodyDef{Material: ideal, Position: v3{-3, 2, 0}})
	}
	l.run(2)
	atMost(t, "overlap, in radii,", l.deepest(), 0.01)
	near(t, "energy", l.energy(), 0, 1e-12)
}

// The rule: hold.temperGuess. The forces that a press leaves in light, rough grains must not throw the heavy ones as it lets go.
func TestFrictionGivesNoEnergyBackWhenAnUnevenHeapIsUnloaded(t *testing.T) {
	for seed := range 12 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			l, r := newLab(t), seeded(seed)
			l.place(ObstacleDef{Shape: Lathe{Profile: []mgl64.Vec2{{0, 0}, {0.9, 1}}}})
			var ids []BodyID
			for k := range 12 {
				sin, cos := math.Sincos(2.4 * float64(k))
				def := BodyDef{Material: madeOf(0.3, 1.2), Mass: math.Pow(10, -between(r, 2, 4)), Position: v3{0.1 * cos, 0.25 + 0.06*float64(k), 0.1 * sin}}
				if k%2 == 0 {
					def.Mass, def.ForceAt = 1, func(time float64, _, _ v3) (force, torque v3) {
						if time > 0.6 && time < 0.7 {
							force = v3{0, -100, 0}
						}
						return force, v3{}
					}
				}
				ids = append(ids, l.add(def))
			}
			if seed%2 == 1 {
				l.tie(Rope, Ends{A: ids[0], B: ids[2]})
			}
			var most, givenBack float64
			for l.Time() < 0.85 {
				l.must(l.Step())
				ledger := l.Ledger()
				most = max(most, ledger.Friction+ledger.Impacts)
				givenBack = max(givenBack, most-ledger.Friction-ledger.Impacts)
			}
			atMost(t, "the loss that was given back, as a share,", givenBack/most, 1e-3)
		})
	}
}

package rigid

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

// tightrope strings beads of 0.1 kg, 0.15 m apart, along a straight line between two walls. Its links
// are this share longer than their places ask for.
func (l lab) tightrope(kind LinkKind, count int, way v3, slack float64) (beads []BodyID) {
	var ends Ends
	for k := 1; k <= count+1; k++ {
		if at := way.Mul(0.15 * float64(k)); k > count {
			ends = Ends{A: ends.B, AnchorB: at}
		} else {
			ends.A = l.add(BodyDef{Radius: 0.04, Mass: 0.1, Material: gravel, Position: at})
			beads = append(beads, ends.A)
		}
		_, err := l.AddLink(LinkDef{Kind: kind, Ends: ends, Length: 0.15 * (1 + slack)})
		l.must(err)
		ends.B = ends.A
	}
	return beads
}

// planks is a tightrope of joints.
func (l lab) planks(kind JointKind, count int, way v3) {
	var last BodyID
	for k := range count {
		next := l.add(BodyDef{Radius: 0.04, Mass: 0.1, Material: gravel, Position: way.Mul(0.15 * float64(k+1))})
		l.join(JointDef{Kind: kind, A: next, B: last, Position: way.Mul(0.15 * (float64(k) + 0.5)), Axis: alongZ})
		last = next
	}
	l.join(JointDef{Kind: kind, A: last, Position: way.Mul(0.15 * (float64(count) + 0.5)), Axis: alongZ})
}

// drop lets a ball fall on such a line, above a floor.
func (l lab) drop(mass float64, over v3) BodyID {
	below := floor
	below.Position = v3{0, -1, 0}
	l.place(below)
	return l.add(BodyDef{Radius: 0.2, Mass: mass, Material: madeOf(0.5, 0.3), Position: over.Add(v3{0, 0.6, 0})})
}

func (l lab) mostStretch() (most float64) {
	for link := range l.Links() {
		most = max(most, link.Stretch)
	}
	return max(most, l.widestGap())
}

// Each link is a spring of stiffness m·ω², which a sag y stretches by y²/2L. So ω²·y³ = g·L².
func TestLockedLoopSagsAsItsSpringsSay(t *testing.T) {
	for step, share := range map[float64]float64{1.0 / 60: 0.02, 1.0 / 240: 1e-4, 1.0 / 2000: 1e-4} {
		for _, kind := range []LinkKind{Rod, Rope} {
			l := newLab(t, stepOf(step))
			bead := l.tightrope(kind, 1, alongX, 0)[0]
			sag := math.Cbrt(g * 0.15 * 0.15 * step * step / (60 * 60))
			near(t, "the sag, over that", -l.at(600*step+3, bead).Position[1]/sag, 1, 0.01)
			nearVec(t, "the force of the links", l.forcesOn(bead).Tension, v3{0, 0.1 * g, 0}, 0.02*g)
			l.balances(share)
		}
	}
}

// With rigid ties all of these crawl or blow up.
func TestLockedLoopCatchesABall(t *testing.T) {
	builds := map[string]func(lab, int, v3){
		"rods":        func(l lab, count int, way v3) { l.tightrope(Rod, count, way, 0) },
		"ropes":       func(l lab, count int, way v3) { l.tightrope(Rope, count, way, 0) },
		"ball joints": func(l lab, count int, way v3) { l.planks(Ball, count, way) },
		"hinges":      func(l lab, count int, way v3) { l.planks(Hinge, count, way) },
	}
	for name, build := range builds {
		for _, count := range []int{2, 6} {
			for _, tilt := range []float64{0, 0.3} {
				t.Run(fmt.Sprint(count, " ", name, " at ", tilt), func(t *testing.T) {
					l, way := newLab(t), turned(tilt, alongZ).Rotate(alongX)
					build(l, count, way)
					ball := l.drop(5, way.Mul(0.07*float64(count+1)))
					fallen := l.body(ball).Position[1] - l.at(0.4, ball).Position[1]
					atMost(t, "how far it has fallen, of 0.78 m,", fallen, 0.55)
					l.run(1)
					l.logError("the energy", l.Ledger().ErrorShare, 0, 1.5e-3)
					l.logError("the length", l.mostStretch(), 0, 0.01)
					atMost(t, "the substeps in a step", l.substepsInAStep(), 30)
				})
			}
		}
	}
}

// The rules: hold.unclosedGap, and hold.strainByGaps.
func TestLockedLoopThatIsTooShortIsPulledTaut(t *testing.T) {
	for _, kind := range []LinkKind{Rod, Rope} {
		for _, short := range []float64{1e-4, 1e-2} {
			l := newLab(t)
			beads := l.tightrope(kind, 3, turned(0.3, alongZ).Rotate(alongX), -short)
			start := l.body(beads[1]).Position
			nearVec(t, "the middle bead", l.at(0.5, beads[1]).Position, start, 2e-3)

			// Two springs of m·ω² in series with two of half that.
			stiffness, lacking := 0.1*14400*14400/6, 4*0.15*short
			near(t, "the work of pulling it taut, over that of its springs", l.Ledger().Supplied/(stiffness*lacking*lacking/2), 1, 0.1)
			l.balances(0.01)
		}
	}
}

// The rule: a lock on a gap that the substep did not make is not in doubt, since no shorter one would end it.
func TestLockedLoopThatIsAHairTooShortIsNotThrown(t *testing.T) {
	for short := 1e-8; short < 1e-4; short *= 3 {
		l := newLab(t)
		l.tightrope(Rod, 3, turned(0.3, alongZ).Rotate(alongX), -short)
		l.run(0.1)
		l.balances(1e-4)
	}
}

// The rules: a lock just after an impact is not in doubt, and a jam's ties are repaired to where they truly end.
func TestLockedLoopOfRopesCatchesAnyBall(t *testing.T) {
	const seeds = 250
	var mean float64
	for seed := range seeds {
		l, r := newLab(t), seeded(seed)
		way, count := turned(r.Float64(), alongZ).Rotate(alongX), 1+r.IntN(6)
		l.tightrope(Rope, count, way, math.Pow(10, between(r, -10, -5)))
		l.drop(between(r, 0.5, 5), way.Mul(0.07*float64(count+1)))
		l.run(0.4)
		mean += l.Ledger().ErrorShare / seeds
	}
	newLab(t).logError("the mean energy", mean, 0, 1.5e-3)
}

// A sheet locks again and again as it whips, and loses much of its energy however stiff its joints are.
func TestLockedLoopsOfANetWhip(t *testing.T) {
	l := net(t, 4)
	l.run(4)
	l.logError("the energy", l.Ledger().ErrorShare, 0, 5e-3)
	l.logError("the length", l.widestGap(), 0, 2e-3)
	atMost(t, "the energy", l.energy(), -10)
	atMost(t, "the substeps in a step", l.substepsInAStep(), 5)
}

// Its springs give back energy as it rocks, which must not be taken for a solve that has run away.
func TestLockedLoopOfPlanksBearsAHeavyBall(t *testing.T) {
	l, dead := newLab(t), madeOf(0, 0.3)
	var last BodyID
	for k := range 3 {
		next := l.solid(BodyDef{Shape: Box{Size: v3{0.19, 0.02, 0.5}}, Mass: 1, Material: dead, Position: v3{0.2*float64(k) + 0.1, 0, 0}})
		l.pin(next, last, v3{0.2 * float64(k), 0, 0})
		last = next
	}
	l.pin(last, BodyID{}, v3{0.6, 0, 0})
	ball := l.add(BodyDef{Radius: 0.12, Mass: 80, Material: dead, Position: v3{0.21, 0.3, 0}})
	near(t, "the ball's height", l.at(2, ball).Position[1], 0.12, 0.01)
	l.balances(4e-3)
}

// The rule: hold.reopenedShare. A linkage that only passes a singular position has not locked.
func TestLockedLoopIsNotWhatAFastLinkageBecomes(t *testing.T) {
	l := newLab(t)
	l.must(l.SetMotor(l.parallelograms(2)[0], Motor{On: true, Speed: 10, Max: 100}))
	l.run(10)
	atMost(t, "the gap", l.widestGap(), 2e-10)
}

// The rule: hold.meanDrift2. Soft ties would take most of its energy, and book that as impacts.
func TestLockedLoopIsNotWhatASlackChainWithLightBeadsBecomes(t *testing.T) {
	for seed := range 6 {
		l, r := newLab(t), seeded(seed)
		var ends Ends
		for k, mass := range []float64{0.001, 10, 0.01, 1} {
			place := v3{0.2 * float64(k+1), 0.4 * float64(k%2), 0.3}.Add(gaussian(r, 0.05))
			ends.A, ends.AnchorA = l.add(BodyDef{Mass: mass, Material: ideal, Position: place}), gaussian(r, 0.01)
			l.tie(Rod, ends)
			ends = Ends{B: ends.A}
		}
		l.tie(Rod, Ends{A: ends.B, AnchorB: alongX})
		l.run(3)
		near(t, "what impacts took", l.Ledger().Impacts, 0, 1e-9)
		l.balances(1.5e-3)
	}
}

func TestLockedLoopIsRigidAgainOnceItIsCut(t *testing.T) {
	l := newLab(t)
	beads := l.tightrope(Rod, 2, alongX, 0)
	l.run(0.5)
	l.must(l.RemoveBody(beads[1]))
	l.run(0.6)
	lost := l.Ledger().Impacts
	near(t, "the length", l.at(3, beads[0]).Position.Len(), 0.15, 1e-12)
	near(t, "what impacts take after that", l.Ledger().Impacts-lost, 0, 1e-12)
}

// Walls that wedge it close a loop too, but may let go at any time.
func TestLockedLoopIsNotWhatAWedgedDumbbellBecomes(t *testing.T) {
	l, rough, reach := newLab(t), madeOf(1, 0.3), turned(0.087, alongZ).Rotate(v3{0.3, 0, 0})
	middle := v3{reach[0] + 0.05001, 1, 0.5}
	l.room(middle.Mul(2))
	a := l.add(BodyDef{Material: rough, Position: middle.Sub(reach), Velocity: v3{0, 0.5, 0}})
	l.tie(Rod, Ends{A: a, B: l.add(BodyDef{Material: rough, Position: middle.Add(reach)})})
	l.run(1)
	atMost(t, "the stretch", l.mostStretch(), 1e-6)
	l.balances(2e-3)
}

// Its end is shaken across it, which stretches it by only a few millionths.
func TestLockedLoopMayBeShakenButTearsIfPulled(t *testing.T) {
	for _, pull := range []float64{0, 0.01} {
		l := newLab(t)
		beads := l.tightrope(Rod, 5, alongX, 0)
		last := slices.Collect(l.Links())[5]
		l.must(l.RemoveLink(last.ID))
		end := last.Def.AnchorB
		post := l.place(ObstacleDef{Shape: Sphere{Radius: 0.01}, Position: end, Velocity: v3{pull, 0, 0}, Shake: Shake{Amplitude: v3{0, 0.002, 0}, Frequency: 8}})
		l.tie(Rod, Ends{A: beads[4], Obstacle: post})
		l.run(1)
		torn := slices.ContainsFunc(slices.Collect(l.Links()), func(link Link) bool { return link.Torn })
		equal(t, "whether it tore", torn, pull > 0)
		l.balances(5e-3)
	}
}

// The rule: hold.lockRetry. Its rods come nearly into line as it swings, and soft ties would then drain it for good.
func TestLockedLoopIsNotWhatASwingThroughAToggleBecomes(t *testing.T) {
	for seed := range 6 {
		l, r := newLab(t, stepOf(1.0/120)), seeded(seed)
		bar := func(place v3) BodyID {
			parts := []Part{{v3{-0.05, 0, 0}, 0.02, 0.04}, {v3{}, 0.02, 0.03}, {v3{0.05, 0, 0}, 0.02, 0.04}}
			return l.add(BodyDef{Parts: parts, Material: ideal, Position: place.Add(gaussian(r, 0.02)), Orientation: randomTurn(r)})
		}
		upper, lower := bar(v3{0.18, 0.07, -0.05}), bar(v3{0.16, -0.2, -0.18})
		l.tie(Rod, Ends{A: lower, B: upper, AnchorA: gaussian(r, 0.005), AnchorB: gaussian(r, 0.005)})
		l.tie(Rod, Ends{A: upper, AnchorB: v3{0.06, 0.28, 0.02}})
		l.tie(Rod, Ends{A: lower, AnchorA: gaussian(r, 0.005), AnchorB: v3{0.1, 0.25, 0.1}})
		l.run(20)
		near(t, "what impacts took", l.Ledger().Impacts, 0, 1e-9)
		l.balances(1e-3)
	}
}

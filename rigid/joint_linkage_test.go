package rigid

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// Linkages whose motion is known. With -v, the tests log the errors that docs/machines.md states.

func (l lab) logError(what string, got, want, within float64) {
	l.tb.Helper()
	l.tb.Logf("%s is off by %.2g", what, math.Abs(got-want))
	near(l.tb, what, got, want, within)
}

func TestLinkageOfOneBarKeepsItsPeriod(t *testing.T) {
	const start = 1.75
	l := newLab(t)
	pivot := l.pin(l.solid(bar(v3{}, v3{math.Sin(start), -math.Cos(start), 0})), BodyID{}, v3{0, 0, 0.1})
	inertia := barInertia + 0.25
	period, fastest := swingPeriod(2*inertia, start), math.Sqrt(g*(1-math.Cos(start))/inertia)
	j := l.jointAt(period/4, pivot)
	near(t, "its angle at the bottom", j.Value, -start, 2e-4)
	near(t, "the pivot's force", j.Force[1], g+fastest*fastest/2, 0.02)
	near(t, "its torque", j.Torque[0], 0.1*j.Force[1], 1e-4)
	j = l.jointAt(10.25*period, pivot)
	l.logError("its angle after ten swings", j.Value, -start, 1e-5)
	l.logError("its speed, as a share,", j.Speed/fastest, -1, 2e-5)
	l.logError("the gap", l.widestGap(), 0, 1e-10)
}

// parallelograms stands cranks side by side with a bar across each two, moving at 1 m/s.
func (l lab) parallelograms(count int) (feet []JointID) {
	var last BodyID
	for k := range count + 1 {
		foot, tip := v3{float64(k), 0, 0.06 * float64(k)}, v3{float64(k), 1, 0.06 * float64(k)}
		crank := l.solid(turning(bar(foot, tip), v3{0, 0, -1}, foot))
		feet = append(feet, l.pin(crank, BodyID{}, foot))
		if from, to := tip.Sub(v3{1, 0, 0.03}), tip.Sub(v3{0, 0, 0.03}); k > 0 {
			def := bar(from, to)
			def.Velocity = alongX
			top := l.solid(def)
			l.pin(top, last, from)
			l.pin(top, crank, to)
		}
		last = crank
	}
	return feet
}

// Twice in each turn the bars lie in one line, where they could fold in other ways.
func TestLinkageOfParallelogramsPassesItsSingularPositions(t *testing.T) {
	for _, count := range []int{1, 2} {
		l := newLab(t)
		feet, n := l.parallelograms(count), float64(count)
		pull := (3*n + 1) * g / 2 / ((n+1)*(barInertia+0.25) + n)
		angle, speed := 0.0, 1.0
		for range 1_000_000 {
			angle += speed * 5e-6
			speed += pull * math.Sin(angle) * 1e-5
			angle += speed * 5e-6
		}
		l.logError(fmt.Sprint("the energy of ", count), l.energyDrift(10), 0, 1e-3*n)
		for _, foot := range feet {
			l.logError("a crank's angle", l.jointAt(10, foot).Value, -angle, 5e-4)
		}
		l.logError("the gap", l.widestGap(), 0, 1e-10)
	}
}

// Bricard's five bars on six hinges have more equations than ways to move, and yet move. The hinges stay
// at the corners of a hexagon with three planes of symmetry.
func TestLinkageOfBricardSwings(t *testing.T) {
	l := newLab(t)
	corners := []v3{{0, 0, 0}, {1, 0, 0}, {1, -1, 0}, {1, -1, 1}, {0, -1, 1}, {0, 0, 1}}
	var hinges []JointID
	var last BodyID
	for k, corner := range corners {
		def := JointDef{Kind: Hinge, A: last, Position: corner, Axis: []v3{alongY, alongZ, alongX}[k%3]}
		if k < 5 {
			def.A, def.B = l.solid(bar(corner, corners[k+1])), last
		}
		hinges, last = append(hinges, l.join(def)), def.A
	}
	var lowest, drift float64
	for start := l.energy(); l.Time() < 10; {
		turn := func(k int) float64 {
			return math.Abs(l.jointAt(l.Time()+0.01*float64(geom.Bit(k == 0)), hinges[k]).Value)
		}
		near(t, "the turn of every second hinge", turn(0), turn(2), 1e-7)
		lowest, drift = max(lowest, l.Totals().Kinetic()), max(drift, math.Abs(l.energy()-start))
	}
	atMost(t, "less the greatest kinetic energy", -lowest, -1)
	l.logError("the energy", drift, 0, 2e-4)
	l.logError("the gap", l.widestGap(), 0, 1e-12)
}

func TestLinkageOfASliderAndCrankFollowsItsGeometry(t *testing.T) {
	l, tip, end := newLab(t), v3{0.1, 0, 0}, v3{0.4, 0, 0}
	crank, rod, piston := l.solid(bar(v3{}, tip)), l.solid(bar(tip, end)), l.solid(BodyDef{Shape: cube, Position: end})
	shaft := l.join(JointDef{Kind: Hinge, A: crank, Axis: alongZ, Motor: Motor{On: true, Speed: 12}})
	l.pin(rod, crank, tip)
	l.pin(piston, rod, end)
	rail := l.join(JointDef{Kind: Slider, A: piston, Position: end, Axis: alongX})
	for _, time := range []float64{0.1, 1, 7.7} {
		angle := l.jointAt(time, shaft).Value
		near(t, "the crank's angle", angle/time, 12, 0.01)
		sin, cos := math.Sincos(angle)
		near(t, "the piston's place", l.jointAt(time, rail).Value, 0.1*cos+math.Sqrt(0.09-0.01*sin*sin)-0.4, 1e-9)
	}
	l.balances(1e-3)
}

func TestLinkageOfCardanTurnsUnevenly(t *testing.T) {
	sin, cos := math.Sincos(0.6)
	l, out := newLab(t), v3{cos, sin, 0}
	first := l.solid(turning(wheel(alongX.Mul(-0.5), alongX), alongX.Mul(4), v3{}))
	second := l.solid(turning(wheel(out.Mul(0.5), out), out.Mul(4*cos), v3{}))
	l.join(JointDef{Kind: Hinge, A: first, Position: alongX.Mul(-0.5), Axis: alongX, Motor: Motor{On: true, Speed: 4}})
	driven := l.join(JointDef{Kind: Hinge, A: second, Position: out.Mul(0.5), Axis: out})
	l.join(JointDef{Kind: Universal, A: first, B: second, Axis: alongZ, AxisB: v3{-sin, cos, 0}})
	for _, time := range []float64{0.3, 1, 5.1} {
		j, in := l.jointAt(time, driven), 4*time
		near(t, "the angle out", math.Remainder(j.Value-math.Atan2(cos*math.Sin(in), math.Cos(in)), 2*math.Pi), 0, 1e-7)
		near(t, "the speed out", j.Speed, 4*cos/(1-math.Pow(sin*math.Sin(in), 2)), 1e-4)
	}
}

func TestLinkageOfAGyroscopePrecessesSteadily(t *testing.T) {
	const spin, arm = 60, 0.1
	l, axis := newLab(t), v3{math.Sin(1), math.Cos(1), 0}
	along, across := 0.02, 0.01+0.04*0.04/12+arm*arm // for each kilogram
	rate := 2 * g * arm / (along*spin + math.Sqrt(along*along*spin*spin-4*across*axis[1]*g*arm))
	id := l.solid(turning(wheel(axis.Mul(arm), axis), alongY.Mul(rate).Add(axis.Mul(spin-rate*axis[1])), v3{}))
	l.join(JointDef{Kind: Ball, A: id})
	b := l.at(5, id)
	l.logError("its direction", b.Position.Mul(1/arm).Sub(turned(5*rate, alongY).Rotate(axis)).Len(), 0, 1e-8)
	l.logError("its spin", b.AngularVelocity.Dot(b.Position)/arm, spin, 1e-6)
}

func TestLinkageOfAChainBearsAThousandTimesALink(t *testing.T) {
	l := newLab(t)
	top, _ := l.chain(20, v3{0, -1, 0}, 1000)
	nearVec(t, "the force at the top", l.jointAt(0.2, top).Force, v3{0, 1020 * g, 0}, 1e-5)
	l = newLab(t)
	l.chain(20, v3{math.Sin(1), -math.Cos(1), 0}, 1000)
	l.logError("the energy, as a share of its fall,", l.energyDrift(2)/(1000*g*2*(1-math.Cos(1))), 0, 1e-6)
	l.logError("the gap", l.widestGap(), 0, 1e-12)
}

func TestLinkageOfWeldsTumblesAsOneBody(t *testing.T) {
	one, many := newLab(t, weightless), newLab(t, weightless)
	parts := []Solid{{Shape: cube, Offset: v3{0.2, 0, 0}, Mass: 1}, {Shape: Cylinder{Radius: 0.05, Length: 0.3}, Offset: v3{-0.1, 0.1, 0}, Mass: 2}, {Shape: cube, Offset: v3{0, -0.1, 0}, Mass: 2}}
	whole := one.solid(BodyDef{Solids: parts, AngularVelocity: v3{1, -2, 3}})
	var last BodyID
	for k, part := range parts {
		next := many.solid(turning(BodyDef{Shape: part.Shape, Mass: part.Mass, Position: part.Offset}, v3{1, -2, 3}, v3{}))
		if k > 0 {
			many.join(JointDef{Kind: Weld, A: next, B: last})
		}
		last = next
	}
	nearVec(t, "a part's place", many.at(3, last).Position, one.at(3, whole).Orientation.Rotate(parts[2].Offset), 2e-4)
	nearVec(t, "angular momentum", many.Totals().AngularMomentum, one.Totals().AngularMomentum, 2e-6)
}

func TestLinkageOfANetKeepsItsEnergy(t *testing.T) {
	l := net(t, 7)
	l.run(0.4)
	l.balances(2e-3)
	atMost(t, "the gap", l.widestGap(), 1e-6)
}

func TestAVastNetKeepsItsEnergyAndHangsFromItsEdge(t *testing.T) {
	l := net(t, 30)
	l.run(1.2)
	l.balances(4e-3)
	atMost(t, "the gap", l.widestGap(), 2e-3)
	atMost(t, "the substeps", float64(l.Substeps()), 450)

	before, step := l.Totals().Momentum, l.Settings().Step
	l.must(l.Step())
	var edge v3
	for j := range l.Joints() {
		if j.Def.B == (BodyID{}) {
			edge = edge.Add(j.Force)
		}
	}
	nearVec(t, "the force of its edge", edge, l.Totals().Momentum.Sub(before).Mul(1/step).Add(v3{0, 900 * g, 0}), 1e-6*900*g)
}

func TestAVastNetCatchesBallsOnAnyNumberOfThreads(t *testing.T) {
	l := net(t, 34)
	for k := range 20 {
		l.add(BodyDef{Radius: 0.12, Material: gravel, Position: v3{0.3, 0.2, 0.25 * float64(k)}, Velocity: v3{0, -1, 0}})
	}
	shared := l.clone()
	l.SetThreads(1)
	shared.SetThreads(3)
	l.run(0.4)
	shared.run(0.4)
	sameBodies(t, l.World, shared.World)
	l.balances(0.01)
	atMost(t, "the gap, which an impact opens for the rest of its substep,", l.widestGap(), 0.025)
	atMost(t, "the overlap", l.deepest(), 0.03)
}

func TestADoorSharesItsWeightBetweenItsHinges(t *testing.T) {
	l := newLab(t)
	door := l.solid(turning(BodyDef{Shape: Box{Size: v3{1, 2, 0.04}}, Mass: 20, Position: v3{0.5, 0, 0}}, v3{0, 1e-3, 0}, v3{}))
	upper := l.join(JointDef{Kind: Hinge, A: door, Position: v3{0, 0.8, 0}, Axis: alongY, BreakForce: 15 * g})
	lower := l.join(JointDef{Kind: Hinge, A: door, Position: v3{0, -0.8, 0}, Axis: alongY, BreakForce: 15 * g})
	a, b := l.jointAt(1, upper), l.jointAt(1, lower)
	near(t, "the upper's share", a.Force[1], 10*g, 1e-5)
	near(t, "the lower's", b.Force[1], 10*g, 1e-5)
	near(t, "their moment", a.Torque[2]+b.Torque[2]+0.8*(b.Force[0]-a.Force[0]), 10*g, 1e-3)
	nearVec(t, "the force of both", l.forcesOn(door).Joint, v3{0, 20 * g, 0}, 1e-4)
}

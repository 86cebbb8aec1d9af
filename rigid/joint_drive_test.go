package rigid

import (
	"math"
	"slices"
	"testing"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

func TestAMotorGainsSpeedAtItsTorque(t *testing.T) {
	l := newLab(t)
	axle := l.axle(v3{}, 0, JointDef{Motor: Motor{On: true, Speed: 10, Max: 0.4}})
	j := l.jointAt(0.5, axle)
	near(t, "its speed half way", j.Speed, 5, 1e-12)
	near(t, "its torque", j.Drive, 0.4, 1e-12)
	j = l.jointAt(3, axle)
	near(t, "its top speed", j.Speed, 10, 1e-12)
	near(t, "its angle", j.Value, 25, 1e-9)
	near(t, "its work", l.Ledger().Supplied, wheelInertia*50, 1e-9)
	l.must(l.SetMotor(axle, Motor{On: true, SpeedAt: func(time float64) float64 { return 10 * math.Cos(time-3) }}))
	near(t, "its angle at a speed that varies", l.jointAt(4, axle).Value, 25+10*math.Sin(1), 2e-5)
	l.balances(1e-9)
}

func TestAnOverloadedMotorGivesWay(t *testing.T) {
	l := newLab(t)
	near(t, "how far it sinks", l.jointAt(2, l.lift(v3{}, JointDef{Motor: Motor{On: true, Speed: 1, Max: 0.75 * g}})).Value, -g/2, 1e-10)
	l.balances(1e-9)
}

func TestAMotorThatIsBlockedStallsAndSaysSo(t *testing.T) {
	unlimited := func(speed float64) Motor { return Motor{On: true, Speed: speed} }
	for name, build := range map[string]func(l lab) JointID{
		"by its stop": func(l lab) JointID {
			return l.axle(v3{}, 0, JointDef{Motor: unlimited(5), HasLimits: true, Limits: Limits{-1, 0.1, 0.8}})
		},
		"by another": func(l lab) JointID {
			weaker := l.axle(v3{}, 0, JointDef{Motor: unlimited(5)})
			l.mesh(weaker, l.axle(v3{1, 0, 0}, 0, JointDef{Motor: unlimited(5.5)}), -1)
			return weaker
		},
		"by the floor": func(l lab) JointID {
			l.place(floor)
			return l.lift(v3{0, 0.1, 0}, JointDef{Motor: unlimited(-1)})
		},
		"by a weld": func(l lab) JointID {
			axle := l.axle(v3{}, 0, JointDef{Motor: unlimited(5)})
			l.join(JointDef{Kind: Weld, A: l.jointAt(0, axle).Def.A})
			return axle
		},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			j := l.jointAt(1, build(l))
			equal(t, "stalled", j.Stalled, true)
			atMost(t, "its speed", math.Abs(j.Speed), 5.6)
			atMost(t, "the gap", l.widestGap(), 1e-4)
			atMost(t, "overlap", l.deepest(), 1e-3)
			atMost(t, "substeps", float64(l.Substeps()), 2000)
		})
	}
}

func TestAJointReboundsFromItsStopsAtTheirTimes(t *testing.T) {
	eachStep(t, func(t *testing.T, step option) {
		l, fall := newLab(t, step), math.Sqrt(1/g)
		rail := l.lift(v3{1, 0, 0}, JointDef{HasLimits: true, Limits: Limits{-0.5, math.Inf(1), 0.7}})
		axle := l.axle(v3{}, 3, JointDef{HasLimits: true, Limits: Limits{-0.4, 0.9, 0.5}})
		near(t, "the second peak", l.jointAt(fall*(1+2*0.7+0.49), rail).Value, 0.5*(0.49*0.49-1), 1e-11)
		near(t, "the wheel's angle after both stops", l.jointAt(0.3+1.3/1.5+1, axle).Value, 0.35, 1e-11)
		j := l.jointAt(5, rail)
		near(t, "where it comes to rest", math.Hypot(j.Value+0.5, j.Speed), 0, 1e-10)
		nearVec(t, "the stop's force", j.Force, v3{0, g, 0}, 1e-8)
		l.balances(1.5e-4)
	})
}

func TestAStopPassesItsBlowThroughGears(t *testing.T) {
	l := newLab(t)
	stopped, free := l.axle(v3{}, 2, JointDef{HasLimits: true, Limits: Limits{-9, 1, 1}}), l.axle(v3{1, 0, 0}, -6, JointDef{})
	l.mesh(stopped, free, -3)
	near(t, "the free wheel's angle", l.jointAt(1.25, free).Value, 1.5, 1e-10)
}

func TestDryFrictionStopsAndHoldsAJoint(t *testing.T) {
	l := newLab(t)
	axle, rail := l.axle(v3{}, 6, JointDef{Friction: 0.12}), l.lift(v3{3, 0, 0}, JointDef{Friction: 0.99 * g})
	arm := l.join(JointDef{Kind: Hinge, A: l.solid(bar(v3{1, 0, 0}, v3{2, 0, 0})), Position: v3{1, 0, 0}, Axis: alongZ, Friction: 1.01 * g / 2})
	near(t, "the wheel's angle", l.jointAt(10, axle).Value, 6, 1e-9)
	near(t, "the arm's", l.jointAt(10, arm).Value, 0, 1e-12)
	near(t, "how far the slider slips", l.jointAt(10, rail).Value, -g/2, 1e-9)
	near(t, "the heat", l.Ledger().Friction, 18*wheelInertia+0.99*g*g/2, 1e-8)
}

func TestAJointsSpringRingsDown(t *testing.T) {
	l := newLab(t)
	axle := l.axle(v3{}, 0, JointDef{Spring: JointSpring{0.5, 0.02, 4}})
	rail := l.lift(v3{1, 0, 0}, JointDef{Spring: JointSpring{Stiffness: 1e6, Damping: 2e3}})
	decay := 0.01 / wheelInertia
	rate := math.Sqrt(0.5/wheelInertia - decay*decay)
	near(t, "the angle", l.jointAt(5, axle).Value, 4-4*math.Exp(-5*decay)*(math.Cos(5*rate)+decay/rate*math.Sin(5*rate)), 5e-4)
	near(t, "the sag of a stiff one", l.jointAt(5, rail).Value, -g/1e6, 1e-12)
	nearVec(t, "its force", l.jointAt(5, rail).Force, v3{0, g, 0}, 1e-6)
	l.balances(2e-4)
}

func TestAtwoodsMachineWithAMassiveWheel(t *testing.T) {
	l := newLab(t)
	heavy, light := l.add(BodyDef{Mass: 3, Position: v3{-0.2, -1, 0}}), l.add(BodyDef{Mass: 2, Position: v3{0.2, -3, 0}})
	rope := l.thread(Ends{A: heavy, B: light}, Pulley{Anchor: v3{-0.2, 0, 0}}, Pulley{Anchor: v3{0.2, 0, 0}})
	gear := l.mesh(l.join(JointDef{Kind: Slider, A: heavy, Position: v3{-0.2, -1, 0}, Axis: alongY}), l.axle(v3{}, 0, JointDef{}), -5)
	nearVec(t, "the light side", l.at(1, light).Position, v3{0.2, -3 + g/12, 0}, 1e-11)
	near(t, "the tension", l.linkTension(rope), 2*(g+g/6), 1e-9)
	state, _ := l.Gear(gear)
	near(t, "the torque on the wheel", state.Load, wheelInertia*5*g/6, 1e-9)
}

func TestAMovingPulleyHalvesTheForce(t *testing.T) {
	l := newLab(t)
	load, hand := l.add(BodyDef{Mass: 4, Position: v3{0, -3, 0}}), l.add(BodyDef{Mass: 3, Position: v3{0.5, -1, 0}})
	l.thread(Ends{A: hand, AnchorB: v3{-0.1, 0, 0}}, Pulley{Anchor: v3{0.5, 0, 0}}, Pulley{Anchor: v3{0.1, 0, 0}}, Pulley{load, v3{0.1, 0, 0}}, Pulley{load, v3{-0.1, 0, 0}})
	near(t, "the load's rise", l.at(1, load).Position[1]+3, g/16, 1e-10)
	nearVec(t, "the rope's force on it", l.forcesOn(load).Tension, v3{0, 4 * (g + g/8), 0}, 1e-8)
	l.must(l.RemoveBody(load))
	equal(t, "the ropes left", len(slices.Collect(l.Links())), 0)
}

func TestACartSpeedsUpAsItsMotorsPull(t *testing.T) {
	l := newLab(t)
	l.place(floor)
	chassis, axles := l.cart(0.5, Motor{On: true, Speed: 20, Max: 1})
	way := turned(0.5, alongY).Rotate(alongX)
	nearVec(t, "its velocity", l.at(0.8, chassis).Velocity, way, 1e-8)
	nearVec(t, "its place", l.at(4.6, chassis).Position, way.Mul(7.6).Add(v3{0, 0.1, 0}), 1e-6)
	near(t, "a free wheel's angle", l.jointAt(4.6, axles[3]).Value, 76, 1e-4)
	l.balances(1e-6)
}

func TestAnObstacleCarriesWhatIsTiedToIt(t *testing.T) {
	l := newLab(t, weightless)
	spin := v3{0, 2, 0}
	table := l.place(ObstacleDef{Shape: Box{Size: v3{9, 0.1, 9}}, AngularVelocity: spin})
	bead := l.add(turning(BodyDef{Position: v3{0.1, 0, 0}}, spin, v3{}))
	rail := l.join(JointDef{Kind: Slider, A: bead, Obstacle: table, Position: v3{0.1, 0, 0}, Axis: alongX, Value: 0.1})
	near(t, "how far out a bead slides", l.jointAt(1.5, rail).Value, 0.1*math.Cosh(3), 2e-4)
	l.balances(1e-4)
	l.must(l.RemoveObstacle(table))
	equal(t, "the joints left", len(slices.Collect(l.Joints())), 0)
	l.run(2)
}

func TestASpringOnAShakingObstacleResonates(t *testing.T) {
	l := newLab(t, weightless)
	post := l.place(ObstacleDef{Shape: Sphere{Radius: 0.02}, Shake: Shake{Amplitude: v3{0.05, 0, 0}, Frequency: 1}})
	id := l.add(BodyDef{Position: v3{2, 0, 0}})
	l.spring(SpringDef{Ends: Ends{A: id, Obstacle: post}, Length: 2, Stiffness: 40, Damping: 1})
	pull := complex(40, 2*math.Pi)
	near(t, "its place", l.at(30, id).Position[0], 2+imag(0.05*pull/(pull-4*math.Pi*math.Pi)), 5e-4)
	atMost(t, "the substeps in a step", float64(l.Substeps())/float64(l.Steps()), 4)
	l.balances(1e-3)
}

func TestKapitzasPendulumStandsOnlyAboveItsRate(t *testing.T) {
	for share, stands := range map[float64]bool{2: true, 0.7: false} {
		l, rate := newLab(t), share*math.Sqrt(2*g*0.2)/0.02
		pivot := l.place(ObstacleDef{Shape: Sphere{Radius: 0.002}, Shake: Shake{Amplitude: v3{0, 0.02, 0}, Frequency: rate / 2 / math.Pi}})
		bob := l.add(BodyDef{Radius: 0.01, Position: v3{0.02, 0.199, 0}, Velocity: v3{0, 0.02 * rate, 0}})
		l.tie(Rod, Ends{A: bob, Obstacle: pivot})
		lowest := 1.0
		for l.Time() < 3 {
			lowest = min(lowest, l.at(l.Time()+0.025, bob).Position[1])
		}
		equal(t, "whether it stands", lowest > 0.1, stands)
		l.balances(5e-3)
	}
}

func TestAnObstacleTearsWhatItWouldStretch(t *testing.T) {
	l := newLab(t)
	tractor := l.place(ObstacleDef{Shape: Sphere{Radius: 0.02}, Position: v3{1, 0, 0}, Velocity: v3{0.2, 0, 0}})
	id := l.add(BodyDef{Position: v3{0.5, -0.3, 0}})
	l.tie(Rod, Ends{A: id})
	l.tie(Rod, Ends{A: id, Obstacle: tractor})
	l.run(2)
	torn := 0
	for link := range l.Links() {
		torn += geom.Bit(link.Torn)
		atMost(t, "a rod's stretch", link.Stretch, 1e-3)
	}
	equal(t, "the rods that tore", torn, 1)

	held := l.add(BodyDef{Position: v3{0, 2, 0}})
	one, other := l.join(JointDef{Kind: Weld, A: held}), l.join(JointDef{Kind: Weld, A: held, Obstacle: tractor})
	equal(t, "whether just one of two welds tore", l.jointAt(2.5, one).Broken != l.jointAt(2.5, other).Broken, true)
}

func TestAWheelOnASpringKeepsItsAmplitude(t *testing.T) {
	l := newLab(t)
	j := l.jointAt(30, l.axle(v3{}, 0, JointDef{Spring: JointSpring{Stiffness: 3, Rest: 9}}))
	near(t, "its amplitude", math.Hypot(j.Value-9, j.Speed*math.Sqrt(wheelInertia/3)), 9, 5e-4)
}

// Their centres are far off each other's line, so they turn as they slide, and swing five times as fast as their masses alone would.
func TestASprungSliderBetweenTwoBallsKeepsItsPhase(t *testing.T) {
	const apart, stiffness, inertia = 0.3, 1000, 2 * 0.4 * 0.05 * 0.05
	l := newLab(t, weightless)
	a, b := l.add(BodyDef{Position: v3{0, apart, 0}}), l.add(BodyDef{})
	slider := l.join(JointDef{Kind: Slider, A: a, B: b, Axis: alongX, Value: 1e-5, Spring: JointSpring{Stiffness: stiffness}})
	rate := math.Sqrt(stiffness * (2 + apart*apart/inertia))
	near(t, "the frequency", l.HighestFrequency(), rate, 1e-6*rate)
	near(t, "its place after a few swings", l.jointAt(0.1, slider).Value, 1e-5*math.Cos(rate*0.1), 5e-7)
}

package rigid

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestABatHasACentreOfPercussion(t *testing.T) {
	const inertia = barInertia + 0.25
	for _, x := range []float64{0.3, 2 * inertia, 0.9} {
		l, def := newLab(t, weightless), bar(v3{}, v3{0, -1, 0})
		def.Material = madeOf(0.8, 0)
		pivot := l.join(JointDef{Kind: Hinge, A: l.solid(def), Axis: alongZ, BreakForce: 1e5})
		ball := l.add(BodyDef{Radius: 0.02, Mass: 0.3, Position: v3{-0.433, -x, 0}, Velocity: v3{4, 0, 0}, Material: def.Material})
		impulse := 1.8 * 4 / (1/0.3 + x*x/inertia)

		// The pivot takes this impulse, and breaks if that is too much in a millisecond.
		share := math.Abs(impulse * (x/2/inertia - 1))
		for _, margin := range []float64{-0.01, 0.01} {
			weak, pin := l.clone(), l.jointAt(0, pivot).Def
			pin.BreakForce = max(share*1000*(1+margin), 15)
			weak.must(weak.SetJoint(pivot, pin))
			equal(t, "broken", weak.jointAt(0.15, pivot).Broken, margin < 0 && share > 1e-9)
			weak.balances(1e-7)
		}
		nearVec(t, "the ball's velocity", l.at(0.15, ball).Velocity, v3{4 - impulse/0.3, 0, 0}, 1e-11)
		near(t, "the bat's spin", l.jointAt(0.15, pivot).Speed, impulse*x/inertia, 1e-7)
	}
}

func TestAMotorWithNoLimitBatsAsAWallDoes(t *testing.T) {
	l := newLab(t, weightless)
	paddle := l.add(BodyDef{Mass: 0.01, Velocity: v3{2, 0, 0}, Material: ideal})
	l.join(JointDef{Kind: Slider, A: paddle, Axis: alongX, Motor: Motor{On: true, Speed: 2}})
	nearVec(t, "the ball's velocity", l.at(1, l.add(BodyDef{Position: v3{0.5, 0, 0}, Material: ideal})).Velocity, v3{4, 0, 0}, 1e-10)
	near(t, "the motor's work", l.Ledger().Supplied, 8, 1e-9)
}

func TestAJointBreaksAtItsForce(t *testing.T) {
	most := g * (1 + 0.5/(barInertia+0.25))
	for _, share := range []float64{0.99, 1.01} {
		l := newLab(t)
		pin := l.join(JointDef{Kind: Hinge, A: l.solid(bar(v3{}, alongX)), Axis: alongZ, BreakForce: share * most})
		j := l.jointAt(2, pin)
		equal(t, "broken", j.Broken, share < 1)
		equal(t, "whether it bears a force", j.Force.Len() > 0, share > 1)
		l.balances(1e-4)
	}
}

func TestJoinedBodiesPassThroughEachOtherWhileTheyAreJoined(t *testing.T) {
	for _, c := range []struct {
		def   JointDef
		speed float64
	}{{JointDef{}, 2}, {JointDef{Collide: true}, 0}, {JointDef{Period: Period{Until: 0.1}}, 0}, {JointDef{Period: Period{Start: 0.1}}, 2}} {
		l := newLab(t, weightless)
		c.def.Kind, c.def.Axis = Slider, alongX
		c.def.A, c.def.B = l.add(BodyDef{Position: v3{-0.6, 0, 0}, Velocity: v3{2, 0, 0}, Material: ideal}), l.add(BodyDef{Material: ideal})
		id := l.join(c.def)
		l.run(0.3)
		equal(t, "the overlaps", len(l.Overlaps(9)), 0)
		near(t, "the speed", l.at(1, c.def.A).Velocity[0], c.speed, 1e-12)
		l.must(l.RemoveJoint(id))
		l.must(l.ApplyImpulse(c.def.A, v3{4 - 4*c.speed, 0, 0}, l.body(c.def.A).Position))
		before := l.Impacts()
		l.run(4)
		equal(t, "the impacts once they are free", l.Impacts()-before, 1)
	}
}

var clay = Material{Surface: Surface{Restitution: 0.5}, Sticky: true}

func TestABallisticPendulumRisesByItsMomentum(t *testing.T) {
	l := newLab(t)
	block := l.add(BodyDef{Mass: 2, Position: v3{0, -2, 0}, Material: clay, LockRotation: true})
	shot := l.add(BodyDef{Radius: 0.005, Mass: 0.02, Position: v3{-0.06, -2, 0}, Velocity: v3{200, 0, 0}})
	l.tie(Rod, Ends{A: block})
	var rise float64
	for l.Time() < 1 {
		rise = max(rise, l.at(l.Time()+0.002, block).Position[1]+2)
	}
	near(t, "the rise", rise, math.Pow(4/2.02, 2)/(2*g), 1e-5)
	nearVec(t, "the shot's place", l.body(shot).Position.Sub(l.body(block).Position), v3{-0.055, 0, 0}, 1e-8)
	equal(t, "the impacts", l.Impacts(), 1)
	near(t, "the loss", l.Ledger().Impacts, 400*2/2.02, 1e-6)
}

func TestStickyBodiesGatherAndKeepTheirMomenta(t *testing.T) {
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		l := newLab(t, weightless)
		for k := range 8 {
			way := v3{float64(k%2) - 0.5, float64(k/2%2) - 0.5, float64(k/4) - 0.5}.Add(gaussian(r, 0.05))
			l.solid(BodyDef{Shape: randomShape(t, r, r.IntN(shapeKinds), 0.15, 1.5), Position: way, Velocity: way.Mul(-2).Add(gaussian(r, 0.05)), Material: clay})
		}
		l.checkEachStage()
		start := l.Totals()
		l.run(1.5)
		nearVec(t, "momentum", l.Totals().Momentum, start.Momentum, 1e-10)
		nearVec(t, "angular momentum", l.Totals().AngularMomentum, start.AngularMomentum, 1e-4)
		atMost(t, "less the welds", -float64(len(slices.Collect(l.Joints()))), -5)
		atMost(t, "overlap", l.sunk(), 1e-4)
		l.balances(1e-4)
	})
}

func TestWhatTouchesAStickyObstacleStays(t *testing.T) {
	for name, def := range map[string]BodyDef{
		"a ball that is thrown": {Radius: 0.05, Mass: 1, Position: v3{0, -0.1, 0}, Velocity: v3{1, 3, 0}},
		"a ball that is placed": {Radius: 0.05, Mass: 1, Position: v3{0, -0.05, 0}},
		"a box that is thrown":  {Shape: cube, Position: v3{0, -0.1, 0}, Velocity: v3{1, 3, 0}},
		"a box that is placed":  {Shape: cube, Position: v3{0, -0.05, 0}},
	} {
		l := newLab(t)
		l.place(ObstacleDef{Shape: Plane{Normal: v3{0, -1, 0}}, Material: &clay})
		b := l.at(1, l.solid(def))
		near(t, name+" is at a height that", b.Position[1], -0.05, 1e-7)
		near(t, name+" has a speed that", b.Velocity.Len(), 0, 1e-10)
	}
}

func TestBallsStickAcrossTheFaceOfACell(t *testing.T) {
	l := newLab(t, weightless, func(s *Settings) { s.Cell.Size = v3{1, 1, 1} })
	id := l.add(BodyDef{Position: v3{0.4, 0.06, 0}, Velocity: v3{2, 0, 0}, Material: clay})
	l.add(BodyDef{Position: v3{-0.4, 0, 0}})
	nearVec(t, "their spin", l.at(1, id).AngularVelocity, v3{0, 0, -2 * 0.06 / (5.6 * 0.0025)}, 1e-4)
}

// A jam that left the axle out would set the wheel loose, and each impact after it would add energy.
func TestAPaddleWheelStirsACrowd(t *testing.T) {
	l, r := newLab(t), seeded(1)
	l.room(v3{0.8, 2, 0.2})
	blade := func(x, y float64) Solid { return Solid{Shape: Box{Size: v3{x, y, 0.19}}, Mass: 0.05} }
	hub, wood := v3{0.4, 0.35, 0.1}, madeOf(0.1, 0.4)
	wheel := l.solid(BodyDef{Solids: []Solid{blade(0.5, 0.03), blade(0.03, 0.5)}, Position: hub, Material: wood})
	l.join(JointDef{Kind: Hinge, A: wheel, Position: hub, Axis: alongZ, Motor: Motor{On: true, Speed: 3, Max: 20}})
	for k := range 180 {
		at := v3{float64(k%10)*0.07 + 0.08, float64(k/20)*0.07 + 0.7, float64(k/10%2)*0.08 + 0.06}
		l.add(BodyDef{Radius: 0.03, Mass: 0.1, Position: at.Add(gaussian(r, 0.002)), Material: wood})
	}
	for l.Time() < 0.7 {
		nearVec(t, "the hub", l.at(l.Time()+0.025, wheel).Position, hub, 1e-4)
		if l.fastest() > 10 {
			t.Fatalf("a speed is %g at %g s", l.fastest(), l.Time())
		}
	}
	l.balances(1e-2)
}

// A light slide rattles between its own stop and that of the heavy one that it carries, until they jam.
func TestStopsThatJamTogetherBookJustWhatTheyTake(t *testing.T) {
	l := newLab(t, weightless)
	light := l.add(BodyDef{Mass: 0.01})
	heavy := l.add(BodyDef{Mass: 1, Position: v3{-1, 0, 0}, Velocity: v3{2, 0, 0}})
	l.join(JointDef{Kind: Slider, A: light, Axis: alongX, HasLimits: true, Limits: Limits{Low: -1, High: 0, Restitution: 0.5}})
	l.join(JointDef{Kind: Slider, A: heavy, B: light, Axis: alongX, HasLimits: true, Limits: Limits{Low: -1, High: 0.101}})
	nearVec(t, "the heavy one's velocity", l.at(0.1, heavy).Velocity, v3{}, 1e-9)
	near(t, "the loss", l.Ledger().Impacts, 2, 1e-6)
}

// The rule: a linkage is trued before it meets a stop. A damper leaves its light link with speed along the locks.
func TestALightLinkMeetsItsStopWithLittleError(t *testing.T) {
	l := newLab(t, weightless)
	link := l.add(BodyDef{Mass: 0.007})
	hub := l.add(BodyDef{Mass: 9, Position: v3{-0.6, 0.1, -0.2}, Velocity: v3{1, -2, 0.5}, AngularVelocity: v3{6, -20, 9}})
	slide := l.add(BodyDef{Mass: 0.9, Position: v3{0.3, 0.2, 0.4}, Velocity: v3{-3, 4, 1}, AngularVelocity: v3{-9, 30, 4}})
	l.join(JointDef{Kind: Universal, A: hub, B: link, Position: v3{-0.3, 0.1, -0.2}, Axis: alongX, AxisB: v3{0, 0.6, 0.8}})
	l.join(JointDef{Kind: Slider, A: slide, B: link, Position: v3{0.15, 0.2, 0.2}, Axis: v3{0.8, 0, -0.15},
		HasLimits: true, Limits: Limits{-0.15, 0.04, 0.9}, Spring: JointSpring{Stiffness: 40, Damping: 1}})
	l.run(1.5)
	l.balances(5e-3)
}

// The rule: hold.kickForGaps books the work of its kick, as the projection books that of taking it back.
func TestARopeThatIsJerkedAsItSlackensBooksItsLoss(t *testing.T) {
	l := newLab(t, weightless)
	arm := l.add(BodyDef{Position: alongX, Velocity: v3{-8, 3, 0}})
	l.tie(Rod, Ends{A: arm, AnchorB: v3{1.5, 1, 0}})
	l.tie(Rope, Ends{A: l.add(BodyDef{Position: v3{0, 0, 0}, Velocity: v3{-7, 1, 0}}), B: arm})
	l.tie(Rod, Ends{A: l.add(BodyDef{Position: v3{2, 0, 0}, Velocity: v3{9, 0, 0}, Mass: 5}), B: arm})
	l.run(0.1)
	l.balances(5e-4)
}

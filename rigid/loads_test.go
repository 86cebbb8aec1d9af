package rigid

import (
	"math"
	"slices"
	"testing"
)

// meansOver runs on for a while, and returns the means over it.
func (l lab) meansOver(while float64) Means {
	l.StartTally()
	before := l.Tally()
	l.run(l.Time() + while)
	return l.Tally().Since(before)
}

// imbalance runs on for a while, and returns by how much the obstacles' loads miss the bodies' weight less
// their gain in momentum, as a share of that weight.
func (l lab) imbalance(while float64) float64 {
	before := l.Totals()
	means, weight := l.meansOver(while), l.Settings().Gravity.Mul(before.Mass)
	missed := weight.Sub(l.Totals().Momentum.Sub(before.Momentum).Mul(1 / while))
	for _, load := range means.Loads {
		missed = missed.Sub(load.Force)
	}
	return missed.Len() / weight.Len()
}

func TestAFloorBearsABouncingBallAndASlidingOne(t *testing.T) {
	l := newLab(t)
	l.place(floor)
	l.add(BodyDef{Mass: 2, Position: v3{0.7, 0.35, 0}, Material: ideal})
	load := l.meansOver(3 * 2 * math.Sqrt(2*0.3/g)).Loads[0]
	nearVec(t, "the force", load.Force, v3{0, -2 * g, 0}, 1e-9)
	nearVec(t, "the torque", load.Torque, v3{0, 0, -2 * g * 0.7}, 1e-9)

	l = newLab(t)
	l.place(floor)
	l.add(BodyDef{Position: v3{0, 0.05, 0}, Velocity: v3{10, 0, 0}, Material: gravel})
	load = l.meansOver(0.5).Loads[0]
	nearVec(t, "the force", load.Force, v3{0.5 * g, -g, 0}, 1e-9)
	nearVec(t, "the torque", load.Torque, v3{0, 0, -g * (10*0.25 - 0.5*g*0.25/6)}, 1e-4)
}

func TestLoadsAccountForAllMomentum(t *testing.T) {
	box := func(l lab, at v3) BodyID {
		id, err := l.AddBody(BodyDef{Shape: Box{Size: v3{0.2, 0.1, 0.15}}, Mass: 1, Position: at, AngularVelocity: v3{1, 2, 3}, Material: gravel})
		l.must(err)
		return id
	}
	hinge := func(l lab, def JointDef) {
		def.Kind, def.Axis = Hinge, v3{0, 0, 1}
		_, err := l.AddJoint(def)
		l.must(err)
	}
	// swinging hangs two balls from a beam that shakes, where they hit a wall.
	swinging := func(l lab, kind LinkKind, at v3) {
		beam := l.place(ObstacleDef{Shape: Sphere{Radius: 0.01}, Position: at, Shake: Shake{Amplitude: v3{0.01, 0, 0}, Frequency: 2}})
		l.place(ObstacleDef{Shape: Box{Size: v3{0.1, 2, 1}}, Position: at.Add(v3{-0.3, -1.1, 0})})
		a, b := l.add(BodyDef{Position: at.Add(v3{0.4, 0, 0}), Material: gravel}), l.add(BodyDef{Position: at.Add(v3{0.8, 0, 0.1}), Material: gravel})
		l.tie(kind, Ends{A: a, Obstacle: beam})
		l.tie(kind, Ends{A: b, B: a})
	}
	for name, c := range map[string]struct {
		build  func() lab
		within float64
	}{
		"a pile that falls asleep": {func() lab { return heap(t, 4, 8, 1) }, 2e-4},
		"a pile kept awake":        {func() lab { return heap(t, 3, 5, 1, sleepless) }, 1e-9},
		"grains in a turning drum": {func() lab {
			l := newLab(t)
			l.place(ObstacleDef{Shape: Sphere{Radius: 0.6, Hollow: true}, Position: v3{0.3, 0.3, 0.3}, AngularVelocity: v3{0, 0, 3}})
			l.scatter(seeded(1), 40, 0.6, func() BodyDef { return BodyDef{Material: gravel} })
			return l
		}, 1e-9},
		"tumbling boxes": {func() lab {
			l := newLab(t)
			l.place(floor)
			for k := range 3 {
				box(l, v3{0.05 * float64(k), 0.3 + 0.3*float64(k), 0})
			}
			return l
		}, 1e-5},
		"rods":  {func() lab { l := newLab(t); swinging(l, Rod, v3{}); return l }, 1e-9},
		"ropes": {func() lab { l := newLab(t); swinging(l, Rope, v3{}); return l }, 1e-9},
		"a corner beside a pile": {func() lab {
			l := heap(t, 4, 3, 1)
			l.must(l.RemoveObstacle(slices.Collect(l.Obstacles())[0].ID))
			l.place(floor)
			swinging(l, Rod, v3{-30, 2, 0})
			return l
		}, 1e-5},
		"a door that meets its stop and is hit": {func() lab {
			l := newLab(t)
			frame := l.place(ObstacleDef{Shape: Sphere{Radius: 0.01}, Position: v3{0, 1, 0}})
			hinge(l, JointDef{A: box(l, v3{0.2, 0, 0}), Obstacle: frame, HasLimits: true, Limits: Limits{-0.3, 1, 0.5}})
			l.add(BodyDef{Position: v3{0.2, 1, 0}, Material: gravel})
			return l
		}, 1e-9},
		"springs": {func() lab {
			l := newLab(t)
			beam := l.place(ObstacleDef{Shape: Sphere{Radius: 0.01}, Position: v3{0, 1, 0}})
			l.spring(SpringDef{Ends: Ends{A: l.add(BodyDef{Position: v3{0.3, 0, 0}}), Obstacle: beam}, Length: 1, Stiffness: 50})
			hinge(l, JointDef{A: box(l, v3{3, 0, 0}), Obstacle: beam, Position: v3{2.8, 0, 0}, Spring: JointSpring{Stiffness: 3}})
			return l
		}, 1e-9},
	} {
		t.Run(name, func(t *testing.T) {
			l := c.build()
			untallied := l.clone()
			for _, while := range []float64{0.013, 0.7, 0.4, 1.5} {
				atMost(t, "the imbalance", l.imbalance(while), c.within)
				untallied.run(l.Time())
			}
			sameBodies(t, l.World, untallied.World)
		})
	}
}

func TestAHingePassesItsMotorsTorqueToItsObstacle(t *testing.T) {
	l := newLab(t)
	frame := l.place(ObstacleDef{Shape: Sphere{Radius: 0.01}, Position: v3{-1, 0, 0}})
	_, err := l.AddJoint(JointDef{Kind: Hinge, A: l.add(BodyDef{Mass: 2, Position: v3{0.5, 0, 0}}), Obstacle: frame, Axis: v3{0, 0, 1}, Motor: Motor{On: true}})
	l.must(err)
	load := l.meansOver(0.1).Loads[0]
	nearVec(t, "the force", load.Force, v3{0, -2 * g, 0}, 1e-8)
	nearVec(t, "the torque", load.Torque, v3{0, 0, -2 * g * 1.5}, 1e-8)
}

func TestASleepingPileBalancesGrainByGrain(t *testing.T) {
	for _, friction := range []float64{0, 0.5} {
		l := heap(t, 5, 12, 1, func(s *Settings) { s.Pairs = []Pair{{Surface: Surface{Restitution: 0.3, Friction: friction}}} })
		l.run(10)
		net, asleep, borne := map[BodyID]v3{}, 0, v3{}
		for c := range l.Contacts() {
			force := c.Friction.Add(c.Normal.Mul(c.Force))
			net[c.A], net[c.B] = net[c.A].Add(force), net[c.B].Sub(force)
			atMost(t, "friction over its limit", c.Friction.Len()-c.Surface.Friction*c.Force, 1e-6*c.Force)
		}
		var worst float64
		for b := range l.Bodies() {
			if b.Asleep {
				asleep, worst = asleep+1, max(worst, net[b.ID].Sub(v3{0, b.Mass * g, 0}).Len()/(b.Mass*g))
			}
			borne = borne.Add(net[b.ID].Mul(1 / (b.Mass * g * 300)))
		}
		t.Logf("μ = %v: %d sleep, the worst is off by %.2g of its weight, and all by %.2g", friction, asleep, worst, borne.Sub(v3{0, 1, 0}).Len())
		near(t, "the sleepers", float64(asleep), 300, 100)
		atMost(t, "the worst net force, in weights", worst, 0.02)
		nearVec(t, "the share of the weight that is borne", borne, v3{0, 1, 0}, 1e-3)
		atMost(t, "the imbalance", l.imbalance(1), 1e-5)
	}
}

func TestLoadsOutliveTheRemovalOfAnotherObstacle(t *testing.T) {
	l := newLab(t)
	shelf := l.place(ObstacleDef{Shape: Box{Size: v3{1, 1, 1}}, Position: v3{5, 0, 0}})
	l.place(floor)
	l.add(BodyDef{Position: v3{0, 0.05, 0}})
	l.meansOver(0.5)
	before := l.Tally()
	l.must(l.RemoveObstacle(shelf))
	l.run(1)
	nearVec(t, "the floor's load", l.Tally().Since(before).Loads[0].Force, v3{0, -g, 0}, 1e-9)
}

func TestHardSpheresHaveTheirPublishedPressure(t *testing.T) {
	l := fluid(t, 5, math.Pi/12, ideal)
	l.run(5)
	means := l.meansOver(40)
	near(t, "PV/NkT", means.Pressure*means.Volume/500, 3.2694, 0.02)
	atMost(t, "the shear", math.Abs(means.Stress.At(0, 1)), 0.02*means.Pressure)
}

func TestTwoBallsOnARingPressAsRodsDo(t *testing.T) {
	l := newLab(t, weightless, inCell(v3{1, 2, 3}))
	for _, way := range []float64{-1, 1} {
		l.add(BodyDef{Position: v3{0.25 * way, 0, 0}, Velocity: v3{2*way + 7, 5, 0}, Material: ideal})
	}
	// Each impact passes 2mv, once in (L − 2d)/2v. The wind that carries them both is no part of it.
	stress := l.meansOver(1).Stress
	near(t, "the stress along X", stress.At(0, 0), 2*2*2/0.8/6, 1e-9)
	near(t, "the other stresses", math.Abs(stress.At(1, 1))+math.Abs(stress.At(0, 1)), 0, 1e-9)
}

func TestTheStressInABedIsItsWeightTimesItsHeight(t *testing.T) {
	l := newLab(t, inCell(v3{0.5, 0, 0.5}))
	l.place(floor)
	l.pour(120, Region{Shape: Box{Size: v3{0.5, 0.6, 0.5}}, Position: v3{0, 1, 0}})
	l.run(4)
	means := l.meansOver(1)
	near(t, "the stress times the volume, over the potential energy", means.Stress.At(1, 1)*means.Volume/l.Totals().Gravity, 1, 1e-3)
}

func TestTiesCloseRoundACell(t *testing.T) {
	const count = 5
	ring := func(join func(l lab, a, b BodyID, middle v3)) (lab, []BodyID) {
		l := newLab(t, weightless, inCell(v3{1, 1, 1}))
		var ids []BodyID
		for k := range count {
			ids = append(ids, l.add(BodyDef{Position: v3{float64(k)/count - 0.4, 0, 0}, Velocity: v3{3, 0.7, 0}}))
		}
		for k, id := range ids {
			join(l, id, ids[(k+1)%count], l.body(id).Position.Add(v3{0.1, 0, 0}))
		}
		return l, ids
	}
	l, _ := ring(func(l lab, a, b BodyID, _ v3) {
		l.spring(SpringDef{Ends: Ends{A: a, B: b}, Length: 0.1, Stiffness: 30})
	})
	near(t, "the stress of a stretched ring", l.meansOver(2).Stress.At(0, 0), -3, 1e-9)
	for s := range l.Springs() {
		nearVec(t, "a spring", s.To.Sub(s.From), v3{0.2, 0, 0}, 1e-9)
		nearVec(t, "its end", s.From, l.body(s.Def.A).Position, 0)
	}

	for name, join := range map[string]func(l lab, a, b BodyID, middle v3){
		"rods": func(l lab, a, b BodyID, _ v3) { l.tie(Rod, Ends{A: a, B: b}) },
		"welds": func(l lab, a, b BodyID, middle v3) {
			_, err := l.AddJoint(JointDef{Kind: Weld, A: a, B: b, Position: middle.Add(v3{0, 2, 0})})
			l.must(err)
		},
	} {
		l, ids := ring(join)
		l.must(l.ApplyImpulse(ids[0], v3{count, 0, 0}, l.body(ids[0]).Position))
		l.run(2)
		for _, id := range ids {
			nearVec(t, name+": a velocity", l.body(id).Velocity, v3{4, 0.7, 0}, 1e-6)
		}
	}
}

func TestARodInACellCarriesItsTensionIntoTheStress(t *testing.T) {
	l := newLab(t, weightless, inCell(v3{1, 1, 1}))
	a, b := l.add(BodyDef{Position: v3{0.4, 0, 0}, Velocity: v3{0, 1, 0}}), l.add(BodyDef{Position: v3{-0.4, 0, 0}, Velocity: v3{0, -1, 0}})
	l.tie(Rod, Ends{A: a, B: b})
	// A molecule that only spins presses on nothing: its rod takes back what its atoms' motion gives.
	near(t, "the pressure", l.meansOver(1).Pressure, 0, 1e-3)
	settings := l.Settings()
	settings.Cell.Position = v3{0.5, 0, 0}
	l.must(l.SetSettings(settings))
	l.run(2)
	near(t, "the rod's length in a cell that has moved", l.Cell().Shortest(l.body(a).Position.Sub(l.body(b).Position)).Len(), 0.2, 1e-6)
}

func BenchmarkPileWithTally(b *testing.B) {
	l := heap(b, 20, 25, 1)
	l.StartTally()
	timeRuns(b, l, 1, 5)
}

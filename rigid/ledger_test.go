package rigid

import (
	"math"
	"math/rand/v2"
	"testing"
)

// checkLedger runs to a time. Each entry must be as wanted, and together they must give the change of energy.
func (l lab) checkLedger(until float64, want Ledger, within float64) {
	l.tb.Helper()
	start := l.energy()
	l.run(until)
	got := l.Ledger()
	near(l.tb, "the energy supplied", got.Supplied, want.Supplied, within)
	near(l.tb, "the loss in impacts", got.Impacts, want.Impacts, within)
	near(l.tb, "the loss to friction", got.Friction, want.Friction, within)
	near(l.tb, "the loss to damping", got.Damping, want.Damping, within)
	near(l.tb, "the error", got.Error, want.Error, within)
	near(l.tb, "the change of energy", l.energy()-start, got.Supplied-got.Impacts-got.Friction-got.Damping+got.Error, 1e-9)
}

func inFluid(f Fluid) option { return func(s *Settings) { s.Fluids = []Fluid{f} } }

func TestTheLedgerBooksEachLossInItsPlace(t *testing.T) {
	const speed = 3.0
	resting := v3{0, 0.05, 0}
	for name, test := range map[string]func(t *testing.T){
		"a bounce": func(t *testing.T) {
			l := newLab(t)
			l.place(floor)
			l.add(BodyDef{Material: madeOf(0.8, 0), Position: v3{0, 1.05, 0}})
			l.checkLedger(1.8*math.Sqrt(2/g), Ledger{Impacts: g * (1 - 0.64)}, 1e-12)
		},
		"a slide that becomes a roll": func(t *testing.T) {
			l := newLab(t)
			l.place(floor)
			l.add(BodyDef{Material: madeOf(0, 0.2), Position: resting, Velocity: v3{speed, 0, 0}})
			l.checkLedger(1, Ledger{Friction: speed * speed / 7}, 1e-9)
		},
		"a slide that a wall cuts short": func(t *testing.T) {
			l := newLab(t)
			l.place(floor)
			l.place(ObstacleDef{Shape: Plane{Normal: v3{-1, 0, 0}}, Position: v3{1.05, 0, 0}, Material: &ideal})
			l.add(BodyDef{Material: madeOf(0.25, 0.2), Position: resting, Velocity: v3{speed, 0, 0}, LockRotation: true})
			arriving := speed*speed/2 - 0.2*g
			l.checkLedger(2, Ledger{Impacts: 0.75 * arriving, Friction: 0.2*g + 0.25*arriving}, 1e-9)
		},
		"rolling resistance": func(t *testing.T) {
			l, velocity := newLab(t), v3{0.5, 0, 0}
			l.place(floor)
			l.add(BodyDef{Material: Material{Surface: Surface{Friction: 1, RollingResistance: 0.1}}, Position: resting, Velocity: velocity, AngularVelocity: rollingSpin(velocity, 0.05)})
			l.checkLedger(1, Ledger{Friction: 0.7 * 0.25}, 1e-9)
		},
		"a belt": func(t *testing.T) {
			l := newLab(t)
			l.place(ObstacleDef{Shape: floor.Shape, Velocity: v3{speed, 0, 0}})
			l.add(BodyDef{Material: madeOf(0, 0.2), Position: resting})
			l.checkLedger(1, Ledger{Supplied: 2 * speed * speed / 7, Friction: speed * speed / 7}, 1e-9)
		},
		"a bat": func(t *testing.T) {
			l := newLab(t, weightless)
			l.place(ObstacleDef{Shape: floor.Shape, Velocity: v3{0, speed, 0}})
			l.add(BodyDef{Material: madeOf(0.5, 0), Position: v3{0, 1, 0}})
			l.checkLedger(1, Ledger{Supplied: 1.5 * speed * speed, Impacts: 0.375 * speed * speed}, 1e-12)
		},
		"a rope that snaps taut": func(t *testing.T) {
			l := newLab(t, weightless)
			_, err := l.AddLink(LinkDef{Kind: Rope, Length: 1, Ends: Ends{A: l.add(BodyDef{Position: v3{0, 0.6, 0}, Velocity: v3{speed, 0, 0}})}})
			l.must(err)
			l.checkLedger(1, Ledger{Impacts: 0.64 * speed * speed / 2}, 2e-3)
		},
		"a force and a torque": func(t *testing.T) {
			l := newLab(t, weightless)
			l.add(BodyDef{Radius: 1, Force: aslant.Mul(2), Torque: aslant.Mul(0.4)})
			l.checkLedger(3, Ledger{Supplied: 18 + 1.8}, 1e-9)
		},
		"a damper": func(t *testing.T) {
			l := newLab(t, weightless)
			l.spring(SpringDef{Ends: Ends{A: l.add(BodyDef{Position: v3{1.5, 0, 0}})}, Length: 1, Stiffness: 40, Damping: 3})
			l.checkLedger(10, Ledger{Damping: 5}, 3e-3)
		},
		"a current": func(t *testing.T) {
			l := newLab(t, weightless, inFluid(Fluid{Viscosity: 3, Flow: aslant.Mul(speed)}))
			l.add(BodyDef{})
			l.checkLedger(10, Ledger{Supplied: speed * speed, Damping: speed * speed / 2}, 1e-3)
		},
		"buoyancy": func(t *testing.T) { // a ball of a quarter of the density leaps clear, and peaks where it has spent that work
			l, lift := newLab(t, inFluid(Fluid{Density: 4 / ballVolume(0.05), HasLevel: true})), 4*g*0.5
			l.add(BodyDef{Position: v3{0, -0.5, 0}})
			l.checkLedger(0.5, Ledger{Supplied: lift}, 5e-3)
		},
		"a body that leaves": func(t *testing.T) {
			l := newLab(t)
			l.add(BodyDef{Position: v3{0, 2, 0}})
			_, err := l.AddZone(ZoneDef{Region: Region{Shape: Sphere{Radius: 0.5}}, Remove: true})
			l.must(err)
			l.checkLedger(1, Ledger{Supplied: -2 * g}, 1e-12)
		},
		"Euler's method": func(t *testing.T) {
			l := newLab(t, weightless, by(Euler))
			l.spring(SpringDef{Ends: Ends{A: l.add(BodyDef{Position: v3{1.1, 0, 0}})}, Length: 1, Stiffness: 100})
			gain := math.Pow(1+100.0/240/240, 480)
			l.checkLedger(2, Ledger{Error: 0.5 * (gain - 1)}, 1e-9)
			near(t, "its share", l.Ledger().ErrorShare, 1-1/gain, 1e-9)
		},
	} {
		t.Run(name, test)
	}
}

func TestEditsAreBookedAsSupplied(t *testing.T) {
	l := newLab(t)
	id := l.add(BodyDef{})
	l.must(l.ApplyImpulse(id, v3{1, 0, 0}, v3{}))
	equal(t, "the ledger at time 0", l.Ledger(), Ledger{})
	start := l.energy()
	settings := l.Settings()
	settings.Gravity = aslant
	var spring SpringID
	for k, edit := range []func(){
		func() { l.must(l.ApplyImpulse(id, v3{0, 3, 0}, v3{})) },
		func() { l.must(l.RemoveBody(l.add(BodyDef{Position: v3{5, 5, 5}}))) },
		func() { l.add(BodyDef{Position: v3{5, 5, 5}}) },
		func() { l.must(l.SetBody(id, BodyDef{Radius: 1, Mass: 4, Velocity: aslant})) },
		func() { l.must(l.SetSettings(settings)) },
		func() { spring = l.spring(SpringDef{Ends: Ends{A: id}, Stiffness: 1e-3}) },
		func() {
			l.must(l.SetSpring(spring, SpringDef{Ends: Ends{A: id, AnchorB: v3{30, 0, 0}}, Stiffness: 1e-3}))
		},
		func() { l.must(l.RemoveSpring(spring)) },
	} {
		l.run(0.1 * float64(k+1))
		edit()
		near(t, "the energy supplied", l.Ledger().Supplied, l.energy()-start, 1e-8)
	}
}

func TestTheLedgerOfAnySceneHasLittleError(t *testing.T) {
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		l, ids := clutter(t, r, mixedMaterials(r))
		l.connect(r, ids, true)
		l.run(1)
		got := l.Ledger()
		atMost(t, "the error, as a share,", got.ErrorShare, 0.01)
		atMost(t, "the most that a loss is below zero, over their sum,", -min(got.Impacts, got.Friction, got.Damping), 1e-3*(got.Impacts+got.Friction+got.Damping)+1e-12)
	})
}

// The lower ball rings on a stiff spring, so the forces on the upper one swing many times in a step.
func TestForcesAreMeansOverTheStep(t *testing.T) {
	for _, onRod := range []bool{true, false} {
		l := newLab(t)
		upper, lower := l.add(BodyDef{Position: v3{0, -1, 0}}), l.add(BodyDef{Position: v3{0, -1.5, 0}})
		l.spring(SpringDef{Ends: Ends{A: upper, B: lower}, Length: 0.5, Stiffness: 1e6})
		var rod LinkID
		if onRod {
			rod = l.tie(Rod, Ends{A: upper})
		} else {
			l.place(ObstacleDef{Shape: Sphere{Radius: 0.1}, Position: v3{0, -1.15, 0}})
		}
		for range 30 {
			before := l.Totals().Momentum[1]
			l.must(l.Step())
			want, forces := 2*g+240*(l.Totals().Momentum[1]-before), l.forcesOn(upper)
			nearVec(t, "the force that holds it up", forces.Tension.Add(forces.Normal), v3{0, want, 0}, 0.01)
			if onRod {
				near(t, "the tension", l.linkTension(rod), want, 0.01)
			}
		}
	}
}

func TestContactsGiveEachForceAtItsPoint(t *testing.T) {
	l := newLab(t)
	normal, down := l.incline(0.3)
	id := l.add(BodyDef{Mass: 2, Material: madeOf(0, 0.5), Position: normal.Mul(0.05), LockRotation: true})
	l.run(0.5)
	count := 0
	for c := range l.Contacts() {
		count++
		equal(t, "the body, and that it sticks", c.A == id && c.Sticking, true)
		nearVec(t, "the point", c.Point, v3{}, 1e-9)
		nearVec(t, "the normal force", c.Normal.Mul(c.Force), normal.Mul(2*g*math.Cos(0.3)), 1e-9)
		nearVec(t, "the friction", c.Friction, down.Mul(-2*g*math.Sin(0.3)), 1e-9)
	}
	equal(t, "the count of contacts", count, 1)
}

func TestContactsGiveTheWholeForceAfterASliverOfAStep(t *testing.T) {
	for _, share := range []float64{0.2, 1.0 / 16, 1e-3, 1e-6} {
		l := newLab(t)
		normal, down := l.incline(0.3)
		l.add(BodyDef{Mass: 2, Material: madeOf(0, 0.5), Position: normal.Mul(0.05), LockRotation: true})
		l.run(0.5)
		l.run(share * l.Settings().Step)
		var borne v3
		for c := range l.Contacts() {
			borne = borne.Add(c.Normal.Mul(c.Force)).Add(c.Friction)
		}
		nearVec(t, "the force", borne, normal.Mul(2*g*math.Cos(0.3)).Sub(down.Mul(2*g*math.Sin(0.3))), 1e-5)
	}
}

// The rule: hold.nearLimit. So uneven a pair is solved directly, and its friction is then not quite at its limit.
func TestAHeavyBallThatRubsOnBeadsBooksItsFriction(t *testing.T) {
	l, rough := newLab(t), madeOf(0.2, 0.4)
	l.place(floor)
	velocity := v3{0.4, 0, 0}
	l.add(BodyDef{Radius: 0.11, Mass: 43, Material: rough, Position: v3{0, 0.11, 0}, Velocity: velocity, AngularVelocity: rollingSpin(velocity, 0.11)})
	for k := range 3 {
		l.add(BodyDef{Radius: 0.035, Mass: 0.18, Material: rough, Position: v3{0.14 + 0.071*float64(k), 0.035, 0.01 * float64(k)}})
	}
	l.run(2)
	l.balances(1e-5)
	atMost(t, "the substeps in a step", l.substepsInAStep(), 1.2)
}

// Each ball of a string that lands is stopped by all the contacts below it, which were at rest until then.
func TestAColumnOfDeadBallsLosesItsFallToImpacts(t *testing.T) {
	for _, step := range []float64{0.004, 0.0041, 0.00425, 0.0043} {
		l := newLab(t, stepOf(step))
		l.place(floor)
		var fall float64
		var last BodyID
		for k := range 12 {
			height := 0.08 + 0.001*float64(k)
			next := l.add(BodyDef{Radius: 0.02, Mass: 1, Material: madeOf(0, 0), Position: v3{0, 0.02 + 0.04*float64(k) + height, 0}})
			if k > 0 {
				l.tie(Rope, Ends{A: next, B: last})
			}
			last = next
			fall += g * height
		}
		l.run(0.5)
		near(t, "what impacts took, over the fall", l.Ledger().Impacts/fall, 1, 1e-3)
	}
}

// The repair of the balls that have landed lifts them into those still falling, which the next substep must lift in turn.
func TestAColumnOfLivelyBallsLandsWithLittleError(t *testing.T) {
	var sum float64
	for k := range 20 {
		l := newLab(t, stepOf(0.004+0.00002*float64(k)))
		l.place(floor)
		for n := range 12 {
			l.add(BodyDef{Material: madeOf(0.8, 0.3), Position: v3{0, 0.2 + 0.101*float64(n), 0}})
		}
		l.run(0.6)
		sum += l.Ledger().ErrorShare
	}
	atMost(t, "the mean error, as a share,", sum/20, 3e-3)
}

// Rounding and the repair stir its spring, and that is all the energy that it has.
func TestAWeightlessMachineAtRestHasNoError(t *testing.T) {
	for seed := range 8 {
		l, r := newLab(t, weightless), seeded(seed)
		place := func() v3 { return gaussian(r, 0.3).Add(v3{1e7 * float64(seed%2), 0, 0}) }
		var last BodyID
		for k := range 5 {
			next := l.add(BodyDef{Position: place(), Orientation: randomTurn(r)})
			if k > 0 {
				l.join(JointDef{Kind: []JointKind{Hinge, Slider}[k%2], A: next, B: last, Position: place(), Axis: gaussian(r, 1), Spring: JointSpring{Stiffness: 1000}})
			}
			last = next
		}
		l.run(0.5)
		l.balances(0)
	}
}

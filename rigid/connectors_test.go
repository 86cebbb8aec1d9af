package rigid

import (
	"math"
	"slices"
	"testing"
)

func TestAPendulumKeepsItsPeriodAndEnergy(t *testing.T) {
	const length, mass = 0.7, 3.0
	for _, angle := range []float64{0.05, 1.3, 2.7} {
		l := newLab(t)
		sin, cos := math.Sincos(angle)
		id := l.add(BodyDef{Mass: mass, Position: v3{0.8 * sin, -cos, -0.6 * sin}.Mul(length)})
		rod := l.tie(Rod, Ends{A: id})
		nearVec(t, "position after 3¼ periods", l.at(3.25*swingPeriod(length, angle), id).Position, v3{0, -length, 0}, 2e-3*angle)
		near(t, "tension at the bottom", l.linkTension(rod)/(mass*g), 3-2*cos, 5e-3)
		atMost(t, "drift of energy, as a share of the swing's,", l.energyDrift(40)/(mass*g*length*(1-cos)), 1e-3)
		near(t, "length", l.body(id).Position.Len(), length, 1e-7)
	}
}

func TestAConicalPendulumKeepsItsCircle(t *testing.T) {
	const radius, depth, mass = 0.9, 0.4, 0.25
	l, rate := newLab(t), math.Sqrt(g/depth)
	id := l.add(BodyDef{Mass: mass, Position: v3{0, -depth, radius}, Velocity: v3{rate * radius, 0, 0}})
	rope := l.tie(Rope, Ends{A: id})
	nearVec(t, "position after four turns", l.at(8*math.Pi/rate, id).Position, v3{0, -depth, radius}, 2e-3)
	near(t, "tension", l.linkTension(rope), mass*rate*rate*math.Hypot(radius, depth), 5e-3)
	near(t, "the lift of the rope", l.forcesOn(id).Tension[1], mass*g, 5e-3)
}

func TestARodPushesWhereARopeGoesSlack(t *testing.T) {
	for kind, want := range map[LinkKind]struct{ height, tension float64 }{Rod: {1, -g}, Rope: {1 - g/8, 0}} {
		l := newLab(t)
		id := l.add(BodyDef{Position: v3{0, 1, 0}})
		link := l.tie(kind, Ends{A: id})
		near(t, "height", l.at(0.5, id).Position[1], want.height, 1e-10)
		near(t, "tension", l.linkTension(link), want.tension, 1e-8)
	}
}

// The jerk takes the speed along the rope, and leaves the angular momentum about its fixed end.
func TestARopeSnapsTautWithoutRebound(t *testing.T) {
	eachStep(t, func(t *testing.T, step option) {
		for _, speed := range []float64{2.1, 7.7, 33} {
			l := newLab(t, weightless, step)
			id := l.add(BodyDef{Material: ideal, Position: v3{0, 0.6, 0}, Velocity: v3{speed, 0, 0}})
			_, err := l.AddLink(LinkDef{Kind: Rope, Ends: Ends{A: id}, Length: 1})
			l.must(err)
			end := l.at(3/speed, id)
			near(t, "distance", end.Position.Len(), 1, 1e-5)
			near(t, "speed, as a share,", end.Velocity.Len()/speed, 0.6, 3e-3)
		}
	})
}

func TestAReleasedBobFliesOffAlongTheTangent(t *testing.T) {
	const release = 0.7013
	l := newLab(t, weightless)
	id := l.add(BodyDef{Position: v3{1, 0, 0}, Velocity: v3{0, 2, 0}})
	rope, err := l.AddLink(LinkDef{Kind: Rope, Ends: Ends{A: id}, Length: 1, Period: Period{Until: release}})
	l.must(err)
	sin, cos := math.Sincos(2 * release)
	nearVec(t, "position", l.at(release+1, id).Position, v3{cos - 2*sin, sin + 2*cos, 0}, 1e-4)
	state, err := l.Link(rope)
	l.must(err)
	equal(t, "whether it is active", state.Active, false)
	equal(t, "its tension", state.Tension, 0)
}

func TestTwoBodiesOnARodCircleTheirCentreOfMass(t *testing.T) {
	const rate = 5.0
	l := newLab(t, weightless)
	heavy := l.add(BodyDef{Mass: 3, Position: v3{-0.2, 0, 0}, Velocity: v3{0, 0, -0.2 * rate}})
	light := l.add(BodyDef{Position: v3{0.6, 0, 0}, Velocity: v3{0, 0, 0.6 * rate}})
	rod := l.tie(Rod, Ends{A: heavy, B: light})
	nearVec(t, "position after three turns", l.at(6*math.Pi/rate, light).Position, v3{0.6, 0, 0}, 1e-3)
	near(t, "tension", l.linkTension(rod), 0.6*rate*rate, 5e-3)
}

func TestEachLinkOfAChainBearsWhatHangsBelow(t *testing.T) {
	l, above := newLab(t), BodyID{}
	for i := range 10 {
		id := l.add(BodyDef{Mass: math.Pow(2, float64(i)), Position: v3{0, -0.2 * float64(i+1), 0}})
		l.tie(LinkKind(i%2), Ends{A: id, B: above})
		above = id
	}
	near(t, "the height of its end", l.at(2, above).Position[1], -2, 1e-6)
	for i, link := range slices.Collect(l.Links()) {
		near(t, "tension", link.Tension/g, 1024-math.Pow(2, float64(i)), 0.01)
	}
}

func TestAWhippingChainKeepsItsEnergyAndLength(t *testing.T) {
	for _, c := range []struct {
		count   int
		endMass float64
	}{{45, 1}, {6, 5000}} {
		l, last := newLab(t), BodyID{}
		for i := range c.count {
			def := BodyDef{Radius: 0.012, Material: ideal, Position: v3{0, 0, 0.05 * float64(i+1)}}
			if i == c.count-1 {
				def.Mass = c.endMass
			}
			id := l.add(def)
			l.tie(Rod, Ends{A: id, B: last})
			last = id
		}
		swing := l.Totals().Mass * g * l.Totals().CenterOfMass[2]
		atMost(t, "drift of energy, as a share of the swing's,", l.energyDrift(2.5)/swing, 0.02)
		for link := range l.Links() {
			near(t, "length", link.To.Sub(link.From).Len(), 0.05, 1e-5)
		}
	}
}

func TestNewtonsCradlePassesTheSwingAlong(t *testing.T) {
	const length, angle = 0.4, 0.6
	sin, cos := math.Sincos(angle)
	l := newLab(t)
	for i := range 6 {
		pivot := v3{0, length, float64(i) / 32}
		def := BodyDef{Radius: 1.0 / 64, Material: ideal, Position: pivot.Sub(v3{0, length, 0})}
		if i == 0 {
			def.Position = pivot.Sub(v3{0, cos, sin}.Mul(length))
		}
		l.tie(Rope, Ends{A: l.add(def), AnchorB: pivot})
	}
	l.run(3.5 * swingPeriod(length, angle))
	for i, b := range slices.Collect(l.Bodies()) {
		want := v3{0, 0, float64(i) / 32}
		if i == 5 {
			want = want.Add(v3{0, 1 - cos, sin}.Mul(length))
		}
		nearVec(t, "position", b.Position, want, 1e-3)
	}
}

func TestLinksOffCentreKeepEnergyAndAngularMomentum(t *testing.T) {
	l := newLab(t, stepOf(1e-3))
	upper := l.add(BodyDef{Radius: 0.1, Position: v3{0.4, -0.3, 0}, Velocity: v3{0, 0, 0.5}})
	lower := l.add(BodyDef{Radius: 0.15, Mass: 2, Position: v3{0.4, -0.9, 0}})
	l.tie(Rod, Ends{A: upper, AnchorA: v3{0, 0.1, 0}})
	l.tie(Rod, Ends{A: upper, B: lower, AnchorA: v3{0, -0.1, 0}, AnchorB: v3{0, 0.15, 0}})
	atMost(t, "drift of energy, in joules,", l.energyDrift(5), 0.03)
	near(t, "angular momentum about the vertical", l.Totals().AngularMomentum[1], -0.2, 1e-4)
	for link := range l.Links() {
		near(t, "length", link.To.Sub(link.From).Len(), link.Def.Length, 1e-6)
	}
}

// oscillating adds a body of 2 kg on a spring of length 1, stretched by 0.1 along aslant.
func (l lab) oscillating(stiffness, damping float64) BodyID {
	id := l.add(BodyDef{Mass: 2, Position: aslant.Mul(1.1)})
	l.spring(SpringDef{Ends: Ends{A: id}, Length: 1, Stiffness: stiffness, Damping: damping})
	return id
}

func TestASpringIsUnderCriticallyOrOverDamped(t *testing.T) {
	const time = 0.9
	for damping, want := range map[float64]float64{ // for ω = 5
		0:  math.Cos(5 * time),
		12: math.Exp(-3*time) * (math.Cos(4*time) + 0.75*math.Sin(4*time)),
		20: math.Exp(-5*time) * (1 + 5*time),
		52: (25*math.Exp(-time) - math.Exp(-25*time)) / 24,
	} {
		for method, within := range map[Integrator]float64{Verlet: 2e-5, RK4: 1e-8, RK45: 1e-10} {
			l := newLab(t, weightless, by(method))
			nearVec(t, "position", l.at(time, l.oscillating(50, damping)).Position, aslant.Mul(1+0.1*want), within)
		}
	}
}

func TestAHangingSpringStretchesByTheWeight(t *testing.T) {
	l := newLab(t)
	id := l.add(BodyDef{Mass: 2, Position: v3{0, -1, 0}})
	spring := l.spring(SpringDef{Ends: Ends{A: id}, Length: 1, Stiffness: 200, Damping: 40})
	near(t, "height", l.at(4, id).Position[1], -1-2*g/200, 1e-10)
	state, err := l.Spring(spring)
	l.must(err)
	near(t, "tension", state.Tension, 2*g, 1e-8)
	near(t, "stored energy", l.Totals().Spring, 4*g*g/400, 1e-9)
	nearVec(t, "force", l.forcesOn(id).Spring, v3{0, 2 * g, 0}, 1e-8)
}

func TestCoupledSpringsAreTheSumOfTheirModes(t *testing.T) {
	l := newLab(t, weightless, by(RK4))
	left, right := l.add(BodyDef{Position: v3{1.2, 0, 0}}), l.add(BodyDef{Position: v3{2, 0, 0}})
	l.spring(SpringDef{Ends: Ends{A: left}, Length: 1, Stiffness: 9})
	l.spring(SpringDef{Ends: Ends{A: left, B: right}, Length: 1, Stiffness: 3.5})
	l.spring(SpringDef{Ends: Ends{A: right, AnchorB: v3{3, 0, 0}}, Length: 1, Stiffness: 9})
	near(t, "position", l.at(7, right).Position[0], 2+0.1*(math.Cos(3*7)-math.Cos(4*7)), 1e-8)
}

func TestASpringOffCentreGivesTorque(t *testing.T) {
	// Two springs pull on opposite poles with 20 N: a torsion pendulum of stiffness 2·T·r·(1 + r/L).
	l := newLab(t, weightless)
	id := l.add(BodyDef{Radius: 0.25, Mass: 8, AngularVelocity: v3{0, 0, 0.01}})
	for _, side := range []float64{-1, 1} {
		l.spring(SpringDef{Ends: Ends{A: id, AnchorA: v3{side * 0.25, 0, 0}, AnchorB: v3{side * 1.25, 0, 0}}, Length: 0.5, Stiffness: 40})
	}
	rate := math.Sqrt(2 * 20 * 0.25 * 1.25 / 0.2)
	near(t, "spin", l.at(1, id).AngularVelocity[2], 0.01*math.Cos(rate), 1e-5)
}

func TestASpringDragsABlockAsCoulombSays(t *testing.T) {
	// Each half swing loses 2μmg/k, here 0.06, until the spring cannot beat friction.
	l := newLab(t)
	l.place(floor)
	id := l.add(BodyDef{LockRotation: true, Material: madeOf(0, 0.3), Position: v3{1.2, 0.05, 0}})
	l.spring(SpringDef{Ends: Ends{A: id, AnchorB: v3{0, 0.05, 0}}, Length: 1, Stiffness: 10 * g})
	for n, want := range []float64{-0.14, 0.08, -0.02, -0.02, -0.02} {
		near(t, "stretch", l.at(float64(n+1)*math.Pi/math.Sqrt(10*g), id).Position[0]-1, want, 2e-4)
	}
}

func TestEachIntegratorKeepsTheEnergyOfABallThatASpringBounces(t *testing.T) {
	for _, method := range []Integrator{Verlet, RK4, RK45} {
		l := newLab(t, by(method))
		l.place(floor)
		l.spring(SpringDef{Ends: Ends{A: l.add(BodyDef{Material: ideal, Position: v3{0, 0.8, 0}}), AnchorB: v3{0, -1, 0}}, Length: 1, Stiffness: 80})
		start := l.energy()
		atMost(t, "drift of energy, as a share,", l.energyDrift(30)/start, 1e-3)
	}
}

func TestBouncesAddNoEnergyToASpring(t *testing.T) {
	for stiffness, within := range map[float64]float64{60: 1e-3, 4e5: 2e-2} {
		l := newLab(t)
		l.place(floor)
		a, b := l.add(BodyDef{Material: ideal, Position: v3{0, 0.6, 0}}), l.add(BodyDef{Material: ideal, Mass: 2, Position: v3{0.3, 1, 0}})
		l.spring(SpringDef{Ends: Ends{A: a, B: b}, Length: 0.5, Stiffness: stiffness})
		start := l.energy()
		atMost(t, "drift of energy, as a share,", l.energyDrift(8)/start, within)
	}
}

func TestATiedBallBearsItsWeightOnce(t *testing.T) {
	l := newLab(t)
	l.place(floor)
	id := l.add(BodyDef{Mass: 2, Position: v3{0.5, 0.05, 0}, Velocity: v3{0, 0, 1}, Material: ideal})
	l.tie(Rod, Ends{A: id, AnchorB: v3{0, 0.05, 0}})
	near(t, "its load", l.at(0.5, id).Load, 2*g, 1e-4)
}

func (l lab) stretchOf(id LinkID) float64 {
	link, err := l.Link(id)
	l.must(err)
	return link.Stretch
}

func TestBodiesThatALinkIsTooShortToPartPassThroughEachOther(t *testing.T) {
	for _, kind := range []LinkKind{Rod, Rope} {
		for _, shape := range []Shape{nil, Box{Size: v3{0.1, 0.1, 0.1}}} {
			for _, ends := range []struct{ apart, arm float64 }{{0.099, 0}, {0.05, 0.003}} {
				l := newLab(t)
				l.room(v3{1, 1, 1})
				a := l.add(BodyDef{Shape: shape, Material: madeOf(0.8, 0.3), Position: v3{0.3, 0.5, 0.5}, Velocity: v3{0, 1, 2}})
				b := l.add(BodyDef{Material: madeOf(0.8, 0.3), Position: v3{0.3 + ends.apart, 0.5, 0.5}})
				id := l.tie(kind, Ends{A: a, B: b, AnchorA: v3{0, ends.arm, 0}})
				equal(t, "the overlaps reported", len(l.Overlaps(9)), 0)
				l.run(3)
				l.balances(1e-3)
				atMost(t, "the stretch", l.stretchOf(id), 1e-3)
			}
		}
	}
}

func TestBodiesPartOnceALinkThatWasTooShortIsGone(t *testing.T) {
	for name, end := range map[string]func(l lab, id LinkID, def LinkDef){
		"removed":    func(l lab, id LinkID, _ LinkDef) { l.must(l.RemoveLink(id)) },
		"lengthened": func(l lab, id LinkID, def LinkDef) { def.Length = 1; l.must(l.SetLink(id, def)) },
		"expired":    func(lab, LinkID, LinkDef) {},
	} {
		l := newLab(t, weightless)
		def := LinkDef{Kind: Rope, Length: 0.09, Ends: Ends{A: l.add(BodyDef{}), B: l.add(BodyDef{Position: v3{0.09, 0, 0}})}}
		if name == "expired" {
			def.Period.Until = 0.15
		}
		id, err := l.AddLink(def)
		l.must(err)
		near(t, "its place while the link holds", l.at(0.1, def.B).Position[0], 0.09, 0)
		end(l, id, def)
		near(t, "its place once the link has "+name, l.at(1, def.B).Position[0], 0.095, 1e-4)
	}
}

// The rule: hold.restrainDrifts. Only a great way along the floor would lift it out.
func TestABallThatARodHoldsInTheFloorIsNotThrownAside(t *testing.T) {
	l := newLab(t)
	l.place(floor)
	ball := l.add(BodyDef{Material: gravel, Position: v3{0, 0.0495, 0}, Velocity: v3{0.1, 0, 0}})
	id := l.tie(Rod, Ends{A: ball, AnchorB: v3{0.001, -0.5, 0}})
	l.run(1)
	atMost(t, "the stretch", l.stretchOf(id), 0.01)
}

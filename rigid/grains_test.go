package rigid

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// bed drops 108 balls of radius 5 cm in a room 36 cm wide, which has the rest of its definition from room.
func bed(t *testing.T, room ObstacleDef, material Material, options ...option) lab {
	l, r := newLab(t, options...), seeded(1)
	room.Shape, room.Position = Box{Size: v3{0.36, 4, 0.36}, Hollow: true}, v3{0, 2, 0}.Add(room.Position)
	l.place(room)
	for i := range 108 {
		p := v3{0.11 * float64(i%3-1), 0.1 + 0.11*float64(i/9), 0.11 * float64(i/3%3-1)}
		l.add(BodyDef{Material: material, Position: p.Add(v3{between(r, -1, 1), 0, between(r, -1, 1)}.Mul(0.004))})
	}
	return l
}

// medianMiss runs on to a time, and returns the median distance of the bodies from where they are carried to.
func (l lab) medianMiss(until float64, carry func(v3) v3) float64 {
	before := slices.Collect(l.Bodies())
	l.run(until)
	var misses []float64
	for _, b := range before {
		misses = append(misses, l.body(b.ID).Position.Sub(carry(b.Position)).Len())
	}
	slices.Sort(misses)
	return misses[len(misses)/2]
}

var sand = Material{Surface: Surface{Restitution: 0.3, Friction: 0.5, RollingResistance: 0.1}}

func TestABedRisesWithTheSlowestPiston(t *testing.T) {
	const speed = 2e-4
	l := bed(t, ObstacleDef{Position: v3{0, -0.5, 0}, Material: &ideal}, sand)
	l.place(ObstacleDef{Shape: floor.Shape, Velocity: v3{0, speed, 0}, Material: &ideal})
	l.run(3)
	atMost(t, "the miss, over the rise,", l.medianMiss(5, func(p v3) v3 { return p.Add(v3{0, 2 * speed, 0}) })/(2*speed), 0.02)
}

func TestABedTurnsWithItsSlowlyTiltingBox(t *testing.T) {
	const rate = 5e-4
	l, axis := bed(t, ObstacleDef{AngularVelocity: v3{0, 0, rate}}, sand), v3{0, 2, 0}
	l.run(3)
	turn := mgl64.QuatRotate(2*rate, v3{0, 0, 1})
	atMost(t, "the slip, over the motion,", l.medianMiss(5, func(p v3) v3 { return turn.Rotate(p.Sub(axis)).Add(axis) })/(2*rate*1.5), 0.02)
}

func TestASleepingBedPassesOnALoadThatIsLaidOnIt(t *testing.T) {
	l := bed(t, ObstacleDef{}, sand)
	borne := func() (sum float64) {
		for c := range l.Contacts() {
			if c.B == (BodyID{}) {
				sum += c.Force*c.Normal[1] + c.Friction[1]
			}
		}
		return sum / (l.Totals().Mass * g)
	}
	l.run(4)
	atMost(t, "the bodies that still roll", float64(l.BodyCount()-l.sleepers()), 2)
	near(t, "the force of the room, over the weight,", borne(), 1, 0.01)

	// A load that grows too slowly to shake anything.
	top := slices.MaxFunc(slices.Collect(l.Bodies()), func(a, b Body) int { return cmp.Compare(a.Position[1], b.Position[1]) })
	spring := SpringDef{Ends: Ends{A: top.ID, AnchorB: top.Position.Sub(v3{0, 100, 0})}}
	id := l.spring(spring)
	for range 480 {
		spring.Stiffness += 20 * g / 100 / 480
		l.must(l.SetSpring(id, spring))
		l.must(l.Step())
	}
	l.run(7)
	near(t, "the same with a load of 20 balls", borne(), 128.0/108, 0.02)
}

func TestNoBodySleepsIfSleepIsOff(t *testing.T) {
	l := bed(t, ObstacleDef{}, sand, sleepless)
	l.run(3)
	equal(t, "the bodies asleep", l.sleepers(), 0)
}

func TestAPyramidWhoseFloorVanishesFallsAsOne(t *testing.T) {
	for _, layers := range []int{3, 5} {
		l, material := newLab(t), Material{Surface: Surface{Restitution: 0.3, Friction: 1, RollingResistance: 0.1}}
		l.place(ObstacleDef{Shape: floor.Shape, Period: Period{Until: 1}})
		for k := range layers {
			for n, side, inset := 0, layers-k, float64(k)/2; n < side*side; n++ {
				l.add(BodyDef{Material: material, Position: v3{float64(n%side) + inset, 0.5 + float64(k)/math.Sqrt2, float64(n/side) + inset}.Mul(0.1)})
			}
		}
		l.run(1.5)
		for b := range l.Bodies() {
			nearVec(t, "the velocity", b.Velocity, v3{0, -g / 2, 0}, 1e-3)
		}
	}
}

// Each impact takes 1 − e² of the energy of its approach, which in a gas averages ⅔ of a bead's. So Haff's
// law follows from the count of impacts, however many there are in a step.
func TestANearlyElasticGasLosesOnlyWhatItsImpactsLose(t *testing.T) {
	const e, side, radius = 0.9999, 5, 5e-4
	l, r, pitch := newLab(t, weightless), seeded(1), 2*radius*math.Cbrt(math.Pi/6/0.45)
	l.room(v3{1, 1, 1}.Mul(side * pitch))
	for i := range side * side * side {
		cell := v3{float64(i%side) + 0.5, float64(i/side%side) + 0.5, float64(i/side/side) + 0.5}
		l.add(BodyDef{Radius: radius, Material: madeOf(e, 0), Position: cell.Mul(pitch), Velocity: gaussian(r, 2)})
	}
	start := l.energy()
	l.run(0.05)
	near(t, "the logarithm of the loss, over that expected,", math.Log(start/l.energy())/(float64(l.Impacts())*(1-e*e)*2/3/(side*side*side)), 1, 0.03)
}

func TestDustBouncesAsABallDoes(t *testing.T) {
	for _, radius := range []float64{1e-7, 1e-5, 1e-3} {
		l := newLab(t)
		l.place(floor)
		id := l.add(BodyDef{Radius: radius, Material: madeOf(0.9, 0), Position: v3{0, 21 * radius, 0}})
		near(t, "the rebound, in radii,", l.at(1.9*math.Sqrt(40*radius/g), id).Position[1]/radius-1, 0.81*20, 1e-6)
		near(t, "where it rests", l.at(3, id).Position[1]/radius, 1, 1e-6)
	}
}

// shakenBed has ten layers of 36 grains in a box that is shaken at 1.7 g.
func shakenBed(t *testing.T) lab {
	l, r := newLab(t), seeded(1)
	l.place(ObstacleDef{Shape: Box{Size: v3{0.12, 1, 0.12}, Hollow: true}, Position: v3{0.06, 0.49, 0.06}, Shake: Shake{Amplitude: v3{0, 0.003, 0}, Frequency: 12}})
	for k := range 360 {
		cell := v3{float64(k%6) + 0.5, float64(k / 36), float64(k/6%6) + 0.5}
		l.add(BodyDef{Radius: 0.009, Material: gravel, Position: cell.Mul(0.02).Add(gaussian(r, 2e-4))})
	}
	return l
}

// The rule: hold.rescale. Without it the work is 540 J. At a step of 1/3,840 s it is 270 to 300 J, with it or without.
func TestAShakenBedTakesTheWorkThatAShorterStepGives(t *testing.T) {
	l := shakenBed(t)
	l.run(1)
	atMost(t, "the substeps in a step", l.substepsInAStep(), 3.8) // 4.1 if they ended as contacts lift off
	l.balances(0.012)
	l.run(1.5)
	before := l.Ledger().Supplied
	l.run(2.5)
	near(t, "the work in a second", l.Ledger().Supplied-before, 300, 50)
}

// The rule: hold.rescale sweeps again where there are ties.
func TestAMotorInAShakenBedKeepsToItsLimit(t *testing.T) {
	const limit = 0.01
	l := shakenBed(t)
	at := v3{0.06, 0.215, 0.06}
	stirrer := l.add(BodyDef{Radius: 0.009, Material: gravel, Position: at})
	top := l.add(BodyDef{Radius: 0.009, Material: gravel, Position: at.Add(v3{0.02, 0, 0})})
	id := l.join(JointDef{Kind: Hinge, A: stirrer, B: top, Position: at, Axis: v3{1, 0, 0}, Motor: Motor{On: true, Speed: 1e4, Max: limit}})
	for l.Time() < 0.6 && !t.Failed() {
		l.must(l.Step())
		near(t, "its torque", l.jointAt(l.Time(), id).Drive, limit, 1e-9)
	}
}

// The rule: hold.rescale leaves alone the impulses of rows that contradict each other.
func TestASlowPressDoesNotFireGrainsAbout(t *testing.T) {
	const speed = 0.03
	l := heap(t, 7, 5, 1)
	l.run(1)
	l.place(ObstacleDef{Shape: Box{Size: v3{2, 0.2, 2}}, Position: v3{0.3, 0.7 + speed, 0.3}, Velocity: v3{0, -speed, 0}})
	for l.Time() < 12 && !t.Failed() {
		l.must(l.Step())
		atMost(t, "the highest speed", l.fastest(), 1.5)
	}
}

package rigid

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func (l lab) zoned(def ZoneDef) {
	_, err := l.AddZone(def)
	l.must(err)
}

func (l lab) emitting(def EmitterDef) EmitterID {
	if def.Body == nil {
		def.Body = func(int, *rand.Rand) BodyDef { return BodyDef{Radius: 0.01, Mass: 1} }
	}
	id, err := l.AddEmitter(def)
	l.must(err)
	return id
}

func TestAZoneSeesABulletCrossASheet(t *testing.T) {
	eachStep(t, func(t *testing.T, step option) {
		l := newLab(t, weightless, step)
		l.zoned(ZoneDef{Name: "sheet", Region: Region{Shape: Box{Size: v3{1, 0, 1}}, Position: v3{7, 0, 0}, Orientation: mgl64.QuatRotate(math.Pi/2, v3{0, 0, 1})}})
		l.add(BodyDef{Name: "hit", Mass: 3, Position: v3{0, 0.49, 0}, Velocity: v3{5000, 0, 0}})
		l.add(BodyDef{Name: "miss", Position: v3{0, -0.51, 0}, Velocity: v3{5000, 0, 0}})
		var crossings []Crossing
		l.OnCrossing(func(c Crossing) { crossings = append(crossings, c) })
		l.run(0.1)
		equal(t, "the count of crossings", len(crossings), 1)
		equal(t, "the crossing", crossings[0].ZoneName+" "+crossings[0].BodyName, "sheet hit")
		near(t, "time", crossings[0].Time, 7.0/5000, 1e-13)
		near(t, "mass", crossings[0].Mass, 3, 0)
	})
}

func TestAZoneCountsEachEntryOfABouncingBall(t *testing.T) {
	l := newLab(t)
	l.place(floor)
	l.zoned(ZoneDef{Region: Region{Shape: Sphere{Radius: 0.3}}})
	l.add(BodyDef{Mass: 2, Material: ideal, Position: v3{0, 0.05 + g/8, 0}})
	for _, want := range []struct {
		time            float64
		entered, inside int
	}{{0.4, 0, 0}, {0.5, 1, 1}, {5, 5, 0}} {
		l.run(want.time)
		zone := slices.Collect(l.Zones())[0]
		equal(t, "entries", zone.Entered, want.entered)
		equal(t, "bodies inside", zone.Inside, want.inside)
		equal(t, "mass inside", zone.Mass, 2*float64(want.inside))
	}
}

func TestAPocketRemovesABodyBeforeItHitsWhatLiesBeyond(t *testing.T) {
	l := newLab(t, weightless)
	l.zoned(ZoneDef{Region: Region{Shape: Sphere{Radius: 0.1}, Position: v3{1, 0, 0}}, Remove: true})
	potted := l.add(BodyDef{Mass: 4, Material: ideal, Velocity: v3{900, 0, 0}})
	beyond := l.add(BodyDef{Material: ideal, Position: v3{1.5, 0, 0}})
	l.spring(SpringDef{Ends: Ends{A: potted}, Length: 1})
	equal(t, "the velocity of the body beyond", l.at(0.1, beyond).Velocity, v3{})
	_, err := l.Body(potted)
	equal(t, "the error", err, ErrNotFound)
	equal(t, "the mass removed", slices.Collect(l.Zones())[0].Mass, 4)
	equal(t, "the count of springs", len(slices.Collect(l.Springs())), 0)
}

func TestAnEmitterKeepsItsRatePeriodAndCount(t *testing.T) {
	nozzle := Region{Shape: Box{Size: v3{2, 2, 2}}}
	eachStep(t, func(t *testing.T, step option) {
		for _, c := range []struct {
			def        EmitterDef
			half, full int
		}{
			{EmitterDef{Rate: 7}, 4, 14},
			{EmitterDef{Rate: 1000, Count: 300}, 300, 300},
			{EmitterDef{Rate: 10, Period: Period{0.25, 1.2}}, 3, 10},
		} {
			l := newLab(t, step)
			c.def.Region = nozzle
			l.emitting(c.def)
			l.run(0.5)
			equal(t, "the count after half a second", l.BodyCount(), c.half)
			l.run(1.95)
			equal(t, "the count in the end", slices.Collect(l.Emitters())[0].Emitted, c.full)
		}
	})
}

func TestAnEmitterWaitsForRoom(t *testing.T) {
	l := newLab(t, weightless)
	source := l.emitting(EmitterDef{Region: Region{Shape: Sphere{}}, Rate: 100})
	l.run(1)
	equal(t, "the count while it is blocked", l.BodyCount(), 1)
	l.must(l.RemoveBody(slices.Collect(l.Bodies())[0].ID))
	l.run(2)
	equal(t, "the count emitted", slices.Collect(l.Emitters())[0].Emitted, 2)
	l.must(l.RemoveEmitter(source))
	equal(t, "the count once it is removed", l.BodyCount(), 1)
}

func TestAnEmittersSeedChoosesItsPlaces(t *testing.T) {
	centre := func(seed uint64) v3 {
		l := newLab(t, func(s *Settings) { s.Seed = seed })
		l.emitting(EmitterDef{Region: Region{Shape: Sphere{Radius: 1}}, Rate: 100})
		l.run(0.2)
		return l.Totals().CenterOfMass
	}
	first := centre(1)
	equal(t, "the same seed's result", centre(1), first)
	equal(t, "whether another seed differs", centre(2) != first, true)
}

func TestAnEmittersBadBodyStopsTheStep(t *testing.T) {
	l := newLab(t)
	l.emitting(EmitterDef{Region: Region{Shape: Sphere{}}, Rate: 1, Body: func(int, *rand.Rand) BodyDef { return BodyDef{Radius: 1} }})
	fault, ok := errors.AsType[*FieldError](l.Step())
	equal(t, "whether Mass is blamed", ok && fault.Field == "Mass", true)
}

func TestRandomPointsFillARegionEvenly(t *testing.T) {
	const count = 20000
	r, turn := seeded(1), mgl64.QuatRotate(1, aslant)
	var sphere, box float64
	for range count {
		p := Region{Shape: Sphere{Radius: 2.5}, Position: aslant}.RandomPoint(r, 0.5).Sub(aslant)
		q := turn.Inverse().Rotate(Region{Shape: Box{Size: v3{7, 1, 0.2}}, Orientation: turn}.RandomPoint(r, 0.5))
		if sphere, box = sphere+p.LenSqr()/count, box+q[0]*q[0]/count; p.Len() > 2 || math.Abs(q[0]) > 3 || math.Hypot(q[1], q[2]) > 1e-14 {
			t.Fatalf("%v or %v is within the margin", p, q)
		}
	}
	near(t, "the mean square in the sphere", sphere, 0.6*4, 0.03)
	near(t, "the mean square along the box", box, 3, 0.06)
}

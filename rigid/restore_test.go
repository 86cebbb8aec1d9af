package rigid

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

const grainRadius = 0.005

// bedInATube lets grains settle in a rough tube that is seven of them wide.
func bedInATube(tb testing.TB, count, seed int, material Material, until float64, options ...option) lab {
	l, r := newLab(tb, options...), seeded(seed)
	l.place(floor)
	l.place(ObstacleDef{Name: "tube", Shape: Lathe{Profile: []mgl64.Vec2{{0.035, -0.01}, {0.035, 2}}}})
	for l.BodyCount() < count {
		p := v3{between(r, -0.019, 0.019), between(r, 0.006, 0.0012*float64(count)), between(r, -0.019, 0.019)}
		if radius := grainRadius * between(r, 0.95, 1.05); l.HasRoom(p, radius) {
			l.add(BodyDef{Radius: radius, Mass: 0.0013, Position: p, Material: material})
		}
	}
	l.run(until)
	return l
}

// rebuilt makes the world anew, with the same handles, and restores its contacts.
func (l lab) rebuilt() lab {
	again := newLab(l.tb, func(s *Settings) { *s = l.Settings() })
	for o := range l.Obstacles() {
		again.place(o.Def)
	}
	for b := range l.Bodies() {
		def, err := l.BodyDef(b.ID)
		l.must(err)
		again.add(def)
	}
	l.must(again.RestoreContacts(slices.Collect(l.Contacts())))
	again.checkEachStage()
	return again
}

// moves runs for a while, and returns how far each body went, in radii, from the least to the most.
func (l lab) moves(while float64) (moves []float64) {
	before := slices.Collect(l.Bodies())
	l.run(l.Time() + while)
	for _, b := range before {
		moves = append(moves, l.body(b.ID).Position.Sub(b.Position).Len()/b.Radius)
	}
	slices.Sort(moves)
	return moves
}

func TestARestoredBed(t *testing.T) {
	rolling := gravel
	rolling.RollingResistance = 0.1
	const count = 200
	settled := bedInATube(t, count, 1, rolling, 1.5)
	if settled.sleepers() < count*9/10 {
		t.Fatalf("only %d grains have settled", settled.sleepers())
	}
	changed := func(l lab, change option) lab {
		settings := l.Settings()
		change(&settings)
		l.must(l.SetSettings(settings))
		return l
	}

	t.Run("starts asleep on true forces, and stays put", func(t *testing.T) {
		l := lab{settled.World, t}.rebuilt()
		l.run(1e-6)
		atMost(t, "the grains that woke", float64(settled.sleepers()-l.sleepers()), count/20)
		var borne v3
		for b := range l.Bodies() {
			f, want := l.forcesOn(b.ID), settled.forcesOn(b.ID)
			borne = borne.Add(f.Normal).Add(f.Friction)
			if b.Asleep {
				nearVec(t, "a grain's support", f.Normal.Add(f.Friction), want.Normal.Add(want.Friction), 0.02*b.Load)
			}
		}
		weight := l.Totals().Mass * g
		nearVec(t, "the support of the bed", borne, v3{0, weight, 0}, 0.02*weight)
		atMost(t, "the largest move", slices.Max(l.moves(0.5)), 0.002)
	})

	t.Run("runs on the same in a clone", func(t *testing.T) {
		l := lab{settled.World, t}.rebuilt()
		l.must(l.ApplyImpulse(BodyID{count}, v3{0, -1e-3, 0}, l.body(BodyID{count}).Position))
		early := l.clone()
		l.must(l.Step())
		late := l.clone()
		for _, other := range []lab{l, early, late} {
			other.run(0.05)
			equal(t, "the totals", other.Totals(), l.Totals())
		}
	})

	for name, edit := range map[string]func(lab){
		"with no floor": func(l lab) { l.must(l.RemoveObstacle(ObstacleID{1})) },
		"with no tube":  func(l lab) { l.must(l.RemoveObstacle(ObstacleID{2})) },
		"upside down":   func(l lab) { changed(l, func(s *Settings) { s.Gravity = v3{0, g, 0} }) },
		"on a lower floor": func(l lab) {
			l.must(l.SetObstacle(ObstacleID{1}, ObstacleDef{Shape: floor.Shape, Position: v3{0, -0.08 * grainRadius, 0}}))
		},
		"on a higher floor": func(l lab) {
			l.must(l.SetObstacle(ObstacleID{1}, ObstacleDef{Shape: floor.Shape, Position: v3{0, 0.3 * grainRadius, 0}}))
		},
	} {
		t.Run("moves "+name, func(t *testing.T) {
			l := lab{settled.World, t}.rebuilt()
			edit(l)
			if median := l.moves(0.06)[count/2]; median < 0.05 {
				t.Errorf("the median move is only %.3g radii", median)
			}
		})
	}

	t.Run("bears a new weight", func(t *testing.T) {
		l := changed(lab{settled.World, t}.rebuilt(), func(s *Settings) { s.Gravity = v3{0, -1.1 * g, 0} })
		l.must(l.Step())
		equal(t, "the sleepers", l.sleepers(), 0)
	})

	t.Run("is not thrown by forces that are far too large", func(t *testing.T) {
		l, contacts := lab{settled.World, t}.rebuilt(), slices.Collect(settled.Contacts())
		for k := range contacts {
			contacts[k].Force *= 1e20
		}
		l.must(l.RestoreContacts(contacts))
		atMost(t, "the median move", l.moves(0.05)[count/2], 0.02)
	})

	t.Run("stays put awake", func(t *testing.T) {
		awake := changed(lab{settled.Clone(), t}, sleepless)
		awake.run(1.7)
		l := awake.rebuilt()
		atMost(t, "the largest move", slices.Max(l.moves(0.3)), 0.002)
		equal(t, "the sleepers", l.sleepers(), 0)
	})
}

func TestARestoredContactLeavesAnImpactItsBounce(t *testing.T) {
	l := newLab(t)
	ground, ball := l.place(floor), l.add(BodyDef{Position: v3{0, 0.05, 0}, Velocity: v3{0, -1, 0}, Material: madeOf(0.5, 0)})
	l.must(l.RestoreContacts([]Contact{{Meeting: Meeting{A: ball, Obstacle: ground}, Normal: v3{0, 1, 0}, Force: g}}))
	near(t, "the rebound", l.at(0.01, ball).Velocity[1], 0.5-0.01*g, 1e-9)
}

func TestABadContactIsRefused(t *testing.T) {
	var bad *FieldError
	err := newLab(t).RestoreContacts([]Contact{{}, {Torque: v3{math.NaN(), 0, 0}}})
	if !errors.As(err, &bad) || bad.Field != "contacts[1].Torque" {
		t.Errorf("the error is %v", err)
	}
}

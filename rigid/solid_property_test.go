package rigid

import (
	"math"
	"math/rand/v2"
	"testing"
)

// randomSolid is one shape or a compound of a few, within 0.1 of its position.
func randomSolid(tb testing.TB, r *rand.Rand, material Material, speed float64) BodyDef {
	def := BodyDef{Material: material, Orientation: randomTurn(r), Velocity: gaussian(r, speed), AngularVelocity: gaussian(r, 5)}
	mass, slender := math.Pow(10, between(r, -1, 1)), pick(r, 2.0, 2, 5, 20)
	if r.IntN(6) > 0 {
		def.Shape, def.Mass = randomShape(tb, r, r.IntN(shapeKinds), 0.1, slender), mass
		return def
	}
	for range 2 + r.IntN(2) {
		def.Solids = append(def.Solids, Solid{randomShape(tb, r, r.IntN(shapeKinds), 0.06, 3), gaussian(r, 1).Normalize().Mul(0.04), randomTurn(r), mass / 3})
	}
	return def
}

// scatterSolids adds bodies where there is room for them in the metre cube.
func (l lab) scatterSolids(r *rand.Rand, count int, material func() Material) (ids []BodyID) {
	speed, side := pick(r, 0.1, 2, 6), pick(r, 0.4, 1)
	region := Region{Shape: Box{Size: v3{side, 1, side}}, Position: v3{0.5, 0.5, 0.5}}
	for range count {
		def := randomSolid(l.tb, r, material(), speed)
		for range 50 {
			def.Position = region.RandomPoint(r, 0.1)
			if l.HasRoomFor(def) {
				ids = append(ids, l.solid(def))
				break
			}
		}
	}
	return ids
}

// solidClutter is clutter with solids.
func solidClutter(tb testing.TB, r *rand.Rand, material func() Material) (lab, []BodyID) {
	l := newLab(tb, stepOf(pick(r, 1.0/240, 1.0/240, 1.0/100)))
	l.room(v3{1, 1, 1})
	for range r.IntN(3) {
		def := randomObstacle(tb, r)
		if r.IntN(3) == 0 {
			def.Shape, def.Position = randomShape(tb, r, r.IntN(5), 0.35, 5), v3{r.Float64(), 0.2, r.Float64()}
		}
		l.place(def)
	}
	return l, l.scatterSolids(r, pick(r, 1, 2, 4, 10), material)
}

// checkSolids runs a cluttered box. Its energy must never get above its lowest so far by more than this
// share, and nothing may sink far into anything, or leave.
func (l lab) checkSolids(rise float64) {
	l.checkEachStage()
	start := l.energy()
	lowest, worst, deepest := start, 0.0, 0.0
	for l.Time() < 1.5 {
		l.must(l.Step())
		energy := l.energy()
		worst, lowest = max(worst, energy-lowest), min(lowest, energy)
		if l.Steps()%4 == 0 {
			deepest = max(deepest, l.sunk())
		}
	}
	atMost(l.tb, "the rise in energy, as a share,", worst/start, rise)
	atMost(l.tb, "the deepest overlap, in half-thicknesses,", deepest, 0.1)
	for b := range l.Bodies() {
		if p := b.Position; min(p[0], p[1], p[2]) < 0 || max(p[0], p[1], p[2]) > 1 {
			l.tb.Errorf("a body has left the box, for %v", p)
		}
	}
}

func TestSolidsGainNoEnergyAndStayOutOfEachOther(t *testing.T) {
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		l, _ := solidClutter(t, r, mixedMaterials(r))
		l.checkSolids(1e-3)
	})
}

func TestSolidsGainNoEnergyOnSpringsAndLinks(t *testing.T) {
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		l, ids := solidClutter(t, r, mixedMaterials(r))
		l.connect(r, ids, true)
		l.checkSolids(1e-2)
	})
}

func TestElasticSolidsKeepTheirEnergy(t *testing.T) {
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		l, _ := solidClutter(t, r, func() Material { return ideal })
		start := l.energy()
		l.run(1.5)
		near(t, "energy", l.energy()/start, 1, 1e-8)
		atMost(t, "overlap, in half-thicknesses,", l.sunk(), 1e-4)
	})
}

func TestSolidsInFreeSpaceKeepMomentum(t *testing.T) {
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		l, material := newLab(t, weightless), mixedMaterials(r)
		for range 12 {
			def := randomSolid(t, r, material(), 0.3)
			def.Position = gaussian(r, 0.2)
			def.Velocity = def.Velocity.Sub(def.Position.Mul(4))
			if l.HasRoomFor(def) {
				l.solid(def)
			}
		}
		before := l.Totals()
		l.run(0.6)
		after := l.Totals()
		nearVec(t, "momentum", after.Momentum, before.Momentum, 1e-12*before.Mass)
		nearVec(t, "angular momentum", after.AngularMomentum, before.AngularMomentum, 1e-4*before.Mass)
		atMost(t, "energy", after.Energy(), before.Energy()*(1+1e-9))
	})
}

func TestSolidsInATurningShakingDrumStayInIt(t *testing.T) {
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		l, middle := newLab(t), v3{0.5, 0.5, 0.5}
		shake := Shake{Amplitude: gaussian(r, pick(r, 0, 0.01)), Frequency: 6}
		l.place(ObstacleDef{Shape: pick[Shape](r, Box{Size: v3{1, 1, 1}, Hollow: true}, Sphere{Radius: 0.6, Hollow: true}), Position: middle, AngularVelocity: gaussian(r, 1), Shake: shake})
		l.place(ObstacleDef{Shape: randomShape(t, r, r.IntN(5), 0.2, 5), Position: middle, AngularVelocity: gaussian(r, 3)})
		material := randomMaterial(r)
		material.Restitution = min(material.Restitution, 0.5)
		l.scatterSolids(r, pick(r, 1, 2, 5), func() Material { return material })
		deepest := 0.0
		for l.Time() < 1.5 {
			l.run(l.Time() + 4.0/240)
			deepest = max(deepest, l.sunk())
		}
		atMost(t, "the deepest overlap, in half-thicknesses,", deepest, 0.1)
		atMost(t, "the ledger's error", l.Ledger().ErrorShare, 0.01)
	})
}

// No plate, needle or hull gets through a sheet, however it is thrown.
func TestNoSolidTunnels(t *testing.T) {
	sheet := heightField(t, 2, 40, func(_, _ float64) float64 { return 0 })
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		for range 8 {
			l, speed, slab := newLab(t, weightless), math.Pow(10, between(r, 0, 4)), Box{Size: v3{8, 2e-4, 8}}
			switch r.IntN(3) {
			case 0:
				l.place(ObstacleDef{Shape: sheet})
			case 1:
				l.place(ObstacleDef{Shape: slab})
			case 2:
				l.solid(BodyDef{Shape: slab, Mass: 1e12, Material: ideal})
			}
			id := l.solid(BodyDef{
				Shape: randomShape(t, r, r.IntN(5), 0.1, 100), Position: v3{r.Float64(), 0.3, r.Float64()}, Orientation: randomTurn(r),
				Velocity: v3{0.3 * speed, -speed, 0}, AngularVelocity: gaussian(r, min(30*speed, 1500)*r.Float64()), Material: ideal,
			})
			start := l.energy()
			if b := l.at(0.8/speed, id); b.Position[1] < 0 || l.Impacts() == 0 {
				t.Errorf("at %g m/s it reached %v after %d impacts", speed, b.Position, l.Impacts())
			}
			near(t, "energy", l.energy()/start, 1, 1e-9)
		}
	})
}

// In each of these scenes a solid jams while it spins fast.
func TestAJamOfSpinningSolidsAddsNoEnergy(t *testing.T) {
	for _, seed := range []int{100, 274, 491} {
		r := seeded(seed)
		l, _ := solidClutter(t, r, mixedMaterials(r))
		l.checkSolids(1e-3)
	}
}

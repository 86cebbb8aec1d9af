package rigid

import (
	cli "flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

var seedCount = cli.Int("seeds", 8, "random scenes for each property test")

func eachSeed(t *testing.T, test func(t *testing.T, r *rand.Rand)) {
	for seed := range *seedCount {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { test(t, seeded(seed)) })
	}
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func randomTurn(r *rand.Rand) mgl64.Quat {
	return mgl64.Quat{W: r.NormFloat64(), V: gaussian(r, 1)}.Normalize()
}

func randomMaterial(r *rand.Rand) Material {
	friction := pick(r, 0, 0.1, 0.5, 1.2)
	return Material{Surface: Surface{
		Restitution: pick(r, 0, 0.3, 0.8, 0.95, 1), Friction: friction, StaticFriction: friction * pick(r, 1, 1.5),
		RollingResistance: pick(r, 0, 0, 0.05), SpinResistance: pick(r, 0, 0, 0.02),
	}}
}

// randomBody is a sphere, a shell, a block, an uneven ball or a compound, within 0.15 of its position.
func randomBody(r *rand.Rand, material Material, speed float64) BodyDef {
	def := BodyDef{
		Radius: between(r, 0.02, 0.1), Mass: math.Pow(10, between(r, -1, 1)), Material: material,
		Orientation: randomTurn(r), Velocity: gaussian(r, speed), AngularVelocity: gaussian(r, 5),
	}
	switch r.IntN(8) {
	case 0:
		def.Inertia = ShellInertia(def.Mass, def.Radius)
	case 1:
		def.Inertia = mgl64.Diag3(v3{0.3, 0.4, 0.55}.Mul(def.Mass * def.Radius * def.Radius))
	case 2:
		for range 2 + r.IntN(3) {
			def.Parts = append(def.Parts, Part{gaussian(r, 1).Normalize().Mul(0.04), between(r, 0.02, 0.05), def.Mass / 3})
		}
		def.Radius, def.Mass = 0, 0
	}
	return def
}

// scatter adds bodies where there is room in a cube that starts at the origin.
func (l lab) scatter(r *rand.Rand, count int, side float64, body func() BodyDef) (ids []BodyID) {
	cube := Region{Shape: Box{Size: v3{side, side, side}}, Position: v3{side, side, side}.Mul(0.5)}
	for range count {
		def := body()
		for range 50 {
			if def.Position = cube.RandomPoint(r, 0.1); l.HasRoom(def.Position, 0.1) {
				ids = append(ids, l.add(def))
				break
			}
		}
	}
	return ids
}

func randomObstacle(tb testing.TB, r *rand.Rand) ObstacleDef {
	def := ObstacleDef{Position: v3{r.Float64(), 0.5 * r.Float64(), r.Float64()}, Orientation: randomTurn(r)}
	switch r.IntN(6) {
	case 0:
		def.Shape = Sphere{Radius: between(r, 0.05, 0.25)}
	case 1:
		def.Shape = Box{Size: v3{between(r, 0.001, 0.5), between(r, 0.1, 0.5), between(r, 0.1, 0.5)}}
	case 2:
		def.Shape = Capsule{From: gaussian(r, 0.2), To: gaussian(r, 0.2), Radius: between(r, 0.01, 0.1)}
	case 3:
		def.Shape, def.Orientation = Lathe{[]mgl64.Vec2{{pick(r, 0, 0.08), 0}, {0.2, 0.1}, {0.35, 0.3}}}, mgl64.QuatIdent()
	case 4:
		def.Shape = heightField(tb, 5, 0.7, func(_, _ float64) float64 { return 0.04 * r.NormFloat64() })
	case 5:
		def.Shape, def.Position = Sphere{Radius: 0.7, Hollow: true}, v3{0.5, 0.6, 0.5}
	}
	return def
}

// heightField is a square mesh about the origin.
func heightField(tb testing.TB, cells int, side float64, height func(x, z float64) float64) *Mesh {
	var vertices []v3
	var triangles [][3]int32
	for n := range int32((cells + 1) * (cells + 1)) {
		i, k, row := int(n)/(cells+1), int(n)%(cells+1), int32(cells+1)
		x, z := side*(float64(i)/float64(cells)-0.5), side*(float64(k)/float64(cells)-0.5)
		if vertices = append(vertices, v3{x, height(x, z), z}); i < cells && k < cells {
			triangles = append(triangles, [3]int32{n, n + 1, n + row + 1}, [3]int32{n, n + row + 1, n + row})
		}
	}
	mesh, err := NewMesh(vertices, triangles)
	if err != nil {
		tb.Fatal(err)
	}
	return mesh
}

// clutter is a closed metre cube with obstacles, and bodies of one material or of many.
func clutter(tb testing.TB, r *rand.Rand, material func() Material) (lab, []BodyID) {
	l := newLab(tb, stepOf(pick(r, 1.0/240, 1.0/240, 1.0/100)))
	l.room(v3{1, 1, 1})
	for range r.IntN(4) {
		l.place(randomObstacle(tb, r))
	}
	speed := pick(r, 0.1, 2, 10)
	return l, l.scatter(r, pick(r, 1, 3, 10, 60), 1, func() BodyDef { return randomBody(r, material(), speed) })
}

func mixedMaterials(r *rand.Rand) func() Material {
	one, many := randomMaterial(r), r.IntN(2) == 0
	return func() Material {
		if many {
			return randomMaterial(r)
		}
		return one
	}
}

// connect ties some of the bodies to each other or to the world.
func (l lab) connect(r *rand.Rand, ids []BodyID, toWorld bool) {
	for k := 0; k+1 < len(ids) && k < 6; k++ {
		ends := Ends{A: ids[k], B: ids[k+1], AnchorA: gaussian(r, pick(r, 0, 0.02))}
		if toWorld && r.IntN(3) == 0 {
			ends.B, ends.AnchorB = BodyID{}, v3{r.Float64(), 1, r.Float64()}
		}
		if kind := r.IntN(3); kind < 2 {
			l.tie(LinkKind(kind), ends)
		} else {
			l.spring(SpringDef{Ends: ends, Length: 0.4, Stiffness: pick(r, 10.0, 300), Damping: pick(r, 0, 1.0)})
		}
	}
}

// checkEnergyNeverRises runs to a time. Nothing may sink far into anything, and the energy must
// never get above its lowest so far by more than this share of what it was.
func (l lab) checkEnergyNeverRises(until, rise float64) {
	start := l.energy()
	lowest, worst, deepest := start, 0.0, 0.0
	for l.Time() < until {
		l.must(l.Step())
		energy := l.energy()
		worst, lowest = max(worst, energy-lowest), min(lowest, energy)
		if l.Steps()%8 == 0 {
			deepest = max(deepest, l.deepest())
		}
	}
	atMost(l.tb, "the rise in energy, as a share,", worst/start, rise)
	atMost(l.tb, "the deepest overlap, in radii,", deepest, 0.2)
}

// checkEnergyAndWalls runs a cluttered box, which nothing may leave.
func (l lab) checkEnergyAndWalls(rise float64) {
	l.checkEachStage()
	l.checkEnergyNeverRises(2.5, rise)
	for b := range l.Bodies() {
		if p := b.Position; min(p[0], p[1], p[2]) < 0 || max(p[0], p[1], p[2]) > 1 {
			l.tb.Errorf("a body has left the box, for %v", p)
		}
	}
}

func TestEnergyNeverRisesAndNothingLeavesABox(t *testing.T) {
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		l, _ := clutter(t, r, mixedMaterials(r))
		l.checkEnergyAndWalls(1e-3)
	})
}

func TestEnergyNeverRisesWithSpringsAndLinks(t *testing.T) {
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		l, ids := clutter(t, r, mixedMaterials(r))
		l.connect(r, ids, true)
		l.checkEnergyAndWalls(1e-2)
	})
}

func TestElasticClutterKeepsItsEnergy(t *testing.T) {
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		l, _ := clutter(t, r, func() Material { return ideal })
		start := l.energy()
		l.run(2)
		near(t, "energy", l.energy()/start, 1, 1e-8)
		atMost(t, "overlap, in radii,", l.deepest(), 1e-6)
	})
}

func TestFreeSpaceKeepsMomentum(t *testing.T) {
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		attraction := pick(r, 0, 0, 0.02)
		l, material := newLab(t, weightless, func(s *Settings) { s.Gravitation.Constant = attraction }), mixedMaterials(r)
		ids := l.scatter(r, pick(r, 4, 30), 0.8, func() BodyDef { return randomBody(r, material(), 0.3) })
		var scale float64
		for _, id := range ids { // send them towards the middle
			b := l.body(id)
			l.must(l.ApplyImpulse(id, v3{0.4, 0.4, 0.4}.Sub(b.Position).Mul(4*b.Mass), b.Position))
			scale += l.body(id).Momentum.Len()
		}
		if r.IntN(2) == 0 {
			l.connect(r, ids, false)
		}
		before := l.Totals()
		l.run(2)
		nearVec(t, "momentum", l.Totals().Momentum, before.Momentum, 1e-10*scale)
		nearVec(t, "angular momentum", l.Totals().AngularMomentum, before.AngularMomentum, 2e-3*scale)
	})
}

// busy adds everything else that a world can hold.
func busy(tb testing.TB, r *rand.Rand) lab {
	l, ids := clutter(tb, r, mixedMaterials(r))
	l.connect(r, ids, true)
	settings := l.Settings()
	settings.Integrator, settings.Tolerance = pick(r, Verlet, Verlet, RK4, RK45, SymplecticEuler), 1e-4
	if r.IntN(3) == 0 {
		settings.Fluids = []Fluid{{Density: 300, Viscosity: 0.1, DragCoefficient: 0.5, HasLevel: true, Level: 0.2}}
	}
	l.must(l.SetSettings(settings))
	l.place(ObstacleDef{Shape: Box{Size: v3{0.5, 0.02, 0.2}}, Position: v3{0.5, 0.5, 0.5}, AngularVelocity: v3{0, 0, 3}, Period: Period{0.3, 1.2}})
	_, err := l.AddEmitter(EmitterDef{
		Region: Region{Shape: Sphere{Radius: 0.2}, Position: v3{0.5, 0.75, 0.5}}, Rate: 60,
		Body: func(_ int, r *rand.Rand) BodyDef { return randomBody(r, gravel, 1) },
	})
	l.must(err)
	_, err = l.AddZone(ZoneDef{Region: Region{Shape: Box{Size: v3{1, 0.3, 2}}}, Remove: true})
	l.must(err)
	return l
}

func sameBodies(tb testing.TB, a, b *World) {
	tb.Helper()
	same := func(x, y Body) bool {
		return x.ID == y.ID && x.Position == y.Position && x.Orientation == y.Orientation &&
			x.Momentum == y.Momentum && x.AngularMomentum == y.AngularMomentum
	}
	if !slices.EqualFunc(slices.Collect(a.Bodies()), slices.Collect(b.Bodies()), same) || a.Impacts() != b.Impacts() {
		tb.Errorf("the runs differ at time %v", a.Time())
	}
}

func TestACloneRunsOnBitForBit(t *testing.T) {
	reused := new(World)
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		l := busy(t, r)
		untouched := l.clone()
		l.checkEachStage()
		for range 100 {
			l.must(l.Step())
			for b := range l.Bodies() { // reading must change nothing
				_, err := l.Forces(b.ID)
				l.must(err)
			}
			l.Totals()
			l.Overlaps(3)
			l.HighestFrequency()
		}
		clone := l.clone()
		reused.CopyFrom(l.World)
		end := 250 * l.Settings().Step
		for _, other := range []lab{l, clone, untouched, {reused, t}} {
			other.run(end)
			sameBodies(t, l.World, other.World)
		}
	})
}

func TestThreadsGiveTheSameBits(t *testing.T) {
	cloud := newLab(t, weightless, func(s *Settings) { s.Gravitation = Gravitation{Constant: 1e-3, Softening: 0.1} })
	r := seeded(1)
	cloud.scatter(r, 1200, 4, func() BodyDef { return BodyDef{Material: gravel} })
	for name, c := range map[string]struct {
		lab
		time float64
	}{"pile": {heap(t, 14, 6, 1), 0.45}, "gas": {gas(t, 11), 0.1}, "cloud": {cloud, 0.02}} {
		t.Run(name, func(t *testing.T) {
			one := c.clone()
			one.SetThreads(1)
			one.run(c.time)
			for _, threads := range []int{2, 5} {
				many := c.clone()
				many.SetThreads(threads)
				many.run(c.time)
				sameBodies(t, one.World, many.World)
			}
		})
	}
}

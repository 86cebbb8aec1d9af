package rigid

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func ring(radius float64) []v3 {
	return sampled(49, 0, 2*math.Pi, func(u float64) v3 { return v3{math.Sin(u), -math.Cos(u), 0}.Mul(radius) })
}

// settleOn lowers a solid onto what is under it, and adds it there.
func (l lab) settleOn(def BodyDef, drop float64) BodyID {
	def.Mass = 1000 * Volume(def.Shape)
	for step := drop / 2; step > 1e-10*drop; step /= 2 {
		lower := def
		lower.Position[1] -= step
		if l.HasRoomFor(lower) {
			def = lower
		}
	}
	return l.solid(def)
}

var (
	block = Box{Size: v3{0.04, 0.02, 0.03}}
	puck  = Cylinder{Radius: 0.02, Length: 0.01}
	pill  = Capsule{v3{-0.02, 0, 0}, v3{0.02, 0, 0}, 0.01}
)

func TestSolidsLoopTheLoop(t *testing.T) {
	const big = 0.3
	wheel := turned(math.Pi/2, alongX)
	for name, c := range map[string]struct {
		track TrackDef
		body  BodyDef
		under float64 // the height of the solid's underside over the path
	}{
		"a block on a strip":        {TrackDef{Width: 0.1}, BodyDef{Shape: block}, 0},
		"a block on a narrow strip": {TrackDef{Width: 0.02}, BodyDef{Shape: block}, 0},
		"a block on rails":          {TrackDef{Section: Rails, Gauge: 0.02, Radius: 0.002}, BodyDef{Shape: block}, 0.002},
		"a block in a trough":       {TrackDef{Section: Trough, Radius: 0.03}, BodyDef{Shape: block}, -0.026},
		"a block in a pipe":         {TrackDef{Section: Pipe, Radius: 0.03}, BodyDef{Shape: block}, -0.026},
		"a puck on a strip":         {TrackDef{Width: 0.1}, BodyDef{Shape: puck}, 0},
		"a puck on rails":           {TrackDef{Section: Rails, Gauge: 0.02, Radius: 0.002}, BodyDef{Shape: puck}, 0.002},
		"a capsule in a trough":     {TrackDef{Section: Trough, Radius: 0.03}, BodyDef{Shape: pill}, -0.03},
		"a capsule on rails":        {TrackDef{Section: Rails, Gauge: 0.015, Radius: 0.002}, BodyDef{Shape: pill}, 0},
		"a wheel on a strip":        {TrackDef{Width: 0.1}, BodyDef{Shape: puck, Orientation: wheel, Material: grippy, AngularVelocity: v3{0, 0, -4.5 / 0.02}}, 0.005},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := newLab(t)
			c.track.Path, c.track.Closed = ring(big), true
			l.lay(c.track)
			c.body.Position, c.body.Velocity = v3{0, c.under + 0.021 - big, 0}, v3{4.5, 0, 0}
			if c.body.AngularVelocity == (v3{}) {
				c.body.AngularVelocity = v3{0, 0, 4.5 / (big - c.under - 0.01)}
			}
			id := l.settleOn(c.body, 0.025)
			l.run(0.02)
			l.keepsEnergy(0.55, 5e-4)
			equal(t, "the number of impacts", l.Impacts(), 0)
			atMost(t, "the overlap", l.sunk(), 2e-6)
			near(t, "its distance from the middle", l.body(id).Position.Len(), big-c.under-0.01, 0.008)
		})
	}
}

// A block on a twisted surface rocks between its diagonals, and truly loses a little as its corners land.
func TestSolidsSlideOverCurves(t *testing.T) {
	bowl := sampled(9, 0, math.Pi/2, func(u float64) mgl64.Vec2 { return mgl64.Vec2{0.5 * math.Sin(u), -0.5 * math.Cos(u)} })
	dome := sampled(9, 0, math.Pi/4, func(u float64) mgl64.Vec2 { return mgl64.Vec2{2 * math.Sin(u), 2*math.Cos(u) - 2.5} })
	waves := sampled(81, -1, 3, func(x float64) v3 { return v3{x, 0.01*math.Cos(8*x) - 0.51, 0} })
	for name, lay := range map[string]func(l lab){
		"a bowl": func(l lab) { l.place(ObstacleDef{Shape: SmoothLathe{bowl}}) },
		"a dome": func(l lab) { l.place(ObstacleDef{Shape: SmoothLathe{dome}}) },
		"waves":  func(l lab) { l.lay(TrackDef{Path: waves, Width: 0.5}) },
		"rails":  func(l lab) { l.lay(TrackDef{Path: waves, Section: Rails, Gauge: 0.015, Radius: 0.002}) },
		"a helix": func(l lab) {
			l.lay(TrackDef{Path: sampled(65, -1, 20, func(u float64) v3 { return turned(math.Pi/2, alongY).Rotate(helix(0.3, 0.2)(u)).Add(v3{0, -0.45, 0.3}) }), Section: Trough, Radius: 0.05})
		},
		"a funnel": func(l lab) {
			l.place(ObstacleDef{Shape: Lathe{[]mgl64.Vec2{{0.05, -0.55}, {1, -0.36}}}, Position: v3{0, 0, -0.3}})
		},
		"a mesh": func(l lab) {
			l.sheet(16, 1, func(i, j int) v3 {
				sin, cos := math.Sincos(math.Pi * (float64(i)/16 - 0.5))
				return v3{0.5 * sin, -0.5 * cos, float64(2*j - 1)}
			})
		},
	} {
		for kind, shape := range map[string]Shape{"block": block, "puck": puck, "pill": pill} {
			t.Run(kind+" on "+name, func(t *testing.T) {
				t.Parallel()
				l := newLab(t)
				lay(l)
				id := l.settleOn(BodyDef{Shape: shape, Position: v3{0, -0.47, 0}, Velocity: v3{0.75, 0, 0}}, 0.03)
				l.run(0.2) // it lands
				l.keepsEnergy(0.4, 2e-3)
				atMost(t, "the overlap", l.sunk(), 1e-4)
				atMost(t, "the way that it has come", 0.1, l.body(id).Position[0])
			})
		}
	}
}

func TestSolidsPassFromTrackToTrack(t *testing.T) {
	for name, def := range map[string]TrackDef{
		"a strip": {Width: 0.1}, "a strip as wide as the block": {Width: 0.03}, "a narrow strip": {Width: 0.01},
		"rails": {Section: Rails, Gauge: 0.015, Radius: 0.002}, "a trough": {Section: Trough, Radius: 0.03},
		"a trough's rims": {Section: Trough, Radius: 0.008}, "a pipe": {Section: Pipe, Radius: 0.03},
	} {
		for _, shape := range []Shape{block, puck, pill} {
			l := newLab(t)
			for _, from := range []float64{-0.5, 0} {
				def.Path = []v3{{from, 0, 0}, {from + 0.5, 0, 0}}
				l.lay(def)
			}
			start := v3{-0.1, 0.02, 0}
			if def.Radius == 0.03 {
				start[1] = 0
			}
			id := l.settleOn(BodyDef{Shape: shape, Position: start, Velocity: v3{1.7, 0, 0}, Material: madeOf(0.5, 0)}, 0.04)
			start = l.body(id).Position
			nearVec(t, fmt.Sprint("the place of ", shape, " on ", name), l.at(0.2, id).Position, start.Add(v3{0.34, 0, 0}), 1e-6)
		}
	}
}

func TestSolidsRestInThroatsAndOnMouths(t *testing.T) {
	funnel := ObstacleDef{Shape: Lathe{[]mgl64.Vec2{{0.005, -0.1}, {0.105, 0}}}}
	pipe, err := NewTrack(TrackDef{Path: []v3{{0, -0.05, 0}, {0, -1, 0}}, Section: Pipe, Radius: 0.012})
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		ground ObstacleDef
		shape  Shape
		height float64
	}{
		"a block in a funnel":   {funnel, block, -0.08 + 0.01},
		"a puck in a funnel":    {funnel, puck, -0.085 + 0.005},
		"a capsule in a funnel": {funnel, Capsule{v3{0, -0.001, 0}, v3{0, 0.001, 0}, 0.02}, -0.105 + 0.02*math.Sqrt2 + 0.001},
		"a block on a mouth":    {ObstacleDef{Shape: pipe}, block, -0.04},
		"a puck on a mouth":     {ObstacleDef{Shape: pipe}, puck, -0.045},
		"a cone in a mouth":     {ObstacleDef{Shape: pipe}, Cone{0.02, 0.04}, -0.05 - 0.024 + 0.03},
		"a plate on a tip":      {ObstacleDef{Shape: Lathe{[]mgl64.Vec2{{0, -0.05}, {0.1, -0.15}}}}, block, -0.04},
	} {
		l := newLab(t)
		l.place(c.ground)
		id := l.solid(BodyDef{Shape: c.shape, Position: v3{0, c.height + 0.002, 0}, Orientation: turned(math.Pi, alongX), Material: gravel})
		nearVec(t, name, l.at(0.06, id).Position, v3{0, c.height, 0}, 5e-5)
	}
}

func TestCurvedHollowsKeepThrownSolids(t *testing.T) {
	globe := sampled(13, 0, math.Pi, func(u float64) mgl64.Vec2 { return mgl64.Vec2{0.1 * math.Sin(u), -0.1 * math.Cos(u)} })
	for seed := range *seedCount {
		l, r := newLab(t), seeded(seed)
		inside := func(p v3) float64 { return 0.1 - p.Len() }
		switch seed % 4 {
		case 0:
			l.place(ObstacleDef{Shape: SmoothLathe{globe}})
		case 1:
			l.place(ObstacleDef{Shape: Lathe{globe}})
		case 2:
			l.sheet(16, 8, func(i, j int) v3 {
				return helix(0.1*math.Sin(math.Pi*float64(j%8)/8), 0)(math.Pi * float64(i%16) / 8).Add(v3{0, 0.1 * math.Cos(math.Pi*float64(j)/8), 0})
			})
		default:
			l.lay(TrackDef{Path: sampled(25, 0, 2*math.Pi, func(u float64) v3 { return helix(0.2, 0)(u).Sub(v3{0.2, 0, 0}) }), Closed: true, Section: Pipe, Radius: 0.05})
			inside = func(p v3) float64 { return 0.05 - math.Hypot(math.Hypot(p[0]+0.2, p[2])-0.2, p[1]) }
			l.lay(TrackDef{Path: sampled(25, 0, 2*math.Pi, func(u float64) v3 { return helix(0.2, 0)(u).Sub(v3{0.2, 0.04, 0}) }), Closed: true, Section: Rails, Gauge: 0.02, Radius: 0.001})
		}
		speed, material := math.Pow(30, r.Float64()), []Material{ideal, gravel, slick}[r.IntN(3)]
		kind := r.IntN(shapeKinds - 1)
		id := l.solid(BodyDef{
			Shape: randomShape(t, r, kind, 0.03, 4), Orientation: randomTurn(r), Material: material,
			Velocity: gaussian(r, speed), AngularVelocity: gaussian(r, 20*speed),
		})
		start, scale := l.energy(), l.Totals().Kinetic()+0.1*g*l.body(id).Mass
		for l.Time() < 0.2/speed+0.02 && !t.Failed() {
			l.must(l.Step())
			atMost(t, fmt.Sprint("in scene ", seed, " the overlap"), l.sunk(), 0.02)
			atMost(t, fmt.Sprint("in scene ", seed, " the way outside"), -inside(l.body(id).Position), 0)
			atMost(t, fmt.Sprint("in scene ", seed, " the gain of energy"), (l.energy()-start)/scale, 1e-3)
		}
		if material == ideal {
			near(t, fmt.Sprint("in scene ", seed, " the energy"), l.energy(), start, 1e-3*scale)
		}
	}
}

// The rule: body.Nutation. It would keep its energy as it fell over.
func TestAFastWheelStaysUpright(t *testing.T) {
	l := newLab(t)
	l.lay(TrackDef{Path: ring(0.3), Closed: true, Width: 0.1})
	wheel := BodyDef{Shape: puck, Material: grippy, Orientation: turned(math.Pi/2, alongX), Position: v3{0, -0.274, 0}}
	wheel.Velocity, wheel.AngularVelocity = v3{4.5, 0, 0}, v3{0, 0, -4.5 / 0.02}
	near(t, "its speed along its axle", l.at(0.8, l.settleOn(wheel, 0.025)).Velocity[2], 0, 1e-7)
}

// The arc that ends a trough rises to its rims, and a puck's edge just grazes the top of it.
func TestAPuckPassesFromRimsToRimsWhereverAStepEnds(t *testing.T) {
	for k := range 12 {
		l := newLab(t)
		for _, from := range []float64{-0.5, 0} {
			l.lay(TrackDef{Section: Trough, Radius: 0.008, Path: []v3{{from, 0, 0}, {from + 0.5, 0, 0}}})
		}
		id := l.settleOn(BodyDef{Shape: puck, Position: v3{-0.1 - 0.00037*float64(k), 0.02, 0}, Velocity: v3{1.7, 0, 0}, Material: madeOf(0.5, 0)}, 0.04)
		nearVec(t, "its velocity", l.at(0.1, id).Velocity, v3{1.7, 0, 0}, 1e-5)
	}
}

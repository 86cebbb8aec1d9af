package rigid

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// rockedInABowl lets a rolling ball go at 60° in a bowl of radius 0.5 m about the origin, and
// returns the share of the swing's energy that is gone by a time.
func rockedInABowl(t *testing.T, bowl Shape, time float64) float64 {
	l := newLab(t)
	l.place(ObstacleDef{Shape: bowl})
	l.add(BodyDef{Material: madeOf(0.5, 1), Position: v3{math.Sqrt(0.75), -0.5, 0}.Mul(0.45)})
	start := l.energy()
	l.run(time)
	return math.Abs(start-l.energy()) / (g * 0.225)
}

// facetedBowl is the lower half of a circle of this many straight segments, turned about Y.
func facetedBowl(segments int) (bowl Lathe) {
	for k := range segments/4 + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(k) / float64(segments))
		bowl.Profile = append(bowl.Profile, mgl64.Vec2{sin, -cos}.Mul(0.5/math.Cos(math.Pi/float64(segments))))
	}
	return bowl
}

// With -v this prints the figures in docs/physics.md.
func TestAccuracyAtTheDefaultStep(t *testing.T) {
	figure := func(what string, value, limit float64) {
		t.Logf("%.1e  %s", value, what)
		atMost(t, what, value, limit)
	}
	drift := func(l lab, until float64) float64 {
		start := l.energy()
		return l.energyDrift(until) / start
	}

	l := newLab(t)
	l.place(floor)
	l.add(BodyDef{Material: ideal, Position: v3{0, 1, 0}})
	figure("energy of an elastic ball, 100 s", drift(l, 100), 1e-12)

	figure("energy of a gas of 512, 5 s", drift(gas(t, 8), 5), 1e-12)

	l = newLab(t, weightless)
	l.add(BodyDef{Radius: 3, Inertia: mgl64.Diag3(v3{2, 3, 4}), AngularVelocity: v3{0.1, 5, 0.1}})
	figure("energy of a tumbling body, 100 s", drift(l, 100), 1e-10)

	l = newLab(t)
	l.tie(Rod, Ends{A: l.add(BodyDef{Position: v3{1, 1, 0}}), AnchorB: v3{0, 1, 0}})
	figure("energy of a 1 m pendulum from 90°, 100 s", drift(l, 100), 3e-5)

	l = newLab(t)
	upper := l.add(BodyDef{Position: v3{0.5, 1, 0}})
	l.tie(Rod, Ends{A: upper, AnchorB: v3{0, 1, 0}})
	l.tie(Rod, Ends{A: l.add(BodyDef{Position: v3{1, 1, 0}}), B: upper})
	figure("energy of a double pendulum from 90°, 30 s", drift(l, 30), 3e-4)

	l = newLab(t, weightless)
	l.oscillating(200, 0)
	figure("energy of a spring at 10 rad/s, 600 s", drift(l, 600), 6e-4)

	figure("energy of a ball in a bowl, 30 s", rockedInABowl(t, Sphere{Radius: 0.5, Hollow: true}, 30), 1e-3)
	figure("the same with 192 facets to a circle, 5 s", rockedInABowl(t, facetedBowl(192), 5), 0.4)
	figure("the same with 768 facets to a circle, 5 s", rockedInABowl(t, facetedBowl(768), 5), 0.15)

	l = heap(t, 6, 12, 1)
	var collapsing float64
	for l.Time() < 1 {
		l.must(l.Step())
		collapsing = max(collapsing, l.deepest())
	}
	l.run(6)
	figure("overlap in a collapsing pile of 432, in radii", collapsing, 0.08)
	figure("overlap once it has settled", l.deepest(), 0.01)
}

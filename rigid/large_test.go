package rigid

import (
	"math"
	"math/rand/v2"
	"testing"
)

// Worlds of over a thousand bodies are sorted in space, shared among threads and prefetched, so the
// properties are tested on those too.

func TestALargeGasOfMixedSizesNeverOverlaps(t *testing.T) {
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		const side = 3
		l, largest, spread := newLab(t, weightless), pick(r, 0.1, 1), pick(r, 1.0, 10)
		l.room(v3{side, side, side})
		var ids []BodyID
		for radius := largest; len(ids) < 2500; radius = 0.01 * math.Pow(spread, r.Float64()) {
			across := func() float64 { return between(r, radius, side-radius) }
			if p := (v3{across(), across(), across()}); l.HasRoom(p, radius) {
				ids = append(ids, l.add(BodyDef{Radius: radius, Position: p, Velocity: gaussian(r, pick(r, 1, 1, 1, 5.0)), Material: ideal}))
			}
		}
		for range 2 {
			start := l.energy()
			for range 15 {
				l.must(l.Step())
				atMost(t, "overlap, in radii,", l.deepest(), 1e-8)
			}
			l.must(l.check())
			near(t, "energy", l.energy()/start, 1, 1e-12)
			for _, id := range ids[len(ids)*2/3:] { // enough to have the rest sorted again
				l.must(l.RemoveBody(id))
			}
			ids = ids[:len(ids)*2/3]
		}
	})
}

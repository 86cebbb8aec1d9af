package rigid

import "testing"

// A heavy ball bats a bead against its ropes until they jam.
func TestAJamIsHeldByRopes(t *testing.T) {
	l := newLab(t)
	l.tightrope(Rope, 1, alongX, 0.01)
	l.drop(100, v3{0.14, 0, 0})
	l.run(0.6)
	atMost(t, "the stretch", l.mostStretch(), 1e-3)
	l.balances(2e-3)
}

// The same with a truss, which touches its supports far from the ball.
func TestAJamReachesWhatALinkageRestsOn(t *testing.T) {
	l, dull := newLab(t), madeOf(0.3, 0)
	l.place(floor)
	var low, high BodyID
	for k := range 4 {
		node := func(y float64) BodyID {
			return l.add(BodyDef{Radius: 0.03, Mass: 0.3, Material: dull, Position: v3{0.3 * float64(k), y, 0}})
		}
		a, b := node(0.03+0.1*float64(k*(3-k))), node(0.5)
		l.tie(Rod, Ends{A: a, B: b})
		if k > 0 {
			l.tie(Rod, Ends{A: a, B: low})
			l.tie(Rod, Ends{A: b, B: high})
			l.tie(Rod, Ends{A: b, B: low})
		}
		low, high = a, b
	}
	l.add(BodyDef{Radius: 0.15, Mass: 100, Material: dull, Position: v3{0.32, 1.2, 0}})
	for l.Time() < 0.4 {
		l.must(l.Step())
		atMost(t, "the overlap", l.deepest(), 2e-3)
	}
	l.balances(2e-3)
}

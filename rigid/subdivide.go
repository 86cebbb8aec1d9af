package rigid

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// division is the number of substeps in a step. It rises at once and falls seldom.
type division struct {
	count     int
	peak      int     // the most that was needed in this window
	window    int     // steps into it
	burst     bool    // contacts raised the count to its height, and it may fall soon
	contacts  float64 // substeps a second that the last solve asked for
	jams      float64 // the same for this substep's jams
	crush     bool    // a body was crushed in this substep, which no number of substeps would help
	trialStep float64 // the next substep that RK45 will try
}

func (d *division) need(count float64) {
	n := int(math.Ceil(geom.Smaller(count*(1-sameTime), maxDivision)))
	d.count, d.peak = max(d.count, n, 1), max(d.peak, n)
}

func (d *division) endStep() {
	if d.window++; d.window >= calmSteps || d.burst && d.count >= burstDivision && d.window >= burstSteps {
		if d.peak <= d.count/2 {
			d.count = d.peak
		}
		d.peak, d.window = 0, 0
	}
}

// textbook reports whether the method takes the step as given, however stiff the forces.
func (m Integrator) textbook() bool { return m != Verlet && m != RK45 }

// subdivide chooses the length of this substep. The whole substep shrinks, never the integrator
// alone, since a stiff spring must see each change in the contacts.
func (w *World) subdivide(left float64) {
	var perSecond float64
	if !w.settings.Integrator.textbook() {
		perSecond = max(w.division.contacts, w.obstacleRate()/maxPhase, w.linkSubsteps(), w.placedSubsteps())
	}
	if w.settings.Integrator == Verlet {
		perSecond = max(perSecond, w.forceRate(maxPhase*maxDragDivision/w.settings.Step)/maxPhase)
	}
	before := w.division.count
	if w.division.need(perSecond * w.settings.Step); w.division.count > before {
		w.division.burst = perSecond == w.division.contacts
	}
	w.pace = w.settings.Step / float64(w.division.count)
	w.span = evenShare(left, w.pace)
	if until := min(w.nextSwitch-w.time, w.untilSnap()); until < w.span-w.slack() {
		w.span = until
	}
}

// noteContactRates gathers the substeps that this one's contacts asked for.
func (w *World) noteContactRates() {
	d := &w.division
	if d.contacts = d.jams; d.crush {
		d.contacts = 0
	}
	d.jams, d.crush = 0, false
	for _, by := range w.workers {
		d.contacts, by.substeps = max(d.contacts, by.substeps), 0
	}
}

// evenShare divides left into equal parts no longer than limit, and returns one.
func evenShare(left, limit float64) float64 {
	return left / math.Max(1, math.Ceil(left/limit-1e-6))
}

// HighestFrequency returns a bound on the rate, in 1/s, at which springs, drag and close orbits act
// now. A textbook integrator needs a step well under its inverse.
func (w *World) HighestFrequency() float64 {
	w.locateEnds()
	return w.forceRate(never)
}

// forceRate counts a sphere's drag only up to dragLimit.
func (w *World) forceRate(dragLimit float64) float64 {
	return max(w.springRate(), w.fluidRate(dragLimit), w.orbitRate())
}

func (w *World) obstacleRate() (rate float64) {
	for _, k := range w.obstacleMap.outside {
		if o := &w.obstacles.items[k]; o.driven && o.active {
			rate = max(rate, o.spin.Len(), o.shakeRate)
		}
	}
	return rate
}

// linkSubsteps returns how many substeps a second the rods and ropes need. Under tension T a link
// of length L is a sideways spring of stiffness T/L, and an arm wobbles as a pendulum does.
func (w *World) linkSubsteps() (perSecond float64) {
	for k := range w.links.items {
		l := &w.links.items[k]
		if !l.active || l.def.Kind == Rope && l.row.force == 0 {
			continue
		}
		a, b := w.poseAt(l.a, 0), w.poseAt(l.b, 0)
		t := l.measure(&a, &b)
		swing, stiffness := t.velocity.Len()/l.def.Length, 0.0
		for _, end := range [...]struct {
			body int32
			arm  float64
			spin vec
		}{{l.a, t.armA.Len(), a.spin}, {l.b, t.armB.Len(), b.spin}} {
			if end.body < 0 {
				continue
			}
			in := &w.inertial[end.body]
			stiffness += in.invMass/l.def.Length + end.arm*in.invInertia*(1+end.arm/l.def.Length)
			if end.arm > 0 {
				swing = max(swing, end.spin.Len())
			}
		}
		perSecond = max(perSecond, swing/maxLinkSwing, math.Sqrt(2*math.Abs(l.row.force)*stiffness)/maxLinkPhase)
	}
	return perSecond
}

// untilSnap returns how long a substep may be if a link is about to snap taut. The substep ends as it
// does, and a short one takes the jerk; in a long one the link would be overrun, and pulling it back
// to its length would cost angular momentum.
func (w *World) untilSnap() float64 {
	until := never
	if w.settings.Integrator.textbook() {
		return until
	}
	for k := range w.links.items {
		l := &w.links.items[k]
		if !l.active {
			continue
		}
		a, b := w.poseAt(l.a, 0), w.poseAt(l.b, 0)
		t := l.measure(&a, &b)
		speed, gap := t.approach(), geom.Larger(t.gap, 0)
		if l.def.Kind == Rod {
			speed, gap = math.Abs(speed), 0
		}
		if jerk := maxSnap * t.size / speed; speed > 0 && jerk < w.pace/2 {
			swing := t.velocity.Across(t.normal).Len2() / (t.size - t.gap)
			until = min(until, max(geom.FirstRoot(gap, -speed, -swing), jerk, w.pace/maxSnapDivision))
		}
	}
	return until
}

// placedSubsteps returns how many substeps a second are needed by bodies that have just been put
// against a hollow. Later their contacts say so themselves.
func (w *World) placedSubsteps() (perSecond float64) {
	if !w.anyFresh || !w.obstacleMap.curvesOrMoves {
		return 0
	}
	for i, f := range w.flags {
		if f&(fresh|nearObstacle|compound|gone) != fresh|nearObstacle {
			continue
		}
		for _, near := range w.features.Of(int32(i)) {
			p := pair{kind: withObstacle, a: int32(i), b: -1, partB: near.number, source: near.obstacle}
			var e encounter
			if w.observe(&e, &p, 0); e.gap < crowdGap*e.size && math.Abs(e.approach()) < seamShare*e.a.velocity.Sub(e.b.velocity).Len() {
				perSecond = max(perSecond, w.turnSubsteps(&p, &e.touch, &e.a, &e.b))
			}
		}
	}
	return perSecond
}

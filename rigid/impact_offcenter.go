package rigid

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/solver"
)

// offCenterImpulse returns the impulse of an impact in which friction and the normal impulse affect
// each other. mobility takes an impulse to the change in the relative velocity.
//
// Newton's rule for the rebound can add energy here, so this follows Stronge: the normal impulse
// grows in increments, with friction against the slip of the moment, until it has given back e²
// of the work that it did in compression.
func offCenterImpulse(mobility *geom.Sym, normal, velocity vec, restitution, friction float64) vec {
	closing := -velocity.Dot(normal) / normal.Dot(mobility.Apply(normal))
	smooth := normal.Scale((1 + restitution) * closing)
	if friction == 0 {
		return smooth
	}
	sticking, softest := mobility.InverseAcross(normal)
	size := 2 * closing / increments
	var total vec
	var stored float64 // the work still to give back
	now, compressing := velocity, true
	for n := 1; n <= 40*increments; n++ {
		if n%(2*increments) == 0 { // friction is holding the rebound back
			size *= 2
		}
		step := normal.Scale(size)
		slip := now.Add(mobility.Apply(step)).Across(normal)
		rub := sticking.Apply(slip).Neg()
		if rub.Len() > friction*size {
			rub, _ = slip.Scale(-1 / softest).Limit(friction * size)
		}
		step = step.Add(rub)
		change := mobility.Apply(step)
		speed, gain := now.Dot(normal), change.Dot(normal)

		share, last := 1.0, false
		if compressing && speed+gain >= 0 {
			share = -speed / gain
		} else if !compressing {
			// This share s of the increment does the work size·(speed·s + gain·s²/2).
			if s := geom.FirstRoot(stored/size, -speed, -gain); s <= 1 {
				share, last = s, true
			}
		}
		stored -= size * share * (speed + gain*share/2)
		total, now = total.AddScaled(step, share), now.AddScaled(change, share)
		if compressing && speed+gain >= 0 {
			compressing, stored, last = false, stored*restitution*restitution, restitution == 0
		}
		if last {
			return withoutGain(mobility, velocity, total)
		}
	}
	return smooth
}

// withoutGain scales down an impulse P whose increments have left a gain of energy, P·v + P·K·P/2.
func withoutGain(mobility *geom.Sym, velocity, impulse vec) vec {
	return impulse.Scale(math.Min(1, -2*impulse.Dot(velocity)/impulse.Dot(mobility.Apply(impulse))))
}

// exchangeThroughRods resolves an impact on bodies that rods hold, as one on the whole linkage. Were
// the rods left to take up the rebound afterwards, they would swallow its energy.
func (w *World) exchangeThroughRods(p *pair, t *touch, restitution, friction, now float64) (impulse vec, done bool) {
	flags := w.flags[p.a]
	if p.b >= 0 {
		flags |= w.flags[p.b]
	}
	if flags&linked == 0 || !w.gatherLinkage(p, now) {
		return vec{}, false
	}
	s := w.serial()
	s.begin(w, w.cluster.bodies, w.cluster.rows, now)
	for k, i := range s.bodies {
		s.addBody(k, vec{}, vec{}, w.poseAt(i, now).orientation)
	}
	for _, rod := range s.rows {
		var line encounter
		w.observe(&line, &rod.pair, now)
		s.addRow(rod, &line.touch).Push = 0
	}
	s.start()
	at := solver.Lever{Row: solver.Row{A: s.slotOf(p.a), B: s.slotOf(p.b)}, ArmA: t.armA, ArmB: t.armB}
	respond := func(impulse vec) vec {
		s.system.Rest()
		s.system.ApplyAt(&at, impulse)
		s.system.Solve(s.sweeps(minSweeps))
		return s.system.LeverVelocity(&at)
	}
	if w.isDriven(p) && t.approach()*w.pace > overlapping*t.size {
		respond(t.normal) // a unit impulse
		if locked := s.lockedImpulse(); locked < 1 && s.tear(locked) {
			return w.exchangeThroughRods(p, t, restitution, friction, now)
		}
	}
	mobility := geom.FromColumns(respond(vec{X: 1}), respond(vec{Y: 1}), respond(vec{Z: 1}))
	if t.normal.Dot(mobility.Apply(t.normal)) < rigidShare*mobility.Trace() {
		return vec{}, false
	}
	impulse = offCenterImpulse(&mobility, t.normal, t.velocity, restitution, friction)
	respond(impulse)
	for k, i := range s.bodies {
		velocity, momentum := s.impulsesOn(k + 1)
		w.brace(i, now)
		w.jolt(i, velocity, now)
		w.addSpin(i, momentum, now)
	}
	return impulse, true
}

// rigidShare is the share of a linkage's mobility under which it cannot give way along the normal.
const rigidShare = 1e-6

// gatherLinkage lists the groups of a pair's bodies and their rods, and reports whether it has any.
func (w *World) gatherLinkage(p *pair, now float64) bool {
	c := &w.cluster
	c.bodies, c.rows = c.bodies[:0], c.rows[:0]
	for _, i := range [...]int32{p.a, p.b} {
		if i < 0 || i == p.b && w.sameGroup(p.a, p.b) {
			continue
		}
		c.bodies = append(c.bodies, w.groupOf(i, &c.alone)...)
		for _, link := range w.linksOf(i) {
			if link.kind == byRod && !link.loose {
				c.rows = append(c.rows, link)
			}
		}
	}
	if len(c.rows) == 0 {
		return false
	}
	for _, i := range c.bodies {
		w.moveTo(i, now)
	}
	return true
}

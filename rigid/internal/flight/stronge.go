package flight

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// increments is the number of parts into which the normal impulse is cut.
const increments = 32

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
	var sticking geom.Sym
	softest := sticking.SetInverseAcross(mobility, normal)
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
		frictionImpulse := sticking.Apply(slip).Neg()
		if frictionImpulse.Len() > friction*size {
			frictionImpulse, _ = slip.Scale(-1 / softest).Limit(friction * size)
		}
		step = step.Add(frictionImpulse)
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

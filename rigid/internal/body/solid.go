package body

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// PartAt returns a part of body i. For a sphere that is the whole of it, in spare.
func (b *Set) PartAt(i, part int32, spare *Part) *Part {
	if b.states[i]&Compound == 0 {
		*spare = Part{Radius: b.Motion[i].Radius, Turn: geom.Identity}
		return spare
	}
	return &b.Label[i].Form.Parts[part]
}

// Size returns the part's least half-thickness, which scales the tolerances of its contacts.
func (p *Part) Size() float64 {
	if p.Solid == nil {
		return p.Radius
	}
	return p.Solid.Size
}

// Sway bounds the speed and the acceleration of body i's points about its centre, for the next while.
// A plain sphere has none that a contact could feel.
func (b *Set) Sway(i int32, p *Pose, while float64) (speed, accel float64) {
	if i < 0 || !b.states[i].All(Compound|Spinning) {
		return 0, 0
	}
	forces, contacts := b.TorquesOn(i)
	torque, high, rate2 := forces.Add(contacts), b.Inertial[i].InvInertia, p.Spin.Len2()
	gain := 2 * high * torque.Len()
	if f := b.Label[i].Form; b.states[i]&Uneven != 0 { // in its own axes
		low, spin := f.top.middle+f.top.under, p.Orientation.Unrotate(p.Spin)
		momentum := f.Inertia.Apply(spin) // the most ω² that its size and the energy allow
		rate2 = geom.Larger(rate2, math.Abs((low+high)*spin.Dot(momentum)-low*high*momentum.Len2()))
		if gain > 0 { // as it turns, the torque comes to act about its lightest axis
			now := 2 * f.inverse.Apply(p.Orientation.Unrotate(torque)).Len()
			turn := (math.Sqrt(rate2) + now*while) * while
			gain = geom.Smaller(gain, now+gain*turn/2)
		}
	}
	rate := math.Sqrt(rate2) + gain*while + b.DriftSpinOf(i).Len()
	return rate * b.Motion[i].Radius, (2*rate*rate + gain) * b.Motion[i].Radius
}

// DriftSpinOf is DriftOf for body i's angular velocity.
func (b *Set) DriftSpinOf(i int32) vec {
	if !b.states[i].All(Drifting | Spinning) {
		return vec{}
	}
	return b.Path[i].DriftSpin
}

package body

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// top is what the free rotation of a solid needs of its inertia. With the inverse tensor written as
// c·1 + D, where c is its middle eigenvalue, D has the eigenvalues under, 0 and over.
type top struct {
	under, over float64
	symmetric   bool // one of those is 0 too
}

// findTop must follow the inverse tensor and its middle eigenvalue, which it makes exact for a symmetric top.
func (f *Form) findTop(low, high float64) {
	distinct := low
	if high-f.middleInverse > f.middleInverse-low {
		distinct = high
	}
	double := (f.inverse.Trace() - distinct) / 2
	rest, symmetric := f.inverse.AddScaled(geom.Uniform(1), -double), true
	for _, axis := range [...]vec{{X: 1}, {Y: 1}, {Z: 1}} {
		column := rest.Apply(axis)
		symmetric = symmetric && rest.Apply(column).AddScaled(column, double-distinct).Len() <= evenInertia*double*math.Abs(distinct-double)
	}
	if symmetric {
		f.middleInverse, low, high = double, min(double, distinct), max(double, distinct)
	}
	f.top = &top{low - f.middleInverse, high - f.middleInverse, symmetric}
}

// tumbleSmoothly is tumble for a solid, whose impacts are the roots of gaps: its orientation must not jump
// as the count of steps changes, so they are of a fixed length, with a remainder. A symmetric top needs none.
func (f *Form) tumbleSmoothly(orientation quat, turn vec) quat {
	rest, own := f.inverse.AddScaled(geom.Uniform(1), -f.middleInverse), orientation.Unrotate(turn)
	if f.top.symmetric {
		return orientation.Turn(orientation.Rotate(rest.Apply(own))).Turn(turn.Scale(f.middleInverse))
	}
	// Energy and |L| make this a constant of the motion. It bounds both |D·L| and the rate of a small wobble.
	size := math.Sqrt(max(0, (f.top.under+f.top.over)*own.Dot(rest.Apply(own))-2*f.top.under*f.top.over*own.Len2()))
	share := max(maxCoastTurn/size, 1.0/maxCoastSteps)
	for left := 1.0; left > 0; left -= share {
		cayley := midpointTurn(&rest, own.Scale(min(share, left)))
		orientation, own = orientation.Mul(cayley), cayley.Unrotate(own)
	}
	return orientation.Turn(turn.Scale(f.middleInverse))
}

// PartAt returns a part of body i, which for a sphere is the whole of it.
func (b *Set) PartAt(i, part int32) Part {
	if b.states[i]&Compound == 0 {
		return Part{Radius: b.Motion[i].Radius, Turn: geom.Identity}
	}
	return b.Label[i].Form.Parts[part]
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
	rate, gain := p.Spin.Len(), 2*b.AngularVelocity(i, p.Orientation, forces.Add(contacts)).Len()
	if f := b.Label[i].Form; b.states[i]&Uneven != 0 {
		low, high := 0.0, b.Inertial[i].InvInertia
		if f.top != nil {
			low = f.middleInverse + f.top.under
		}
		momentum := b.AngularMomentum(i, p.Orientation, p.Spin) // the most ω² that its size and the energy allow
		rate = max(rate, math.Sqrt(math.Abs((low+high)*p.Spin.Dot(momentum)-low*high*momentum.Len2())))
	}
	rate += gain*while + b.DriftSpinOf(i).Len()
	return rate * b.Motion[i].Radius, (2*rate*rate + gain) * b.Motion[i].Radius
}

// DriftSpinOf is DriftOf for body i's angular velocity.
func (b *Set) DriftSpinOf(i int32) vec {
	if !b.states[i].All(Drifting | Spinning) {
		return vec{}
	}
	return b.Path[i].DriftSpin
}

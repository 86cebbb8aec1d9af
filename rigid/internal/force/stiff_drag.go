package force

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
)

// A bubble or a grain of silt loses its speed to drag in microseconds, and substeps that short would
// take hours. So the part γ of a body's drag rate that the substep cannot follow is taken
// exponentially, by Cox and Matthews's second-order rule. With a₀ and a₁ the accelerations at the
// start and at the first guess of the end,
//
//	Δx = v₀·h + h²·φ₂·a₀,   Δv = h·φ₁·a₀ + h·φ₂·(a₁ − a₀ + γ·guessed Δv).
//
// At γ = 0 that is Verlet's method, and at any γ the terminal velocity is exact.

// damping is that part for one body.
type damping struct{ linear, angular decay }

// decay holds a rate γ, and for z = γ·h the weights φ₁ = (1 − e⁻ᶻ)/z and φ₂ = (1 − φ₁)/z.
type decay struct{ rate, first, second float64 }

func newDecay(rate, h float64) decay {
	z := rate*h - 2*MaxPhase // the step follows this much by itself
	if z < 1e-6 {
		return decay{0, 1, 0.5}
	}
	first := -math.Expm1(-z) / z
	return decay{z / h, first, (1 - first) / z}
}

func (d decay) correction(start, end, guessed vec, h float64) vec {
	return end.Sub(start).AddScaled(guessed, d.rate).Scale(h * d.second)
}

func (s *Stage) isDamped(rank int) bool {
	return len(s.damped) > 0 && s.damped[rank].linear.rate+s.damped[rank].angular.rate > 0
}

// startStiffDrag replaces Verlet's first guess where drag is too stiff for it.
func (s *Stage) startStiffDrag(start []change) {
	h := s.Clock.Length
	if len(s.Fluids) == 0 || s.Clock.Division < MaxDragDivision {
		return
	}
	for k, i := range s.forced {
		rates := s.fluidRatesOf(i, h)
		if s.Bodies.Is(i, body.Compound) { // the drag on its parts turns it too
			rates.angular += rates.linear
		}
		d, a := damping{newDecay(rates.linear, h), newDecay(rates.angular, h)}, &start[k]
		s.damped = append(s.damped, d)
		s.change[k] = change{
			a.velocity.Scale(h * h * d.linear.second), a.velocity.Scale(h * d.linear.first),
			a.momentum.Scale(h * h * d.angular.second), a.momentum.Scale(h * d.angular.first),
		}
	}
}

func (s *Stage) finishStiffDrag(start, end []change) {
	h := s.Clock.Length
	for k, d := range s.damped {
		if c, t, i := &s.change[k], &s.trial[k], s.forced[k]; s.isDamped(k) {
			c.velocity = c.velocity.Add(d.linear.correction(start[k].velocity, end[k].velocity, t.Velocity.Sub(s.Bodies.Motion[i].Velocity), h))
			c.momentum = c.momentum.Add(d.angular.correction(start[k].momentum, end[k].momentum, t.momentum.Sub(s.Bodies.Spin[i].Momentum), h))
		}
	}
}

// YieldOf returns the shares of a steady force, and of a torque, that stiff drag leaves to change
// body i's momentum in this substep. They are 1 for all other bodies.
func (s *Stage) YieldOf(i int32) (linear, angular float64) {
	if len(s.damped) == 0 || !s.Bodies.Is(i, body.Forced) {
		return 1, 1
	}
	d := &s.damped[s.rank[i]]
	return d.linear.first, d.angular.first
}

// SupportOf returns the acceleration and the torque that a held body would have from its contacts and ties, were they to go
// on pushing as they did.
func (s *Stage) SupportOf(i int32) (accel, torque vec) {
	linear, angular := s.YieldOf(i)
	return s.Bodies.Path[i].Support.Scale(linear), s.Bodies.Path[i].SupportTorque.Scale(angular)
}

// StiffRate returns γ for body i, which may be −1 for none.
func (s *Stage) StiffRate(i int32) float64 {
	if len(s.damped) == 0 || i < 0 || !s.Bodies.Is(i, body.Forced) {
		return 0
	}
	return s.damped[s.rank[i]].linear.rate
}

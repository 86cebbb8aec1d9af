package force

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/geom"
)

// tableau is an explicit Runge-Kutta method, in Butcher's notation.
type tableau struct {
	stages  [][]float64 // each stage's weights of the slopes before it; they add up to its time
	weights []float64
}

var (
	euler = tableau{[][]float64{{}}, []float64{1}}
	rk4   = tableau{[][]float64{{}, {0.5}, {0, 0.5}, {0, 0, 1}}, []float64{1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6}}

	fifthOrder    = []float64{35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84}
	dormandPrince = tableau{[][]float64{
		{},
		{1.0 / 5},
		{3.0 / 40, 9.0 / 40},
		{44.0 / 45, -56.0 / 15, 32.0 / 9},
		{19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
		{9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
		fifthOrder,
	}, fifthOrder}

	// The fifth-order weights less the fourth-order ones.
	dormandPrinceError = []float64{71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40}
)

func (s *Stage) rungeKutta(t *tableau) {
	s.clearTally()
	for stage, weights := range t.stages {
		s.findSlopes(stage, s.combine(weights), freshPulls)
		if stage < len(t.weights) {
			s.countApplied(t.weights[stage])
			s.countPower(t.weights[stage], 0)
		}
	}
	s.combine(t.weights)
}

// combine makes the state being tried a weighted sum of the slopes, and returns its time.
func (s *Stage) combine(weights []float64) (time float64) {
	for k := range s.change {
		s.weigh(&s.change[k], k, weights)
	}
	for _, weight := range weights {
		time += weight * s.Clock.Length
	}
	return time
}

// weigh gives sum the change of the kth body for some weights of its slopes.
func (s *Stage) weigh(sum *change, k int, weights []float64) {
	var shift, velocity, turn, momentum vec
	for stage, weight := range weights {
		slope, time := &s.slopes[stage][k], weight*s.Clock.Length
		shift, velocity = shift.AddScaled(slope.shift, time), velocity.AddScaled(slope.velocity, time)
		turn, momentum = turn.AddScaled(slope.turn, time), momentum.AddScaled(slope.momentum, time)
	}
	sum.set(shift, velocity, turn, momentum)
}

const (
	trialSafety   = 0.9  // of the substep that the error estimate allows
	maxTrialRatio = 5    // between one substep and the next
	heldTolerance = 1e-6 // the least, while a contact or a link bears a load: their solve is of second order, and errs by more
	minTrialStep  = 1e-9 // of a step: across a jump in a force, no length would satisfy the estimate
)

// adaptiveRungeKutta shortens the substep until Dormand and Prince's estimate of its error is
// within the tolerance, and suggests the next one.
func (s *Stage) adaptiveRungeKutta() {
	longest := s.Clock.Length
	if s.trialLength == 0 {
		s.trialLength = longest
	}
	for {
		s.Clock.Length = clock.EvenShare(longest, s.trialLength)
		s.rungeKutta(&dormandPrince)
		excess := s.errorShare()
		ratio := geom.Larger(1.0/maxTrialRatio, geom.Smaller(trialSafety*math.Pow(excess, -0.2), maxTrialRatio))
		if math.IsNaN(excess) {
			ratio = 1.0 / maxTrialRatio
		}
		shortest := minTrialStep * s.Clock.Step
		if accepted := excess <= 1 || s.trialLength <= shortest; accepted {
			s.Clock.Pace = math.Min(s.Clock.Pace, s.trialLength)
			if ratio < 1 || s.Clock.Length*ratio > s.trialLength {
				s.trialLength = math.Max(s.Clock.Length*ratio, shortest)
			}
			return
		}
		s.trialLength = math.Max(s.Clock.Length*ratio, shortest)
	}
}

// errorShare returns the largest estimated error as a share of what is allowed. Errors are
// compared, as speeds, with the highest speed of any body. What rounding of the positions explains
// is always allowed.
func (s *Stage) errorShare() float64 {
	h := s.Clock.Length
	var fastest float64
	tolerance := math.Max(s.Tolerance, 4*geom.Epsilon)
	for k, i := range s.forced {
		if s.Bodies.Is(i, body.Held) {
			tolerance = math.Max(tolerance, heldTolerance)
		}
		t := &s.trial[k] // the last stage is the result
		fastest = math.Max(fastest, math.Max(s.Bodies.SurfaceSpeed2(i, t.Velocity, t.Spin), s.change[k].velocity.Len2()))
	}
	allowed, worst := tolerance*math.Sqrt(fastest), 0.0
	for k, i := range s.forced {
		var e change
		s.weigh(&e, k, dormandPrinceError)
		m := &s.Bodies.Motion[i]
		size := max(e.velocity.Len(), e.shift.Len()/s.Clock.Step, e.momentum.Len()*s.Bodies.Inertial[i].InvInertia*m.Radius)
		rounding := geom.Epsilon * (m.Position.Len() + m.Radius) / math.Max(h, s.Clock.Pace)
		worst = math.Max(worst, size/(allowed+rounding))
	}
	return worst
}

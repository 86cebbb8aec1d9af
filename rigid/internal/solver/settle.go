package solver

import "github.com/carom-sim/carom/rigid/internal/geom"

// Budget says how far a solve goes. Its speeds are errors in the rows' velocities, as a root mean square
// that is weighted by their masses.
type Budget struct {
	Work   float64 // multiplications, for Newton's method; 0 for sweeps alone
	Exact  float64 // sweeps stop at this speed
	Enough float64 // Newton's method stops at this one

	// Brisk has it start after fewer sweeps, and take its result as final. That suits rows that are slow
	// for their unequal masses or their loops, and not for being redundant.
	Brisk bool
	Share float64 // if so, with Enough and in place of Exact: of the system's energy, that a sweep may still change
}

// lostInRounding is the share of the rows' impulses, as an energy, that no solve can resolve.
const lostInRounding = 1e-30

// Settle is Solve for rows that sweeps may be slow over. It returns its effort in sweeps.
func (s *System) Settle(sweeps int, budget Budget) (effort int) {
	switch {
	case !s.NeedsTensors():
		return Iterate(s.loosely(0), Velocities, sweeps, geom.Never)
	case budget.Brisk:
		return s.settleBriskly(sweeps, &budget)
	case budget.Exact == 0:
		return s.Solve(sweeps)
	}
	var mass, rounding float64
	for id := ^RowID(len(s.Levers) - 1); id < RowID(len(s.Rows)); id++ {
		r := s.Row(id)
		mass, rounding = mass+r.normalMass, rounding+lostInRounding*r.NormalImpulse*r.NormalImpulse/r.normalMass
	}
	for k := range s.Axes {
		rounding += lostInRounding * s.Axes[k].Impulse * s.Axes[k].Impulse * s.Axes[k].mobility
	}
	s.exact = mass*budget.Exact*budget.Exact + rounding
	exact := judged{s}
	effort = Iterate(exact, Velocities, min(sweeps, firstSweeps), geom.Never)
	if effort < min(sweeps, firstSweeps) || effort == sweeps && budget.Work == 0 {
		return effort
	}
	affordable := s.newton.prepare(s, budget.Work)
	if affordable {
		enough := mass*budget.Enough*budget.Enough + rounding
		s.newton.solve(s, enough, 1e-4*enough, firstStiffness, maxRounds)
		sweeps = min(sweeps, effort+firstSweeps)
	}
	return effort + s.newtonEffort(&budget) + Iterate(exact, Velocities, sweeps-effort, geom.Never)
}

// While bodies move, a brisk solve may leave these shares of the energy of their motion and of its impulses.
// The second counts only up to a share of the first, so that what comes to rest is solved in full.
const (
	motionShare  = 1e-12
	impulseShare = 1e-9
	restingShare = 1e-4
)

func (s *System) settleBriskly(sweeps int, budget *Budget) (effort int) {
	if s.hasOnlyAxes() && s.isPlain() {
		return s.SolveTies(sweeps)
	}
	loose := s.loosely(budget.Enough)
	effort = Iterate(loose, Velocities, min(sweeps, 2*briskSweeps), geom.Never)
	if effort < min(sweeps, 2*briskSweeps) {
		return effort
	}
	n := &s.newton
	if n.failed { // on much the same rows
		return effort
	}
	affordable := n.prepare(s, budget.Work)
	if affordable {
		enough := budget.Share*n.energy + loose.allowance(n.energy)
		n.solve(s, enough, 1e-2*enough, firstStiffness, briskRounds+2)
		sweeps = 0
	}
	return effort + s.newtonEffort(budget) + Iterate(loose, Velocities, max(sweeps-effort, 2), geom.Never)
}

// lenient is a system whose sweeps stop at a change that its motion, which is twice an energy, allows.
type lenient struct {
	*System
	motion, least float64
}

// loosely returns the system as such a one, for which an error of some speed will do too.
func (s *System) loosely(speed float64) *lenient {
	loose := &s.lenient
	*loose = lenient{System: s, motion: s.motion()}
	for k := 0; speed > 0 && k < len(s.Own); k++ {
		loose.least += speed * speed / s.Own[k].InvMass
	}
	return loose
}

func (l *lenient) allowance(impulses float64) float64 {
	return l.least + motionShare*l.motion + min(impulseShare*impulses, restingShare*l.motion)
}

func (l *lenient) Begin(mode Mode) (energy, enough float64) {
	energy, _ = l.System.Begin(mode)
	return energy, l.allowance(max(energy-l.motion, 0))
}

func (s *System) newtonEffort(budget *Budget) (sweeps int) {
	return int((budget.Work-s.newton.work)/sweepWork) / (len(s.Rows) + len(s.Levers) + len(s.Pins) + len(s.Axes))
}

// judged is a system whose sweeps stop at its exact change.
type judged struct{ *System }

func (j judged) Begin(mode Mode) (energy, enough float64) {
	j.System.Begin(mode)
	return 0, j.exact
}

// sweepWork is about how many multiplications take as long as the sweep of one row.
const sweepWork = 100

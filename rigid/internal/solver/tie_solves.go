package solver

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// Ties that have been started are solved here: within the sweeps of a whole system, or alone.

// beginTies is their part of Begin.
func (s *System) beginTies() (energy float64) {
	for k := range s.Axes {
		a := &s.Axes[k]
		a.last, energy = a.Impulse, energy+a.Impulse*a.Impulse*a.mobility
	}
	for _, i := range s.bodies {
		if b := &s.Bodies[i]; b.InvInertia > 0 {
			energy += b.Spin.Len2() / b.InvInertia
		}
	}
	return energy
}

// sweepAxes sweeps the axes that have bounds, which lets them leave one.
func (s *System) sweepAxes(weight float64) (change float64) {
	t := &s.Ties
	for k := range t.Axes {
		a := &t.Axes[k]
		a.Impulse, a.last = a.Impulse+weight*(a.Impulse-a.last), a.Impulse
		if !a.acts() || t.isDirect && a.locked() {
			continue
		}
		impulse := geom.Larger(a.Low, geom.Smaller(a.Impulse-s.Excess(a)/a.mobility, a.High))
		added := impulse - a.Impulse
		a.Impulse, change = impulse, change+added*added*a.mobility
		s.PushAxis(a, added)
	}
	return change
}

// solveAxes solves at once for all the axes that are at no bound, with those of levers if asked.
func (s *System) solveAxes(levers bool) (change float64) {
	if len(s.Axes) == 0 || !s.isDirect {
		return 0
	}
	for k := len(s.Axes) - 1; levers && k >= 0 && s.Axes[k].lever != nil; k-- {
		a := &s.Axes[k]
		a.Speed, a.Impulse, a.Low, a.High = a.lever.Speed, a.lever.NormalImpulse, a.lever.Least, geom.Never
	}
	for clips, clipped := 0, true; clipped && clips < maxClips; clips++ {
		var added float64
		added, clipped = s.solveFreeAxes()
		change += added
	}
	for k := len(s.Axes) - 1; levers && k >= 0 && s.Axes[k].lever != nil; k-- {
		a := &s.Axes[k]
		a.lever.NormalImpulse, a.Impulse, a.Low, a.High = a.Impulse, 0, 0, 0
	}
	return change
}

// solveFreeAxes brings the axes that are within their bounds to their targets, or as far as the first bound.
func (s *System) solveFreeAxes() (change float64, clipped bool) {
	t, e := &s.Ties, &s.direct
	for k := range t.Axes {
		a := &t.Axes[k]
		free := a.acts() && a.Meets()
		t.factored, a.free = t.factored && a.free == free, free
	}
	if !t.factored {
		e.factor(s, solving)
		t.factored = true
	}
	for k := range e.pivots {
		p := &e.pivots[k]
		p.value = -s.Excess(&t.Axes[p.axis])
	}
	change, fights := e.solve(t)
	share, first, bound := 1.0, (*Axis)(nil), 0.0
	for k := range e.pivots {
		a, added := &t.Axes[e.pivots[k].axis], e.pivots[k].value
		if next := a.Impulse + share*added; next < a.Low || next > a.High {
			first, bound = a, geom.Larger(a.Low, geom.Smaller(next, a.High))
			share = (bound - a.Impulse) / added
		}
	}
	if fights >= 0 && first == nil { // nothing can give way, so it goes without
		t.Axes[fights].redundant = true
		return 0, true
	}
	for k := range e.pivots {
		a, added := &t.Axes[e.pivots[k].axis], share*e.pivots[k].value
		a.Impulse += added
		s.PushAxis(a, added)
	}
	if first != nil {
		first.Impulse = bound
	}
	return change * share * share, first != nil
}

// tiesAlone is a system as if it had no contacts.
type tiesAlone System

func (t *tiesAlone) Begin(Mode) (energy, enough float64) {
	s := (*System)(t)
	store.Resize(&s.last, len(s.Own))
	s.energy = s.beginTies() + s.motion()
	return 0, s.energy * tiesShare
}

// tiesShare is converged for the ties alone. The sweep after a direct solve finds only its rounding.
const tiesShare = 1e-20

func (t *tiesAlone) Sweep(weight float64) float64 {
	s := (*System)(t)
	s.extrapolate(weight)
	return s.sweepAxes(weight) + s.solveAxes(false)
}

func (t *tiesAlone) End() {}

// SolveTies is Solve for the ties alone.
func (s *System) SolveTies(sweeps int) (taken int) {
	if s.isPlain() {
		s.solveFreeAxes()
		return 1
	}
	return Iterate((*tiesAlone)(s), Velocities, sweeps, geom.Never)
}

// isPlain reports whether the ties are sound and have no bounds, so that one elimination solves them.
func (t *Ties) isPlain() bool {
	for k := range t.Axes {
		if a := &t.Axes[k]; a.acts() && !a.locked() {
			return false
		}
	}
	return len(t.Axes) > 0 && t.isDirect && t.sound
}

// Direct reports whether the ties are solved at once, and not by sweeps.
func (s *System) Direct() bool { return s.isDirect && len(s.Pins) == 0 }

// Sound reports whether no lock is anywhere near redundant. The ties must have been started.
func (t *Ties) Sound() bool { return t.sound }

// Looped reports whether the first so many ties close a loop. They must have been started.
func (s *System) Looped(ties int) bool {
	o := &s.direct.order
	if !o.looped || ties == len(s.list) {
		return o.looped
	}
	o.part(s)
	for k := range int32(ties) {
		if o.join(s, k) {
			return true
		}
	}
	return false
}

// TakeEffort returns what factoring has cost since it was last called, in sweeps of one row.
func (t *Ties) TakeEffort() (effort int) {
	effort, t.work = int(t.work/sweepWork), 0
	return effort
}

// ShareLoads spreads the impulses over the redundant axes too, as joints of like stiffness would. It
// leaves the bodies alone, and ends the solve.
//
// With A = J·W·Jᵀ and D its diagonal, ε·(A + ε·D)⁻¹·D keeps the part of the impulses that moves
// nothing, and next to none of the rest.
func (s *System) ShareLoads() {
	t, e := &s.Ties, &s.direct
	idle := func(a Axis) bool { return a.redundant && a.mobility > 0 }
	if !t.isDirect || t.Soft || !slices.ContainsFunc(t.Axes, idle) {
		return
	}
	for k := range t.Axes {
		t.Axes[k].free = t.Axes[k].locked() && t.Axes[k].mobility > 0
	}
	e.factor(s, sharing)
	t.factored = false
	for k := range e.pivots {
		e.pivots[k].value = t.Axes[e.pivots[k].axis].Impulse
	}
	for range 3 {
		for k := range e.pivots {
			e.pivots[k].value *= t.softness() * e.pivots[k].own
		}
		e.solve(t)
	}
	for k := range e.pivots {
		t.Axes[e.pivots[k].axis].Impulse -= e.pivots[k].value
	}
}

// softness is the ε of ShareLoads.
func (t *Ties) softness() float64 { return max(1e-8, t.leastPivot()) }

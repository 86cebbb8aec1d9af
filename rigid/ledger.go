package rigid

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/ledger"
)

// Ledger says where a world's energy has gone since time 0, in joules. The change in [Totals.Energy]
// is Supplied − Impacts − Friction − Damping + Error.
type Ledger struct {
	// Supplied is the work of applied forces, moving obstacles, buoyancy and flow, and the energy of
	// edits and of bodies that come and go.
	Supplied float64

	Impacts  float64 // lost in impacts, with their friction, and in links that snap taut or loops that lock
	Friction float64 // lost in lasting contact
	Damping  float64 // lost to dampers and drag
	Error    float64 // what nothing accounts for: the method's own error

	// ErrorShare is the range over which Error has wandered, as a share of the energy in play, from 0
	// to 1. That energy is the most that motion and springs have held, or else all that was lost.
	// Any fall in the sum of the losses counts as error here, unless a loop has locked.
	ErrorShare float64
}

// Ledger returns the account of the world's energy. It costs as much as [World.Totals].
func (w *World) Ledger() Ledger {
	if w.clock.Taken == 0 {
		return Ledger{}
	}
	w.ready()
	book, e := w.book, w.measure()
	book.EndEdit(e)
	book.Observe(e)
	return Ledger{book.Supplied, book.Impacts, book.Friction, book.Damping, book.Error(e), book.ErrorShare(e)}
}

// Substeps returns the number of substeps taken, leaving out those that were tried again.
func (w *World) Substeps() int { return w.clock.Taken }

// jitter is how far rounding, and what the repair leaves, may move a body at rest in a step, in radii.
const jitter = 1e-9

// measure finds the energy of the world between substeps.
func (s *stages) measure() (e ledger.Energy) {
	b, potential := &s.bodies, 0.0
	for i := range b.Len() {
		if b.Buried(i) {
			continue
		}
		m, mass := &b.Motion[i], b.Label[i].Mass
		weight := mass * b.Gravity.Dot(m.Position)
		e.Lively += mass * m.Velocity.Len2() / 2
		if spin := &b.Spin[i]; b.Is(i, body.Spinning|body.Forced) {
			e.Lively += spin.Momentum.Dot(b.AngularVelocity(i, spin.Orientation, spin.Momentum)) / 2
		}
		potential, e.Largest, e.Lift = potential-weight, e.Largest+math.Abs(weight), e.Lift+mass*m.Radius
		e.Jitter += mass * m.Radius * m.Radius
	}
	e.Jitter *= jitter * jitter / (s.clock.Step * s.clock.Step)
	e.Yielding = s.joints.AnySoft()
	attraction, lift := s.forces.GravitationEnergy()
	e.Lively += s.forces.SpringEnergy()
	e.Total, e.Largest, e.Lift = e.Lively+potential+attraction, e.Largest+e.Lively-attraction, e.Lift*b.GravitySize+lift
	return e
}

// beginEdit comes before anything that may change the energy by hand.
func (w *World) beginEdit() {
	w.ready()
	if w.clock.Taken > 0 && !w.book.Edited() {
		w.book.BeginEdit(w.measured())
	}
	w.known = false
	if !w.apart {
		w.dissolveCorner()
	}
}

// measured is measure, worked out once for each state.
func (w *World) measured() ledger.Energy {
	if !w.known {
		w.last, w.known = w.measure(), true
	}
	return w.last
}

// measuredAtEnd is measured for a try that has yet to stand, with obstacles where they are at its end.
func (w *World) measuredAtEnd() ledger.Energy {
	start := w.clock.Time
	w.clock.Time += w.clock.Length
	e := w.measured()
	w.clock.Time = start
	return e
}

// bookEdits opens the account at time 0, or books the edits since the last substep.
func (w *World) bookEdits() {
	if w.clock.Taken == 0 {
		w.book.Open(w.measured())
	} else if w.book.Edited() {
		w.book.EndEdit(w.measured())
	}
}

// A world of more than observedBodies is observed for the ledger once in observeInterval substeps.
const (
	observedBodies  = 64
	observeInterval = 16
)

func (w *World) observe() {
	if w.known || w.bodies.Count <= observedBodies || w.clock.Substeps%observeInterval == 0 && w.forces.Constant == 0 ||
		w.clock.Substeps%(observeInterval*observeInterval) == 0 {
		w.book.Observe(w.measured())
	}
}

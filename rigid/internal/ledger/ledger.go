// Package ledger accounts for a world's energy.
//
// Each stage books the work that it does, from its own impulses and velocities. What is left of the
// change in energy is the method's error, which pace controls. Nothing here changes the motion.
package ledger

import "math"

// Work is energy that was supplied, or lost in three ways. As a rate it is a power.
type Work struct{ Supplied, Impacts, Friction, Damping float64 }

// Add adds other, times a factor.
func (w *Work) Add(other *Work, factor float64) {
	w.Supplied, w.Impacts = w.Supplied+other.Supplied*factor, w.Impacts+other.Impacts*factor
	w.Friction, w.Damping = w.Friction+other.Friction*factor, w.Damping+other.Damping*factor
}

// Lost returns the sum of the losses.
func (w *Work) Lost() float64 { return w.Impacts + w.Friction + w.Damping }

// Net returns the change of energy that the work explains.
func (w *Work) Net() float64 { return w.Supplied - w.Lost() }

// Energy is that of a world between substeps.
type Energy struct {
	Total   float64
	Lively  float64 // kinetic, and stored in springs
	Lift    float64 // what would raise every body by its radius
	Largest float64 // the sum of the sizes of Total's terms, which sets its rounding
	Jitter  float64 // what bodies that springs or ties hold at rest may have from rounding

	Yielding bool // a loop has locked, and its springs may give back what has been booked as lost
}

// Rounding returns the change of energy that may be only that.
func (e *Energy) Rounding() float64 { return 1e-14*e.Largest + e.Jitter }

// Book is the account of one world. It is copied by assignment.
type Book struct {
	Substep Work // booked in this substep
	Work         // in all those before

	opening   float64 // the energy at time 0
	liveliest float64
	mostLost  float64
	low, high float64 // of the error

	edited bool    // the world has been edited since the last substep...
	before float64 // ...when it had this energy
}

// Open starts the account from an energy.
func (b *Book) Open(e Energy) { *b = Book{opening: e.Total, liveliest: e.Lively} }

// Edited reports whether an edit is waiting to be booked.
func (b *Book) Edited() bool { return b.edited }

// BeginEdit notes the energy before an edit.
func (b *Book) BeginEdit(e Energy) { b.edited, b.before = true, e.Total }

// EndEdit books what edits have changed as supplied.
func (b *Book) EndEdit(e Energy) {
	if b.edited {
		b.Supplied, b.edited = b.Supplied+e.Total-b.before, false
	}
}

// Post closes the substep's account.
func (b *Book) Post() {
	b.Work.Add(&b.Substep, 1)
	b.Substep = Work{}
}

// Error returns the part of the change in energy that no stage has booked.
func (b *Book) Error(e Energy) float64 { return e.Total - b.opening - b.Net() }

// Sources returns the size of the energy that the world began with, and of what it has been supplied.
func (b *Book) Sources() float64 { return math.Abs(b.opening) + math.Abs(b.Supplied) }

// Observe notes the energy between substeps. What has been lost can never come back, so any that a stage has booked
// as given back counts as error too.
func (b *Book) Observe(e Energy) {
	if e.Yielding || b.Lost() > b.mostLost {
		b.mostLost = b.Lost()
	}
	err := b.Error(e) + (b.mostLost - b.Lost())
	b.liveliest, b.low, b.high = max(b.liveliest, e.Lively), min(b.low, err), max(b.high, err)
}

// InPlay returns the scale against which errors are judged: the most energy that motion and springs
// have held, or all that has been lost if that is more.
func (b *Book) InPlay() float64 { return max(b.liveliest, b.Lost()) }

// ErrorShare returns the range of the errors observed, as a share of the energy in play. For bodies
// at rest under gravity that would be a share of nothing, so it is at least their lift.
func (b *Book) ErrorShare(e Energy) float64 {
	if b.high-b.low <= e.Rounding() {
		return 0
	}
	return (b.high - b.low) / max(b.InPlay(), e.Lift, b.high-b.low)
}

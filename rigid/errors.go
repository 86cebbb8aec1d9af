package rigid

import (
	"errors"
	"fmt"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/ledger"
)

// ErrNotFound is returned for a handle that is zero, or whose object has been removed.
var ErrNotFound = errors.New("no such object in this world")

// FieldError reports a value that a definition cannot have.
type FieldError struct {
	Field   string // as in the Go struct, such as "Radius" or "Parts[2].Mass"
	Problem string // such as "must be above 0, not -1"
}

func (e *FieldError) Error() string { return e.Field + " " + e.Problem }

// DivergedError reports a run that has left the finite numbers, or whose error has
// blown up until it can hardly be followed. The world cannot go on.
type DivergedError struct {
	Body BodyID
	Name string
	Time float64
	Cure string // what is likely to help
}

func (e *DivergedError) Error() string {
	return fmt.Sprintf("the motion of body %q grew without bound at time %.6g s: %s", e.Name, e.Time, e.Cure)
}

// failFor stops the run because body i has diverged. It does nothing for −1.
func (w *World) failFor(i int32) {
	if i < 0 {
		return
	}
	cure := "look for a force, a stiffness or a speed that is far too large, or a link that holds two bodies in an overlap"
	if w.forces.Method.Textbook() {
		cure = "take a shorter step, or the verlet integrator, which subdivides where forces are stiff"
	}
	l := &w.bodies.Label[i]
	w.failure = &DivergedError{BodyID{l.ID}, l.Name, w.clock.Time + w.clock.Length, cure}
}

// runawayEffort is what a body may cost in a step before the run is suspected: about 500 events.
const runawayEffort = 10_000

// failForRunaway stops a run whose motion is all but wholly error, once that has made it dear. Each step would cost
// more than the last, long before any number overflowed.
func (w *World) failForRunaway() {
	b := &w.bodies
	if w.apart || w.hold.Needs.Effort*w.clock.Division < runawayEffort*b.Count {
		return
	}
	fastest, most := int32(-1), 1.0 // in radii a step
	for i := range b.Len() {
		if speed := b.Motion[i].Velocity.Len() * w.clock.Step / b.Motion[i].Radius; speed > most && !b.Is(i, body.Gone) {
			fastest, most = i, speed
		}
	}
	if fastest < 0 {
		return
	}
	if e := w.measured(); isAllError(e, w.book.Error(e), w.book.Sources()) {
		w.failFor(fastest)
	}
}

// isAllError reports whether the method has made all of the motion, and that dwarfs every other energy.
func isAllError(e ledger.Energy, err, sources float64) bool {
	potential := e.Largest - e.Lively
	return err > 0.999*e.Lively+1000*e.Lift+100*(potential+sources)
}

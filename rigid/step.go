package rigid

import (
	"fmt"
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// Step takes one step. Its error is a *[DivergedError] or a *[ValueError], after which the world cannot go on, or that
// of a body which an emitter could not add.
func (w *World) Step() error {
	err := w.advanceBy(w.settings.Step)
	if err == nil {
		w.clock.EndStep()
	}
	return err
}

// StepWithin takes one whole step if that ends by time, give or take rounding, and reports whether
// it did. To sample a run without changing it, call this until it returns false, and then call
// [World.RunTo] on a clone.
func (w *World) StepWithin(time float64) (bool, error) {
	if !(w.clock.NextStepEnd() <= time+w.clock.Slack()) {
		return false, w.failure
	}
	err := w.Step()
	return err == nil, err
}

// RunTo takes whole steps, and then a shorter one if that is needed to end exactly at time.
// It does nothing if that time has passed.
func (w *World) RunTo(time float64) (err error) {
	if math.IsNaN(time) || math.IsInf(time, 0) {
		return &FieldError{"time", fmt.Sprintf("must be finite, not %v", time)}
	}
	for more := true; more; {
		more, err = w.StepWithin(time)
		if err != nil {
			return err
		}
	}
	c := &w.clock
	if left := time - c.Time; left > c.Slack() {
		err = w.advanceBy(left)
		if err != nil {
			return err
		}
		c.Time = time
		c.Restart()
	} else if left >= -c.Slack() {
		c.Time = time
	}
	return nil
}

func (w *World) advanceBy(length float64) error {
	if w.failure != nil {
		return w.failure
	}
	if w.settings.Step == 0 {
		return &FieldError{"Step", "is 0: make worlds with NewWorld"}
	}
	w.ready()
	w.byKind, w.clock.Elapsed = w.byKind[:0], 0
	w.apart = w.advanceCorner(length)
	var err error
	for left, taken := length, 0.0; left > 0 && err == nil; left -= taken {
		taken, err = w.substep(left)
	}
	if w.apart {
		w.apart = false
		w.bookEdits()
		w.rejoinCorner()
		w.observe()
		w.reportImpacts()
	}
	if err != nil {
		w.clock.Restart()
		return err
	}
	if w.tally.On {
		w.tally.EndStep(length)
	}
	w.clock.Steps++
	return nil
}

// HighestFrequency returns a bound on the rate, in 1/s, at which springs, drag, close orbits and varying forces act
// now. A textbook integrator needs a step well under its inverse.
func (w *World) HighestFrequency() float64 {
	w.ready()
	w.joints.LocateAll()
	return w.forces.Rate(geom.Never)
}

package instruments

import "github.com/carom-sim/carom/rigid"

// Replay runs the last step again, to see a moment within it.
type Replay struct {
	before, trial *rigid.World
}

// Keep notes the world from which the next step starts.
func (r *Replay) Keep(w *rigid.World) {
	if r.before == nil {
		r.before, r.trial = new(rigid.World), new(rigid.World)
	}
	r.before.CopyFrom(w)
}

// Before returns the world that was kept, or nil unless w is at most one step after it.
func (r *Replay) Before(w *rigid.World) *rigid.World {
	if r.before == nil {
		return nil
	}
	if span := w.Time() - r.before.Time(); span <= 0 || span > 1.001*r.before.Settings().Step {
		return nil
	}
	return r.before
}

// At returns the world at a time within the step, which is good until the next call.
func (r *Replay) At(time float64) *rigid.World {
	r.trial.CopyFrom(r.before)
	_ = r.trial.RunTo(time) // the run has been through this step, and reported any error
	return r.trial
}

// Package timeline runs a world so that any earlier moment can be had again, bit for bit. It keeps
// clones as keyframes, and a log of what was done to the world between them.
package timeline

import (
	"slices"

	"github.com/carom-sim/carom/rigid"
)

// Action is something done to a running world.
type Action struct {
	Time float64
	// Apply is called again on every replay, so it must depend only on the world and on values
	// that never change.
	Apply func(*rigid.World) error
	Note  any // the caller's own; a Moment carries that of the last action before it
}

// Log lists actions in time order. A Log is never changed in place, so it can be kept for undo.
type Log []*Action

// Timeline is a world, its past and, after a rewind, its future. It is not safe for concurrent use.
type Timeline struct {
	world   *rigid.World // always at the end of a whole step, or at an action
	log     Log
	ownsLog bool // nobody else holds log, so it may grow in place
	applied int  // how many actions of the log world has had
	keys    keyframes
	trial   rigid.World
}

// New starts a timeline at world, which it takes over. Its keyframes take at most memoryCap
// bytes, or one clone of the world if that is more.
func New(world *rigid.World, memoryCap int) *Timeline {
	t := &Timeline{world: world, keys: keyframes{memoryCap: memoryCap, spacing: firstSpacing}}
	t.keys.add(world, 0)
	return t
}

// Log returns every action, those after the present included.
func (t *Timeline) Log() Log {
	t.ownsLog = false
	return t.log
}

// Bytes returns the memory that the keyframes take.
func (t *Timeline) Bytes() int { return t.keys.bytes }

// Toward does one piece of the work of reaching time: a jump to a keyframe, a step or an action.
// It reports false once only a part of a step is left, which is for Sample to take.
func (t *Timeline) Toward(time float64) (more bool, err error) {
	key := t.keys.before(time)
	if t.isPast(time) || key.world.Time() > t.world.Time() {
		t.restore(key)
		return true, nil
	}
	var due *Action
	if t.applied < len(t.log) && t.log[t.applied].Time <= time {
		due = t.log[t.applied]
		time = due.Time
	}
	stepped, err := t.world.StepWithin(time)
	if err != nil {
		t.restore(t.keys.before(time))
		return false, err
	}
	if stepped {
		t.keys.offer(t.world, t.applied)
		return true, nil
	}
	if due == nil {
		return false, nil
	}
	t.applied++
	return true, apply(t.world, due)
}

// isPast reports whether the world has gone beyond time, by more than rounding.
func (t *Timeline) isPast(time float64) bool {
	if t.applied > 0 && t.log[t.applied-1].Time > time {
		return true
	}
	return t.world.Time() > time+roundingShare*t.world.Settings().Step
}

// roundingShare is the part of a step within which two times count as one.
const roundingShare = 1e-6

func (t *Timeline) restore(key keyframe) {
	t.world.CopyFrom(key.world)
	t.applied = key.applied
}

// Reach does all the work of reaching time.
func (t *Timeline) Reach(time float64) (err error) {
	for more := true; more && err == nil; {
		more, err = t.Toward(time)
	}
	return err
}

// Sample makes into the world as it is at time, which Toward has reached. The run is not changed.
func (t *Timeline) Sample(time float64, into *rigid.World) error {
	into.CopyFrom(t.world)
	return runTo(into, time)
}

// Do acts on the world at the action's time, and forgets what had come after. If the action fails,
// nothing changes.
func (t *Timeline) Do(action Action) error {
	if err := t.Reach(action.Time); err != nil {
		return err
	}
	t.trial.CopyFrom(t.world)
	if err := apply(&t.trial, &action); err != nil {
		return err
	}
	t.world.CopyFrom(&t.trial)
	t.keys.forget(t.applied, action.Time)
	t.log = t.log[:t.applied]
	if !t.ownsLog {
		t.log, t.ownsLog = slices.Clone(t.log), true
	}
	t.log = append(t.log, &action)
	t.applied++
	return nil
}

// SetLog replaces the log with one that Log returned, here or on a timeline of the same world.
// It returns the time from which the two runs differ, and false if they do not.
func (t *Timeline) SetLog(log Log) (from float64, differs bool) {
	shared := 0
	for shared < min(len(log), len(t.log)) && log[shared] == t.log[shared] {
		shared++
	}
	for _, rest := range []Log{log[shared:], t.log[shared:]} {
		if len(rest) > 0 && (!differs || rest[0].Time < from) {
			from, differs = rest[0].Time, true
		}
	}
	if differs {
		t.log, t.ownsLog = log, false
		t.keys.forget(shared, from)
		t.restore(t.keys.last())
	}
	return from, differs
}

// note returns the Note of the last action that the world has had.
func (t *Timeline) note() any {
	if t.applied == 0 {
		return nil
	}
	return t.log[t.applied-1].Note
}

func apply(w *rigid.World, action *Action) error {
	if err := runTo(w, action.Time); err != nil {
		return err
	}
	return action.Apply(w)
}

// runTo leaves alone a world that is at time already, give or take rounding.
func runTo(w *rigid.World, time float64) error {
	if time <= w.Time()+roundingShare*w.Settings().Step {
		return nil
	}
	return w.RunTo(time)
}

package rigid

import (
	"fmt"
	"math"
)

// substep is the whole method, as its list of stages. A solver holds the lasting contacts, every
// body then flies a known path, and impacts along those paths are resolved in time order.
// It goes on by at most left, and returns by how much.
func (w *World) substep(left float64) (float64, error) {
	if err := w.emit(); err != nil {
		return 0, err
	}
	w.applyEdits()
	w.keepOrder()
	w.subdivide(left)
	if w.integrateForces(); w.failure != nil {
		return 0, w.failure
	}

	w.findContacts()
	w.findIslands()
	w.solveIslands() // velocities, paths and the repair of overlap

	w.predictEvents()
	w.runEvents()
	w.finishFlight()
	w.closeForces()

	w.time += w.span
	w.substeps++
	w.reportCrossings()
	w.updateSleep()
	w.noteContactRates()
	w.tearLinks()
	return w.span, w.failure
}

// clock keeps the time.
type clock struct {
	time     float64
	steps    int
	substeps uint32
	span     float64 // the length of this substep
	pace     float64 // h: the length of a whole one, which sets the thresholds

	// Whole steps end at origin + n·Step, so that rounding does not add up.
	origin      float64
	sinceOrigin int
}

func (c *clock) restart() { c.origin, c.sinceOrigin = c.time, 0 }

// sameTime is the share of a step within which two times are one.
const sameTime = 1e-9

// slack returns how close two times may be and count as one.
func (w *World) slack() float64 { return sameTime*w.settings.Step + 4*epsilon*w.time }

func (w *World) nextStepEnd() float64 { return w.origin + float64(w.sinceOrigin+1)*w.settings.Step }

// Step takes one step. Its error is a *[DivergedError], after which the world cannot go on, or that
// of a body which an emitter could not add.
func (w *World) Step() error {
	if err := w.advanceBy(w.settings.Step); err != nil {
		return err
	}
	w.time = w.nextStepEnd()
	w.sinceOrigin++
	return nil
}

// StepWithin takes one whole step if that ends by time, give or take rounding, and reports whether
// it did. To sample a run without changing it, call this until it returns false, and then call
// [World.RunTo] on a clone.
func (w *World) StepWithin(time float64) (bool, error) {
	if !(w.nextStepEnd() <= time+w.slack()) {
		return false, w.failure
	}
	err := w.Step()
	return err == nil, err
}

// RunTo takes whole steps, and then a shorter one if that is needed to end exactly at time.
// It does nothing if that time has passed.
func (w *World) RunTo(time float64) error {
	if math.IsNaN(time) || math.IsInf(time, 0) {
		return &FieldError{"time", fmt.Sprintf("must be finite, not %v", time)}
	}
	for more := true; more; {
		var err error
		if more, err = w.StepWithin(time); err != nil {
			return err
		}
	}
	left := time - w.time
	if left > w.slack() {
		if err := w.advanceBy(left); err != nil {
			return err
		}
		w.time = time
		w.clock.restart()
	} else if left >= -w.slack() {
		w.time = time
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
	w.byKind = w.byKind[:0]
	for left := length; left > 0; {
		span, err := w.substep(left)
		if err != nil {
			w.clock.restart()
			return err
		}
		left -= span
	}
	w.steps++
	w.division.endStep()
	return nil
}

// applyEdits brings up to date whatever edits, removals and the passing of time have outdated.
func (w *World) applyEdits() {
	if w.time+w.slack() >= w.nextSwitch {
		w.switchPeriods()
	}
	if w.anyFresh = w.outdated.bodies || w.outdated.surroundings; w.outdated == (outdated{}) {
		return
	}
	if w.outdated.surroundings || w.obstacleMap == nil {
		w.obstacleMap = newObstacleMap(w.obstacles.items)
	}
	if w.outdated.bodies || w.outdated.surroundings {
		w.removeThoseInZones()
	}
	if w.outdated.wiring {
		w.rewire()
	}
	for i := range int32(len(w.flags)) {
		switch f := w.flags[i]; {
		case f&gone != 0:
			continue
		case f&fresh != 0:
			w.rehome(i, 0)
			w.wakeNeighbors(i)
			w.anyWatched = true
		case w.outdated.surroundings:
			w.findFeatures(i, 0)
			w.flags[i] |= fresh // it may now overlap an obstacle
			w.anyWatched = true
		case !w.outdated.everything:
			continue
		}
		w.wake(i)
	}
	w.outdated = outdated{}
}

// switchPeriods starts and ends the obstacles and links whose time has come.
func (w *World) switchPeriods() {
	now := w.time + w.slack()
	w.nextSwitch = never
	update := func(active *bool, p Period) {
		if *active != p.holds(now) {
			*active, w.outdated.surroundings, w.outdated.wiring = !*active, true, true
		}
		for _, time := range [...]float64{p.Start, p.Until} {
			if time > now {
				w.nextSwitch = min(w.nextSwitch, time)
			}
		}
	}
	for i := range w.obstacles.items {
		update(&w.obstacles.items[i].active, w.obstacles.items[i].def.Period)
	}
	for i := range w.links.items {
		update(&w.links.items[i].active, w.links.items[i].def.Period)
	}
}

// diverge stops the run because of body i.
func (w *World) diverge(i int32) {
	cure := "look for a force, a stiffness or a speed that is far too large"
	if w.settings.Integrator.textbook() {
		cure = "take a shorter step, or the verlet integrator, which subdivides where forces are stiff"
	}
	w.failure = &DivergedError{BodyID{w.label[i].id}, w.label[i].name, w.time + w.span, cure}
}

// inRange reports whether a vector is finite, with room to spare.
func inRange(v vec) bool { return v.Len2() < largest*largest }

// flush zeroes a vector that has decayed to next to nothing, before it reaches the subnormal
// numbers, on which arithmetic is slow and loses its digits.
func flush(v vec) vec {
	if v.Len2() < 1/(largest*largest) {
		return vec{}
	}
	return v
}

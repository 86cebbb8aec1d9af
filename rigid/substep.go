package rigid

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/force"
	"github.com/carom-sim/carom/rigid/internal/geom"
)

// substep goes on by at most left, and returns by how much. If the error of energy is too large it
// goes back, and tries a shorter one.
func (w *World) substep(left float64) (float64, error) {
	err := w.emit()
	if err != nil {
		return 0, err
	}
	w.applyEdits()
	if !w.apart {
		w.keepOrder()
	}
	w.bookEdits()
	w.done("edits")
	if w.pace.Controls() {
		w.tryUntilTrue(left)
	} else {
		w.try(left)
		w.pace.Pass()
		if w.bodies.Count >= body.MinParallel {
			w.saved = nil // too large to keep
		}
	}
	w.failForValues()
	if w.failure != nil {
		return 0, w.failure
	}

	w.clock.EndSubstep()
	broke := w.joints.EndSubstep()
	if broke {
		w.pace.Restart()
	}
	w.book.Post()
	if w.tally.On {
		w.tally.AddSprings()
	}
	if !w.apart {
		w.observe()
	}
	w.failForRunaway()
	w.reportImpacts()
	w.reportCrossings()
	w.buryDeparted()
	w.fallAsleep()
	w.done("sleep")
	return w.clock.Length, w.failure
}

// try is the method itself, as its list of stages. A solver holds the lasting contacts, every body
// then flies a known path, and impacts along those paths are resolved in time order.
func (w *World) try(left float64) {
	w.known = false
	flat := w.settings.Flat && w.bodies.AnySolid
	if flat {
		w.plane.Note(&w.bodies)
	}
	w.lists.FindObstacleRate(force.MaxPhase / w.clock.Step)
	w.pace.Choose(left)
	w.failFor(w.forces.Integrate())
	if w.failure != nil {
		return
	}
	w.done("forces")
	w.contacts.Find()
	w.done("contacts")
	w.tally.Ready()
	w.hold.Solve()
	if w.tally.On {
		w.tally.Open()
	}
	w.done("hold")
	w.failFor(w.flight.Fly())
	if w.failure == nil {
		w.failFor(w.forces.Close())
	}
	w.hold.Needs.Add(&w.flight.Needs)
	w.pace.Note(w.hold.Needs)
	if flat {
		w.plane.Restore(&w.bodies)
	}
	w.done("flight")
}

// tryUntilTrue tries a substep until pace lets it stand. Its impacts wait to be reported.
func (w *World) tryUntilTrue(left float64) {
	if w.saved == nil {
		w.saved = new(stages)
	}
	before := w.measured()
	w.saved.copyMoving(&w.stages)
	w.lists.SaveTo(&w.saved.lists)
	for w.deferring = true; ; {
		w.try(left)
		if w.failure != nil {
			break
		}
		after := w.measuredAtEnd()
		stands := w.pace.Judge(&before, &after, &w.book.Substep)
		if stands {
			break
		}
		if !w.hold.Needs.Toggle {
			w.saved.joints.SoftenAs(&w.joints)
		}
		w.copyMoving(w.saved)
		w.lists.Restore(&w.saved.lists)
		w.deferred = w.deferred[:0]
	}
	w.deferring = false
	w.lists.SaveTo(nil)
}

func (w *World) done(stage string) {
	if w.afterStage != nil {
		w.afterStage(stage)
	}
}

// applyEdits brings up to date whatever edits, removals and the passing of time have outdated.
func (w *World) applyEdits() {
	b := &w.bodies
	if w.clock.Time+w.clock.Slack() >= w.clock.NextSwitch {
		w.switchPeriods()
	}
	w.obstacles.Prepare(&w.clock)
	b.AnyEdited = w.outdated != outdated{}
	if !b.AnyEdited {
		return
	}
	w.zones.Prepare()
	if w.outdated.surroundings && w.tally.On { // while the contacts that lead to the obstacles are still there
		w.tally.Settle()
	}
	if w.outdated.bodies || w.outdated.surroundings {
		w.zones.RemoveThoseInside(w.outdated.surroundings)
		w.buryDeparted()
	}
	if w.outdated.wiring {
		w.rewire()
	}
	for i := range b.Len() {
		switch {
		case b.Is(i, body.Gone):
			continue
		case b.Is(i, body.Edited), w.outdated.surroundings && b.Cell.Repeats: // where its skin may now be too wide
			w.lists.Renew(i, 0)
			w.sleep.WakeNeighbors(i)
			b.MarkEdited(i)
		case w.outdated.surroundings:
			w.lists.FindFeatures(i, 0)
			b.MarkEdited(i) // it may now overlap an obstacle
		case !w.outdated.everything:
			continue
		}
		b.Wake(i)
	}
	if w.restoring != nil {
		w.restoreContacts()
	}
	w.outdated = outdated{}
}

// switchPeriods starts and ends the obstacles, links and joints whose time has come.
func (w *World) switchPeriods() {
	w.clock.NextSwitch = geom.Never
	if len(w.joints.Joints.Items) > 0 { // their springs come and go with them
		w.beginEdit()
	}
	obstacles, ties := w.obstacles.Switch(&w.clock), w.joints.Switch()
	if obstacles || ties {
		w.outdated.surroundings, w.outdated.wiring = true, true
	}
}

// rewire works out again which bodies have ties and forces.
func (w *World) rewire() {
	w.joints.Rewire()
	for i := range w.bodies.Len() {
		if !w.bodies.Is(i, body.Gone) {
			w.forces.Mark(i)
		}
	}
}

// buryDeparted takes out the bodies that zones have removed.
func (w *World) buryDeparted() {
	for _, i := range w.zones.Departed {
		w.beginEdit()
		w.outdated.wiring = w.bury(i) || w.outdated.wiring
	}
	w.zones.Departed = w.zones.Departed[:0]
}

// Package pace chooses the length of each substep, and judges it afterwards by its error of energy.
// The whole substep shrinks, never the integrator alone, since a stiff spring must see each change
// in the contacts.
//
// It reads the rates that the other stages give, and writes the clock's Division, Pace and Length.
// The rates keep the method stable in any world. In one small enough to copy, the error then decides.
package pace

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/contact"
	"github.com/carom-sim/carom/rigid/internal/force"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/scenery"
)

const (
	maxDivision     = 1 << 16 // substeps in a step, that the rates may ask for
	releaseDivision = 16      // a substep that ends as a contact lifts off is at least h over this

	// Substeps that are not judged lengthen once this many could all have been twice as long. A count that
	// flickers feeds energy in, and nothing would take that out again.
	patience = 256
)

// Stage chooses the substeps of one world.
type Stage struct {
	Clock     *clock.Clock
	Bodies    *body.Set
	Obstacles *scenery.Obstacles
	Joints    *joint.Set
	Forces    *force.Stage
	Contacts  *contact.Set

	Memory
	equations joint.Equations
}

// Memory is what the stage keeps. It is not taken back with a substep that is tried again.
type Memory struct {
	division       int         // substeps in a step
	last           clock.Needs // of the last try
	needs          int         // substeps in a step, by the rates
	passed, peak   int         // substeps in a row that were not judged, and the most that the rates needed in those
	swing, swungAt float64     // the fastest that joints have swung of late, and when they last came near it
	control
}

// Restart forgets what has needed short substeps.
func (s *Stage) Restart() {
	s.division, s.wanted, s.last = 0, 0, clock.Needs{}
	s.Forces.Restart()
}

// Choose sets the length of a substep that goes on by at most left.
func (s *Stage) Choose(left float64) {
	c := s.Clock
	var perSecond float64
	if !s.Forces.Method.Textbook() {
		perSecond = max(s.last.Substeps, s.Obstacles.Rate()/force.MaxPhase, s.Joints.CarrierRate()/force.MaxPhase, s.tieSubsteps())
	}
	if s.Forces.Method == force.Verlet {
		perSecond = max(perSecond, s.Forces.Rate(force.MaxPhase*force.MaxDragDivision/c.Step)/force.MaxPhase)
	}
	needed := s.needed(perSecond)
	s.needs, s.peak = needed, max(s.peak, needed)
	if s.passed >= patience {
		s.division, s.peak, s.passed = max(s.peak, s.division/2), 0, 0
	}
	if s.tried.division == 0 { // or Judge has chosen
		s.division = min(s.division, max(s.peak, s.affordable(1)))
	}
	s.division = max(needed, s.division)
	c.Division, c.Pace = s.division, c.Step/float64(s.division)
	c.Length = clock.EvenShare(left, c.Pace)
	until := c.NextSwitch - c.Time
	if !s.Forces.Method.Textbook() {
		until = min(until, s.untilSnap())
	}
	if s.Controls() && !s.last.Crowded { // in a crowd some contact is always lifting off, which would cost up to half as many substeps again
		until = min(until, max(1/s.last.Release, c.Pace/releaseDivision))
	}
	if s.cut > 0 {
		until, s.cut = min(until, s.cut), 0
	}
	if until < c.Length-c.Slack() {
		c.Length = until
	}
}

// needed returns the substeps in a step that a rate asks for.
func (s *Stage) needed(perSecond float64) int {
	return max(1, int(math.Ceil(geom.Smaller(perSecond*s.Clock.Step*(1-clock.SameTime), maxDivision))))
}

// Note takes what a try has found out.
func (s *Stage) Note(needs clock.Needs) {
	if needs.Crush {
		needs.Substeps, needs.Release = 0, 0
	}
	s.last = needs
	s.spent = max(0, min(s.spent+s.cost()-income*s.Clock.Length/s.Clock.Step, savings))
}

// Package pace chooses the length of each substep. The whole substep shrinks, never the integrator
// alone, since a stiff spring must see each change in the contacts.
//
// It reads the rates that the other stages give, and writes the clock's Division, Pace and Length.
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
	maxDivision   = 1 << 16 // substeps in a step
	calmSteps     = 2400    // the count falls only after this many steps: one that flickers feeds energy in
	burstDivision = 64      // a count this high that contacts asked for...
	burstSteps    = 8       // ...may fall after this many steps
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
}

// Memory is what the stage keeps. The count of substeps rises at once and falls seldom.
type Memory struct {
	peak     int     // the most that was needed in this window
	window   int     // steps into it
	burst    bool    // contacts raised the count to its height, and it may fall soon
	contacts float64 // substeps a second that the last solve asked for
}

// Restart forgets what has needed short substeps.
func (s *Stage) Restart() {
	s.Memory, s.Clock.Division = Memory{}, 0
	s.Forces.Restart()
}

// Choose sets the length of a substep that goes on by at most left.
func (s *Stage) Choose(left float64) {
	c := s.Clock
	var perSecond float64
	if !s.Forces.Method.Textbook() {
		perSecond = max(s.contacts, s.Obstacles.Rate()/force.MaxPhase, s.linkSubsteps(), s.Contacts.PlacedSubsteps())
	}
	if s.Forces.Method == force.Verlet {
		perSecond = max(perSecond, s.Forces.Rate(force.MaxPhase*force.MaxDragDivision/c.Step)/force.MaxPhase)
	}
	needed := int(math.Ceil(geom.Smaller(perSecond*c.Step*(1-clock.SameTime), maxDivision)))
	if max(needed, 1) > c.Division {
		c.Division, s.burst = max(needed, 1), perSecond == s.contacts
	}
	s.peak = max(s.peak, needed)
	c.Pace = c.Step / float64(c.Division)
	c.Length = clock.EvenShare(left, c.Pace)
	if until := min(c.NextSwitch-c.Time, s.untilSnap()); until < c.Length-c.Slack() {
		c.Length = until
	}
}

// Note takes the substeps a second that this substep's contacts asked for.
func (s *Stage) Note(perSecond float64) { s.contacts = perSecond }

// EndStep lets the count fall, if it has not been needed for long enough.
func (s *Stage) EndStep() {
	s.window++
	if s.window >= calmSteps || s.burst && s.Clock.Division >= burstDivision && s.window >= burstSteps {
		if s.peak <= s.Clock.Division/2 {
			s.Clock.Division = s.peak
		}
		s.peak, s.window = 0, 0
	}
}

package hold

import (
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/solver"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// These entries serve the tally.

// Witness is told of all that changes a force or a path during the flight, by this stage and by flight.
type Witness interface {
	Jam(rows []*touch.Row, now float64) // which ImpulseOf gives
	Jerk(bodies []int32, now float64)   // whose ties have added to Given

	Impact(p touch.Pair, t touch.Touch, impulse vec) // by value, or every impact would be moved to the heap
	Jolt(i int32, change vec, now float64)
	Refund(group []int32, now float64)
	Rebook(group []int32, now float64)
}

// Spread returns the time by which a solve over dt divides its impulses, to give the forces of its rows.
func (s *Stage) Spread(dt float64) float64 { return geom.Larger(dt, sliverShare*s.Clock.Pace) }

// ImpulseOf returns what the kth row of the last solve in flight gave its side A, and the angular impulse.
func (s *Stage) ImpulseOf(k int) (impulse, twist vec) {
	by := s.workers[0]
	r := by.system.Row(by.placed[k].id)
	if n := by.placed[k].twist; n >= 0 {
		twist = by.system.Twists[n].Impulse
	}
	return r.FrictionImpulse.AddScaled(r.Normal, r.NormalImpulse), twist
}

// keepGiven adds the impulses of the axes, with some times their leads, to what their ties have given each side.
func (s *islandSolver) keepGiven(e *joint.Equations, leads float64) {
	if s.Witness == nil {
		return
	}
	for n := range s.placedTies {
		t := &s.placedTies[n]
		given := s.Joints.SidesIn(&s.Given, t.id)
		for k := t.axes.First; k < t.axes.End; k++ {
			for place, term := range t.termsOf(e, k) {
				given[place].AddScaled(&term, s.system.Axes[k].Impulse+leads*s.aims[k].lead)
			}
		}
	}
}

// keepGivenAt is keepGiven for a pin.
func (s *islandSolver) keepGivenAt(id int32, p *solver.Pin) {
	var terms [2]geom.Screw
	geom.SetOpposed(&terms, p.Impulse, p.ArmA, p.ArmB)
	given := s.Joints.SidesIn(&s.Given, id)
	for place := range terms {
		given[place].AddScaled(&terms[place], 1)
	}
}

package joint

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// Rigid ties that close a loop may have no answer. A straight chain between two walls would need an infinite tension to bear
// any weight, and a sheet of ball joints snaps taut as it swings. Such a loop has locked, and is soft until it is opened.
//
// Each of its locks and stops is a very stiff spring and damper, with a force of −k·(gap + step·speed). These follow
// the step and not the substep, so that shorter substeps lead to one answer.

// yieldRate is the rate, in radians a step, at which that spring would shake the tie's own bodies. Softer ones
// stretch more, and stiffer ones take more substeps.
const yieldRate = 60

// Yield is how far a soft equation has given way, and how fast it does. Its Error and Speed count from there.
type Yield struct{ Gap, Speed float64 }

// Stiffness returns k for bodies of unit mobility.
func Stiffness(step float64) float64 { return yieldRate * yieldRate / (step * step) }

// Give returns the speed with which they end, for a unit of impulse that the equation bears for a time.
func Give(time, step float64) float64 { return 1 / (Stiffness(step) * time * (step + time/4)) }

// Unloaded returns the speed that it would have after that time, were it to bear nothing.
func (y *Yield) Unloaded(time, step float64) float64 {
	return -(y.Gap + y.Speed*time/4) / (step + time/4)
}

// Advance takes it on for a time, in which its speed goes evenly to a new one.
func (y *Yield) Advance(speed, time float64) {
	y.Gap, y.Speed = y.Gap+(y.Speed+speed)*time/2, speed
	if math.Abs(y.Gap)+math.Abs(y.Speed) < 1/geom.Largest { // before it is subnormal
		*y = Yield{}
	}
}

// SoftenAs makes soft the constraints that are so in a later copy, so that a substep which is tried again does not lock again.
func (s *Set) SoftenAs(later *Set) {
	for id := range int32(len(s.All)) {
		s.DutyOf(id).Soft = later.DutyOf(id).Soft
	}
}

// AnySoft reports whether some loop has locked. It needs no wiring, which edits may have outdated.
func (s *Set) AnySoft() bool {
	for k := range s.Links.Items {
		if s.Links.Items[k].Soft {
			return true
		}
	}
	for k := range s.Joints.Items {
		if s.Joints.Items[k].Soft {
			return true
		}
	}
	return false
}

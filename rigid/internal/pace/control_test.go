package pace

import (
	"math"
	"testing"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/contact"
	"github.com/carom-sim/carom/rigid/internal/force"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/ledger"
	"github.com/carom-sim/carom/rigid/internal/scenery"
)

// follow takes steps of length 1 in an empty world whose substeps err by a law, and which has a unit of energy in play.
// It returns the tries in a step, and the error in all.
func follow(steps int, needs clock.Needs, law func(time, length float64) float64) (tries, total float64) {
	c, b := &clock.Clock{Step: 1, NextSwitch: math.Inf(1), Taken: 1}, new(body.Set)
	obstacles, joints := new(scenery.Obstacles), &joint.Set{Clock: c, Bodies: b}
	s := Stage{Clock: c, Bodies: b, Obstacles: obstacles, Joints: joints, Forces: &force.Stage{Clock: c, Bodies: b, Joints: joints}, Contacts: &contact.Set{Bodies: b, Obstacles: obstacles}}
	for range steps {
		for left := c.Step; left > 0; tries++ {
			s.Choose(left)
			s.Note(needs)
			err := law(c.Time, c.Length)
			stands := s.Judge(&ledger.Energy{Lively: 1}, &ledger.Energy{Lively: 1, Total: err}, &ledger.Work{})
			if stands {
				left, total = left-c.Length, total+err
				c.EndSubstep()
			}
		}
	}
	return tries / float64(steps), total
}

func TestAnErrorThatMountsUpIsHeldToTheAim(t *testing.T) {
	const gain = 1e-5
	tries, total := follow(memory, clock.Needs{}, func(_, h float64) float64 { return gain * h * h * h })
	if needed := math.Sqrt(gain * memory / total); total > 1e-3 || tries > 1.5*needed {
		t.Errorf("it errs by %.3g in %.3g tries a step, for which %.3g would do", total, tries, needed)
	}
}

func TestAnErrorThatShorterSubstepsDoNotCureIsPutUpWith(t *testing.T) {
	for _, rate := range []float64{1e-7, 1e-6, 1e-5} {
		for name, law := range map[string]func(time, length float64) float64{
			"steady":  func(_, h float64) float64 { return rate * h },
			"growing": func(time, h float64) float64 { return rate * h * (1 + time/1000) },
		} {
			tries, _ := follow(memory, clock.Needs{}, law)
			if tries > 7 {
				t.Errorf("a %s error of %g in a step takes %.3g tries", name, rate, tries)
			}
		}
	}
}

// The rates would cut a probe short, and an error that only halves with the substep would then seem not to fall at all.
func TestAnErrorOfFirstOrderIsHeldToTheAimNearWhatTheRatesNeed(t *testing.T) {
	for gain := 4e-7; gain < 1e-6; gain *= 1.05 {
		if _, total := follow(memory, clock.Needs{Substeps: 8}, func(_, h float64) float64 { return gain * h * h }); total > 8e-4 {
			t.Errorf("with a gain of %.3g it errs by %.3g", gain, total)
		}
	}
}

// Package doubts says what is untrue in a run, and how to cure it. The commands and the window give
// the same warnings.
package doubts

import (
	"fmt"

	"github.com/carom-sim/carom/rigid"
)

const (
	// The error of energy and the stretch of a link that get a warning, as shares. A textbook
	// integrator has no error control, and so gets its warning sooner.
	maxError         = 0.01
	maxTextbookError = 0.004
	maxStretch       = 0.01

	maxLinks = 3 // named in one list of warnings
)

// Doubt is one warning.
type Doubt struct {
	Key  string // stays the same while the figures in Text grow
	Text string
}

// Of returns the warnings for a run so far.
func Of(world *rigid.World) (doubts []Doubt) {
	limit, cure := maxError, "take a shorter step"
	if method := world.Settings().Integrator; method != rigid.Verlet && method != rigid.RK45 {
		limit, cure = maxTextbookError, cure+", or the verlet integrator, which chooses its own substeps"
	}
	if ledger := world.Ledger(); ledger.ErrorShare > limit {
		text := fmt.Sprintf("the method has made or lost %s of the energy in play; %s", percent(ledger.ErrorShare), cure)
		doubts = append(doubts, Doubt{"energy", text})
	}
	links := 0
	for link := range world.Links() {
		var text string
		switch {
		case link.Torn:
			text = fmt.Sprintf("link %q tore at %.6g s, as a moving obstacle forced it past its length", link.Def.Name, link.Def.Until)
		case link.Stretch > maxStretch:
			text = fmt.Sprintf("link %q has been %s off its length, so the motion and its energy are not true; %s", link.Def.Name, percent(link.Stretch), cure)
		default:
			continue
		}
		links++
		if links <= maxLinks {
			doubts = append(doubts, Doubt{fmt.Sprint(link.ID, link.Torn), text})
		}
	}
	if links > maxLinks {
		doubts = append(doubts, Doubt{"links", fmt.Sprintf("%d more links tore or stretched", links-maxLinks)})
	}
	return doubts
}

func percent(share float64) string {
	if share < 0.1 {
		return fmt.Sprintf("%.2g%%", 100*share)
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// Package doubts says what is untrue in a run, and how to cure it. The commands and the window give
// the same warnings.
package doubts

import (
	"fmt"
	"slices"

	"github.com/carom-sim/carom/cmd/internal/shapes"
	"github.com/carom-sim/carom/rigid"
)

const (
	// The error of energy and the stretch of a link or a joint that get a warning, as shares. A textbook
	// integrator has no error control, and so gets its warning sooner.
	maxError         = 0.01
	maxTextbookError = 0.004
	maxStretch       = 0.01

	maxNamed = 3 // links, or joints, in one list of warnings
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
	for link := range world.Links() {
		if link.Def.Via != nil {
			cure = "see that no body reaches a pulley, which does not stop it, or else " + cure
			break
		}
	}
	if ledger := world.Ledger(); ledger.ErrorShare > limit {
		first := ""
		if ledger.Supplied > 0 && -ledger.Error > ledger.Supplied/2 && anyObstacleMoves(world) {
			first = "see that no moving obstacle crushes an elastic body, which it bats ever faster until it stops it dead, or else "
		}
		text := fmt.Sprintf("the method has made or lost %s of the energy in play; %s", percent(ledger.ErrorShare), first+cure)
		doubts = append(doubts, Doubt{"energy", text})
	}
	return slices.Concat(doubts, firstFew(ofLinks(world, cure), "links", "tore or stretched"), firstFew(ofJoints(world, cure), "joints", "broke, opened or stalled"))
}

func anyObstacleMoves(world *rigid.World) bool {
	for o := range world.Obstacles() {
		if shapes.IsDriven(&o.Def) {
			return true
		}
	}
	return false
}

// firstFew sums up the rest in one more warning.
func firstFew(doubts []Doubt, items, fault string) []Doubt {
	if len(doubts) <= maxNamed {
		return doubts
	}
	return append(doubts[:maxNamed], Doubt{items, fmt.Sprintf("%d more %s %s", len(doubts)-maxNamed, items, fault)})
}

// ofJoints passes over a joint that broke by its own break force, as was asked for.
func ofJoints(world *rigid.World, cure string) (doubts []Doubt) {
	for j := range world.Joints() {
		var key, text string
		switch {
		case j.Broken && j.Def.BreakForce == 0:
			key, text = "broke", fmt.Sprintf("joint %q broke at %.6g s, as a moving obstacle forced it apart", j.Def.Name, j.Def.Until)
		case j.Gap > maxStretch:
			key, text = "opened", fmt.Sprintf("joint %q has come open by %s, so the motion and its energy are not true; %s", j.Def.Name, percent(j.Gap), cure)
		case j.Stalled:
			key, text = "stalled", fmt.Sprintf("the motor of joint %q has been held back though it has no limit, so the forces that it gave are not true; give it a max", j.Def.Name)
		default:
			continue
		}
		doubts = append(doubts, Doubt{fmt.Sprint(j.ID, key), text})
	}
	return doubts
}

func ofLinks(world *rigid.World, cure string) (doubts []Doubt) {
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
		doubts = append(doubts, Doubt{fmt.Sprint(link.ID, link.Torn), text})
	}
	return doubts
}

func percent(share float64) string {
	if share < 0.1 {
		return fmt.Sprintf("%.2g%%", 100*share)
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

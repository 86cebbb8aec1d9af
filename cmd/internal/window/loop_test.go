package window

import (
	"math"
	"testing"
)

func TestAMinimisedWindowSleepsUnlessItPlays(t *testing.T) {
	const unsettled = 0 // the overlay wants a frame at once
	if wait := untilNextFrame(false, false, unsettled); !math.IsInf(wait, 1) {
		t.Errorf("paused and minimised, it wakes after %g s", wait)
	}
	if shown, playing := untilNextFrame(false, true, 0.5), untilNextFrame(true, false, math.Inf(1)); shown != 0.5 || playing != 0 {
		t.Errorf("it waits %g s when shown, and %g s when playing", shown, playing)
	}
}

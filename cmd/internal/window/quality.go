package window

import (
	"math"
	"time"

	"github.com/carom-sim/carom/render"
)

// rung is one way to draw the view.
type rung struct {
	name       string
	quality    render.Quality
	resolution float64 // a share of the window's
}

// ladder goes from the best picture to the quickest.
var ladder = []rung{
	{"high quality", render.High, 1},
	{"medium quality", render.Medium, 1},
	{"medium quality at 70% size", render.Medium, 0.7},
	{"low quality", render.Low, 1},
	{"low quality at half size", render.Low, 0.5},
}

const (
	lowRung = 3
	// A frame slower than slowFrame makes the camera jerk. One quicker than quickFrame has room for
	// the rung above, which costs up to rungCost times as much.
	slowFrame, quickFrame = 60 * time.Millisecond, 15 * time.Millisecond
	rungCost              = 3
	// A still picture that takes longer than slowStill holds up the next click.
	slowStill = 1500 * time.Millisecond
	// Going down is prompt, but not for one frame that compiled a shader. Going up is wary.
	slowRun, quickRun = 3, 90
	// hugeInSoftware is the number of bodies from which one good frame takes seconds without a GPU.
	hugeInSoftware = 30_000
)

// Governor chooses the quality at which a moving picture stays smooth.
type Governor struct {
	// Fixed is the user's own choice; nil leaves it to the governor.
	Fixed *render.Quality

	software    bool
	moving      int // a rung of the ladder
	still       int
	slow, quick int // frames in a row
}

// restart is for another scene.
func (g *Governor) restart(bodies int) {
	g.slow, g.quick, g.still = 0, 0, 0
	if g.software && bodies > hugeInSoftware {
		g.still = lowRung
	}
	g.moving = g.still
}

// choose returns the rung for a picture that is moving, or has come to rest.
func (g *Governor) choose(moving bool) int {
	switch {
	case g.Fixed != nil:
		return map[render.Quality]int{render.Medium: 1, render.Low: lowRung}[*g.Fixed]
	case moving:
		return g.moving
	}
	return min(g.still, g.moving)
}

// measureStill hears how long a picture took that had come to rest.
func (g *Governor) measureStill(took time.Duration) {
	switch {
	case g.Fixed != nil:
	case took > slowStill:
		g.still = min(g.still+1, lowRung)
	case took < slowStill/(rungCost*rungCost*rungCost) && g.still > 0:
		g.still--
	}
}

// measure hears how long a moving picture took.
func (g *Governor) measure(took time.Duration) {
	switch {
	case g.Fixed != nil:
	case took > slowFrame:
		// The slower it is, the sooner it counts, but one frame alone never does.
		if g.slow, g.quick = g.slow+min(int(took/slowFrame), slowRun-1), 0; g.slow >= slowRun {
			rungs := 1 + int(math.Log(float64(took)/float64(slowFrame))/math.Log(rungCost))
			g.moving, g.slow = min(g.moving+rungs, len(ladder)-1), 0
		}
	case took < quickFrame:
		if g.slow, g.quick = 0, g.quick+1; g.quick >= quickRun {
			g.moving, g.quick = max(g.moving-1, 0), 0
		}
	default:
		g.slow, g.quick = 0, 0
	}
}

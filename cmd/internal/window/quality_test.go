package window

import (
	"testing"
	"time"

	"github.com/carom-sim/carom/render"
)

func TestQualityFallsUntilFramesAreQuickAndComesBack(t *testing.T) {
	var g Governor
	show := func(costs ...time.Duration) {
		for range 1000 {
			g.measure(costs[g.choose(true)] * time.Millisecond)
		}
	}
	if g.measure(time.Second); g.choose(true) != 0 {
		t.Error("one slow frame lowered the quality")
	}
	if show(300, 100, 45, 30, 10); g.choose(true) != 2 || g.choose(false) != 0 {
		t.Errorf("moving at rung %d and still at %d, want 2 and 0", g.choose(true), g.choose(false))
	}
	if show(10, 5, 3, 2, 1); g.choose(true) != 0 {
		t.Errorf("stuck at rung %d", g.choose(true))
	}
	g.Fixed = new(render.Medium)
	if show(900, 900, 900, 900, 900); ladder[g.choose(true)].quality != render.Medium {
		t.Error("the user's choice was overruled")
	}
}

func TestAVerySlowRendererFallsAtOnceAndSparesItsStills(t *testing.T) {
	var g Governor
	g.measure(2 * time.Second)
	if g.measure(2 * time.Second); g.choose(true) != len(ladder)-1 {
		t.Errorf("at rung %d after two frames", g.choose(true))
	}
	if g.measureStill(2 * time.Second); g.choose(false) != 1 {
		t.Errorf("a slow still is next drawn at rung %d", g.choose(false))
	}
	if g.measureStill(20 * time.Millisecond); g.choose(false) != 0 {
		t.Errorf("a quick still is next drawn at rung %d", g.choose(false))
	}
}

func TestAHugeSceneStartsLowOnlyInSoftware(t *testing.T) {
	for software, want := range map[bool]render.Quality{true: render.Low, false: render.High} {
		g := Governor{software: software}
		if g.restart(100_000); ladder[g.choose(false)].quality != want {
			t.Errorf("software %v: rung %d", software, g.choose(false))
		}
	}
}

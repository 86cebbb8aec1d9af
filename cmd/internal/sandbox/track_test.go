package sandbox

import (
	"slices"
	"testing"

	"github.com/carom-sim/carom/scenes"
)

func (b bench) clickTrack(points ...vec) {
	b.t.Helper()
	for _, point := range points {
		if p := at(point, fromFront); b.Press(p) {
			b.Release()
		} else {
			b.Click(p)
		}
	}
}

func (b bench) expectPath(want ...vec) {
	b.t.Helper()
	b.expectNoFailure()
	if got := b.Scene().Obstacles[0].Path; !slices.Equal(got, want) {
		b.t.Fatalf("the path is %v, want %v", got, want)
	}
}

func TestATrackIsLaidAndShapedByHand(t *testing.T) {
	b := openText(t, "bodies: [{name: ball, radius: 0.1, material: {restitution: 0, friction: 0}, position: [-1.8, 1, 0]}]")
	b.SetTool(TrackTool)
	b.clickTrack(vec{-2, 1, 0}, vec{0.003, -0.002, 0}, vec{2, 1, 0})
	b.expectPath(vec{-2, 1, 0}, vec{0, 0, 0}, vec{2, 1, 0})
	b.drag(TrackTool, fromFront, vec{2.01, 1, 0}, vec{2, 1.4, 0})
	b.drag(TrackTool, fromFront, vec{-1, 0.2, 0}, vec{-1, 0.1, 0}) // on the track, between two points
	b.expectPath(vec{-2, 1, 0}, vec{-1, 0.1, 0}, vec{0, 0, 0}, vec{2, 1.4, 0})
	if dots := len(b.Guides().Dots); dots != 4 {
		t.Errorf("%d points show", dots)
	}
	b.goTo(1.4)
	if ball := b.body("ball").Position; ball[0] < 0.5 || ball[1] < 0 {
		t.Errorf("the ball has not ridden the track, and is at %v", ball)
	}
	b.goTo(0)

	remove := at(vec{-1, 0.1, 0}, fromFront)
	remove.Shift = true
	b.Press(remove)
	b.Release()
	b.clickTrack(vec{0, 2.6, 0}, vec{-2, 1, 0}) // one more, and the first to close it
	b.expectPath(vec{-2, 1, 0}, vec{0, 0, 0}, vec{2, 1.4, 0}, vec{0, 2.6, 0})
	b.expectIn(b.text(), "closed: true")
	b.Undo()

	b.clickTrack(vec{0, 2.6, 0}, vec{5, 0, 0}, vec{6, 0, 0}) // the last, to finish it, and then another
	if tracks := b.Scene().Obstacles; len(tracks) != 2 || tracks[0].Closed || len(tracks[1].Path) != 2 {
		t.Errorf("the scene is now:\n%s", b.text())
	}
	b.clickTrack(vec{5.5, 0.3, 0}, vec{5.7, 0.16, 0})
	b.expectIn(b.failure(), "tighter than")
}

func TestATrackTakesEachSection(t *testing.T) {
	b := openText(t, "obstacles: [{name: a, shape: sphere, radius: 0.1}]")
	b.selectNamed(obstacles, "a")
	for _, choice := range []string{"track", "rails", "pipe", "trough", "strip", "box"} {
		b.Reshape("", scenes.Fields(b.Item()), choice, b.EditSelection)
		b.expectNoFailure()
		if o := b.Scene().Obstacles[0]; o.Shape != choice && o.Section != choice {
			t.Errorf("it is no %s:\n%s", choice, b.text())
		}
	}
}

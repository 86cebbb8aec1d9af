package sandbox

import (
	"math"
	"slices"
	"testing"

	"github.com/carom-sim/carom/cmd/internal/charts"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
)

func TestThePlotsTotalStaysLevelThroughEditsAndRewinds(t *testing.T) {
	b := openText(t, "bodies: [{name: ball, mass: 1, position: [0, 1, 0], velocity: [2, 0, 0]}]\nobstacles: [{shape: plane}]\n")
	expectLevel := func(when string, worked bool) {
		t.Helper()
		b.expectNoFailure()
		chart := b.Charts().Chart([]scenes.Plot{{Quantity: "energy"}}, 0, math.Inf(1))
		if total := chart.Main().Y; slices.Min(total) < 11.81-1e-3 || slices.Max(total) > 11.81+1e-3 {
			t.Errorf("%s, the total runs from %.9g J to %.9g J", when, slices.Min(total), slices.Max(total))
		}
		if slices.ContainsFunc(chart.Curves, func(c charts.Curve) bool { return c.Name == "work" && c.IsNothing() == worked }) {
			t.Errorf("%s, whether there is work is %v", when, !worked)
		}
	}
	b.goTo(1)
	expectLevel("after two bounces", false)
	ball := b.body("ball")
	b.Fail(b.act(func(w *rigid.World) error { return w.ApplyImpulse(ball.ID, vec{0, 3, 0}, ball.Position) }))
	b.goTo(1.5)
	expectLevel("after a kick", true)
	b.EditScene(Edit{Path: "gravity", Value: vec{0, -3, 0}})
	b.goTo(3)
	expectLevel("after a change of gravity", true)
	b.goTo(0.5)
	b.goTo(4)
	expectLevel("after a replay", true)
	b.Restart()
	b.goTo(2)
	expectLevel("after a restart", false)
}

func TestADoubtIsToldOnceAndStandsUntilItIsCured(t *testing.T) {
	b := openText(t, "integrator: euler\nbodies: [{name: bob, mass: 1}]\nsprings: [{a: bob, anchor_b: [0, 1, 0], stiffness: 40}]\n")
	b.goTo(1)
	b.goTo(0)
	if len(b.Doubts()) > 0 {
		t.Errorf("back at the start there is %v", b.Doubts())
	}
	b.goTo(2)
	notices := b.TakeNotices()
	if len(notices) != 1 || len(b.Doubts()) != 1 {
		t.Fatalf("the notices are %v, and the doubts %v", notices, b.Doubts())
	}
	b.expectIn(notices[0].Text, "Warning", "energy", "verlet")
	b.goTo(0)
	b.EditScene(Edit{Path: "integrator", Value: "verlet"})
	b.goTo(2)
	if notices := b.TakeNotices(); len(notices)+len(b.Doubts()) > 0 {
		t.Errorf("under verlet the notices are %v, and the doubts %v", notices, b.Doubts())
	}
}

func TestSleepCanBeTurnedOffDuringARun(t *testing.T) {
	b := openText(t, "bodies: [{name: ball, position: [0, 0.05, 0]}]\nobstacles: [{shape: plane}]\n")
	b.goTo(1)
	b.EditScene(Edit{Path: "sleep", Value: false})
	b.EditScene(Edit{Path: "step", Value: 0.01})
	b.expectNoFailure()
	b.goTo(2)
	if !b.World().Settings().NoSleep || *b.Laws().Sleep {
		t.Error("the run or the inspector has lost the change")
	}
	b.goTo(0.5)
	if b.World().Settings().NoSleep || !*b.Laws().Sleep {
		t.Error("the change holds before it was made")
	}
}

package sandbox

import (
	"math"
	"testing"
)

func TestTimePassesAtPlaybackTimesSpeed(t *testing.T) {
	b := openText(t, "playback: 0.5\n"+lesson)
	b.SetSpeed(0.1)
	b.Play()
	b.playFor(60)
	if math.Abs(b.Time()-0.05) > 1e-12 {
		t.Errorf("a second showed %g s, want 0.05", b.Time())
	}
	b.expectNear("between steps", b.body("a").Position, vec{0.05, 1, 0}, 1e-12)
	b.SetSpeed(1000)
	if b.Speed() != MaxSpeed {
		t.Errorf("speed %g", b.Speed())
	}
}

func TestStepsLandOnWholeSteps(t *testing.T) {
	b := openText(t, "step: 0.01\n"+lesson)
	b.goTo(0.105)
	for _, c := range []struct {
		steps int
		want  float64
	}{{1, 0.11}, {1, 0.12}, {-1, 0.11}, {-100, 0}} {
		b.Step(c.steps)
		b.Settle()
		if math.Abs(b.Time()-c.want) > 1e-12 {
			t.Errorf("%d steps led to %g s, want %g", c.steps, b.Time(), c.want)
		}
	}
}

func TestRestartForgetsTheHandAndKeepsPlaying(t *testing.T) {
	b := openText(t, lesson)
	b.goTo(1)
	b.selectNamed(bodies, "a")
	b.Delete()
	b.Play()
	b.Restart()
	if b.Time() != 0 || !b.Playing() {
		t.Fatalf("at %g s, playing %v", b.Time(), b.Playing())
	}
	b.goTo(2)
	b.expectNear("the deleted ball", b.body("a").Position, vec{2, 1, 0}, 1e-9)
	b.Restart()
	if b.Playing() {
		t.Error("a paused restart played")
	}
}

func TestPlayToImpactPausesThere(t *testing.T) {
	b := openText(t, lesson+"obstacles: [{name: wall, shape: plane, position: [0.777, 0, 0], normal: [-1, 0, 0]}]\n")
	b.PlayToImpact()
	b.playFor(120)
	if b.Playing() || math.Abs(b.Time()-0.677) > 1e-9 {
		t.Fatalf("at %g s, playing %v", b.Time(), b.Playing())
	}
	b.expectIn(b.TakeNotices()[0].Text, "a meets wall")
	b.Play()
	b.playFor(30)
	if math.Abs(b.Time()-1.177) > 1e-9 {
		t.Errorf("played on to %g s", b.Time())
	}
}

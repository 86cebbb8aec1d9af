package stage

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/rigid"
)

const busy = `
playback: [{time: 0, value: 1}, {time: 1, value: 0.3}]
obstacles: [{shape: plane}]
fills: [{name: b, count: 6, region: {size: [0.3, 1, 0.3], position: [0, 0.6, 0]}, body: {material: rubber}}]
camera: {follow: b-0, turntable: 20}
display: {trails: 0.5, vectors: [velocity, forces], color_by: speed, plots: [energy, speeds, b-1.y], clock: true}
`

// shoot returns each sub-frame as text, which keeps every bit.
func shoot(t *testing.T, p *Player, film Film) (frames []string) {
	t.Helper()
	film.Aspect = 1
	err := p.Shoot(t.Context(), film, func(f *render.Frame, index int) error {
		frames = append(frames, fmt.Sprint(index, *f))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return frames
}

func TestAPartOfAFilmHasTheVeryFramesOfTheWhole(t *testing.T) {
	whole := shoot(t, NewPlayer(build(t, busy)), Film{FPS: 10, Frames: 14, Samples: 3, Shutter: 1})
	part := shoot(t, NewPlayer(build(t, busy)), Film{From: 1.1, FPS: 10, Frames: 3, Samples: 3, Shutter: 1})
	if len(whole) != 42 || !slices.Equal(part, whole[33:]) {
		t.Errorf("the %d sub-frames from 1.1 s differ from the end of the %d from 0", len(part), len(whole))
	}
}

func TestFilmingDoesNotChangeTheRun(t *testing.T) {
	filmed, plain := build(t, busy), build(t, busy)
	shoot(t, NewPlayer(filmed), Film{FPS: 7, Frames: 8, Samples: 2, Shutter: 0.5})
	if err := errors.Join(filmed.World.RunTo(2), plain.World.RunTo(2)); err != nil {
		t.Fatal(err)
	}
	if a, b := filmed.World.Totals(), plain.World.Totals(); a != b {
		t.Errorf("filmed, the run ends with %v; alone, with %v", a, b)
	}
}

func TestSubFramesSurroundTheFrameTimeAndEndOnIt(t *testing.T) {
	p := NewPlayer(build(t, "{step: 1/7, playback: 2, gravity: [0, 0, 0], bodies: [{velocity: [1, 0, 0]}]}"))
	var got []float64
	err := p.Shoot(t.Context(), Film{From: 1, FPS: 10, Frames: 1, Samples: 4, Shutter: 0.4, Aspect: 1}, func(f *render.Frame, _ int) error {
		got = append(got, f.Spheres[0].Center[0])
		return nil
	})
	if !slices.EqualFunc(got, []float64{1.96, 1.98, 2.02, 2}, func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) || err != nil {
		t.Errorf("the ball is at %v (error: %v)", got, err)
	}
}

func TestShootStopsAtAnError(t *testing.T) {
	endless, full := Film{FPS: 30, Frames: 1e9, Samples: 1, Aspect: 1}, errors.New("full")
	if err := NewPlayer(build(t, busy)).Shoot(t.Context(), endless, func(*render.Frame, int) error { return full }); err != full {
		t.Errorf("when drawing fails the error is %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := NewPlayer(build(t, busy)).Shoot(ctx, endless, func(*render.Frame, int) error { cancel(); return nil }); err != context.Canceled {
		t.Errorf("when interrupted the error is %v", err)
	}
	unstable := "{integrator: euler, step: 0.1, bodies: [{name: a, mass: 1}], springs: [{a: a, anchor_b: [0, 1, 0], stiffness: 1e9}]}"
	err := NewPlayer(build(t, unstable)).Shoot(t.Context(), endless, func(*render.Frame, int) error { return nil })
	if !errors.As(err, new(*rigid.DivergedError)) {
		t.Errorf("when the run blows up the error is %v", err)
	}
}

package stage

import (
	"math"
	"testing"

	"github.com/carom-sim/carom/render"
)

func TestDefaultViewHoldsTheWholeRunInLandscapeAndPortrait(t *testing.T) {
	const throw = "{duration: 1.4, obstacles: [{shape: plane}], bodies: [{position: [0, 0.05, 0], velocity: [4, 7, 0]}]}"
	for _, view := range []render.Viewport{{Width: 1280, Height: 720}, {Width: 720, Height: 1280}} {
		p, f := NewPlayer(build(t, throw)), new(render.Frame)
		left, right := view.Width, 0.0
		for time := 0.0; time < 1.4; time += 0.1 {
			if err := p.Frame(t.Context(), f, time, view.Aspect()); err != nil {
				t.Fatal(err)
			}
			x, y, ok := f.Camera.Project(f.Spheres[0].Center, view)
			left, right = min(left, x), max(right, x)
			if !ok || x < 0 || y < 0 || x > view.Width || y > view.Height {
				t.Errorf("at %.1f s the ball is at %.0f, %.0f in %v", time, x, y, view)
			}
		}
		if right-left < view.Width/2 {
			t.Errorf("the flight spans only %.0f of %v", right-left, view)
		}
	}
}

func TestDefaultViewDoesNotChaseWhatFallsForEver(t *testing.T) {
	if distance := frameAt(t, "bodies: [{radius: 0.1}]", 0).Camera.Distance(); distance > 10 {
		t.Errorf("the camera is %g away", distance)
	}
}

func TestKeyframesAreMetSmoothly(t *testing.T) {
	s := New(build(t, `
playback: [{time: 1, value: 1}, {time: 2, value: 0.2}]
camera:
  keyframes:
    - {time: 0.5, position: [0, 0, 2], target: [0, 0, 0]}
    - {time: 1.5, position: [2, 0, 0], fov: 50}
    - {time: 3, position: [0, 0, -2]}
`))
	for time, want := range map[float64]vec{0: {0, 0, 2}, 0.5: {0, 0, 2}, 1.5: {2, 0, 0}, 3: {0, 0, -2}, 9: {0, 0, -2}} {
		expectNear(t, "at a keyframe the eye", s.cameraAt(time, nil, 1).Position, want, 1e-9)
	}
	eye := func(shown float64) vec { return s.cameraAt(s.scene.Playback.Simulated(shown), nil, 1).Position }
	for shown := 0.01; shown < 10; shown += 0.01 {
		if jolt := eye(shown - 0.01).Add(eye(shown + 0.01)).Sub(eye(shown).Mul(2)).Len(); jolt > 0.003 || math.Abs(eye(shown).Len()-2) > 1e-9 {
			t.Fatalf("after %.2f s the eye is at %v, and jolts by %g", shown, eye(shown), jolt)
		}
	}
	if fov := s.cameraAt(3, nil, 1).FOV; fov != 50 {
		t.Errorf("the field of view ends as %g", fov)
	}
}

func TestTurntableGoesByTheTimeShown(t *testing.T) {
	f := frameAt(t, "{playback: 0.1, camera: {position: [0, 0, 2], target: [0, 0, 0], turntable: 90}}", 0.1)
	expectNear(t, "the eye", f.Camera.Position, vec{2, 0, 0}, 1e-9)
}

func TestFollowMovesWithABodyAndStaysWhereItWent(t *testing.T) {
	p := NewPlayer(build(t, `
gravity: [0, 0, 0]
bodies: [{name: a, position: [1, 0, 0], velocity: [1, 0, 0]}]
zones: [{remove: true, region: {position: [4.5, 0, 0], size: [1, 1, 1]}}]
camera: {follow: a, position: [1, 1, 3]}
`))
	f := frameOf(t, p, 2.001)
	expectNear(t, "the eye", f.Camera.Position, vec{3.001, 1, 3}, 1e-9)
	expectNear(t, "the target", f.Camera.Target, vec{3.001, 0, 0}, 1e-9)
	expectNear(t, "once the body has gone, the target", frameOf(t, p, 5).Camera.Target, vec{4, 0, 0}, 0.01)
}

func TestAViewWithNoFieldOfViewKeepsTheSceneClearOfEdgesAndPlots(t *testing.T) {
	const row = "{gravity: [0, 0, 0], bodies: [{position: [-1.4, 0, 0]}, {position: [1.4, 0, 0]}], display: {plots: [energy]}, camera: {position: [0, 0, 3], target: [0, 0, 0]"
	for _, c := range []struct {
		view  render.Viewport
		clear float64 // the share of its width
	}{{render.Viewport{Width: 1280, Height: 720}, 1 - plotShare}, {render.Viewport{Width: 720, Height: 1280}, 1}} {
		in := build(t, row+"}}")
		camera := New(in).Camera(in.World, c.view.Aspect())
		left, _, _ := camera.Project(vec{-1.45, 0, 0}, c.view)
		right, _, _ := camera.Project(vec{1.45, 0, 0}, c.view)
		if room := c.clear * c.view.Width; left < 0 || right > room || right-left < 0.85*room {
			t.Errorf("in %v the scene spans %.0f to %.0f", c.view, left, right)
		}
		in = build(t, row+", fov: 35}}")
		if got, want := New(in).Camera(in.World, c.view.Aspect()), (render.Camera{Position: vec{0, 0, 3}, FOV: 35}); got != want {
			t.Errorf("a view given in full became %v", got)
		}
	}
}

func TestDefaultViewHoldsAnOrbitTooLongToRunAhead(t *testing.T) {
	in := build(t, `{gravity: [0, 0, 0], gravitation: {constant: 1}, step: 1e-4, duration: 7,
		bodies: [{mass: 1, radius: 0.01}, {mass: 1e-6, radius: 0.01, position: [1, 0, 0], velocity: [0, 0, -1]}]}`)
	view := render.Viewport{Width: 1280, Height: 720}
	camera := New(in).Camera(in.World, view.Aspect())
	for _, point := range []vec{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}} {
		if x, y, ok := camera.Project(point, view); !ok || x < 0 || y < 0 || x > view.Width || y > view.Height {
			t.Errorf("%v shows at %.0f, %.0f", point, x, y)
		}
	}
}

func TestAPortraitViewKeepsTheSceneAboveItsPlots(t *testing.T) {
	in := build(t, "{gravity: [0, 0, 0], bodies: [{}, {position: [0, 3, 0]}], display: {plots: [energy]}}")
	view := render.Viewport{Width: 720, Height: 1280}
	camera := New(in).Camera(in.World, view.Aspect())
	_, top, _ := camera.Project(vec{0, 3, 0}, view)
	_, bottom, _ := camera.Project(vec{}, view)
	if room := (1 - plotShare) * view.Height; top < 0 || bottom > room || bottom-top < 0.7*room {
		t.Errorf("the scene spans %.0f to %.0f", top, bottom)
	}
}

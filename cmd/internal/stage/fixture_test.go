package stage

import (
	"testing"

	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

type vec = mgl64.Vec3

func build(t *testing.T, text string) *scenes.Instance {
	t.Helper()
	document, err := scenes.NewDocument("", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	scene, err := document.Scene()
	if err != nil {
		t.Fatal(err)
	}
	in, err := scene.Build()
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func frameOf(t *testing.T, p *Player, time float64) *render.Frame {
	t.Helper()
	f := new(render.Frame)
	if err := p.Frame(t.Context(), f, time, usualAspect); err != nil {
		t.Fatal(err)
	}
	return f
}

func frameAt(t *testing.T, text string, time float64) *render.Frame {
	t.Helper()
	return frameOf(t, NewPlayer(build(t, text)), time)
}

func expectNear(t *testing.T, what string, got, want vec, within float64) {
	t.Helper()
	if !(got.Sub(want).Len() <= within) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

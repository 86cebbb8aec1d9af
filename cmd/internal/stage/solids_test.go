package stage

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/carom-sim/carom/render"
)

func TestSolidsAreDrawnAboutTheirOwnOrigins(t *testing.T) {
	f := frameAt(t, `gravity: [0, 0, 0]
bodies:
  - {shape: cone, radius: 1, length: 4, position: [1, 2, 3], velocity: [1, 0, 0]}
  - {shape: box, size: [1, 1, 1], marking: pips, material: glass, position: [5, 0, 0]}
  - {position: [9, 0, 0], orientation: {axis: [0, 0, 1], degrees: 90}, parts: [{radius: 0.5}, {shape: cylinder, radius: 1, inner_radius: 0.5, length: 1, offset: [2, 0, 0]}]}
`, 1)
	if len(f.Solids) != 3 || len(f.Spheres) != 1 || len(f.Connectors) != 0 {
		t.Fatalf("%+v", f)
	}
	expectNear(t, "the cone", f.Solids[0].Position, vec{2, 2, 3}, 1e-12)
	expectNear(t, "the ball", f.Spheres[0].Center, vec{9, 0, 0}, 1e-12)
	expectNear(t, "the tube", f.Solids[2].Position, vec{9, 2, 0}, 1e-12)
	expectNear(t, "its axis", f.Solids[2].Orientation.Rotate(vec{0, 1, 0}), vec{-1, 0, 0}, 1e-12)
	if die, tube := f.Solids[1], f.Solids[2]; die.Marking != render.Spotted || die.Style != render.Clear || !tube.Body || tube.Shape != (render.Cylinder{Radius: 1, InnerRadius: 0.5, Length: 1}) {
		t.Errorf("the die is %+v, and the tube %+v", die, tube)
	}
}

func TestSolidsTakeTheColoursOfAQuantityAndShareTheirMeshes(t *testing.T) {
	model := filepath.Join(t.TempDir(), "shard.obj")
	if err := os.WriteFile(model, []byte("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	f := frameAt(t, `display: {color_by: mass}
bodies: [{mass: 2, position: [-5, 0, 0]}, {for: {i: [1, 3]}, shape: hull, file: '`+model+`', mass: $i, position: [5 * $i, 0, 0]}]`, 0)
	if legend := f.Overlay.Legend; f.Solids[0].Color != legend.At(1) || f.Spheres[0].Color != legend.At(2) || f.Solids[1].Color != legend.At(3) || legend.High != 3 {
		t.Errorf("%+v and %+v, for %+v", f.Solids, f.Spheres, legend)
	}
	if f.Solids[0].Shape != f.Solids[1].Shape {
		t.Error("two bodies from one file have a mesh each")
	}
}

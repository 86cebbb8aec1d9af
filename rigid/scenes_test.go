package rigid_test

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/carom-sim/carom/scenes"
)

// In each of these scenes a moving obstacle wedges a body, which rigid contact would speed up without end.
func TestAWedgeThatLocksGivesWay(t *testing.T) {
	paths := must(filepath.Glob("testdata/wedges/*.yaml"))
	if len(paths) == 0 {
		t.Fatal("there are no scenes")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			world := must(must(scenes.Load(path)).Build()).World
			for world.Time() < 2 {
				if err := world.Step(); err != nil {
					t.Fatal(err)
				}
				for b := range world.Bodies() {
					if speed := b.Velocity.Len(); speed > 100 {
						t.Fatalf("%s has %.3g m/s at %.3g s", b.Name, speed, world.Time())
					}
				}
			}
		})
	}
}

// At a step of 1/4000 s, which takes ten times as long, seeds 0 and 1 give 8.6 mm.
func TestAHeapHasTheShapeThatAShorterStepGives(t *testing.T) {
	world := must(must(scenes.Load("testdata/heap.yaml")).Build()).World
	if err := world.RunTo(1.5); err != nil {
		t.Fatal(err)
	}
	if height := world.Totals().CenterOfMass.Y(); math.Abs(height/8.6e-3-1) > 0.05 {
		t.Errorf("its mean height is %.3g m, want 0.0086 within 5%%", height)
	}
}

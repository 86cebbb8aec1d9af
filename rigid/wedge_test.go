package rigid_test

import (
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

package sandbox

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/carom-sim/carom/scenes"
)

func (b bench) giveFile(name, text string) {
	path := filepath.Join(b.folder, name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		b.t.Fatal(err)
	}
	b.GivePath(path)
}

func TestAnObstacleTakesEveryShapeFromEveryOther(t *testing.T) {
	shapes := scenes.Fields(scenes.Obstacle{})[1].Choices
	for _, time := range []float64{0, 0.1} {
		b := openText(t, "obstacles: [{name: thing, shape: box, hollow: true}]")
		b.goTo(time)
		b.selectNamed(obstacles, "thing")
		for _, from := range shapes {
			for _, to := range shapes {
				for _, shape := range []string{from, to} {
					b.Reshape("", scenes.Fields(b.Item()), shape, b.EditSelection)
					if b.PathRequest() != nil {
						b.giveFile("tile.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n")
					}
					if failure := b.failure(); failure != "" || b.Item().(scenes.Obstacle).Shape != shape {
						t.Fatalf("%s to %s at %g s: %s", from, to, time, failure)
					}
				}
			}
		}
		if time == 0 {
			b.expectIn(b.text(), "file: tile.obj")
		}
	}
}

func TestAFillTakesEveryPatternAndRegion(t *testing.T) {
	b := openText(t, "fills: [{count: 3, region: {size: [1, 1, 1]}}]")
	for _, pattern := range []string{"lattice", "rack", "file", "random"} {
		b.Reshape("fills[0].", scenes.Fields(b.Scene().Fills[0]), pattern, b.EditScene)
		if b.PathRequest() != nil {
			b.giveFile("balls.csv", "x,y,z\n0,0,0\n1,0,0\n2,0,0\n")
		}
		b.expectNoFailure()
	}
	b.Reshape("fills[0].region.", scenes.Fields(b.Scene().Fills[0].Region), "sphere", b.EditScene)
	b.expectNoFailure()
	if b.World().BodyCount() != 3 || b.Scene().Fills[0].Region.Radius == 0 {
		t.Errorf("the scene is:\n%s", b.text())
	}
}

package sandbox

import (
	"math"
	"strings"
	"testing"

	"github.com/carom-sim/carom/scenes"
)

const lesson = `# Two balls
gravity: [0, 0, 0]
bodies:
  - {name: a, radius: 0.1, mass: 1, position: [0, 1, 0], velocity: [1, 0, 0]} # the mover

  - {name: b, radius: 0.1, mass: 2, position: [0, 2, 0]}
  - {name: c, radius: 0.1, position: [0, 3, 0]}
springs:
  - {name: coil, a: b, b: c, stiffness: 10}
camera: {follow: b}
`

func TestAnEditAtTheStartChangesTheSceneAndUndoes(t *testing.T) {
	b := openText(t, lesson)
	b.selectNamed(bodies, "a")
	b.EditSelection(Edit{"mass", scenes.Raw("250 g")})
	b.expectNoFailure()
	if b.body("a").Mass != 0.25 || !b.Unsaved() || b.Selected().Name != "a" {
		t.Fatalf("mass %g, unsaved %v", b.body("a").Mass, b.Unsaved())
	}
	b.Undo()
	if b.text() != lesson || b.Unsaved() || b.body("a").Mass != 1 {
		t.Errorf("undo left:\n%s", b.text())
	}
	b.Redo()
	b.Save()
	if want := strings.Replace(lesson, "mass: 1,", "mass: 250 g,", 1); b.fileText() != want || b.Unsaved() {
		t.Errorf("saved:\n%s", b.fileText())
	}
}

func TestALaterEditActsOnTheRunAlone(t *testing.T) {
	b := openText(t, lesson)
	b.goTo(1)
	b.selectNamed(bodies, "a")
	b.EditSelection(Edit{"velocity", vec{0, 0, 2}})
	b.expectNoFailure()
	b.goTo(2)
	b.expectNear("after the edit", b.body("a").Position, vec{1, 1, 2}, 1e-9)
	b.goTo(0.5)
	b.expectNear("before the edit", b.body("a").Velocity, vec{1, 0, 0}, 0)
	if b.Unsaved() {
		t.Error("the scene changed")
	}
	b.Undo()
	b.Settle()
	if b.Time() != 1 {
		t.Errorf("undo went to %g s, not to the time of the edit", b.Time())
	}
	b.goTo(2)
	b.expectNear("after undo", b.body("a").Position, vec{2, 1, 0}, 1e-9)
}

func TestAnEditWhilePlayingDoesNotSetTheBodyBack(t *testing.T) {
	b := openText(t, lesson)
	b.selectNamed(bodies, "a")
	b.Play()
	b.Advance(0.1)
	b.runner.Wait() // the run is now a frame ahead of what is shown
	b.EditSelection(Edit{"mass", 3.0})
	b.goTo(1)
	b.expectNear("position", b.body("a").Position, vec{1, 1, 0}, 1e-9)
}

func TestABadValueIsRefusedWithItsCause(t *testing.T) {
	for _, time := range []float64{0, 1} {
		b := openText(t, lesson)
		b.goTo(time)
		b.selectNamed(bodies, "a")
		b.EditSelection(Edit{"mass", -1.0})
		if text := b.failure(); !strings.Contains(text, "mass") || strings.Contains(text, ".yaml") || b.CanUndo() || b.body("a").Mass != 1 {
			t.Errorf("at %g s: %q", time, text)
		}
	}
}

func TestLawsAndSpringsChangeInTheRun(t *testing.T) {
	b := openText(t, lesson)
	b.goTo(1)
	b.EditScene(Edit{"gravity", vec{0, 0, -2}})
	b.selectNamed(springs, "coil")
	b.EditSelection(Edit{"length", 0.5})
	b.expectNoFailure()
	for spring := range b.World().Springs() {
		if math.Abs(spring.Tension-5) > 1e-9 {
			t.Errorf("tension %g N, want 5", spring.Tension)
		}
	}
	b.goTo(2)
	b.expectNear("velocity", b.body("a").Velocity, vec{1, 0, -2}, 1e-9)
	b.expectNear("gravity shown", b.Laws().Gravity, vec{0, 0, -2}, 0)
	b.goTo(0.5)
	b.expectNear("gravity shown before", b.Laws().Gravity, vec{}, 0)
}

func TestAFlatRunStaysFreeOfItsPlaneOnceSomethingCanPushItOut(t *testing.T) {
	b := openText(t, "{flat: true, bodies: [{shape: box, size: [0.1, 0.1, 0.1], position: [0, 1, 0]}], obstacles: [{name: ground, shape: plane}]}")
	b.goTo(0.1)
	b.EditScene(Edit{"gravity", vec{0, -5, 0}})
	held := b.World().Settings().Flat
	b.selectNamed(obstacles, "ground")
	b.EditSelection(Edit{"normal", vec{0, 1, 0.5}})
	tilted := b.World().Settings().Flat
	b.EditScene(Edit{"gravity", vec{0, -2, 0}})
	if later := b.World().Settings().Flat; !held || tilted || later {
		t.Errorf("it is held in its plane at first: %v; once the ground tilts: %v; after an edit of gravity: %v", held, tilted, later)
	}
}

func TestEditingAMovingObstacleLeavesItWhereItIs(t *testing.T) {
	b := openText(t, "obstacles: [{name: pad, shape: box, velocity: [1, 0, 0], angular_velocity: [0, 1, 0], shake: {amplitude: [0, 1, 0], frequency: 0.3}}]")
	b.selectNamed(obstacles, "pad")
	b.goTo(2)
	want := *b.Selected()
	b.goTo(1)
	b.EditSelection(Edit{"size", vec{2, 2, 2}})
	b.expectNoFailure()
	b.goTo(2)
	b.expectNear("centre", b.Selected().Center, want.Center, 1e-9)
	b.expectNear("heading", b.Selected().Orientation.Rotate(vec{1, 0, 0}), want.Orientation.Rotate(vec{1, 0, 0}), 1e-9)
}

func TestRenamingAndDeletingKeepTheSceneWhole(t *testing.T) {
	b := openText(t, lesson)
	b.selectNamed(bodies, "b")
	b.EditSelection(Edit{"name", "bob"})
	b.expectNoFailure()
	b.expectIn(b.text(), "a: bob", "follow: bob")
	b.Delete()
	b.expectNoFailure()
	if scene := b.Scene(); len(scene.Bodies) != 2 || len(scene.Springs) != 0 || scene.Camera.Follow != "" || b.Selected() != nil {
		t.Errorf("after deleting:\n%s", b.text())
	}
}

func TestDuplicateFindsRoomAndAName(t *testing.T) {
	for _, time := range []float64{0, 1} {
		b := openText(t, lesson)
		b.goTo(time)
		b.selectNamed(bodies, "b")
		b.Duplicate()
		b.selectNamed(bodies, "b")
		b.Duplicate()
		b.expectNoFailure()
		b.expectNear("second copy", b.body("b-2").Position, vec{0.5, 2, 0}, 1e-9)
		if b.Selected().Name != "b-2" || b.body("b-2").Mass != 2 || b.Unsaved() != (time == 0) {
			t.Errorf("at %g s: selected %s, unsaved %v", time, b.Selected().Name, b.Unsaved())
		}
	}
}

func TestOneOfManyIsWrittenOutOnlyAfterAsking(t *testing.T) {
	for _, text := range []string{
		"bodies:\n  - {for: {i: 0..2}, name: ball-$i, mass: 1, position: [$i, 0, 0]}\n",
		"fills:\n  - {name: ball, count: 3, region: {size: [2, 2, 2]}, body: {mass: 1}}\n",
	} {
		b := openText(t, text)
		b.selectNamed(bodies, "ball-1")
		other := b.body("ball-2").Position
		b.EditSelection(Edit{"mass", 5.0})
		b.answer("Cancel")
		if b.text() != text {
			t.Fatalf("changed without leave:\n%s", b.text())
		}
		b.EditSelection(Edit{"mass", 5.0})
		b.answer("Write them out")
		b.expectNoFailure()
		if b.body("ball-1").Mass != 5 || b.body("ball-2").Mass != 1 || b.body("ball-2").Position != other {
			t.Errorf("written out as:\n%s", b.text())
		}
		b.Undo()
		if b.text() != text {
			t.Errorf("one undo left:\n%s", b.text())
		}
	}
}

func TestOneRepeatedZoneIsEditedAlone(t *testing.T) {
	b := openText(t, "zones:\n  - {for: {i: 0..2}, name: bin-$i, region: {position: [$i, 0, 0]}}\n")
	b.EditScene(Edit{"zones[1].remove", true})
	b.answer("Write them out")
	if zones := b.Scene().Zones; zones[0].Remove || !zones[1].Remove || zones[2].Remove {
		t.Errorf("%s%s", b.failure(), b.text())
	}
}

func TestADragUndoesAsOne(t *testing.T) {
	b := openText(t, lesson)
	b.selectNamed(bodies, "a")
	b.BeginGroup()
	for _, mass := range []float64{2, 3, 4} {
		b.EditSelection(Edit{"mass", mass})
	}
	b.EndGroup()
	b.Undo()
	if b.text() != lesson || b.CanUndo() {
		t.Errorf("undo left:\n%s", b.text())
	}
}

func TestKeepingTheViewDoesNotRestart(t *testing.T) {
	b := openText(t, lesson)
	b.goTo(1)
	display := b.Display()
	display.Labels = true
	b.SetDisplay(display)
	b.KeepView(b.Scene().Camera)
	b.expectNoFailure()
	b.Settle()
	if b.Time() != 1 || !b.Scene().Display.Labels || !b.Unsaved() {
		t.Errorf("at %g s:\n%s", b.Time(), b.text())
	}
}

func TestDeletingOneBeadLeavesTheRestOfItsChain(t *testing.T) {
	b := openText(t, `
bodies:
  - {for: {i: 0..3}, name: bead-$i, position: [$i, 0, 0]}
links:
  - {for: {i: 0..2}, name: link-$i, a: bead-$i, b: bead-$(i+1)}
display: {bodies: [bead-0, bead-1], plots: [link-0.tension, link-2.tension, bead-0.speed]}
`)
	b.selectNamed(bodies, "bead-0")
	b.Delete()
	b.answer("Write them out")
	b.answer("Write them out")
	b.expectNoFailure()
	if d := b.Display(); len(b.Scene().Links) != 2 || len(d.Plots) != 1 || d.Plots[0].Body != "link-2" || len(d.Bodies) != 1 {
		t.Errorf("the display is %+v, and the scene:\n%s", d, b.text())
	}
	b.selectNamed(links, "link-2")
	b.EditSelection(Edit{"name", "last"})
	b.expectNoFailure()
	if b.Display().Plots[0].Body != "last" {
		t.Errorf("the plot is of %s", b.Display().Plots[0].Body)
	}
}

func TestAFillThatIsWrittenOutKeepsItsTrails(t *testing.T) {
	b := openText(t, "fills: [{name: gas, count: 3, region: {size: [1, 1, 1]}}]\ndisplay: {trails: [gas]}")
	b.selectNamed(bodies, "gas-1")
	b.Delete()
	b.answer("Write them out")
	b.expectNoFailure()
	if !scenes.Matches(b.Display().Trails.Bodies, "gas-2") {
		t.Errorf("the scene is:\n%s", b.text())
	}
}

func TestOnlyASmallFillIsEditedInTheScene(t *testing.T) {
	b := openText(t, "fills: [{name: few, count: 100, region: {size: [3, 3, 3]}}, {name: many, count: 101, region: {position: [5, 0, 0], size: [3, 3, 3]}}]")
	for name, want := range map[string]bool{"few-0": true, "many-0": false} {
		b.selectNamed(bodies, name)
		if b.CanEditInScene(b.Selected()) != want {
			t.Errorf("%s can be edited in the scene: %v", name, !want)
		}
	}
}

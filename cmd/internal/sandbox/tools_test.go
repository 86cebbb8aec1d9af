package sandbox

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/rigid"
)

const table = `obstacles: [{name: floor, shape: plane}]
bodies: [{name: ball, radius: 0.1, mass: 1, position: [0, 0.1, 0]}]
`

const space = `gravity: [0, 0, 0]
bodies:
  - {name: ball, radius: 0.1, mass: 1, material: ideal}
  - {name: other, radius: 0.1, mass: 1, material: ideal, position: [1, 0.1, 0]}
`

func TestARampAndAPendulumBuiltByHandWork(t *testing.T) {
	b := openText(t, emptyScene)
	b.drag(RampTool, fromAbove, vec{-2, 0, 0.02}, vec{-0.5, 0, 0.06})
	b.drag(BallTool, fromAbove, vec{-1.8, 0.473, 0.03}, vec{-1.8, 0.473, 0.03})
	b.drag(BallTool, fromAbove, vec{0.5, 0, -0.04}, vec{0.5, 0, -0.04})
	b.drag(RopeTool, fromAbove, vec{0.5, 0.1, 0}, vec{0.52, 1.1, 0})
	b.expectIn(b.text(), "ramp-1", "rope-1", "[0.5, 0.1, 0]", "[0.5, 1.1, 0]")
	if warnings := b.Warnings(); len(warnings) > 0 {
		t.Errorf("%v in:\n%s", warnings, b.text())
	}
	highest := 0.0
	for time := 0.0; time < 3; time += 0.02 {
		b.goTo(time)
		highest = max(highest, b.body("ball-2").Position[1])
	}
	if highest < 0.15 {
		t.Errorf("the ball did not swing the pendulum, which rose to %g m:\n%s", highest, b.text())
	}
}

func TestAWallStandsBetweenTheEndsOfItsDrag(t *testing.T) {
	b := openText(t, table)
	b.drag(WallTool, fromAbove, vec{1, 0, 1}, vec{1.02, 0, -1})
	b.expectNear("centre", b.Selected().Center, vec{1, 0.2, 0}, 1e-6)
	if b.World().HasRoom(vec{1, 0.3, 0.9}, 0.01) || !b.World().HasRoom(vec{1.2, 0.3, 0}, 0.01) {
		t.Errorf("the wall lies wrongly:\n%s", b.text())
	}
}

func TestToolsAddToARunToo(t *testing.T) {
	b := openText(t, space)
	b.goTo(1)
	b.drag(BallTool, fromFront, vec{-1, 1, 0}, vec{-0.8, 1, 0})
	b.drag(SpringTool, fromFront, vec{-1, 1, 0}, vec{})
	spring, err := b.World().Spring(b.Selected().Object.(rigid.SpringID))
	if err != nil || b.body("ball-1").Radius != 0.2 || spring.Def.B != b.body("ball").ID || math.Abs(spring.Def.Length-math.Sqrt2) > 1e-9 || b.Unsaved() {
		t.Errorf("got %+v, %v", spring.Def, err)
	}
}

func TestANewBallDoesNotOverlap(t *testing.T) {
	b := openText(t, table)
	b.drag(BallTool, fromAbove, vec{}, vec{})
	b.expectNear("position", b.body("ball-1").Position, vec{0, 0.3, 0}, 1e-6)
}

func TestCarryingShowsAtOnceAndEditsOnRelease(t *testing.T) {
	b := openText(t, table)
	b.Press(at(vec{0.05, 0.1, 0}, fromFront))
	b.Drag(at(vec{1.05, 0.6, 0}, fromFront))
	b.expectNear("carried", b.body("ball").Position, vec{1, 0.6, 0}, 1e-9)
	b.Cancel()
	if b.Unsaved() || b.body("ball").Position != (vec{0, 0.1, 0}) {
		t.Error("cancelling left a trace")
	}
	b.drag(HandTool, fromFront, vec{0, 0.1, 0}, vec{0.7512, -1, 0})
	b.expectIn(b.text(), "position: [0.75, 0.1, 0]") // on the floor, not under it
}

func TestAClickSelectsWithoutEditing(t *testing.T) {
	b := openText(t, table)
	b.drag(HandTool, fromFront, vec{0, 0.1, 0}, vec{0.005, 0.1, 0})
	if b.Selected() == nil || b.CanUndo() {
		t.Errorf("selected %v, edited %v", b.Selected(), b.CanUndo())
	}
	floor := at(vec{2, 0, 0}, fromAbove)
	if b.Press(floor) {
		t.Error("a drag on the floor was not left to the camera")
	}
	b.Click(floor)
	if b.Selected() != nil {
		t.Error("a click on the floor did not deselect")
	}
	b.Click(at(vec{0.11, 0.1, 0}, fromAbove))
	if b.Selected() == nil || b.Selected().Name != "ball" {
		t.Errorf("a near miss selected %v", b.Selected())
	}
}

func TestACarriedPendulumKeepsItsLength(t *testing.T) {
	for _, links := range []string{
		"[{kind: rope, a: ball, anchor_b: [0, 1.1, 0]}]",
		"[{a: ball, anchor_b: [0, 1.1, -0.3]}, {a: ball, anchor_b: [0, 1.1, 0.5]}]",
	} {
		b := openText(t, table+"links: "+links)
		b.drag(HandTool, fromFront, vec{0, 0.1, 0}, vec{3, 1.1, 0})
		b.expectNear("bob", b.body("ball").Position, vec{1, 1.1, 0}, 1e-6)
	}
}

func TestTheGizmoTurnsACompoundAboutItsCentreOfMass(t *testing.T) {
	for _, time := range []float64{0, 1} {
		b := openText(t, "gravity: [0, 0, 0]\nbodies: [{name: bar, spheres: [{offset: [1, 0, 0]}, {offset: [2, 0, 0]}]}]")
		b.goTo(time)
		b.selectNamed(bodies, "bar")
		b.BeginMove().To(vec{1.5, 1, 0}, mgl64.QuatRotate(math.Pi/2, vec{0, 0, 1}), 0.01)
		b.Release()
		b.expectNoFailure()
		b.expectNear("centre of mass", b.body("bar").Position, vec{1.5, 1, 0}, 1e-6)
		b.expectNear("axis", b.body("bar").Orientation.Rotate(vec{1, 0, 0}), vec{0, 1, 0}, 1e-9)
	}
}

func TestAThrowKeepsTheHandsSpeedAndReplays(t *testing.T) {
	b := openText(t, space)
	b.Play()
	b.Press(at(vec{}, fromFront))
	for frame := 1.0; frame <= 60; frame++ {
		b.Drag(at(vec{0, 2 * frame / 60, 0}, fromFront))
		b.Settle()
		b.playFor(1)
	}
	b.Release()
	b.playFor(30)
	thrown, end := b.body("ball"), b.Time()
	b.expectNear("velocity", thrown.Velocity, vec{0, 2, 0}, 0.1)
	b.goTo(0.5)
	if _, _, holding := b.Grip(); !holding {
		t.Error("the replay does not show the hand")
	}
	b.goTo(end)
	b.expectNear("replayed position", b.body("ball").Position, thrown.Position, 0)
	b.Undo()
	b.goTo(end)
	b.expectNear("after undo", b.body("ball").Position, vec{}, 0)
}

func TestTheCuePredictsThePathThatTheBallTakes(t *testing.T) {
	b := openText(t, space)
	b.SetTool(CueTool)
	b.Press(at(vec{}, fromFront))
	b.Drag(at(vec{-0.25, 0, 0}, fromFront))
	forecast := b.gesture.(*strike).forecast
	b.until("the forecast", func() bool { return len(forecast.paths()) == 2 && len(forecast.paths()[0].points) > maxPathPoints*9/10 })
	predicted := forecast.paths()[0].points
	b.Release()
	if ball := b.body("ball"); !b.Playing() || ball.AngularVelocity.Len() > 1e-12 {
		t.Fatalf("playing %v, spin %v", b.Playing(), ball.AngularVelocity)
	}
	b.expectNear("velocity", b.body("ball").Velocity, vec{1, 0, 0}, 1e-12)
	for step := 600; !slices.ContainsFunc(predicted, func(p vec) bool { return p.Sub(b.body("ball").Position).Len() < 1e-9 && p[1] < 0 }); step++ {
		b.goTo(float64(step) / 240)
		if step > 610 {
			t.Fatal("after the impact the ball is not on its predicted path")
		}
	}
}

func TestStrikingAboveTheCentreGivesTopspin(t *testing.T) {
	b := openText(t, space)
	b.drag(CueTool, fromFront, vec{0, 0.04, 0}, vec{-0.25, 0.04, 0})
	// At two fifths of the radius a solid ball starts out rolling.
	b.expectNear("spin", b.body("ball").AngularVelocity, vec{0, 0, -10}, 1e-9)
}

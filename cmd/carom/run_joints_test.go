package main

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/carom-sim/carom/cmd/internal/caromtest"
	"github.com/go-gl/mathgl/mgl64"
)

// A motor turns a wheel whose weight hangs 10 cm along its axle, and another lifts a crate. A weld
// bears 20 + 100·t newtons, and so breaks after a quarter of a second.
const jointsScene = `
duration: 0.5
gravity: [0, -10, 0]
bodies:
  - {name: wheel, mass: 3, position: [0, 0, 0.1], angular_velocity: [0, 0, 4]}
  - {name: crate, mass: 5, position: [1, 0, 0], velocity: [0, 0.5, 0]}
  - {name: lamp, mass: 2, position: [2, 0, 0], force: [0, -100 * time, 0]}
joints:
  - {name: axle, a: wheel, position: [0, 0, 0], motor: 4}
  - {name: lift, kind: slider, a: crate, axis: [0, 1, 0], value: 1, motor: 0.5}
  - {name: bolt, kind: weld, a: lamp, break_force: 45}
`

func TestTheReportListsEachJoint(t *testing.T) {
	type joint struct {
		Name          string
		Value, Speed  float64
		Force, Torque mgl64.Vec3
		Broken        bool
	}
	got := printedJSON[struct{ Joints []joint }](t, caromtest.Folder(t, "a.yaml", jointsScene), "run", "a.yaml").Joints
	if len(got) != 3 || got[2].Name != "bolt" || !got[2].Broken || got[2].Force.Len() != 0 {
		t.Fatalf("got %+v, want three joints, of which the bolt has broken and bears nothing", got)
	}
	for i, want := range []joint{
		{Name: "axle", Value: 2, Speed: 4, Force: mgl64.Vec3{0, 30, 0}, Torque: mgl64.Vec3{-3, 0, 0}},
		{Name: "lift", Value: 1.25, Speed: 0.5, Force: mgl64.Vec3{0, 50, 0}},
	} {
		j := got[i]
		off := max(math.Abs(j.Value-want.Value), math.Abs(j.Speed-want.Speed), j.Force.Sub(want.Force).Len(), j.Torque.Sub(want.Torque).Len())
		if j.Name != want.Name || j.Broken || !(off < 1e-3) {
			t.Errorf("got %+v, want %+v", j, want)
		}
	}
}

func TestTheSummaryListsEachJointInItsUnits(t *testing.T) {
	got := caromtest.Run(t, caromtest.Folder(t, "a.yaml", jointsScene), 0, "run", "a.yaml").Stdout
	for _, row := range []string{
		"joint value speed force (N) torque (N·m)",
		"axle 2 rad 4 rad/s 0, 30, 0 -3, 0, 0",
		"lift 1.25 m 0.5 m/s 0, 50, 0 0, 0, 0",
		"bolt broke at 0.25",
	} {
		if !strings.Contains(singleSpaced(got), row) {
			t.Errorf("%q is not in\n%s", row, got)
		}
	}
}

func TestARunWarnsOfJointsThatFail(t *testing.T) {
	const (
		lift  = "bodies: [{name: crate, mass: 2}]\njoints: [{name: lift, kind: slider, a: crate, axis: [0, 1, 0], limits: [0, 1 cm], "
		wall  = "obstacles: [{shape: plane, normal: [1, 0, 0], position: [-0.15, 0, 0], velocity: [1, 0, 0]}]\n"
		bolts = wall + `bodies: [{for: {i: 1..$n}, name: ball-$i, position: [0, 0, $i]}]
joints: [{for: {i: 1..$n}, name: bolt-$i, kind: weld, a: ball-$i}]
`
		whirl = `bodies: [{name: bob, position: [0, -0.3, 0], velocity: [0, 0, 100]}]
joints: [{name: pivot, kind: ball, a: bob, position: [0, 0, 0]}]
`
	)
	for name, c := range map[string]struct {
		scene    string
		warnings []string // a part of each line
	}{
		"a stalled motor":            {lift + "motor: 1}]", []string{`the motor of joint "lift" has been held back though it has no limit`}},
		"a stalled motor with a max": {lift + "motor: {speed: 1, max: 50}}]", nil},
		"a torn joint":               {bolts + "params: {n: 1}", []string{`joint "bolt-1" broke at 0.1`}},
		"many torn joints":           {bolts + "params: {n: 5}", []string{"bolt-1", "bolt-2", "bolt-3", "2 more joints broke, opened or stalled"}},
		"a break that was asked for": {jointsScene, nil},
		"a step that is too long":    {whirl + "integrator: rk4", []string{"of the energy in play", `joint "pivot" has come open by`}},
		"a step that is subdivided":  {whirl, nil},
	} {
		got := caromtest.Run(t, caromtest.Folder(t, "a.yaml", c.scene), 0, "run", "a.yaml", "--duration", "0.5").Stderr
		lines := strings.Split(got, "warning: ")[1:]
		if !slices.EqualFunc(lines, c.warnings, strings.Contains) {
			t.Errorf("%s: got %q, want %q", name, got, c.warnings)
		}
	}
}

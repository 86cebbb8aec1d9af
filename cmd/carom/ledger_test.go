package main

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/carom-sim/carom/cmd/internal/caromtest"
)

func TestTheReportsLedgerCloses(t *testing.T) {
	// The block gains 1 m/s², and so goes 2 m. The ball stops dead after 1 m, and the spring comes to rest.
	dir := caromtest.Folder(t, "a.yaml", `
duration: 2
obstacles: [{shape: plane}]
bodies:
  - {mass: 2, position: [0, 0.05, 0], lock_rotation: true, material: {friction: 0.5, restitution: 0}, force: [11.81, 0, 0]}
  - {mass: 3, position: [0, 1.05, 1], material: {restitution: 0}}
  - {name: bob, mass: 1, position: [0, 2, 2]}
springs: [{a: bob, anchor_b: [0, 3, 2], stiffness: 98.1, damping: 15}]`)
	result := caromtest.Run(t, dir, 0, "run", "a.yaml", "--json")
	var report struct {
		Steps, Substeps int
		Initial, Final  struct{ Energy float64 }
		Ledger          struct{ Supplied, Impacts, Friction, Damping, Error float64 }
	}
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil || result.Stderr != "" || report.Substeps < report.Steps {
		t.Fatalf("%v in %+v", err, result)
	}
	l := report.Ledger
	for name, c := range map[string]struct{ got, want, within float64 }{
		"supplied": {l.Supplied, 2 * 11.81, 1e-4}, "impacts": {l.Impacts, 3 * 9.81, 1e-4}, "friction": {l.Friction, 2 * 9.81, 1e-4},
		"damping": {l.Damping, 9.81 * 0.1 / 2, 1e-3}, "error": {l.Error, 0, 1e-3},
		"the change of energy": {report.Final.Energy - report.Initial.Energy, l.Supplied - l.Impacts - l.Friction - l.Damping + l.Error, 1e-11},
	} {
		if !(math.Abs(c.got-c.want) <= c.within) {
			t.Errorf("%s is %.12g, want %.12g", name, c.got, c.want)
		}
	}
}

func TestTheSummaryLeavesOutLossesThatAreOnlyRounding(t *testing.T) {
	dir := caromtest.Folder(t, "a.yaml", `
duration: 1
bodies:
  - {name: hand, mass: 1.1, position: [-0.4, 1, 0]}
  - {name: load, mass: 1, position: [0, 0.3, 0]}
links: [{kind: rope, a: hand, b: load, via: [[-0.4, 1.5, 0], [0, 1.5, 0]]}]`)
	if got := caromtest.Run(t, dir, 0, "run", "a.yaml").Stdout; strings.Contains(got, "lost") {
		t.Errorf("Atwood's machine loses nothing, but got\n%s", got)
	}
	if got := caromtest.Run(t, dir, 0, "run", "a.yaml", "--set", "links[0].length=2.10001").Stdout; !strings.Contains(got, "lost in impacts") {
		t.Errorf("a slack rope loses a little as it snaps taut, but got\n%s", got)
	}
}

const springScene = `
duration: 2
bodies: [{name: bob, mass: 1, position: [0, 1, 0]}]
springs: [{a: bob, anchor_b: [0, 2, 0], stiffness: 40}]
`

func TestARunWarnsOfWhatIsUntrue(t *testing.T) {
	const pendulum = "bodies: [{name: bob, position: [0, -0.3, 0], velocity: [0, 0, $v]}]\nlinks: [{name: rod, a: bob}]\n"
	const wall = "obstacles: [{shape: plane, normal: [1, 0, 0], position: [-0.2, 0, 0], velocity: [0.5, 0, 0]}]\n"
	for scene, warning := range map[string]string{
		springScene:                                    "",
		springScene + "integrator: euler":              "of the energy in play; take a shorter step, or the verlet integrator",
		pendulum + wall + "params: {v: 0}":             `warning: link "rod" tore at 0.`,
		pendulum + "params: {v: 100}\nintegrator: rk4": `warning: link "rod" has been`,
		pendulum + "params: {v: 100}":                  "",
	} {
		got := caromtest.Run(t, caromtest.Folder(t, "a.yaml", scene), 0, "run", "a.yaml", "--duration", "2").Stderr
		if !strings.Contains(got, warning) || warning == "" && got != "" {
			t.Errorf("got %q, want %q, for:\n%s", got, warning, scene)
		}
	}
}

func TestARecordingWarnsAsARunDoes(t *testing.T) {
	dir := caromtest.Folder(t, "a.yaml", springScene)
	for _, out := range []string{"-o a.png --from 1 --samples 1", "-o a.wav"} {
		for integrator, want := range map[string]int{"euler": 1, "verlet": 0} {
			got := recordSmall(t, dir, 0, out+" --set integrator="+integrator).Stderr
			if strings.Count(got, "warning: the method has made or lost") != want {
				t.Errorf("%s under %s: got %q, want %d warnings", out, integrator, got, want)
			}
		}
	}
}

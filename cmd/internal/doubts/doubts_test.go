package doubts

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/carom-sim/carom/cmd/internal/scenetest"
	"github.com/carom-sim/carom/rigid"
)

// In each step of 0.01 s, Euler's method adds (ωh)² = 0.01% to the energy of this spring.
const spring = `
gravity: [0, 0, 0]
step: 0.01
bodies: [{name: bob, mass: 1, position: [2, 0, 0], velocity: [-1, 0, 0]}]
springs: [{a: bob, length: 2, stiffness: 1}]
`

// walled has some pendulums, whose rods a wall tears at 0.9 s.
func walled(count int) string {
	return fmt.Sprintf(`
bodies: [{for: {i: 1..%d}, name: b$i, position: [0, -0.3, $i]}]
links: [{for: {i: 1..%[1]d}, name: rod$i, a: b$i, anchor_b: [0, 0, $i]}]
obstacles: [{shape: plane, normal: [1, 0, 0], position: [-0.2, 0, 0], velocity: [0.5, 0, 0]}]`, count)
}

func build(t *testing.T, text string) *rigid.World {
	t.Helper()
	return scenetest.Build(t, text).World
}

func runTo(t *testing.T, world *rigid.World, time float64) *rigid.World {
	t.Helper()
	if err := world.RunTo(time); err != nil {
		t.Fatal(err)
	}
	return world
}

func expectTexts(t *testing.T, what string, doubts []Doubt, parts ...string) {
	t.Helper()
	if !slices.EqualFunc(doubts, parts, func(d Doubt, part string) bool { return strings.Contains(d.Text, part) }) {
		t.Errorf("%s: got %q, want %q", what, doubts, parts)
	}
}

func TestAnErrorOfEnergyIsDoubtedOnceItIsLarge(t *testing.T) {
	euler := build(t, spring+"integrator: euler")
	expectTexts(t, "at the start", Of(euler))
	expectTexts(t, "at 0.3%", Of(runTo(t, euler, 0.3)))
	expectTexts(t, "at 0.5%", Of(runTo(t, euler, 0.5)), "0.5% of the energy in play; take a shorter step, or the verlet integrator")
	expectTexts(t, "under verlet", Of(runTo(t, build(t, spring), 60)))
}

func TestABodyThatReachesItsPulleyIsNamedAsACause(t *testing.T) {
	world := build(t, `
bodies: [{name: light, mass: 1, position: [0, 0.5, 0]}, {name: heavy, mass: 3, position: [1, 0.5, 0]}]
links: [{kind: rope, a: light, b: heavy, via: [[0, 1, 0], [1, 1, 0]]}]`)
	expectTexts(t, "on the way up", Of(runTo(t, world, 0.4)))
	expectTexts(t, "after", Of(runTo(t, world, 3)), "see that no body reaches a pulley")
}

func TestACrushIsNamedAsACause(t *testing.T) {
	const press = `
obstacles: [{shape: plane}, {shape: plane, normal: [0, -1, 0], position: [0, 0.5, 0], velocity: [0, -0.3, 0]}]
bodies: [{radius: 0.05, material: %s, position: [0, 0.2, 0]}]`
	world := build(t, fmt.Sprintf(press, "ideal"))
	expectTexts(t, "while it has room", Of(runTo(t, world, 1.3)))
	expectTexts(t, "after", Of(runTo(t, world, 2)), "see that no moving obstacle crushes an elastic body")
	expectTexts(t, "steel, whose loss is no error", Of(runTo(t, build(t, fmt.Sprintf(press, "steel")), 2)))
}

func TestOnlyTheFirstFewLinksAreNamed(t *testing.T) {
	expectTexts(t, "before the tear", Of(runTo(t, build(t, walled(1)), 0.5)))
	expectTexts(t, "one", Of(runTo(t, build(t, walled(1)), 1)), `link "rod1" tore at 0.`)
	expectTexts(t, "five", Of(runTo(t, build(t, walled(5)), 1)), `"rod1"`, `"rod2"`, `"rod3"`, "2 more links")
}

func TestAWatcherTellsOnceAndFollowsARewind(t *testing.T) {
	var watcher Watcher
	world := build(t, spring+"integrator: euler")
	early := runTo(t, world, 0.1).Clone()
	watcher.Observe(runTo(t, world, 0.5))
	expectTexts(t, "new", watcher.TakeNew(), "0.5%")
	watcher.Observe(runTo(t, world, 0.8))
	expectTexts(t, "standing", watcher.Standing(), "0.8%")
	expectTexts(t, "new as it grows", watcher.TakeNew())
	watcher.Observe(early)
	expectTexts(t, "standing after a rewind", watcher.Standing())
	watcher.Observe(runTo(t, early, 0.5))
	expectTexts(t, "new in a replay", watcher.TakeNew())
}

func TestAWatcherSeldomLooksAtACrowd(t *testing.T) {
	var watcher Watcher
	world := build(t, spring+"integrator: euler\nfills: [{count: 1000, region: {position: [0, 9, 0], size: [5, 5, 5]}}]")
	watcher.Observe(runTo(t, world, 0.59))
	expectTexts(t, "after 59 steps", watcher.Standing())
	watcher.Observe(runTo(t, world, 0.6))
	expectTexts(t, "after 60", watcher.Standing(), "energy")
}

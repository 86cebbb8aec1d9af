package scenes

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

const grainsInATube = `
obstacles: [{name: floor, shape: plane}, {name: p-3, shape: lathe, profile: [[0.025, -0.01], [0.025, 1]]}]
fills:
  - name: p
    count: 120
    region: {size: [0.034, 0.3, 0.034], position: [0, 0.15, 0]}
    body: {radius: {min: 0.00475, max: 0.00525}, mass: 0.0013, material: {restitution: 0.3, friction: 0.5, rolling_resistance: 0.1}}
`

// movesOf runs a scene, and returns how far each body went, in radii, and how many were asleep at once.
func movesOf(t *testing.T, in *Instance, until float64) (moves []float64, sleepers int) {
	before := bodiesOf(in)
	if err := in.World.Step(); err != nil {
		t.Fatal(err)
	}
	for _, b := range bodiesOf(in) {
		if b.Asleep {
			sleepers++
		}
	}
	if err := in.World.RunTo(until); err != nil {
		t.Fatal(err)
	}
	for i, b := range bodiesOf(in) {
		moves = append(moves, b.Position.Sub(before[i].Position).Len()/b.Radius)
	}
	return moves, sleepers
}

func TestASavedBedStaysPut(t *testing.T) {
	in := must(buildText(grainsInATube))
	movesOf(t, in, 1.5)
	loaded := must(buildText(written(must(in.Capture(in.World)))))
	saved := written(must(loaded.Capture(loaded.World))) // saving again before the first step loses nothing
	loaded = must(buildText(saved))
	if warnings := loaded.Warnings(); len(warnings) > 0 {
		t.Error(warnings)
	}
	if moves, sleepers := movesOf(t, loaded, 0.5); slices.Max(moves) > 0.002 || sleepers < 110 {
		t.Errorf("%d start asleep, and one moves %.3g radii", sleepers, slices.Max(moves))
	}

	renamed := must(buildText(strings.Replace(saved, "name: floor", "name: ground", 1)))
	if warnings := renamed.Warnings(); len(warnings) != 1 || !strings.Contains(warnings[0].String(), `"floor" is not in the scene`) {
		t.Errorf("with its floor renamed, it warns %v", warnings)
	}
	floorless := must(must(must(must(NewDocument("", []byte(saved))).Remove("obstacles[0]")).Scene()).Build())
	if moves, _ := movesOf(t, floorless, 0.1); slices.Min(moves) < 1 {
		t.Errorf("with no floor, one falls only %.3g radii", slices.Min(moves))
	}
}

func TestMistakesInContacts(t *testing.T) {
	for contact, want := range map[string]string{
		"{a: x, b: y}":                      "2:5: ",
		"{a: x, b: y, force: [0, 1]}":       "2:25: ",
		"{a: x, b: y, force: [0, 1e99, 0]}": "2:29: ",
		"{a: x, b: y, force: [0, 1 kg, 0]}": "2:29: ",
		"{a: x, b: y, forces: [0, 1, 0]}":   "2:18: ",
	} {
		_, err := buildText("contacts:\n  - " + contact)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "force") {
			t.Errorf("%s: the error is %v, want one at %s", contact, err, want)
		}
	}
}

func TestASavedWallKeepsItsForces(t *testing.T) {
	in := must(buildText(`
obstacles: [{name: floor, shape: plane}]
bodies:
  - for: {row: 0..3, k: 0..3}
    item: {name: brick-$row-$k, shape: box, size: [0.2, 0.06, 0.1], position: [0.21 * $k + 0.03 * $row, 0.0301 + 0.0601 * $row, 0]}
  - {name: can, shape: cylinder, radius: 0.03, length: 0.1, position: [0.3, 0.2905, 0]}
  - {name: ball, radius: 0.03, position: [0.5, 0.2705, 0], material: {restitution: 0, rolling_resistance: 0.1}}
`))
	movesOf(t, in, 1)
	before := must(in.Capture(in.World))
	loaded := must(buildText(written(before)))
	if moves, sleepers := movesOf(t, loaded, 0.1); slices.Max(moves) > 1e-6 || sleepers < 18 {
		t.Errorf("%d start asleep, and one moves %.3g radii", sleepers, slices.Max(moves))
	}
	// A pair's points may differ, where its edges cross, so what is kept is their force and its torque.
	sums := map[[2]string][2]mgl64.Vec3{}
	for sign, contacts := range map[float64][]Contact{-1: before.Contacts, 1: must(loaded.Capture(loaded.World)).Contacts} {
		for _, c := range contacts {
			sum, force := sums[[2]string{c.A, c.B}], c.Force.Mul(sign)
			sums[[2]string{c.A, c.B}] = [2]mgl64.Vec3{sum[0].Add(force), sum[1].Add(c.Point.Cross(force))}
		}
	}
	for pair, change := range sums {
		if change[0].Len() > 0.02 || change[1].Len() > 0.01 {
			t.Errorf("%v has changed by %.2g N and %.2g N·m", pair, change[0].Len(), change[1].Len())
		}
	}
	if len(before.Contacts) < 48 {
		t.Errorf("only %d contacts are saved", len(before.Contacts))
	}
}

package charts

import (
	"math"
	"slices"
	"testing"

	"github.com/carom-sim/carom/scenes"
)

func TestHeatAndWorkKeepTheTotalLevel(t *testing.T) {
	const block = `obstacles: [{shape: plane, position: [0, -0.05, 0]}]
bodies: [{mass: 2, lock_rotation: true, material: {friction: 0.5, restitution: 0}, `
	for name, c := range map[string]struct {
		scene                     string
		total, heat, work, within float64 // after 2 s
	}{
		"a block that slides to a stop": {block + "velocity: [3, 0, 0]}]", 9, 9, 0, 1e-9},
		// It gains 1 m/s², and so goes 2 m.
		"a block that is pushed": {block + "force: [11.81, 0, 0]}]", 0, 2 * g, 2 * 11.81, 1e-6},
		"a ball that stops dead": {"{obstacles: [{shape: plane, position: [0, -1.05, 0]}], bodies: [{mass: 1, material: {restitution: 0}}]}", 0, g, 0, 1e-9},
		"a damped spring": {`{gravity: [0, 0, 0], bodies: [{name: b, mass: 1, position: [1.5, 0, 0]}],
  springs: [{a: b, length: 1, stiffness: 40, damping: 10}]}`, 5, 5, 0, 5e-3},
	} {
		r, _ := run(t, c.scene, 480)
		for _, quantity := range []string{"energy", "energies"} {
			lines := map[string][]float64{}
			for _, curve := range whole(r, scenes.Plot{Quantity: quantity}).Curves {
				lines[curve.Name] = curve.Y
			}
			what := name + ", " + quantity
			expect(t, what+": the least total", slices.Min(lines["total"]), c.total, c.within)
			expect(t, what+": the greatest total", slices.Max(lines["total"]), c.total, c.within)
			expect(t, what+": the heat", lines["heat"][480], c.heat, c.within)
			expect(t, what+": the work", lines["work"][480], c.work, c.within)
		}
	}
}

// Euler's method multiplies a spring's energy by 1 + (ωh)² in each step.
func TestTheTotalShowsTheMethodsError(t *testing.T) {
	r, _ := run(t, `{gravity: [0, 0, 0], integrator: euler, bodies: [{name: b, mass: 1, position: [1.1, 0, 0]}],
  springs: [{a: b, length: 1, stiffness: 144}]}`, 240)
	expect(t, "the total", whole(r, scenes.Plot{Quantity: "energy"}).Main().Y[240], 0.72*math.Pow(1.0025, 240), 1e-9)
}

func TestATraceOfHeatIsNoLine(t *testing.T) {
	for restitution, shows := range map[string]bool{"0.99999999": false, "0.999": true} {
		r, _ := run(t, "{obstacles: [{shape: plane}], bodies: [{position: [0, 1, 0], material: {restitution: "+restitution+"}}]}", 240)
		curves := whole(r, scenes.Plot{Quantity: "energy"}).Curves
		heat := curves[slices.IndexFunc(curves, func(c Curve) bool { return c.Name == "heat" })]
		if heat.Y[240] <= 0 || heat.IsNothing() == shows {
			t.Errorf("at a restitution of %s the heat is %g J, and whether it shows is %v", restitution, heat.Y[240], !shows)
		}
	}
}

package charts

import (
	"slices"
	"testing"
)

// Friction at the foot of a sliding block shifts the normal force forwards, by μ times half its height.
func TestABlockHasOneContactAtItsCentreOfPressure(t *testing.T) {
	_, w := run(t, `obstacles: [{shape: plane}]
bodies: [{shape: box, size: [0.4, 0.2, 0.2], mass: 2, material: {friction: 0.3}, position: [0, 0.1, 0], velocity: [3, 0, 0]}]`, 10)
	block := slices.Collect(w.Bodies())[0]
	touches := Touches(w, w, block.ID)[block.ID]
	if len(touches) != 1 {
		t.Fatalf("it has %d contacts", len(touches))
	}
	expect(t, "the normal force", touches[0].Normal[1], 2*9.81, 1e-6)
	expect(t, "the friction", touches[0].Friction[0], -0.3*2*9.81, 1e-6)
	expect(t, "the shift", touches[0].Point[0]-block.Position[0], 0.3*0.1, 0.013) // a contact may be as of the start of its step
	expect(t, "the shift across", touches[0].Point[2], 0, 1e-6)
}

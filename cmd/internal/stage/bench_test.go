package stage

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/carom-sim/carom/cmd/internal/charts"
	"github.com/carom-sim/carom/render"
	"github.com/go-gl/mathgl/mgl64"
)

func labelsOf(f *render.Frame) (texts []string) {
	for _, label := range f.Labels {
		texts = append(texts, label.Text)
	}
	return texts
}

func TestTheStrobeFlashesBetweenSteps(t *testing.T) {
	f := frameAt(t, "{step: 0.03, bodies: [{velocity: [1, 0, 0]}], display: {strobe: 0.1}}", 0.55)
	if len(f.Spheres) != 7 {
		t.Fatalf("there are %d spheres", len(f.Spheres))
	}
	for i, image := range f.Spheres[1:] {
		time := 0.1 * float64(5-i)
		if want := (mgl64.Vec3{time, -9.81 * time * time / 2, 0}); image.Center.Sub(want).Len() > 1e-12 {
			t.Errorf("an image is at %v, want %v", image.Center, want)
		}
	}
}

func TestAnOrbitSweepsEqualAreasForOneTurn(t *testing.T) {
	// The period is 4.94 s, and the area swept in a second is ½·r·v.
	f := frameAt(t, `{gravity: [0, 0, 0], gravitation: {constant: 1}, display: {strobe: 0.501, swept_areas: sun},
bodies: [{name: sun, mass: 1}, {mass: 1e-9, position: [1, 0, 0], velocity: [0, 0.9, 0]}]}`, 8.2)
	labels := labelsOf(f)
	if len(labels) < 7 || len(labels) > 9 || len(slices.Compact(slices.Clone(labels))) != 1 || labels[0] != "0.2255 m²" && labels[0] != "0.2254 m²" {
		t.Errorf("the areas are %v", labels)
	}
}

func TestInstrumentsShowTheirReadingsInARecording(t *testing.T) {
	f := frameAt(t, `{gravity: [0, 0, 0], bodies: [{name: a, position: [0, 3, 0], velocity: [2, 0, 0]}], instruments: [
{kind: ruler, a: a}, {kind: protractor, a: a, direction: [1, 0, 0]}, {kind: photogate, position: [1.001, 3, 0]}, {kind: stopwatch, start: 0.5}]}`, 2)
	if got, want := labelsOf(f), []string{"5.000 m", "36.9°", "0.50050 s,  2.000 m/s", "1.5000 s"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWeightOnASlopeIsSplitAlongAndAcrossIt(t *testing.T) {
	f := frameAt(t, `{obstacles: [{shape: plane, normal: [3, 4, 0]}], bodies: [{mass: 1, radius: 0.5, material: ideal, position: [0.3, 0.4, 0]}],
gravity: [0, -10, 0], display: {vectors: [weight, acceleration], values: true, components: true}}`, 0)
	if got, want := labelsOf(f), []string{"10.0 N", "8.00 N", "6.00 N", "6.00 m/s²"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPlotAgainstAnotherQuantityCarriesItsTheory(t *testing.T) {
	plot := frameAt(t, `{duration: 1, params: {v: 2}, bodies: [{name: a, velocity: [$v, 0, 0]}],
display: {plots: [{quantity: y, body: a, against: x, theory: -9.81 / 2 * (x / v)^2}]}}`, 1).Overlay.Plots[0]
	if len(plot.Series) != 2 || plot.XUnit != "x (m)" || math.Abs(plot.Right-2) > 0.01 {
		t.Fatalf("%d series, to %g %s", len(plot.Series), plot.Right, plot.XUnit)
	}
	for _, series := range plot.Series {
		if p := series.Points[len(series.Points)/2]; p[0] < 0.5 || math.Abs(p[1]+9.81/8*p[0]*p[0]) > 1e-9 {
			t.Errorf("%q passes through %v", series.Name, p)
		}
	}
}

func TestEachRopeHasItsOwnArrow(t *testing.T) {
	f := frameAt(t, `{gravity: [0, -10, 0], bodies: [{name: a, mass: 1}], display: {vectors: [tension], values: true},
links: [{a: a, anchor_b: [-4, 3, 0]}, {a: a, anchor_b: [3, 4, 0]}]}`, 0)
	if got, want := labelsOf(f), []string{"6.00 N", "8.00 N"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAMeasuredPlotGivesItsSlopeInThePicture(t *testing.T) {
	plot := frameAt(t, "{bodies: [{name: a}], display: {plots: [{quantity: vy, body: a, measure: [0.2, 5]}]}}", 1).Overlay.Plots[0]
	if fit := plot.Series[1]; fit.Name != "slope −9.810 m/s²" || len(fit.Points) != 2 || fit.Points[1][0] != 1 {
		t.Errorf("the fit is %+v", fit)
	}
}

func TestALadderHasANormalForceAtEachEnd(t *testing.T) {
	// Its ends are 3 m apart along the floor and 4 m up the wall, whose push is at a height of 4.5 m.
	const text = `{gravity: [0, -9, 0], display: {vectors: [forces], values: true},
obstacles: [{shape: plane}, {shape: plane, normal: [1, 0, 0], material: ideal}],
bodies: [{mass: 10, radius: 0.5, material: {friction: 1}, spheres: [{offset: [0.5, 4.5, 0]}, {offset: [3.5, 0.5, 0]}]}]}`
	for _, time := range []float64{0, 1e-4, 0.1003, 3} { // before the first step, within it and a later one, and asleep
		f := frameAt(t, text, time)
		var got []string
		for i, arrow := range f.Arrows {
			got = append(got, fmt.Sprintf("%s at %.1f, %.1f", f.Labels[i].Text, math.Abs(arrow.From[0]), math.Abs(arrow.From[1])))
		}
		slices.Sort(got)
		if want := []string{"30.0 N at 0.0, 4.5", "30.0 N at 3.5, 0.0", "90.0 N at 2.0, 2.5", "90.0 N at 3.5, 0.0"}; !slices.Equal(got, want) {
			t.Errorf("at %g s: got %q, want %q", time, got, want)
		}
	}
}

func TestTheLookAheadAtAStiffSceneIsShort(t *testing.T) {
	in := build(t, "{bodies: [{name: a, mass: 1, velocity: [1, 0, 0]}], springs: [{a: a, anchor_b: [1, 0, 0], stiffness: 1e8}]}")
	if New(in).runAhead(in.World, &survey{plotted: charts.NewSparseRecorder(0)}) || in.World.Substeps() > surveyFineWork {
		t.Errorf("it took %d substeps", in.World.Substeps())
	}
}

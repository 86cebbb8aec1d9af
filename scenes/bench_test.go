package scenes

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

const benchScene = "testdata/later/bench.yaml"

func TestASliderIsInItsValuesUnitAndTheDescriptionFollowsIt(t *testing.T) {
	d := must(Open(benchScene))
	if got, want := d.Params()[0], (Param{Name: "length", Written: "80 cm", Label: "Length of the rod", Min: 20, Max: 150, Step: 5}); got != want {
		t.Errorf("got %+v", got)
	}
	if got := d.Params()[1]; got.Max != 90 {
		t.Errorf("got %+v", got)
	}
	for override, want := range map[string]string{"params.length.value=1m": "2.01 s from 10.0°", "params.length=4m": "4.01 s"} {
		if got := must(d.Scene(override)).Description; !strings.Contains(got, want) {
			t.Errorf("with %s: %q", override, got)
		}
	}
}

func TestATheoryUsesParamsAndSurvivesACapture(t *testing.T) {
	in := must(must(Load(benchScene)).Build())
	again := must(must(NewDocument("", []byte(written(must(in.Capture(in.World)))))).Scene())
	for _, s := range []*Scene{in.Scene, again} {
		if got, want := must(s.Theory(s.Display.Plots[0]))(0.3), 10*math.Cos(math.Sqrt(9.81/0.8)*0.3); math.Abs(got-want) > 1e-12 || len(s.Instruments) != 5 {
			t.Errorf("got %g, want %g, with %d instruments", got, want, len(s.Instruments))
		}
	}
}

func TestAFlatSceneStaysInItsPlaneOrWarns(t *testing.T) {
	const text = `{flat: true, obstacles: [{shape: box, hollow: true, size: [1, 2, 1]}],
fills: [{count: 40, region: {size: [0.9, 1.9, 1]}, thermal_speed: 2, random_orientation: true}],
emitters: [{count: 3, region: {position: [0, 0.8, 0.2], size: [0.5, 0.1, 0.5]}, thermal_speed: 1}]}`
	d := must(NewDocument("", []byte(text)))
	in := must(must(d.Scene()).Build())
	if warnings, err := in.Warnings(), in.World.RunTo(2); err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	for body := range in.World.Bodies() {
		if body.Position[2] != 0 {
			t.Fatalf("%s is at %v", body.Name, body.Position)
		}
	}
	leaning := must(must(d.Scene("obstacles[0].orientation={axis: [1, 0, 0], degrees: 5}")).Build())
	if got := fmt.Sprint(leaning.Warnings()); !strings.Contains(got, "out of the plane") {
		t.Errorf("the warnings are %s", got)
	}
}

func TestMistakesOfTheBenchNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"params: {a: {value: 2, min: 0, max: 1}}":                                    "a must be from 0 to 1, not 2",
		"params: {a: {value: 5 deg, min: 0, max: 45}}":                               "write 45deg",
		"params: {a: {value: 1, min: 0}}":                                            "both min and max",
		"params: {a: {min: 0, max: 1}}":                                              "needs a value",
		"params: {a: {value: 1, lable: A}}":                                          `did you mean "label"`,
		"instruments: [{kind: ruler, a: nobody}]":                                    `no body "nobody"`,
		"instruments: [{kind: stopwatch, from: gate}]":                               `no photogate "gate"`,
		"instruments: [{kind: ruler, radius: 1}]":                                    "goes with photogate",
		"display: {plots: [{quantity: energy, against: sped}]}":                      `did you mean "speed"`,
		"display: {plots: [{quantity: energy, measure: [2, 1]}]}":                    "the lower first",
		"display: {plots: [{quantity: energy, against: x}]}":                         "x needs a body",
		"display: {plots: [{quantity: energy, theory: 2 * u}]}":                      "a formula in t",
		"{instruments: [{name: w, kind: stopwatch}], display: {plots: [w.reading]}}": "a ruler or a protractor",
	} {
		if _, err := must(NewDocument("", []byte(text))).Scene(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

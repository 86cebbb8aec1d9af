package scenes

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/carom-sim/carom/rigid"
)

func TestCapturedSceneRunsOn(t *testing.T) {
	in := must(must(Load(everyKey, "emitters=[]")).Build())
	if err := in.World.RunTo(0.1); err != nil {
		t.Fatal(err)
	}
	resumed := must(must(must(NewDocument(everyKey, []byte(written(must(in.Capture(in.World)))))).Scene()).Build())
	if errA, errB := in.World.RunTo(0.16), resumed.World.RunTo(0.06); errA != nil || errB != nil {
		t.Fatal(errA, errB)
	}
	for i, got := range bodiesOf(resumed) {
		want, within := bodiesOf(in)[i], 1e-7
		if strings.HasPrefix(got.Name, "pool") { // a crowd is of first order in its substeps, which follow the error so far
			within = 1e-4
		}
		if got.Name != want.Name || got.Position.Sub(want.Position).Len() > within || got.AngularVelocity.Sub(want.AngularVelocity).Len() > 1e-5 ||
			TagOf(got.Tag).Look.Color != TagOf(want.Tag).Look.Color {
			t.Errorf("%+v\nwant %+v", got, want)
		}
	}
	for i, got := range slices.Collect(resumed.World.Obstacles()) {
		want := slices.Collect(in.World.Obstacles())[i]
		if got.Position.Sub(want.Position).Len() > 1e-12 || got.Orientation.Sub(want.Orientation).Len() > 1e-12 || got.Active != want.Active {
			t.Errorf("%+v\nwant %+v", got, want)
		}
	}
}

func TestCaptureOfEmittersAndAddedBodies(t *testing.T) {
	in := must(buildText("emitters: [{name: e, rate: 10, count: 8, region: {}, palette: [red, blue]}]\ncamera: {follow: e-7}"))
	must(in.World.AddBody(rigid.BodyDef{Radius: 0.1, Mass: 1, Position: [3]float64{9, 0, 0}, Material: rigid.Material{Surface: rigid.Surface{Restitution: 0.3}}}))
	if err := in.World.RunTo(0.35); err != nil {
		t.Fatal(err)
	}
	resumed := must(buildText(written(must(in.Capture(in.World)))))
	if err := resumed.World.RunTo(2); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, b := range bodiesOf(resumed) {
		got = append(got, b.Name+TagOf(b.Tag).Look.Color.String()[:2])
	}
	if want := "added-0#e e-0#f e-1#0 e-2#f e-3#0 e-4#f e-5#0 e-6#f e-7#0"; strings.Join(got, " ") != want || resumed.Scene.Bodies[0].Material.Inline.Restitution != 0.3 {
		t.Errorf("%v, want %s", got, want)
	}
}

func TestCapturedEmitterKeepsItsBeat(t *testing.T) {
	in := must(buildText("emitters: [{rate: 1, start: 0.25, region: {}}, {rate: 1, until: 1, region: {position: [5, 0, 0]}}]"))
	if err := in.World.RunTo(0.5); err != nil {
		t.Fatal(err)
	}
	if got := must(in.Capture(in.World)).Emitters; len(got) != 1 || math.Abs(got[0].Start-0.75) > 1e-12 {
		t.Errorf("%+v", got)
	}
}

func TestSceneSavedThroughALinkFindsItsMesh(t *testing.T) {
	deep, link := filepath.Join(t.TempDir(), "a", "b"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.MkdirAll(deep, 0o777), os.Symlink(deep, link)); err != nil {
		t.Skip(err)
	}
	var saved bytes.Buffer
	if err := must(Load(everyKey)).Write(&saved, link); err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{link, deep} {
		if _, err := must(NewDocument(filepath.Join(dir, "saved.yaml"), saved.Bytes())).Scene(); err != nil {
			t.Error(err)
		}
	}
}

func TestWarnings(t *testing.T) {
	for source, want := range map[string]string{
		"bodies: [{name: a}, {name: b, position: [0.05, 0, 0]}]":                                                       "overlaps",
		"bodies: [{position: [2, 0, 0]}]\nobstacles: [{shape: box, hollow: true}]":                                     `1:21: "body-0" starts outside its container "box-0"`,
		"bodies: [{}]\nobstacles: [{shape: box}]":                                                                      "hollow: true",
		"bodies: [{position: [0, -1, 0]}]\nobstacles: [{shape: plane}]":                                                "behind the plane",
		"bodies: [{name: a}]\nlinks: [{a: a, anchor_b: [0, 1, 0], length: 2}]":                                         "start 1 m apart",
		"integrator: euler\nbodies: [{name: a}]\nsprings: [{a: a, stiffness: 1e6}]":                                    "too long for euler",
		"integrator: rk4\nbodies: [{radius: 1 mm, position: [0, 1, 0]}]\nobstacles: [{shape: plane}]":                  "bodies this small",
		"integrator: rk4\nbodies: [{radius: 2 mm, position: [0, 1, 0]}]\nobstacles: [{shape: plane}]":                  "",
		"integrator: euler\nduration: 60\nbodies: [{name: a, mass: 1}]\nsprings: [{a: a, stiffness: 200}]":             "without bound",
		"integrator: euler\nduration: 20\nbodies: [{name: a, mass: 1}]\nsprings: [{a: a, stiffness: 200}]":             "",
		"integrator: euler\nduration: 60\nbodies: [{name: a, mass: 1}]\nsprings: [{a: a, stiffness: 200, damping: 1}]": "",
		"gravitation:\nbodies: [{}]": "uniform gravity",
		"duration: 1 yr":             "longer step",
		"bodies: [{name: a, position: [0, 0.05, 0]}]\nobstacles: [{shape: plane}]\nlinks: [{a: a, kind: rope, anchor_b: [0, 1, 0], length: 2}]": "",
	} {
		warnings := must(buildText(source)).Warnings()
		if len(warnings) != min(len(want), 1) || want != "" && !strings.Contains(warnings[0].String(), want) {
			t.Errorf("%s\nwarns %v, want %q", source, warnings, want)
		}
	}
}

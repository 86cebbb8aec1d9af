package scenes

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

const everySolid = "testdata/later/solids.yaml"

func TestSolidsWeighWhatTheirVolumesSay(t *testing.T) {
	const file = "file: testdata/later/pieces.obj"
	for keys, want := range map[string][]float64{
		"shape: box, size: [1, 2, 3]":                                                     {6},
		"shape: cylinder, radius: 2, inner_radius: 1, length: 3":                          {9 * math.Pi},
		"shape: capsule, radius: 1, length: 2":                                            {10 * math.Pi / 3},
		"shape: cone, radius: 2, length: 3":                                               {4 * math.Pi},
		"parts: [{shape: hull, pieces: true, scale: 2, " + file + "}]":                    {8.0 / 6, 8.0 / 3},
		"parts: [{shape: hull, pieces: true, mass: 9, " + file + "}]":                     {3, 6},
		"mass: 14, parts: [{shape: box, size: [1, 1, 1]}, {shape: box, size: [1, 2, 3]}]": {2, 12},
		"parts: [{shape: box, size: [1, 1, 1], mass: 5}, {shape: box, size: [1, 2, 3]}]":  {5, 6},
	} {
		body := bodiesOf(must(buildText("bodies: [{material: {density: 1}, " + keys + "}]")))[0]
		if !slices.EqualFunc(body.Solids, want, func(s rigid.Solid, mass float64) bool { return math.Abs(s.Mass/mass-1) < 1e-14 }) {
			t.Errorf("%s gives %+v, want masses of %v", keys, body.Solids, want)
		}
	}
}

func TestMistakesInSolids(t *testing.T) {
	for _, c := range [][3]string{
		{"shape: box", "1:10", "needs size"}, {"shape: box, size: [1, 0, 1]", "1:33", "above 0"}, {"shape: cone, radius: 1", "1:10", "needs length"},
		{"size: [1, 1, 1]", "1:11", "goes with box"}, {"shape: box, size: [1, 1, 1], radius: 1", "1:40", "not with box"},
		{"shape: cylinder, length: 1, inner_radius: 1", "1:53", "less than radius"}, {"shape: cube", "1:18", `"box"`},
		{"shape: box, size: [1, 1e-7, 1]", "1:18", "too thin"}, {"shape: box, size: [1, 1, 1], inertia: shell", "1:49", "only a sphere"},
		{"shape: hull", "1:10", "needs points"}, {"shape: hull, points: []", "1:10", "needs points"},
		{"shape: hull, points: [[0, 0, 0], [1, 0, 0]]", "1:32", "four or more"},
		{"shape: hull, points: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]", "1:32", "plane"},
		{"shape: hull, points: [{for: {i: 1..40, j: 1..40}, item: [$i, $j, ($i^2 + 1.3 * $j^2) / 40]}]", "1:32", "1024"},
		{"shape: hull, file: gone.obj", "1:30", "gone.obj"}, {"parts: [{}, {shape: hull, file: gone.obj}]", "1:43", "gone.obj"},
		{"parts: [{}, {shape: hull, points: [[0, 0, 0]]}]", "1:45", "four or more"}, {"parts: [{shape: hull, pieces: true, points: [[0, 0, 0]]}]", "1:41", "objects of a file"},
		{"parts: [{}, {shape: box, size: [1, 1e-7, 1]}]", "1:31", "too thin"}, {"shape: sphere, parts: [{}]", "1:18", "not both"},
		{"mass: 1, parts: [{mass: 1}]", "1:17", "not both"}, {"parts: [{}], spheres: [{}]", "1:33", "under parts"},
	} {
		_, err := buildText("bodies: [{" + c[0] + "}]")
		if err == nil || !strings.HasPrefix(err.Error(), "a.yaml:"+c[1]+": ") || !strings.Contains(err.Error(), c[2]) || strings.Contains(err.Error(), "\na.yaml") {
			t.Errorf("%s gives %v\nwant only one at %s with %q", c[0], err, c[1], c[2])
		}
	}
}

func TestCapturedSolidsRunOnFromAnotherFolder(t *testing.T) {
	in, elsewhere := must(must(Load(everySolid)).Build()), filepath.Join(t.TempDir(), "saved.yaml")
	if err := in.World.RunTo(0.1); err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := must(in.Capture(in.World)).Write(&text, filepath.Dir(elsewhere)); err != nil {
		t.Fatal(err)
	}
	resumed := must(must(must(NewDocument(elsewhere, []byte(text.String()))).Scene()).Build())
	if errA, errB := in.World.RunTo(0.2), resumed.World.RunTo(0.1); errA != nil || errB != nil {
		t.Fatal(errA, errB)
	}
	if got, want := resumed.World.BodyCount(), in.World.BodyCount(); got != 14 || want != 14 {
		t.Fatalf("%d bodies were saved of %d", got, want)
	}
	for i, got := range bodiesOf(resumed) {
		want := bodiesOf(in)[i]
		inertia := must(in.World.Inertia(want.ID))
		if got.Position.Sub(want.Position).Len() > 1e-7 || got.Orientation.Sub(want.Orientation).Len() > 1e-5 || len(got.Solids) != len(want.Solids) ||
			math.Abs(got.Mass/want.Mass-1) > 1e-14 || math.Abs(must(resumed.World.Inertia(got.ID)).Trace()/inertia.Trace()-1) > 1e-13 ||
			TagOf(got.Tag).Look.Pips != TagOf(want.Tag).Look.Pips {
			t.Errorf("%+v\nwant %+v", got, want)
		}
	}
	if count := strings.Count(text.String(), "pieces.obj"); count != 9 {
		t.Errorf("the file is named %d times, and 9 bodies are made from it:\n%s", count, &text)
	}
}

func TestSolidsKeepTheirFilesWhenTheSceneMoves(t *testing.T) {
	scene, elsewhere := must(Load(everySolid)), filepath.Join(t.TempDir(), "moved.yaml")
	var text strings.Builder
	if err := scene.Write(&text, filepath.Dir(elsewhere)); err != nil {
		t.Fatal(err)
	}
	for _, moved := range []*Document{must(must(Open(everySolid)).MoveTo(elsewhere)), must(NewDocument(elsewhere, []byte(text.String())))} {
		again := must(moved.Scene())
		if files := again.Files(); len(files) != 1 || !os.SameFile(must(os.Stat(files[0])), must(os.Stat(scene.Files()[0]))) {
			t.Errorf("it reads %v", files)
		}
		if got, want := must(again.Build()).World.Totals(), must(scene.Build()).World.Totals(); got != want {
			t.Errorf("its totals are %+v, want %+v", got, want)
		}
	}
}

func TestABodyFromGoIsCapturedWhereItLies(t *testing.T) {
	w := must(rigid.NewWorld(rigid.DefaultSettings()))
	id := must(w.AddBody(rigid.BodyDef{Shape: rigid.Capsule{From: mgl64.Vec3{1, 2, 3}, To: mgl64.Vec3{2, 0, 4}, Radius: 0.1}, Mass: 2}))
	again := must(w.AddBody(must(New().BodyDef(must(CaptureBody(w, id))))))
	if !must(w.Body(again)).Position.ApproxEqualThreshold(must(w.Body(id)).Position, 1e-14) || !must(w.Inertia(again)).ApproxEqualThreshold(must(w.Inertia(id)), 1e-13) {
		t.Errorf("%+v\nwant %+v", must(w.Body(again)), must(w.Body(id)))
	}
}

func TestFillsOfSolids(t *testing.T) {
	const brick = "body: {shape: box, size: [0.2, 0.05, 0.1]}"
	for fill, want := range map[string]int{
		"pattern: lattice, region: {size: [1, 0.5, 0.2], position: [0, 0.25, 0]}, " + brick:                                                                         100,
		"pattern: lattice, count: 30, region: {size: [1, 0.5, 0.2], position: [0, 0.25, 0]}, " + brick:                                                              30,
		"pattern: lattice, region: {size: [1, 0.5, 0.2]}, " + brick:                                                                                                 50,
		"pattern: lattice, region: {size: [1, 0.2, 0.3], position: [0, 0.1, 0]}, body: {shape: cylinder, length: 0.3, orientation: {axis: [1, 0, 0], degrees: 90}}": 20,
		"count: 40, random_orientation: true, region: {radius: 0.6, length: 1, position: [0, 0.5, 0]}, " + brick:                                                    40,
		"count: 800, region: {radius: 0.6, length: 1, position: [0, 0.5, 0]}":                                                                                       800,
		"pattern: lattice, region: {radius: 0.15, length: 0.2, position: [0, 0.1, 0]}":                                                                              10,
	} {
		in := must(buildText("obstacles: [{shape: plane}]\nfills: [{" + fill + "}]"))
		if got := in.World.BodyCount(); got != want || len(in.Warnings()) > 0 {
			t.Errorf("%s places %d, want %d; %v", fill, got, want, in.Warnings())
		}
		for body := range in.World.Bodies() {
			if region := in.Scene.Fills[0].Region; region.Radius > 0 && math.Hypot(body.Position[0], body.Position[2])+body.Radius > region.Radius+1e-9 {
				t.Fatalf("%s places a body at %v", fill, body.Position)
			}
		}
	}
	if _, err := buildText("fills: [{count: 600, region: {}, " + brick + "}]"); err == nil || !strings.Contains(err.Error(), "60%") {
		t.Errorf("too many solids give %v", err)
	}
	if _, err := buildText("fills: [{count: 2, region: {}, body: {shape: box, size: [0.1, 1e-9, 0.1]}}]"); err == nil || !strings.Contains(err.Error(), "too thin") {
		t.Errorf("a solid that cannot be gives %v", err)
	}
}

func TestAWheelKeepsItsAxisInAFlatScene(t *testing.T) {
	const wheel = "flat: true\nbodies: [{shape: cylinder, length: 0.1, orientation: {axis: [1, 0, 0], degrees: 90}}, {position: [1, 0, 0], shape: hull, points: [[0, 0, 0], [0.1, 0, 0], [0, 0.1, 0], [0, 0, 0.1]]}]"
	in := must(buildText(wheel))
	if axis, warnings := bodiesOf(in)[0].Orientation.Rotate(mgl64.Vec3{0, 1, 0}), in.Warnings(); axis[2] < 1-1e-12 || len(warnings) != 1 || !strings.Contains(warnings[0].Message, "body-1") {
		t.Errorf("its axis is %v, with warnings %v", axis, warnings)
	}
}

func TestAFlatHeapOfSolidsAndBeadsStaysInItsPlane(t *testing.T) {
	const text = `{flat: true, obstacles: [{shape: box, hollow: true, size: [0.55, 2, 1], position: [0, 1, 0]}], fills: [
{count: 30, region: {position: [0, 0.2, 0], size: [0.5, 0.3, 0]}, body: {radius: 1.5 cm, material: wood}},
{count: 12, region: {position: [0, 0.6, 0], size: [0.5, 0.45, 0]}, body: {shape: box, size: [0.06, 0.04, 0.03], material: wood}}],
bodies: [{shape: cylinder, radius: 0.05, length: 0.01, position: [0, 1, 0], orientation: {axis: [1, 0, 0], degrees: 90}, material: wood}]}`
	d := must(NewDocument("", []byte(text)))
	run := func(overrides ...string) (depth, tilt, share float64) {
		in := must(must(d.Scene(overrides...)).Build())
		if err := in.World.RunTo(1.5); err != nil {
			t.Fatal(err)
		}
		for body := range in.World.Bodies() {
			depth = max(depth, math.Abs(body.Position[2]))
		}
		return depth, bodiesOf(in)[0].Orientation.Rotate(mgl64.Vec3{0, 1, 0}).Vec2().Len(), in.World.Ledger().ErrorShare
	}
	if depth, tilt, share := run(); depth != 0 || tilt > 1e-9 || share > 3e-3 {
		t.Errorf("it is %g deep, its wheel leans by %g, and its energy is off by %g", depth, tilt, share)
	}
	if depth, _, _ := run("gravity=[0, -9.81, 0.1]"); depth < 0.01 {
		t.Errorf("gravity that leans has taken it only %g out of its plane", depth)
	}
}

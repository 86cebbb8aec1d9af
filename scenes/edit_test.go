package scenes

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"
)

const lesson = `# My lesson
title: Drop   # short
params: {gap: 4 cm}

bodies:
  # the first
  - name: a
    position: [0, 2 * $gap, 0]  # above
    radius: 1 cm

  - {name: b, position: [1, 1, 1]}  # the second
  - for: {i: 0..1}
    name: c$i
    position: [$i * $gap, 3, $i - 1]

obstacles:  # none yet
fills:
- {name: gas, count: 5, region: {position: [0, 9, 0]}}
# The end
`

func TestEditsChangeOnlyWhatTheyMust(t *testing.T) {
	type edit = func(*Document) (*Document, error)
	set := func(path string, value any) edit {
		return func(d *Document) (*Document, error) { return d.Set(path, value) }
	}
	remove := func(path string) edit { return func(d *Document) (*Document, error) { return d.Remove(path) } }
	add := func(path string, item any) edit {
		return func(d *Document) (*Document, error) { return d.Append(path, item) }
	}
	for _, c := range []struct {
		edit     edit
		old, new string
	}{
		{set("title", "A: $b"), "Drop ", `"A: $$b" `},
		{set("bodies.a.position", mgl64.Vec3{0.5, 0.08, 0}), "[0, 2 *", "[0.5, 2 *"},
		{set("bodies[0].radius", Raw("2 cm")), "1 cm", "2 cm"},
		{set("bodies[0].color", &Color{255, 0, 0, 255}), "1 cm\n", "1 cm\n    color: \"#ff0000\"\n"},
		{set("bodies.b.velocity.y", 2.5), "1]}", "1], velocity: [0, 2.5, 0]}"},
		{set("bodies.b.orientation", Orientation(mgl64.QuatRotate(mgl64.DegToRad(30), mgl64.Vec3{0, 0, 1}))), "1]}", "1], orientation: {axis: [0, 0, 1], degrees: 30}}"},
		{set("display.grid", false), "0]}}\n", "0]}}\ndisplay: {grid: false}\n"},
		{set("materials.clay", Material{Friction: 1}), "0]}}\n", "0]}}\nmaterials:\n  clay: {restitution: 0, friction: 1}\n"},
		{set("bodies.b.color", (*Color)(nil)), "", ""}, {remove("camera.fov"), "", ""},
		{remove("bodies.a.name"), "name: a\n    ", ""}, {remove("bodies.a.position"), "    position: [0, 2 * $gap, 0]  # above\n", ""},
		{remove("bodies.b.name"), "name: b, ", ""}, {remove("bodies.b.position"), ", position: [1, 1, 1]", ""},
		{remove("bodies[1]"), "  - {name: b, position: [1, 1, 1]}  # the second\n", ""},
		{remove("bodies.a"), "  - name: a\n    position: [0, 2 * $gap, 0]  # above\n    radius: 1 cm\n", ""},
		{remove("fills[0]"), "\n- {name: gas, count: 5, region: {position: [0, 9, 0]}}", " []"},
		{add("bodies", Body{Name: "008", Radius: 0.1}), "- 1]\n", "- 1]\n  - {name: \"008\", radius: 0.1}\n"},
		{add("obstacles", Obstacle{Shape: "plane"}), "none yet\n", "none yet\n  - {shape: plane}\n"},
		{add("links", Link{Ends: Ends{A: "a", B: "b"}}), "0]}}\n", "0]}}\nlinks:\n  - {a: a, b: b}\n"},
		{func(d *Document) (*Document, error) { return d.Duplicate("bodies[0]", "twin") }, "- 1]\n", "- 1]\n  - {name: twin, position: [0, 2 * $gap, 0], radius: 1 cm}\n"},
		{func(d *Document) (*Document, error) { return d.Expand("bodies") }, "for: {i: 0..1}\n    name: c$i\n    position: [$i * $gap, 3, $i - 1]",
			"{name: c0, position: [0 * $gap, 3, -1]}\n  - {name: c1, position: [1 * $gap, 3, 0]}"},
	} {
		for _, end := range []string{"\n", "\r\n"} {
			before := must(NewDocument("a.yaml", []byte(strings.ReplaceAll(lesson, "\n", end))))
			want := strings.ReplaceAll(strings.Replace(lesson, c.old, c.new, 1), "\n", end)
			if got := string(must(c.edit(before)).Bytes()); got != want || before.text != lesson {
				t.Errorf("changing %q to %q gives\n%s", c.old, c.new, got)
				break
			}
		}
	}
}

func TestEditsKeepJSON(t *testing.T) {
	d := must(NewDocument("a.json", []byte("{\n  \"bodies\": [\n    {\"name\": \"a\"}\n  ]\n}\n")))
	d = must(must(d.Append("bodies", Body{Name: "b", LockRotation: true})).Set("step", Raw("2 ms")))
	if want := "{\n  \"bodies\": [\n    {\"name\": \"a\"},\n    {\"name\": \"b\", \"lock_rotation\": true}\n  ],\n  \"step\": \"2 ms\"\n}\n"; d.text != want {
		t.Error(d.text)
	}
}

func TestEditingAnAnchorLeavesItsUsers(t *testing.T) {
	d := must(NewDocument("", []byte("# note\nbodies:\n  - &a {name: a, radius: 1}  # one\n  - {<<: *a, name: b}\n")))
	for _, edited := range []*Document{must(d.Set("bodies.a.radius", 2.0)), must(d.Remove("bodies.a"))} {
		if bodies := must(edited.Scene()).Bodies; bodies[len(bodies)-1].Radius != 1 || !strings.HasPrefix(edited.text, "# note\nbodies:\n") {
			t.Error(edited.text)
		}
	}
}

func TestBuildingFromNothing(t *testing.T) {
	for _, start := range []string{"", "# mine", "{}", "version: 1\nbodies: []"} {
		d := must(must(NewDocument("", []byte(start))).Append("bodies", Body{Name: "a"}))
		if s, err := d.Scene(); err != nil || len(s.Bodies) != 1 || strings.HasPrefix(start, "#") != strings.HasPrefix(d.text, "#") {
			t.Errorf("%q becomes %q, %v", start, d.text, err)
		}
	}
}

func TestExpandKeepsTheScene(t *testing.T) {
	d := must(Open(everyKey))
	expanded := must(must(d.Expand("bodies")).Expand("obstacles[5].profile"))
	if strings.Contains(expanded.text, "for:") || written(must(expanded.Scene())) != written(must(d.Scene())) {
		t.Error(expanded.text)
	}
}

// Whatever an inspector is shown, it can set back, and nothing changes.
func TestSettingEachFieldToItself(t *testing.T) {
	d := must(Open(everyKey))
	s := must(d.Scene())
	for path, item := range map[string]any{"bodies[0].": s.Bodies[0], "bodies[2].": s.Bodies[2], "obstacles[0].": s.Obstacles[0], "springs[1].": s.Springs[1],
		"links[1].": s.Links[1], "emitters[1].": s.Emitters[1], "fills[1].": s.Fills[1], "camera.": s.Camera, "display.": s.Display} {
		for _, field := range Fields(item) {
			d = must(d.Set(path+field.Key, field.Value))
		}
	}
	if got, err := d.Scene(); err != nil || written(got) != written(s) {
		t.Errorf("%v in\n%s", err, d.text)
	}
}

func TestRandomEditsKeepComments(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	d := must(must(NewDocument("a.yaml", []byte(lesson))).Expand("bodies"))
	want := must(d.Scene())
	for step := range 300 {
		i := random.IntN(max(len(want.Bodies), 1))
		switch path := fmt.Sprintf("bodies[%d]", i); {
		case len(want.Bodies) == 0 || step%5 == 0:
			want.Bodies = append(want.Bodies, Body{Name: fmt.Sprint("new ", step), Radius: 1})
			d = must(d.Append("bodies", want.Bodies[len(want.Bodies)-1]))
		case step%5 == 1 && random.IntN(10) > 0 || step%25 == 2:
			want.Bodies, d = append(want.Bodies[:i], want.Bodies[i+1:]...), must(d.Remove(path))
		case random.IntN(3) == 0:
			want.Bodies[i].Position, d = mgl64.Vec3{}, must(d.Remove(path+".position"))
		default:
			want.Bodies[i].Position = mgl64.Vec3{random.NormFloat64(), 0, 1e20}
			d = must(d.Set(path+".position", want.Bodies[i].Position))
		}
		if written(must(d.Scene())) != written(want) || !strings.Contains(d.text, "Drop   # short\nparams: {gap: 4 cm}\n\nbodies:") || !strings.HasSuffix(d.text, "}}\n# The end\n") {
			t.Fatalf("after %d edits:\n%s", step+1, d.text)
		}
	}
}

func TestMoveToKeepsFilesFound(t *testing.T) {
	path := filepath.Join(t.TempDir(), "moved.yaml")
	if err := os.WriteFile(path, must(must(Open(everyKey)).MoveTo(path)).Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := must(Load(path)).Build(); err != nil {
		t.Error(err)
	}
}

func TestParamsAsWritten(t *testing.T) {
	for source, want := range map[string][]Param{
		"params:\n  r: 45 cm  # the radius\n  d: \"2 * $r\"\n": {{Name: "r", Written: "45 cm", Comment: "the radius"}, {Name: "d", Written: "2 * $r", Comment: ""}},
		"params: {a: 1, b: 2}  # of both\n":                    {{Name: "a", Written: "1", Comment: ""}, {Name: "b", Written: "2", Comment: ""}},
		"title: none":                                          nil,
		"params: {":                                            nil,
	} {
		if got := must(NewDocument("", []byte(source))).Params(); !slices.Equal(got, want) {
			t.Errorf("%v gives %v", source, got)
		}
	}
}

// FuzzEdit checks that editing any valid text changes what was asked, and nothing else.
func FuzzEdit(f *testing.F) {
	f.Add(lesson, "a: b")
	f.Add("Bodies:\n rAdius: 1", "0")
	f.Add(`{"bodies": [{"mass": 1}, {}], "title": "x"}`, "#")
	f.Add("bodies:\n- &a {mass: 1}\n- *a\n- <<: *a\n  radius: |\n    1\n", "two\nlines")
	f.Fuzz(func(t *testing.T, source, title string) {
		if len(source) > 1000 || strings.Contains(source, "..") || !utf8.ValidString(title) || strings.ContainsFunc(title, isControl) {
			return // long loops are slow, and such titles are refused
		}
		d, err := NewDocument("a.yaml", []byte(source))
		if err != nil {
			return
		}
		want, err := d.Scene()
		if err != nil || len(want.Bodies) == 0 {
			return
		}
		d.Params()
		want.Title, want.Bodies[0].Velocity = title, mgl64.Vec3{1, 2, 3}
		d, err = d.Expand("bodies")
		if err == nil {
			d, err = d.Set("title", title)
		}
		if err == nil {
			d, err = d.Set("bodies[0].velocity", want.Bodies[0].Velocity)
		}
		if err != nil {
			t.Fatal(err)
		}
		if got, err := d.Scene(); err != nil || written(got) != written(want) {
			t.Fatalf("%v in\n%s", err, d.Bytes())
		}
	})
}

package scenes

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/carom-sim/carom/scenes/internal/encode"
	"github.com/carom-sim/carom/scenes/internal/keys"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// everyKey uses each key of the first release. The scenes that laterKeys matches use those added since.
const everyKey, laterKeys = "testdata/version1/scene.yaml", "testdata/later/*.yaml"

// eachKey visits every key of the structs that a scene is made of, with the values that v gives it.
func eachKey(v reflect.Value, visit func(owner reflect.Type, k *keys.Key, value reflect.Value)) {
	switch v.Kind() {
	case reflect.Pointer:
		eachKey(v.Elem(), visit)
	case reflect.Slice, reflect.Map:
		for _, item := range v.Seq2() {
			eachKey(item, visit)
		}
	case reflect.Struct:
		for _, k := range keys.Of(v.Type()).Keys {
			visit(v.Type(), k, v.FieldByIndex(k.Index))
			eachKey(v.FieldByIndex(k.Index), visit)
		}
	}
}

func TestEveryKeyIsUsedAndDocumented(t *testing.T) {
	manual := string(must(os.ReadFile("../docs/scenes.md")))
	used := map[string]bool{}
	var all []*Scene
	for _, path := range append(must(filepath.Glob(laterKeys)), everyKey) {
		all = append(all, must(Load(path)))
	}
	eachKey(reflect.ValueOf(all), func(owner reflect.Type, k *keys.Key, value reflect.Value) {
		_, differs := encode.Key(value, k)
		name := owner.Name() + "." + k.Name
		if _, seen := used[name]; !seen && !strings.Contains(manual, "`"+k.Name+"`") {
			t.Errorf("docs/scenes.md lacks %s", name)
		}
		used[name] = used[name] || differs || k.Name == "version"
	})
	for name, isUsed := range used {
		if !isUsed {
			t.Errorf("no scene in %s uses %s", laterKeys, name)
		}
	}
}

var anyNumber = regexp.MustCompile(`-?\d+(\.\d+)?(e[-+]\d+)?`)

// checkWordsAndDefaults checks what no one scene can show: that each word of a choice is still
// taken, and each default is the same. Each line is "Type.key words: ..." or "Type.key default: ...".
func checkWordsAndDefaults(t *testing.T, s *Scene, lines string) {
	all := map[string]*keys.Key{}
	eachKey(reflect.ValueOf(s), func(owner reflect.Type, k *keys.Key, _ reflect.Value) { all[owner.Name()+"."+k.Name] = k })
	for line := range strings.Lines(lines) {
		name, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		fallback, isDefault := strings.CutPrefix(rest, "default: ")
		switch k := all[name]; {
		case k == nil:
			t.Errorf("%s has gone", name)
		case isDefault && (k.Default == nil || string(tree.AppendFlow(nil, k.Default, false)) != fallback):
			t.Errorf("the default of %s is no longer %s", name, fallback)
		case !isDefault && slices.ContainsFunc(strings.Fields(rest)[1:], func(word string) bool { return !slices.Contains(k.Choices, word) }):
			t.Errorf("%s takes %v, and took these %s", name, k.Choices, rest)
		}
	}
}

// TestVersion1KeepsItsMeaning compares the scene as read, the bodies that it places, the built-in
// materials, the words and the defaults with how they were.
// Numbers may differ by the rounding of another platform.
func TestVersion1KeepsItsMeaning(t *testing.T) {
	const path = "testdata/version1/meaning.yaml"
	in := must(must(Load(everyKey)).Build())
	got := written(in.Scene) + "---\n" + written(&Scene{Gravity: New().Gravity, Materials: builtinMaterials, Bodies: must(in.Capture(in.World)).Bodies[len(in.Scene.Bodies):]})
	want := strings.ReplaceAll(string(must(os.ReadFile(path))), "\r", "")
	end := strings.LastIndex(want, "---\n")
	checkWordsAndDefaults(t, in.Scene, want[end+len("---\n"):])
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want[:end], "\n")
	for i := range max(len(gotLines), len(wantLines)) {
		if i >= len(gotLines) || i >= len(wantLines) || !sameToRounding(gotLines[i], wantLines[i]) {
			t.Fatalf("line %d of %s is now\n%s", i+1, path, gotLines[min(i, len(gotLines)-1)])
		}
	}
}

func sameToRounding(a, b string) bool {
	if anyNumber.ReplaceAllString(a, "0") != anyNumber.ReplaceAllString(b, "0") {
		return false
	}
	others := anyNumber.FindAllString(b, -1)
	for i, number := range anyNumber.FindAllString(a, -1) {
		x, _ := strconv.ParseFloat(number, 64)
		if y, _ := strconv.ParseFloat(others[i], 64); math.Abs(x-y) > 1e-12*math.Abs(x)+1e-15 {
			return false
		}
	}
	return true
}

func TestWritingLosesNothing(t *testing.T) {
	s := must(Load(everyKey))
	var asJSON strings.Builder
	if err := s.WriteJSON(&asJSON, s.Dir); err != nil || !json.Valid([]byte(asJSON.String())) {
		t.Fatalf("%v in\n%s", err, &asJSON)
	}
	for _, source := range []string{written(s), asJSON.String()} {
		again := must(must(NewDocument(everyKey, []byte(source))).Scene())
		again.source = s.source
		for i := range again.Bodies {
			again.Bodies[i].at = s.Bodies[i].at
		}
		if !reflect.DeepEqual(again, s) {
			t.Errorf("it reads back as another scene:\n%s", written(again))
		}
	}
}

func TestSchemaHasEveryKey(t *testing.T) {
	type properties struct {
		Properties  map[string]struct{ Description string }
		Definitions map[string]properties
	}
	var schema properties
	if err := json.Unmarshal(Schema(), &schema); err != nil {
		t.Fatal(err)
	}
	schema.Definitions["Scene"] = schema
	eachKey(reflect.ValueOf(must(Load(everyKey))), func(owner reflect.Type, k *keys.Key, _ reflect.Value) {
		if got := schema.Definitions[owner.Name()].Properties[k.Name].Description; k.Doc == "" || !strings.HasPrefix(got, k.Doc) {
			t.Errorf("%s.%s is described as %q", owner.Name(), k.Name, got)
		}
	})
	for _, ref := range regexp.MustCompile(`#/definitions/(\w+)`).FindAllSubmatch(Schema(), -1) {
		if _, ok := schema.Definitions[string(ref[1])]; !ok {
			t.Errorf("%s is not defined", ref[1])
		}
	}
}

package scenes

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/carom-sim/carom/scenes/internal/tree"
)

const everyKey = "testdata/version1/scene.yaml"

var rewriteMeaning = flag.Bool("rewrite-meaning", false, "rewrite testdata/version1/meaning.yaml, after adding a key to the scene beside it")

// eachKey visits every key of the structs that a scene is made of, with the values that v gives it.
func eachKey(v reflect.Value, visit func(owner reflect.Type, k *key, value reflect.Value)) {
	switch v.Kind() {
	case reflect.Pointer:
		eachKey(v.Elem(), visit)
	case reflect.Slice, reflect.Map:
		for _, item := range v.Seq2() {
			eachKey(item, visit)
		}
	case reflect.Struct:
		for _, k := range layoutOf(v.Type()).keys {
			visit(v.Type(), k, v.FieldByIndex(k.index))
			eachKey(v.FieldByIndex(k.index), visit)
		}
	}
}

func TestEveryKeyIsUsedAndDocumented(t *testing.T) {
	manual := string(must(os.ReadFile("../docs/scenes.md")))
	used := map[string]bool{}
	eachKey(reflect.ValueOf(must(Load(everyKey))), func(owner reflect.Type, k *key, value reflect.Value) {
		_, differs := encodeKey(value, k)
		name := owner.Name() + "." + k.name
		if _, seen := used[name]; !seen && !strings.Contains(manual, "`"+k.name+"`") {
			t.Errorf("docs/scenes.md lacks %s", name)
		}
		used[name] = used[name] || differs || k.name == "version"
	})
	for name, isUsed := range used {
		if !isUsed {
			t.Errorf("%s does not use %s", everyKey, name)
		}
	}
}

var anyNumber = regexp.MustCompile(`-?\d+(\.\d+)?(e[-+]\d+)?`)

// wordsAndDefaults lists what no one scene can show: every word of a choice, and every default.
func wordsAndDefaults(s *Scene) string {
	lines := map[string]bool{}
	eachKey(reflect.ValueOf(s), func(owner reflect.Type, k *key, _ reflect.Value) {
		if len(k.choices) > 0 {
			lines[fmt.Sprintf("%s.%s words: %s\n", owner.Name(), k.name, strings.Join(k.choices, " "))] = true
		}
		if k.fallback != nil {
			lines[fmt.Sprintf("%s.%s default: %s\n", owner.Name(), k.name, tree.AppendFlow(nil, k.fallback, false))] = true
		}
	})
	return strings.Join(slices.Sorted(maps.Keys(lines)), "")
}

// TestVersion1KeepsItsMeaning compares the scene as read, the bodies that it places, the built-in
// materials, the words and the defaults with how they were.
// Numbers may differ by the rounding of another platform.
func TestVersion1KeepsItsMeaning(t *testing.T) {
	const path = "testdata/version1/meaning.yaml"
	in := must(must(Load(everyKey)).Build())
	got := written(in.Scene) + "---\n" + written(&Scene{Gravity: New().Gravity, Materials: builtinMaterials, Bodies: must(in.Capture(in.World)).Bodies[len(in.Scene.Bodies):]})
	got += "---\n" + wordsAndDefaults(in.Scene)
	if *rewriteMeaning {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(strings.ReplaceAll(string(must(os.ReadFile(path))), "\r", ""), "\n")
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
	eachKey(reflect.ValueOf(must(Load(everyKey))), func(owner reflect.Type, k *key, _ reflect.Value) {
		if got := schema.Definitions[owner.Name()].Properties[k.name].Description; k.doc == "" || !strings.HasPrefix(got, k.doc) {
			t.Errorf("%s.%s is described as %q", owner.Name(), k.name, got)
		}
	})
	for _, ref := range regexp.MustCompile(`#/definitions/(\w+)`).FindAllSubmatch(Schema(), -1) {
		if _, ok := schema.Definitions[string(ref[1])]; !ok {
			t.Errorf("%s is not defined", ref[1])
		}
	}
}

package scenes

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/decode"
	"github.com/carom-sim/carom/scenes/internal/expr"
	"github.com/carom-sim/carom/scenes/internal/keys"
	"github.com/carom-sim/carom/scenes/internal/paths"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

func applyOverride(root tree.Node, override string, start int32) (tree.Node, error) {
	path, written, ok := strings.Cut(override, "=")
	path = strings.TrimSpace(path)
	if !ok || path == "" {
		return root, fmt.Errorf("write path=value, such as gravity=[0,-1.62,0]")
	}
	value, err := paths.ParseValue(written)
	if err != nil {
		return root, err
	}
	paths.PlaceAt(&value, start)
	if err := checkTarget(&root, path, &value); err != nil {
		return root, err
	}
	return paths.Update(paths.SpellOut(reflect.TypeFor[Scene](), root, path, start), path, start, func(*tree.Node) (*tree.Node, error) { return &value, nil })
}

// checkTarget refuses to set a param or a material that the scene lacks, which would do nothing.
func checkTarget(root *tree.Node, path string, value *tree.Node) error {
	section, rest := paths.CutStep(path)
	if _, isKey := keys.Of(reflect.TypeFor[Scene]()).Find(path); !isKey && root.Get("params") != nil && root.Get("params").Get(path) != nil {
		return fmt.Errorf("%s is a param; write params.%[1]s", path)
	}
	section = text.Fold(section)
	if rest == "" || section != "params" && section != "materials" {
		return nil
	}
	known := root.Get(section)
	if known == nil || known.Kind != tree.Map {
		known = &paths.Empty
	}
	name, _ := paths.CutStep(rest)
	at, inner := paths.Child(known, rest)
	if at >= 0 && section == "params" {
		old, errOld := expr.Evaluate(decode.ParamValue(&known.Items[at]).Text, nil)
		if now, err := expr.Evaluate(value.Text, nil); err == nil && errOld == nil {
			if err := now.Replaces(old); err != nil {
				return fmt.Errorf("%s %v", name, err)
			}
		}
	}
	if at >= 0 || section == "materials" && (inner == "" || slices.Contains(builtinNames, strings.ToLower(name))) {
		return nil
	}
	var names []string
	for i := 0; i < len(known.Items); i += 2 {
		names = append(names, known.Items[i].Text)
	}
	if section == "materials" {
		names = append(names, builtinNames...)
	}
	return fmt.Errorf("%s has no %s%s", section, text.Quote(name), text.Hint(name, names))
}

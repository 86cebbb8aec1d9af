package scenes

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/expr"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// applyOverrides makes the changes that the report's source lists, each written path=value.
func applyOverrides(root tree.Node, r *report) tree.Node {
	for i, override := range r.source.overrides {
		start := int32(-1 - i)
		changed, err := applyOverride(root, override, start)
		if err != nil {
			r.at(&tree.Node{Start: start}, "%v", err)
		} else {
			root = changed
		}
	}
	return root
}

func applyOverride(root tree.Node, override string, start int32) (tree.Node, error) {
	path, written, ok := strings.Cut(override, "=")
	if path = strings.TrimSpace(path); !ok || path == "" {
		return root, fmt.Errorf("write path=value, such as gravity=[0,-1.62,0]")
	}
	value, err := parseValue(written)
	if err != nil {
		return root, err
	}
	placeAt(&value, start)
	if err := checkTarget(&root, path, &value); err != nil {
		return root, err
	}
	return update(spellOut(root, path, start), path, start, func(*tree.Node) (*tree.Node, error) { return &value, nil })
}

// parseValue reads one value as typed on a command line or in a box, where #ff0000 is no comment
// and a colon need not start a map.
func parseValue(written string) (tree.Node, error) {
	written = strings.TrimSpace(written)
	if written != "" && written != "null" && !strings.ContainsAny(written[:1], `[{"'`) {
		return tree.Plain(written), nil
	}
	n, err := tree.Parse(written)
	if bad, ok := err.(*tree.Error); ok {
		return n, fmt.Errorf("%s", bad.Message)
	}
	return n, err
}

// placeAt gives a whole tree one place in the source.
func placeAt(n *tree.Node, start int32) {
	n.Start, n.Items = start, slices.Clone(n.Items)
	for i := range n.Items {
		placeAt(&n.Items[i], start)
	}
}

// checkTarget refuses to set a param or a material that the scene lacks, which would do nothing.
func checkTarget(root *tree.Node, path string, value *tree.Node) error {
	section, rest := cutStep(path)
	if _, isKey := layoutOf(reflect.TypeFor[Scene]()).find(path); !isKey && root.Get("params") != nil && root.Get("params").Get(path) != nil {
		return fmt.Errorf("%s is a param; write params.%[1]s", path)
	}
	section = text.Fold(section)
	if rest == "" || section != "params" && section != "materials" {
		return nil
	}
	known := root.Get(section)
	if known == nil || known.Kind != tree.Map {
		known = &emptyMap
	}
	name, _ := cutStep(rest)
	at, inner := child(known, rest)
	if at >= 0 && section == "params" {
		old, errOld := expr.Evaluate(known.Items[at].Text, nil)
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

// spellOut writes in the default of a vector that a path goes into, so that gravity.y or
// bodies.cue.velocity[0] can be set where the file leaves the vector out.
func spellOut(root tree.Node, path string, start int32) tree.Node {
	root = enlist(root, path)
	cut := strings.LastIndexAny(path, ".[")
	if cut <= 0 || len(strings.Trim(path[cut:], ".[]")) != 1 {
		return root
	}
	k := keyAt(reflect.TypeFor[Scene](), &root, path[:cut])
	if k == nil || k.typ.Kind() != reflect.Array && (k.typ.Kind() != reflect.Pointer || k.typ.Elem().Kind() != reflect.Array) {
		return root
	}
	changed, err := update(root, path[:cut], start, func(old *tree.Node) (*tree.Node, error) {
		if old != nil {
			return old, nil
		}
		vector := numbers(0, 0, 0)
		if k.fallback != nil {
			vector = *k.fallback
		}
		placeAt(&vector, start)
		return &vector, nil
	})
	if err != nil {
		return root
	}
	return changed
}

// enlist makes a list of an item that stands alone for one, if a path picks that item.
func enlist(root tree.Node, path string) tree.Node {
	section, rest := cutStep(path)
	at := root.Find(section)
	if at < 0 || rest == "" || root.Items[at].Kind != tree.Map {
		return root
	}
	list := asList(&root.Items[at])
	list.Start = root.Items[at].Start
	k := keyAt(reflect.TypeFor[Scene](), &root, section)
	if item, _ := child(&list, rest); item < 0 || k == nil || k.typ.Kind() != reflect.Slice {
		return root
	}
	return root.Splice(at, at+1, list)
}

// keyAt returns the key of the format that a path ends at, or nil. n is what the file has there.
func keyAt(t reflect.Type, n *tree.Node, path string) (k *key) {
	for path != "" {
		step, _ := cutStep(path)
		var i int
		if i, path = child(n, path); i >= 0 {
			n = &n.Items[i]
		} else {
			n = &emptyMap
		}
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		if t == reflect.TypeFor[Template]() {
			t = reflect.TypeFor[Body]()
		}
		switch t.Kind() {
		case reflect.Slice, reflect.Map:
			k, t = nil, t.Elem()
		case reflect.Struct:
			at, ok := layoutOf(t).find(step)
			if !ok {
				return nil
			}
			k = layoutOf(t).keys[at]
			t = k.typ
		default:
			return nil
		}
	}
	return k
}

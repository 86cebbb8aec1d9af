package paths

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/keys"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// ParseValue reads one value as typed on a command line or in a box, where #ff0000 is no comment
// and a colon need not start a map.
func ParseValue(written string) (tree.Node, error) {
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

// PlaceAt gives a whole tree one place in the source.
func PlaceAt(n *tree.Node, start int32) {
	n.Start, n.Items = start, slices.Clone(n.Items)
	for i := range n.Items {
		PlaceAt(&n.Items[i], start)
	}
}

// SpellOut writes in the default of a vector that a path goes into, so that gravity.y or
// bodies.cue.velocity[0] can be set where the file leaves the vector out.
func SpellOut(format reflect.Type, root tree.Node, path string, start int32) tree.Node {
	root = enlist(format, root, path)
	cut := strings.LastIndexAny(path, ".[")
	if cut <= 0 || len(strings.Trim(path[cut:], ".[]")) != 1 {
		return root
	}
	k := KeyAt(format, &root, path[:cut])
	if k == nil || k.Type.Kind() != reflect.Array && (k.Type.Kind() != reflect.Pointer || k.Type.Elem().Kind() != reflect.Array) {
		return root
	}
	changed, err := Update(root, path[:cut], start, func(old *tree.Node) (*tree.Node, error) {
		if old != nil {
			return old, nil
		}
		vector := tree.Node{Kind: tree.List, Items: slices.Repeat([]tree.Node{tree.Plain("0")}, 3)}
		if k.Default != nil {
			vector = *k.Default
		}
		PlaceAt(&vector, start)
		return &vector, nil
	})
	if err != nil {
		return root
	}
	return changed
}

// enlist makes a list of an item that stands alone for one, if a path picks that item.
func enlist(format reflect.Type, root tree.Node, path string) tree.Node {
	section, rest := CutStep(path)
	at := root.Find(section)
	if at < 0 || rest == "" || root.Items[at].Kind != tree.Map {
		return root
	}
	list := AsList(&root.Items[at])
	list.Start = root.Items[at].Start
	k := KeyAt(format, &root, section)
	if item, _ := Child(&list, rest); item < 0 || k == nil || k.Type.Kind() != reflect.Slice {
		return root
	}
	return root.Splice(at, at+1, list)
}

// KeyAt returns the key of the format that a path ends at, or nil. n is what the file has there.
func KeyAt(t reflect.Type, n *tree.Node, path string) (k *keys.Key) {
	for path != "" {
		step, _ := CutStep(path)
		var i int
		i, path = Child(n, path)
		if i >= 0 {
			n = &n.Items[i]
		} else {
			n = &Empty
		}
		t = keys.WrittenAs(t)
		switch t.Kind() {
		case reflect.Slice, reflect.Map:
			k, t = nil, t.Elem()
		case reflect.Struct:
			at, ok := keys.Of(t).Find(step)
			if !ok {
				return nil
			}
			k = keys.Of(t).Keys[at]
			t = k.Type
		default:
			return nil
		}
	}
	return k
}

// AsList returns a list as it is, and one item written in place of a list as a list of one.
func AsList(n *tree.Node) tree.Node {
	switch {
	case n == nil || n.Kind == tree.Null:
		return tree.Node{Kind: tree.List}
	case n.Kind != tree.List:
		return tree.Node{Kind: tree.List, Items: []tree.Node{*n}}
	}
	return *n
}

// FindFor is item.Find("for"), without the cost of other spellings on each item of a long list.
func FindFor(item *tree.Node) int {
	for i := 0; item.Kind == tree.Map && i < len(item.Items); i += 2 {
		if strings.EqualFold(item.Items[i].Text, "for") {
			return i + 1
		}
	}
	return -1
}

// Empty stands for a map that the file leaves out.
var Empty = tree.Node{Kind: tree.Map}

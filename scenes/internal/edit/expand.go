package edit

import (
	"errors"
	"reflect"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/decode"
	"github.com/carom-sim/carom/scenes/internal/encode"
	"github.com/carom-sim/carom/scenes/internal/expr"
	"github.com/carom-sim/carom/scenes/internal/keys"
	"github.com/carom-sim/carom/scenes/internal/paths"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// Expand writes out every item with a for in the list at path.
func (e *Editing) Expand(path string) {
	// One item at a time, from the last, so that the text between them is left alone.
	for before := len(paths.AsList(paths.Nearest(&e.Root, path)).Items); before > 0; before-- {
		if list := paths.AsList(paths.Nearest(&e.Root, path)); before > len(list.Items) || paths.FindFor(&list.Items[before-1]) < 0 {
			continue
		}
		e.apply(path, func(old *tree.Node) (*tree.Node, error) {
			list, k := paths.AsList(old), paths.KeyAt(e.Format, &e.Root, path)
			if old == nil || k == nil || k.Type.Kind() != reflect.Slice {
				return nil, errors.New("there is no such list")
			}
			reader := e.decoder()
			items := writeOut(reader, &list.Items[before-1], k.Type.Elem())
			return new(list.Splice(before-1, before, items...)), reader.Summary()
		})
	}
}

// writeOut returns the items that one item of a list of t stands for.
func writeOut(d *decode.Decoder, item *tree.Node, t reflect.Type) (items []tree.Node) {
	d.Repeat(item, func(int) {}, func(item *tree.Node, _ bool) { items = append(items, substitute(d, *item, t)) })
	return items
}

// substitute writes the values of the loops' variables into a node that decodes as t.
func substitute(d *decode.Decoder, n tree.Node, t reflect.Type) tree.Node {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	items := decode.Rejoin(n.Items)
	n.Items, n.Style = nil, n.Style&tree.Quoted
	switch n.Kind {
	case tree.Scalar:
		return substituteScalar(d, n, t)
	case tree.List:
		if t.Kind() == reflect.Slice {
			t = t.Elem()
		} else {
			t = reflect.TypeFor[float64]()
		}
		for i := range items {
			n.Items = append(n.Items, writeOut(d, &items[i], t)...)
		}
	case tree.Map:
		for i := 0; i+1 < len(items); i += 2 {
			n.Items = append(n.Items, tree.Plain(items[i].Text), substitute(d, items[i+1], fieldType(t, items[i].Text)))
		}
	}
	return n
}

// fieldType returns the type of a key of t. The keys of special forms all hold numbers.
func fieldType(t reflect.Type, name string) reflect.Type {
	t = keys.WrittenAs(t)
	if t.Kind() == reflect.Struct {
		if at, ok := keys.Of(t).Find(name); ok {
			return keys.Of(t).Keys[at].Type
		}
	}
	return reflect.TypeFor[float64]()
}

func substituteScalar(d *decode.Decoder, n tree.Node, t reflect.Type) tree.Node {
	if t.Kind() == reflect.Float64 || t.Kind() == reflect.Int || t.Kind() == reflect.Bool {
		written := expr.Substitute(n.Text, d.LoopScope())
		if v, err := expr.Evaluate(written, nil); err == nil && v.Bare() && written != n.Text {
			written = v.Source()
		}
		return tree.Plain(written)
	}
	if !strings.Contains(n.Text, "$") {
		return n
	}
	s, _ := d.Text(&n, &keys.Key{Name: "text"})
	return encode.Text(s)
}

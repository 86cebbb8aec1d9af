package scenes

import (
	"errors"
	"reflect"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/expr"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// Expand writes out every item with a for in the list at path. The loops' variables give way to
// their values; params and units stay.
func (d *Document) Expand(path string) (*Document, error) {
	e := d.edit()
	// One item at a time, from the last, so that the text between them is left alone.
	for before := len(asList(nearest(&e.root, path)).Items); before > 0; before-- {
		if list := asList(nearest(&e.root, path)); before > len(list.Items) || findFor(&list.Items[before-1]) < 0 {
			continue
		}
		e.apply(path, func(old *tree.Node) (*tree.Node, error) {
			list, k := asList(old), keyAt(reflect.TypeFor[Scene](), &e.root, path)
			if old == nil || k == nil || k.typ.Kind() != reflect.Slice {
				return nil, errors.New("there is no such list")
			}
			reader := e.decoder()
			items := reader.writeOut(&list.Items[before-1], k.typ.Elem())
			return new(list.Splice(before-1, before, items...)), reader.err()
		})
	}
	return e.done()
}

// writeOut returns the items that one item of a list of t stands for.
func (d *decoder) writeOut(item *tree.Node, t reflect.Type) (items []tree.Node) {
	d.repeat(item, func(int) {}, func(item *tree.Node, _ bool) { items = append(items, d.substitute(*item, t)) })
	return items
}

// substitute writes the values of the loops' variables into a node that decodes as t.
func (d *decoder) substitute(n tree.Node, t reflect.Type) tree.Node {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	items := rejoin(n.Items)
	n.Items, n.Style = nil, n.Style&tree.Quoted
	switch n.Kind {
	case tree.Scalar:
		return d.substituteScalar(n, t)
	case tree.List:
		if t.Kind() == reflect.Slice {
			t = t.Elem()
		} else {
			t = reflect.TypeFor[float64]()
		}
		for i := range items {
			n.Items = append(n.Items, d.writeOut(&items[i], t)...)
		}
	case tree.Map:
		for i := 0; i+1 < len(items); i += 2 {
			n.Items = append(n.Items, tree.Plain(items[i].Text), d.substitute(items[i+1], fieldType(t, items[i].Text)))
		}
	}
	return n
}

// fieldType returns the type of a key of t. The keys of special forms all hold numbers.
func fieldType(t reflect.Type, name string) reflect.Type {
	switch t {
	case reflect.TypeFor[Template]():
		t = reflect.TypeFor[Body]()
	case reflect.TypeFor[MaterialRef]():
		t = reflect.TypeFor[Material]()
	}
	if t.Kind() == reflect.Struct {
		if at, ok := layoutOf(t).find(name); ok {
			return layoutOf(t).keys[at].typ
		}
	}
	return reflect.TypeFor[float64]()
}

func (d *decoder) substituteScalar(n tree.Node, t reflect.Type) tree.Node {
	if t.Kind() == reflect.Float64 || t.Kind() == reflect.Int || t.Kind() == reflect.Bool {
		written := expr.Substitute(n.Text, &scope{loops: d.loops})
		if v, err := expr.Evaluate(written, nil); err == nil && v.Bare() && written != n.Text {
			written = v.Source()
		}
		return tree.Plain(written)
	}
	if !strings.Contains(n.Text, "$") {
		return n
	}
	s, _ := d.text(&n, &key{name: "text"})
	return encodeText(s)
}

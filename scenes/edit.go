package scenes

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"

	"github.com/carom-sim/carom/scenes/internal/expr"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// Raw is a value as a user would type it in a file, such as "5 cm" or "[0, $gap, 0]".
type Raw string

// editing is a document and its tree during one edit, which may take several steps.
type editing struct {
	Document
	root tree.Node
	err  error
}

func (d *Document) edit() *editing {
	e := &editing{Document: *d}
	if e.root, e.err = (&source{name: d.name, text: d.text}).parse(); e.err == nil && e.root.Kind != tree.Map && e.root.Kind != tree.Null {
		e.err = errorIn(d.name, "this is not a scene")
	}
	return e
}

func (e *editing) apply(path string, f change) *editing {
	if e.err != nil {
		return e
	}
	want, err := update(spellOut(e.root, path, 0), path, 0, f)
	if err == nil {
		e.text, e.root, err = tree.Patch(e.text, e.root, want)
	}
	if err != nil {
		e.err = errorIn(e.name, "%s: %v", path, err)
	}
	return e
}

func (e *editing) done() (*Document, error) {
	if e.err != nil {
		return nil, e.err
	}
	return new(e.Document), nil
}

// Set sets the value at path, adding keys as needed. A nil pointer removes the key, as does a zero
// that stands for its default. Like the other edits it does not check the scene that results.
func (d *Document) Set(path string, value any) (*Document, error) {
	e := d.edit()
	return e.apply(path, func(old *tree.Node) (*tree.Node, error) {
		n, err := encodeAny(value)
		if err != nil || n.Kind == tree.Null {
			return nil, err
		}
		k := keyAt(reflect.TypeFor[Scene](), &e.root, path)
		if k != nil && k.typ == reflect.TypeOf(value) && reflect.ValueOf(value).IsZero() && k.zeroIsDefault() {
			return nil, nil
		}
		if k != nil && old != nil && k.typ.Kind() == reflect.Array {
			e.keepUnchanged(old, &n, k)
		}
		return &n, nil
	}).done()
}

// zeroIsDefault reports whether the zero value is how Go leaves the key out, as for a mass or a count.
func (k *key) zeroIsDefault() bool {
	switch k.typ.Kind() {
	case reflect.String, reflect.Slice:
		return !k.required
	case reflect.Float64, reflect.Int:
		return k.name == "count" || !k.bounds.holds(0) && k.fallback == nil && !k.required && k.name != "radius"
	}
	return false
}

// keepUnchanged keeps the units and expressions of those parts of a vector that stay the same.
func (e *editing) keepUnchanged(old, vector *tree.Node, k *key) {
	if old.Kind != tree.List || len(old.Items) != len(vector.Items) {
		return
	}
	d := e.decoder()
	for i := range old.Items {
		now, plain := expr.PlainNumber(vector.Items[i].Text)
		if before, ok := d.number(&old.Items[i], k); ok && plain && before == now {
			vector.Items[i] = old.Items[i]
		}
	}
}

func (e *editing) decoder() *decoder {
	d := &decoder{report: &report{source: &source{name: e.name, text: e.text}}}
	d.readParams(&e.root)
	return d
}

// Remove takes out a key or an item of a list. It is no error if a key is not there.
func (d *Document) Remove(path string) (*Document, error) {
	return d.edit().apply(path, func(*tree.Node) (*tree.Node, error) { return nil, nil }).done()
}

// Append adds an item to the end of the list at path, making the list if need be.
func (d *Document) Append(path string, item any) (*Document, error) {
	return d.edit().apply(path, func(old *tree.Node) (*tree.Node, error) {
		n, err := encodeAny(item)
		list := asList(old)
		return new(list.Splice(len(list.Items), len(list.Items), n)), err
	}).done()
}

// asList returns a list as it is, and one item written in place of a list as a list of one.
func asList(n *tree.Node) tree.Node {
	switch {
	case n == nil || n.Kind == tree.Null:
		return tree.Node{Kind: tree.List}
	case n.Kind != tree.List:
		return tree.Node{Kind: tree.List, Items: []tree.Node{*n}}
	}
	return *n
}

// Duplicate copies the item at path, such as "bodies[2]", to the end of its list, with a new name.
func (d *Document) Duplicate(path, name string) (*Document, error) {
	listPath, item := cutStep(path)
	return d.edit().apply(listPath, func(old *tree.Node) (*tree.Node, error) {
		list := asList(old)
		i, rest := child(&list, item)
		if i < 0 || rest != "" {
			return nil, missingItem(&list, item)
		}
		if findFor(&list.Items[i]) >= 0 {
			return nil, errors.New("this item has a for; write it out first")
		}
		twin, err := update(list.Items[i], "name", 0, func(*tree.Node) (*tree.Node, error) { return new(encodeText(name)), nil })
		return new(list.Splice(len(list.Items), len(list.Items), twin)), err
	}).done()
}

// MoveTo returns the document as it would be kept at path, with its file names still right.
func (d *Document) MoveTo(path string) (*Document, error) {
	e := d.edit()
	for _, list := range []string{"obstacles", "fills"} {
		for i, item := range asList(e.root.Get(list)).Items {
			file := item.Get("file")
			if file == nil {
				continue
			}
			if moved := relativeTo(filepath.Dir(path), filepath.Dir(d.path), file.Text); moved != file.Text {
				e.apply(fmt.Sprintf("%s[%d].file", list, i), func(*tree.Node) (*tree.Node, error) { return new(tree.String(moved)), nil })
			}
		}
	}
	e.path, e.name = path, path
	return e.done()
}

// Package edit changes the text of a scene, and keeps its comments, blank lines and order. It does
// not check the scene that results.
package edit

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/carom-sim/carom/scenes/internal/decode"
	"github.com/carom-sim/carom/scenes/internal/encode"
	"github.com/carom-sim/carom/scenes/internal/expr"
	"github.com/carom-sim/carom/scenes/internal/keys"
	"github.com/carom-sim/carom/scenes/internal/paths"
	"github.com/carom-sim/carom/scenes/internal/problems"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// Editing is a text and its tree during one edit, which may take several steps. After a step
// fails the rest do nothing.
type Editing struct {
	Text   string
	Root   tree.Node
	Format reflect.Type // of the struct that the text describes
	Name   string       // of the text, for messages
	Err    error
}

func (e *Editing) apply(path string, f paths.Change) {
	if e.Err != nil {
		return
	}
	want, err := paths.Update(paths.SpellOut(e.Format, e.Root, path, 0), path, 0, f)
	if err == nil {
		e.Text, e.Root, err = tree.Patch(e.Text, e.Root, want)
	}
	if err != nil {
		e.Err = fmt.Errorf("%s: %w", path, err)
	}
}

// keepUnchanged keeps the units and expressions of those parts of a vector that stay the same.
func (e *Editing) keepUnchanged(old, vector *tree.Node, k *keys.Key) {
	if old.Kind != tree.List || len(old.Items) != len(vector.Items) {
		return
	}
	d := e.decoder()
	for i := range old.Items {
		now, plain := expr.PlainNumber(vector.Items[i].Text)
		if before, ok := d.Number(&old.Items[i], k); ok && plain && before == now {
			vector.Items[i] = old.Items[i]
		}
	}
}

func (e *Editing) decoder() *decode.Decoder {
	d := &decode.Decoder{Report: &problems.Report{Source: &problems.Source{Name: e.Name, Text: e.Text}}}
	d.ReadParams(&e.Root)
	return d
}

// Set sets the value at path, where n is how value is written. A null removes the key, as does a
// zero that stands for its default.
func (e *Editing) Set(path string, value any, n tree.Node) {
	e.apply(path, func(old *tree.Node) (*tree.Node, error) {
		k := paths.KeyAt(e.Format, &e.Root, path)
		if n.Kind == tree.Null || k != nil && k.Type == reflect.TypeOf(value) && reflect.ValueOf(value).IsZero() && k.ZeroIsDefault() {
			return nil, nil
		}
		if k != nil && old != nil && k.Type.Kind() == reflect.Array {
			e.keepUnchanged(old, &n, k)
		}
		return &n, nil
	})
}

// Append adds an item to the end of the list at path, making the list if need be.
func (e *Editing) Append(path string, item tree.Node) {
	e.apply(path, func(old *tree.Node) (*tree.Node, error) {
		list := paths.AsList(old)
		return new(list.Splice(len(list.Items), len(list.Items), item)), nil
	})
}

// Duplicate copies the item at path to the end of its list, with a new name.
func (e *Editing) Duplicate(path, name string) {
	listPath, item := paths.CutStep(path)
	e.apply(listPath, func(old *tree.Node) (*tree.Node, error) {
		list := paths.AsList(old)
		i, rest := paths.Child(&list, item)
		if i < 0 || rest != "" {
			return nil, paths.MissingItem(&list, item)
		}
		if paths.FindFor(&list.Items[i]) >= 0 {
			return nil, errors.New("this item has a for; write it out first")
		}
		twin, err := paths.Update(list.Items[i], "name", 0, func(*tree.Node) (*tree.Node, error) { return new(encode.Text(name)), nil })
		return new(list.Splice(len(list.Items), len(list.Items), twin)), err
	})
}

// RenameFiles gives every item that names a file the name that rename returns.
func (e *Editing) RenameFiles(rename func(string) string) {
	root := e.Root
	e.renameIn(&root, e.Format, "", rename)
}

// renameIn renames the files under n, which is written for a type t. prefix starts the paths of its keys.
func (e *Editing) renameIn(n *tree.Node, t reflect.Type, prefix string, rename func(string) string) {
	for _, k := range keys.Of(t).Keys {
		switch value, own := n.Get(k.Name), keys.WrittenAs(k.Type); {
		case value == nil:
		case k.Name == "file" && rename(value.Text) != value.Text:
			e.Set(prefix+"file", nil, tree.String(rename(value.Text)))
		case own.Kind() == reflect.Struct:
			e.renameIn(value, own, prefix+k.Name+".", rename)
		case own.Kind() == reflect.Slice && own.Elem().Kind() == reflect.Struct:
			for i, item := range paths.AsList(value).Items {
				e.renameIn(&item, own.Elem(), fmt.Sprintf("%s%s[%d].", prefix, k.Name, i), rename)
			}
		}
	}
}

package scenes

import (
	"fmt"
	"path/filepath"
	"reflect"

	"github.com/carom-sim/carom/scenes/internal/edit"
	"github.com/carom-sim/carom/scenes/internal/encode"
	"github.com/carom-sim/carom/scenes/internal/files"
	"github.com/carom-sim/carom/scenes/internal/paths"
	"github.com/carom-sim/carom/scenes/internal/problems"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// Raw is a value as a user would type it in a file, such as "5 cm" or "[0, $gap, 0]".
type Raw string

// encodeAny encodes a value that a caller gave.
func encodeAny(value any) (tree.Node, error) {
	if raw, ok := value.(Raw); ok {
		return paths.ParseValue(string(raw))
	}
	if value == nil {
		return tree.Node{}, nil
	}
	n := encode.Value(reflect.ValueOf(value))
	if n.Kind == tree.Null && n.Text != "" {
		return n, fmt.Errorf("a scene cannot hold %s", n.Text)
	}
	return n, nil
}

// edited returns the document with a change made to its text.
func (d *Document) edited(change func(*edit.Editing)) (*Document, error) {
	r := &problems.Report{Source: &problems.Source{Name: d.name, Text: d.text}}
	root, parsed := r.Parse()
	if !parsed {
		return nil, errorOf(r)
	}
	if root.Kind != tree.Map && root.Kind != tree.Null {
		return nil, errorIn(d.name, "this is not a scene")
	}
	e := &edit.Editing{Name: d.name, Text: d.text, Root: root, Format: reflect.TypeFor[Scene]()}
	change(e)
	if e.Err != nil {
		return nil, errorIn(d.name, "%v", e.Err)
	}
	changed := *d
	changed.text = e.Text
	return &changed, nil
}

// Set sets the value at path, adding keys as needed. A nil pointer removes the key, as does a zero
// that stands for its default. Like the other edits it does not check the scene that results.
func (d *Document) Set(path string, value any) (*Document, error) {
	n, err := encodeAny(value)
	if err != nil {
		return nil, errorIn(d.name, "%s: %v", path, err)
	}
	return d.edited(func(e *edit.Editing) { e.Set(path, value, n) })
}

// Remove takes out a key or an item of a list. It is no error if a key is not there.
func (d *Document) Remove(path string) (*Document, error) { return d.Set(path, nil) }

// Append adds an item to the end of the list at path, making the list if need be.
func (d *Document) Append(path string, item any) (*Document, error) {
	n, err := encodeAny(item)
	if err != nil {
		return nil, errorIn(d.name, "%s: %v", path, err)
	}
	return d.edited(func(e *edit.Editing) { e.Append(path, n) })
}

// Duplicate copies the item at path, such as "bodies[2]", to the end of its list, with a new name.
func (d *Document) Duplicate(path, name string) (*Document, error) {
	return d.edited(func(e *edit.Editing) { e.Duplicate(path, name) })
}

// Expand writes out every item with a for in the list at path. The loops' variables give way to
// their values; params and units stay.
func (d *Document) Expand(path string) (*Document, error) {
	return d.edited(func(e *edit.Editing) { e.Expand(path) })
}

// MoveTo returns the document as it would be kept at path, with its file names still right.
func (d *Document) MoveTo(path string) (*Document, error) {
	moved, err := d.edited(func(e *edit.Editing) {
		e.RenameFiles(func(file string) string { return files.RelativeTo(filepath.Dir(path), filepath.Dir(d.path), file) })
	})
	if err == nil {
		moved.path, moved.name = path, path
	}
	return moved, err
}

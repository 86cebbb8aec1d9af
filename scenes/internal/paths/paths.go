// Package paths finds and changes the part of a tree that a path such as bodies.cue.velocity[0]
// names. It never changes a tree in place. Edits, overrides and the places of problems all use it.
package paths

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/keys"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// CutStep splits the first key or [index] from a path.
func CutStep(path string) (step, rest string) {
	end := len(path)
	if i := strings.IndexAny(path[min(1, len(path)):], ".["); i >= 0 {
		end = i + 1
	}
	return path[:end], strings.TrimPrefix(path[end:], ".")
}

// cutName returns the rest of a path that starts with a name, which may itself hold dots.
func cutName(path, name string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(path, name)
	return strings.TrimPrefix(rest, "."), ok && name != "" && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// Child finds the start of a path in n.Items, and returns the rest of the path. Its index is −1
// if it is not there.
func Child(n *tree.Node, path string) (index int, rest string) {
	step, rest := CutStep(path)
	index = -1
	longest := 0
	for i := 0; step != "" && step[0] != '[' && i < len(n.Items); i++ {
		name := &n.Items[i]
		if n.Kind == tree.Map {
			i++
		} else {
			name = name.Get("name")
		}
		if name == nil {
			continue
		}
		if after, ok := cutName(path, name.Text); ok && len(name.Text) > longest {
			index, rest, longest = i, after, len(name.Text)
		}
	}
	switch {
	case index >= 0:
		return index, rest
	case n.Kind == tree.Map:
		return n.Find(step), rest
	}
	return listIndex(n, step), rest
}

// listIndex reads [2], 2, a default name such as body-2, or an axis.
func listIndex(n *tree.Node, step string) int {
	i, err := strconv.Atoi(strings.Trim(step, "[]"))
	if dash := strings.LastIndexByte(step, '-'); dash > 0 {
		i, err = strconv.Atoi(step[dash+1:])
		if err == nil && i < len(n.Items) && !hasDefaultName(n.Items[:i+1], step[:dash]) {
			return -1
		}
	} else if err != nil && len(step) == 1 && len(n.Items) > 0 && n.Items[0].Kind == tree.Scalar {
		i, err = strings.Index("xyz", strings.ToLower(step)), nil
	}
	if err != nil || i < 0 || i >= len(n.Items) {
		return -1
	}
	return i
}

// hasDefaultName reports whether the last of items is called noun-index, by default.
func hasDefaultName(items []tree.Node, noun string) bool {
	for i := range items {
		if FindFor(&items[i]) >= 0 {
			return false
		}
	}
	last := &items[len(items)-1]
	return last.Get("name") == nil && keys.IsStem(noun)
}

// Nearest returns the node at a path, or the last one on the way that is there.
func Nearest(n *tree.Node, path string) *tree.Node {
	for path != "" {
		var i int
		i, path = Child(n, path)
		if i < 0 {
			break
		}
		n = &n.Items[i]
	}
	return n
}

// Change returns the new value at a path, or nil to remove it. old is nil if there is none.
type Change func(old *tree.Node) (*tree.Node, error)

// Update returns a copy of n with a change made at path. The keys that it adds are placed at start.
func Update(n tree.Node, path string, start int32, f Change) (tree.Node, error) {
	step, _ := CutStep(path)
	if n.Kind == tree.Null {
		n = tree.Node{Kind: tree.Map, Start: start}
	}
	if n.Kind == tree.Scalar || step == "" {
		return n, fmt.Errorf("%s has no part called %s", Describe(&n), text.Quote(step))
	}
	i, rest := Child(&n, path)
	var old *tree.Node
	switch {
	case i >= 0:
		old = &n.Items[i]
	case n.Kind == tree.List || step[0] == '[':
		return n, MissingItem(&n, step)
	}
	value, err := updateChild(old, rest, start, f)
	switch {
	case err != nil, value == nil && old == nil:
		return n, err
	case value == nil && n.Kind == tree.Map:
		return n.Splice(i-1, i+1), nil
	case value == nil:
		return n.Splice(i, i+1), nil
	case old == nil:
		return n.Splice(len(n.Items), len(n.Items), tree.Node{Kind: tree.Scalar, Start: start, Text: step}, *value), nil
	}
	return n.Splice(i, i+1, *value), nil
}

func updateChild(old *tree.Node, path string, start int32, f Change) (*tree.Node, error) {
	if path == "" {
		return f(old)
	}
	var before tree.Node
	if old != nil {
		before = *old
	}
	after, err := Update(before, path, start, f)
	if before.Kind == tree.Null && len(after.Items) == 0 {
		return old, err // removing what is not there adds nothing
	}
	return &after, err
}

// MissingItem says that a list has no item for a step of a path, and what may have been meant.
func MissingItem(list *tree.Node, step string) error {
	var names []string
	hint := ""
	for i := range list.Items {
		if name := list.Items[i].Get("name"); FindFor(&list.Items[i]) >= 0 {
			hint = "; the items that a for makes cannot be changed one by one"
		} else if name != nil {
			names = append(names, name.Text)
		}
	}
	if text.Closest(step, slices.Values(names)) != "" {
		hint = ""
	}
	return fmt.Errorf("there is no item %s%s%s", text.Quote(step), text.Hint(step, names), hint)
}

// Describe names a node in a message that says what was wanted in its place.
func Describe(n *tree.Node) string {
	switch n.Kind {
	case tree.Null:
		return "nothing"
	case tree.List:
		return "a list"
	case tree.Map:
		return "keys and values"
	}
	return text.Quote(n.Text)
}

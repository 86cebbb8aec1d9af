// Package tree turns YAML or JSON into a tree of text that knows where each part came from, writes
// trees out, and patches a text to match a changed tree. It knows nothing of scenes.
package tree

import (
	"fmt"
	"slices"

	"github.com/carom-sim/carom/scenes/internal/text"
)

// Kind is what a node holds.
type Kind uint8

// The kinds of node.
const (
	Null   Kind = iota // Text is empty, or as it was spelt
	Scalar             // numbers stay text
	List
	Map // Items are key, value, key, value
)

// Style is how a node was written, or is to be.
type Style uint8

// The styles, which can be combined.
const (
	Quoted Style = 1 << iota // text, even if it looks like a number
	Flow                     // in brackets or braces
	Alias                    // stands for a node written elsewhere, where its Items lie
	Merges                   // a map with a << key
	Merged                   // a key that came through <<
)

// Node is a part of a document. Aliases share Items, so they are never changed in place.
type Node struct {
	Kind       Kind
	Style      Style
	Start, End int32 // byte offsets in the text
	Text       string
	Items      []Node
}

// Plain returns a scalar that is written without quotes where possible: a number or an expression.
func Plain(s string) Node { return Node{Kind: Scalar, Text: s} }

// String returns a scalar that stays text.
func String(s string) Node { return Node{Kind: Scalar, Style: Quoted, Text: s} }

// Find returns the index in Items of the value of a key, in any spelling, or -1.
func (n *Node) Find(key string) int {
	if n.Kind != Map {
		return -1
	}
	for i := 0; i < len(n.Items); i += 2 {
		if n.Items[i].Text == key {
			return i + 1
		}
	}
	key = text.Fold(key)
	for i := 0; i < len(n.Items); i += 2 {
		if text.Fold(n.Items[i].Text) == key {
			return i + 1
		}
	}
	return -1
}

// Get returns the value of a key, in any spelling, or nil.
func (n *Node) Get(key string) *Node {
	if i := n.Find(key); i >= 0 {
		return &n.Items[i]
	}
	return nil
}

// Splice returns a copy of n with Items[from:to] replaced.
func (n Node) Splice(from, to int, items ...Node) Node {
	n.Items = slices.Concat(n.Items[:from], items, n.Items[to:])
	return n
}

// Equal reports whether two trees say the same, however they are laid out.
func Equal(a, b *Node) bool {
	if a.Kind != b.Kind || len(a.Items) != len(b.Items) || a.Kind == Scalar && a.Text != b.Text {
		return false
	}
	for i := range a.Items {
		j := i
		if a.Kind == Map && a.Items[i&^1].Text != b.Items[i&^1].Text {
			j = b.Find(a.Items[i&^1].Text)
			if j < 0 {
				return false
			}
			j += i&1 - 1
		}
		if !Equal(&a.Items[i], &b.Items[j]) {
			return false
		}
	}
	return true
}

// Error is a mistake at a byte offset in the text.
type Error struct {
	Offset  int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("at byte %d: %s", e.Offset, e.Message) }

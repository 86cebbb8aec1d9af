package decode

import (
	"reflect"

	"github.com/carom-sim/carom/scenes/internal/keys"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// hooks are what the format adds to the reading of one type. Each is given a pointer to the value.
type hooks struct {
	form   func(pointer any, d *Decoder, n *tree.Node, k *keys.Key)
	settle func(pointer any, d *Decoder, n *tree.Node)
	place  func(pointer any, written int, repeated bool)
	word   bool
}

// hooked is filled while packages are initialised, and only read after that.
var hooked = map[reflect.Type]hooks{}

func hook[T any](set func(*hooks)) {
	h := hooked[reflect.TypeFor[T]()]
	set(&h)
	hooked[reflect.TypeFor[T]()] = h
}

// Form has a type read by a function of its own.
func Form[T any](read func(*T, *Decoder, *tree.Node, *keys.Key)) {
	hook[T](func(h *hooks) {
		h.form = func(pointer any, d *Decoder, n *tree.Node, k *keys.Key) { read(pointer.(*T), d, n, k) }
	})
}

// Word says that a struct is written as one word, so that true and false do not turn it on and off.
func Word[T any]() { hook[T](func(h *hooks) { h.word = true }) }

// Settle gives a struct the defaults and rules that depend on several keys. It runs once those are read.
func Settle[T any](settle func(*T, *Decoder, *tree.Node)) {
	hook[T](func(h *hooks) {
		h.settle = func(pointer any, d *Decoder, n *tree.Node) { settle(pointer.(*T), d, n) }
	})
}

// Place has an item of a list told its index in the file, and whether a for made it.
func Place[T any](place func(item *T, written int, repeated bool)) {
	hook[T](func(h *hooks) {
		h.place = func(pointer any, written int, repeated bool) { place(pointer.(*T), written, repeated) }
	})
}

// Into returns the value that a pointer points to, to decode into.
func Into(pointer any) reflect.Value { return reflect.ValueOf(pointer).Elem() }

package scenes

import (
	"reflect"
	"slices"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// decoder fills the structs of the format from a tree, as their tags say. After a mistake it
// leaves the value as it was and goes on, so that one run finds them all.
type decoder struct {
	*report
	scope
	side    string // "min" or "max" within a template, where a value may be a range
	ranged  bool   // one was
	repeats int
	decoded int
}

// selfDecoding is a type with a form of its own.
type selfDecoding interface {
	decode(d *decoder, n *tree.Node, k *key)
}

// settling is a struct with defaults or rules that depend on several keys. settle runs once its
// keys are read.
type settling interface {
	settle(d *decoder, n *tree.Node)
}

var emptyMap = tree.Node{Kind: tree.Map}

// value decodes n into v, which must be addressable.
func (d *decoder) value(n *tree.Node, v reflect.Value, k *key) {
	if d.decoded++; d.decoded > maxDecoded {
		if d.decoded == maxDecoded+1 {
			d.at(n, "loops make more than %d values, which is the limit", maxDecoded)
		}
		return
	}
	if n = d.pickSide(n, k); n == nil {
		return
	}
	switch v.Kind() {
	case reflect.Float64:
		if x, ok := d.number(n, k); ok {
			v.SetFloat(x)
		}
	case reflect.Int:
		d.integer(n, v, k)
	case reflect.Bool:
		d.truth(n, v, k)
	case reflect.String:
		d.word(n, v, k)
	case reflect.Array:
		d.vector(n, v, k)
	case reflect.Slice:
		d.list(n, v, k)
	case reflect.Pointer:
		d.optional(n, v, k)
	case reflect.Map:
		d.materials(n, v, k)
	default:
		if custom, ok := v.Addr().Interface().(selfDecoding); ok {
			custom.decode(d, n, k)
		} else {
			d.fields(n, v, k.name)
		}
	}
}

// pickSide returns n, or one end of it if it is {min, max}.
func (d *decoder) pickSide(n *tree.Node, k *key) *tree.Node {
	if n.Kind != tree.Map || len(n.Items) > 4 || n.Get("min") == nil && n.Get("max") == nil {
		return n
	}
	switch {
	case d.side == "":
		d.at(n, "%s cannot be {min, max} here; only the body of a fill or an emitter can vary", k.name)
	case n.Get("min") == nil || n.Get("max") == nil:
		d.at(n, "a range needs both min and max")
	case k.typ.Kind() == reflect.String || k.typ.Kind() == reflect.Bool || k.name == "color" || n.Get(d.side).Kind == tree.Scalar && k.name == "material":
		d.at(n, "%s cannot be {min, max}; only numbers can vary", k.name)
	default:
		d.ranged = true
		return n.Get(d.side)
	}
	return nil
}

// optional decodes a pointer. One to a struct may also be turned on and off by true and false.
func (d *decoder) optional(n *tree.Node, v reflect.Value, k *key) {
	if t := v.Type().Elem(); t.Kind() == reflect.Struct && t != reflect.TypeFor[Color]() {
		if on, ok := d.asTruth(n); ok && !on {
			return
		} else if ok || n.Kind == tree.Null {
			n = &tree.Node{Kind: tree.Map, Start: n.Start}
		}
	}
	v.Set(reflect.New(v.Type().Elem()))
	d.value(n, v.Elem(), k)
}

// fields decodes a map into a struct. what names it in messages.
func (d *decoder) fields(n *tree.Node, v reflect.Value, what string) {
	if at := strings.IndexAny(n.Text, ":="); n.Kind == tree.Scalar && at > 0 {
		d.at(n, "a key is followed by a colon and a space; write %s", text.Quote(strings.TrimSpace(n.Text[:at])+": "+strings.TrimSpace(n.Text[at+1:])))
		return
	}
	if n.Kind != tree.Map {
		d.at(n, "%s needs keys and values, such as {%s: ...}, not %s", what, layoutOf(v.Type()).keys[0].name, describe(n))
		return
	}
	l := layoutOf(v.Type())
	var given uint64
	misspelt := false
	for i := 0; i < len(n.Items); i += 2 {
		name, value := &n.Items[i], &n.Items[i+1]
		at, ok := l.find(name.Text)
		switch {
		case !ok:
			misspelt = true
			d.unknownKey(name, value, l, what)
		case given&(1<<at) != 0:
			d.at(name, "%s is given twice; keep one, or start a new item with -", l.keys[at].name)
		case !d.leftOut(name, value, l.keys[at]):
			given |= 1 << at
			if k := l.keys[at]; k.name != "params" {
				d.value(value, v.FieldByIndex(k.index), k)
			}
		}
	}
	if s, ok := v.Addr().Interface().(settling); ok {
		defer s.settle(d, n)
	}
	d.complete(n, v, given, misspelt, what)
}

// leftOut reports whether a key has no value, which for most keys is a mistake.
func (d *decoder) leftOut(name, value *tree.Node, k *key) bool {
	switch kind := k.typ.Kind(); {
	case value.Kind != tree.Null, value.Text != "" && k.name == "name", value.Text == "" && k.name == "gravitation":
		return false
	case value.Text != "" && k.required && kind == reflect.String:
		return false
	case value.Text != "": // null, as a program writes it
	case d.hashFollows(name):
		d.at(name, `%s has no value, as # starts a comment; put a colour in quotes, as "#ff0000"`, k.name)
	case kind == reflect.Slice, kind == reflect.Map, k.name == "camera", k.name == "display", k.name == "description", k.name == "title", k.name == "topic":
	case value.Start < 0:
		d.at(value, "%s has no value; give it one, or null for the default", k.name)
	default:
		d.at(name, "%s has no value; give it one, or remove it", k.name)
	}
	return true
}

// hashFollows reports whether the comment after a key looks like a colour.
func (d *decoder) hashFollows(name *tree.Node) bool {
	if name.Start < 0 {
		return false
	}
	rest := strings.TrimLeft(d.source.text[name.End:], ": ")
	return hexColor.MatchString(rest[:min(len(rest), 10)])
}

// complete fills in defaults, and reports keys that are missing or do not go with the shape.
func (d *decoder) complete(n *tree.Node, v reflect.Value, given uint64, misspelt bool, what string) {
	variant := variantOf(v)
	for i, k := range layoutOf(v.Type()).keys {
		switch isGiven := given&(1<<i) != 0; {
		case !k.goesWith(variant):
			if isGiven && variant != "" {
				d.at(&n.Items[max(n.Find(k.name)-1, 0)], "%s goes with %s, not with %s", k.name, text.List(k.only, "or"), variant)
			}
		case isGiven:
		case k.required && !misspelt && n.Get(k.name) == nil, k.required && isNullWord(n.Get(k.name)):
			d.at(n, "%s needs %s: %s", what, k.name, k.explain())
		case k.fallback != nil:
			d.value(k.fallback, v.FieldByIndex(k.index), k)
		case k.name == "camera" || k.name == "display":
			d.value(&emptyMap, v.FieldByIndex(k.index), k)
		}
	}
}

func isNullWord(n *tree.Node) bool { return n != nil && n.Kind == tree.Null && n.Text != "" }

// explain says what a key holds, to end a message.
func (k *key) explain() string {
	if len(k.choices) > 0 {
		return text.List(k.choices, "or")
	}
	return strings.ToLower(k.doc[:1]) + strings.TrimSuffix(k.doc[1:], ".")
}

// list decodes a slice. One word, or one item, stands for a list of one.
func (d *decoder) list(n *tree.Node, v reflect.Value, k *key) {
	items := n.Items
	if n.Kind != tree.List {
		element := v.Type().Elem()
		if on, ok := d.asTruth(n); ok && len(k.choices)+strings.Count(k.name, "plots") > 0 {
			if on {
				d.list(&tree.Node{Kind: tree.Scalar, Text: map[string]string{"vectors": "velocity", "plots": "energy"}[k.name]}, v, k)
			}
			return
		}
		if n.Kind == tree.Map && element.Kind() == reflect.Struct && n.Get("for") == nil &&
			!slices.ContainsFunc(layoutOf(element).keys, func(k *key) bool { return n.Get(k.name) != nil }) {
			d.at(n, "%s is a list; start each item with a - on a new line, and give it a name key", k.name)
			return
		}
		items = []tree.Node{*n}
	}
	itemKey := *k
	if noun, ok := nouns[v.Type().Elem()]; ok {
		itemKey.name = noun
	}
	v.Grow(len(items))
	for i := range items {
		d.repeat(&items[i], func(count int) { v.Grow(count) }, func(item *tree.Node, repeated bool) {
			v.Grow(1)
			v.SetLen(v.Len() + 1)
			last := v.Index(v.Len() - 1)
			if item.Kind == tree.Null && k.name == "palette" || item.Kind == tree.Null && k.name == "colors" {
				d.at(item, `# starts a comment; put a colour in quotes, as "#ff0000"`)
			}
			d.value(item, last, &itemKey)
			if p, ok := last.Addr().Interface().(placed); ok {
				*p.where() = place{int32(i + 1), repeated}
			}
		})
	}
}

// nouns name the items of lists in messages.
var nouns = map[reflect.Type]string{
	reflect.TypeFor[Body](): "a body", reflect.TypeFor[Sphere](): "a sphere", reflect.TypeFor[Obstacle](): "an obstacle",
	reflect.TypeFor[Spring](): "a spring", reflect.TypeFor[Link](): "a link", reflect.TypeFor[Fill](): "a fill",
	reflect.TypeFor[Emitter](): "an emitter", reflect.TypeFor[Zone](): "a zone", reflect.TypeFor[Fluid](): "a fluid",
	reflect.TypeFor[Pair](): "a pair", reflect.TypeFor[Plot](): "a plot",
	reflect.TypeFor[CameraKeyframe](): "a keyframe", reflect.TypeFor[PlaybackKeyframe](): "a keyframe",
}

// describe names a node in a message that says what was wanted in its place.
func describe(n *tree.Node) string {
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

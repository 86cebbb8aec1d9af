package scenes

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/carom-sim/carom/scenes/internal/expr"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// key is what the tags of one struct field say.
type key struct {
	name, doc     string
	index         []int
	typ           reflect.Type
	unit          expr.Unit
	bounds        interval
	choices, only []string
	required      bool
	fallback      *tree.Node // the default, or nil
}

// interval is the range of a number. The zero value is every number.
type interval struct {
	hasMin, hasMax, aboveMin, belowMax bool
	min, max                           float64
}

func parseInterval(tag string) (i interval) {
	if low, high, ok := strings.Cut(strings.Trim(tag, "[]()"), ","); ok {
		i = interval{hasMin: low != "", hasMax: high != "", aboveMin: tag[0] == '(', belowMax: strings.HasSuffix(tag, ")")}
		i.min, _ = strconv.ParseFloat(low, 64)
		i.max, _ = strconv.ParseFloat(high, 64)
	}
	return i
}

func (i interval) holds(x float64) bool {
	return (!i.hasMin || x > i.min || x == i.min && !i.aboveMin) && (!i.hasMax || x < i.max || x == i.max && !i.belowMax)
}

func (i interval) String() string {
	low, high := "at least", "at most"
	if i.aboveMin {
		low = "above"
	}
	if i.belowMax {
		high = "below"
	}
	if !i.hasMax {
		return fmt.Sprintf("%s %g", low, i.min)
	}
	return fmt.Sprintf("%s %g and %s %g", low, i.min, high, i.max)
}

// layout is the keys of one struct.
type layout struct {
	keys   []*key
	byName map[string]int // as written in the tag, and folded
}

var layouts sync.Map // reflect.Type to *layout

// synonyms are other words that users write for a key, folded.
var synonyms = map[string]string{"look": "finish", "quantity": "of"}

func layoutOf(t reflect.Type) *layout {
	if l, ok := layouts.Load(t); ok {
		return l.(*layout)
	}
	l := &layout{byName: map[string]int{}}
	for _, field := range reflect.VisibleFields(t) {
		tag := field.Tag
		if tag.Get("key") == "" {
			continue
		}
		k := &key{name: tag.Get("key"), doc: tag.Get("doc"), index: field.Index, typ: field.Type,
			unit: expr.MustUnit(tag.Get("unit")), bounds: parseInterval(tag.Get("range")),
			choices: strings.Fields(tag.Get("choices")), only: strings.Fields(tag.Get("only"))}
		_, k.required = tag.Lookup("required")
		if written, ok := tag.Lookup("default"); ok {
			node, _ := tree.Parse(written)
			k.fallback = &node
		}
		l.byName[k.name], l.byName[text.Fold(k.name)] = len(l.keys), len(l.keys)
		if other, ok := synonyms[k.name]; ok {
			l.byName[other] = len(l.keys)
		}
		l.keys = append(l.keys, k)
	}
	layouts.Store(t, l)
	return l
}

// find returns the index of a key in any spelling.
func (l *layout) find(name string) (int, bool) {
	i, ok := l.byName[name]
	if !ok {
		i, ok = l.byName[text.Fold(name)]
	}
	return i, ok
}

func (l *layout) names() []string {
	names := make([]string, len(l.keys))
	for i, k := range l.keys {
		names[i] = k.name
	}
	return names
}

// variantOf returns the shape or pattern of a struct, which the only tag refers to.
func variantOf(v reflect.Value) string {
	if t := v.Type(); t == reflect.TypeFor[Fill]() {
		return v.Interface().(Fill).pattern()
	} else if t == reflect.TypeFor[Region]() {
		return v.Interface().(Region).shape()
	} else if t == reflect.TypeFor[Obstacle]() {
		return v.FieldByName("Shape").String()
	}
	return ""
}

func (k *key) goesWith(variant string) bool {
	return len(k.only) == 0 || slices.Contains(k.only, variant)
}

// Field describes one key of a scene or of an item, for an inspector.
type Field struct {
	Key, Doc string
	Unit     string   // for showing, such as "m/s²"
	Min, Max float64  // ±Inf where there is no bound
	AboveMin bool     // Min itself is not allowed
	Choices  []string // the words that a string or []string may hold
	// Value is a copy of the struct's field: a float64, int, bool, string, Finish, mgl64.Vec3, Orientation,
	// Inertia, MaterialRef, a pointer (nil if left out) such as *Color or *float64, a struct or a slice.
	Value any
}

// Fields lists the keys of a Scene, Body, Obstacle or any other struct of the format, or of a
// pointer to one, leaving out those that do not go with its shape or pattern.
func Fields(item any) []Field {
	v := reflect.Indirect(reflect.ValueOf(item))
	if v.Kind() != reflect.Struct {
		return nil
	}
	var fields []Field
	variant := variantOf(v)
	for _, k := range layoutOf(v.Type()).keys {
		if !k.goesWith(variant) {
			continue
		}
		f := Field{Key: k.name, Doc: k.doc, Unit: k.unit.String(), Min: math.Inf(-1), Max: math.Inf(1),
			AboveMin: k.bounds.aboveMin, Value: v.FieldByIndex(k.index).Interface()}
		if len(k.choices) > 0 {
			f.Choices = slices.Clone(k.choices)
		}
		if k.bounds.hasMin {
			f.Min = k.bounds.min
		}
		if k.bounds.hasMax {
			f.Max = k.bounds.max
		}
		fields = append(fields, f)
	}
	return fields
}

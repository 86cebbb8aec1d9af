package keys

import (
	"reflect"
	"slices"
)

// Traits is what the tags of a type cannot say.
type Traits struct {
	// Noun is what messages call an item of a list, such as "a body". Such an item may have a for.
	Noun string
	// Stems start the default names of its items, as body does in body-2.
	Stems []string
	// Variant returns the shape or pattern of a value, which the only tag refers to.
	Variant func(reflect.Value) string
	// Like is the struct whose keys it is written with, if it has none of its own.
	Like reflect.Type
}

var traits = map[reflect.Type]Traits{}

// Describe gives a type its traits. Call it only while packages are initialised.
func Describe(t reflect.Type, all Traits) { traits[t] = all }

// Noun returns what messages call an item of a list of t, or "".
func Noun(t reflect.Type) string { return traits[t].Noun }

// IsStem reports whether default names start with a word.
func IsStem(word string) bool {
	for _, t := range traits {
		if slices.Contains(t.Stems, word) {
			return true
		}
	}
	return false
}

// VariantOf returns the shape or pattern of a struct, or "" if it has none.
func VariantOf(v reflect.Value) string {
	if variant := traits[v.Type()].Variant; variant != nil {
		return variant(v)
	}
	return ""
}

// WrittenAs returns the type whose form a value of t has in a file.
func WrittenAs(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if like := traits[t].Like; like != nil {
		return like
	}
	return t
}

package scenes

import (
	"fmt"
	"math"
	"reflect"
)

// checkRanges holds numbers that a Go program has set to the ranges that the reader enforces.
// Zero passes, as it stands for a default. Bodies, which may be millions, are left to rigid.
func (s *Scene) checkRanges(r *report) {
	rest := *s
	rest.Bodies = nil
	r.ranges(reflect.ValueOf(rest), &key{}, func() string { return "" })
}

// ranges checks v, the value of k. Its path is made only for a mistake.
func (r *report) ranges(v reflect.Value, k *key, path func() string) {
	switch v.Kind() {
	case reflect.Int:
		r.inRange(float64(v.Int()), k, path)
	case reflect.Float64:
		r.inRange(v.Float(), k, path)
	case reflect.Pointer:
		r.ranges(v.Elem(), k, path)
	case reflect.Array, reflect.Slice:
		for i := range v.Len() {
			r.ranges(v.Index(i), k, func() string { return fmt.Sprintf("%s[%d]", path(), i) })
		}
	case reflect.Struct:
		keys := layoutOf(v.Type()).keys
		for _, inner := range keys {
			r.ranges(v.FieldByIndex(inner.index), inner, func() string { return path() + "." + inner.name })
		}
		for i := 0; len(keys) == 0 && i < v.NumField(); i++ { // a type with a form of its own
			r.ranges(v.Field(i), k, path)
		}
	}
}

func (r *report) inRange(x float64, k *key, path func() string) {
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		r.atPath(path()[1:], "%s must be a finite number, not %g", k.name, x)
	case x != 0 && !k.bounds.holds(x):
		r.atPath(path()[1:], "%s must be %v, not %g", k.name, k.bounds, x)
	}
}

package scenes

import (
	"fmt"
	"math"
	"reflect"

	"github.com/carom-sim/carom/scenes/internal/keys"
	"github.com/carom-sim/carom/scenes/internal/problems"
)

// checkRanges holds numbers that a Go program has set to the ranges that the reader enforces.
// Zero passes, as it stands for a default. Bodies, which may be millions, are left to rigid.
func (s *Scene) checkRanges(r *problems.Report) {
	rest := *s
	rest.Bodies = nil
	checkRange(r, reflect.ValueOf(rest), &keys.Key{}, func() string { return "" })
}

// checkRange checks v, the value of k. Its path is made only for a mistake.
func checkRange(r *problems.Report, v reflect.Value, k *keys.Key, path func() string) {
	switch v.Kind() {
	case reflect.Int:
		checkNumber(r, float64(v.Int()), k, path)
	case reflect.Float64:
		checkNumber(r, v.Float(), k, path)
	case reflect.Pointer:
		checkRange(r, v.Elem(), k, path)
	case reflect.Array, reflect.Slice:
		for i := range v.Len() {
			checkRange(r, v.Index(i), k, func() string { return fmt.Sprintf("%s[%d]", path(), i) })
		}
	case reflect.Struct:
		all := keys.Of(v.Type()).Keys
		for _, inner := range all {
			checkRange(r, v.FieldByIndex(inner.Index), inner, func() string { return path() + "." + inner.Name })
		}
		for i := 0; len(all) == 0 && i < v.NumField(); i++ { // a type with a form of its own
			checkRange(r, v.Field(i), k, path)
		}
	}
}

func checkNumber(r *problems.Report, x float64, k *keys.Key, path func() string) {
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		r.AtPath(path()[1:], "%s must be a finite number, not %g", k.Name, x)
	case x != 0 && !k.Bounds.Holds(x):
		r.AtPath(path()[1:], "%s must be %v, not %g", k.Name, k.Bounds, x)
	}
}

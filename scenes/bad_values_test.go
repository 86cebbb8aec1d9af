package scenes

import (
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"testing"
)

// eachValue yields every number and text that a scene holds, with its path.
func eachValue(v reflect.Value, path string, visit func(path string, v reflect.Value)) {
	switch v.Kind() {
	case reflect.Pointer:
		eachValue(v.Elem(), path, visit)
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			if i == 0 || v.Kind() == reflect.Slice && v.Type() != reflect.TypeFor[[]Body]() { // the rest are alike
				eachValue(v.Index(i), fmt.Sprintf("%s[%d]", path, i), visit)
			}
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				eachValue(value, path+"."+field.Name, visit)
			}
		}
	case reflect.Float64, reflect.Int, reflect.String:
		visit(path, v)
	}
}

// A scene made in Go has not been through the reader's checks, and must still give errors, not panics.
func TestBadValuesFromGo(t *testing.T) {
	bad := map[reflect.Kind][]any{reflect.Float64: {-1.0, math.NaN(), math.Inf(1)}, reflect.Int: {-200, math.MaxInt}, reflect.String: {"?"}}
	s := must(Load(everyKey))
	eachValue(reflect.ValueOf(s), "", func(path string, v reflect.Value) {
		before := reflect.ValueOf(v.Interface())
		defer v.Set(before)
		for _, value := range bad[v.Kind()] {
			v.Set(reflect.ValueOf(value).Convert(v.Type()))
			if err := useScene(s); err != nil {
				t.Errorf("%s = %v: %v", path, value, err)
			}
		}
	})
}

// useScene returns a panic, or an error that is not of the package's own type.
func useScene(s *Scene) (fault error) {
	defer func() {
		if cause := recover(); cause != nil {
			fault = fmt.Errorf("panic: %v", cause)
		}
	}()
	in, err := s.Build()
	if errors.As(err, new(*Error)) {
		return nil
	} else if err != nil {
		return err
	}
	in.Warnings()
	if in.World.Step() != nil {
		return nil // an emitter's bodies are checked as they come
	}
	moment, err := in.Capture(in.World)
	if err != nil {
		return err
	}
	return moment.Write(io.Discard, s.Dir)
}

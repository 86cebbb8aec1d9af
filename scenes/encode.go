package scenes

import (
	"fmt"
	"io"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/tree"
	"github.com/go-gl/mathgl/mgl64"
)

// Write writes the scene as YAML, with file names relative to the folder dir. Numbers keep every
// digit, and keys at their default are left out.
func (s *Scene) Write(w io.Writer, dir string) error { return s.write(w, dir, false) }

// WriteJSON is like Write, as JSON.
func (s *Scene) WriteJSON(w io.Writer, dir string) error { return s.write(w, dir, true) }

func (s *Scene) write(w io.Writer, dir string, asJSON bool) error {
	moved := *s
	moved.Version, moved.Obstacles, moved.Fills = Version, slices.Clone(s.Obstacles), slices.Clone(s.Fills)
	for file := range moved.fileNames {
		*file = relativeTo(dir, s.Dir, *file)
	}
	out, v := tree.NewWriter(w, asJSON), reflect.ValueOf(moved)
	for _, k := range layoutOf(v.Type()).keys {
		field := v.FieldByIndex(k.index)
		if field.Kind() == reflect.Slice && field.Len() > 0 {
			out.List(k.name, field.Len(), func(i int) tree.Node { return encode(field.Index(i)) })
		} else if n, ok := encodeKey(field, k); ok || k.name == "version" || k.name == "duration" {
			out.Entry(k.name, &n)
		}
	}
	return out.Close()
}

// selfEncoding is a type with a form of its own. Its zero value may be null, which is left out.
type selfEncoding interface{ encode() tree.Node }

// encodeAny encodes a value that a caller gave.
func encodeAny(value any) (tree.Node, error) {
	if raw, ok := value.(Raw); ok {
		return parseValue(string(raw))
	}
	if value == nil {
		return tree.Node{}, nil
	}
	n := encode(reflect.ValueOf(value))
	if n.Kind == tree.Null && n.Text != "" {
		return n, fmt.Errorf("a scene cannot hold %s", n.Text)
	}
	return n, nil
}

func encode(v reflect.Value) tree.Node {
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		return number(v.Float(), v.Type().Bits())
	case reflect.Int, reflect.Int32, reflect.Int64:
		return tree.Plain(strconv.FormatInt(v.Int(), 10))
	case reflect.Bool:
		return tree.Plain(strconv.FormatBool(v.Bool()))
	case reflect.String:
		return encodeText(v.String())
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			return tree.Node{}
		}
		return encode(v.Elem())
	case reflect.Array, reflect.Slice:
		n := tree.Node{Kind: tree.List, Items: make([]tree.Node, v.Len())}
		for i := range n.Items {
			n.Items[i] = encode(v.Index(i))
		}
		return n
	case reflect.Map:
		return encodeMap(v)
	case reflect.Struct:
		return encodeStruct(v)
	}
	return tree.Node{Text: "a " + v.Type().String()}
}

func encodeText(s string) tree.Node { return tree.String(strings.ReplaceAll(s, "$", "$$")) }

// number uses an exponent only for what would otherwise be long.
func number(x float64, bits int) tree.Node {
	format := byte('g')
	if size := math.Abs(x); size >= 1e-4 && size < 1e9 {
		format = 'f'
	}
	return tree.Plain(strconv.FormatFloat(x+0, format, -1, bits))
}

func numbers(xs ...float64) tree.Node { return encode(reflect.ValueOf(xs)) }

func encodeMap(v reflect.Value) tree.Node {
	values := map[string]reflect.Value{}
	for name, value := range v.Seq2() {
		values[name.String()] = value
	}
	n := tree.Node{Kind: tree.Map}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		n.Items = append(n.Items, tree.Plain(name), encode(values[name]))
	}
	return n
}

func encodeStruct(v reflect.Value) tree.Node {
	if v.Type().Implements(reflect.TypeFor[selfEncoding]()) {
		return v.Interface().(selfEncoding).encode()
	}
	if v.Type() == reflect.TypeFor[mgl64.Quat]() {
		return Orientation(v.Interface().(mgl64.Quat)).encode()
	}
	n, variant := tree.Node{Kind: tree.Map}, variantOf(v)
	for _, k := range layoutOf(v.Type()).keys {
		if !k.goesWith(variant) {
			continue
		}
		// These default to something that depends on other keys.
		always := v.Type() == reflect.TypeFor[Material]() && (k.name == "restitution" || k.name == "friction") ||
			k.name == "apex" || k.name == "count" && variant == "random"
		if value, ok := encodeKey(v.FieldByIndex(k.index), k); ok || always {
			n.Items = append(n.Items, tree.Plain(k.name), value)
		}
	}
	return n
}

// encodeKey also reports whether the key needs writing.
func encodeKey(v reflect.Value, k *key) (tree.Node, bool) {
	if v.IsZero() && !k.required && (k.fallback == nil || !k.allowsZero()) {
		if v.Kind() == reflect.Float64 || v.Kind() == reflect.Int || v.Kind() == reflect.Array {
			return encode(v), false
		}
		return tree.Node{}, false
	}
	n := encode(v)
	if k.fallback != nil {
		fallback := reflect.New(k.typ).Elem()
		(&decoder{}).value(k.fallback, fallback, k)
		return n, !reflect.DeepEqual(v.Interface(), fallback.Interface())
	}
	return n, k.required || n.Kind == tree.Scalar || len(n.Items) > 0 || v.Kind() == reflect.Pointer
}

// allowsZero reports whether a file can give the key its type's zero value.
func (k *key) allowsZero() bool {
	switch k.typ.Kind() {
	case reflect.String, reflect.Struct:
		return false
	case reflect.Array:
		return k.bounds.holds(0) && k.unit.String() != "" // a vector with no unit is a direction
	}
	return k.bounds.holds(0)
}

func (c Color) encode() tree.Node { return tree.String(c.String()) }

func (r MaterialRef) encode() tree.Node {
	if r.Inline == nil && r.Name != "" {
		return encodeText(r.Name)
	}
	return encode(reflect.ValueOf(r.Inline))
}

// encode prefers an axis and an angle where they are short numbers that give the same rotation.
func (o Orientation) encode() tree.Node {
	q := o.Quat()
	if q == mgl64.QuatIdent() {
		return tree.Node{}
	}
	axis, degrees := q.V.Normalize(), mgl64.Round(mgl64.RadToDeg(2*math.Atan2(q.V.Len(), q.W)), 6)
	axis = axis.Mul(1 / max(math.Abs(axis[0]), math.Abs(axis[1]), math.Abs(axis[2])))
	axis = mgl64.Vec3{mgl64.Round(axis[0], 3), mgl64.Round(axis[1], 3), mgl64.Round(axis[2], 3)}
	if mgl64.QuatRotate(mgl64.DegToRad(degrees), axis.Normalize()).Sub(q).Len() < 1e-15 {
		return encode(reflect.ValueOf(turnForm{axis, degrees}))
	}
	n := tree.Node{Kind: tree.Map}
	for i, x := range []float64{q.W, q.V[0], q.V[1], q.V[2]} {
		n.Items = append(n.Items, tree.Plain("wxyz"[i:i+1]), number(x, 64))
	}
	return n
}

func (i Inertia) encode() tree.Node {
	switch t := i.Tensor; {
	case i.Shell:
		return tree.Plain("shell")
	case t == mgl64.Mat3{}:
		return tree.Node{}
	case t == mgl64.Diag3(t.Diag()):
		return encode(reflect.ValueOf(t.Diag()))
	default:
		return encode(reflect.ValueOf([]mgl64.Vec3{t.Row(0), t.Row(1), t.Row(2)}))
	}
}

func (p Playback) encode() tree.Node {
	if len(p.Keyframes) > 0 {
		return encode(reflect.ValueOf(p.Keyframes))
	}
	return number(p.At(0), 64)
}

func (t Template) encode() tree.Node {
	if t.Max == nil {
		return encode(reflect.ValueOf(t.Min))
	}
	n, low, high := tree.Node{Kind: tree.Map}, reflect.ValueOf(t.Min), reflect.ValueOf(*t.Max)
	for _, k := range layoutOf(low.Type()).keys {
		from, to := low.FieldByIndex(k.index), high.FieldByIndex(k.index)
		value, needed := encodeKey(from, k)
		if !reflect.DeepEqual(from.Interface(), to.Interface()) {
			ends := []tree.Node{tree.Plain("min"), encode(from), tree.Plain("max"), encode(to)}
			for i := 1; i < len(ends) && k.name == "orientation"; i += 2 {
				if ends[i].Kind == tree.Null {
					ends[i] = encode(reflect.ValueOf(quaternionForm{W: 1}))
				}
			}
			value, needed = tree.Node{Kind: tree.Map, Items: ends}, true
		}
		if needed {
			n.Items = append(n.Items, tree.Plain(k.name), value)
		}
	}
	return n
}

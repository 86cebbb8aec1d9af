package decode

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/expr"
	"github.com/carom-sim/carom/scenes/internal/keys"
	"github.com/carom-sim/carom/scenes/internal/paths"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// ReadParams works out the scene's params. Each may use those above it.
func (d *Decoder) ReadParams(root *tree.Node) map[string]float64 {
	n := root.Get("params")
	if n == nil || n.Kind == tree.Null {
		return nil
	}
	if n.Kind != tree.Map {
		d.At(n, "params needs names and numbers, such as {gap: 4 cm}, not %s", paths.Describe(n))
		return nil
	}
	numbers := map[string]float64{}
	d.params, d.exact = map[string]param{}, map[string]param{}
	for i := 0; i < len(n.Items); i += 2 {
		name := n.Items[i].Text
		if _, twice := numbers[name]; twice {
			d.At(&n.Items[i], "the param %s is given twice; keep one", text.Quote(name))
		} else if !expr.IsName(name) {
			d.At(&n.Items[i], "a param's name is letters, digits and _, starting with a letter; %s is not (has a number a decimal comma?)", text.Quote(name))
		}
		v, ok := d.param(&n.Items[i+1], name)
		v.Param = true
		d.exact[name], d.params[strings.ToLower(name)], numbers[name] = param{v, !ok}, param{v, !ok}, v.Number
	}
	return numbers
}

// Slider is a param that is written with keys.
type Slider struct {
	Value float64 `key:"value" required:"" doc:"Its number."`
	Min   float64 `key:"min" doc:"With max, makes it a slider."`
	Max   float64 `key:"max" doc:"The other end of the slider."`
	Step  float64 `key:"step" doc:"What the slider moves by. Default: a round hundredth of its range."`
	Label string  `key:"label" doc:"What the window calls it. Default: its name."`
}

// ParamValue returns the node that holds a param's number, in either form.
func ParamValue(n *tree.Node) *tree.Node { return cmp.Or(n.Get("value"), n) }

// param works out a param, and checks its slider if it has one.
func (d *Decoder) param(n *tree.Node, name string) (expr.Value, bool) {
	if n.Kind != tree.Map {
		return d.evaluate(n, name)
	}
	before, layout, numbers := d.Count, keys.Of(reflect.TypeFor[Slider]()), map[string]expr.Value{}
	for i := 0; i < len(n.Items); i += 2 {
		switch at, known := layout.Find(n.Items[i].Text); {
		case !known:
			d.unknownKey(&n.Items[i], &n.Items[i+1], layout, "a param")
		case layout.Keys[at].Name == "label":
			d.Text(&n.Items[i+1], layout.Keys[at])
		default:
			numbers[layout.Keys[at].Name], _ = d.evaluate(&n.Items[i+1], name)
		}
	}
	if d.Count == before {
		d.checkSlider(n, name, numbers)
	}
	return numbers["value"], d.Count == before
}

func (d *Decoder) checkSlider(n *tree.Node, name string, numbers map[string]expr.Value) {
	value, low, high := numbers["value"], numbers["min"].Number, numbers["max"].Number
	for _, key := range []string{"min", "max", "step"} {
		if err := numbers[key].Replaces(value); err != nil {
			d.At(n.Get(key), "the %s of %s %v", key, name, err)
			return
		}
	}
	slack := 1e-12 * (high - low) // for the rounding of units
	switch {
	case n.Get("value") == nil:
		d.At(n, "the param %s needs a value", name)
	case (n.Get("min") == nil) != (n.Get("max") == nil):
		d.At(n, "a slider needs both min and max")
	case n.Get("step") != nil && !(numbers["step"].Number > 0):
		d.At(n.Get("step"), "step must be above 0")
	case n.Get("min") == nil:
	case !(low < high):
		d.At(n.Get("max"), "max must be above min")
	case value.Number < low-slack || value.Number > high+slack:
		d.At(n.Get("value"), "%s must be from %s to %s, not %s", name, n.Get("min").Text, n.Get("max").Text, n.Get("value").Text)
	}
}

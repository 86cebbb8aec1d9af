package decode

import (
	"strings"

	"github.com/carom-sim/carom/scenes/internal/expr"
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
		v, ok := d.evaluate(&n.Items[i+1], name)
		v.Param = true
		d.exact[name], d.params[strings.ToLower(name)], numbers[name] = param{v, !ok}, param{v, !ok}, v.Number
	}
	return numbers
}

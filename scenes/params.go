package scenes

import (
	"strings"

	"github.com/carom-sim/carom/scenes/internal/expr"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// Param is a named number of a scene, as it is written.
type Param struct {
	Name    string
	Written string // such as "45 cm" or "2 * $r"
	Comment string // what follows the # on its line, if it has the line to itself
}

// Params lists the document's params in order. It returns none if the text cannot be parsed.
func (d *Document) Params() (params []Param) {
	root, _ := tree.Parse(d.text)
	all := root.Get("params")
	if all == nil || all.Kind != tree.Map {
		return nil
	}
	for i := 0; i < len(all.Items); i += 2 {
		name, value := &all.Items[i], &all.Items[i+1]
		before := d.text[strings.LastIndexByte(d.text[:name.Start], '\n')+1 : name.Start]
		after, _, _ := strings.Cut(d.text[value.End:], "\n")
		comment, found := strings.CutPrefix(strings.TrimLeft(after, ", \t"), "#")
		if !found || strings.TrimSpace(before) != "" {
			comment = ""
		}
		params = append(params, Param{name.Text, value.Text, strings.TrimSpace(comment)})
	}
	return params
}

// readParams works out the scene's params. Each may use those above it.
func (d *decoder) readParams(root *tree.Node) map[string]float64 {
	n := root.Get("params")
	if n == nil || n.Kind == tree.Null {
		return nil
	}
	if n.Kind != tree.Map {
		d.at(n, "params needs names and numbers, such as {gap: 4 cm}, not %s", describe(n))
		return nil
	}
	numbers := map[string]float64{}
	d.params, d.exact = map[string]param{}, map[string]param{}
	for i := 0; i < len(n.Items); i += 2 {
		name := n.Items[i].Text
		if _, twice := numbers[name]; twice {
			d.at(&n.Items[i], "the param %s is given twice; keep one", text.Quote(name))
		} else if !expr.IsName(name) {
			d.at(&n.Items[i], "a param's name is letters, digits and _, starting with a letter; %s is not (has a number a decimal comma?)", text.Quote(name))
		}
		v, ok := d.evaluate(&n.Items[i+1], name)
		v.Param = true
		d.exact[name], d.params[strings.ToLower(name)], numbers[name] = param{v, !ok}, param{v, !ok}, v.Number
	}
	return numbers
}

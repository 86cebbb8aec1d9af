package scenes

import (
	"fmt"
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

// ParseNumber reads a number as a scene file does, such as "1/240" or "90 km/h", and returns it in
// a unit such as "m/s". A bare number is in that unit already; the empty unit is for plain numbers.
func ParseNumber(written, unit string) (float64, error) {
	if _, err := expr.Evaluate("1 "+unit, nil); err != nil {
		return 0, fmt.Errorf("%s is not a unit", text.Quote(unit))
	}
	v, err := expr.Evaluate(written, nil)
	if err == nil {
		v.Number, err = v.In(expr.MustUnit(unit))
	}
	if err != nil {
		return 0, fmt.Errorf("%s %v", text.Quote(written), err)
	}
	return v.Number, nil
}

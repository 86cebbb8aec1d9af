package scenes

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/decode"
	"github.com/carom-sim/carom/scenes/internal/expr"
	"github.com/carom-sim/carom/scenes/internal/problems"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// Param is a named number of a scene, as it is written.
type Param struct {
	Name    string
	Written string // such as "45 cm" or "2 * $r"
	Comment string // what follows the # on its line, if it has the line to itself
	Label   string
	// Min, Max and Step are those of its slider, in the unit that Written ends with. They are 0 if not given.
	Min, Max, Step float64
}

var numberFirst = regexp.MustCompile(`^[-+]?[\d.]+([eE][-+]?\d+)?`)

// Params lists the document's params in order. It returns none if the text cannot be parsed.
func (d *Document) Params() (params []Param) {
	root, _ := tree.Parse(d.text)
	all := root.Get("params")
	if all == nil || all.Kind != tree.Map {
		return nil
	}
	reader := &decode.Decoder{Report: &problems.Report{Source: &problems.Source{Text: d.text}}}
	reader.ReadParams(&root)
	for i := 0; i < len(all.Items); i += 2 {
		name, value := &all.Items[i], &all.Items[i+1]
		before := d.text[strings.LastIndexByte(d.text[:name.Start], '\n')+1 : name.Start]
		after, _, _ := strings.Cut(d.text[value.End:], "\n")
		comment, found := strings.CutPrefix(strings.TrimLeft(after, ", \t"), "#")
		if !found || strings.TrimSpace(before) != "" {
			comment = ""
		}
		p := Param{Name: name.Text, Written: decode.ParamValue(value).Text, Comment: strings.TrimSpace(comment), Label: orZero(value.Get("label")).Text}
		unit, err := expr.Evaluate(numberFirst.ReplaceAllString(p.Written, "1"), nil)
		for key, number := range map[string]*float64{"min": &p.Min, "max": &p.Max, "step": &p.Step} {
			if n := value.Get(key); n != nil && err == nil {
				v, _ := expr.Evaluate(n.Text, reader) // a mistake is for Scene to report
				*number, _ = strconv.ParseFloat(strconv.FormatFloat(v.Number/unit.Number, 'g', 14, 64), 64)
			}
		}
		params = append(params, p)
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

package scenes

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/expr"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// evaluate works out a number or an expression, whatever its unit.
func (d *decoder) evaluate(n *tree.Node, what string) (expr.Value, bool) {
	if n.Kind != tree.Scalar {
		d.at(n, "%s needs a number, not %s", what, describe(n))
		return expr.Value{}, false
	}
	d.usedBroken = false
	v, err := expr.Evaluate(n.Text, &d.scope)
	if err != nil && !d.usedBroken {
		d.at(n, "%s: %s %v", what, text.Quote(n.Text), err)
	}
	return v, err == nil && !d.usedBroken
}

// number returns a number in the key's unit and range.
func (d *decoder) number(n *tree.Node, k *key) (float64, bool) {
	v, ok := d.evaluate(n, k.name)
	if !ok {
		return 0, false
	}
	x, err := v.In(k.unit)
	switch {
	case err != nil:
		d.at(n, "%s: %s %v", k.name, text.Quote(n.Text), err)
	case !k.bounds.holds(x):
		d.at(n, "%s must be %v, not %g", k.name, k.bounds, x)
	default:
		return x, true
	}
	return 0, false
}

// wholeNumber allows for the rounding of an expression such as 0.3/0.1.
func wholeNumber(x float64) (int, bool) {
	whole := math.Round(x)
	return int(whole), math.Abs(x-whole) <= 1e-9 && math.Abs(whole) <= 1<<53
}

func (d *decoder) integer(n *tree.Node, v reflect.Value, k *key) {
	if exact, err := strconv.Atoi(n.Text); err == nil && k.bounds.holds(float64(exact)) {
		v.SetInt(int64(exact)) // a seed may have more digits than a float64
	} else if x, ok := d.number(n, k); !ok {
		return
	} else if whole, ok := wholeNumber(x); ok {
		v.SetInt(int64(whole))
	} else {
		d.at(n, "%s must be a whole number of at most 15 digits, not %g", k.name, x)
	}
}

// asTruth reads the words for true and false.
func (d *decoder) asTruth(n *tree.Node) (value, ok bool) {
	if n.Kind != tree.Scalar {
		return false, false
	}
	word, _ := expr.Interpolate(n.Text, &d.scope)
	switch strings.ToLower(strings.TrimSpace(word)) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off", "none":
		return false, true
	}
	return false, false
}

// truth also takes an expression that is 0 or 1, so that a param can be a switch.
func (d *decoder) truth(n *tree.Node, v reflect.Value, k *key) {
	if value, ok := d.asTruth(n); ok {
		v.SetBool(value)
	} else if x, err := expr.Evaluate(n.Text, &d.scope); err == nil && (x.Number == 0 || x.Number == 1) {
		v.SetBool(x.Number == 1)
	} else {
		d.at(n, "%s is true or false, not %s", k.name, describe(n))
	}
}

// text returns a scalar with its variables replaced. Prose may hold a $ that means nothing.
func (d *decoder) text(n *tree.Node, k *key) (string, bool) {
	if n.Kind > tree.Scalar || n.Kind == tree.Null && n.Text == "" {
		d.at(n, "%s needs text, not %s; if it holds a colon or a bracket, put it in quotes", k.name, describe(n))
		return "", false
	}
	if !strings.Contains(n.Text, "$") {
		return n.Text, true
	}
	s, err := expr.Interpolate(n.Text, &d.scope)
	if err != nil && k.name != "title" && k.name != "description" {
		d.at(n, "%s: %s %v ($$ is a dollar sign)", k.name, text.Quote(n.Text), err)
		return "", false
	}
	return s, true
}

// word decodes text, or one of the key's choices in any spelling.
func (d *decoder) word(n *tree.Node, v reflect.Value, k *key) {
	s, ok := d.text(n, k)
	if !ok {
		return
	}
	if len(k.choices) > 0 && !slices.Contains(k.choices, s) {
		i := slices.IndexFunc(k.choices, func(choice string) bool { return text.Fold(choice) == text.Fold(s) })
		if i < 0 {
			d.at(n, "%s cannot be %s%s", k.name, text.Quote(s), d.hint(s, func() []string { return k.choices }))
			return
		}
		s = k.choices[i]
	}
	v.SetString(s)
}

// vector decodes a fixed number of numbers, as a list or as {x, y, z}.
func (d *decoder) vector(n *tree.Node, v reflect.Value, k *key) {
	items := rejoin(n.Items)
	switch {
	case n.Kind == tree.Map && v.Len() == 3:
		d.axes(n, v, k)
	case n.Kind != tree.List:
		d.at(n, "%s needs %d numbers in square brackets, not %s", k.name, v.Len(), describe(n))
	case len(items) > v.Len():
		d.at(n, "%s needs %d numbers, not %d; if one has a decimal comma, write a point", k.name, v.Len(), len(items))
	case len(items) < v.Len():
		d.at(n, "%s needs %d numbers with commas between them, not %d", k.name, v.Len(), len(items))
	default:
		for i := range items {
			d.value(&items[i], v.Index(i), k)
		}
	}
}

func (d *decoder) axes(n *tree.Node, v reflect.Value, k *key) {
	seen := [3]bool{}
	for i := 0; i < len(n.Items); i += 2 {
		axis := slices.Index([]string{"x", "y", "z"}, strings.ToLower(n.Items[i].Text))
		if axis < 0 || seen[axis] {
			d.at(&n.Items[i], "%s is [x, y, z], or has the keys x, y and z once each", k.name)
			return
		}
		seen[axis] = true
		d.value(&n.Items[i+1], v.Index(axis), k)
	}
}

// rejoin mends the items of a list that YAML has split at the comma of a call, as in [max(1, 2), 0, 0].
func rejoin(items []tree.Node) []tree.Node {
	open := func(n tree.Node) bool {
		return strings.Count(n.Text, "(") > strings.Count(n.Text, ")") && len(n.Text) < expr.MaxLength
	}
	if !slices.ContainsFunc(items, open) {
		return items
	}
	var joined []tree.Node
	for _, item := range items {
		if last := len(joined) - 1; last >= 0 && open(joined[last]) && item.Kind == tree.Scalar {
			joined[last].Text += ", " + item.Text
		} else {
			joined = append(joined, item)
		}
	}
	if open(joined[len(joined)-1]) {
		return items
	}
	return joined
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

package sandbox

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

// Param is one of the scene's params. If it is a plain number, that is in the unit that the file
// uses, so that 40 deg is shown, dragged and written back in degrees.
type Param struct {
	scenes.Param
	Plain bool // it is not a formula
	Value float64
	Unit  string
	Whole bool // it looks like a count
}

var numberAndUnit = regexp.MustCompile(`^([-+]?[\d.]+(?:[eE][-+]?\d+)?)\s*([\pL°%][^\s$]*)?$`)

// Params lists the params in the file's order, but for those that --set has fixed.
func (s *Sandbox) Params() []Param {
	if s.params != nil || len(s.scene.Params) == 0 {
		return s.params
	}
	s.params = []Param{}
	for _, written := range s.document.Params() {
		if !slices.ContainsFunc(s.config.Overrides, func(o string) bool { return strings.HasPrefix(o, "params."+written.Name+"=") }) {
			s.params = append(s.params, readParam(written))
		}
	}
	return s.params
}

func readParam(written scenes.Param) Param {
	p := Param{Param: written}
	if parts := numberAndUnit.FindStringSubmatch(written.Written); parts != nil {
		value, err := strconv.ParseFloat(parts[1], 64)
		p.Plain, p.Value, p.Unit = err == nil, value, parts[2]
		p.Whole = p.Unit == "" && !strings.ContainsAny(parts[1], ".eE") && !p.IsSlider()
	}
	return p
}

// Title returns what to call the param.
func (p Param) Title() string { return cmp.Or(p.Label, strings.ReplaceAll(p.Name, "_", " ")) }

// ShownUnit returns the unit as a textbook would print it.
func (p Param) ShownUnit() string {
	return strings.NewReplacer("*", "·", "^2", "²", "^3", "³").Replace(p.Unit)
}

// IsSlider reports whether the param has a range.
func (p Param) IsSlider() bool { return p.Plain && p.Min < p.Max }

// At returns the value of a slider at a share of the way along it.
func (p Param) At(share float64) float64 {
	const usualSteps = 100
	value := RoundTo(p.Min+share*(p.Max-p.Min), (p.Max-p.Min)/usualSteps)
	if p.Step > 0 {
		value = Significant(p.Min+p.Step*math.Round(share*(p.Max-p.Min)/p.Step), 12)
	}
	return mgl64.Clamp(value, p.Min, p.Max)
}

func (p Param) hasKeys() bool { return p.Min < p.Max || p.Step != 0 || p.Label != "" }

// withUnit gives a bare number the param's unit.
func (p Param) withUnit(typed string) scenes.Raw {
	if _, err := strconv.ParseFloat(typed, 64); err == nil {
		typed = strings.TrimSpace(typed + " " + p.Unit)
	}
	return Typed(typed)
}

// usualRange returns a range for a slider about a value, within some bounds, which are open below if aboveMin.
func usualRange(value float64, field scenes.Field) (low, high float64) {
	high = roundish(4 * cmp.Or(math.Abs(value), 0.25))
	switch {
	case field.Unit == "deg":
		low, high = -90, 90
	case field.AboveMin:
		low = roundish(value / 10)
	case field.Min < 0 && value <= 0:
		low = -high
	}
	return min(max(low, field.Min), value), max(min(high, field.Max), value)
}

// EditSlider sets min, max, step or label of a param to what was typed, and gives it a range if it has none.
func (s *Sandbox) EditSlider(p Param, key, typed string) {
	var edits []Edit
	path := "params." + p.Name
	if !p.hasKeys() {
		edits = append(edits, Edit{path, map[string]any{}}, Edit{path + ".value", Typed(p.Written)})
	}
	if !p.IsSlider() {
		low, high := usualRange(p.Value, scenes.Field{Min: math.Inf(-1), Max: math.Inf(1), AboveMin: p.Value > 0})
		edits = append(edits, Edit{path + ".min", p.withUnit(fmt.Sprint(low))}, Edit{path + ".max", p.withUnit(fmt.Sprint(high))})
	}
	switch {
	case key == "":
	case typed == "":
		edits = append(edits, Edit{Path: path + "." + key})
	case key == "label":
		edits = append(edits, Edit{path + ".label", Typed(typed)})
	default:
		edits = append(edits, Edit{path + "." + key, p.withUnit(typed)})
	}
	s.EditScene(edits...)
}

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// MakeSlider goes back to time 0, adds a slider for a number of a field, and calls use to put its
// reference, such as $mass, in the number's place.
func (s *Sandbox) MakeSlider(label string, value float64, field scenes.Field, use func(reference string)) {
	name := strings.TrimLeft(strings.Trim(notInNames.ReplaceAllString(strings.ToLower(label), "_"), "_"), "0123456789_")
	for name = cmp.Or(name, "value"); slices.ContainsFunc(s.document.Params(), func(p scenes.Param) bool { return strings.EqualFold(p.Name, name) }); {
		name += "2"
	}
	p, path := Param{Unit: field.Unit}, "params."+name
	value = Significant(value, 6)
	low, high := usualRange(value, field)
	edits := []Edit{{path + ".value", p.withUnit(fmt.Sprint(value))}, {path + ".min", p.withUnit(fmt.Sprint(low))},
		{path + ".max", p.withUnit(fmt.Sprint(high))}, {path + ".label", Typed(label)}}
	if _, whole := field.Value.(int); whole {
		edits = append(edits, Edit{path + ".step", 1})
	}
	s.Seek(0)
	s.Settle()
	s.BeginGroup()
	defer s.EndGroup()
	s.EditScene(edits...)
	if _, added := s.scene.Params[name]; added {
		use("$" + name)
	}
}

// SetParam changes a param to what was typed. A bare number keeps the param's unit.
func (s *Sandbox) SetParam(p Param, typed string) {
	if _, err := strconv.ParseFloat(typed, 64); err == nil {
		if p.Plain && !p.IsSlider() && !p.Whole && p.Unit == "" && !strings.ContainsAny(typed, ".eE") {
			typed += ".0" // or it would look like a count from now on
		}
	}
	path := "params." + p.Name
	if p.hasKeys() {
		path += ".value"
	}
	s.EditScene(Edit{path, p.withUnit(typed)})
}

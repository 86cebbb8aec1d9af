package sandbox

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/carom-sim/carom/scenes"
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
		p.Whole = p.Unit == "" && !strings.ContainsAny(parts[1], ".eE")
	}
	return p
}

// SetParam changes a param to what was typed. A bare number keeps the param's unit.
func (s *Sandbox) SetParam(p Param, typed string) {
	if _, err := strconv.ParseFloat(typed, 64); err == nil {
		if p.Plain && !p.Whole && p.Unit == "" && !strings.ContainsAny(typed, ".eE") {
			typed += ".0" // or it would look like a count from now on
		}
		typed = strings.TrimSpace(typed + " " + p.Unit)
	}
	s.EditScene(Edit{"params." + p.Name, Typed(typed)})
}

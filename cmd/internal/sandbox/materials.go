package sandbox

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/carom-sim/carom/cmd/internal/sandbox/pick"
	"github.com/carom-sim/carom/scenes"
)

// MaterialEdits returns the edits that change one key of the material at path, for that object alone.
// As in a file, to state friction is to get that and no more: the static friction and the resistances
// that came with the built-in material go, and only those that the user gave stay.
func (s *Sandbox) MaterialEdits(path string, ref scenes.MaterialRef, key string, value any) []Edit {
	m, _ := s.scene.Material(ref)
	if _, builtIn := scenes.New().Material(ref); builtIn && ref.Inline == nil {
		m.Base = cmp.Or(m.Base, ref.Name, "wood")
	}
	var edits []Edit
	if ref.Inline == nil {
		edits = append(edits, Edit{path, scenes.MaterialRef{Inline: &m}})
	}
	edits = append(edits, Edit{path + "." + key, value})
	if key != "friction" {
		return edits
	}
	var base scenes.Material
	if m.Base != "" {
		base, _ = scenes.New().Material(scenes.MaterialRef{Name: m.Base})
	}
	friction, err := scenes.ParseNumber(fmt.Sprint(value), "")
	none := err == nil && friction == 0
	if none || err != nil || m.StaticFriction < friction || m.StaticFriction == m.Friction || m.StaticFriction == base.StaticFriction {
		edits = append(edits, Edit{Path: path + ".static_friction"})
	}
	if none || m.RollingResistance == base.RollingResistance {
		edits = append(edits, Edit{Path: path + ".rolling_resistance"})
	}
	if none || m.SpinResistance == base.SpinResistance {
		edits = append(edits, Edit{Path: path + ".spin_resistance"})
	}
	return edits
}

// SetContact sets a coefficient, such as "friction", where a body meets another object. It does so
// in the scene's pairs, and so for all things of those two materials. A material that was written
// in place is first given its object's name, which goes back to time 0.
func (s *Sandbox) SetContact(body, other pick.Object, key string, value any) {
	var edits []Edit
	var names []string
	pairs := s.Laws().Pairs
	for _, e := range []*Entry{s.describe(body), s.describe(other)} {
		if e == nil {
			return
		}
		ref, _ := reflect.ValueOf(s.itemOf(e)).FieldByName("Material").Interface().(scenes.MaterialRef)
		switch {
		case ref.Inline != nil && (e.Origin.List != e.List || e.Origin.Repeated):
			s.Fail(fmt.Errorf("%s has a material with no name, and no item of its own in the scene; change it under Bounce and friction", e.Name))
			return
		case ref.Inline != nil:
			ref.Name, pairs = s.freshMaterialName(e.Name), s.scene.Pairs
			edits = append(edits, Edit{"materials." + ref.Name, *ref.Inline}, Edit{e.Origin.Path() + ".material", ref.Name})
		case ref.Name == "" && e.List == obstacles: // it takes that of whatever touches it
			ref.Name = names[0]
		}
		names = append(names, cmp.Or(ref.Name, "wood"))
	}
	index := slices.IndexFunc(pairs, func(p scenes.Pair) bool {
		return strings.EqualFold(p.A, names[0]) && strings.EqualFold(p.B, names[1]) || strings.EqualFold(p.A, names[1]) && strings.EqualFold(p.B, names[0])
	})
	if index < 0 {
		index, edits = len(pairs), append(edits, Edit{"pairs[]", scenes.Pair{A: names[0], B: names[1]}})
	}
	path := fmt.Sprintf("pairs[%d].", index)
	edits = append(edits, Edit{path + key, value})
	if friction, err := scenes.ParseNumber(fmt.Sprint(value), ""); key == "friction" && index < len(pairs) && pairs[index].StaticFriction != nil {
		if err != nil || friction == 0 || friction > *pairs[index].StaticFriction {
			edits = append(edits, Edit{Path: path + "static_friction"})
		}
	}
	s.EditScene(edits...)
}

func (s *Sandbox) freshMaterialName(object string) string {
	name := cmp.Or(strings.Trim(notInNames.ReplaceAllString(strings.ToLower(object), "-"), "-"), "own")
	for slices.ContainsFunc(s.scene.MaterialNames(), func(taken string) bool { return strings.EqualFold(taken, name) }) {
		name += "-own"
	}
	return name
}

package sandbox

import (
	"cmp"
	"fmt"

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

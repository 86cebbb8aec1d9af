//go:build !nopanels && !(linux && arm64)

package panels

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/carom-sim/carom/cmd/internal/charts"
	"github.com/carom-sim/carom/cmd/internal/sandbox"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
)

// maxTouches is how many of a body's contacts are listed.
const maxTouches = 12

// drawContacts lists what touches a body, with the forces there and the coefficients that are really used.
func (p *panels) drawContacts(id rigid.BodyID, loaded *rigid.World) {
	touches := charts.Touches(p.s.World(), loaded, id)[id]
	if len(touches) > 0 {
		p.heading("Contacts")
	}
	slices.SortStableFunc(touches, func(a, b charts.Touch) int { return cmp.Compare(a.Name, b.Name) })
	for i, touch := range touches[:min(len(touches), maxTouches)] {
		imgui.PushIDInt(int32(i))
		state := "holds"
		if !touch.Sticking {
			state = "slides"
		}
		if touch.StaticFriction == 0 {
			state = "is smooth"
		}
		p.sized(p.bold, 1, func() { text(shortened(touch.Name+" "+state, imgui.ContentRegionAvail().X), ink) })
		p.measure("Normal force", "N", touch.Normal.Len())
		p.measure("Friction", "N", withoutRounding([]float64{touch.Friction.Len()}, 1e3*touch.Normal.Len())[0])
		p.drawCoefficients(id, touch)
		p.gap(0.2)
		imgui.PopID()
	}
}

func (p *panels) drawCoefficients(id rigid.BodyID, touch charts.Touch) {
	f := form{panels: p, owner: touch.Name}
	f.edit = func(edits ...sandbox.Edit) { p.s.SetContact(id, touch.Other, edits[0].Path, edits[0].Value) }
	labels := map[string]string{"friction": "μ sliding", "static_friction": "μ static", "restitution": "Restitution"}
	for _, field := range scenes.Fields(scenes.Pair{Friction: &touch.Surface.Friction, StaticFriction: &touch.StaticFriction, Restitution: &touch.Restitution}) {
		if labels[field.Key] != "" {
			field.Doc += " A change holds wherever these two materials meet."
			f.field(field.Key, labels[field.Key], field)
		}
	}
}

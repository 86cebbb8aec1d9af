//go:build !nopanels && !(linux && arm64)

package panels

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/cmd/internal/sandbox"
	"github.com/carom-sim/carom/scenes"
)

// drawPlainParams offers the scene's sliders. If it has none, its other plain numbers stand in.
func (p *panels) drawPlainParams() {
	params := slices.DeleteFunc(slices.Clone(p.s.Params()), func(param sandbox.Param) bool { return !param.IsSlider() })
	if len(params) == 0 && !p.isStudent() {
		params = slices.DeleteFunc(slices.Clone(p.s.Params()), func(param sandbox.Param) bool { return !param.Plain })
	}
	if len(params) > 0 {
		p.heading("Try changing")
	}
	for _, param := range params[:min(len(params), maxItems)] {
		imgui.PushIDStr("params." + param.Name)
		p.drawParam(param)
		imgui.PopID()
	}
}

func (p *panels) drawParam(param sandbox.Param) {
	const boxEms = 7.5
	box := numberBox{value: param.Value, unit: param.ShownUnit(), low: math.Inf(-1), high: math.Inf(1), whole: param.Whole}
	switch {
	case param.IsSlider():
		box.low, box.high, box.scale, box.whole = param.Min, param.Max, param.Max-param.Min, param.Step == 1
	case param.Whole:
		box.scale = max(math.Abs(param.Value), 5)
	case param.Value <= 0: // and one above 0 is multiplied, so that it stays there
		box.scale = cmp.Or(-param.Value, 1)
	}
	p.drawParamLabel(param, imgui.ContentRegionAvail().X-boxEms*p.em)
	changed := p.drawNumber("value", box, imgui.ContentRegionAvail().X)
	p.tip(numberTip)
	if param.IsSlider() {
		imgui.SetCursorPosY(imgui.CursorPosY() - 0.5*p.em)
		share, held := p.track("slider", imgui.ContentRegionAvail().X, (param.Value-param.Min)/(param.Max-param.Min), 0)
		if imgui.IsItemActivated() {
			p.number.scrubbing = imgui.IDStr("slider")
			p.s.BeginDrag()
		}
		if held && (imgui.IsItemActivated() || imgui.CurrentIO().MouseDelta().X != 0) && param.At(share) != param.Value {
			changed = param.At(share)
		}
	}
	if changed != nil && changed != "" {
		p.s.SetParam(param, fmt.Sprint(changed))
	}
}

// drawParamLabel starts a row. A right click on it sets the slider up.
func (p *panels) drawParamLabel(param sandbox.Param, width float32) {
	at := imgui.CursorScreenPos().Add(vec(0, imgui.FrameHeight()/2))
	imgui.InvisibleButton("label", vec(max(width, 1), imgui.FrameHeight()))
	textAt(at, shortened(param.Title(), width), ink)
	if !p.isStudent() {
		p.tip(strings.TrimSpace(param.Comment + "\nRight click to set its range, step and label."))
		imgui.OpenPopupOnItemClick()
	}
	popup("label", 18*p.em, func() {
		for _, row := range [][2]string{{"label", param.Label}, {"min", fmt.Sprint(param.Min)}, {"max", fmt.Sprint(param.Max)}, {"step", fmt.Sprint(param.Step)}} {
			if row[0] == "step" && param.Step == 0 || row[0] != "label" && !param.IsSlider() {
				row[1] = ""
			}
			imgui.AlignTextToFramePadding()
			text(inWords(row[0]), ink)
			imgui.SameLineV(4.5*p.em, 0)
			if typed, done := textBox(row[0], "default", row[1], -1); done {
				p.s.EditSlider(param, row[0], typed)
			}
		}
	})
	imgui.SameLineV(0, 0)
}

// startsOnly are the keys that the run changes, so that only at time 0 do they show what a slider would set.
var startsOnly = []string{"position", "velocity", "orientation", "angular_velocity"}

// offerSliders adds to a menu a way to make each number of a field a slider.
func (f form) offerSliders(path string, field scenes.Field) {
	name := strings.TrimSpace(f.owner + " " + strings.ToLower(inWords(cmp.Or(field.Key, "value"))))
	offer := func(words, part string, value float64, use func(reference string)) {
		if imgui.MenuItemBoolV(words, "", false, f.s.AtStart() || !slices.Contains(startsOnly, field.Key)) {
			f.s.MakeSlider(strings.TrimSpace(name+" "+part), value, field, use)
			f.side.tab, f.side.selected = sceneTab, f.selectedObject()
		}
	}
	whole := func(reference string) { f.set(path, scenes.Raw(reference)) }
	if pointer, ok := field.Value.(*mgl64.Vec3); ok {
		field.Value = orZero(pointer)
	}
	switch value := field.Value.(type) {
	case float64:
		offer("Make it a slider", "", cmp.Or(value, f.implied[path]), whole)
	case *float64:
		offer("Make it a slider", "", cmp.Or(orZero(value), f.implied[path]), whole)
	case int:
		offer("Make it a slider", "", float64(value), whole)
	case mgl64.Vec3:
		for i, axis := range []string{"x", "y", "z"} {
			offer("Make "+axis+" a slider", axis, value[i], func(reference string) { f.set(path+"."+axis, scenes.Raw(reference)) })
		}
	case scenes.Orientation:
		axis, degrees := mgl64.Vec3{0, 0, 1}, 0.0
		if q := value.Quat(); q.V.Len() > 0 {
			sign := math.Copysign(1, q.V[0]+q.V[1]+q.V[2])
			axis, degrees = q.V.Normalize().Mul(sign), sign*mgl64.RadToDeg(2*math.Atan2(q.V.Len(), q.W))
		}
		offer("Make its angle a slider", "", degrees, func(reference string) {
			f.set(path, scenes.Raw(fmt.Sprintf("{axis: [%.6g, %.6g, %.6g], degrees: %s}", axis[0]+0, axis[1]+0, axis[2]+0, reference)))
		})
	}
}

// drawParamsAsWritten offers all the params as text, formulas included.
func (p *panels) drawParamsAsWritten() {
	params := p.s.Params()
	if len(params) == 0 {
		return
	}
	form{panels: p}.folded(fmt.Sprintf("Parameters (%d)", len(params)), "Named numbers, written $name in expressions.", func() {
		for _, param := range params[:min(len(params), maxItems)] {
			imgui.PushIDStr("params." + param.Name)
			p.drawParamLabel(param, labelEms*p.em-imgui.CursorPosX())
			if typed, done := textBox("value", "", param.Written, -1); done && typed != "" {
				p.s.SetParam(param, typed)
			}
			imgui.PopID()
		}
	})
}

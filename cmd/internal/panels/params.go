//go:build !nopanels && !(linux && arm64)

package panels

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/carom-sim/carom/cmd/internal/sandbox"
	"github.com/carom-sim/carom/scenes"
)

// drawPlainParams offers the numbers that the scene is built from.
func (p *panels) drawPlainParams() {
	plain := slices.DeleteFunc(slices.Clone(p.s.Params()), func(param sandbox.Param) bool { return !param.Plain })
	if len(plain) > 0 {
		p.heading("Try changing")
	}
	p.drawParams(plain, strings.NewReplacer("_", " ").Replace, func(param sandbox.Param) any {
		box := numberBox{value: param.Value, unit: param.Unit, low: math.Inf(-1), high: math.Inf(1), whole: param.Whole}
		box.scale = cmp.Or(math.Abs(param.Value), 1)
		if param.Whole {
			box.scale = max(box.scale, 5)
		}
		defer p.tip(numberTip)
		return p.drawNumber("value", box, imgui.ContentRegionAvail().X)
	})
}

// drawParamsAsWritten offers all the params as text, formulas included.
func (p *panels) drawParamsAsWritten() {
	params := p.s.Params()
	if len(params) == 0 {
		return
	}
	form{panels: p}.folded(fmt.Sprintf("Parameters (%d)", len(params)), "Named numbers, written $name in expressions.", func() {
		p.drawParams(params, func(name string) string { return name }, func(param sandbox.Param) any {
			imgui.SetNextItemWidth(-1)
			imgui.InputTextWithHint("##value", "", &param.Written, imgui.InputTextFlagsNone, nil)
			if imgui.IsItemDeactivatedAfterEdit() {
				return param.Written
			}
			return nil
		})
	})
}

// drawParams gives each param a row. box draws its value, and returns a new one or nil.
func (p *panels) drawParams(params []sandbox.Param, label func(name string) string, box func(sandbox.Param) any) {
	for _, param := range params[:min(len(params), maxItems)] {
		imgui.PushIDStr("params." + param.Name)
		form{panels: p}.label("", label(param.Name), scenes.Field{Doc: param.Comment})
		if changed := box(param); changed != nil && changed != "" {
			p.s.SetParam(param, fmt.Sprint(changed))
		}
		imgui.PopID()
	}
}

//go:build !nopanels && !(linux && arm64)

package panels

import (
	"image/color"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"
)

// Dark text on near white, which a projector in a lit room shows best.
var (
	paper      = rgb(0xfbfbfc)
	white      = rgb(0xffffff)
	ink        = rgb(0x1e2530)
	muted      = rgb(0x636d7c)
	faded      = rgb(0xb4bbc6)
	rule       = rgb(0xdadee5)
	well       = rgb(0xedeff3)
	wellHover  = rgb(0xe0e4eb)
	accent     = rgb(0x2166d8)
	accentDeep = rgb(0x174fad)
	accentPale = rgb(0xdce8fb)
	danger     = rgb(0xc62f2f)
	caution    = rgb(0x9a5b00)
	nothing    = imgui.Vec4{}
	axisColors = [3]imgui.Vec4{rgb(0xd9463e), rgb(0x2f9e55), rgb(0x2f72dd)}
)

func rgb(hex uint32) imgui.Vec4 {
	return imgui.Vec4{X: float32(hex>>16) / 255, Y: float32(hex>>8&255) / 255, Z: float32(hex&255) / 255, W: 1}
}

func translucent(c imgui.Vec4, alpha float32) imgui.Vec4 {
	c.W = alpha
	return c
}

func packed(c imgui.Vec4) uint32 { return imgui.ColorConvertFloat4ToU32(c) }

type theme struct {
	bold *imgui.Font
	em   float32 // the height of ordinary text, in window coordinates
}

func setColors() {
	imgui.StyleColorsLight()
	style := imgui.CurrentStyle()
	colors := style.Colors()
	for color, uses := range map[imgui.Vec4][]imgui.Col{
		ink:        {imgui.ColText, imgui.ColInputTextCursor},
		muted:      {imgui.ColTextDisabled, imgui.ColScrollbarGrabActive},
		paper:      {imgui.ColWindowBg},
		white:      {imgui.ColPopupBg},
		rule:       {imgui.ColBorder, imgui.ColSeparator, imgui.ColScrollbarGrab},
		faded:      {imgui.ColScrollbarGrabHovered},
		well:       {imgui.ColFrameBg, imgui.ColButton},
		wellHover:  {imgui.ColFrameBgHovered, imgui.ColButtonHovered, imgui.ColHeaderHovered},
		accentPale: {imgui.ColFrameBgActive, imgui.ColButtonActive, imgui.ColHeader, imgui.ColHeaderActive},
		accent:     {imgui.ColCheckMark, imgui.ColSliderGrab, imgui.ColTextLink},
		accentDeep: {imgui.ColSliderGrabActive},
		nothing:    {imgui.ColChildBg, imgui.ColScrollbarBg},
	} {
		for _, use := range uses {
			colors[use] = color
		}
	}
	style.SetColors(&colors)
	implot.PushStyleColorVec4(implot.ColFrameBg, nothing)
	implot.PushStyleColorVec4(implot.ColPlotBg, white)
	implot.PushStyleColorVec4(implot.ColAxisText, muted)
	implot.PushStyleColorVec4(implot.ColAxisGrid, translucent(faded, 0.4))
	implot.PushStyleColorVec4(implot.ColLegendBg, nothing)
	implot.PushStyleColorVec4(implot.ColLegendBorder, nothing)
}

// setScale sizes text and spacing.
func (t *theme) setScale(scale float32) {
	em := float32(math.Round(float64(fontPoints * scale)))
	if em == t.em {
		return
	}
	t.em = em
	whole := func(ems float32) float32 { return float32(math.Round(float64(ems * em))) }
	style := imgui.CurrentStyle()
	style.SetFontSizeBase(em)
	style.SetWindowPadding(vec(whole(0.7), whole(0.6)))
	style.SetWindowMinSize(vec(1, 1))
	style.SetFramePadding(vec(whole(0.55), whole(0.3)))
	style.SetItemSpacing(vec(whole(0.4), whole(0.3)))
	style.SetItemInnerSpacing(vec(whole(0.4), whole(0.3)))
	style.SetIndentSpacing(whole(0.7))
	style.SetScrollbarSize(whole(0.75))
	style.SetGrabMinSize(whole(0.7))
	style.SetFrameRounding(whole(0.3))
	style.SetGrabRounding(whole(0.3))
	style.SetPopupRounding(whole(0.4))
	style.SetChildRounding(whole(0.5))
	style.SetHoverDelayShort(tooltipDelay)
	style.SetHoverStationaryDelay(0)
	plot := implot.GetStyle()
	plot.SetPlotPadding(vec(whole(0.3), whole(0.3)))
	plot.SetLegendPadding(vec(whole(0.2), 0))
	plot.SetPlotMinSize(vec(1, 1))
}

func colorOf(c color.NRGBA) imgui.Vec4 {
	return imgui.Vec4{X: float32(c.R) / 255, Y: float32(c.G) / 255, Z: float32(c.B) / 255, W: float32(c.A) / 255}
}

//go:build !nopanels && !(linux && arm64)

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/carom-sim/carom/cmd/internal/sandbox"
	"github.com/carom-sim/carom/cmd/internal/window"
)

// sheet is a page that the user has opened over the window.
type sheet int

const (
	noSheet sheet = iota
	gallerySheet
	helpSheet
)

func (p *panels) ToggleHelp() {
	if p.sheet == helpSheet {
		p.sheet = noSheet
	} else {
		p.sheet = helpSheet
	}
}

// drawSheets draws whichever is most pressing: a question, a file dialog, or a page.
func (p *panels) drawSheets() {
	dismiss := func() { p.sheet = noSheet }
	switch question, request := p.s.Question(), p.s.PathRequest(); {
	case question != nil:
		p.drawSheet("question", vec(30, 0), func() { p.s.Answer(len(question.Choices) - 1) }, func() { p.drawQuestion(question) })
	case request != nil:
		p.drawSheet("browser", vec(42, 32), func() { p.s.GivePath("") }, func() { p.drawBrowser(request) })
	case p.sheet == gallerySheet:
		p.drawSheet("gallery", vec(84, 56), dismiss, p.drawGallery)
	case p.sheet == helpSheet:
		p.drawSheet("help", vec(60, 32), dismiss, p.drawHelp)
	}
}

// drawSheet dims the window and draws a card of some ems on it; a height of 0 fits its contents.
// Esc, or a click beside the card, dismisses it.
func (p *panels) drawSheet(name string, ems imgui.Vec2, dismiss, draw func()) {
	imgui.PushStyleColorVec4(imgui.ColWindowBg, translucent(ink, 0.3))
	defer imgui.PopStyleColor()
	dock(name, vec(0, 0), p.size, vec(0, 0), plain, func() {
		if imgui.IsWindowAppearing() {
			p.unsettled = settleFrames
		} else if imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) || imgui.IsWindowHovered() && imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
			dismiss()
			return
		}
		size := vec(min(ems.X*p.em, p.size.X-2*p.em), min(ems.Y*p.em, p.size.Y-2*p.em))
		at, flags := p.size.Sub(size).Mul(0.5), imgui.ChildFlagsAlwaysUseWindowPadding
		if ems.Y == 0 {
			at.Y, flags = 0.3*p.size.Y, flags|imgui.ChildFlagsAutoResizeY
		}
		imgui.SetCursorPos(at)
		imgui.PushStyleColorVec4(imgui.ColChildBg, paper)
		imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, vec(1.3*p.em, 1.1*p.em))
		visible := imgui.BeginChildStrV("card", size, flags, imgui.WindowFlagsNoNav)
		imgui.PopStyleVar()
		imgui.PopStyleColor()
		if visible {
			draw()
		}
		imgui.EndChild()
	})
}

// drawSheetTitle heads a page, with a button that closes it.
func (p *panels) drawSheetTitle(title string) {
	p.sized(p.bold, 1.5, func() { text(title, ink) })
	closer := button{icon: iconClose, tip: "Close (Esc)"}
	toRight(p.widthOf(closer))
	if p.pressed(closer) {
		p.sheet = noSheet
	}
}

// drawAnswers puts buttons at the right, of which the first is the main one. It returns the one
// clicked, or −1.
func (p *panels) drawAnswers(labels ...string) (clicked int) {
	clicked = -1
	commands := make([]command, len(labels))
	for i, label := range labels {
		commands[i] = command{button{label: label, fill: well}, func() { clicked = i }}
		commands[i].size.X = max(p.widthOf(commands[i].button), 6*p.em)
	}
	commands[0].fill = accent
	imgui.SetCursorPosX(imgui.CursorPosX() + max(imgui.ContentRegionAvail().X-p.widthOfAll(commands), 0))
	p.drawCommands(commands)
	if imgui.IsKeyPressedBool(imgui.KeyEnter) {
		return 0
	}
	return clicked
}

func (p *panels) drawQuestion(question *sandbox.Question) {
	p.sized(nil, 1.1, func() { paragraph(question.Text, ink) })
	p.gap(0.8)
	var labels []string
	for _, choice := range question.Choices {
		labels = append(labels, choice.Label)
	}
	if i := p.drawAnswers(labels...); i >= 0 {
		p.s.Answer(i)
	}
}

func (p *panels) drawHelp() {
	p.drawSheetTitle("Controls")
	paragraph("Edits at time 0 change the scene, and Save keeps them. Later edits and throws act on the run; "+
		"File, Save this moment makes a new scene of that.", muted)
	const columnEms, inputEms = 27, 11
	columns := max(int(imgui.ContentRegionAvail().X/(columnEms*p.em)), 1)
	for i, group := range window.Controls() {
		if i%columns > 0 {
			imgui.SameLineV(float32(i%columns)*imgui.WindowWidth()/float32(columns), 0)
		}
		imgui.BeginGroup()
		p.gap(0.3)
		p.heading(group.Title)
		for _, control := range group.Controls {
			p.sized(p.bold, 1, func() { text(control.Input, ink) })
			imgui.SameLineV(0, inputEms*p.em-imgui.ItemRectSize().X)
			text(control.Does, ink)
		}
		imgui.EndGroup()
	}
}

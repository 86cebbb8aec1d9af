//go:build !nopanels && !(linux && arm64)

package panels

import (
	"cmp"
	"sort"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Users' text never reaches ImGui as a format or as a label, where % and ## are special. It is
// drawn by these helpers, over items whose labels are hidden.

func text(s string, color imgui.Vec4) {
	imgui.PushStyleColorVec4(imgui.ColText, color)
	imgui.TextUnformatted(s)
	imgui.PopStyleColor()
}

func paragraph(s string, color imgui.Vec4) { textWithin(imgui.ContentRegionAvail().X, s, color) }

func textWithin(width float32, s string, color imgui.Vec4) {
	const leading = 0.2 // of the text's height
	imgui.BeginGroup()
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, float32(int(leading*imgui.FontSize())))
	for _, line := range wrapped(spelledOut.Replace(s), width, textWidth) {
		text(line, color)
	}
	imgui.PopStyleVar()
	imgui.EndGroup()
}

// wrapped breaks text into lines at its spaces, where ImGui would also break at a decimal point.
// Only a word that is too long for any line is cut.
func wrapped(s string, width float32, widthOf func(string) float32) (lines []string) {
	const mostLines = 200
	for written := range strings.Lines(s) {
		line := ""
		for _, word := range strings.SplitAfter(strings.TrimRight(written, " \r\n"), " ") {
			if line != "" && widthOf(strings.TrimRight(line+word, " ")) > width {
				lines, line = append(lines, strings.TrimRight(line, " ")), ""
			}
			for line += word; len(lines) < mostLines && widthOf(strings.TrimRight(line, " ")) > width; {
				runes := []rune(line)
				fit := max(sort.Search(len(runes), func(n int) bool { return widthOf(string(runes[:n+1])) > width }), 1)
				lines, line = append(lines, string(runes[:fit])), string(runes[fit:])
			}
			if len(lines) >= mostLines {
				return append(lines, "…")
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func textWidth(s string) float32 { return imgui.CalcTextSize(s).X }

// textAt draws one line that starts at a point and is centred on its height.
func textAt(at imgui.Vec2, s string, color imgui.Vec4) {
	imgui.WindowDrawList().AddTextVec2(vec(float32(int(at.X)), float32(int(at.Y-imgui.FontSize()/2))), packed(color), s)
}

// shortened cuts a line of text to a width.
func shortened(s string, width float32) string {
	s, _, _ = strings.Cut(s, "\n")
	if textWidth(s) <= width {
		return s
	}
	const longest = 300
	runes := []rune(s)
	for runes = runes[:min(len(runes), longest)]; len(runes) > 0 && textWidth(string(runes)+"…") > width; {
		runes = runes[:len(runes)-1]
	}
	return string(runes) + "…"
}

// sized draws in a font, nil for the ordinary one, at a multiple of the ordinary size.
func (t *theme) sized(font *imgui.Font, ems float32, draw func()) {
	if font == nil {
		font = imgui.CurrentFont()
	}
	imgui.PushFont(font, ems*t.em)
	draw()
	imgui.PopFont()
}

func (t *theme) title(s string) { t.sized(t.bold, 1.25, func() { paragraph(s, ink) }) }

func (t *theme) heading(s string) {
	t.gap(0.3)
	t.sized(t.bold, 0.85, func() { text(strings.ToUpper(s), muted) })
}

func (t *theme) gap(ems float32) { imgui.Dummy(vec(0, ems*t.em)) }

// tip explains the last item when the pointer rests on it.
func (t *theme) tip(s string) {
	if s == "" || imgui.IsAnyMouseDown() || !imgui.IsItemHoveredV(imgui.HoveredFlagsDelayShort) || !imgui.BeginTooltip() {
		return
	}
	textWithin(24*t.em, s, ink)
	imgui.EndTooltip()
}

// button is an icon, a label, or both.
type button struct {
	icon       icon
	label, tip string
	on         bool       // it is the one chosen
	off        bool       // it cannot be used now
	fill       imgui.Vec4 // for the main button of a group
	size       imgui.Vec2 // zero parts fit the contents
}

const iconEms = 1.25

func (t *theme) widthOf(b button) float32 {
	switch {
	case b.size.X > 0:
		return b.size.X
	case b.label == "":
		return 2.1 * t.em
	case b.icon == "":
		return textWidth(b.label) + 1.5*t.em
	}
	return textWidth(b.label) + (1.4+iconEms)*t.em
}

// pressed draws a button, and reports whether it was clicked.
func (t *theme) pressed(b button) bool {
	b.size.X = t.widthOf(b)
	if b.size.Y == 0 {
		b.size.Y = 2.1 * t.em
	}
	clicked, color := t.face(b)
	at := vec(imgui.ItemRectMin().X+b.size.X/2, imgui.ItemRectMin().Y+b.size.Y/2)
	if b.label != "" {
		at.X -= textWidth(b.label) / 2
		if b.icon != "" {
			at.X += (iconEms + 0.35) * t.em / 2
		}
		textAt(at, b.label, color)
		at.X -= (iconEms/2 + 0.35) * t.em
	}
	if b.icon != "" {
		b.icon.draw(at, iconEms*t.em, color)
	}
	t.tip(b.tip)
	return clicked
}

// face draws a button's background, and returns the colour for what goes on it.
func (t *theme) face(b button) (clicked bool, color imgui.Vec4) {
	// The tip names it where there is one, since a label may change between press and release.
	clicked = imgui.InvisibleButton(cmp.Or(b.tip, b.label), b.size) && !b.off
	back, color := b.fill, ink
	switch hovered := imgui.IsItemHovered(); {
	case b.off:
		color = faded
	case b.on:
		back, color = accentPale, accentDeep
	case b.fill != nothing && b.fill != well:
		color = white
		if hovered {
			back = translucent(back, 0.85)
		}
	case hovered:
		back = wellHover
	}
	imgui.WindowDrawList().AddRectFilledV(imgui.ItemRectMin(), imgui.ItemRectMax(), packed(back), 0.4*t.em, 0)
	return clicked, color
}

// segments is a row of buttons of which one is chosen. It returns the one clicked, or −1.
func (t *theme) segments(labels []string, chosen int) (clicked int) {
	clicked = -1
	gap := 0.2 * t.em
	width := (imgui.ContentRegionAvail().X+gap)/float32(len(labels)) - gap
	for i, label := range labels {
		if i > 0 {
			imgui.SameLineV(0, gap)
		}
		if t.pressed(button{label: label, on: i == chosen, fill: well, size: vec(width, 1.8*t.em)}) {
			clicked = i
		}
	}
	return clicked
}

// row is a line of a list, with a note at its right. It reports whether it was clicked.
func (t *theme) row(id int, symbol icon, label, note string, chosen bool) bool {
	imgui.PushIDInt(int32(id))
	defer imgui.PopID()
	at, width, height := imgui.CursorScreenPos(), imgui.ContentRegionAvail().X, 1.35*t.em
	clicked := imgui.SelectableBoolV("##row", chosen, imgui.SelectableFlagsNone, vec(0, height))
	if !imgui.IsItemVisible() {
		return clicked
	}
	at = at.Add(vec(0.2*t.em, height/2))
	textAt(vec(at.X+width-textWidth(note)-0.4*t.em, at.Y), note, muted)
	if symbol != "" {
		symbol.draw(at.Add(vec(0.55*t.em, 0)), 1.1*t.em, muted)
		at.X, width = at.X+1.5*t.em, width-1.5*t.em
	}
	textAt(at, shortened(label, width-textWidth(note)-0.4*t.em), ink)
	return clicked
}

// choose is a drop-down list of some width. It returns the choice that was clicked, or −1.
func (t *theme) choose(id, current string, choices []string, width float32) (clicked int) {
	clicked = -1
	at, height, list := imgui.CursorScreenPos(), imgui.FrameHeight(), imgui.WindowDrawList()
	label := shortened(current, width-height-0.6*t.em)
	widest := width
	for _, choice := range choices {
		widest = max(widest, textWidth(choice)+2*t.em)
	}
	imgui.SetNextItemWidth(width)
	imgui.SetNextWindowSizeConstraints(vec(widest, 0), vec(widest, imgui.CurrentIO().DisplaySize().Y-2*t.em))
	if imgui.BeginComboV("##"+id, "", imgui.ComboFlagsHeightLargest) {
		for i, choice := range choices {
			if t.row(i, "", choice, "", choice == current) {
				clicked = i
			}
		}
		imgui.EndCombo()
	}
	list.AddTextVec2(at.Add(imgui.CurrentStyle().FramePadding()), packed(ink), label)
	return clicked
}

// scrolling draws in a region that scrolls. Parts of size that are 0 or less leave that much room.
func scrolling(id string, size imgui.Vec2, draw func()) {
	if imgui.BeginChildStrV(id, size, imgui.ChildFlagsNone, imgui.WindowFlagsNoNav) {
		draw()
	}
	imgui.EndChild()
}

// toRight moves on in the same line, to where something of a width will end at the right edge.
func toRight(width float32) {
	imgui.SameLine()
	imgui.SetCursorPosX(imgui.CursorPosX() + max(imgui.ContentRegionAvail().X-width, 0))
}

// inWords turns a key of the format into a label: angular_velocity into Angular velocity.
func inWords(key string) string {
	words := strings.NewReplacer("_", " ", "color", "colour", "center", "centre", "fov", "field of view").Replace(key)
	return strings.ToUpper(words[:1]) + words[1:]
}

// popup draws one of some width, if it has been opened.
func popup(id string, width float32, draw func()) {
	imgui.SetNextWindowSize(vec(width, 0))
	if imgui.BeginPopup(id) {
		draw()
		imgui.EndPopup()
	}
}

// textBox reports true, with the text, once the user has finished changing it.
func textBox(id, hint, value string, width float32) (string, bool) {
	imgui.SetNextItemWidth(width)
	imgui.InputTextWithHint("##"+id, hint, &value, imgui.InputTextFlagsAutoSelectAll, nil)
	return strings.TrimSpace(value), imgui.IsItemDeactivatedAfterEdit()
}

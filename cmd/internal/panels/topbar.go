//go:build !nopanels && !(linux && arm64)

package panels

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/carom-sim/carom/cmd/internal/window"
)

// roomyBar is the width, in ems, below which the top bar shows icons alone.
const roomyBar = 62

// command is a button and what it does.
type command struct {
	button
	do func()
}

func (p *panels) drawCommands(commands []command) {
	for i, c := range commands {
		if i > 0 {
			imgui.SameLineV(0, 0.15*p.em)
		}
		if p.pressed(c.button) {
			c.do()
		}
	}
}

func (p *panels) widthOfAll(commands []command) (width float32) {
	for _, c := range commands {
		width += p.widthOf(c.button) + 0.15*p.em
	}
	return width
}

func shortcut(key string) string { return window.CommandKey + "+" + key }

func (p *panels) drawTopBar() {
	s := p.s
	left := []command{
		{button{icon: iconScenes, label: "Scenes", tip: "Browse the built-in scenes"}, func() { p.sheet = gallerySheet }},
		{button{icon: iconNew, label: "New", tip: "Start from an empty floor (" + shortcut("N") + ")"}, s.OpenEmpty},
		{button{icon: iconFolder, label: "File", tip: "Open, recent files, save as"}, func() { p.openFileMenu() }},
		{button{icon: iconSave, label: "Save", tip: "Save the scene as it starts (" + shortcut("S") + ")"}, s.Save},
		{button{icon: iconUndo, tip: "Undo (" + shortcut("Z") + ")", off: !s.CanUndo()}, s.Undo},
		{button{icon: iconRedo, tip: "Redo (" + shortcut("Y") + ")", off: !s.CanRedo()}, s.Redo},
	}
	right := []command{
		{button{icon: iconPlot, label: "Plots", tip: "Plot energy, momentum and more", on: p.w.PlotsDocked}, p.togglePlots},
		{button{icon: iconSide, label: "Details", tip: "Show or hide the side panel", on: p.side.open}, func() { p.side.open = !p.side.open }},
		{button{icon: iconPhoto, tip: "Save a screenshot of the scene (F12)"}, p.w.Screenshot},
		p.recordCommand(),
		{button{icon: iconHelp, tip: "Controls (F1)"}, p.ToggleHelp},
	}
	if p.isStudent() {
		left = slices.Delete(left, 1, 3)
		right = slices.Replace(right, 0, 2, command{button{icon: iconStudent, label: "Student view", tip: "Back to all the tools", on: true}, p.toggleStudent})
	}
	if p.size.X < roomyBar*p.em {
		for _, commands := range [][]command{left, right} {
			for i := range commands {
				commands[i].label = ""
			}
		}
	}
	p.drawCommands(left)
	p.drawSceneTitle(imgui.ItemRectMax().X, p.size.X-p.widthOfAll(right))
	toRight(p.widthOfAll(right))
	p.drawCommands(right)
	p.drawFileMenu()
	p.drawRecordMenu()
}

func (p *panels) drawSceneTitle(from, to float32) {
	note := ""
	if p.s.Unsaved() {
		note = "  edited"
	}
	room := to - from - textWidth(note) - 2*p.em
	at := vec((from+to)/2, topHeight*p.em/2)
	p.sized(p.bold, 1, func() {
		title := shortened(p.s.Title(), room)
		at.X -= textWidth(title+note) / 2
		textAt(at, title, ink)
		at.X += textWidth(title)
	})
	textAt(at, note, muted)
}

func (p *panels) recordCommand() command {
	if seconds, recording := p.w.Recorded(); recording {
		label := fmt.Sprintf("%.1f s", seconds)
		stop := button{icon: iconStop, label: label, tip: "Stop recording (F9)", fill: danger, size: vec(p.widthOf(button{icon: iconStop, label: "Record"}), 0)}
		return command{stop, p.w.StopRecording}
	}
	return command{button{icon: iconRecord, label: "Record", tip: "Record a video (F9)"}, func() { imgui.OpenPopupStr("record") }}
}

func (p *panels) openFileMenu() {
	p.gallery.recent = p.w.Desk.Preferences().Recent
	p.menuLeft = imgui.ItemRectMin().X
	imgui.OpenPopupStr("file")
}

func (p *panels) drawFileMenu() {
	imgui.SetNextWindowPos(vec(p.menuLeft, topHeight*p.em))
	imgui.SetNextWindowSize(vec(20*p.em, 0))
	if !imgui.BeginPopup("file") {
		return
	}
	defer imgui.EndPopup()
	for i, item := range []struct {
		label, keys string
		do          func()
	}{
		{"Open…", shortcut("O"), p.s.AskToOpen},
		{"Save", shortcut("S"), p.s.Save},
		{"Save as…", shortcut("Shift+S"), p.s.SaveAs},
		{"Save this moment…", "", p.s.SaveMoment},
		{"Quit", shortcut("Q"), p.w.Quit},
	} {
		if p.row(-1-i, "", item.label, item.keys, false) {
			item.do()
		}
	}
	p.drawRecent()
}

func (p *panels) drawRecent() {
	if len(p.gallery.recent) > 0 {
		p.heading("Recent files")
	}
	for i, path := range p.gallery.recent {
		if p.row(i, iconFile, filepath.Base(path), "", false) {
			p.sheet = noSheet
			p.s.Open(path, nil)
		}
		p.tip(path)
	}
}

var (
	videoFormats = []string{".mp4", ".webm", ".gif"}
	videoHeights = []int{360, 480, 720, 1080}
	videoRates   = []int{15, 25, 30, 60}
)

// A GIF is large for its size, and browsers slow one of more than 50 frames a second.
const gifHeight, gifRate = 480, 25

func (p *panels) drawRecordMenu() {
	imgui.SetNextWindowPosV(vec(p.size.X-0.5*p.em, topHeight*p.em), imgui.CondAlways, vec(1, 0))
	imgui.SetNextWindowSize(vec(19*p.em, 0))
	if !imgui.BeginPopup("record") {
		return
	}
	defer imgui.EndPopup()
	v := &p.w.Video
	p.heading("Format")
	if i := p.segments([]string{"MP4", "WebM", "GIF"}, slices.Index(videoFormats, v.Extension)); i >= 0 {
		v.Extension = videoFormats[i]
		if v.Extension == ".gif" {
			v.Height, v.FPS = min(v.Height, gifHeight), min(v.FPS, gifRate)
		}
	}
	size := p.w.VideoSize()
	p.heading(fmt.Sprintf("Size: %d × %d", size.X, size.Y))
	p.chooseNumber(&v.Height, videoHeights, "p")
	p.heading("Frames a second")
	p.chooseNumber(&v.FPS, videoRates, "")
	p.gap(0.3)
	paragraph("It records from this moment, while the scene plays. Rewind first, and what your hand did happens again.", muted)
	p.gap(0.3)
	if p.pressed(button{icon: iconRecord, label: "Start recording…", fill: danger, size: vec(imgui.ContentRegionAvail().X, 0)}) {
		imgui.CloseCurrentPopup()
		p.s.Pause()
		p.w.AskToRecord()
	}
}

func (p *panels) chooseNumber(value *int, choices []int, suffix string) {
	labels := make([]string, len(choices))
	for i, choice := range choices {
		labels[i] = strconv.Itoa(choice) + suffix
	}
	if i := p.segments(labels, slices.Index(choices, *value)); i >= 0 {
		*value = choices[i]
	}
}

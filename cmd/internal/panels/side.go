//go:build !nopanels && !(linux && arm64)

package panels

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/carom-sim/carom/cmd/internal/sandbox"
	"github.com/carom-sim/carom/cmd/internal/sandbox/pick"
	"github.com/carom-sim/carom/rigid"
)

// The tabs of the side panel.
const (
	sceneTab = iota
	objectTab
	worldTab
	viewTab
)

// maxListed keeps the list of objects quick to draw, and short enough to be of use.
const maxListed = 300

type side struct {
	open     bool
	tab      int
	selected pick.Object // when last drawn
	opened   int         // the count of scenes then
}

func (p *panels) drawSide() {
	p.followSelection()
	if i := p.segments([]string{"Scene", "Object", "World", "View"}, p.side.tab); i >= 0 {
		p.side.tab = i
	}
	p.gap(0.2)
	draw := [...]func(){sceneTab: p.drawSceneTab, objectTab: p.drawObjectTab, worldTab: p.drawWorldTab, viewTab: p.drawViewTab}
	scrolling(fmt.Sprint("tab", p.side.tab), vec(0, 0), draw[p.side.tab])
}

// followSelection turns to the tab that has news: another object, or another scene.
func (p *panels) followSelection() {
	var selected pick.Object
	if e := p.s.Selected(); e != nil {
		selected = e.Object
	}
	if selected != nil && selected != p.side.selected && p.side.tab != viewTab {
		p.side.tab = objectTab
	}
	if opened := p.s.Counts().Opened; opened != p.side.opened {
		p.side.tab, p.side.opened = sceneTab, opened
	}
	p.side.selected = selected
}

func (p *panels) drawSceneTab() {
	p.title(p.s.Title())
	switch description := p.s.Scene().Description; {
	case description != "":
		paragraph(description, ink)
	case p.s.World().BodyCount() == 0:
		paragraph("Pick a tool on the left to add balls, ramps and ropes. Then press play.", ink)
	}
	for _, warning := range p.s.Warnings() {
		p.gap(0.2)
		paragraph(warning.Message, caution)
	}
	p.gap(0.3)
	if p.pressed(button{icon: iconScenes, label: "More scenes", fill: well, size: vec(imgui.ContentRegionAvail().X, 0)}) {
		p.sheet = gallerySheet
	}
	p.heading("In this scene")
	p.drawOutline()
}

func (p *panels) drawOutline() {
	listed := map[string]int{}
	for e := range sandbox.Entries(p.s.World()) {
		if listed[e.List]++; listed[e.List] > maxListed {
			if e.List == "bodies" { // which come last
				text(fmt.Sprintf("and %d more bodies", p.s.World().BodyCount()-maxListed), muted)
				break
			}
			continue
		}
		symbol, kind := p.kindOf(e)
		imgui.PushIDStr(e.List)
		if p.row(listed[e.List], symbol, e.Name, kind, e.Object == p.side.selected) {
			p.s.Select(sandbox.Selection{Object: e.Object})
			p.side.tab = objectTab
		}
		imgui.PopID()
	}
}

func (p *panels) kindOf(e sandbox.Entry) (icon, string) {
	switch id := e.Object.(type) {
	case rigid.ObstacleID:
		return iconWall, "obstacle"
	case rigid.SpringID:
		return iconSpring, "spring"
	case rigid.LinkID:
		if link, _ := p.s.World().Link(id); link.Def.Kind == rigid.Rope {
			return iconRope, "rope"
		}
		return iconRod, "rod"
	}
	return iconBall, "body"
}

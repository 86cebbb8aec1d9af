//go:build !nopanels && !(linux && arm64)

package panels

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/carom-sim/carom/cmd/internal/window"
	"github.com/carom-sim/carom/scenes"
)

const (
	topicsWidth = 14 // ems
	leastCard   = 12
)

type gallery struct {
	scenes []scenes.Builtin
	topics []string
	topic  string // the one shown, or "" for all
	search string
	recent []string
}

func topicOf(scene scenes.Builtin) string { return cmp.Or(scene.Topic, "Other") }

// mentions reports whether a scene's name, title, topic or description has every word of a search.
func mentions(scene scenes.Builtin, search string) bool {
	all := strings.ToLower(strings.Join([]string{scene.Name, scene.Title, scene.Topic, scene.Description}, " "))
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(search)), func(word string) bool { return !strings.Contains(all, word) })
}

func (p *panels) drawGallery() {
	g := &p.gallery
	if imgui.IsWindowAppearing() {
		g.scenes, g.topics, g.recent = scenes.Builtins(), nil, p.w.Desk.Preferences().Recent
		for _, scene := range g.scenes {
			if !slices.Contains(g.topics, topicOf(scene)) {
				g.topics = append(g.topics, topicOf(scene))
			}
		}
		p.s.Pause() // the thumbnails need the time more than a scene that is covered
	}
	p.drawSheetTitle("Scenes")
	if imgui.IsWindowAppearing() {
		g.search = ""
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(-1)
	if imgui.InputTextWithHint("##search", "Search: pendulum, friction, energy…", &g.search, imgui.InputTextFlagsNone, nil) {
		g.topic = ""
	}
	scrolling("topics", vec(topicsWidth*p.em, 0), p.drawTopics)
	imgui.SameLineV(0, p.em)
	scrolling("cards"+g.topic, vec(0, 0), func() {
		found := slices.DeleteFunc(slices.Clone(g.scenes), func(scene scenes.Builtin) bool { return !mentions(scene, g.search) })
		for i, topic := range g.topics {
			if (g.topic == "" || g.topic == topic) && slices.ContainsFunc(found, func(scene scenes.Builtin) bool { return topicOf(scene) == topic }) {
				p.heading(fmt.Sprintf("%d. %s", i+1, topic))
				p.drawCards(topic, found)
			}
		}
		if len(found) == 0 {
			paragraph("No scene has all of those words.", muted)
		}
	})
}

func (p *panels) drawTopics() {
	g := &p.gallery
	p.heading("Topics")
	for i, topic := range append([]string{""}, g.topics...) {
		if p.row(-10-i, "", inWords(cmp.Or(topic, "all")), "", topic == g.topic) {
			g.topic, g.search = topic, ""
		}
	}
	p.heading("Your own")
	if p.row(-1, iconNew, "Empty scene", "", false) {
		p.sheet = noSheet
		p.s.OpenEmpty()
	}
	if p.row(-2, iconFolder, "Open a file…", "", false) {
		p.sheet = noSheet
		p.s.AskToOpen()
	}
	p.drawRecent()
}

func (p *panels) drawCards(topic string, all []scenes.Builtin) {
	gap, room := 0.8*p.em, imgui.ContentRegionAvail().X-0.3*p.em
	columns := max(int((room+gap)/(leastCard*p.em+gap)), 1)
	count := 0
	for _, scene := range all {
		if topicOf(scene) != topic {
			continue
		}
		if count%columns > 0 {
			imgui.SameLineV(0, gap)
		}
		count++
		if p.drawCard(scene, (room+gap)/float32(columns)-gap) {
			p.sheet = noSheet
			p.s.Open(scene.Name, p.s.Play)
		}
	}
}

func (p *panels) drawCard(scene scenes.Builtin, width float32) (clicked bool) {
	height := width * float32(window.ThumbnailSize.Y) / float32(window.ThumbnailSize.X)
	clicked = imgui.InvisibleButton(scene.Name, vec(width, height+2.1*p.em))
	if !imgui.IsItemVisible() {
		return clicked
	}
	low, list, rounding := imgui.ItemRectMin(), imgui.WindowDrawList(), 0.5*p.em
	high := low.Add(vec(width, height))
	list.AddRectFilledV(low, high, packed(well), rounding, 0)
	if texture := p.w.Thumbnail(scene.Name); texture != 0 {
		ref := imgui.NewTextureRefTextureID(imgui.TextureID(texture))
		list.AddImageRounded(*ref, low, high, vec(0, 0), vec(1, 1), packed(white), rounding)
		ref.Destroy()
	}
	border, color, thickness := rule, ink, float32(1)
	if imgui.IsItemHovered() {
		border, color, thickness = accent, accent, 0.16*p.em
	}
	list.AddRectV(low, high, packed(border), rounding, 0, thickness)
	textAt(vec(low.X+0.1*p.em, high.Y+0.9*p.em), shortened(cmp.Or(scene.Title, scene.Name), width), color)
	p.tip(scene.Description)
	return clicked
}

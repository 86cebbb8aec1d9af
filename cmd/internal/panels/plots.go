//go:build !nopanels && !(linux && arm64)

package panels

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/carom-sim/carom/cmd/internal/safefile"
	"github.com/carom-sim/carom/cmd/internal/sandbox/charts"
)

const (
	maxPlots = 3
	ofObject = "Selection: "
)

type plots struct {
	open   []string // the names of the sources, from left to right
	hidden map[line]bool
}

// line is one that a click on a legend hides.
type line struct{ source, column string }

func (p *plots) toggle() {
	if len(p.open) > 0 {
		p.open = nil
	} else {
		p.open = []string{charts.WorldQuantities[0].Name}
	}
}

// source is something that can be plotted. Bars have no time, and ignore from.
type source struct {
	name  string
	bars  bool
	table func(from float64) charts.Table
}

func (p *panels) sources() (all []source) {
	recorder := p.s.Charts()
	for _, q := range charts.WorldQuantities {
		all = append(all, source{q.Name, false, func(from float64) charts.Table { return recorder.Totals(q, from) }})
	}
	all = append(all, source{"Speeds", true, func(float64) charts.Table { return charts.Speeds(p.s.World()) }})
	if len(p.s.Scene().Zones) > 0 {
		all = append(all, source{"Zones", true, func(float64) charts.Table { return charts.Zones(p.s.World()) }})
	}
	if e := p.s.Selected(); e != nil {
		for _, q := range charts.QuantitiesOf(e.Object) {
			all = append(all, source{ofObject + strings.ToLower(q.Name), false, func(from float64) charts.Table { return recorder.Object(e.Object, q, from) }})
		}
	}
	return all
}

func (p *panels) drawPlots() {
	sources, open := p.sources(), slices.Clone(p.plots.open)
	gap := p.em
	width := (imgui.ContentRegionAvail().X+gap)/float32(max(len(open), 1)) - gap
	for i, name := range open {
		if i > 0 {
			imgui.SameLineV(0, gap)
		}
		scrolling("plot"+string(rune('0'+i)), vec(width, 0), func() {
			at := slices.IndexFunc(sources, func(s source) bool { return s.name == name })
			p.drawPlotHeader(i, name, sources, at)
			switch {
			case at >= 0 && sources[at].bars:
				p.drawBars(sources[at].table(0))
			case at >= 0:
				p.drawLines(sources[at])
			case strings.HasPrefix(name, ofObject):
				paragraph("Click something in the scene that has this quantity.", muted)
			default:
				paragraph("This scene has none.", muted)
			}
		})
	}
}

func (p *panels) drawPlotHeader(i int, name string, sources []source, at int) {
	var names []string
	for _, s := range sources {
		names = append(names, s.name)
	}
	small := vec(0, imgui.FrameHeight())
	commands := []command{
		{button{icon: iconSave, label: "CSV", tip: "Save this plot's numbers, for a spreadsheet", off: at < 0, size: small}, func() { p.saveCSV(sources[at]) }},
		{button{icon: iconNew, tip: "Add a plot", off: len(p.plots.open) >= maxPlots, size: small}, func() {
			unused := slices.IndexFunc(names, func(name string) bool { return !slices.Contains(p.plots.open, name) })
			p.plots.open = append(p.plots.open, names[unused])
		}},
		{button{icon: iconClose, tip: "Close this plot", size: small}, func() { p.plots.open = slices.Delete(p.plots.open, i, i+1) }},
	}
	width := min(17*p.em, imgui.ContentRegionAvail().X-p.widthOfAll(commands)-0.4*p.em)
	if chosen := p.choose("source", name, names, width); chosen >= 0 {
		p.plots.open[i] = names[chosen]
	}
	toRight(p.widthOfAll(commands))
	p.drawCommands(commands)
}

func (p *panels) saveCSV(s source) {
	table := s.table(0)
	path := p.s.NewPath("-"+strings.ReplaceAll(strings.ToLower(table.Title), " ", "-"), ".csv")
	if !p.s.Fail(safefile.WriteBytes(path, table.CSV())) {
		p.s.Tell("Saved " + path)
	}
}

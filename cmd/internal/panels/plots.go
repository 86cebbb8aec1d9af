//go:build !nopanels && !(linux && arm64)

package panels

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"

	"github.com/carom-sim/carom/cmd/internal/safefile"
	"github.com/carom-sim/carom/cmd/internal/sandbox/charts"
	"github.com/carom-sim/carom/scenes"
)

const (
	maxPlots = 3
	// plotSpan is how many seconds of playback a plot shows before it starts to scroll.
	plotSpan = 20
	// maxDrawn is about as many points as a plot is pixels wide.
	maxDrawn = 1000
	// leastRange keeps a conserved quantity flat, where rounding would be blown up to fill the plot.
	leastRange = 1e-12
	legendEms  = 16 // the width of a usual legend
	ofObject   = "Selection: "
)

var lineColors = map[string]imgui.Vec4{"x": axisColors[0], "y": axisColors[1], "z": axisColors[2], "total": ink, "magnitude": ink}

var otherColors = []imgui.Vec4{
	accent, rgb(0xe4572e), rgb(0x8e5bd0), rgb(0x2f9e55), rgb(0xd99a00), rgb(0x12a3b4), rgb(0xe06c9f), rgb(0x8a6240), muted,
}

// plots are the names of the sources that are open, from left to right.
type plots struct{ open []string }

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

// plot draws axes, and calls draw to fill them.
func (p *panels) plot(t charts.Table, yLabel string, left, right, low, high float64, draw func()) {
	p.sized(nil, 0.87, func() {
		if !implot.BeginPlotV("##"+t.Title, vec(-1, -1), implot.FlagsNoMenus|implot.FlagsNoBoxSelect|implot.FlagsNoTitle) {
			return
		}
		defer implot.EndPlot()
		const axis = implot.AxisFlagsNoHighlight | implot.AxisFlagsNoLabel
		implot.SetupAxesV(t.X.Name, yLabel, axis, axis)
		if least := max(t.Noise, leastRange); low == high {
			high = 1
		} else if high-low < least {
			low, high = -least, least
		}
		margin := 0.06 * (high - low)
		implot.SetupAxesLimitsV(left, right, low-margin, high+margin, implot.CondAlways)
		implot.SetupLegendV(implot.LocationNorthWest, implot.LegendFlagsOutside|implot.LegendFlagsHorizontal)
		draw()
		// The axes are named in the legend's line, which leaves a short plot more height.
		names, corner := yLabel+" against "+t.X.Name, implot.GetPlotPos().Add(vec(implot.GetPlotSize().X, -0.9*p.em))
		if textWidth(names) > implot.GetPlotSize().X-legendEms*p.em {
			names = cmp.Or(t.Unit, t.X.Name)
		}
		textAt(corner.Sub(vec(textWidth(names), 0)), names, muted)
	})
}

// valueRange returns the least and greatest values of a table, with 0 between them.
func valueRange(t charts.Table) (low, high float64) {
	for _, column := range t.Columns {
		for _, value := range column.Values {
			low, high = min(low, value), max(high, value)
		}
	}
	return low, high
}

func (p *panels) drawLines(s source) {
	rate := p.s.Scene().Playback.At(p.s.Time())
	span := min(max(p.s.End(), 3*rate), plotSpan*rate)
	left := max(min(p.s.End()-span, p.s.Time()), 0)
	t := s.table(left)
	low, high := valueRange(t)
	p.plot(t, strings.ToLower(t.Title)+" ("+t.Unit+")", left, left+span, low, high, func() {
		shown, _ := slices.BinarySearch(t.X.Values, left+span)
		shown = min(shown+1, len(t.X.Values))
		every := shown/maxDrawn + 1
		for _, i := range drawingOrder(t) {
			column, width := t.Columns[i], 0.13*p.em
			color, named := lineColors[column.Name]
			if !named {
				color = otherColors[i%len(otherColors)]
			} else if color == ink {
				width *= 1.8
			}
			implot.SetNextLineStyleV(color, width)
			implot.PlotLinedoublePtrdoublePtrV(column.Name, &t.X.Values[0], &column.Values[0], int32((shown+every-1)/every), 0, 0, int32(8*every))
		}
		now := p.s.Time()
		implot.SetNextLineStyleV(muted, 1)
		implot.PlotInfLinesdoublePtr("##now", &now, 1)
		if implot.IsPlotHovered() && imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
			p.s.Seek(math.Min(implot.GetPlotMousePos().X, p.s.End()))
		}
	})
}

// drawingOrder leaves out columns that are always 0, and puts a sum first, so that it shows round
// a part that equals it.
func drawingOrder(t charts.Table) (order []int) {
	for i, column := range t.Columns {
		switch {
		case len(column.Values) == 0:
		case lineColors[column.Name] == ink:
			order = slices.Insert(order, 0, i)
		case len(t.Columns) == 1 || slices.ContainsFunc(column.Values, func(v float64) bool { return v != 0 }):
			order = append(order, i)
		}
	}
	return order
}

func (p *panels) drawBars(t charts.Table) {
	xs := t.X.Values
	if len(xs) == 0 {
		return
	}
	width := 1.0
	if len(xs) > 1 {
		width = xs[1] - xs[0]
	}
	if t.Names != nil {
		// A zone that removes bodies holds none, so what has entered is all there is to show.
		removes := slices.ContainsFunc(p.s.Scene().Zones, func(z scenes.Zone) bool { return z.Remove })
		t.Columns = t.Columns[map[bool]int{true: 1}[removes]:][:1]
	}
	_, high := valueRange(t)
	p.plot(t, "bodies", xs[0]-width/2, xs[len(xs)-1]+width/2, 0, max(high, 1), func() {
		if t.Names != nil && textWidth(strings.Join(t.Names, "  ")) < imgui.WindowWidth()-4*p.em {
			names := make([]string, len(t.Names))
			for i, name := range t.Names {
				names[i] = strings.ReplaceAll(name, "##", "# #")
			}
			implot.SetupAxisTicksdoublePtrV(implot.AxisX1, &xs[0], int32(len(xs)), names, false)
		}
		implot.SetNextFillStyleV(accent, 0.85)
		implot.SetNextLineStyleV(accent, 0)
		implot.PlotBarsdoublePtrdoublePtr(t.Columns[0].Name, &xs[0], &t.Columns[0].Values[0], int32(len(xs)), 0.85*width)
	})
}

//go:build !nopanels && !(linux && arm64)

package panels

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"

	"github.com/carom-sim/carom/cmd/internal/sandbox/charts"
	"github.com/carom-sim/carom/cmd/internal/stage"
	"github.com/carom-sim/carom/scenes"
)

const (
	// plotSpan is how many seconds of playback a plot shows before it starts to scroll.
	plotSpan = 20
	// slicesOfTime is how many parts of a plot's width each keep their lowest and highest sample.
	slicesOfTime = 500
	// closestZoom is the least range of a plot, as a share of its values, that its labels can tell apart.
	closestZoom = 1e-4
	legendEms   = 16 // the width of a usual legend
)

var lineColors = map[string]imgui.Vec4{"x": axisColors[0], "y": axisColors[1], "z": axisColors[2], "total": ink, "magnitude": ink}

var otherColors = []imgui.Vec4{
	accent, rgb(0xe4572e), rgb(0x8e5bd0), rgb(0x2f9e55), rgb(0xd99a00), rgb(0x12a3b4), rgb(0xe06c9f), rgb(0x8a6240), muted,
}

// plot draws axes, and calls draw to fill them.
func (p *panels) plot(t charts.Table, yLabel string, left, right, low, high float64, draw func()) {
	p.sized(nil, smallPrint, func() {
		if !implot.BeginPlotV("##"+t.Title, vec(-1, -1), implot.FlagsNoMenus|implot.FlagsNoBoxSelect|implot.FlagsNoTitle) {
			return
		}
		defer implot.EndPlot()
		const axis = implot.AxisFlagsNoHighlight | implot.AxisFlagsNoLabel
		implot.SetupAxesV(t.X.Name, yLabel, axis, axis)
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

// valueRange returns the range of a plot of some columns. It takes in 0, so that a steady quantity
// looks steady, unless the user has hidden lines to look closely at the rest.
func valueRange(t charts.Table, columns []int, closely bool) (low, high float64) {
	if closely && len(columns) > 0 {
		low, high = math.Inf(1), math.Inf(-1)
	}
	for _, i := range columns {
		low, high = min(low, slices.Min(t.Columns[i].Values)), max(high, slices.Max(t.Columns[i].Values))
	}
	if low == 0 && high == 0 {
		return 0, 1
	}
	if least := max(t.Noise, closestZoom*max(high, -low)); high-low < least {
		return low - least, high + least
	}
	return low, high
}

func (p *panels) drawLines(s source) {
	rate := p.s.Scene().Playback.At(p.s.Time())
	span := min(max(p.s.End(), 3*rate), plotSpan*rate)
	left := max(min(p.s.End()-span, p.s.Time()), 0)
	t := s.table(left).Until(left + span)
	unit := stage.TimeUnitFor(span)
	t.X.Name = "time (" + unit.Name + ")"
	order := drawingOrder(t)
	shown := slices.DeleteFunc(slices.Clone(order), func(i int) bool { return p.plots.hidden[line{s.name, t.Columns[i].Name}] })
	low, high := valueRange(t, shown, len(shown) < len(order))
	p.plot(t, strings.ToLower(t.Title)+" ("+t.Unit+")", left/unit.Seconds, (left+span)/unit.Seconds, low, high, func() {
		for _, i := range order {
			name, width := t.Columns[i].Name, 0.13*p.em
			color, named := lineColors[name]
			if !named {
				color = otherColors[i%len(otherColors)]
			} else if color == ink {
				width *= 1.8
			}
			implot.SetNextLineStyleV(color, width)
			xs, ys := t.Outline(i, span/slicesOfTime)
			for k := range xs {
				xs[k] /= unit.Seconds
			}
			implot.PlotLinedoublePtrdoublePtr(name, &xs[0], &ys[0], int32(len(xs)))
			p.plots.hidden[line{s.name, name}] = !implot.GetItem(name).Show()
		}
		if len(t.X.Values) < 2 {
			const hint = "Press play to draw it"
			middle := implot.GetPlotPos().Add(implot.GetPlotSize().Mul(0.5))
			textAt(middle.Sub(vec(textWidth(hint)/2, 0)), hint, muted)
		}
		now := p.s.Time() / unit.Seconds
		implot.SetNextLineStyleV(muted, 1)
		implot.PlotInfLinesdoublePtr("##now", &now, 1)
		if implot.IsPlotHovered() && imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
			p.s.Seek(math.Min(implot.GetPlotMousePos().X*unit.Seconds, p.s.End()))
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
		if slices.ContainsFunc(p.s.Scene().Zones, func(z scenes.Zone) bool { return z.Remove }) {
			t.Columns = t.Columns[1:]
		}
		t.Columns = t.Columns[:1]
	}
	p.plot(t, "bodies", xs[0]-width/2, xs[len(xs)-1]+width/2, 0, max(slices.Max(t.Columns[0].Values), 1), func() {
		if t.Names != nil {
			p.nameBars(t)
		}
		implot.SetNextFillStyleV(accent, 0.85)
		implot.SetNextLineStyleV(accent, 0)
		implot.PlotBarsdoublePtrdoublePtr(t.Columns[0].Name, &xs[0], &t.Columns[0].Values[0], int32(len(xs)), 0.85*width)
	})
}

// nameBars labels as many of the bars as there is room for.
func (p *panels) nameBars(t charts.Table) {
	room, widest := max(imgui.WindowWidth()-4*p.em, p.em), float32(0)
	for _, name := range t.Names {
		widest = max(widest, textWidth(name)+0.5*p.em)
	}
	var places []float64
	var names []string
	for i := 0; i < len(t.Names); i += 1 + int(widest*float32(len(t.Names))/room) {
		places, names = append(places, t.X.Values[i]), append(names, strings.ReplaceAll(t.Names[i], "##", "# #"))
	}
	implot.SetupAxisTicksdoublePtrV(implot.AxisX1, &places[0], int32(len(places)), names, false)
}

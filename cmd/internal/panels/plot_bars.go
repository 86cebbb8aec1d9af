//go:build !nopanels && !(linux && arm64)

package panels

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"
	"github.com/carom-sim/carom/cmd/internal/charts"
	"github.com/carom-sim/carom/scenes"
)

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
	p.plot([]string{"bodies against " + t.X.Name, t.X.Name}, []string{t.Columns[0].Name}, extent{xs[0] - width/2, xs[len(xs)-1] + width/2}, extent{0, max(slices.Max(t.Columns[0].Values), 1)}.widened(), func() {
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

package stage

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

// longestPlot is the most that a plot spans, in seconds shown. After that it scrolls.
const longestPlot = 60

var (
	// spareColors tell apart the lines of bodies that look alike.
	spareColors  = []color.NRGBA{rgb(0x2f7de1), rgb(0xf2820d), rgb(0x23a55a), rgb(0xe5484d), rgb(0x8e5be8), rgb(0x0fa3b1)}
	oneSeries    = []render.Key{{Color: spareColors[0]}}
	axisSeries   = []render.Key{{Name: "x", Color: rgb(0xe5484d)}, {Name: "y", Color: rgb(0x23a55a)}, {Name: "z", Color: rgb(0x2f7de1)}}
	energySeries = []render.Key{{Name: "kinetic", Color: rgb(0xf2820d)}, {Name: "potential", Color: rgb(0x2f7de1)}, {Name: "total", Color: rgb(0x23a55a)}}
)

var plotKinds = map[string]struct {
	title  string
	series []render.Key
}{
	"energy": {"Energy (J)", energySeries}, "momentum": {"Momentum (kg·m/s)", axisSeries},
	"angular_momentum": {"Angular momentum (kg·m²/s)", axisSeries},
	"x":                {"x (m)", oneSeries}, "y": {"y (m)", oneSeries}, "z": {"z (m)", oneSeries},
	"vx": {"vx (m/s)", oneSeries}, "vy": {"vy (m/s)", oneSeries}, "vz": {"vz (m/s)", oneSeries},
	"speed": {"Speed (m/s)", oneSeries}, "spin": {"Spin (rad/s)", oneSeries}, "tension": {"Tension (N)", oneSeries},
	"impacts": {"Impacts", oneSeries},
}

// plotSpan returns the simulated time across a plot.
func plotSpan(scene *scenes.Scene) float64 {
	return min(cmp.Or(scene.Duration, scene.Playback.Simulated(10)), scene.Playback.Simulated(longestPlot))
}

func (s *Stage) addOverlay(f *render.Frame, w *rigid.World, v View) {
	if v.Display.Title {
		f.Overlay.Title = s.scene.Title
	}
	if v.Display.Clock {
		f.Overlay.Clock = s.clock(w.Time())
	}
	for _, chart := range charts(v.Display.Plots) {
		switch plot := chart[0]; {
		case plot.Quantity == "speeds":
			f.Overlay.Plots = append(f.Overlay.Plots, s.speedHistogram(w))
		case plot.Quantity == "zones":
			f.Overlay.Plots = append(f.Overlay.Plots, zoneBars(w))
		case v.History != nil:
			f.Overlay.Plots = append(f.Overlay.Plots, s.chartOverTime(w, chart, v.History, f.Studio.Dark()))
		}
	}
}

// charts groups the plots that share axes: those of one plain quantity, of several bodies.
func charts(plots []scenes.Plot) (grouped [][]scenes.Plot) {
	for _, plot := range plots {
		i := slices.IndexFunc(grouped, func(chart []scenes.Plot) bool { return chart[0].Quantity == plot.Quantity })
		if i >= 0 && len(plotKinds[plot.Quantity].series) == 1 {
			grouped[i] = append(grouped[i], plot)
		} else {
			grouped = append(grouped, []scenes.Plot{plot})
		}
	}
	return grouped
}

// chartOverTime draws each line of a shared chart in its body's colour, unless that is taken.
func (s *Stage) chartOverTime(w *rigid.World, chart []scenes.Plot, h *History, dark bool) render.Plot {
	drawn := s.plotOverTime(w, chart[0], h.plots[chart[0]])
	if len(chart) == 1 {
		return drawn
	}
	drawn.Title, drawn.Series = plotKinds[chart[0].Quantity].title, nil
	taken := func(c color.NRGBA) bool {
		return slices.ContainsFunc(drawn.Series, func(line render.Series) bool { return line.Color == c })
	}
	for _, plot := range chart {
		one := s.plotOverTime(w, plot, h.plots[plot])
		line := one.Series[0]
		line.Name = plot.Body
		id, _ := scenes.FindBody(w, plot.Body)
		if body, err := w.Body(id); err == nil {
			line.Color = legible(lookOf(scenes.TagOf(body.Tag).Look, plainBall).Color, dark)
		}
		for i := 0; i < len(spareColors) && taken(line.Color); i++ {
			line.Color = spareColors[i]
		}
		drawn.Series, drawn.Low, drawn.High = append(drawn.Series, line), min(drawn.Low, one.Low), max(drawn.High, one.High)
	}
	return drawn
}

func (s *Stage) plotOverTime(w *rigid.World, plot scenes.Plot, samples []plotSample) render.Plot {
	kind, span, now := plotKinds[plot.Quantity], plotSpan(s.scene), w.Time()
	unit, start := TimeUnitFor(span), max(0, now-span)
	index := func(time float64) int {
		i, _ := slices.BinarySearchFunc(samples, time, func(s plotSample, time float64) int { return cmp.Compare(s.time, time) })
		return i
	}
	samples = slices.Clone(samples[index(start):index(now)])
	if values, ok := read(w, plot); ok {
		samples = append(samples, plotSample{now, values})
	}
	drawn := render.Plot{Title: kind.title, Left: start / unit.Seconds, Right: (start + span) / unit.Seconds, XUnit: unit.Name}
	if seen, ok := s.survey().plotted[plot]; ok {
		drawn.Low, drawn.High = slices.Min(seen.low[:len(kind.series)]), slices.Max(seen.high[:len(kind.series)])
	}
	if plot.Quantity == "impacts" {
		drawn.Title = fmt.Sprintf("%s: %d", kind.title, w.Impacts())
	} else if plot.Body != "" && kind.title != "" {
		drawn.Title = plot.Body + ": " + strings.ToLower(kind.title[:1]) + kind.title[1:]
	}
	for i, key := range kind.series {
		series := render.Series{Key: key, Points: make([]mgl64.Vec2, len(samples))}
		for k, sample := range samples {
			series.Points[k] = mgl64.Vec2{sample.time / unit.Seconds, sample.values[i]}
		}
		drawn.Series = append(drawn.Series, series)
	}
	return drawn
}

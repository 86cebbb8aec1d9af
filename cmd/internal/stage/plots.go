package stage

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	histogramBars = 24
	// longestPlot is the most that a plot spans, in seconds shown. After that it scrolls.
	longestPlot = 60
)

// reading is the values of a plot's series at one time.
type reading = mgl64.Vec3

var (
	oneSeries    = []render.Key{{Color: rgb(0x2f7de1)}}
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
}

// plotSpan returns the simulated time across a plot.
func plotSpan(scene *scenes.Scene) float64 {
	return min(cmp.Or(scene.Duration, scene.Playback.Simulated(10)), scene.Playback.Simulated(longestPlot))
}

// read reports false if the plot is not one over time, or what it is about is not in the world.
func read(w *rigid.World, plot scenes.Plot) (reading, bool) {
	if _, overTime := plotKinds[plot.Quantity]; !overTime {
		return reading{}, false
	}
	if plot.Quantity == "tension" {
		return readTension(w, plot.Body)
	}
	if plot.Body != "" {
		id, _ := scenes.FindBody(w, plot.Body)
		body, err := w.Body(id)
		return readBody(body, plot.Quantity, w.Settings().Gravity), err == nil
	}
	switch totals := w.Totals(); plot.Quantity {
	case "momentum":
		return totals.Momentum, true
	case "angular_momentum":
		return totals.AngularMomentum, true
	default:
		return reading{totals.Kinetic(), totals.Energy() - totals.Kinetic(), totals.Energy()}, plot.Quantity == "energy"
	}
}

func readBody(body rigid.Body, name string, gravity mgl64.Vec3) reading {
	switch name {
	case "energy":
		potential := -body.Mass * gravity.Dot(body.Position)
		return reading{body.Kinetic(), potential, body.Kinetic() + potential}
	case "momentum":
		return body.Momentum
	case "angular_momentum":
		return body.AngularMomentum
	case "x", "y", "z":
		return reading{body.Position[name[0]-'x']}
	case "vx", "vy", "vz":
		return reading{body.Velocity[name[1]-'x']}
	case "spin":
		return reading{body.AngularVelocity.Len()}
	}
	return reading{body.Velocity.Len()}
}

func readTension(w *rigid.World, name string) (reading, bool) {
	for link := range w.Links() {
		if link.Def.Name == name {
			return reading{link.Tension}, w.Steps() > 0 // it is a mean over the last step
		}
	}
	for spring := range w.Springs() {
		if spring.Def.Name == name {
			return reading{spring.Tension}, true
		}
	}
	return reading{}, false
}

func (s *Stage) addOverlay(f *render.Frame, w *rigid.World, v View) {
	if v.Display.Title {
		f.Overlay.Title = s.scene.Title
	}
	if v.Display.Clock {
		unit := timeUnitFor(s.scene.Playback.Simulated(10))
		// As many decimals as change from one frame to the next, at the slowest playback.
		slowest := s.Playback(0)
		for _, key := range s.scene.Playback.Keyframes {
			slowest = min(slowest, key.Value)
		}
		decimals := mgl64.Clamp(math.Ceil(-math.Log10(slowest/30/unit.seconds)), 0, 9)
		f.Overlay.Clock = fmt.Sprintf("%.*f %s", int(decimals), w.Time()/unit.seconds, unit.name)
	}
	for _, plot := range v.Display.Plots {
		switch {
		case plot.Quantity == "speeds":
			f.Overlay.Plots = append(f.Overlay.Plots, s.speedHistogram(w))
		case plot.Quantity == "zones":
			f.Overlay.Plots = append(f.Overlay.Plots, zoneBars(w))
		case v.History != nil:
			f.Overlay.Plots = append(f.Overlay.Plots, s.plotOverTime(w, plot, v.History.plots[plot]))
		}
	}
}

type timeUnit struct {
	name    string
	seconds float64
}

// timeUnitFor returns the unit in which a span of time reads best.
func timeUnitFor(span float64) timeUnit {
	const day = 86400
	for _, unit := range []timeUnit{{"years", 365.25 * day}, {"days", day}, {"h", 3600}, {"min", 60}} {
		if span >= 3*unit.seconds {
			return unit
		}
	}
	switch {
	case span < 1e-4:
		return timeUnit{"µs", 1e-6}
	case span < 0.1:
		return timeUnit{"ms", 1e-3}
	}
	return timeUnit{"s", 1}
}

func (s *Stage) plotOverTime(w *rigid.World, plot scenes.Plot, samples []plotSample) render.Plot {
	kind, span, now := plotKinds[plot.Quantity], plotSpan(s.scene), w.Time()
	unit, start := timeUnitFor(span), max(0, now-span)
	index := func(time float64) int {
		i, _ := slices.BinarySearchFunc(samples, time, func(s plotSample, time float64) int { return cmp.Compare(s.time, time) })
		return i
	}
	samples = slices.Clone(samples[index(start):index(now)])
	if values, ok := read(w, plot); ok {
		samples = append(samples, plotSample{now, values})
	}
	drawn := render.Plot{Title: kind.title, Left: start / unit.seconds, Right: (start + span) / unit.seconds, XUnit: unit.name}
	if plot.Body != "" && kind.title != "" {
		drawn.Title = plot.Body + ": " + strings.ToLower(kind.title[:1]) + kind.title[1:]
	}
	for i, key := range kind.series {
		series := render.Series{Key: key, Points: make([]mgl64.Vec2, len(samples))}
		for k, sample := range samples {
			series.Points[k] = mgl64.Vec2{sample.time / unit.seconds, sample.values[i]}
		}
		drawn.Series = append(drawn.Series, series)
	}
	return drawn
}

func bars(title string, paint color.NRGBA, counts []mgl64.Vec2) render.Plot {
	return render.Plot{Title: title, Bars: true, Series: []render.Series{{Key: render.Key{Color: paint}, Points: counts}}}
}

// speedHistogram reaches well past the typical speed, to hold the tail of a Maxwell distribution.
func (s *Stage) speedHistogram(w *rigid.World) render.Plot {
	squares := 0.0
	for body := range w.Bodies() {
		squares += body.Velocity.LenSqr()
	}
	top := roundUp(max(s.survey().peaks[speed], 2.45*math.Sqrt(squares/float64(max(w.BodyCount(), 1)))))
	counts := make([]mgl64.Vec2, histogramBars)
	for body := range w.Bodies() {
		if place := body.Velocity.Len() / top * histogramBars; place >= 0 {
			counts[int(min(place, histogramBars-1))][1]++
		}
	}
	plot := bars("Bodies by speed", rgb(0x2f7de1), counts)
	plot.Right, plot.XUnit = top, "m/s"
	return plot
}

func zoneBars(w *rigid.World) render.Plot {
	var counts []mgl64.Vec2
	var names []string
	for zone := range w.Zones() {
		if zone.Def.Remove {
			zone.Inside = zone.Entered
		}
		counts, names = append(counts, mgl64.Vec2{0, float64(zone.Inside)}), append(names, zone.Def.Name)
	}
	plot := bars("Bodies in each zone", rgb(0xf2820d), counts)
	plot.BarNames = names
	return plot
}

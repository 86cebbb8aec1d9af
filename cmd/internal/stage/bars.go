package stage

import (
	"image/color"
	"math"

	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

const histogramBars = 24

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

package stage

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	defaultTrail = 3 // seconds shown
	// Trails are sampled up to finestTrail times a second shown, and less often if they would have
	// more than trailPieces pieces in all.
	finestTrail, trailPieces = 240, 12_000
	// plotSamples is how many samples span a plot.
	plotSamples = 600
	// For rewinding, this much of the past is kept: about 40 MB of trails, and 1 MB for each plot.
	mostTrailPoints, mostPlotSamples = 1 << 20, 1 << 15
	trailWidth                       = 2.4 // points
)

// History holds what trails and plots need from a run's past. It takes its samples at whole steps
// and fixed times, so it does not depend on which frames were drawn.
type History struct {
	scene  *scenes.Scene
	trails []trailSample
	points int  // in trails
	gap    bool // trails were off since the last sample
	plots  map[scenes.Plot][]plotSample
}

type trailSample struct {
	time     float64
	next     float64 // the time at which another is due
	afterGap bool
	points   []trailPoint
}

type trailPoint struct {
	id       rigid.BodyID
	position mgl64.Vec3
	color    color.NRGBA
}

type plotSample struct {
	time   float64
	values reading
}

// NewHistory returns an empty history.
func (s *Stage) NewHistory() *History {
	return &History{scene: s.scene, plots: map[scenes.Plot][]plotSample{}}
}

// Observe takes whatever samples a display needs. Call it at time 0 and after each whole step. It
// ignores times that it already holds.
func (h *History) Observe(w *rigid.World, d scenes.Display) {
	if d.Trails == nil {
		h.gap = true
	} else if len(h.trails) == 0 || w.Time() >= h.trails[len(h.trails)-1].next {
		h.sampleTrails(w, d)
	}
	for _, plot := range d.Plots {
		samples := h.plots[plot]
		if len(samples) > 0 && w.Time() < samples[len(samples)-1].time+plotSpan(h.scene)/plotSamples {
			continue
		}
		if values, ok := read(w, plot); ok {
			h.plots[plot] = append(samples[max(0, len(samples)-mostPlotSamples):], plotSample{w.Time(), values})
		}
	}
}

// Rewind forgets what came after a time, for when the run will now take another course.
func (h *History) Rewind(time float64) {
	for len(h.trails) > 0 && h.trails[len(h.trails)-1].time > time {
		h.points -= len(h.trails[len(h.trails)-1].points) + 1
		h.trails = h.trails[:len(h.trails)-1]
	}
	for plot, samples := range h.plots {
		h.plots[plot] = slices.DeleteFunc(samples, func(s plotSample) bool { return s.time > time })
	}
}

func (h *History) sampleTrails(w *rigid.World, d scenes.Display) {
	sample := trailSample{time: w.Time(), afterGap: h.gap, points: trailPoints(w, d)}
	rate := h.scene.Playback.At(sample.time)
	interval := max(rate/finestTrail, cmp.Or(d.Trails.Duration, defaultTrail*rate)*float64(len(sample.points))/trailPieces)
	sample.next = sample.time + 0.99*min(interval, rate/4) // short of it, lest rounding skip a step
	h.trails, h.points, h.gap = append(h.trails, sample), h.points+len(sample.points)+1, false
	for h.points > mostTrailPoints {
		h.points -= len(h.trails[0].points) + 1
		h.trails[0], h.trails = trailSample{}, h.trails[1:]
	}
}

func trailPoints(w *rigid.World, d scenes.Display) []trailPoint {
	patterns, room := d.Trails.Bodies, min(w.BodyCount(), mostNoted)
	if len(patterns) == 0 {
		patterns = d.Bodies
	}
	if len(patterns) > 0 {
		room = len(patterns)
	}
	points := make([]trailPoint, 0, room)
	for body := range notedBodies(w, patterns) {
		points = append(points, trailPoint{body.ID, body.Position, lookOf(scenes.TagOf(body.Tag).Look, plainBall).Color})
	}
	return points
}

// addTrails joins the samples from now back to the end of the trail, fading as it goes.
func (s *Stage) addTrails(f *render.Frame, w *rigid.World, v View) {
	now, playback := w.Time(), s.scene.Playback
	oldest := now - v.Display.Trails.Duration
	if v.Display.Trails.Duration == 0 {
		oldest = playback.Simulated(playback.Shown(now) - defaultTrail)
	}
	if s.newer == nil {
		s.newer = map[rigid.BodyID]mgl64.Vec3{}
	}
	clear(s.newer)
	for _, point := range trailPoints(w, v.Display) {
		s.newer[point.id] = point.position
	}
	samples := v.History.trails
	end, _ := slices.BinarySearchFunc(samples, now, func(s trailSample, time float64) int { return cmp.Compare(s.time, time) })
	dark := f.Studio.Dark() || f.Studio.GroundColor != (color.NRGBA{}) && render.Studio{Background: f.Studio.GroundColor}.Dark()
	for _, sample := range slices.Backward(samples[:end]) {
		if sample.time < oldest {
			break
		}
		freshness := math.Sqrt((sample.time - oldest) / (now - oldest))
		for _, point := range sample.points {
			if from, ok := s.newer[point.id]; ok && from != point.position {
				paint := legible(point.color, dark)
				paint.A = uint8(230 * freshness)
				f.Lines = append(f.Lines, render.Line{From: from, To: point.position, Color: paint, Width: trailWidth})
			}
			s.newer[point.id] = point.position
		}
		if sample.afterGap {
			break
		}
	}
}

// legible darkens a pale colour for a light backdrop, and lightens a deep one for a dark backdrop.
func legible(c color.NRGBA, dark bool) color.NRGBA {
	brightness := (3*int(c.R) + 6*int(c.G) + int(c.B)) / 10
	switch {
	case dark && brightness < 90:
		return color.NRGBA{c.R/2 + 100, c.G/2 + 100, c.B/2 + 100, c.A}
	case !dark && brightness > 190:
		return color.NRGBA{c.R / 3 * 2, c.G / 3 * 2, c.B / 3 * 2, c.A}
	}
	return c
}

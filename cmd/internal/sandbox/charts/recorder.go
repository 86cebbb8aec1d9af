// Package charts measures a run as it goes, and gives the measurements as tables to plot or save.
package charts

import (
	"slices"
	"sort"
	"sync"

	"github.com/carom-sim/carom/rigid"
)

const (
	// maxSamples bounds the memory of a long run. When it is reached the older half is thinned, so
	// the recent past keeps all its detail.
	maxSamples = 6000
	// fewObjects is how many bodies, or connectors, are all followed from the start, so that one
	// selected later has a past to plot.
	fewObjects = 24
	// A sample costs a pass over the world, so a crowd is sampled less often. Rates are for each
	// second shown.
	crowd               = 200
	fineRate, crowdRate = 240.0, 30.0
	// noiseShare is far above the rounding in a sum, and far below what an eye could see of its parts.
	noiseShare = 1e-6
	// leastNoise is the rounding in any quantity of a world of a kilogram or more. A lighter world
	// has less in proportion, or an atom's energy would count as none.
	leastNoise = 1e-12
)

// Recorder keeps samples of a run. It is a timeline.Observer, and is safe for concurrent use.
type Recorder struct {
	playback float64

	mu       sync.Mutex
	samples  []sample
	followed any
}

type sample struct {
	time     float64
	totals   rigid.Totals
	readings []reading
}

// reading holds the values of an object's quantities, one column after another.
type reading struct {
	object any
	values []float64
}

// NewRecorder returns a recorder for a run shown at playback simulated seconds a second.
func NewRecorder(playback float64) *Recorder { return &Recorder{playback: playback} }

// Follow measures a body, spring or link from now on, however many there are.
func (r *Recorder) Follow(object any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.followed = object
}

// Observe takes a sample if one is due. Replays of what is already held are ignored.
func (r *Recorder) Observe(w *rigid.World) {
	interval := r.playback / fineRate
	if w.BodyCount() > crowd {
		interval = r.playback / crowdRate
	}
	r.mu.Lock()
	followed := r.followed
	due := len(r.samples) == 0 || w.Time() >= r.samples[len(r.samples)-1].time+0.99*interval
	r.mu.Unlock()
	if !due {
		return
	}
	next := sample{w.Time(), w.Totals(), readAll(w, followed)}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.samples = append(r.samples, next)
	if len(r.samples) >= maxSamples {
		r.thin()
	}
}

func (r *Recorder) thin() {
	half := len(r.samples) / 2
	for i := range half / 2 {
		r.samples[i] = r.samples[2*i]
	}
	r.samples = slices.Delete(r.samples, half/2, half)
}

// Forget drops the samples from a time on.
func (r *Recorder) Forget(from float64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.samples = slices.Delete(r.samples, r.index(from), len(r.samples))
}

// index returns the place of the first sample at or after a time.
func (r *Recorder) index(time float64) int {
	return sort.Search(len(r.samples), func(i int) bool { return r.samples[i].time >= time })
}

func readAll(w *rigid.World, followed any) []reading {
	var objects []any
	if w.BodyCount() <= fewObjects {
		for body := range w.Bodies() {
			objects = append(objects, body.ID)
		}
		for spring := range w.Springs() {
			objects = append(objects, spring.ID)
		}
		for link := range w.Links() {
			objects = append(objects, link.ID)
		}
		objects = objects[:min(len(objects), 2*fewObjects)]
	}
	if followed != nil && !slices.Contains(objects, followed) {
		objects = append(objects, followed)
	}
	readings := make([]reading, 0, len(objects))
	for _, object := range objects {
		if values := read(w, object); values != nil {
			readings = append(readings, reading{object, values})
		}
	}
	return readings
}

// Totals returns one of WorldQuantities against time, from a time on.
func (r *Recorder) Totals(q Quantity, from float64) Table {
	var values []float64
	noise := 0.0
	t := r.table(q, from, func(s *sample) []float64 {
		if q.parts != nil {
			noise = max(noise, noiseShare*q.parts(s))
		}
		values = appendTotals(values[:0], s.totals)
		return values
	})
	t.Noise = max(t.Noise, noise)
	return t
}

// Object returns one of QuantitiesOf(object) against time, from a time on.
func (r *Recorder) Object(object any, q Quantity, from float64) Table {
	return r.table(q, from, func(s *sample) []float64 {
		for _, reading := range s.readings {
			if reading.object == object {
				return reading.values
			}
		}
		return nil
	})
}

func (r *Recorder) table(q Quantity, from float64, valuesOf func(*sample) []float64) Table {
	r.mu.Lock()
	defer r.mu.Unlock()
	samples := r.samples[max(r.index(from)-1, 0):]
	t := Table{Title: q.Name, Unit: q.Unit, X: Column{"time (s)", make([]float64, 0, len(samples))}}
	for _, name := range q.columns {
		t.Columns = append(t.Columns, Column{name, make([]float64, 0, len(samples))})
	}
	for i := range samples {
		values := valuesOf(&samples[i])
		if values == nil {
			continue
		}
		t.X.Values = append(t.X.Values, samples[i].time)
		t.Noise = max(t.Noise, leastNoise*min(samples[i].totals.Mass, 1))
		for k := range t.Columns {
			t.Columns[k].Values = append(t.Columns[k].Values, values[q.first+k])
		}
	}
	return t
}

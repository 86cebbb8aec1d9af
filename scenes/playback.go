package scenes

import "math"

// Playback is how many simulated seconds pass in each second shown.
type Playback struct {
	Rate      float64            // used if there are no keyframes; zero means 1
	Keyframes []PlaybackKeyframe // in order of time; the rate is linear in simulated time between them
}

// PlaybackKeyframe is the rate of playback at one time.
type PlaybackKeyframe struct {
	Time  float64 `key:"time" unit:"s" range:"[0,)" required:"" doc:"Simulated time."`
	Value float64 `key:"value" unit:"s" range:"(0,)" required:"" doc:"Simulated seconds for each second shown."`
}

// ramp is a stretch of simulated time over which the rate is rate + slope·(t − start).
type ramp struct{ start, end, rate, slope float64 }

// ramps yields stretches that cover all time from 0.
func (p Playback) ramps(yield func(ramp) bool) {
	last := PlaybackKeyframe{Value: p.Rate}
	if len(p.Keyframes) > 0 {
		last.Value = p.Keyframes[0].Value
	} else if p.Rate == 0 {
		last.Value = 1
	}
	for _, next := range p.Keyframes {
		if span := next.Time - last.Time; span > 0 && !yield(ramp{last.Time, next.Time, last.Value, (next.Value - last.Value) / span}) {
			return
		}
		last = next
	}
	yield(ramp{last.Time, math.Inf(1), last.Value, 0})
}

// shown returns the seconds shown from the ramp's start to time: the integral of dt/rate.
func (r ramp) shown(time float64) float64 {
	if r.slope == 0 {
		return (time - r.start) / r.rate
	}
	return math.Log1p(r.slope*(time-r.start)/r.rate) / r.slope
}

// At returns the rate at a simulated time.
func (p Playback) At(time float64) (rate float64) {
	for r := range p.ramps {
		rate = r.rate + r.slope*(time-r.start)
		if time < r.end {
			break
		}
	}
	return rate
}

// Shown returns the seconds of video that it takes to reach a simulated time.
func (p Playback) Shown(time float64) (seconds float64) {
	for r := range p.ramps {
		seconds += r.shown(min(time, r.end))
		if time <= r.end {
			break
		}
	}
	return seconds
}

// Simulated returns the simulated time reached after some seconds of video. It is the inverse of Shown.
func (p Playback) Simulated(seconds float64) float64 {
	for r := range p.ramps {
		switch whole := r.shown(r.end); {
		case seconds > whole:
			seconds -= whole
		case r.slope == 0:
			return r.start + r.rate*seconds
		default:
			return r.start + r.rate*math.Expm1(r.slope*seconds)/r.slope
		}
	}
	return math.Inf(1)
}

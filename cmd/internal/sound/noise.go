package sound

import (
	"math"
	"math/rand/v2"
)

const (
	// The bands of noise are half an octave apart, from lowestBand Hz up.
	bands, lowestBand = 14, 90
	bandQuality       = 2.5
	// noiseLag is the time, in seconds, in which a band goes most of the way to a new level.
	noiseLag = 0.008
)

// spectrum is the power of each band of noise.
type spectrum [bands]Frame

// add shares power between the two bands about a pitch.
func (s *spectrum) add(pitch float64, power Frame) {
	place := min(max(2*math.Log2(pitch/lowestBand), 0), bands-1)
	below := min(int(place), bands-2)
	for ear, p := range power {
		s[below][ear] += p * (float64(below+1) - place)
		s[below+1][ear] += p * (place - float64(below))
	}
}

// noise is the sound of all that rolls and slides, as bands whose levels vary.
type noise struct {
	bands  [bands]band
	random rand.PCG
}

type band struct {
	a1, a2, gain  float64
	y1, y2        float64
	level, target Frame // root mean square
}

func newNoise() (n noise) {
	for i := range n.bands {
		pitch := lowestBand * math.Exp2(float64(i)/2)
		r := newResonator(mode{pitch: pitch, decay: bandQuality / (math.Pi * pitch)})
		// y[n] − y[n−2] has a variance of 2/(1 + a2) times the input's, which is a third.
		n.bands[i] = band{a1: r.a1, a2: r.a2, gain: math.Sqrt(1.5 * (1 + r.a2))}
	}
	return n
}

func (n *noise) set(s *spectrum) {
	for i, power := range s {
		n.bands[i].target = Frame{math.Sqrt(power[0]), math.Sqrt(power[1])}
	}
}

func (n *noise) addTo(out *[block]Frame) {
	const follow = 1 / (noiseLag * Rate)
	for k := range n.bands {
		b := &n.bands[k]
		if b.level[0]+b.level[1]+b.target[0]+b.target[1] < silence {
			b.level = Frame{}
			continue
		}
		for i := range out {
			y := b.gain*float64(int64(n.random.Uint64()))/(1<<63) + b.a1*b.y1 + b.a2*b.y2
			for ear := range b.level {
				b.level[ear] += follow * (b.target[ear] - b.level[ear])
				out[i][ear] += b.level[ear] * (y - b.y2)
			}
			b.y1, b.y2 = y, b.y1
		}
	}
}

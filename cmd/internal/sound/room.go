package sound

import "math"

const (
	reverberation = 0.45 // s, in which the room's echo falls by 60 dB
	echoShare     = 0.07
	wallDullness  = 0.45 // the share of the sample before that each reflection is blurred with
)

// room is a small room's echo, as a feedback delay network. Without one, impacts sound like a fault
// in the loudspeaker.
type room struct {
	lines [4]delayLine
}

type delayLine struct {
	samples []float64
	at      int
	keep    float64
	dulled  float64
}

func newRoom() (r room) {
	for i, length := range [...]int{557, 743, 1013, 1327} { // primes, so that echoes do not pile up
		r.lines[i] = delayLine{samples: make([]float64, length), keep: math.Pow(1e-3, float64(length)/(reverberation*Rate))}
	}
	return r
}

func (r *room) echo(sound *[block]Frame) {
	for i := range sound {
		var out [4]float64
		for k := range r.lines {
			l := &r.lines[k]
			l.dulled = flush(wallDullness*l.dulled + (1-wallDullness)*l.keep*l.samples[l.at])
			out[k] = l.dulled
		}
		mirror := (out[0] + out[1] + out[2] + out[3]) / 2 // Householder's reflection keeps the energy
		for k := range r.lines {
			l := &r.lines[k]
			l.samples[l.at] = out[k] - mirror + sound[i][k%2]
			l.at++
			if l.at == len(l.samples) {
				l.at = 0
			}
		}
		sound[i][0] += echoShare * (out[0] - out[3])
		sound[i][1] += echoShare * (out[1] - out[2])
	}
}

// flush ends a decay before it reaches the subnormal numbers, on which arithmetic is slow.
func flush(x float64) float64 {
	if math.Abs(x) < 1e-20 {
		return 0
	}
	return x
}

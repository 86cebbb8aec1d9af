package sound

import "math"

// silence is the amplitude under which a resonator stops: a thirtieth of a 16-bit step.
const silence = 1e-6

// resonator is one mode, for both ears. It is linear, so one serves any number of impacts, and the
// cost of a second of sound hardly grows with their number.
type resonator struct {
	mode
	a1, a2    float64 // y[n] = a1·y[n−1] + a2·y[n−2]
	gain      float64 // the kick that makes it ring with an amplitude of 1
	now, last Frame
	kicks     []kick // of this block, in order
	ringing   bool
}

type kick struct {
	at   int // frames into the block
	size Frame
}

func newResonator(m mode) resonator {
	sin, cos := math.Sincos(2 * math.Pi * m.pitch / Rate)
	keep := math.Exp(-1 / (m.decay * Rate))
	return resonator{mode: m, a1: 2 * keep * cos, a2: -keep * keep, gain: sin}
}

// addTo adds a block of its sound, and reports whether it still rings.
func (r *resonator) addTo(out *[block]Frame) bool {
	from := 0
	for _, k := range r.kicks {
		r.run(out[from:k.at])
		r.now[0], r.now[1], from = r.now[0]+r.gain*k.size[0], r.now[1]+r.gain*k.size[1], k.at
	}
	r.run(out[from:])
	r.kicks = r.kicks[:0]
	r.ringing = math.Abs(r.now[0])+math.Abs(r.now[1])+math.Abs(r.last[0])+math.Abs(r.last[1]) > silence*r.gain
	if !r.ringing {
		r.now, r.last = Frame{}, Frame{}
	}
	return r.ringing
}

func (r *resonator) run(out []Frame) {
	a1, a2 := r.a1, r.a2
	left, right, lastLeft, lastRight := r.now[0], r.now[1], r.last[0], r.last[1]
	for i := range out {
		out[i][0] += left
		out[i][1] += right
		left, lastLeft = a1*left+a2*lastLeft, left
		right, lastRight = a1*right+a2*lastRight, right
	}
	r.now, r.last = Frame{left, right}, Frame{lastLeft, lastRight}
}

// bank holds the resonators of every voice that has sounded.
type bank struct {
	voices  map[voice][]resonator
	ringing []*resonator
}

// blow is what sets a voice ringing.
type blow struct {
	at      int     // frames into the block
	size    Frame   // the amplitude of all its modes together
	contact float64 // s
	place   float64 // where it lands, in radians of the lowest mode's shape
}

// strike shares a blow among a voice's modes. A mode answers less if the contact outlasts its swing,
// or lands near one of its nodes.
func (b *bank) strike(v voice, hit blow) {
	modes := b.voices[v]
	if modes == nil {
		for _, m := range v.modes() {
			modes = append(modes, newResonator(m))
		}
		b.voices[v] = modes
	}
	var shares [8]float64
	total := 0.0
	for i := range modes {
		swings := modes[i].pitch * hit.contact
		shares[i] = modes[i].share / (1 + swings*swings)
		if i > 0 {
			shares[i] *= 0.6 + 0.4*triangleWave(hit.place*modes[i].pitch/v.pitch)
		}
		total += shares[i]
	}
	for i := range modes {
		r := &modes[i]
		r.kicks = append(r.kicks, kick{hit.at, scaled(hit.size, shares[i]/total)})
		if !r.ringing {
			r.ringing, b.ringing = true, append(b.ringing, r)
		}
	}
}

// triangleWave is a cheap cosine.
func triangleWave(radians float64) float64 {
	turns := radians / (2 * math.Pi)
	return 4*math.Abs(turns-math.Floor(turns)-0.5) - 1
}

func (b *bank) addTo(out *[block]Frame) {
	still := b.ringing[:0]
	for _, r := range b.ringing {
		if r.addTo(out) {
			still = append(still, r)
		}
	}
	b.ringing = still
}

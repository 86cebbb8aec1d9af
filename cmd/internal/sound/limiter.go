package sound

import "math"

const (
	// ceiling is the highest peak, 2 dB under full scale, which leaves room for a lossy codec's overshoot.
	ceiling = 0.8
	// loudest is the root mean square that a rush levels off at, and loudnessLag the seconds over which it is measured.
	loudest, loudnessLag = 0.17, 0.25
	// recovery is the seconds in which the gain comes most of the way back after a peak.
	recovery = 0.12
	// rumble is the pitch, in Hz, under which sound is taken out. Many blows add up to a steady push.
	rumble = 35
)

// limiter turns the sound down smoothly where it would be too loud, and never cuts a wave off. It
// looks one block ahead.
type limiter struct {
	offset  Frame   // the rumble
	power   float64 // mean square, of late
	held    [block]Frame
	allowed float64 // the most gain that held can take
	gain    float64 // at the start of held
}

func newLimiter() limiter { return limiter{allowed: 1, gain: 1} }

// exchange takes a block, and gives the one before in its place.
func (l *limiter) exchange(sound *[block]Frame) {
	peak, squares := 0.0, 0.0
	for i := range sound {
		for ear := range l.offset {
			x := sound[i][ear] - l.offset[ear]
			l.offset[ear] += x * (2 * math.Pi * rumble / Rate)
			sound[i][ear], peak, squares = x, max(peak, math.Abs(x)), squares+x*x
		}
	}
	l.offset = Frame{flush(l.offset[0]), flush(l.offset[1])}
	l.power = flush(l.power + (squares/(2*block)-l.power)*block/(loudnessLag*Rate))

	// The gain is under both blocks' limits where they meet, and straight between, so no sample is over.
	allowed := min(1/math.Sqrt(1+l.power/(loudest*loudest)), ceiling/peak)
	end := min(l.allowed, allowed, l.gain*math.Exp(block/(recovery*Rate)))
	for i := range sound {
		sound[i], l.held[i] = scaled(l.held[i], l.gain+(end-l.gain)*float64(i)/block), sound[i]
	}
	l.gain, l.allowed = end, allowed
}

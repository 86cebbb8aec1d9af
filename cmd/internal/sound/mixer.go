package sound

import (
	"math"

	"github.com/carom-sim/carom/render"
	"github.com/go-gl/mathgl/mgl64"
)

// Lead is how many seconds past the last frame that it gives a mixer may have made already.
const Lead = 2.0 * block / Rate

const (
	// noteShare is the part of an impact's sound that goes to a note.
	noteShare = 0.75
	// widestPan is how far to one side the edge of the picture is heard, where 1 is one ear alone.
	widestPan = 0.75
	// nearest is the most that a thing close to the camera is louder than one at its target.
	nearest = 1.4
)

// Mixer turns what an Ear heard into frames. Its clock is the seconds of sound that it has given.
type Mixer struct {
	strikes []placedStrike // yet to sound, in order
	rubs    []placedRubs

	bank    bank
	noise   noise
	room    room
	limiter limiter

	made  int // frames that have gone into the limiter
	given int
	ready [block]Frame
}

type placedStrike struct {
	strike
	frame int
	gain  Frame
}

type placedRubs struct {
	frame int
	spectrum
}

// NewMixer returns a mixer at time 0.
func NewMixer() *Mixer {
	return &Mixer{bank: bank{voices: map[voice][]resonator{}}, noise: newNoise(), room: newRoom(), limiter: newLimiter()}
}

// Viewer says when and from where a run is heard.
type Viewer struct {
	Clock  func(simulated float64) float64 // gives the mixer's time, and never runs backwards
	Camera render.Camera
	Aspect float64 // the picture's width over its height
}

// gain returns how loud a point is in each ear. Their power together does not depend on its side.
func (v *Viewer) gain(point, right mgl64.Vec3, halfWidth float64) Frame {
	offset := point.Sub(v.Camera.Position)
	distance := offset.Len() / v.Camera.Distance()
	if v.Camera.Orthographic {
		distance = 1
	}
	distance = max(distance, 1/nearest)
	side := mgl64.Clamp(offset.Dot(right)/(halfWidth*distance), -1, 1)
	sin, cos := math.Sincos((1 + widestPan*side) * math.Pi / 4)
	if gain := (Frame{cos / distance, sin / distance}); !math.IsNaN(gain[0]) {
		return gain
	}
	return Frame{}
}

// Add schedules what was heard. Whatever is due before the frames already made sounds at once.
func (m *Mixer) Add(h *Heard, v Viewer) {
	right, _, _ := v.Camera.Axes()
	halfWidth := v.Camera.PixelSize(v.Camera.Target, render.Viewport{Height: 1}) * v.Aspect / 2
	frameOf := func(time float64) int { return int(math.Round(v.Clock(time) * Rate)) }
	for _, s := range h.strikes {
		m.strikes = append(m.strikes, placedStrike{s, frameOf(s.time), v.gain(s.point, right, halfWidth)})
	}
	for _, moment := range h.rubs {
		placed := placedRubs{frame: frameOf(moment.time)}
		for _, r := range moment.rubs {
			gain := scaled(v.gain(r.point, right, halfWidth), r.level)
			placed.add(r.pitch, Frame{gain[0] * gain[0], gain[1] * gain[1]})
		}
		m.rubs = append(m.rubs, placed)
	}
}

// Hush stops the sound of rolling and sliding, after all that has been added. What rings goes on.
func (m *Mixer) Hush() { m.rubs = append(m.rubs, placedRubs{}) }

// Time returns the seconds of sound that have been read.
func (m *Mixer) Time() float64 { return float64(m.given) / Rate }

// Read gives the next frames.
func (m *Mixer) Read(frames []Frame) {
	for len(frames) > 0 {
		for m.made <= m.given+block-m.given%block {
			m.makeBlock()
		}
		n := copy(frames, m.ready[m.given%block:])
		frames, m.given = frames[n:], m.given+n
	}
}

func (m *Mixer) makeBlock() {
	at := 0
	for ; len(m.strikes) > 0 && m.strikes[0].frame < m.made+block; m.strikes = m.strikes[1:] {
		at = max(at, m.strikes[0].frame-m.made)
		m.sound(&m.strikes[0], at)
	}
	for ; len(m.rubs) > 0 && m.rubs[0].frame <= m.made; m.rubs = m.rubs[1:] {
		m.noise.set(&m.rubs[0].spectrum)
	}
	m.ready = [block]Frame{}
	m.bank.addTo(&m.ready)
	m.noise.addTo(&m.ready)
	m.room.echo(&m.ready)
	m.limiter.exchange(&m.ready)
	m.made += block
}

// sound shares a strike between the ringing of its two sides and the click of the blow.
func (m *Mixer) sound(s *placedStrike, at int) {
	var shares [2]float64
	left := 1.0
	notes := 0.0
	for _, v := range s.voices {
		if v.form == tuned {
			notes++
		}
	}
	for side, v := range s.voices {
		// A blow that outlasts a swing of the lowest mode hardly rings it: steel on felt only thuds.
		swings := v.pitch * s.contact
		switch {
		case v.form == tuned:
			shares[side] = noteShare / notes
		case notes > 0:
			shares[side] = (1 - noteShare) * v.ring / 2 / math.Hypot(1, swings*swings/4)
		default:
			shares[side] = v.ring / 2 / math.Hypot(1, swings*swings/4)
		}
		left -= shares[side]
		m.bank.strike(v, blow{at, scaled(s.gain, s.level*shares[side]), s.contact, s.place})
	}
	m.bank.strike(voice{form: click, pitch: s.click}, blow{at: at, size: scaled(s.gain, s.level*left)})
}

package sound

import (
	"slices"
	"sync"

	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
)

// mostWaiting bounds the strikes that wait to be taken, during a long seek.
const mostWaiting = 1 << 15

// Live is an Ear for a run on another goroutine, which may be rewound and goes over some stretches
// twice: first as a part of a step, to be shown, and then as a whole one. Each is heard once.
type Live struct {
	mu      sync.Mutex
	ear     *Ear
	waiting Heard
	reached float64 // simulated time
	deaf    bool
}

// NewLive returns one that is listening. Call it before the instance's world has moved.
func NewLive(in *scenes.Instance) *Live { return &Live{ear: NewEar(in), reached: -1} }

// Listen turns it on or off. While off it costs nothing.
func (l *Live) Listen(on bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.deaf = !on
}

// Impact notes an impact.
func (l *Live) Impact(hit rigid.Impact) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.deaf && hit.Time > l.reached {
		l.ear.Impact(hit)
	}
}

// Observe follows the world to the end of a step, or of a part of one.
func (l *Live) Observe(w *rigid.World) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.deaf || w.Time() <= max(l.reached, 0) {
		return
	}
	if len(l.waiting.strikes)+len(l.waiting.rubs) > mostWaiting {
		l.waiting.Reset()
	}
	l.ear.Observe(w, &l.waiting)
	l.reached = w.Time()
}

// Forget is for when the run from a time on has been replaced.
func (l *Live) Forget(from float64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ear.Forget(from)
	l.reached = min(l.reached, from)
}

// JumpTo drops what has not been taken, and listens on from a simulated time.
func (l *Live) JumpTo(time float64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting.Reset()
	l.ear.impacts, l.ear.sounding, l.reached = l.ear.impacts[:0], false, time
	if time == 0 {
		l.reached = -1 // bodies may meet at the very start
	}
}

// Take replaces h with what has been heard up to a simulated time.
func (l *Live) Take(until float64, h *Heard) {
	l.mu.Lock()
	defer l.mu.Unlock()
	h.strikes = takeDue(h.strikes[:0], &l.waiting.strikes, func(s strike) bool { return s.time > until })
	h.rubs = takeDue(h.rubs[:0], &l.waiting.rubs, func(r rubbing) bool { return r.time > until })
}

func takeDue[T any](into []T, from *[]T, early func(T) bool) []T {
	due := slices.IndexFunc(*from, early)
	if due < 0 {
		due = len(*from)
	}
	into = append(into, (*from)[:due]...)
	*from = slices.Delete(*from, 0, due)
	return into
}

// Stretch is a part of a run, as one frame of a picture shows it.
type Stretch struct {
	From, To float64 // simulated time
	Seconds  float64 // that it takes to show
	Camera   render.Camera
	Aspect   float64
}

// Viewer returns the viewer for whom the stretch begins at a time of a mixer.
func (s Stretch) Viewer(start float64) Viewer {
	return Viewer{Camera: s.Camera, Aspect: s.Aspect, Clock: func(time float64) float64 {
		return start + s.Seconds*max(time-s.From, 0)/(s.To-s.From)
	}}
}

// A stream keeps between these many seconds of sound in hand, to ride out frames that come late.
const leastBuffered, mostBuffered = 0.04, 0.25

// Stream is a Mixer that a sound device reads on its own thread. Stretches follow each other with no
// gap while they come in time, so a rhythm does not take on the jitter of the frames.
type Stream struct {
	mu    sync.Mutex
	mixer *Mixer
	next  float64 // the mixer's time at which the last stretch ends
}

// NewStream returns a silent stream.
func NewStream() *Stream { return &Stream{mixer: NewMixer()} }

// Play adds what was heard in a stretch.
func (s *Stream) Play(h *Heard, stretch Stretch) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.mixer.Time()
	if s.next < now+Lead || s.next > now+mostBuffered {
		s.next = now + leastBuffered
	}
	s.mixer.Add(h, stretch.Viewer(s.next))
	s.next += stretch.Seconds
}

// Hush is [Mixer.Hush].
func (s *Stream) Hush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mixer.Hush()
}

// Read is [Mixer.Read].
func (s *Stream) Read(frames []Frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mixer.Read(frames)
}

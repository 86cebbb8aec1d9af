package window

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/carom-sim/carom/cmd/internal/sandbox/timeline"
	"github.com/carom-sim/carom/cmd/internal/sound"
	"github.com/carom-sim/carom/scenes"
)

const (
	// longestStretch is the most seconds shown that time may move by and be heard. More is a jump.
	longestStretch = 0.6
	// ringOut is how long the device stays open after the last sound, so that an idle window does no work.
	ringOut = 8 * time.Second
)

// audio is the sound of the run.
type audio struct {
	chosen *bool // by the user; nil leaves it to the scene
	live   *sound.Live
	heard  sound.Heard
	shown  float64 // the simulated time that has been heard up to
	output output
}

// listen starts on a new run.
func (a *audio) listen(in *scenes.Instance) timeline.Listener {
	a.live, a.shown = sound.NewLive(in), 0
	return a.live
}

// SoundOn reports whether the run is heard: as the user last chose, or else as the scene asks.
func (w *Window) SoundOn() bool {
	if w.audio.chosen != nil {
		return *w.audio.chosen
	}
	return w.Sandbox.Scene().Sound
}

// ToggleSound mutes the sound or turns it on, for this scene and those after it.
func (w *Window) ToggleSound() { w.audio.chosen = new(!w.SoundOn()) }

// hear plays what has happened since the last frame, and gives it to the recording.
func (w *Window) hear() {
	a, s := &w.audio, w.Sandbox
	stretch := sound.Stretch{From: a.shown, To: s.Time(), Camera: w.Rig.Camera, Aspect: w.Viewport().Aspect()}
	stretch.Seconds, a.shown = (stretch.To-stretch.From)/s.Rate(), stretch.To
	a.live.Listen(w.SoundOn())
	jumped := stretch.Seconds < 0 || stretch.Seconds > longestStretch || !w.SoundOn()
	if jumped {
		a.live.JumpTo(stretch.To)
		w.recording.hush()
	} else if stretch.Seconds > 0 {
		a.live.Take(stretch.To, &a.heard)
		w.recording.hear(&a.heard, stretch)
		if s.Behind() {
			stretch.Seconds /= max(s.Pace(), 0.1)
		}
		a.output.play(&a.heard, stretch)
	}
	if stream := a.output.stream.Load(); stream != nil && (jumped || !s.Playing()) {
		stream.Hush()
	}
}

// output keeps a sound device open while there is something to play. Opening one may take long or
// fail, so it is done on another goroutine, and in silence.
type output struct {
	open   func(read func([]sound.Frame)) (close func(), err error)
	idle   time.Duration
	stream atomic.Pointer[sound.Stream] // nil while no device reads it
	wanted chan struct{}
	done   sync.WaitGroup
}

func (o *output) start() {
	o.wanted = make(chan struct{}, 1)
	o.done.Go(func() {
		runtime.LockOSThread() // Windows wants a device closed on the thread that opened it
		defer runtime.UnlockOSThread()
		for range o.wanted {
			o.serve()
		}
	})
}

// serve opens a device, and returns once it has not been wanted for a while.
func (o *output) serve() {
	stream := sound.NewStream()
	if closeDevice, err := o.open(stream.Read); err == nil {
		o.stream.Store(stream)
		defer closeDevice()
		defer o.stream.Store(nil)
	}
	for more := true; more; {
		select {
		case _, more = <-o.wanted:
		case <-time.After(o.idle):
			more = false
		}
	}
}

func (o *output) play(h *sound.Heard, stretch sound.Stretch) {
	select {
	case o.wanted <- struct{}{}:
	default:
	}
	if stream := o.stream.Load(); stream != nil {
		stream.Play(h, stretch)
	}
}

func (o *output) stop() {
	close(o.wanted)
	o.done.Wait()
}

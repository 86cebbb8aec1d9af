package sound

import (
	"math"

	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
)

// Recorder makes a stretch of the sound of a run. It makes all the sound from time 0 and drops what
// comes before the stretch, so stretches join into the very frames of one long recording.
type Recorder struct {
	ear      *Ear
	heard    Heard
	mixer    *Mixer
	playback scenes.Playback
	aspect   float64

	first, end int // frames
	write      func([]Frame) error
	buffer     [4096]Frame
}

// NewRecorder listens to the instance's world, which must not have moved, and gives write the frames
// between two times shown, as they are heard by a picture of some width over height.
func NewRecorder(in *scenes.Instance, from, until, aspect float64, write func([]Frame) error) *Recorder {
	r := &Recorder{
		ear: NewEar(in), mixer: NewMixer(), playback: in.Scene.Playback, aspect: aspect,
		first: int(math.Round(from * Rate)), end: int(math.Round(until * Rate)), write: write,
	}
	in.World.OnImpact(r.ear.Impact)
	return r
}

// Observe follows the world through one more step. Its error is that of write.
func (r *Recorder) Observe(w *rigid.World, camera func() render.Camera) error {
	r.ear.Observe(w, &r.heard)
	if !r.heard.Empty() {
		r.mixer.Add(&r.heard, Viewer{r.playback.Shown, camera(), r.aspect})
		r.heard.Reset()
	}
	return r.writeUntil(r.playback.Shown(w.Time()) - Lead)
}

// Needs returns the simulated time that the run must pass for the sound to be whole.
func (r *Recorder) Needs() float64 { return r.playback.Simulated(float64(r.end+1)/Rate + Lead) }

// Written returns the seconds of sound that write has been given.
func (r *Recorder) Written() float64 { return float64(max(r.mixer.given-r.first, 0)) / Rate }

func (r *Recorder) writeUntil(shown float64) error {
	for end := int(min(shown*Rate, float64(r.end))); r.mixer.given < end; {
		skip := max(r.first-r.mixer.given, 0)
		frames := r.buffer[:min(len(r.buffer), end-r.mixer.given)]
		r.mixer.Read(frames)
		if skip >= len(frames) {
			continue
		}
		if err := r.write(frames[skip:]); err != nil {
			return err
		}
	}
	return nil
}

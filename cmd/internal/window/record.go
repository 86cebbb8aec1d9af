package window

import (
	"fmt"
	"image"

	"github.com/carom-sim/carom/cmd/internal/sandbox"
	"github.com/carom-sim/carom/cmd/internal/sound"
	"github.com/carom-sim/carom/cmd/internal/video"
	"github.com/carom-sim/carom/render"
)

// stillSamples smooths a screenshot's edges and shadows, without a long wait in software.
const stillSamples = 8

// VideoSettings describe the next recording.
type VideoSettings struct {
	Extension string // .mp4, .webm or .gif
	Height    int    // in pixels; the width follows from the shape of the view
	FPS       int
}

// defaultVideo is smaller where it is drawn in software, so that the run does not crawl.
func defaultVideo(software bool) VideoSettings {
	if _, err := video.FindFFmpeg(); err != nil {
		return VideoSettings{".gif", 360, 25}
	}
	if software {
		return VideoSettings{".mp4", 480, 30}
	}
	return VideoSettings{".mp4", 720, 60}
}

// recording is a video being made. It goes by simulated time: the run waits for each frame to be
// drawn, so none is dropped however slow the machine.
type recording struct {
	path    string
	writer  *video.Writer
	size    image.Point
	fps     float64
	frames  int
	owed    float64 // wall time that has passed and has no frame yet
	picture *image.RGBA

	mixer *sound.Mixer // nil for a silent video
	into  float64      // seconds of the next frame that have been heard
}

// hear adds a stretch of the run to the sound that leads up to the next frame. There may be no recording.
func (r *recording) hear(h *sound.Heard, stretch sound.Stretch) {
	if r == nil || r.mixer == nil || r.frames == 0 {
		return
	}
	stretch.Seconds = min(stretch.Seconds, 1/r.fps-r.into) // steps taken while paused have no frames of their own
	r.mixer.Add(h, stretch.Viewer(float64(r.frames-1)/r.fps+r.into))
	r.into += stretch.Seconds
}

func (r *recording) hush() {
	if r != nil && r.mixer != nil {
		r.mixer.Hush()
	}
}

// writeSound writes it up to some seconds of video.
func (r *recording) writeSound(until float64) error {
	if r.mixer == nil {
		return nil
	}
	frames := make([]sound.Frame, max(int((until-r.mixer.Time())*sound.Rate), 0))
	r.mixer.Read(frames)
	return r.writer.AddSound(frames)
}

// Recorded returns the length of the video being made, and false if there is none.
func (w *Window) Recorded() (seconds float64, recording bool) {
	if r := w.recording; r != nil {
		return float64(r.frames) / r.fps, true
	}
	return 0, false
}

// ToggleRecording stops the recording, or starts one in a new file named after the scene.
func (w *Window) ToggleRecording() {
	if w.recording != nil {
		w.StopRecording()
	} else {
		w.startRecording(w.Sandbox.NewPath("", w.Video.Extension))
	}
}

// AskToRecord asks for a file, and starts recording to it.
func (w *Window) AskToRecord() {
	w.Sandbox.RequestPath(sandbox.PathRequest{
		Title: "Record a video", Suggestion: w.Sandbox.NewPath("", w.Video.Extension), Writing: true,
		Extensions: []string{w.Video.Extension}, Done: w.startRecording,
	})
}

// VideoSize returns the size that a recording started now would have. Encoders want it even.
func (w *Window) VideoSize() image.Point {
	const widest = 4.0
	width := float64(w.Video.Height) * min(w.Viewport().Aspect(), widest)
	return image.Pt(max(2*int(width/2+0.5), 2), w.Video.Height)
}

func (w *Window) startRecording(path string) {
	r := &recording{path: path, size: w.VideoSize(), fps: float64(w.Video.FPS), owed: 1 / float64(w.Video.FPS)}
	options := video.Options{Width: r.size.X, Height: r.size.Y, FPS: r.fps}
	if format, _ := video.FormatOf(path); format.HasSound() && w.SoundOn() { // Create reports a bad name
		r.mixer, options.SoundRate = sound.NewMixer(), sound.Rate
	}
	err := w.Sandbox.Protect(path)
	if err == nil {
		r.writer, err = video.Create(path, options)
	}
	if !w.Sandbox.Fail(err) {
		w.recording = r
		w.Sandbox.Play()
	}
}

// StopRecording finishes the video, if one is being made.
func (w *Window) StopRecording() {
	r := w.recording
	switch w.recording = nil; {
	case r == nil:
	case r.frames == 0:
		r.writer.Abort()
		w.Sandbox.Tell("Nothing was recorded, since the scene did not play.")
	case w.Sandbox.Fail(r.writeSound(float64(r.frames) / r.fps)):
		r.writer.Abort()
	case !w.Sandbox.Fail(r.writer.Close()):
		w.Sandbox.Tell(fmt.Sprintf("Recorded %d frames to %s", r.frames, r.path))
	}
}

// record adds the moment shown to the video and moves on by one frame, but no faster than real time.
func (w *Window) record(seconds float64) {
	r := w.recording
	interval := 1 / r.fps
	if r.owed = min(r.owed+seconds, 2*interval); r.owed < interval || !w.Sandbox.Playing() || !w.Sandbox.Arrived() {
		return
	}
	r.owed -= interval
	w.aim()
	var err error
	if r.picture, err = w.photograph(render.Options{Width: r.size.X, Height: r.size.Y}, r.picture); err == nil {
		err = r.writer.Add(r.picture)
	}
	if err == nil {
		r.into, err = 0, r.writeSound(float64(r.frames)/r.fps-sound.Lead)
	}
	if w.Sandbox.Fail(err) {
		r.writer.Abort()
		w.recording = nil
		return
	}
	r.frames++
	w.Sandbox.Advance(interval)
}

// Screenshot saves the scene, without the panels, as a new PNG named after it.
func (w *Window) Screenshot() {
	size, path := w.scenePixels().Size(), w.Sandbox.NewPath("", ".png")
	picture, err := w.photograph(render.Options{Width: size.X, Height: size.Y, Samples: stillSamples}, nil)
	if !w.Sandbox.Fail(err) && !w.Sandbox.Fail(video.WritePNG(path, picture)) {
		w.Sandbox.Tell("Saved " + path)
	}
}

// photograph draws the view for a file: with what the hand does, but with nothing highlighted.
func (w *Window) photograph(o render.Options, into *image.RGBA) (*image.RGBA, error) {
	if w.Quality.Fixed != nil {
		o.Quality = *w.Quality.Fixed
	}
	return w.drawOffscreen(w.compose(nil, w.Sandbox.PlotsInPicture()), o, into)
}

func (w *Window) drawOffscreen(f *render.Frame, o render.Options, into *image.RGBA) (_ *image.RGBA, err error) {
	if w.offscreen == nil {
		if w.offscreen, err = render.New(); err != nil {
			return nil, err
		}
	}
	if err := w.offscreen.Draw(f, o); err != nil {
		return nil, err
	}
	return w.offscreen.Read(into), nil
}

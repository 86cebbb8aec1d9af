// Package window shows a sandbox in a GLFW window: the loop, the input, the camera and recording.
// Panels are not its business; they plug in as an [Overlay].
package window

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"
	"runtime"
	"sync"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/cmd/internal/sandbox"
	"github.com/carom-sim/carom/cmd/internal/sandbox/desk"
	"github.com/carom-sim/carom/cmd/internal/sound"
	"github.com/carom-sim/carom/cmd/internal/speaker"
	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/scenes"
)

// The range of Window.TextSize.
const (
	MinTextSize = 0.75
	MaxTextSize = 2
)

// Options say how to open the window.
type Options struct {
	Size      image.Point // zero for one that suits the screen
	Paused    bool
	Bare      bool // start with no panels, and nothing written on the picture
	Mute      bool
	Overrides []string
	Threads   int
	// NewOverlay makes the panels, with the window's context current. Nil means none.
	NewOverlay func(*Window) (Overlay, error)
}

// Overlay is what is drawn round and over the scene. Points are in window coordinates.
type Overlay interface {
	// Build lays out one frame.
	Build()
	// Draw draws what Build laid out.
	Draw()
	// SceneArea returns the part of the window that is left for the scene.
	SceneArea() image.Rectangle
	// Wants reports whether an event is the overlay's alone, and not the scene's.
	Wants(Event) bool
	// Hear acts on an event. It hears every one.
	Hear(Event)
	// NextChange returns in how many seconds it needs another frame if no input comes, or +Inf.
	NextChange() float64
	// ToggleHelp shows or hides the list of controls.
	ToggleHelp()
	Close()
}

// Window is the open window, as an Overlay sees it.
type Window struct {
	GLFW    *glfw.Window
	Sandbox *sandbox.Sandbox
	Desk    *desk.Desk
	Bare    bool
	// PlotsDocked says that the overlay shows the plots, so the view need not.
	PlotsDocked bool
	// TextSize enlarges text and panels, as for a projector.
	TextSize float64
	Rig      Rig
	Quality  Governor
	Video    VideoSettings

	overlay   Overlay
	picture   picture
	offscreen *render.Renderer // for whatever is not the view; made when first needed
	thumbs    thumbnails
	recording *recording
	audio     audio
	input     input
	pacing    pacing
	title     string
	seen      sandbox.Counts
	quitting  bool

	wakeMu sync.Mutex
	awake  bool // GLFW is running, so it may be woken
}

// Run opens a scene and returns when the window is closed. Call it on the main goroutine.
func Run(ctx context.Context, document *scenes.Document, o Options) (err error) {
	w := &Window{Desk: desk.Default(), Bare: o.Bare}
	w.TextSize = mgl64.Clamp(cmp.Or(w.Desk.Preferences().TextSize, 1), MinTextSize, MaxTextSize)
	// With a thread of the simulation on each of Go's processors, the loop would queue for one after
	// every long call to the driver.
	threads := cmp.Or(o.Threads, runtime.GOMAXPROCS(0))
	runtime.GOMAXPROCS(max(threads+1, runtime.GOMAXPROCS(0)))
	w.Sandbox, err = sandbox.New(document, sandbox.Config{
		Overrides: o.Overrides, Threads: threads, Desk: w.Desk, CanAsk: o.NewOverlay != nil,
		Wake: w.wake, Observe: w.picture.observe, CameraMoved: func() bool { return w.Rig.moved }, Listen: w.audio.listen,
	})
	if err != nil {
		return err
	}
	defer w.Sandbox.Close()
	if w.GLFW, err = openGLFW(o.Size); err != nil {
		return err
	}
	defer glfw.Terminate()
	w.setAwake(true)
	defer w.setAwake(false)
	defer context.AfterFunc(ctx, w.wake)()
	if err := w.furnish(o); err != nil {
		return err
	}
	defer w.close()
	if o.Mute {
		w.audio.chosen = new(false)
	}
	w.audio.output.idle = ringOut
	w.audio.output.open = func(read func([]sound.Frame)) (func(), error) { return speaker.Open(sound.Rate, read) }
	w.audio.output.start()
	defer w.audio.output.stop()
	if !o.Paused {
		w.Sandbox.Play()
	}
	if o.NewOverlay != nil && !o.Bare {
		w.Sandbox.OfferRecovery()
	}
	return w.loop(ctx)
}

func (w *Window) furnish(o Options) (err error) {
	if w.picture.renderer, err = render.New(); err != nil {
		return err
	}
	_, w.Quality.software = w.picture.renderer.Device()
	w.Video = defaultVideo(w.Quality.software)
	w.listen()
	if w.overlay = (noOverlay{w}); o.NewOverlay != nil {
		if w.overlay, err = o.NewOverlay(w); err != nil {
			return err
		}
	}
	w.retitle()
	w.GLFW.Show()
	return nil
}

func (w *Window) close() {
	w.StopRecording()
	if !w.quitting {
		w.Sandbox.Abandon()
	}
	w.thumbs.close()
	w.printNotices()
	w.overlay.Close()
	w.picture.renderer.Close()
	if w.offscreen != nil {
		w.offscreen.Close()
	}
}

// Quit closes the window, once any unsaved edits are settled.
func (w *Window) Quit() { w.Sandbox.Leave(func() { w.quitting = true }) }

// wake ends the loop's wait for events. Any goroutine may call it.
func (w *Window) wake() {
	w.wakeMu.Lock()
	defer w.wakeMu.Unlock()
	if w.awake {
		glfw.PostEmptyEvent()
	}
}

func (w *Window) setAwake(awake bool) {
	w.wakeMu.Lock()
	defer w.wakeMu.Unlock()
	w.awake = awake
}

// retitle names the scene, and with no panels to show it also says what is amiss.
func (w *Window) retitle() {
	title := w.Sandbox.Title()
	if w.Sandbox.Unsaved() {
		title += " *"
	}
	title += " - carom"
	if _, none := w.overlay.(noOverlay); none || w.Bare {
		if w.Sandbox.FileProblem() != nil {
			title += " (the file has mistakes)"
		}
		if status := w.Status(); status != "" {
			title += " (" + status + ")"
		}
	}
	if title != w.title {
		w.title = title
		w.GLFW.SetTitle(title)
	}
}

func (w *Window) printNotices() {
	for _, notice := range w.Sandbox.TakeNotices() {
		fmt.Fprintln(os.Stderr, notice.Text)
	}
}

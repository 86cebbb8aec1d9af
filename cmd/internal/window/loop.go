package window

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"strings"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// longestFrame bounds the seconds that one frame stands for, so that a stall is not made up in a leap.
const longestFrame = 0.25

// pacing is what the loop carries from one frame to the next.
type pacing struct {
	last    time.Time // when the last frame began
	moving  bool
	waiting bool  // for events, so not in a frame
	err     error // ends the loop
}

// loop draws frames while anything changes, and otherwise sleeps.
func (w *Window) loop(ctx context.Context) error {
	p, shortest := &w.pacing, shortestFrame()
	// Windows and macOS keep the thread for as long as an edge is dragged, and ask for frames this way.
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		w.GLFW.SetRefreshCallback(func(*glfw.Window) {
			if p.waiting && p.err == nil {
				p.waiting = false
				w.nextFrame()
				p.waiting = true
			}
		})
	}
	for !w.quitting && p.err == nil && ctx.Err() == nil {
		w.nextFrame()
		time.Sleep(shortest - time.Since(p.last))
		w.waitForEvents()
	}
	return cmp.Or(p.err, ctx.Err())
}

func (w *Window) nextFrame() {
	p := &w.pacing
	now, seconds := time.Now(), 0.0
	if p.moving {
		seconds = min(now.Sub(p.last).Seconds(), longestFrame)
	}
	p.last, p.err = now, w.frame(seconds)
	p.moving = w.Sandbox.Playing() || w.input.flying()
}

// shortestFrame keeps the loop from racing where swapping buffers does not wait for the screen.
func shortestFrame() time.Duration {
	rate := 60
	for _, monitor := range glfw.GetMonitors() {
		if mode := monitor.GetVideoMode(); mode != nil {
			rate = max(rate, mode.RefreshRate)
		}
	}
	return time.Second * 9 / 10 / time.Duration(rate)
}

// visible is false while the window is minimised.
func (w *Window) visible() bool {
	width, height := w.GLFW.GetFramebufferSize()
	return width > 0 && height > 0 && w.GLFW.GetAttrib(glfw.Iconified) == glfw.False
}

// untilNextFrame returns how many seconds the loop may wait for an event. The overlay and the
// picture ask for frames until they have been drawn, which in a hidden window is never.
func untilNextFrame(moving, visible bool, untilChange float64) float64 {
	switch {
	case moving:
		return 0
	case !visible:
		return math.Inf(1)
	}
	return untilChange
}

func (w *Window) waitForEvents() {
	p := &w.pacing
	wait := untilNextFrame(p.moving, w.visible(), min(w.overlay.NextChange(), w.untilRedraw()))
	p.waiting = true
	defer func() { p.waiting = false }()
	switch {
	case wait <= 0 || w.quitting || p.err != nil:
		glfw.PollEvents()
	case math.IsInf(wait, 1):
		glfw.WaitEvents()
	default:
		glfw.WaitEventsTimeout(wait)
	}
}

func (w *Window) frame(seconds float64) error {
	w.Sandbox.Refresh()
	w.catchUp()
	w.hear()
	if w.recording != nil {
		w.record(seconds)
	} else {
		w.Sandbox.Advance(seconds)
	}
	w.handleEvents()
	w.fly(seconds)
	w.aim()
	w.overlay.Build()
	w.catchUp()
	w.hover()
	w.retitle()
	w.drawThumbnail()
	if !w.visible() {
		return nil
	}
	if err := w.drawScene(); err != nil {
		return err
	}
	w.overlay.Draw()
	w.GLFW.SwapBuffers()
	return nil
}

// catchUp follows the sandbox to another scene, or another version of it.
func (w *Window) catchUp() {
	counts := w.Sandbox.Counts()
	if counts.Opened != w.seen.Opened {
		w.StopRecording()
		w.Rig = Rig{}
		w.Quality.restart(w.Sandbox.World().BodyCount())
	} else if counts.Edited != w.seen.Edited {
		w.Rig.taken = true // a default view frames the scene, and would shift with every edit
	}
	w.seen = counts
	w.aim()
}

// Status says what the window is giving up to stay smooth, if anything.
func (w *Window) Status() string {
	var notes []string
	if w.Sandbox.Behind() && w.recording == nil {
		notes = append(notes, fmt.Sprintf("running at %.0f%% of full speed", max(100*w.Sandbox.Pace(), 1)))
	}
	if w.picture.rung > 0 && w.Quality.Fixed == nil {
		notes = append(notes, "drawn in "+ladder[w.picture.rung].name+" to keep up")
	}
	return strings.Join(notes, "; ")
}

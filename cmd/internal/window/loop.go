package window

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// longestFrame bounds the seconds that one frame stands for, so that a stall is not made up in a leap.
const longestFrame = 0.25

// loop draws frames while anything changes, and otherwise sleeps.
func (w *Window) loop(ctx context.Context) error {
	shortest := shortestFrame()
	last, moving := time.Now(), false
	for !w.quitting && ctx.Err() == nil {
		now, seconds := time.Now(), 0.0
		if moving {
			seconds = min(now.Sub(last).Seconds(), longestFrame)
		}
		last = now
		if err := w.frame(seconds); err != nil {
			return err
		}
		moving = w.Sandbox.Playing() || w.input.flying()
		time.Sleep(shortest - time.Since(now))
		w.waitForEvents(moving)
	}
	return ctx.Err()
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

func (w *Window) waitForEvents(moving bool) {
	switch wait := min(w.overlay.NextChange(), w.untilRedraw()); {
	case moving || wait <= 0 || w.quitting:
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
	if width, height := w.GLFW.GetFramebufferSize(); width == 0 || height == 0 {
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
		w.takeCamera() // a default view frames the scene, and would shift with every edit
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

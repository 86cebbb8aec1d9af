package window

import (
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/carom-sim/carom/cmd/internal/glcontext"
	"github.com/carom-sim/carom/cmd/internal/icon"
)

// GLFW must be called from the thread that the program started on.
func init() { runtime.LockOSThread() }

var errNoDisplay = errors.New("there is no display to open a window on. " +
	"To see the scene without one, make a video of it: carom record SCENE -o video.mp4")

// usualSize is in points, and shrinks to fit the screen.
var usualSize = image.Pt(1440, 900)

// openGLFW makes a hidden window whose context is current.
func openGLFW(size image.Point) (*glfw.Window, error) {
	// The binding writes platform errors to the log, in place of returning them.
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	if err := initGLFW(); err != nil {
		return nil, err
	}
	glfw.WindowHintString(glfw.X11ClassName, "carom")
	if size == (image.Point{}) {
		size = fittingSize()
	}
	window, err := glcontext.NewWindow(size.X, size.Y)
	if err != nil {
		glfw.Terminate()
		return nil, fmt.Errorf("the window needs OpenGL 4.1, which the graphics driver does not offer (%v). "+
			"Update the driver, or on Linux draw in software with LIBGL_ALWAYS_SOFTWARE=1", err)
	}
	glfw.SwapInterval(1)
	if runtime.GOOS != "darwin" { // whose windows have no icons
		window.SetIcon([]image.Image{icon.Draw(16), icon.Draw(32), icon.Draw(64)})
	}
	return window, nil
}

func initGLFW() (err error) {
	// With no display Init reports no error, and the next call panics.
	defer func() {
		if recover() != nil {
			err = errNoDisplay
		}
	}()
	if err := glfw.Init(); err != nil {
		return fmt.Errorf("%w (%v)", errNoDisplay, err)
	}
	glfw.DefaultWindowHints()
	return nil
}

func fittingSize() image.Point {
	const screenShare = 0.9
	monitor := glfw.GetPrimaryMonitor()
	if monitor == nil {
		return usualSize
	}
	scale, _ := monitor.GetContentScale()
	if runtime.GOOS == "darwin" || !(scale > 0) {
		scale = 1 // there, window coordinates are points already
	}
	_, _, width, height := monitor.GetWorkarea()
	fit := func(points, room int) int {
		return int(min(float32(points)*scale, screenShare*float32(max(room, 480))))
	}
	return image.Pt(fit(usualSize.X, width), fit(usualSize.Y, height))
}

// PointSize returns how many window coordinates make a point, the unit of text and panels.
func (w *Window) PointSize() float64 {
	scale, _ := w.GLFW.GetContentScale()
	return max(float64(scale)/w.pixelsPerUnit(), 1)
}

// pixelsPerUnit is the number of the framebuffer's pixels in one window coordinate.
func (w *Window) pixelsPerUnit() float64 {
	width, _ := w.GLFW.GetSize()
	pixels, _ := w.GLFW.GetFramebufferSize()
	if width == 0 || pixels == 0 {
		return 1
	}
	return float64(pixels) / float64(width)
}

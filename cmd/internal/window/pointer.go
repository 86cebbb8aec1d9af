package window

import (
	"math"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/cmd/internal/sandbox"
	"github.com/carom-sim/carom/cmd/internal/sandbox/pick"
)

const (
	orbitRate  = 0.006 // radians for each point that the pointer moves
	zoomStep   = 0.87  // of the distance, for each click of the wheel
	orbitSlack = 4     // points that the pointer may stray in a click
)

// freeingKeys turn snapping off while one is held.
var freeingKeys = []glfw.Key{glfw.KeyLeftControl, glfw.KeyRightControl, glfw.KeyLeftAlt, glfw.KeyRightAlt}

// dragKind is what a held button is doing.
type dragKind int

const (
	noDrag dragKind = iota
	mayClick
	orbiting
	panning
	usingTool
)

// input is the state of the mouse and keys, and the events that are yet to be handled.
type input struct {
	events   []Event
	at, down mgl64.Vec2 // the pointer now, and where the button went down
	moved    bool       // since hover last looked
	overBody bool
	strayed  bool        // from where the button went down, by more than a click does
	menu     *mgl64.Vec3 // where in the scene a right click has asked for one
	drag     dragKind
	button   glfw.MouseButton
	held     map[glfw.Key]mgl64.Vec3 // the keys that fly, and their ways
	pressed  *Key                    // the last to go down, if it was for the scene
}

// inScene returns the pointer's place in the scene's part of the window.
func (w *Window) inScene() (x, y float64) {
	corner := w.overlay.SceneArea().Min
	return w.input.at[0] - float64(corner.X), w.input.at[1] - float64(corner.Y)
}

// Pointer returns the mouse as the tools see it. Its pixels are points, so that tools feel alike on
// every screen.
func (w *Window) Pointer() sandbox.Pointer {
	camera, viewport, pointSize := w.Rig.Camera, w.Viewport(), w.PointSize()
	x, y := w.inScene()
	p := sandbox.Pointer{Pixel: w.input.at.Mul(1 / pointSize), Focus: camera.Target}
	p.Ray.Origin, p.Ray.Direction = camera.Ray(x, y, viewport)
	p.Sight = pick.Sight{Ray: p.Ray, PixelSize: func(at mgl64.Vec3) float64 {
		return math.Abs(camera.PixelSize(at, viewport)) * pointSize
	}}
	p.Right, _, p.Forward = camera.Axes()
	p.Free = slices.ContainsFunc(freeingKeys, func(key glfw.Key) bool { return w.GLFW.GetKey(key) == glfw.Press })
	return p
}

// hover tells the tool where the pointer rests.
func (w *Window) hover() {
	in := &w.input
	if in.drag != noDrag || Moved(in.at) == nowhere || w.overlay.Wants(Moved(in.at)) {
		in.overBody = w.Sandbox.Hover(nil)
	} else if in.moved {
		in.overBody = w.Sandbox.Hover(new(w.Pointer()))
	}
	in.moved = false
}

// OverBody reports whether the pointer is on a body that it could take hold of.
func (w *Window) OverBody() bool { return w.input.overBody }

// Dragging reports whether a button that went down in the scene is still held.
func (w *Window) Dragging() bool { return w.input.drag != noDrag }

func (w *Window) pressed(button glfw.MouseButton, mods glfw.ModifierKey) {
	in := &w.input
	if in.drag != noDrag {
		return
	}
	in.button, in.down, in.drag, in.strayed = button, in.at, panning, false
	if button != glfw.MouseButtonLeft {
		return
	}
	p := w.Pointer()
	p.Shift = mods&glfw.ModShift != 0
	in.drag = mayClick
	if w.Sandbox.Press(p) {
		in.drag = usingTool
	}
}

func (w *Window) pointerMoved(to mgl64.Vec2) {
	in := &w.input
	by := to.Sub(in.at)
	in.at, in.moved = to, true
	if in.drag != noDrag && !in.strayed && to.Sub(in.down).Len() > orbitSlack*w.PointSize() {
		in.strayed, by = true, to.Sub(in.down)
	}
	if in.drag == mayClick && in.strayed {
		in.drag = orbiting
	}
	switch in.drag {
	case orbiting:
		by = by.Mul(orbitRate / w.PointSize())
		w.orbit(-by[0], by[1])
	case panning:
		if in.strayed {
			*w.takeCamera() = w.Rig.Camera.Pan(by[0], by[1], w.Viewport())
		}
	case usingTool:
		w.Sandbox.Drag(w.Pointer())
	}
}

func (w *Window) released(button glfw.MouseButton) {
	in := &w.input
	if button != in.button {
		return
	}
	switch in.drag {
	case mayClick:
		w.Sandbox.Click(w.Pointer())
	case usingTool:
		w.Sandbox.Release()
	case panning:
		if button == glfw.MouseButtonRight && !in.strayed && !w.Sandbox.Display().Student {
			in.menu = new(w.Sandbox.Point(w.Pointer()))
		}
	}
	in.drag = noDrag
}

func (w *Window) scrolled(clicks float64) {
	x, y := w.inScene()
	*w.takeCamera() = w.Rig.Camera.Zoom(math.Pow(zoomStep, clicks), x, y, w.Viewport())
}

// TakeMenu returns the place in the scene of a right click since the last call, or nil.
func (w *Window) TakeMenu() *mgl64.Vec3 {
	at := w.input.menu
	w.input.menu = nil
	return at
}

package window

import (
	"math"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"
)

// Event is one of Moved, Button, Scrolled, Key and Typed.
type Event any

// The events.
type (
	// Moved is the pointer's new place, in window coordinates.
	Moved mgl64.Vec2
	// Button is a mouse button going down or up.
	Button struct {
		Button glfw.MouseButton
		Down   bool
		Mods   glfw.ModifierKey
	}
	// Scrolled is clicks of the wheel, away from the user.
	Scrolled float64
	// Key is a key going down or up, or repeating.
	Key struct {
		Place, Printed glfw.Key // where it is on the keyboard, and what the user's layout calls it
		Action         glfw.Action
		Mods           glfw.ModifierKey
	}
	// Typed is a character of text.
	Typed rune
)

// nowhere is the place of a pointer that has left the window.
var nowhere = Moved{-math.MaxFloat32, -math.MaxFloat32}

var buttons = []glfw.MouseButton{glfw.MouseButtonLeft, glfw.MouseButtonRight, glfw.MouseButtonMiddle}

// listen queues events for handleEvents. A func() in the queue is for the window alone.
func (w *Window) listen() {
	in := &w.input
	in.held = map[glfw.Key]mgl64.Vec3{}
	queue := func(e Event) { in.events = append(in.events, e) }
	w.GLFW.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		if last := len(in.events) - 1; last >= 0 {
			if _, moved := in.events[last].(Moved); moved {
				in.events = in.events[:last]
			}
		}
		queue(Moved{x, y})
	})
	w.GLFW.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if !entered && !slices.ContainsFunc(buttons, func(b glfw.MouseButton) bool { return w.GLFW.GetMouseButton(b) == glfw.Press }) {
			queue(nowhere)
		}
	})
	w.GLFW.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		queue(Button{button, action == glfw.Press, mods})
	})
	w.GLFW.SetScrollCallback(func(_ *glfw.Window, _, clicks float64) { queue(Scrolled(clicks)) })
	w.GLFW.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
		queue(Key{key, asPrinted(key), action, mods})
	})
	w.GLFW.SetCharCallback(func(_ *glfw.Window, character rune) { queue(Typed(character)) })
	w.GLFW.SetDropCallback(func(_ *glfw.Window, paths []string) {
		queue(func() { w.Sandbox.Drop(paths[0], w.Pointer()) })
	})
	w.GLFW.SetCloseCallback(func(*glfw.Window) {
		w.GLFW.SetShouldClose(false)
		queue(w.Quit)
	})
	x, y := w.GLFW.GetCursorPos()
	queue(Moved{x, y})
}

// handleEvents gives each event to the overlay, and to the scene if the overlay did not want it.
// Both are up to date before the next, so input means the same however slow the frames are.
func (w *Window) handleEvents() {
	events := w.input.events
	w.input.events = nil
	for _, event := range events {
		forScene := !w.overlay.Wants(event)
		w.overlay.Hear(event)
		switch e := event.(type) {
		case Moved:
			w.pointerMoved(mgl64.Vec2(e))
		case Button:
			if !e.Down {
				w.released(e.Button)
			} else if forScene {
				w.pressed(e.Button, e.Mods)
			}
		case Scrolled:
			if forScene {
				w.scrolled(float64(e))
			}
		case Key:
			switch {
			case e.Action == glfw.Release:
				w.keyed(e)
			case forScene:
				w.input.pressed = &e
				w.keyed(e)
			default:
				w.input.pressed = nil
			}
		case Typed:
			w.typed(rune(e))
		case func():
			e()
		}
		w.catchUp()
	}
}

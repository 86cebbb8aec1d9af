package window

import (
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/cmd/internal/sandbox"
)

const (
	flyRate   = 0.8 // distances to the target in each second
	manySteps = 10  // taken with Shift
)

// flyKeys go by their place on the keyboard: right, up and forward.
var flyKeys = map[glfw.Key]mgl64.Vec3{
	glfw.KeyW: {0, 0, 1}, glfw.KeyS: {0, 0, -1}, glfw.KeyA: {-1, 0, 0},
	glfw.KeyD: {1, 0, 0}, glfw.KeyQ: {0, -1, 0}, glfw.KeyE: {0, 1, 0},
}

// CommandKey names the key that is held for Save and the like, and commandMod is its modifier.
var CommandKey, commandMod = func() (string, glfw.ModifierKey) {
	if runtime.GOOS == "darwin" {
		return "Cmd", glfw.ModSuper
	}
	return "Ctrl", glfw.ModControl
}()

func (in *input) flying() bool { return len(in.held) > 0 }

func (w *Window) fly(seconds float64) {
	for key := range w.input.held {
		by := flyKeys[key].Mul(flyRate * seconds)
		*w.takeCamera() = w.Rig.Camera.Fly(by[0], by[1], by[2])
	}
}

func (w *Window) keyed(key Key) {
	_, flies := flyKeys[key.Place]
	shift, repeated := key.Mods&glfw.ModShift != 0, key.Action == glfw.Repeat
	switch {
	case key.Action == glfw.Release:
		delete(w.input.held, key.Place)
	case key.Mods&commandMod != 0:
		w.command(key.Printed, shift, repeated)
	case flies && !repeated:
		w.input.held[key.Place] = true
	default:
		w.plainKey(key.Printed, shift, repeated)
	}
}

// asPrinted returns the key by what the user's layout prints on it, so that Ctrl+Z is Ctrl+Z in France.
func asPrinted(key glfw.Key, scancode int) glfw.Key {
	if key < glfw.KeyApostrophe || key > glfw.KeyGraveAccent || key >= glfw.Key0 && key <= glfw.Key9 {
		return key
	}
	switch name := glfw.GetKeyName(key, scancode); {
	case len(name) != 1:
	case name[0] >= 'a' && name[0] <= 'z':
		return glfw.KeyA + glfw.Key(name[0]-'a')
	case name == "," || name == ".":
		return glfw.Key(name[0])
	}
	return key
}

func (w *Window) command(key glfw.Key, shift, repeated bool) {
	switch s := w.Sandbox; {
	case key == glfw.KeyY, key == glfw.KeyZ && shift:
		s.Redo()
	case key == glfw.KeyZ:
		s.Undo()
	case repeated:
	case key == glfw.KeyS && shift:
		s.SaveAs()
	case key == glfw.KeyS:
		s.Save()
	case key == glfw.KeyO:
		s.AskToOpen()
	case key == glfw.KeyN:
		s.OpenEmpty()
	case key == glfw.KeyD:
		s.Duplicate()
	case key == glfw.KeyQ:
		w.Quit()
	}
}

func (w *Window) plainKey(key glfw.Key, shift, repeated bool) {
	steps := 1
	if shift {
		steps = manySteps
	}
	switch s := w.Sandbox; {
	case key == glfw.KeyPeriod:
		s.Step(steps)
	case key == glfw.KeyComma:
		s.Step(-steps)
	case repeated:
	case key == glfw.KeySpace:
		s.TogglePlay()
	case key == glfw.KeyR:
		s.Restart()
	case key == glfw.KeyI:
		s.PlayToImpact()
	case key == glfw.KeyF:
		w.Frame()
	case key == glfw.KeyHome:
		w.ResetCamera()
	case key == glfw.KeyDelete, key == glfw.KeyBackspace:
		s.Delete()
	case key == glfw.KeyEscape:
		w.backOut()
	case key >= glfw.Key0 && key <= glfw.Key9:
		s.SetTool(sandbox.Tool((key - glfw.Key0 + 9) % 10)) // in the order of the keys, 1 to 0
	case key == glfw.KeyTab:
		w.Bare = !w.Bare
	case key == glfw.KeyF1:
		w.overlay.ToggleHelp()
	case key == glfw.KeyF9:
		w.ToggleRecording()
	case key == glfw.KeyF12:
		w.Screenshot()
	}
}

// backOut gives up the gesture, or else the tool, or else the selection.
func (w *Window) backOut() {
	switch s := w.Sandbox; {
	case s.Cancel():
	case s.Tool() != sandbox.HandTool:
		s.SetTool(sandbox.HandTool)
	default:
		s.Select(sandbox.Selection{})
	}
}

// Control is one line of the help.
type Control struct{ Input, Does string }

// ControlGroup is a heading of the help, and its lines.
type ControlGroup struct {
	Title    string
	Controls []Control
}

// Controls lists what the mouse and the keys do.
func Controls() []ControlGroup {
	return []ControlGroup{
		{"Look", []Control{
			{"Left drag", "Orbit"}, {"Right or middle drag", "Pan"}, {"Wheel", "Zoom toward the pointer"},
			{"W A S D, Q E", "Fly; down and up"}, {"F", "Frame the selection, or everything"},
			{"Home", "Back to the scene's camera"}, {"Tab", "Hide or show the panels"}, {"F1", "This help"},
		}},
		{"Touch", []Control{
			{"Click", "Select"}, {"Drag a ball, paused", "Move it"}, {"Drag a ball, playing", "Pull it; let go to throw"},
			{"Shift + drag a ball", "Strike it with a cue"}, {"Ctrl or Alt + drag", "No snapping"}, {"1 to 0", "Choose a tool"},
			{"Esc", "Cancel; put the tool down; deselect"}, {"Delete", "Delete"}, {CommandKey + "+D", "Duplicate"},
		}},
		{"Time", []Control{
			{"Space", "Play or pause"}, {". and ,", "Step on and back; ten with Shift"},
			{"I", "Play to the next impact"}, {"R", "Restart"},
			{"F9", "Start or stop recording"}, {"F12", "Take a screenshot"},
		}},
		{"Files", []Control{
			{CommandKey + "+N", "New scene"}, {CommandKey + "+O, or drop a file", "Open"},
			{CommandKey + "+S", "Save; with Shift, save as"}, {CommandKey + "+Z", "Undo"}, {CommandKey + "+Y", "Redo"},
			{CommandKey + "+Q", "Quit"},
		}},
	}
}

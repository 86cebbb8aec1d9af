package window

import (
	"image"
	"math"
)

// noOverlay stands in where the program is built without panels. Notices go to the terminal.
type noOverlay struct{ w *Window }

func (n noOverlay) Build()            { n.w.printNotices() }
func (noOverlay) Draw()               {}
func (noOverlay) Wants(Event) bool    { return false }
func (noOverlay) Hear(Event)          {}
func (noOverlay) NextChange() float64 { return math.Inf(1) }
func (noOverlay) Close()              {}

func (n noOverlay) SceneArea() image.Rectangle {
	return image.Rectangle{Max: image.Pt(n.w.GLFW.GetSize())}
}

func (n noOverlay) ToggleHelp() {
	for _, group := range Controls() {
		for _, control := range group.Controls {
			n.w.Sandbox.Tell(control.Input + ": " + control.Does)
		}
	}
}

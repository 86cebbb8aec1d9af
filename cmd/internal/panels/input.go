//go:build !nopanels && !(linux && arm64)

package panels

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/carom-sim/carom/cmd/internal/window"
)

// The panels feed ImGui themselves, one event at a time. Its own backend for GLFW spreads input
// over frames, which with slow frames leaves it judging a click by where the pointer once was.

// keys are those that text boxes and dialogs use.
var keys = map[glfw.Key]imgui.Key{
	glfw.KeyLeft: imgui.KeyLeftArrow, glfw.KeyRight: imgui.KeyRightArrow, glfw.KeyUp: imgui.KeyUpArrow,
	glfw.KeyDown: imgui.KeyDownArrow, glfw.KeyHome: imgui.KeyHome, glfw.KeyEnd: imgui.KeyEnd,
	glfw.KeyDelete: imgui.KeyDelete, glfw.KeyBackspace: imgui.KeyBackspace, glfw.KeyEscape: imgui.KeyEscape,
	glfw.KeyEnter: imgui.KeyEnter, glfw.KeyKPEnter: imgui.KeyEnter, glfw.KeyTab: imgui.KeyEnter,
	glfw.KeyA: imgui.KeyA, glfw.KeyC: imgui.KeyC, glfw.KeyV: imgui.KeyV, glfw.KeyX: imgui.KeyX,
	glfw.KeyY: imgui.KeyY, glfw.KeyZ: imgui.KeyZ,
}

var modifiers = map[glfw.ModifierKey]imgui.Key{
	glfw.ModControl: imgui.ModCtrl, glfw.ModShift: imgui.ModShift, glfw.ModAlt: imgui.ModAlt, glfw.ModSuper: imgui.ModSuper,
}

var cursorShapes = map[imgui.MouseCursor]glfw.StandardCursor{
	imgui.MouseCursorTextInput: glfw.IBeamCursor, imgui.MouseCursorResizeEW: glfw.HResizeCursor, imgui.MouseCursorHand: glfw.HandCursor,
	imgui.MouseCursorResizeNS: glfw.VResizeCursor,
}

// platform is ImGui's link to the window.
type platform struct {
	window  *glfw.Window
	builtAt time.Time
	cursors map[imgui.MouseCursor]*glfw.Cursor
	cursor  imgui.MouseCursor
}

func newPlatform(w *glfw.Window) *platform {
	p := &platform{window: w, builtAt: time.Now(), cursors: map[imgui.MouseCursor]*glfw.Cursor{}}
	for cursor, shape := range cursorShapes {
		p.cursors[cursor] = glfw.CreateStandardCursor(shape)
	}
	imgui.CurrentIO().SetConfigInputTrickleEventQueue(false)
	imgui.CurrentPlatformIO().SetClipboardHandler(p)
	return p
}

func (p *platform) GetClipboard() string     { return glfw.GetClipboardString() }
func (p *platform) SetClipboard(text string) { glfw.SetClipboardString(text) }

func (p *platform) newFrame(size imgui.Vec2) {
	io, now := imgui.CurrentIO(), time.Now()
	io.SetDisplaySize(size)
	if width, height := p.window.GetFramebufferSize(); size.X > 0 && size.Y > 0 {
		io.SetDisplayFramebufferScale(vec(float32(width)/size.X, float32(height)/size.Y))
	}
	io.SetDeltaTime(max(float32(now.Sub(p.builtAt).Seconds()), 1e-6))
	p.builtAt = now
}

func (p *platform) showCursor() {
	if cursor := imgui.CurrentMouseCursor(); cursor != p.cursor {
		p.cursor = cursor
		p.window.SetCursor(p.cursors[cursor])
	}
}

func (p *panels) Wants(event window.Event) bool {
	key, isKey := event.(window.Key)
	switch {
	case !isKey:
		return imgui.CurrentIO().WantCaptureMouse() || p.gizmo.hot
	case key.Place == glfw.KeyF9 || key.Place == glfw.KeyF12:
		return false
	case key.Place == glfw.KeyEscape && (p.sheet != noSheet || isMenuOpen()):
		return true
	}
	return imgui.CurrentIO().WantTextInput() || p.s.Question() != nil || p.s.PathRequest() != nil
}

func isMenuOpen() bool { return imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) }

func (p *panels) Hear(event window.Event) {
	if p.heedMenu() { // it opens at the pointer, which this event may move
		for range 1 + settleFrames {
			p.Build()
		}
	}
	io := imgui.CurrentIO()
	builds := 1
	switch e := event.(type) {
	case window.Moved:
		io.AddMousePosEvent(float32(e[0]), float32(e[1]))
	case window.Scrolled:
		io.AddMouseWheelEvent(0, float32(e))
	case window.Typed:
		io.AddInputCharacter(uint32(e))
	case window.Button:
		if e.Button > glfw.MouseButtonMiddle {
			return
		}
		hearModifiers(e.Mods)
		io.AddMouseButtonEvent(int32(e.Button), e.Down)
		builds += settleFrames
	case window.Key:
		p.hearKey(e)
		builds += settleFrames
	}
	p.unsettled, p.inputAt = settleFrames, imgui.Time()
	for range builds {
		p.Build()
	}
}

// hearKey taps a key at once, so that it is the system that repeats it and a slow frame cannot.
func (p *panels) hearKey(e window.Key) {
	key, used := keys[e.Printed]
	if !used || e.Action == glfw.Release || e.Printed == glfw.KeyTab && p.number.typing == 0 {
		hearModifiers(0) // left over from a click, they would make ImGui ignore typing
		return
	}
	hearModifiers(e.Mods)
	imgui.CurrentIO().AddKeyEvent(key, true)
	p.Build()
	imgui.CurrentIO().AddKeyEvent(key, false)
	hearModifiers(0)
}

func hearModifiers(held glfw.ModifierKey) {
	for modifier, key := range modifiers {
		imgui.CurrentIO().AddKeyEvent(key, held&modifier != 0)
	}
}

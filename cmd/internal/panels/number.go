//go:build !nopanels && !(linux && arm64)

package panels

import (
	"math"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/cmd/internal/sandbox"
)

// scrubEms is how far the pointer goes to change a number by its scale, or to multiply it by e.
const scrubEms = 10

// numberState is that of the one box that is being dragged or typed in.
type numberState struct {
	scrubbing imgui.ID
	from      numberBox // as it was when the drag began
	typing    imgui.ID
	focused   bool
	shown     bool // the box that is typed in, in this frame
	typed     string
}

// numberBox is a number that a drag changes and a click lets one type.
type numberBox struct {
	value     float64
	unit      string
	low, high float64
	scale     float64    // of a change that matters; 0 makes a drag multiply
	whole     bool       // it is an integer
	implied   bool       // the scene leaves it out
	stripe    imgui.Vec4 // the colour of its axis
	vector    mgl64.Vec3 // that it is a part of
}

// drawNumber returns a float64 while the box is dragged, text once it has been typed in, or else nil.
func (p *panels) drawNumber(name string, box numberBox, width float32) any {
	state, id := &p.number, imgui.IDStr(name)
	if state.typing == id {
		return p.typeNumber(name, box, width)
	}
	clicked := imgui.InvisibleButton(name, vec(max(width, 1), imgui.FrameHeight()))
	p.paintNumber(box)
	switch {
	case imgui.IsItemActive() && imgui.IsMouseDragging(imgui.MouseButtonLeft):
		if state.scrubbing != id {
			state.scrubbing, state.from = id, box
			p.s.BeginDrag()
		} else if imgui.CurrentIO().MouseDelta().X == 0 {
			return nil
		}
		if value := state.from.scrubbed(float64(imgui.MouseDragDelta().X / (scrubEms * p.em))); value != box.value {
			return value
		}
	case clicked && state.scrubbing != id:
		state.typing, state.focused, state.shown, state.typed = id, false, true, box.digits()
	}
	return nil
}

// endLost ends a drag once the button is up, and typing once its box is no longer shown.
func (n *numberState) endLost(s *sandbox.Sandbox) {
	if n.scrubbing != 0 && !imgui.IsAnyMouseDown() {
		n.scrubbing = 0
		s.EndGroup()
	}
	if !n.shown {
		n.typing = 0
	}
	n.shown = false
}

func (b numberBox) digits() string {
	if b.implied && b.value == 0 {
		return ""
	}
	return strconv.FormatFloat(b.value, 'g', 12, 64)
}

func (b numberBox) scrubbed(by float64) float64 {
	value := sandbox.Significant(b.value*math.Exp(by), 2)
	if b.scale > 0 {
		value = sandbox.RoundTo(b.value+by*b.scale, b.scale/100)
	}
	if b.whole {
		value = math.Round(value)
	}
	return mgl64.Clamp(value, b.low, b.high)
}

func (p *panels) paintNumber(box numberBox) {
	low, high, list := imgui.ItemRectMin(), imgui.ItemRectMax(), imgui.WindowDrawList()
	back, color := well, ink
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		back = wellHover
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
	}
	list.AddRectFilledV(low, high, packed(back), 0.3*p.em, 0)
	list.AddRectFilled(low.Add(vec(0, 0.3*p.em)), vec(low.X+0.14*p.em, high.Y-0.3*p.em), packed(box.stripe))
	label := fitted(box.value, 5, high.X-low.X-0.6*p.em-textWidth(box.unit))
	if box.implied {
		color = muted
		if box.value == 0 {
			label, box.unit = "default", ""
		}
	}
	at := vec(low.X+0.45*p.em, (low.Y+high.Y)/2)
	textAt(at, label, color)
	textAt(at.Add(vec(textWidth(label+" "), 0)), box.unit, muted)
}

func (p *panels) typeNumber(name string, box numberBox, width float32) any {
	state := &p.number
	state.shown = true
	if !state.focused {
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(width)
	imgui.InputTextWithHint("##"+name, "", &state.typed, imgui.InputTextFlagsAutoSelectAll, nil)
	if imgui.IsItemActive() {
		state.focused = true
		return nil
	}
	if !state.focused {
		return nil
	}
	state.typing = 0
	if state.typed == box.digits() {
		return nil
	}
	return strings.TrimSpace(state.typed)
}

// fitted writes a number with as many digits, up to a limit, as fit in a width.
func fitted(value float64, digits int, width float32) (s string) {
	if value == 0 {
		return "0"
	}
	for ; digits > 0; digits-- {
		s = strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(value, 'g', digits, 64))
		if textWidth(s) <= width {
			break
		}
		if mgl64.Abs(value) < 0.01 { // where an exponent is shorter than the zeros
			s = strings.Replace(strconv.FormatFloat(value, 'e', digits-1, 64), "e-0", "e-", 1)
			if textWidth(s) <= width {
				break
			}
		}
	}
	return s
}

//go:build !nopanels && !(linux && arm64)

package panels

import (
	"slices"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/carom-sim/carom/cmd/internal/sandbox"
)

const (
	toastTime = 5 * time.Second // and twice that for a failure
	maxToasts = 3
	maxLines  = 12 // of a file's mistakes
)

// toast is a notice that is showing.
type toast struct {
	sandbox.Notice
	until time.Time
}

func (t toast) secondsLeft() float64 { return time.Until(t.until).Seconds() }

// drawToasts shows notices over the top of the scene, below any mistakes in its file.
func (p *panels) drawToasts() {
	for _, notice := range p.s.TakeNotices() {
		lasts := toastTime
		if notice.Failed {
			lasts *= 2
		}
		p.toasts = slices.DeleteFunc(p.toasts, func(t toast) bool { return t.Notice == notice })
		p.toasts = append(p.toasts[max(len(p.toasts)+1-maxToasts, 0):], toast{notice, time.Now().Add(lasts)})
	}
	p.toasts = slices.DeleteFunc(p.toasts, func(t toast) bool { return t.secondsLeft() <= 0 })
	top := float32(p.scene.Min.Y) + 0.8*p.em
	if problem := p.s.FileProblem(); problem != nil {
		top = p.drawToast("The file cannot be shown as it is now, so this is its last good version.\n"+problem.Error(), danger, top)
	}
	for _, toast := range p.toasts {
		switch {
		case toast.Failed:
			top = p.drawToast(toast.Text, danger, top)
		case !p.w.Bare && !isMenuOpen():
			top = p.drawToast(toast.Text, translucent(ink, 0.92), top)
		}
	}
}

// drawToast returns where the next one goes.
func (p *panels) drawToast(message string, color imgui.Vec4, top float32) float32 {
	padding, wrap := vec(0.9*p.em, 0.55*p.em), max(min(50*p.em, float32(p.scene.Dx())-4*p.em), 10*p.em)
	lines := wrapped(message, wrap, textWidth)
	if len(lines) > maxLines {
		lines = append(lines[:maxLines], "…")
	}
	message = strings.Join(lines, "\n")
	size := imgui.CalcTextSize(message).Add(padding.Mul(2))
	low := vec(float32(p.scene.Min.X+p.scene.Max.X-int(size.X))/2, top)
	list := imgui.ForegroundDrawListViewportPtr()
	list.AddRectFilledV(low, low.Add(size), packed(color), 0.5*p.em, 0)
	list.AddTextVec2(low.Add(padding), packed(white), message)
	return top + size.Y + 0.4*p.em
}

//go:build !nopanels && !(linux && arm64)

package panels

import (
	"errors"
	"image"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/impl/opengl3"
	"github.com/AllenDang/cimgui-go/implot"

	"github.com/carom-sim/carom/cmd/internal/sandbox"
	"github.com/carom-sim/carom/cmd/internal/window"
)

// Included reports whether this build has panels.
const Included = true

// Sizes are in ems, so that everything grows with the text.
const (
	topHeight    = 2.9
	bottomHeight = 4.3
	toolsWidth   = 4.1
	sideWidth    = 24.5
	plotsHeight  = 17 // at first
	// leastScene is the width that the side panel must leave for the scene, or it starts closed.
	leastScene = 28
)

const (
	// settleFrames follow each input, since ImGui sizes some things from the frame before.
	settleFrames = 2
	tooltipDelay = 0.35 // s
)

type panels struct {
	w *window.Window
	s *sandbox.Sandbox

	platform *platform
	theme
	size      imgui.Vec2
	scene     image.Rectangle
	unsettled int     // frames still to draw
	inputAt   float64 // ImGui's time of the last input

	side     side
	plots    plots
	sheet    sheet
	gallery  gallery
	browser  browser
	gizmo    gizmo
	number   numberState
	menu     menu
	toasts   []toast
	menuLeft float32 // where the file menu opens
}

// New makes the panels of a window whose context is current.
func New(w *window.Window) (window.Overlay, error) {
	imgui.CreateContext()
	implot.CreateContext()
	io := imgui.CurrentIO()
	io.SetIniFilename("")
	io.SetConfigInputTextCursorBlink(false) // a blink would keep a paused window awake
	if !opengl3.InitV("#version 410 core") {
		return nil, errors.New("the panels cannot be drawn with this graphics driver")
	}
	p := &panels{w: w, s: w.Sandbox, platform: newPlatform(w.GLFW), unsettled: settleFrames}
	p.plots = plots{height: plotsHeight, views: map[chartKey]*chartView{}}
	p.loadFonts()
	setColors()
	p.fit()
	p.side.open = p.size.X > p.em*(toolsWidth+sideWidth+leastScene)
	p.layOut()
	return p, nil
}

func (p *panels) Close() {
	opengl3.Shutdown()
	implot.DestroyContext()
	imgui.DestroyContext()
}

// isStudent reports whether to show only what the scene's author chose.
func (p *panels) isStudent() bool { return p.s.Display().Student }

func (p *panels) SceneArea() image.Rectangle { return p.scene }

func (p *panels) Draw() {
	opengl3.RenderDrawData(imgui.CurrentDrawData())
	p.platform.showCursor()
	p.unsettled = max(p.unsettled-1, 0)
}

func (p *panels) NextChange() float64 {
	if p.unsettled > 0 {
		return 0
	}
	next := math.Inf(1)
	if since := imgui.Time() - p.inputAt; since < 2*tooltipDelay && imgui.CurrentIO().WantCaptureMouse() {
		next = tooltipDelay / 2
	}
	for _, toast := range p.toasts {
		next = min(next, toast.secondsLeft())
	}
	return next
}

func (p *panels) Build() {
	p.fit()
	opengl3.NewFrame()
	p.platform.newFrame(p.size)
	imgui.NewFrame()
	if imgui.IsKeyPressedBool(imgui.KeyEscape) && isMenuOpen() {
		imgui.InternalClosePopupToLevel(0, true)
	}
	p.layOut()
	p.drawGizmo()
	if p.w.OverBody() {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	if !p.w.Bare {
		p.drawDocks()
		p.drawMenu()
		p.drawRepeat()
	}
	p.number.endLost(p.s)
	p.drawSheets()
	p.drawToasts()
	imgui.Render()
}

// fit follows the window's size, the screen's scale and the user's choice of text size.
func (p *panels) fit() {
	width, height := p.w.GLFW.GetSize()
	if size := vec(float32(width), float32(height)); size != p.size {
		p.size, p.unsettled = size, settleFrames+1
	}
	p.setScale(float32(p.w.PointSize() * p.w.TextSize))
}

// layOut decides what the docked panels leave for the scene.
func (p *panels) layOut() {
	p.scene = image.Rect(0, 0, int(p.size.X), int(p.size.Y))
	if p.w.Bare {
		return
	}
	p.scene.Min = image.Pt(int(toolsWidth*p.em), int(topHeight*p.em))
	if p.isStudent() {
		p.scene.Min.X = 0
	}
	p.scene.Max.Y -= int(bottomHeight * p.em)
	if p.side.open || p.isStudent() {
		p.scene.Max.X -= int(sideWidth * p.em)
	}
	p.w.PlotsDocked = len(p.s.Display().Plots) > 0 && (p.plots.open || p.isStudent())
	if p.w.PlotsDocked {
		const mostForPlots = 0.75 // of the height
		p.scene.Max.Y -= int(min(p.plots.height*p.em, mostForPlots*float32(p.scene.Dy())))
	}
	p.scene.Max = image.Pt(max(p.scene.Max.X, p.scene.Min.X), max(p.scene.Max.Y, p.scene.Min.Y))
}

func (p *panels) drawDocks() {
	low, high := pointVec(p.scene.Min), pointVec(p.scene.Max)
	bottom := p.size.Y - float32(int(bottomHeight*p.em))
	bar := vec(0.5*p.em, 0.4*p.em)
	dock("top", vec(0, 0), vec(p.size.X, low.Y), bar, fixed, p.drawTopBar)
	if !p.isStudent() {
		dock("tools", vec(0, low.Y), vec(low.X, bottom), vec(0.25*p.em, 0.4*p.em), fixed, p.drawTools)
	}
	dock("time", vec(0, bottom), p.size, bar, fixed, p.drawTimeBar)
	if high.X < p.size.X {
		dock("side", vec(high.X, low.Y), vec(p.size.X, bottom), vec(0.75*p.em, 0.5*p.em), fixed, p.drawSide)
	}
	if high.Y < bottom {
		dock("plots", vec(low.X, high.Y), vec(high.X, bottom), bar, fixed, p.drawPlots)
	}
}

const (
	plain = imgui.WindowFlagsNoTitleBar | imgui.WindowFlagsNoResize | imgui.WindowFlagsNoMove |
		imgui.WindowFlagsNoSavedSettings | imgui.WindowFlagsNoNav | imgui.WindowFlagsNoScrollbar | imgui.WindowFlagsNoScrollWithMouse
	fixed = plain | imgui.WindowFlagsNoBringToFrontOnFocus
)

// dock draws a panel between two corners.
func dock(name string, low, high, padding imgui.Vec2, flags imgui.WindowFlags, draw func()) {
	imgui.SetNextWindowPos(low)
	imgui.SetNextWindowSize(high.Sub(low))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, padding)
	visible := imgui.BeginV(name, nil, flags)
	imgui.PopStyleVar()
	if visible {
		draw()
	}
	imgui.End()
}

func vec(x, y float32) imgui.Vec2       { return imgui.Vec2{X: x, Y: y} }
func pointVec(p image.Point) imgui.Vec2 { return vec(float32(p.X), float32(p.Y)) }

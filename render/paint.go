package render

import (
	"image"
	"image/color"
	"math"

	"github.com/carom-sim/carom/render/internal/canvas"
	"github.com/go-gl/mathgl/mgl64"
)

// Sizes of what lies over the picture, in points.
const (
	margin      = 20
	padding     = 10
	cornerSize  = 7
	titleSize   = 26
	clockSize   = 19
	textSize    = 14
	smallSize   = 12
	lineWidth   = 2
	arrowWidth  = 3.2
	arrowHead   = 14
	legendWidth = 190
	mostRings   = 64 // of a selection; more would be clutter
)

func (l Line) width() float64 {
	if l.Width > 0 {
		return float64(l.Width)
	}
	return lineWidth
}

// painter lays out the flat parts of a frame.
type painter struct {
	*canvas.Canvas
	frame             *Frame
	view              Viewport
	point             float64 // in pixels
	ink, faint, paper color.NRGBA
	written           []canvas.Rect // where the overlay and the labels are so far
}

func newPainter(c *canvas.Canvas, f *Frame, size image.Point, scale float64) *painter {
	p := &painter{Canvas: c, frame: f, view: Viewport{float64(size.X), float64(size.Y)}, point: scale}
	p.ink, p.faint, p.paper = color.NRGBA{30, 35, 45, 255}, color.NRGBA{95, 103, 117, 255}, color.NRGBA{255, 255, 255, 215}
	if f.Studio.Dark() {
		p.ink, p.faint, p.paper = color.NRGBA{236, 239, 244, 255}, color.NRGBA{160, 168, 182, 255}, color.NRGBA{24, 27, 34, 215}
	}
	return p
}

func (p *painter) paint() {
	if p.frame.Overlay.Scale {
		p.scale()
	}
	for _, line := range p.frame.Lines {
		if !line.OnTop {
			continue
		}
		if from, to, ok := p.projectSegment(line.From, line.To); ok {
			p.Line(from, to, line.width()*p.point, line.Color)
		}
	}
	p.selection()
	for _, arrow := range p.frame.Arrows {
		p.arrow(arrow)
	}
	for _, mark := range p.frame.Marks {
		p.mark(mark)
	}
	p.overlay(p.frame.Overlay)
	p.labels()
}

// project returns where a sphere shows, and its radius in pixels.
func (p *painter) project(center mgl64.Vec3, radius float64) (at canvas.Point, size float64, ok bool) {
	camera := p.frame.Camera
	at.X, at.Y, ok = camera.Project(center, p.view)
	size = radius / camera.PixelSize(center, p.view)
	if sine := radius / center.Sub(camera.Position).Len(); !camera.Orthographic {
		size /= math.Sqrt(1 - sine*sine)
	}
	return at, size, ok && size < p.view.Width+p.view.Height
}

// projectSegment cuts off what lies behind the camera.
func (p *painter) projectSegment(a, b mgl64.Vec3) (from, to canvas.Point, ok bool) {
	camera := p.frame.Camera
	least := nearest * camera.PixelSize(camera.Target, p.view)
	sizeA, sizeB := camera.PixelSize(a, p.view), camera.PixelSize(b, p.view)
	if cut := a.Add(b.Sub(a).Mul((least - sizeA) / (sizeB - sizeA))); sizeA < least {
		a = cut
	} else if sizeB < least {
		b = cut
	}
	from.X, from.Y, _ = camera.Project(a, p.view)
	to.X, to.Y, _ = camera.Project(b, p.view)
	return from, to, max(sizeA, sizeB) > least
}

func (p *painter) selection() {
	rings := 0
	for i := range p.frame.Spheres {
		if sphere := &p.frame.Spheres[i]; sphere.Selected && rings < mostRings {
			p.mark(Mark{Kind: Ring, Position: sphere.Center, Radius: sphere.Radius, Color: highlight})
			rings++
		}
	}
}

// arrow has a pale or dark rim, so that it reads on any colour. A short one shrinks as a whole.
func (p *painter) arrow(a Arrow) {
	from, to, ok := p.projectSegment(a.From, a.To)
	length := math.Hypot(to.X-from.X, to.Y-from.Y)
	if !ok || !(length > 2*p.point) {
		return
	}
	head := min(arrowHead*p.point, 0.7*length)
	back := func(by float64) canvas.Point {
		return canvas.Point{X: to.X + (from.X-to.X)*by/length, Y: to.Y + (from.Y-to.Y)*by/length}
	}
	width, rim := head*arrowWidth/arrowHead, 0.8*p.point
	p.Line(from, back(head), width+2*rim, withAlpha(p.paper, 0.6))
	p.Wedge(back(head+rim), back(-2.5*rim), 0.85*(head+3.5*rim), withAlpha(p.paper, 0.6))
	p.Line(from, back(head), width, a.Color)
	p.Wedge(back(head), to, 0.85*head, a.Color)
}

func (p *painter) mark(m Mark) {
	at, size, ok := p.project(m.Position, m.Radius)
	if !ok {
		return
	}
	switch m.Kind {
	case Dot:
		p.Disc(at, 4*p.point, m.Color)
	case Ring:
		p.Ring(at, max(size+2*p.point, 6*p.point), 2.5*p.point, m.Color)
	case CenterOfMass:
		black := color.NRGBA{20, 22, 28, 255}
		p.Disc(at, 9*p.point, black)
		p.Disc(at, 7.5*p.point, m.Color)
		p.Quarters(at, 8*p.point, black)
	}
}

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
	p.labels()
	p.overlay(p.frame.Overlay)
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

func (p *painter) overlay(o Overlay) {
	free := canvas.Rect{Width: p.view.Width, Height: p.view.Height}.Inset(margin * p.point)
	heading := titleSize * p.point
	middle, room := free.Y+heading/2, free.Width
	if o.Clock != "" {
		room -= heading + p.Text(o.Clock, canvas.Point{X: free.Right(), Y: middle}, clockSize*p.point, canvas.Right, p.ink)
	}
	if o.Title != "" {
		size := heading * mgl64.Clamp(0.95*room/p.Width(o.Title, heading), 0.6, 1)
		p.Text(p.Fit(o.Title, size, room), canvas.Point{X: free.X, Y: middle}, size, canvas.Left, p.ink)
	}
	free.Y, free.Height = free.Y+1.5*heading, free.Height-1.5*heading
	bottom := p.plots(o.Plots, free)
	if len(o.Legend.Colors) > 0 {
		bottom = p.legend(o.Legend, free.X, bottom)
	}
	if len(o.Keys) > 0 {
		p.keys(o.Keys, free.X, bottom)
	}
}

// card draws a panel with its bottom left corner at x and y, and returns the space inside it.
func (p *painter) card(x, bottom, width, height float64) canvas.Rect {
	pad := padding * p.point
	card := canvas.Rect{X: x, Y: bottom - height - 2*pad, Width: width + 2*pad, Height: height + 2*pad}
	p.Fill(card, cornerSize*p.point, p.paper)
	return card.Inset(pad)
}

// legend returns the y above it.
func (p *painter) legend(l Legend, x, bottom float64) float64 {
	row := textSize * p.point
	in := p.card(x, bottom, legendWidth*p.point, 3.3*row)
	p.Text(p.Fit(l.Title, row, in.Width), canvas.Point{X: in.X, Y: in.Y + row/2}, row, canvas.Left, p.ink)
	left, columns := math.Round(in.X), math.Floor(in.Width)
	for i := 0.0; i < columns; i++ {
		paint := Legend{High: columns - 1, Colors: l.Colors}.At(i)
		p.Fill(canvas.Rect{X: left + i, Y: in.Y + 1.4*row, Width: 1, Height: 0.7 * row}, 0, paint)
	}
	for _, align := range []canvas.Align{canvas.Left, canvas.Center, canvas.Right} {
		at := canvas.Point{X: in.X + float64(align)*in.Width, Y: in.Y + 2.9*row}
		p.Text(number(l.Low+float64(align)*(l.High-l.Low), 3), at, smallSize*p.point, align, p.faint)
	}
	return in.Y - 2*padding*p.point
}

func (p *painter) keys(keys []Key, x, bottom float64) {
	size := textSize * p.point
	row, width := 1.45*size, 0.0
	for _, key := range keys {
		width = max(width, p.Width(key.Name, size))
	}
	in := p.card(x, bottom, width+1.7*size, row*float64(len(keys)-1)+size)
	for i, key := range keys {
		y := in.Y + size/2 + row*float64(i)
		p.Line(canvas.Point{X: in.X + 0.15*size, Y: y}, canvas.Point{X: in.X + size, Y: y}, arrowWidth*p.point, key.Color)
		p.Text(key.Name, canvas.Point{X: in.X + 1.7*size, Y: y}, size, canvas.Left, p.ink)
	}
}

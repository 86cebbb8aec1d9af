package render

import (
	"math"

	"github.com/carom-sim/carom/render/internal/canvas"
	"github.com/go-gl/mathgl/mgl64"
)

func (p *painter) overlay(o Overlay) {
	free := canvas.Rect{Width: p.view.Width, Height: p.view.Height}.Inset(margin * p.point)
	heading := titleSize * p.point
	middle, room := free.Y+heading/2, free.Width
	if o.Clock != "" {
		room -= heading + p.headline(o.Clock, canvas.Point{X: free.Right(), Y: middle}, clockSize*p.point, canvas.Right)
	}
	if o.Title != "" {
		size := heading * mgl64.Clamp(0.95*room/p.Width(o.Title, heading), 0.6, 1)
		p.headline(p.Fit(o.Title, size, room), canvas.Point{X: free.X, Y: middle}, size, canvas.Left)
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

// headline writes straight on the picture, and returns the text's width.
func (p *painter) headline(text string, at canvas.Point, size float64, align canvas.Align) float64 {
	width := p.Text(text, at, size, align, p.ink)
	p.written = append(p.written, canvas.Rect{X: at.X - float64(align)*width, Y: at.Y - size/2, Width: width, Height: size})
	return width
}

// card draws a panel with its bottom left corner at x and y, and returns the space inside it.
func (p *painter) card(x, bottom, width, height float64) canvas.Rect {
	pad := padding * p.point
	card := canvas.Rect{X: x, Y: bottom - height - 2*pad, Width: width + 2*pad, Height: height + 2*pad}
	p.Fill(card, cornerSize*p.point, p.paper)
	p.written = append(p.written, card)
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

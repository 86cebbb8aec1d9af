// Package canvas collects flat shapes and text, in pixels from the top left, for canvas.glsl.
package canvas

import (
	"image/color"
	"math"
)

// The kinds of shape, as in canvas.glsl.
const (
	box = iota
	outline
	wedge
	glyph
	quarters
)

// Shape is one instance for the GPU.
type Shape struct {
	X, Y, AxisX, AxisY                  float32
	HalfWidth, HalfHeight, Radius, Kind float32
	Extra                               [2]float32
	Color                               color.NRGBA
}

// Point is a place in pixels.
type Point struct{ X, Y float64 }

// Rect is a rectangle in pixels.
type Rect struct{ X, Y, Width, Height float64 }

// Right returns the x of the right side.
func (r Rect) Right() float64 { return r.X + r.Width }

// Bottom returns the y of the bottom.
func (r Rect) Bottom() float64 { return r.Y + r.Height }

// Inset returns the rectangle moved in on every side.
func (r Rect) Inset(by float64) Rect {
	return Rect{r.X + by, r.Y + by, r.Width - 2*by, r.Height - 2*by}
}

// Overlaps reports whether two rectangles share any area.
func (r Rect) Overlaps(o Rect) bool {
	return r.X < o.Right() && o.X < r.Right() && r.Y < o.Bottom() && o.Y < r.Bottom()
}

// Holds reports whether another rectangle is wholly inside.
func (r Rect) Holds(o Rect) bool {
	return r.X <= o.X && o.Right() <= r.Right() && r.Y <= o.Y && o.Bottom() <= r.Bottom()
}

// Canvas is shapes in the order that they are drawn.
type Canvas struct {
	Shapes []Shape
	Atlas
}

func (c *Canvas) add(kind int, center Point, halfWidth, halfHeight, radius float64, paint color.NRGBA) *Shape {
	c.Shapes = append(c.Shapes, Shape{
		X: float32(center.X), Y: float32(center.Y), AxisX: 1, Kind: float32(kind), Color: paint,
		HalfWidth: float32(halfWidth), HalfHeight: float32(halfHeight), Radius: float32(min(radius, halfWidth, halfHeight)),
	})
	return &c.Shapes[len(c.Shapes)-1]
}

// Fill draws a rectangle with corners of a radius.
func (c *Canvas) Fill(r Rect, radius float64, paint color.NRGBA) {
	c.add(box, Point{r.X + r.Width/2, r.Y + r.Height/2}, r.Width/2, r.Height/2, radius, paint)
}

// Disc draws a filled circle.
func (c *Canvas) Disc(center Point, radius float64, paint color.NRGBA) {
	c.add(box, center, radius, radius, radius, paint)
}

// Quarters draws two opposite quarters of a disc.
func (c *Canvas) Quarters(center Point, radius float64, paint color.NRGBA) {
	c.add(quarters, center, radius, radius, radius, paint)
}

// Ring draws a circle's outline.
func (c *Canvas) Ring(center Point, radius, width float64, paint color.NRGBA) {
	c.add(outline, center, radius, radius, radius, paint).Extra[0] = float32(width / 2)
}

// Line draws a line with round ends.
func (c *Canvas) Line(from, to Point, width float64, paint color.NRGBA) {
	c.between(box, from, to, width/2, width/2, paint)
}

// Wedge draws a triangle from the middle of its base to its tip.
func (c *Canvas) Wedge(base, tip Point, width float64, paint color.NRGBA) {
	c.between(wedge, base, tip, width/2, 0, paint)
}

func (c *Canvas) between(kind int, from, to Point, halfWidth, cap float64, paint color.NRGBA) {
	length := math.Hypot(to.X-from.X, to.Y-from.Y)
	shape := c.add(kind, Point{(from.X + to.X) / 2, (from.Y + to.Y) / 2}, length/2+cap, halfWidth, cap, paint)
	if length > 0 {
		shape.AxisX, shape.AxisY = float32((to.X-from.X)/length), float32((to.Y-from.Y)/length)
	}
}

package sandbox

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// figure is a box, a cylinder, a capsule or a cone in the world, by the keys that give its size.
type figure struct {
	shape          string
	size           mgl64.Vec3
	radius, length float64
	origin         mgl64.Vec3
	turn           mgl64.Quat
}

// half returns half the sides of the box that holds it, in its own axes.
func (f figure) half() mgl64.Vec3 {
	switch f.shape {
	case "box":
		return f.size.Mul(0.5)
	case "capsule":
		return mgl64.Vec3{f.radius, f.length/2 + f.radius, f.radius}
	}
	return mgl64.Vec3{f.radius, f.length / 2, f.radius}
}

func (f figure) placed(own mgl64.Vec3) mgl64.Vec3 { return f.origin.Add(f.turn.Rotate(own)) }

// depth returns how far a round figure reaches below its origin.
func (f figure) depth() float64 {
	rise := f.turn.Rotate(up)[1]
	along, across := f.length/2*rise, f.radius*math.Sqrt(max(1-rise*rise, 0))
	switch f.shape {
	case "capsule":
		return math.Abs(along) + f.radius
	case "cone":
		return max(along+across, -along)
	}
	return math.Abs(along) + across
}

// draw outlines it, and gives its size as the caption.
func (f figure) draw(g *Guides) {
	half := f.half()
	line := func(from, to mgl64.Vec3) { g.Lines = append(g.Lines, Line{From: f.placed(from), To: f.placed(to)}) }
	g.At = f.origin.Add(up.Mul(half.Len()))
	if f.shape == "box" {
		for edge := range 12 {
			axis, end := edge/4, half
			end[(axis+1)%3] *= float64(edge&1*2 - 1)
			end[(axis+2)%3] *= float64(edge&2 - 1)
			start := end
			start[axis] = -end[axis]
			line(start, end)
		}
		g.Caption = fmt.Sprintf("%.3g × %.3g × %.3g m", f.size[0], f.size[1], f.size[2])
		return
	}
	const sides = 32
	top := f.radius
	if f.shape == "cone" {
		top = 0
	}
	rim := func(side int, radius, height float64) mgl64.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(side) / sides)
		return mgl64.Vec3{radius * cos, height, radius * sin}
	}
	for side := range sides {
		line(rim(side, f.radius, -f.length/2), rim(side+1, f.radius, -f.length/2))
		if top > 0 {
			line(rim(side, top, f.length/2), rim(side+1, top, f.length/2))
		}
		if side%(sides/4) == 0 {
			line(rim(side, f.radius, -f.length/2), rim(side, top, f.length/2))
		}
	}
	g.Caption = fmt.Sprintf("radius %.3g m, length %.3g m", f.radius, f.length)
}

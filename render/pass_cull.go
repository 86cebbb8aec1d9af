//go:build cgo

package render

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/render/internal/gpu"
	"github.com/go-gl/mathgl/mgl32"
)

const (
	// edgeMargin, in pixels, allows for the soft edge of a sphere and for rounding.
	edgeMargin = 1
	// largestDot is the radius, in pixels, up to which the lowest quality draws a sphere as a point.
	largestDot = 6
)

// chooseVisible fills p.visible, p.dots and p.sources from p.all, leaving out the spheres that
// others hide. Blended spheres go back to front, and plain ones front to back.
func (p *spherePass) chooseVisible(s *shot) {
	p.sortFrontToBack(s)
	p.visible.Items, p.dots.Items, p.sources = p.visible.Items[:0], p.dots.Items[:0], p.sources[:0]
	p.mask.Reset(s.Width, s.Height)
	view := s.eyeView()
	apart := p.features&gpu.TrueDepth == 0 // else the order does not say which is in front
	for _, key := range p.order {
		item := &p.all.Items[uint32(key)]
		x, y, inner, outer := view.outline(&item.ball)
		if p.mask.Hides(x, y, max(outer, view.leastRadius)+edgeMargin) {
			continue
		}
		if apart && inner > edgeMargin {
			p.mask.Cover(x, y, inner-edgeMargin*0.75)
		}
		if apart && s.Quality >= Low && outer <= largestDot {
			p.dots.Items = append(p.dots.Items, *item)
		} else {
			p.visible.Items, p.sources = append(p.visible.Items, *item), append(p.sources, int32(key))
		}
	}
	if s.Quality < Low {
		slices.Reverse(p.visible.Items)
		slices.Reverse(p.sources)
	}
}

// sortFrontToBack orders spheres by the length of a tangent from the eye, which is right for any
// that do not overlap, whatever their sizes.
func (p *spherePass) sortFrontToBack(s *shot) {
	eye, forward := with(s.eye, 0), with(s.forward, 0)
	p.order = slices.Grow(p.order[:0], len(p.all.Items))
	for i := range p.all.Items {
		ball := &p.all.Items[i].ball
		x, y, z := ball[0]-eye[0], ball[1]-eye[1], ball[2]-eye[2]
		remoteness := x*x + y*y + z*z - ball[3]*ball[3]
		if s.Camera.Orthographic {
			remoteness = x*forward[0] + y*forward[1] + z*forward[2] + orthographicDepth
		}
		if remoteness > 0 {
			p.order = append(p.order, uint64(math.Float32bits(remoteness))<<32|uint64(i))
		}
	}
	p.sorter.Sort(p.order)
}

// outline returns, in pixels, where a sphere's centre shows, and the radii of a disc within its
// outline and of one around it.
func (v *viewBlock) outline(ball *mgl32.Vec4) (x, y, inner, outer float32) {
	m := &v.viewProjection
	row := func(i int) float32 { return m[i]*ball[0] + m[4+i]*ball[1] + m[8+i]*ball[2] + m[12+i] }
	depth, perspective := row(3), v.eye[3]
	clearance := depth - perspective*ball[3]
	if clearance < nearest { // it reaches the eye's plane, so it may show anywhere
		return 0, 0, 0, math.MaxFloat32
	}
	across, up := 0.5*row(0)/(depth*v.perPixel[0]), 0.5*row(1)/(depth*v.perPixel[1])
	// Off the axis an outline stretches by the secant, which is at most 1 + tan²/2.
	pixelSize := v.forward[3]
	stretch := 1 + 0.5*perspective*pixelSize*pixelSize*(across*across+up*up)
	return across + 0.5/v.perPixel[0], up + 0.5/v.perPixel[1], ball[3] / (pixelSize * depth), stretch * ball[3] / (pixelSize * clearance)
}

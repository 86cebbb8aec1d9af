//go:build cgo

package render

import (
	"math"

	"github.com/carom-sim/carom/render/internal/cover"
	"github.com/go-gl/mathgl/mgl32"
)

// solidCuller finds the solids that others hide, and keeps its memory.
type solidCuller struct {
	byFront, byMiddle []uint64
	sorter            cover.Sorter
	mask              cover.Mask
	kept              []int32
}

// visible returns the places of the solids that a view may show. In a crowd the bodies come last,
// front to back, without those that lie behind the spheres within nearer ones.
func (c *solidCuller) visible(all []placedSolid, view viewBlock, crowd bool) []int32 {
	c.kept, c.byFront, c.byMiddle = c.kept[:0], c.byFront[:0], c.byMiddle[:0]
	key := func(depth float32, i int) uint64 {
		return uint64(math.Float32bits(max(depth+orthographicDepth, 0)))<<32 | uint64(i)
	}
	for i := range all {
		item := &all[i]
		if !crowd || !item.body {
			c.kept = append(c.kept, int32(i))
			continue
		}
		depth := item.placeAndStretch.Vec3().Dot(view.forward.Vec3())
		c.byFront, c.byMiddle = append(c.byFront, key(depth-item.outer, i)), append(c.byMiddle, key(depth, i))
	}
	if !crowd {
		return c.kept
	}
	c.sorter.Sort(c.byFront)
	c.sorter.Sort(c.byMiddle)
	c.mask.Reset(int(1/view.perPixel[0]+0.5), int(1/view.perPixel[1]+0.5))
	ball := func(key uint64, radius float32) *mgl32.Vec4 {
		at := &all[uint32(key)].placeAndStretch
		return &mgl32.Vec4{at[0], at[1], at[2], radius}
	}
	covers := c.byMiddle
	for _, key := range c.byFront {
		// A solid covers the disc through its middle, but only for what lies wholly behind that.
		for ; len(covers) > 0 && covers[0]>>32 < key>>32; covers = covers[1:] {
			if x, y, inner, _ := view.outline(ball(covers[0], all[uint32(covers[0])].inner)); inner > edgeMargin {
				c.mask.Cover(x, y, inner-edgeMargin*0.75)
			}
		}
		if x, y, _, outer := view.outline(ball(key, all[uint32(key)].outer)); !c.mask.Hides(x, y, outer+edgeMargin) {
			c.kept = append(c.kept, int32(key))
		}
	}
	return c.kept
}

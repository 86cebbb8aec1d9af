package shapes

import (
	"iter"
	"slices"

	"github.com/carom-sim/carom/render/facets"
	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

type capsule rigid.Capsule

func (c capsule) Middle() mgl64.Vec3 { return c.From.Add(c.To).Mul(0.5) }
func (c capsule) IsContainer() bool  { return false }

func (c capsule) Hull(int) iter.Seq2[mgl64.Vec3, float64] {
	return func(yield func(mgl64.Vec3, float64) bool) { _ = yield(c.From, c.Radius) && yield(c.To, c.Radius) }
}

func (c capsule) Meet(r Ray) Contact {
	center, _ := r.ClosestOnSegment(c.From, c.To)
	return r.Sphere(center, c.Radius, false)
}

func (c capsule) Surface(float64) facets.Surface {
	surface := facets.Surface{Scale: 1}
	axis, turn := c.To.Sub(c.From), mgl64.QuatIdent()
	if axis.Len() > 0 {
		turn = Between(up, axis.Normalize())
	}
	surface.Revolve(slices.Concat(facets.Arc(-90, 0, c.Radius, 0, Sides), facets.Arc(0, 90, c.Radius, axis.Len(), Sides)), Sides)
	surface.Move(turn, c.From)
	return surface
}

package shapes

import (
	"iter"

	"github.com/carom-sim/carom/render/facets"
	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

type sphere rigid.Sphere

func (s sphere) Middle() mgl64.Vec3 { return mgl64.Vec3{} }
func (s sphere) IsContainer() bool  { return s.Hollow }

func (s sphere) Hull(int) iter.Seq2[mgl64.Vec3, float64] {
	return func(yield func(mgl64.Vec3, float64) bool) { yield(mgl64.Vec3{}, s.Radius) }
}

func (s sphere) Meet(r Ray) Contact { return r.Sphere(mgl64.Vec3{}, s.Radius, s.Hollow) }

func (s sphere) Surface(float64) facets.Surface {
	surface := facets.Surface{Scale: 1}
	surface.Revolve(facets.Arc(-90, 90, s.Radius, 0, Sides), Sides)
	return surface
}

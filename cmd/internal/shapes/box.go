package shapes

import (
	"iter"
	"math"

	"github.com/carom-sim/carom/render/facets"
	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

type box rigid.Box

func (b box) Middle() mgl64.Vec3 { return mgl64.Vec3{} }
func (b box) IsContainer() bool  { return b.Hollow }

func (b box) Hull(int) iter.Seq2[mgl64.Vec3, float64] {
	return func(yield func(mgl64.Vec3, float64) bool) {
		for corner := range 8 {
			point := b.Size
			for axis := range point {
				point[axis] *= float64(corner>>axis&1) - 0.5
			}
			if !yield(point, 0) {
				return
			}
		}
	}
}

func (b box) Meet(r Ray) Contact {
	half := b.Size.Mul(0.5)
	enter, leave := Contact{Distance: math.Inf(-1)}, Miss
	for axis := range 3 {
		var normal mgl64.Vec3
		normal[axis] = 1
		near, far := r.plane(half, normal), r.plane(half.Mul(-1), normal)
		if near.Distance > far.Distance {
			near, far = far, near
		}
		if near.Distance > enter.Distance {
			enter = near
		}
		if far.Distance < leave.Distance {
			leave = far
		}
	}
	switch {
	case enter.Distance > leave.Distance:
		return Miss
	case b.Hollow:
		return leave
	}
	return enter
}

func (b box) Surface(float64) facets.Surface {
	surface := facets.Surface{Scale: 1}
	for face := range 6 {
		_, corners := facets.BoxFace(face, b.Size)
		surface.AddFace(mgl64.Vec3{}, corners[:]...)
	}
	return surface
}

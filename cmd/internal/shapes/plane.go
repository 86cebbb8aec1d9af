package shapes

import (
	"iter"

	"github.com/carom-sim/carom/render/facets"
	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

type plane rigid.Plane

func (p plane) Middle() mgl64.Vec3 { return mgl64.Vec3{} }
func (p plane) IsContainer() bool  { return false }

func (p plane) Hull(int) iter.Seq2[mgl64.Vec3, float64] {
	return func(func(mgl64.Vec3, float64) bool) {}
}

func (p plane) Meet(r Ray) Contact {
	if p.Normal.Dot(r.Direction) >= 0 {
		return Miss
	}
	return r.plane(mgl64.Vec3{}, p.Normal.Normalize())
}

func (p plane) Surface(reach float64) facets.Surface {
	surface := facets.Surface{Scale: 1}
	surface.AddFace(mgl64.Vec3{}, mgl64.Vec3{-reach, 0, -reach}, mgl64.Vec3{-reach, 0, reach}, mgl64.Vec3{reach, 0, reach}, mgl64.Vec3{reach, 0, -reach})
	surface.Move(Between(up, p.Normal.Normalize()), mgl64.Vec3{})
	return surface
}

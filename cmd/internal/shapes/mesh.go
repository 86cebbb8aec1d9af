package shapes

import (
	"iter"

	"github.com/carom-sim/carom/render/facets"
	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

type mesh struct{ *rigid.Mesh }

func (m mesh) Middle() mgl64.Vec3 { return mgl64.Vec3{} }
func (m mesh) IsContainer() bool  { return false }

func (m mesh) Hull(most int) iter.Seq2[mgl64.Vec3, float64] {
	return func(yield func(mgl64.Vec3, float64) bool) {
		for i := 0; i < m.Len(); i += 1 + m.Len()/most {
			for _, corner := range m.Triangle(i) {
				if !yield(corner, 0) {
					return
				}
			}
		}
	}
}

func (m mesh) Meet(r Ray) Contact {
	best := Miss
	for i := range m.Len() {
		best = Nearer(best, r.Triangle(m.Triangle(i)))
	}
	return best
}

func (m mesh) Surface(float64) facets.Surface {
	surface := facets.Surface{Scale: 1}
	for i := range m.Len() {
		corners := m.Triangle(i)
		surface.AddFace(mgl64.Vec3{}, corners[:]...)
	}
	return surface
}

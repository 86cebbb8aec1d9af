package shapes

import (
	"iter"
	"math"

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
	if m.IsSmooth() {
		surface = facets.Mesh(Triangles(m.Mesh))
		for i, v := range surface.Vertices {
			surface.Vertices[i].Position = v.Position.Mul(float32(surface.Scale)).Add(facets.Single(surface.Center))
		}
		surface.Center, surface.Scale = mgl64.Vec3{}, 1
		return surface
	}
	for i := range m.Len() {
		corners := m.Triangle(i)
		surface.AddFace(mgl64.Vec3{}, corners[:]...)
	}
	return surface
}

// smoothTriangles is about the most triangles that a smooth mesh is cut into, to show its curves.
const smoothTriangles, mostCuts = 150_000, 6

// Triangles returns a shape's. Those of a mesh lose no digits, however far they lie from its origin.
func Triangles(shape rigid.Shape) (triangles [][3]mgl64.Vec3) {
	m, isMesh := shape.(*rigid.Mesh)
	if !isMesh {
		surface := Of(shape).Surface(0)
		return surface.Triangles()
	}
	cuts := 1
	if m.IsSmooth() {
		cuts = min(max(int(math.Sqrt(smoothTriangles/float64(m.Len()))), 1), mostCuts)
	}
	triangles = make([][3]mgl64.Vec3, 0, cuts*cuts*m.Len())
	for i := range m.Len() {
		at := func(a, b int) mgl64.Vec3 {
			n := float64(cuts)
			return m.PointOn(i, [3]float64{float64(cuts-a-b) / n, float64(a) / n, float64(b) / n})
		}
		for a := range cuts {
			for b := range cuts - a {
				triangles = append(triangles, [3]mgl64.Vec3{at(a, b), at(a+1, b), at(a, b+1)})
				if a+b < cuts-1 {
					triangles = append(triangles, [3]mgl64.Vec3{at(a+1, b), at(a+1, b+1), at(a, b+1)})
				}
			}
		}
	}
	return triangles
}

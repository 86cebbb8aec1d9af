package shapes

import (
	"iter"
	"math"

	"github.com/carom-sim/carom/render/facets"
	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

// turned is a cylinder or a cone: a lathe whose profile is closed.
type turned struct {
	lathe
	surface func() facets.Surface
}

func cylinder(c rigid.Cylinder) turned {
	h := c.Length / 2
	profile := []mgl64.Vec2{{c.InnerRadius, -h}, {c.Radius, -h}, {c.Radius, h}, {c.InnerRadius, h}}
	if c.InnerRadius > 0 {
		profile = append(profile, profile[0])
	}
	return turned{lathe{profile}, func() facets.Surface { return facets.Cylinder(c.Radius, c.InnerRadius, c.Length, Sides) }}
}

func cone(c rigid.Cone) turned {
	h := c.Length / 2
	return turned{lathe{[]mgl64.Vec2{{0, -h}, {c.Radius, -h}, {0, h}}}, func() facets.Surface { return facets.Cone(c.Radius, c.Length, Sides) }}
}

func (t turned) Surface(float64) facets.Surface { return t.surface() }

type hull struct{ solid *rigid.Hull }

func (h hull) IsContainer() bool { return false }

func (h hull) Middle() (middle mgl64.Vec3) {
	vertices := h.solid.Vertices()
	for _, vertex := range vertices {
		middle = middle.Add(vertex.Mul(1 / float64(len(vertices))))
	}
	return middle
}

func (h hull) Hull(int) iter.Seq2[mgl64.Vec3, float64] {
	return func(yield func(mgl64.Vec3, float64) bool) {
		for _, vertex := range h.solid.Vertices() {
			if !yield(vertex, 0) {
				return
			}
		}
	}
}

func (h hull) Meet(r Ray) Contact {
	best := Miss
	for _, corners := range HullTriangles(h.solid) {
		best = Nearer(best, r.Triangle(corners))
	}
	return best
}

func (h hull) Surface(float64) facets.Surface { return FlatSurface(HullTriangles(h.solid)) }

// HullTriangles returns the faces of a hull, anticlockwise from outside.
func HullTriangles(h *rigid.Hull) (triangles [][3]mgl64.Vec3) {
	vertices := h.Vertices()
	for _, face := range h.Faces() {
		for i := 2; i < len(face); i++ {
			triangles = append(triangles, [3]mgl64.Vec3{vertices[face[0]], vertices[face[i-1]], vertices[face[i]]})
		}
	}
	return triangles
}

// FlatSurface returns triangles with no normals, as [Shape.Surface] does.
func FlatSurface(triangles [][3]mgl64.Vec3) facets.Surface {
	surface := facets.Surface{Scale: 1}
	for _, corners := range triangles {
		surface.AddFace(mgl64.Vec3{}, corners[:]...)
	}
	return surface
}

// HalfSides returns those of the box that holds a shape, in its own axes.
func HalfSides(shape rigid.Shape) mgl64.Vec3 {
	switch shape := shape.(type) { // the common ones need no search
	case rigid.Box:
		return shape.Size.Mul(0.5)
	case rigid.Cylinder:
		return mgl64.Vec3{shape.Radius, shape.Length / 2, shape.Radius}
	}
	high := mgl64.Vec3{1, 1, 1}.Mul(-math.MaxFloat64)
	low := high.Mul(-1)
	for point, radius := range Of(shape).Hull(math.MaxInt) {
		for axis, x := range point {
			low[axis], high[axis] = min(low[axis], x-radius), max(high[axis], x+radius)
		}
	}
	return high.Sub(low).Mul(0.5)
}

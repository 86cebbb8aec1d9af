package rigid

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/shape"
	"github.com/go-gl/mathgl/mgl64"
)

// Mesh is a two-sided surface of triangles. It never changes, so worlds may share it.
type Mesh struct {
	mesh   *shape.Mesh
	smooth *shape.SmoothMesh // nil if it is faceted
}

// NewMesh makes a mesh from triangles, given as indices into vertices. It welds equal vertices and
// drops triangles that have no area. The time taken is about O(n log² n).
func NewMesh(vertices []mgl64.Vec3, triangles [][3]int32) (*Mesh, error) {
	var c checker
	points := make([]vec, len(vertices))
	for i, v := range vertices {
		c.within("vertices", i, func(c *checker) { c.vector("", v) })
		points[i] = toVec(v)
	}
	for i, t := range triangles {
		if min(t[0], t[1], t[2]) < 0 || int(max(t[0], t[1], t[2])) >= len(vertices) {
			c.within("triangles", i, func(c *checker) { c.fail("", "is %v, but there are %d vertices", t, len(vertices)) })
		}
	}
	if c.err != nil {
		return nil, c.err
	}
	mesh := shape.NewMesh(points, triangles)
	if mesh.Len() == 0 {
		return nil, &FieldError{"triangles", "must hold at least one with an area"}
	}
	return &Mesh{mesh: mesh}, nil
}

// Len returns the number of triangles.
func (m *Mesh) Len() int {
	if m == nil || m.mesh == nil {
		return 0
	}
	return m.mesh.Len()
}

// Triangle returns the corners of triangle i, where 0 ≤ i < Len().
func (m *Mesh) Triangle(i int) [3]mgl64.Vec3 {
	a, b, c := m.mesh.Corners(int32(i))
	return [3]mgl64.Vec3{a.Array(), b.Array(), c.Array()}
}

// Smoothed returns the mesh with its creases of under 30° rounded off, so that a ball crosses them with
// no loss. The curved surface passes through the same vertices, and large flat faces stay flat.
func (m *Mesh) Smoothed() *Mesh {
	if m.Len() == 0 || m.IsSmooth() {
		return m
	}
	return &Mesh{m.mesh, shape.NewSmoothMesh(m.mesh)}
}

// IsSmooth reports whether the mesh came from [Mesh.Smoothed].
func (m *Mesh) IsSmooth() bool { return m != nil && m.smooth != nil }

// PointOn returns the point of triangle i, curved if the mesh is smooth, with these weights of its
// corners. They add up to 1.
func (m *Mesh) PointOn(i int, weights [3]float64) mgl64.Vec3 {
	if m.IsSmooth() {
		return m.smooth.At(int32(i), weights).Array()
	}
	a, b, c := m.mesh.Corners(int32(i))
	return a.Scale(weights[0]).AddScaled(b, weights[1]).AddScaled(c, weights[2]).Array()
}

func (l Lathe) distinctPoints() []vec {
	points := make([]vec, len(l.Profile))
	for i, p := range l.Profile {
		points[i] = vec{X: p[0], Y: p[1]}
	}
	return slices.Compact(points)
}

// newShape takes a checked shape.
func newShape(s Shape) shape.Shape {
	switch s := s.(type) {
	case Plane:
		normal, _ := toVec(s.Normal).Direction()
		return &shape.Plane{Normal: normal}
	case Box:
		if s.Hollow {
			return &shape.Room{Half: toVec(s.Size).Scale(0.5)}
		}
		return &shape.Box{Half: toVec(s.Size).Scale(0.5)}
	case Sphere:
		if s.Hollow {
			return &shape.Bowl{Radius: s.Radius}
		}
		return &shape.Capsule{Radius: s.Radius}
	case Capsule:
		return &shape.Capsule{From: toVec(s.From), To: toVec(s.To), Radius: s.Radius}
	case Cylinder, Cone, *Hull:
		return &shape.Convex{Solid: newSolid(s)}
	case Lathe:
		return shape.NewLathe(s.distinctPoints())
	case SmoothLathe:
		return shape.NewSmoothLathe(s.spline().Curve())
	case *Track:
		return s.track
	case *Mesh:
		if s.IsSmooth() {
			return s.smooth
		}
	}
	return s.(*Mesh).mesh
}

package shape

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/convex"
)

// Mesh is a two-sided surface. Its features are its triangles.
type Mesh struct {
	seamless
	vertices  []vec
	triangles [][3]int32
	normals   []vec
	tree      *Tree
	fanStart  []int32 // where each vertex's triangles begin in fans
	fans      []int32
}

// NewMesh welds equal vertices, so that triangles know their neighbours, and drops triangles that
// have no area. Indices must be in range.
func NewMesh(vertices []vec, triangles [][3]int32) *Mesh {
	m := &Mesh{}
	welded, index := make(map[vec]int32, len(vertices)), make([]int32, len(vertices))
	for i, v := range vertices {
		k, known := welded[v]
		if !known {
			k = int32(len(m.vertices))
			welded[v], m.vertices = k, append(m.vertices, v)
		}
		index[i] = k
	}
	boxes := make([]Bounds, 0, len(triangles))
	for _, t := range triangles {
		a, b, c := vertices[t[0]], vertices[t[1]], vertices[t[2]]
		normal, area := b.Sub(a).Cross(c.Sub(a)).Direction()
		if area > 1e-14*b.Sub(a).Len()*c.Sub(a).Len() {
			m.triangles = append(m.triangles, [3]int32{index[t[0]], index[t[1]], index[t[2]]})
			m.normals = append(m.normals, normal)
			boxes = append(boxes, Bounds{a.Min(b).Min(c), a.Max(b).Max(c)})
		}
	}
	m.tree = NewTree(boxes)
	m.findFans()
	return m
}

func (m *Mesh) findFans() {
	m.fanStart, m.fans = make([]int32, len(m.vertices)+1), make([]int32, 3*len(m.triangles))
	for _, t := range m.triangles {
		for _, v := range t {
			m.fanStart[v]++
		}
	}
	for v := range m.vertices {
		m.fanStart[v+1] += m.fanStart[v]
	}
	for i, t := range m.triangles {
		for _, v := range t {
			m.fanStart[v]--
			m.fans[m.fanStart[v]] = int32(i)
		}
	}
}

// Len returns the number of triangles.
func (m *Mesh) Len() int { return len(m.triangles) }

// Corners returns the corners of a triangle.
func (m *Mesh) Corners(triangle int32) (a, b, c vec) {
	t := &m.triangles[triangle]
	return m.vertices[t[0]], m.vertices[t[1]], m.vertices[t[2]]
}

func (m *Mesh) Bounds() (Bounds, bool) { return m.tree.Bounds(), true }

func (m *Mesh) Near(features []int32, p vec, reach float64) []int32 {
	return keepNear(m, m.tree.Near(features, p, reach), len(features), p, reach)
}

func (m *Mesh) Nearest(triangle int32, p vec) Nearest {
	seen, _ := m.nearest(triangle, p)
	return seen
}

// nearest also returns the nearest point, where that is on an edge.
func (m *Mesh) nearest(triangle int32, p vec) (Nearest, vec) {
	a, b, c := m.Corners(triangle)
	normal, point, distance2 := m.normals[triangle], vec{}, math.Inf(1)
	for range 3 {
		if b.Sub(a).Cross(p.Sub(a)).Dot(normal) < 0 {
			if q := convex.OnSegment(a, b, p); p.Sub(q).Len2() < distance2 {
				point, distance2 = q, p.Sub(q).Len2()
			}
		}
		a, b, c = b, c, a
	}
	height := normal.Dot(p.Sub(a))
	if math.IsInf(distance2, 1) || distance2 <= height*height*(1+2*onFace) {
		return Nearest{Normal: normal.Scale(math.Copysign(1, height)), Distance: math.Abs(height), Face: true}, point
	}
	normal, distance := p.Sub(point).Direction()
	return Nearest{Normal: normal, Distance: distance}, point
}

// Hidden looks among the triangles that share a corner with this one, and hold its nearest point.
func (m *Mesh) Hidden(triangle int32, p vec, seen Nearest, margin float64) bool {
	if seen.Face {
		return false
	}
	_, point := m.nearest(triangle, p)
	return m.anyAround(triangle, point, seen.Distance, func(neighbor int32) bool {
		return hides(neighbor, triangle, m.Nearest(neighbor, p), seen, margin)
	})
}

// anyAround reports whether any other triangle that holds a point of this one passes a test. The
// point is seen from some distance, which sets how exactly it is known.
func (m *Mesh) anyAround(triangle int32, point vec, distance float64, test func(neighbor int32) bool) bool {
	for _, v := range m.triangles[triangle] {
		for _, neighbor := range m.fans[m.fanStart[v]:m.fanStart[v+1]] {
			if neighbor != triangle && test(neighbor) && m.Nearest(neighbor, point).Distance <= 1e-6*distance {
				return true
			}
		}
	}
	return false
}

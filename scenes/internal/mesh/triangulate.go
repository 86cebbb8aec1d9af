package mesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// maxEarTests bounds the work on concave faces, which grows faster than their corners, to a few seconds.
const maxEarTests = 500_000_000

// triangulator cuts faces into triangles by clipping ears: a convex corner whose triangle holds no
// other corner can be cut off, and every simple polygon has one.
type triangulator struct {
	mesh  *Mesh
	ring  []corner
	tests int
}

type corner struct {
	vertex int32
	at     mgl64.Vec2 // in the face's plane, where the ring runs anticlockwise
}

// add cuts up one face. It returns false once the work is past the limit.
func (t *triangulator) add(vertices []int32) bool {
	if len(vertices) > 3 {
		t.flatten(vertices)
	}
	if len(vertices) == 3 || t.isConvex() {
		for i := 2; i < len(vertices); i++ {
			t.mesh.Triangles = append(t.mesh.Triangles, [3]int32{vertices[0], vertices[i-1], vertices[i]})
		}
		return true
	}
	for i, misses := 0, 0; len(t.ring) >= 3 && t.tests < maxEarTests; i++ {
		i %= len(t.ring)
		// A face that crosses itself may have no ear; then any corner will do.
		if misses++; misses > len(t.ring) || t.isEar(i) {
			a, b, c := t.around(i)
			t.mesh.Triangles = append(t.mesh.Triangles, [3]int32{a.vertex, b.vertex, c.vertex})
			t.ring, misses = slices.Delete(t.ring, i, i+1), 0
		}
	}
	return t.tests < maxEarTests
}

// flatten drops the axis nearest to the face's normal.
func (t *triangulator) flatten(vertices []int32) {
	points := t.mesh.Vertices
	first := points[vertices[0]]
	var normal mgl64.Vec3
	for i := 2; i < len(vertices); i++ {
		normal = normal.Add(points[vertices[i-1]].Sub(first).Cross(points[vertices[i]].Sub(first)))
	}
	axis := 0
	for i := range normal {
		if math.Abs(normal[i]) > math.Abs(normal[axis]) {
			axis = i
		}
	}
	u, v := (axis+1)%3, (axis+2)%3
	if normal[axis] < 0 {
		u, v = v, u
	}
	t.ring = t.ring[:0]
	for _, vertex := range vertices {
		t.ring = append(t.ring, corner{vertex, mgl64.Vec2{points[vertex][u], points[vertex][v]}})
	}
}

func (t *triangulator) around(i int) (before, here, after corner) {
	n := len(t.ring)
	return t.ring[(i+n-1)%n], t.ring[i], t.ring[(i+1)%n]
}

// turn is twice the area of abc, and positive if it runs anticlockwise.
func turn(a, b, c corner) float64 {
	return (b.at[0]-a.at[0])*(c.at[1]-a.at[1]) - (b.at[1]-a.at[1])*(c.at[0]-a.at[0])
}

func (t *triangulator) isConvex() bool {
	for i := range t.ring {
		// A corner written twice would hide which way the ring turns there.
		if a, b, c := t.around(i); turn(a, b, c) < 0 || a.at == b.at {
			return false
		}
	}
	return true
}

func (t *triangulator) isEar(i int) bool {
	a, b, c := t.around(i)
	t.tests++
	if area := turn(a, b, c); area <= 0 {
		return area == 0
	}
	t.tests += len(t.ring)
	// The bridge to a hole passes twice through its ends, so those are not in the way.
	return !slices.ContainsFunc(t.ring, func(p corner) bool {
		return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && p.at != a.at && p.at != b.at && p.at != c.at
	})
}

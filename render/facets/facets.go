// Package facets turns shapes into triangles with normals, for the renderer and for exported models.
// It is shared by the parts of carom, and is not among the packages that other programs can rely on.
package facets

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// creaseCosine is that of the sharpest bend that is shaded as a smooth curve: 35°.
const creaseCosine = 0.82

// Vertex is a corner of a triangle.
type Vertex struct{ Position, Normal mgl32.Vec3 }

// Surface is triangles that run anticlockwise seen from the side that their normals face.
type Surface struct {
	Vertices []Vertex
	Indices  []uint32
	// A vertex stands for the point Center + Scale·Position, so that float32 loses nothing.
	Center mgl64.Vec3
	Scale  float64
}

func (s *Surface) add(position, normal mgl64.Vec3) uint32 {
	position = position.Sub(s.Center).Mul(1 / s.Scale)
	s.Vertices = append(s.Vertices, Vertex{Single(position), Single(normal)})
	return uint32(len(s.Vertices) - 1)
}

// Single rounds a vector to float32.
func Single(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// Cube returns the cube from −1 to 1.
func Cube() Surface {
	s := Surface{Scale: 1}
	for face := range 6 {
		normal, corners := BoxFace(face, mgl64.Vec3{2, 2, 2})
		s.AddFace(normal, corners[:]...)
	}
	return s
}

// Ball returns the unit sphere, with a sliver of a cylinder at its equator. Pulling the halves
// apart makes a capsule. sides is a multiple of 4.
func Ball(sides int) Surface {
	const sliver = 1e-6
	s := Surface{Scale: 1}
	var points, normals []mgl64.Vec2
	for half, lift := range []float64{-sliver, sliver} {
		for i := range sides/4 + 1 {
			sin, cos := math.Sincos(2 * math.Pi * float64(i+(half-1)*sides/4) / float64(sides))
			points, normals = append(points, mgl64.Vec2{cos, sin + lift}), append(normals, mgl64.Vec2{cos, sin})
		}
	}
	for i := 1; i < len(points); i++ {
		s.addBand(points[i-1], points[i], normals[i-1], normals[i], sides)
	}
	return s
}

// addBand turns the segment from a to b about Y. Its normals are on its right as it goes.
func (s *Surface) addBand(a, b, normalA, normalB mgl64.Vec2, sides int) {
	s.Revolve([]Outline{{a, normalA}, {b, normalB}}, sides)
}

// Lathe turns a profile of radius and height about Y. Normals face out of the vessel: away from
// the axis, or on a level part away from the middle height. It also returns the points of the
// profile that make a visible rim: its ends and corners.
func Lathe(profile []mgl64.Vec2) (s Surface, rims []mgl64.Vec2) {
	const sides = 96
	var points, normals []mgl64.Vec2 // normals[i] is on the right of the segment from points[i]
	low, high := math.Inf(1), math.Inf(-1)
	for _, p := range profile {
		if len(points) > 0 {
			run := p.Sub(points[len(points)-1])
			if run.Len() == 0 {
				continue
			}
			normals = append(normals, mgl64.Vec2{run[1], -run[0]}.Normalize())
		}
		points = append(points, p)
		low, high, s.Scale = min(low, p[1]), max(high, p[1]), max(s.Scale, p[0])
	}
	s.Center, s.Scale = mgl64.Vec3{0, (low + high) / 2, 0}, max(s.Scale, high-low)
	smooth := func(i, j int) bool { return j >= 0 && j < len(normals) && normals[i].Dot(normals[j]) > creaseCosine }
	blend := func(i, j int) mgl64.Vec2 {
		if smooth(i, j) {
			return normals[i].Add(normals[j]).Normalize()
		}
		return normals[i]
	}
	for i, n := range normals {
		a, b, normalA, normalB := points[i], points[i+1], blend(i, i-1), blend(i, i+1)
		if !smooth(i, i-1) {
			rims = append(rims, a)
		}
		if i == len(normals)-1 {
			rims = append(rims, b)
		}
		if n[0] < 0 || n[0] == 0 && (n[1] > 0) != (a[1] > s.Center[1]) {
			a, b, normalA, normalB = b, a, normalB.Mul(-1), normalA.Mul(-1)
		}
		s.addBand(a, b, normalA, normalB, sides)
	}
	return s, rims
}

// Mesh gives triangles normals that are smooth except across creases. They may be wound either way.
func Mesh(triangles [][3]mgl64.Vec3) Surface {
	// At each place, the vertices made so far; a corner joins the first that faces much its way.
	type smoothed struct {
		index uint32
		first mgl64.Vec3
	}
	const mostAtAPlace = 16 // bounds the search at the tip of a fan
	s := fitted(triangles)
	made := make(map[mgl64.Vec3][]smoothed, len(triangles)/2)
	for _, t := range triangles {
		normal := t[1].Sub(t[0]).Mul(1 / s.Scale).Cross(t[2].Sub(t[0]).Mul(1 / s.Scale))
		if !(normal.Len() > 0) {
			continue
		}
		normal = normal.Normalize()
	corners:
		for k, p := range t {
			// Weighting by the corner's angle makes the result independent of how faces were cut up.
			cosine := t[(k+1)%3].Sub(p).Normalize().Dot(t[(k+2)%3].Sub(p).Normalize())
			share := normal.Mul(math.Acos(mgl64.Clamp(cosine, -1, 1)) + 1e-6)
			here := made[p]
			for _, v := range here[max(0, len(here)-mostAtAPlace):] {
				if v.first.Dot(normal) > creaseCosine {
					s.Vertices[v.index].Normal = s.Vertices[v.index].Normal.Add(Single(share))
					s.Indices = append(s.Indices, v.index)
					continue corners
				}
			}
			index := s.add(p, share)
			made[p], s.Indices = append(here, smoothed{index, normal}), append(s.Indices, index)
		}
	}
	for i := range s.Vertices {
		s.Vertices[i].Normal = s.Vertices[i].Normal.Normalize()
	}
	return s
}

// fitted returns an empty surface with the centre and scale of some triangles.
func fitted(triangles [][3]mgl64.Vec3) (s Surface) {
	total := 0.0
	for _, t := range triangles { // by area, so that the centre of a convex surface is well inside it
		area := t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Len()
		if area > 0 {
			total += area
			s.Center = s.Center.Add(t[0].Add(t[1]).Add(t[2]).Mul(1.0 / 3).Sub(s.Center).Mul(area / total))
		}
	}
	for _, t := range triangles {
		for _, p := range t {
			s.Scale = max(s.Scale, p.Sub(s.Center).Len())
		}
	}
	return s
}

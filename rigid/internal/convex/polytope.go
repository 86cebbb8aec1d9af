package convex

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// newPolytope completes a polytope from its faces, and reports whether they close up.
func newPolytope(vertices []vec, faces [][]int32) (s *Solid, closed bool) {
	s = &Solid{Vertices: vertices}
	faceOf := map[[2]int32]int32{}
	for k, corners := range faces {
		var area vec
		first := vertices[corners[0]]
		for n, from := range corners {
			to := corners[(n+1)%len(corners)]
			faceOf[[2]int32{from, to}] = int32(k)
			area = area.Add(vertices[from].Sub(first).Cross(vertices[to].Sub(first)))
		}
		normal, twice := area.Direction()
		s.Faces, s.Area = append(s.Faces, Face{normal, normal.Dot(vertices[s.FurthestVertex(normal)]), twice / 2, corners}), s.Area+twice/2
	}
	for k, corners := range faces {
		for n, from := range corners {
			to := corners[(n+1)%len(corners)]
			right, paired := faceOf[[2]int32{to, from}]
			if !paired {
				return nil, false
			}
			if along, _ := vertices[to].Sub(vertices[from]).Direction(); from < to {
				s.Edges = append(s.Edges, Edge{from, to, int32(k), right, along})
			}
		}
	}
	s.weigh()
	return s, len(vertices)-len(s.Edges)+len(faces) == 2
}

// weigh sums the tetrahedra between the mean vertex and the faces. One with corners 0, a, b and c has
// the second moment V·(aaᵀ + bbᵀ + ccᵀ + ssᵀ)/20, where s = a + b + c.
func (s *Solid) weigh() {
	var apex, moment vec
	for _, v := range s.Vertices {
		apex = apex.AddScaled(v, 1/float64(len(s.Vertices)))
	}
	var second geom.Sym
	for _, f := range s.Faces {
		a := s.Vertices[f.Corners[0]].Sub(apex)
		for n := 2; n < len(f.Corners); n++ {
			b, c := s.Vertices[f.Corners[n-1]].Sub(apex), s.Vertices[f.Corners[n]].Sub(apex)
			volume, sum := a.Dot(b.Cross(c))/6, a.Add(b).Add(c)
			s.Volume, moment = s.Volume+volume, moment.AddScaled(sum, volume/4)
			for _, v := range [...]vec{a, b, c, sum} {
				second = second.AddScaled(geom.Outer(v), volume/20)
			}
		}
	}
	center := moment.Scale(1 / s.Volume)
	second = geom.Sym{}.AddScaled(second, 1/s.Volume).AddScaled(geom.Outer(center), -1)
	s.Center, s.Inertia = apex.Add(center), geom.Uniform(second.Trace()).AddScaled(second, -1)
	s.Size, s.Reach = math.Inf(1), s.ReachFrom(vec{})
	for _, f := range s.Faces {
		s.Size = min(s.Size, f.Offset-f.Normal.Dot(s.Center))
	}
}

var triangleCorners = [2][]int32{{0, 1, 2}, {2, 1, 0}}

// SetTriangle makes s, which nothing shares, a triangle: a polytope with two faces and no volume.
func (s *Solid) SetTriangle(a, b, c vec) {
	normal, _ := b.Sub(a).Cross(c.Sub(a)).Direction()
	*s = Solid{
		Vertices: append(s.Vertices[:0], a, b, c), Edges: s.Edges[:0], Center: a.Add(b).Add(c).Scale(1.0 / 3),
		Faces: append(s.Faces[:0], Face{normal, normal.Dot(a), 0, triangleCorners[0]}, Face{normal.Neg(), -normal.Dot(a), 0, triangleCorners[1]}),
		Size:  math.Inf(1),
	}
	s.Reach = s.ReachFrom(vec{})
	for from := range int32(3) {
		along, _ := s.Vertices[(from+1)%3].Sub(s.Vertices[from]).Direction()
		s.Edges = append(s.Edges, Edge{from, (from + 1) % 3, 0, 1, along})
	}
}

package facets

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// AddFace adds a flat, convex face. A zero normal leaves its shading to whatever draws it.
func (s *Surface) AddFace(normal mgl64.Vec3, corners ...mgl64.Vec3) {
	first := uint32(len(s.Vertices))
	for i, corner := range corners {
		here := s.add(corner, normal)
		if i >= 2 {
			s.Indices = append(s.Indices, first, here-1, here)
		}
	}
}

// BoxFace returns one of the six faces of a box about the origin.
func BoxFace(face int, size mgl64.Vec3) (normal mgl64.Vec3, corners [4]mgl64.Vec3) {
	var u, v mgl64.Vec3
	axis, sign := face/2, float64(face%2*2-1)
	normal[axis], u[(axis+1)%3], v[(axis+2)%3] = sign, size[(axis+1)%3]/2, sign*size[(axis+2)%3]/2
	out := normal.Mul(size[axis] / 2)
	return normal, [4]mgl64.Vec3{out.Sub(u).Sub(v), out.Add(u).Sub(v), out.Add(u).Add(v), out.Sub(u).Add(v)}
}

// AddSheet adds a smooth surface of rows × columns points. It faces the side from which rows go up
// when columns go right.
func (s *Surface) AddSheet(rows, columns int, at func(row, column int) (point, normal mgl64.Vec3)) {
	for row := range rows {
		for column := range columns {
			point, normal := at(row, column)
			here := s.add(point, normal.Normalize())
			if below := here - uint32(columns); row > 0 && column > 0 {
				s.Indices = append(s.Indices, below-1, below, here, below-1, here, here-1)
			}
		}
	}
}

// Outline is a point of a curve to revolve, and its normal, each as radius and height.
type Outline struct{ At, Normal mgl64.Vec2 }

// Arc is the part of a circle of some sides about (0, height) between two latitudes, in degrees.
func Arc(from, to, radius, height float64, sides int) (curve []Outline) {
	steps := math.Ceil((to - from) / 360 * float64(sides))
	for i := 0.0; i <= steps; i++ {
		sin, cos := math.Sincos(mgl64.DegToRad(from + (to-from)*i/steps))
		curve = append(curve, Outline{mgl64.Vec2{radius * cos, height + radius*sin}, mgl64.Vec2{cos, sin}})
	}
	return curve
}

// Revolve adds a curve turned about Y, with some flat sides standing for each circle.
func (s *Surface) Revolve(curve []Outline, sides int) {
	s.AddSheet(sides+1, len(curve), func(side, i int) (mgl64.Vec3, mgl64.Vec3) {
		sin, cos := math.Sincos(2 * math.Pi * float64(side%sides) / float64(sides))
		turned := func(p mgl64.Vec2) mgl64.Vec3 { return mgl64.Vec3{p[0] * cos, p[1], p[0] * sin} }
		return turned(curve[i].At), turned(curve[i].Normal)
	})
}

// Move turns a surface whose Center is 0 and Scale 1, and then shifts it.
func (s *Surface) Move(turn mgl64.Quat, shift mgl64.Vec3) {
	for i, v := range s.Vertices {
		s.Vertices[i] = Vertex{Single(turn.Rotate(double(v.Position)).Add(shift)), Single(turn.Rotate(double(v.Normal)))}
	}
}

// Triangles returns the corners of each triangle.
func (s *Surface) Triangles() [][3]mgl64.Vec3 {
	triangles := make([][3]mgl64.Vec3, len(s.Indices)/3)
	for i, index := range s.Indices {
		triangles[i/3][i%3] = s.Center.Add(double(s.Vertices[index].Position).Mul(s.Scale))
	}
	return triangles
}

func double(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

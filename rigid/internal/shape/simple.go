package shape

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/convex"
	"github.com/carom-sim/carom/rigid/internal/geom"
)

// Plane is the half of space behind a plane through the origin.
type Plane struct {
	seamless
	Normal vec // unit
}

func (*Plane) Bounds() (Bounds, bool) { return Bounds{}, false }

func (s *Plane) Near(features []int32, p vec, reach float64) []int32 {
	return nearOf(s, 1, features, p, reach)
}

func (s *Plane) Nearest(_ int32, p vec) Nearest {
	return Nearest{Normal: s.Normal, Distance: s.Normal.Dot(p), Face: true}
}

// Capsule is every point within Radius of a segment. With equal ends it is a sphere.
type Capsule struct {
	seamless
	From, To vec
	Radius   float64
}

func (s *Capsule) Bounds() (Bounds, bool) {
	return Around(s.From, s.Radius).Join(Around(s.To, s.Radius)), true
}

func (s *Capsule) Near(features []int32, p vec, reach float64) []int32 {
	return nearOf(s, 1, features, p, reach)
}

func (s *Capsule) Nearest(_ int32, p vec) Nearest {
	normal, distance := p.Sub(convex.OnSegment(s.From, s.To, p)).Direction()
	return Nearest{Normal: normal, Distance: distance - s.Radius}
}

// Bowl is all of space outside a sphere.
type Bowl struct {
	seamless
	Radius float64
}

func (*Bowl) Bounds() (Bounds, bool) { return Bounds{}, false }

func (s *Bowl) Near(features []int32, p vec, reach float64) []int32 {
	return nearOf(s, 1, features, p, reach)
}

// Nearest bends by 1/|p|, since |p + δ| ≤ |p| + p̂·δ + |δ|²/(2|p|).
func (s *Bowl) Nearest(_ int32, p vec) Nearest {
	out, distance := p.Direction()
	return Nearest{Normal: out.Neg(), Distance: s.Radius - distance, Bend: 1 / geom.Larger(distance, 1e-9*s.Radius)}
}

func (s *Bowl) Beyond(_ int32, _ vec, _ Nearest, p vec) Nearest { return s.Nearest(0, p) }

// wallNormals point into a room, from the walls at −X, +X, −Y and so on.
var wallNormals = [6]vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}}

// Room is all of space outside a box. Its features are the six walls.
type Room struct {
	seamless
	Half vec // half the length of each side
}

func (*Room) Bounds() (Bounds, bool) { return Bounds{}, false }

func (s *Room) Near(features []int32, p vec, reach float64) []int32 {
	if math.Abs(p.X)+reach <= s.Half.X && math.Abs(p.Y)+reach <= s.Half.Y && math.Abs(p.Z)+reach <= s.Half.Z {
		return features
	}
	return nearOf(s, 6, features, p, reach)
}

func (s *Room) Nearest(wall int32, p vec) Nearest {
	normal := wallNormals[wall]
	return Nearest{Normal: normal, Distance: s.Half.Axis(int(wall/2)) + normal.Dot(p), Face: true}
}

// Box is solid.
type Box struct {
	seamless
	Half vec // half the length of each side
}

func (s *Box) Bounds() (Bounds, bool) { return Bounds{s.Half.Neg(), s.Half}, true }

func (s *Box) Near(features []int32, p vec, reach float64) []int32 {
	return nearOf(s, 1, features, p, reach)
}

func (s *Box) Nearest(_ int32, p vec) Nearest {
	out := vec{X: math.Abs(p.X) - s.Half.X, Y: math.Abs(p.Y) - s.Half.Y, Z: math.Abs(p.Z) - s.Half.Z}
	face := Nearest{Normal: vec{X: math.Copysign(1, p.X)}, Distance: out.X, Face: true}
	if out.Y >= face.Distance {
		face.Normal, face.Distance = vec{Y: math.Copysign(1, p.Y)}, out.Y
	}
	if out.Z > face.Distance {
		face.Normal, face.Distance = vec{Z: math.Copysign(1, p.Z)}, out.Z
	}
	side := func(out, x float64) float64 { return math.Copysign(geom.Larger(out, 0), x) }
	offset := vec{X: side(out.X, p.X), Y: side(out.Y, p.Y), Z: side(out.Z, p.Z)}
	if offset.Len2() <= face.Distance*face.Distance*(1+2*onFace) {
		return face
	}
	normal, distance := offset.Direction()
	return Nearest{Normal: normal, Distance: distance}
}

package shapes

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Ray is a line of sight. Direction is a unit vector.
type Ray struct {
	Origin, Direction mgl64.Vec3
}

// At returns the point at a distance along the ray.
func (r Ray) At(distance float64) mgl64.Vec3 { return r.Origin.Add(r.Direction.Mul(distance)) }

// Plane returns where the ray crosses a plane, and false if it does not.
func (r Ray) Plane(point, normal mgl64.Vec3) (mgl64.Vec3, bool) {
	c := r.plane(point, normal)
	return r.At(c.Distance), c.Found()
}

// Contact is where a ray meets a surface.
type Contact struct {
	Distance float64
	Normal   mgl64.Vec3
}

// Miss is the contact of a ray that meets nothing.
var Miss = Contact{Distance: math.Inf(1)}

// Found reports whether the contact lies ahead on the ray.
func (c Contact) Found() bool { return c.Distance > 0 && !math.IsInf(c.Distance, 0) }

// Nearer returns the contact that comes first.
func Nearer(a, b Contact) Contact {
	if b.Found() && (!a.Found() || b.Distance < a.Distance) {
		return b
	}
	return a
}

func (r Ray) plane(point, normal mgl64.Vec3) Contact {
	return Contact{point.Sub(r.Origin).Dot(normal) / r.Direction.Dot(normal), normal}
}

// Sphere meets a sphere on its near side, or its far one.
func (r Ray) Sphere(center mgl64.Vec3, radius float64, farSide bool) Contact {
	along := center.Sub(r.Origin).Dot(r.Direction)
	halfChord := math.Sqrt(radius*radius - r.At(along).Sub(center).LenSqr())
	if math.IsNaN(halfChord) {
		return Miss
	}
	if !farSide {
		halfChord = -halfChord
	}
	return Contact{along + halfChord, r.At(along + halfChord).Sub(center).Mul(1 / radius)}
}

// Triangle meets a triangle from either side.
func (r Ray) Triangle(corners [3]mgl64.Vec3) Contact {
	normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
	c := r.plane(corners[0], normal)
	p := r.At(c.Distance)
	for i, corner := range corners {
		if !(corners[(i+1)%3].Sub(corner).Cross(p.Sub(corner)).Dot(normal) >= 0) {
			return Miss
		}
	}
	return Contact{c.Distance, normal.Normalize()}
}

// ClosestOnSegment returns the point of a segment that is nearest the ray, and how near.
func (r Ray) ClosestOnSegment(from, to mgl64.Vec3) (point mgl64.Vec3, gap float64) {
	across := func(v mgl64.Vec3) mgl64.Vec3 { return v.Sub(r.Direction.Mul(v.Dot(r.Direction))) }
	start, span := across(from.Sub(r.Origin)), across(to.Sub(from))
	share := 0.0
	if span.LenSqr() > 0 {
		share = mgl64.Clamp(-start.Dot(span)/span.LenSqr(), 0, 1)
	}
	return from.Add(to.Sub(from).Mul(share)), start.Add(span.Mul(share)).Len()
}

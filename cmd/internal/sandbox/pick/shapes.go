// Package pick finds what a line of sight meets in a world.
package pick

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/rigid"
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
	return r.At(c.distance), c.found()
}

// contact is where a ray meets a surface.
type contact struct {
	distance float64
	normal   mgl64.Vec3
}

var miss = contact{distance: math.Inf(1)}

func (c contact) found() bool { return c.distance > 0 && !math.IsInf(c.distance, 0) }

func nearer(a, b contact) contact {
	if b.found() && (!a.found() || b.distance < a.distance) {
		return b
	}
	return a
}

// shape meets a shape in its own axes. A container is met at its far wall, which is what shows.
func (r Ray) shape(shape rigid.Shape) contact {
	best := miss
	switch s := shape.(type) {
	case rigid.Plane:
		if s.Normal.Dot(r.Direction) < 0 {
			best = r.plane(mgl64.Vec3{}, s.Normal.Normalize())
		}
	case rigid.Box:
		best = r.box(s.Size.Mul(0.5), s.Hollow)
	case rigid.Sphere:
		best = r.sphere(mgl64.Vec3{}, s.Radius, s.Hollow)
	case rigid.Capsule:
		center, _ := r.closestOnSegment(s.From, s.To)
		best = r.sphere(center, s.Radius, false)
	case rigid.Lathe:
		for i := 1; i < len(s.Profile); i++ {
			best = nearer(best, r.band(s.Profile[i-1], s.Profile[i]))
		}
	case *rigid.Mesh:
		for i := range s.Len() {
			best = nearer(best, r.triangle(s.Triangle(i)))
		}
	}
	if best.normal.Dot(r.Direction) > 0 {
		best.normal = best.normal.Mul(-1)
	}
	return best
}

func (r Ray) plane(point, normal mgl64.Vec3) contact {
	return contact{point.Sub(r.Origin).Dot(normal) / r.Direction.Dot(normal), normal}
}

func (r Ray) sphere(center mgl64.Vec3, radius float64, farSide bool) contact {
	along := center.Sub(r.Origin).Dot(r.Direction)
	halfChord := math.Sqrt(radius*radius - r.At(along).Sub(center).LenSqr())
	if math.IsNaN(halfChord) {
		return miss
	}
	if !farSide {
		halfChord = -halfChord
	}
	return contact{along + halfChord, r.At(along + halfChord).Sub(center).Mul(1 / radius)}
}

func (r Ray) box(half mgl64.Vec3, farSide bool) contact {
	enter, leave := contact{distance: math.Inf(-1)}, miss
	for axis := range 3 {
		var normal mgl64.Vec3
		normal[axis] = 1
		a, b := r.plane(half, normal), r.plane(half.Mul(-1), normal)
		if a.distance > b.distance {
			a, b = b, a
		}
		if a.distance > enter.distance {
			enter = a
		}
		if b.distance < leave.distance {
			leave = b
		}
	}
	switch {
	case enter.distance > leave.distance:
		return miss
	case farSide:
		return leave
	}
	return enter
}

// band meets the surface swept about Y by the line between two points of radius and height. That
// lies on the cone n·(ρ, y) = c, with n normal to the line; squaring nρ·ρ = c − ny·y gives a quadratic.
func (r Ray) band(from, to mgl64.Vec2) contact {
	line := to.Sub(from)
	n := mgl64.Vec2{line[1], -line[0]}.Normalize()
	o, d := r.Origin, r.Direction
	rest, slope := n.Dot(from)-n[1]*o[1], -n[1]*d[1]
	a := n[0]*n[0]*(d[0]*d[0]+d[2]*d[2]) - slope*slope
	b := n[0]*n[0]*(o[0]*d[0]+o[2]*d[2]) - rest*slope
	c := n[0]*n[0]*(o[0]*o[0]+o[2]*o[2]) - rest*rest
	root := math.Sqrt(max(b*b-a*c, 0)) // a flat ring has a double root, which rounding may hide
	best := miss
	for _, distance := range []float64{(-b - root) / a, (-b + root) / a} {
		p := r.At(distance)
		radius := math.Hypot(p[0], p[2])
		offset := mgl64.Vec2{radius, p[1]}.Sub(from)
		along := offset.Dot(line) / line.LenSqr()
		if along >= 0 && along <= 1 && math.Abs(offset.Dot(n)) < 1e-4*line.Len() {
			best = nearer(best, contact{distance, mgl64.Vec3{n[0] * p[0] / radius, n[1], n[0] * p[2] / radius}})
		}
	}
	return best
}

func (r Ray) triangle(corners [3]mgl64.Vec3) contact {
	normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
	c := r.plane(corners[0], normal)
	p := r.At(c.distance)
	for i, corner := range corners {
		if !(corners[(i+1)%3].Sub(corner).Cross(p.Sub(corner)).Dot(normal) >= 0) {
			return miss
		}
	}
	return contact{c.distance, normal.Normalize()}
}

// closestOnSegment returns the point of a segment that is nearest the ray, and how near.
func (r Ray) closestOnSegment(from, to mgl64.Vec3) (point mgl64.Vec3, gap float64) {
	across := func(v mgl64.Vec3) mgl64.Vec3 { return v.Sub(r.Direction.Mul(v.Dot(r.Direction))) }
	start, span := across(from.Sub(r.Origin)), across(to.Sub(from))
	share := 0.0
	if span.LenSqr() > 0 {
		share = mgl64.Clamp(-start.Dot(span)/span.LenSqr(), 0, 1)
	}
	return from.Add(to.Sub(from).Mul(share)), start.Add(span.Mul(share)).Len()
}

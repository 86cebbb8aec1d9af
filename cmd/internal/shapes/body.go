package shapes

import (
	"iter"
	"math"

	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

// IsBall reports whether a body is one sphere about its centre.
func IsBall(b *rigid.Body) bool { return b.Parts == nil && b.Solids == nil }

// Girth returns the radius of a ball that is about as bulky as a body, or as its first part.
func Girth(b *rigid.Body) float64 {
	switch {
	case len(b.Solids) > 0:
		return math.Cbrt(rigid.Volume(b.Solids[0].Shape) / (4.0 / 3 * math.Pi))
	case len(b.Parts) > 0:
		return b.Parts[0].Radius
	}
	return b.Radius
}

// Outline yields the centres and radii of spheres whose convex hull holds a body, in the world.
func Outline(b *rigid.Body) iter.Seq2[mgl64.Vec3, float64] {
	return func(yield func(mgl64.Vec3, float64) bool) {
		if b.Solids == nil {
			yield(b.Position, b.Radius)
			return
		}
		for _, part := range b.Parts {
			if !yield(b.Position.Add(b.Orientation.Rotate(part.Offset)), part.Radius) {
				return
			}
		}
		for _, solid := range b.Solids {
			origin, turn := Place(b, &solid)
			for point, radius := range Of(solid.Shape).Hull(math.MaxInt) {
				if !yield(origin.Add(turn.Rotate(point)), radius) {
					return
				}
			}
		}
	}
}

// Place returns the pose in the world of one of a body's solids.
func Place(b *rigid.Body, solid *rigid.Solid) (origin mgl64.Vec3, turn mgl64.Quat) {
	return b.Position.Add(b.Orientation.Rotate(solid.Offset)), b.Orientation.Mul(solid.Orientation)
}

// Placed meets a shape at a pose. The normal faces the ray.
func (r Ray) Placed(shape rigid.Shape, origin mgl64.Vec3, turn mgl64.Quat) Contact {
	back := turn.Conjugate()
	own := Ray{Origin: back.Rotate(r.Origin.Sub(origin)), Direction: back.Rotate(r.Direction)}
	c := Of(shape).Meet(own)
	if c.Normal.Dot(own.Direction) > 0 {
		c.Normal = c.Normal.Mul(-1)
	}
	c.Normal = turn.Rotate(c.Normal)
	return c
}

// Parts meets the nearest of the spheres and solids of a body that is no ball.
func (r Ray) Parts(b *rigid.Body) Contact {
	best := Miss
	for _, part := range b.Parts {
		best = Nearer(best, r.Sphere(b.Position.Add(b.Orientation.Rotate(part.Offset)), part.Radius, false))
	}
	for _, solid := range b.Solids {
		origin, turn := Place(b, &solid)
		best = Nearer(best, r.Placed(solid.Shape, origin, turn))
	}
	return best
}

// Reach returns how far a body reaches from its centre of mass along a unit vector. It is exact,
// though [Outline] gives only some points of a rim.
func Reach(b *rigid.Body, way mgl64.Vec3) float64 {
	if b.Solids == nil {
		return b.Radius
	}
	reach, own := math.Inf(-1), b.Orientation.Conjugate().Rotate(way)
	for _, part := range b.Parts {
		reach = max(reach, part.Offset.Dot(own)+part.Radius)
	}
	for _, solid := range b.Solids {
		along, shape := solid.Orientation.Conjugate().Rotate(own), Of(solid.Shape)
		if round, ok := shape.(turned); ok {
			for _, point := range round.Profile {
				reach = max(reach, solid.Offset.Dot(own)+point[0]*math.Hypot(along[0], along[2])+point[1]*along[1])
			}
			continue
		}
		for point, radius := range shape.Hull(math.MaxInt) {
			reach = max(reach, solid.Offset.Dot(own)+point.Dot(along)+radius)
		}
	}
	return reach
}

// Corners returns those of a body's solids in the world, or none if any of it is a sphere or a capsule.
func Corners(b *rigid.Body) (corners []mgl64.Vec3) {
	for point, radius := range Outline(b) {
		if radius > 0 || b.Solids == nil {
			return nil
		}
		corners = append(corners, point)
	}
	return corners
}

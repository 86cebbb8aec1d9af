// Package shapes is the one home of what the program knows of each of rigid's shapes: its bounds,
// where a ray meets it, and its triangles. A new shape needs a file here and a case in [Of].
package shapes

import (
	"fmt"
	"iter"
	"reflect"

	"github.com/carom-sim/carom/render/facets"
	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

// Sides is how many flat faces stand for a circle.
const Sides = 48

// Shape is the shape of an obstacle, a region or a solid, in its own axes.
type Shape interface {
	// Hull yields the centres and radii of spheres whose convex hull holds it; a plane has none.
	// With more than about most of them, it may give only a sample.
	Hull(most int) iter.Seq2[mgl64.Vec3, float64]
	// Middle is the point by which it is shown and handled.
	Middle() mgl64.Vec3
	// IsContainer reports whether it is closed and keeps bodies inside.
	IsContainer() bool
	// Meet returns where a ray first meets it. A container is met at its far wall, which is what shows.
	Meet(Ray) Contact
	// Surface returns its triangles, with Center 0 and Scale 1. One without end is cut off at reach.
	Surface(reach float64) facets.Surface
}

// Of returns the shape that one of rigid's stands for.
func Of(shape rigid.Shape) Shape {
	switch shape := shape.(type) {
	case rigid.Plane:
		return plane(shape)
	case rigid.Box:
		return box(shape)
	case rigid.Sphere:
		return sphere(shape)
	case rigid.Capsule:
		return capsule(shape)
	case rigid.Cylinder:
		return cylinder(shape)
	case rigid.Cone:
		return cone(shape)
	case *rigid.Hull:
		return hull{shape}
	case rigid.Lathe:
		return lathe(shape)
	case rigid.SmoothLathe:
		return smoothLathe{lathe(shape.Outline())}
	case *rigid.Track:
		return track{shape}
	case *rigid.Mesh:
		return mesh{shape}
	}
	panic(fmt.Sprintf("shapes.Of has no case for %T", shape))
}

// Extent returns a sphere about the shape's middle that holds it, and is 0 for a plane. It is quick
// for any shape, and may fall a little short of a large mesh.
func Extent(shape Shape) (center mgl64.Vec3, radius float64) {
	const enough = 1000
	center = shape.Middle()
	for point, around := range shape.Hull(enough) {
		radius = max(radius, point.Sub(center).Len()+around)
	}
	return center, radius
}

// Key returns a key for a map, which is the same for obstacles that can share their triangles.
func Key(o *rigid.Obstacle) any {
	if reflect.TypeOf(o.Def.Shape).Comparable() {
		return o.Def.Shape
	}
	return o.ID
}

// Between returns the least rotation from one unit vector to another. That of mgl64 is a half
// turn for anything within 2.5° of one, which would leave a hanging rope off its ball.
func Between(from, to mgl64.Vec3) mgl64.Quat {
	q := mgl64.Quat{W: 1 + from.Dot(to), V: from.Cross(to)}
	if q.Len() < 1e-7 {
		return mgl64.QuatBetweenVectors(from, to)
	}
	return q.Normalize()
}

var up = mgl64.Vec3{0, 1, 0}

// IsDriven reports whether an obstacle moves, turns or shakes.
func IsDriven(def *rigid.ObstacleDef) bool {
	return def.Velocity != mgl64.Vec3{} || def.AngularVelocity != mgl64.Vec3{} || def.Shake.Amplitude != mgl64.Vec3{}
}

package rigid

import "github.com/go-gl/mathgl/mgl64"

// Shape is the form of an obstacle or a body, in its own axes: a [Plane], [Box], [Sphere],
// [Capsule], [Cylinder], [Cone], *[Hull], [Lathe], [SmoothLathe], *[Mesh] or *[Track].
type Shape interface{ isShape() }

// Plane is the solid half of space behind a plane through the origin.
type Plane struct {
	Normal mgl64.Vec3 // out of the solid; any length but zero
}

// Box is centred on the origin.
type Box struct {
	Size   mgl64.Vec3 // full lengths of the sides
	Hollow bool       // keeps bodies inside
}

// Sphere is centred on the origin.
type Sphere struct {
	Radius float64
	Hollow bool // keeps bodies inside
}

// Capsule is every point within Radius of the segment between From and To.
type Capsule struct {
	From, To mgl64.Vec3
	Radius   float64
}

// Lathe is the thin, two-sided surface made by turning a line about the Y axis. It is truly
// round, with no facets.
type Lathe struct {
	Profile []mgl64.Vec2 // two or more points of radius and height
}

// SmoothLathe is a [Lathe] whose profile is a smooth curve through the points, as a [Track]'s path is.
type SmoothLathe struct {
	Profile []mgl64.Vec2 // two or more points of radius and height
}

func (Plane) isShape()       {}
func (Box) isShape()         {}
func (Sphere) isShape()      {}
func (Capsule) isShape()     {}
func (Lathe) isShape()       {}
func (SmoothLathe) isShape() {}
func (*Mesh) isShape()       {}
func (*Track) isShape()      {}

// ObstacleDef describes something that bodies meet but cannot move.
type ObstacleDef struct {
	Name string
	Tag  any // the caller's own; clones share it

	Shape    Shape
	Material *Material // nil: it takes the material of each body that touches it

	// The pose at time 0, before any shake. A zero Orientation means not turned.
	Position    mgl64.Vec3
	Orientation mgl64.Quat

	Velocity        mgl64.Vec3
	AngularVelocity mgl64.Vec3 // rad/s about Position, in world axes
	Shake           Shake

	Period
}

// Shake displaces an obstacle by Amplitude·sin(2π·Frequency·t + Phase).
type Shake struct {
	Amplitude mgl64.Vec3 // m
	Frequency float64    // Hz
	Phase     float64    // rad
}

// Period is the time for which something exists: from Start, up to but not including Until.
// An Until of zero means for ever.
type Period struct {
	Start, Until float64
}

// Obstacle is a copy of an obstacle's state at one moment.
type Obstacle struct {
	ID          ObstacleID
	Def         ObstacleDef
	Position    mgl64.Vec3 // now
	Orientation mgl64.Quat // now
	Active      bool       // within its Period
}

package render

import "github.com/go-gl/mathgl/mgl64"

// Shape is the form of a solid in its own axes: a [Box], [Capsule], [Cylinder], [Cone], [Lathe] or [*Mesh].
type Shape interface{ isShape() }

// Box is centred on the origin.
type Box struct {
	Size mgl64.Vec3 // full lengths of the sides
}

// Capsule is every point within Radius of a segment. With From equal to To it is a sphere.
type Capsule struct {
	From, To mgl64.Vec3
	Radius   float64
}

// Cylinder lies along Y, centred on the origin. With an InnerRadius it is a tube.
type Cylinder struct {
	Radius, InnerRadius, Length float64
}

// Cone has its apex towards +Y, and the middle of its axis at the origin.
type Cone struct {
	Radius, Length float64
}

// Lathe is the surface made by turning a line about the Y axis.
type Lathe struct {
	Profile []mgl64.Vec2 // points of radius and height; do not change them once drawn
}

// Mesh is a two-sided surface of triangles, shaded smoothly except across sharp edges.
type Mesh struct {
	triangles [][3]mgl64.Vec3
}

// NewMesh returns a mesh that keeps triangles; do not change them afterwards. A renderer prepares
// each mesh once, so use the same one in every frame.
func NewMesh(triangles [][3]mgl64.Vec3) *Mesh { return &Mesh{triangles} }

func (Box) isShape()      {}
func (Capsule) isShape()  {}
func (Cylinder) isShape() {}
func (Cone) isShape()     {}
func (Lathe) isShape()    {}
func (*Mesh) isShape()    {}

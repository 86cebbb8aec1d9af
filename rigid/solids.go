package rigid

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/convex"
	"github.com/go-gl/mathgl/mgl64"
)

// Cylinder is truly round, and centred on the origin with its axis along Y.
type Cylinder struct {
	Radius, Length float64
	InnerRadius    float64 // of a tube. It changes the volume and the inertia, but not what touches it
}

// Cone is truly round, with its apex towards +Y and the origin at the middle of its axis.
type Cone struct {
	Radius, Length float64
}

// Hull is the smallest convex solid that holds some points. It never changes, so bodies and worlds may share it.
type Hull struct{ solid *convex.Solid }

func (Cylinder) isShape() {}
func (Cone) isShape()     {}
func (*Hull) isShape()    {}

// NewHull returns the hull of points, of which any number may be spare. It must not be flat, nor have
// more than 1,024 vertices. Points within a millionth of its width of a face count as lying in it.
func NewHull(points []mgl64.Vec3) (*Hull, error) {
	var c checker
	if len(points) < 4 {
		c.fail("points", "must be four or more to hold a volume, not %d", len(points))
	}
	own := make([]vec, len(points))
	for i, p := range points {
		c.within("points", i, func(c *checker) { c.vector("", p) })
		own[i] = toVec(p)
	}
	if c.err != nil {
		return nil, c.err
	}
	solid, err := convex.NewHull(own)
	if err != nil {
		return nil, &FieldError{"points", err.Error()}
	}
	if !(solid.Size >= smallestInput) {
		return nil, &FieldError{"points", "lie too close together to hold a volume"}
	}
	return &Hull{solid}, nil
}

// Vertices returns the corners of the hull, which are some of the points that it was made from.
func (h *Hull) Vertices() (vertices []mgl64.Vec3) {
	for k := 0; h != nil && h.solid != nil && k < len(h.solid.Vertices); k++ {
		vertices = append(vertices, h.solid.Vertices[k].Array())
	}
	return vertices
}

// Faces returns each flat side as indices into the vertices, anticlockwise from outside.
func (h *Hull) Faces() (faces [][]int32) {
	for k := 0; h != nil && h.solid != nil && k < len(h.solid.Faces); k++ {
		faces = append(faces, slices.Clone(h.solid.Faces[k].Corners))
	}
	return faces
}

// Volume returns that of a shape which a body can have, and 0 for any other.
func Volume(s Shape) float64 {
	if solid := newSolid(s); solid != nil {
		return solid.Volume
	}
	return 0
}

// newSolid returns nil for a shape that is no convex solid.
func newSolid(s Shape) *convex.Solid {
	switch s := s.(type) {
	case Box:
		if !s.Hollow {
			return convex.NewBox(toVec(s.Size).Scale(0.5))
		}
	case Sphere:
		if !s.Hollow {
			return convex.NewCapsule(vec{}, vec{}, s.Radius)
		}
	case Capsule:
		return convex.NewCapsule(toVec(s.From), toVec(s.To), s.Radius)
	case Cylinder:
		return convex.NewCylinder(s.Radius, s.Length, s.InnerRadius)
	case Cone:
		return convex.NewCone(s.Radius, s.Length)
	case *Hull:
		if s != nil {
			return s.solid
		}
	}
	return nil
}

// maxSlenderness bounds how many times a solid's reach may be its least half-thickness. Beyond it the
// tolerances of contact, which are shares of that thickness, would be lost in rounding.
const maxSlenderness = 1e5

// substance checks that a body has its size and mass in one way only, and checks its solids.
func (c *checker) substance(d *BodyDef) {
	compound := "Parts"
	if len(d.Parts) == 0 {
		compound = "Solids"
	}
	switch {
	case len(d.Parts)+len(d.Solids) > 0:
		if d.Radius != 0 || d.Mass != 0 || d.Shape != nil {
			c.fail(compound, "give a compound its size and mass, so Radius and Mass must be 0, and Shape nil")
		}
	case d.Shape == nil:
		c.positive("Radius", d.Radius)
		c.positive("Mass", d.Mass)
	case d.Radius != 0:
		c.fail("Radius", "must be 0 where a Shape gives the size, not %v", d.Radius)
	default:
		c.solid(d.Shape)
		c.positive("Mass", d.Mass)
	}
	for i, s := range d.Solids {
		c.within("Solids", i, func(c *checker) {
			c.solid(s.Shape)
			c.vector("Offset", s.Offset)
			c.rotation("Orientation", s.Orientation)
			c.positive("Mass", s.Mass)
			if fault, failed := c.err.(*FieldError); failed {
				fault.Field = "." + fault.Field
			}
		})
	}
}

// solid checks a shape that moves.
func (c *checker) solid(s Shape) {
	c.shape(s)
	switch solid := newSolid(s); {
	case solid == nil:
		c.fail("Shape", "of a body must be a Box or a Sphere that is not hollow, a Capsule, a Cylinder, a Cone or a *Hull, not this %T", s)
	case solid.ReachFrom(solid.Center) > maxSlenderness*solid.Size:
		c.fail("Shape", "is too thin: it may be at most %g times as long as it is thick", maxSlenderness)
	}
}

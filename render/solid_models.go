//go:build cgo

package render

import (
	"math"

	"github.com/carom-sim/carom/render/facets"
	"github.com/carom-sim/carom/render/internal/gpu"
	"github.com/go-gl/mathgl/mgl64"
)

// keptFor is how many sub-frames a model stays on the GPU after its last use.
const keptFor = 300

// form says how the shaders stretch and shade a model. The values are those of form.glsl.
type form uint8

const (
	meshForm form = iota
	boxForm
	capsuleForm
	cylinderForm
	coneForm
)

// modelKey is equal for shapes that have the same triangles.
type modelKey struct {
	form     form
	sides    int // of a round one
	hollow   bool
	bevelled bool
	profile  *mgl64.Vec2
	points   int
	mesh     *Mesh
}

// model is triangles on the GPU, which each solid stretches to its own size.
type model struct {
	gpu.Mesh
	form   form
	center mgl64.Vec3
	scale  float64
	core   facets.Core
	rims   []mgl64.Vec2
	idle   int // sub-frames since it was used
}

type modelCache struct {
	all     map[modelKey]*model
	lastKey modelKey // a crowd asks for one model again and again
	last    *model
}

func (c *modelCache) Delete() {
	for _, m := range c.all {
		m.Delete()
	}
	*c = modelCache{}
}

// age begins a sub-frame, and frees what has long been unused.
func (c *modelCache) age() {
	c.last = nil
	for key, m := range c.all {
		m.idle++
		if m.idle > keptFor {
			m.Delete()
			delete(c.all, key)
		}
	}
}

// of returns the model of a solid, or nil if it has no surface.
func (c *modelCache) of(s *shot, solid *Solid) *model {
	var key modelKey
	switch shape := solid.Shape.(type) {
	case nil:
		return nil
	case Box:
		key.form = boxForm
	case Capsule:
		middle := solid.Position.Add(solid.Orientation.Rotate(shape.From.Add(shape.To).Mul(0.5)))
		key.form, key.sides = capsuleForm, sidesFor(s.pixels(shape.Radius, middle))
	case Cylinder:
		key.form, key.sides, key.hollow = cylinderForm, sidesFor(s.pixels(shape.Radius, solid.Position)), shape.InnerRadius > 0
	case Cone:
		key.form, key.sides = coneForm, sidesFor(s.pixels(shape.Radius, solid.Position))
	case Lathe:
		if len(shape.Profile) < 2 {
			return nil
		}
		key.profile, key.points = &shape.Profile[0], len(shape.Profile)
	case *Mesh:
		if shape == nil {
			return nil
		}
		key.mesh, key.bevelled = shape, solid.Body
	}
	if c.last != nil && key == c.lastKey {
		return c.last
	}
	if c.all == nil {
		c.all = map[modelKey]*model{}
	}
	if c.all[key] == nil {
		c.all[key] = newModel(solid.Shape, key)
	}
	c.lastKey, c.last = key, c.all[key]
	c.last.idle = 0
	return c.last
}

// sidesFor returns the sides of a polygon for a circle with a radius in pixels. One of n sides
// misses its circle by 5r/n², which this keeps under a fifth of a pixel.
func sidesFor(radius float64) int {
	sides := 12
	for float64(sides*sides) < 25*radius && sides < 192 {
		sides *= 2
	}
	return sides
}

func newModel(shape Shape, key modelKey) *model {
	m := &model{form: key.form, core: facets.Core{Closed: key.form != meshForm}}
	var surface facets.Surface
	switch shape := shape.(type) {
	case Box:
		surface = facets.Cube()
	case Capsule:
		surface = facets.Ball(key.sides)
	case Cylinder:
		surface = facets.Cylinder(1, 0, 2, key.sides)
		if key.hollow {
			surface = facets.Cylinder(1, 0.5, 2, key.sides) // the shader moves the wall of the bore
		}
	case Cone:
		surface = facets.Cone(1, 2, key.sides)
	case Lathe:
		surface, m.rims = facets.Lathe(shape.Profile)
	case *Mesh:
		surface = facets.Mesh(shape.triangles)
		if key.bevelled {
			m.core = surface.Core()
			surface.Bevel()
		}
	}
	gpu.Upload(&m.Vertices, surface.Vertices)
	gpu.Upload(&m.Indices, surface.Indices)
	m.Count, m.center, m.scale = len(surface.Indices), surface.Center, surface.Scale
	return m
}

// fitting is how a model is stretched and placed to make a shape, in the shape's own axes.
type fitting struct {
	center, scale mgl64.Vec3
	turn          mgl64.Quat
	stretch       float64 // parts the halves of a capsule
	hole          float64 // the share of a tube's radius that is bored out
	inner, outer  float64 // the radii of a sphere within it and of one around it
	// The core stands for it where it hides the sky: half the sides of a form, and a radius around that.
	core     mgl64.Vec3
	rounding float64
}

func (m *model) fit(shape Shape) fitting {
	f := fitting{center: m.center, scale: mgl64.Vec3{m.scale, m.scale, m.scale}, turn: mgl64.QuatIdent()}
	switch shape := shape.(type) {
	case Box:
		f.scale = shape.Size.Mul(0.5)
		f.core, f.inner, f.outer = f.scale, min(f.scale[0], f.scale[1], f.scale[2]), f.scale.Len()
	case Capsule:
		axis := shape.To.Sub(shape.From)
		f.center, f.scale, f.stretch = shape.From.Add(axis.Mul(0.5)), f.scale.Mul(shape.Radius), axis.Len()/2
		u, v := squareTo(unitOr(axis, mgl64.Vec3{0, 1, 0}))
		f.turn = mgl64.Mat4ToQuat(mgl64.Mat3FromCols(v, u.Cross(v), u).Mat4())
		f.core, f.rounding, f.inner, f.outer = mgl64.Vec3{0, f.stretch, 0}, shape.Radius, 0.9*shape.Radius, f.stretch+shape.Radius
	case Cylinder:
		f.scale, f.hole = mgl64.Vec3{shape.Radius, shape.Length / 2, shape.Radius}, shape.InnerRadius/shape.Radius
		f.outer = math.Hypot(shape.Radius, shape.Length/2)
		f.core = f.scale
		if f.hole == 0 {
			f.inner = min(0.95*shape.Radius, shape.Length/2) // the polygon is inside the circle
		}
	case Cone:
		f.scale = mgl64.Vec3{shape.Radius, shape.Length / 2, shape.Radius}
		f.core, f.outer = f.scale, math.Hypot(shape.Radius, shape.Length/2)
		f.inner = 0.95 * shape.Length / 2 * shape.Radius / math.Hypot(shape.Radius, shape.Length)
	default:
		f.core, f.rounding, f.inner = m.core.Half.Mul(m.scale), m.core.Rounding*m.scale, m.core.Radius*m.scale
		f.outer = 1.2 * m.scale // a lathe's corners reach past its scale
	}
	return f
}

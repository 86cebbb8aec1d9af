//go:build cgo

package render

import (
	"image/color"
	"math"
	"slices"

	"github.com/carom-sim/carom/render/facets"
	"github.com/carom-sim/carom/render/internal/gpu"
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// keptFor is how many sub-frames a model stays on the GPU after its last use.
const keptFor = 300

// solidInstance holds the attributes of solid.glsl.
type solidInstance struct {
	placeAndStretch, orientation, scaleAndStripes mgl32.Vec4
	color                                         color.NRGBA
}

// modelKey is equal for shapes that have the same triangles. Its zero value is the cube.
type modelKey struct {
	sides   int // of a ball
	profile *mgl64.Vec2
	points  int
	mesh    *Mesh
}

type model struct {
	gpu.Mesh
	center mgl64.Vec3
	scale  float64
	rims   []mgl64.Vec2
	simple bool // a box or a capsule
	idle   int  // sub-frames since it was used
}

// groupKey is equal for solids that one call can draw.
type groupKey struct {
	model    *model
	style    Style
	features gpu.Features
}

type solidGroup struct {
	groupKey
	gpu.Batch[solidInstance]
	showsInside bool // the back of some face can be seen
}

type solidPass struct {
	models       map[modelKey]*model
	groups       []solidGroup // the first used of them are this frame's, in order of appearance
	used         int
	castsShadows bool
}

func (p *solidPass) Delete() {
	for _, m := range p.models {
		m.Delete()
	}
	for i := range p.groups {
		p.groups[i].Delete()
	}
	*p = solidPass{}
}

// load sorts the solids into groups, and adds the edges of those that are see-through to strokes.
func (p *solidPass) load(s *shot, strokes *strokePass) {
	for key, m := range p.models {
		if m.idle++; m.idle > keptFor {
			m.Delete()
			delete(p.models, key)
		}
	}
	p.used, p.castsShadows = 0, false
	for _, solid := range s.Solids {
		solid.Orientation = turnOf(solid.Orientation)
		if m := p.add(s, solid); m != nil && solid.Style != Opaque && solid.Style != Liquid {
			strokes.addEdges(s, solid, m.rims)
		}
	}
	for i := range p.groups[:p.used] {
		p.groups[i].Upload(gpu.Vec4, gpu.Vec4, gpu.Vec4, gpu.Color)
	}
}

func (p *solidPass) add(s *shot, solid Solid) *model {
	m := p.modelOf(s, solid)
	if m == nil || m.Count == 0 {
		return nil
	}
	center, scale, stretch, turn := m.center, mgl64.Vec3{m.scale, m.scale, m.scale}, 0.0, solid.Orientation
	features, stripes := gpu.Finish(uint8(min(solid.Finish, Glow))), 0.0
	switch shape := solid.Shape.(type) {
	case Box:
		scale, features = shape.Size.Mul(0.5), features|gpu.Box
	case Capsule:
		axis := shape.To.Sub(shape.From)
		center, scale, stretch = shape.From.Add(axis.Mul(0.5)), scale.Mul(shape.Radius), axis.Len()/2
		u, v := squareTo(unitOr(axis, mgl64.Vec3{0, 1, 0}))
		turn = turn.Mul(mgl64.Mat4ToQuat(mgl64.Mat3FromCols(v, u.Cross(v), u).Mat4()))
	}
	if solid.Striped {
		features, stripes = features|gpu.Stripes, 1
	}
	group := p.groupOf(groupKey{m, solid.Style, features})
	group.showsInside = group.showsInside || !s.outside(solid)
	group.Items = append(group.Items, solidInstance{
		with(s.local(solid.Position.Add(solid.Orientation.Rotate(center))), stretch*s.perUnit), with(turn.V, turn.W),
		with(scale.Mul(s.perUnit), stripes), withAlpha(solid.paint(), opacityOf(solid.Style, solid.Opacity)),
	})
	p.castsShadows = p.castsShadows || solid.Style == Opaque
	return m
}

// outside reports whether a solid is closed, and the eye is well clear of it.
func (s *shot) outside(solid Solid) bool {
	const clearance = 4 * nearest // in camera distances, so that the near plane cuts nothing open
	eye := solid.Orientation.Conjugate().Rotate(s.Camera.Position.Sub(solid.Position))
	gap := 0.0
	switch shape := solid.Shape.(type) {
	case Box:
		gap = max(math.Abs(eye[0])-shape.Size[0]/2, math.Abs(eye[1])-shape.Size[1]/2, math.Abs(eye[2])-shape.Size[2]/2)
	case Capsule:
		axis := shape.To.Sub(shape.From)
		along := mgl64.Clamp(eye.Sub(shape.From).Dot(axis)/max(axis.LenSqr(), math.SmallestNonzeroFloat64), 0, 1)
		gap = eye.Sub(shape.From.Add(axis.Mul(along))).Len() - shape.Radius
	}
	return gap*s.perUnit > clearance
}

func (p *solidPass) groupOf(key groupKey) *solidGroup {
	if i := slices.IndexFunc(p.groups[:p.used], func(g solidGroup) bool { return g.groupKey == key }); i >= 0 {
		return &p.groups[i]
	}
	if p.used == len(p.groups) {
		p.groups = append(p.groups, solidGroup{})
	}
	group := &p.groups[p.used]
	group.groupKey, group.Items, group.showsInside = key, group.Items[:0], false
	p.used++
	return group
}

func (p *solidPass) modelOf(s *shot, solid Solid) *model {
	var key modelKey
	switch shape := solid.Shape.(type) {
	case nil:
		return nil
	case Capsule:
		// A polygon of n sides misses its circle by 5r/n², which this keeps under a fifth of a pixel.
		middle := solid.Position.Add(solid.Orientation.Rotate(shape.From.Add(shape.To).Mul(0.5)))
		needed := 5 * math.Sqrt(s.pixels(shape.Radius, middle))
		for key.sides = 12; float64(key.sides) < needed && key.sides < 192; {
			key.sides *= 2
		}
	case Lathe:
		if len(shape.Profile) < 2 {
			return nil
		}
		key.profile, key.points = &shape.Profile[0], len(shape.Profile)
	case *Mesh:
		if key.mesh = shape; shape == nil {
			return nil
		}
	}
	if p.models[key] == nil {
		if p.models == nil {
			p.models = map[modelKey]*model{}
		}
		p.models[key] = newModel(solid.Shape, key.sides)
	}
	p.models[key].idle = 0
	return p.models[key]
}

func newModel(shape Shape, sides int) *model {
	m, surface := new(model), facets.Cube()
	switch shape := shape.(type) {
	case Box:
		m.simple = true
	case Capsule:
		surface, m.simple = facets.Ball(sides), true
	case Lathe:
		surface, m.rims = facets.Lathe(shape.Profile)
	case *Mesh:
		surface = facets.Mesh(shape.triangles)
	}
	gpu.Upload(&m.Vertices, surface.Vertices)
	gpu.Upload(&m.Indices, surface.Indices)
	m.Count, m.center, m.scale = len(surface.Indices), surface.Center, surface.Scale
	return m
}

// draw draws the groups of a style, leaving out the faces on one side if culled is not gl.NONE.
// Backs that an opaque solid hides are always left out, since they cost as much as its fronts.
func (p *solidPass) draw(programs *gpu.Programs, style Style, culled uint32, features func(own gpu.Features) gpu.Features) {
	defer cull(gl.NONE)
	for i := range p.groups[:p.used] {
		if group := &p.groups[i]; group.style == style {
			if cull(culled); style == Opaque && !group.showsInside {
				cull(gl.BACK)
			}
			programs.Use("solid", features(group.features))
			group.DrawMesh(&group.model.Mesh)
		}
	}
}

func cull(side uint32) {
	if side == gl.NONE {
		gl.Disable(gl.CULL_FACE)
	} else {
		gl.Enable(gl.CULL_FACE)
		gl.CullFace(side)
	}
}

func (p *solidPass) drawShadows(programs *gpu.Programs) {
	p.draw(programs, Opaque, gl.NONE, func(gpu.Features) gpu.Features { return gpu.DepthOnly })
}

func (p *solidPass) drawFootings(programs *gpu.Programs) {
	for i := range p.groups[:p.used] {
		if group := &p.groups[i]; group.style == Opaque && group.model.simple {
			programs.Use("footing", group.features&gpu.Box)
			group.DrawStrips(4)
		}
	}
}

func (p *solidPass) drawOpaque(programs *gpu.Programs, shadows gpu.Features) {
	lit := func(own gpu.Features) gpu.Features { return own | shadows }
	// Where a solid's face lies in a plane, the solid is the one to show.
	defer offsetDepth(-1)()
	p.draw(programs, Container, gl.FRONT, lit)
	offsetDepth(-2)
	p.draw(programs, Opaque, gl.NONE, lit)
}

func (p *solidPass) drawClear(programs *gpu.Programs) {
	clear := func(own gpu.Features) gpu.Features { return gpu.Clear | own&gpu.Stripes }
	defer offsetDepth(2)()
	p.draw(programs, Ghost, gl.NONE, func(gpu.Features) gpu.Features { return gpu.Ghost })
	blendAbsorb()
	p.draw(programs, Liquid, gl.BACK, func(gpu.Features) gpu.Features { return gpu.Clear | gpu.Tint })
	blendOver()
	p.draw(programs, Liquid, gl.BACK, clear)
	p.draw(programs, Clear, gl.NONE, clear)
	p.draw(programs, Container, gl.BACK, clear)
}

// offsetDepth moves triangles back by a hair, so that surfaces in one plane do not fight.
func offsetDepth(hairs float32) (undo func()) {
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(hairs/4, 4*hairs)
	return func() { gl.Disable(gl.POLYGON_OFFSET_FILL) }
}

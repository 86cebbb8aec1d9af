package export

import (
	"github.com/carom-sim/carom/cmd/internal/shapes"
	"github.com/carom-sim/carom/render/facets"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

// solidNode returns one of a body's solids, placed from its centre of mass. All boxes share one
// mesh, which the node scales.
func (m *model) solidNode(solid rigid.Solid, tag *scenes.Tag) node {
	n, shape := node{Translation: single(solid.Offset), Rotation: rotation(solid.Orientation)}, solid.Shape
	if box, ok := shape.(rigid.Box); ok {
		n.Scale, shape = new(single(box.Size))[:], rigid.Box{Size: mgl64.Vec3{1, 1, 1}}
	}
	n.Mesh = m.mesh(shape, tag.Look, func() facets.Surface {
		if hull, ok := shape.(*rigid.Hull); ok {
			if triangles := tag.Model(hull); triangles != nil {
				return shapes.FlatSurface(triangles)
			}
		}
		return shapes.Of(shape).Surface(0)
	})
	return n
}

package stage

import (
	"slices"

	"github.com/carom-sim/carom/cmd/internal/shapes"
	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

// vesselDepth is the least height of a vessel, as a share of its width. A shallower dish shows
// what is in it from above.
const vesselDepth = 0.3

type mesh struct {
	*render.Mesh
	outline render.Lathe // in place of the Mesh, for a smooth lathe
	vessel  bool         // walled all round and open above, like a cup or a funnel
}

// meshOf returns the triangles of an obstacle whose shape the renderer has no form of its own for.
func (s *Stage) meshOf(o rigid.Obstacle) *mesh {
	key, shape := shapes.Key(&o), o.Def.Shape
	if s.meshes[key] == nil {
		triangles := shapes.Triangles(shape)
		var bounds box
		bounds.addShape(shape, mgl64.Vec3{}, mgl64.Quat{})
		occupied := slices.ContainsFunc(s.sources, func(p mgl64.Vec3) bool {
			with := bounds
			with.add(turnOf(o.Orientation).Conjugate().Rotate(p.Sub(o.Position)), 0)
			return with == bounds
		})
		s.meshes[key] = &mesh{Mesh: render.NewMesh(triangles), vessel: isVessel(triangles, bounds, occupied)}
	}
	return s.meshes[key]
}

// outlineOf returns the profile that a smooth lathe is drawn by. The renderer prepares each profile
// once, so it must get the same one in every frame.
func (s *Stage) outlineOf(lathe rigid.SmoothLathe) render.Lathe {
	key := &lathe.Profile[0] // a world and its clones share it
	if s.meshes[key] == nil {
		s.meshes[key] = &mesh{outline: render.Lathe(lathe.Outline())}
	}
	return s.meshes[key].outline
}

// isVessel looks out from the middle of a mesh along the six axes. A vessel is walled on all sides
// but one or two opposite ones. A closed one counts only if bodies are in it.
func isVessel(triangles [][3]mgl64.Vec3, bounds box, occupied bool) bool {
	var walled [3][2]bool
	size := bounds.size()
	from := bounds.center().Add(mgl64.Vec3{1, 2, 3}.Mul(1e-5 * size.Len())) // off any seam
	for _, t := range triangles {
		a, b, c := t[0].Sub(from), t[1].Sub(from), t[2].Sub(from)
		u, v, w := b.Cross(c), c.Cross(a), a.Cross(b) // by axis, the barycentric weights of its crossing
		for axis := range 3 {
			if sum := u[axis] + v[axis] + w[axis]; sum != 0 && min(u[axis]*sum, v[axis]*sum, w[axis]*sum) >= 0 {
				side := 0
				if a.Dot(u)/sum > 0 {
					side = 1
				}
				walled[axis][side] = true
			}
		}
	}
	closed, open := 0, 0
	for axis, sides := range walled {
		if sides[0] && sides[1] {
			closed++
		} else {
			open = axis
		}
	}
	return closed == 3 && occupied || closed == 2 && size[open] > vesselDepth*max(size[0], size[1], size[2])
}

package body

import (
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/shape"
)

// fewParts are simply all tried. A compound of more keeps them in a tree.
const fewParts = 8

func (f *Form) plantParts() {
	if len(f.Parts) <= fewParts {
		return
	}
	boxes := make([]shape.Bounds, len(f.Parts))
	for k := range f.Parts {
		boxes[k] = shape.Around(f.Parts[k].Offset, f.Parts[k].Radius)
	}
	f.tree = shape.NewTree(boxes)
}

// EachPartNear visits the parts of body i that may come within reach of a point in its own axes.
func (b *Set) EachPartNear(i int32, point vec, reach float64, visit func(part int32)) {
	switch f := b.Label[i].Form; {
	case b.states[i]&Compound == 0:
		visit(0)
	case f.tree != nil:
		f.tree.EachNear(point, reach, visit)
	default:
		for k := range f.Parts {
			if within := reach + f.Parts[k].Radius; f.Parts[k].Offset.Sub(point).Len2() <= within*within {
				visit(int32(k))
			}
		}
	}
}

// Depth returns how far a point, in body i's own axes, lies inside the part that holds it deepest. Outside it is negative.
// Parts beyond some reach may be left out.
func (b *Set) Depth(i int32, point vec, reach float64) float64 {
	if b.states[i]&Compound == 0 {
		return b.Motion[i].Radius - point.Len()
	}
	depth := -geom.Never
	b.EachPartNear(i, point, reach, func(part int32) {
		p := &b.Label[i].Form.Parts[part]
		distance := point.Sub(p.Offset).Len() - p.Radius
		if p.Solid != nil {
			_, distance, _ = p.Solid.Nearest(p.Turn.Unrotate(point.Sub(p.Offset)))
		}
		depth = max(depth, -distance)
	})
	return depth
}

func (f *Form) findBox() {
	var half [3]float64
	for k := range f.Parts {
		p := &f.Parts[k]
		for axis, way := range [...]vec{{X: 1}, {Y: 1}, {Z: 1}} {
			ahead, behind := p.Radius, p.Radius
			if own := p.Turn.Unrotate(way); p.Solid != nil {
				ahead, behind = p.Solid.Support(own).Dot(own), -p.Solid.Support(own.Neg()).Dot(own)
			}
			half[axis] = max(half[axis], p.Offset.Dot(way)+ahead, behind-p.Offset.Dot(way))
		}
	}
	f.Half = geom.FromArray(half)
	f.IsBox = len(f.Parts) == 1 && f.Parts[0].Solid != nil && f.Parts[0].Solid.IsBox && f.Parts[0].Turn == geom.Identity
}

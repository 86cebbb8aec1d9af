package scenery

import (
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/shape"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// Obstacles are those of a world.
type Obstacles struct {
	All []Obstacle

	index *index // nil after an edit
}

// index finds the obstacles near a point. It never changes, so clones share it.
type index struct {
	tree    *shape.Tree
	inTree  []int32 // the obstacle of each box in the tree
	outside []int32 // those that move or have no bounds

	curvesOrMoves bool
}

// Edited notes a change to All.
func (s *Obstacles) Edited() { s.index = nil }

// Prepare readies Near, Rate and CurvesOrMoves after an edit.
func (s *Obstacles) Prepare() {
	if s.index != nil {
		return
	}
	m := new(index)
	var boxes []shape.Bounds
	for k := range s.All {
		o := &s.All[k]
		m.curvesOrMoves = m.curvesOrMoves || o.Curved || o.Driven
		if bounds, bounded := o.Shape.Bounds(); bounded && !o.Driven {
			boxes, m.inTree = append(boxes, bounds.Placed(o.Position, o.Orientation)), append(m.inTree, int32(k))
		} else {
			m.outside = append(m.outside, int32(k))
		}
	}
	m.tree, s.index = shape.NewTree(boxes), m
}

// CurvesOrMoves reports whether some obstacle is curved or driven, and so can press on a body with no gravity.
func (s *Obstacles) CurvesOrMoves() bool { return s.index.curvesOrMoves }

// Near appends the obstacles that may come within reach of a point.
func (s *Obstacles) Near(found []int32, point vec, reach float64) []int32 {
	from := len(found)
	found = s.index.tree.Near(found, point, reach)
	for i := from; i < len(found); i++ {
		found[i] = s.index.inTree[found[i]]
	}
	return append(found, s.index.outside...)
}

// Rate returns the highest rate, in rad/s, at which an active obstacle turns or shakes.
func (s *Obstacles) Rate() (rate float64) {
	for _, k := range s.index.outside {
		if o := &s.All[k]; o.Driven && o.Active {
			rate = max(rate, o.Spin.Len(), o.ShakeRate)
		}
	}
	return rate
}

// Switch starts and ends the obstacles whose time has come, and reports whether there were any.
func (s *Obstacles) Switch(c *clock.Clock) (any bool) {
	for k := range s.All {
		o := &s.All[k]
		if o.Active != c.Within(o.Period) {
			o.Active, any = !o.Active, true
		}
		c.Await(o.Period)
	}
	return any
}

// CopyFrom makes s a copy of from.
func (s *Obstacles) CopyFrom(from *Obstacles) {
	store.CopyInto(&s.All, from.All)
	s.index = from.index
}

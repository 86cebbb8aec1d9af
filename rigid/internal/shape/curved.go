package shape

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/convex"
	"github.com/carom-sim/carom/rigid/internal/curve"
	"github.com/carom-sim/carom/rigid/internal/manifold"
)

// ForSolids returns a shape as solids meet it: a *Plane, *Room, *Bowl, *Convex, *Mesh or *Curved.
func ForSolids(s Shape) Shape {
	switch s := s.(type) {
	case *Box:
		return &Convex{Solid: convex.NewBox(s.Half)}
	case *Capsule:
		return &Convex{Solid: convex.NewCapsule(s.From, s.To, s.Radius)}
	case outlined:
		c := &Curved{outlined: s}
		s.outline(c)
		c.plant()
		return c
	}
	return s
}

// outlined is a shape that is made of curved sheets and wires.
type outlined interface {
	Bounds() (Bounds, bool)
	// Foot is that of manifold.Surface.
	Foot(patch int32, p vec) manifold.Foot
	// outline adds the facets of its sheets, and its wires.
	outline(*Curved)
}

// Curved is a track, a lathe or a smooth mesh as a manifold.Surface. All of it is one feature, so that
// a solid's points pass from patch to patch with their forces.
type Curved struct {
	seamless
	outlined
	facets []manifold.Facet
	spans  []manifold.Span
	tree   *Tree // of the facets, and then the spans
}

func (c *Curved) plant() {
	boxes := make([]Bounds, 0, len(c.facets)+len(c.spans))
	for _, f := range c.facets {
		boxes = append(boxes, Around(f.Corners[0], f.Sag).Join(Around(f.Corners[1], f.Sag)).Join(Around(f.Corners[2], f.Sag)))
	}
	for _, s := range c.spans {
		box := Empty
		for _, point := range s.Wire.Pieces[s.Piece].Hull() {
			box = box.Join(Around(point, s.Wire.Radius))
		}
		boxes = append(boxes, box)
	}
	c.tree = NewTree(boxes)
}

func (c *Curved) Near(features []int32, p vec, reach float64) []int32 {
	if c.tree.Reaches(p, reach) {
		features = append(features, 0)
	}
	return features
}

// Nearest gives only a lower bound on the distance.
func (c *Curved) Nearest(_ int32, p vec) Nearest {
	all := c.tree.Bounds()
	return Nearest{Distance: math.Sqrt(all.Distance2(p))}
}

func (c *Curved) Gather(near *manifold.Nearby, p vec, reach float64) {
	near.Items = c.tree.Near(near.Items[:0], p, reach)
	for _, item := range near.Items {
		if span := int(item) - len(c.facets); span >= 0 {
			near.Spans = append(near.Spans, c.spans[span])
		} else {
			near.Facets = append(near.Facets, &c.facets[item])
		}
	}
}

func (c *Curved) addWire(pieces []curve.Cubic, closed bool, radius float64) {
	wire := curve.NewWire(pieces, closed, radius)
	for piece := range pieces {
		c.spans = append(c.spans, manifold.Span{Wire: wire, Piece: piece})
	}
}

// addQuad adds two facets between two rows of a grid. The sheet is within sag of the ruled surface between them.
func (c *Curved) addQuad(before, after [2]vec, sag float64, patch int32) {
	normal, _ := after[1].Sub(before[0]).Cross(after[0].Sub(before[1])).Direction()
	sag += math.Abs(normal.Dot(after[0].Sub(before[0])))
	for _, v := range [...][3]vec{{before[0], before[1], after[1]}, {before[0], after[1], after[0]}} {
		if first, second := v[1].Sub(v[0]), v[2].Sub(v[0]); first.Cross(second).Len() > 1e-12*first.Len()*second.Len() {
			c.facets = append(c.facets, manifold.NewFacet(v, sag, patch))
		}
	}
}

// eachRun visits runs of pieces, each within one stretch, that together turn as little as one may.
func (s *sweep) eachRun(sides []curve.Cubic, visit func(stretch int32, first, last int)) {
	for stretch := range s.stretches() {
		first, turned := s.starts[stretch], 0.0
		for i := first; i < s.starts[stretch+1]; i++ {
			turn := s.middle[i].Turn()
			if sides != nil {
				turn = max(turn, sides[i][1].Len())
			}
			if turned+turn > curve.MaxTurn && i > first {
				visit(stretch, first, i-1)
				first, turned = i, 0
			}
			turned += turn
		}
		visit(stretch, first, s.starts[stretch+1]-1)
	}
}

// sagOf bounds how far some pieces are from their chord.
func sagOf(pieces []curve.Cubic) (sag float64) {
	from, to := pieces[0][0], pieces[len(pieces)-1].Hull()[3]
	for i := range pieces {
		for _, point := range pieces[i].Hull() {
			sag = max(sag, point.Sub(convex.OnSegment(from, to, point)).Len())
		}
	}
	return sag
}

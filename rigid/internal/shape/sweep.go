package shape

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/curve"
	"github.com/carom-sim/carom/rigid/internal/geom"
)

// stretchTurn is about the most, in radians, that a stretch of a curve turns. That is little enough
// for a point near it to have one nearest point on it.
const stretchTurn = 0.35

// sweep is a wire along a curve, or the ribbon that a line sweeps along one. It is cut into
// stretches, which are the features of the shapes that are made of it.
type sweep struct {
	middle  []curve.Cubic
	half    []curve.Cubic // from the middle to the right edge of a ribbon; nil for a wire
	closed  bool
	starts  []int     // the first piece of each stretch, and then the number of pieces
	bending []float64 // the greatest curvature in each stretch and beside it
}

// stretchesOf returns a sweep's starts. The sides may be nil.
func stretchesOf(pieces, sides []curve.Cubic) []int {
	starts, turned := []int{0}, 0.0
	for i := range pieces {
		turn := pieces[i].Turn()
		if sides != nil {
			turn = max(turn, sides[i][1].Len())
		}
		if turned+turn > stretchTurn && i > 0 {
			starts, turned = append(starts, i), 0
		}
		turned += turn
	}
	return append(starts, len(pieces))
}

func newSweep(middle, half []curve.Cubic, closed bool, starts []int) *sweep {
	s := &sweep{middle: middle, half: half, closed: closed, starts: starts, bending: make([]float64, len(starts)-1)}
	for k := range s.bending {
		most := 0.0
		for i := starts[k]; i < starts[k+1]; i++ {
			most = max(most, s.curvature(i, 0), s.curvature(i, 0.5), s.curvature(i, 1))
		}
		// A ball is held to one stretch for a whole substep, in which it may reach the next.
		for _, near := range [...]int{k - 1, k, k + 1} {
			if n := len(s.bending); closed || near >= 0 && near < n {
				s.bending[(near+n)%n] = max(s.bending[(near+n)%n], most)
			}
		}
	}
	return s
}

// curvature bounds how much the sweep bends in any direction, at one place along it.
func (s *sweep) curvature(piece int, t float64) float64 {
	if s.half == nil {
		return s.middle[piece].Curvature(t).Len()
	}
	left, right := s.middle[piece].Plus(s.half[piece], -1), s.middle[piece].Plus(s.half[piece], 1)
	_, first, _ := s.middle[piece].At(t)
	half, swing, _ := s.half[piece].At(t)
	along, speed := first.Direction()
	return max(left.Curvature(t).Len(), right.Curvature(t).Len()) + swing.Across(along).Len()/(speed*half.Len())
}

func (s *sweep) stretches() int32 { return int32(len(s.bending)) }

// boxes returns bounds for each stretch of the middle line, and all within a margin of it.
func (s *sweep) boxes(margin float64) []Bounds {
	boxes := make([]Bounds, s.stretches())
	for k := range boxes {
		boxes[k] = Empty
		for i := s.starts[k]; i < s.starts[k+1]; i++ {
			for _, point := range s.middle[i].Hull() {
				boxes[k] = boxes[k].Join(Around(point, margin))
			}
		}
	}
	return boxes
}

// foot is the point of a sweep that is nearest to some point p.
type foot struct {
	point, along vec // along is a tangent, of any length
	stretch      int32
	piece        int
	t            float64
	bending      float64 // the most on the way from where the search began
	atEnd        bool    // p is past an end
	atEdge       bool    // p is past the side of a ribbon

	// pull is positive if the sweep comes nearer to p further on, and falls by stiffness for each unit of t.
	pull, stiffness float64
}

// probe measures from p the line across the sweep at one place. If endless, a ribbon has no edges.
func (f *foot) probe(middle, half *curve.Cubic, t float64, p vec, endless bool) {
	point, first, second := middle.At(t)
	var slack float64
	if half != nil {
		side, swing, swerve := half.At(t)
		share := p.Sub(point).Dot(side) / side.Len2()
		f.atEdge = !endless && math.Abs(share) > 1
		if f.atEdge {
			share = math.Copysign(1, share)
		}
		point, first, second = point.AddScaled(side, share), first.AddScaled(swing, share), second.AddScaled(swerve, share)
		if !f.atEdge { // the foot also slides across
			coupling := p.Sub(point).Dot(swing) - first.Dot(side)
			slack = coupling * coupling / side.Len2()
		}
	}
	offset := p.Sub(point)
	f.point, f.along, f.t = point, first, t
	f.pull, f.stiffness = offset.Dot(first), first.Len2()-offset.Dot(second)-slack
}

func (s *sweep) cubics(piece int) (middle, half *curve.Cubic) {
	if s.half == nil {
		return &s.middle[piece], nil
	}
	return &s.middle[piece], &s.half[piece]
}

// probeKnot probes the start of a piece, or the end of the last. Each knot is always probed the same
// way, so two stretches agree to the bit on which of them holds a foot.
func (s *sweep) probeKnot(f *foot, knot int, p vec, endless bool) {
	t := 0.0
	if knot == len(s.middle) && s.closed {
		knot = 0
	} else if knot == len(s.middle) {
		knot, t = knot-1, 1
	}
	middle, half := s.cubics(knot)
	f.piece = knot
	f.probe(middle, half, t, p, endless)
}

// descend goes downhill from a stretch to where the sweep is locally nearest to p. If endless, the
// sweep goes on smoothly past its ends and edges.
func (s *sweep) descend(stretch int32, p vec, endless bool) (f foot) {
	var low, high foot
	last := s.stretches() - 1
	s.probeKnot(&low, s.starts[stretch], p, endless)
	s.probeKnot(&high, s.starts[stretch+1], p, endless)
	forward := high.pull >= 0 && (low.pull >= 0 || p.Sub(high.point).Len2() < p.Sub(low.point).Len2())
	bending := s.bending[stretch]
	for steps := int32(0); forward && high.pull >= 0 || !forward && low.pull < 0; steps++ {
		switch {
		case forward && (stretch == last && !s.closed || steps > last):
			return s.pastEnd(high, stretch, bending, p, endless)
		case !forward && (stretch == 0 && !s.closed || steps > last):
			return s.pastEnd(low, stretch, bending, p, endless)
		case forward:
			stretch, low = (stretch+1)%(last+1), high
			s.probeKnot(&high, s.starts[stretch+1], p, endless)
		default:
			stretch, high = (stretch+last)%(last+1), low
			s.probeKnot(&low, s.starts[stretch], p, endless)
		}
		bending = geom.Larger(bending, s.bending[stretch])
	}
	from, to, before, after := s.starts[stretch], s.starts[stretch+1], low.pull, high.pull
	for to-from > 1 {
		knot := (from + to) / 2
		s.probeKnot(&f, knot, p, endless)
		if f.pull >= 0 {
			from, before = knot, f.pull
		} else {
			to, after = knot, f.pull
		}
	}
	middle, half := s.cubics(from)
	f.settle(middle, half, before/(before-after), 0, 1, p, endless)
	f.stretch, f.piece, f.bending = stretch, from, bending
	return f
}

// settle finds the foot between two values of t by Newton's method, and by halving where that strays.
func (f *foot) settle(middle, half *curve.Cubic, t, low, high float64, p vec, endless bool) {
	const mostSteps, settled = 60, 1e-13
	for range mostSteps {
		f.probe(middle, half, t, p, endless)
		step := f.pull / f.stiffness
		if f.pull >= 0 {
			low = t
		} else {
			high = t
		}
		if math.Abs(step) < settled || high-low < settled {
			return
		}
		t += step
		if !(t > low && t < high) {
			t = (low + high) / 2
		}
	}
}

// pastEnd finishes a foot at an end. An endless sweep goes on from there as a parabola.
func (s *sweep) pastEnd(f foot, stretch int32, bending float64, p vec, endless bool) foot {
	f.stretch, f.bending, f.atEnd = stretch, bending, !endless
	if !endless || f.pull == 0 {
		return f
	}
	onward := func(c *curve.Cubic) *curve.Cubic {
		if c == nil {
			return nil
		}
		value, first, second := c.At(f.t)
		return &curve.Cubic{value, first, second.Scale(0.5)}
	}
	middle, half := s.cubics(f.piece)
	end, guess := f.t, f.pull/f.along.Len2()
	f.settle(onward(middle), onward(half), guess, min(0, 4*guess), max(0, 4*guess), p, endless)
	f.t = end
	return f
}

// seenFrom measures from p a tube of some radius about the foot's wire, or its ribbon.
func (f *foot) seenFrom(p vec, radius float64) Nearest {
	normal, distance := p.Sub(f.point).Direction()
	return Nearest{Normal: normal, Distance: distance - radius, Bend: bendAt(f.bending, distance), Face: !f.atEnd && !f.atEdge}
}

// bendAt returns the Bend at some distance inside a hollow of some curvature. At its centre that has
// no bound, but there the whole feature is about as far away as its nearest point.
func bendAt(curvature, distance float64) float64 {
	const nearCenter = 0.05
	return curvature / geom.Larger(1-curvature*distance, nearCenter)
}

// onSideOf returns a measure of a thin sheet from the side that it was seen from. The solver tries ends
// for a fast ball that lie right through the sheet, and must be told to push it back.
func onSideOf(seen, beyond Nearest) Nearest {
	if beyond.Face && beyond.Normal.Dot(seen.Normal) < 0 {
		beyond.Normal, beyond.Distance = beyond.Normal.Neg(), -beyond.Distance
	}
	return beyond
}

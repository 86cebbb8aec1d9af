// Package curve passes smooth curves through points, and finds the way across them that is level.
package curve

import (
	"iter"
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

type vec = geom.Vec

// Cubic holds the coefficients of 1, t, t² and t³, for t from 0 to 1.
type Cubic [4]vec

// hermite returns the cubic with these ends and derivatives.
func hermite(from, to, leaving, arriving vec) Cubic {
	chord := to.Sub(from)
	return Cubic{from, leaving, chord.Scale(3).AddScaled(leaving, -2).Sub(arriving), leaving.Add(arriving).AddScaled(chord, -2)}
}

// At returns the value and its first two derivatives.
func (c *Cubic) At(t float64) (value, first, second vec) {
	second = c[2].AddScaled(c[3], 3*t)
	first = c[1].AddScaled(c[2].Add(second), t)
	return c[0].AddScaled(c[1].AddScaled(c[2].AddScaled(c[3], t), t), t), first, second.Scale(2)
}

// Plus returns c + s·other.
func (c Cubic) Plus(other Cubic, s float64) Cubic {
	for i := range c {
		c[i] = c[i].AddScaled(other[i], s)
	}
	return c
}

// Hull returns Bézier's four points, whose convex hull holds the cubic.
func (c *Cubic) Hull() [4]vec {
	end, arriving, _ := c.At(1)
	return [4]vec{c[0], c[0].AddScaled(c[1], 1.0/3), end.AddScaled(arriving, -1.0/3), end}
}

// Turn bounds the angle that the cubic turns through.
func (c *Cubic) Turn() float64 {
	_, arriving, _ := c.At(1)
	middle := c[1].Add(c[2]) // the hull's second side, three times over
	return Angle(c[1], middle) + Angle(middle, arriving)
}

// Curvature returns the vector to the centre of the bend at t, whose length is one over its radius.
func (c *Cubic) Curvature(t float64) vec {
	_, first, second := c.At(t)
	along, speed := first.Direction()
	return second.Across(along).Scale(1 / (speed * speed))
}

// part returns the stretch between two values of t.
func (c *Cubic) part(from, to float64) Cubic {
	value, first, second := c.At(from)
	span := to - from
	return Cubic{value, first.Scale(span), second.Scale(span * span / 2), c[3].Scale(span * span * span)}
}

// Angle returns that between two vectors.
func Angle(a, b vec) float64 { return math.Atan2(a.Cross(b).Len(), a.Dot(b)) }

// Curve is a row of short cubics that join with no corner.
type Curve struct {
	Pieces []Cubic
	// Places says where each piece starts, and the last ends, among the points that the curve was
	// given: 2.5 is half way from the third to the fourth.
	Places []float64
	Closed bool
}

const (
	// MaxTurn is the most that a piece turns or twists, in radians, unless the curve has a cusp there.
	MaxTurn     = 0.1
	maxHalvings = 16
)

// add appends a stretch of the cubic that starts at a point, in pieces. The twist is over all of the cubic.
func (c *Curve) add(whole *Cubic, point int, twist, from, to float64) {
	piece := whole.part(from, to)
	if max(piece.Turn(), twist*(to-from)) > MaxTurn && to-from > 1.0/(1<<maxHalvings) {
		c.add(whole, point, twist, from, (from+to)/2)
		c.add(whole, point, twist, (from+to)/2, to)
		return
	}
	c.Pieces, c.Places = append(c.Pieces, piece), append(c.Places, float64(point)+to)
}

// Cusp returns the place where the curve stops and goes back, if there is one.
func (c *Curve) Cusp() (place float64, found bool) {
	for i := range c.Pieces {
		if piece := &c.Pieces[i]; piece.Turn() > MaxTurn || !(piece[1].Len2() > 0) {
			return c.Places[i], true
		}
	}
	return 0, false
}

// Knot returns the point and the unit tangent at which piece i starts, or for one more, the last ends.
func (c *Curve) Knot(i int) (point, along vec) {
	piece, t := c.knot(i)
	point, along, _ = c.Pieces[piece].At(t)
	along, _ = along.Direction()
	return point, along
}

func (c *Curve) knot(i int) (piece int, t float64) {
	if i == len(c.Pieces) {
		return i - 1, 1
	}
	return i, 0
}

// Samples yields a piece and a value of t for each of the points to draw the curve by, from its start
// to its end. The sides, which may be nil, add points where they twist.
func (c *Curve) Samples(sides []Cubic) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for i := range c.Pieces {
			turn := c.Pieces[i].Turn()
			if sides != nil {
				turn = max(turn, sides[i][1].Len(), sides[i][2].Len())
			}
			if !yield(i, 0) || turn > MaxTurn/2 && !yield(i, 0.5) {
				return
			}
		}
		yield(len(c.Pieces)-1, 1)
	}
}

package curve

import (
	"math"
	"slices"
)

// A level way across swings right round where a curve passes near the vertical, as in a loop that
// steps aside. So a stretch steeper than steep, if it anywhere passes sheer, twists as little as it can.
var steep, sheer = math.Sin(45 * math.Pi / 180), math.Sin(70 * math.Pi / 180)

// Sides returns, for each piece, the unit vector to the right of the curve, as one goes along it
// with Y up. It is level, and then turned about the curve by the bank, which lowers the right side.
// The bank is empty, or has an angle for each of the curve's points.
func (c *Curve) Sides(bank []float64) []Cubic {
	n := len(c.Pieces)
	knots := c.untwistedFrames()
	c.level(knots)
	for i := range knots {
		knots[i].twist += bankAt(bank, c.Places[i], c.Closed)
	}
	// The rate of twist is the same on both sides of a knot, or a rail would have a kink there.
	rate := func(piece int) float64 {
		piece = (piece + n) % n
		return (knots[piece+1].twist - knots[piece].twist) / knots[piece+1].point.Sub(knots[piece].point).Len()
	}
	end := func(piece int, t float64) (side, change vec) {
		i := piece + int(t)
		k, twisting := knots[i], rate(piece)
		if c.Closed || i > 0 && i < n {
			twisting = evenSlope(rate(i-1), rate(i))
		}
		sin, cos := math.Sincos(k.twist)
		side = k.side.Scale(cos).AddScaled(k.along.Cross(k.side), sin)
		change = k.along.Cross(side).Scale(twisting).AddScaled(k.along, -side.Dot(c.Pieces[piece].Curvature(t)))
		_, first, _ := c.Pieces[piece].At(t)
		return side, change.Scale(first.Len())
	}
	sides := make([]Cubic, n)
	for i := range sides {
		from, leaving := end(i, 0)
		to, arriving := end(i, 1)
		sides[i] = hermite(from, to, leaving, arriving)
	}
	return sides
}

// frame is the curve at a knot. Its side is carried along with no twist, and twist turns that to the true one.
type frame struct {
	point, along, side vec
	twist              float64
}

func (c *Curve) untwistedFrames() []frame {
	frames := make([]frame, len(c.Pieces)+1)
	for i := range frames {
		f := &frames[i]
		f.point, f.along = c.Knot(i)
		if i == 0 {
			f.side, _ = vec{Z: 1}.Across(f.along).Direction()
			if math.Abs(f.along.Z) > steep {
				f.side, _ = vec{X: 1}.Across(f.along).Direction()
			}
			continue
		}
		before := frames[i-1] // the least rotation from its tangent to this one
		f.side, _ = before.side.AddScaled(before.along.Add(f.along), -before.side.Dot(f.along)/(1+before.along.Dot(f.along))).Direction()
	}
	return frames
}

// level sets the twist that makes each side level, and carries it evenly over the sheer stretches.
func (c *Curve) level(frames []frame) {
	fixed := levelKnots(frames)
	if len(fixed) == 0 {
		return
	}
	last := len(frames) - 1
	twistTo := func(i int, side vec) float64 {
		return math.Atan2(frames[i].along.Cross(frames[i].side).Dot(side), frames[i].side.Dot(side))
	}
	bridge := 0 // the index in fixed of the knot after the last sheer stretch
	for k, i := range fixed {
		frames[i].twist = twistTo(i, frames[i].along.Cross(vec{Y: 1}))
		if k > 0 { // over the top of a loop the right side is the level one's opposite
			before := frames[fixed[k-1]].twist
			frames[i].twist = before + math.Remainder(frames[i].twist-before, math.Pi)
		}
		if k > 0 && i > fixed[k-1]+1 {
			bridge = k
		}
	}
	first, final := fixed[0], fixed[len(fixed)-1]
	frames[0].twist, frames[last].twist = frames[first].twist, frames[final].twist
	if c.Closed {
		// The end must meet the start, even if that takes half a turn in a sheer stretch.
		missing := math.Remainder(twistTo(last, frames[0].side)+frames[0].twist-frames[last].twist, 2*math.Pi)
		if first > 0 || final < last { // the seam is in such a stretch, which takes it on both sides
			before, after := frames[first].point.Sub(frames[0].point).Len(), frames[last].point.Sub(frames[final].point).Len()
			frames[0].twist -= missing * before / (before + after)
			missing, bridge = missing*after/(before+after), len(fixed)
		}
		for _, i := range fixed[bridge:] {
			if i < last && bridge > 0 {
				frames[i].twist += missing
			}
		}
		frames[last].twist += missing
	}
	fixed = slices.Compact(slices.Concat([]int{0}, fixed, []int{last}))
	for k := 1; k < len(fixed); k++ {
		spread(frames[fixed[k-1] : fixed[k]+1])
	}
}

// levelKnots returns the knots that are in no sheer stretch.
func levelKnots(frames []frame) (knots []int) {
	from, steepest := 0, 0.0
	for i := 0; i <= len(frames); i++ {
		if i < len(frames) && math.Abs(frames[i].along.Y) > steep {
			steepest = max(steepest, math.Abs(frames[i].along.Y))
			continue
		}
		if steepest > sheer {
			from = i
		}
		for ; from <= i && from < len(frames); from++ {
			knots = append(knots, from)
		}
		steepest = 0
	}
	return knots
}

// spread shares the twist between the first and last frames evenly along the way.
func spread(frames []frame) {
	travelled := make([]float64, len(frames))
	for i := 1; i < len(frames); i++ {
		travelled[i] = travelled[i-1] + frames[i].point.Sub(frames[i-1].point).Len()
	}
	last := len(frames) - 1
	for i := 1; i < last; i++ {
		frames[i].twist = frames[0].twist + (frames[last].twist-frames[0].twist)*travelled[i]/travelled[last]
	}
}

// bankAt eases between the angles at the points, and never overshoots one.
func bankAt(bank []float64, place float64, closed bool) float64 {
	n := len(bank)
	if n == 0 {
		return 0
	}
	at := func(i int) float64 {
		if closed {
			return bank[(i+n)%n]
		}
		return bank[min(max(i, 0), n-1)]
	}
	i := int(place)
	slope := func(i int) vec { return vec{X: evenSlope(at(i)-at(i-1), at(i+1)-at(i))} }
	eased := hermite(vec{X: at(i)}, vec{X: at(i + 1)}, slope(i), slope(i+1))
	value, _, _ := eased.At(place - float64(i))
	return value.X
}

// evenSlope is the harmonic mean of two slopes, or zero at a peak or beside a level stretch.
func evenSlope(before, after float64) float64 {
	if before*after <= 0 {
		return 0
	}
	return 2 * before * after / (before + after)
}

package geom

import "math"

const (
	// Epsilon is the spacing of the numbers near 1.
	Epsilon = 0x1p-52

	// Largest bounds every length and speed, so that their squares stay finite.
	Largest = 1e100
)

// Never is the time of what does not happen.
var Never = math.Inf(1)

// InRange reports whether a vector is finite, with room to spare.
func (a Vec) InRange() bool { return a.Len2() < Largest*Largest }

// Flush zeroes a vector that has decayed to next to nothing, before it reaches the subnormal
// numbers, on which arithmetic is slow and loses its digits.
func (a Vec) Flush() Vec {
	if a.Len2() < 1/(Largest*Largest) {
		return Vec{}
	}
	return a
}

// SumAbs is a quick bound on a vector's length, for judging its rounding.
func (a Vec) SumAbs() float64 { return math.Abs(a.X) + math.Abs(a.Y) + math.Abs(a.Z) }

// Bit converts without a branch.
func Bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// TimeOfImpact returns the first t ≥ 0 at which |offset + t·velocity| falls to reach, or Never.
// rigid.TimeOfImpact has the derivation.
func TimeOfImpact(offset, velocity Vec, reach float64) float64 {
	b, c := offset.Dot(velocity), offset.Len2()-reach*reach
	discriminant := b*b - velocity.Len2()*c
	if b >= 0 || !(discriminant >= 0) {
		return Never
	}
	return max(0, c/(math.Sqrt(discriminant)-b))
}

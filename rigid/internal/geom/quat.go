package geom

import "math"

// Quat is a rotation, as a unit quaternion.
type Quat struct {
	W float64
	V Vec
}

// Identity is the rotation that does nothing.
var Identity = Quat{W: 1}

// Mul returns the rotation r followed by q.
func (q Quat) Mul(r Quat) Quat {
	return Quat{q.W*r.W - q.V.Dot(r.V), q.V.Cross(r.V).AddScaled(r.V, q.W).AddScaled(q.V, r.W)}
}

// Rotate takes v from the turned axes into the world's.
func (q Quat) Rotate(v Vec) Vec {
	t := q.V.Cross(v).Scale(2)
	return v.AddScaled(t, q.W).Add(q.V.Cross(t))
}

// Unrotate is the inverse of Rotate.
func (q Quat) Unrotate(v Vec) Vec {
	t := v.Cross(q.V).Scale(2)
	return v.AddScaled(t, q.W).Add(t.Cross(q.V))
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{q.W, q.V.Neg()} }

// Normalize scales q to unit length. Zero becomes the identity.
func (q Quat) Normalize() Quat {
	square := q.W*q.W + q.V.Len2()
	if square == 0 {
		return Identity
	}
	s := 1 / math.Sqrt(square)
	return Quat{q.W * s, q.V.Scale(s)}
}

// About returns the rotation about angle, by its length in radians.
func About(angle Vec) Quat {
	x := angle.Len2() / 4 // the square of half the angle
	var cos, sinc float64
	if x < 0.01 { // the series is exact to rounding here, and far quicker than Sincos
		xx := x * x
		cos = 1 + x*(-1.0/2+x*(1.0/24)+xx*(-1.0/720+x*(1.0/40320)-xx*(1.0/3628800)))
		sinc = 1 + x*(-1.0/6+x*(1.0/120)+xx*(-1.0/5040+x*(1.0/362880)))
	} else {
		half := math.Sqrt(x)
		sinc, cos = math.Sincos(half)
		sinc /= half
	}
	return Quat{cos, angle.Scale(sinc / 2)}
}

// Turn returns q followed by that rotation.
func (q Quat) Turn(angle Vec) Quat {
	r := About(angle)
	r = Quat{r.W*q.W - r.V.Dot(q.V), r.V.Cross(q.V).AddScaled(q.V, r.W).AddScaled(r.V, q.W)} // Mul, which the compiler does not inline
	s := (3 - r.W*r.W - r.V.Len2()) / 2                                                      // one Newton step keeps the length at 1
	return Quat{r.W * s, r.V.Scale(s)}
}

// Axes returns where the rotation takes X, Y and Z.
func (q Quat) Axes() (x, y, z Vec) {
	v := q.V.Scale(2)
	xx, yy, zz, xy, xz, yz := v.X*q.V.X, v.Y*q.V.Y, v.Z*q.V.Z, v.X*q.V.Y, v.X*q.V.Z, v.Y*q.V.Z
	w := v.Scale(q.W)
	return Vec{1 - yy - zz, xy + w.Z, xz - w.Y}, Vec{xy - w.Z, 1 - xx - zz, yz + w.X}, Vec{xz + w.Y, yz - w.X, 1 - xx - yy}
}

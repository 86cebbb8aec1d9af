package geom

import "math"

// Sym is a symmetric 3×3 matrix.
type Sym struct{ XX, YY, ZZ, XY, XZ, YZ float64 }

// Uniform returns s times the identity.
func Uniform(s float64) Sym { return Sym{XX: s, YY: s, ZZ: s} }

// Outer returns v·vᵀ.
func Outer(v Vec) Sym { return Sym{v.X * v.X, v.Y * v.Y, v.Z * v.Z, v.X * v.Y, v.X * v.Z, v.Y * v.Z} }

// FromColumns returns the symmetric part of the matrix with these columns.
func FromColumns(x, y, z Vec) Sym {
	return Sym{x.X, y.Y, z.Z, (x.Y + y.X) / 2, (x.Z + z.X) / 2, (y.Z + z.Y) / 2}
}

// Array returns the nine entries.
func (m Sym) Array() [9]float64 {
	return [9]float64{m.XX, m.XY, m.XZ, m.XY, m.YY, m.YZ, m.XZ, m.YZ, m.ZZ}
}

// Apply returns m·v.
func (m *Sym) Apply(v Vec) Vec {
	return Vec{m.XX*v.X + m.XY*v.Y + m.XZ*v.Z, m.XY*v.X + m.YY*v.Y + m.YZ*v.Z, m.XZ*v.X + m.YZ*v.Y + m.ZZ*v.Z}
}

// AddScaled returns m + s·n.
func (m Sym) AddScaled(n Sym, s float64) Sym {
	return Sym{m.XX + s*n.XX, m.YY + s*n.YY, m.ZZ + s*n.ZZ, m.XY + s*n.XY, m.XZ + s*n.XZ, m.YZ + s*n.YZ}
}

func (m Sym) Trace() float64 { return m.XX + m.YY + m.ZZ }

// Inverse returns the inverse of a positive definite matrix.
func (m Sym) Inverse() Sym {
	m.Invert()
	return m
}

// Invert is Inverse for hot loops.
func (m *Sym) Invert() {
	scale := 1 / (m.XX + m.YY + m.ZZ) // keeps the determinant of a planet's or an atom's tensor in range
	x, y, z := Vec{m.XX, m.XY, m.XZ}.Scale(scale), Vec{m.XY, m.YY, m.YZ}.Scale(scale), Vec{m.XZ, m.YZ, m.ZZ}.Scale(scale)
	x, y, z, scale = y.Cross(z), z.Cross(x), x.Cross(y), scale/x.Dot(y.Cross(z))
	m.XX, m.YY, m.ZZ, m.XY, m.XZ, m.YZ = x.X*scale, y.Y*scale, z.Z*scale, x.Y*scale, x.Z*scale, y.Z*scale
}

// Turned returns R·m·Rᵀ, where R is the rotation q.
func (m *Sym) Turned(q Quat) (turned Sym) {
	turned.SetTurned(m, q, 1)
	return turned
}

// SetTurned is Turned for hot loops, with a factor.
func (m *Sym) SetTurned(from *Sym, q Quat, factor float64) {
	x, y, z := q.Inverse().Axes()
	mx, my, mz := from.Apply(x).Scale(factor), from.Apply(y).Scale(factor), from.Apply(z).Scale(factor)
	m.XX, m.YY, m.ZZ, m.XY, m.XZ, m.YZ = x.Dot(mx), y.Dot(my), z.Dot(mz), x.Dot(my), x.Dot(mz), y.Dot(mz)
}

// ApplyTurned returns R·m·Rᵀ·v. It has Unrotate and Rotate written out, since the compiler inlines neither.
func (m *Sym) ApplyTurned(q Quat, v Vec) Vec {
	t := v.Cross(q.V).Scale(2)
	v = m.Apply(v.AddScaled(t, q.W).Add(t.Cross(q.V)))
	t = q.V.Cross(v).Scale(2)
	return v.AddScaled(t, q.W).Add(q.V.Cross(t))
}

// AddAtArm adds the matrix that takes an impulse at an arm to the velocity that its turning effect gives that
// point, given the inverse inertia tensor.
func (m *Sym) AddAtArm(inverse *Sym, arm Vec) {
	x, y, z := Vec{0, arm.Z, -arm.Y}, Vec{-arm.Z, 0, arm.X}, Vec{arm.Y, -arm.X, 0} // the torque of each unit impulse
	byX, byY := inverse.Apply(x), inverse.Apply(y)
	m.XX, m.YY, m.ZZ = m.XX+x.Dot(byX), m.YY+y.Dot(byY), m.ZZ+z.Dot(inverse.Apply(z))
	m.XY, m.XZ, m.YZ = m.XY+y.Dot(byX), m.XZ+z.Dot(byX), m.YZ+z.Dot(byY)
}

// SetInverseAcross makes m the inverse of another matrix within the plane perpendicular to the unit vector n, and
// returns that one's largest eigenvalue there. A direction in which it is all but singular gets a finite inverse.
func (m *Sym) SetInverseAcross(of *Sym, n Vec) (largest float64) {
	s, t := n.Tangents()
	ss, st, tt := of.within(s, t)
	if ss+tt <= 0 {
		*m = Sym{}
		return 0
	}
	trace := ss + tt
	scale := 1 / trace // keeps the squares in range
	ss, st, tt = ss*scale, st*scale, tt*scale
	largest, ss, tt = 0.5+math.Sqrt((ss-tt)*(ss-tt)/4+st*st), ss+1e-12, tt+1e-12
	d := scale / (ss*tt - st*st)
	u, v := s.Scale(tt*d).AddScaled(t, -st*d), t.Scale(ss*d).AddScaled(s, -st*d) // the inverse is u·sᵀ + v·tᵀ
	m.XX, m.YY, m.ZZ, m.XY, m.XZ, m.YZ = u.X*s.X+v.X*t.X, u.Y*s.Y+v.Y*t.Y, u.Z*s.Z+v.Z*t.Z, u.X*s.Y+v.X*t.Y, u.X*s.Z+v.X*t.Z, u.Y*s.Z+v.Y*t.Z
	return largest * trace
}

// within returns the entries along two unit vectors at right angles.
func (m *Sym) within(s, t Vec) (ss, st, tt float64) {
	byT := m.Apply(t)
	return s.Dot(m.Apply(s)), s.Dot(byT), t.Dot(byT)
}

// Principal returns the eigenvalues in rising order, and the rotation that takes X, Y and Z to their axes.
// Jacobi's rotations find both to rounding, even where two are equal.
func (m Sym) Principal() (values Vec, axes Quat) {
	axes, own := Identity, m
	for range 40 {
		// A turn about each axis can clear one entry. The largest goes first.
		about, mixed, difference := Vec{X: 1}, own.YZ, own.YY-own.ZZ
		if math.Abs(own.XZ) > math.Abs(mixed) {
			about, mixed, difference = Vec{Y: 1}, own.XZ, own.ZZ-own.XX
		}
		if math.Abs(own.XY) > math.Abs(mixed) {
			about, mixed, difference = Vec{Z: 1}, own.XY, own.XX-own.YY
		}
		if math.Abs(mixed) <= Epsilon*math.Abs(m.Trace()) {
			break
		}
		axes = axes.Mul(Identity.Turn(about.Scale(math.Atan(2*mixed/difference) / 2))).Normalize()
		own = m.Turned(axes.Inverse())
	}
	values = Vec{own.XX, own.YY, own.ZZ}
	for range 2 { // a quarter turn exchanges two axes
		if values.X > values.Y {
			values.X, values.Y, axes = values.Y, values.X, axes.Mul(Quat{math.Sqrt2 / 2, Vec{Z: math.Sqrt2 / 2}})
		}
		if values.Y > values.Z {
			values.Y, values.Z, axes = values.Z, values.Y, axes.Mul(Quat{math.Sqrt2 / 2, Vec{X: math.Sqrt2 / 2}})
		}
	}
	return values, axes
}

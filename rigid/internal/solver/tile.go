package solver

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// tile is the part of a matrix that joins two bodies, row by row. One on the diagonal uses only its lower triangle.
// The compiler unrolls no loops, and these are most of what Newton's method costs, so they are written out.
type tile [6]screw

// addOuter adds scale·a·bᵀ.
func (t *tile) addOuter(a, b *screw, scale float64) {
	b0, b1, b2, b3, b4, b5 := scale*b[0], scale*b[1], scale*b[2], scale*b[3], scale*b[4], scale*b[5]
	for r := range t {
		row, x := &t[r], a[r]
		row[0], row[1], row[2], row[3], row[4], row[5] = row[0]+x*b0, row[1]+x*b1, row[2]+x*b2, row[3]+x*b3, row[4]+x*b4, row[5]+x*b5
	}
}

// addSquare adds scale·a·aᵀ to the lower triangle.
func (t *tile) addSquare(a *screw, scale float64) {
	a0, a1, a2, a3, a4, a5 := a[0], a[1], a[2], a[3], a[4], a[5]
	t[0][0] += scale * a0 * a0
	r, x := &t[1], scale*a1
	r[0], r[1] = r[0]+x*a0, r[1]+x*a1
	r, x = &t[2], scale*a2
	r[0], r[1], r[2] = r[0]+x*a0, r[1]+x*a1, r[2]+x*a2
	r, x = &t[3], scale*a3
	r[0], r[1], r[2], r[3] = r[0]+x*a0, r[1]+x*a1, r[2]+x*a2, r[3]+x*a3
	r, x = &t[4], scale*a4
	r[0], r[1], r[2], r[3], r[4] = r[0]+x*a0, r[1]+x*a1, r[2]+x*a2, r[3]+x*a3, r[4]+x*a4
	r, x = &t[5], scale*a5
	r[0], r[1], r[2], r[3], r[4], r[5] = r[0]+x*a0, r[1]+x*a1, r[2]+x*a2, r[3]+x*a3, r[4]+x*a4, r[5]+x*a5
}

// subtractApplied takes t·x from a screw.
func (t *tile) subtractApplied(from, x *screw) {
	x0, x1, x2, x3, x4, x5 := x[0], x[1], x[2], x[3], x[4], x[5]
	for r := range t {
		row := &t[r]
		from[r] -= row[0]*x0 + row[1]*x1 + row[2]*x2 + (row[3]*x3 + row[4]*x4 + row[5]*x5)
	}
}

// subtractSquare takes a·aᵀ from the lower triangle.
func (t *tile) subtractSquare(a *tile) {
	for r := range t {
		x0, x1, x2, x3, x4, x5 := a[r][0], a[r][1], a[r][2], a[r][3], a[r][4], a[r][5]
		for c := range t[:r+1] {
			row := &a[c]
			t[r][c] -= row[0]*x0 + row[1]*x1 + row[2]*x2 + (row[3]*x3 + row[4]*x4 + row[5]*x5)
		}
	}
}

// factor makes t the L for which L·Lᵀ is 1 + t, with the inverses of its diagonal. No pivot is under 1, but for rounding.
func (t *tile) factor() {
	pivot := func(left float64) float64 { return 1 / math.Sqrt(geom.Larger(1, 1+left)) }
	a, b, c, d, e, f := &t[0], &t[1], &t[2], &t[3], &t[4], &t[5]
	p := pivot(a[0])
	a[0], b[0], c[0], d[0], e[0], f[0] = p, b[0]*p, c[0]*p, d[0]*p, e[0]*p, f[0]*p
	p = pivot(b[1] - b[0]*b[0])
	b[1], c[1], d[1], e[1], f[1] = p, (c[1]-c[0]*b[0])*p, (d[1]-d[0]*b[0])*p, (e[1]-e[0]*b[0])*p, (f[1]-f[0]*b[0])*p
	p = pivot(c[2] - c[0]*c[0] - c[1]*c[1])
	c[2], d[2], e[2], f[2] = p, (d[2]-d[0]*c[0]-d[1]*c[1])*p, (e[2]-e[0]*c[0]-e[1]*c[1])*p, (f[2]-f[0]*c[0]-f[1]*c[1])*p
	p = pivot(d[3] - d[0]*d[0] - d[1]*d[1] - d[2]*d[2])
	d[3], e[3], f[3] = p, (e[3]-e[0]*d[0]-e[1]*d[1]-e[2]*d[2])*p, (f[3]-f[0]*d[0]-f[1]*d[1]-f[2]*d[2])*p
	p = pivot(e[4] - e[0]*e[0] - e[1]*e[1] - e[2]*e[2] - e[3]*e[3])
	e[4], f[4] = p, (f[4]-f[0]*e[0]-f[1]*e[1]-f[2]*e[2]-f[3]*e[3])*p
	f[5] = pivot(f[5] - f[0]*f[0] - f[1]*f[1] - f[2]*f[2] - f[3]*f[3] - f[4]*f[4])
}

// forward makes x the product of such an L's inverse and x.
func (t *tile) forward(x *screw) {
	x0 := x[0] * t[0][0]
	x1 := (x[1] - t[1][0]*x0) * t[1][1]
	x2 := (x[2] - t[2][0]*x0 - t[2][1]*x1) * t[2][2]
	x3 := (x[3] - t[3][0]*x0 - t[3][1]*x1 - t[3][2]*x2) * t[3][3]
	x4 := (x[4] - t[4][0]*x0 - t[4][1]*x1 - t[4][2]*x2 - t[4][3]*x3) * t[4][4]
	x5 := (x[5] - t[5][0]*x0 - t[5][1]*x1 - t[5][2]*x2 - t[5][3]*x3 - t[5][4]*x4) * t[5][5]
	x[0], x[1], x[2], x[3], x[4], x[5] = x0, x1, x2, x3, x4, x5
}

// backward is forward for the transpose.
func (t *tile) backward(x *screw) {
	x5 := x[5] * t[5][5]
	x4 := (x[4] - t[5][4]*x5) * t[4][4]
	x3 := (x[3] - t[5][3]*x5 - t[4][3]*x4) * t[3][3]
	x2 := (x[2] - t[5][2]*x5 - t[4][2]*x4 - t[3][2]*x3) * t[2][2]
	x1 := (x[1] - t[5][1]*x5 - t[4][1]*x4 - t[3][1]*x3 - t[2][1]*x2) * t[1][1]
	x0 := (x[0] - t[5][0]*x5 - t[4][0]*x4 - t[3][0]*x3 - t[2][0]*x2 - t[1][0]*x1) * t[0][0]
	x[0], x[1], x[2], x[3], x[4], x[5] = x0, x1, x2, x3, x4, x5
}

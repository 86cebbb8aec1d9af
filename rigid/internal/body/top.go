package body

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// top is what the free rotation of an uneven body needs of its inertia.
//
// Write the inverse tensor as c·1 + D, where c is its middle eigenvalue. The first term turns the body about
// its angular momentum, exactly, and commutes with the second. In principal axes D is diag(under, 0, over).
type top struct {
	middle, under, over float64
	axes                quat // takes the principal axes to the body's
	figure              vec  // the axis of a symmetric top, in the body's axes
}

func newTop(inverse geom.Sym) top {
	values, axes := inverse.Principal()
	t := top{values.Y, values.X - values.Y, values.Z - values.Y, axes, axes.Rotate(vec{X: 1})}
	if -t.under <= evenInertia*t.middle {
		t.under, t.figure = 0, axes.Rotate(vec{Z: 1})
	}
	if t.over <= evenInertia*t.middle {
		t.over = 0
	}
	return t
}

const (
	maxCoastTurn  = 0.15 // radians in one implicit step of the flow of D
	maxCoastSteps = 16   // about what the closed form costs
)

// tumble solves Euler's equations for a free body. turn is its angular momentum times the time.
//
// Impacts are the roots of gaps, so the orientation must not jump as the time grows. The steps are therefore of
// a fixed length, and the remainder is a shorter one or the closed form.
func (t *top) tumble(orientation quat, turn vec) quat {
	own := orientation.Unrotate(turn)
	turned := orientation.Turn(turn.Scale(t.middle)) // first, so that the processor works on it while it waits for the flow
	if t.under == 0 || t.over == 0 {                 // a symmetric top turns evenly about its axis
		return turned.Mul(geom.About(t.figure.Scale((t.under + t.over) * own.Dot(t.figure))))
	}
	flow := t.flow(t.axes.Unrotate(own))
	flow.V = t.axes.Rotate(flow.V)
	return turned.Mul(flow)
}

func (t *top) apply(own vec) vec { return vec{X: t.under * own.X, Z: t.over * own.Z} }

// wobble2 returns a bound on the square of |D·L|, and on that of the rate of a small wobble. Energy and |L| make it a
// constant of the motion.
func (t *top) wobble2(own vec) float64 {
	return (t.under+t.over)*own.Dot(t.apply(own)) - 2*t.under*t.over*own.Len2()
}

// flow returns the rotation that D gives.
func (t *top) flow(own vec) quat {
	size2 := t.wobble2(own)
	if !(size2 > maxCoastTurn*maxCoastTurn) {
		flow, _ := t.midpointTurn(own)
		return flow
	}
	flow, share, left := geom.Identity, maxCoastTurn/math.Sqrt(size2), 1.0
	for steps := 0; left > 0; steps, left = steps+1, left-share {
		if steps == maxCoastSteps {
			return flow.Mul(t.exactTurn(own.Scale(left)))
		}
		step, middle := t.midpointTurn(own.Scale(geom.Smaller(share, left)))
		flow, own = flow.Mul(step), middle.Scale(2/share).Sub(own)
	}
	return flow
}

// midpointTurn is one step of the implicit midpoint rule. That keeps both |L| and the energy, as they are
// quadratic in the body's own L. It also returns M, the mean of own at the two ends.
//
// Any rotation that keeps both has a Cayley vector of the form α·D·M + β·M. The plain rule has α = 1 and β = 0.
// The Magnus series of the true turn gives their next terms, which make it of fourth order.
func (t *top) midpointTurn(own vec) (turn quat, middle vec) {
	a, b := t.under/2, t.over/2
	x, y, z := own.X+b*own.Y*own.Z, own.Y+(a-b)*own.X*own.Z, own.Z-a*own.X*own.Y // near enough to M for α and β
	alpha, beta := 1+(a*(a-b)*x*x+a*b*y*y+b*(b-a)*z*z)*(1.0/3), a*b*(a*x*x+b*z*z)*(1.0/3)
	a, b = alpha*a, alpha*b

	// M = own + M × α·D·M/2 is linear in x and z. That leaves a polynomial in y, for Newton's method.
	k, c, byZ, byX := a*b, a-b, b*own.Z, a*own.X
	for n, enough := 0, geom.Epsilon*own.Len2(); n < 8; n++ {
		det, x, z := 1+k*y*y, own.X+byZ*y, own.Z-byX*y
		step := ((y-own.Y)*det*det - c*x*z) / (det*(det+4*k*y*(y-own.Y)) - c*(byZ*z-byX*x))
		if y -= step; step*step <= enough {
			break
		}
	}
	perDet := 1 / (1 + k*y*y)
	middle = vec{X: (own.X + byZ*y) * perDet, Y: y, Z: (own.Z - byX*y) * perDet}
	half := vec{X: a * middle.X, Z: b * middle.Z}.AddScaled(middle, beta)
	scale := 1 / math.Sqrt(1+half.Len2())
	return quat{W: scale, V: half.Scale(scale)}, middle
}

// exactTurn is Jacobi's solution, whose cost does not grow with the turn.
//
// With Z the axis that L circles, L = (X·cn u, Y·sn u, Z·dn u), and u grows evenly. L gives two of Euler's angles.
// The third is the turn about L, at the rate |L|·a·cn²u/(1 + n·sn²u), where n = −a/b.
func (t *top) exactTurn(own vec) quat {
	a, b := t.under, t.over
	if -a*own.X*own.X > b*own.Z*own.Z { // it circles X
		exchanged := top{under: b, over: a}
		turn := exchanged.circleZ(vec{X: own.Z, Y: -own.Y, Z: own.X})
		return quat{W: turn.W, V: vec{X: turn.V.Z, Y: -turn.V.Y, Z: turn.V.X}}
	}
	return t.circleZ(own)
}

func (t *top) circleZ(own vec) quat {
	a, b, size := t.under, t.over, own.Len()
	n, own := -a/b, own.Scale(1/size)
	stretch := math.Sqrt(1 + n) // Y over X
	x, z := math.Hypot(own.X, own.Y/stretch), math.Copysign(math.Sqrt(own.Z*own.Z+own.Y*own.Y*n/(1+n)), own.Z)
	f := elliptic{max((own.Z*own.Z-n*own.X*own.X)/(z*z), geom.Epsilon*geom.Epsilon)}
	frame := func(amplitude float64) quat { // takes L to Z
		sn, cn := math.Sincos(amplitude)
		across := vec{X: cn, Y: stretch * sn}
		lean := math.Atan2(x*across.Len(), z*f.delta(sn, cn))
		return geom.About(vec{Z: math.Atan2(across.X, across.Y)}).Turn(vec{X: lean})
	}
	rate, from := (a-b)*size*z/stretch, math.Atan2(own.Y/stretch, own.X)
	start, before := f.integrals(from, n)
	to := f.amplitude(start + rate)
	_, after := f.integrals(to, n)
	return frame(from).Inverse().Mul(frame(to).Turn(vec{Z: size * a / rate * (after - before)}))
}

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
}

func newTop(inverse geom.Sym) top {
	values, axes := inverse.Principal()
	t := top{values.Y, values.X - values.Y, values.Z - values.Y, axes}
	if -t.under <= evenInertia*t.middle {
		t.under = 0
	}
	if t.over <= evenInertia*t.middle {
		t.over = 0
	}
	return t
}

const (
	maxCoastTurn  = 0.025 // radians in one implicit step of the flow of D
	maxCoastSteps = 16    // about what the closed form costs

	// A round of such a step leaves less than that turn of its own change, so this much leaves only rounding.
	settledTurn = geom.Epsilon / maxCoastTurn
)

// tumble solves Euler's equations for a free body. turn is its angular momentum times the time.
//
// Impacts are the roots of gaps, so the orientation must not jump as the time grows. The steps are therefore of
// a fixed length, and the remainder is a shorter one or the closed form.
func (t *top) tumble(orientation quat, turn vec) quat {
	own, flow := t.axes.Unrotate(orientation.Unrotate(turn)), geom.Identity
	turned := orientation.Turn(turn.Scale(t.middle)) // first, so that the processor works on it while it waits for the flow
	if t.under == 0 || t.over == 0 {                 // a symmetric top turns evenly about its axis
		flow = flow.Turn(t.apply(own))
	} else {
		flow = t.flow(own)
	}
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
// quadratic in the body's own L. It also returns own as it is half way.
func (t *top) midpointTurn(own vec) (turn quat, middle vec) {
	a, b := t.under/2, t.over/2
	x, z := own.X, own.Z
	for n, enough := 0, settledTurn*settledTurn*own.Len2(); n < 50; n++ {
		lastX, lastZ := x, z
		y := own.Y + (a-b)*x*z
		x = own.X + b*z*y
		z = own.Z - a*x*y
		if (x-lastX)*(x-lastX)+(z-lastZ)*(z-lastZ) <= enough {
			break
		}
	}
	scale := 1 / math.Sqrt(1+a*a*x*x+b*b*z*z)
	return quat{W: scale, V: vec{X: a * x * scale, Z: b * z * scale}}, vec{X: x, Y: own.Y + (a-b)*x*z, Z: z}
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
		return geom.Identity.Turn(vec{Z: math.Atan2(across.X, across.Y)}).Turn(vec{X: lean})
	}
	rate, from := (a-b)*size*z/stretch, math.Atan2(own.Y/stretch, own.X)
	start, before := f.integrals(from, n)
	to := f.amplitude(start + rate)
	_, after := f.integrals(to, n)
	return frame(from).Inverse().Mul(frame(to).Turn(vec{Z: size * a / rate * (after - before)}))
}

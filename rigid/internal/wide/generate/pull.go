package main

import "github.com/mmcloughlin/avo/operand"

// pull is the twin of gravity.pullAt, for four points at once. They come by axis, and so does the
// result, with the potentials after it.
func pull(e emitter) {
	const sourceMass, sourceSize = 24, 32
	e.begin("pullWide", "func(points *byte, sources *byte, count int, softening2 float64, pulls *byte)")
	points, source, left, pulls, scalar := e.param("points"), e.param("sources"), e.param("count"), e.param("pulls"), e.XMM()
	e.Load(e.Param("softening2"), scalar)
	softening2, one, zero := e.spread(scalar), e.spread(e.constant("one", 1)), e.zero()
	sums := [4]lanes{e.zero(), e.zero(), e.zero(), e.zero()}
	e.repeat(left, 1, func() {
		d := byAxis(func(axis int) lanes {
			return e.sub(e.spread(mem{Base: source, Disp: 8 * axis}), mem{Base: points, Disp: 32 * axis})
		})
		distance2 := e.dot(d, d)
		inverse := e.and(e.compare(distance2, above, zero), e.div(one, e.sqrt(e.add(distance2, softening2))))
		depth := e.mul(e.spread(mem{Base: source, Disp: sourceMass}), inverse)
		strength := e.mul(e.mul(depth, inverse), inverse)
		for axis := range d {
			e.VADDPD(e.mul(d[axis], strength), sums[axis], sums[axis])
		}
		e.VSUBPD(depth, sums[3], sums[3])
		e.ADDQ(operand.U8(sourceSize), source)
	})
	for k, sum := range sums {
		e.VMOVUPD(sum, mem{Base: pulls, Disp: 32 * k})
	}
	e.end()
}

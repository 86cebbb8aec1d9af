package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Offsets in the solver's Body and batch. A batch's fields hold four lanes each.
const (
	bodyVelocity, bodyInvMass, bodySpin, bodyInvInertia = 0, 24, 32, 56

	batchA, batchB = 0, 16
)

const (
	batchNormal = 32 * (1 + iota)
	_
	_
	batchSpeed
	batchNormalMass
	batchPush
	batchLastPush
	batchRadiusA
	batchRadiusB
	batchFriction
	batchTangentMass
	batchSlip
	_
	_
	batchRub
	_
	_
	batchLastRub
	_
	_
	batchSize
)

// sweeper emits the twins of the solver's sweepRows and sweepNormals, for a batch of four rows at once.
type sweeper struct {
	emitter
	batch, bodies reg.Register
	weight        lanes
}

func sweep(e emitter) {
	sweepBy(e, "sweepRowsWide", batchSize, batchSize, sweeper.solveRows)
	sweepBy(e, "sweepNormalsWide", batchSize, batchRadiusA, sweeper.solveNormals)
	extrapolate(e)
}

// extrapolate emits the twin of the solver's extrapolate. A body's inverse mass and inertia move on by nothing.
func extrapolate(e emitter) {
	e.begin("extrapolateWide", "func(bodies, last *byte, count int, weight float64)")
	bodies, last, left, one := e.param("bodies"), e.param("last"), e.param("count"), e.XMM()
	e.Load(e.Param("weight"), one)
	weight := e.spread(one)
	e.repeat(left, 1, func() {
		for _, offset := range [...]int{bodyVelocity, bodySpin} {
			own, before := mem{Base: bodies, Disp: offset}, mem{Base: last, Disp: offset}
			value := e.load(own)
			e.VMOVUPD(e.add(value, e.mul(e.sub(value, before), weight)), own)
			e.VMOVUPD(value, before)
		}
		e.ADDQ(operand.U8(64), bodies)
		e.ADDQ(operand.U8(64), last)
	})
	e.end()
}

// sweepBy emits the loop over batches of some size, of which the first bytes are read.
// solve returns the size of each row's change.
func sweepBy(e emitter, name string, size, read uint32, solve func(s sweeper, a, b [4]mem) lanes) {
	e.begin(name, "func(batches *byte, count int, bodies *byte, changes *float64, weight float64)")
	left, changes, weight := e.param("count"), e.param("changes"), e.XMM()
	e.Load(e.Param("weight"), weight)
	s := sweeper{e, e.param("batches"), e.param("bodies"), e.spread(weight)}
	e.repeat(left, 1, func() {
		for line := 0; line < int(read); line += 64 { // a batch is read in no order that the processor could foresee
			e.PREFETCHT0(s.field(2*int(size) + line))
		}
		e.VMOVUPD(solve(s, s.side(batchA), s.side(batchB)), mem{Base: changes})
		e.ADDQ(operand.U8(32), changes)
		e.ADDQ(operand.U32(size), s.batch)
	})
	e.end()
}

func (s sweeper) field(offset int) mem { return mem{Base: s.batch, Disp: offset} }

// side returns the addresses of the four bodies on one side.
func (s sweeper) side(offset int) (bodies [4]mem) {
	for lane := range bodies {
		at := s.GP64()
		s.MOVL(s.field(offset+4*lane), at.As32())
		s.SHLQ(operand.U8(6), at)
		s.ADDQ(s.bodies, at)
		bodies[lane] = mem{Base: at}
	}
	return bodies
}

// gather turns one vector for each lane into lanes by axis.
func (s sweeper) gather(vector func(lane int) lanes) vectors {
	columns := s.transpose([4]lanes{vector(0), vector(1), vector(2), vector(3)})
	return vectors(columns[:3])
}

// scatter is the inverse. Each vector's fourth number is 0, so adding one to a velocity leaves the
// inverse mass after it as it is.
func (s sweeper) scatter(v vectors) [4]lanes {
	return s.transpose([4]lanes{v[0], v[1], v[2], s.zero()})
}

// extrapolated moves an impulse on by the weight, and remembers where it was.
func (s sweeper) extrapolated(now, last int) lanes {
	value := s.load(s.field(now))
	moved := s.add(value, s.mul(s.sub(value, s.field(last)), s.weight))
	s.VMOVUPD(value, s.field(last))
	return moved
}

// approach returns the normals, and the velocities of the A centres relative to the B ones.
func (s sweeper) approach(a, b [4]mem) (normal, linear vectors) {
	linear = s.gather(func(lane int) lanes { return s.sub(s.load(a[lane].Offset(bodyVelocity)), b[lane].Offset(bodyVelocity)) })
	return byAxis(func(axis int) lanes { return s.load(s.field(batchNormal + 32*axis)) }), linear
}

// solvePush stores the new impulse along the normal, and returns it and its change.
func (s sweeper) solvePush(speed lanes) (normalImpulse, change lanes) {
	old := s.extrapolated(batchPush, batchLastPush)
	normalImpulse = s.apply(s.VMAXPD, s.sub(old, s.mul(s.sub(speed, s.field(batchSpeed)), s.field(batchNormalMass))), s.zero())
	s.VMOVUPD(normalImpulse, s.field(batchPush))
	return normalImpulse, s.sub(normalImpulse, old)
}

func (s sweeper) solveNormals(a, b [4]mem) lanes {
	normal, linear := s.approach(a, b)
	_, normalImpulse := s.solvePush(s.dot(linear, normal))
	s.applyImpulses(a, b, byAxis(func(axis int) lanes { return s.mul(normal[axis], normalImpulse) }))
	return s.div(s.mul(normalImpulse, normalImpulse), s.field(batchNormalMass))
}

func (s sweeper) solveRows(a, b [4]mem) lanes {
	spins := s.gather(func(lane int) lanes {
		return s.add(
			s.mul(s.spread(s.field(batchRadiusA+8*lane)), a[lane].Offset(bodySpin)),
			s.mul(s.spread(s.field(batchRadiusB+8*lane)), b[lane].Offset(bodySpin)))
	})
	normal, linear := s.approach(a, b)
	turning, speed := s.cross(normal, spins), s.dot(linear, normal)
	slip := byAxis(func(axis int) lanes {
		return s.add(s.sub(turning[axis], s.field(batchSlip+32*axis)), s.sub(linear[axis], s.mul(normal[axis], speed)))
	})

	newNormal, normalImpulse := s.solvePush(speed)
	frictionImpulse := byAxis(func(axis int) lanes { return s.extrapolated(batchRub+32*axis, batchLastRub+32*axis) })
	newFriction := byAxis(func(axis int) lanes {
		return s.sub(frictionImpulse[axis], s.mul(slip[axis], s.field(batchTangentMass)))
	})
	limit, size2 := s.mul(newNormal, s.field(batchFriction)), s.dot(newFriction, newFriction)
	scale := s.choose(s.compare(size2, above, s.mul(limit, limit)), s.div(limit, s.sqrt(size2)), s.spread(s.constant("one", 1)))
	for axis := range 3 {
		limited := s.mul(newFriction[axis], scale)
		s.VMOVUPD(limited, s.field(batchRub+32*axis))
		frictionImpulse[axis] = s.sub(limited, frictionImpulse[axis])
	}

	impulse := byAxis(func(axis int) lanes { return s.add(frictionImpulse[axis], s.mul(normal[axis], normalImpulse)) })
	turn := s.cross(frictionImpulse, normal)
	change := s.div(s.dot(impulse, impulse), s.field(batchNormalMass))
	s.applyImpulses(a, b, impulse)
	s.applyTurns(a, b, turn)
	return change
}

func (s sweeper) applyImpulses(a, b [4]mem, impulse vectors) {
	for lane, one := range s.scatter(impulse) {
		at := a[lane].Offset(bodyVelocity)
		s.VMOVUPD(s.add(s.mul(one, s.spread(a[lane].Offset(bodyInvMass))), at), at)
		at = b[lane].Offset(bodyVelocity)
		s.VMOVUPD(s.sub(s.load(at), s.mul(one, s.spread(b[lane].Offset(bodyInvMass)))), at)
	}
}

func (s sweeper) applyTurns(a, b [4]mem, turn vectors) {
	for lane, one := range s.scatter(turn) {
		for side, body := range [...]mem{a[lane], b[lane]} {
			arm := s.mul(s.spread(s.field(batchRadiusA+32*side+8*lane)), s.spread(body.Offset(bodyInvInertia)))
			s.VMOVUPD(s.add(s.mul(one, arm), body.Offset(bodySpin)), body.Offset(bodySpin))
		}
	}
}

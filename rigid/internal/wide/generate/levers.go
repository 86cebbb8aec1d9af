package main

// Offsets in the solver's leverBatch, in fields of four lanes. The first holds the bodies, as in a batch.
const (
	leverNormal, leverArmA, leverArmB                 = 1, 4, 7
	leverSpeed, leverLeast, leverNormalMass           = 10, 11, 12
	leverNormalImpulse, leverLastNormal               = 13, 14
	leverTensorA, leverTensorB                        = 15, 21
	leverFriction, leverTangentMass                   = 27, 28
	leverSlip, leverCoupling, leverSticking           = 29, 32, 35
	leverFrictionImpulse, leverLastFriction, leverEnd = 41, 44, 47
)

// leverer emits the twin of the solver's sweepLevers, for a batch of four levers at once.
type leverer struct{ sweeper }

func levers(e emitter) {
	sweepBy(e, "sweepLeversWide", 32*leverEnd, 32*leverEnd, func(s sweeper, a, b [4]mem) lanes { return leverer{s}.solve(a, b, true) })
	sweepBy(e, "sweepLeverNormalsWide", 32*leverEnd, 32*leverFriction, func(s sweeper, a, b [4]mem) lanes { return leverer{s}.solve(a, b, false) })
}

func (s leverer) number(field int) mem { return s.field(32 * field) }

func (s leverer) vector(field int) vectors {
	return byAxis(func(axis int) lanes { return s.number(field + axis) })
}

func (s leverer) each(instruction func(a, b lanes) lanes, a, b vectors) vectors {
	return byAxis(func(axis int) lanes { return instruction(a[axis], b[axis]) })
}

// times returns a symmetric matrix of the batch times v. Its entries are in the order of geom.Sym.
func (s leverer) times(field int, v vectors) vectors {
	entries := [3][3]int{{0, 3, 4}, {3, 1, 5}, {4, 5, 2}}
	return byAxis(func(row int) lanes {
		return s.dot(v, byAxis(func(column int) lanes { return s.number(field + entries[row][column]) }))
	})
}

// pointVelocity returns that at an arm of A, relative to that at an arm of B.
func (s leverer) pointVelocity(a, b [4]mem, armA, armB int) vectors {
	spinOf := func(side [4]mem) vectors {
		return s.gather(func(lane int) lanes { return s.load(side[lane].Offset(bodySpin)) })
	}
	velocity := s.gather(func(lane int) lanes { return s.sub(s.load(a[lane].Offset(bodyVelocity)), b[lane].Offset(bodyVelocity)) })
	velocity = s.each(s.add, velocity, s.cross(spinOf(a), s.vector(armA)))
	return s.each(s.sub, velocity, s.cross(spinOf(b), s.vector(armB)))
}

func (s leverer) solve(a, b [4]mem, rough bool) lanes {
	velocity := s.pointVelocity(a, b, leverArmA, leverArmB)
	normal := s.vector(leverNormal)
	speed := s.dot(velocity, normal)

	before := s.extrapolated(32*leverNormalImpulse, 32*leverLastNormal)
	after := s.apply(s.VMAXPD, s.sub(before, s.mul(s.sub(speed, s.number(leverSpeed)), s.number(leverNormalMass))), s.number(leverLeast))
	s.VMOVUPD(after, s.number(leverNormalImpulse))
	push := s.sub(after, before)

	var rub vectors
	if rough {
		rub = s.solveFriction(byAxis(func(axis int) lanes {
			across := s.sub(s.sub(velocity[axis], s.mul(speed, normal[axis])), s.number(leverSlip+axis))
			return s.add(across, s.mul(push, s.number(leverCoupling+axis)))
		}))
	}
	change := s.div(s.mul(push, push), s.number(leverNormalMass))
	impulse := byAxis(func(axis int) lanes { return s.mul(push, normal[axis]) })
	if rough {
		change, impulse = s.add(change, s.div(s.dot(rub, rub), s.number(leverTangentMass))), s.each(s.add, impulse, rub)
	}
	s.applyImpulses(a, b, impulse)
	s.turn(a, s.add, leverArmA, leverTensorA, impulse)
	s.turn(b, s.sub, leverArmB, leverTensorB, impulse)
	return change
}

// solveFriction stores the new impulse across the normal, and returns its change.
func (s leverer) solveFriction(slip vectors) vectors {
	before := byAxis(func(axis int) lanes {
		return s.extrapolated(32*(leverFrictionImpulse+axis), 32*(leverLastFriction+axis))
	})
	stuck := s.each(s.sub, before, s.times(leverSticking, slip))
	slid := byAxis(func(axis int) lanes { return s.sub(before[axis], s.mul(slip[axis], s.number(leverTangentMass))) })
	limit := s.mul(s.load(s.number(leverNormalImpulse)), s.number(leverFriction))
	slides := s.compare(s.dot(stuck, stuck), above, s.mul(limit, limit))
	after := byAxis(func(axis int) lanes { return s.choose(slides, slid[axis], stuck[axis]) })
	size2 := s.dot(after, after)
	scale := s.choose(s.compare(size2, above, s.mul(limit, limit)), s.div(limit, s.sqrt(size2)), s.spread(s.constant("one", 1)))
	loaded := s.compare(limit, above, s.zero())
	return byAxis(func(axis int) lanes {
		limited := s.and(s.mul(after[axis], scale), loaded)
		s.VMOVUPD(limited, s.number(leverFrictionImpulse+axis))
		return s.sub(limited, before[axis])
	})
}

// turn changes the spins of one side by what an impulse at its arms gives them.
func (s leverer) turn(side [4]mem, by func(a, b lanes) lanes, arm, tensor int, impulse vectors) {
	torque := byAxis(func(axis int) lanes {
		j, k := (axis+1)%3, (axis+2)%3
		return s.sub(s.mul(impulse[k], s.number(arm+j)), s.mul(impulse[j], s.number(arm+k)))
	})
	for lane, one := range s.scatter(s.times(tensor, torque)) {
		at := side[lane].Offset(bodySpin)
		s.VMOVUPD(by(s.load(at), one), at)
	}
}

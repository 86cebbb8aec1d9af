package main

// Offsets in the solver's pinBatch, as for levers.
const (
	pinArmA, pinArmB                        = 1, 4
	pinVelocity, pinImpulse, pinLast        = 7, 10, 13
	pinMass, pinTensorA, pinTensorB, pinEnd = 16, 22, 28, 34
)

// pins emits the twin of the solver's sweepPins.
func pins(e emitter) {
	sweepBy(e, "sweepPinsWide", 32*pinEnd, 0, func(by sweeper, a, b [4]mem) lanes {
		s := leverer{by}
		velocity := s.pointVelocity(a, b, pinArmA, pinArmB)
		lacking := byAxis(func(axis int) lanes { return s.sub(s.load(s.number(pinVelocity+axis)), velocity[axis]) })
		added := s.times(pinMass, lacking)
		change := s.dot(added, lacking)
		for axis := range 3 {
			s.VMOVUPD(s.add(s.extrapolated(32*(pinImpulse+axis), 32*(pinLast+axis)), added[axis]), s.number(pinImpulse+axis))
		}
		s.applyImpulses(a, b, added)
		s.turn(a, s.add, pinArmA, pinTensorA, added)
		s.turn(b, s.sub, pinArmB, pinTensorB, added)
		return change
	})
}

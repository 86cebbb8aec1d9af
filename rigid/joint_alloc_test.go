package rigid

import "testing"

func TestAMachineAllocatesNothingInASteadyStep(t *testing.T) {
	l := newLab(t)
	l.place(ObstacleDef{Shape: floor.Shape, Position: v3{0, -3, 0}})
	l.parallelograms(2)
	l.axle(v3{5, 0, 0}, 3, JointDef{HasLimits: true, Limits: Limits{-0.1, 0.1, 1}, Spring: JointSpring{Stiffness: 1}})
	l.thread(Ends{A: l.add(BodyDef{Position: v3{7, -1, 0}}), B: l.add(BodyDef{Position: v3{8, -1, 0}})}, Pulley{Anchor: v3{7.4, 0, 0}})
	driven := newLab(t)
	driven.place(floor)
	driven.cart(0.5, Motor{On: true, Speed: 20, Max: 1})
	for _, l := range []lab{l, driven, net(t, 30)} {
		l.run(1)
		equal(t, "allocations", testing.AllocsPerRun(100, func() { l.must(l.Step()) }), 0)
	}
}

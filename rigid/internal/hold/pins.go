package hold

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// A vast net has thousands of ball joints, and equating each would take longer than its sweeps. So they go
// into a crowd's system as pins. This file does for those what ties.go and crowd_ties.go do for axes.

// placedPin is a joint that is a pin, in the same place in the system.
type placedPin struct {
	*joint.Joint
	id  int32
	gap vec // from B's anchor to A's
}

// pinOf returns a tie's joint, if it can be a pin.
func (s *Stage) pinOf(id int32) *joint.Joint {
	if j := s.Joints.JointOf(id); j != nil && j.Vast && j.Kind == joint.Ball && j.Carrier == 0 && j.BreakForce == 0 {
		return j
	}
	return nil
}

// addPins adds the ties that can be pins, and returns the rest.
func (s *islandSolver) addPins() (rest []int32) {
	s.unpinned = s.unpinned[:0]
	for _, id := range s.ties {
		if j := s.pinOf(id); j == nil {
			s.unpinned = append(s.unpinned, id)
		} else if s.Joints.Holds(id) {
			s.addPin(id, j)
		}
	}
	return s.unpinned
}

func (s *islandSolver) addPin(id int32, j *joint.Joint) {
	p, placed := store.Push(&s.system.Pins), store.Push(&s.placedPins)
	p.A, p.B = s.slotOf(j.A), s.slotOf(j.B)
	armA, share := s.members[p.A].orientation.Rotate(j.AnchorA), 1.0
	armB, centerB, swerve := j.AnchorB, j.Image, swerveOf(armA, s.startSpin(j.A, p.A), s.dt)
	if j.B >= 0 {
		armB, centerB = s.members[p.B].orientation.Rotate(armB), centerB.Add(s.Bodies.Motion[j.B].Position)
		swerve, share = swerve.Sub(swerveOf(armB, s.startSpin(j.B, p.B), s.dt)), s.Joints.ShareOf(j)
	}
	gap := geom.Displacement(s.Bodies.Motion[j.A].Position, centerB).Add(armA).Sub(armB)
	p.ArmA, p.ArmB, p.Velocity = armA.AddScaled(gap, -share), armB.AddScaled(gap, 1-share), swerve.Scale(-1/s.dt)
	p.Impulse = vec{X: j.Forces[0], Y: j.Forces[1], Z: j.Forces[2]}.Scale(s.dt)
	placed.Joint, placed.id, placed.gap = j, id, gap
	j.NoteStretch(gap.Len() / j.Length)
}

// swerveOf returns how far the end of an arm leaves its tangent as it spins for a time, to fourth order.
func swerveOf(arm, spin vec, time float64) vec {
	turn := spin.Scale(time)
	along, square := turn.Cross(arm), turn.Len2()
	return turn.Cross(along).Scale(0.5-square*(1.0/24)).AddScaled(along, -square*(1.0/6))
}

// keepPins keeps and books the pins' impulses, and aims the repair at the gaps that they will have.
func (s *islandSolver) keepPins() {
	scale, weight, perSecond := s.perImpulse(), s.tieWeight(), 1/s.dt
	for k := range s.placedPins {
		j, p := &s.placedPins[k], &s.system.Pins[k]
		j.Forces[0], j.Forces[1], j.Forces[2] = p.Impulse.X*scale, p.Impulse.Y*scale, p.Impulse.Z*scale
		j.Mean.Force, j.Planned.Force = j.Mean.Force.AddScaled(p.Impulse, weight), j.Planned.Force.AddScaled(p.Impulse, perSecond)
		bears := body.Held
		if j.B >= 0 {
			bears |= body.Coupled
		}
		s.members[p.B].pull(bears, joint.OfJoint, p.Impulse.Neg())
		s.members[p.A].pull(bears, joint.OfJoint, p.Impulse)
		if s.Witness != nil {
			s.keepGivenAt(j.id, p)
		}
		turning := p.Impulse.Dot(s.meanSpin(j.A, p.A).Cross(p.ArmA).Sub(s.meanSpin(j.B, p.B).Cross(p.ArmB)))
		s.work.Impacts, s.work.Friction = s.work.Impacts-turning, s.work.Friction+turning

		swerve := swerveOf(p.ArmA, s.system.Bodies[p.A].Spin, s.dt).Sub(swerveOf(p.ArmB, s.system.Bodies[p.B].Spin, s.dt))
		gap := j.gap.AddScaled(s.system.PinVelocity(p), s.dt).Add(swerve)
		p.Velocity, _ = gap.Scale(-perSecond).Limit(maxRepair * j.Length / s.Clock.Pace)
		s.sum += float64(geom.Bit(gap.SumAbs() > touch.Closed*j.Length))
	}
}

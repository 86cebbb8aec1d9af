package hold

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
)

// bound gives a tie's axes their bounds and their warm start, and sets the speeds that they aim for.
// A stop that the solver leaves out is found by the flight.
func (s *islandSolver) bound(t *placedTie, allStops bool) {
	duty, j := t.duty, s.Joints.JointOf(t.id)
	duty.Stopped = 0
	for k := t.axes.First; k < t.axes.End; k++ {
		q, a, its := &s.first.List[k], &s.system.Axes[k], &s.aims[k]
		a.Impulse, its.start = duty.Forces[q.Slot]*s.dt, q.Speed
		switch q.Role {
		case joint.Lock:
			a.Lock()
		case joint.Stop:
			if allStops || j == nil || max(q.Error, -q.Speed*s.Clock.Pace) < stopGap*q.Size || s.stateOf(t.id).Any(body.Jammed) {
				a.High, duty.Stopped = geom.Never, duty.Stopped|1<<q.Slot
			}
		case joint.Drive:
			its.end = j.Motor.At(s.Clock.Time + s.now + s.dt)
			fallthrough
		default:
			a.High = q.Most * s.dt
			if q.Most == 0 {
				a.High = s.stallImpulse(j, its.end)
			}
			a.Low = -a.High
		}
	}
}

const stallRatio = 10

// stall sums what a motor with no limit may have to move. It is found once for a solve.
type stall struct {
	found              bool
	arm, mass, impulse float64
}

// stallImpulse bounds a motor that has no limit, so that one which is blocked has an answer. It could stop
// its whole island in a step, bring it to its speed in a tenth of one, and bear a hundred times its forces.
func (s *islandSolver) stallImpulse(j *joint.Joint, speed float64) float64 {
	if !s.stall.found {
		s.sumStall()
	}
	lever := 1.0
	if j.Kind == joint.Hinge {
		lever = s.stall.arm
	}
	return lever * (s.stall.impulse + stallRatio*lever*math.Abs(speed)*s.stall.mass) * s.dt / s.Clock.Step
}

func (s *islandSolver) sumStall() {
	sum, step := stall{found: true}, s.Clock.Step
	for k := range s.placedTies {
		if j := s.Joints.JointOf(s.placedTies[k].id); j != nil {
			sum.arm = max(sum.arm, j.Length)
		}
	}
	for k, i := range s.island() {
		b := &s.system.Bodies[1+k]
		sum.mass += 1 / b.InvMass
		sum.impulse += (b.Velocity.Len() + stallRatio*stallRatio*s.Forces.FreeAccel(i).Len()*step) / b.InvMass
		if torque, _ := s.Bodies.TorquesOn(i); b.InvInertia > 0 {
			sum.impulse += (b.Spin.Len()/b.InvInertia + stallRatio*stallRatio*torque.Len()*step) / sum.arm
		}
	}
	s.stall = sum
}

// island returns all the bodies of the island, of which this solver may have only a part.
func (s *islandSolver) island() []int32 {
	if len(s.bodies) > 0 {
		return s.bodies
	}
	return s.islands.bodiesOf(&s.islands.list[s.islands.of[s.Joints.Sides(s.ties[0])[0].Body]])
}

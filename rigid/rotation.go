package rigid

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// coast returns the orientation of body i after it has turned freely for some time. Only the
// product of its angular momentum and that time matters, and is given as turn.
func (w *World) coast(i int32, orientation quat, turn vec) quat {
	if w.flags[i]&uneven == 0 {
		return orientation.Turn(turn.Scale(w.inertial[i].invInertia))
	}
	return w.label[i].form.tumble(orientation, turn)
}

// maxCoastSteps bounds the work of one call of tumble.
const maxCoastSteps = 1 << 14

// tumble solves Euler's equations for a free body.
//
// Write the inverse tensor as c·1 + D. The first term turns the body about its angular momentum,
// exactly, and commutes with the second. With c the middle eigenvalue, D is as small as it can be.
// Its flow is taken by the implicit midpoint rule, which keeps both |L| and the energy, as they are
// quadratic in the body's own L.
func (f *form) tumble(orientation quat, turn vec) quat {
	rest := f.inverse.AddScaled(geom.Uniform(1), -f.middleInverse)
	own := orientation.Unrotate(turn)
	size := math.Sqrt(rest.Apply(vec{X: 1}).Len2()+rest.Apply(vec{Y: 1}).Len2()+rest.Apply(vec{Z: 1}).Len2()) * own.Len()
	steps := math.Max(1, math.Ceil(geom.Smaller(size/maxCoastTurn, maxCoastSteps)))
	own = own.Scale(1 / steps)
	for range int(steps) {
		middle := own
		for range 50 {
			next := own.AddScaled(middle.Cross(rest.Apply(middle)), 0.5)
			settled := next.Sub(middle).Len2() <= epsilon*epsilon*own.Len2()
			if middle = next; settled {
				break
			}
		}
		cayley := quat{W: 1, V: rest.Apply(middle).Scale(0.5)}.Normalize()
		orientation, own = orientation.Mul(cayley), cayley.Unrotate(own)
	}
	return orientation.Turn(turn.Scale(f.middleInverse))
}

// spinAt returns the orientation and the angular momentum of body i at a time in this substep.
//
// The torque of forces acts as in Verlet's method: the body coasts with its mean angular momentum.
// That of contacts acts as the solver assumed: as one kick, half way.
func (w *World) spinAt(i int32, time float64) (quat, vec) {
	s, f := &w.spin[i], w.flags[i]
	dt := time - s.time
	if f&spinning == 0 || dt == 0 {
		return s.orientation, s.momentum
	}
	torque, grip := w.torquesOn(i)
	early := s.momentum.AddScaled(torque, dt/2)
	orientation := s.orientation
	if f&oriented != 0 && !grip.IsZero() {
		orientation = w.coast(i, w.coast(i, orientation, early.Scale(dt/2)), early.AddScaled(grip, dt).Scale(dt/2))
	} else {
		orientation = w.coast(i, orientation, early.AddScaled(grip, dt/2).Scale(dt))
	}
	if f&drifting != 0 && f&oriented != 0 && !w.path[i].driftSpin.IsZero() {
		orientation = orientation.Turn(w.path[i].driftSpin.Scale(dt))
	}
	return orientation, s.momentum.AddScaled(torque.Add(grip), dt)
}

// spinMomentumAt is spinAt without the orientation.
func (w *World) spinMomentumAt(i int32, time float64) vec {
	torque, grip := w.torquesOn(i)
	return w.spin[i].momentum.AddScaled(torque.Add(grip), time-w.spin[i].time)
}

// torquesOn returns the torques of forces and of contacts along body i's path.
func (w *World) torquesOn(i int32) (torque, grip vec) {
	if f := w.flags[i]; f&(steered|straight) == steered {
		if grip = w.path[i].grip; f&forced != 0 {
			torque = w.driveOf(i).torque
		}
	}
	return torque, grip
}

// turnTo brings the rotation of body i up to a time.
func (w *World) turnTo(i int32, time float64) {
	s := &w.spin[i]
	s.orientation, s.momentum = w.spinAt(i, time)
	s.time = time
}

// wobble bounds the acceleration of a compound's sphere about the centre of mass, for the next
// while. The kinetic energy bounds ω², and Euler's equations keep |dω/dt| under ω² in free flight.
func (w *World) wobble(i int32, p *pose, arm vec, while float64) float64 {
	if w.flags[i]&(compound|spinning) != compound|spinning {
		return 0
	}
	forces, grip := w.torquesOn(i)
	inverse, torque := w.inertial[i].invInertia, forces.Add(grip).Len()
	rate := math.Sqrt(inverse*math.Abs(p.spin.Dot(w.angularMomentum(i, p.orientation, p.spin)))) + inverse*torque*while
	return (2*rate*rate + inverse*torque) * arm.Len()
}

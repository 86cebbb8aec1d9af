package body

import "math"

// Coast returns the orientation of body i after it has turned freely for some time. Only the
// product of its angular momentum and that time matters, and is given as turn.
func (b *Set) Coast(i int32, orientation quat, turn vec) quat {
	if b.states[i]&Uneven == 0 {
		return orientation.Turn(turn.Scale(b.Inertial[i].InvInertia))
	}
	return b.Label[i].Form.top.tumble(orientation, turn)
}

// Nutation bounds how fast the axis of body i would nod, in rad/s, were it nudged.
func (b *Set) Nutation(i int32) float64 {
	if i < 0 || b.states[i]&Uneven == 0 {
		return 0
	}
	t, s := &b.Label[i].Form.top, &b.Spin[i]
	return math.Sqrt(max(t.wobble2(t.axes.Unrotate(s.Orientation.Unrotate(s.Momentum))), 0))
}

// spinAt returns the orientation and the angular momentum of body i at a time in this substep.
//
// The torque of forces acts as in Verlet's method: the body coasts with its mean angular momentum.
// That of contacts acts as the solver assumed: as one kick, half way.
func (b *Set) spinAt(i int32, time float64) (quat, vec) {
	s, state := &b.Spin[i], b.states[i]
	dt := time - s.Time
	if state&Spinning == 0 || dt == 0 {
		return s.Orientation, s.Momentum
	}
	forces, contacts := b.TorquesOn(i)
	momentum, orientation := s.Momentum.AddScaled(forces.Add(contacts), dt), s.Orientation
	var lead vec
	if state&Plotted != 0 {
		plot := &b.plots[i]
		if time == plot.Until {
			return plot.End, momentum
		}
		lead = plot.Lead
	}
	early := s.Momentum.AddScaled(forces, dt/2)
	if state&Oriented != 0 && (state&Plotted != 0 || !contacts.IsZero()) {
		orientation = b.Coast(i, orientation, early.AddScaled(lead, dt).Scale(dt/2))
		orientation = b.Coast(i, orientation, early.AddScaled(contacts.Sub(lead), dt).Scale(dt/2))
	} else {
		orientation = b.Coast(i, orientation, early.AddScaled(contacts, dt/2).Scale(dt))
	}
	if state&Drifting != 0 && state&Oriented != 0 && !b.Path[i].DriftSpin.IsZero() {
		orientation = orientation.Turn(b.Path[i].DriftSpin.Scale(dt))
	}
	return orientation, momentum
}

// spinMomentumAt is spinAt without the orientation.
func (b *Set) spinMomentumAt(i int32, time float64) vec {
	forces, contacts := b.TorquesOn(i)
	return b.Spin[i].Momentum.AddScaled(forces.Add(contacts), time-b.Spin[i].Time)
}

// TorquesOn returns the torques along body i's path.
func (b *Set) TorquesOn(i int32) (forces, contacts vec) {
	if s := b.states[i]; s&(Steered|Straight) == Steered {
		contacts = b.Path[i].ContactTorque
		if s&Forced != 0 {
			forces = b.Torque[i]
		}
	}
	return forces, contacts
}

// TurnTo brings the rotation of body i up to a time.
func (b *Set) TurnTo(i int32, time float64) {
	s := &b.Spin[i]
	s.Orientation, s.Momentum = b.spinAt(i, time)
	s.Time = time
	b.states[i] &^= Plotted
}

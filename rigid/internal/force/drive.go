package force

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// Drive is how forces move a body in this substep: along the parabola through the integrator's
// end, with what is left of its velocity as a closing kick. Its torque is in body.Set.
type Drive struct {
	Accel, Kick, SpinKick vec

	mean  vec     // Accel, with the kick spread over the substep
	since float64 // the kick has been paid up to this time

	// Impacts make the forces for the rest of the substep differ from those integrated. These move
	// the true end to the state whose forces, taken for half a substep, make up the difference.
	lag, lead, spinLead vec
	struck              struck
}

// struck sums some impacts, each weighed by the energy of its change of velocity.
type struck struct{ weight, after float64 }

func (s *struck) add(weight, after float64) { s.weight, s.after = s.weight+weight, s.after+after }

// shareAfter returns the mean share of the substep that came after them. With none it is the trapezoid rule's half.
func (s struck) shareAfter() float64 {
	if s.weight == 0 {
		return 0.5
	}
	return s.after / s.weight
}

// DriveOf returns the drive of a forced body.
func (s *Stage) DriveOf(i int32) *Drive { return &s.drives[s.rank[i]] }

// FreeAccel returns the acceleration that forces alone give body i, as a mean over this substep.
func (s *Stage) FreeAccel(i int32) vec {
	if !s.Bodies.Is(i, body.Forced) {
		return s.Bodies.Gravity
	}
	return s.DriveOf(i).mean
}

// FreeEnd returns body i's velocity and angular momentum at the end of the substep, dt from now,
// were there no contacts.
func (s *Stage) FreeEnd(i int32, dt float64) (velocity, momentum vec) {
	b := s.Bodies
	velocity, momentum = b.Motion[i].Velocity, b.Spin[i].Momentum
	if !b.Is(i, body.Forced) {
		return velocity.AddScaled(b.Gravity, dt), momentum
	}
	d := s.DriveOf(i)
	return velocity.AddScaled(d.Accel, dt).Add(d.Kick), momentum.AddScaled(b.Torque[i], dt).Add(d.SpinKick)
}

// Spend notes that a forced body has been given the whole effect of its forces.
func (s *Stage) Spend(i int32) {
	d := s.DriveOf(i)
	d.Accel, d.Kick, s.Bodies.Torque[i], d.SpinKick = vec{}, vec{}, vec{}, vec{}
}

// SpreadKick moves a forced body's kick into its acceleration and its torque, over the dt that is left.
func (s *Stage) SpreadKick(i int32, dt float64) {
	d := s.DriveOf(i)
	d.Accel, d.Kick = d.Accel.AddScaled(d.Kick, 1/dt), vec{}
	s.Bodies.Torque[i], d.SpinKick = s.Bodies.Torque[i].AddScaled(d.SpinKick, 1/dt), vec{}
}

// Deflect notes that an impact has changed the velocity of a forced body.
func (s *Stage) Deflect(i int32, change vec, now float64) {
	d, h := s.DriveOf(i), s.Clock.Length
	share := now / h
	d.lag, d.lead = d.lag.AddScaled(change, h*share*(1-share)), d.lead.AddScaled(change, 1-2*share)
	weight := s.Bodies.Label[i].Mass * change.Len2()
	d.struck.add(weight, weight*(1-share))
}

// PayKick gives a forced body the part of its closing kick that is due by now, so that an impact
// reflects the true velocity. The kick stands for a force that grows evenly with time.
func (s *Stage) PayKick(i int32, now float64) {
	b, d := s.Bodies, s.DriveOf(i)
	left := s.Clock.Length - d.since
	share := (now - d.since) / left
	if share == 0 {
		return
	}
	b.TurnTo(i, now)
	if s.Method == SymplecticEuler && !b.Is(i, body.Held) { // it had its whole kick at the start, and its parabola only stands for a line
		b.Motion[i].Velocity = b.Motion[i].Velocity.AddScaled(d.Accel, s.Clock.Length-now).Add(d.Kick)
		b.Spin[i].Momentum = b.Spin[i].Momentum.AddScaled(b.Torque[i], s.Clock.Length-now).Add(d.SpinKick)
		b.Path[i].Accel = b.Path[i].Accel.Sub(d.Accel)
		s.Spend(i)
		return
	}
	paid, gain, rest := share*share, 2*share/left, (1-share)*(1-share)
	if s.Method == RK4 || s.Method == RK45 { // their parabola has the true end, and so a third of the growth
		paid, gain = share*(3*share-2), 2*gain
	}
	b.Motion[i].Velocity = b.Motion[i].Velocity.AddScaled(d.Kick, paid)
	b.Spin[i].Momentum = b.Spin[i].Momentum.AddScaled(d.SpinKick, paid)
	b.Path[i].Accel = b.Path[i].Accel.AddScaled(d.Kick, gain)
	d.Accel, b.Torque[i] = d.Accel.AddScaled(d.Kick, gain), b.Torque[i].AddScaled(d.SpinKick, gain)
	d.Kick, d.SpinKick, d.since = d.Kick.Scale(rest), d.SpinKick.Scale(rest), now
}

// Close gives each forced body its closing kick, corrects for the difference between the forces along
// its true path and those that were integrated, and books their work. It returns a body whose forces
// are no numbers, or −1.
func (s *Stage) Close() (diverged int32) {
	if len(s.forced) == 0 {
		return -1
	}
	b, touched, impacts := s.Bodies, false, struck{}
	for k, i := range s.forced {
		d := &s.drives[k]
		b.Motion[i].Velocity, b.Spin[i].Momentum = b.Motion[i].Velocity.Add(d.Kick), b.Spin[i].Momentum.Add(d.SpinKick)
		touched = touched || b.Is(i, body.Hit|body.Touching)
		impacts.add(d.struck.weight, d.struck.after)
	}
	diverged = -1
	if (touched || impacts.weight > 0) && !s.Method.FirstOrder() {
		diverged = s.correct(impacts)
	}
	s.book()
	return diverged
}

// correct gives each body half a substep of the difference between the forces at its true end and
// at the one that was integrated. Drag and dampers take their new power from when the impacts were.
func (s *Stage) correct(impacts struck) (diverged int32) {
	b, h, pulls := s.Bodies, s.Clock.Length, freshPulls
	if len(s.forced) > fewAttracting {
		pulls = noPulls
	}
	store.Resize(&s.fromEnd, len(s.forced))
	s.sumForces(s.fromEnd, h, pulls)
	s.countApplied(-0.5)
	s.countPower(-impacts.shareAfter(), 1)
	for k, i := range s.forced {
		t, d, foreseen := &s.trial[k], &s.drives[k], s.trial[k].Spin
		b.FillPoseNow(&t.Pose, i)
		t.momentum, d.spinLead = b.Spin[i].Momentum, t.Spin.Sub(foreseen).Scale(2*d.struck.shareAfter()-1)
	}
	s.sumForces(s.wrench, h, pulls)
	s.countApplied(0.5)
	s.countPower(impacts.shareAfter(), 1)
	if impacts.weight > 0 {
		for k := range s.forced {
			t, d := &s.trial[k], &s.drives[k]
			t.Position, t.Velocity, t.Spin = t.Position.Sub(d.lag), t.Velocity.Add(d.lead), t.Spin.Add(d.spinLead)
		}
		s.sumForces(s.wrench, h, pulls)
	}
	for k := range s.wrench {
		s.wrench[k] = s.wrench[k].minus(s.fromEnd[k])
	}
	s.shareInCrowds(s.wrench)
	diverged = -1
	for k, i := range s.forced {
		force, torque := s.wrench[k].force, s.wrench[k].torque
		linear, angular := s.YieldOf(i)
		b.Motion[i].Velocity = b.Motion[i].Velocity.AddScaled(force, linear*b.Inertial[i].InvMass*h/2)
		b.AddSpin(i, torque.Scale(angular*h/2), 0)
		if math.IsNaN(force.Len2() + torque.Len2()) {
			diverged = i
		}
	}
	return diverged
}

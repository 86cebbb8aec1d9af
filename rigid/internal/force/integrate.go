package force

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/work"
)

// change is how far forces have taken a body from coasting. Integrating that, and not the position,
// keeps small accelerations exact far from the origin.
type change struct {
	shift, velocity vec
	turn, momentum  vec // turn is the integral of momentum, which is angular
}

func (c *change) set(shift, velocity, turn, momentum vec) {
	c.shift, c.velocity, c.turn, c.momentum = shift, velocity, turn, momentum
}

// trial is a state at which forces are evaluated.
type trial struct {
	body.Pose
	momentum vec
}

// Integrate gives each forced body its free path for this substep, which RK45 may shorten. It
// returns a body that would leave the finite numbers, or −1.
func (s *Stage) Integrate() (diverged int32) {
	b := s.Bodies
	s.forced, s.damped, s.Fault = s.forced[:0], s.damped[:0], Fault{}
	if b.AnyWatched {
		s.rankBodies(body.Forced)
	}
	if len(s.forced) == 0 {
		return -1
	}
	s.openTally()
	switch s.Method {
	case Verlet:
		s.verlet()
	case Euler:
		s.rungeKutta(&euler)
	case SymplecticEuler:
		s.symplecticEuler()
	case RK4:
		s.rungeKutta(&rk4)
	case RK45:
		s.adaptiveRungeKutta()
	}
	h := s.Clock.Length
	store.Resize(&s.drives, len(s.forced))
	store.Resize(&b.Torque, int(b.Len()))
	for k, i := range s.forced {
		c := &s.change[k]
		if !c.shift.InRange() || !c.velocity.InRange() || !c.momentum.Scale(b.Inertial[i].InvInertia).InRange() {
			return i
		}
		accel, torque := c.shift.Scale(2/(h*h)), c.turn.Scale(2/(h*h))
		d := &s.drives[k]
		*d = Drive{}
		d.Accel, d.Kick, d.SpinKick, d.mean = accel, c.velocity.AddScaled(accel, -h), c.momentum.AddScaled(torque, -h), c.velocity.Scale(1/h)
		b.Torque[i] = torque
	}
	// Close compares with this end. RK45's last stage is there, and Verlet's lacks only the velocities.
	if s.Method != RK45 {
		s.turned = s.Method == Verlet
		s.placeTrials(h)
		s.turned = false
	}
	for k, i := range s.forced {
		d := &s.drives[k]
		b.Steer(i).Accel = d.Accel
		if !b.Torque[i].IsZero() || !d.SpinKick.IsZero() {
			b.StartSpinning(i, 0)
		}
		b.Invalidate(i)
	}
	return -1
}

// rankBodies lists the bodies that have all these facts, and makes room to integrate them.
func (s *Stage) rankBodies(wanted body.State) {
	s.forced = s.forced[:0]
	states := s.Bodies.States()
	for i := range s.Bodies.Len() {
		if states.Of(i)&(wanted|body.Gone) == wanted {
			s.forced = append(s.forced, i)
		}
	}
	if len(s.forced) > 0 {
		store.Resize(&s.rank, int(s.Bodies.Len()))
	}
	for k, i := range s.forced {
		s.rank[i] = int32(k)
	}
	store.Resize(&s.change, len(s.forced))
	store.Resize(&s.trial, len(s.forced))
	store.Resize(&s.wrench, len(s.forced))
	clear(s.change)
}

// placeTrials works out the state that change stands for, dt into the substep. It expects contacts
// to go on pushing as they did, so that a body at rest has its forces found where it is.
func (s *Stage) placeTrials(dt float64) {
	s.trialTime = dt
	work.Run(s.Bodies.Workers(), body.ChunksOf(len(s.forced)), (*placing)(s))
}

// placing is the job of placeTrials.
type placing Stage

func (s *placing) Do(chunk, _ int) {
	b, dt, turnsForces := s.Bodies, s.trialTime, body.Anchored
	if len(s.Fluids) > 0 {
		turnsForces = body.Oriented
	}
	for k := chunk * body.ChunkSize; k < min((chunk+1)*body.ChunkSize, len(s.forced)); k++ {
		i := s.forced[k]
		c, t, m, spin := &s.change[k], &s.trial[k], &b.Motion[i], &b.Spin[i]
		shift, velocity, turn, momentum := c.shift, c.velocity, c.turn, c.momentum
		if b.Is(i, body.Held) && !s.Method.FirstOrder() {
			accel, torque := (*Stage)(s).SupportOf(i)
			shift, velocity = shift.AddScaled(accel, dt*dt/2), velocity.AddScaled(accel, dt)
			turn, momentum = turn.AddScaled(torque, dt*dt/2), momentum.AddScaled(torque, dt)
		}
		t.Position, t.Velocity = m.Position.Add(shift.AddScaled(m.Velocity, dt)), m.Velocity.Add(velocity)
		t.momentum = spin.Momentum.Add(momentum)
		if !s.turned {
			t.Orientation = spin.Orientation
		}
		if !s.turned && (dt > 0 || !turn.IsZero()) && (b.Is(i, turnsForces) || s.Custom != nil) {
			t.Orientation = b.Coast(i, spin.Orientation, turn.AddScaled(spin.Momentum, dt))
		}
		t.Spin = b.AngularVelocity(i, t.Orientation, t.momentum)
	}
}

// findSlopes evaluates the rate of change of the state being tried, dt into the substep.
func (s *Stage) findSlopes(stage int, dt float64, pulls pullSource) []change {
	s.placeTrials(dt)
	s.sumForces(s.wrench, dt, pulls)
	store.Resize(&s.slopes[stage], len(s.forced))
	for k, i := range s.forced {
		c, f := &s.change[k], &s.wrench[k]
		s.slopes[stage][k].set(c.velocity, s.Bodies.Gravity.AddScaled(f.force, s.Bodies.Inertial[i].InvMass), c.momentum, f.torque)
	}
	return s.slopes[stage]
}

// verlet is the velocity form. Forces that depend on velocity are taken at Euler's estimate of it.
func (s *Stage) verlet() {
	h := s.Clock.Length
	first, last := freshPulls, freshPulls
	if len(s.forced) > fewAttracting {
		first, last = keptPulls, pullsToKeep
	}
	start := s.findSlopes(0, 0, first)
	for k := range start {
		a := &start[k]
		s.change[k].set(a.velocity.Scale(h*h/2), a.velocity.Scale(h), a.momentum.Scale(h*h/2), a.momentum.Scale(h))
	}
	s.startStiffDrag(start)
	s.countApplied(0.5)
	s.countPower(0.5, -1)
	end := s.findSlopes(1, h, last)
	s.countApplied(0.5)
	s.countPower(0.5, 1)
	for k := range end {
		if b := &end[k]; !s.isDamped(k) {
			s.change[k].velocity = start[k].velocity.Add(b.velocity).Scale(h / 2)
			s.change[k].momentum = start[k].momentum.Add(b.momentum).Scale(h / 2)
		}
	}
	s.finishStiffDrag(start, end)
	if s.anyField {
		s.settleFields(start, end)
	}
}

// symplecticEuler kicks and then drifts. A body that bears a load moves at the mean of its velocities before and
// after, and so is half a drift behind. Were its forces found there, they would feed energy in.
func (s *Stage) symplecticEuler() {
	h := s.Clock.Length
	for k, i := range s.forced {
		if b := s.Bodies; b.State(i)&(body.Held|body.Straight) == body.Held {
			s.change[k].shift, s.change[k].turn = b.Motion[i].Velocity.Scale(h/2), b.Spin[i].Momentum.Scale(h/2)
		}
	}
	for k, a := range s.findSlopes(0, 0, freshPulls) {
		s.change[k] = change{a.velocity.Scale(h * h), a.velocity.Scale(h), a.momentum.Scale(h * h), a.momentum.Scale(h)}
	}
	s.countApplied(1)
	s.countPower(1, 0)
}

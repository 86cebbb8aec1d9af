package rigid

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/gravity"
)

// forceState is the integrator's memory. Its slices are indexed by a body's rank among the forced.
type forceState struct {
	bodies []int32
	rank   []int32 // by body
	drives []drive

	change    []change    // the state being tried, and in the end the result
	slopes    [7][]change // its rate of change at each stage
	trial     []trial
	trialTime float64
	wrench    []wrench
	field     gravity.Field
	fromEnd   []wrench // forces at the predicted end, while closing
	rates     []float64
	damped    []damping // empty unless some drag is too stiff for the substep
}

// change is how far forces have taken a body from coasting. Integrating that, and not the position,
// keeps small accelerations exact far from the origin.
type change struct {
	shift, velocity vec
	turn, momentum  vec // turn is the integral of momentum, which is angular
}

func (c *change) addScaled(d *change, s float64) {
	c.shift, c.velocity = c.shift.AddScaled(d.shift, s), c.velocity.AddScaled(d.velocity, s)
	c.turn, c.momentum = c.turn.AddScaled(d.turn, s), c.momentum.AddScaled(d.momentum, s)
}

// trial is a state at which forces are evaluated.
type trial struct {
	pose
	momentum vec
}

// drive is how forces move a body in this substep: along the parabola through the integrator's
// end, with what is left of its velocity as a closing kick.
type drive struct {
	accel, kick      vec
	torque, spinKick vec
	mean             vec     // accel, with the kick spread over the substep
	since            float64 // the kick has been paid up to this time

	// Impacts make the forces for the rest of the substep differ from those integrated. These move
	// the true end to the state whose forces, taken for half a substep, make up the difference.
	lag, lead vec
}

func (w *World) driveOf(i int32) *drive { return &w.forces.drives[w.forces.rank[i]] }

// spend notes that the body has been given the whole effect of its forces.
func (d *drive) spend() { d.accel, d.kick, d.torque, d.spinKick = vec{}, vec{}, vec{}, vec{} }

// deflect notes a change of velocity at this share of a substep of length h.
func (d *drive) deflect(change vec, share, h float64) {
	d.lag, d.lead = d.lag.AddScaled(change, h*share*(1-share)), d.lead.AddScaled(change, 1-2*share)
}

// payKick gives body i the part of its closing kick that is due by now, so that an impact reflects
// the true velocity. The kick stands for a force that grows evenly with time.
func (w *World) payKick(i int32, now float64) {
	d := w.driveOf(i)
	left := w.span - d.since
	share := (now - d.since) / left
	if share == 0 {
		return
	}
	w.turnTo(i, now)
	paid, gain, rest := share*share, 2*share/left, (1-share)*(1-share)
	if m := w.settings.Integrator; m == RK4 || m == RK45 { // their parabola has the true end, and so a third of the growth
		paid, gain = share*(3*share-2), 2*gain
	}
	w.motion[i].velocity = w.motion[i].velocity.AddScaled(d.kick, paid)
	w.spin[i].momentum = w.spin[i].momentum.AddScaled(d.spinKick, paid)
	w.path[i].accel = w.path[i].accel.AddScaled(d.kick, gain)
	d.accel, d.torque = d.accel.AddScaled(d.kick, gain), d.torque.AddScaled(d.spinKick, gain)
	d.kick, d.spinKick, d.since = d.kick.Scale(rest), d.spinKick.Scale(rest), now
}

// firstOrder reports whether the method is one of Euler's, which are not exact even for uniform gravity.
func (m Integrator) firstOrder() bool { return m == Euler || m == SymplecticEuler }

// integrateForces gives each forced body its free path for this substep, which RK45 may shorten.
func (w *World) integrateForces() {
	s := &w.forces
	if s.bodies, s.damped = s.bodies[:0], s.damped[:0]; !w.anyWatched {
		return
	}
	if w.rankBodies(forced); len(s.bodies) == 0 {
		return
	}
	switch w.settings.Integrator {
	case Verlet:
		w.verlet()
	case Euler:
		w.rungeKutta(&euler)
	case SymplecticEuler:
		w.symplecticEuler()
	case RK4:
		w.rungeKutta(&rk4)
	case RK45:
		w.adaptiveRungeKutta()
	}
	h := w.span
	resize(&s.drives, len(s.bodies))
	for k, i := range s.bodies {
		c := &s.change[k]
		if !inRange(c.shift) || !inRange(c.velocity) || !inRange(c.momentum.Scale(w.inertial[i].invInertia)) {
			w.diverge(i)
			return
		}
		d := drive{accel: c.shift.Scale(2 / (h * h)), torque: c.turn.Scale(2 / (h * h)), mean: c.velocity.Scale(1 / h)}
		d.kick, d.spinKick = c.velocity.AddScaled(d.accel, -h), c.momentum.AddScaled(d.torque, -h)
		s.drives[k] = d
	}
	w.placeTrials(h) // closeForces compares with this end
	for k, i := range s.bodies {
		d := &s.drives[k]
		if w.steer(i).accel = d.accel; !d.torque.IsZero() || !d.spinKick.IsZero() {
			w.startSpinning(i, 0)
		}
		w.invalidate(i)
	}
}

// rankBodies lists the bodies that have all these flags, and makes room to integrate them.
func (w *World) rankBodies(wanted flag) {
	s := &w.forces
	s.bodies = s.bodies[:0]
	for i, f := range w.flags {
		if f&(wanted|gone) == wanted {
			s.bodies = append(s.bodies, int32(i))
		}
	}
	if len(s.bodies) > 0 {
		resize(&s.rank, len(w.flags))
	}
	for k, i := range s.bodies {
		s.rank[i] = int32(k)
	}
	resize(&s.change, len(s.bodies))
	resize(&s.trial, len(s.bodies))
	resize(&s.wrench, len(s.bodies))
	clear(s.change)
}

// placeTrials works out the state that change stands for, dt into the substep. It expects contacts
// to go on pushing as they did, so that a body at rest has its forces found where it is.
func (w *World) placeTrials(dt float64) {
	w.forces.trialTime = dt
	w.inParallel((len(w.forces.bodies)+chunkSize-1)/chunkSize, (*World).placeChunkTrials)
}

func (w *World) placeChunkTrials(chunk int, _ *worker) {
	s, dt := &w.forces, w.forces.trialTime
	for k := chunk * chunkSize; k < min((chunk+1)*chunkSize, len(s.bodies)); k++ {
		i := s.bodies[k]
		c, t, m, sp := s.change[k], &s.trial[k], &w.motion[i], &w.spin[i]
		if w.flags[i]&held != 0 && !w.settings.Integrator.firstOrder() {
			p := &w.path[i]
			c.addScaled(&change{p.support.Scale(dt / 2), p.support, p.supportTorque.Scale(dt / 2), p.supportTorque}, dt)
		}
		t.position, t.velocity = m.position.Add(c.shift.AddScaled(m.velocity, dt)), m.velocity.Add(c.velocity)
		t.orientation, t.momentum = sp.orientation, sp.momentum.Add(c.momentum)
		if dt > 0 && (w.flags[i]&oriented != 0 || w.forceFunc != nil) {
			t.orientation = w.coast(i, sp.orientation, c.turn.AddScaled(sp.momentum, dt))
		}
		t.spin = w.angularVelocity(i, t.orientation, t.momentum)
	}
}

// findSlopes evaluates the rate of change of the state being tried, dt into the substep.
func (w *World) findSlopes(stage int, dt float64, pulls pullSource) []change {
	s := &w.forces
	w.placeTrials(dt)
	w.sumForces(s.wrench, dt, pulls)
	resize(&s.slopes[stage], len(s.bodies))
	for k, i := range s.bodies {
		c, f := &s.change[k], &s.wrench[k]
		s.slopes[stage][k] = change{c.velocity, w.gravity.AddScaled(f.force, w.inertial[i].invMass), c.momentum, f.torque}
	}
	return s.slopes[stage]
}

// verlet is the velocity form. Forces that depend on velocity are taken at Euler's estimate of it.
func (w *World) verlet() {
	s, h := &w.forces, w.span
	first, last := freshPulls, freshPulls
	if len(s.bodies) > fewAttracting {
		first, last = keptPulls, pullsToKeep
	}
	start := w.findSlopes(0, 0, first)
	for k, a := range start {
		s.change[k] = change{a.velocity.Scale(h * h / 2), a.velocity.Scale(h), a.momentum.Scale(h * h / 2), a.momentum.Scale(h)}
	}
	w.startStiffDrag(start)
	end := w.findSlopes(1, h, last)
	for k, b := range end {
		if !s.isDamped(k) {
			s.change[k].velocity = start[k].velocity.Add(b.velocity).Scale(h / 2)
			s.change[k].momentum = start[k].momentum.Add(b.momentum).Scale(h / 2)
		}
	}
	w.finishStiffDrag(start, end)
}

func (w *World) symplecticEuler() {
	h := w.span
	for k, a := range w.findSlopes(0, 0, freshPulls) {
		w.forces.change[k] = change{a.velocity.Scale(h * h), a.velocity.Scale(h), a.momentum.Scale(h * h), a.momentum.Scale(h)}
	}
}

// closeForces gives each forced body its closing kick, and corrects for the difference between the
// forces along its true path and those that were integrated.
func (w *World) closeForces() {
	s, strayed := &w.forces, false
	for k, i := range s.bodies {
		d := &s.drives[k]
		w.motion[i].velocity, w.spin[i].momentum = w.motion[i].velocity.Add(d.kick), w.spin[i].momentum.Add(d.spinKick)
		strayed = strayed || w.flags[i]&(hit|touching) != 0 || !d.lead.IsZero()
	}
	if !strayed || w.settings.Integrator.firstOrder() || w.failure != nil {
		return
	}
	pulls := freshPulls
	if len(s.bodies) > fewAttracting {
		pulls = noPulls
	}
	resize(&s.fromEnd, len(s.bodies))
	w.sumForces(s.fromEnd, w.span, pulls)
	for k, i := range s.bodies {
		t, d := &s.trial[k], &s.drives[k]
		t.pose, t.momentum = w.fullPose(i), w.spin[i].momentum
		t.position, t.velocity = t.position.Sub(d.lag), t.velocity.Add(d.lead)
	}
	w.sumForces(s.wrench, w.span, pulls)
	for k, i := range s.bodies {
		force, torque := s.wrench[k].force.Sub(s.fromEnd[k].force), s.wrench[k].torque.Sub(s.fromEnd[k].torque)
		linear, angular := w.yieldOf(i)
		w.motion[i].velocity = w.motion[i].velocity.AddScaled(force, linear*w.inertial[i].invMass*w.span/2)
		if w.addSpin(i, torque.Scale(angular*w.span/2), 0); math.IsNaN(force.Len2() + torque.Len2()) {
			w.diverge(i)
		}
	}
}

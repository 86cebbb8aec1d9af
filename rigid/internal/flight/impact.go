package flight

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/force"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// collide resolves an impact between bodies that have been moved to now, and plans their flights.
func (s *Stage) collide(p *touch.Pair, now float64) {
	if s.Joints.Sticks(s.Pairs, p) {
		s.stick(p, now)
		return
	}
	if s.Bodies.StateOfBoth(p.A, p.B).Any(body.Linked) {
		s.trueLinkage(now, p.A, p.B)
	}
	s.brace(p.A, now)
	if p.B >= 0 {
		s.brace(p.B, now)
	}
	var e touch.Encounter
	s.Pairs.Observe(&e, p, now)
	t, a, b := &e.Touch, &e.A, &e.B
	var spare touch.Surface
	surface := s.Pairs.SurfaceAt(p, t, &spare)
	approach, restitution := t.Approach(), surface.Restitution

	// A touch on an obstacle under the threshold is a landing: the start of a lasting contact.
	slow := approach < touch.MaxIgnored*t.Size/s.Clock.Pace
	var threshold float64
	if slow || p.Kind == touch.WithObstacle {
		threshold = s.Contacts.Pressing(p, t, a, b, now).Threshold
	}
	landing := p.Kind == touch.WithObstacle && approach < threshold && s.Hold.CanReplan(p.A)
	if landing {
		restitution = 0
	}

	if approach > 0 {
		impulse, change := s.exchange(p, &e, restitution, surface.Friction, now)
		s.book(p, &e, surface, impulse, change)
		if !landing {
			s.report(p, &e, impulse, now)
		}
	}

	cost := 1 - restitution*restitution
	if surface.Friction > 0 || slow && threshold > 0 || approach <= 0 {
		cost = geom.Larger(cost, minCost)
	}
	hits := int32(1)
	if s.Pairs.NeedsLever(p) || s.Pairs.IsDriven(p) {
		hits = costlyHits
	}
	jams := s.charge(p.A, cost, hits, approach/t.Size, now)
	if p.B >= 0 {
		jams = s.charge(p.B, cost, hits, approach/t.Size, now) || jams
	}
	if jams {
		s.Needs.Substeps = max(s.Needs.Substeps, s.Pairs.TurnRate(p, t, a, b)/force.MaxPhase)
		s.solveCluster(p, now)
		return
	}
	s.replan(p.A, now)
	if p.B >= 0 && !s.Hold.SameGroup(p.A, p.B) {
		s.replan(p.B, now)
	}
}

func (s *Stage) report(p *touch.Pair, e *touch.Encounter, impulse vec, now float64) {
	s.Impacts++
	s.Needs.Strike(now, s.Clock.Length)
	if s.Listener != nil {
		s.Listener.Hear(*p, e.Touch, e.A.Position, impulse, s.Clock.Time+now)
	}
}

func (s *Stage) wake(i int32, now float64) {
	s.Hold.Rouse(i)
	s.Bodies.WakeInFlight(i, now)
}

// book books an impulse on A that has changed the pair's velocity by this much. A lossless surface
// books no loss, so any that it has, as in a landing, is seen as error.
func (s *Stage) book(p *touch.Pair, e *touch.Encounter, surface *touch.Surface, impulse, change vec) {
	if !surface.Lossless() {
		s.Work.Impacts -= impulse.Dot(e.Velocity.AddScaled(change, 0.5))
	}
	if p.Kind == touch.WithObstacle {
		s.Work.Supplied += impulse.Dot(e.B.VelocityAt(e.ArmB))
	}
	if w := s.Hold.Witness; w != nil {
		w.Impact(*p, e.Touch, impulse)
	}
}

// brace readies body i for a change of its velocity.
func (s *Stage) brace(i int32, now float64) {
	b := s.Bodies
	if state := b.State(i); state.Any(body.Asleep | body.Forced | body.Oriented) {
		if state.Any(body.Asleep) {
			s.wake(i, now)
		}
		if state.Any(body.Oriented) {
			b.TurnTo(i, now)
		}
		if state.Any(body.Forced) {
			s.Forces.PayKick(i, now)
		}
	}
	b.Collide(i)
}

// exchange works out an impact's impulse on A, gives it and its opposite, and returns it with the
// change that it makes in the pair's velocity.
func (s *Stage) exchange(p *touch.Pair, e *touch.Encounter, restitution, friction, now float64) (impulse, change vec) {
	t := &e.Touch
	if s.Bodies.StateOfBoth(p.A, p.B).Any(body.Linked) {
		impulse, change, done := s.exchangeThroughTies(p, t, restitution, friction, now)
		if done {
			return impulse, change
		}
	}
	if s.Pairs.NeedsLever(p) {
		var mobility geom.Sym
		s.addMobility(&mobility, p.A, &e.A, t.ArmA)
		s.addMobility(&mobility, p.B, &e.B, t.ArmB)
		impulse = offCenterImpulse(&mobility, t.Normal, t.Velocity, restitution, friction)
		change = mobility.Apply(impulse)
	} else {
		impulse, change = s.sphereImpulse(p, t, restitution, friction)
	}
	s.strike(p.A, impulse, t.ArmA, t.Normal, now)
	if p.B >= 0 {
		s.strike(p.B, impulse.Neg(), t.ArmB, t.Normal, now)
	}
	return impulse, change
}

// sphereImpulse is exact for even spheres, where the normal and the tangents do not affect each
// other. Friction ends the slip, or is μ times the normal impulse if that is less.
func (s *Stage) sphereImpulse(p *touch.Pair, t *touch.Touch, restitution, friction float64) (impulse, change vec) {
	a := &s.Bodies.Inertial[p.A]
	linear, angular := a.InvMass, t.RadiusA*t.RadiusA*a.InvInertia
	if p.B >= 0 {
		b := &s.Bodies.Inertial[p.B]
		linear, angular = linear+b.InvMass, angular+t.RadiusB*t.RadiusB*b.InvInertia
	}
	normalImpulse := (1 + restitution) * t.Approach() / linear
	if friction == 0 {
		return t.Normal.Scale(normalImpulse), t.Normal.Scale(normalImpulse * linear)
	}
	frictionImpulse, _ := t.Velocity.Across(t.Normal).Scale(-1 / (linear + angular)).Limit(friction * normalImpulse)
	return frictionImpulse.AddScaled(t.Normal, normalImpulse), frictionImpulse.Scale(linear+angular).AddScaled(t.Normal, normalImpulse*linear)
}

// addMobility adds the matrix that takes an impulse at an arm of body i to that point's change of velocity.
func (s *Stage) addMobility(m *geom.Sym, i int32, p *body.Pose, arm vec) {
	if i < 0 {
		return
	}
	var inverse geom.Sym
	s.Bodies.FillInverseTensor(&inverse, i, p.Orientation, 1)
	linear := s.Bodies.Inertial[i].InvMass
	m.XX, m.YY, m.ZZ = m.XX+linear, m.YY+linear, m.ZZ+linear
	m.AddAtArm(&inverse, arm)
}

// strike gives body i an impulse at an arm. A sphere's normal impulse passes through its centre, and
// is left out of the torque so that rounding gives it no spin.
func (s *Stage) strike(i int32, impulse, arm, normal vec, now float64) {
	b := s.Bodies
	s.jolt(i, impulse.Scale(b.Inertial[i].InvMass), now)
	if b.Is(i, body.Compound) || impulse.Across(normal).Len2() > 100*geom.Epsilon*geom.Epsilon*impulse.Len2() {
		b.AddSpin(i, arm.Cross(impulse), now)
	}
}

// jolt changes body i's velocity during the flight.
func (s *Stage) jolt(i int32, change vec, now float64) {
	b := s.Bodies
	if w := s.Hold.Witness; w != nil {
		w.Jolt(i, change, now)
	}
	b.Motion[i].Velocity = b.Motion[i].Velocity.Add(change)
	if b.Is(i, body.Forced) {
		s.Forces.Deflect(i, change, now)
	}
}

package sandbox

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/cmd/internal/sandbox/pick"
	"github.com/carom-sim/carom/cmd/internal/sandbox/timeline"
	"github.com/carom-sim/carom/rigid"
)

const (
	// gripRate is the natural frequency of a held body, in radians for each second shown. At this
	// rate it keeps up with the hand, yet still has the hand's speed when let go.
	gripRate = 14.0
	// gripRateInSteps bounds that rate times the step, so that every integrator is stable.
	gripRateInSteps = 0.3
	gripDamping     = 0.8 // of critical
)

// grip is a damped spring from a body's centre to the pointer. It never changes once made.
type grip struct {
	body   rigid.BodyID
	target mgl64.Vec3
	rate   float64 // rad/s
}

func (g *grip) force(_ float64, b rigid.Body) (force, torque mgl64.Vec3) {
	if b.ID == g.body {
		stretch := g.target.Sub(b.Position)
		force = stretch.Mul(g.rate * g.rate).Sub(b.Velocity.Mul(2 * gripDamping * g.rate)).Mul(b.Mass)
	}
	return force, torque
}

func (g *grip) hold(w *rigid.World) error {
	body, err := w.Body(g.body)
	if err != nil {
		return err
	}
	w.SetForceFunc(g.force)
	return w.ApplyImpulse(g.body, mgl64.Vec3{}, body.Position) // wakes it
}

// Grip returns the ends of the spring on which the hand holds a body at the time shown, in a replay too.
func (s *Sandbox) Grip() (body, hand mgl64.Vec3, holding bool) {
	g := s.note().grip
	if g == nil {
		return body, hand, false
	}
	held, err := s.World().Body(g.body)
	return held.Position, g.target, err == nil
}

// pull drags a moving body on a spring.
type pull struct {
	plainGesture
	s       *Sandbox
	body    rigid.BodyID
	grabbed mgl64.Vec3 // the point under the pointer when it began
	offset  mgl64.Vec3 // from there to the body's centre
	holding bool
}

func (s *Sandbox) beginPull(body rigid.BodyID, hit pick.Hit) gesture {
	s.Select(Selection{body})
	return &pull{s: s, body: body, grabbed: hit.Point, offset: s.Selected().Center.Sub(hit.Point)}
}

// drag takes hold only once the pointer moves, so that a click selects without disturbing the run.
func (p *pull) drag(pointer Pointer) {
	s, at := p.s, pointer.facing(p.grabbed)
	if !p.holding {
		if at.Sub(p.grabbed).Len() < clickSlack*pointer.PixelSize(at) {
			return
		}
		p.holding = true
		s.remember(s.snapshot())
	}
	g := &grip{p.body, at.Add(p.offset), min(gripRate/s.Rate(), gripRateInSteps/s.World().Settings().Step)}
	s.runner.Post(timeline.Action{Apply: g.hold, Note: runNote{grip: g, laws: s.note().laws}})
}

func (p *pull) finish() {
	if p.holding {
		p.s.Fail(p.s.act(func(*rigid.World) error { return nil }))
	}
}

func (p *pull) cancel() { p.finish() }

package flight

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/contact"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

const (
	maxDip      = 1e-7 // radii that a pair which touches at no speed may sink before it is looked at again
	maxAdvances = 100  // of one search; it goes on from there later
	wallShare   = 0.25 // of the ignored speed, on an obstacle, where a sphere that sinks is easily seen
)

// search is one pair whose impact is being looked for.
type search struct {
	touch.Pair
	start touch.Sides // at the prediction's now
	accel vec         // of a's centre of mass, relative to b's
	sway  touch.Sway
	until float64 // both paths hold up to this time
}

// search offers the first impact of a pair that counts, by conservative advancement. The gap is at
// least gap + speed·t + accel·t²/2, with accel a lower bound, so it is safe to go on to that root
// and measure again. For a plane the first root is exact, and otherwise a few reach it.
func (s *Stage) search(p *prediction, q *search, impact event) {
	until, time := geom.Smaller(q.until, p.time), p.now
	var later touch.Sides
	a, b := &q.start.A, &q.start.B
	drift := s.Bodies.DriftOf(q.A)
	if q.Kind == touch.WithBody {
		drift = drift.Sub(s.Bodies.DriftOf(q.B))
	}
	var t touch.Touch
	for range maxAdvances {
		s.Pairs.Measure(&t, &q.Pair, a, b, nil)
		if t.Seen.Patch > 0 && s.Contacts.HoldsPatch(&q.Pair, &t) {
			p.offer(geom.Larger(time, s.Clock.Length), event{})
			return
		}
		speed := drift.Dot(t.Normal) - t.Approach()
		rounding := roundingSpeed * (a.Velocity.SumAbs() + b.Velocity.SumAbs() + t.Velocity.SumAbs())
		touches := t.Gap <= touch.Closed*t.Size+4*geom.Epsilon*(a.Position.SumAbs()+b.Position.SumAbs()+math.Abs(speed)*time)
		if touches && s.Joints.Sticks(s.Pairs, &q.Pair) {
			p.offer(time, impact)
			return
		}
		if touches && speed < -rounding {
			if t.Approach() <= rounding { // only a repair pushes them together
				s.countSinking(p, &q.Pair, s.Contacts.Pressing(&q.Pair, &t, a, b, time).Accel, -speed, 0, time)
			} else if !s.ignores(p, &q.Pair, &t, a, b, time) {
				p.offer(time, impact)
				return
			}
			p.offer(geom.Larger(time, s.Clock.Length), event{}) // it counts for nothing in this substep; the next decides afresh
			return
		}
		next := time + s.safeTime(q, &t, a, b, drift, until-time, touches)
		if !(next < until) {
			return
		}
		time = geom.Larger(next, math.Nextafter(time, geom.Never))
		s.Pairs.FillSides(&later, &q.Pair, time)
		a, b = &later.A, &later.B
	}
	p.offer(geom.Larger(time, p.now+clock.SameTime*s.Clock.Pace), event{})
}

// safeTime returns a time within which a pair cannot meet, looking no further ahead than while.
func (s *Stage) safeTime(q *search, t *touch.Touch, a, b *body.Pose, drift vec, while float64, touches bool) float64 {
	armA := t.CenterA()
	unknown := s.wobbleAt(q.A, armA, q.sway.WobbleA) // bounds the acceleration that q.accel leaves out
	velocity := a.VelocityAt(armA).Add(drift)        // of the sphere's centre, relative to the other side
	if q.Kind == touch.WithBody {
		armB := t.CenterB()
		unknown, velocity = unknown+s.wobbleAt(q.B, armB, q.sway.WobbleB), velocity.Sub(b.VelocityAt(armB))
		if reach := t.RadiusA + t.RadiusB; unknown == 0 && q.accel.IsZero() && !touches {
			return geom.TimeOfImpact(t.Normal.Scale(reach+t.Gap), velocity, reach)
		}
	} else if o := &s.Obstacles.All[q.Source]; o.Driven {
		arm := t.ArmB.AddScaled(t.Normal, t.RadiusA)
		unknown += o.DriveBound(t.Normal, arm.Len(), velocity.Sub(b.Velocity).Len(), q.accel.Len()+unknown, while)
		velocity = velocity.Sub(b.VelocityAt(arm))
	}

	speed, accel, gap := velocity.Dot(t.Normal), q.accel.Dot(t.Normal)-unknown, geom.Larger(t.Gap, 0)
	var least float64
	if t.Seen.Bend > 0 {
		fastest := velocity.Len() + (q.accel.Len()+unknown)*while
		accel, least = accel-t.Seen.Bend*fastest*fastest, gap/fastest
	}
	if touches {
		speed = geom.Larger(speed, 0)
		if accel < 0 {
			least = math.Sqrt(2 * maxDip * t.Size / -accel)
		}
	}
	safe := geom.Larger(geom.FirstRoot(gap, speed, accel), least)
	if safe < while && unknown > 0 && t.Seen.Bend == 0 && (q.Kind == touch.WithBody || !s.Obstacles.All[q.Source].Driven) {
		safe = geom.Larger(safe, safeHoweverTurned(q, t, a.Velocity.Add(drift).Sub(b.Velocity)))
	}
	return safe
}

// wobbleAt returns the part of body i's wobble that a point at an arm has.
func (s *Stage) wobbleAt(i int32, arm vec, wobble float64) float64 {
	if wobble == 0 {
		return 0
	}
	return wobble * arm.Len() / s.Bodies.Motion[i].Radius
}

// safeHoweverTurned is safeTime for a convex pair whose centres of mass have a relative velocity, with each sphere
// swung as near as it can come. That is far longer for a compound that spins fast.
func safeHoweverTurned(q *search, t *touch.Touch, velocity vec) float64 {
	arm := t.CenterA()
	gap := t.Gap - arm.Len() - arm.Dot(t.Normal)
	if q.Kind == touch.WithBody {
		arm = t.CenterB()
		gap -= arm.Len() - arm.Dot(t.Normal)
	}
	if gap <= 0 {
		return 0
	}
	return geom.FirstRoot(gap, velocity.Dot(t.Normal), q.accel.Dot(t.Normal))
}

// ignores reports whether a touch is no impact: it is at a seam, or so slow that the solver will
// hold the pair in the next substep before it has sunk far. It then counts the work of that sinking.
func (s *Stage) ignores(into *prediction, p *touch.Pair, t *touch.Touch, a, b *body.Pose, time float64) bool {
	approach, most, state := t.Approach(), touch.MaxIgnored*t.Size/s.Clock.Pace, s.Bodies.State(p.A)
	if p.Kind == touch.WithObstacle {
		if state.Any(body.Held) && approach < contact.SeamShare*a.Velocity.Sub(b.VelocityAt(t.ArmB)).Len() {
			return true
		}
		if s.Pairs.Hidden(p, t, 1e-9*t.Size) || s.Contacts.HoldsEdge(p, t) {
			return true
		}
		if !state.Any(body.Jammed) && s.Hold.CanReplan(p.A) { // it lands, and is held from then on
			return false
		}
		most *= wallShare
	}
	if approach >= most {
		return false
	}
	pressing := s.Contacts.Pressing(p, t, a, b, time)
	if approach >= pressing.Threshold {
		return false
	}
	s.countSinking(into, p, pressing.Accel, approach, -geom.Smaller(t.Gap, 0), time)
	return true
}

// countSinking counts the work of what presses a pair together, over its depth and as far as it sinks in the rest of the substep.
func (s *Stage) countSinking(into *prediction, p *touch.Pair, accel, speed, depth, time float64) {
	left := s.Clock.Length - time
	into.sunk += accel / s.Pairs.InvMass(p) * ((speed+accel*left/2)*left + depth)
}

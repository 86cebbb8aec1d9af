package rigid

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// search is one pair whose impact is being looked for.
type search struct {
	pair
	start sides   // at the prediction's now
	accel vec     // of a's centre of mass, relative to b's
	until float64 // both paths hold up to this time
}

// search offers the first impact of a pair that counts, by conservative advancement. The gap is at
// least gap + speed·t + accel·t²/2, with accel a lower bound, so it is safe to go on to that root
// and measure again. For a plane the first root is exact, and otherwise a few reach it.
func (w *World) search(p *prediction, s *search, impact event) {
	until, time := geom.Smaller(s.until, p.time), p.now
	var later sides
	a, b := &s.start.a, &s.start.b
	drift := w.driftOf(s.a)
	if s.kind == withBody {
		drift = drift.Sub(w.driftOf(s.b))
	}
	var t touch
	for range maxAdvances {
		w.measure(&t, &s.pair, a, b, nil)
		speed := drift.Dot(t.normal) - t.approach()
		rounding := roundingSpeed * (sumAbs(a.velocity) + sumAbs(b.velocity) + sumAbs(t.velocity))
		touches := t.gap <= touchGap*t.size+4*epsilon*(sumAbs(a.position)+sumAbs(b.position)+math.Abs(speed)*time)
		if touches && speed < -rounding {
			if t.approach() > rounding && !w.ignores(&s.pair, &t, a, b, time) {
				p.offer(time, impact)
			} else { // it counts for nothing in this substep; the next decides afresh
				p.offer(geom.Larger(time, w.span), event{})
			}
			return
		}
		next := time + w.safeTime(s, &t, a, b, drift, until-time, touches)
		if !(next < until) {
			return
		}
		time = geom.Larger(next, math.Nextafter(time, never))
		w.fillSides(&later, &s.pair, time)
		a, b = &later.a, &later.b
	}
	p.offer(geom.Larger(time, p.now+sameTime*w.pace), event{})
}

func sumAbs(v vec) float64 { return math.Abs(v.X) + math.Abs(v.Y) + math.Abs(v.Z) }

// safeTime returns a time within which a pair cannot meet, looking no further ahead than while.
func (w *World) safeTime(s *search, t *touch, a, b *pose, drift vec, while float64, touches bool) float64 {
	armA := t.armA.AddScaled(t.normal, t.radiusA)
	unknown := w.wobble(s.a, a, armA, while)  // bounds the acceleration that s.accel leaves out
	velocity := a.velocityAt(armA).Add(drift) // of the sphere's centre, relative to the other side
	if s.kind == withBody {
		armB := t.armB.AddScaled(t.normal, -t.radiusB)
		unknown, velocity = unknown+w.wobble(s.b, b, armB, while), velocity.Sub(b.velocityAt(armB))
		if reach := t.radiusA + t.radiusB; unknown == 0 && s.accel.IsZero() && !touches {
			return timeOfImpact(t.normal.Scale(reach+t.gap), velocity, reach)
		}
	} else if o := &w.obstacles.items[s.source]; o.driven {
		arm := t.armB.AddScaled(t.normal, t.radiusA)
		unknown += o.driveBound(t.normal, arm.Len(), velocity.Sub(b.velocity).Len(), s.accel.Len()+unknown, while)
		velocity = velocity.Sub(b.velocityAt(arm))
	}

	speed, accel, gap := velocity.Dot(t.normal), s.accel.Dot(t.normal)-unknown, geom.Larger(t.gap, 0)
	var least float64
	if t.seen.Bend > 0 {
		fastest := velocity.Len() + (s.accel.Len()+unknown)*while
		accel, least = accel-t.seen.Bend*fastest*fastest, gap/fastest
	}
	if touches {
		if speed = geom.Larger(speed, 0); accel < 0 {
			least = math.Sqrt(2 * maxDip * t.size / -accel)
		}
	}
	return geom.Larger(geom.FirstRoot(gap, speed, accel), least)
}

// driveBound bounds the acceleration that a body seems to gain in a driven obstacle's axes, over
// the next while. The body starts at this radius, and has at most this speed and acceleration.
func (o *obstacle) driveBound(normal vec, radius, speed, accel, while float64) float64 {
	rate, shake2 := o.spin.Len(), o.shakeRate*o.shakeRate
	if rate == 0 {
		return math.Abs(o.amplitude.Dot(normal)) * shake2
	}
	shake := o.amplitude.Len() * shake2
	speed += (accel + shake) * while
	return shake + rate*(accel*while+2*speed+rate*(radius+speed*while))
}

// ignores reports whether a touch is no impact: it is at a seam, or so slow that the solver will
// hold the pair in the next substep before it has sunk far.
func (w *World) ignores(p *pair, t *touch, a, b *pose, time float64) bool {
	approach, most, f := t.approach(), maxIgnored*t.size/w.pace, w.flags[p.a]
	if p.kind == withObstacle {
		if f&held != 0 && approach < seamShare*a.velocity.Sub(b.velocityAt(t.armB)).Len() ||
			w.obstacles.items[p.source].shape.Hidden(p.partB, t.center, t.seen, 1e-9*t.size) {
			return true
		}
		if f&jammed == 0 && w.canReplan(p.a) { // it lands, and is held from then on
			return false
		}
		most *= wallShare
	}
	return approach < most && approach < w.pressureOn(p, t, a, b, time).threshold
}

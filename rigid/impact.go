package rigid

import (
	"github.com/carom-sim/carom/rigid/internal/geom"
)

// collide resolves an impact between bodies that have been moved to now, and plans their flights.
func (w *World) collide(p *pair, now float64) {
	w.brace(p.a, now)
	if p.b >= 0 {
		w.brace(p.b, now)
	}
	var e encounter
	w.observe(&e, p, now)
	t, a, b := &e.touch, &e.a, &e.b
	var spare Surface
	surface := w.surfaceOf(p, &spare)
	approach, restitution := t.approach(), surface.Restitution

	// A touch on an obstacle under the threshold is a landing: the start of a lasting contact.
	slow := approach < maxIgnored*t.size/w.pace
	var threshold float64
	if slow || p.kind == withObstacle {
		threshold = w.pressureOn(p, t, a, b, now).threshold
	}
	landing := p.kind == withObstacle && approach < threshold && w.canReplan(p.a)
	if landing {
		restitution = 0
	}

	if approach > 0 {
		impulse := w.exchange(p, t, a, b, restitution, surface.Friction, now)
		if !landing {
			w.reportImpact(p, t, a.position, impulse, now)
		}
	}

	strain := 1 - restitution*restitution
	if !surface.lossless() || slow && threshold > 0 || approach <= 0 {
		strain = geom.Larger(strain, minStrain)
	}
	hits := int32(1)
	if w.needsLever(p) || w.isDriven(p) {
		hits = costlyHits
	}
	jams := w.strain(p.a, strain, hits, approach/t.size, now)
	if p.b >= 0 {
		jams = w.strain(p.b, strain, hits, approach/t.size, now) || jams
	}
	if jams {
		w.division.jams = max(w.division.jams, w.turnRate(p, t, a, b)/maxPhase)
		w.solveCluster(p, now)
		return
	}
	w.replan(p.a, now)
	if p.b >= 0 && !w.sameGroup(p.a, p.b) {
		w.replan(p.b, now)
	}
}

func (w *World) sameGroup(i, j int32) bool {
	return w.flags[i]&w.flags[j]&grouped != 0 && w.islands.of[i] == w.islands.of[j]
}

// brace readies body i for a change of its velocity.
func (w *World) brace(i int32, now float64) {
	if f := w.flags[i]; f&(asleep|onSleeper|forced|oriented) != 0 {
		if f&asleep != 0 {
			w.wakeInFlight(i, now)
		}
		if f&onSleeper != 0 {
			w.stirNeighbors(i)
		}
		if f&oriented != 0 {
			w.turnTo(i, now)
		}
		if f&forced != 0 {
			w.payKick(i, now)
		}
	}
	w.flags[i] = w.flags[i]&^calm | hit | offSupport
	w.version[i]++
}

// exchange works out an impact's impulse on A, gives it and its opposite, and returns it.
func (w *World) exchange(p *pair, t *touch, a, b *pose, restitution, friction, now float64) vec {
	if impulse, done := w.exchangeThroughRods(p, t, restitution, friction, now); done {
		return impulse
	}
	var impulse vec
	if w.needsLever(p) {
		mobility := w.mobility(p.a, a, t.armA).AddScaled(w.mobility(p.b, b, t.armB), 1)
		impulse = offCenterImpulse(&mobility, t.normal, t.velocity, restitution, friction)
	} else {
		impulse = w.sphereImpulse(p, t, restitution, friction)
	}
	w.push(p.a, impulse, t.armA, t.normal, now)
	if p.b >= 0 {
		w.push(p.b, impulse.Neg(), t.armB, t.normal, now)
	}
	return impulse
}

// sphereImpulse is exact for even spheres, where the normal and the tangents do not affect each
// other. Friction ends the slip, or is μ times the normal impulse if that is less.
func (w *World) sphereImpulse(p *pair, t *touch, restitution, friction float64) vec {
	a := &w.inertial[p.a]
	linear, angular := a.invMass, t.radiusA*t.radiusA*a.invInertia
	if p.b >= 0 {
		b := &w.inertial[p.b]
		linear, angular = linear+b.invMass, angular+t.radiusB*t.radiusB*b.invInertia
	}
	push := (1 + restitution) * t.approach() / linear
	if friction == 0 {
		return t.normal.Scale(push)
	}
	rub, _ := t.velocity.Across(t.normal).Scale(-1 / (linear + angular)).Limit(friction * push)
	return rub.AddScaled(t.normal, push)
}

// mobility returns the matrix that takes an impulse at an arm of body i to that point's change of velocity.
func (w *World) mobility(i int32, p *pose, arm vec) geom.Sym {
	if i < 0 {
		return geom.Sym{}
	}
	inverse := w.inverseTensor(i, p.orientation)
	return inverse.AtArm(arm).AddScaled(geom.Uniform(w.inertial[i].invMass), 1)
}

// push gives body i an impulse at an arm. A sphere's normal impulse passes through its centre, and
// is left out of the torque so that rounding gives it no spin.
func (w *World) push(i int32, impulse, arm, normal vec, now float64) {
	w.jolt(i, impulse.Scale(w.inertial[i].invMass), now)
	if w.flags[i]&compound == 0 {
		if rub := impulse.Across(normal); rub.Len2() <= 100*epsilon*epsilon*impulse.Len2() {
			return
		}
	}
	w.addSpin(i, arm.Cross(impulse), now)
}

// jolt changes body i's velocity during the flight.
func (w *World) jolt(i int32, change vec, now float64) {
	w.motion[i].velocity = w.motion[i].velocity.Add(change)
	if w.flags[i]&forced != 0 {
		w.driveOf(i).deflect(change, now/w.span, w.span)
	}
}

func (w *World) reportImpact(p *pair, t *touch, position, impulse vec, now float64) {
	if w.impacts++; w.onImpact != nil {
		w.onImpact(Impact{
			Meeting: w.meeting(p), Time: w.time + now, Point: position.Add(t.armA).Array(),
			Normal: t.normal.Array(), Speed: t.approach(), Impulse: impulse.Dot(t.normal),
		}.inOrder())
	}
}

// inOrder puts the body that was added first as A, whichever of the two foresaw the impact.
func (e Impact) inOrder() Impact {
	if e.B != (BodyID{}) && e.B.handle < e.A.handle {
		e.A, e.B, e.NameA, e.NameB, e.Normal = e.B, e.A, e.NameB, e.NameA, e.Normal.Mul(-1)
	}
	return e
}

func (w *World) meeting(p *pair) Meeting {
	m := Meeting{A: BodyID{w.label[p.a].id}, NameA: w.label[p.a].name}
	if p.kind == withBody {
		m.B, m.NameB = BodyID{w.label[p.b].id}, w.label[p.b].name
	} else {
		m.Obstacle, m.NameB = ObstacleID{w.obstacles.handles[p.source]}, w.obstacles.items[p.source].def.Name
	}
	return m
}

package rigid

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// freeAccel returns the acceleration that forces alone give body i, as a mean over this substep.
func (w *World) freeAccel(i int32) vec {
	if w.flags[i]&forced == 0 {
		return w.gravity
	}
	return w.driveOf(i).mean
}

// bearing returns body i's free acceleration along a normal, the part that its contacts last added,
// and its load.
func (w *World) bearing(i int32, normal vec) (free, support, load float64) {
	free = w.freeAccel(i).Dot(normal)
	if w.flags[i]&held != 0 {
		support, load = w.path[i].support.Dot(normal), w.inertial[i].load
	}
	return free, support, load
}

// pressureOn works out what presses a pair together, and the threshold that follows.
func (w *World) pressureOn(p *pair, t *touch, a, b *pose, time float64) pressure {
	h, flags := w.pace, w.flags[p.a]
	if p.b >= 0 {
		flags |= w.flags[p.b]
	}
	if flags&jammed == 0 && (flags&compound != 0 || t.seen.Bend > 0) && w.turnRate(p, t, a, b)*h > 2*maxPhase {
		return pressure{} // the solver could not follow it; impacts can, until a jam shortens the substeps
	}
	freeA, supportA, load := w.bearing(p.a, t.normal)
	var press, placed float64
	if p.kind == withObstacle {
		press = geom.Larger(-freeA, -freeA-supportA) + w.obstacleSwerve(p, t, a, b, time)
	} else {
		freeB, supportB, loadB := w.bearing(p.b, t.normal)
		press = geom.Larger(freeB-freeA, freeB+supportB-freeA-supportA)
		if w.flags[p.a]&held != 0 { // A may not give way
			press = geom.Larger(press, freeB)
		}
		if w.flags[p.b]&held != 0 {
			press = geom.Larger(press, -freeA)
		}
		if flags&fresh != 0 {
			placed = placedShare * math.Abs(freeA) * h
		}
		// Side by side in a pile nothing presses yet, but the loads soon will.
		load = geom.Larger(geom.Smaller(load, loadB), geom.Smaller(geom.Larger(load, loadB), w.gravitySize*h))
		press += w.partSwerve(p.b, b, t.armB.AddScaled(t.normal, -t.radiusB), t.normal.Neg())
	}
	if len(w.forces.damped) > 0 { // the drag that holds it back now ends when the contact stops it
		press += t.approach() * geom.Larger(w.stiffRate(p.a), w.stiffRate(p.b))
	}
	press = geom.Larger(0, press+w.partSwerve(p.a, a, t.armA.AddScaled(t.normal, t.radiusA), t.normal))

	result := pressure{accel: press, threshold: geom.Larger(press*h, load), crowded: load > 0}
	var spare Surface
	if w.surfaceOf(p, &spare).lossless() {
		result.threshold /= elasticDivisor
	}
	result.threshold = geom.Larger(result.threshold, placed)
	if flags&jammed != 0 {
		result.threshold, result.crowded = geom.Larger(result.threshold, maxIgnored*t.size/h), true
	}
	return result
}

// obstacleSwerve returns how fast a hollow or a driven surface accelerates towards a coasting sphere.
func (w *World) obstacleSwerve(p *pair, t *touch, a, frame *pose, time float64) float64 {
	o := &w.obstacles.items[p.source]
	if !o.driven && t.seen.Bend == 0 {
		return 0
	}
	arm := t.armA.AddScaled(t.normal, t.radiusA)
	center := a.position.Add(arm)
	relative := a.velocityAt(arm).Sub(frame.velocityAt(center.Sub(frame.position)))
	// On a lathe's axis the bend has no bound; nothing bends more tightly than the sphere itself.
	swerve := geom.Smaller(t.seen.Bend, 1/t.size) * relative.Across(t.normal).Len2()
	if o.driven {
		swerve += o.accelAt(frame, w.time+time, center, relative).Dot(t.normal)
	}
	return swerve
}

// partSwerve returns how fast the turning of a compound accelerates one of its spheres against a normal.
func (w *World) partSwerve(i int32, p *pose, arm, normal vec) float64 {
	if w.flags[i]&compound == 0 {
		return 0
	}
	accel := p.spin.Cross(p.spin.Cross(arm))
	if w.flags[i]&held != 0 {
		accel = accel.Add(w.angularVelocity(i, p.orientation, w.path[i].supportTorque).Cross(arm))
	}
	return geom.Larger(0, -accel.Dot(normal))
}

// turnRate returns how fast the geometry of a touch turns: round a hollow, or as a compound swings
// its sphere about its centre of mass.
func (w *World) turnRate(p *pair, t *touch, a, b *pose) float64 {
	swing := func(i int32, body *pose, arm vec) float64 {
		if i < 0 || w.flags[i]&compound == 0 {
			return 0
		}
		return body.spin.Cross(arm).Len() / w.motion[i].radius
	}
	return max(geom.Smaller(t.seen.Bend, 1/t.size)*a.velocity.Sub(b.velocity).Across(t.normal).Len(),
		swing(p.a, a, t.armA.AddScaled(t.normal, t.radiusA)), swing(p.b, b, t.armB.AddScaled(t.normal, -t.radiusB)))
}

// turnSubsteps returns how many substeps a second the solver needs to follow a lasting contact.
func (w *World) turnSubsteps(p *pair, t *touch, a, b *pose) float64 {
	if w.count <= fewBodies && w.flags[p.a]&compound == 0 && t.seen.Bend > 0 {
		return w.turnRate(p, t, a, b) / maxFineTurn
	}
	return w.turnRate(p, t, a, b) / maxPhase
}

package rigid

import (
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/shape"
)

// pose is a body's or an obstacle's place and velocity at one time.
type pose struct {
	position, velocity vec // the velocity leaves out drift
	spin               vec // angular velocity
	orientation        quat
}

func (p *pose) velocityAt(arm vec) vec { return p.velocity.Add(p.spin.Cross(arm)) }

// accelOf returns the acceleration of body i along its path.
func (w *World) accelOf(i int32) vec {
	switch f := w.flags[i]; {
	case f&(asleep|straight) != 0:
		return vec{}
	case f&steered != 0:
		return w.path[i].accel
	}
	return w.gravity
}

// driftOf returns the part of body i's velocity that only repairs overlap.
func (w *World) driftOf(i int32) vec {
	if w.flags[i]&drifting == 0 {
		return vec{}
	}
	return w.path[i].drift
}

// poseAt returns body i at a time in this substep, or the fixed world for −1. It leaves the
// orientation out where that does not matter to the physics.
func (w *World) poseAt(i int32, time float64) (p pose) {
	w.fillPose(&p, i, time)
	return p
}

// fillPose is poseAt for hot loops, where copying a pose just written would stall the processor.
func (w *World) fillPose(p *pose, i int32, time float64) {
	if p.spin, p.orientation = (vec{}), geom.Identity; i < 0 {
		p.position, p.velocity = vec{}, vec{}
		return
	}
	m, f := &w.motion[i], w.flags[i]
	position, velocity := m.position, m.velocity
	if dt := time - m.time; dt != 0 {
		accel := w.accelOf(i)
		position, velocity = position.AddScaled(velocity.AddScaled(accel, dt/2), dt), velocity.AddScaled(accel, dt)
	}
	if f&drifting != 0 {
		velocity = velocity.Sub(w.path[i].drift)
	}
	p.position, p.velocity = position, velocity
	switch {
	case f&oriented != 0:
		orientation, momentum := w.spinAt(i, time)
		p.orientation, p.spin = orientation, w.angularVelocity(i, orientation, momentum)
	case f&spinning == 0:
	case f&(steered|straight) == steered:
		p.spin = w.spinMomentumAt(i, time).Scale(w.inertial[i].invInertia)
	default:
		p.spin = w.spin[i].momentum.Scale(w.inertial[i].invInertia)
	}
}

// fullPose returns body i between steps, or the fixed world for −1.
func (w *World) fullPose(i int32) pose {
	if i < 0 {
		return pose{orientation: geom.Identity}
	}
	m, s := &w.motion[i], &w.spin[i]
	return pose{m.position, m.velocity, w.angularVelocity(i, s.orientation, s.momentum), s.orientation}
}

// sides are the poses of both sides of a pair.
type sides struct{ a, b pose }

// fillSides finds both sides of a pair at a time in this substep.
func (w *World) fillSides(s *sides, p *pair, time float64) {
	if w.fillPose(&s.a, p.a, time); p.kind == withObstacle {
		w.obstacles.items[p.source].fillPose(&s.b, w.time+time)
	} else {
		w.fillPose(&s.b, p.b, time)
	}
}

// encounter is a pair's poses and geometry at one time.
type encounter struct {
	sides
	touch
}

// observe measures a pair at a time in this substep.
func (w *World) observe(e *encounter, p *pair, time float64) {
	w.fillSides(&e.sides, p, time)
	w.measure(&e.touch, p, &e.a, &e.b, nil)
}

// pair names two things that may touch or are tied: a sphere of body a, and a sphere of body b, a
// feature of an obstacle, or the other end of a link.
type pair struct {
	a, b         int32 // b is −1 for an obstacle or a point in the world
	partA, partB int32 // partB is the feature of an obstacle
	source       int32 // the obstacle or the link
	kind         pairKind
}

type pairKind uint8

const (
	withBody pairKind = iota
	withObstacle
	byRod
	byRope
)

func (p *pair) isLink() bool { return p.kind >= byRod }

// touch is the geometry of a pair at one time.
type touch struct {
	normal     vec // the way that a positive impulse moves A
	gap        float64
	armA, armB vec // from each centre of mass to its point of contact
	velocity   vec // of A's point, relative to B's

	size             float64 // r: the smaller radius, or a link's length
	radiusA, radiusB float64 // of the spheres; B's is 0 for an obstacle

	// For an obstacle, in its own axes.
	center vec
	seen   shape.Nearest
}

// approach returns the speed at which the gap closes.
func (t *touch) approach() float64 { return -t.velocity.Dot(t.normal) }

// measure finds the geometry of a pair in the given poses. If since is a touch of the same pair on
// an obstacle's face, it measures that face as if it had no edges.
func (w *World) measure(t *touch, p *pair, a, b *pose, since *touch) {
	if p.isLink() {
		*t = w.links.items[p.source].measure(a, b)
		return
	}
	armA, radiusA := w.partOf(p.a, p.partA, a)
	if p.kind == withBody {
		armB, radiusB := w.partOf(p.b, p.partB, b)
		normal, distance := geom.Displacement(a.position, b.position).Add(armA).Sub(armB).Direction()
		t.normal, t.gap, t.armB = normal, distance-radiusA-radiusB, armB.AddScaled(normal, radiusB)
		t.size, t.radiusB, t.seen = geom.Smaller(radiusA, radiusB), radiusB, shape.Nearest{}
	} else {
		o, center := &w.obstacles.items[p.source], a.position.Add(armA)
		if local := o.local(b, center); since != nil && (since.seen.Face || since.seen.Bend > 0) {
			t.center, t.seen = local, o.shape.Beyond(p.partB, since.center, since.seen, local)
		} else {
			t.center, t.seen = local, o.shape.Nearest(p.partB, local)
		}
		if t.normal = t.seen.Normal; o.turned {
			t.normal = b.orientation.Rotate(t.normal)
		}
		t.gap, t.armB = t.seen.Distance-radiusA, center.Sub(b.position).AddScaled(t.normal, -radiusA)
		t.size, t.radiusB = radiusA, 0
	}
	t.armA, t.radiusA = armA.AddScaled(t.normal, -radiusA), radiusA
	t.velocity = a.velocityAt(t.armA).Sub(b.velocityAt(t.armB))
}

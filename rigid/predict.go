package rigid

import (
	"math/bits"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// event is the next thing due to happen to a body. Each body has one. When a body's path changes it
// looks at all its neighbours again, so of any two bodies at least one knows when they will meet.
type event struct {
	kind         eventKind
	other        int32  // a body or an obstacle
	partA, partB int32  // as in a pair
	version      uint32 // the other body's; if that has changed, the event is off
}

type eventKind uint8

const (
	lookAgain eventKind = iota // nothing happens, but the prediction runs out
	leaveHome
	hitBody
	hitObstacle
	leaveFace // it rolls off the face that holds it
)

// prediction is the earliest event found so far for one body.
type prediction struct {
	body      int32
	now, time float64
	event     event
}

func (p *prediction) offer(time float64, e event) {
	if time < p.time {
		p.time, p.event = time, e
	}
}

// predict finds the next event of body i, which has been moved to now. opening is set at the
// start of a substep.
func (w *World) predict(i int32, now float64, opening bool) {
	p := prediction{body: i, now: now, time: w.span}
	f := w.flags[i]
	if f.steady() {
		p.time = now + lookAhead*w.settings.Step
	}
	if h := &w.home[i]; h.expires-w.time < p.time {
		p.offer(geom.Larger(now, h.expires-w.time), event{kind: leaveHome})
	}
	p.offer(now+w.exitTime(i, w.accelOf(i), p.time-now), event{kind: leaveHome})
	if !w.crushed(i) {
		if f&nearObstacle != 0 && f&asleep == 0 {
			w.predictObstacles(&p)
		}
		w.predictBodies(&p, opening)
	}
	w.due[i], w.event[i] = p.time, p.event
}

// roundingSpeed is the share of the bodies' own speeds under which an approach is only rounding.
const roundingSpeed = 1e-14

func (w *World) predictBodies(p *prediction, opening bool) {
	var s sieve
	s.prepare(w, p, opening)
	own := w.flags[p.body]
	for left := w.neighbors.Of(p.body); len(left) > 0; left = left[min(sieveSize, len(left)):] {
		for kept := s.keep(left[:min(sieveSize, len(left))], w.motion, w.flags); kept != 0; kept &= kept - 1 {
			if j := left[bits.TrailingZeros64(kept)]; (own|w.flags[j])&irregular != 0 {
				w.predictIrregular(p, j)
			} else {
				w.predictRegular(p, j)
			}
		}
	}
}

// predictRegular looks for an impact between two spheres in free flight.
func (w *World) predictRegular(p *prediction, j int32) {
	me, m := &w.motion[p.body], &w.motion[j]
	offset := geom.Displacement(me.position, m.positionAt(w.gravity, p.now))
	velocity, reach := me.velocity.Sub(m.velocity.AddScaled(w.gravity, p.now-m.time)), me.radius+m.radius
	time, closing := p.now+timeOfImpact(offset, velocity, reach), offset.Dot(velocity)/reach
	if time < p.time && closing*closing > roundingSpeed*roundingSpeed*(me.velocity.Len2()+m.velocity.Len2()) {
		p.time, p.event = time, event{kind: hitBody, other: j, version: w.version[j]}
	}
}

// predictIrregular looks for an impact with a body whose acceleration may differ, or that has
// contacts or parts.
func (w *World) predictIrregular(p *prediction, j int32) {
	i := p.body
	own, other := w.flags[i], w.flags[j]
	if other&gone != 0 || own&other&asleep != 0 {
		return
	}
	until := p.time
	if !other.steady() {
		until = geom.Smaller(until, w.span)
	}
	me, m := &w.motion[i], &w.motion[j]
	dt, while, accel := p.now-m.time, until-p.now, w.accelOf(j)
	offset := geom.Displacement(me.position, m.position).AddScaled(m.velocity.AddScaled(accel, dt/2), -dt)
	closing := offset.Dot(me.velocity.Sub(m.velocity.AddScaled(accel, dt)))
	reach := me.radius + m.radius
	if accel = w.accelOf(i).Sub(accel); !accel.IsZero() {
		reach += accel.Len() * while * while / 2
	} else if closing >= 0 && (own|other)&compound == 0 {
		return
	}
	if offset.Len2()+2*geom.Smaller(closing, 0)*while > reach*reach || w.crushed(j) {
		return
	}

	s := search{pair: pair{kind: withBody, a: i, b: j}, accel: accel, until: until}
	posed := false
	for s.partA = range w.partCount(i) {
		for s.partB = range w.partCount(j) {
			if w.rowOf(s.pair) != nil {
				continue
			}
			if !posed {
				w.fillSides(&s.start, &s.pair, p.now)
				posed = true
			}
			w.search(p, &s, event{hitBody, j, s.partA, s.partB, w.version[j]})
		}
	}
}

func (w *World) predictObstacles(p *prediction) {
	i := p.body
	s := search{pair: pair{kind: withObstacle, a: i, b: -1}, accel: w.accelOf(i), until: never}
	w.fillPose(&s.start.a, i, p.now)
	for _, f := range w.features.Of(i) {
		s.source, s.partB = f.obstacle, f.number
		o := &w.obstacles.items[f.obstacle]
		o.fillPose(&s.start.b, w.time+p.now)
		for s.partA = range w.partCount(i) {
			if row := w.rowOf(s.pair); row == nil {
				w.search(p, &s, event{kind: hitObstacle, other: f.obstacle, partA: s.partA, partB: f.number})
			} else if row.face && o.bounded && row.force > 0 && w.flags[i]&jammed == 0 && w.canReplan(i) {
				p.offer(w.faceExit(&s.pair, p.now, p.time), event{kind: leaveFace})
			}
		}
	}
}

// faceExit returns when a sphere passes the edge of the face that holds it, or never if that is not
// before until. The solver takes a face to have no edges, so the next support is found just then.
func (w *World) faceExit(p *pair, now, until float64) float64 {
	over := func(time float64) bool {
		var e encounter
		w.observe(&e, p, time)
		return e.seen.Face
	}
	if over(until) {
		return never
	}
	for range 30 {
		if middle := (now + until) / 2; over(middle) {
			now = middle
		} else {
			until = middle
		}
	}
	return until
}

package flight

import (
	"math/bits"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/scenery"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// event is the next thing due to happen to a body. Each body has one. When a body's path changes it
// looks at all its neighbours again, so of any two bodies at least one knows when they will meet.
type event struct {
	kind         eventKind
	other        int32  // a body, an obstacle or a joint
	partA, partB int32  // as in a pair
	version      uint32 // the other body's; if that has changed, the event is off
}

type eventKind uint8

const (
	lookAgain eventKind = iota // nothing happens, but the prediction runs out
	leaveSkin
	hitBody
	hitObstacle
	hitSolid  // a solid meets a body, or if partB is −1 an obstacle
	hitStop   // a joint reaches the stop in the slot partA
	leaveFace // it rolls off the face that holds it
)

// prediction is the earliest event found so far for one body.
type prediction struct {
	body      int32
	now, time float64
	event     event
	sunk      float64 // the work of the forces that sink it into touches which are no impacts
}

func (p *prediction) offer(time float64, e event) {
	if time < p.time {
		p.time, p.event = time, e
	}
}

// lookAhead is the number of steps for which a prediction may stand.
const lookAhead = 64

// predict finds the next event of body i, which has been moved to now.
func (s *Stage) predict(i int32, now float64) {
	p := prediction{body: i, now: now, time: s.Clock.Length}
	state, skin := s.Bodies.State(i), &s.Lists.Skins[i]
	if state.Steady() {
		p.time = now + lookAhead*s.Clock.Step
	}
	if skin.Expires-s.Clock.Time < p.time {
		p.offer(geom.Larger(now, skin.Expires-s.Clock.Time), event{kind: leaveSkin})
	}
	p.offer(now+skin.ExitTime(&s.Bodies.Motion[i], s.Bodies.AccelOf(i), p.time-now), event{kind: leaveSkin})
	if !s.crushed(i) {
		if state&(body.NearObstacle|body.Asleep) == body.NearObstacle {
			s.predictObstacles(&p)
		}
		s.predictBodies(&p)
	}
	if s.Joints.AnyStops && state.All(body.Linked|body.Grouped) {
		s.predictStops(&p)
	}
	s.due[i], s.event[i], s.budgets[i].sunk = p.time, p.event, float32(p.sunk)
}

// roundingSpeed is the share of the bodies' own speeds under which an approach is only rounding.
const roundingSpeed = 1e-14

func (s *Stage) predictBodies(p *prediction) {
	var quick sieve
	quick.prepare(s.Bodies, p)
	own := s.Bodies.State(p.body)
	for left := s.Lists.Neighbors.Of(p.body); len(left) > 0; left = left[min(sieveSize, len(left)):] {
		for kept := quick.keep(left[:min(sieveSize, len(left))], s.Bodies.Motion, s.Bodies.States()); kept != 0; kept &= kept - 1 {
			if j := left[bits.TrailingZeros64(kept)]; (own|s.Bodies.State(j))&body.Irregular != 0 {
				s.predictIrregular(p, j)
			} else {
				s.predictRegular(p, j)
			}
		}
	}
}

// predictRegular looks for an impact between two spheres in free flight.
func (s *Stage) predictRegular(p *prediction, j int32) {
	me, m := &s.Bodies.Motion[p.body], &s.Bodies.Motion[j]
	offset := geom.Displacement(me.Position, m.PositionAt(s.Bodies.Gravity, p.now))
	if cell := &s.Bodies.Cell; cell.Repeats {
		offset = cell.Shortest(offset)
	}
	velocity, reach := me.Velocity.Sub(m.Velocity.AddScaled(s.Bodies.Gravity, p.now-m.Time)), me.Radius+m.Radius
	time, closing := p.now+geom.TimeOfImpact(offset, velocity, reach), offset.Dot(velocity)/reach
	if time < p.time && closing*closing > roundingSpeed*roundingSpeed*(me.Velocity.Len2()+m.Velocity.Len2()) {
		p.time, p.event = time, event{kind: hitBody, other: j, version: s.Bodies.Version[j]}
	}
}

// predictIrregular looks for an impact with a body whose acceleration may differ, or that has
// contacts or parts.
func (s *Stage) predictIrregular(p *prediction, j int32) {
	i := p.body
	own, other := s.Bodies.State(i), s.Bodies.State(j)
	if other&body.Gone != 0 || own&other&body.Asleep != 0 {
		return
	}
	until := p.time
	if !other.Steady() {
		until = geom.Smaller(until, s.Clock.Length)
	}
	me, m := &s.Bodies.Motion[i], &s.Bodies.Motion[j]
	dt, while, accel := p.now-m.Time, until-p.now, s.Bodies.AccelOf(j)
	offset := geom.Displacement(me.Position, m.Position).AddScaled(m.Velocity.AddScaled(accel, dt/2), -dt)
	if cell := &s.Bodies.Cell; cell.Repeats {
		offset = cell.Shortest(offset)
	}
	closing := offset.Dot(me.Velocity.Sub(m.Velocity.AddScaled(accel, dt)))
	reach := me.Radius + m.Radius
	accel = s.Bodies.AccelOf(i).Sub(accel)
	if !accel.IsZero() {
		reach += accel.Len() * while * while / 2
	} else if closing >= 0 && (own|other)&body.Compound == 0 {
		return
	}
	if offset.Len2()+2*geom.Smaller(closing, 0)*while > reach*reach || s.crushed(j) {
		return
	}

	if (own | other).Any(body.Solid) {
		s.predictSolids(p, touch.Pair{Kind: touch.WithBody, A: i, B: j}, until, event{kind: hitSolid, other: j, version: s.Bodies.Version[j]})
		return
	}
	if !(own | other).Any(body.Compound) && s.spheresPass(i, j, -closing/offset.Len()+accel.Len()*while) {
		return
	}
	var q search
	q.A, q.B, q.accel, q.until = i, j, accel, until
	s.Pairs.FillSides(&q.start, &q.Pair, p.now)
	if (own | other).Any(body.Compound) {
		q.sway = s.Pairs.SwayOf(&q.Pair, &q.start, while)
	}
	s.Pairs.EachPiece(&q.Pair, &q.start, s.travel(&q, while), together, func() {
		if !(own | other).Any(body.Compound) || s.Contacts.Holding(q.Pair) == nil {
			s.search(p, &q, event{hitBody, j, q.PartA, q.PartB, s.Bodies.Version[j]})
		}
	})
}

// travel bounds how far the parts of a pair can close in a while. Spheres in free flight look too far ahead for that to help,
// except on a lathe, whose ribs it can rule out.
func (s *Stage) travel(q *search, while float64) float64 {
	if either := s.Bodies.StateOfBoth(q.A, q.B); !either.Any(body.Compound) && (q.B >= 0 || !either.Any(body.Forced) && !s.Obstacles.All[q.Source].Ribbed) {
		return geom.Never
	}
	return while * s.Pairs.LimitsOf(&q.Pair, &q.start, q.sway, while).Speed
}

// spheresPass reports whether two spheres, whose paths close at no more than a speed, are sure to have no impact:
// the solver holds them, or they are too slow.
func (s *Stage) spheresPass(i, j int32, approach float64) bool {
	b, pair := s.Bodies, touch.Pair{Kind: touch.WithBody, A: i, B: j}
	if s.Contacts.Holding(pair) != nil {
		return true
	}
	if b.StateOfBoth(i, j).Any(body.Drifting) {
		approach += b.DriftOf(i).Sub(b.DriftOf(j)).Len()
	}
	slow := approach*s.Clock.Pace < touch.MaxIgnored*geom.Smaller(b.Motion[i].Radius, b.Motion[j].Radius)
	return slow && approach < s.Contacts.CrowdThreshold(&pair, vec{}, vec{})
}

func (s *Stage) predictObstacles(p *prediction) {
	i := p.body
	if s.Bodies.Is(i, body.Solid) {
		for _, f := range s.Lists.Features.Of(i) {
			s.predictSolids(p, touch.OnFeature(i, f), geom.Never, event{kind: hitSolid, other: f.Obstacle, partB: -1})
		}
		return
	}
	q := search{Pair: touch.Pair{Kind: touch.WithObstacle, A: i, B: -1}, accel: s.Bodies.AccelOf(i), until: geom.Never}
	s.Bodies.FillPose(&q.start.A, i, p.now)
	if s.Bodies.Is(i, body.Compound) {
		q.sway = s.Pairs.SwayOf(&q.Pair, &q.start, p.time-p.now)
	}
	later := glimpse{time: -1}
	for left := s.Lists.Features.Of(i); len(left) > 0; {
		var features []scenery.Feature
		features, left = scenery.OfFirstObstacle(left)
		q.Source = features[0].Obstacle
		s.Pairs.FillOtherSide(&q.start, &q.Pair, p.now)
		s.Pairs.EachPieceOn(&q.Pair, features, &q.start, s.travel(&q, p.time-p.now), touch.MaxIgnored, func() {
			if row := s.Contacts.Holding(q.Pair); row == nil {
				s.search(p, &q, event{kind: hitObstacle, other: q.Source, partA: q.PartA, partB: q.PartB})
			} else if row.Face && s.Obstacles.All[q.Source].Bounded && row.Force > 0 && !s.Bodies.Is(i, body.Jammed) && s.Hold.CanReplan(i) {
				p.offer(s.faceExit(&q.Pair, &later, p.now, p.time), event{kind: leaveFace})
			}
		})
	}
}

// glimpse is a body's place at one time, which all its faces ask about.
type glimpse struct {
	time        float64
	position    vec
	orientation geom.Quat
}

// faceExit returns when a sphere passes the edge of the face that holds it, or never if that is not
// before until. The solver takes a face to have no edges, so the next support is found just then.
func (s *Stage) faceExit(p *touch.Pair, last *glimpse, now, until float64) float64 {
	over := func(time float64) bool {
		if time != last.time {
			last.time = time
			last.position, last.orientation = s.Bodies.PlaceAt(p.A, time)
		}
		center, seen := s.Pairs.Look(p, last.position, last.orientation, time)
		return seen.Face || seen.Patch < 0 && s.Pairs.Follow(p, center).Face
	}
	if over(until) {
		return geom.Never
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

package flight

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/contact"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/manifold"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// Lengths are in half-thicknesses of the thinner solid.
const (
	together  = 1e-6 // points that are this close to touching land as one impact
	solidDip  = 1e-5 // the most that an advance may overshoot, and so the deepest graze that is missed
	heldDip   = 0.25 // the same for a pair that touches already, and has only new points to find
	heldGuard = 0.02 // a point that a row holds has an impact only once it has sunk this far
	rowReach  = 0.5  // a point this near to a row is that row's
)

// solidSearch looks for the first impact of two convex pieces. It advances until they overlap a
// little, and then goes back along the gap of the point that they overlap at, to its root.
type solidSearch struct {
	*Stage
	*touch.Gauge
	pair   touch.Pair
	rows   []touch.Row // that hold the pair
	limits manifold.Limits
	now    float64
	posed  float64 // the time of the poses in Sides
	loose  bool    // it has been seen to touch with no impact
}

// ordered returns a pair with its owner first, so that every stage finds the same spots.
func ordered(p touch.Pair) touch.Pair {
	if p.Kind == touch.WithBody && p.B < p.A {
		p.A, p.B, p.PartA, p.PartB = p.B, p.A, p.PartB, p.PartA
	}
	return p
}

// solidsPass reports whether a glance shows that two bodies have no impact between two times.
func (s *Stage) solidsPass(i, j int32, from, until float64) bool {
	var g touch.Glance
	s.Frames.Glance(&g, i, j, from, until)
	var ignored float64
	if g.Size > 0 {
		ignored = geom.Smaller(s.Contacts.CrowdThreshold(&touch.Pair{A: i, B: j}, g.SpinA, g.SpinB), touch.MaxIgnored*g.Size/s.Clock.Pace)
	}
	return g.Speed < ignored || g.Clears(0, ignored)
}

// creeps reports whether a pair is a lone solid of a crowd and an obstacle, whose points are too slow for an impact.
func (s *Stage) creeps(p *touch.Pair, spin vec, speed float64) bool {
	b := s.Bodies
	return p.Kind == touch.WithObstacle && b.PartCount(p.A) == 1 && !s.Hold.CanReplan(p.A) && !s.Obstacles.CurvesOrMoves() &&
		speed*s.Clock.Pace < wallShare*touch.MaxIgnored*b.Label[p.A].Form.Parts[0].Size() && speed < s.Contacts.CrowdThreshold(p, spin, vec{})
}

// predictSolids offers the first impact between any pieces of a pair, whose paths hold until some time.
func (s *Stage) predictSolids(p *prediction, pair touch.Pair, until float64, impact event) {
	until = min(until, p.time)
	if pair.Kind == touch.WithBody && s.solidsPass(pair.A, pair.B, p.now, until) {
		return
	}
	q := solidSearch{Stage: s, Gauge: touch.NewGauge(), pair: ordered(pair), now: p.now}
	defer q.Release()
	var start touch.Sides
	s.Pairs.FillSides(&start, &q.pair, p.now)
	q.limits = s.Pairs.LimitsOf(&q.pair, &start, s.Pairs.SwayOf(&q.pair, &start, until-p.now), until-p.now)
	if q.limits.Speed <= s.Contacts.Still(&q.pair) || s.creeps(&q.pair, start.A.Spin, q.limits.Speed) {
		return
	}
	s.Pairs.EachPiece(&q.pair, &start, q.limits.Speed*(until-p.now), together, func() {
		q.Sides, q.posed, q.rows, q.loose = start, p.now, s.Contacts.HoldingAll(&q.pair), false
		if !s.Pairs.Take(q.Gauge, &q.pair, q.limits.Speed*(until-p.now), together) {
			return
		}
		time, hits := q.run(min(until, p.time))
		if hits {
			p.offer(time, impact)
		} else {
			p.offer(time, event{})
		}
	})
}

// run returns the time of the first impact, or else one at which to look again, which may be never.
func (q *solidSearch) run(until float64) (time float64, hits bool) {
	size, before := q.PairSize(), q.now
	time = q.now
	for range maxAdvances {
		if spot := q.look(time, q.limits.Speed*(until-time), q.Rounding()); spot >= 0 {
			return q.goBack(before, time, spot), true
		}
		floor, dip := min(q.Separation, 0), solidDip*size
		if time >= until || q.SafeTime(floor-q.Rounding(), until-time, &q.limits) == geom.Never {
			return geom.Never, false
		}
		if q.loose || len(q.rows) > 0 {
			dip = heldDip * size
		}
		next := time + q.SafeTime(floor-dip, until-time, &q.limits)
		before, time = time, min(max(next, math.Nextafter(time, geom.Never)), until)
	}
	return max(before, q.now+clock.SameTime*q.Clock.Pace), false
}

// look measures the pair at a time, and returns the spot within some gap that has been closing for the
// longest, or −1 if none is an impact.
func (q *solidSearch) look(time, enough, within float64) (spot int) {
	if time != q.posed {
		q.Pairs.FillSides(&q.Sides, &q.pair, time)
		q.posed = time
	}
	within += 4 * geom.Epsilon * q.limits.Speed * time
	still := q.Contacts.Still(&q.pair) + roundingSpeed*(q.A.Velocity.SumAbs()+q.B.Velocity.SumAbs()+q.limits.Speed)
	q.Find(manifold.Query{Margin: within, Enough: enough, Seams: true, Still: still})
	if len(q.Touches) > 0 && time == q.now && q.Joints.Sticks(q.Pairs, &q.pair) { // it need not close
		return 0
	}
	spot, soonest := -1, geom.Never
	q.loose = q.loose || q.Separation < -solidDip*q.PairSize()/2
	for k := range q.Touches {
		t := &q.Touches[k]
		if approach := t.Approach(); approach > still && t.Gap/approach < soonest && !q.ignores(t, time) {
			spot, soonest = k, t.Gap/approach
		}
	}
	return spot
}

// ignores is Stage.ignores for one point of a solid.
func (q *solidSearch) ignores(t *touch.Touch, time float64) bool {
	reach := rowReach*t.Size + q.limits.Speed*time
	for k := range q.rows {
		if r := &q.rows[k]; r.Holds() && t.Gap > min(r.Gap, 0)-heldGuard*t.Size && r.Spot.Moved2(t) < reach*reach {
			return true
		}
	}
	p, approach, most := &q.pair, t.Approach(), touch.MaxIgnored*t.Size/q.Clock.Pace
	if q.Bodies.StateOfBoth(p.A, p.B).Any(body.Held) && approach < min(most, contact.SeamShare*q.A.Velocity.Sub(q.B.Velocity).Len()) {
		return true
	}
	if p.Kind == touch.WithObstacle {
		if !q.Bodies.Is(p.A, body.Jammed) && q.Hold.CanReplan(p.A) { // it lands, and is held from then on
			return false
		}
		most *= wallShare
	}
	return approach < most && approach < q.Contacts.Pressing(p, t, &q.A, &q.B, time).Threshold
}

// goBack returns the time of an impact that had not come at one time, and was at a spot at a later one.
func (q *solidSearch) goBack(before, time float64, spot int) float64 {
	for n := 0; n < 24 && time > before && q.Touches[spot].Gap < -2*q.Rounding(); n++ {
		var fixed touch.Spot
		q.Fix(&fixed, spot)
		pair := q.pair
		pair.Spot = &fixed
		earlier, rooted := q.root(&pair, before, time, q.Touches[spot])
		if rooted { // beyond their ends, the spot's features may have met where the solids did not
			spot = q.look(earlier, 0, together*q.PairSize())
			if spot >= 0 {
				time = earlier
				continue
			}
			before = earlier
		}
		spot = q.look((before+time)/2, 0, q.Rounding())
		if spot >= 0 {
			time = (before + time) / 2
			continue
		}
		before = (before + time) / 2
		spot = q.look(time, 0, q.Rounding())
		if spot < 0 || q.limits.Speed*(time-before) < solidDip*q.PairSize() {
			break
		}
	}
	return time
}

// root finds when the gap of one spot closes, by Newton's method within a bracket. t is its touch at the end.
func (q *solidSearch) root(pair *touch.Pair, start, end float64, t touch.Touch) (time float64, found bool) {
	var e touch.Encounter
	q.Pairs.Observe(&e, pair, start)
	found, time = e.Gap > 0, end
	for n := 0; n < 50 && (found || n < 4); n++ { // after a bounce it may have been open only in between
		time += t.Gap / (t.Approach() - q.Pairs.DriftAlong(pair, &t))
		if !(time > start && time < end) {
			time = (start + end) / 2
		}
		q.Pairs.Observe(&e, pair, time)
		t = e.Touch
		if math.Abs(t.Gap) <= q.Rounding() && t.Approach() > 0 {
			return time, true
		}
		if t.Gap > 0 {
			start, found = time, true
		} else {
			end = time
		}
	}
	return end, found
}

// solidEvent returns the pair of body i's impact, and whether that is still on.
func (s *Stage) solidEvent(i int32, e *event) (pair touch.Pair, on bool) {
	if e.partB < 0 {
		return touch.Pair{Kind: touch.WithObstacle, A: i, B: -1, Source: e.other}, true
	}
	return touch.Pair{Kind: touch.WithBody, A: i, B: e.other}, s.Bodies.Version[e.other] == e.version
}

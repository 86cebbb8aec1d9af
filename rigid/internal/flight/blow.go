package flight

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/force"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/hold"
	"github.com/carom-sim/carom/rigid/internal/manifold"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

const (
	maxBlow     = 12    // bodies that share one impact; it reaches others as further impacts
	loadedGap   = 1e-4  // half-thicknesses: how far a point of a pair that bears a load may be from touching...
	crowdGap    = 0.005 // ...and how far in a crowd
	loadedReach = 0.25  // radii: no row that bears a load is wider
)

// blow is memory for an impact of a solid. A face lands at many points at once, and a body that bears a
// load passes the blow on to its supports at once too.
type blow struct {
	bodies []int32
	points []hold.Point
	spots  []touch.Spot // of the points that have them
	pairs  []struckPair

	marks  store.Marks
	buried uint32 // the stamp of those found to be so in this substep

	// What eachTouch is visiting.
	touch touch.Touch
	spot  touch.Spot
}

// struckPair is the points between two bodies, or a body and an obstacle.
type struckPair struct {
	first, end int
	approach   float64 // the greatest
	threshold  float64
}

// collideSolids is collide for a pair with a solid.
func (s *Stage) collideSolids(seed touch.Pair, now float64) {
	seed = ordered(seed)
	c := &s.blow
	s.gatherBlow(&seed, now)
	for _, i := range c.bodies {
		s.moveTo(i, now)
	}
	if slices.ContainsFunc(c.bodies, func(i int32) bool { return s.Bodies.Is(i, body.Gone) }) { // a zone took it on the way
		s.schedule(seed.A)
		s.schedule(max(seed.B, seed.A))
		return
	}
	if k := slices.IndexFunc(c.points, func(p hold.Point) bool { return s.Joints.Sticks(s.Pairs, &p.Pair) }); k >= 0 {
		stuck := c.points[k].Pair
		s.stick(&stuck, now)
		s.schedule(seed.A)
		return
	}
	switch len(c.points) {
	case 0: // the search and the blow differ by rounding, and the budget keeps that from repeating
		for _, i := range c.bodies {
			s.brace(i, now)
		}
		s.afterBlow(&seed, minCost, 0, now)
		return
	case 1:
		lone := c.points[0].Pair
		s.collide(&lone, now)
		return
	}
	var spare touch.Surface
	main := &c.pairs[0]
	for k := range c.pairs {
		if pair := &c.pairs[k]; pair.approach-pair.threshold > main.approach-main.threshold {
			main = pair
		}
	}
	lead := c.points[main.first]
	surface := *s.Pairs.SurfaceOf(&lead.Pair, &spare)
	restitution := surface.Restitution
	if surface.Varies() {
		restitution = s.Pairs.SurfaceAtSpeeds(&lead.Pair, main.approach, 0, &spare).Restitution
	}
	if main.approach < main.threshold {
		restitution = 0
	}
	lossless := s.strikeAll(restitution, now)

	cost := 1 - restitution*restitution
	if !lossless || main.threshold > 0 && main.approach < touch.MaxIgnored*lead.Size/s.Clock.Pace || main.approach <= 0 {
		cost = geom.Larger(cost, minCost)
	}
	s.Needs.Effort += eventEffort * len(c.points)
	s.afterBlow(&seed, cost, main.approach/lead.Size, now)
}

// strikeAll solves the blow, gives the bodies their impulses, and books and reports them. A support gives
// back no more than the pair that brings the blow.
func (s *Stage) strikeAll(restitution, now float64) (lossless bool) {
	c := &s.blow
	if slices.ContainsFunc(c.bodies, func(i int32) bool { return s.Bodies.Is(i, body.Linked) }) {
		s.trueLinkage(now, c.bodies...)
	}
	store.CopyInto(&c.bodies, s.gatherLinkage(now, false, c.bodies...).Bodies)
	for _, i := range c.bodies {
		s.moveTo(i, now)
		s.brace(i, now)
		s.Bodies.TurnTo(i, now)
	}
	var spare touch.Surface
	lossless = true
	for _, pair := range c.pairs {
		for k := pair.first; k < pair.end; k++ {
			p := &c.points[k]
			s.Pairs.Observe(&p.Encounter, &p.Pair, now)
			surface := s.Pairs.SurfaceAt(&p.Pair, &p.Touch, &spare)
			lossless = lossless && surface.Lossless()
			p.Friction, p.Restitution = surface.Friction, surface.Restitution
			if pair.approach <= pair.threshold {
				p.Restitution = min(p.Restitution, restitution)
			}
		}
	}
	for endured := false; !endured; endured = s.Hold.Endure() {
		s.Hold.SolveBlow(&s.linkage, c.points, now)
	}
	for k, i := range c.bodies {
		velocity, momentum := s.Hold.Change(k)
		s.jolt(i, velocity, now)
		s.Bodies.AddSpin(i, momentum, now)
	}
	booked := touch.Surface{Restitution: float64(geom.Bit(lossless))} // what one point loses, another may gain
	for k := range c.points {
		p := &c.points[k]
		s.book(&p.Pair, &p.Encounter, &booked, p.Impulse, p.Change)
	}
	for _, pair := range c.pairs {
		if pair.approach > pair.threshold {
			s.reportPair(c.points[pair.first:pair.end], now)
		}
	}
	return lossless
}

// reportPair reports the points of a pair as one impact, at their centre of pressure.
func (s *Stage) reportPair(points []hold.Point, now float64) {
	e := touch.Encounter{Sides: points[0].Sides}
	var impulse vec
	var total float64
	for k := range points {
		p := &points[k]
		weight := p.Impulse.Dot(p.Normal)
		e.ArmA, e.Normal, e.Velocity = e.ArmA.AddScaled(p.ArmA, weight), e.Normal.AddScaled(p.Normal, weight), e.Velocity.AddScaled(p.Velocity, weight)
		impulse, total = impulse.Add(p.Impulse), total+weight
	}
	if total > 0 {
		e.Normal, _ = e.Normal.Direction()
		e.ArmA, e.Velocity = e.ArmA.Scale(1/total), e.Velocity.Scale(1/total)
		s.report(&points[0].Pair, &e, impulse, now)
	}
}

// afterBlow charges a blow to the pair that foresaw it, and plans the flights of all that it moved.
func (s *Stage) afterBlow(seed *touch.Pair, cost, rate, now float64) {
	jams := s.charge(seed.A, cost, costlyHits, rate, now)
	if seed.B >= 0 {
		jams = s.charge(seed.B, cost, costlyHits, rate, now) || jams
	}
	if jams {
		for k := range s.blow.points {
			p := &s.blow.points[k]
			s.Needs.Substeps = max(s.Needs.Substeps, s.Pairs.TurnRate(&p.Pair, &p.Touch, &p.Sides.A, &p.Sides.B)/force.MaxPhase)
		}
		s.solveCluster(seed, now)
	}
	for k, i := range s.blow.bodies {
		planned := jams && slices.Contains(s.cluster.bodies, i)
		for _, j := range s.blow.bodies[:k] {
			planned = planned || s.Hold.SameGroup(i, j)
		}
		if !planned {
			s.moveTo(i, now)
			s.replan(i, now)
		}
	}
}

// gatherBlow walks from a pair over all that touch it and either close or bear a load. Those that do
// neither have their own impacts next, as in Newton's cradle.
func (s *Stage) gatherBlow(seed *touch.Pair, now float64) {
	c := &s.blow
	buried := s.isBuried(seed.A) || s.isBuried(seed.B)
	c.bodies, c.points, c.spots, c.pairs = append(c.bodies[:0], seed.A), c.points[:0], c.spots[:0], c.pairs[:0]
	if seed.B >= 0 {
		c.bodies = append(c.bodies, seed.B)
	}
	for next := 0; next < len(c.bodies); next++ {
		i := c.bodies[next]
		for _, f := range s.Lists.Features.Of(i) {
			s.gatherStruck(touch.OnFeature(i, f), now)
		}
		for _, j := range s.Lists.Neighbors.Of(i) {
			outside := !slices.Contains(c.bodies[next:], j)
			if s.Bodies.Is(j, body.Gone) || outside && (len(c.bodies) >= maxBlow || buried || slices.Contains(c.bodies, j)) {
				continue
			}
			if s.outOfBlow(i, j, now) {
				continue
			}
			before := len(c.points)
			s.gatherStruck(ordered(touch.Pair{Kind: touch.WithBody, A: i, B: j}), now)
			if outside && len(c.points) > before {
				c.bodies = append(c.bodies, j)
			}
		}
	}
}

// isBuried reports whether loads join body i, which may be −1, to more bodies of a crowd than can share a blow.
// Such a blow has to stop somewhere, and it stops at its pair, as it does between spheres.
func (s *Stage) isBuried(i int32) bool {
	if i < 0 || !s.Bodies.InCrowd(i) {
		return false
	}
	var spare [maxBlow + 1]int32
	c := &s.blow
	joined, buried := append(spare[:0], i), c.marks.Stamps[i] == c.buried
	admit := func(j int32) {
		if j >= 0 && !buried && !slices.Contains(joined, j) {
			joined = append(joined, j)
			buried = len(joined) == len(spare) || c.marks.Stamps[j] == c.buried
		}
	}
	for next := 0; next < len(joined) && !buried; next++ {
		s.Contacts.EachLoad(joined[next], admit)
	}
	for k := 0; buried && k < len(joined); k++ {
		c.marks.Stamps[joined[k]] = c.buried
	}
	return buried
}

// outOfBlow reports whether two bodies are too far apart to share a blow.
func (s *Stage) outOfBlow(i, j int32, now float64) bool {
	a, b := &s.Bodies.Motion[i], &s.Bodies.Motion[j]
	size := geom.Smaller(a.Radius, b.Radius)
	reach := a.Radius + b.Radius + loadedReach*size
	apart := geom.Displacement(a.PositionAt(s.Bodies.AccelOf(i), now), b.PositionAt(s.Bodies.AccelOf(j), now))
	if s.Bodies.Cell.Shortest(apart).Len2() > reach*reach {
		return true
	}
	var gap float64
	rows := s.Contacts.Of(min(i, j))
	for k := range rows {
		if r := &rows[k]; r.B == max(i, j) && r.Force > 0 {
			gap = geom.Larger(gap, geom.Larger(r.Gap, 0)+crowdGap*size)
		}
	}
	var g touch.Glance
	s.Frames.Glance(&g, i, j, now, now)
	return g.Clears(gap+together*size, 0)
}

// gatherStruck adds the points of a pair to the blow, if it closes or bears a load.
func (s *Stage) gatherStruck(p touch.Pair, now float64) {
	c := &s.blow
	pair, loaded := struckPair{first: len(c.points), approach: -geom.Never}, false
	var sides touch.Sides
	s.Pairs.FillSides(&sides, &p, now)
	s.Pairs.EachPiece(&p, &sides, 0, loadedReach, func() {
		share, gap := together, 0.0
		for _, r := range s.Contacts.RowsOf(&p) {
			if r.Force > 0 {
				share, gap, loaded = loadedGap, max(gap, r.Gap), true
			}
		}
		if share == loadedGap && s.Bodies.StateOfBoth(p.A, p.B).Any(body.Straight|body.Asleep) {
			share = crowdGap
		}
		s.eachTouch(&p, &sides, gap, share, func(t *touch.Touch, spot *touch.Spot) {
			point := hold.Point{Pair: p, Encounter: touch.Encounter{Sides: sides, Touch: *t}}
			if spot != nil {
				c.spots = append(c.spots, *spot) // if they move, the old array still holds those before
				point.Spot = &c.spots[len(c.spots)-1]
			}
			c.points = append(c.points, point)
			if t.Approach() > pair.approach {
				pair.approach, pair.threshold = t.Approach(), s.Contacts.Pressing(&p, t, &sides.A, &sides.B, now).Threshold
			}
		})
	})
	pair.end = len(c.points)
	if pair.end == pair.first || !loaded && pair.approach <= s.Contacts.Still(&p) && !s.Joints.Sticks(s.Pairs, &p) {
		c.points = c.points[:pair.first]
		return
	}
	if p.Kind == touch.WithBody { // under a load the threshold is high, and only a slow touch is no impact
		pair.threshold = min(pair.threshold, touch.MaxIgnored*c.points[pair.first].Size/s.Clock.Pace)
	}
	pair.threshold = max(pair.threshold, s.Contacts.Still(&p))
	if last := len(c.pairs) - 1; last >= 0 && p.Kind == touch.WithObstacle {
		if before := &c.points[c.pairs[last].first]; before.Kind == p.Kind && before.Pair.A == p.A && before.Source == p.Source {
			c.pairs[last].end, c.pairs[last].approach = pair.end, max(c.pairs[last].approach, pair.approach)
			return
		}
	}
	c.pairs = append(c.pairs, pair)
}

// eachTouch visits the points at which two pieces are within a gap, and a share of their size more. Two
// spheres have no spot.
func (s *Stage) eachTouch(p *touch.Pair, sides *touch.Sides, gap, share float64, visit func(*touch.Touch, *touch.Spot)) {
	if !s.Pairs.HasSolid(p) {
		t := &s.blow.touch
		s.Pairs.Measure(t, p, &sides.A, &sides.B, nil)
		if t.Gap < gap+share*t.Size && !s.Pairs.Hidden(p, t, 0) {
			visit(t, nil)
		}
		return
	}
	g := touch.NewGauge()
	defer g.Release()
	g.Sides = *sides
	if !s.Pairs.Take(g, p, gap, 2*share) {
		return
	}
	g.Find(manifold.Query{Margin: gap + share*g.PairSize() + 4*g.Rounding(), Seams: true, Still: s.Contacts.Still(p)})
	for k := range g.Touches {
		g.Fix(&s.blow.spot, k)
		visit(&g.Touches[k], &s.blow.spot)
	}
}

// gatherSpots is gatherTouching for a pair with a solid.
func (s *Stage) gatherSpots(p touch.Pair, now float64) {
	p = ordered(p)
	if p.Kind == touch.WithBody {
		var g touch.Glance
		s.Frames.Glance(&g, p.A, p.B, now, now)
		if g.Clears(clusterGap*geom.Smaller(s.Bodies.Motion[p.A].Radius, s.Bodies.Motion[p.B].Radius), 0) {
			return
		}
	}
	var sides touch.Sides
	s.Pairs.FillSides(&sides, &p, now)
	s.Pairs.EachPiece(&p, &sides, 0, clusterGap, func() {
		s.eachTouch(&p, &sides, 0, clusterGap, func(t *touch.Touch, spot *touch.Spot) {
			row := touch.Row{Pair: p, Normal: t.Normal, Gap: t.Gap}
			if spot != nil {
				c := &s.cluster
				c.spots = append(c.spots, *spot)
				row.Spot = &c.spots[len(c.spots)-1]
			}
			s.cluster.contacts = append(s.cluster.contacts, row)
		})
	})
}

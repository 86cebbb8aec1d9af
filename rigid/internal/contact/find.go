package contact

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/scenery"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// Lengths are in radii of the smaller sphere.
const (
	// Slop is the overlap that is left in a crowd, so that its contacts do not flicker.
	Slop = 0.002

	keepGap       = 0.1   // a contact that bore a load lasts until its gap is this wide
	stickingShare = 1e-3  // of the threshold: a new contact that slips slower has static friction
	calmInterval  = 4     // calm bodies look for new contacts with each other once in this many substeps
	sameWay       = 0.999 // the cosine above which two features of an obstacle hand a contact on
)

// Possible is false when nothing presses on anything, as in a gas.
func (s *Set) Possible() bool {
	return s.Bodies.AnyWatched || len(s.Obstacles.All) > 0 && (!s.Bodies.Gravity.IsZero() || s.Obstacles.CurvesOrMoves())
}

// Find decides which pairs are in lasting contact for this substep.
func (s *Set) Find() {
	s.disturbed = s.disturbed[:0]
	if s.Possible() && (s.Bodies.AnyWatched || !s.Bodies.AllAsleep) {
		s.Lists.Tighten()
		s.findDisturbed()
		s.Frames.Prepare()
		s.Bodies.EachChunk((*finding)(s))
	}
}

// findDisturbed marks the bodies that may own a contact with one that is awake.
func (s *Set) findDisturbed() {
	b, states := s.Bodies, s.Bodies.States()
	store.Resize(&s.disturbed, int(b.Len()))
	for i := range s.disturbed {
		s.disturbed[i] = !states.Of(int32(i)).Any(body.Asleep | body.Gone)
	}
	for i := int32(0); b.AnyAsleep && i < b.Len(); i++ {
		if !states.Of(i).Any(body.Asleep | body.Gone) {
			for _, j := range s.Lists.Neighbors.Of(i) {
				s.disturbed[j] = true
			}
		}
	}
}

// finding is the job of Find.
type finding Set

func (job *finding) Do(index, _ int) {
	s := (*Set)(job)
	b, c := s.Bodies, &s.chunks[index]
	i, end := b.Chunk(index)
	c.frozen = b.AnyAsleep && !slices.Contains(s.disturbed[i:end], true)
	if c.frozen {
		return
	}
	before := c.turnOver()
	next := c.rows
	for ; i < end; i++ {
		old, first := before[s.owned[i].First:s.owned[i].End], len(next)
		switch state := b.State(i); {
		case !s.disturbed[i]:
			next = append(next, old...)
			if b.AnySolid {
				c.adopt(next[first:])
			}
		case state.Any(body.Asleep):
			next = s.appendFrozen(next, old)
			c.adopt(next[first:])
			next = s.appendWithNeighbors(next, old, i)
		default:
			if state.Any(body.NearObstacle) {
				next = s.appendOnObstacles(next, old, i, 0)
			}
			if b.AnyWatched {
				next = s.appendWithNeighbors(next, old, i)
			}
		}
		arrange(next[first:])
		s.owned[i] = store.Range{First: int32(first), End: int32(len(next))}
	}
	c.rows = next
}

// Refind replaces body i's contacts with those that it has now, during the flight, within its group.
func (s *Set) Refind(i int32, group []int32, now float64) {
	c := &s.chunks[i/body.ChunkSize]
	old, first := s.Of(i), int32(len(c.rows))
	if !s.Bodies.Is(i, body.Gone) {
		c.rows = s.appendOnObstacles(c.rows, old, i, now)
		c.rows = s.appendWithBodies(c.rows, old, len(c.rows), i, group, now)
	}
	found := c.rows[first:]
	arrange(found)
	if len(found) <= len(old) { // keeps a long run of impacts from filling the chunk
		first = s.owned[i].First
		copy(c.rows[first:], found)
		c.rows = c.rows[:len(c.rows)-len(found)]
	}
	s.owned[i] = store.Range{First: first, End: first + int32(len(found))}
}

// appendFrozen keeps a sleeper's contacts with what does not move, for when it wakes.
func (s *Set) appendFrozen(next, old []touch.Row) []touch.Row {
	for k := range old {
		if r := &old[k]; r.B < 0 || s.Bodies.Is(r.B, body.Asleep) {
			next = append(next, *r)
		}
	}
	return next
}

func (s *Set) appendWithNeighbors(next, old []touch.Row, i int32) []touch.Row {
	return s.appendWithBodies(s.appendContinuing(next, old, i), old, len(next), i, s.Lists.Neighbors.Of(i), 0)
}

// appendContinuing is the quick way for most contacts of a crowd: those between two spheres that no
// impact has disturbed, and that bore a load or are all but still.
func (s *Set) appendContinuing(next, old []touch.Row, i int32) []touch.Row {
	states, motion := s.Bodies.States(), s.Bodies.Motion
	own, a, cell := states.Of(i), &motion[i], &s.Bodies.Cell
	for k := range old {
		r := &old[k]
		if r.B < 0 {
			continue
		}
		other, keep := states.Of(r.B), keepGap
		if r.Force == 0 {
			keep = 2 * crowdGap
		}
		either, both := own|other, own&other
		if either.Any(body.Hit|body.Compound|body.Gone) || both.Any(body.Asleep) || r.Force == 0 && !(both.Any(body.Calm) && r.Holds()) {
			continue
		}
		b := &motion[r.B]
		apart := geom.Displacement(a.Position, b.Position)
		if cell.Repeats {
			apart = cell.Shortest(apart)
		}
		distance := apart.Len()
		if gap := distance - a.Radius - b.Radius; gap < keep*geom.Smaller(a.Radius, b.Radius) && distance > 0 {
			next = append(next, *r)
			r = &next[len(next)-1]
			r.Normal, r.Gap = apart.Scale(1/distance), gap
		}
	}
	return next
}

// appendWithBodies appends body i's lasting contacts with those of the others that come after it,
// but for any that it has in next[from:].
func (s *Set) appendWithBodies(next, old []touch.Row, from int, i int32, others []int32, time float64) []touch.Row {
	states, motion := s.Bodies.States(), s.Bodies.Motion
	own, a, cell := states.Of(i), &motion[i], &s.Bodies.Cell
	continuing, skipped, calm := len(next), own&body.Asleep, body.State(0)
	if (s.Clock.Substeps+uint32(i/body.ChunkSize))%calmInterval != 0 {
		calm = own & body.Calm
	}
	for _, j := range others {
		other := states.Of(j)
		if other.Any(skipped|body.Gone) || !(own | other).Any(body.Watched) || j <= i {
			continue
		}
		if other.Any(calm) && !((own | other).Any(body.Compound) && hasPartner(old, j)) { // those of spheres have continued
			continue
		}
		b := &motion[j]
		apart, reach := geom.Displacement(a.Position, b.Position), a.Radius+b.Radius
		if cell.Repeats {
			apart = cell.Shortest(apart)
		}
		accel := s.Bodies.GravitySize
		if (own | other).Any(body.Forced) {
			accel = s.Forces.FreeAccel(i).Len() + s.Forces.FreeAccel(j).Len()
		}
		approach, h := apart.Dot(b.Velocity.Sub(a.Velocity))/reach, s.Clock.Pace
		margin := keepGap*geom.Smaller(a.Radius, b.Radius) + 2*h*(max(approach, 0)+accel*h)
		if apart.Len2() > (reach+margin)*(reach+margin) || hasPartner(next[from:continuing], j) || own.Any(body.Linked) && s.Lists.Joined(i, j) {
			continue
		}
		if (own | other).Any(body.Solid) && !hasPartner(old, j) && s.solidsClear(i, j, accel, time) {
			continue
		}
		p := touch.Pair{Kind: touch.WithBody, A: i, B: j}
		var sides touch.Sides
		s.Pairs.FillSides(&sides, &p, time)
		if !(own | other).Any(body.Compound) {
			next = s.appendIfLasting(next, old, &p, &sides, time)
			continue
		}
		var travel float64
		if (own | other).Any(body.Solid) || !s.bouncesFreely(&p) {
			travel = 2 * h * (s.passingSpeed(&p, &sides) + accel*h)
		}
		s.Pairs.EachPiece(&p, &sides, travel, keepGap, func() { next = s.appendIfLasting(next, old, &p, &sides, time) })
	}
	return next
}

func hasPartner(rows []touch.Row, j int32) bool {
	for k := range rows {
		if rows[k].B == j {
			return true
		}
	}
	return false
}

// appendOnObstacles appends body i's lasting contacts with obstacles.
func (s *Set) appendOnObstacles(next, old []touch.Row, i int32, time float64) []touch.Row {
	var sides touch.Sides
	s.Bodies.FillPose(&sides.A, i, time)
	p, share := touch.Pair{Kind: touch.WithObstacle, A: i, B: -1}, geom.Never
	if s.bouncesFreely(&p) {
		share = keepGap
	}
	for left := s.Lists.Features.Of(i); len(left) > 0; {
		var features []scenery.Feature
		features, left = scenery.OfFirstObstacle(left)
		p.Source = features[0].Obstacle
		s.Pairs.FillOtherSide(&sides, &p, time)
		s.Pairs.EachPieceOn(&p, features, &sides, 0, share, func() { next = s.appendIfLasting(next, old, &p, &sides, time) })
	}
	return next
}

func (s *Set) appendIfLasting(next, old []touch.Row, p *touch.Pair, sides *touch.Sides, time float64) []touch.Row {
	if s.Lists.Joints.Sticks(s.Pairs, p) { // its touch is an impact, which welds it
		return next
	}
	if s.Pairs.HasSolid(p) {
		return s.appendSpots(next, old, p, sides, time)
	}
	var t touch.Touch
	s.Pairs.Measure(&t, p, &sides.A, &sides.B, nil)
	before := predecessor(narrow(old, p), p, t.Normal)
	kept := before != nil && before.Force > 0 && !s.outdated(p) && t.Gap < keepGap*t.Size
	var pressing Pressing
	status := touch.Holding
	if !kept {
		if t.Gap > maxBounce*t.Size && s.bouncesFreely(p) {
			return next
		}
		pressing = s.Pressing(p, &t, &sides.A, &sides.B, time)
		if !pressing.lasts(&t, s.Clock.Pace) {
			if t.Gap > -Slop*t.Size {
				return next
			}
			status = touch.Bouncing
		}
	}
	if s.Pairs.Hidden(p, &t, 0) {
		return next
	}
	next = append(next, touch.Row{})
	r := &next[len(next)-1]
	if before != nil && status == touch.Holding {
		*r = *before
	}
	if !kept {
		r.Settled = false
		r.Sticking = t.Velocity.Across(t.Normal).Len() <= stickingShare*pressing.Threshold
	}
	r.Pair, r.Status, r.Face, r.Normal, r.Gap = *p, status, t.Seen.Face, t.Normal, t.Gap
	return next
}

// predecessor returns the same contact from the last substep. On an obstacle that may be one on
// the next feature, so that a ball rolls from triangle to triangle with its forces.
func predecessor(old []touch.Row, p *touch.Pair, normal vec) *touch.Row {
	var similar *touch.Row
	for k := range old {
		switch r := &old[k]; {
		case r.B != p.B || r.Source != p.Source || r.PartA != p.PartA:
		case r.PartB == p.PartB:
			return r
		case p.Kind == touch.WithObstacle && r.Normal.Dot(normal) > sameWay:
			similar = r
		}
	}
	return similar
}

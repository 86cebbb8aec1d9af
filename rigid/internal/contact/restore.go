package contact

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/manifold"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// Saved is the force of a contact, with nothing to say which parts or features bore it.
type Saved struct {
	touch.Pair        // A is its owner
	Point         vec // tells apart the points of a solid
	Force, Torque vec // on A
	Sticking      bool
}

// candidate is a place where a body touches something, and so could bear a saved force.
type candidate struct {
	touch.Row
	size, approach, rollingRadius float64
	point                         vec
}

// Restore replaces every row by those that can bear the saved forces, between substeps. It returns,
// by body, whether it lies deeper in something than a crowd leaves it.
func (s *Set) Restore(saved []Saved) (overlapping []bool) {
	slices.SortStableFunc(saved, func(x, y Saved) int { return int(x.A - y.A) })
	overlapping = make([]bool, s.Bodies.Len())
	for k := range s.chunks {
		s.chunks[k].turnOver()
	}
	var places []candidate
	for i := range s.Bodies.Len() {
		places = s.appendCandidates(places[:0], i)
		for ; len(saved) > 0 && saved[0].A == i; saved = saved[1:] {
			if place := s.bestFor(places, &saved[0]); place != nil {
				other, share := s.neighborFor(places, place, &saved[0])
				s.load(place, &saved[0], 1-share)
				if other != nil {
					s.load(other, &saved[0], share)
				}
			}
		}
		c := &s.chunks[i/body.ChunkSize]
		first := int32(len(c.rows))
		for k := range places {
			place := &places[k]
			if place.Force > 0 {
				c.rows = append(c.rows, place.Row)
			}
			if place.Gap < -touch.MaxIgnored*place.size {
				overlapping[i], overlapping[max(i, place.B)] = true, true
			}
		}
		arrange(c.rows[first:])
		s.owned[i] = store.Range{First: first, End: int32(len(c.rows))}
	}
	return overlapping
}

// appendCandidates appends the places that body i would own the rows of.
func (s *Set) appendCandidates(places []candidate, i int32) []candidate {
	b := s.Bodies
	if b.Is(i, body.Gone) {
		return places
	}
	var e touch.Encounter
	try := func(p touch.Pair) {
		if s.Pairs.HasSolid(&p) {
			places = s.appendSpotCandidates(places, &p)
			return
		}
		s.Pairs.Observe(&e, &p, 0)
		if e.Gap < crowdGap*e.Size+e.Waver() && !s.Pairs.Hidden(&p, &e.Touch, 0) {
			row := touch.Row{Pair: p, Face: e.Seen.Face, Normal: e.Normal, Gap: e.Gap}
			places = append(places, candidate{row, e.Size, e.Approach(), e.RollingRadius(&p), vec{}})
		}
	}
	for _, f := range s.Lists.Features.Of(i) {
		p := touch.OnFeature(i, f)
		for p.PartA = range b.PartCount(i) {
			try(p)
		}
	}
	for _, j := range s.Lists.Neighbors.Of(i) {
		if j < i || b.Is(j, body.Gone) {
			continue
		}
		p := touch.Pair{Kind: touch.WithBody, A: i, B: j}
		var sides touch.Sides
		s.Pairs.FillSides(&sides, &p, 0)
		s.Pairs.EachPiece(&p, &sides, 0, crowdGap, func() { try(p) })
	}
	return places
}

func (s *Set) appendSpotCandidates(places []candidate, p *touch.Pair) []candidate {
	g := touch.NewGauge()
	defer g.Release()
	s.Pairs.FillSides(&g.Sides, p, 0)
	if !s.Pairs.Take(g, p, 0, crowdGap) {
		return places
	}
	g.Find(manifold.Query{Margin: crowdGap * g.PairSize(), Aim: s.aimOf(p, nil), Aimed: true, Seams: true})
	for k := range g.Touches {
		t := &g.Touches[k]
		row := touch.Row{Pair: *p, Normal: t.Normal, Gap: t.Gap}
		row.Spot = new(touch.Spot)
		g.Fix(row.Spot, k)
		places = append(places, candidate{row, t.Size, t.Approach(), t.RollingRadius(p), g.A.Position.Add(t.ArmA)})
	}
	return places
}

// bestFor returns the place of a saved pair that best suits its force, or nil. On a solid that is the
// nearest. Otherwise it is the free one whose normal is nearest to the force; of equal ones, as under a
// compound on a floor, the first, since rows are saved in this order.
func (s *Set) bestFor(places []candidate, saved *Saved) (best *candidate) {
	var most float64
	for k := range places {
		p := &places[k]
		fit := p.Normal.Dot(saved.Force)
		if p.B != saved.B || p.Source != saved.Source || fit <= 0 || p.Force > 0 && p.Spot == nil {
			continue
		}
		if p.Spot != nil {
			fit /= s.Bodies.Cell.Shortest(p.point.Sub(saved.Point)).Len() + crowdGap*p.size
		}
		if fit > most*(1+1e-9) {
			best, most = p, fit
		}
	}
	return best
}

// neighborFor returns the place of a solid with which the nearest should share a saved force, so that its torque is kept
// best, or nil. Where two edges that are all but parallel cross, the point may no longer be found.
func (s *Set) neighborFor(places []candidate, nearest *candidate, saved *Saved) (best *candidate, share float64) {
	if nearest.Spot == nil {
		return nil, 0
	}
	off := s.Bodies.Cell.Shortest(saved.Point.Sub(nearest.point))
	most := crowdGap * nearest.size // by which the force is brought nearer to its point
	for k := range places {
		p := &places[k]
		way, length := p.point.Sub(nearest.point).Direction()
		if along := off.Dot(way); p.B == saved.B && p.Source == saved.Source && p.Normal.Dot(nearest.Normal) > sameWay && along > most && along < length {
			best, most, share = p, along, along/length
		}
	}
	return best, share
}

// load gives a place as much of a share of a saved force as its surface can bear, and none if the pair is about
// to collide or to part: a row that is kept would take the bounce out of that impact.
func (s *Set) load(p *candidate, saved *Saved, share float64) {
	whole, torque := saved.Force.Scale(share), saved.Torque.Scale(share)
	b, h, force := s.Bodies, s.Clock.Pace, whole.Dot(p.Normal)
	accel := max(b.GravitySize, force*b.Inertial[p.A].InvMass, force*b.Inertial[max(p.A, p.B)].InvMass)
	if math.Abs(p.approach) > min(accel*h, touch.MaxIgnored*p.size/h) {
		return
	}
	var spare touch.Surface
	surface := s.Pairs.SurfaceOf(&p.Pair, &spare)
	p.Force, p.Sticking, p.Settled = p.Force+force, saved.Sticking, true
	friction, _ := whole.Across(p.Normal).Limit(geom.Larger(surface.Friction, surface.StaticFriction) * force)
	rolling, _ := torque.Across(p.Normal).Limit(surface.RollingResistance * p.rollingRadius * force)
	spinning, _ := p.Normal.Scale(torque.Dot(p.Normal)).Limit(surface.SpinResistance * p.rollingRadius * force)
	p.Friction, p.Torque = p.Friction.Add(friction), p.Torque.Add(rolling.Add(spinning))
}

package manifold

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/convex"
	"github.com/carom-sim/carom/rigid/internal/geom"
)

const (
	curvedDip = 0.05          // how far an advance may overshoot on a curved surface, where only speed bounds it
	chordSag  = seamDepth / 2 // the most that a wire strays from a chord, so that the chord passes seams as the wire would
	inThroat  = 20            // a hollow that bends this much more tightly than a ball touches it all round

	pointsOnCurve = 8 // of a rim that lies nearly flat
)

// curved finds a solid's spots on a surface. Facets and chords say which of its features are near, and
// from which side. Each of those then slides to where it is nearest to the surface itself.
//
// Should an overlap of a facet be more than any spot explains, that facet's own spots are listed too.
// So a solid passes through no surface, however it is wedged.
type curved struct {
	*Manifold // the result, with a in the surface's axes
	surface   Surface
	center    vec

	near  Nearby
	sunk  []Spot // of the facet or chord that overlaps most
	depth float64

	// The facet or the chord in hand.
	triangle, chord convex.Solid
	corner          vec // where the triangle's axes start
	sag, gap        float64
	flat            Manifold
}

// findOnSurface lists the spots on a surface. None further off than the solid's size is of use.
func (m *Manifold) findOnSurface() {
	if m.curved == nil {
		m.curved = &curved{Manifold: m}
	}
	c, a, b := m.curved, m.a.Side, &m.b.Side
	m.a.place(&Side{
		Solid: a.Solid, Position: b.Turn.Unrotate(a.Position.Sub(b.Position)), Turn: b.Turn.Inverse().Mul(a.Turn),
		Velocity: b.Turn.Unrotate(a.Velocity.Sub(b.velocityAt(a.Position))), Spin: b.Turn.Unrotate(a.Spin.Sub(b.Spin)),
	})
	m.a.placeVertices()
	aim := m.Aim
	m.Aim, m.Margin, m.places = b.Turn.Unrotate(aim.Sub(b.Position)), min(m.Margin, m.Size), m.places[:0]
	c.surface, c.center, c.sunk, c.depth = b.Surface, m.a.Position.Add(m.a.turned(a.Solid.Center)), c.sunk[:0], 0
	c.gather()
	for k := range c.near.Facets {
		c.visitFacet(c.near.Facets[k])
	}
	for _, span := range c.near.Spans {
		c.visitWire(span.Wire, span.Wire.Starts[span.Piece], span.Wire.Starts[span.Piece+1])
	}
	if len(m.Spots) == 0 || m.Deepest().Gap > -c.depth {
		for k := range c.sunk {
			c.keep(&c.sunk[k], nil)
		}
	}
	for k := range m.Spots {
		s := &m.Spots[k]
		*s = s.Placed(b.Position, b.Turn)
		if s.Gap < m.best.Gap {
			m.best.Spot = *s
		}
	}
	m.Aim = aim
}

// PlaceOf returns where a spot that was just found lies on a surface, or nil if its own features say all.
func (m *Manifold) PlaceOf(s *Spot) *Place {
	if s.place == 0 {
		return nil
	}
	return &m.places[s.place-1]
}

// gather looks further and further off, until it finds some of the surface. The rest is at least that far.
func (c *curved) gather() {
	c.near.Facets, c.near.Spans = c.near.Facets[:0], c.near.Spans[:0]
	for beyond := c.Margin + c.Size/2; ; beyond *= 4 {
		c.surface.Gather(&c.near, c.a.Position, c.a.Solid.Reach+beyond)
		c.best = axis{Spot: Spot{Gap: beyond}}
		if len(c.near.Facets)+len(c.near.Spans) > 0 || !(beyond <= c.Enough) {
			return
		}
	}
}

// beyond reports whether all within a ball is further off than matters.
func (c *curved) beyond(middle vec, radius float64) bool {
	_, distance, _ := c.a.Solid.Nearest(c.a.unturned(middle.Sub(c.a.Position)))
	return !c.matters(distance - radius)
}

// matters reports whether a part of the surface that is at least this far off may touch, or be the nearest.
func (c *curved) matters(gap float64) bool { return gap < c.best.Gap || gap <= c.Margin }

// measure finds the gap to a facet or a chord, and keeps its spots if it overlaps most.
func (c *curved) measure(flat *Side) {
	q := c.Query
	q.Margin, q.Enough = c.Margin+c.sag, max(c.best.Gap, c.Margin)+c.sag
	c.flat.Find(&c.a.Side, flat, q)
	c.gap = c.flat.Separation
	if depth := c.excess(); depth > c.depth && len(c.flat.Spots) > 0 {
		c.depth, c.sunk = depth, append(c.sunk[:0], c.flat.Spots...)
	}
}

// excess returns the overlap of the facet or the chord that its sag does not account for.
func (c *curved) excess() float64 { return -c.gap - 2*c.sag - seamDepth*c.Size }

// leeway returns how far a feature may be from the facet or the chord, and yet have a spot there.
func (c *curved) leeway() float64 {
	return c.Margin + max(-c.gap, 0) + 2*c.sag + 4*seamDepth*c.a.Solid.Reach
}

// meets notes the gap of the facet or the chord, and reports whether the surface there may be within the margin.
func (c *curved) meets() bool {
	c.best.Gap = min(c.best.Gap, max(c.gap-c.sag, 0))
	return c.gap <= c.Margin+c.sag
}

// near returns the line as a feature that starts at its nearest place to a point.
func (l *line) near(p vec) Feature {
	span := l.to.At.Sub(l.from.At)
	f, at := l.Feature, l.ballAt(max(0, min(p.Sub(l.from.At).Dot(span)/span.Len2(), 1)))
	f.At, f.Round = at.At, at.Round
	return f
}

// try slides a feature to its nearest point, and offers that.
func (c *curved) try(s Spot, place Place) {
	before := s.Normal
	if place.slide(&s) && s.Normal.Dot(before) > sameSide {
		c.offer(&s, &place)
	}
}

func (c *curved) offer(s *Spot, place *Place) {
	if c.stands(s, place) {
		c.keep(s, place)
	}
}

// stands reports whether a spot between two unbounded features is one between the solid and the surface.
func (c *curved) stands(s *Spot, place *Place) bool {
	// A point that is far deeper than the facet overlaps has come round the sheet's edge.
	behind := s.Gap < 4*min(c.gap-c.sag, 0)-c.sag-clipSlack*c.Size || c.center.Sub(s.Point).Dot(s.Normal)+s.Gap <= 0
	if !(s.Gap <= c.Margin) || behind || s.A.Kind != Ring && !c.a.holds(s.Point, 0, c.Size) {
		return false
	}
	// What only grazes a corner slides past it, so two surfaces that meet end to end have no seam.
	if place.wire == nil {
		return c.surface.Foot(place.patch, s.Point.AddScaled(c.center.Sub(s.Point), 2*seamDepth)).Over
	}
	grazes := place.wire.Radius == 0 && c.a.Solid.Kind == convex.Polytope &&
		slices.ContainsFunc(c.a.vertices, func(v vec) bool { return v.Sub(s.Point).Len() < seamDepth*c.Size })
	return !grazes && (place.wire.Closed || place.along >= 0 && place.along <= place.wire.Length())
}

// keep is Manifold.keep for spots whose normals may differ at one point, as in a groove.
func (c *curved) keep(s *Spot, place *Place) {
	same := func(old Spot) bool {
		return old.Point.Sub(s.Point).Len() < sameSpot*c.Size && old.Normal.Dot(s.Normal) > 1-sameSpot
	}
	if s.Gap > c.Margin || slices.ContainsFunc(c.Spots, same) {
		return
	}
	s.place = 0
	if place != nil {
		c.places = append(c.places, *place)
		s.place = len(c.places)
	}
	c.Spots = append(c.Spots, *s)
}

// safeOnSurface is SafeTime for a surface. It ends at while if it is not sure of all that time, so that the pair is
// looked at again by then.
func (m *Manifold) safeOnSurface(level, while float64, limits *Limits) float64 {
	if !(m.Separation-level < limits.Speed*while) {
		return geom.Never
	}
	return min(max(m.Separation-level, curvedDip*m.Size)/limits.Speed, while)
}

package manifold

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// visitFacet tries the features of the solid that are near a facet on its sheet.
func (c *curved) visitFacet(f *Facet) {
	a, v := &c.a, &f.Corners
	middle := v[0].Add(v[1]).Add(v[2]).Scale(1.0 / 3)
	place, normal := Place{surface: c.surface, patch: f.Patch, reach: a.Solid.Reach}, f.normal
	height := c.center.Sub(middle).Dot(normal)
	if s, from := (Spot{Normal: normal}), place; math.Abs(height) < 2*f.Sag && from.touch(&s, c.center, 0) {
		height = s.Gap
	}
	normal = normal.Scale(math.Copysign(1, height))
	c.sag, c.gap, c.corner = f.Sag, a.support(normal.Neg()).Sub(middle).Dot(normal), v[0]
	if !c.matters(c.gap - c.sag) {
		return
	}
	c.triangle.SetTriangle(vec{}, v[1].Sub(v[0]), v[2].Sub(v[0]))
	if away, _, over := c.triangle.Nearest(c.center.Sub(c.corner)); !over { // a facet beside the solid is further off than its plane
		c.gap = max(c.gap, a.support(away.Neg()).Dot(away)-max(v[0].Dot(away), v[1].Dot(away), v[2].Dot(away)))
	}
	if c.excess() > 0 {
		c.measure(&Side{Solid: &c.triangle, Position: v[0], Turn: geom.Identity})
	}
	if !c.meets() {
		return
	}
	a.list(normal.Neg(), -middle.Dot(normal)-c.Margin-f.Sag-clipSlack*c.Size)
	for _, ring := range a.rings {
		if ring.Radius > 0 {
			c.tryRim(&ring, normal, place)
		} else {
			c.tryBall(ring, normal, place)
		}
	}
	if f.Sag == 0 {
		return
	}
	for k := range a.lines {
		if l := &a.lines[k]; math.Abs(l.Axis.Dot(normal)+l.Slope) < 0.5 {
			if start := l.near(c.onFacet(l.near(c.onFacet(l.near(middle).At)).At)); c.reaches(start.At, start.Round) {
				c.try(Spot{A: start, Normal: normal}, place)
			}
		}
	}
	c.tryFace(c.onFacet(c.center), normal, place)
}

// onFacet returns the point of the facet that is nearest to p.
func (c *curved) onFacet(p vec) vec {
	normal, distance, _ := c.triangle.Nearest(p.Sub(c.corner))
	return p.AddScaled(normal, -distance)
}

// reaches reports whether a point may be near the patch of the facet.
func (c *curved) reaches(p vec, within float64) bool {
	return c.onFacet(p).Sub(p).Len() <= within+c.leeway()
}

func (c *curved) tryFace(seed, normal vec, place Place) {
	if k, cos := c.a.facing(normal.Neg()); cos > sameSide {
		face := c.a.face(k)
		face.At = face.At.Add(seed.Sub(face.At).Across(face.Axis))
		c.try(Spot{A: face, Normal: normal}, place)
	}
}

// tryBall tries a corner or a ball.
func (c *curved) tryBall(ball Feature, normal vec, place Place) {
	gap := ball.At.Sub(c.corner).Dot(normal) - ball.Round
	for k := range c.Spots {
		if s := &c.Spots[k]; math.Abs(s.Gap-gap) <= c.sag && s.Normal.Dot(normal) > 1-sameSpot && s.A == ball {
			return
		}
	}
	if !c.reaches(ball.At, ball.Round) {
		return
	}
	s := Spot{A: ball, Normal: normal}
	c.try(s, place)
	from := place
	if ball.Round > 0 && from.touch(&s, ball.At, ball.Round) && from.Bend(&s, s.Normal.Cross(across(vec{Y: 1}, s.Normal)))*ball.Round > inThroat {
		c.tryTangent(ball, normal, place)
	}
}

func (c *curved) tryRim(rim *Feature, normal vec, place Place) {
	if rim.support(normal.Neg()).Sub(c.corner).Dot(normal) > c.Margin+c.sag {
		return
	}
	s, from := Spot{A: *rim, Normal: normal}, place
	switch rise, found := from.slideRim(&s); {
	case found && rise > nearlyFlat:
		c.offer(&s, &from)
	case math.Abs(rise) < nearlyFlat && s.Normal.Cross(rim.Axis).Len() > 2*nearlyFlat: // it touches all round, as in a funnel
		c.try(Spot{A: ball(s.Point, 0), Normal: s.Normal}, place)
	}
	c.tryDisc(rim, normal, place)
}

// tryDisc tries points round a rim that lies nearly flat. On a curve they are fixed in the solid, since
// its lowest points there would rock it from side to side.
func (c *curved) tryDisc(rim *Feature, normal vec, place Place) {
	middle := Spot{Normal: normal}
	if !place.touch(&middle, rim.At, 0) || middle.Normal.Cross(rim.Axis).Len() > 2*nearlyFlat {
		return
	}
	var spare [pointsOnCurve]Feature
	points := spare[:0]
	if place.turning(&middle, c.a.box.Axes[0]).Len()+place.turning(&middle, c.a.box.Axes[2]).Len() < leastRise/place.reach {
		points = c.rimPoints(points, &c.a, rim, middle.Normal.Neg())
	} else {
		for k := range pointsOnCurve {
			sin, cos := math.Sincos(2 * math.Pi * float64(k) / pointsOnCurve)
			points = append(points, ball(rim.At.AddScaled(c.a.box.Axes[0], rim.Radius*cos).AddScaled(c.a.box.Axes[2], rim.Radius*sin), 0))
		}
	}
	for _, point := range points {
		c.tryBall(point, normal, place)
	}
}

// tryTangent holds a ball by the plane that touches the sheet on one side of it.
func (c *curved) tryTangent(ball Feature, normal vec, place Place) {
	s := Spot{A: ball, Normal: normal}
	if place.touch(&s, ball.support(normal.Neg()), 0) {
		s.Measure()
		if c.stands(&s, &place) {
			c.keep(&s, nil)
		}
	}
}

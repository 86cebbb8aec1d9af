package shape

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/curve"
	"github.com/carom-sim/carom/rigid/internal/manifold"
)

// Facets to a circle. They change the cost, and not what a solid feels.
const latheFacets, pipeFacets = 64, 16

func (t *Track) outline(c *Curved) {
	half := t.half
	if t.section == Trough {
		half = t.radius
	}
	left, right := offset(t.Curve.Pieces, t.Sides, -half), offset(t.Curve.Pieces, t.Sides, half)
	if t.section == Rails {
		c.addWire(left, t.Curve.Closed, t.radius)
		c.addWire(right, t.Curve.Closed, t.radius)
		return
	}
	if t.section != Pipe {
		c.addWire(left, t.Curve.Closed, 0)
		c.addWire(right, t.Curve.Closed, 0)
	}
	facets := map[Section]int{Strip: 1, Pipe: pipeFacets, Trough: pipeFacets / 2}[t.section]
	const step = 2 * math.Pi / pipeFacets
	row := func(piece int, share float64, k int) (ends [2]vec) {
		point, right, up := t.Station(piece, share)
		if t.section == Strip {
			return [2]vec{point.AddScaled(right, -half), point.AddScaled(right, half)}
		}
		for n := range ends {
			sin, cos := math.Sincos(step * float64(k+n))
			ends[n] = point.AddScaled(right, t.radius*cos).AddScaled(up, -t.radius*sin)
		}
		return ends
	}
	t.sheets[0].eachRun(t.Sides, func(stretch int32, first, last int) {
		sag := max(sagOf(left[first:last+1]), sagOf(right[first:last+1])) + t.radius*(step*step+curve.MaxTurn*curve.MaxTurn)/8
		for k := range facets {
			c.addQuad(row(first, 0, k), row(last, 1, k), sag, stretch)
		}
	})
	for end := 0; end < 2 && !t.Curve.Closed; end++ {
		point, right, up := t.Station(end*(len(t.Curve.Pieces)-1), float64(end))
		if t.section == Strip {
			c.addWire([]curve.Cubic{{point.AddScaled(right, -half), right.Scale(2 * half)}}, false, 0)
		} else {
			c.addWire(curve.Arc(point, right.Scale(t.radius), up.Scale(-t.radius), step*float64(facets)), t.section == Pipe, 0)
		}
	}
}

// under returns the foot on a sweep that goes on past its ends and edges, and whether it is on the sweep itself.
func (s *sweep) under(stretch int32, p vec) (f foot, over bool) {
	f = s.descend(stretch, p, false)
	if f.atEnd || f.atEdge {
		return s.descend(f.stretch, p, true), false
	}
	return f, true
}

func (t *Track) Foot(stretch int32, p vec) manifold.Foot {
	f, over := t.sheets[0].under(stretch, p)
	right, _, _ := t.Sides[f.piece].At(f.t)
	up, _ := right.Cross(f.along).Direction()
	if t.section == Strip {
		return manifold.Foot{Normal: up, Height: up.Dot(p.Sub(f.point)), Patch: f.stretch, Over: over}
	}
	out, aside := p.Sub(f.point).Direction()
	if aside < 1e-9*t.radius {
		out = up.Neg()
	}
	return manifold.Foot{Normal: out, Height: aside - t.radius, Patch: f.stretch, Over: over && (t.section == Pipe || out.Dot(up) <= 0)}
}

// addBand adds the facets of what a stretch of a profile sweeps, given its ends and how far it is from their chord.
func (c *Curved) addBand(from, to vec, sag float64, patch int32) {
	const step = 2 * math.Pi / latheFacets
	row := func(k int) [2]vec {
		sin, cos := math.Sincos(step * float64(k%latheFacets))
		return [2]vec{{X: from.X * cos, Y: from.Y, Z: from.X * sin}, {X: to.X * cos, Y: to.Y, Z: to.X * sin}}
	}
	for k := range latheFacets {
		c.addQuad(row(k), row(k+1), sag+max(from.X, to.X)*step*step/8, patch)
	}
}

// addCircle adds the wire that a point of a profile sweeps. On the axis that is a speck, in case it is a tip.
func (c *Curved) addCircle(point vec, size float64) {
	radius := max(point.X, 1e-9*size)
	if point.X < radius {
		c.addWire([]curve.Cubic{{point, vec{X: radius}}}, false, 0)
		return
	}
	c.addWire(curve.Arc(vec{Y: point.Y}, vec{X: radius}, vec{Z: radius}, 2*math.Pi), true, 0)
}

func (l *Lathe) outline(c *Curved) {
	size := l.tree.Bounds().High.X
	for i, point := range l.profile {
		c.addCircle(point, size)
		if i > 0 {
			c.addBand(l.profile[i-1], point, 0, int32(i-1))
		}
	}
}

func (l *Lathe) Foot(segment int32, p vec) manifold.Foot {
	flat, out := meridian(p)
	from, span, normal := l.profile[segment], l.profile[segment+1].Sub(l.profile[segment]), l.across[segment]
	along := flat.Sub(from).Dot(span)
	return manifold.Foot{Normal: vec{Y: normal.Y}.AddScaled(out, normal.X), Height: normal.Dot(flat.Sub(from)), Patch: segment, Over: along >= 0 && along <= span.Len2()}
}

func (l *SmoothLathe) outline(c *Curved) {
	pieces, size := l.profile.middle, l.tree.Bounds().High.X
	l.profile.eachRun(nil, func(stretch int32, first, last int) {
		c.addBand(pieces[first][0], pieces[last].Hull()[3], sagOf(pieces[first:last+1]), stretch)
	})
	if !l.profile.closed {
		c.addCircle(pieces[0][0], size)
		c.addCircle(pieces[len(pieces)-1].Hull()[3], size)
	}
}

func (l *SmoothLathe) Foot(stretch int32, p vec) manifold.Foot {
	flat, out := meridian(p)
	f, over := l.profile.under(stretch, flat)
	normal, _ := vec{X: -f.along.Y, Y: f.along.X}.Direction()
	return manifold.Foot{Normal: vec{Y: normal.Y}.AddScaled(out, normal.X), Height: normal.Dot(flat.Sub(f.point)), Patch: f.stretch, Over: over || flat.X == 0 && f.point.X < 1e-9*l.tree.Bounds().High.X}
}

func (s *SmoothMesh) outline(c *Curved) {
	seen := map[[2]vec]bool{}
	for triangle := range int32(len(s.patches)) {
		own, v := &s.patches[triangle], s.corners(triangle)
		c.facets = append(c.facets, manifold.NewFacet(v, own.bulge, triangle))
		for k, next := range own.across {
			from, to, bow := v[(k+1)%3], v[(k+2)%3], own.bows[k]
			if key := [2]vec{from.Add(to), bow}; next == border && !seen[key] {
				seen[key] = true
				c.addWire([]curve.Cubic{{from, to.Sub(from).Add(bow), bow.Neg()}}, false, 0)
			}
		}
	}
}

func (s *SmoothMesh) Foot(triangle int32, p vec) manifold.Foot {
	seen, _, found := s.descend(triangle, p, false)
	over := seen.Face
	if found && !over {
		seen, _, found = s.descend(seen.Patch.feature(), p, true)
	}
	if !found {
		return manifold.Foot{}
	}
	return manifold.Foot{Normal: seen.Normal, Height: seen.Distance, Patch: seen.Patch.feature(), Over: over, Blended: s.patches[seen.Patch.feature()].bulge > onPatch*s.corners(seen.Patch.feature())[0].Len()}
}

package manifold

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/convex"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// add lists the spot between a feature of one side and a feature of the other.
func (m *Manifold) add(owner *placed, own, other Feature, out vec) {
	if own.Kind == Flat && other.IsCorner() {
		m.addOnFlat(owner, own.At, own.Axis, other.At, other.At.Sub(own.At).Dot(own.Axis))
		return
	}
	s := Spot{A: other, B: own, Normal: out}
	s.Measure()
	if owner == &m.a {
		s.Flip()
	}
	m.keep(&s)
}

// addOnFlat is add for the commonest spot: a corner at some height over a plane of the owner.
func (m *Manifold) addOnFlat(owner *placed, at, out, corner vec, height float64) {
	point := corner
	if owner == &m.a {
		point = corner.AddScaled(out, -height)
	}
	s := m.placeFor(point, height)
	if s == nil {
		return
	}
	*s = Spot{}
	flat, sharp := &s.B, &s.A
	s.Normal, s.Point, s.Gap = out, point, height
	if owner == &m.a {
		flat, sharp, s.Normal = &s.A, &s.B, out.Neg()
	}
	flat.Kind, flat.At, flat.Axis, sharp.At = Flat, at, out, corner
}

func (m *Manifold) keep(s *Spot) {
	if place := m.placeFor(s.Point, s.Gap); place != nil {
		*place = *s
	}
}

// placeFor returns where to keep a spot, or nil if it is too wide or is one that is listed.
func (m *Manifold) placeFor(point vec, gap float64) *Spot {
	if !(gap <= m.Margin) {
		return nil
	}
	for k := range m.Spots {
		if old := &m.Spots[k]; old.Point.Sub(point).Across(old.Normal).Len2() < sameSpot*sameSpot*m.Size*m.Size {
			// One that is as close as the best axis stays. A slanted face only makes the same overlap seem deeper.
			if old.Gap > max(gap, m.best.Gap)+preferFace*m.Size {
				return old
			}
			return nil
		}
	}
	store.Resize(&m.Spots, len(m.Spots)+1)
	return &m.Spots[len(m.Spots)-1]
}

// addSpots lists the point of the best axis, and the others of a face or a line that lies nearly flat there.
func (m *Manifold) addSpots() {
	if m.best.owner != nil {
		m.addOnFace(m.best.owner, m.best.face)
	} else {
		if m.best.borne {
			m.addBest()
		}
		m.addOnAlignedFace()
		m.addAlongLines()
	}
	if len(m.Spots) == 0 && m.best.Gap < 0 {
		m.addLeading()
	}
}

// addOnAlignedFace lists the points on a face that is nearly square to the best axis, if there is one.
func (m *Manifold) addOnAlignedFace() {
	faceA, cosA := m.a.facing(m.best.Normal.Neg())
	faceB, cosB := m.b.facing(m.best.Normal)
	if cosB >= max(cosA, alignedCos) {
		m.addOnFace(&m.b, faceB)
	} else if cosA >= alignedCos {
		m.addOnFace(&m.a, faceA)
	}
}

// addBest lists the spot of the best axis. Where its features would be hard to follow, one becomes its
// tangent plane.
func (m *Manifold) addBest() {
	s := m.best.Spot
	s.settle()
	onB := s.Point.AddScaled(s.Normal, -s.Gap)
	if !m.a.holds(s.Point, s.Gap, m.Size) || !m.b.holds(onB, s.Gap, m.Size) {
		return
	}
	whirls := func(f *Feature) bool { return f.Radius > 0 && s.Normal.Cross(f.Axis).Len() < nearlyFlat }
	tangent := func(f *Feature, point vec) vec {
		if f.Kind == Ruled {
			return across(f.Axis, s.Normal)
		}
		return across(f.Axis.Cross(point.Sub(f.At)), s.Normal)
	}
	isPoint := func(f *Feature) bool { return f.Kind == Ring && f.Radius == 0 }
	roundA, roundB := s.A.curvature(s.Point), s.B.curvature(onB)
	sharp := roundA+roundB < sameSpot*m.Size
	along := !isPoint(&s.A) && !isPoint(&s.B) && tangent(&s.A, s.Point).Cross(tangent(&s.B, onB)).Len() < nearlyAlong
	switch {
	case whirls(&s.A):
		s.A, s.B = Feature{Kind: Flat, At: s.Point, Axis: s.Normal.Neg()}, ball(onB.AddScaled(s.Normal, -roundB), roundB)
	case whirls(&s.B) || sharp && (along || isPoint(&s.A) || isPoint(&s.B)):
		s.A, s.B = ball(s.Point.AddScaled(s.Normal, roundA), roundA), Feature{Kind: Flat, At: onB, Axis: s.Normal}
	case along && s.A.Kind == Ruled && s.B.Kind == Ruled && roundB > roundA:
		s.A = ball(s.Point.AddScaled(s.Normal, roundA), roundA)
	case along && s.A.Kind == Ruled && s.B.Kind == Ruled:
		s.B = ball(onB.AddScaled(s.Normal, -roundB), roundB)
	}
	m.keep(&s)
}

// curvature returns the radius of the ball within a feature that touches it at a point.
func (f *Feature) curvature(point vec) float64 {
	if f.Kind == Ruled {
		return f.Rolling(point) / math.Sqrt(1-f.Slope*f.Slope)
	}
	return f.Round
}

// holds reports whether a point of an unbounded feature is on the solid itself.
func (p *placed) holds(point vec, gap, size float64) bool {
	own := p.unturned(point.Sub(p.Position))
	if half := &p.box.Half; p.Solid.IsBox {
		beyond := vec{X: geom.Larger(math.Abs(own.X)-half[0], 0), Y: geom.Larger(math.Abs(own.Y)-half[1], 0), Z: geom.Larger(math.Abs(own.Z)-half[2], 0)}
		return beyond.Len() <= sameSpot*size+math.Abs(gap)
	}
	if p.Solid.Kind == convex.Polytope && p.Solid.Volume == 0 {
		return !slices.ContainsFunc(p.Solid.Edges, func(e convex.Edge) bool {
			return own.Sub(p.Solid.Vertices[e.From]).Dot(e.Along.Cross(p.Solid.Faces[e.Left].Normal)) > sameSpot*size+math.Abs(gap)
		})
	}
	_, distance, _ := p.Solid.Nearest(own)
	return distance <= sameSpot*size+math.Abs(gap)
}

// addLeading makes sure that an overlap has a spot: the leading point of the smaller solid.
func (m *Manifold) addLeading() {
	small := &m.a
	if m.b.Solid.Reach < m.a.Solid.Reach && m.b.Solid.Volume > 0 {
		small = &m.b
	}
	large := m.other(small)
	out := m.best.Normal.Scale(m.outOf(large))
	m.add(large, Feature{Kind: Flat, At: large.support(out), Axis: out}, ball(small.core(out.Neg()), small.Solid.Radius), out)
}

// addAlongLines lists both ends of the stretch along which a round side lies beside another line.
func (m *Manifold) addAlongLines() {
	round := &m.b
	if round.Solid.Kind == convex.Polytope {
		round = &m.a
	}
	flank, has := round.flank()
	out := m.best.Normal.Scale(m.outOf(round))
	if !has || flank.facing(out).Dot(out) < alignedCos {
		return
	}
	out = flank.facing(out)
	start := flank.from.support(out)
	way, length := flank.to.support(out).Sub(start).Direction()
	for k := range m.other(round).lines {
		l := &m.other(round).lines[k]
		back := l.facing(out.Neg())
		first := l.from.support(back).Sub(start)
		span := l.to.support(back).Sub(start).Sub(first)
		run := span.Dot(way)
		if -back.Dot(out) < alignedCos || math.Abs(run) < alignedCos*span.Len() {
			continue
		}
		low, high := -first.Dot(way)/run, (length-first.Dot(way))/run
		low, high = max(0, min(low, high)), min(1, max(low, high))
		if low > high {
			continue
		}
		for _, share := range [...]float64{low, high} {
			end := l.ballAt(share)
			s := Spot{A: end, B: flank.Feature}
			s.Measure()
			// A ball may stand out of its solid, or lie past the end of the side.
			onRound := s.Point.AddScaled(s.Normal, -s.Gap)
			if s.Normal.Dot(out) > alignedCos && s.Gap >= m.best.Gap-clipSlack*m.Size && round.holds(onRound, s.Gap, m.Size) &&
				s.A.Round+s.B.curvature(onRound) > sameSpot*m.Size && m.other(round).holds(s.Point, s.Gap, m.Size) {
				m.add(round, flank.Feature, end, out)
			}
		}
	}
}

// findOnWall lists the corners and rims that are near a plane or a hollow.
func (m *Manifold) findOnWall() {
	wall, a := m.b.Wall.Placed(m.b.Position, m.b.Turn), &m.a
	m.best = axis{Spot: Spot{Gap: geom.Never}}
	try := func(f Feature) {
		s := Spot{A: f, B: wall}
		s.Measure()
		if s.Gap < m.best.Gap {
			m.best.Spot = s
		}
		m.keep(&s)
	}
	if wall.Kind == Flat && a.Solid.Kind == convex.Polytope {
		m.best.Normal = wall.Axis
		for _, v := range a.vertices {
			height := v.Sub(wall.At).Dot(wall.Axis)
			m.best.Gap = geom.Smaller(m.best.Gap, height)
			if height <= m.Margin {
				m.addOnFlat(&m.b, wall.At, wall.Axis, v, height)
			}
		}
		return
	}
	for _, v := range a.vertices {
		try(ball(v, a.Solid.Radius))
	}
	for end := 0; end < 2 && a.Solid.Kind == convex.Frustum; end++ {
		rim, down := a.rim(end), wall.Axis.Neg()
		if wall.Kind == Hollow {
			down, _ = rim.At.Sub(wall.At).Direction()
		}
		var points [pointsOnRim]Feature
		for _, f := range m.rimPoints(points[:0], a, &rim, down) {
			try(f)
		}
	}
}

// rimPoints appends the lowest point of a rim and, unless it stands steeply, more that are evenly round it.
func (m *Manifold) rimPoints(points []Feature, of *placed, rim *Feature, down vec) []Feature {
	tilt, x := down.Cross(rim.Axis).Len(), across(down, rim.Axis)
	if tilt < untiltedSine && m.Aimed {
		x = of.box.Axes[0]
		if lean := m.Aim.Sub(rim.At).Across(rim.Axis); lean.Len() > leaningLoad*rim.Radius {
			x = across(lean, rim.Axis)
		}
	}
	if rim.Radius == 0 || tilt > nearlyFlat {
		points = append(points, *rim)
	} else {
		points = append(points, ball(rim.At.AddScaled(x, rim.Radius), 0))
	}
	if rim.Radius == 0 || math.Abs(down.Dot(rim.Axis)) < alignedCos {
		return points
	}
	y := rim.Axis.Cross(x).Scale(math.Sqrt(0.75))
	for _, p := range [pointsOnRim - 1][2]float64{{-1, 0}, {0.5, 1}, {-0.5, -1}, {0.5, -1}, {-0.5, 1}} {
		points = append(points, ball(rim.At.AddScaled(x.Scale(p[0]).AddScaled(y, p[1]), rim.Radius), 0))
	}
	return points
}

// thin keeps the deepest spot, that furthest towards the aim, and then each that is furthest from those kept.
func (m *Manifold) thin() {
	if len(m.Spots) <= maxSpots {
		return
	}
	spots := m.Spots
	var middle vec
	for k := range spots {
		middle = middle.AddScaled(spots[k].Point, 1/float64(len(spots)))
	}
	touching := m.Deepest().Gap + clipSlack*m.Size
	for kept := range maxSpots {
		best, most := kept, -geom.Never
		for k := kept; k < len(spots); k++ {
			s, score := &spots[k], geom.Never
			for j := range kept {
				score = min(score, s.Point.Sub(spots[j].Point).Len2())
			}
			switch {
			case kept == 0:
				score = -s.Gap
			case kept == 1 && m.Aimed:
				score = s.Point.Sub(middle).Dot(m.Aim.Sub(middle))
			case kept < maxSpots*2/3 && s.Gap > touching:
				score = -s.Gap
			}
			if score > most {
				best, most = k, score
			}
		}
		spots[kept], spots[best] = spots[best], spots[kept]
	}
	m.Spots = spots[:maxSpots]
}

package convex

import "math"

// onFace is how much further than a face's plane a point may be from the face, as a share of its
// distance, and still be over it.
const onFace = 1e-12

// Nearest returns the unit normal out of the surface towards p, and p's distance, which is negative
// inside. face says that p is over the inside of a flat face.
func (s *Solid) Nearest(p vec) (normal vec, distance float64, face bool) {
	switch s.Kind {
	case Capsule:
		normal, distance = p.Sub(OnSegment(s.Vertices[0], s.Vertices[1], p)).Direction()
		return normal, distance - s.Radius, false
	case Frustum:
		return s.nearestRound(p)
	}
	distance = math.Inf(-1)
	var best *Face
	for k := range s.Faces {
		if height := s.Faces[k].Normal.Dot(p) - s.Faces[k].Offset; height > distance {
			best, distance = &s.Faces[k], height
		}
	}
	if distance <= 0 || s.covers(best, p) {
		return best.Normal, distance, true
	}
	var offset vec
	least := math.Inf(1)
	for _, e := range s.Edges {
		if from := p.Sub(OnSegment(s.Vertices[e.From], s.Vertices[e.To], p)); from.Len2() < least {
			offset, least = from, from.Len2()
		}
	}
	if least <= distance*distance*(1+2*onFace) {
		return best.Normal, distance, true
	}
	normal, distance = offset.Direction()
	return normal, distance, false
}

// covers reports whether p is over a face.
func (s *Solid) covers(f *Face, p vec) bool {
	from := s.Vertices[f.Corners[len(f.Corners)-1]]
	for _, corner := range f.Corners {
		to := s.Vertices[corner]
		if to.Sub(from).Cross(p.Sub(from)).Dot(f.Normal) < 0 {
			return false
		}
		from = to
	}
	return true
}

// Slope returns the parts of the normal of a frustum's side that are away from its axis and along it.
func (s *Solid) Slope() (out, up float64) {
	slant := math.Sqrt(4*s.Half*s.Half + (s.Base-s.Top)*(s.Base-s.Top))
	return 2 * s.Half / slant, (s.Base - s.Top) / slant
}

// nearestRound measures in the half-plane through the axis and p.
func (s *Solid) nearestRound(p vec) (normal vec, distance float64, face bool) {
	flat, away := vec{X: math.Sqrt(p.X*p.X + p.Z*p.Z), Y: p.Y}, vec{X: 1}
	if flat.X > 0 {
		away = vec{X: p.X / flat.X, Z: p.Z / flat.X}
	}
	switch {
	case p.Y <= -s.Half && flat.X <= s.Base:
		return vec{Y: -1}, -s.Half - p.Y, true
	case p.Y >= s.Half && flat.X <= s.Top && s.Top > 0:
		return vec{Y: 1}, p.Y - s.Half, true
	}
	low, high := vec{X: s.Base, Y: -s.Half}, vec{X: s.Top, Y: s.Half}
	normal.X, normal.Y = s.Slope()
	distance = normal.Dot(flat.Sub(low))
	switch point := OnSegment(low, high, flat); {
	case distance > 0 || math.Abs(p.Y) > s.Half:
		if point == low || point == high {
			normal, distance = flat.Sub(point).Direction()
		}
	case -s.Half-p.Y > distance && (p.Y < 0 || s.Top == 0):
		return vec{Y: -1}, -s.Half - p.Y, true
	case p.Y-s.Half > distance && s.Top > 0:
		return vec{Y: 1}, p.Y - s.Half, true
	}
	return vec{Y: normal.Y}.AddScaled(away, normal.X), distance, false
}

// OnSegment returns the point between from and to that is nearest to p.
func OnSegment(from, to, p vec) vec {
	span := to.Sub(from)
	switch along, length2 := p.Sub(from).Dot(span), span.Len2(); {
	case along <= 0:
		return from
	case along >= length2:
		return to
	default:
		return from.AddScaled(span, along/length2)
	}
}

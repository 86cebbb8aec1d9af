package convex

import (
	"math"
	"slices"
)

// Portion is a volume, and its first moment about the origin.
type Portion struct {
	Volume float64
	Moment vec
}

// Less returns what is left without a part of it.
func (p Portion) Less(part Portion) Portion {
	return Portion{p.Volume - part.Volume, p.Moment.Sub(part.Moment)}
}

// Below returns the part of the solid in which up·p is under a level, for a unit vector up.
func (s *Solid) Below(up vec, level float64) Portion {
	switch {
	case level <= s.Support(up.Neg()).Dot(up):
		return Portion{}
	case level >= s.Support(up).Dot(up):
		return Portion{s.Volume, s.Center.Scale(s.Volume)}
	case s.Kind == Polytope:
		return s.polytopeBelow(up, level)
	case s.Kind == Frustum:
		t := newSlicer(vec{}, vec{Y: 1}, up, level)
		return t.taper(s.Half, s.Base, s.Top).Less(t.taper(s.Half, s.Bore, s.Bore))
	}
	axis, length := s.Vertices[1].Sub(s.Vertices[0]).Direction()
	t := newSlicer(s.Center, axis, up, level)
	middle, low, high := t.taper(length/2, s.Radius, s.Radius), t.dome(-length/2, -s.Radius), t.dome(length/2, s.Radius)
	return Portion{middle.Volume + low.Volume + high.Volume, middle.Moment.Add(low.Moment).Add(high.Moment)}
}

// polytopeBelow sums the tetrahedra between the wet part of each face and a point of the level.
func (s *Solid) polytopeBelow(up vec, level float64) (p Portion) {
	apex := s.Center.AddScaled(up, level-s.Center.Dot(up))
	for _, f := range s.Faces {
		var first, last vec
		count := 0
		visit := func(corner vec) {
			if count == 0 {
				first = corner
			} else if count >= 2 {
				volume := first.Dot(last.Cross(corner)) / 6
				p.Volume, p.Moment = p.Volume+volume, p.Moment.AddScaled(first.Add(last).Add(corner), volume/4)
			}
			last, count = corner, count+1
		}
		from := s.Vertices[f.Corners[len(f.Corners)-1]].Sub(apex)
		for _, corner := range f.Corners {
			to := s.Vertices[corner].Sub(apex)
			start, end := from.Dot(up), to.Dot(up)
			if (start < 0) != (end < 0) {
				visit(from.AddScaled(to.Sub(from), start/(start-end)))
			}
			if end < 0 {
				visit(to)
			}
			from = to
		}
	}
	p.Moment = p.Moment.AddScaled(apex, p.Volume)
	return p
}

// slicer cuts a round solid into discs, of each of which a segment is wet: where sin·x + cos·y is under
// the level, with y along the axis and x across it.
type slicer struct {
	origin, axis, across vec
	sin, cos, level      float64
}

func newSlicer(origin, axis, up vec, level float64) slicer {
	across, sin := up.Across(axis).Direction()
	return slicer{origin, axis, across, sin, up.Dot(axis), level - origin.Dot(up)}
}

// taper is for a frustum from −half to half.
func (t *slicer) taper(half, base, top float64) Portion {
	if base == 0 {
		return Portion{}
	}
	mean, slope := (base+top)/2, (top-base)/(2*half)
	enters, leaves := (t.level-t.sin*mean)/(t.cos+t.sin*slope), (t.level+t.sin*mean)/(t.cos-t.sin*slope)
	return t.sum(-half, half, enters, leaves, func(y float64) float64 { return mean + slope*y })
}

// dome is for half a ball, from its centre to a pole at a signed radius from that.
func (t *slicer) dome(center, radius float64) Portion {
	height := t.level - t.cos*center
	spread := t.sin * math.Sqrt(max(0, radius*radius-height*height))
	return t.sum(min(center, center+radius), max(center, center+radius), center+t.cos*height-spread, center+t.cos*height+spread,
		func(y float64) float64 { return math.Sqrt(max(0, radius*radius-(y-center)*(y-center))) })
}

// sum integrates over the discs, in stretches that end where the level enters and leaves them.
func (t *slicer) sum(from, to, enters, leaves float64, radiusAt func(float64) float64) (p Portion) {
	ends := [...]float64{from, enters, leaves, to}
	for k, y := range ends {
		ends[k] = min(y, to)
		if !(y > from) {
			ends[k] = from
		}
	}
	slices.Sort(ends[:])
	for k := range 3 {
		for n := 0; n < len(nodes) && ends[k+1] > ends[k]; n++ {
			y, weight := ends[k]+nodes[n].at*(ends[k+1]-ends[k]), nodes[n].weight*(ends[k+1]-ends[k])
			r := radiusAt(y)
			chord := max(-1, min((t.level-t.cos*y)/(t.sin*r+1e-300), 1))
			half := math.Sqrt(1 - chord*chord)
			volume := weight * r * r * (math.Acos(-chord) + chord*half)
			p.Volume += volume
			p.Moment = p.Moment.AddScaled(t.origin.AddScaled(t.axis, y), volume).AddScaled(t.across, -weight*2/3*r*r*r*half*half*half)
		}
	}
	return p
}

// nodes are Gauss and Legendre's on 0 to 1, crowded to the ends by x = (1 − cos πu)/2. That makes
// smooth the half powers with which a segment's area starts and ends.
var nodes = func() (all [20]struct{ at, weight float64 }) {
	const n = len(all)
	for k := range all {
		x, slope := math.Cos(math.Pi*(float64(k)+0.75)/(float64(n)+0.5)), 0.0
		for range 8 {
			value, before := x, 1.0
			for j := 2.0; j <= float64(n); j++ {
				value, before = ((2*j-1)*x*value-(j-1)*before)/j, value
			}
			slope = float64(n) * (x*value - before) / (x*x - 1)
			x -= value / slope
		}
		sin, cos := math.Sincos(math.Pi * (x + 1) / 2)
		all[k].at, all[k].weight = (1-cos)/2, math.Pi/2*sin/((1-x*x)*slope*slope)
	}
	return all
}()

// Shadow returns the area of the solid's outline as seen along a unit vector.
func (s *Solid) Shadow(way vec) (area float64) {
	switch s.Kind {
	case Capsule:
		return s.Radius * (math.Pi*s.Radius + 2*s.Vertices[1].Sub(s.Vertices[0]).Across(way).Len())
	case Frustum:
		height, minor := 2*s.Half*math.Hypot(way.X, way.Z), s.Base*math.Abs(way.Y)
		if s.Top > 0 {
			return s.Base * (math.Pi*minor + 2*height)
		}
		if height <= minor { // the apex is hidden by the base
			return math.Pi * s.Base * minor
		}
		return s.Base * (minor*(math.Pi-math.Acos(minor/height)) + math.Sqrt(height*height-minor*minor))
	}
	for _, f := range s.Faces {
		area += f.Area * math.Abs(f.Normal.Dot(way)) / 2
	}
	return area
}

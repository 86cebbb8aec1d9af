package manifold

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/curve"
)

// Surface is a curved obstacle in its own axes. It is made of sheets, which are thin and two-sided, and
// of wires, which are its rails and the edges of its sheets.
type Surface interface {
	// Gather appends the facets and the spans that come within reach of p.
	Gather(near *Nearby, p vec, reach float64)
	// Foot measures a sheet from p, starting at one of its patches and going on over the seams.
	Foot(patch int32, p vec) Foot
}

// Nearby is the part of a surface that is near a solid.
type Nearby struct {
	Facets []*Facet
	Spans  []Span
	Items  []int32 // memory for Gather
}

// Facet is a triangle that is within Sag of a patch of a sheet. It says only where to look.
type Facet struct {
	Corners [3]vec
	Sag     float64
	Patch   int32

	normal vec
}

// NewFacet returns one.
func NewFacet(v [3]vec, sag float64, patch int32) Facet {
	normal, _ := v[1].Sub(v[0]).Cross(v[2].Sub(v[0])).Direction()
	return Facet{v, sag, patch, normal}
}

// Span is one piece of a wire.
type Span struct {
	Wire  *curve.Wire
	Piece int
}

// Foot is a sheet as seen from a point, as if it went on smoothly past its edges.
type Foot struct {
	Normal  vec     // to either side, or zero if none passes through the point
	Height  float64 // of the point, along it
	Patch   int32
	Over    bool // the point is over the sheet itself
	Blended bool // the normal is blended from those of a mesh
}

// Place says where on a surface a spot lies, so that it can be followed from there.
type Place struct {
	surface Surface
	wire    *curve.Wire // or nil on a sheet
	along   float64     // of the wire
	patch   int32       // of the sheet
	reach   float64     // the size of the solid
	Blended bool
}

const (
	leastRise = 1e-4 // radians over a solid's reach: a surface that turns less along a line or a face is straight there
	probeStep = 1e-4 // of its reach, over which that is first measured
	settled   = 1e-12
	sameSide  = 0.8 // the cosine of the widest turn of a normal that is followed
	crossing  = 0.3 // the sine above which a line crosses a wire, and does not lie along it
)

// Follow measures a spot whose feature A is in the surface's axes, from its old normal. B becomes the
// tangent to the surface. It reports false, and spoils the spot, if they have no one nearest point there.
func (p *Place) Follow(s *Spot) bool {
	from, before := *p, s.Normal
	return from.slide(s) && s.Normal.Dot(before) > sameSide
}

// slide is Follow for a place that moves with the spot.
func (p *Place) slide(s *Spot) bool {
	switch {
	case p.wire != nil:
		return p.slideOnWire(s)
	case s.A.Kind == Flat:
		return p.slideFace(s)
	case s.A.Kind == Ruled:
		return p.slideLine(s)
	case s.A.Radius > 0:
		_, found := p.slideRim(s)
		return found
	}
	return p.touch(s, s.A.At, s.A.Round)
}

// touch makes the spot that of a ball on the sheet, on the side that its normal is on.
func (p *Place) touch(s *Spot, center vec, radius float64) bool {
	f := p.surface.Foot(p.patch, center)
	if f.Normal.IsZero() {
		return false
	}
	if f.Normal.Dot(s.Normal) < 0 {
		f.Normal, f.Height = f.Normal.Neg(), -f.Height
	}
	p.patch, p.Blended = f.Patch, f.Blended
	s.Normal, s.Gap, s.Point = f.Normal, f.Height-radius, center.AddScaled(f.Normal, -radius)
	s.B = Feature{Kind: Flat, At: center.AddScaled(f.Normal, -f.Height), Axis: f.Normal}
	return true
}

// valley finds by the secant method where a slope rises through zero, near a distance of 0. Its last
// look is there. It also returns how much the slope rises over the reach.
func valley(reach float64, slope func(x float64) float64) (rise float64, found bool) {
	before, x := probeStep*reach, 0.0
	was := slope(before)
	for range 20 {
		is := slope(x)
		if math.Abs(x-before) > 1e-8*reach {
			rise = (is - was) / (x - before) * reach
		}
		if !(rise > leastRise) {
			return rise, false
		}
		if math.Abs(is) < settled*max(1, rise) {
			return rise, true
		}
		before, was = x, is
		x -= reach * max(-0.5, min(is/rise, 0.5))
	}
	return rise, false
}

// slideLine finds where an edge or a round side is tangent to a sheet that bulges towards it.
func (p *Place) slideLine(s *Spot) bool {
	line := s.A
	_, found := valley(p.reach, func(x float64) float64 {
		s.A.At, s.A.Round = line.At.AddScaled(line.Axis, x), line.Round-line.Slope*x
		if !p.touch(s, s.A.At, s.A.Round) {
			return math.NaN()
		}
		return s.Normal.Dot(line.Axis) + line.Slope
	})
	return found
}

// slideRim finds a rim's lowest point, and how steeply the rim rises from it: as the sine of its tilt on a plane.
func (p *Place) slideRim(s *Spot) (rise float64, found bool) {
	rim := s.A
	x := across(s.Normal.Neg(), rim.Axis)
	y := rim.Axis.Cross(x)
	return valley(1, func(angle float64) float64 {
		sin, cos := math.Sincos(angle)
		if !p.touch(s, rim.At.AddScaled(x, rim.Radius*cos).AddScaled(y, rim.Radius*sin), 0) {
			return math.NaN()
		}
		return s.Normal.Dot(y)*cos - s.Normal.Dot(x)*sin
	})
}

// slideFace finds where a face is tangent to a dome, by Newton's method on the slope of the sheet.
func (p *Place) slideFace(s *Spot) bool {
	x, y := s.A.Axis.Tangents()
	slope := func(at vec) (alongX, alongY float64) {
		if !p.touch(s, at, 0) {
			return math.NaN(), math.NaN()
		}
		return s.Normal.Dot(x), s.Normal.Dot(y)
	}
	for range 20 {
		xx, xy := slope(s.A.At.AddScaled(x, probeStep*p.reach))
		yx, yy := slope(s.A.At.AddScaled(y, probeStep*p.reach))
		u, v := slope(s.A.At)
		xx, xy, yx, yy = (xx-u)/probeStep, (xy-v)/probeStep, (yx-u)/probeStep, (yy-v)/probeStep
		determinant := xx*yy - xy*yx
		if !(xx+yy > leastRise && determinant > leastRise*(xx+yy)*max(1, xx+yy)) {
			return false
		}
		if math.Hypot(u, v) < settled*max(1, xx+yy) {
			return true
		}
		step, _ := x.Scale(yx*v-yy*u).AddScaled(y, xy*u-xx*v).Scale(1 / determinant).Limit(0.5)
		s.A.At = s.A.At.AddScaled(step, p.reach)
	}
	return false
}

// slideOnWire measures a feature against the wire's tangent, at the point where they cross. A face, or
// a line that lies along the wire, crosses no tangent, and is measured against the wire's nearest ball.
func (p *Place) slideOnWire(s *Spot) bool {
	start, before := p.along, s.Normal
	_, along, _ := p.wire.At(start)
	sine, sharp := s.A.Axis.Cross(along).Len(), s.A.Round+p.wire.Radius == 0
	if sharp && (s.A.Kind == Ruled && sine < nearlyAlong || s.A.Kind == Ring && s.A.Radius == 0) {
		return false
	}
	lies := s.A.Kind == Flat || s.A.Kind == Ruled && sine < crossing && !sharp
	_, found := valley(p.reach, func(x float64) float64 {
		p.along, s.Normal = start+x, before
		point, along, _ := p.wire.At(p.along)
		if lies {
			s.B = ball(point, p.wire.Radius)
			s.Measure()
			return -s.Normal.Dot(along)
		}
		s.B = Feature{Kind: Ruled, At: point, Axis: along, Round: p.wire.Radius}
		s.Measure()
		return point.Sub(s.Point).Dot(along) / p.reach
	})
	return found
}

// Bend returns how tightly the surface curves towards a spot that passes over it along a unit vector.
func (p *Place) Bend(s *Spot, way vec) float64 {
	if p.wire != nil {
		_, along, curvature := p.wire.At(p.along)
		return max(0, curvature.Dot(s.Normal)) * along.Dot(way) * along.Dot(way)
	}
	return max(0, -p.turning(s, way).Dot(way)-leastRise/p.reach)
}

// turning returns how a spot's normal on a sheet changes, for each metre along a unit vector.
func (p *Place) turning(s *Spot, way vec) vec {
	from, ahead, step := *p, *s, probeStep*p.reach
	if !from.touch(&ahead, s.Point.AddScaled(s.Normal, s.A.Round).AddScaled(way, step), 0) {
		return vec{}
	}
	return ahead.Normal.Sub(s.Normal).Scale(1 / step)
}

package manifold

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/convex"
	"github.com/carom-sim/carom/rigid/internal/curve"
	"github.com/carom-sim/carom/rigid/internal/geom"
)

// visitWire halves a stretch of a wire until it is as good as a chord.
func (c *curved) visitWire(w *curve.Wire, start, end float64) {
	from, leaving, _ := w.At(start)
	to, arriving, _ := w.At(end)
	middle, along, curvature := w.At((start + end) / 2)
	length := to.Sub(from).Len()
	sag := length * max(leaving.Sub(along).Len(), arriving.Sub(along).Len()) / 2
	if sag > chordSag*c.Size {
		_, distance, _ := c.a.Solid.Nearest(c.a.unturned(middle.Sub(c.a.Position)))
		if gap := distance - 0.6*length - w.Radius; gap > max(c.Margin, min(length, c.best.Gap)) {
			c.best.Gap = min(c.best.Gap, gap)
			return
		}
		c.visitWire(w, start, (start+end)/2)
		c.visitWire(w, (start+end)/2, end)
		return
	}
	c.chord = convex.Solid{
		Kind: convex.Capsule, Vertices: append(c.chord.Vertices[:0], vec{}, to.Sub(from)), Radius: w.Radius,
		Center: to.Sub(from).Scale(0.5), Reach: length + w.Radius,
	}
	if c.beyond(from.Add(c.chord.Center), length/2+w.Radius+sag) {
		return
	}
	c.sag = sag
	c.measure(&Side{Solid: &c.chord, Position: from, Turn: geom.Identity})
	if !c.meets() {
		return
	}
	normal := c.flat.Axis
	// The wire's own points hold a face at its ends, and where it curls round under that face, as a mouth under a lid.
	curls := curvature.Len()*c.a.Solid.Reach > 0.5 && math.Abs(curvature.Dot(normal)) < nearlyFlat*curvature.Len()
	for k := range c.flat.Spots {
		s := &c.flat.Spots[k]
		at := func(point vec) bool { return s.B.At.Sub(point).Len() <= clipSlack*c.Size }
		if s.B.Kind != Ruled && (at(from) && (curls || start == 0 && !w.Closed) || at(to) && end == w.Length() && !w.Closed) {
			c.keep(s, nil)
		}
	}
	seed := middle
	if len(c.flat.Spots) > 0 {
		seed = c.flat.Deepest().Point
	}
	c.tryOnWire(seed, normal, Place{wire: w, along: start + (end-start)*max(0, min(seed.Sub(from).Dot(along)/length, 1)), reach: c.a.Solid.Reach})
}

func (c *curved) tryOnWire(seed, normal vec, place Place) {
	a := &c.a
	a.list(normal.Neg(), -c.flat.b.support(normal).Dot(normal)-c.Margin-c.sag-clipSlack*c.Size)
	for k := range a.lines {
		if l := &a.lines[k]; c.passes(l.near(seed), l.Axis) {
			c.try(Spot{A: l.near(seed), Normal: normal}, place)
		}
	}
	for _, ring := range a.rings {
		if ring.Radius == 0 && !c.passes(ring, vec{}) {
			continue
		}
		if ring.Radius == 0 || math.Abs(ring.Axis.Dot(normal)) < alignedCos {
			c.try(Spot{A: ring, Normal: normal}, place)
			continue
		}
		for k := range c.flat.Spots {
			c.tryFlatRim(&ring, c.flat.Spots[k].Point, normal, place)
		}
	}
	c.tryFace(seed, normal, place)
}

// tryFlatRim tries the tangent to a rim that lies nearly flat on a wire, at their crossing near a point.
func (c *curved) tryFlatRim(rim *Feature, point, normal vec, place Place) {
	s := Spot{Point: point, Normal: normal}
	for range 4 {
		out := across(s.Point.Sub(rim.At), rim.Axis)
		s.A = Feature{Kind: Ruled, At: rim.At.AddScaled(out, rim.Radius), Axis: rim.Axis.Cross(out)}
		if s.A.At.Sub(s.Point).Len() > c.Margin+c.Size/2 || !place.slide(&s) {
			return
		}
	}
	if s.Normal.Dot(normal) > sameSide { // or the wire runs into the rim from below, and has slid past it
		c.offer(&s, &place)
	}
}

// passes reports whether a ball, or a line through it along an axis, may be near the stretch of wire that the chord stands for.
func (c *curved) passes(f Feature, axis vec) bool {
	ends := c.flat.b.vertices
	apart := convex.OnSegment(ends[0].Sub(f.At).Across(axis), ends[1].Sub(f.At).Across(axis), vec{})
	return apart.Len() <= f.Round+math.Abs(f.Slope)*2*c.a.Solid.Reach+c.chord.Radius+c.leeway()
}

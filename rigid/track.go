package rigid

import (
	"iter"
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/curve"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/shape"
	"github.com/go-gl/mathgl/mgl64"
)

// Section is the form of a track from side to side.
type Section int

const (
	Strip  Section = iota // flat and thin, of some Width, with the path as its middle line
	Rails                 // two bars of some Radius, whose axes are Gauge apart on either side of the path
	Pipe                  // a thin wall at some Radius from the path
	Trough                // the lower half of that pipe
)

// TrackDef describes a track: a section that is swept along a smooth curve.
type TrackDef struct {
	// Path holds the points that the curve passes through. It is a cubic spline, but for a straight
	// wherever three or more points lie in a line.
	Path   []mgl64.Vec3
	Closed bool // the curve goes on from the last point to the first

	Section              Section
	Width, Gauge, Radius float64 // those that the section has

	// A track is level from side to side in its own axes, with Y up, unless it has a Bank: one angle,
	// or one for each point. A positive angle, in radians, lowers the side on the right along the path.
	Bank []float64
}

// Track is a smooth surface along a curve. It never changes, so worlds may share it.
type Track struct {
	def   TrackDef
	track *shape.Track
}

// Limits on a curve, which keep a track under about 200 MB.
const (
	maxCurvePoints = 100_000
	maxCurveTurn   = 20_000 // rad
)

// NewTrack makes a track, in time about in line with its points. Its error is a *[FieldError].
func NewTrack(def TrackDef) (*Track, error) {
	def.Path, def.Bank = slices.Clone(def.Path), slices.Clone(def.Bank)
	var c checker
	half, radius := c.section(&def)
	spline := c.path(&def)
	if c.err != nil {
		return nil, c.err
	}
	line := spline.Curve()
	if place, found := line.Cusp(); found {
		c.within("Path", nearestPoint(place, &spline), func(c *checker) {
			c.fail("", "is where the curve doubles back; give the turn more points, or more room")
		})
		return nil, c.err
	}
	track := shape.NewTrack(line, spline.Bank, shape.Section(def.Section), half, radius)
	if place, bend, least, found := track.TightestBend(); found {
		c.within("Path", nearestPoint(place, &spline), func(c *checker) {
			c.fail("", "is at a bend that is tighter than the track's section: its radius is %.3g m, and must be over %.3g m", bend, least)
		})
		return nil, c.err
	}
	return &Track{def, track}, nil
}

func nearestPoint(place float64, s *curve.Spline) int { return int(math.Round(place)) % len(s.Points) }

// section checks a track's sizes, and returns them as package shape takes them.
func (c *checker) section(d *TrackDef) (half, radius float64) {
	switch d.Section {
	case Strip:
		c.positive("Width", d.Width)
		return d.Width / 2, 0
	case Rails:
		c.positive("Gauge", d.Gauge)
		half = d.Gauge / 2
	case Pipe, Trough:
	default:
		c.fail("Section", "must be Strip, Rails, Pipe or Trough, not %d", d.Section)
	}
	c.positive("Radius", d.Radius)
	return half, d.Radius
}

// path checks a track's points and bank. A closed path may end with its first point again.
func (c *checker) path(d *TrackDef) curve.Spline {
	s := curve.Spline{Closed: d.Closed, Bank: d.Bank}
	for i, p := range d.Path {
		c.within("Path", i, func(c *checker) { c.vector("", p) })
		s.Points = append(s.Points, toVec(p))
	}
	c.finite("Bank", d.Bank...)
	if len(d.Bank) == 1 {
		s.Bank = slices.Repeat(d.Bank, len(d.Path))
	} else if len(d.Bank) > 1 && len(d.Bank) != len(d.Path) {
		c.fail("Bank", "must be one angle, or one for each of the path's %d points, not %d", len(d.Path), len(d.Bank))
		return s
	}
	if last := len(s.Points) - 1; d.Closed && last > 0 && s.Points[last].Sub(s.Points[0]).Len() <= samePoint(s.Points) {
		s.Points, s.Bank = s.Points[:last], s.Bank[:min(last, len(s.Bank))]
	}
	c.spline("Path", &s)
	return s
}

// samePoint returns the distance within which two of some points differ only by rounding.
func samePoint(points []vec) (distance float64) {
	for _, p := range points {
		distance = max(distance, 1e-9*p.Sub(points[0]).Len(), 16*geom.Epsilon*p.Len())
	}
	return distance
}

func (c *checker) spline(field string, s *curve.Spline) {
	switch n := len(s.Points); {
	case n < 3 && s.Closed:
		c.fail(field, "needs three or more different points to be closed, not %d", n)
	case n < 2:
		c.fail(field, "needs two or more points, not %d", n)
	case n > maxCurvePoints:
		c.fail(field, "has %d points, and the limit is %d", n, maxCurvePoints)
	}
	same, turn := samePoint(s.Points), 0.0
	for i := 1; i < len(s.Points) && c.err == nil; i++ {
		chord := s.Points[i].Sub(s.Points[i-1])
		if chord.Len() <= same {
			c.within(field, i, func(c *checker) { c.fail("", "repeats the point before it; remove one of them") })
		}
		if i > 1 {
			turn += curve.Angle(s.Points[i-1].Sub(s.Points[i-2]), chord)
		}
		if len(s.Bank) > 0 {
			turn += math.Abs(s.Bank[i] - s.Bank[i-1])
		}
	}
	if turn > maxCurveTurn {
		c.fail(field, "turns through %.0f radians in all, and the limit is %d", turn, maxCurveTurn)
	}
}

// Def returns what the track was made from. Do not modify its slices.
func (t *Track) Def() TrackDef { return t.def }

// Station is a place on a track's curve, with unit vectors across it. Up × Right points along the path.
type Station struct{ Point, Right, Up mgl64.Vec3 }

// Stations yields places from one end of the track to the other, close enough to draw it by: between
// two it turns or twists by about 3° at most. A closed track ends where it began.
func (t *Track) Stations() iter.Seq[Station] {
	return func(yield func(Station) bool) {
		for piece, along := range t.track.Curve.Samples(t.track.Sides) {
			point, right, up := t.track.Station(piece, along)
			if !yield(Station{point.Array(), right.Array(), up.Array()}) {
				return
			}
		}
	}
}

// spline meets the axis at a right angle, as a smooth surface must, and is closed if its ends meet.
func (l SmoothLathe) spline() curve.Spline {
	var s curve.Spline
	for _, p := range l.Profile {
		s.Points = append(s.Points, vec{X: p[0], Y: p[1]})
	}
	last, same := len(s.Points)-1, samePoint(s.Points)
	if last > 2 && s.Points[last].Sub(s.Points[0]).Len() <= same {
		s.Points, s.Closed = s.Points[:last], true
	}
	if last > 1 && s.Points[0].X <= same {
		s.First.X = 1
	}
	if last > 1 && !s.Closed && s.Points[last].X <= same {
		s.Last.X = -1
	}
	return s
}

func (c *checker) smoothLathe(l SmoothLathe) {
	s := l.spline()
	c.spline("Shape.Profile", &s)
	if c.err != nil {
		return
	}
	line, same := s.Curve(), samePoint(s.Points)
	fail := func(place float64, problem string) {
		c.within("Shape.Profile", nearestPoint(place, &s), func(c *checker) { c.fail("", "%s", problem) })
	}
	if place, found := line.Cusp(); found {
		fail(place, "is where the smooth curve doubles back; give the turn more points, or more room")
	}
	for piece, t := range line.Samples(nil) {
		if point, _, _ := line.Pieces[piece].At(t); point.X < -same {
			fail(line.Places[piece], "is where the smooth curve crosses the axis; give it more points there")
		}
	}
}

// Outline returns a lathe whose profile follows the curve closely enough to draw it by. It has no
// points if a world would refuse the shape.
func (l SmoothLathe) Outline() (outline Lathe) {
	var c checker
	c.shape(l)
	if c.err != nil {
		return outline
	}
	line := l.spline().Curve()
	for piece, t := range line.Samples(nil) {
		point, _, _ := line.Pieces[piece].At(t)
		outline.Profile = append(outline.Profile, mgl64.Vec2{max(point.X, 0), point.Y})
	}
	return outline
}

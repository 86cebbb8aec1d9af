package shape

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/curve"
	"github.com/carom-sim/carom/rigid/internal/geom"
)

// Section is the form of a track from side to side.
type Section uint8

const (
	Strip  Section = iota // a flat ribbon
	Rails                 // two round bars
	Pipe                  // a thin, round wall
	Trough                // the lower half of that
)

// Track is a section that is swept along a curve. It is made of sheets, each cut into the same
// stretches: a strip's ribbon, each rail, or a pipe's wall and a trough's two rims.
//
// A ball that is too large for a pipe touches its mouth along a whole circle, which one contact cannot
// hold. So the last features are four studs on each mouth, which show only near the axis.
type Track struct {
	Curve *curve.Curve
	Sides []curve.Cubic // see curve.Curve.Sides

	section      Section
	half, radius float64
	sheets       []*sweep
	studs        []vec
	tree         *Tree // of the stretches
}

// The sheets of a trough.
const wall, leftRim, rightRim = 0, 1, 2

// NewTrack takes the distance from the curve to a strip's edge or a rail's axis, and the radius of a
// rail, a pipe or a trough.
func NewTrack(c *curve.Curve, bank []float64, section Section, half, radius float64) *Track {
	t := &Track{Curve: c, Sides: c.Sides(bank), section: section, half: half, radius: radius}
	starts := stretchesOf(c.Pieces, t.Sides)
	wire := func(aside float64) *sweep {
		return newSweep(offset(c.Pieces, t.Sides, aside), nil, c.Closed, starts)
	}
	middle := wire(0)
	switch section {
	case Strip:
		t.sheets = []*sweep{newSweep(c.Pieces, offset(make([]curve.Cubic, len(t.Sides)), t.Sides, half), c.Closed, starts)}
	case Rails:
		t.sheets = []*sweep{wire(-half), wire(half)}
	case Trough:
		t.sheets = []*sweep{wall: middle, leftRim: wire(-radius), rightRim: wire(radius)}
	case Pipe:
		t.sheets = []*sweep{middle}
		for end := 0; end < 2 && !c.Closed; end++ {
			point, right, up := t.Station(end*(len(c.Pieces)-1), float64(end))
			for _, out := range [...]vec{right, up, right.Neg(), up.Neg()} {
				t.studs = append(t.studs, point.AddScaled(out, radius))
			}
		}
	}
	const overshoot = 1.001 // a side is of unit length only at the knots
	t.tree = NewTree(middle.boxes(overshoot*half + overshoot*radius))
	return t
}

func offset(pieces, sides []curve.Cubic, aside float64) []curve.Cubic {
	moved := make([]curve.Cubic, len(pieces))
	for i := range moved {
		moved[i] = pieces[i].Plus(sides[i], aside)
	}
	return moved
}

// Station returns the middle of the track some way along a piece, and the unit vectors across it.
func (t *Track) Station(piece int, share float64) (point, right, up vec) {
	point, along, _ := t.Curve.Pieces[piece].At(share)
	along, _ = along.Direction()
	right, _, _ = t.Sides[piece].At(share)
	right, _ = right.Across(along).Direction()
	return point, right, right.Cross(along)
}

// TightestBend finds where the section would most fold over itself, if anywhere. It returns the place
// on the curve, the radius of the bend, and the least that the section allows there.
func (t *Track) TightestBend() (place, radius, least float64, found bool) {
	worst := 1.0
	for i := range t.Curve.Pieces {
		for _, share := range [...]float64{0, 0.5, 1} {
			_, right, _ := t.Station(i, share)
			inward, curvature := t.Curve.Pieces[i].Curvature(share).Direction()
			if reach := t.half*math.Abs(inward.Dot(right)) + t.radius; reach*curvature >= worst {
				worst, place, radius, least, found = reach*curvature, t.Curve.Places[i], 1/curvature, reach, true
			}
		}
	}
	return place, radius, least, found
}

func (t *Track) Bounds() (Bounds, bool) { return t.tree.Bounds(), true }

func (t *Track) firstStud() int32 { return int32(len(t.sheets)) * t.sheets[0].stretches() }

func (t *Track) Near(features []int32, p vec, reach float64) []int32 {
	from := len(features)
	features = t.tree.Near(features, p, reach)
	for _, stretch := range features[from:] {
		for sheet := int32(1); int(sheet) < len(t.sheets); sheet++ {
			features = append(features, sheet*t.sheets[0].stretches()+stretch)
		}
	}
	for stud := range int32(len(t.studs)) {
		features = append(features, t.firstStud()+stud)
	}
	return keepNear(t, features, from, p, reach)
}

func (t *Track) Nearest(feature int32, p vec) Nearest {
	if stud := feature - t.firstStud(); stud >= 0 {
		normal, distance := p.Sub(t.studs[stud]).Direction()
		return Nearest{Normal: normal, Distance: distance, Patch: patchOf(feature)}
	}
	sheet, stretch := t.split(feature)
	if t.section == Strip || t.section == Rails {
		return t.measure(sheet, stretch, p, t.radius, false)
	}
	f := t.sheets[wall].descend(stretch, p, false)
	along, _ := f.along.Direction()
	offset := p.Sub(f.point)
	if t.section == Trough {
		right, _, _ := t.Sides[f.piece].At(f.t)
		if offset.Dot(right.Cross(along)) > 0 {
			return t.overTrough(sheet, f.stretch, p, right, offset.Dot(right))
		}
	}
	out, aside := offset.Across(along).Direction()
	if aside == 0 {
		out, _ = along.Tangents()
	}
	seen := t.wallFrom(&f, out, aside, aside < t.radius)
	if f.atEnd { // the mouth is nearest
		seen.Normal, seen.Distance = offset.AddScaled(out, -t.radius).Direction()
		seen.Bend = bendAt(f.bending, t.radius+seen.Distance) + hollowBend(seen, out, aside)
	}
	return seen
}

func (t *Track) split(feature int32) (sheet, stretch int32) {
	return feature / t.sheets[0].stretches(), feature % t.sheets[0].stretches()
}

// measure descends a sheet that is a ribbon, or a wire of some radius.
func (t *Track) measure(sheet, stretch int32, p vec, radius float64, endless bool) Nearest {
	f := t.sheets[sheet].descend(stretch, p, endless)
	seen := f.seenFrom(p, radius)
	seen.Patch = patchOf(sheet*t.sheets[0].stretches() + f.stretch)
	return seen
}

// overTrough measures from above the rims, some way to the right of the axis. The wall is nearest at
// the nearer rim, and bends as the hollow below it does.
func (t *Track) overTrough(sheet, stretch int32, p, right vec, aside float64) Nearest {
	if sheet != wall {
		return t.measure(sheet, stretch, p, 0, false)
	}
	sheet, out := rightRim, right
	if aside < 0 {
		sheet, out = leftRim, right.Neg()
	}
	seen := t.measure(sheet, stretch, p, 0, false)
	seen.Bend += hollowBend(seen, out, math.Abs(aside))
	return seen
}

// wallFrom measures one side of a pipe's wall from a point that is some way out from its axis.
// Inside it bends as a bowl about the foot would, since the axis is never further than the foot.
func (t *Track) wallFrom(f *foot, out vec, aside float64, inside bool) Nearest {
	seen := Nearest{Normal: out, Distance: aside - t.radius, Bend: bendAt(f.bending, aside), Face: !f.atEnd, Patch: patchOf(f.stretch)}
	if inside {
		seen.Normal, seen.Distance, seen.Bend = out.Neg(), -seen.Distance, 1/geom.Larger(aside, 1e-9*t.radius)
		seen.inPipe = true
	}
	return seen
}

// hollowBend is the Bend of a circle about an axis, seen from a point some way out from that axis.
func hollowBend(seen Nearest, out vec, aside float64) float64 {
	return geom.Larger(0, -seen.Normal.Dot(out)) / geom.Larger(aside, 1e-9*seen.Distance+1e-300)
}

// sameSide is the cosine of the widest turn about the axis that a contact follows in a pipe's mouth. The
// normal swings right round as the ball passes the axis, and a solver that aimed at that would add energy.
const sameSide = 0.8

func (t *Track) Beyond(feature int32, start vec, seen Nearest, p vec) Nearest {
	if !seen.Face {
		if edge := t.Nearest(feature, p); edge.Normal.Dot(seen.Normal) > sameSide {
			return edge
		}
		return seamless{}.Beyond(feature, start, seen, p)
	}
	sheet, stretch := t.split(seen.Patch.feature())
	switch {
	case t.section == Strip:
		return onSideOf(seen, t.measure(sheet, stretch, p, 0, true))
	case t.section == Rails:
		return t.measure(sheet, stretch, p, t.radius, true)
	case sheet != wall:
		return t.measure(sheet, stretch, p, 0, true)
	}
	f := t.sheets[wall].descend(stretch, p, true)
	out, aside := p.Sub(f.point).Direction()
	return t.wallFrom(&f, out, aside, seen.inPipe)
}

func (t *Track) Follow(feature int32, p vec) Nearest { return t.Nearest(feature, p) }

func (t *Track) BendAlong(p vec, seen Nearest, way vec) float64 {
	sheet, stretch := t.split(seen.Patch.feature())
	if !seen.Face || t.section == Strip || t.section == Rails || sheet != wall {
		return seen.Bend
	}
	f := t.sheets[wall].descend(stretch, p, false)
	along, _ := f.along.Direction()
	return math.Hypot(seen.Bend*way.Across(along).Len(), bendAt(f.bending, p.Sub(f.point).Len())*way.Dot(along))
}

func (t *Track) Hidden(feature int32, p vec, seen Nearest, margin float64) bool {
	if stud := feature - t.firstStud(); stud >= 0 {
		mouth, along := t.Curve.Knot(int(stud) / 4 * len(t.Curve.Pieces))
		return p.Sub(mouth).Across(along).Len() > nearAxis*seen.Distance
	}
	return margin == 0 && seen.Patch != patchOf(feature)
}

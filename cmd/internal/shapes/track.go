package shapes

import (
	"iter"
	"math"
	"slices"

	"github.com/carom-sim/carom/render/facets"
	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

// railSides is how many flat faces stand for a rail, which is thin.
const railSides = Sides / 3

type track struct{ *rigid.Track }

// Middle is that of the path's bounds.
func (t track) Middle() mgl64.Vec3 {
	low, high := t.Def().Path[0], t.Def().Path[0]
	for _, point := range t.Def().Path {
		for axis, x := range point {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	return low.Add(high).Mul(0.5)
}

func (t track) IsContainer() bool { return false }

// section returns the lines across the track, in which a point is to the right of the path and above
// it, and how far from the path they reach.
func (t track) section() (lines [][]facets.Outline, reach float64) {
	switch d := t.Def(); d.Section {
	case rigid.Strip:
		const strands = 4 // so that a twist looks smooth
		line := make([]facets.Outline, strands+1)
		for i := range line {
			line[i] = facets.Outline{At: mgl64.Vec2{d.Width * (float64(i)/strands - 0.5), 0}, Normal: mgl64.Vec2{0, 1}}
		}
		return [][]facets.Outline{line}, d.Width / 2
	case rigid.Rails:
		return [][]facets.Outline{circle(-d.Gauge/2, d.Radius, railSides), circle(d.Gauge/2, d.Radius, railSides)}, d.Gauge/2 + d.Radius
	case rigid.Pipe:
		return [][]facets.Outline{circle(0, d.Radius, Sides*2/3)}, d.Radius
	default:
		line := facets.Arc(180, 360, d.Radius, 0, Sides*2/3)
		for i := range line {
			line[i].Normal = line[i].Normal.Mul(-1)
		}
		return [][]facets.Outline{line}, d.Radius
	}
}

// circle runs clockwise, and ends on the very point that it starts from, so that it has no seam.
func circle(aside, radius float64, sides int) []facets.Outline {
	line := facets.Arc(0, 360, radius, 0, sides)
	line[sides] = line[0]
	for i := range line {
		line[i].At[0] += aside
	}
	slices.Reverse(line)
	return line
}

func across(s rigid.Station, v mgl64.Vec2) mgl64.Vec3 { return s.Right.Mul(v[0]).Add(s.Up.Mul(v[1])) }

func (t track) Hull(int) iter.Seq2[mgl64.Vec3, float64] {
	_, reach := t.section()
	return func(yield func(mgl64.Vec3, float64) bool) {
		for s := range t.Stations() {
			if !yield(s.Point, reach) {
				return
			}
		}
	}
}

func (t track) Meet(r Ray) Contact {
	best, stations := Miss, slices.Collect(t.Stations())
	lines, reach := t.section()
	for i := 1; i < len(stations); i++ {
		from, to := stations[i-1], stations[i]
		if _, gap := r.ClosestOnSegment(from.Point, to.Point); gap > reach {
			continue
		}
		for _, line := range lines {
			for k := 1; k < len(line); k++ {
				a, b := from.Point.Add(across(from, line[k-1].At)), from.Point.Add(across(from, line[k].At))
				c, d := to.Point.Add(across(to, line[k].At)), to.Point.Add(across(to, line[k-1].At))
				best = Nearer(best, Nearer(r.Triangle([3]mgl64.Vec3{a, b, c}), r.Triangle([3]mgl64.Vec3{a, c, d})))
			}
		}
	}
	return best
}

func (t track) Surface(float64) facets.Surface {
	surface, stations := facets.Surface{Scale: 1}, slices.Collect(t.Stations())
	last := len(stations) - 1
	if t.Def().Closed {
		stations[last] = stations[0]
	}
	lines, _ := t.section()
	for _, line := range lines {
		surface.AddSheet(len(stations), len(line), func(row, column int) (mgl64.Vec3, mgl64.Vec3) {
			s := stations[row]
			return s.Point.Add(across(s, line[column].At)), across(s, line[column].Normal)
		})
		if t.Def().Section == rigid.Rails && !t.Def().Closed {
			addCap(&surface, stations[0], line, t.Def().Radius, -1)
			addCap(&surface, stations[last], line, t.Def().Radius, 1)
		}
	}
	return surface
}

// addCap rounds off a rail at its start, for a way of −1, or its end.
func addCap(surface *facets.Surface, s rigid.Station, rail []facets.Outline, radius, way float64) {
	const rows = railSides / 4
	along := s.Up.Cross(s.Right)
	surface.AddSheet(rows+1, len(rail), func(row, column int) (mgl64.Vec3, mgl64.Vec3) {
		sin, cos := math.Sincos(math.Pi / 2 * (float64(row)/rows + min(way, 0)))
		out := across(s, rail[column].Normal)
		normal := out.Mul(cos).Add(along.Mul(sin))
		return s.Point.Add(across(s, rail[column].At)).Add(normal.Sub(out).Mul(radius)), normal
	})
}

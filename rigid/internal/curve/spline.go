package curve

import "math"

// inLine is the angle, in radians, within which three points make a straight.
const inLine = 1e-6

// Spline describes a curve by its points.
type Spline struct {
	Points []vec // two or more, or three if it is closed, each differing from the one before
	Closed bool
	// First and Last are the unit tangents at the ends of an open curve, or zero to leave them free.
	First, Last vec
	// Bank is empty, or has an angle for each point. See [Curve.Sides].
	Bank []float64
}

// Curve returns the cubic spline through the points, with the length of each chord as its parameter.
// Its curvature is continuous, except at the ends of a straight: three or more points in a line are
// joined by that line, where a spline alone would ripple.
func (s Spline) Curve() *Curve {
	n := len(s.Points)
	chords := make([]chord, n)
	if !s.Closed {
		chords = chords[:n-1]
	}
	for i := range chords {
		chords[i].along, chords[i].length = s.Points[(i+1)%n].Sub(s.Points[i]).Direction()
	}
	tangents := s.tangents(chords)
	c := &Curve{Closed: s.Closed, Places: []float64{0}}
	for i, chord := range chords {
		next, twist := (i+1)%n, 0.0
		if len(s.Bank) > 0 {
			twist = 1.5 * math.Abs(s.Bank[next]-s.Bank[i]) // its steepest, as bankAt eases it
		}
		whole := hermite(s.Points[i], s.Points[next], tangents[i].Scale(chord.length), tangents[next].Scale(chord.length))
		c.add(&whole, i, twist, 0, 1)
	}
	return c
}

type chord struct {
	along  vec
	length float64
}

// row is one equation for the tangents: before·m[i−1] + m[i] + after·m[i+1] = sum.
type row struct {
	before, after float64
	sum           vec
}

// tangents returns the derivative at each point.
func (s Spline) tangents(chords []chord) []vec {
	n := len(s.Points)
	// around returns the chord that starts some points after point i, and false past an end.
	around := func(i, later int) (chord, bool) {
		if k := i + later; !s.Closed && (k < 0 || k >= len(chords)) {
			return chord{}, false
		}
		return chords[(i+later+2*n)%n], true
	}
	straightAt := func(i, later int) bool {
		in, hasIn := around(i, later-1)
		out, hasOut := around(i, later)
		return hasIn && hasOut && Angle(in.along, out.along) < inLine
	}
	rows := make([]row, n)
	for i := range rows {
		in, hasIn := around(i, -1)
		out, hasOut := around(i, 0)
		switch ends, starts := straightAt(i, -1), straightAt(i, 1); {
		case straightAt(i, 0), ends && !starts:
			rows[i].sum = in.along
		case starts && !ends:
			rows[i].sum = out.along
		case !hasIn && !s.First.IsZero():
			rows[i].sum = s.First
		case !hasOut && !s.Last.IsZero():
			rows[i].sum = s.Last
		case !hasIn && n == 2 && s.Last.IsZero():
			rows[i].sum = out.along
		case !hasIn: // a free end is a parabola, and so keeps the bend that leads to it
			rows[i] = row{after: 1, sum: out.along.Scale(2)}
		case !hasOut:
			rows[i] = row{before: 1, sum: in.along.Scale(2)}
		default: // the second derivative is the same on both sides
			share := out.length / (in.length + out.length)
			rows[i] = row{share / 2, (1 - share) / 2, in.along.Scale(1.5*share).AddScaled(out.along, 1.5*(1-share))}
		}
	}
	return solve(rows)
}

// solve sweeps by Gauss and Seidel's method. The diagonal outweighs the rest of an inner row twice
// over, so each sweep at least halves the error, round a closed curve too.
func solve(rows []row) []vec {
	const sweeps = 60
	n, m := len(rows), make([]vec, len(rows))
	for range sweeps {
		for i, r := range rows {
			m[i] = r.sum.AddScaled(m[(i+n-1)%n], -r.before).AddScaled(m[(i+1)%n], -r.after)
		}
	}
	return m
}

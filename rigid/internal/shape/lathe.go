package shape

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/convex"
	"github.com/carom-sim/carom/rigid/internal/geom"
)

// Lathe is a two-sided surface of revolution about Y. Distances are measured in the half-plane
// through the axis and the point, so there are no facets.
//
// Each segment of the profile has five features. The first is the band that it sweeps. A ball on
// the axis touches that band along a whole circle, which one contact cannot hold, so the other four
// are straight ribs within the band, a quarter turn apart, that show only near the axis.
type Lathe struct {
	profile []vec // X is the radius and Y the height
	across  []vec // a unit normal of each segment, in the half-plane
	tree    *Tree // of the segments, in the half-plane
}

const (
	featuresPerSegment = 5
	nearAxis           = 0.05 // ribs show within this share of their distance from the axis
	sameMeridian       = 0.8  // the cosine of the widest turn about the axis that a contact follows
)

var ribs = [featuresPerSegment]vec{1: {X: 1}, 2: {Z: 1}, 3: {X: -1}, 4: {Z: -1}}

// IsRib reports whether a feature of a lathe is a rib.
func IsRib(feature int32) bool { return feature%featuresPerSegment != 0 }

// HidesRibs reports whether a lathe hides all its ribs from a sphere that is within its radius of them, for as long
// as its centre is within some distance of p.
func HidesRibs(p vec, radius, distance float64) bool {
	within := distance + nearAxis*2*radius
	return p.X*p.X+p.Z*p.Z > within*within
}

// NewLathe takes two or more points with X ≥ 0 and Z = 0, each differing from the one before.
func NewLathe(profile []vec) *Lathe {
	boxes, across := make([]Bounds, len(profile)-1), make([]vec, len(profile)-1)
	for i := range boxes {
		along, _ := profile[i+1].Sub(profile[i]).Direction()
		across[i] = vec{X: -along.Y, Y: along.X}
		boxes[i] = Bounds{profile[i].Min(profile[i+1]), profile[i].Max(profile[i+1])}
	}
	return &Lathe{profile, across, NewTree(boxes)}
}

func (l *Lathe) Bounds() (Bounds, bool) { return turnedBounds(l.tree), true }

// turnedBounds returns those of a profile as it turns.
func turnedBounds(profile *Tree) Bounds {
	b := profile.Bounds()
	return Bounds{vec{X: -b.High.X, Y: b.Low.Y, Z: -b.High.X}, vec{X: b.High.X, Y: b.High.Y, Z: b.High.X}}
}

// meridian returns p in the half-plane, and the direction away from the axis.
func meridian(p vec) (flat, out vec) {
	radius := math.Sqrt(p.X*p.X + p.Z*p.Z)
	if radius == 0 {
		return vec{Y: p.Y}, vec{X: 1}
	}
	return vec{X: radius, Y: p.Y}, vec{X: p.X / radius, Z: p.Z / radius}
}

func (l *Lathe) Near(features []int32, p vec, reach float64) []int32 {
	return nearBands(l, l.tree, features, p, reach)
}

// nearBands is Near for a lathe, with the tree of its profile.
func nearBands[S Shape](l S, profile *Tree, features []int32, p vec, reach float64) []int32 {
	flat, _ := meridian(p)
	from := len(features)
	features = profile.Near(features, flat, reach)
	for i := from; i < len(features); i++ {
		features[i] *= featuresPerSegment
	}
	features = keepNear(l, features, from, p, reach)
	if flat.X < reach {
		for _, band := range features[from:] {
			features = append(features, band+1, band+2, band+3, band+4)
		}
	}
	return features
}

func (l *Lathe) Nearest(feature int32, p vec) (seen Nearest) {
	segment, rib := feature/featuresPerSegment, feature%featuresPerSegment
	from, to := l.profile[segment], l.profile[segment+1]
	if rib != 0 {
		place := func(q vec) vec { return vec{Y: q.Y}.AddScaled(ribs[rib], q.X) }
		seen.Normal, seen.Distance = p.Sub(convex.OnSegment(place(from), place(to), p)).Direction()
		return seen
	}
	flat, out := meridian(p)
	across, span, offset := l.across[segment], to.Sub(from), flat.Sub(from)
	height, along := across.Dot(offset), span.Dot(offset)
	if along >= span.Len2() {
		offset = flat.Sub(to)
	}
	face := along > 0 && along < span.Len2() || offset.Len2() <= height*height*(1+2*onFace)
	normal, distance := across.Scale(math.Copysign(1, height)), math.Abs(height)
	if !face {
		normal, distance = offset.Direction()
	}
	seen.revolve(flat, out, normal, distance, face)
	return seen
}

// revolve takes a measure from the half-plane into space. A surface that faces the axis bends by
// that part of its normal over the radius, as a bowl does. It fills n in place, since a copy would stall the processor.
func (n *Nearest) revolve(flat, out, normal vec, distance float64, face bool) {
	n.Normal, n.Distance, n.Face = vec{Y: normal.Y}.AddScaled(out, normal.X), distance, face
	n.Bend = geom.Larger(0, -normal.X) / geom.Larger(flat.X, 1e-9*distance+1e-300)
}

// Beyond takes a band to be flat for a point that passes near the axis. There the true normal swings
// round, or flips, and a solver that aimed at it would add energy.
func (l *Lathe) Beyond(feature int32, start vec, seen Nearest, p vec) (beyond Nearest) {
	startFlat, startOut := meridian(start)
	flat, out := meridian(p)
	if seen.Bend > 0 && out.Dot(startOut) < sameMeridian {
		return seamless{}.Beyond(feature, start, seen, p)
	}
	if !seen.Face {
		return l.Nearest(feature, p)
	}
	segment := feature / featuresPerSegment
	from, normal := l.profile[segment], l.across[segment]
	if normal.Dot(startFlat.Sub(from)) < 0 {
		normal = normal.Neg()
	}
	beyond.revolve(flat, out, normal, normal.Dot(flat.Sub(from)), true)
	return beyond
}

func (l *Lathe) Hidden(feature int32, p vec, seen Nearest, margin float64) bool {
	flat, _ := meridian(p)
	segment, rib := feature/featuresPerSegment, feature%featuresPerSegment
	if rib != 0 {
		band := feature - rib
		return flat.X > nearAxis*seen.Distance || l.Hidden(band, p, l.Nearest(band, p), margin)
	}
	if seen.Face {
		return false
	}
	neighbor := feature + featuresPerSegment
	if flat.Sub(l.profile[segment]).Len2() < flat.Sub(l.profile[segment+1]).Len2() {
		neighbor = feature - featuresPerSegment
	}
	exists := neighbor >= 0 && int(neighbor/featuresPerSegment) < len(l.profile)-1
	return exists && hides(neighbor, feature, l.Nearest(neighbor, p), seen, margin)
}

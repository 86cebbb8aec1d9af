package shape

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/curve"
	"github.com/carom-sim/carom/rigid/internal/geom"
)

// SmoothLathe is a [Lathe] whose profile is a curve. Each stretch of that has the same five features
// as a segment of a lathe.
type SmoothLathe struct {
	profile *sweep
	tree    *Tree // of the stretches, in the half-plane
}

// NewSmoothLathe takes a curve with X ≥ 0 and Z = 0.
func NewSmoothLathe(c *curve.Curve) *SmoothLathe {
	profile := newSweep(c.Pieces, nil, c.Closed, stretchesOf(c.Pieces, nil))
	return &SmoothLathe{profile, NewTree(profile.boxes(0))}
}

func (l *SmoothLathe) Bounds() (Bounds, bool) { return turnedBounds(l.tree), true }

func (l *SmoothLathe) Near(features []int32, p vec, reach float64) []int32 {
	return nearBands(l, l.tree, features, p, reach)
}

func (l *SmoothLathe) Nearest(feature int32, p vec) Nearest {
	stretch, rib := feature/featuresPerSegment, feature%featuresPerSegment
	if rib == 0 {
		return l.band(stretch, p, false)
	}
	out := ribs[rib]
	round := out.Cross(vec{Y: 1})
	turned := vec{X: p.Dot(out), Y: p.Y, Z: p.Dot(round)}
	f := l.profile.descend(stretch, turned, false)
	seen := f.seenFrom(turned, 0)
	seen.Normal = vec{Y: seen.Normal.Y}.AddScaled(out, seen.Normal.X).AddScaled(round, seen.Normal.Z)
	seen.Face, seen.Patch = false, patchOf(f.stretch*featuresPerSegment+rib)
	return seen
}

func (l *SmoothLathe) band(stretch int32, p vec, endless bool) (seen Nearest) {
	flat, out := meridian(p)
	f := l.profile.descend(stretch, flat, endless)
	inPlane := f.seenFrom(flat, 0)
	onAxis := f.atEnd && flat.X == 0 && f.point.X < 1e-9*inPlane.Distance // where the surface has no edge
	seen.revolve(flat, out, inPlane.Normal, inPlane.Distance, inPlane.Face || onAxis)
	seen.Bend, seen.Patch = geom.Larger(seen.Bend, inPlane.Bend), patchOf(f.stretch*featuresPerSegment)
	return seen
}

func (l *SmoothLathe) Beyond(feature int32, start vec, seen Nearest, p vec) Nearest {
	_, startOut := meridian(start)
	_, out := meridian(p)
	switch {
	case !IsRib(feature) && touchesAllRound(seen) && out.Dot(startOut) < sameMeridian:
		return seamless{}.Beyond(feature, start, seen, p)
	case !seen.Face:
		return l.Nearest(feature, p)
	}
	return onSideOf(seen, l.band(seen.Patch.feature()/featuresPerSegment, p, true))
}

func (l *SmoothLathe) Follow(feature int32, p vec) Nearest { return l.Nearest(feature, p) }

func (l *SmoothLathe) BendAlong(_ vec, seen Nearest, _ vec) float64 { return seen.Bend }

// touchesAllRound reports whether a ball near the axis is in a throat, and not on a round bottom.
func touchesAllRound(band Nearest) bool {
	return band.Bend*band.Distance > 1 && math.Hypot(band.Normal.X, band.Normal.Z) > 2*nearAxis
}

func (l *SmoothLathe) Hidden(feature int32, p vec, seen Nearest, margin float64) bool {
	if IsRib(feature) {
		flat, _ := meridian(p)
		if flat.X > nearAxis*seen.Distance || !touchesAllRound(l.band(seen.Patch.feature()/featuresPerSegment, p, false)) {
			return true
		}
	}
	return margin == 0 && seen.Patch != patchOf(feature)
}

package shape

import "github.com/carom-sim/carom/rigid/internal/convex"

// Convex is a cylinder, a cone or a hull.
type Convex struct {
	seamless
	*convex.Solid
}

func (s *Convex) Bounds() (Bounds, bool) {
	furthest := func(sign float64) vec {
		return vec{X: s.Support(vec{X: sign}).X, Y: s.Support(vec{Y: sign}).Y, Z: s.Support(vec{Z: sign}).Z}
	}
	return Bounds{furthest(-1), furthest(1)}, true
}

func (s *Convex) Near(features []int32, p vec, reach float64) []int32 {
	return nearOf(s, 1, features, p, reach)
}

func (s *Convex) Nearest(_ int32, p vec) Nearest {
	normal, distance, face := s.Solid.Nearest(p)
	return Nearest{Normal: normal, Distance: distance, Face: face}
}

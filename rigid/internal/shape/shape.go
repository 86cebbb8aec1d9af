// Package shape answers questions about the surfaces of obstacles, in their own axes. It is the
// one seam between the physics and geometry: a new kind of obstacle implements [Shape].
//
// A shape is made of numbered features, such as the walls of a hollow box or the triangles of a
// mesh. A sphere has at most one contact with each.
package shape

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

type vec = geom.Vec

// Nearest describes a feature as seen from a point p. For any displacement δ, the distance at
// p + δ is at least Distance + Normal·δ − Bend·|δ|²/2, which is what makes it safe to advance.
type Nearest struct {
	Normal   vec     // unit, out of the surface towards p
	Distance float64 // negative inside a solid
	Bend     float64 // 0 for a convex feature
	Face     bool    // p is over the inside of a face, not an edge, a corner or a closed round surface
	Blended  bool    // Normal is blended from those of a mesh, so Distance wavers along a way that is square to it
	inPipe   bool    // p is inside the wall of a pipe or a trough
	Patch    Patch
}

// Patch names the feature of a smooth surface that holds the nearest point. On such a surface a
// feature is only where the search starts: it goes on over the seams, so that a ball never meets
// one, and several features may see the same patch. The zero value is none.
type Patch int32

func patchOf(feature int32) Patch { return Patch(feature + 1) }

func (p Patch) feature() int32 { return int32(p) - 1 }

// Shape is an unchanging surface.
type Shape interface {
	// Bounds returns a box that holds every point nearer than 0, and false if none does.
	Bounds() (Bounds, bool)
	// Near appends the features that come within reach of p.
	Near(features []int32, p vec, reach float64) []int32
	// Nearest measures one feature from p.
	Nearest(feature int32, p vec) Nearest
	// Beyond measures from p the face or the hollow that was seen from start, as if it went on
	// smoothly, with no edges.
	Beyond(feature int32, start vec, seen Nearest, p vec) Nearest
	// Hidden reports whether an adjoining feature is nearer to p by more than margin, so that
	// touching this one would be a bump at a seam. With no margin, ties leave one feature showing.
	Hidden(feature int32, p vec, seen Nearest, margin float64) bool
}

// Smooth is a shape whose features are patches of one curved surface.
type Smooth interface {
	Shape
	// Follow is Nearest for the feature that holds a ball, which may by now be far behind it.
	Follow(feature int32, p vec) Nearest
	// BendAlong returns how fast the normal turns, in radians a metre, as p moves along a unit vector
	// that is square to it. Down a pipe that is far less than the Bend.
	BendAlong(p vec, seen Nearest, way vec) float64
}

// seamless provides the methods of a shape whose faces are flat and hide nothing.
type seamless struct{}

func (seamless) Hidden(int32, vec, Nearest, float64) bool { return false }

func (seamless) Beyond(_ int32, start vec, seen Nearest, p vec) Nearest {
	seen.Distance += seen.Normal.Dot(p.Sub(start))
	return seen
}

// onFace is how much further than a face's plane a point may be from the face, as a share of its
// distance, and still be over it. It lets a ball that is exactly on a seam rest on both sides.
const onFace = 1e-12

// Clears reports whether a feature is sure to be further from p than some reach. A smooth one goes on over its seams, so never is.
func Clears(s Shape, feature int32, p vec, reach float64) bool {
	if plane, flat := s.(*Plane); flat { // the commonest, for which returning a Nearest costs far more than finding it
		return plane.Normal.Dot(p) > reach
	}
	seen := s.Nearest(feature, p)
	return seen.Patch == 0 && seen.Distance > reach
}

// nearOf is Near for a shape with a few features.
func nearOf[S Shape](s S, count int32, features []int32, p vec, reach float64) []int32 {
	for feature := range count {
		if s.Nearest(feature, p).Distance < reach {
			features = append(features, feature)
		}
	}
	return features
}

// hides applies the rule of Shape.Hidden to a feature that is not seen as a face, and one neighbour.
func hides(neighbor, feature int32, other, seen Nearest, margin float64) bool {
	if margin > 0 {
		return other.Distance < seen.Distance-margin
	}
	if other.Face {
		return other.Distance <= seen.Distance*(1+2*onFace)
	}
	return other.Distance < seen.Distance || other.Distance == seen.Distance && neighbor < feature
}

// Bounds is a box along the axes.
type Bounds struct{ Low, High vec }

// Empty holds nothing; joining it to other bounds gives those.
var Empty = Bounds{vec{X: math.Inf(1), Y: math.Inf(1), Z: math.Inf(1)}, vec{X: math.Inf(-1), Y: math.Inf(-1), Z: math.Inf(-1)}}

// Around returns the bounds of a sphere.
func Around(center vec, radius float64) Bounds {
	half := vec{X: radius, Y: radius, Z: radius}
	return Bounds{center.Sub(half), center.Add(half)}
}

// Join returns the bounds of both.
func (b Bounds) Join(other Bounds) Bounds {
	return Bounds{b.Low.Min(other.Low), b.High.Max(other.High)}
}

// Placed returns bounds that hold b after it is turned and then moved.
func (b Bounds) Placed(position vec, orientation geom.Quat) Bounds {
	placed := Empty
	for k := range 8 {
		placed = placed.Join(Around(position.Add(orientation.Rotate(b.corner(k))), 0))
	}
	return placed
}

// Spun returns bounds that hold b after it is turned, and then turned by any angle about a unit axis.
func (b Bounds) Spun(orientation geom.Quat, axis vec) Bounds {
	sine := func(cos float64) float64 { return math.Sqrt(max(0, 1-cos*cos) + 4*geom.Epsilon) }
	spun, circle := Empty, vec{X: sine(axis.X), Y: sine(axis.Y), Z: sine(axis.Z)}
	for k := range 8 {
		corner := orientation.Rotate(b.corner(k))
		center, half := axis.Scale(corner.Dot(axis)), circle.Scale(corner.Across(axis).Len())
		spun = spun.Join(Bounds{center.Sub(half), center.Add(half)})
	}
	return spun
}

func (b Bounds) corner(k int) vec {
	ends := [2]vec{b.Low, b.High}
	return vec{X: ends[k&1].X, Y: ends[k>>1&1].Y, Z: ends[k>>2].Z}
}

// Ball returns the least ball that holds the box.
func (b Bounds) Ball() (center vec, radius float64) {
	return b.Low.Add(b.High).Scale(0.5), b.High.Sub(b.Low).Len() / 2
}

// Distance2 returns the square of the distance from p to the box; 0 inside it.
func (b *Bounds) Distance2(p vec) float64 {
	outside := func(low, x, high float64) float64 { return geom.Larger(0, geom.Larger(low-x, x-high)) }
	return vec{X: outside(b.Low.X, p.X, b.High.X), Y: outside(b.Low.Y, p.Y, b.High.Y), Z: outside(b.Low.Z, p.Z, b.High.Z)}.Len2()
}

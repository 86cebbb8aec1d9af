package shapes

import (
	"cmp"
	"iter"
	"math"

	"github.com/carom-sim/carom/render/facets"
	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

type lathe rigid.Lathe

func (l lathe) Middle() mgl64.Vec3 { return mgl64.Vec3{} }
func (l lathe) IsContainer() bool  { return false }

func (l lathe) Hull(int) iter.Seq2[mgl64.Vec3, float64] {
	return func(yield func(mgl64.Vec3, float64) bool) {
		const sides = 16
		for i := range sides * len(l.Profile) {
			point := l.Profile[i/sides]
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
			if !yield(mgl64.Vec3{point[0] * cos, point[1], point[0] * sin}, 0) {
				return
			}
		}
	}
}

func (l lathe) Meet(r Ray) Contact {
	best := Miss
	for i := 1; i < len(l.Profile); i++ {
		best = Nearer(best, r.band(l.Profile[i-1], l.Profile[i]))
	}
	return best
}

func (l lathe) Surface(float64) facets.Surface {
	surface := facets.Surface{Scale: 1}
	for i := 1; i < len(l.Profile); i++ { // band by band, which keeps creases as sharp as the bodies meet them
		along := l.Profile[i].Sub(l.Profile[i-1])
		normal := mgl64.Vec2{along[1], -along[0]}
		if along.Len() == 0 {
			normal[0] = 1
		}
		surface.Revolve([]facets.Outline{{At: l.Profile[i-1], Normal: normal}, {At: l.Profile[i], Normal: normal}}, Sides)
	}
	return surface
}

// band meets the surface swept about Y by the line between two points of radius and height. That
// lies on the cone n·(ρ, y) = c, with n normal to the line; squaring nρ·ρ = c − ny·y gives a quadratic.
func (r Ray) band(from, to mgl64.Vec2) Contact {
	line := to.Sub(from)
	n := mgl64.Vec2{line[1], -line[0]}.Normalize()
	o, d := r.Origin, r.Direction
	rest, slope := n.Dot(from)-n[1]*o[1], -n[1]*d[1]
	a := n[0]*n[0]*(d[0]*d[0]+d[2]*d[2]) - slope*slope
	b := n[0]*n[0]*(o[0]*d[0]+o[2]*d[2]) - rest*slope
	c := n[0]*n[0]*(o[0]*o[0]+o[2]*o[2]) - rest*rest
	root := math.Sqrt(max(b*b-a*c, 0)) // a flat ring has a double root, which rounding may hide
	best := Miss
	for _, distance := range []float64{(-b - root) / a, (-b + root) / a} {
		p := r.At(distance)
		radius := math.Hypot(p[0], p[2])
		offset := mgl64.Vec2{radius, p[1]}.Sub(from)
		along := offset.Dot(line) / line.LenSqr()
		if along >= 0 && along <= 1 && math.Abs(offset.Dot(n)) < 1e-4*line.Len() {
			best = Nearer(best, Contact{distance, mgl64.Vec3{n[0] * p[0] / radius, n[1], n[0] * p[2] / radius}})
		}
	}
	return best
}

// smoothLathe is the outline of one, which is shaded as a curve.
type smoothLathe struct{ lathe }

func (l smoothLathe) Surface(float64) facets.Surface {
	surface, curve := facets.Surface{Scale: 1}, make([]facets.Outline, len(l.Profile))
	for i, point := range l.Profile {
		along := point.Sub(l.Profile[max(i-1, 0)])
		if i < len(curve)-1 { // the shorter chord is the nearer to the tangent
			next := l.Profile[i+1].Sub(point)
			along = along.Mul(next.LenSqr()).Add(next.Mul(cmp.Or(along.LenSqr(), 1)))
		}
		curve[i] = facets.Outline{At: point, Normal: mgl64.Vec2{along[1], -along[0]}}
	}
	surface.Revolve(curve, 2*Sides)
	return surface
}

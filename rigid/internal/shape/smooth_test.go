package shape

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-sim/carom/rigid/internal/curve"
)

// wander returns a curve that turns every way, with bends of no less than about 1.
func wander(closed bool) *curve.Curve {
	s := curve.Spline{Closed: closed}
	for i := range 14 {
		u := 2 * math.Pi * float64(i) / 14
		s.Points = append(s.Points, xyz(3*math.Cos(u), 0.8*math.Sin(2*u), 2.5*math.Sin(u)))
	}
	return s.Curve()
}

var bank = []float64{0, 0.2, 0.5, 0.5, 0.2, 0, 0, -0.3, -0.6, -0.3, 0, 0, 0, 0}

func vase() *curve.Curve {
	return curve.Spline{Points: []vec{{}, {X: 1, Y: 0.2}, {X: 2, Y: 1}, {X: 2.2, Y: 2}, {X: 3, Y: 3}}, First: vec{X: 1}}.Curve()
}

// smoothShapes come with a way to pick a point of their surface.
func smoothShapes() map[string]sampled {
	all := map[string]sampled{}
	for name, section := range map[string]Section{"strip": Strip, "rails": Rails, "pipe": Pipe, "trough": Trough} {
		for _, closed := range []bool{false, true} {
			half, radius := [...]float64{Strip: 0.3, Rails: 0.2, Trough: 0}[section], [...]float64{Rails: 0.05, Pipe: 0.4, Trough: 0.4}[section]
			t := NewTrack(wander(closed), bank, section, half, radius)
			all[name+map[bool]string{true: ", closed"}[closed]] = sampled{t, func(r *rand.Rand) vec {
				point, right, up := t.Station(r.IntN(len(t.Sides)), r.Float64())
				aside, angle := half*(2*r.Float64()-1), 2*math.Pi*r.Float64()
				if section == Rails {
					aside = math.Copysign(half, aside)
				} else if section == Trough {
					angle /= -2
				}
				return point.AddScaled(right, aside+radius*math.Cos(angle)).AddScaled(up, radius*math.Sin(angle))
			}}
		}
	}
	profile := vase()
	all["lathe"] = sampled{NewSmoothLathe(profile), func(r *rand.Rand) vec {
		point, _, _ := profile.Pieces[r.IntN(len(profile.Pieces))].At(r.Float64())
		sin, cos := math.Sincos(7 * r.Float64())
		return xyz(point.X*cos, point.Y, point.X*sin)
	}}
	mesh := NewSmoothMesh(terrain(func(x, z float64) float64 { return 0.06*x*x - 0.04*z*z + 0.03*x*z }))
	all["mesh"] = sampled{mesh, func(r *rand.Rand) vec {
		a, b := r.Float64(), r.Float64()
		return mesh.At(r.Int32N(72), [3]float64{1 - a, a * b, a * (1 - b)})
	}}
	return all
}

type sampled struct {
	Shape
	point func(*rand.Rand) vec
}

// From near any point of the surface, some feature must show that is no further away than that point.
func TestASmoothShapeMissesNoneOfItsSurface(t *testing.T) {
	for name, s := range smoothShapes() {
		r := rand.New(rand.NewPCG(4, 0))
		for range 3000 {
			away := gaussian(r).Scale(0.1)
			p, nearest := s.point(r).Add(away), math.Inf(1)
			for _, feature := range s.Near(nil, p, away.Len()+1e-4) {
				if seen := s.Nearest(feature, p); !s.Hidden(feature, p, seen, 0) {
					nearest = min(nearest, seen.Distance)
				}
			}
			if bounds, _ := s.Bounds(); nearest > away.Len()+1e-4 || bounds.Distance2(p.Sub(away)) > 0 {
				t.Fatalf("the %s shows at %g from %v, but has a point at %g", name, nearest, p, away.Len())
			}
		}
	}
}

// A feature's measure may wander to others, so the bound on which the search for impacts rests is
// asked of the one that ends up holding the nearest point.
func TestASmoothShapeBoundsItsDistance(t *testing.T) {
	for name, s := range smoothShapes() {
		r, within := rand.New(rand.NewPCG(5, 0)), 1e-4
		if name == "mesh" {
			within = 2e-3 // its normals are blended
		}
		for range 3000 {
			p, move := s.point(r).AddScaled(gaussian(r), 0.1), gaussian(r).Scale(0.2*r.Float64())
			for _, feature := range s.Near(nil, p.Add(move), 0.3) {
				from, to := s.Nearest(feature, p), s.Nearest(feature, p.Add(move))
				least := from.Distance + from.Normal.Dot(move) - from.Bend*move.Len2()/2
				if !s.Hidden(feature, p.Add(move), to, 0) && to.Distance < least-within {
					t.Fatalf("feature %d of the %s is %+v from %v, but %+v after a move of %v", feature, name, from, p, to, move)
				}
			}
		}
	}
}

// The solver tries ends for a fast ball that lie right through a sheet.
func TestBeyondKeepsToItsSideOfASheet(t *testing.T) {
	for _, name := range []string{"strip, closed", "pipe, closed", "lathe", "mesh"} {
		s, r := smoothShapes()[name], rand.New(rand.NewPCG(6, 0))
		for range 100 {
			start := s.point(r).AddScaled(gaussian(r), 0.02)
			for _, feature := range s.Near(nil, start, 0.1) {
				if seen := s.Nearest(feature, start); seen.Face && !s.Hidden(feature, start, seen, 0) {
					got := s.Beyond(feature, start, seen, start.AddScaled(seen.Normal, -seen.Distance-0.03))
					if math.Abs(got.Distance+0.03) > 1e-6 || got.Normal.Dot(seen.Normal) < 0.999 {
						t.Fatalf("through the %s from %v: %+v, after %+v", name, start, got, seen)
					}
				}
			}
		}
	}
}

func TestRibsThatAreSaidToStayHiddenDo(t *testing.T) {
	r, showed := rand.New(rand.NewPCG(6, 0)), 0
	cone := []vec{{}, {X: 1, Y: 1}, {X: 2, Y: 2}}
	for _, s := range []Shape{NewLathe(cone), NewSmoothLathe(curve.Spline{Points: cone}.Curve())} {
		for range 5000 {
			p, radius, way := gaussian(r).Scale(0.05).Add(vec{Y: 1}), 0.4+0.4*r.Float64(), gaussian(r).Scale(0.03)
			for _, feature := range s.Near(nil, p, 2*radius) {
				if IsRib(feature) && !s.Hidden(feature, p, s.Nearest(feature, p), 0) && s.Nearest(feature, p).Distance < 2*radius {
					showed++
					if HidesRibs(p.Add(way), radius, way.Len()) {
						t.Fatalf("rib %d shows from %v, to a sphere of radius %g that has come by %v", feature, p, radius, way.Neg())
					}
				}
			}
		}
	}
	if showed < 1000 || !HidesRibs(xyz(0.1, 1, 0), 0.5, 0.01) {
		t.Errorf("ribs showed %d times, or are never said to hide", showed)
	}
}

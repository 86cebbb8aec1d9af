package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

// eachCase runs a test on a hundred seeded cases, giving it a source of random vectors.
func eachCase(test func(random func() Vec)) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		test(func() Vec { return Vec{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()} })
	}
}

func same(t *testing.T, what string, got, want Vec, within float64) {
	if t.Helper(); !(got.Sub(want).Len() <= within) {
		t.Fatalf("%s is %v, want %v within %g", what, got, want, within)
	}
}

func diagonal(v Vec) *Sym { return &Sym{XX: v.X, YY: v.Y, ZZ: v.Z} }

func TestTangentsMakeARightHandedBasis(t *testing.T) {
	check := func(n Vec) {
		s, u := n.Tangents()
		same(t, "s × u", s.Cross(u), n, 1e-15)
		same(t, "lengths and s·u", Vec{s.Len(), u.Len(), s.Dot(u)}, Vec{1, 1, 0}, 1e-15)
	}
	for _, axis := range []Vec{{X: 1}, {Y: -1}, {Z: 1}} {
		check(axis)
	}
	eachCase(func(random func() Vec) {
		n, _ := random().Direction()
		check(n)
	})
}

func TestLimitShortensOnlyWhatIsTooLong(t *testing.T) {
	if v, cut := (Vec{3, 0, 4}).Limit(5); cut || v != (Vec{3, 0, 4}) {
		t.Errorf("at the limit: %v, %v", v, cut)
	}
	if v, cut := (Vec{3, 0, 4}).Limit(2.5); !cut || v != (Vec{1.5, 0, 2}) {
		t.Errorf("over the limit: %v, %v", v, cut)
	}
}

func TestFirstRoot(t *testing.T) {
	for name, c := range map[string]struct{ gap, speed, accel, want float64 }{
		"closing":           {6, -2, 0, 3},
		"dropped":           {8, 0, -4, 2},
		"thrown up":         {0, 3, -2, 3},
		"braked, too late":  {3, -4, 2, 1},
		"braked in time":    {5, -4, 2, math.Inf(1)},
		"parting":           {1, 1, 0, math.Inf(1)},
		"all but at rest":   {1e-7, 0, -1e-318, math.Inf(1)},
		"with a tiny gap":   {1e-20, -1, -10, 1e-20},
		"with a tiny accel": {1, -1, 1e-20, 1},
	} {
		if got := FirstRoot(c.gap, c.speed, c.accel); got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestTurnFollowsRodriguesFormula(t *testing.T) {
	eachCase(func(random func() Vec) {
		start, v := Identity.Turn(random()), random()
		axis, _ := random().Direction()
		for _, angle := range []float64{0, 1e-9, 0.199, 0.201, 3, 50} { // the series ends at 0.2
			sin, cos := math.Sincos(angle)
			before, q := start.Rotate(v), start.Turn(axis.Scale(angle))
			want := before.AddScaled(before.Across(axis), cos-1).AddScaled(axis.Cross(before), sin)
			same(t, "the turned vector", q.Rotate(v), want, 1e-13)
			same(t, "the vector turned back", q.Unrotate(want), v, 1e-13)
		}
	})
}

func TestAMillionTurnsKeepUnitLength(t *testing.T) {
	q := Identity
	for range 1_000_000 {
		q = q.Turn(Vec{0.01, 0.02, -0.03})
	}
	if square := q.W*q.W + q.V.Len2(); math.Abs(square-1) > 1e-15 {
		t.Errorf("the square of the length is %v", square)
	}
}

func TestATurnedTensorKeepsItsMomentsAndInvertsAtAnyScale(t *testing.T) {
	eachCase(func(random func() Vec) {
		for _, scale := range []float64{1e-120, 1, 1e120} {
			q, moments, v := Identity.Turn(random()), Vec{1, 2.5, 3}.Scale(scale), random()
			m := diagonal(moments).Turned(q)
			inverse := m.Inverse()
			values, axes := m.Principal()
			same(t, "the image of a principal axis", m.Apply(q.Rotate(Vec{Y: 1})), q.Rotate(Vec{Y: moments.Y}), 1e-13*scale)
			same(t, "an image found without the turned tensor", diagonal(moments).ApplyTurned(q, v), m.Apply(v), 1e-13*scale)
			same(t, "the moments", values, moments, 1e-13*scale)
			same(t, "the axis of the least", m.Apply(axes.Rotate(Vec{X: 1})), axes.Rotate(Vec{X: moments.X}), 1e-13*scale)
			same(t, "a vector through it and its inverse", inverse.Apply(m.Apply(v)), v, 1e-13)
		}
	})
}

func TestAtArmGivesTheVelocityOfThePointStruck(t *testing.T) {
	eachCase(func(random func() Vec) {
		inverse, arm, impulse := diagonal(Vec{1, 2, 3}).Turned(Identity.Turn(random())), random(), random()
		var mobility Sym
		mobility.AddAtArm(&inverse, arm)
		same(t, "velocity", mobility.Apply(impulse), inverse.Apply(arm.Cross(impulse)).Cross(arm), 1e-12)
	})
}

func TestInverseAcrossInvertsWithinAPlane(t *testing.T) {
	eachCase(func(random func() Vec) {
		m := diagonal(Vec{1, 2, 3}).Turned(Identity.Turn(random()))
		n, _ := random().Direction()
		var inverse Sym
		largest := inverse.SetInverseAcross(&m, n)
		v := random().Across(n)
		same(t, "a vector through it and its inverse", inverse.Apply(m.Apply(v)), v, 1e-10)
		if quotient := v.Dot(m.Apply(v)) / v.Len2(); largest < quotient || largest > 3 {
			t.Fatalf("the largest eigenvalue is %v, want from %v to 3", largest, quotient)
		}
	})
}

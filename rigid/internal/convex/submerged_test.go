package convex

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestWhatIsBelowAndAboveALevelMakesUpTheSolid(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for k, s := range []*Solid{NewBox(vec{X: 1, Y: 0.5, Z: 2}), NewCapsule(vec{X: -1}, vec{Y: 1}, 0.5), NewCylinder(1, 1.5, 0.7), NewCone(1, 3)} {
		for trial := range 200 {
			up, _ := randomVec(r).Direction()
			if trial == 0 {
				up = vec{Y: 1}
			}
			level := r.NormFloat64() / 2
			left := Portion{s.Volume, s.Center.Scale(s.Volume)}.Less(s.Below(up, level)).Less(s.Below(up.Neg(), -level))
			if math.Abs(left.Volume)+left.Moment.Len() > 1e-10 {
				t.Fatalf("solid %d, along %v at %v: %v is left", k, up, level, left)
			}
		}
	}
}

func TestSubmergedVolumesHaveTheirClosedForms(t *testing.T) {
	slant, _ := vec{X: 1, Y: 1}.Direction()
	corner, _ := vec{X: 1, Y: 1, Z: 1}.Direction()
	for name, c := range map[string]struct {
		got    Portion
		volume float64
		center vec
	}{
		"a corner of a cube": {NewBox(vec{X: 1, Y: 1, Z: 1}).Below(corner, -2*corner.X), 1.0 / 6, vec{X: -0.75, Y: -0.75, Z: -0.75}},
		"Archimedes's hoof":  {NewCylinder(1, 4, 0).Below(slant, -2*slant.Y), 2.0 / 3, vec{X: -3 * math.Pi / 16, Y: -2 + 3*math.Pi/32}},
		"half a ball":        {NewCapsule(vec{}, vec{}, 1).Below(slant, 0), 2 * math.Pi / 3, slant.Scale(-3.0 / 8)},
		"the tip of a cone":  {NewCone(1, 2).Below(vec{Y: -1}, 0), math.Pi / 12, vec{Y: 0.25}},
	} {
		if math.Abs(c.got.Volume-c.volume)+c.got.Moment.AddScaled(c.center, -c.volume).Len() > 1e-11 {
			t.Errorf("%s is %v, not %v at %v", name, c.got, c.volume, c.center)
		}
	}
}

// Cauchy's theorem: the mean shadow of a convex solid is a quarter of its area.
func TestTheMeanShadowIsAQuarterOfTheArea(t *testing.T) {
	const n = 20_000
	for k, s := range []*Solid{NewBox(vec{X: 1, Y: 0.5, Z: 2}), NewCapsule(vec{X: -1}, vec{Y: 1}, 0.5), NewCylinder(1, 1.5, 0), NewCone(1, 3)} {
		var mean float64
		for i := range n {
			y := (2*float64(i)+1)/n - 1
			sin, cos := math.Sincos(2 * math.Pi * math.Phi * float64(i))
			mean += s.Shadow(vec{X: cos * math.Sqrt(1-y*y), Y: y, Z: sin * math.Sqrt(1-y*y)}) / n
		}
		if math.Abs(4*mean/s.Area-1) > 1e-3 {
			t.Errorf("solid %d has a mean shadow of %v, and an area of %v", k, mean, s.Area)
		}
	}
}

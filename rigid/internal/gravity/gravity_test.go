package gravity

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// cloud places unit masses in random directions, at the radius that holds a random share of the mass.
func cloud(count int, radius func(share float64) float64) *Field {
	r, f := rand.New(rand.NewPCG(1, 0)), new(Field)
	for range count {
		direction, _ := geom.Vec{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()}.Direction()
		f.Masses = append(f.Masses, Mass{direction.Scale(radius(r.Float64())), 1})
	}
	return f
}

func plummer(share float64) float64 { return 1 / math.Sqrt(math.Pow(share, -2.0/3)-1) }

// plainPull is the sum that the tree is held against.
func plainPull(masses []Mass, at int) (pull Pull) {
	for i, m := range masses {
		if d := m.Position.Sub(masses[at].Position); i != at {
			pull.Accel, pull.Potential = pull.Accel.AddScaled(d, m.Mass/(d.Len()*d.Len2())), pull.Potential-m.Mass/d.Len()
		}
	}
	return pull
}

func TestFewMassesAreSummedExactly(t *testing.T) {
	f := cloud(ExactUpTo, plummer)
	f.Sum(0, 2)
	for i, got := range f.Pulls {
		if want := plainPull(f.Masses, i); got.Accel.Sub(want.Accel).Len() > 1e-12*want.Accel.Len() || math.Abs(got.Potential/want.Potential-1) > 1e-13 {
			t.Fatalf("the pull on mass %d is %v, want %v", i, got, want)
		}
	}
}

// With -v this prints the figures in docs/physics.md.
func TestTheTreesError(t *testing.T) {
	const count, sampled = 20000, 1000
	for name, radius := range map[string]func(float64) float64{"even ball": math.Cbrt, "Plummer sphere": plummer} {
		f := cloud(count, radius)
		f.Sum(0, 2)
		var misses []float64
		var potential, wantPotential float64
		for i, got := range f.Pulls[:sampled] {
			want := plainPull(f.Masses, i)
			misses = append(misses, got.Accel.Sub(want.Accel).Len()/want.Accel.Len())
			potential, wantPotential = potential+got.Potential, wantPotential+want.Potential
		}
		slices.Sort(misses)
		median, most, energy := misses[sampled/2], misses[sampled*99/100], math.Abs(potential/wantPotential-1)
		t.Logf("%s: acceleration %.2f%% at the median and %.2f%% at the 99th percentile; energy %.3f%%", name, 100*median, 100*most, 100*energy)
		if !(median < 0.005 && most < 0.02 && energy < 0.001) {
			t.Fail()
		}
	}
}

func TestTheTreeKeepsMomentumOnAnyThreads(t *testing.T) {
	f := cloud(3000, plummer)
	for i := range f.Masses {
		f.Masses[i].Mass = float64(1 + i%10)
	}
	f.Sum(0.01, 1)
	alone := slices.Clone(f.Pulls)
	if f.Sum(0.01, 3); !slices.Equal(f.Pulls, alone) {
		t.Error("three threads give other bits than one")
	}
	var net geom.Vec
	var total float64
	for i, pull := range f.Pulls {
		net, total = net.AddScaled(pull.Accel, f.Masses[i].Mass), total+pull.Accel.Len()*f.Masses[i].Mass
	}
	if !(net.Len() < 1e-14*total) {
		t.Errorf("forces of %v in all leave %v", total, net)
	}
}

func TestMassesAtOnePointDoNotPullEachOther(t *testing.T) {
	const count = 2 * ExactUpTo
	f := cloud(count, func(float64) float64 { return 0 })
	f.Masses = append(f.Masses, Mass{geom.Vec{X: 2}, 8})
	f.Sum(0, 1)
	if heap, lone := f.Pulls[0].Accel, f.Pulls[count].Accel; heap != (geom.Vec{X: 2}) || lone != (geom.Vec{X: -count / 4}) {
		t.Errorf("the pulls are %v and %v", heap, lone)
	}
}

func TestHighestRateIsThatOfTheQuickestOrbit(t *testing.T) {
	f := Field{Masses: []Mass{{geom.Vec{}, 100}, {geom.Vec{X: 10}, 1}, {geom.Vec{X: 12}, 3}}}
	if got := f.HighestRate2(0); got != 0.5 {
		t.Errorf("the square of the rate is %v, want (1 + 3)/2³", got)
	}
}

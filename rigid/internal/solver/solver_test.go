package solver

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

var up = vec{Y: 1}

// newSystem has the fixed world as body 0, and then solid spheres of radius 1.
func newSystem(masses ...float64) *System {
	s, bodies, tensors := new(System), []Body{{}}, []geom.Sym{{}}
	for _, mass := range masses {
		bodies = append(bodies, Body{InvMass: 1 / mass, InvInertia: 2.5 / mass})
		tensors = append(tensors, geom.Uniform(2.5/mass))
	}
	s.Reset(bodies, bodies[1:], 0)
	s.Tensors = tensors
	return s
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %.15g, want %.15g within %g", what, got, want, within)
	}
}

func TestEachRowOfAColumnStopsTheMassAboveIt(t *testing.T) {
	s := newSystem(3, 1, 2, 5)
	for k := range int32(4) {
		s.Bodies[k+1].Velocity = vec{Y: -1}
		s.Rows = append(s.Rows, Row{A: k + 1, B: k, Normal: up, RadiusA: 1})
	}
	s.Start()
	s.Solve(500)
	for k, above := range []float64{11, 8, 7, 5} {
		near(t, "the normal impulse", s.Rows[k].NormalImpulse, above, 1e-9)
	}
}

// A solid sphere that lands at speed 1 and slides at 7 rolls at 5, if μ is at least 2.
func TestFrictionEndsTheSlipOrReachesItsCone(t *testing.T) {
	for friction, want := range map[float64]float64{0: 7, 0.5: 6.5, 2.1: 5, 100: 5} {
		for _, lever := range []bool{false, true} {
			s, heading := newSystem(2), vec{X: 0.6, Z: 0.8}
			s.Bodies[1].Velocity = heading.Scale(7).Sub(up)
			row := Row{A: 1, Normal: up, RadiusA: 1, Friction: friction}
			if lever {
				s.Levers = []Lever{{Row: row, ArmA: up.Neg()}}
			} else {
				s.Rows = []Row{row}
			}
			s.Start()
			s.Solve(50)
			near(t, "the error in the velocity", s.Bodies[1].Velocity.Sub(heading.Scale(want)).Len(), 0, 1e-12)
		}
	}
}

// addTie adds an axis along up between two bodies, with the bounds of its impulse.
func addTie(s *System, a, b int32, low, high float64) *Axis {
	s.AddTie([]int32{a, b})
	axis := s.AddPointAxis(up, vec{}, vec{})
	axis.Low, axis.High = low, high
	return axis
}

func TestAChainIsSolvedInOneSweepWhateverItsMasses(t *testing.T) {
	s := newSystem(1, 1, 1, 1, 1e6)
	s.Bodies[5].Velocity = up.Neg()
	for k := range int32(5) {
		addTie(s, k+1, k, -geom.Never, geom.Never)
	}
	s.Start()
	s.Solve(1)
	for _, a := range s.Axes {
		near(t, "the link's impulse", a.Impulse, 1e6, 1e-3)
	}
}

func TestARopeNeverPushes(t *testing.T) {
	s := newSystem(1, 3)
	s.Bodies[1].Velocity, s.Bodies[2].Velocity = up.Scale(8), vec{}
	addTie(s, 1, 0, 0, geom.Never)
	addTie(s, 2, 1, 0, geom.Never)
	s.Start()
	s.Solve(20)
	near(t, "the slack rope's impulse", s.Axes[0].Impulse, 0, 0)
	near(t, "the speed that both share", s.Bodies[2].Velocity.Y, 2, 1e-12)
}

func TestTheWeakerOfTwoMotorsGivesWayAtOnce(t *testing.T) {
	s := newSystem(1)
	addTie(s, 1, 0, -1e6, 1e6).Speed = -1
	addTie(s, 1, 0, -2e6, 2e6).Speed = 1
	s.Start()
	s.Solve(2)
	near(t, "the speed", s.Bodies[1].Velocity.Y, 1, 1e-9)
	near(t, "the weaker's impulse", s.Axes[0].Impulse, -1e6, 0)
}

func TestRedundantAxesShareTheirLoad(t *testing.T) {
	s := newSystem(6)
	s.Bodies[1].Velocity = up.Neg()
	for range 3 {
		addTie(s, 1, 0, -geom.Never, geom.Never)
	}
	s.Start()
	s.Solve(2)
	s.ShareLoads()
	for _, a := range s.Axes {
		near(t, "each one's impulse", a.Impulse, 2, 1e-6)
	}
}

// Whatever a tree's shape, each tie costs the same. A ring costs a little more.
func TestEliminationTakesLinearTime(t *testing.T) {
	for name, parent := range map[string]func(k int32) int32{
		"chain": func(k int32) int32 { return k },
		"star":  func(k int32) int32 { return min(k, 1) },
		"tree":  func(k int32) int32 { return (k + 1) / 2 },
	} {
		s := newSystem(slices.Repeat([]float64{1}, 3000)...)
		for _, k := range rand.New(rand.NewPCG(1, 0)).Perm(3000) {
			addTie(s, int32(k)+1, parent(int32(k)), -geom.Never, geom.Never)
		}
		s.Start()
		near(t, "the cost for each tie of a "+name, s.direct.cost/3000, 216, 1)
	}
}

// Legs of three bodies each hang between two hubs.
func TestEliminationTakesAWalkersLegsOneByOne(t *testing.T) {
	s := newSystem(slices.Repeat([]float64{1}, 2+3*40)...)
	addTie(s, 1, 2, 0, 1)
	for leg := int32(3); leg < 3+3*40; leg += 3 {
		for _, ends := range [][2]int32{{leg, 1}, {leg + 1, 1}, {leg + 2, leg + 1}, {leg, 2}, {leg + 2, 2}, {leg + 2, leg}} {
			addTie(s, ends[0], ends[1], 0, 1)
		}
	}
	s.Start()
	near(t, "the widest front", float64(slices.MaxFunc(s.direct.steps, func(a, b step) int { return int(a.stay - b.stay) }).stay), 4, 1)
}

func TestASplitImpulsePartsBodiesAboutTheirCentreOfMass(t *testing.T) {
	s := newSystem(1, 3)
	s.Bodies[1].Velocity = vec{X: 5}
	s.Rows = []Row{{A: 1, B: 2, Normal: up, RadiusA: 1, RadiusB: 1, Friction: 1}}
	s.Start()
	s.Solve(4)
	s.Rows[0].Speed = 4
	Iterate(s, SplitImpulse, 4, geom.Never)
	near(t, "the error in the light body's drift", s.Bodies[1].Velocity.Sub(up.Scale(3)).Len(), 0, 1e-12)
	near(t, "the error in the heavy body's", s.Bodies[2].Velocity.Add(up).Len(), 0, 1e-12)
}

// At the solution no row closes, none that parts bears a load, and momentum is kept.
func TestRandomRowsEndComplementary(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 0))
		random := func() vec { return vec{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()} }
		masses := make([]float64, 20)
		for k := range masses {
			masses[k] = 1 + 9*r.Float64()
		}
		s := newSystem(masses...)
		momentum := func() (sum vec) {
			for k, mass := range masses {
				sum = sum.AddScaled(s.Own[k].Velocity, mass)
			}
			return sum
		}
		for k := range s.Own {
			s.Own[k].Velocity = random()
		}
		for range 40 {
			a := r.Int32N(20)
			normal, _ := random().Direction()
			s.Rows = append(s.Rows, Row{A: 1 + a, B: 1 + (a+1+r.Int32N(19))%20, Normal: normal, RadiusA: 1, RadiusB: 1})
		}
		before := momentum()
		s.Start()
		s.Solve(2000)
		near(t, "the change of momentum", momentum().Sub(before).Len(), 0, 1e-10)
		for k, row := range s.Rows {
			near(t, "the lesser of the impulse and the parting speed", min(row.NormalImpulse, s.NormalSpeed(RowID(k))), 0, 1e-8)
		}
	}
}

// A body between a floor and a press that closes on it has no answer, and its impulses grow with every sweep.
func TestRowsThatContradictEachOtherStall(t *testing.T) {
	s := newSystem(1)
	s.Rows = []Row{{A: 1, Normal: up, RadiusA: 1}, {A: 1, Normal: up.Neg(), RadiusA: 1, Speed: 1}}
	s.Start()
	near(t, "the sweeps taken", float64(s.Solve(1_000_000)), stallSweeps, 10)
}

func TestASplitImpulsePullsByAtMostWhatItsRowBore(t *testing.T) {
	for bore, drift := range map[float64]float64{0: 0, 1: -1, 9: -4} {
		s := newSystem(1)
		s.Rows = []Row{{A: 1, Normal: up, RadiusA: 1}}
		s.Start()
		s.Solve(4)
		s.Rows[0].Speed, s.Rows[0].NormalImpulse = -4, bore
		Iterate(s, SplitImpulse, 4, geom.Never)
		near(t, "the drift", s.Bodies[1].Velocity.Y, drift, 1e-12)
	}
}

// Two rods from the fixed world close a loop, which is sound unless they are nearly in line.
func TestASoundLoopOfLinksIsSolvedInOnePass(t *testing.T) {
	for angle, sound := range map[float64]bool{1: true, 0.01: false} {
		s, ways := newSystem(2), [...]vec{up, {X: math.Sin(angle), Y: math.Cos(angle)}}
		s.Bodies[1].Velocity = vec{X: 1, Y: 2, Z: 3}
		for _, way := range ways {
			s.AddTie([]int32{1, 0})
			s.AddPointAxis(way, vec{}, vec{}).Lock()
		}
		s.Start()
		if passes := s.SolveTies(9); (passes == 1) != sound {
			t.Errorf("at %v rad it takes %d passes", angle, passes)
		}
		near(t, "the speed that is left across Z", s.Bodies[1].Velocity.Sub(vec{Z: 3}).Len(), 0, 1e-12)
	}
}

// A floor and two slopes that all but agree, as those under a ball at rest do.
func TestRowsThatDisagreeByNextToNothingStallSoon(t *testing.T) {
	s := newSystem(1)
	s.Bodies[1].Velocity = up.Neg()
	for _, normal := range []vec{{X: 0.6, Y: 0.8}, {X: -0.6, Y: 0.8}, up} {
		s.Rows = append(s.Rows, Row{A: 1, Normal: normal, RadiusA: 1})
	}
	s.Rows[2].Speed = 1e-10
	s.Start()
	near(t, "the sweeps taken", float64(s.Solve(1000)), 20, 15)
	near(t, "the speed", s.Bodies[1].Velocity.Len(), 0, 1e-9)
}

func TestTheBandAndTheFrontsAgree(t *testing.T) {
	for seed := range uint64(20) {
		var impulses [2][]Axis
		for fronts := range impulses {
			r, s := rand.New(rand.NewPCG(seed, 0)), newSystem(1, 30, 0.1, 2, 5, 1)
			anyWay := func() vec { return vec{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()} }
			for k := range int32(8) { // a tree, and two ties that close loops
				a := 1 + k%6
				s.Bodies[a].Velocity = anyWay()
				s.AddTie([]int32{a, r.Int32N(a)})
				for range 1 + r.IntN(3) {
					s.AddPointAxis(anyWay(), anyWay(), anyWay()).Lock()
				}
			}
			s.Start()
			s.direct.bandCost = s.direct.cost * float64(fronts)
			s.SolveTies(4)
			if s.direct.banded != (fronts == 0) {
				t.Fatalf("seed %d was not solved as asked", seed)
			}
			impulses[fronts] = s.Axes
		}
		for k, a := range impulses[0] {
			near(t, "the impulse", a.Impulse, impulses[1][k].Impulse, 1e-10)
		}
	}
}

func TestASheetIsANarrowBandInWhateverOrderItsTiesCome(t *testing.T) {
	const side = 12
	s := newSystem(slices.Repeat([]float64{1}, side*side)...)
	for _, n := range rand.New(rand.NewPCG(1, 0)).Perm(side * side) {
		i := int32(n) + 1
		addTie(s, i, max(i-side, 0), -geom.Never, geom.Never)
		if n%side > 0 {
			addTie(s, i, i-1, -geom.Never, geom.Never)
		}
	}
	s.Start()
	const width = 3 * side
	if most := float64(len(s.Axes)) * width * (width + 24) / 2; s.direct.bandCost > most {
		t.Errorf("it costs %g, want at most %g", s.direct.bandCost, most)
	}
}

func TestAxesThatGiveShareTheirLoadByTheirStiffness(t *testing.T) {
	for fronts := range 2 {
		s := newSystem(1)
		s.Bodies[1].Velocity, s.Soft = up.Neg(), true
		addTie(s, 1, 0, -geom.Never, geom.Never).Give = 1
		addTie(s, 1, 0, -geom.Never, geom.Never).Give = 0.5
		s.Start()
		s.direct.bandCost = s.direct.cost * float64(fronts)
		s.SolveTies(1)
		near(t, "the speed", s.Bodies[1].Velocity.Y, -0.25, 1e-12)
		near(t, "the stiffer one's impulse", s.Axes[1].Impulse, 0.5, 1e-12)
	}
}

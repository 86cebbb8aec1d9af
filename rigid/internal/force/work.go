package force

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/ledger"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// tally gathers the work of the forces that have no potential in the world's energy. Each time that
// the forces are summed, they count with the weight that the integrator gives them.
type tally struct {
	starts  []body.Pose // by rank
	applied []wrench    // by rank: the mean
	latest  []wrench    // the last sum of them
	drag    []ledger.Work
	springs ledger.Work // the last sum of the power of their dampers, and of obstacles that carry them
	power   ledger.Work
}

func (s *Stage) openTally() {
	t := &s.tally
	store.Resize(&t.starts, len(s.forced))
	for k, i := range s.forced {
		s.Bodies.FillPoseNow(&t.starts[k], i)
	}
	s.clearTally()
}

func (s *Stage) clearTally() {
	store.Resize(&s.tally.applied, len(s.forced))
	clear(s.tally.applied)
	s.tally.power = ledger.Work{}
}

// countApplied counts the applied forces of the last sum.
func (s *Stage) countApplied(weight float64) {
	t := &s.tally
	for k := range t.latest {
		f, mean := &t.latest[k], &t.applied[k]
		mean.force, mean.torque = mean.force.AddScaled(f.force, weight), mean.torque.AddScaled(f.torque, weight)
	}
}

// countPower counts the drag and the dampers of the last sum. Stiff drag is soon over, so for it
// some weight moves from the start of the substep to the end: lean is −1 at one and 1 at the other.
func (s *Stage) countPower(weight, lean float64) {
	t := &s.tally
	t.power.Add(&t.springs, weight)
	for k := range t.drag {
		share := 1.0
		if len(s.damped) > 0 {
			z := s.damped[k].linear.rate * s.Clock.Length
			share += lean * z / (1 + z)
		}
		t.power.Add(&t.drag[k], weight*share)
	}
}

// book books the substep's work, once the bodies are at its end.
func (s *Stage) book() {
	t, h := &s.tally, s.Clock.Length
	s.Work.Add(&t.power, h)
	for k, i := range s.forced {
		if f := &t.applied[k]; *f != (wrench{}) || len(s.Fluids) > 0 {
			var end body.Pose
			start := &t.starts[k]
			s.Bodies.FillPoseNow(&end, i)
			s.Work.Supplied += f.force.Dot(end.Position.Sub(start.Position)) + f.torque.Dot(start.Spin.Add(end.Spin))*h/2 + s.buoyantWork(i, start, &end)
		}
	}
}

// buoyantWork returns what buoyancy does to body i between two poses. Along Y, in which the fluids
// are layered, that is exact.
func (s *Stage) buoyantWork(i int32, start, end *body.Pose) (work float64) {
	b := s.Bodies
	for part := int32(0); len(s.Fluids) > 0 && part < b.PartCount(i); part++ {
		if s.isSolid(i, part) {
			from, to := s.afloatIn(start, i, part), s.afloatIn(end, i, part)
			work += s.buoyantWorkOnSolid(&from, &to)
			continue
		}
		from, r := b.PartOf(i, part, start)
		to, _ := b.PartOf(i, part, end)
		from, to = from.Add(start.Position), to.Add(end.Position)
		shift := to.Sub(from)
		for n := range s.Fluids {
			f := &s.Fluids[n]
			within := shift.Scale((shareBetween(f.Bottom, f.Top, from.Y, r) + shareBetween(f.Bottom, f.Top, to.Y, r)) / 2)
			within.Y = riseBelow(f.Top, from.Y, to.Y, r) - riseBelow(f.Bottom, from.Y, to.Y, r)
			work -= f.Density * 4 / 3 * math.Pi * r * r * r * b.Gravity.Dot(within)
		}
	}
	return work
}

// riseBelow integrates the share of a sphere that is below a level, over the height of its centre.
// Over a depth of d radii, d²(3 − d)/4 sums to d³(4 − d)/16.
func riseBelow(level, from, to, radius float64) float64 {
	cap := func(height float64) float64 {
		d := geom.Larger(0, geom.Smaller((level-height)/radius+1, 2))
		return radius * d * d * d * (4 - d) / 16
	}
	if math.IsInf(level, -1) {
		return 0
	}
	return geom.Smaller(to, level-radius) - geom.Smaller(from, level-radius) + cap(from) - cap(to)
}

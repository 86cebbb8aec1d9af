package hold

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/ledger"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// A precise solve gives the ties their impulses along the geometry at the middle of the substep, such that
// the mean of the velocities before and after meets that geometry. So they do no work, and the one solve is
// enough even where a linkage passes a singular position. What is left of their speeds at the end, which is
// of second order, is then projected out, and the repair closes what is left of their gaps. simpson.go refines this.

// equateLater equates the ties in their bodies' middle or end poses, which are at this time.
func (s *islandSolver) equateLater(pose func(*course) *body.Pose, time float64) {
	s.later.Clear()
	for n := range s.placedTies {
		t := &s.placedTies[n]
		poses := s.later.Poses(len(t.sides))
		for k, side := range t.sides {
			if side.Body >= 0 {
				poses[k] = *pose(&s.courses[t.slots[k]])
			} else { // what its velocity adds is kept apart
				s.Joints.FillPose(&poses[k], side, time)
				poses[k].Velocity, poses[k].Spin = vec{}, vec{}
			}
		}
		s.Joints.Equate(&s.later, t.id, time)
	}
}

// addMiddleTies adds the ties at the middle geometry.
func (s *islandSolver) addMiddleTies() {
	for k, i := range s.bodies {
		its := &s.courses[k+1]
		its.middle.Spin = s.members[k+1].spin
		if s.Bodies.Is(i, body.Forced) {
			its.middle.Spin = s.Bodies.AngularVelocity(i, its.halfway, s.Bodies.Spin[i].Momentum)
		}
	}
	s.bendMiddles()
	s.equateLater(middleOf, s.now+s.reach()/2)
	s.addAxes(&s.later, s.dt)
	for n := range s.placedTies {
		t := &s.placedTies[n]
		s.bound(t, !s.grouped)
		if s.Forces.Method.Textbook() { // too long a step keeps the ends true and the energy, and shows only here
			t.duty.NoteStretch(t.duty.Off(s.later.List[t.axes.First:t.axes.End]))
		}
		for k := t.axes.First; k < t.axes.End; k++ {
			q, its := &s.first.List[k], &s.aims[k]
			// A gap changes by the mean of the two speeds, and may close. A bounce on a stop that would
			// be over within the substep is the last.
			if q.Role == joint.Stop && (q.Error > stopGap*q.Size || s.Joints.IsRope(t.id)) {
				its.end = geom.Smaller(0, -q.Speed-2*geom.Larger(q.Error, 0)/s.dt)
			}
			its.carried = (s.carried(t, &s.later, k, s.now) + s.carried(t, &s.later, k, s.now+s.dt)) / 2
			its.offset = s.later.List[k].Speed + 2*its.carried - its.start - s.unloaded(t, k)
			s.system.Axes[k].Speed = its.end - its.offset
		}
	}
}

// closeTies projects the bodies' end velocities on to the ties as they are at the end, and aims the
// repair at their gaps there.
func (s *islandSolver) closeTies() {
	s.keepYields(false)
	s.keepTies(&s.later)
	e := &s.first
	if !s.frozen {
		s.project()
		e = &s.later
	}
	if !s.frozen && !s.leading { // the paths then end a little elsewhere
		s.plotEnds()
		s.aimAtEnd()
		s.equateLater(endOf, s.now+s.dt)
	}
	if s.frozen || len(s.pinned) > 0 { // or the projection's axes serve again
		s.pinForRepair(e)
	}
	s.holdIdleStops()
	s.aimTieRepair(e)
}

// flickWeight allows for ties that a drift across them brings nearly into line, where a small gap takes much work to close.
const flickWeight = 30

// noteRepair notes the energy that the next substep may lose, however short it is, since the repair is linear. The gaps that it
// leaves go as the square of the angle by which it turns the ties. Both those and the speeds that it leaves are large where a light
// body flicks between heavy ones.
func (s *islandSolver) noteRepair() {
	size, power := geom.Never, 0.0
	for n := range s.placedTies {
		t := &s.placedTies[n]
		size, power = geom.Smaller(size, s.first.List[t.axes.First].Size), power+s.strayPower(t)
	}
	var rate2, twice float64
	for k, i := range s.bodies {
		rate2 = geom.Larger(rate2, geom.Larger(flickWeight*s.Bodies.DriftOf(i).Len2()/(size*size), s.Bodies.DriftSpinOf(i).Len2()))
		twice += s.courses[k+1].end.Velocity.Len2() * s.Bodies.Label[i].Mass
	}
	s.found.Misfit = max(s.found.Misfit, rate2*s.dt*s.dt*twice/2, power*s.dt)
}

// strayPower returns that of a tie's forces, at the speeds that the repair leaves it with. A Jacobian's change over the drift,
// times the velocity, is about its change over the substep, times the drift.
func (s *islandSolver) strayPower(t *placedTie) (power float64) {
	for k := t.axes.First; k < t.axes.End; k++ {
		first, last, speed := t.termsOf(&s.first, k), t.termsOf(&s.later, k), 0.0
		for place, side := range t.sides {
			if side.Body >= 0 {
				drift, spin := s.Bodies.DriftOf(side.Body), s.Bodies.DriftSpinOf(side.Body)
				speed += last[place].Power(drift, spin) - first[place].Power(drift, spin)
			}
		}
		power += math.Abs(speed * t.duty.Forces[s.first.List[k].Slot])
	}
	return power
}

func startOf(c *course) *body.Pose  { return &c.start }
func middleOf(c *course) *body.Pose { return &c.middle }
func endOf(c *course) *body.Pose    { return &c.end }

func (s *islandSolver) project() {
	for k, i := range s.bodies {
		s.findTensor(k+1, i, s.courses[k+1].end.Orientation)
	}
	s.equateLater(endOf, s.now+s.dt)
	s.pinAxes(&s.later)
	s.pinContacts()
	s.system.StartTies()
	s.kickForGaps()
	for n := range s.placedTies {
		t := &s.placedTies[n]
		for k := t.axes.First; k < t.axes.End; k++ {
			its := &s.aims[k]
			its.carried = s.carried(t, &s.later, k, s.now+s.dt)
			its.start, its.offset, s.system.Axes[k].Speed = its.end, its.carried-its.yielding[1], its.end-its.carried+its.yielding[1]
			its.yielding[0] = its.yielding[1]
		}
	}
	s.solveTies()
	for n := range s.placedTies {
		t := &s.placedTies[n]
		work, _ := s.workOf(t)
		t.first.Add(&work, 1)
		t.last.Add(&work, 1)
	}
	s.foresee()
	s.keepPulls(&s.later, 1)
	s.keepTieLoads(&s.later, 1)
	s.creditContacts()
	for k, i := range s.bodies {
		b, its := &s.system.Own[k], &s.courses[k+1]
		its.given = its.given.Add(s.Bodies.AngularMomentum(i, its.end.Orientation, b.Spin.Sub(its.end.Spin)))
		if !s.leading {
			b.Spin = s.members[k+1].spin.Add(s.Bodies.AngularVelocity(i, its.halfway, its.given))
		}
	}
}

// heldWays returns the ways in which row k holds its pair at the end: along its normal, and if it sticks
// across it too.
func (s *islandSolver) heldWays(k int32, ways *[3]vec) (*touch.Touch, []vec) {
	t, r := &s.ends[k], s.system.Row(s.placed[k].id)
	if s.placed[k].flat {
		t = &s.starts[k]
	}
	ways[0] = t.Normal
	if r.Slipping() {
		return t, ways[:1]
	}
	ways[1], ways[2] = t.Normal.Tangents()
	return t, ways[:]
}

// contactMisfit is the least misfit of ties with contacts. Those that all but wedge a body would need great impulses.
const contactMisfit = 1e-3

// pinContacts has the projection keep the speeds of the tied bodies' loaded contacts. A light link would
// otherwise be pushed into the heavy load that it bears.
func (s *islandSolver) pinContacts() {
	s.pinned = s.pinned[:0]
	var spare [3]vec
	for k, row := range s.rows {
		r := s.system.Row(s.placed[k].id)
		if r.NormalImpulse == 0 || !s.Bodies.StateOfBoth(row.A, row.B).Any(body.Linked) {
			continue
		}
		s.pinned = append(s.pinned, int32(k))
		s.system.AddTie([]int32{r.A, r.B})
		t, ways := s.heldWays(int32(k), &spare)
		for _, way := range ways {
			s.system.AddPointAxis(way, t.ArmA, t.ArmB).Lock()
		}
		s.system.Misfit = max(s.system.Misfit, math.Abs(s.placed[k].endGap)/t.Size, contactMisfit)
	}
}

// creditContacts adds to the pinned rows the impulses that they have had.
func (s *islandSolver) creditContacts() {
	var spare [3]vec
	axes := s.system.Axes[len(s.aims):]
	for _, k := range s.pinned {
		r := s.system.Row(s.placed[k].id)
		_, ways := s.heldWays(k, &spare)
		s.members[r.A].hold(s.rows[k]) // even if it is left with no force, or they would lose what its friction gave
		s.members[r.B].hold(s.rows[k])
		r.NormalImpulse = max(r.NormalImpulse+axes[0].Impulse, 0)
		if len(ways) == 1 && r.NormalImpulse > 0 { // it still slips
			r.Friction = min(r.Friction, r.FrictionImpulse.Len()/r.NormalImpulse)
		}
		for n := 1; n < len(ways); n++ {
			r.FrictionImpulse = r.FrictionImpulse.AddScaled(ways[n], axes[n].Impulse)
		}
		axes = axes[len(ways):]
	}
}

// kickForGaps gives the system the bodies' end velocities, with the impulses added that would have closed
// the ties' gaps had they been given at the start. The projection takes back all of those but what the
// geometry has turned by. Without that rest, closing the gaps would change angular momentum. A soft projection
// would not take them back, so soft ties go without.
func (s *islandSolver) kickForGaps() {
	s.system.StopBodies()
	s.aimTieRepair(&s.later)
	kicks := s.sum > 0 && !s.soft
	s.sum = 0
	if kicks {
		s.solveTies()
		if s.hasLocked(0) {
			s.becomeSoft()
		}
	}
	for k := range s.system.Own {
		b, end := &s.system.Own[k], &s.courses[k+1].end
		b.Velocity, b.Spin = end.Velocity, end.Spin
	}
	for k := len(s.aims); k < len(s.system.Axes); k++ {
		a := &s.system.Axes[k]
		a.Speed, a.Impulse = s.system.AxisSpeed(a), 0
	}
	if !kicks && !s.leading {
		return
	}
	s.keepPulls(&s.first, 1)
	s.keepTieLoads(&s.first, 1)
	for n := range s.placedTies {
		t := &s.placedTies[n]
		for k := t.axes.First; k < t.axes.End; k++ {
			a, terms := &s.system.Axes[k], t.termsOf(&s.first, k)
			for place, slot := range t.slots {
				s.system.Push(slot, &terms[place], a.Impulse-s.aims[k].lead)
			}
			s.system.PushAxis(a, s.aims[k].lead)
			work := ledger.Work{Supplied: -a.Impulse * s.carried(t, &s.first, k, s.now)}
			t.book(&work, s.first.List[k].Role, a.Impulse*s.aims[k].end)
			t.first.Add(&work, 1)
			t.last.Add(&work, 1)
			s.aims[k].kick, a.Impulse = a.Impulse, 0
		}
	}
}

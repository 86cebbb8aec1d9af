package hold

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/ledger"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// Borne is the mean force of a body's lasting contacts over the step so far.
type Borne struct{ Normal, Friction vec }

// plan is what a precise solve has booked for a body, as rates. An impact can cut its path short,
// and the rest is then refunded.
type plan struct {
	Borne
	power, growth ledger.Work // of the rows that it owns: at the end, and how fast it grows
	substep       uint32      // 1 more than the one that it is for
}

// Borne returns the mean forces on body i over the last step.
func (s *Stage) Borne(i int32) Borne {
	if int(i) >= len(s.borne) {
		return Borne{}
	}
	return s.borne[i]
}

// meanWeight is what an impulse adds to a mean over the step, as far as the end of this substep.
func (s *Stage) meanWeight() float64 { return 1 / (s.Clock.Elapsed + s.Clock.Length) }

// dilute makes room in the means for this substep. A sleeper's forces go on as they were.
func (s *Stage) dilute(anyRows bool) {
	b, kept := s.Bodies, s.Clock.Elapsed*s.meanWeight()
	if !anyRows && !b.AnyAsleep && kept == 0 {
		s.borne = s.borne[:0]
	} else if anyRows {
		s.makeRoom()
	}
	states := b.States()
	for i := range s.borne {
		if f := &s.borne[i]; !states.Of(int32(i)).Any(body.Asleep) {
			f.Normal, f.Friction = f.Normal.Scale(kept), f.Friction.Scale(kept)
		}
	}
	s.dilutePulls()
}

// makeRoom gives every body its means and a place for its plan.
func (s *Stage) makeRoom() {
	had := len(s.borne)
	store.Resize(&s.borne, int(s.Bodies.Len()))
	clear(s.borne[had:])
	store.Resize(&s.plans, len(s.borne))
}

func (f *Borne) add(other *Borne, factor float64) {
	f.Normal, f.Friction = f.Normal.AddScaled(other.Normal, factor), f.Friction.AddScaled(other.Friction, factor)
}

// refund takes back what was booked for the rest of the substep for a group, which is to be solved again.
func (s *Stage) refund(group []int32, now float64) {
	left := s.Clock.Length - now
	for _, i := range group {
		if int(i) >= len(s.plans) || s.plans[i].substep != s.Clock.Substeps+1 {
			continue
		}
		p := &s.plans[i]
		s.Work.Add(&p.power, -left)
		s.Work.Add(&p.growth, left*left/2)
		s.borne[i].add(&p.Borne, -left*s.meanWeight())
		p.substep = 0
	}
	s.refundPulls(group, left)
}

// Rouse readies the means of a sleeper that an impact is about to wake.
func (s *Stage) Rouse(i int32) {
	s.makeRoom()
	s.plans[i] = plan{Borne: s.borne[i], substep: s.Clock.Substeps + 1}
}

// findImpulses fills in what its contacts gave the kth body, and adds that to its means.
func (s *islandSolver) findImpulses(given *Borne, k int) {
	m, b := &s.members[s.firstSlot+k], &s.system.Own[k]
	given.Normal, given.Friction = m.normal, b.Velocity.Sub(m.velocity).Scale(1/b.InvMass).Sub(m.normal).Sub(m.pulled.sum())
	s.borne[s.bodies[k]].add(given, s.meanWeight())
}

// absorbs reports whether a row may take energy from a pair that closes. One on an elastic surface should
// not, and leaves its loss to be seen as error.
func (s *Stage) absorbs(row *touch.Row) bool {
	var spare touch.Surface
	return !s.Pairs.SurfaceOf(&row.Pair, &spare).Lossless()
}

// tieAbsorbs is absorbs for a constraint in a crowd.
func (s *islandSolver) tieAbsorbs(id int32) bool {
	return s.isJerked(id) || s.Joints.DutyOf(id).Stopped != 0
}

// bookParabolas books a precise solve. Each row's power is its force times the velocity of its
// pair, and changes evenly from the start to the end.
func (s *islandSolver) bookParabolas() {
	perSecond := 1 / s.dt
	for k, i := range s.bodies {
		var given Borne
		s.findImpulses(&given, k)
		p := &s.plans[i]
		p.Borne, p.power, p.growth, p.substep = Borne{}, ledger.Work{}, ledger.Work{}, s.Clock.Substeps+1
		p.add(&given, perSecond)
	}
	for k, row := range s.rows {
		placed := &s.placed[k]
		r := s.system.Row(placed.id)
		if !r.Acts() {
			continue
		}
		a, b, start, end := &s.courses[r.A], &s.courses[r.B], &s.starts[k], &s.ends[k]
		if placed.flat {
			end.Normal, end.Velocity = r.Normal, s.velocityOf(placed.id)
		}
		var first, last ledger.Work
		if !placed.stuck || !row.Sticking { // static friction does no work, and any that it seems to is error
			first.Friction = -r.FrictionImpulse.Dot(start.Velocity.Across(start.Normal))
			last.Friction = -r.FrictionImpulse.Dot(end.Velocity.Across(end.Normal))
		}
		if before, after := r.NormalImpulse*start.Approach(), r.NormalImpulse*end.Approach(); before+after > 0 && !placed.settled && s.absorbs(row) {
			first.Impacts, last.Impacts = before, after
		}
		if placed.twist >= 0 {
			twist := &s.system.Twists[placed.twist]
			first.Friction -= twist.Impulse.Dot(a.start.Spin.Sub(b.start.Spin).Sub(twist.Spin))
			last.Friction -= twist.Impulse.Dot(a.end.Spin.Sub(b.end.Spin).Sub(twist.Spin))
		}
		if s.Pairs.IsDriven(&row.Pair) {
			normal, friction := s.drivenWork(k, start.ArmB.Add(end.ArmB).Scale(0.5))
			first.Supplied, last.Supplied = normal+friction, normal+friction
		}
		s.bookPower(row.A, &first, &last)
	}
	for n := range s.placedTies {
		t := &s.placedTies[n]
		s.bookPower(t.sides[0].Body, &t.first, &t.last)
	}
}

// anyLands reports whether a precise solve stops a pair that closes, at a loss.
func (s *islandSolver) anyLands() bool {
	for k, row := range s.rows {
		if row.Force > 0 && s.starts[k].Approach() > 0 && s.placed[k].endGap < 0 && !s.placed[k].settled && s.absorbs(row) {
			return true
		}
	}
	return false
}

// bookLanding corrects the loss of such a solve. It was booked as if the pair sank while an even force stopped it.
// The repair keeps it from sinking, so the forces' work over that depth was never done, and never lost.
func (s *islandSolver) bookLanding() {
	for _, i := range s.bodies {
		torque, _ := s.Bodies.TorquesOn(i)
		power := s.Forces.FreeAccel(i).Dot(s.Bodies.DriftOf(i))*s.Bodies.Label[i].Mass + torque.Dot(s.Bodies.DriftSpinOf(i))
		first := ledger.Work{Impacts: power * s.dt}
		last := first
		s.bookPower(i, &first, &last)
	}
}

// bookPower books to body i's plan a power that goes evenly from first to last, each times dt.
func (s *islandSolver) bookPower(i int32, first, last *ledger.Work) {
	perSecond, p := 1/s.dt, &s.plans[i]
	s.work.Add(first, 0.5)
	s.work.Add(last, 0.5)
	p.power.Add(last, perSecond)
	last.Add(first, -1)
	p.growth.Add(last, perSecond*perSecond)
}

// drivenWork returns what an obstacle does through row k, by its normal impulse and by its friction.
// arm is that of the contact in the middle of the solve.
func (s *islandSolver) drivenWork(k int, arm vec) (normal, friction float64) {
	placed := &s.placed[k]
	r, o := s.system.Row(placed.id), &s.Obstacles.All[s.rows[k].Source]
	velocity := o.MeanVelocity(s.Clock.Time+s.now, s.dt).Add(o.Spin.Cross(arm))
	normal, friction = r.NormalImpulse*r.Normal.Dot(velocity), r.FrictionImpulse.Dot(velocity)
	if placed.twist >= 0 {
		friction += s.system.Twists[placed.twist].Impulse.Dot(o.Spin)
	}
	return normal, friction
}

// bookStraightRow books what the sums over a crowd's bodies cannot tell: the work of an obstacle,
// and the turning that a normal impulse gives off centre.
func (s *islandSolver) bookStraightRow(k int) {
	row, placed := s.rows[k], &s.placed[k]
	if s.Pairs.IsDriven(&row.Pair) {
		var e touch.Encounter
		s.Pairs.Observe(&e, &row.Pair, s.now)
		normal, friction := s.drivenWork(k, e.ArmB.AddScaled(e.A.Velocity.Sub(e.B.Velocity), s.dt/2))
		s.work.Add(&ledger.Work{Supplied: normal + friction, Impacts: normal, Friction: friction}, 1)
	}
	if placed.id < 0 {
		l := &s.system.Levers[^placed.id]
		turning := l.NormalImpulse * l.Normal.Dot(s.meanSpin(row.A, l.A).Cross(l.ArmA).Sub(s.meanSpin(row.B, l.B).Cross(l.ArmB)))
		s.work.Impacts, s.work.Friction = s.work.Impacts-turning, s.work.Friction+turning
	}
}

// meanSpin returns the mean of body i's angular velocity before and after a straight solve.
func (s *islandSolver) meanSpin(i, slot int32) vec {
	if slot == s.system.Ground {
		return vec{}
	}
	return s.startSpin(i, slot).Add(s.system.Bodies[slot].Spin).Scale(0.5)
}

// startSpin returns the first of those.
func (s *islandSolver) startSpin(i, slot int32) vec {
	if s.Bodies.Is(i, body.Forced) {
		return s.Bodies.AngularVelocity(i, s.members[slot].orientation, s.Bodies.Spin[i].Momentum)
	}
	return s.members[slot].spin
}

// meanVelocity is meanSpin for the velocity of a body of the island.
func (s *islandSolver) meanVelocity(i, slot int32) vec {
	return s.Bodies.Motion[i].Velocity.Sub(s.Bodies.DriftOf(i)).Add(s.system.Bodies[slot].Velocity).Scale(0.5)
}

// bookStraightBody books the work of the kth body's impulses, at its mean velocity. It must not have
// been given them yet.
func (s *islandSolver) bookStraightBody(k int, given *Borne, momentum vec) {
	i, slot := s.bodies[k], int32(s.firstSlot+k)
	velocity := s.meanVelocity(i, slot)
	s.work.Impacts -= given.Normal.Add(s.members[slot].pulled.sum()).Dot(velocity)
	s.work.Friction -= given.Friction.Dot(velocity) + momentum.Dot(s.meanSpin(i, slot))
}

// bookBlow corrects that for a body that loses more speed than its forces give it in a substep. The
// blow is over at once, so the part of the impulse that bears those forces acts at the new velocity.
func (s *islandSolver) bookBlow(k int) {
	b, before := &s.system.Own[k], s.Bodies.Motion[s.bodies[k]].Velocity
	free := s.members[s.firstSlot+k].velocity.Sub(before)
	if along := free.Dot(b.Velocity.Sub(before)); along < -free.Len2() {
		s.work.Impacts += along / b.InvMass / 2
	}
}

// takeWork returns what the parts of a straight solve have booked.
func (p *partition) takeWork() (sum ledger.Work) {
	absorbs := false
	for _, s := range p.all {
		sum.Add(&s.work, 1)
		s.work, absorbs = ledger.Work{}, absorbs || slices.ContainsFunc(s.rows, s.absorbs) || slices.ContainsFunc(s.ties, s.tieAbsorbs)
	}
	if !absorbs {
		sum.Impacts = 0
	}
	return sum
}

// Reorder follows the bodies, which must still have their old indices, to their new ones.
func (s *Stage) Reorder(o *store.Order) {
	if len(s.borne) > 0 {
		s.makeRoom()
		store.Permute(&s.borne, o)
	}
	if len(s.pulls) > 0 {
		s.makeRoomForPulls()
		store.Permute(&s.pulls, o)
	}
}

// CopyFrom makes s a copy of from.
func (s *Stage) CopyFrom(from *Stage) {
	store.CopyInto(&s.borne, from.borne)
	store.CopyInto(&s.pulls, from.pulls)
	clear(s.plans)
}

// Bytes returns about how much memory a copy takes.
func (s *Stage) Bytes() int { return store.Bytes(s.borne) + store.Bytes(s.pulls) }

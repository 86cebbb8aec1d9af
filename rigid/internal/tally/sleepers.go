package tally

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/statics"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// Holding a sleeper still takes an impulse from nowhere. Awake, it would have passed that on to what bears it.
type sleepers struct {
	denied  []statics.Wrench // by body: the impulses that it was kept from, and that are not yet passed on
	momenta []vec            // by body: what it had as the last substep ended
	owed    float64          // the time over which denied was summed
	steady  *Sums            // what each second adds while every body sleeps; it never changes
}

// settleSteps is how many steps' worth of impulses may wait to be passed on, since that costs a solve.
const settleSteps = 120

func (s *Stage) makeRoom() {
	had := len(s.denied)
	store.Resize(&s.denied, int(s.Bodies.Len()))
	store.Resize(&s.momenta, len(s.denied))
	clear(s.denied[had:])
	clear(s.momenta[had:])
}

// inCrowd reports whether body i sleeps among others. A lone sleeper is in balance to rounding.
func (s *Stage) inCrowd(i int32) bool {
	return i >= 0 && s.Bodies.State(i)&(body.Asleep|body.Resting) == body.Asleep
}

func (s *Stage) deny(i int32, impulse statics.Wrench) {
	if s.inCrowd(i) {
		s.denied[i] = s.denied[i].AddScaled(impulse, 1)
	}
}

func (s *Stage) denyBoth(r *touch.Row, t *touch.Touch, impulse, twist vec) {
	if s.Bodies.AnyAsleep {
		s.deny(r.A, statics.Wrench{Linear: impulse, Angular: t.ArmA.Cross(impulse).Add(twist)})
		s.deny(r.B, statics.Wrench{Linear: impulse.Neg(), Angular: impulse.Cross(t.ArmB).Sub(twist)})
	}
}

// BeforeSleep notes the momenta that sleep may be about to take.
func (s *Stage) BeforeSleep() {
	s.makeRoom()
	for i := range s.momenta {
		s.momenta[i] = s.Bodies.Motion[i].Velocity.Scale(s.Bodies.Label[i].Mass)
	}
}

// AfterSleep ends a substep.
func (s *Stage) AfterSleep() {
	b := s.Bodies
	if s.steady != nil && b.AllAsleep && !b.AnyEdited {
		return
	}
	s.steady = nil
	for i := int32(0); b.AnyAsleep && i < b.Len(); i++ {
		s.deny(i, statics.Wrench{Linear: s.momenta[i]})
	}
	if b.AllAsleep || s.owed >= settleSteps*s.Clock.Step {
		s.Settle()
	}
	if b.AllAsleep {
		s.steady = new(Sums)
		s.eachBalanced(true, func(r *touch.Row, t *touch.Touch, force, torque vec) { s.steady.Exchange(&r.Pair, t, force, torque) })
		for i := range s.solvedAt {
			s.solvedAt[i] = never
		}
	}
}

// Settle passes on what sleepers have been denied, between substeps.
func (s *Stage) Settle() {
	s.passOn(&s.Sums)
	clear(s.denied)
	s.owed = 0
}

// Read returns the sums as they would be after Settle.
func (s *Stage) Read() Sums {
	sums := Sums{Loads: slices.Clone(s.Loads), Virial: s.Virial}
	s.passOn(&sums)
	return sums
}

func (s *Stage) passOn(sums *Sums) {
	if s.owed == 0 || !slices.ContainsFunc(s.denied, func(d statics.Wrench) bool { return d != statics.Wrench{} }) {
		return
	}
	n := s.newNetwork()
	for i, denied := range s.denied {
		if !s.Bodies.Buried(int32(i)) {
			n.Nodes[i].Excess = statics.Wrench{}.AddScaled(denied, 1/s.owed)
		}
	}
	n.Balance(true)
	for k, r := range n.rows {
		sums.Exchange(&r.Pair, &n.touches[k], n.Links[k].Force.Sub(borne(r)).Scale(s.owed), vec{})
	}
}

// EachBalanced visits the rows that bear a load, between substeps, with the normal force and the friction
// on A. Where a crowd sleeps, they are those that balance. This needs no tally.
func (s *Stage) EachBalanced(visit func(r *touch.Row, force float64, friction vec)) {
	asSolved := func(r *touch.Row) {
		if share := r.BorneRatio(); r.Force > 0 {
			visit(r, r.Force*share, r.Friction.Scale(share))
		}
	}
	if !s.Bodies.AnyAsleep {
		s.Contacts.Each(asSolved)
		return
	}
	s.eachBalanced(false, func(r *touch.Row, _ *touch.Touch, force, _ vec) {
		if force == borne(r) {
			asSolved(r)
		} else {
			visit(r, force.Dot(r.Normal), force.Across(r.Normal))
		}
	})
}

func (s *Stage) eachBalanced(whole bool, visit func(r *touch.Row, t *touch.Touch, force, torque vec)) {
	n := s.newNetwork()
	for k, r := range n.rows {
		l, torque := &n.Links[k], r.Torque.Scale(r.BorneRatio())
		if s.inCrowd(r.A) {
			excess := &n.Nodes[r.A].Excess
			excess.AddAt(l.Force, l.ArmA)
			excess.Angular = excess.Angular.Add(torque)
		}
		if s.inCrowd(r.B) {
			excess := &n.Nodes[r.B].Excess
			excess.AddAt(l.Force.Neg(), l.ArmB)
			excess.Angular = excess.Angular.Sub(torque)
		}
	}
	for i := range s.Bodies.Len() {
		if excess := &n.Nodes[i].Excess; s.inCrowd(i) {
			excess.Linear = excess.Linear.AddScaled(s.Bodies.Gravity, s.Bodies.Label[i].Mass)
		}
	}
	n.Balance(whole)
	for k, r := range n.rows {
		visit(r, &n.touches[k], n.Links[k].Force, r.Torque.Scale(r.BorneRatio()))
	}
}

// network has a node for each body, with no excess yet, and a link for each row that bears a load.
type network struct {
	statics.Network
	rows    []*touch.Row
	touches []touch.Touch
}

func borne(r *touch.Row) vec {
	return r.Friction.AddScaled(r.Normal, r.Force).Scale(r.BorneRatio())
}

func (s *Stage) newNetwork() (n network) {
	b := s.Bodies
	n.Nodes = make([]statics.Node, b.Len())
	for i, in := range b.Inertial { // which one that is gone still has
		n.Nodes[i] = statics.Node{Weight: b.GravitySize / in.InvMass, Radius: b.Motion[i].Radius, Locked: in.InvInertia == 0}
	}
	var spare touch.Surface
	s.Contacts.Each(func(r *touch.Row) {
		if r.Force == 0 {
			return
		}
		t, surface := s.touchOf(r, 0), s.Pairs.SurfaceOf(&r.Pair, &spare)
		friction := max(surface.Friction, surface.StaticFriction, r.Friction.Len()/r.Force*(1+1e-9))
		n.Links = append(n.Links, statics.Link{A: r.A, B: r.B, Normal: r.Normal, ArmA: t.ArmA, ArmB: t.ArmB, Force: borne(r), Friction: friction})
		n.rows, n.touches = append(n.rows, r), append(n.touches, t)
	})
	return n
}

// Reorder follows the bodies, which must still have their old indices, to their new ones.
func (s *Stage) Reorder(o *store.Order) {
	if s.On {
		s.makeRoom()
		store.Permute(&s.denied, o)
		s.momenta = s.momenta[:o.Kept]
	}
}

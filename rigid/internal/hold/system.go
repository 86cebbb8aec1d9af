package hold

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/ledger"
	"github.com/carom-sim/carom/rigid/internal/solver"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

const (
	minSweeps    = 8    // of the solver, in the largest islands
	sweepWork    = 4000 // smaller islands get this many rows' worth of sweeps, until they converge
	setUpSweeps  = 8    // what readying a solve costs
	crowdInertia = 12   // friction ends a slip in a crowd this much later than between two free spheres, as it must move others too
	sliverShare  = 0.25 // forces found over less of a substep than this are scaled down for the next
	unevenMasses = 100  // masses that differ by more than this need more than the usual sweeps
)

// islandSolver turns one island's contacts into a system, and the result into paths. This file has
// what the precise method and the crowd's method share.
type islandSolver struct {
	*Stage
	system  solver.System
	bodies  []int32
	rows    []*touch.Row
	now, dt float64 // it solves from now to the end of the substep

	members      []member // by slot
	placed       []placedRow
	courses      []course      // for the precise method, by slot
	starts, ends []touch.Touch // for the precise method, by row
	middle       touch.Touch   // for the precise method, of the row being added
	frame        body.Pose     // for the precise method, of the obstacle last measured
	frozen       bool          // for the precise method
	curved       bool          // for the precise method: the geometry of some row changes
	grouped      bool          // for the precise method: it is solved again after each impact
	struck       bool          // an impact has just shaken the island, so what its rows stop is a true loss
	tensors      []geom.Sym
	tieSolver

	// A large island is shared among the solvers of a partition, and bodies and rows are then a part of it.
	parts       *partition
	firstSlot   int
	islandRows  int
	invMasses   [2]float64 // the least and the greatest
	sum, enough float64    // what a pass found

	found outcome
	work  ledger.Work
}

// member is a body of the island.
type member struct {
	velocity, spin  vec // at the end, were there no contacts
	orientation     quat
	bears           body.State // Held and Coupled, as the rows turn out
	load, normalSum float64
	normal          vec  // the impulses of its contacts along their normals
	pulled          Pull // and those of its ties
}

// placedRow is a contact's place in the system.
type placedRow struct {
	id             solver.RowID
	twist          int32 // or −1
	flat           bool  // for the precise method: its geometry does not change
	closing        bool  // for the precise method: it may still close at the end
	settled, stuck bool  // as the solve began
	kinetic        float64
	size           float64
	endGap         float64
}

// begin starts on a whole island, whose bodies have all been moved to this time.
func (s *islandSolver) begin(stage *Stage, bodies []int32, rows []*touch.Row, ties []int32, now float64) {
	s.attach(stage, bodies, rows, now)
	s.ties = ties
	store.Resize(&s.members, 1+len(bodies))
	store.Resize(&s.system.Bodies, 1+len(bodies))
	s.system.Bodies[0], s.firstSlot, s.islandRows = solver.Body{}, 1, len(rows)+tieRows*len(ties)
	s.members[0].bears = 0
	s.system.Reset(s.system.Bodies, s.system.Bodies[1:], 0)
}

func (s *islandSolver) attach(stage *Stage, bodies []int32, rows []*touch.Row, now float64) {
	s.Stage, s.bodies, s.rows, s.now, s.dt, s.placed = stage, bodies, rows, now, stage.Clock.Length-now, s.placed[:0]
	s.invMasses, s.ties, s.placedTies, s.aims = [2]float64{geom.Never, 0}, nil, s.placedTies[:0], s.aims[:0]
	s.jammed, s.truing, s.soft, s.leading, s.stall.found, s.placedPins = false, false, false, false, false, s.placedPins[:0]
}

// addBody puts the kth body in the system, with its inertia as it is in this orientation.
func (s *islandSolver) addBody(k int, velocity, momentum vec, orientation quat) {
	i, slot := s.bodies[k], s.firstSlot+k
	in, m, b := &s.Bodies.Inertial[i], &s.members[slot], &s.system.Bodies[slot]
	spin := s.Bodies.AngularVelocity(i, orientation, momentum)
	s.islands.slot[i] = int32(slot)
	m.velocity, m.spin, m.orientation, m.bears, m.load, m.normalSum = velocity, spin, orientation, 0, 0, 0
	m.normal, m.pulled = vec{}, Pull{}
	linear, angular := s.Forces.YieldOf(i)
	b.Velocity, b.Spin, b.InvMass, b.InvInertia = velocity, spin, linear*in.InvMass, angular*in.InvInertia
	s.invMasses = [2]float64{geom.Smaller(s.invMasses[0], b.InvMass), geom.Larger(s.invMasses[1], b.InvMass)}
}

// slotOf returns a body's place in the system. Sleepers are part of the fixed world.
func (s *islandSolver) slotOf(i int32) int32 {
	if i < 0 || s.Bodies.Is(i, body.Asleep) {
		return s.system.Ground
	}
	return s.islands.slot[i]
}

// isUnevenStack reports whether the island is a few bodies of very unequal mass. Sweeps would take
// thousands of rounds over it, so its contacts are solved directly, as ties are.
func (s *islandSolver) isUnevenStack() bool {
	return s.islandRows <= 2*maxGroup+tieRows*len(s.ties) && s.invMasses[1] > unevenMasses*s.invMasses[0]
}

// addRow puts a contact in the system with the geometry t, and its last forces as the first guess.
// The caller sets its targets.
func (s *islandSolver) addRow(row *touch.Row, t *touch.Touch) *solver.Row {
	placed := store.Push(&s.placed)
	placed.id, placed.twist, placed.size = solver.RowID(len(s.system.Rows)), -1, t.Size
	placed.closing, placed.settled = true, row.Settled && !s.struck
	placed.stuck = placed.settled && row.Sticking
	if stack := s.isUnevenStack(); stack || s.Pairs.NeedsLever(&row.Pair) {
		placed.id = ^solver.RowID(len(s.system.Levers))
		l := store.Push(&s.system.Levers)
		l.ArmA, l.ArmB, l.Direct = t.ArmA, t.ArmB, stack
	} else {
		store.Push(&s.system.Rows)
	}
	r := s.system.Row(placed.id)
	r.A, r.B, r.Normal, r.RadiusA, r.RadiusB, r.NormalImpulse = s.slotOf(row.A), s.slotOf(row.B), t.Normal, t.RadiusA, t.RadiusB, row.Force*s.dt
	var spare touch.Surface
	surface := s.Pairs.SurfaceOf(&row.Pair, &spare)
	if surface.FrictionAt != nil {
		surface = s.Pairs.SurfaceAtSpeeds(&row.Pair, 0, s.slipAhead(row), &spare)
	}
	r.Friction, placed.kinetic = surface.Friction, surface.Friction
	if row.Sticking {
		r.Friction = surface.StaticFriction
	}
	if r.Friction > 0 {
		r.FrictionImpulse = row.Friction.Across(t.Normal).Scale(s.dt)
	}
	if surface.RollingResistance > 0 || surface.SpinResistance > 0 {
		placed.twist = s.addTwist(row, t, placed.id, surface)
	}
	return r
}

func (s *islandSolver) addTwist(row *touch.Row, t *touch.Touch, id solver.RowID, surface *touch.Surface) int32 {
	if r := s.system.Row(id); s.system.Bodies[r.A].InvInertia+s.system.Bodies[r.B].InvInertia == 0 {
		return -1
	}
	twist := solver.Twist{Of: id, Impulse: row.Torque.Scale(s.dt)}
	radius := t.RollingRadius(&row.Pair)
	if radius == 0 {
		return -1
	}
	if row.Kind == touch.WithObstacle {
		twist.Spin = s.Obstacles.All[row.Source].Spin
	}
	twist.RollArm, twist.SpinArm = surface.RollingResistance*radius, surface.SpinResistance*radius
	if !row.Sticking {
		var start touch.Encounter
		s.Pairs.Observe(&start, &row.Pair, s.now)
		twist.Slip = start.Velocity.Across(start.Normal).Len()
		if s.islandRows >= crowdRows {
			twist.Slip *= crowdInertia
		}
	}
	s.system.Twists = append(s.system.Twists, twist)
	return int32(len(s.system.Twists) - 1)
}

// velocityOf returns a row's relative velocity, as the system has it now.
func (s *islandSolver) velocityOf(id solver.RowID) vec {
	if id < 0 {
		return s.system.LeverVelocity(&s.system.Levers[^id])
	}
	return s.system.Velocity(&s.system.Rows[id])
}

// start readies the system once all its rows are in.
func (s *islandSolver) start() {
	if s.system.NeedsTensors() {
		s.system.Tensors = s.blankTensors()
		s.findTensors()
	}
	s.system.Start()
}

func (s *islandSolver) blankTensors() []geom.Sym {
	store.Resize(&s.tensors, len(s.members))
	clear(s.tensors)
	return s.tensors
}

func (s *islandSolver) findTensors() {
	for k, i := range s.bodies {
		s.findTensor(s.firstSlot+k, i, s.members[s.firstSlot+k].orientation)
	}
}

// findTensor gives a slot the inverse inertia of body i, less what stiff drag takes.
func (s *islandSolver) findTensor(slot int, i int32, orientation quat) {
	_, angular := s.Forces.YieldOf(i)
	s.Bodies.FillInverseTensor(&s.system.Tensors[slot], i, orientation, angular)
}

// sweeps returns how many the island may take, given the least that any gets.
func (s *islandSolver) sweeps(least int) int {
	work := sweepWork
	if len(s.ties) > 0 && !s.system.Direct() {
		least = max(least, sweepsOfTies)
	}
	if s.now > 0 { // after an impact; the next substep has the full share
		work /= 4
	}
	return max(least, work/(s.islandRows+len(s.system.Twists)))
}

// settle solves the system.
func (s *islandSolver) settle(sweeps int) {
	if !s.system.NeedsTensors() || len(s.placedTies) > 0 { // contacts and ties agree only to second order
		s.spend(s.system.Settle(sweeps, leverBudget))
	} else {
		s.spend(s.system.Settle(sweeps, s.budget()))
	}
}

func (s *islandSolver) spend(sweeps int) {
	s.found.Effort += (sweeps+setUpSweeps)*s.islandRows + s.system.TakeEffort()
}

// perImpulse turns an impulse of this solve into a force to remember. One found over a sliver of a
// substep mostly corrects the velocity, and would be far too large for a whole one.
func (s *islandSolver) perImpulse() float64 { return 1 / s.Spread(s.dt) }

// scaleImpulses multiplies the system's impulses, and what they have done to its own bodies.
func (s *islandSolver) scaleImpulses(factor float64) {
	s.system.ScaleImpulses(factor)
	for k := range s.system.Own {
		b, free := &s.system.Own[k], &s.members[s.firstSlot+k]
		b.Velocity = free.velocity.AddScaled(b.Velocity.Sub(free.velocity), factor)
		b.Spin = free.spin.AddScaled(b.Spin.Sub(free.spin), factor)
	}
}

// keepForce stores the result of row k in its contact, and adds to what its bodies bear.
func (s *islandSolver) keepForce(k int) {
	row, placed, scale := s.rows[k], &s.placed[k], s.perImpulse()
	r := s.system.Row(placed.id)
	row.Force, row.Friction, row.Torque, row.Sticking = r.NormalImpulse*scale, r.FrictionImpulse.Scale(scale).Flush(), vec{}, !s.slips(k)
	row.Withheld, row.Normal = 0, r.Normal
	if s.dt < sliverShare*s.Clock.Pace { // a substep that was itself cut short bore its whole load
		row.Withheld = float32(sliverShare*s.Clock.Pace/geom.Larger(s.dt, sliverShare*s.Clock.Length) - 1)
	}
	row.Settled = r.NormalImpulse != 0 && (!placed.closing || placed.settled)
	if placed.twist >= 0 {
		row.Torque = s.system.Twists[placed.twist].Impulse.Scale(scale)
	}
	if r.Acts() {
		s.members[r.A].bear(row, r.Normal, r.NormalImpulse)
		s.members[r.B].bear(row, r.Normal, -r.NormalImpulse)
	}
}

// keepLoads tells each body what it bears.
func (s *islandSolver) keepLoads() {
	weight, perSecond := s.tieWeight(), 1/s.dt
	for k, i := range s.bodies {
		m, in := &s.members[s.firstSlot+k], &s.Bodies.Inertial[i]
		s.Bodies.Bear(i, m.bears)
		if s.Bodies.Is(i, body.Linked) && int(i) < len(s.pulls) {
			s.pulls[i].mean.add(&m.pulled, weight)
			s.pulls[i].planned.add(&m.pulled, perSecond)
		}
		in.Load, in.NormalSum = m.load*s.Clock.Pace*in.InvMass, float32(m.normalSum)
	}
}

func (m *member) hold(row *touch.Row) {
	m.bears |= body.Held
	if row.B >= 0 {
		m.bears |= body.Coupled
	}
}

func (m *member) bear(row *touch.Row, normal vec, impulse float64) {
	m.hold(row)
	m.normal, m.normalSum = m.normal.AddScaled(normal, impulse), m.normalSum+row.Force
	if row.Kind == touch.WithBody {
		m.load = geom.Larger(m.load, row.Force)
	}
}

// impulsesOn returns what the rows gave the body in a slot: a change of velocity, and one of
// angular momentum.
func (s *islandSolver) impulsesOn(slot int) (velocity, momentum vec) {
	m, b := &s.members[slot], &s.system.Bodies[slot]
	return b.Velocity.Sub(m.velocity), s.Bodies.AngularMomentum(s.bodies[slot-s.firstSlot], m.orientation, b.Spin.Sub(m.spin))
}

// support records what the rows gave body i, for the next substep to start from.
func (s *islandSolver) support(i int32, velocity, momentum vec) *body.Path {
	p := s.Bodies.Steer(i)
	linear, angular := s.Forces.YieldOf(i)
	p.Support, p.SupportTorque = velocity.Scale(s.perImpulse()/linear), momentum.Scale(s.perImpulse()/angular)
	s.Bodies.StartSpinning(i, s.now)
	return p
}

package rigid

import (
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/solver"
)

// islandSolver turns one island's contacts into a system, and the result into paths. This file has
// what the precise method and the crowd's method share.
type islandSolver struct {
	w       *World
	system  solver.System
	bodies  []int32
	rows    []*contact
	now, dt float64 // it solves from now to the end of the substep

	members []member // by slot
	placed  []placedRow
	stages  []stage // for the precise method, by slot
	starts  []touch // for the precise method, by row
	tensors []geom.Sym

	// A large island is shared among the solvers of a crowd, and bodies and rows are then a part of it.
	crowd      *crowd
	firstSlot  int
	islandRows int
	invMasses  [2]float64 // the least and the greatest
	sum        float64    // what a stage found

	stirred  []int32 // sleepers to wake after this substep
	substeps float64 // a second, that its islands need
}

// member is a body of the island.
type member struct {
	velocity, spin vec // at the end, were there no contacts
	orientation    quat
	flags          flag // held and coupled, as the rows turn out
	load, pressure float64
}

// placedRow is a contact's place in the system.
type placedRow struct {
	id      solver.RowID
	twist   int32 // or −1
	flat    bool  // for the precise method: its geometry does not change
	kinetic float64
	size    float64
	endGap  float64
}

// begin starts on a whole island, whose bodies have all been moved to this time.
func (s *islandSolver) begin(w *World, bodies []int32, rows []*contact, now float64) {
	s.attach(w, bodies, rows, now)
	resize(&s.members, 1+len(bodies))
	resize(&s.system.Bodies, 1+len(bodies))
	s.system.Bodies[0], s.firstSlot, s.islandRows = solver.Body{}, 1, len(rows)
	s.system.Reset(s.system.Bodies, s.system.Bodies[1:], 0)
}

func (s *islandSolver) attach(w *World, bodies []int32, rows []*contact, now float64) {
	s.w, s.bodies, s.rows, s.now, s.dt, s.placed = w, bodies, rows, now, w.span-now, s.placed[:0]
	s.invMasses = [2]float64{never, 0}
}

// freeEnd returns body i's velocity and angular momentum at the end, were there no contacts.
func (s *islandSolver) freeEnd(i int32) (velocity, momentum vec) {
	w := s.w
	velocity, momentum = w.motion[i].velocity, w.spin[i].momentum
	if w.flags[i]&forced == 0 {
		return velocity.AddScaled(w.gravity, s.dt), momentum
	}
	d := w.driveOf(i)
	return velocity.AddScaled(d.accel, s.dt).Add(d.kick), momentum.AddScaled(d.torque, s.dt).Add(d.spinKick)
}

// addBody puts the kth body in the system, with its inertia as it is in this orientation.
func (s *islandSolver) addBody(k int, velocity, momentum vec, orientation quat) {
	w, i, slot := s.w, s.bodies[k], s.firstSlot+k
	in, m, b := &w.inertial[i], &s.members[slot], &s.system.Bodies[slot]
	spin := w.angularVelocity(i, orientation, momentum)
	w.islands.slot[i] = int32(slot)
	m.velocity, m.spin, m.orientation, m.flags, m.load, m.pressure = velocity, spin, orientation, 0, 0, 0
	linear, angular := w.yieldOf(i)
	b.Velocity, b.Spin, b.InvMass, b.InvInertia = velocity, spin, linear*in.invMass, angular*in.invInertia
	s.invMasses = [2]float64{geom.Smaller(s.invMasses[0], b.InvMass), geom.Larger(s.invMasses[1], b.InvMass)}
}

// slotOf returns a body's place in the system. Sleepers are part of the fixed world.
func (s *islandSolver) slotOf(i int32) int32 {
	if i < 0 || s.w.flags[i]&asleep != 0 {
		return s.system.Ground
	}
	return s.w.islands.slot[i]
}

// needsLever reports whether a pair is more than two even spheres about their centres.
func (w *World) needsLever(p *pair) bool {
	return p.isLink() || w.flags[p.a]&(compound|uneven) != 0 || p.b >= 0 && w.flags[p.b]&(compound|uneven) != 0
}

// isUnevenStack reports whether the island is a few bodies of very unequal mass. Sweeps would take
// thousands of rounds over it, so its contacts are solved directly, as links are.
func (s *islandSolver) isUnevenStack() bool {
	return s.islandRows <= 2*maxGroup && s.invMasses[1] > unevenMasses*s.invMasses[0]
}

// addRow puts a contact in the system with the geometry t, and its last forces as the first guess.
// The caller sets its targets.
func (s *islandSolver) addRow(c *contact, t *touch) *solver.Row {
	placed := placedRow{id: solver.RowID(len(s.system.Rows)), twist: -1, size: t.size}
	if stack := s.isUnevenStack(); stack || s.w.needsLever(&c.pair) {
		placed.id = ^solver.RowID(len(s.system.Levers))
		s.system.Levers = append(s.system.Levers, solver.Lever{ArmA: t.armA, ArmB: t.armB, Direct: stack || c.isLink(), TwoWay: c.kind == byRod && !c.loose})
	} else {
		s.system.Rows = append(s.system.Rows, solver.Row{})
	}
	r := s.system.Row(placed.id)
	r.A, r.B, r.Normal, r.RadiusA, r.RadiusB, r.Push = s.slotOf(c.a), s.slotOf(c.b), t.normal, t.radiusA, t.radiusB, c.force*s.dt
	if !c.isLink() {
		var spare Surface
		surface := s.w.surfaceOf(&c.pair, &spare)
		if r.Friction, placed.kinetic = surface.Friction, surface.Friction; c.gripping {
			r.Friction = surface.StaticFriction
		}
		if r.Friction > 0 {
			r.Rub = c.friction.Across(t.normal).Scale(s.dt)
		}
		if surface.RollingResistance > 0 || surface.SpinResistance > 0 {
			placed.twist = s.addTwist(c, t, placed.id, surface)
		}
	}
	s.placed = append(s.placed, placed)
	return r
}

func (s *islandSolver) addTwist(c *contact, t *touch, id solver.RowID, surface *Surface) int32 {
	if r := s.system.Row(id); s.system.Bodies[r.A].InvInertia+s.system.Bodies[r.B].InvInertia == 0 {
		return -1
	}
	twist := solver.Twist{Of: id, Impulse: c.torque.Scale(s.dt)}
	radius := t.radiusA
	if c.kind == withBody {
		radius = t.radiusA * t.radiusB / (t.radiusA + t.radiusB)
	} else {
		twist.Spin = s.w.obstacles.items[c.source].spin
	}
	twist.RollArm, twist.SpinArm = surface.RollingResistance*radius, surface.SpinResistance*radius
	if !c.gripping {
		var start encounter
		s.w.observe(&start, &c.pair, s.now)
		twist.Slip = start.velocity.Across(start.normal).Len()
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
	if len(s.system.Levers) > 0 {
		s.system.Tensors = s.blankTensors()
		s.findTensors()
	}
	s.system.Start()
}

func (s *islandSolver) blankTensors() []geom.Sym {
	resize(&s.tensors, len(s.members))
	clear(s.tensors)
	return s.tensors
}

func (s *islandSolver) findTensors() {
	for k, i := range s.bodies {
		s.system.Tensors[s.firstSlot+k] = s.w.inverseTensor(i, s.members[s.firstSlot+k].orientation)
		if _, angular := s.w.yieldOf(i); angular < 1 {
			s.system.Tensors[s.firstSlot+k] = geom.Uniform(s.system.Own[k].InvInertia)
		}
	}
}

// sweeps returns how many the island may take, given the least that any gets.
func (s *islandSolver) sweeps(least int) int {
	work := sweepWork
	if len(s.rows) > 0 && s.rows[0].isLink() { // links come first
		work = linkSweepWork
	}
	if s.now > 0 { // after an impact; the next substep has the full share
		work /= 4
	}
	return max(least, work/s.islandRows)
}

// perImpulse turns an impulse of this solve into a force to remember. One found over a sliver of a
// substep mostly corrects the velocity, and would be far too large for a whole one.
func (s *islandSolver) perImpulse() float64 { return 1 / geom.Larger(s.dt, sliverShare*s.w.pace) }

// scaleResponses multiplies what the impulses have done to the bodies, to match System.ScaleImpulses.
func (s *islandSolver) scaleResponses(factor float64) {
	for k := range s.system.Own {
		b, free := &s.system.Own[k], &s.members[s.firstSlot+k]
		b.Velocity = free.velocity.AddScaled(b.Velocity.Sub(free.velocity), factor)
		b.Spin = free.spin.AddScaled(b.Spin.Sub(free.spin), factor)
	}
}

// keepForce stores the result of row k in its contact, and adds to what its bodies bear.
func (s *islandSolver) keepForce(k int) {
	c, placed, scale := s.rows[k], &s.placed[k], s.perImpulse()
	r := s.system.Row(placed.id)
	c.force, c.friction, c.torque, c.gripping = r.Push*scale, flush(r.Rub.Scale(scale)), vec{}, !r.Slipping()
	if placed.twist >= 0 {
		c.torque = s.system.Twists[placed.twist].Impulse.Scale(scale)
	}
	if c.kind == withBody && (r.A == s.system.Ground || r.B == s.system.Ground) {
		s.watchSleeper(c)
	} else {
		c.awakeForce = c.force
	}
	if r.Push != 0 {
		s.members[r.A].bear(c)
		s.members[r.B].bear(c)
	}
}

// keepLoads tells each body what it bears.
func (s *islandSolver) keepLoads() {
	w := s.w
	for k, i := range s.bodies {
		m, in := &s.members[s.firstSlot+k], &w.inertial[i]
		w.flags[i] = w.flags[i]&^(held|coupled) | m.flags
		in.load, in.pressure = m.load*w.pace*in.invMass, float32(m.pressure)
	}
}

func (m *member) bear(c *contact) {
	if m.flags |= held; c.b >= 0 {
		m.flags |= coupled
	}
	if !c.isLink() {
		m.pressure += c.force
	}
	if c.kind == withBody {
		m.load = geom.Larger(m.load, c.force)
	}
}

// impulsesOn returns what the rows gave the body in a slot: a change of velocity, and one of
// angular momentum.
func (s *islandSolver) impulsesOn(slot int) (velocity, momentum vec) {
	m, b := &s.members[slot], &s.system.Bodies[slot]
	return b.Velocity.Sub(m.velocity), s.w.angularMomentum(s.bodies[slot-s.firstSlot], m.orientation, b.Spin.Sub(m.spin))
}

// steer returns body i's path, which starts as its free flight.
func (w *World) steer(i int32) *path {
	p := &w.path[i]
	if w.flags[i]&steered == 0 {
		w.flags[i] |= steered
		p.accel, p.grip, p.drift, p.driftSpin = w.gravity, vec{}, vec{}, vec{}
	}
	return p
}

// support records what the rows gave body i, for the next substep to start from.
func (s *islandSolver) support(i int32, velocity, momentum vec) *path {
	p := s.w.steer(i)
	p.support, p.supportTorque = velocity.Scale(s.perImpulse()), momentum.Scale(s.perImpulse())
	s.w.startSpinning(i, s.now)
	return p
}

// startSpinning notes that body i may turn from now on.
func (w *World) startSpinning(i int32, now float64) {
	if w.flags[i]&spinning == 0 && w.inertial[i].invInertia != 0 {
		w.flags[i] |= spinning
		w.spin[i].time = now
	}
}

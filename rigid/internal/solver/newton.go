package solver

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// newton solves all of a system's rows at once, by the augmented Lagrangian method. Each row is made a
// very stiff damper that starts from its last impulse and yields at its bounds. Finding the velocities
// is then a convex problem, however many rows are redundant, and Newton's method solves it. The
// dampers' impulses become the next start, and set the next bounds of friction.
//
// Velocities are scaled by the root of each body's inertia, so the Hessian is 1 + Jᵀ·G·J.
type newton struct {
	blocks              []block
	struts              []strut
	scaled              []screw // their Jacobians
	roots               []root  // by body
	change, slope, step []screw
	hessian             envelope
	work                float64 // multiplications left
	cost                float64 // of a step
	energy              float64 // of the rows' first impulses
	failed              bool    // it has done no better than sweeps, since the system was started
}

// root is the lower triangle L for which L·Lᵀ is a body's inverse inertia.
type root struct{ linear, xx, yx, yy, zx, zy, zz float64 }

func newRoot(invMass float64, t *geom.Sym) root {
	r := root{linear: math.Sqrt(invMass)}
	if t.XX > 0 {
		r.xx = math.Sqrt(t.XX)
		r.yx, r.zx = t.XY/r.xx, t.XZ/r.xx
		r.yy = math.Sqrt(max(t.YY-r.yx*r.yx, geom.Epsilon*t.YY))
		r.zy = (t.YZ - r.zx*r.yx) / r.yy
		r.zz = math.Sqrt(max(t.ZZ-r.zx*r.zx-r.zy*r.zy, 0))
	}
	return r
}

func (r *root) scale(into *screw, f, t vec) {
	into.Set(f.Scale(r.linear), vec{X: r.xx*t.X + r.yx*t.Y + r.zx*t.Z, Y: r.yy*t.Y + r.zy*t.Z, Z: r.zz * t.Z})
}

// triple has a part along a row's normal, and then two across it.
type triple [3]float64

// block is a row, or its twist.
type block struct {
	row         *Row
	twist       *Twist
	of          int // the block whose normal impulse sets its bounds
	ends        [2]int32
	axes        [3]vec
	arms        [2]vec
	along       [3][2]screw // J, way by way, for those of its ends that move
	moving      [2]int32
	sides, ways int // how many of its ends move, and how many of its axes can act

	mass, massAcross  float64
	low, high, radius float64 // the bounds
	perRadius         float64

	given, start, impulse triple // what the bodies have had, what the damper starts from, and what it gives
	excess, rate          triple // of the velocity over its target, and its change along the step

	// G is a stiffness along the normal and one across it. The second holds only square to the friction if that slides.
	normal, across float64
	slides         bool
}

const (
	firstSweeps    = 60 // often enough, from a warm start
	briskSweeps    = 16
	briskRounds    = 4
	leastNewtons   = 12  // it does not start unless it can afford this many steps
	maxNewtons     = 100 // in one round
	idleRounds     = 4   // at the last stiffness, that do not halve the fault
	maxRounds      = 40
	firstStiffness = 1e2 // of a damper, in its row's own mass...
	lastStiffness  = 1e8 // ...and what that rises to, a hundredfold in each round
	blockWork      = 700
)

// solve goes on until a sweep would change less than enough. An imbalance that is negligible ends a round.
func (n *newton) solve(s *System, enough, negligible, stiffness float64, rounds int) {
	best := n.fault()
	n.failed = best > enough
	for round, idle := 0, 0; round < rounds && idle < idleRounds && best > enough; round++ {
		solved := n.minimize(stiffness, negligible)
		if !solved {
			return
		}
		for k := range n.blocks {
			n.blocks[k].start = n.blocks[k].impulse
		}
		for k := range n.struts {
			n.struts[k].start = n.struts[k].impulse
		}
		n.bound()
		fault := n.fault()
		idle += geom.Bit(stiffness == lastStiffness)
		if fault < best {
			best, idle, n.failed = fault, idle*geom.Bit(fault > best/2), false
			n.give(s)
		}
		stiffness = min(100*stiffness, lastStiffness)
	}
}

func (n *newton) listBlocks(s *System) {
	n.blocks = n.blocks[:0]
	for i := range s.Rows {
		r := &s.Rows[i]
		n.blocks = append(n.blocks, block{row: r, of: i, ends: [2]int32{r.A, r.B}, arms: [2]vec{r.Normal.Scale(-r.RadiusA), r.Normal.Scale(r.RadiusB)}})
	}
	for i := range s.Levers {
		l := &s.Levers[i]
		n.blocks = append(n.blocks, block{row: &l.Row, of: len(n.blocks), ends: [2]int32{l.A, l.B}, arms: [2]vec{l.ArmA, l.ArmB}, low: l.Least})
	}
	for i := range s.Twists {
		t := &s.Twists[i]
		of := int(t.Of)
		if of < 0 {
			of = len(s.Rows) + ^of
		}
		n.blocks = append(n.blocks, block{row: s.Row(t.Of), twist: t, of: of, ends: n.blocks[of].ends})
	}
}

// prepare fills in the blocks, if the work will pay for enough steps.
func (n *newton) prepare(s *System, work float64) (affordable bool) {
	n.work, n.energy = work, 0
	if leastNewtons*blockWork*float64(len(s.Rows)+len(s.Levers)) >= work || len(s.Pins) > 0 {
		return false
	}
	n.listBlocks(s)
	n.listStruts(s)
	n.cost = n.hessian.plan(s, n.blocks) + blockWork*(float64(len(n.blocks))+float64(len(n.struts))/3)
	if leastNewtons*n.cost > work {
		return false
	}
	n.hessian.allot()
	n.roots, n.change = n.roots[:0], n.change[:0]
	for i := range s.Bodies {
		n.roots, n.change = append(n.roots, newRoot(s.Bodies[i].InvMass, &s.Tensors[i])), append(n.change, screw{})
	}
	n.slope, n.step = append(n.slope[:0], n.change...), append(n.step[:0], n.change...)
	for k := range n.blocks {
		b := &n.blocks[k]
		b.axes[0], b.high = b.row.Normal, geom.Never
		b.axes[1], b.axes[2] = b.row.Normal.Tangents()
		impulse := b.row.FrictionImpulse.AddScaled(b.row.Normal, b.row.NormalImpulse)
		if b.twist != nil {
			impulse = b.twist.Impulse
		}
		b.ways = 3
		if b.twist == nil && b.row.Friction == 0 && b.row.FrictionImpulse.IsZero() {
			b.ways = 1
		}
		var mobility triple
		for end, i := range b.ends {
			if i == s.Ground {
				continue
			}
			for d := range b.ways {
				way, along := b.axes[d].Scale(float64(1-2*end)), &b.along[d][b.sides]
				force, torque := way, b.arms[end].Cross(way)
				if b.twist != nil {
					force, torque = vec{}, way
				}
				n.roots[i].scale(along, force, torque)
				mobility[d], b.given[d] = mobility[d]+along.Dot(along), impulse.Dot(b.axes[d])
			}
			b.moving[b.sides] = i
			b.sides++
		}
		b.mass, b.massAcross, b.start = 1/mobility[0], 1/max(mobility[1], mobility[2]), b.given
		b.observe(s)
		n.energy += b.given[0] * b.given[0] * mobility[0]
	}
	n.prepareStruts(s)
	n.bound()
	return true
}

func (b *block) observe(s *System) {
	p, q := &s.Bodies[b.ends[0]], &s.Bodies[b.ends[1]]
	velocity := p.Velocity.Add(p.Spin.Cross(b.arms[0])).Sub(q.Velocity.Add(q.Spin.Cross(b.arms[1])))
	target, speed := b.row.Slip, b.row.Speed
	if b.twist != nil {
		velocity, target, speed = p.Spin.Sub(q.Spin), b.twist.Spin, b.twist.Spin.Dot(b.axes[0])
	}
	b.excess = triple{velocity.Dot(b.axes[0]) - speed, velocity.Sub(target).Dot(b.axes[1]), velocity.Sub(target).Dot(b.axes[2])}
}

// bound sets the limits of friction from the normal impulses that the dampers start from.
func (n *newton) bound() {
	for k := range n.blocks {
		b := &n.blocks[k]
		load := max(n.blocks[b.of].start[0], 0)
		b.radius = b.row.Friction * load
		if b.twist != nil {
			b.low, b.high, b.radius = -b.twist.SpinArm*load, b.twist.SpinArm*load, b.twist.RollArm*load*b.twist.rollingShare(b.row)
		}
		b.perRadius = 1 / b.radius
	}
}

// respond sets the block's impulse and G, some way along the step.
func (b *block) respond(stiffness, way float64) {
	normal, across := stiffness*b.mass, stiffness*b.massAcross
	free := b.start[0] - normal*(b.excess[0]+way*b.rate[0])
	b.impulse[0], b.normal = geom.Larger(b.low, geom.Smaller(free, b.high)), 0
	if free > b.low && free < b.high {
		b.normal = normal
	}
	if b.radius == 0 {
		b.impulse[1], b.impulse[2], b.across, b.slides = 0, 0, 0, false
		return
	}
	x, y := b.start[1]-across*(b.excess[1]+way*b.rate[1]), b.start[2]-across*(b.excess[2]+way*b.rate[2])
	b.across, b.slides = across, false
	if size2 := x*x + y*y; size2 > b.radius*b.radius {
		share := b.radius / math.Sqrt(size2)
		b.across, b.slides, x, y = across*share, true, x*share, y*share
	}
	b.impulse[1], b.impulse[2] = x, y
}

// moved returns how far the block's impulse is from its start, as an energy.
func (b *block) moved() float64 {
	along, x, y := b.impulse[0]-b.start[0], b.impulse[1]-b.start[1], b.impulse[2]-b.start[2]
	return along*along/b.mass + (x*x+y*y)/b.massAcross
}

// bend returns the second derivative of the block's cost along the step.
func (b *block) bend() float64 {
	r := &b.rate
	across := r[1]*r[1] + r[2]*r[2]
	if b.slides {
		aside := (r[1]*b.impulse[2] - r[2]*b.impulse[1]) * b.perRadius
		across = aside * aside
	}
	return b.normal*r[0]*r[0] + b.across*across
}

// addTo adds the block's Jᵀ·G·J to a matrix.
func (b *block) addTo(e *envelope) {
	bodies := b.moving[:b.sides]
	if b.normal > 0 {
		e.add(bodies, b.along[0][:], b.normal)
	}
	switch {
	case b.across == 0:
	case b.slides:
		var aside [2]screw
		for side := range bodies {
			aside[side].AddScaled(&b.along[1][side], b.impulse[2]*b.perRadius)
			aside[side].AddScaled(&b.along[2][side], -b.impulse[1]*b.perRadius)
		}
		e.add(bodies, aside[:], b.across)
	default:
		e.add(bodies, b.along[1][:], b.across)
		e.add(bodies, b.along[2][:], b.across)
	}
}

// fault returns what a sweep would change, were the impulses those that the dampers start from.
func (n *newton) fault() (fault float64) {
	for k := range n.blocks {
		b := &n.blocks[k]
		b.respond(1, 0)
		fault += b.moved()
	}
	for k := range n.struts {
		fault += n.struts[k].respond(1, 0)
	}
	return fault
}

// minimize finds the velocities at which the bodies and the dampers agree, and reports whether it did
// within its work.
func (n *newton) minimize(stiffness, negligible float64) (solved bool) {
	for steps := 0; ; steps++ {
		copy(n.slope, n.change)
		var moved float64
		for k := range n.blocks {
			b := &n.blocks[k]
			if steps == 0 { // or the last step has left it there
				b.respond(stiffness, 0)
			}
			for d := range b.along[:b.ways] {
				taken := b.given[d] - b.impulse[d]
				for side := 0; taken != 0 && side < b.sides; side++ {
					n.slope[b.moving[side]].AddScaled(&b.along[d][side], taken)
				}
			}
			moved += b.moved()
		}
		for k := range n.struts {
			t := &n.struts[k]
			moved += t.respond(stiffness, 0)
			for side, i := range t.ends {
				n.slope[i].AddScaled(&t.along[side], t.given-t.impulse)
			}
		}
		var slope2, change2 float64
		for i := range n.slope {
			slope2, change2 = slope2+n.slope[i].Dot(&n.slope[i]), change2+n.change[i].Dot(&n.change[i])
		}
		if slope2 <= 1e-12*change2+negligible || steps > 0 && slope2 <= 1e-14*moved {
			return true
		}
		n.work -= n.cost
		if n.work < 0 || steps == maxNewtons || math.IsNaN(slope2) {
			return false
		}
		for k := range n.blocks {
			n.blocks[k].addTo(&n.hessian)
		}
		for k := range n.struts {
			if t := &n.struts[k]; t.stiffness > 0 {
				n.hessian.add(t.ends, t.along, t.stiffness)
			}
		}
		n.hessian.solve(n.slope, n.step)
		n.advance(stiffness)
	}
}

// advance goes along Newton's step to where the cost is least. That is convex, so its slope only rises.
func (n *newton) advance(stiffness float64) {
	var length2, lead, start float64
	for i := range n.step {
		length2, lead, start = length2+n.step[i].Dot(&n.step[i]), lead+n.step[i].Dot(&n.change[i]), start+n.step[i].Dot(&n.slope[i])
	}
	for k := range n.blocks {
		b := &n.blocks[k]
		for side, i := range b.moving[:b.sides] {
			for d := range b.along[:b.ways] {
				b.rate[d] += b.along[d][side].Dot(&n.step[i])
			}
		}
	}
	for k := range n.struts {
		t := &n.struts[k]
		for side, i := range t.ends {
			t.rate += t.along[side].Dot(&n.step[i])
		}
	}
	way, low, high := 1.0, 0.0, geom.Never
	for tries := 1; ; tries++ {
		slope, bend := lead+way*length2, length2
		for k := range n.blocks {
			b := &n.blocks[k]
			b.respond(stiffness, way)
			r := &b.rate
			slope -= r[0]*(b.impulse[0]-b.given[0]) + r[1]*(b.impulse[1]-b.given[1]) + r[2]*(b.impulse[2]-b.given[2])
			bend += b.bend()
		}
		for k := range n.struts {
			t := &n.struts[k]
			t.respond(stiffness, way)
			slope, bend = slope-t.rate*(t.impulse-t.given), bend+t.stiffness*t.rate*t.rate
		}
		n.work -= float64(30*len(n.blocks) + 10*len(n.struts))
		if math.Abs(slope) <= -1e-3*start || tries == 40 {
			break
		}
		if slope < 0 {
			low = way
		} else {
			high = way
		}
		way -= slope / bend
		if !(way > low && way < high) {
			way = (low + min(high, 4*low+1)) / 2
		}
	}
	for i := range n.step {
		n.change[i].AddScaled(&n.step[i], way)
	}
	for k := range n.blocks {
		b := &n.blocks[k]
		for d := range b.rate {
			b.excess[d], b.rate[d] = b.excess[d]+way*b.rate[d], 0
		}
	}
	for k := range n.struts {
		t := &n.struts[k]
		t.excess, t.rate = t.excess+way*t.rate, 0
	}
}

// give hands the impulses that the dampers start from to the rows and the bodies.
func (n *newton) give(s *System) {
	for k := range n.blocks {
		b := &n.blocks[k]
		var change vec
		for d, axis := range b.axes {
			change = change.AddScaled(axis, b.start[d]-b.given[d])
		}
		across := b.axes[1].Scale(b.start[1]).AddScaled(b.axes[2], b.start[2])
		if b.twist != nil {
			b.twist.Impulse = across.AddScaled(b.axes[0], b.start[0])
			s.applyTwist(b.twist, change)
		} else {
			b.row.Impulse = Impulse{b.start[0], across}
			s.push(b.ends[0], b.ends[1], b.arms[0], b.arms[1], change)
		}
		b.given = b.start
	}
	for k := range n.struts {
		t := &n.struts[k]
		s.PushAxis(t.axis, t.start-t.given)
		t.axis.Impulse, t.given = t.start, t.start
	}
	clear(n.change)
	for k := range n.struts {
		n.struts[k].observe(s)
	}
	for k := range n.blocks {
		n.blocks[k].observe(s)
	}
}

func (s *System) push(i, j int32, armA, armB, impulse vec) {
	a, b := &s.Bodies[i], &s.Bodies[j]
	a.Velocity, b.Velocity = a.Velocity.AddScaled(impulse, a.InvMass), b.Velocity.AddScaled(impulse, -b.InvMass)
	a.Spin, b.Spin = a.Spin.Add(s.Tensors[i].Apply(armA.Cross(impulse))), b.Spin.Sub(s.Tensors[j].Apply(armB.Cross(impulse)))
}

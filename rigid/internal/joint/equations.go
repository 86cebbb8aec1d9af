package joint

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// Equation is one way in which a constraint holds its sides. It has a term for each of them, and its
// speed is the sum of the terms' products with their velocities. An impulse gives each side that much
// of its term.
type Equation struct {
	Role Role
	Slot uint8 // in Duty.Forces

	Error float64 // how far a lock is off, or a stop has yet to go
	Size  float64 // the length against which Error is judged, or 1 for an angle
	Speed float64
	Most  float64 // the greatest force of a drive or of friction; 0 for a drive that has no limit
	Load          // for a unit of force
}

// Rigid reports whether it cannot yield to an impact.
func (q *Equation) Rigid() bool { return q.Role == Lock || q.Role == Drive && q.Most == 0 }

// Role says what an equation asks.
type Role uint8

const (
	Lock     Role = iota // Error stays 0
	Stop                 // Error stays at least 0, and it only pushes
	Drive                // Speed is the motor's
	Friction             // Speed is 0
)

// A constraint's locks take the first slots.
const (
	driveSlot = 6 + iota
	frictionSlot
	LowSlot
	HighSlot
	slots
)

// Equations are those of some constraints, one after another.
type Equations struct {
	List  []Equation
	Terms []geom.Screw

	first int // of the constraint that is being added
	poses []body.Pose
}

// Clear takes them all out.
func (e *Equations) Clear() { e.List, e.Terms = e.List[:0], e.Terms[:0] }

// PoseAt returns a side's pose at a time in this substep.
func (s *Set) PoseAt(side Side, time float64) (p body.Pose) {
	s.FillPose(&p, side, time)
	return p
}

// FillPose is PoseAt for hot loops.
func (s *Set) FillPose(p *body.Pose, side Side, time float64) {
	if side.Carrier > 0 {
		s.Obstacles.All[side.Carrier-1].FillPose(p, s.Clock.Time+time)
	} else {
		s.Bodies.FillPose(p, side.Body, time)
	}
}

// Poses makes room for the poses of a constraint's sides, which Equate then reads.
func (e *Equations) Poses(sides int) []body.Pose {
	store.Resize(&e.poses, sides)
	return e.poses
}

// PosesAt fills Poses with those that a constraint's sides have on their paths, and returns them.
func (s *Set) PosesAt(e *Equations, id int32, time float64) []body.Pose {
	sides := s.Sides(id)
	poses := e.Poses(len(sides))
	for k, side := range sides {
		s.FillPose(&poses[k], side, time)
	}
	return poses
}

// EquateAt is Equate in those poses, which it returns.
func (s *Set) EquateAt(e *Equations, id int32, time float64) []body.Pose {
	poses := s.PosesAt(e, id, time)
	s.Equate(e, id, time)
	return poses
}

// Equate adds a constraint's equations, at about this time in the substep. There are as many in any poses.
func (s *Set) Equate(e *Equations, id int32, time float64) {
	e.first = len(e.List)
	switch c := &s.All[id]; c.Family {
	case OfLink:
		e.link(&s.Links.Items[c.Item])
	case OfGear:
		g := &s.Gears.Items[c.Item]
		a, b := s.Meshed(g)
		e.gear(g, a, b, time)
	default:
		j := &s.Joints.Items[c.Item]
		e.joint(j, s.ShareOf(j), time)
	}
	duty := s.DutyOf(id)
	for k := e.first; duty.Soft && k < len(e.List); k++ {
		q := &e.List[k]
		q.Error, q.Speed = q.Error-duty.Yields[q.Slot].Gap, q.Speed-duty.Yields[q.Slot].Speed
	}
}

// ShareOf returns A's share of the way between a joint's anchors, where its force acts.
func (s *Set) ShareOf(j *Joint) float64 {
	if j.B < 0 {
		return 1
	}
	return s.Bodies.Inertial[j.A].InvMass / (s.Bodies.Inertial[j.A].InvMass + s.Bodies.Inertial[j.B].InvMass)
}

// add appends an equation whose terms are in.
func (e *Equations) add(role Role, err, size float64) *Equation {
	var speed float64
	for k, terms := 0, e.Terms[len(e.Terms)-len(e.poses):]; k < len(terms); k++ {
		speed += terms[k].Power(e.poses[k].Velocity, e.poses[k].Spin)
	}
	q := store.Push(&e.List)
	q.Role, q.Slot, q.Error, q.Size, q.Speed = role, uint8(len(e.List)-1-e.first), err, size, speed
	return q
}

// link has one equation: how much longer its path could get. Each straight part pulls both its ends.
func (e *Equations) link(l *Link) {
	var run Line
	var force, torque vec // from the run behind
	slack := l.Length
	for k := range len(e.poses) - 1 {
		l.Run(&run, k, e.poses)
		store.Push(&e.Terms).Set(force.Add(run.Normal), torque.Add(run.ArmA.Cross(run.Normal)))
		slack, force, torque = slack-run.Length, run.Normal.Neg(), run.Normal.Cross(run.ArmB)
	}
	store.Push(&e.Terms).Set(force, torque)
	role := Lock
	if l.Rope {
		role = Stop
	}
	e.add(role, slack, l.Length).Along = 1
}

// part is what the equations of a joint share: a force and a torque that act at one point.
type part struct {
	*Equations
	armA, armB vec
}

// terms appends those of a force and a torque on A, and their opposites on B.
func (p *part) terms(force, torque vec) {
	store.Push(&p.Terms).Set(force, torque.Add(p.armA.Cross(force)))
	store.Push(&p.Terms).Set(force.Neg(), force.Cross(p.armB).Sub(torque))
}

func (p *part) equation(role Role, force, torque vec, err, size float64) *Equation {
	p.terms(force, torque)
	q := p.add(role, err, size)
	q.Force, q.Torque = force, torque
	return q
}

var worldAxes = [...]vec{{X: 1}, {Y: 1}, {Z: 1}}

// at returns the part that acts between a joint's anchors, this share of the way from A's to B's.
// Both sides are pushed at one point even while those are apart, which keeps angular momentum.
func (e *Equations) at(j *Joint, r *Reading, share float64) part {
	if j.Kind == Slider {
		share = 0
	}
	return part{e, r.ArmA.AddScaled(r.Gap, -share), r.ArmB.AddScaled(r.Gap, 1-share)}
}

func (e *Equations) joint(j *Joint, share, time float64) {
	var r Reading
	a, b := &e.poses[0], &e.poses[1]
	j.Read(&r, a, b, time)
	p, ways, across := e.at(j, &r, share), worldAxes[:], [2]vec{}
	if j.Kind.HasCoordinate() {
		first, _ := j.AxisB.Tangents()
		across[0] = b.Orientation.Rotate(first)
		across[1] = r.AxisB.Cross(across[0])
	}
	if j.Kind == Slider {
		ways = across[:]
	}
	for _, way := range ways { // the anchors are together, or in line
		p.equation(Lock, way, vec{}, r.Gap.Dot(way), j.Length)
	}
	switch j.Kind {
	case Hinge: // A's axis is square to two lines of B's
		p.keepAngle(r.Axis, across[0], 0)
		p.keepAngle(r.Axis, across[1], 0)
	case Universal:
		p.keepAngle(r.Axis, r.AxisB, j.Cosine)
	case Slider, Weld: // nothing turns
		for _, way := range worldAxes {
			p.equation(Lock, vec{}, way, math.Copysign(2, r.Turn.W)*r.Turn.V.Dot(way), 1)
		}
	}
	if j.Kind.HasCoordinate() {
		p.coordinate(j, &r)
	}
}

// keepAngle keeps the cosine between a line of A's and one of B's.
func (p *part) keepAngle(onA, onB vec, cosine float64) {
	p.equation(Lock, vec{}, onA.Cross(onB), onA.Dot(onB)-cosine, 1)
}

// coordinate adds the motor, the friction and the stops.
func (p *part) coordinate(j *Joint, r *Reading) {
	force, torque := j.Along(r)
	if j.Motor.On {
		q := p.equation(Drive, force, torque, 0, j.size())
		q.Slot, q.Most, q.Along = driveSlot, j.Motor.Max, 1
	}
	if j.Friction > 0 {
		q := p.equation(Friction, force, torque, 0, j.size())
		q.Slot, q.Most = frictionSlot, j.Friction
	}
	for slot := uint8(LowSlot); j.Limited && slot <= HighSlot; slot++ {
		if gap, way := j.Clearance(slot, r.Value); gap < geom.Never {
			p.equation(Stop, force.Scale(way), torque.Scale(way), gap, j.size()).Slot = slot
		}
	}
}

// Clearance returns how far a coordinate is from the stop in a slot, and the way that the stop pushes it.
func (j *Joint) Clearance(slot uint8, value float64) (gap, way float64) {
	if slot == LowSlot {
		return value - j.Limits.Low, 1
	}
	return j.Limits.High - value, -1
}

// size is that against which the coordinate is judged.
func (j *Joint) size() float64 {
	if j.Kind == Slider {
		return j.Length
	}
	return 1
}

// gear has one equation, from the coordinates of both its joints.
func (e *Equations) gear(g *Gear, a, b *Joint, time float64) {
	err, size := -g.Offset, 0.0
	for k, j := range [...]*Joint{a, b} {
		var r Reading
		j.Read(&r, &e.poses[2*k], &e.poses[2*k+1], time)
		weight := [...]float64{-g.Ratio, 1}[k]
		force, torque := j.Along(&r)
		p := e.at(j, &r, 0)
		p.terms(force.Scale(weight), torque.Scale(weight))
		err, size = err+weight*r.Value, size+math.Abs(weight)*j.size()
	}
	e.add(Lock, err, size).Along = 1
}

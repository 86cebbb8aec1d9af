package joint

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// Kind is that of a joint, numbered as rigid.JointKind is.
type Kind uint8

const (
	Ball Kind = iota
	Hinge
	Slider
	Weld
	Universal
)

// HasCoordinate reports whether the kind leaves just one way to move.
func (k Kind) HasCoordinate() bool { return k == Hinge || k == Slider }

// Joint holds two sides together at their anchors. Its Length is its size, against which gaps are judged.
type Joint struct {
	Tie
	Duty
	Kind         Kind
	AxisA, AxisB vec     // unit, each in its own side's axes
	Rest         quat    // A's orientation in B's axes, as placed
	Cosine       float64 // between the axes
	Origin       float64 // the coordinate as placed
	Value, Speed float64 // of the coordinate, at the start of the substep

	Limited    bool
	Limits     Limits
	Motor      Motor
	Spring     Coil
	Friction   float64
	BreakForce float64
	Collide    bool

	Stuck   bool    // a sticky material made it
	Stalled bool    // its motor has no limit, and has been held back...
	Lagging float64 // ...for this long now
}

// Limits, Motor and Coil are rigid's Limits, Motor and JointSpring.
type (
	Limits struct {
		Low, High   float64
		Restitution float64
	}
	Motor struct {
		On      bool
		Speed   float64
		Max     float64
		SpeedAt func(time float64) float64
	}
	Coil struct{ Stiffness, Damping, Rest float64 }
)

// At returns the motor's speed at a time of the world.
func (m *Motor) At(time float64) float64 {
	if m.SpeedAt != nil {
		return m.SpeedAt(time)
	}
	return m.Speed
}

// Effort returns the spring's torque or force along the coordinate.
func (c *Coil) Effort(at *Reading) float64 { return c.Stiffness*(c.Rest-at.Value) - c.Damping*at.Speed }

func (j *Joint) hasSpring() bool { return j.Spring.Stiffness > 0 || j.Spring.Damping > 0 }

// Within returns a coordinate, brought within the joint's limits.
func (j *Joint) Within(value float64) float64 {
	if !j.Limited {
		return value
	}
	return max(j.Limits.Low, min(value, j.Limits.High))
}

// Gear ties the coordinates of two joints: B − Ratio·A stays at Offset.
type Gear struct {
	Name          string
	Tag           any
	A, B          store.Handle
	Ratio, Offset float64
	Duty
}

// Meshed returns a gear's joints.
func (s *Set) Meshed(g *Gear) (a, b *Joint) {
	ka, _ := s.Joints.Find(g.A)
	kb, _ := s.Joints.Find(g.B)
	return &s.Joints.Items[ka], &s.Joints.Items[kb]
}

// Place fixes a joint in both its sides as they are now, from a point and axes in the world.
func (s *Set) Place(j *Joint, point, axis, axisB vec) {
	a, b := s.PosesNow(&j.Tie)
	s.placeIn(j, &a, &b, point, axis, axisB)
}

func (s *Set) placeIn(j *Joint, a, b *body.Pose, point, axis, axisB vec) {
	axis, _ = axis.Direction()
	axisB, _ = axisB.Direction()
	if j.Kind != Universal {
		axisB = axis
	}
	image := *b
	point = s.Bodies.Cell.Beside(point, a.Position)
	if cell := &s.Bodies.Cell; cell.Repeats && j.B >= 0 {
		image.Position = cell.Beside(b.Position, point)
	} else if cell.Repeats && j.Carrier > 0 {
		s.Obstacles.All[j.Carrier-1].MoveBeside(&image, point, cell)
	}
	j.Image = image.Position.Sub(b.Position)
	j.AnchorA, j.AnchorB = a.Orientation.Unrotate(point.Sub(a.Position)), b.Orientation.Unrotate(point.Sub(image.Position))
	j.AxisA, j.AxisB, j.Cosine = a.Orientation.Unrotate(axis), b.Orientation.Unrotate(axisB), axis.Dot(axisB)
	j.Rest, j.Origin = b.Orientation.Inverse().Mul(a.Orientation), j.Value
	j.Length = max(j.AnchorA.Len(), s.Bodies.Motion[j.A].Radius)
	if j.B >= 0 {
		j.Length = max(j.Length, j.AnchorB.Len(), s.Bodies.Motion[j.B].Radius)
	}
}

// Reading is a joint's geometry in two poses, in world axes.
type Reading struct {
	Point        vec  // A's anchor
	ArmA, ArmB   vec  // from each side's position to its anchor
	Gap          vec  // from B's anchor to A's
	Axis, AxisB  vec  // as each side has it
	Turn         quat // of A from how it was placed on B
	Value, Speed float64
}

// Read measures a joint at a time in this substep, which tells how many whole turns a hinge has made.
func (j *Joint) Read(r *Reading, a, b *body.Pose, time float64) {
	r.ArmA, r.ArmB = a.Orientation.Rotate(j.AnchorA), b.Orientation.Rotate(j.AnchorB)
	r.Point, r.Gap = a.Position.Add(r.ArmA), geom.Displacement(a.Position, b.Position).Sub(j.Image).Add(r.ArmA).Sub(r.ArmB)
	if j.Kind != Ball { // which holds only its anchors
		j.readTurn(r, a, b, time)
	}
}

func (j *Joint) readTurn(r *Reading, a, b *body.Pose, time float64) {
	r.Axis, r.AxisB = a.Orientation.Rotate(j.AxisA), b.Orientation.Rotate(j.AxisB)
	r.Turn = a.Orientation.Mul(b.Orientation.Mul(j.Rest).Inverse())
	switch j.Kind {
	case Hinge:
		r.Speed = a.Spin.Sub(b.Spin).Dot(r.AxisB)
		near := j.Value + (j.Speed+r.Speed)/2*time
		r.Value = j.Origin + 2*math.Atan2(r.Turn.V.Dot(r.AxisB), r.Turn.W)
		r.Value += 2 * math.Pi * math.Round((near-r.Value)/(2*math.Pi))
	case Slider:
		r.Value, r.Speed = j.Origin+r.Gap.Dot(r.AxisB), a.VelocityAt(r.ArmA).Sub(b.VelocityAt(r.ArmB.Add(r.Gap))).Dot(r.AxisB)
	default:
		r.Value, r.Speed = 0, 0
	}
}

// JointNow measures a joint between substeps, and gives a kind with no coordinate its angle. Its
// indices may be out of date.
func (s *Set) JointNow(j *Joint) (r Reading) {
	a, b := s.PosesNow(&j.Tie)
	j.Read(&r, &a, &b, 0)
	if j.Kind == Ball {
		j.readTurn(&r, &a, &b, 0)
	}
	if !j.Kind.HasCoordinate() {
		r.Value, r.Speed = 2*math.Atan2(r.Turn.V.Len(), math.Abs(r.Turn.W)), a.Spin.Sub(b.Spin).Len()
	}
	return r
}

// Along returns the force and the torque on A, about the joint's point, of a unit effort along its coordinate.
func (j *Joint) Along(r *Reading) (force, torque vec) {
	if j.Kind == Slider {
		return r.AxisB, vec{}
	}
	return vec{}, r.AxisB
}

// WithSpring returns the joint's mean load, with that of its spring as it is now.
func (j *Joint) WithSpring(now *Reading) Load {
	load, effort := j.Mean, j.Spring.Effort(now)
	force, torque := j.Along(now)
	load.Force, load.Torque = load.Force.AddScaled(force, effort), load.Torque.AddScaled(torque, effort)
	return load
}

// Mobility bounds the acceleration of a joint's coordinate for a unit effort along it. That is the one with
// no other tie, where its two sides move as a pair.
func (s *Set) Mobility(j *Joint) (mobility float64) {
	if j.Kind == Slider {
		return s.slidingMobility(j)
	}
	for end, i := range [...]int32{j.A, j.B} {
		if i < 0 {
			continue
		}
		in := &s.Bodies.Inertial[i]
		axis, anchor := [...]vec{j.AxisA, j.AxisB}[end], [...]vec{j.AnchorA, j.AnchorB}[end]
		own := axis.Dot(s.Bodies.AngularVelocity(i, geom.Identity, axis))
		if j.B < 0 { // it turns about the joint, and not about its centre
			own /= 1 + own*anchor.Across(axis).Len2()/in.InvMass
		}
		mobility += own
	}
	return mobility
}

// slidingMobility is that of a slider. A pair whose centres are d apart across its axis and L along it turns as it
// slides, which adds d²/(I + μ·L²) to 1/μ, for a reduced mass μ.
func (s *Set) slidingMobility(j *Joint) float64 {
	b := s.Bodies
	if j.B < 0 {
		return b.Inertial[j.A].InvMass
	}
	linear, inertia := b.Inertial[j.A].InvMass+b.Inertial[j.B].InvMass, 1/b.Inertial[j.A].InvInertia+1/b.Inertial[j.B].InvInertia
	apart, axis := geom.Displacement(b.Motion[j.B].Position, b.Motion[j.A].Position).Add(j.Image), b.Spin[j.A].Orientation.Rotate(j.AxisA)
	return linear + apart.Across(axis).Len2()/(inertia+apart.Dot(axis)*apart.Dot(axis)/linear)
}

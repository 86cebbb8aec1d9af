package rigid

import (
	"iter"
	"math"

	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/joint"
)

// parallelAxes is the sine of the angle under which a universal joint's axes count as one.
const parallelAxes = 1e-3

func (d *JointDef) check(c *checker) {
	if d.Kind < Ball || d.Kind > Universal {
		c.fail("Kind", "is not one of the constants: %d", d.Kind)
	}
	c.vector("Position", d.Position)
	c.vector("Axis", d.Axis)
	c.vector("AxisB", d.AxisB)
	axis, length := toVec(d.Axis).Direction()
	axisB, lengthB := toVec(d.AxisB).Direction()
	switch {
	case length < smallestInput && d.Kind != Ball && d.Kind != Weld:
		c.fail("Axis", "must not be zero")
	case d.Kind != Universal:
	case lengthB < smallestInput:
		c.fail("AxisB", "must not be zero")
	case axis.Cross(axisB).Len() < parallelAxes:
		c.fail("AxisB", "must not be parallel to the other axis")
	}
	c.finite("Value", d.Value)
	if d.HasLimits {
		d.Limits.check(c, d.Value)
	}
	d.Motor.check(c, d.Kind)
	c.notNegative("Spring.Stiffness", d.Spring.Stiffness)
	c.notNegative("Spring.Damping", d.Spring.Damping)
	c.finite("Spring.Rest", d.Spring.Rest)
	c.notNegative("Friction", d.Friction)
	c.notNegative("BreakForce", d.BreakForce)
	c.period(d.Period)
	d.Kind.needsCoordinate(c, "Value", d.Value != 0)
	d.Kind.needsCoordinate(c, "Limits", d.HasLimits)
	d.Kind.needsCoordinate(c, "Spring", d.Spring != JointSpring{})
	d.Kind.needsCoordinate(c, "Friction", d.Friction != 0)
}

func (k JointKind) needsCoordinate(c *checker, field string, given bool) {
	if given && !joint.Kind(k).HasCoordinate() {
		c.fail(field, "is only for a hinge or a slider")
	}
}

func (l *Limits) check(c *checker, value float64) {
	switch {
	case !(l.Low <= l.High) || math.IsInf(l.Low, 1) || math.IsInf(l.High, -1):
		c.fail("Limits", "must be the low one and then the high one, not %v and %v", l.Low, l.High)
	case value < l.Low || value > l.High:
		c.fail("Limits", "must include the coordinate as placed, %v, but are %v and %v", value, l.Low, l.High)
	case !(l.Restitution >= 0 && l.Restitution <= 1):
		c.fail("Limits.Restitution", "must be from 0 to 1, not %v", l.Restitution)
	}
}

func (m *Motor) check(c *checker, kind JointKind) {
	c.finite("Motor.Speed", m.Speed)
	c.notNegative("Motor.Max", m.Max)
	kind.needsCoordinate(c, "Motor", m.On)
}

func (w *World) newJoint(def *JointDef) (joint.Joint, error) {
	t, err := w.newTie(def.Name, def.Tag, Ends{A: def.A, B: def.B, Obstacle: def.Obstacle}, 0)
	c := checker{err}
	def.check(&c)
	if c.err != nil {
		return joint.Joint{}, c.err
	}
	j := joint.Joint{
		Tie: t, Duty: w.joints.NewDuty(clock.Period(def.Period)), Kind: joint.Kind(def.Kind), Value: def.Value,
		Limited: def.HasLimits, Limits: joint.Limits(def.Limits), Motor: joint.Motor(def.Motor), Spring: joint.Coil(def.Spring),
		Friction: def.Friction, BreakForce: def.BreakForce, Collide: def.Collide,
	}
	w.beginEdit()
	w.joints.Place(&j, toVec(def.Position), toVec(def.Axis), toVec(def.AxisB))
	w.joints.MarkJoint(&j)
	w.wiringEdited()
	w.clock.NextSwitch = 0
	return j, nil
}

// AddJoint adds a joint.
func (w *World) AddJoint(def JointDef) (JointID, error) {
	j, err := w.newJoint(&def)
	if err != nil {
		return JointID{}, err
	}
	return JointID{w.joints.Joints.Add(j)}, nil
}

// SetJoint replaces a joint, keeping its handle. Its gears stay if it still has a coordinate.
func (w *World) SetJoint(id JointID, def JointDef) error {
	k, err := find(&w.joints.Joints, id.handle)
	if err != nil {
		return err
	}
	j, err := w.newJoint(&def)
	if err == nil {
		w.joints.Replace(k, &j)
	}
	return err
}

// SetMotor changes a joint's motor alone, which is cheap enough for every step.
func (w *World) SetMotor(id JointID, motor Motor) error {
	k, err := find(&w.joints.Joints, id.handle)
	if err != nil {
		return err
	}
	var c checker
	j := &w.joints.Joints.Items[k]
	motor.check(&c, JointKind(j.Kind))
	if c.err == nil {
		w.dissolveCorner()
		j.Motor = joint.Motor(motor)
	}
	return c.err
}

// RemoveJoint removes a joint, with its gears.
func (w *World) RemoveJoint(id JointID) error {
	w.beginEdit()
	if k, found := w.joints.Joints.Find(id.handle); found {
		w.joints.Unsettle(&w.joints.Joints.Items[k].Tie)
	}
	err := w.unwired(remove(&w.joints.Joints, id.handle))
	w.joints.DropLooseGears()
	return err
}

// Joint returns the state of a joint.
func (w *World) Joint(id JointID) (Joint, error) {
	return stateOf(&w.joints.Joints, id.handle, w.jointState)
}

// Joints yields every joint in the order added, with the welds that sticky materials have made.
func (w *World) Joints() iter.Seq[Joint] { return states(&w.joints.Joints, w.jointState) }

func (w *World) jointState(k int) Joint {
	w.ready()
	j := &w.joints.Joints.Items[k]
	now, ends := w.joints.JointNow(j), w.endsOf(&j.Tie)
	def := JointDef{
		Name: j.Name, Tag: j.Tag, Kind: JointKind(j.Kind), A: ends.A, B: ends.B, Obstacle: ends.Obstacle,
		Position: w.bodies.Cell.Wrap(now.Point).Array(), Axis: now.Axis.Array(), AxisB: now.AxisB.Array(),
		HasLimits: j.Limited, Limits: Limits(j.Limits), Motor: Motor(j.Motor), Spring: JointSpring(j.Spring),
		Friction: j.Friction, BreakForce: j.BreakForce, Collide: j.Collide, Period: Period(j.Period),
	}
	if j.Kind.HasCoordinate() {
		def.Value = j.Within(now.Value)
	}
	state := Joint{
		ID: JointID{w.joints.Joints.Handles[k]}, Def: def, Value: now.Value, Speed: now.Speed,
		Active: w.clock.Within(j.Period), Broken: j.Broken, Stuck: j.Stuck, Stalled: j.Stalled, Gap: j.Stretch,
	}
	if state.Active {
		load := j.WithSpring(&now)
		state.Force, state.Torque, state.Drive = load.Force.Array(), load.Torque.Array(), load.Along
	}
	return state
}

func (w *World) newGear(def *GearDef) (joint.Gear, error) {
	w.ready()
	var c checker
	for _, end := range [...]struct {
		field string
		id    JointID
	}{{"A", def.A}, {"B", def.B}} {
		k, err := find(&w.joints.Joints, end.id.handle)
		if err != nil {
			return joint.Gear{}, err
		}
		if !w.joints.Joints.Items[k].Kind.HasCoordinate() {
			c.fail(end.field, "must be a hinge or a slider")
		}
	}
	if def.A == def.B {
		c.fail("B", "must not be the same joint as A")
	}
	c.finite("Ratio", def.Ratio)
	if math.Abs(def.Ratio) < smallestInput {
		c.fail("Ratio", "must not be zero")
	}
	if c.err != nil {
		return joint.Gear{}, c.err
	}
	w.beginEdit()
	w.wiringEdited()
	return joint.Gear{Name: def.Name, Tag: def.Tag, A: def.A.handle, B: def.B.handle, Ratio: def.Ratio}, nil
}

// AddGear adds a gear, which meshes with its joints as they are now.
func (w *World) AddGear(def GearDef) (GearID, error) {
	g, err := w.newGear(&def)
	if err != nil {
		return GearID{}, err
	}
	return GearID{w.joints.Gears.Add(g)}, nil
}

// SetGear replaces a gear, keeping its handle.
func (w *World) SetGear(id GearID, def GearDef) error {
	k, err := find(&w.joints.Gears, id.handle)
	if err != nil {
		return err
	}
	g, err := w.newGear(&def)
	if err == nil {
		w.joints.Gears.Items[k] = g
	}
	return err
}

// RemoveGear removes a gear.
func (w *World) RemoveGear(id GearID) error { return w.unwired(remove(&w.joints.Gears, id.handle)) }

// Gear returns the state of a gear.
func (w *World) Gear(id GearID) (Gear, error) {
	return stateOf(&w.joints.Gears, id.handle, w.gearState)
}

// Gears yields every gear in the order added.
func (w *World) Gears() iter.Seq[Gear] { return states(&w.joints.Gears, w.gearState) }

func (w *World) gearState(k int) Gear {
	w.ready()
	g := &w.joints.Gears.Items[k]
	a, b := w.joints.Meshed(g)
	state := Gear{ID: GearID{w.joints.Gears.Handles[k]}, Def: GearDef{g.Name, g.Tag, JointID{g.A}, JointID{g.B}, g.Ratio}}
	state.Active = w.clock.Within(a.Period) && w.clock.Within(b.Period)
	if state.Active {
		state.Load = g.Mean.Along
	}
	return state
}

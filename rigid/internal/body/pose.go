package body

import "github.com/carom-sim/carom/rigid/internal/geom"

// Pose is a body's or an obstacle's place and velocity at one time.
type Pose struct {
	Position, Velocity vec // the velocity leaves out drift
	Spin               vec // angular velocity
	Orientation        quat
}

// VelocityAt returns the velocity of the point at an arm.
func (p *Pose) VelocityAt(arm vec) vec { return p.Velocity.Add(p.Spin.Cross(arm)) }

// Advance moves along a parabola, up to a time.
func (m *Motion) Advance(accel vec, time float64) {
	m.Position, m.Velocity, m.Time = m.PositionAt(accel, time), m.Velocity.AddScaled(accel, time-m.Time), time
}

// PositionAt returns where Advance would lead.
func (m *Motion) PositionAt(accel vec, time float64) vec {
	dt := time - m.Time
	return m.Position.AddScaled(m.Velocity.AddScaled(accel, dt/2), dt)
}

// AccelOf returns the acceleration of body i along its path.
func (b *Set) AccelOf(i int32) vec {
	switch s := b.states[i]; {
	case s&(Asleep|Straight) != 0:
		return vec{}
	case s&Steered != 0:
		return b.Path[i].Accel
	}
	return b.Gravity
}

// DriftOf returns the part of body i's velocity that only repairs overlap.
func (b *Set) DriftOf(i int32) vec {
	if b.states[i]&Drifting == 0 {
		return vec{}
	}
	return b.Path[i].Drift
}

// PoseAt returns body i at a time in this substep, or the fixed world for −1. It leaves the
// orientation out where that does not matter to the physics.
func (b *Set) PoseAt(i int32, time float64) (p Pose) {
	b.FillPose(&p, i, time)
	return p
}

// FillPose is PoseAt for hot loops, where copying a pose just written would stall the processor.
func (b *Set) FillPose(p *Pose, i int32, time float64) {
	p.Spin, p.Orientation = vec{}, geom.Identity
	if i < 0 {
		p.Position, p.Velocity = vec{}, vec{}
		return
	}
	m, s := &b.Motion[i], b.states[i]
	position, velocity := m.Position, m.Velocity
	if dt := time - m.Time; dt != 0 {
		accel := b.AccelOf(i)
		position, velocity = position.AddScaled(velocity.AddScaled(accel, dt/2), dt), velocity.AddScaled(accel, dt)
	}
	if s&Drifting != 0 {
		velocity = velocity.Sub(b.Path[i].Drift)
	}
	p.Position, p.Velocity = position, velocity
	switch {
	case s&Oriented != 0:
		orientation, momentum := b.Spin[i].Orientation, b.Spin[i].Momentum
		if time != b.Spin[i].Time {
			orientation, momentum = b.spinAt(i, time)
		}
		p.Orientation, p.Spin = orientation, b.AngularVelocity(i, orientation, momentum)
	case s&Spinning == 0:
	case s&(Steered|Straight) == Steered:
		p.Spin = b.spinMomentumAt(i, time).Scale(b.Inertial[i].InvInertia)
	default:
		p.Spin = b.Spin[i].Momentum.Scale(b.Inertial[i].InvInertia)
	}
}

// PlaceAt is PoseAt for where body i's spheres are.
func (b *Set) PlaceAt(i int32, time float64) (position vec, orientation quat) {
	orientation = geom.Identity
	if b.states[i]&Compound != 0 {
		orientation, _ = b.spinAt(i, time)
	}
	return b.Motion[i].PositionAt(b.AccelOf(i), time), orientation
}

// Pose returns body i between substeps, or the fixed world for −1.
func (b *Set) Pose(i int32) (p Pose) {
	b.FillPoseNow(&p, i)
	return p
}

// FillPoseNow is Pose for hot loops.
func (b *Set) FillPoseNow(p *Pose, i int32) {
	if i < 0 {
		b.FillPose(p, i, 0)
		return
	}
	m, s := &b.Motion[i], &b.Spin[i]
	p.Position, p.Velocity, p.Spin, p.Orientation = m.Position, m.Velocity, b.AngularVelocity(i, s.Orientation, s.Momentum), s.Orientation
}

package solver

import "github.com/carom-sim/carom/rigid/internal/geom"

// Lever is a row that acts at any point of bodies with any inertia, such as a contact of a compound.
// Its radii are not used.
type Lever struct {
	Row
	ArmA, ArmB vec     // from each centre of mass
	Direct     bool    // its normal is also solved at once with the ties
	Least      float64 // the least NormalImpulse

	coupling vec      // the slip that a unit of normal impulse adds
	sticking geom.Sym // the impulse across the normal that undoes a unit of slip
}

// TieLevers gives each direct lever a tie, whose one axis stands for its normal in the elimination.
func (s *System) TieLevers() {
	for i := range s.Levers {
		if l := &s.Levers[i]; l.Direct {
			s.AddTie([]int32{l.A, l.B})
			s.AddPointAxis(l.Normal, l.ArmA, l.ArmB).lever = l
		}
	}
}

// LeverVelocity is Velocity for a lever.
func (s *System) LeverVelocity(l *Lever) vec {
	a, b := &s.Bodies[l.A], &s.Bodies[l.B]
	return a.Velocity.Add(a.Spin.Cross(l.ArmA)).Sub(b.Velocity.Add(b.Spin.Cross(l.ArmB)))
}

// findMobility gives m the matrix that takes an impulse between two points to their change of velocity.
func (s *System) findMobility(m *geom.Sym, a, b int32, armA, armB vec) {
	linear := s.Bodies[a].InvMass + s.Bodies[b].InvMass
	m.XX, m.YY, m.ZZ, m.XY, m.XZ, m.YZ = linear, linear, linear, 0, 0, 0
	m.AddAtArm(&s.Tensors[a], armA)
	m.AddAtArm(&s.Tensors[b], armB)
}

func (s *System) startLever(l *Lever) {
	var mobility geom.Sym
	s.findMobility(&mobility, l.A, l.B, l.ArmA, l.ArmB)
	response := mobility.Apply(l.Normal)
	l.normalMass = 1 / response.Dot(l.Normal)
	l.tangentMass = l.normalMass
	if l.Friction > 0 {
		l.coupling, l.tangentMass = response.Across(l.Normal), 1/l.sticking.SetInverseAcross(&mobility, l.Normal)
	}
	s.ApplyAt(l, l.FrictionImpulse.AddScaled(l.Normal, l.NormalImpulse))
}

// ApplyAt gives an impulse to the lever's body A, and the opposite one to B.
func (s *System) ApplyAt(l *Lever, impulse vec) {
	s.push(l.A, l.B, l.ArmA, l.ArmB, impulse)
}

// sweepLevers solves each lever's normal and then its friction. The friction ends the slip, if the cone allows
// it. Otherwise it steps by a scalar mass, since only that leaves sliding friction opposite to the slip.
func (s *System) sweepLevers(weight float64) float64 {
	if s.leversPacked {
		return s.leverBatches.sweep(s.Bodies, s.mode, weight)
	}
	var sum changes
	for i := range s.Levers {
		l := &s.Levers[i]
		a, b := &s.Bodies[l.A], &s.Bodies[l.B]
		normalImpulse := l.NormalImpulse + weight*(l.NormalImpulse-l.last.NormalImpulse)
		l.last.NormalImpulse = l.NormalImpulse
		velocity := a.Velocity.Sub(b.Velocity).Add(a.Spin.Cross(l.ArmA)).Sub(b.Spin.Cross(l.ArmB))
		speed := velocity.Dot(l.Normal)
		l.NormalImpulse = geom.Larger(normalImpulse-l.normalMass*(speed-l.Speed), l.Least)
		normalImpulse = l.NormalImpulse - normalImpulse
		impulse := l.Normal.Scale(normalImpulse)
		own := normalImpulse * normalImpulse / l.normalMass

		if l.Friction > 0 {
			before := l.FrictionImpulse.AddScaled(l.FrictionImpulse.Sub(l.last.FrictionImpulse), weight)
			slip, limit := velocity.AddScaled(l.Normal, -speed).Sub(l.Slip).AddScaled(l.coupling, normalImpulse), l.Friction*l.NormalImpulse
			var after vec
			if limit > 0 {
				after = before.Sub(l.sticking.Apply(slip))
			}
			if after.Len2() > limit*limit {
				after, _ = before.AddScaled(slip, -l.tangentMass).Limit(limit)
			}
			l.last.FrictionImpulse, l.FrictionImpulse = l.FrictionImpulse, after
			impulse, own = impulse.Add(after.Sub(before)), own+after.Sub(before).Len2()/l.tangentMass
		}
		sum = sum.with(own)
		if impulse.IsZero() {
			continue
		}
		a.Velocity, a.Spin = a.Velocity.AddScaled(impulse, a.InvMass), a.Spin.Add(s.Tensors[l.A].Apply(l.ArmA.Cross(impulse)))
		if l.B != s.Ground {
			b.Velocity, b.Spin = b.Velocity.AddScaled(impulse, -b.InvMass), b.Spin.Sub(s.Tensors[l.B].Apply(l.ArmB.Cross(impulse)))
		}
	}
	return sum.total()
}

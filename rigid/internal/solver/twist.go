package solver

import "github.com/carom-sim/carom/rigid/internal/geom"

// Twist is the rolling and spin resistance of one row.
type Twist struct {
	Of               RowID
	RollArm, SpinArm float64 // μ·r: each torque is at most this times the normal force
	Slip             float64 // the speed at which the contact slips as the step begins
	Spin             vec     // the angular velocity of a turning obstacle
	Impulse          vec     // angular; a first guess, and then the result

	last vec
}

// RowID is the index of a row in Rows, or the complement of one in Levers.
type RowID int32

// Row returns a row or a lever's row.
func (s *System) Row(id RowID) *Row {
	if id < 0 {
		return &s.Levers[^id].Row
	}
	return &s.Rows[id]
}

func (s *System) applyTwist(t *Twist, impulse vec) {
	r := s.Row(t.Of)
	a, b := &s.Bodies[r.A], &s.Bodies[r.B]
	if t.Of < 0 {
		a.Spin = a.Spin.Add(s.Tensors[r.A].Apply(impulse))
		if r.B != s.Ground {
			b.Spin = b.Spin.Sub(s.Tensors[r.B].Apply(impulse))
		}
		return
	}
	a.Spin, b.Spin = a.Spin.AddScaled(impulse, a.InvInertia), b.Spin.AddScaled(impulse, -b.InvInertia)
}

func (s *System) sweepTwists(weight float64) (change float64) {
	for i := range s.Twists {
		t := &s.Twists[i]
		r := s.Row(t.Of)
		if s.packed && t.Of >= 0 {
			r.NormalImpulse = s.batches.impulse(int(t.Of)).NormalImpulse
		} else if s.leversPacked && t.Of < 0 {
			r.NormalImpulse = s.leverBatches.impulse(int(^t.Of)).NormalImpulse
		}
		if r.NormalImpulse == 0 && t.Impulse.IsZero() && t.last.IsZero() {
			continue
		}
		a, b := &s.Bodies[r.A], &s.Bodies[r.B]
		impulse := t.Impulse.AddScaled(t.Impulse.Sub(t.last), weight)
		t.last = t.Impulse

		mobility := a.InvInertia + b.InvInertia
		stopping := impulse.AddScaled(a.Spin.Sub(b.Spin).Sub(t.Spin), -1/mobility)
		roll, _ := stopping.Across(r.Normal).Limit(t.RollArm * r.NormalImpulse * t.rollingShare(r))
		limit := t.SpinArm * r.NormalImpulse
		t.Impulse = roll.AddScaled(r.Normal, geom.Larger(-limit, geom.Smaller(stopping.Dot(r.Normal), limit)))

		impulse = t.Impulse.Sub(impulse)
		s.applyTwist(t, impulse)
		change += impulse.Len2() * mobility
	}
	return change
}

// rollingShare returns the part of the step that is left once friction has ended the slip.
func (t *Twist) rollingShare(r *Row) float64 {
	needed, most := t.Slip*r.tangentMass, r.Friction*r.NormalImpulse
	switch {
	case needed >= most:
		return 0
	case needed == 0:
		return 1
	}
	return 1 - needed/most
}

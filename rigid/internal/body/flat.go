package body

// Plane holds bodies in the plane z = 0. Symmetry does that exactly for spheres. But the points of a solid are solved one
// after another, so their forces are not the same on its two sides, and a pile in a plane would buckle on that.
type Plane struct{ held []heldBody }

type heldBody struct {
	index int32
	up    vec // Z, in its own axes
}

// Note lists the bodies that lie in the plane, and move only in it, as a substep starts.
func (p *Plane) Note(b *Set) {
	p.held = p.held[:0]
	for i, state := range b.states {
		if !state.Any(Gone) && b.isInPlane(i) {
			p.held = append(p.held, heldBody{int32(i), b.Spin[i].Orientation.Unrotate(vec{Z: 1})})
		}
	}
}

// Restore takes from them, as it ends, what they have gained out of the plane.
func (p *Plane) Restore(b *Set) {
	for _, held := range p.held {
		m, s := &b.Motion[held.index], &b.Spin[held.index]
		if b.isInPlane(int(held.index)) && (b.Is(held.index, Asleep) || !b.Is(held.index, Oriented)) {
			continue
		}
		m.Position.Z, m.Velocity.Z, s.Momentum.X, s.Momentum.Y = 0, 0, 0, 0
		up := s.Orientation.Rotate(held.up)
		s.Orientation = quat{W: 1 + up.Z, V: up.Cross(vec{Z: 1})}.Mul(s.Orientation).Normalize()
		b.Invalidate(held.index)
	}
}

func (b *Set) isInPlane(i int) bool {
	m, spin := &b.Motion[i], &b.Spin[i].Momentum
	return m.Position.Z == 0 && m.Velocity.Z == 0 && spin.X == 0 && spin.Y == 0
}

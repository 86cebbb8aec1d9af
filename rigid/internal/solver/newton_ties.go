package solver

import "github.com/carom-sim/carom/rigid/internal/geom"

// strut is an axis as Newton's method has it: a block with one direction, and any number of ends.
type strut struct {
	axis  *Axis
	ends  []int32
	along []screw // J

	given, start, impulse float64
	excess, rate          float64
	stiffness             float64 // G
}

func (n *newton) listStruts(s *System) {
	n.struts = n.struts[:0]
	for k := range s.Axes {
		if a := &s.Axes[k]; a.acts() {
			n.struts = append(n.struts, strut{axis: a, ends: s.bodiesOn(a), given: a.Impulse, start: a.Impulse})
		}
	}
}

func (n *newton) prepareStruts(s *System) {
	n.scaled = append(n.scaled[:0], s.jacobian...)
	for k := range n.struts {
		t := &n.struts[k]
		t.along = n.scaled[t.axis.terms:][:len(t.ends)]
		for side, i := range t.ends {
			n.roots[i].scale(&t.along[side], t.along[side].Linear(), t.along[side].Angular())
		}
		t.observe(s)
		n.energy += t.given * t.given * t.axis.mobility
	}
}

func (t *strut) observe(s *System) { t.excess = s.AxisSpeed(t.axis) - t.axis.Speed }

// respond sets the strut's impulse and G, some way along the step. It returns how far that is from
// its start, as an energy.
func (t *strut) respond(stiffness, way float64) (moved float64) {
	a := t.axis
	stiffness /= a.mobility
	series := 1 / (1 + stiffness*a.Give) // the damper is in series with the axis's own give
	free := series * (t.start - stiffness*(t.excess+way*t.rate))
	t.impulse, t.stiffness = geom.Larger(a.Low, geom.Smaller(free, a.High)), 0
	if free > a.Low && free < a.High {
		t.stiffness = series * stiffness
	}
	return (t.impulse - t.start) * (t.impulse - t.start) * a.mobility
}

package solver

import "github.com/carom-sim/carom/rigid/internal/store"

// elimination solves the axes of ties exactly, loops and all, and in linear time where they form a tree.
// Sweeps pass a force along only one tie at a time, which is hopeless for a long chain with a heavy end.
//
// It is Gaussian elimination of J·W·Jᵀ, done on the bodies' inverse inertia W. Taking out an axis j leaves
// W − u·uᵀ/pivot, where u = W·jᵀ and pivot = j·u. That couples the bodies which still have ties, and
// each set of those is a front, with a dense W of its own.
type elimination struct {
	order
	pivots    []pivot
	responses []screw    // the u of each pivot, over the members of its step
	blocks    []mobility // of the fronts, row by row
	nodes     []node     // by body

	band   band
	banded bool // the band has the factors, and not the fronts
}

// mobility is the velocity of one body for an impulse on one, by rows.
type mobility [6]screw

type node struct {
	front, width, place int32 // its front's first block, and its row and column there
	turning             float64
	carried             screw // velocity on the way in, and impulse on the way out
}

type pivot struct {
	axis, response int32
	members        store.Range
	own, inverse   float64 // the axis's mobility as it was, and 1/pivot
	dependent      bool
	value          float64 // the right side, and then the impulse
}

// purpose says what a factoring is for. All but solving give the bodies like masses.
type purpose int

const (
	solving     purpose = iota
	findingRank         // marks the redundant axes
	sharing             // makes each axis a little soft
)

// dependentShare is the share of an axis's own mobility under which what is left of it is rounding. Such an axis
// fights others, as two motors may. It gets that pivot, so its step is long enough to take one to its bound.
const dependentShare = 1e-12

// factor eliminates the axes that are free.
func (e *elimination) factor(s *System, to purpose) {
	e.banded = to == solving && e.bandCost < e.cost && e.factorBand(s)
	if e.banded {
		return
	}
	s.work += e.cost
	e.pivots, e.responses = e.pivots[:0], e.responses[:0]
	e.openFronts(s, to)
	for k := range e.steps {
		step, first := &e.steps[k], len(e.pivots)
		axes := s.list[step.tie].axes
		for a := axes.First; a < axes.End; a++ {
			if s.Axes[a].free {
				e.addPivot(&s.Ties, step, a, to)
			}
		}
		e.separate(&s.Ties, step, first, to)
		e.mergeFronts(step, e.pivots[first:])
	}
}

func (e *elimination) factorBand(s *System) (sound bool) {
	s.work += e.bandCost
	e.pivots = e.pivots[:0]
	for _, tie := range e.banding {
		axes := s.list[tie].axes
		for a := axes.First; a < axes.End; a++ {
			if s.Axes[a].free {
				p := store.Push(&e.pivots)
				p.axis, p.own = a, s.Axes[a].mobility
			}
		}
	}
	return e.band.factor(s, e.pivots)
}

// openFronts makes each body a front of its own.
func (e *elimination) openFronts(s *System, to purpose) {
	store.Resize(&e.nodes, len(s.Bodies))
	store.Resize(&e.blocks, len(e.bodies))
	for k, i := range e.bodies {
		n := &e.nodes[i]
		n.front, n.width, n.place, n.turning = int32(k), 1, 0, s.Bodies[i].InvInertia/s.Bodies[i].InvMass
	}
	for k := 0; to != solving && k < len(s.Axes); k++ { // a unit mass turns as if it were all at its longest arm
		for n, i := range s.bodiesOn(&s.Axes[k]) {
			j, turning := &s.jacobian[int(s.Axes[k].terms)+n], &e.nodes[i].turning
			if linear, angular := j.Linear().Len2(), j.Angular().Len2(); linear > 0.25 && linear < *turning*angular {
				*turning = linear / angular
			}
		}
	}
	for k, i := range e.bodies {
		m, t, w := s.Bodies[i].InvMass, &s.Tensors[i], &e.blocks[k]
		*w = mobility{}
		if turning := e.nodes[i].turning; to != solving {
			m, w[3][3], w[4][4], w[5][5] = 1, turning, turning, turning
		} else {
			w[3][3], w[3][4], w[3][5], w[4][3], w[4][4], w[4][5], w[5][3], w[5][4], w[5][5] = t.XX, t.XY, t.XZ, t.XY, t.YY, t.YZ, t.XZ, t.YZ, t.ZZ
		}
		w[0][0], w[1][1], w[2][2] = m, m, m
	}
}

// addPivot finds the response of a step's members to an axis.
func (e *elimination) addPivot(t *Ties, step *step, axis int32, to purpose) {
	a, members := &t.Axes[axis], e.members[step.members.First:step.members.End]
	p := store.Push(&e.pivots)
	p.axis, p.response, p.members = axis, int32(len(e.responses)), step.members
	for range members {
		store.Push(&e.responses)
	}
	response := e.responses[p.response:]
	for k, i := range t.bodiesOf(step.tie) {
		j, struck := &t.jacobian[int(a.terms)+k], &e.nodes[i]
		p.own += j.Linear().Len2() + struck.turning*j.Angular().Len2()
		for m, other := range members {
			if n := &e.nodes[other]; n.front == struck.front {
				w, u := &e.blocks[n.front+n.place*n.width+struck.place], &response[m]
				u[0], u[1], u[2] = u[0]+w[0].Dot(j), u[1]+w[1].Dot(j), u[2]+w[2].Dot(j)
				u[3], u[4], u[5] = u[3]+w[3].Dot(j), u[4]+w[4].Dot(j), u[5]+w[5].Dot(j)
			}
		}
	}
	if to == solving {
		p.own = a.mobility
	}
}

// coupling returns the speed of one pivot's axis for a unit impulse of another in the same step.
func (e *elimination) coupling(t *Ties, of, by *pivot) (speed float64) {
	a := &t.Axes[of.axis]
	bodies := t.list[a.tie].bodies
	for k, place := range e.places[bodies.First:bodies.End] {
		speed += t.jacobian[int(a.terms)+k].Dot(&e.responses[by.response+place])
	}
	return speed
}

// separate eliminates a step's axes from each other. Where some may be redundant, the strongest go first.
func (e *elimination) separate(t *Ties, step *step, first int, to purpose) {
	for k := first; k < len(e.pivots); k++ {
		p := &e.pivots[k]
		left := e.coupling(t, p, p) + t.Axes[p.axis].Give
		for n := k + 1; step.closes && !t.Soft && n < len(e.pivots); n++ {
			q := &e.pivots[n]
			if rival := e.coupling(t, q, q); rival*p.own > left*q.own {
				*p, *q, left = *q, *p, rival
			}
		}
		switch {
		case to == sharing:
			left = max(left, 0) + t.softness()*p.own
		case to == findingRank && step.closes && left < t.leastPivot()*p.own:
			for _, rest := range e.pivots[k:] {
				t.Axes[rest.axis].redundant = true
			}
			e.pivots = e.pivots[:k]
			return
		case left < dependentShare*p.own:
			left, p.dependent = dependentShare*p.own, true
			clear(e.responses[p.response:][:step.members.Len()])
		}
		p.inverse = 1 / left
		for n := k + 1; n < len(e.pivots); n++ {
			q := &e.pivots[n]
			share := -e.coupling(t, q, p) * p.inverse
			for m := range int32(step.members.Len()) {
				e.responses[q.response+m].AddScaled(&e.responses[p.response+m], share)
			}
		}
	}
}

// mergeFronts makes one front of the members that stay.
func (e *elimination) mergeFronts(step *step, pivots []pivot) {
	stay, width, front := e.members[step.members.First:][:step.stay], step.stay, int32(len(e.blocks))
	store.Resize(&e.blocks, int(front+width*width))
	for x := range width {
		row := &e.nodes[stay[x]]
		for y := range x + 1 {
			w, column := &e.blocks[front+x*width+y], &e.nodes[stay[y]]
			if row.front == column.front {
				*w = e.blocks[row.front+row.place*row.width+column.place]
			} else {
				*w = mobility{}
			}
			for k := range pivots {
				u, v := &e.responses[pivots[k].response+x], &e.responses[pivots[k].response+y]
				for d := range w {
					w[d].AddScaled(v, -u[d]*pivots[k].inverse)
				}
			}
			for d, mirror := 0, &e.blocks[front+y*width+x]; y < x && d < 6; d++ {
				mirror[d].Set(vec{X: w[0][d], Y: w[1][d], Z: w[2][d]}, vec{X: w[3][d], Y: w[4][d], Z: w[5][d]})
			}
		}
	}
	for place, i := range stay {
		n := &e.nodes[i]
		n.front, n.width, n.place = front, width, int32(place)
	}
}

// solve turns each pivot's value from the speed that its axis lacks into the impulse that gives it. It
// returns the size of that, as an energy, and a dependent axis that fights the others, or −1.
func (e *elimination) solve(t *Ties) (change float64, fights int32) {
	if e.banded {
		return e.band.solve(e.pivots), -1
	}
	fights = -1
	e.clearCarried()
	for k := range e.pivots {
		p := &e.pivots[k]
		a, lacking := &t.Axes[p.axis], p.value
		for n, i := range t.bodiesOn(a) {
			lacking -= t.jacobian[int(a.terms)+n].Dot(&e.nodes[i].carried)
		}
		if p.dependent && lacking*lacking <= agreed*t.energy*p.own {
			lacking = 0
		} else if p.dependent {
			fights = p.axis
		}
		p.value = lacking * p.inverse
		change += lacking * p.value
		for m, i := range e.members[p.members.First:p.members.End] {
			e.nodes[i].carried.AddScaled(&e.responses[int(p.response)+m], p.value)
		}
	}
	e.clearCarried()
	for k := len(e.pivots) - 1; k >= 0; k-- {
		p := &e.pivots[k]
		var speed float64
		for m, i := range e.members[p.members.First:p.members.End] {
			speed += e.responses[int(p.response)+m].Dot(&e.nodes[i].carried)
		}
		p.value -= speed * p.inverse
		a := &t.Axes[p.axis]
		for n, i := range t.bodiesOn(a) {
			e.nodes[i].carried.AddScaled(&t.jacobian[int(a.terms)+n], p.value)
		}
	}
	return change, fights
}

// agreed is the share of the system's energy within which a dependent axis asks for what the others give.
const agreed = 1e-20

func (e *elimination) clearCarried() {
	for _, i := range e.bodies {
		e.nodes[i].carried = screw{}
	}
}

package solver

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/store"
)

type screw = geom.Screw

// Axis is a general row: one way in which the bodies of a tie may not move freely. Its speed is J·v,
// where the Jacobian J has a screw for each body.
type Axis struct {
	Speed     float64 // that it aims for
	Low, High float64 // the bounds of its impulse; with both 0 it does nothing
	Impulse   float64 // a first guess, and then the result
	Give      float64 // the speed by which it falls short, for a unit of its impulse

	tie, terms     int32       // terms is its first in Ties.jacobian
	bodies         store.Range // those of its tie
	lever          *Lever      // if it stands for one, which has its impulse but while the elimination runs
	last, mobility float64
	redundant      bool // other axes do all that it could, and will not give way
	free           bool // the elimination has it
}

// Lock takes away the axis's bounds.
func (a *Axis) Lock() { a.Low, a.High = -geom.Never, geom.Never }

// Meets reports whether the axis is within its bounds, and so has the speed that it aims for.
func (a *Axis) Meets() bool { return a.Impulse > a.Low && a.Impulse < a.High }

// Unmet returns by how much the speed of an axis that gives, or that others overrule, falls short of what it asks.
func (s *System) Unmet(a *Axis) float64 {
	if !a.redundant && a.Give == 0 || a.High < geom.Never {
		return 0
	}
	lacking := a.Speed - s.AxisSpeed(a)
	if a.locked() {
		return math.Abs(lacking)
	}
	return max(lacking, 0)
}

func (a *Axis) locked() bool { return a.Low == -geom.Never && a.High == geom.Never }
func (a *Axis) acts() bool   { return a.Low < a.High && !a.redundant }

// Ties are the joints, links and gears of a system. Each is some axes on the same bodies.
type Ties struct {
	Axes []Axis

	// Misfit is how far the bodies are from where the ties would have them, in radians or as a share of
	// their size. Axes that would be redundant there seem independent by about this much.
	Misfit float64

	// Soft says that the locks have some Give, so that none is redundant.
	Soft bool

	list               []tie
	bodies             []int32 // tie by tie
	jacobian, response []screw // axis by axis; the second is the change of velocity for a unit impulse
	sides              []int32 // of the last tie: the place of each among its bodies, or −1

	lenient  lenient
	direct   elimination
	isDirect bool // the elimination is affordable
	factored bool // and is that of the axes that are free
	sound    bool // no lock is anywhere near redundant
	energy   float64
	work     float64 // multiplications spent on factoring
}

type tie struct {
	bodies, axes store.Range
	grounded     bool
}

const (
	// The elimination may take this many multiplications, or this many for each tie.
	directWork = 3e7
	tieWork    = 2e4

	// An axis is redundant if it is within this angle of the others, in a measure that leaves the masses out.
	misfitAngles = 10
	leastAngle   = 1e-6
	mostAngle    = 0.03

	maxClips = 8 // axes that one sweep may take to their bounds
)

// ClearTies takes out every tie.
func (s *System) ClearTies() {
	t := &s.Ties
	t.Axes, t.list, t.bodies, t.jacobian, t.Misfit, t.Soft = t.Axes[:0], t.list[:0], t.bodies[:0], t.jacobian[:0], 0, false
}

// AddTie begins a tie between some bodies. They may repeat, and may be the ground.
func (s *System) AddTie(sides []int32) {
	t := &s.Ties
	first, added := int32(len(t.bodies)), store.Push(&t.list)
	added.axes.Open(int32(len(t.Axes)))
	t.sides = t.sides[:0]
	for _, i := range sides {
		place := slices.Index(t.bodies[first:], i)
		if i == s.Ground {
			added.grounded = true
		} else if place < 0 {
			place, t.bodies = len(t.bodies[first:]), append(t.bodies, i)
		}
		t.sides = append(t.sides, int32(place))
	}
	added.bodies = store.Range{First: first, End: int32(len(t.bodies))}
}

// AddAxis gives the last tie an axis, with a screw for each of its sides.
func (s *System) AddAxis(terms []screw) *Axis {
	t := &s.Ties
	last, first := &t.list[len(t.list)-1], len(t.jacobian)
	store.Resize(&t.jacobian, first+last.bodies.Len())
	own := t.jacobian[first:]
	for k := range own {
		own[k] = screw{}
	}
	for side, place := range t.sides {
		if place >= 0 {
			own[place].AddScaled(&terms[side], 1)
		}
	}
	last.axes.End++
	a := store.Push(&t.Axes)
	a.tie, a.terms, a.bodies = int32(len(t.list)-1), int32(first), last.bodies
	return a
}

// AddPointAxis is AddAxis for a force between a point of each of two sides.
func (s *System) AddPointAxis(way, armA, armB vec) *Axis {
	var terms [2]screw
	geom.SetOpposed(&terms, way, armA, armB)
	return s.AddAxis(terms[:])
}

func (t *Ties) bodiesOn(a *Axis) []int32 { return t.bodies[a.bodies.First:a.bodies.End] }

func (t *Ties) bodiesOf(k int32) []int32 {
	return t.bodies[t.list[k].bodies.First:t.list[k].bodies.End]
}

// AxisSpeed returns J·v.
func (s *System) AxisSpeed(a *Axis) (speed float64) {
	bodies := s.bodiesOn(a)
	jacobian := s.jacobian[a.terms:][:len(bodies)]
	for k, i := range bodies {
		j, b := &jacobian[k], &s.Bodies[i]
		speed += j.Linear().Dot(b.Velocity) + j.Angular().Dot(b.Spin)
	}
	return speed
}

// Excess returns by how much an axis is faster than it aims to be, with what it gives.
func (s *System) Excess(a *Axis) float64 { return s.AxisSpeed(a) + a.Give*a.Impulse - a.Speed }

// PushAxis gives the bodies of an axis that has been started an impulse, which the axis does not count.
func (s *System) PushAxis(a *Axis, impulse float64) {
	response := s.response[a.terms:]
	for k, i := range s.bodiesOn(a) {
		b := &s.Bodies[i]
		b.Velocity, b.Spin = b.Velocity.AddScaled(response[k].Linear(), impulse), b.Spin.AddScaled(response[k].Angular(), impulse)
	}
}

// Push gives a body some times a screw, as an impulse.
func (s *System) Push(i int32, impulse *screw, times float64) {
	b := &s.Bodies[i]
	b.Velocity, b.Spin = b.Velocity.AddScaled(impulse.Linear(), times*b.InvMass), b.Spin.AddScaled(s.Tensors[i].Apply(impulse.Angular()), times)
}

// StartTies finds which axes are redundant, and applies the first guesses of the rest.
func (s *System) StartTies() {
	t := &s.Ties
	if len(t.Axes) == 0 {
		return
	}
	store.Resize(&t.response, len(t.jacobian))
	for k := range t.Axes {
		a := &t.Axes[k]
		for n, i := range t.bodiesOn(a) {
			j, response := &t.jacobian[int(a.terms)+n], &t.response[int(a.terms)+n]
			response.Set(j.Linear().Scale(s.Bodies[i].InvMass), s.Tensors[i].Apply(j.Angular()))
			a.mobility += j.Dot(response)
		}
		a.mobility, a.redundant = a.mobility+a.Give, !(a.mobility > 0)
	}
	t.direct.plan(s)
	t.isDirect, t.factored, t.sound = t.direct.cost <= max(directWork, tieWork*float64(len(t.list))), false, t.Soft || !t.direct.looped
	if t.isDirect && !t.sound {
		for k := range t.Axes {
			t.Axes[k].free = t.Axes[k].locked() && t.Axes[k].acts()
		}
		t.sound = s.factorIfSound()
		t.factored = t.sound
		if !t.sound {
			t.direct.factor(s, findingRank)
		}
	}
	for k := range t.Axes {
		a := &t.Axes[k]
		if !a.acts() {
			a.Impulse = 0
		} else if a.Impulse != 0 {
			a.Impulse = geom.Larger(a.Low, geom.Smaller(a.Impulse, a.High))
			s.PushAxis(a, a.Impulse)
		}
	}
}

// factorIfSound factors the free axes, and reports whether each is far from redundant, as in a chain between two
// walls. It tries only links, since a loop of joints is seldom so.
func (s *System) factorIfSound() (sound bool) {
	t, e := &s.Ties, &s.direct
	if len(t.Axes) > len(t.list) {
		return false
	}
	e.factor(s, solving)
	return !slices.ContainsFunc(e.pivots, func(p pivot) bool { return p.own*p.inverse*mostAngle*mostAngle > 1 })
}

// leastPivot returns the share of its own mobility under which an axis is redundant.
func (t *Ties) leastPivot() float64 {
	angle := min(leastAngle+misfitAngles*t.Misfit, mostAngle)
	return angle * angle
}

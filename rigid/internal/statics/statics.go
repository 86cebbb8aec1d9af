// Package statics brings the contact forces of a pile at rest into balance.
//
// Each sleeper keeps the forces that it had when it fell asleep, and those of different moments do not
// add up. The forces in a pile are not unique, so this finds the balanced set that is nearest to them: that
// of an elastic pile whose contacts are as stiff as they are loaded. It is used only for what is reported.
package statics

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

type vec = geom.Vec

// Wrench is a force with a torque, or a shift with a turn.
type Wrench struct{ Linear, Angular vec }

// AddAt adds a force at an arm.
func (w *Wrench) AddAt(force, arm vec) {
	w.Linear, w.Angular = w.Linear.Add(force), w.Angular.Add(arm.Cross(force))
}

// AddScaled returns w + s·other.
func (w Wrench) AddScaled(other Wrench, s float64) Wrench {
	return Wrench{w.Linear.AddScaled(other.Linear, s), w.Angular.AddScaled(other.Angular, s)}
}

func (w *Wrench) dot(other *Wrench) float64 {
	return w.Linear.Dot(other.Linear) + w.Angular.Dot(other.Angular)
}

// Node is a body.
type Node struct {
	Excess         Wrench // by which its forces fail to balance, with the torque about its centre of mass
	Weight, Radius float64
	Locked         bool // it bears any torque
}

// Link is a contact that bears a load.
type Link struct {
	A, B               int32 // B is −1 for an obstacle
	Normal, ArmA, ArmB vec
	Force              vec     // on A
	Friction           float64 // the most that it may have, over the normal force

	along, across float64 // its stiffnesses
}

// Network is bodies and their contacts.
type Network struct {
	Nodes []Node
	Links []Link

	inverses                      [][2]geom.Sym // of each node's own stiffness, to a shift and to a turn
	shift, residual, way, product []Wrench
}

const (
	maxRounds     = 12
	maxIterations = 2000 // of a round
	roundGain     = 0.02 // the share of the excess that a round may leave
	enough        = 1e-3 // weights: the root mean square excess that is left in the end...
	enoughInAll   = 1e-6 // ...and that of all the bodies together

	// Each body is also held by a spring this much weaker than its weight, since a smooth one can turn freely.
	tether = 1e-5
	// A contact on the point of slipping keeps this share of its stiffness across the normal.
	slipping = 0.01
)

// Balance changes the forces of the links so that they take up the nodes' excess. They stay within their cones
// of friction, unless the balance must be whole even at the cost of that.
func (n *Network) Balance(whole bool) {
	var best []Link
	least := math.Inf(1)
	for round := 1; ; round++ {
		miss, done := n.imbalance()
		if !done {
			if !whole && miss < least {
				best, least = append(best[:0], n.Links...), miss
			}
			n.stiffen()
			n.solve()
			n.apply()
			done = round == maxRounds
		}
		if done && whole {
			return
		}
		n.keepInCones()
		if done {
			break
		}
	}
	if miss, _ := n.imbalance(); miss > least { // the cones of a tight wedge can undo more than a round gains
		for k := range n.Links {
			n.change(&n.Links[k], best[k].Force.Sub(n.Links[k].Force))
			n.Links[k].Force = best[k].Force
		}
	}
}

// imbalance returns the sum of the squares of the nodes' excess, and whether that is little enough.
func (n *Network) imbalance() (squares float64, balanced bool) {
	var net vec
	var weights, weight float64
	for i := range n.Nodes {
		node := &n.Nodes[i]
		net, squares = net.Add(node.Excess.Linear), squares+node.Excess.Linear.Len2()
		if !node.Locked {
			squares += node.Excess.Angular.Len2() / (node.Radius * node.Radius)
		}
		weights, weight = weights+node.Weight*node.Weight, weight+node.Weight
	}
	return squares, squares <= enough*enough*weights && net.Len() <= enoughInAll*weight
}

// stiffen sets the links' stiffnesses, and the inverse of what each node feels of them.
func (n *Network) stiffen() {
	n.inverses = make([][2]geom.Sym, len(n.Nodes))
	for i := range n.Nodes {
		node := &n.Nodes[i]
		n.inverses[i] = [2]geom.Sym{geom.Uniform(tether * node.Weight), geom.Uniform(tether * node.Weight * node.Radius * node.Radius)}
	}
	for k := range n.Links {
		l := &n.Links[k]
		l.along, l.across = max(l.Force.Dot(l.Normal), 0), 0
		if limit := l.Friction * l.along; limit > 0 {
			l.across = min(limit, l.along) * max(slipping, 1-l.Force.Across(l.Normal).Len2()/(limit*limit))
		}
		stiffness := geom.Uniform(l.across).AddScaled(geom.Outer(l.Normal), l.along-l.across)
		add := func(own *[2]geom.Sym, arm vec) {
			own[0] = own[0].AddScaled(stiffness, 1)
			own[1].AddAtArm(&stiffness, arm)
		}
		add(&n.inverses[l.A], l.ArmA)
		if l.B >= 0 {
			add(&n.inverses[l.B], l.ArmB)
		}
	}
	for i := range n.inverses {
		own := &n.inverses[i]
		own[0], own[1] = own[0].Inverse(), own[1].Inverse()
		if n.Nodes[i].Locked {
			own[1] = geom.Sym{}
		}
	}
}

// resistance returns the force with which a link resists some shifts of its bodies, on B.
func (l *Link) resistance(shifts []Wrench) vec {
	a := &shifts[l.A]
	moved := a.Linear.Add(a.Angular.Cross(l.ArmA))
	if l.B >= 0 {
		b := &shifts[l.B]
		moved = moved.Sub(b.Linear).Sub(b.Angular.Cross(l.ArmB))
	}
	return moved.Scale(l.across).AddScaled(l.Normal, (l.along-l.across)*moved.Dot(l.Normal))
}

// solve finds the shifts that the excess gives the elastic pile, by conjugate gradients.
func (n *Network) solve() {
	count := len(n.Nodes)
	n.shift, n.residual, n.way, n.product = make([]Wrench, count), make([]Wrench, count), make([]Wrench, count), make([]Wrench, count)
	for i := range n.Nodes {
		n.residual[i] = n.Nodes[i].Excess
	}
	first := n.turnWay(0)
	for size, k := first, 0; k < maxIterations && size > roundGain*roundGain*first; k++ {
		step := size / n.multiply()
		if math.IsInf(step, 0) || !(step > 0) {
			return
		}
		for i := range n.shift {
			n.shift[i], n.residual[i] = n.shift[i].AddScaled(n.way[i], step), n.residual[i].AddScaled(n.product[i], -step)
		}
		size = n.turnWay(size)
	}
}

// turnWay sets the next way to go from the residual, and returns the residual's size. The last is 0 at the start.
func (n *Network) turnWay(last float64) (size float64) {
	for i := range n.residual {
		r := &n.residual[i]
		n.product[i] = Wrench{n.inverses[i][0].Apply(r.Linear), n.inverses[i][1].Apply(r.Angular)}
		size += r.dot(&n.product[i])
	}
	kept := 0.0
	if last > 0 {
		kept = size / last
	}
	for i := range n.way {
		n.way[i] = n.product[i].AddScaled(n.way[i], kept)
	}
	return size
}

// multiply finds what holds the pile when it is shifted by the way, and returns twice the energy of that.
func (n *Network) multiply() (energy float64) {
	for i := range n.Nodes {
		node := &n.Nodes[i]
		n.product[i] = Wrench{n.way[i].Linear.Scale(tether * node.Weight), n.way[i].Angular.Scale(tether * node.Weight * node.Radius * node.Radius)}
	}
	for k := range n.Links {
		l := &n.Links[k]
		force := l.resistance(n.way)
		n.product[l.A].AddAt(force, l.ArmA)
		if l.B >= 0 {
			n.product[l.B].AddAt(force.Neg(), l.ArmB)
		}
	}
	for i := range n.way {
		energy += n.way[i].dot(&n.product[i])
	}
	return energy
}

func (n *Network) apply() {
	for k := range n.Links {
		n.change(&n.Links[k], n.Links[k].resistance(n.shift).Neg())
	}
}

func (n *Network) keepInCones() {
	for k := range n.Links {
		l := &n.Links[k]
		normal := l.Force.Dot(l.Normal)
		friction, slips := l.Force.Across(l.Normal).Limit(l.Friction * max(normal, 0))
		if slips || normal < 0 {
			allowed := friction.AddScaled(l.Normal, max(normal, 0))
			n.change(l, allowed.Sub(l.Force))
			l.Force = allowed // with no rounding
		}
	}
}

func (n *Network) change(l *Link, by vec) {
	l.Force = l.Force.Add(by)
	n.Nodes[l.A].Excess.AddAt(by, l.ArmA)
	if l.B >= 0 {
		n.Nodes[l.B].Excess.AddAt(by.Neg(), l.ArmB)
	}
}

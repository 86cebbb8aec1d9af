package solver

import "slices"

// forest solves exactly, and in linear time, the rods and taut ropes that close no loop. Sweeps pass
// a force along only one link at a time, which is hopeless for a long chain with a heavy end. A loaded
// contact can count as a rope that pushes.
//
// It is Gaussian elimination from the leaves inwards. With J a link's row and W a body's inverse
// inertia, taking out a leaf's link leaves its parent with W − u·uᵀ/pivot, where u = W·Jᵀ.
type forest struct {
	branches []branch // in the order of elimination
	nodes    []node   // by body
	ropes    bool     // there are some, so which links count can change
}

// screw is a linear part and then an angular one.
type screw [6]float64

func newScrew(linear, angular vec) screw {
	return screw{linear.X, linear.Y, linear.Z, angular.X, angular.Y, angular.Z}
}

func (a *screw) dot(b *screw) float64 {
	return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3] + a[4]*b[4] + a[5]*b[5]
}

func (a *screw) addScaled(b *screw, s float64) {
	for k := range a {
		a[k] += b[k] * s
	}
}

type node struct {
	degree, links int32    // links is the exclusive or of their indices, and so the index of a leaf's one
	mobility      [6]screw // W
	carried       screw    // velocity on the way in, and impulse on the way out
}

func (n *node) respond(impulse *screw) (velocity screw) {
	for k := range velocity {
		velocity[k] = n.mobility[k].dot(impulse)
	}
	return velocity
}

type branch struct {
	lever, leaf, parent  int32
	onLeaf, onParent     screw // J
	response             screw // u
	pivot, normalImpulse float64
}

// plant works out the elimination for the links that now pull.
func (f *forest) plant(s *System) {
	f.branches, f.ropes = f.branches[:0], false
	if len(s.Levers) < 2 || !s.Levers[1].Direct {
		return
	}
	f.nodes = slices.Grow(f.nodes[:0], len(s.Bodies))[:len(s.Bodies)]
	links := s.Levers
	if end := slices.IndexFunc(links, func(l Lever) bool { return !l.Direct }); end >= 0 {
		links = links[:end]
	}
	for k := range links {
		f.nodes[links[k].A].reset(s, links[k].A)
		f.nodes[links[k].B].reset(s, links[k].B)
	}
	for k := range links {
		l := &links[k]
		f.ropes = f.ropes || !l.TwoWay
		if l.TwoWay || l.NormalImpulse > 0 {
			f.nodes[l.A].toggle(k, 1)
			f.nodes[l.B].toggle(k, 1)
		}
	}
	for k := range links {
		for _, body := range [...]int32{links[k].A, links[k].B} {
			for body != s.Ground && f.nodes[body].degree == 1 {
				body = f.eliminate(s, body)
			}
		}
	}
}

func (n *node) reset(s *System, body int32) {
	*n = node{}
	for axis, unit := range [...]vec{{X: 1}, {Y: 1}, {Z: 1}} {
		n.mobility[axis] = newScrew(unit.Scale(s.Bodies[body].InvMass), vec{})
		n.mobility[3+axis] = newScrew(vec{}, s.Tensors[body].Apply(unit))
	}
}

func (n *node) toggle(link int, degree int32) {
	n.degree, n.links = n.degree+degree, n.links^int32(link)
}

// eliminate takes out a leaf's link, and returns the body at its other end.
func (f *forest) eliminate(s *System, leaf int32) int32 {
	b := branch{lever: f.nodes[leaf].links, leaf: leaf}
	l := &s.Levers[b.lever]
	b.parent, b.onLeaf, b.onParent = l.A+l.B-leaf, newScrew(l.Normal, l.ArmA.Cross(l.Normal)), newScrew(l.Normal.Neg(), l.Normal.Cross(l.ArmB))
	if leaf == l.B {
		b.onLeaf, b.onParent = b.onParent, b.onLeaf
	}
	child, parent := &f.nodes[leaf], &f.nodes[b.parent]
	child.toggle(int(b.lever), -1)
	parent.toggle(int(b.lever), -1)
	own := child.respond(&b.onLeaf)
	b.response = parent.respond(&b.onParent)
	b.pivot = own.dot(&b.onLeaf) + b.response.dot(&b.onParent)
	if b.pivot*l.normalMass > minPivot {
		for k := range parent.mobility {
			parent.mobility[k].addScaled(&b.response, -b.response[k]/b.pivot)
		}
		f.branches = append(f.branches, b)
	}
	return b.parent
}

// minPivot is the share of a link's own mobility under which what is left of it is rounding.
const minPivot = 1e-13

// solve brings all the forest's links to their targets at once, as far as no rope has to push, and
// returns the size of the change.
func (f *forest) solve(s *System) (change float64) {
	if f.ropes {
		f.plant(s)
	}
	f.clearCarried()
	for k := range f.branches {
		b := &f.branches[k]
		l, leaf, parent := &s.Levers[b.lever], &f.nodes[b.leaf].carried, &f.nodes[b.parent].carried
		b.normalImpulse = (l.Speed - s.LeverVelocity(l).Dot(l.Normal) - b.onLeaf.dot(leaf) - b.onParent.dot(parent)) / b.pivot
		parent.addScaled(&b.response, b.normalImpulse)
		change += b.normalImpulse * b.normalImpulse * b.pivot
	}
	f.clearCarried()
	share := 1.0
	for k := len(f.branches) - 1; k >= 0; k-- {
		b := &f.branches[k]
		parent := &f.nodes[b.parent].carried
		b.normalImpulse -= b.response.dot(parent) / b.pivot
		parent.addScaled(&b.onParent, b.normalImpulse)
		f.nodes[b.leaf].carried.addScaled(&b.onLeaf, b.normalImpulse)
		if l := &s.Levers[b.lever]; !l.TwoWay && l.NormalImpulse+share*b.normalImpulse < 0 {
			share = -l.NormalImpulse / b.normalImpulse
		}
	}
	for k := range f.branches {
		l, normalImpulse := &s.Levers[f.branches[k].lever], share*f.branches[k].normalImpulse
		l.NormalImpulse += normalImpulse
		s.ApplyAt(l, l.Normal.Scale(normalImpulse))
	}
	return change * share * share
}

func (f *forest) clearCarried() {
	for k := range f.branches {
		f.nodes[f.branches[k].leaf].carried, f.nodes[f.branches[k].parent].carried = screw{}, screw{}
	}
}

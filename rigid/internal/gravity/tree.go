package gravity

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/shape"
	"github.com/carom-sim/carom/rigid/internal/work"
)

const (
	// opening is the largest angle, in radians, that a node's radius may take up as seen from a
	// group and still count as one mass. docs/physics.md gives the error that follows.
	opening = 0.4

	leafSize   = 6  // bodies in a node that is not split
	groupSize  = 48 // bodies that share one walk of the tree
	maxDepth   = 200
	trunkDepth = 2 // levels that are split before the threads take over
)

// tree halves space again and again, along the widest side of what each node holds.
type tree struct {
	sorted   []source
	nodes    []node // in depth-first order, with a gap after each branch
	groups   []group
	branches [1 << trunkDepth]branch
	sources  [work.MaxThreads][]Mass // each worker's list for its current group
}

// branch is a subtree that one thread builds. With n bodies it has room for 2n − 1 nodes.
type branch struct {
	first, end  int32 // its bodies
	root, after int32 // nodes
	groups      []group
}

type source struct {
	Mass
	index int32
}

type node struct {
	Mass               // the total, at the centre of mass
	far2       float64 // the square of the distance beyond which it counts as one mass
	first, end int32   // its bodies, in sorted
	after      int32   // the next node outside its subtree
	leaf       bool
}

type group struct {
	bounds     shape.Bounds
	first, end int32
}

func (t *tree) build(masses []Mass, threads int) {
	t.sorted, t.groups = t.sorted[:0], t.groups[:0]
	for i, m := range masses {
		t.sorted = append(t.sorted, source{m, int32(i)})
	}
	count := int32(len(masses))
	t.nodes = slices.Grow(t.nodes[:0], int(2*count-1))[:2*count-1]
	branches := t.splitTrunk(branch{end: count, after: 2*count - 1}, 0, 0)
	work.Run(threads, branches, t)
	for k := range branches {
		t.groups = append(t.groups, t.branches[k].groups...)
	}
}

// splitTrunk lists the branches of b from this place in the list on, and returns the next place.
func (t *tree) splitTrunk(b branch, depth, place int) int {
	if depth < trunkDepth && b.end-b.first > groupSize {
		if middle, _ := t.makeNode(b.root, b.first, b.end, depth); !t.nodes[b.root].leaf {
			right := b.root + 2*(middle-b.first)
			t.nodes[b.root].after = b.after
			place = t.splitTrunk(branch{first: b.first, end: middle, root: b.root + 1, after: right}, depth+1, place)
			return t.splitTrunk(branch{first: middle, end: b.end, root: right, after: b.after}, depth+1, place)
		}
	}
	b.groups = t.branches[place].groups[:0]
	t.branches[place] = b
	return place + 1
}

// Do builds one branch, and leads the walk from its last nodes over the gap.
func (t *tree) Do(part, _ int) {
	b := &t.branches[part]
	used := t.split(b, b.root, b.first, b.end, trunkDepth, false)
	for i := b.root; i < used; i++ {
		if t.nodes[i].after == used {
			t.nodes[i].after = b.after
		}
	}
}

// split builds the subtree at a node, and returns the next free node.
func (t *tree) split(b *branch, index, first, end int32, depth int, grouped bool) int32 {
	middle, bounds := t.makeNode(index, first, end, depth)
	n := &t.nodes[index]
	if !grouped && (n.leaf || end-first <= groupSize) {
		b.groups, grouped = append(b.groups, group{bounds, first, end}), true
	}
	n.after = index + 1
	if !n.leaf {
		n.after = t.split(b, t.split(b, index+1, first, middle, depth+1, grouped), middle, end, depth+1, grouped)
	}
	return n.after
}

// makeNode sums some bodies into a node and, unless that is a leaf, parts them at middle.
func (t *tree) makeNode(index, first, end int32, depth int) (middle int32, bounds shape.Bounds) {
	bodies := t.sorted[first:end]
	total, bounds := summarize(bodies)
	radius2 := total.Position.Sub(bounds.Low).Max(bounds.High.Sub(total.Position)).Len2()
	middle = first
	if len(bodies) > leafSize && depth < maxDepth {
		axis := bounds.Widest()
		middle += partition(bodies, axis, (bounds.Low.Axis(axis)+bounds.High.Axis(axis))/2)
	}
	t.nodes[index] = node{Mass: total, far2: radius2 / (opening * opening), first: first, end: end, leaf: middle == first || middle == end}
	return middle, bounds
}

func summarize(bodies []source) (Mass, shape.Bounds) {
	origin := bodies[0].Position
	low, high := origin, origin
	var moment geom.Vec
	var mass float64
	for i := range bodies {
		p, m := bodies[i].Position, bodies[i].Mass.Mass
		low, high = low.Min(p), high.Max(p)
		moment, mass = moment.AddScaled(p.Sub(origin), m), mass+m
	}
	return Mass{origin.AddScaled(moment, 1/mass), mass}, shape.Bounds{Low: low, High: high}
}

// partition moves the bodies that lie below the cut to the front, and counts them.
func partition(bodies []source, axis int, cut float64) int32 {
	below := int32(0)
	for i := range bodies {
		if bodies[i].Position.Axis(axis) < cut {
			bodies[i], bodies[below] = bodies[below], bodies[i]
			below++
		}
	}
	return below
}

type treeSum Field

// Do walks the tree once for a group of bodies, and sums what it found at each of them.
func (f *treeSum) Do(part, worker int) {
	g, sources := &f.groups[part], f.sources[worker][:0]
	for i := int32(0); int(i) < len(f.nodes); {
		switch n := &f.nodes[i]; {
		case g.bounds.Distance2(n.Position) > n.far2:
			sources, i = append(sources, n.Mass), n.after
		case n.leaf:
			for _, s := range f.sorted[n.first:n.end] {
				sources = append(sources, s.Mass)
			}
			i = n.after
		default:
			i++
		}
	}
	(*Field)(f).pullEach(int(g.end-g.first), sources, func(k int) int { return int(f.sorted[int(g.first)+k].index) })
	f.sources[worker] = sources
}

package gravity

import (
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/shape"
	"github.com/carom-sim/carom/rigid/internal/work"
)

const (
	// opening is the largest angle, in radians, that a node's radius may take up as seen from a
	// group and still count as one mass. docs/physics.md gives the error that follows.
	opening = 0.4

	leafSize  = 6  // bodies in a node that is not split
	groupSize = 48 // bodies that share one walk of the tree
	maxDepth  = 200
)

// tree halves space again and again, along the widest side of what each node holds.
type tree struct {
	sorted  []source
	nodes   []node // in depth-first order
	groups  []group
	sources [work.MaxThreads][]Mass // each worker's list for its current group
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
}

type group struct {
	bounds     shape.Bounds
	first, end int32
}

func (t *tree) build(masses []Mass) {
	t.sorted, t.nodes, t.groups = t.sorted[:0], t.nodes[:0], t.groups[:0]
	for i, m := range masses {
		t.sorted = append(t.sorted, source{m, int32(i)})
	}
	t.split(0, int32(len(masses)), 0, false)
}

func (t *tree) split(first, end int32, depth int, grouped bool) {
	bodies, index := t.sorted[first:end], len(t.nodes)
	total, bounds := summarize(bodies)
	radius2 := total.Position.Sub(bounds.Low).Max(bounds.High.Sub(total.Position)).Len2()
	t.nodes = append(t.nodes, node{Mass: total, far2: radius2 / (opening * opening), first: first, end: end})

	middle := first
	if len(bodies) > leafSize && depth < maxDepth {
		axis := bounds.Widest()
		middle += partition(bodies, axis, (bounds.Low.Axis(axis)+bounds.High.Axis(axis))/2)
	}
	leaf := middle == first || middle == end
	if !grouped && (leaf || len(bodies) <= groupSize) {
		t.groups, grouped = append(t.groups, group{bounds, first, end}), true
	}
	if !leaf {
		t.split(first, middle, depth+1, grouped)
		t.split(middle, end, depth+1, grouped)
	}
	t.nodes[index].after = int32(len(t.nodes))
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
		case n.after == i+1:
			for _, s := range f.sorted[n.first:n.end] {
				sources = append(sources, s.Mass)
			}
			i++
		default:
			i++
		}
	}
	(*Field)(f).pullEach(int(g.end-g.first), sources, func(k int) int { return int(f.sorted[int(g.first)+k].index) })
	f.sources[worker] = sources
}

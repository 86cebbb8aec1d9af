// Package gravity sums Newtonian attraction between point masses: exactly for few, and by a
// Barnes-Hut tree for many. Each body's sum has a fixed order, so threads do not change it.
package gravity

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/wide"
	"github.com/carom-sim/carom/rigid/internal/work"
)

// ExactUpTo is the most bodies that are summed pair by pair. The tree is quicker from about here.
const ExactUpTo = 1024

// targetsPerPart is how many bodies a thread takes at a time in an exact sum.
const targetsPerPart = 64

// Mass is a source of the field.
type Mass struct {
	Position geom.Vec
	Mass     float64
}

// Pull is the field at a body, for a constant of gravitation of 1.
type Pull struct {
	Accel     geom.Vec
	Potential float64
}

// Field holds the masses to sum over, the results, and memory to reuse.
type Field struct {
	Masses []Mass
	Pulls  []Pull // set by Sum, one for each mass

	softening2 float64
	tree
}

// Sum finds the pull of all the other masses on each, softened by Plummer's length.
func (f *Field) Sum(softening float64, threads int) {
	n := len(f.Masses)
	f.softening2, f.Pulls = softening*softening, slices.Grow(f.Pulls[:0], n)[:n]
	if n <= ExactUpTo {
		work.Run(min(threads, n/(2*targetsPerPart)), (n+targetsPerPart-1)/targetsPerPart, (*exactSum)(f))
		return
	}
	f.build(f.Masses, threads)
	work.Run(threads, len(f.groups), (*treeSum)(f))
	f.balance()
}

type exactSum Field

func (f *exactSum) Do(part, _ int) {
	first, end := part*targetsPerPart, min((part+1)*targetsPerPart, len(f.Masses))
	(*Field)(f).pullEach(end-first, f.Masses, func(k int) int { return first + k })
}

// pullEach finds the sources' pull on count masses, whose indices are given by target.
func (f *Field) pullEach(count int, sources []Mass, target func(k int) int) {
	k := 0
	for ; wide.Enabled && count-k >= 2; k += 4 {
		var points [3][4]float64
		var pulls [4][4]float64
		for lane := range min(4, count-k) {
			p := f.Masses[target(k+lane)].Position
			points[0][lane], points[1][lane], points[2][lane] = p.X, p.Y, p.Z
		}
		pullWide(&points, &sources[0], len(sources), f.softening2, &pulls)
		for lane := range min(4, count-k) {
			f.Pulls[target(k+lane)] = Pull{geom.Vec{X: pulls[0][lane], Y: pulls[1][lane], Z: pulls[2][lane]}, pulls[3][lane]}
		}
	}
	for ; k < count; k++ {
		f.Pulls[target(k)] = pullAt(f.Masses[target(k)].Position, sources, f.softening2)
	}
}

// pullAt sums the sources' field at a point. A source at that very point is left out.
func pullAt(at geom.Vec, sources []Mass, softening2 float64) Pull {
	var accel geom.Vec
	var potential float64
	for i := range sources {
		d := geom.Displacement(sources[i].Position, at)
		if distance2 := d.Len2(); distance2 > 0 {
			inverse := 1 / math.Sqrt(distance2+softening2)
			depth := sources[i].Mass * inverse
			accel, potential = accel.AddScaled(d, depth*inverse*inverse), potential-depth
		}
	}
	return Pull{accel, potential}
}

// balance takes out the net force that the tree's error leaves, so that momentum is kept.
func (f *Field) balance() {
	var force geom.Vec
	var mass float64
	for i, m := range f.Masses {
		force, mass = force.AddScaled(f.Pulls[i].Accel, m.Mass), mass+m.Mass
	}
	for i := range f.Pulls {
		f.Pulls[i].Accel = f.Pulls[i].Accel.AddScaled(force, -1/mass)
	}
}

// HighestRate2 returns the largest (m₁ + m₂)/d³ of any pair: the square of the angular rate of
// the quickest orbit, for a constant of 1. It looks at every pair.
func (f *Field) HighestRate2(softening float64) float64 {
	var highest float64
	for i, a := range f.Masses {
		for _, b := range f.Masses[:i] {
			if d2 := geom.Displacement(a.Position, b.Position).Len2() + softening*softening; d2 > 0 {
				highest = geom.Larger(highest, (a.Mass+b.Mass)/(d2*math.Sqrt(d2)))
			}
		}
	}
	return highest
}

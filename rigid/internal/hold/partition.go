package hold

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/solver"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
	"github.com/carom-sim/carom/rigid/internal/work"
)

// partition runs the passes of a solve over the parts of one island. A small island is one part.
//
// A large one is cut into regions of consecutive bodies, which are slabs since bodies are sorted in
// space. The rows within each region are a part. So are those across each cut, and last come the few
// that are left, with the ties. Parts of the same kind share no body, so threads can take them at once. The cuts
// depend only on the island's size, so the result does not depend on the threads.
type partition struct {
	all     []*islandSolver // the regions, the cuts between them, and the rest
	regions int
	threads int

	pass    func(*islandSolver)
	first   int // the first part that the pass is running on
	mode    solver.Mode
	weight  float64
	falling bool // nothing supports the crowd
}

// Do implements work.Job.
func (p *partition) Do(part, _ int) { p.pass(p.all[p.first+part]) }

func (p *partition) run(pass func(*islandSolver), first, end int) {
	p.pass, p.first = pass, first
	work.Run(p.threads, end-first, p)
}

// overBodies runs a pass that touches only each part's own bodies.
func (p *partition) overBodies(pass func(*islandSolver)) { p.run(pass, 0, p.regions) }

// overRows runs a pass that may change the bodies of each part's rows.
func (p *partition) overRows(pass func(*islandSolver)) {
	if len(p.all) == 1 {
		pass(p.all[0])
		return
	}
	p.run(pass, 0, p.regions)
	p.run(pass, p.regions, len(p.all)-1)
	pass(p.all[len(p.all)-1])
}

// total adds up what the last pass left in each part's sum.
func (p *partition) total() (sum float64) {
	for _, s := range p.all {
		sum, s.sum = sum+s.sum, 0
	}
	return sum
}

// Begin, Sweep and End implement solver.Sweeper.
func (p *partition) Begin(mode solver.Mode) (energy, enough float64) {
	p.mode = mode
	p.overRows(func(s *islandSolver) { s.sum, s.enough = s.system.Begin(s.parts.mode) })
	for _, s := range p.all {
		enough += s.enough
	}
	return p.total(), enough
}

func (p *partition) Sweep(weight float64) float64 {
	p.weight = weight
	p.overRows(func(s *islandSolver) { s.sum = s.system.Sweep(s.parts.weight) })
	return p.total()
}

func (p *partition) End() { p.overRows(func(s *islandSolver) { s.system.End() }) }

// iterate is solver.Iterate, and counts the effort.
func (p *partition) iterate(mode solver.Mode, sweeps int, surprise float64) {
	p.all[0].spend(solver.Iterate(p, mode, sweeps, surprise))
}

// alone returns the partition whose only part is the island that this worker has begun.
func (by *worker) alone() *partition {
	p := &by.whole
	p.all, p.regions, by.parts = append(p.all[:0], &by.islandSolver), 1, p
	return p
}

// slabs is memory for a partition of many parts.
type slabs struct {
	partition
	spare   []*islandSolver
	members []member
	bodies  []solver.Body
	rows    []*touch.Row // part by part
	partOf  []uint8
	ranges  []store.Range // of each part's rows
}

// regionsFor returns an even number of slabs, each about five layers of bodies thick.
func regionsFor(bodies int) int {
	return 2 * min(max(1, int(math.Round(math.Cbrt(float64(bodies))/10))), math.MaxUint8/4)
}

// divide shares a large island out among parts.
func (t *slabs) divide(stage *Stage, is *island) *partition {
	bodies := stage.islands.bodiesOf(is)
	t.regions, t.threads = regionsFor(len(bodies)), stage.Bodies.Threads()
	for len(t.spare) < 2*t.regions {
		t.spare = append(t.spare, new(islandSolver))
	}
	t.all = t.spare[:2*t.regions]
	size := (len(bodies) + t.regions - 1) / t.regions
	t.sortRows(&stage.islands, is, int32(size))

	// Each part has a fixed world of its own, so that threads write to no common place.
	store.Resize(&t.members, 1+len(bodies)+len(t.all))
	store.Resize(&t.bodies, len(t.members))
	clear(t.bodies[1+len(bodies):])
	clear(t.members[1+len(bodies):])
	for k, s := range t.all {
		first, end := min(k*size, len(bodies)), min((k+1)*size, len(bodies))
		s.attach(stage, bodies[first:end], t.rows[t.ranges[k].First:t.ranges[k].End], 0)
		s.parts, s.members, s.firstSlot, s.islandRows = &t.partition, t.members, 1+first, len(t.rows)+tieRows*is.ties.Len()
		s.system.Reset(t.bodies, t.bodies[1+first:1+end], int32(1+len(bodies)+k))
	}
	t.all[len(t.all)-1].ties = stage.islands.tiesOf(is)
	return &t.partition
}

// sortRows lists an island's rows by part, for regions of this many bodies.
func (t *slabs) sortRows(all *islands, is *island, size int32) {
	rows, ends := all.rowsOf(is), all.ends[is.rows.First:is.rows.End]
	store.Resize(&t.ranges, len(t.all))
	store.Resize(&t.partOf, len(rows))
	clear(t.ranges)
	for k, e := range ends {
		a, b := all.slot[e.a]-1, all.slot[e.b]-1
		part := a / size
		if part != b/size {
			if cut := (a + size/2) / size; cut == (b+size/2)/size {
				part = int32(t.regions) + cut - 1
			} else {
				part = int32(len(t.all) - 1)
			}
		}
		t.partOf[k] = uint8(part)
		t.ranges[part].End++
	}
	var total int32
	for k := range t.ranges {
		total += t.ranges[k].Open(total)
	}
	store.Resize(&t.rows, len(rows))
	for k, r := range rows {
		t.rows[t.ranges[t.partOf[k]].Take()] = r
	}
}

package rigid

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/solver"
	"github.com/carom-sim/carom/rigid/internal/work"
)

// crowd runs the stages of a solve over the parts of one island. A small island is one part.
//
// A large one is cut into regions of consecutive bodies, which are slabs since bodies are sorted in
// space. The rows within each region are a part. So are those across each cut, and last come the few
// that are left. Parts of the same kind share no body, so threads can take them at once. The cuts
// depend only on the island's size, so the result does not depend on the threads.
type crowd struct {
	parts   []*islandSolver // the regions, the cuts between them, and the rest
	regions int
	threads int

	stage  func(*islandSolver)
	first  int // the first part that the stage is running on
	mode   solver.Mode
	weight float64
}

// Do implements work.Job.
func (c *crowd) Do(part, _ int) { c.stage(c.parts[c.first+part]) }

func (c *crowd) run(stage func(*islandSolver), first, end int) {
	c.stage, c.first = stage, first
	work.Run(c.threads, end-first, c)
}

// overBodies runs a stage that touches only each part's own bodies.
func (c *crowd) overBodies(stage func(*islandSolver)) { c.run(stage, 0, c.regions) }

// overRows runs a stage that may change the bodies of each part's rows.
func (c *crowd) overRows(stage func(*islandSolver)) {
	if len(c.parts) == 1 {
		stage(c.parts[0])
		return
	}
	c.run(stage, 0, c.regions)
	c.run(stage, c.regions, len(c.parts)-1)
	stage(c.parts[len(c.parts)-1])
}

// total adds up what the last stage left in each part's sum.
func (c *crowd) total() (sum float64) {
	for _, s := range c.parts {
		sum, s.sum = sum+s.sum, 0
	}
	return sum
}

// Begin, Sweep and End implement solver.Sweeper.
func (c *crowd) Begin(mode solver.Mode) float64 {
	c.mode = mode
	c.overRows(func(s *islandSolver) { s.sum = s.system.Begin(s.crowd.mode) })
	return c.total()
}

func (c *crowd) Sweep(weight float64) float64 {
	c.weight = weight
	c.overRows(func(s *islandSolver) { s.sum = s.system.Sweep(s.crowd.weight) })
	return c.total()
}

func (c *crowd) End() { c.overRows(func(s *islandSolver) { s.system.End() }) }

// alone returns the crowd whose only part is the island that this worker has begun.
func (by *worker) alone() *crowd {
	c := &by.lone
	c.parts, c.regions, by.crowd = append(c.parts[:0], &by.islandSolver), 1, c
	return c
}

// team is memory for a crowd of many parts.
type team struct {
	crowd
	spare   []*islandSolver
	members []member
	bodies  []solver.Body
	rows    []*contact // part by part
	partOf  []uint8
	spans   []span
}

// regionsFor returns an even number of slabs, each about five layers of bodies thick.
func regionsFor(bodies int) int {
	return 2 * min(max(1, int(math.Round(math.Cbrt(float64(bodies))/10))), math.MaxUint8/4)
}

// divide shares a large island out among parts.
func (t *team) divide(w *World, is *island) *crowd {
	bodies := w.islands.bodiesOf(is)
	t.regions, t.threads = regionsFor(len(bodies)), w.threadCount()
	for len(t.spare) < 2*t.regions {
		t.spare = append(t.spare, &islandSolver{crowd: &t.crowd})
	}
	t.parts = t.spare[:2*t.regions]
	size := (len(bodies) + t.regions - 1) / t.regions
	t.sortRows(&w.islands, is, int32(size))

	// Each part has a fixed world of its own, so that threads write to no common place.
	resize(&t.members, 1+len(bodies)+len(t.parts))
	resize(&t.bodies, len(t.members))
	clear(t.bodies[1+len(bodies):])
	for k, s := range t.parts {
		first, end := min(k*size, len(bodies)), min((k+1)*size, len(bodies))
		s.attach(w, bodies[first:end], t.rows[t.spans[k].first:t.spans[k].end], 0)
		s.members, s.firstSlot, s.islandRows = t.members, 1+first, len(t.rows)
		s.system.Reset(t.bodies, t.bodies[1+first:1+end], int32(1+len(bodies)+k))
	}
	return &t.crowd
}

// sortRows lists an island's rows by part, for regions of this many bodies.
func (t *team) sortRows(all *islands, is *island, size int32) {
	rows, ends := all.rowsOf(is), all.ends[is.rows.first:is.rows.end]
	resize(&t.spans, len(t.parts))
	resize(&t.partOf, len(rows))
	clear(t.spans)
	for k, e := range ends {
		a, b := all.slot[e.a]-1, all.slot[e.b]-1
		part := a / size
		if part != b/size {
			if cut := (a + size/2) / size; cut == (b+size/2)/size {
				part = int32(t.regions) + cut - 1
			} else {
				part = int32(len(t.parts) - 1)
			}
		}
		t.partOf[k] = uint8(part)
		t.spans[part].end++
	}
	var total int32
	for k := range t.spans {
		total += t.spans[k].open(total)
	}
	resize(&t.rows, len(rows))
	for k, c := range rows {
		t.rows[t.spans[t.partOf[k]].take()] = c
	}
}

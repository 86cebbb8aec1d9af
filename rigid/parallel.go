package rigid

import "github.com/carom-sim/carom/rigid/internal/work"

// worker is one thread's own memory.
type worker struct {
	islandSolver
	lone     crowd
	diverged int32 // the first body that it found out of the finite numbers, plus 1
}

// job runs a method of the world on parts of it. Method expressions do not allocate, as closures would.
type job struct {
	world *World
	do    func(w *World, part int, by *worker)
}

func (j *job) Do(part, worker int) { j.do(j.world, part, j.world.workers[worker]) }

// minParallel is the fewest bodies for which a stage is worth sharing among threads.
const minParallel = 4 * chunkSize

// inParallel calls do for each part, in any order. Parts must write to different places.
func (w *World) inParallel(parts int, do func(w *World, part int, by *worker)) {
	threads := 1
	if w.count >= minParallel {
		threads = w.threadCount()
	}
	for len(w.workers) < threads {
		w.workers = append(w.workers, new(worker))
	}
	w.job = job{w, do}
	work.Run(threads, parts, &w.job)
}

// eachChunk calls do for each chunk of bodies.
func (w *World) eachChunk(do func(w *World, chunk int, by *worker)) { w.inParallel(len(w.chunks), do) }

// chunkRange returns the indices of the bodies in a chunk.
func (w *World) chunkRange(chunk int) (first, end int32) {
	return int32(chunk * chunkSize), int32(min((chunk+1)*chunkSize, len(w.flags)))
}

// serial returns the worker for stages that run on one thread.
func (w *World) serial() *worker {
	if len(w.workers) == 0 {
		w.workers = append(w.workers, new(worker))
	}
	return w.workers[0]
}

// marks is a set of bodies that empties in constant time.
type marks struct {
	stamps  []uint32
	current uint32
}

// next returns two stamps that no body has: s and s + 1.
func (m *marks) next(bodies int) uint32 {
	if m.current += 2; m.current < 2 {
		clear(m.stamps[:cap(m.stamps)])
		m.current = 2
	}
	if len(m.stamps) < bodies {
		resize(&m.stamps, bodies)
	}
	return m.current
}

package work

import (
	"sync"
	"sync/atomic"
	"testing"
)

type tally struct {
	done    []int
	busy    [MaxThreads]atomic.Bool
	clashes atomic.Int32
}

func (t *tally) Do(part, worker int) {
	if t.busy[worker].Swap(true) {
		t.clashes.Add(1)
	}
	t.done[part]++
	t.busy[worker].Store(false)
}

func TestThreadsDoEachPartOnce(t *testing.T) {
	var callers sync.WaitGroup
	for range 3 {
		callers.Go(func() {
			for round := range 200 {
				job := tally{done: make([]int, round%40)}
				Run(round%6, len(job.done), &job)
				for part, times := range job.done {
					if times != 1 || job.clashes.Load() > 0 {
						t.Errorf("part %d ran %d times, and %d parts shared a worker", part, times, job.clashes.Load())
					}
				}
			}
		})
	}
	callers.Wait()
}

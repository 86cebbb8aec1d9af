// Package work shares the parts of a job among threads, without allocating. A step hands out
// dozens of jobs in a millisecond, so idle workers watch for the next one a moment before they sleep.
package work

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// MaxThreads bounds the worker numbers that a Job sees.
const MaxThreads = 64

// Job is work in parts that may run in any order, or at once.
type Job interface {
	// Do runs one part. No two parts run at once with the same worker number.
	Do(part, worker int)
}

// patience is how many times an idle worker looks for a job before it sleeps: some 100 µs.
const patience = 200_000

// pool serves one job at a time, for the whole process.
var pool struct {
	busy    sync.Mutex
	job     Job
	wake    []chan struct{}
	_       [64]byte
	tickets atomic.Uint64 // threads, first and end of the unclaimed parts: 16, 24 and 24 bits
	_       [64]byte
	pending atomic.Int64
}

// Run does every part of job on up to this many threads, and returns when all are done.
// While another caller has the pool, it uses only its own thread.
func Run(threads, parts int, job Job) {
	threads = min(threads, parts, MaxThreads)
	if threads <= 1 || !pool.busy.TryLock() {
		for part := range parts {
			job.Do(part, 0)
		}
		return
	}
	defer pool.busy.Unlock()
	for len(pool.wake) < threads-1 {
		pool.wake = append(pool.wake, make(chan struct{}, 1))
		go serve(len(pool.wake), pool.wake[len(pool.wake)-1])
	}
	pool.job = job
	pool.pending.Store(int64(parts))
	pool.tickets.Store(uint64(threads)<<48 | uint64(parts))
	for _, wake := range pool.wake[:threads-1] {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
	for doPart(0) {
	}
	for tries := 0; pool.pending.Load() > 0; tries++ {
		if tries > patience {
			runtime.Gosched()
		}
	}
	pool.job = nil
}

func serve(worker int, wake chan struct{}) {
	for range wake {
		for idle := 0; idle < patience; idle++ {
			if doPart(worker) {
				idle = 0
			}
		}
	}
}

// doPart claims a part and runs it. Even workers take from the front and odd ones from the back,
// so that from job to job each tends to get the data that its cache already holds.
func doPart(worker int) bool {
	for {
		tickets := pool.tickets.Load()
		threads, first, end := int(tickets>>48), int(tickets>>24&(1<<24-1)), int(tickets&(1<<24-1))
		if first == end || worker >= threads {
			return false
		}
		part, claimed := first, tickets+1<<24
		if worker%2 == 1 {
			part, claimed = end-1, tickets-1
		}
		if pool.tickets.CompareAndSwap(tickets, claimed) {
			pool.job.Do(part, worker)
			pool.pending.Add(-1)
			return true
		}
	}
}

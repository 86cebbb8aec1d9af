package body

import (
	"runtime"

	"github.com/carom-sim/carom/rigid/internal/work"
)

const (
	// ChunkSize is how many bodies a thread takes at a time.
	ChunkSize = 256

	// MinParallel is the fewest bodies for which a stage is worth sharing among threads.
	MinParallel = 4 * ChunkSize
)

// ChunksOf returns how many chunks hold n bodies.
func ChunksOf(n int) int { return (n + ChunkSize - 1) / ChunkSize }

// Chunks returns the number of chunks.
func (b *Set) Chunks() int { return ChunksOf(len(b.states)) }

// Chunk returns the indices of the bodies in a chunk.
func (b *Set) Chunk(chunk int) (first, end int32) {
	return int32(chunk * ChunkSize), int32(min((chunk+1)*ChunkSize, len(b.states)))
}

// Threads returns how many threads a stage may use.
func (b *Set) Threads() int {
	if b.MaxThreads == 0 {
		return min(runtime.GOMAXPROCS(0), work.MaxThreads)
	}
	return min(b.MaxThreads, work.MaxThreads)
}

// Workers is Threads, or 1 in a world too small to share.
func (b *Set) Workers() int {
	if b.Count < MinParallel {
		return 1
	}
	return b.Threads()
}

// EachChunk runs a job with each chunk as a part, in any order. Parts must write to different places.
func (b *Set) EachChunk(job work.Job) { work.Run(b.Workers(), b.Chunks(), job) }

package doubts

import (
	"sync"

	"github.com/carom-sim/carom/rigid"
)

// A look costs a pass over the world, so the steps between looks grow with the bodies, up to a limit.
const (
	bodiesPerStep = 16
	longestWait   = 60 // steps
)

// Watcher keeps the warnings of a run that is being shown. It is a timeline.Observer, and is safe
// for concurrent use. The zero value is ready.
type Watcher struct {
	mu       sync.Mutex
	looked   int // the step of the last look
	standing []Doubt
	told     map[string]bool // by key
}

// Observe looks at the world if that is due, or if the run has gone back.
func (w *Watcher) Observe(world *rigid.World) {
	w.mu.Lock()
	waited := world.Steps() - w.looked
	w.mu.Unlock()
	if waited >= 0 && waited < min(world.BodyCount()/bodiesPerStep, longestWait) {
		return
	}
	found := Of(world) // which may be slow, and so is not under the lock
	w.mu.Lock()
	defer w.mu.Unlock()
	w.looked, w.standing = world.Steps(), found
}

// Forget has nothing to do, since a world carries its own past.
func (w *Watcher) Forget(float64) {}

// Standing returns the warnings at the last look.
func (w *Watcher) Standing() []Doubt {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.standing
}

// TakeNew returns those of them that it has never returned, even before a rewind.
func (w *Watcher) TakeNew() (fresh []Doubt) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.told == nil {
		w.told = map[string]bool{}
	}
	for _, doubt := range w.standing {
		if !w.told[doubt.Key] {
			w.told[doubt.Key], fresh = true, append(fresh, doubt)
		}
	}
	return fresh
}

package rigid

import (
	"unsafe"

	"github.com/carom-sim/carom/rigid/internal/calendar"
	"github.com/carom-sim/carom/rigid/internal/wide"
)

// Events come in the order of time, and so from all over memory. A large world would spend most of
// its flight waiting for that, were each event's bodies not fetched some events ahead. Nothing here
// changes a result.

// upcoming lists the events that were known as the flight began.
type upcoming struct {
	events []calendar.Event
	passed int
}

const (
	minPrefetched = 2000 // bodies; fewer stay in the cache
	prefetchStage = 2    // events between one fetch and the next, which needs its result
)

func (w *World) startPrefetching() {
	if w.upcoming = (upcoming{}); w.count >= minPrefetched {
		w.upcoming.events = w.calendar.Preview()
	}
}

func (w *World) prefetchUpTo(now float64) {
	u := &w.upcoming
	for ; u.passed+4*prefetchStage < len(u.events) && u.events[u.passed].Time <= now; u.passed++ {
		ahead := u.events[u.passed:]
		w.prefetchBody(ahead[4*prefetchStage].Body)

		i := ahead[3*prefetchStage].Body
		w.prefetchList(i)
		if e := &w.event[i]; e.kind == hitBody {
			w.prefetchBody(e.other)
		} else {
			wide.Prefetch(w.grid.Entry(i), w.features.Entry(i))
		}

		i = ahead[2*prefetchStage].Body
		w.prefetchNeighbors(i)
		if e := &w.event[i]; e.kind == hitBody {
			w.prefetchList(e.other)
		}

		if e := &w.event[ahead[prefetchStage].Body]; e.kind == hitBody {
			w.prefetchNeighbors(e.other)
		}
	}
}

func (w *World) prefetchBody(i int32) {
	wide.Prefetch(unsafe.Pointer(&w.due[i]), unsafe.Pointer(&w.event[i]), unsafe.Pointer(&w.motion[i]), w.neighbors.Entry(i),
		unsafe.Pointer(&w.home[i]), unsafe.Pointer(&w.home[i].expires), unsafe.Pointer(&w.inertial[i]), unsafe.Pointer(&w.inertial[i].quiet))
}

func (w *World) prefetchList(i int32) {
	if list := w.neighbors.Of(i); len(list) > 0 {
		wide.Prefetch(unsafe.Pointer(&list[0]), unsafe.Pointer(&list[len(list)-1]))
	}
}

func (w *World) prefetchNeighbors(i int32) {
	list := w.neighbors.Of(i)
	wide.PrefetchItems(unsafe.Pointer(&w.motion[0]), unsafe.Sizeof(motion{}), list)
	if w.count >= 20*minPrefetched { // or these small arrays stay in the cache
		wide.PrefetchItems(unsafe.Pointer(&w.flags[0]), unsafe.Sizeof(flag(0)), list)
		wide.PrefetchItems(unsafe.Pointer(&w.version[0]), unsafe.Sizeof(uint32(0)), list)
	}
}

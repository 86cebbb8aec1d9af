package flight

import (
	"unsafe"

	"github.com/carom-sim/carom/rigid/internal/body"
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

func (s *Stage) startPrefetching() {
	s.upcoming = upcoming{}
	if s.Bodies.Count >= minPrefetched {
		s.upcoming.events = s.calendar.Preview()
	}
}

func (s *Stage) prefetchUpTo(now float64) {
	u := &s.upcoming
	for ; u.passed+4*prefetchStage < len(u.events) && u.events[u.passed].Time <= now; u.passed++ {
		ahead := u.events[u.passed:]
		s.prefetchBody(ahead[4*prefetchStage].Body)

		i := ahead[3*prefetchStage].Body
		s.prefetchList(i)
		if e := &s.event[i]; e.kind == hitBody {
			s.prefetchBody(e.other)
		} else {
			wide.Prefetch(s.Lists.Grid.Entry(i), s.Lists.Features.Entry(i))
		}

		i = ahead[2*prefetchStage].Body
		s.prefetchNeighbors(i)
		if e := &s.event[i]; e.kind == hitBody {
			s.prefetchList(e.other)
		}

		if e := &s.event[ahead[prefetchStage].Body]; e.kind == hitBody {
			s.prefetchNeighbors(e.other)
		}
	}
}

func (s *Stage) prefetchBody(i int32) {
	wide.Prefetch(unsafe.Pointer(&s.due[i]), unsafe.Pointer(&s.event[i]), unsafe.Pointer(&s.Bodies.Motion[i]), s.Lists.Neighbors.Entry(i),
		unsafe.Pointer(&s.Lists.Skins[i]), unsafe.Pointer(&s.Lists.Skins[i].Expires), unsafe.Pointer(&s.Bodies.Inertial[i]), unsafe.Pointer(&s.budgets[i]))
}

func (s *Stage) prefetchList(i int32) {
	if list := s.Lists.Neighbors.Of(i); len(list) > 0 {
		wide.Prefetch(unsafe.Pointer(&list[0]), unsafe.Pointer(&list[len(list)-1]))
	}
}

func (s *Stage) prefetchNeighbors(i int32) {
	list := s.Lists.Neighbors.Of(i)
	wide.PrefetchItems(unsafe.Pointer(&s.Bodies.Motion[0]), unsafe.Sizeof(body.Motion{}), list)
	if s.Bodies.Count >= 20*minPrefetched { // or these small arrays stay in the cache
		wide.PrefetchItems(s.Bodies.States().Address(), unsafe.Sizeof(body.State(0)), list)
		wide.PrefetchItems(unsafe.Pointer(&s.Bodies.Version[0]), unsafe.Sizeof(uint32(0)), list)
	}
}

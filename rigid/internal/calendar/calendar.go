// Package calendar orders the events of one step by time, in about constant time for each.
// Events wait unsorted in buckets, and only the current bucket is kept as a heap.
package calendar

import "slices"

// Event says that something is due to happen to a body.
type Event struct {
	Time float64
	Body int32
	next int32 // in the same bucket, plus 1
}

func (e Event) before(other Event) bool {
	return e.Time < other.Time || e.Time == other.Time && e.Body < other.Body
}

// Calendar is a queue of events, which come out by time and then by body.
type Calendar struct {
	heads     []int32 // each bucket's first event in waiting, plus 1
	waiting   []Event
	spare     []Event
	heap      []Event
	current   int // the last bucket moved to the heap
	perBucket float64
}

// Reset empties the calendar, for about this many events between time 0 and end.
func (c *Calendar) Reset(end float64, events int) {
	buckets := events + 1
	c.heads = slices.Grow(c.heads[:0], buckets)[:buckets]
	clear(c.heads)
	c.waiting, c.heap, c.current, c.perBucket = c.waiting[:0], c.heap[:0], -1, float64(events)/end
}

// Add queues an event, no earlier than the last one taken and no later than the end.
func (c *Calendar) Add(time float64, body int32) {
	bucket := min(int(time*c.perBucket), len(c.heads)-1)
	if bucket <= c.current {
		c.push(Event{Time: time, Body: body})
		return
	}
	c.waiting = append(c.waiting, Event{time, body, c.heads[bucket]})
	c.heads[bucket] = int32(len(c.waiting))
}

// Preview lays out the events that wait in the order of their buckets, so that Next reads memory in
// turn, and returns them. They are valid until Reset. Call it before Next.
func (c *Calendar) Preview() []Event {
	ordered := c.spare[:0]
	for bucket, k := range c.heads {
		if k == 0 {
			continue
		}
		c.heads[bucket] = int32(len(ordered) + 1)
		for ; k != 0; k = c.waiting[k-1].next {
			ordered = append(ordered, Event{c.waiting[k-1].Time, c.waiting[k-1].Body, int32(len(ordered) + 2)})
		}
		ordered[len(ordered)-1].next = 0
	}
	c.waiting, c.spare = ordered, c.waiting
	return ordered
}

// Next takes out the earliest event. It reports false when there is none.
func (c *Calendar) Next() (Event, bool) {
	for len(c.heap) == 0 {
		if c.current+1 == len(c.heads) {
			return Event{}, false
		}
		c.current++
		for k := c.heads[c.current]; k != 0; k = c.waiting[k-1].next {
			c.push(c.waiting[k-1])
		}
	}
	return c.pop(), true
}

func (c *Calendar) push(e Event) {
	c.heap = append(c.heap, e)
	k := len(c.heap) - 1
	for k > 0 && e.before(c.heap[(k-1)/2]) {
		c.heap[k] = c.heap[(k-1)/2]
		k = (k - 1) / 2
	}
	c.heap[k] = e
}

func (c *Calendar) pop() Event {
	n := len(c.heap) - 1
	first, last := c.heap[0], c.heap[n]
	k := 0
	for child := 1; child < n; child = 2*k + 1 {
		if child+1 < n && c.heap[child+1].before(c.heap[child]) {
			child++
		}
		if !c.heap[child].before(last) {
			break
		}
		c.heap[k], k = c.heap[child], child
	}
	c.heap[k] = last
	c.heap = c.heap[:n]
	return first
}

package flight

import (
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// Extend makes a place for a new body.
func (s *Stage) Extend() {
	s.due, s.event, s.budgets = append(s.due, geom.Never), append(s.event, event{}), append(s.budgets, budget{})
}

// Reserve makes room for n more bodies.
func (s *Stage) Reserve(n int) {
	store.Reserve(&s.due, n)
	store.Reserve(&s.event, n)
	store.Reserve(&s.budgets, n)
}

// Drop forgets body i's next event and its past impacts.
func (s *Stage) Drop(i int32) { s.due[i], s.budgets[i] = geom.Never, budget{} }

// Reorder follows the bodies to their new indices. All their predictions are stale.
func (s *Stage) Reorder(o *store.Order) {
	store.Permute(&s.budgets, o)
	s.due, s.event = s.due[:o.Kept], s.event[:o.Kept]
}

// CopyFrom makes s a copy of from, but for its listener.
func (s *Stage) CopyFrom(from *Stage) {
	s.Impacts = from.Impacts
	store.CopyInto(&s.due, from.due)
	store.CopyInto(&s.event, from.event)
	store.CopyInto(&s.budgets, from.budgets)
}

// Bytes returns about how much memory a copy takes.
func (s *Stage) Bytes() int {
	return store.Bytes(s.due) + store.Bytes(s.event) + store.Bytes(s.budgets)
}

package rigid

import (
	"unsafe"

	"github.com/carom-sim/carom/rigid/internal/store"
)

// Clone returns an independent copy that runs on bit for bit as w would.
func (w *World) Clone() *World {
	c := new(World)
	c.CopyFrom(w)
	return c
}

// CopyFrom makes w a clone of from. It reuses w's memory and keeps w's listeners, and w may be
// new(World). from is only read, so several goroutines may copy it at once.
func (w *World) CopyFrom(from *World) {
	if w == from {
		return
	}
	w.facts = from.facts
	w.stages.copyFrom(&from.stages)
	w.obstacleDefs.CopyFrom(&from.obstacleDefs)
	store.CopyInto(&w.zoneDefs, from.zoneDefs)
	w.emitters.CopyFrom(&from.emitters)
	w.corner.copyFrom(&from.corner)
	w.byKind, w.known = w.byKind[:0], false
	w.connect()
}

// CloneSize returns about how many bytes a [World.Clone] takes.
func (w *World) CloneSize() int {
	return int(unsafe.Sizeof(*w)) + w.stages.bytes() + w.obstacleDefs.Bytes() + store.Bytes(w.zoneDefs) + w.emitters.Bytes()
}

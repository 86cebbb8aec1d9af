package rigid

import "unsafe"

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
	w.bodyArrays.copyFrom(&from.bodyArrays)
	w.roster.copyFrom(&from.roster)
	w.grid.CopyFrom(&from.grid)
	resize(&w.chunks, len(from.chunks))
	for k := range w.chunks {
		copyInto(&w.chunks[k].contacts, from.chunks[k].contacts)
	}
	w.materials.copyFrom(&from.materials)
	w.obstacles.copyFrom(&from.obstacles)
	w.springs.copyFrom(&from.springs)
	w.links.copyFrom(&from.links)
	w.zones.copyFrom(&from.zones)
	w.emitters.copyFrom(&from.emitters)
	copyInto(&w.crossings, from.crossings)
	copyInto(&w.pulls, from.pulls)
	w.byKind = w.byKind[:0]
}

func (b *bodyArrays) copyFrom(from *bodyArrays) {
	copyInto(&b.flags, from.flags)
	copyInto(&b.motion, from.motion)
	copyInto(&b.spin, from.spin)
	copyInto(&b.inertial, from.inertial)
	copyInto(&b.path, from.path)
	copyInto(&b.home, from.home)
	copyInto(&b.due, from.due)
	copyInto(&b.event, from.event)
	copyInto(&b.version, from.version)
	copyInto(&b.label, from.label)
	copyInto(&b.owned, from.owned)
	b.neighbors.CopyFrom(&from.neighbors)
	b.features.CopyFrom(&from.features)
}

// CloneSize returns about how many bytes a [World.Clone] takes.
func (w *World) CloneSize() int {
	size := int(unsafe.Sizeof(*w)) + bytesOf(w.flags) + bytesOf(w.motion) + bytesOf(w.spin) + bytesOf(w.inertial) +
		bytesOf(w.path) + bytesOf(w.home) + bytesOf(w.due) + bytesOf(w.event) + bytesOf(w.version) + bytesOf(w.label) +
		bytesOf(w.owned) + w.neighbors.Bytes() + w.features.Bytes() + w.grid.Bytes() + 2*bytesOf(w.roster.items) + bytesOf(w.pulls) +
		bytesOf(w.materials.table) + 3*bytesOf(w.materials.list) + bytesOf(w.obstacles.items) +
		bytesOf(w.springs.items) + bytesOf(w.links.items) + bytesOf(w.zones.items) + bytesOf(w.emitters.items)
	for k := range w.chunks {
		size += bytesOf(w.chunks[k].contacts)
	}
	return size
}

func bytesOf[T any](s []T) int {
	var item T
	return len(s) * int(unsafe.Sizeof(item))
}

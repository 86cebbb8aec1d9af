package timeline

import (
	"slices"
	"sort"

	"github.com/carom-sim/carom/rigid"
)

const (
	// firstSpacing is the number of steps between keyframes until they have to be thinned. A rewind
	// replays half as many on average, which is quick even for a heavy scene.
	firstSpacing = 16
	// maxKeyframes keeps a long run of a small scene, which replays in no time, far below the cap.
	maxKeyframes = 1024
)

type keyframe struct {
	world   *rigid.World
	applied int // actions that world has had
	bytes   int
}

// keyframes are clones spread evenly over a run. When they outgrow their cap every other one goes,
// so the whole run stays within reach and only the time to get there grows.
type keyframes struct {
	list      []keyframe // in time order; the first is never dropped
	bytes     int
	memoryCap int
	spacing   int // steps
}

func (k *keyframes) last() keyframe { return k.list[len(k.list)-1] }

func (k *keyframes) add(w *rigid.World, applied int) {
	key := keyframe{w.Clone(), applied, w.CloneSize()}
	k.list = append(k.list, key)
	k.bytes += key.bytes
}

// offer keeps a clone of w if one is due.
func (k *keyframes) offer(w *rigid.World, applied int) {
	for w.Steps() >= k.last().world.Steps()+k.spacing {
		if k.bytes+w.CloneSize() <= k.memoryCap && len(k.list) < maxKeyframes {
			k.add(w, applied)
			return
		}
		k.keep(func(i int) bool { return i%2 == 0 })
		k.spacing *= 2
	}
}

// before returns the last keyframe that is no later than time, or else the first.
func (k *keyframes) before(time float64) keyframe {
	later := sort.Search(len(k.list), func(i int) bool { return k.list[i].world.Time() > time })
	return k.list[max(later-1, 0)]
}

// forget drops the keyframes that have had more than applied actions, or are later than time.
func (k *keyframes) forget(applied int, time float64) {
	k.keep(func(i int) bool { return i == 0 || k.list[i].applied <= applied && k.list[i].world.Time() <= time })
	if len(k.list) == 1 {
		k.spacing = firstSpacing
	}
}

func (k *keyframes) keep(wanted func(i int) bool) {
	kept := 0
	for i, key := range k.list {
		if wanted(i) {
			k.list[kept] = key
			kept++
		} else {
			k.bytes -= key.bytes
		}
	}
	k.list = slices.Delete(k.list, kept, len(k.list))
}

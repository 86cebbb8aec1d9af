package rigid

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// home is the region for which a body's lists of neighbours and features hold: its centre stays
// within skin of center. Leaving it is an event like any other, which is what catches bullets.
type home struct {
	center  vec
	skin    float64
	expires float64 // the time of the world at which a driven obstacle may have come too near
}

func reachOf(radius, skin float64) float64 { return radius*(1+listMargin) + skin }

// cellRadius chooses a body's level in the grid. It is the same for all usual skins.
func cellRadius(radius, skin float64) float64 { return reachOf(radius, geom.Larger(radius, skin)) }

// usualSkin returns a skin for body i that lasts a few steps at this speed.
func (w *World) usualSkin(i int32, speed float64) float64 {
	radius, most := w.motion[i].radius, 1.0
	if w.flags[i]&(coupled|jammed) != 0 {
		most = crowdSkin
	}
	least := minSkin * geom.Smaller(radius, 2*w.radiusSum/float64(w.count))
	return geom.Larger(least, geom.Smaller(speed*w.settings.Step*skinSteps, most*radius))
}

// chooseSkin also lets the skin of a fast body with few neighbours grow without bound, so that a
// comet or a bullet has few events.
func (w *World) chooseSkin(i int32, speed float64) float64 {
	m, old, travel := &w.motion[i], w.home[i].skin, speed*w.settings.Step
	skin := w.usualSkin(i, speed)
	if skin == m.radius && old >= skin {
		skin = geom.Smaller(old, travel*skinSteps)
		if old < travel*skinSteps/2 && len(w.neighbors.Of(i))+len(w.features.Of(i)) <= fewNeighbors {
			skin = 2 * old
		}
	}
	// Rounding must not swallow the skin, nor the time that it takes to cross it.
	return geom.Larger(skin, geom.Larger(1e3*epsilon*m.position.Len(), 1e-7*travel))
}

// rehome centres body i's lists on where it is at this time, to which it has been moved.
func (w *World) rehome(i int32, time float64) {
	m, h := &w.motion[i], &w.home[i]
	speed := m.velocity.Len()
	skin := w.chooseSkin(i, speed)
	for tries := 0; ; tries++ {
		h.center, h.skin = m.position, skin
		if speed > 0 {
			h.center = m.position.AddScaled(m.velocity, skinLead*geom.Smaller(skin/speed, w.settings.Step*skinSteps))
		}
		w.found = w.grid.Overlapping(w.found[:0], h.center, reachOf(m.radius, skin))
		if len(w.found) <= manyNeighbors || skin < 2*m.radius || tries == 2 {
			break
		}
		skin /= 2
	}
	w.grid.Put(i, h.center, reachOf(m.radius, skin), cellRadius(m.radius, skin))
	w.relist(i, w.found)
	w.findFeatures(i, time)
	w.unsorted++
}

// relist makes found, less repeats, the neighbours of body i, and keeps every list mutual.
func (w *World) relist(i int32, found []int32) {
	was := w.marks.next(len(w.flags))
	is, stamps, old := was+1, w.marks.stamps, w.neighbors.Of(i)
	for _, j := range old {
		stamps[j] = was
	}
	stamps[i] = is
	kept := found[:0]
	for _, j := range found {
		if stamps[j] == is {
			continue
		}
		if stamps[j] != was {
			w.neighbors.Append(j, i)
		}
		stamps[j], kept = is, append(kept, j)
	}
	for _, j := range w.neighbors.Of(i) {
		if stamps[j] == was {
			w.unlist(j, i)
		}
	}
	w.neighbors.Set(i, kept)
}

// unlist takes j out of the neighbours of i.
func (w *World) unlist(i, j int32) {
	for k, neighbor := range w.neighbors.Of(i) {
		if neighbor == j {
			w.neighbors.RemoveAt(i, k)
			return
		}
	}
}

// findFeatures lists the features of obstacles that body i can touch from its home, and notes
// whether it can cross into a zone.
func (w *World) findFeatures(i int32, time float64) {
	h := &w.home[i]
	reach, near := reachOf(w.motion[i].radius, h.skin), flag(0)
	h.expires, w.nearby = never, w.nearby[:0]
	w.found = w.obstacleMap.near(w.found[:0], h.center, reach)
	obstacles := len(w.found)
	for n := range obstacles {
		k := w.found[n]
		o := &w.obstacles.items[k]
		if !o.active {
			continue
		}
		frame := o.poseAt(w.time + time)
		local, leeway, kind := o.local(&frame, h.center), 0.0, nearObstacle
		if o.driven {
			leeway, kind = geom.Larger(h.skin, w.motion[i].radius), nearObstacle|nearDriven
			free := leeway
			if bounds, bounded := o.shape.Bounds(); bounded {
				free = geom.Larger(free, math.Sqrt(bounds.Distance2(local))-reach)
			}
			h.expires = geom.Smaller(h.expires, w.time+time+o.travelTime(free, local.Len()))
		}
		w.found = o.shape.Near(w.found[:obstacles], local, reach+leeway)
		for _, number := range w.found[obstacles:] {
			w.nearby, near = append(w.nearby, feature{k, number}), near|kind
		}
	}
	for k := range w.zones.items {
		if math.Abs(w.zones.items[k].nearest(h.center).Distance) <= h.skin*(1+listMargin) {
			near |= nearZone
			break
		}
	}
	w.features.Set(i, w.nearby)
	w.flags[i] = w.flags[i]&^(nearObstacle|nearDriven|nearZone) | near
}

// curveShare is the part of the skin that is set aside for the curve of a path.
const curveShare = 0.2

// exitTime returns a time, from now, before which body i stays at home. It may say while when the
// body stays for at least that long.
func (w *World) exitTime(i int32, accel vec, while float64) float64 {
	m, h := &w.motion[i], &w.home[i]
	offset, skin, latest := m.position.Sub(h.center), h.skin, never
	if !accel.IsZero() {
		size := accel.Len()
		aside := geom.Smaller(curveShare*skin, size*while*while/2)
		if skin -= aside; aside == curveShare*h.skin {
			latest = math.Sqrt(2 * aside / size)
		}
	}
	room := skin*skin - offset.Len2()
	if room <= 0 {
		return 0
	}
	return geom.Smaller(latest, geom.FirstRoot(room, -2*offset.Dot(m.velocity), -2*m.velocity.Len2()))
}

// tightenSkins shortens the lists of bodies that have slowed down in contact, since those are read
// in every substep.
func (w *World) tightenSkins() {
	for i, f := range w.flags {
		if f&(held|asleep) != held {
			continue
		}
		if m := &w.motion[i]; w.home[i].skin > 1.5*w.usualSkin(int32(i), m.velocity.Len()) {
			w.rehome(int32(i), 0)
			w.invalidate(int32(i))
		}
	}
	if w.neighbors.Scattered() {
		w.neighbors.Pack(&w.packing)
	}
}

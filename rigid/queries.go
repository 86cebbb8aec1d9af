package rigid

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/go-gl/mathgl/mgl64"
)

// HasRoom reports whether a sphere would overlap no body and no active obstacle; touching is
// allowed. It takes about constant time, also between calls of [World.AddBody].
func (w *World) HasRoom(center mgl64.Vec3, radius float64) bool {
	point := toVec(center)
	radius -= 1e-9*radius + 4*epsilon*sumAbs(point)
	if !inRange(point) || !(radius < largest) {
		return false
	}
	w.found = w.grid.Overlapping(w.found[:0], point, radius)
	for _, j := range w.found {
		if w.depthInBody(j, point, radius) > 0 {
			return false
		}
	}
	room := true
	w.eachObstacleOverlap(point, radius, func(int32, float64) { room = false })
	return room
}

// depthInBody returns how far a sphere reaches into body j; negative if it does not.
func (w *World) depthInBody(j int32, center vec, radius float64) float64 {
	p, depth := pose{position: w.motion[j].position}, -never
	if w.flags[j]&compound != 0 {
		p.orientation = w.spin[j].orientation
	}
	for part := range w.partCount(j) {
		arm, r := w.partOf(j, part, &p)
		depth = geom.Larger(depth, radius+r-geom.Displacement(center, p.position).Sub(arm).Len())
	}
	return depth
}

// eachObstacleOverlap visits each active obstacle that a sphere reaches into, with the depth.
func (w *World) eachObstacleOverlap(center vec, radius float64, visit func(obstacle int32, depth float64)) {
	if w.obstacleMap == nil {
		w.obstacleMap = newObstacleMap(w.obstacles.items)
	}
	w.found = w.obstacleMap.near(w.found[:0], center, radius)
	obstacles := len(w.found)
	for n := range obstacles {
		k := w.found[n]
		o := &w.obstacles.items[k]
		if !w.activeNow(o.def.Period) {
			continue
		}
		frame := o.poseAt(w.time)
		local, depth := o.local(&frame, center), 0.0
		w.found = o.shape.Near(w.found[:obstacles], local, radius)
		for _, feature := range w.found[obstacles:] {
			depth = max(depth, radius-o.shape.Nearest(feature, local).Distance)
		}
		if depth > 0 {
			visit(k, depth)
		}
	}
}

// Overlaps returns up to limit overlaps that are deeper than a hundredth of the smaller radius,
// in the order in which the bodies were added. The next steps ease them apart.
func (w *World) Overlaps(limit int) []Overlap {
	var overlaps []Overlap
	for _, i := range w.roster.items {
		if len(overlaps) >= limit {
			break
		}
		if i >= 0 {
			overlaps = w.appendOverlaps(overlaps, i)
		}
	}
	return overlaps[:max(0, min(limit, len(overlaps)))]
}

// appendOverlaps appends body i's overlaps with obstacles and with bodies added after it, one for each.
func (w *World) appendOverlaps(overlaps []Overlap, i int32) []Overlap {
	from, body := len(overlaps), w.fullPose(i)
	note := func(p pair, depth, size float64) {
		if depth <= reportedOverlap*size {
			return
		}
		meeting := w.meeting(&p)
		if k := slices.IndexFunc(overlaps[from:], func(o Overlap) bool { return o.Meeting == meeting }); k >= 0 {
			overlaps[from+k].Depth = max(overlaps[from+k].Depth, depth)
		} else if len(overlaps)-from < manyNeighbors {
			overlaps = append(overlaps, Overlap{meeting, depth})
		}
	}
	for part := range w.partCount(i) {
		arm, radius := w.partOf(i, part, &body)
		center := body.position.Add(arm)
		w.eachObstacleOverlap(center, radius, func(k int32, depth float64) {
			note(pair{kind: withObstacle, a: i, source: k}, depth, radius)
		})
		w.found = w.grid.Overlapping(w.found[:0], center, radius)
		slices.Sort(w.found)
		for _, j := range w.found {
			if w.label[j].id > w.label[i].id {
				note(pair{a: i, b: j}, w.depthInBody(j, center, radius), min(radius, w.motion[j].radius))
			}
		}
	}
	return overlaps
}

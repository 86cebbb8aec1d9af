package rigid

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/scenery"
	"github.com/carom-sim/carom/rigid/internal/touch"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	reportedOverlap = 0.01 // radii; Overlaps leaves out shallower ones
	maxOverlaps     = 32   // that it gives for one body
)

// HasRoom reports whether a sphere would overlap no body and no active obstacle; touching is
// allowed. It takes about constant time, also between calls of [World.AddBody].
func (w *World) HasRoom(center mgl64.Vec3, radius float64) bool {
	point := toVec(center)
	radius -= 1e-9*radius + 4*geom.Epsilon*point.SumAbs()
	if !point.InRange() || !(radius < geom.Largest) {
		return false
	}
	w.found = w.lists.Grid.Overlapping(w.found[:0], point, radius)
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
	b := &w.bodies
	point := geom.Displacement(b.Cell.Beside(center, b.Motion[j].Position), b.Motion[j].Position)
	if b.Is(j, body.Compound) {
		point = b.Spin[j].Orientation.Unrotate(point)
	}
	return radius + b.Depth(j, point, radius)
}

// eachObstacleOverlap visits each active obstacle that a sphere reaches into, with the depth.
func (w *World) eachObstacleOverlap(center vec, radius float64, visit func(obstacle int32, depth float64)) {
	w.obstacles.Prepare(&w.clock)
	w.found = w.obstacles.Near(w.found[:0], center, radius)
	obstacles := len(w.found)
	for n := range obstacles {
		k := w.found[n]
		o := &w.obstacles.All[k]
		if !w.clock.Within(o.Period) {
			continue
		}
		frame := o.PoseBeside(w.clock.Time, center, &w.bodies.Cell)
		local, depth := o.Local(&frame, center), 0.0
		w.found = o.Shape.Near(w.found[:obstacles], local, radius)
		for _, feature := range w.found[obstacles:] {
			depth = max(depth, radius-o.Shape.Nearest(feature, local).Distance)
		}
		if depth > 0 {
			visit(k, depth)
		}
	}
}

// Overlaps returns up to limit overlaps that are deeper than a hundredth of the smaller radius or
// half-thickness, in the order in which the bodies were added. The next steps ease them apart.
func (w *World) Overlaps(limit int) []Overlap {
	var overlaps []Overlap
	w.ready()
	w.joints.LocateAll()
	for _, i := range w.bodies.Roster.Items {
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
	from, pose := len(overlaps), w.bodies.Pose(i)
	note := func(p touch.Pair, depth, size float64) {
		if depth <= reportedOverlap*size || w.joints.Passes(i, joint.SideOf(&p)) {
			return
		}
		meeting := w.meeting(&p)
		if k := slices.IndexFunc(overlaps[from:], func(o Overlap) bool { return o.Meeting == meeting }); k >= 0 {
			overlaps[from+k].Depth = max(overlaps[from+k].Depth, depth)
		} else if len(overlaps)-from < maxOverlaps {
			overlaps = append(overlaps, Overlap{meeting, depth})
		}
	}
	for part := range w.bodies.PartCount(i) {
		if w.bodies.Is(i, body.Solid) {
			later := func(j int32) bool { return w.bodies.Label[j].ID > w.bodies.Label[i].ID }
			w.eachPartOverlap(*w.bodies.PartAt(i, part, new(body.Part)), &pose, later, func(p touch.Pair, depth, size float64) {
				p.A = i
				note(p, depth, size)
			})
			continue
		}
		arm, radius := w.bodies.PartOf(i, part, &pose)
		center := pose.Position.Add(arm)
		w.eachObstacleOverlap(center, radius, func(k int32, depth float64) {
			note(touch.OnFeature(i, scenery.Feature{Obstacle: k}), depth, radius)
		})
		w.found = w.lists.Grid.Overlapping(w.found[:0], center, radius)
		slices.Sort(w.found)
		for _, j := range w.found {
			if w.bodies.Label[j].ID > w.bodies.Label[i].ID {
				note(touch.Pair{A: i, B: j}, w.depthInBody(j, center, radius), min(radius, w.bodies.Motion[j].Radius))
			}
		}
	}
	return overlaps
}

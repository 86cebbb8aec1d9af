package rigid

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/manifold"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// HasRoomFor is [World.HasRoom] for the true shape of a body, where its definition puts it. There is
// no room for one that AddBody would refuse.
func (w *World) HasRoomFor(def BodyDef) bool {
	if def.check() != nil {
		return false
	}
	build := newBuild(&def)
	pose := body.Pose{Position: toVec(def.Position), Orientation: toQuat(def.Orientation)}
	if build.Form == nil || len(build.Form.Parts) == 0 {
		return w.HasRoom(def.Position, build.Radius)
	}
	pose.Position = pose.Position.Add(pose.Orientation.Rotate(build.Form.Center))
	room, rounding := true, 8*geom.Epsilon*(pose.Position.SumAbs()+build.Radius)
	for _, part := range build.Form.Parts {
		w.eachPartOverlap(part, &pose, func(int32) bool { return room }, func(_ touch.Pair, depth, size float64) {
			room = room && depth <= 1e-8*size+rounding
		})
	}
	return room
}

// eachPartOverlap visits what a part of a body in some pose reaches into: the active obstacles, and the
// bodies that are wanted. The pair has only its side B.
func (w *World) eachPartOverlap(part body.Part, pose *body.Pose, wanted func(j int32) bool, visit func(p touch.Pair, depth, size float64)) {
	g := touch.NewGauge()
	defer g.Release()
	g.A = *pose
	g.TakePart(0, &part)
	measure := func(p touch.Pair) {
		g.Find(manifold.Query{})
		if g.Separation < 0 {
			visit(p, -g.Separation, g.PairSize())
		}
	}
	center := pose.Position.Add(pose.Orientation.Rotate(part.Offset))
	w.obstacles.Prepare(&w.clock)
	for _, k := range w.obstacles.Near(nil, center, part.Radius) {
		o := &w.obstacles.All[k]
		if !w.clock.Within(o.Period) {
			continue
		}
		g.B = o.PoseBeside(w.clock.Time, center, &w.bodies.Cell)
		w.found = o.ForSolids().Near(w.found[:0], o.Local(&g.B, center), part.Radius)
		for _, feature := range w.found {
			g.TakeFeature(o.ForSolids(), feature)
			measure(touch.Pair{Kind: touch.WithObstacle, B: -1, Source: k})
		}
	}
	w.found = w.lists.Grid.Overlapping(w.found[:0], center, part.Radius)
	slices.Sort(w.found)
	for _, j := range w.found {
		g.B = w.bodies.Pose(j)
		g.B.Position = w.bodies.Cell.Beside(g.B.Position, pose.Position)
		w.bodies.EachPartNear(j, g.B.Orientation.Unrotate(geom.Displacement(center, g.B.Position)), part.Radius, func(n int32) {
			if wanted(j) {
				g.TakePart(1, w.bodies.PartAt(j, n, new(body.Part)))
				measure(touch.Pair{B: j})
			}
		})
	}
}

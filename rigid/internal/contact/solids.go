package contact

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/manifold"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// stillShare is the speed, in g·h, under which solids that bear a load are at rest as far as their solver can tell.
const stillShare = 1e-7

// Still returns the speed that counts as none between a pair with a solid.
func (s *Set) Still(p *touch.Pair) float64 {
	if !s.Bodies.StateOfBoth(p.A, p.B).Any(body.Held | body.Edited | body.Touching) {
		return 0
	}
	return stillShare * s.Forces.FreeAccel(p.A).Len() * s.Clock.Pace
}

// RowsOf returns the rows between the two pieces of a pair, whose A must be its owner.
func (s *Set) RowsOf(p *touch.Pair) []touch.Row { return rowsOf(s.Of(p.A), p) }

func rowsOf(rows []touch.Row, p *touch.Pair) []touch.Row {
	rows = narrow(rows, p)
	same := func(r *touch.Row) bool {
		return r.B == p.B && r.Source == p.Source && r.PartA == p.PartA && r.PartB == p.PartB
	}
	first := 0
	for first < len(rows) && !same(&rows[first]) {
		first++
	}
	end := first
	for end < len(rows) && same(&rows[end]) {
		end++
	}
	return rows[first:end]
}

// HoldingAll is Holding for a pair with a solid, whose A must be its owner.
func (s *Set) HoldingAll(p *touch.Pair) []touch.Row {
	if !s.Bodies.StateOfBoth(p.A, p.B).Any(body.Touching) || s.outdated(p) {
		return nil
	}
	return s.RowsOf(p)
}

// solidsClear reports whether two bodies that had no row are too far apart to need one.
func (s *Set) solidsClear(i, j int32, accel, time float64) bool {
	var g touch.Glance
	s.Frames.Glance(&g, i, j, time, time)
	size, h := g.Size, s.Clock.Pace
	if size == 0 {
		size = geom.Smaller(s.Bodies.Motion[i].Radius, s.Bodies.Motion[j].Radius)
	}
	return g.Clears(crowdGap*size+2*h*(g.Speed+2*accel*h), 0)
}

// appendSpots is appendIfLasting for a pair with a solid. Once one point of the pair lasts, so do all
// the others that are slow and near, since its force may soon bring them down.
func (s *Set) appendSpots(next, old []touch.Row, p *touch.Pair, sides *touch.Sides, time float64) []touch.Row {
	old = rowsOf(old, p)
	if time == 0 {
		var steady bool
		next, steady = s.appendSteady(next, old, p, sides)
		if steady {
			return next
		}
	}
	g, h := touch.NewGauge(), s.Clock.Pace
	defer g.Release()
	g.Sides = *sides
	accel := s.Forces.FreeAccel(p.A)
	travel := 2 * h * (s.passingSpeed(p, sides) + accel.Len()*h)
	if !s.Pairs.Take(g, p, travel, keepGap) {
		return next
	}
	size := g.PairSize()
	g.Find(manifold.Query{Margin: keepGap*size + travel, Aim: s.aimOf(p, old), Aimed: true, Seams: true, Still: s.Still(p)})
	first := len(next)
	for k := range g.Touches {
		r := store.Push(&next)
		r.Pair, r.Normal, r.Gap, r.Status = *p, g.Touches[k].Normal, g.Touches[k].Gap, touch.Bouncing
	}
	rows := next[first:]
	handOn(old, rows, g.Touches)

	var most Pressing
	held := false
	for k := range rows {
		r, t := &rows[k], &g.Touches[k]
		pressing := s.Pressing(p, t, &sides.A, &sides.B, time)
		kept := r.Force > 0 && !s.outdated(p) && t.Approach() < pressing.Threshold+touch.MaxIgnored*size/h
		if kept || pressing.lasts(t, h) {
			r.Status, held = touch.Holding, true
		}
		most.Threshold, most.Accel = max(most.Threshold, pressing.Threshold), max(most.Accel, pressing.Accel)
	}
	next = next[:first]
	for k := range rows {
		r, t := &rows[k], &g.Touches[k]
		if approach := t.Approach(); held && math.Abs(approach) <= most.Threshold && t.Gap < crowdGap*size+2*h*(max(approach, 0)+most.Accel*h) {
			r.Status = touch.Holding
		}
		if !r.Holds() {
			if t.Gap > -Slop*size {
				continue
			}
			r.Forget()
		}
		r.Sticking = r.Sticking && !s.outdated(p) || t.Velocity.Across(t.Normal).Len() <= stickingShare*min(most.Threshold, most.Accel*h)
		r.Spot = store.Push(&s.chunkOf(p.A).spots)
		g.Fix(r.Spot, k)
		next = append(next, *r)
	}
	if len(next) > first {
		leeway := s.leewayOf(p, g, next[first:])
		for k := first; k < len(next); k++ {
			next[k].Spot.Leeway = leeway
		}
	}
	return next
}

// passingSpeed is about the most at which the sides of a pair may close.
func (s *Set) passingSpeed(p *touch.Pair, sides *touch.Sides) float64 {
	speed := sides.A.Spin.Len() * s.Bodies.Motion[p.A].Radius
	if p.Kind == touch.WithBody {
		return speed + sides.B.Spin.Len()*s.Bodies.Motion[p.B].Radius + sides.A.Velocity.Sub(sides.B.Velocity).Len()
	}
	return speed + sides.A.Velocity.Sub(sides.B.VelocityAt(sides.A.Position.Sub(sides.B.Position))).Len()
}

// aimOf returns the centre of pressure of a pair's rows, or if they bore nothing a point far down the forces.
func (s *Set) aimOf(p *touch.Pair, old []touch.Row) (aim vec) {
	var load float64
	for k := range old {
		if r := &old[k]; r.Force > 0 {
			arm, _ := r.Spot.Arms()
			aim, load = aim.AddScaled(arm, r.Force), load+r.Force
		}
	}
	if load > 0 {
		return aim.Scale(1 / load)
	}
	down, _ := s.Forces.FreeAccel(p.A).Direction()
	return down.Scale(1e3 * s.Bodies.Motion[p.A].Radius)
}

// handOn gives the forces of each old row to the new one that is nearest to it.
func handOn(old, rows []touch.Row, touches []touch.Touch) {
	for k := range old {
		from, nearest := &old[k], geom.Never
		var to *touch.Row
		for n := 0; n < len(rows) && from.Force > 0; n++ {
			if t := &touches[n]; t.Gap < keepGap*t.Size && from.Spot.Moved2(t) < nearest {
				to, nearest = &rows[n], from.Spot.Moved2(t)
			}
		}
		if to != nil {
			to.Force, to.Friction, to.Torque = to.Force+from.Force, to.Friction.Add(from.Friction), to.Torque.Add(from.Torque)
			to.Sticking = to.Sticking || from.Sticking
		}
	}
}

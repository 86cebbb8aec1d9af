package flight

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// Inelastic bodies can have infinitely many impacts in a finite time, and so can an elastic one that
// is wedged. A budget ends both: each lossy impact costs a body 1 − e². Lengths are in radii.
const (
	jamCost      = 8        // in one substep; the body's cluster is then solved at once
	collapseGap  = 1e-3     // a body that flies further than this between impacts is not collapsing, and starts afresh
	minCost      = 1.0 / 16 // of an impact that is rough, or slow and pressed
	wedgedGap    = 1e-7     // a body that hits again within this distance...
	wedgedHits   = 100_000  // ...this many times in a row is wedged
	maxHits      = 1 << 22  // so is one with this many impacts in a substep
	costlyHits   = 1024     // what one of a compound counts as, or one on a driven obstacle, which can speed them up without end
	maxCluster   = 64       // bodies
	clusterGap   = 0.02     // between bodies of a cluster
	crushedAfter = 32       // jams in one substep; then no velocity can free it, and it has no more impacts
	crushedAgain = 2        // the same, in the substep after it was crushed
)

// budget counts a body's impacts in one substep.
type budget struct {
	last    float64 // the time of its last impact
	substep uint32  // which one the counts are for
	spent   float32
	hits    int32
	repeats int32
	sunk    float32 // as its last prediction found
	jams    uint8
}

// cluster is memory for the bodies that are solved together during the flight.
type cluster struct {
	bodies   []int32
	contacts []touch.Row
	spots    []touch.Spot // of those
	rows     []*touch.Row
	alone    [1]int32
	marks    store.Marks
}

// charge counts an impact against body i, and reports whether that jams it. It counts as this many
// hits, and rate is its speed of approach in radii a second.
func (s *Stage) charge(i int32, cost float64, hits int32, rate, now float64) (jams bool) {
	b, substep := &s.budgets[i], s.Clock.Substeps
	if b.substep != substep {
		wasCrushed := b.jams == crushedAfter && b.substep+1 == substep
		*b = budget{substep: substep}
		if wasCrushed {
			b.jams, b.hits = crushedAfter-crushedAgain, maxHits
		}
	}
	b.repeats++
	flown := rate * (now - b.last)
	if flown > wedgedGap {
		b.repeats = 0
	}
	if flown > collapseGap && b.hits <= maxHits {
		b.spent = 0
	}
	b.last, b.hits = now, b.hits+hits
	if b.repeats > wedgedHits || b.hits > maxHits {
		cost = 1
	}
	b.spent += float32(cost)
	if b.spent < jamCost {
		return false
	}
	b.spent, b.jams = 0, min(b.jams+1, crushedAfter)
	s.Bodies.Jam(i)
	s.Needs.Crush = s.Needs.Crush || b.jams == crushedAfter
	return true
}

// takeCrushed ends the impacts of the bodies that a solve found crushed, or they would bat each up
// the same wedge.
func (s *Stage) takeCrushed() {
	for _, i := range s.Hold.Crushed {
		s.budgets[i] = budget{substep: s.Clock.Substeps, hits: maxHits, jams: crushedAfter}
	}
	s.Hold.Crushed = s.Hold.Crushed[:0]
}

// crushed reports whether body i has jammed so often in this substep that it has no more impacts.
func (s *Stage) crushed(i int32) bool {
	return s.Bodies.Is(i, body.Jammed) && s.budgets[i].substep == s.Clock.Substeps && s.budgets[i].jams == crushedAfter
}

// solveCluster takes the bodies that touch a jammed pair to where their impacts were heading: it
// solves all their contacts at once, with no rebound, and with the linkages and the ropes that hold them.
func (s *Stage) solveCluster(p *touch.Pair, now float64) {
	c := &s.cluster
	s.gatherCluster(p, now)
	touching, l := len(c.bodies), s.gatherLinkage(now, true, c.bodies...)
	for _, i := range l.Bodies[touching:] {
		s.brace(i, now)
		s.Bodies.TurnTo(i, now)
		c.bodies = append(c.bodies, i)
	}
	c.rows = c.rows[:0]
	for k := range c.contacts {
		c.rows = append(c.rows, &c.contacts[k])
	}
	if len(c.rows) > 0 {
		s.Hold.SolveCluster(c.bodies, c.rows, l.Ties, now)
		for k, i := range c.bodies {
			velocity, momentum := s.Hold.Change(k)
			s.jolt(i, velocity, now)
			s.Bodies.AddSpin(i, momentum, now)
		}
	}
	for k, i := range c.bodies { // one solve plans a whole group
		if !slices.ContainsFunc(c.bodies[:k], func(j int32) bool { return s.Hold.SameGroup(i, j) }) {
			s.replan(i, now)
		}
	}
}

// gatherCluster lists the bodies that touch or are tied to a pair or each other, up to maxCluster, and their contacts.
func (s *Stage) gatherCluster(seed *touch.Pair, now float64) {
	b, c := s.Bodies, &s.cluster
	c.bodies, c.contacts, c.spots = c.bodies[:0], c.contacts[:0], c.spots[:0]
	member := c.marks.Next(int(b.Len()))
	done, stamps := member+1, c.marks.Stamps
	admit := func(i int32) {
		s.moveTo(i, now)
		s.brace(i, now)
		b.TurnTo(i, now)
		b.StartSpinning(i, now)
		b.Jam(i)
		stamps[i], c.bodies = member, append(c.bodies, i)
	}
	admit(seed.A)
	if seed.B >= 0 {
		admit(seed.B)
	}
	for next := 0; next < len(c.bodies); next++ {
		i := c.bodies[next]
		stamps[i] = done
		for _, f := range s.Lists.Features.Of(i) {
			s.gatherTouching(touch.OnFeature(i, f), now)
		}
		for _, j := range s.Lists.Neighbors.Of(i) {
			outside := stamps[j] != member
			if stamps[j] == done || b.Is(j, body.Gone) || outside && len(c.bodies) == maxCluster {
				continue
			}
			before := len(c.contacts)
			s.gatherTouching(touch.Pair{Kind: touch.WithBody, A: i, B: j}, now)
			if outside && len(c.contacts) > before {
				admit(j)
			}
		}
		for _, id := range s.Joints.Of(i) { // or a frame would be batted between its load and its supports for ever
			for _, side := range s.Joints.Sides(id) {
				if j := side.Body; j >= 0 && stamps[j] != member && stamps[j] != done && len(c.bodies) < maxCluster && s.Joints.Holds(id) {
					admit(j)
				}
			}
		}
	}
}

// gatherTouching adds the contacts between all the spheres of a pair.
func (s *Stage) gatherTouching(p touch.Pair, now float64) {
	if p.Kind == touch.WithBody {
		a, b := &s.Bodies.Motion[p.A], &s.Bodies.Motion[p.B]
		reach := (a.Radius + b.Radius) * (1 + clusterGap/2)
		if s.Bodies.Cell.Shortest(geom.Displacement(a.Position, b.PositionAt(s.Bodies.AccelOf(p.B), now))).Len2() > reach*reach {
			return
		}
	}
	if s.Pairs.HasSolid(&p) {
		s.gatherSpots(p, now)
		return
	}
	var sides touch.Sides
	s.Pairs.FillSides(&sides, &p, now)
	var t touch.Touch
	s.Pairs.EachPiece(&p, &sides, 0, clusterGap, func() {
		s.Pairs.Measure(&t, &p, &sides.A, &sides.B, nil)
		if t.Gap < clusterGap*t.Size && !s.Pairs.Hidden(&p, &t, 0) {
			s.cluster.contacts = append(s.cluster.contacts, touch.Row{Pair: p, Normal: t.Normal, Gap: t.Gap})
		}
	})
}

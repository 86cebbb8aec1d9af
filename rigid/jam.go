package rigid

import "github.com/carom-sim/carom/rigid/internal/geom"

// budget counts a body's impacts in one substep. Inelastic bodies can have infinitely many in a
// finite time, and so can an elastic one that is wedged; the budget ends both.
type budget struct {
	last    float64 // the time of its last impact
	substep uint32  // which one the counts are for
	strain  float32
	hits    int32
	repeats int32
	jams    uint8
}

// cluster is memory for the bodies that are solved together during the flight.
type cluster struct {
	bodies   []int32
	contacts []contact
	rows     []*contact
	alone    [1]int32
}

// strain charges an impact to body i, and reports whether that jams it. It counts as this many
// hits, and rate is its speed of approach in radii a second.
func (w *World) strain(i int32, strain float64, hits int32, rate, now float64) (jams bool) {
	b := &w.inertial[i].budget
	if b.substep != w.substeps {
		wasCrushed := b.jams == crushedAfter && b.substep+1 == w.substeps
		if *b = (budget{substep: w.substeps}); wasCrushed {
			b.jams, b.hits = crushedAfter-crushedAgain, maxHits
		}
	}
	if b.repeats++; rate*(now-b.last) > wedgedGap {
		b.repeats = 0
	}
	if b.last, b.hits = now, b.hits+hits; b.repeats > wedgedHits || b.hits > maxHits {
		strain = 1
	}
	if b.strain += float32(strain); b.strain < jamStrain {
		return false
	}
	b.strain, b.jams = 0, min(b.jams+1, crushedAfter)
	w.flags[i] |= jammed
	w.division.crush = w.division.crush || b.jams == crushedAfter
	return true
}

// crushed reports whether body i has jammed so often in this substep that it has no more impacts.
func (w *World) crushed(i int32) bool { return w.jamsOf(i) == crushedAfter }

// jamsOf returns how often body i has jammed in this substep.
func (w *World) jamsOf(i int32) uint8 {
	if b := &w.inertial[i].budget; w.flags[i]&jammed != 0 && b.substep == w.substeps {
		return b.jams
	}
	return 0
}

// solveCluster takes the bodies that touch a jammed pair to where their impacts were heading: it
// solves all their contacts at once, with no rebound.
func (w *World) solveCluster(p *pair, now float64) {
	c := &w.cluster
	w.gatherCluster(p, now)
	c.rows = c.rows[:0]
	for k := range c.contacts {
		c.rows = append(c.rows, &c.contacts[k])
	}
	if len(c.rows) > 0 {
		resize(&w.islands.slot, len(w.flags))
		s := w.serial()
		s.begin(w, c.bodies, c.rows, now)
		s.dt = w.pace
		for k, i := range c.bodies {
			s.addBody(k, w.poseAt(i, now).velocity, w.spin[i].momentum, w.spin[i].orientation)
		}
		s.alone().solveStraight()
		for k, i := range c.bodies {
			velocity, momentum := s.impulsesOn(k + 1)
			w.jolt(i, velocity, now)
			w.addSpin(i, momentum, now)
		}
	}
	for _, i := range c.bodies {
		w.replan(i, now)
	}
}

// gatherCluster lists the bodies that touch a pair or each other, up to maxCluster, and their contacts.
func (w *World) gatherCluster(seed *pair, now float64) {
	c := &w.cluster
	c.bodies, c.contacts = c.bodies[:0], c.contacts[:0]
	member := w.marks.next(len(w.flags))
	done, stamps := member+1, w.marks.stamps
	admit := func(i int32) {
		w.moveTo(i, now)
		w.brace(i, now)
		w.turnTo(i, now)
		w.startSpinning(i, now)
		w.flags[i] |= jammed
		stamps[i], c.bodies = member, append(c.bodies, i)
	}
	if admit(seed.a); seed.b >= 0 {
		admit(seed.b)
	}
	for next := 0; next < len(c.bodies); next++ {
		i := c.bodies[next]
		stamps[i] = done
		for _, f := range w.features.Of(i) {
			w.gatherTouching(pair{kind: withObstacle, a: i, b: -1, partB: f.number, source: f.obstacle}, now)
		}
		for _, j := range w.neighbors.Of(i) {
			outside := stamps[j] != member
			if stamps[j] == done || w.flags[j]&gone != 0 || outside && len(c.bodies) == maxCluster {
				continue
			}
			if w.gatherTouching(pair{kind: withBody, a: i, b: j}, now) && outside {
				admit(j)
			}
		}
	}
}

// gatherTouching adds the contacts between all the spheres of a pair, and reports whether it has any.
func (w *World) gatherTouching(p pair, now float64) (any bool) {
	firstB, endB := p.partB, p.partB+1
	if p.kind == withBody {
		a, b := &w.motion[p.a], &w.motion[p.b]
		reach := (a.radius + b.radius) * (1 + clusterGap/2)
		if geom.Displacement(a.position, b.positionAt(w.accelOf(p.b), now)).Len2() > reach*reach {
			return false
		}
		endB = w.partCount(p.b)
	}
	var s sides
	w.fillSides(&s, &p, now)
	var t touch
	for p.partA = range w.partCount(p.a) {
		for p.partB = firstB; p.partB < endB; p.partB++ {
			w.measure(&t, &p, &s.a, &s.b, nil)
			if t.gap < clusterGap*t.size && (p.kind == withBody || !w.obstacles.items[p.source].shape.Hidden(p.partB, t.center, t.seen, 0)) {
				w.cluster.contacts, any = append(w.cluster.contacts, contact{pair: p, normal: t.normal, gap: t.gap}), true
			}
		}
	}
	return any
}

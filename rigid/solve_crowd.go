package rigid

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/solver"
)

// solve solves a large or a jammed island, and returns how many substeps a second it needs. Its
// loaded bodies take their new velocities at once and fly straight, since parabolas towards them
// would sink a collapsing pile into itself.
func (c *crowd) solve(w *World, bodies []int32) (substeps float64) {
	if w.settings.Gravitation.Constant > 0 && w.settings.Integrator == Verlet {
		w.shareKicks(bodies)
	}
	c.overBodies((*islandSolver).addFreeBodies)
	radii := c.total()
	c.solveStraight()
	if len(c.parts) > 1 {
		c.balanceLoads()
	} else if c.parts[0].giveWay() {
		return c.solve(w, bodies)
	}
	if c.stopSinking(); len(c.parts) == 1 {
		c.parts[0].relieve()
	}
	c.overRows((*islandSolver).keepStraightRows)
	c.overBodies((*islandSolver).flyStraight)
	c.repair()
	c.overBodies((*islandSolver).markCalm)
	if len(bodies) < crowdRows {
		return 0
	}
	return math.Sqrt(w.gravitySize * float64(len(bodies)) / (maxCrowdFall * radii))
}

// addFreeBodies also sums their radii.
func (s *islandSolver) addFreeBodies() {
	for k, i := range s.bodies {
		velocity, momentum := s.freeEnd(i)
		s.addBody(k, velocity, momentum, s.w.spin[i].orientation)
		s.sum += s.w.motion[i].radius
		s.w.invalidate(i)
	}
}

// markCalm finds the bodies that are too slow for a touch between two of them to be an impact.
func (s *islandSolver) markCalm() {
	w := s.w
	var spare Surface
	for _, i := range s.bodies {
		m, material := &w.motion[i], w.inertial[i].material
		limit := calmSpeed * geom.Smaller(w.gravitySize*w.pace, maxIgnored*m.radius/w.pace)
		if w.flags[i]&(coupled|compound) == coupled && m.velocity.Len2() < limit*limit && !w.materials.meet(material, material, &spare).lossless() {
			w.flags[i] |= calm
		}
	}
}

// shareKicks gives every body the island's mean closing kick in place of its own. The bodies take
// their impulses at the start, and attraction keeps angular momentum only if it is found there too.
func (w *World) shareKicks(bodies []int32) {
	var impulse vec
	var mass float64
	for _, i := range bodies {
		impulse, mass = impulse.AddScaled(w.driveOf(i).kick, w.label[i].mass), mass+w.label[i].mass
	}
	for _, i := range bodies {
		w.driveOf(i).kick = impulse.Scale(1 / mass)
	}
}

// solveStraight finds velocities with which the bodies, flying straight, close no gap beyond zero.
func (c *crowd) solveStraight() {
	c.overRows(func(s *islandSolver) {
		for _, row := range s.rows {
			s.addStraightRow(row)
		}
	})
	if slices.ContainsFunc(c.parts, func(s *islandSolver) bool { return len(s.system.Levers) > 0 }) {
		tensors := c.parts[0].blankTensors()
		for _, s := range c.parts {
			s.system.Tensors = tensors
		}
		c.overBodies((*islandSolver).findTensors)
	}
	c.overRows(func(s *islandSolver) { s.system.Start() })
	solver.Iterate(c, solver.Velocities, c.parts[0].sweeps(minSweeps))
}

// balanceLoads scales all the impulses by the one factor that best meets the loaded rows' targets.
// Sweeps are slowest to find the load of a pile as a whole, and a deep one would bounce on that error.
// The factor is Newton's: the targets' excess, weighted by the impulses, over its rate of change.
func (c *crowd) balanceLoads() {
	c.overRows(func(s *islandSolver) { s.sum = s.system.Excess() })
	excess := c.total()
	c.overBodies(func(s *islandSolver) {
		for k := range s.system.Own {
			b := &s.system.Own[k]
			s.sum += b.Velocity.Sub(s.members[s.firstSlot+k].velocity).Len2() / b.InvMass
		}
	})
	rate := c.total()
	if !(rate > 0) {
		return
	}
	c.weight = 1 - max(-maxBalance, min(excess/rate, maxBalance))
	c.overRows(func(s *islandSolver) { s.system.ScaleImpulses(s.crowd.weight) })
	c.overBodies(func(s *islandSolver) { s.scaleResponses(s.crowd.weight) })
}

// stopSinking solves a crowd of very unequal masses further, since the usual sweeps would let the
// heavy bodies sink through the light ones, or leap from them on the force that last stopped them.
func (c *crowd) stopSinking() {
	least, most := never, 0.0
	for _, s := range c.parts {
		least, most = min(least, s.invMasses[0]), max(most, s.invMasses[1])
	}
	for again := 0; again < maxResolves && most > unevenMasses*least; again++ {
		if c.overRows((*islandSolver).countSinking); c.total() == 0 {
			return
		}
		solver.Iterate(c, solver.Velocities, c.parts[0].sweeps(minSweeps)<<(again+1))
	}
}

func (s *islandSolver) countSinking() {
	for k := range s.placed {
		p := &s.placed[k]
		r := s.system.Row(p.id)
		sinking := (r.Speed - s.system.NormalSpeed(p.id)) * s.dt / p.size
		s.sum += float64(bit(sinking > maxSinking || r.Push > 0 && -sinking > maxSinking))
	}
}

func (s *islandSolver) keepStraightRows() {
	for k, c := range s.rows {
		if placed := &s.placed[k]; !c.loose {
			r := s.system.Row(placed.id)
			placed.endGap += (s.system.NormalSpeed(placed.id) - r.Speed) * s.dt
		}
		s.keepForce(k)
		s.aimRepair(k, crowdSlop)
	}
}

// addStraightRow adds a row whose endGap is for now the overlap that velocity is not asked to undo.
func (s *islandSolver) addStraightRow(c *contact) {
	w := s.w
	var e encounter
	var speed float64
	var slip vec
	t := &e.touch
	if c.kind == withBody && !w.needsLever(&c.pair) && !s.isUnevenStack() {
		t.normal, t.gap, t.radiusA, t.radiusB = c.normal, c.gap, w.motion[c.a].radius, w.motion[c.b].radius
		t.size = geom.Smaller(t.radiusA, t.radiusB)
	} else if w.observe(&e, &c.pair, s.now); c.isLink() {
		speed = s.linkSpeed(c, t, e.a, e.b)
	} else if c.kind == withObstacle && (t.seen.Bend > 0 || w.obstacles.items[c.source].driven) {
		speed, slip = s.lookToEnd(c, t, e.a)
	}
	overlap := geom.Smaller(t.gap, 0)
	if c.kind == byRod {
		overlap = t.gap
	}
	r := s.addRow(c, t)
	r.Speed, r.Slip = speed-(t.gap-overlap)/s.dt, slip
	if c.loose {
		r.Speed = -largest
	}
	s.placed[len(s.placed)-1].endGap = overlap
}

// linkSpeed returns the speed at which a link's ends must close, to make up for the length that
// their sideways motion adds.
func (s *islandSolver) linkSpeed(c *contact, t *touch, a, b pose) float64 {
	for _, p := range [...]*pose{&a, &b} {
		p.position, p.orientation = p.position.AddScaled(p.velocity, s.dt), p.orientation.Turn(p.spin.Scale(s.dt))
	}
	var end touch
	s.w.measure(&end, &c.pair, &a, &b, nil)
	return -t.approach() - (end.gap-t.gap)/s.dt
}

// lookToEnd handles an obstacle that a straight path would cut: a hollow or a driven one. It gives
// t the normal that the sphere has after coasting to the end, and returns the velocity along it that
// would keep the gap as it is, and that of the surface across it.
func (s *islandSolver) lookToEnd(c *contact, t *touch, a pose) (speed float64, slip vec) {
	var end touch
	a.position = a.position.AddScaled(a.velocity, s.dt)
	frame := s.w.obstacles.items[c.source].poseAt(s.w.time + s.now + s.dt)
	s.w.measure(&end, &c.pair, &a, &frame, t)
	t.normal, t.armA = end.normal, end.armA
	return a.velocity.Dot(end.normal) - (end.gap-t.gap)/s.dt, frame.velocityAt(end.armB).Across(end.normal)
}

// flyStraight gives the bodies that bear a load their new velocities.
func (s *islandSolver) flyStraight() {
	w := s.w
	s.keepLoads()
	for k, i := range s.bodies {
		if w.flags[i]&held == 0 {
			continue
		}
		velocity, momentum := s.impulsesOn(s.firstSlot + k)
		_, free := s.freeEnd(i)
		s.support(i, velocity, momentum)
		w.flags[i] |= straight
		w.motion[i].velocity, w.spin[i].momentum = s.system.Own[k].Velocity, free.Add(momentum)
		if w.flags[i]&forced != 0 {
			w.driveOf(i).spend()
		}
	}
}

package rigid

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// solveCrowd solves a large or a jammed island. Its loaded bodies take their new velocities at once
// and fly straight, since parabolas towards them would sink a collapsing pile into itself.
func (s *islandSolver) solveCrowd() {
	w := s.w
	var radii float64
	for _, i := range s.bodies {
		velocity, momentum := s.freeEnd(i)
		s.addBody(i, velocity, momentum, w.spin[i].orientation)
		radii += w.motion[i].radius
	}
	s.solveStraight()
	s.keepForces()
	for k, i := range s.bodies {
		if w.flags[i]&held != 0 {
			s.flyStraight(i, k+1)
		}
	}
	s.repair(crowdSlop)
	if len(s.bodies) >= crowdRows {
		s.substeps = max(s.substeps, math.Sqrt(w.gravitySize*float64(len(s.bodies))/(maxCrowdFall*radii)))
	}
}

// solveStraight finds velocities with which the bodies, flying straight, close no gap beyond zero.
func (s *islandSolver) solveStraight() {
	for _, c := range s.rows {
		s.addStraightRow(c)
	}
	s.start()
	s.system.Solve(s.sweeps(minSweeps))
	for k := range s.placed {
		placed := &s.placed[k]
		r := s.system.Row(placed.id)
		placed.endGap += (s.velocityOf(placed.id).Dot(r.Normal) - r.Speed) * s.dt
	}
}

// addStraightRow adds a row whose endGap is for now the overlap that velocity is not asked to undo.
func (s *islandSolver) addStraightRow(c *contact) {
	w := s.w
	var t touch
	var speed float64
	var slip vec
	switch {
	case c.kind == withBody && !w.needsLever(&c.pair):
		t.normal, t.gap, t.radiusA, t.radiusB = c.normal, c.gap, w.motion[c.a].radius, w.motion[c.b].radius
		t.size = geom.Smaller(t.radiusA, t.radiusB)
	default:
		a, b := w.posesAt(&c.pair, s.now)
		if w.measure(&t, &c.pair, &a, &b, nil); c.isLink() || c.kind == withObstacle && (t.seen.Bend > 0 || w.obstacles.items[c.source].driven) {
			speed, slip = s.lookToEnd(c, &t, a, b)
		}
	}
	overlap := geom.Smaller(t.gap, 0)
	if c.kind == byRod {
		overlap = t.gap
	}
	r := s.addRow(c, &t)
	r.Speed, r.Slip = speed-(t.gap-overlap)/s.dt, slip
	s.placed[len(s.placed)-1].endGap = overlap
}

// lookToEnd handles a row that a straight path would break: a link, a hollow or a driven obstacle.
// It gives t the normal that the pair has after coasting to the end, and returns the relative
// velocity along it that would keep the gap as it is, and that of the obstacle's surface across it.
func (s *islandSolver) lookToEnd(c *contact, t *touch, a, b pose) (speed float64, slip vec) {
	var end touch
	coasting := a.velocity
	a.position = a.position.AddScaled(a.velocity, s.dt)
	if c.kind == withObstacle {
		b = s.w.obstacles.items[c.source].poseAt(s.w.time + s.now + s.dt)
	} else {
		b.position, coasting = b.position.AddScaled(b.velocity, s.dt), coasting.Sub(b.velocity)
	}
	s.w.measure(&end, &c.pair, &a, &b, t)
	if c.kind == withObstacle {
		slip = b.velocityAt(end.armB).Across(end.normal)
	}
	t.normal, t.armA = end.normal, end.armA
	return coasting.Dot(end.normal) - (end.gap-t.gap)/s.dt, slip
}

func (s *islandSolver) flyStraight(i int32, slot int) {
	w := s.w
	velocity, momentum := s.impulsesOn(slot)
	_, free := s.freeEnd(i)
	s.support(i, velocity, momentum)
	w.flags[i] |= straight
	w.motion[i].velocity, w.spin[i].momentum = s.system.Bodies[slot].Velocity, free.Add(momentum)
	if w.flags[i]&forced != 0 {
		w.driveOf(i).spend()
	}
}

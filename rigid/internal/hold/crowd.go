package hold

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/contact"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/solver"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

const (
	maxCrowdFall = 0.01 // g·h² in a crowd, in mean radii: finer grains need shorter substeps
	maxSinking   = 1e-4 // a crowd of uneven masses is solved again while a loaded pair sinks or parts this many radii in a substep...
	maxResolves  = 5    // ...up to this many times, each with twice the sweeps
	stillSpeed   = 0.01 // of g·h: a solve that changes less than this is no surprise
	swaySweeps   = 64   // for a crowd of solids that is slower than calmSpeed, but not still
	calmSpeed    = 0.25 // of g·h, and of the ignored speed: slower bodies look for no impacts with each other
)

// solveCrowd solves a large or a jammed island, and returns how many substeps a second it needs. Its
// loaded bodies take their new velocities at once and fly straight, since parabolas towards them
// would sink a collapsing pile into itself.
func (p *partition) solveCrowd(bodies []int32) (substeps float64) {
	s := p.all[0]
	s.Forces.ShareKicks(bodies)
	p.overBodies((*islandSolver).addFreeBodies)
	radii := p.total()
	surprise := geom.Never
	if s.Bodies.AnyEdited {
		p.overBodies((*islandSolver).sumMotion)
		surprise = p.total()
	}
	p.solveStraight(surprise)
	gaveWay := len(p.all) == 1 && s.giveWay(&s.first)
	if gaveWay {
		return p.solveCrowd(bodies)
	}
	p.rescale()
	p.stopSinking()
	p.overRows((*islandSolver).keepStraightRows)
	p.falling = !slices.ContainsFunc(p.all, (*islandSolver).isSupported)
	p.overBodies((*islandSolver).flyStraight)
	p.repair()
	p.overBodies((*islandSolver).markCalm)
	if len(bodies) < crowdRows {
		return 0
	}
	return math.Sqrt(s.Bodies.GravitySize * float64(len(bodies)) / (maxCrowdFall * radii))
}

// addFreeBodies also sums their radii.
func (s *islandSolver) addFreeBodies() {
	for k, i := range s.bodies {
		velocity, momentum := s.Forces.FreeEnd(i, s.dt)
		s.addBody(k, velocity, momentum, s.Bodies.Spin[i].Orientation)
		s.sum += s.Bodies.Motion[i].Radius
		s.Bodies.Invalidate(i)
	}
}

// sumMotion sums twice the kinetic energy of the bodies' centres, with a little for those at rest.
func (s *islandSolver) sumMotion() {
	still := stillSpeed * s.Bodies.GravitySize * s.Clock.Pace
	for _, i := range s.bodies {
		s.sum += (s.Bodies.Motion[i].Velocity.Len2() + still*still) / s.Bodies.Inertial[i].InvMass
	}
}

// markCalm finds the bodies that are too slow for a touch between two of them to be an impact.
func (s *islandSolver) markCalm() {
	var spare touch.Surface
	for _, i := range s.bodies {
		m, material := &s.Bodies.Motion[i], s.Bodies.Inertial[i].Material
		size, speed := m.Radius, m.Velocity.Len()
		state := s.Bodies.State(i) & (body.Coupled | body.Straight | body.Compound)
		if s.Bodies.Is(i, body.Solid) && s.Bodies.PartCount(i) == 1 {
			size, state = s.Bodies.Label[i].Form.Parts[0].Size(), state&^body.Compound
			pose := s.Bodies.Pose(i)
			speed += pose.Spin.Add(s.Bodies.DriftSpinOf(i)).Len() * m.Radius
		}
		limit := calmSpeed * geom.Smaller(s.Bodies.GravitySize*s.Clock.Pace, touch.MaxIgnored*size/s.Clock.Pace)
		if state == body.Coupled|body.Straight && speed < limit && !s.Pairs.Materials.Meet(material, material, &spare).Lossless() {
			s.Bodies.CalmDown(i)
		}
	}
}

// solveStraight finds velocities with which the bodies, flying straight, close no gap beyond zero.
func (p *partition) solveStraight(surprise float64) {
	p.overRows(func(s *islandSolver) {
		for _, row := range s.rows {
			s.addStraightRow(row)
		}
		if len(s.ties) > 0 {
			s.addStraightTies()
		}
	})
	if slices.ContainsFunc(p.all, func(s *islandSolver) bool { return s.system.NeedsTensors() }) {
		tensors := p.all[0].blankTensors()
		for _, s := range p.all {
			s.system.Tensors = tensors
		}
		p.overBodies((*islandSolver).findTensors)
	}
	p.overRows(func(s *islandSolver) { s.system.Start() })
	s := p.all[0]
	if len(p.all) == 1 && len(s.placedPins) == 0 && s.isUnevenStack() {
		p.temperGuess()
	}
	sweeps := s.sweeps(p.leastSweeps())
	switch {
	case len(p.all) > 1:
	case s.system.NeedsTensors():
		if budget := s.budget(); budget != (solver.Budget{}) && (budget.Work < placedWork || len(s.bodies) <= maxPlaced) {
			s.spend(s.system.Settle(sweeps, budget))
			return
		}
	case surprise == geom.Never:
		s.settle(sweeps)
		return
	}
	p.iterate(solver.Velocities, sweeps, surprise)
}

// leastSweeps returns how many a crowd gets. Too few make a tall stack of solids springy, so that it sways and
// at last buckles under its own weight. So one that has begun to sway gets enough to stiffen it.
func (p *partition) leastSweeps() int {
	s := p.all[0]
	if len(s.system.Tensors) == 0 {
		return minSweeps
	}
	var motion, mass float64
	for _, part := range p.all[:p.regions] {
		for _, i := range part.bodies {
			own := 1 / s.Bodies.Inertial[i].InvMass
			motion, mass = motion+own*s.Bodies.Motion[i].Velocity.Len2(), mass+own
		}
	}
	if speed := math.Sqrt(motion/mass) / (s.Bodies.GravitySize * s.Clock.Pace); speed > stillSpeed && speed < calmSpeed {
		return swaySweeps
	}
	return minSweeps
}

// stopSinking solves a crowd of very unequal masses further, since the usual sweeps would let the
// heavy bodies sink through the light ones, or leap from them on the force that last stopped them.
func (p *partition) stopSinking() {
	least, most := geom.Never, 0.0
	for _, s := range p.all {
		least, most = min(least, s.invMasses[0]), max(most, s.invMasses[1])
	}
	for again := 0; again < maxResolves && most > unevenMasses*least; again++ {
		p.overRows((*islandSolver).countSinking)
		sinking := p.total()
		if sinking == 0 {
			return
		}
		p.iterate(solver.Velocities, p.all[0].sweeps(minSweeps)<<(again+1), geom.Never)
	}
}

func (s *islandSolver) countSinking() {
	for k := range s.placed {
		p := &s.placed[k]
		r := s.system.Row(p.id)
		sinking := (r.Speed - s.system.NormalSpeed(p.id)) * s.dt / p.size
		s.sum += float64(geom.Bit(sinking > maxSinking || r.NormalImpulse > 0 && -sinking > maxSinking))
	}
}

func (s *islandSolver) keepStraightRows() {
	for k, row := range s.rows {
		if placed := &s.placed[k]; row.Holds() {
			r := s.system.Row(placed.id)
			placed.endGap += (s.system.NormalSpeed(placed.id) - r.Speed) * s.dt
		}
		s.placed[k].settled = false
		s.keepForce(k)
		if s.placed[k].id < 0 || row.B < 0 {
			s.bookStraightRow(k)
		}
		s.aimRepair(k, contact.Slop, false)
	}
	if len(s.placedPins) > 0 {
		s.keepPins()
	}
	if len(s.placedTies) > 0 {
		s.keepStraightTies()
	}
}

// addStraightRow adds a row whose endGap is for now the overlap that velocity is not asked to undo.
func (s *islandSolver) addStraightRow(row *touch.Row) {
	var e touch.Encounter
	var speed float64
	var slip vec
	t := &e.Touch
	if row.Kind == touch.WithBody && !s.Pairs.NeedsLever(&row.Pair) && !s.isUnevenStack() {
		t.Normal, t.Gap, t.RadiusA, t.RadiusB = row.Normal, row.Gap, s.Bodies.Motion[row.A].Radius, s.Bodies.Motion[row.B].Radius
		t.Size = geom.Smaller(t.RadiusA, t.RadiusB)
	} else if row.Spot != nil && s.hardlySwings(row) {
		row.Spot.Recall(t, row.Normal, row.Gap)
	} else {
		s.Pairs.Observe(&e, &row.Pair, s.now)
		if row.Kind == touch.WithObstacle && (t.Seen.Bend > 0 || s.Obstacles.All[row.Source].Driven) {
			speed, slip = s.lookToEnd(row, t, e.A)
		} else if row.Spot != nil && s.foresees(&e) {
			speed = s.swingSpeed(row, t, &e.A, &e.B)
		}
	}
	if row.Kind == touch.WithBody {
		t.Meet()
	}
	overlap := geom.Smaller(t.Gap, 0)
	r := s.addRow(row, t)
	r.Speed, r.Slip = s.rested(row, speed-(t.Gap-overlap)/s.dt, t.Size), slip
	if !row.Holds() {
		r.Speed = -geom.Largest
	}
	s.placed[len(s.placed)-1].endGap = overlap
}

// swingSpeed returns the speed at which a solid's point must part, to make up for the gap that its
// swing closes. It moves the poses on.
func (s *islandSolver) swingSpeed(row *touch.Row, t *touch.Touch, a, b *body.Pose) float64 {
	s.coast(a)
	s.coast(b)
	var end touch.Touch
	s.Pairs.Measure(&end, &row.Pair, a, b, nil)
	return -t.Approach() - (end.Gap-t.Gap)/s.dt
}

// lookToEnd handles an obstacle that a straight path would cut: a hollow or a driven one. It gives
// t the normal that the sphere has after coasting to the end, and returns the velocity along it that
// would keep the gap as it is, and that of the surface across it.
func (s *islandSolver) lookToEnd(row *touch.Row, t *touch.Touch, a body.Pose) (speed float64, slip vec) {
	var end touch.Touch
	a.Position = a.Position.AddScaled(a.Velocity, s.dt)
	frame := s.Obstacles.All[row.Source].PoseAt(s.Clock.Time + s.now + s.dt)
	s.Pairs.Measure(&end, &row.Pair, &a, &frame, t)
	t.Normal, t.ArmA = end.Normal, end.ArmA
	return a.Velocity.Dot(end.Normal) - (end.Gap-t.Gap)/s.dt, frame.VelocityAt(end.ArmB).Across(end.Normal)
}

// isSupported reports whether the fixed world bears any of this part's load, or forces act on it.
func (s *islandSolver) isSupported() bool {
	return s.members[s.system.Ground].bears != 0 || slices.ContainsFunc(s.bodies, func(i int32) bool { return s.Bodies.Is(i, body.Forced) })
}

// flyStraight gives the bodies that bear a load their new velocities. In a crowd that nothing supports,
// straight is as seen by one who falls with it, so that it stays with those round it that bear no load.
func (s *islandSolver) flyStraight() {
	s.keepLoads()
	for k, i := range s.bodies {
		if !s.Bodies.Is(i, body.Held) {
			continue
		}
		velocity, momentum := s.impulsesOn(s.firstSlot + k)
		_, free := s.Forces.FreeEnd(i, s.dt)
		var given Borne
		s.findImpulses(&given, k)
		s.bookStraightBody(k, &given, momentum)
		s.support(i, velocity, momentum)
		if s.parts.falling {
			s.Bodies.Motion[i].Velocity, s.Bodies.Spin[i].Momentum = s.Bodies.Motion[i].Velocity.Add(velocity), free.Add(momentum)
			continue
		}
		s.bookBlow(k)
		s.Bodies.FlyStraight(i)
		s.Bodies.Motion[i].Velocity, s.Bodies.Spin[i].Momentum = s.system.Own[k].Velocity, free.Add(momentum)
		if s.Bodies.Is(i, body.Forced) {
			s.Forces.Spend(i)
		}
	}
}

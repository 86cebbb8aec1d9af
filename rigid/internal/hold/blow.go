package hold

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/solver"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

// Point is one of the places at which a blow falls.
type Point struct {
	touch.Pair
	touch.Encounter
	Friction, Restitution float64

	Impulse, Change vec // the result: what A is given, and what all of the blow does to the pair's velocity
}

// SolveBlow finds the impulses of an impact at several points at once, on bodies that ties may hold.
// Change then gives what they do to each body.
//
// It follows Poisson: the points are first stopped from closing, and then each is given e times that
// normal impulse again, with fresh friction. Newton's rule for the speeds could add energy.
func (s *Stage) SolveBlow(l *joint.Linkage, points []Point, now float64) {
	by := s.beginLinkage(l, now, true)
	by.islandRows += len(points)
	system := &by.system
	elastic, rebounds, fastest := true, false, 0.0
	for k := range points {
		p := &points[k]
		row := solver.Row{A: by.slotOf(p.Pair.A), B: by.slotOf(p.Pair.B), Normal: p.Normal, Friction: p.Friction, Speed: p.Approach(), Slip: p.Velocity.Across(p.Normal).Neg()}
		system.Levers = append(system.Levers, solver.Lever{Row: row, ArmA: p.ArmA, ArmB: p.ArmB})
		fastest = max(fastest, p.Velocity.Len())
		elastic, rebounds = elastic && p.Restitution == 1 && p.Friction == 0, rebounds || p.Restitution > 0
	}
	by.start()
	enough := exactShare * fastest
	if slices.ContainsFunc(l.Bodies, s.Bodies.InCrowd) { // whose own solve is rougher than this
		enough = crowdShare * fastest
	}
	levers, budget := system.Levers, solver.Budget{Work: blowWork, Exact: enough, Enough: enough}
	by.spend(system.Settle(by.sweeps(minSweeps), budget))
	for k := range points {
		p, l := &points[k], &levers[k]
		p.Impulse, l.Least = l.FrictionImpulse.AddScaled(l.Normal, l.NormalImpulse), p.Restitution*l.NormalImpulse
		l.Impulse = solver.Impulse{NormalImpulse: l.Least}
		system.ApplyAt(l, l.Normal.Scale(l.Least))
		if elastic { // to stop a point that the rebound closes would take energy: it has its own impact next
			l.Speed = -geom.Largest
		}
	}
	if rebounds {
		by.spend(system.Settle(by.sweeps(minSweeps), budget))
	}

	// The impulses P do the work P·v + P·K·P/2. Scaling them keeps that from being a gain, or if elastic a loss.
	var power, stiffness float64
	for k := range points {
		p, l := &points[k], &levers[k]
		p.Impulse, p.Change = p.Impulse.Add(l.FrictionImpulse).AddScaled(l.Normal, l.NormalImpulse), system.LeverVelocity(l)
		power, stiffness = power+p.Impulse.Dot(p.Velocity), stiffness+p.Impulse.Dot(p.Change)
	}
	if scale := max(0, -2*power/stiffness); scale < 1 || elastic && scale < 2 {
		by.scaleImpulses(scale)
		for k := range points {
			points[k].Impulse, points[k].Change = points[k].Impulse.Scale(scale), points[k].Change.Scale(scale)
		}
	}
	s.collect(&by.islandSolver)
}

package pace

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/joint"
)

const (
	maxTiePhase     = 0.5   // ω·h of a sideways vibration under tension
	maxTieSwing     = 0.125 // radians that a link, an arm or an axis turns in a substep
	maxSpin         = 1     // radians that a joined body turns about its centre
	shortestRun     = 0.05  // of its rope's length: a shorter run between pulleys counts as this long
	maxSnap         = 1e-3  // of its size: how far a tie is overrun in the substep in which it snaps taut
	maxSnapDivision = 64    // that substep is at least h over this

	// A machine can keep its energy and still lag, by a twelfth of the square of its swing. So joints swing
	// less than they must, as far as this share of the work that a step may take pays for.
	fineSwing = 0.01
	fineShare = 0.1

	// That follows their fastest swing for this many steps, since substeps that came and went with each swing
	// would feed energy in or out.
	fineMemory = 1000
)

// tieSubsteps returns how many substeps a second the links and joints need.
func (s *Stage) tieSubsteps() (perSecond float64) {
	var swing float64
	for id, c := range s.Joints.All {
		switch {
		case !s.Joints.Holds(int32(id)):
		case c.Family == joint.OfLink:
			perSecond = max(perSecond, s.linkSubsteps(&s.Joints.Links.Items[c.Item], int32(id)))
		case c.Family == joint.OfJoint:
			own, ownSwing := s.jointSubsteps(&s.Joints.Joints.Items[c.Item], int32(id))
			perSecond, swing = max(perSecond, own), max(swing, ownSwing)
		}
	}
	if s.Clock.Time > s.swungAt+fineMemory*s.Clock.Step || swing >= s.swing {
		s.swing = swing
	}
	if swing > s.swing/2 {
		s.swungAt = s.Clock.Time
	}
	cheap := math.Floor(fineShare*income/s.cost()) / s.Clock.Step
	return max(perSecond, swing/maxTieSwing, min(s.swing/fineSwing, cheap))
}

// across returns the length of an arm of body i, and the body's greatest inverse inertia across it.
func (s *Stage) across(i int32, p *body.Pose, arm geom.Vec) (length, turning float64) {
	way, length := arm.Direction()
	if !s.Bodies.Is(i, body.Uneven) {
		return length, s.Bodies.Inertial[i].InvInertia
	}
	var tensor geom.Sym
	s.Bodies.FillInverseTensor(&tensor, i, p.Orientation, 1)
	return length, tensor.LargestAcross(way)
}

// linkSubsteps is that for one link. Under tension T a run of length L is a sideways spring of stiffness
// T/L, and an arm wobbles as a pendulum does.
func (s *Stage) linkSubsteps(l *joint.Link, id int32) (perSecond float64) {
	if l.Rope && l.Forces[0] == 0 {
		return 0
	}
	sides, poses := s.Joints.Sides(id), s.Joints.PosesAt(&s.equations, id, 0)
	for k := range len(poses) - 1 {
		var run joint.Line
		l.Run(&run, k, poses)
		length := max(run.Length, shortestRun*l.Length)
		swing, stiffness := run.Velocity.Across(run.Normal).Len()/length, 0.0
		for end, anchor := range [...]geom.Vec{run.ArmA, run.ArmB} {
			i := sides[k+end].Body
			if i < 0 {
				continue
			}
			stiffness += s.Bodies.Inertial[i].InvMass / length
			if !anchor.IsZero() {
				arm, turning := s.across(i, &poses[k+end], anchor)
				stiffness, swing = stiffness+arm*turning*(1+arm/length), max(swing, poses[k+end].Spin.Len())
			}
		}
		perSecond = max(perSecond, swing/maxTieSwing, math.Sqrt(2*math.Abs(l.Forces[0])*stiffness)/maxTiePhase)
	}
	return perSecond
}

// jointSubsteps is that for one joint, but for its swing, which it gives in rad/s. Its force swings each arm as a pendulum, whose inertia is the body's
// own across the arm, and that of the masses which the arm must then move.
func (s *Stage) jointSubsteps(j *joint.Joint, id int32) (perSecond, swing float64) {
	var r joint.Reading
	poses := s.Joints.PosesAt(&s.equations, id, 0)
	j.Read(&r, &poses[0], &poses[1], 0)
	bodies, arms := [...]int32{j.A, j.B}, [...]geom.Vec{r.ArmA, r.ArmB.Add(r.Gap)}
	var turning, yield [2]float64 // the inverse inertia across each arm, and the mobility of its end
	for end, i := range bodies {
		if i < 0 {
			continue
		}
		p, in := &poses[end], &s.Bodies.Inertial[i]
		var arm float64
		arm, turning[end] = s.across(i, p, arms[end])
		yield[end] = in.InvMass + arm*arm*turning[end]
		swing = max(swing, p.Spin.Len()*max(min(2*arm/s.Bodies.Motion[i].Radius, 1), maxTieSwing/maxSpin))
		if j.Kind != joint.Ball && j.Kind != joint.Weld {
			swing = max(swing, p.Spin.Cross([...]geom.Vec{r.Axis, r.AxisB}[end]).Len())
		}
	}
	force := geom.Vec{X: j.Forces[0], Y: j.Forces[1], Z: j.Forces[2] * float64(geom.Bit(j.Kind != joint.Slider))}.Len()
	for end, i := range bodies {
		if arm := arms[end].Len(); i >= 0 && turning[end] > 0 && j.Kind != joint.Weld && j.Kind != joint.Slider {
			inertia := 1/turning[end] + arm*arm/(s.Bodies.Inertial[i].InvMass+yield[1-end])
			perSecond = max(perSecond, math.Sqrt(2*force*arm/inertia)/maxTiePhase)
		}
	}
	return perSecond, swing
}

// untilSnap returns how long a substep may be if a rope is about to snap taut, or a tie has been jerked.
// The substep ends as it does, and a short one takes the jerk; in a long one the tie would be overrun, and
// pulling it back would cost angular momentum.
func (s *Stage) untilSnap() float64 {
	until, h, e := geom.Never, s.Clock.Pace, &s.equations
	for id, c := range s.Joints.All {
		if !s.Joints.IsRope(int32(id)) && !s.Bodies.AnyEdited && !s.last.Struck || !s.Joints.Holds(int32(id)) {
			continue
		}
		e.Clear()
		poses := s.Joints.EquateAt(e, int32(id), 0)
		for k := range e.List {
			q := &e.List[k]
			speed, gap, swing := math.Abs(q.Speed), 0.0, 0.0
			switch {
			case q.Role == joint.Drive && q.Most == 0:
				speed = math.Abs(q.Speed-s.Joints.JointOf(int32(id)).Motor.At(s.Clock.Time)) * float64(geom.Bit(s.Bodies.AnyEdited))
			case q.Role == joint.Stop && c.Family == joint.OfLink:
				speed, gap = -q.Speed, geom.Larger(q.Error, 0)
				for n := range len(poses) - 1 {
					var run joint.Line
					s.Joints.Links.Items[c.Item].Run(&run, n, poses)
					swing += run.Velocity.Across(run.Normal).Len2() / max(run.Length, maxSnap*q.Size)
				}
			case q.Role != joint.Lock:
				continue
			}
			if jerk := maxSnap * q.Size / speed; speed > 0 && jerk < h/2 {
				until = min(until, max(geom.FirstRoot(gap, -speed, -swing), jerk, h/maxSnapDivision))
			}
		}
	}
	return until
}

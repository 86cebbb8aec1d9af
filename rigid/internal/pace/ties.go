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

	// A tie may go this much further, which is still stable, if Simpson's rule solves it and its error is judged. So may
	// a vast net, which errs by what its sweeps leave, and hardly less in shorter substeps.
	leeway = 2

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
	judged := s.Controls()
	for id, c := range s.Joints.All {
		var own, ownSwing float64
		switch {
		case !s.Joints.Holds(int32(id)):
		case c.Family == joint.OfLink:
			own = s.linkSubsteps(&s.Joints.Links.Items[c.Item], int32(id))
		case c.Family == joint.OfJoint:
			own, ownSwing = s.jointSubsteps(&s.Joints.Joints.Items[c.Item], int32(id))
		}
		if duty := s.Joints.DutyOf(int32(id)); duty.Vast && c.Family == joint.OfJoint {
			own, ownSwing = own/leeway, ownSwing/leeway
		} else if duty.Leads && judged {
			own /= leeway
		}
		perSecond, swing = geom.Larger(perSecond, own), geom.Larger(swing, ownSwing)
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

// across returns the length of an arm in body i's own axes, and the body's greatest inverse inertia across it.
func (s *Stage) across(i int32, arm geom.Vec) (length, turning float64) {
	if !s.Bodies.Is(i, body.Uneven) {
		return arm.Len(), s.Bodies.Inertial[i].InvInertia
	}
	way, length := arm.Direction()
	return length, s.Bodies.Label[i].Form.TurningAcross(way)
}

// armSwing returns how fast an arm of body i counts as turning. One that is short for the body matters less.
func (s *Stage) armSwing(i int32, arm float64, spin geom.Vec) float64 {
	return spin.Len() * geom.Larger(geom.Smaller(2*arm/s.Bodies.Motion[i].Radius, 1), maxTieSwing/maxSpin)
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
		from, to, _ := l.RunEnds(k)
		for end, anchor := range [...]*geom.Vec{from, to} {
			i := sides[k+end].Body
			if i < 0 {
				continue
			}
			stiffness += s.Bodies.Inertial[i].InvMass / length
			if !anchor.IsZero() { // a link holds its anchor in only one way, so its arm counts for less than a joint's
				arm, turning := s.across(i, *anchor)
				stiffness, swing = stiffness+arm*turning*(1+arm/length), max(swing, s.armSwing(i, arm/2, poses[k+end].Spin))
			}
		}
		perSecond = max(perSecond, swing/maxTieSwing, math.Sqrt(2*math.Abs(l.Forces[0])*stiffness)/maxTiePhase)
	}
	return perSecond
}

// jointSubsteps is that for one joint, but for its swing, which it gives in rad/s. Its force swings each arm as a pendulum, whose inertia is the body's
// own across the arm, and that of the masses which the arm must then move.
func (s *Stage) jointSubsteps(j *joint.Joint, id int32) (perSecond, swing float64) {
	var arm, turning, yield [2]float64 // its length, the inverse inertia across it, and the mobility of its end
	b, bodies, anchors := s.Bodies, [...]int32{j.A, j.B}, [...]*geom.Vec{&j.AnchorA, &j.AnchorB}
	if j.Kind == joint.Slider { // B's arm reaches to A's anchor
		var r joint.Reading
		poses := s.Joints.PosesAt(&s.equations, id, 0)
		j.Read(&r, &poses[0], &poses[1], 0)
		reach := poses[1].Orientation.Unrotate(r.ArmB.Add(r.Gap))
		anchors[1] = &reach
	}
	for end, i := range &bodies {
		if i < 0 {
			continue
		}
		arm[end], turning[end] = s.across(i, *anchors[end])
		yield[end] = b.Inertial[i].InvMass + arm[end]*arm[end]*turning[end]
		own := &b.Spin[i]
		spin := b.AngularVelocity(i, own.Orientation, own.Momentum)
		swing = geom.Larger(swing, s.armSwing(i, arm[end], spin))
		if j.Kind != joint.Ball && j.Kind != joint.Weld {
			swing = geom.Larger(swing, spin.Cross(own.Orientation.Rotate([...]geom.Vec{j.AxisA, j.AxisB}[end])).Len())
		}
	}
	var stiffness float64
	for end, i := range &bodies {
		if i >= 0 && j.Kind != joint.Weld && j.Kind != joint.Slider {
			moved := b.Inertial[i].InvMass + yield[1-end]
			stiffness = geom.Larger(stiffness, arm[end]*turning[end]*moved/(moved+arm[end]*arm[end]*turning[end]))
		}
	}
	return math.Sqrt(2*stiffness*geom.Vec{X: j.Forces[0], Y: j.Forces[1], Z: j.Forces[2]}.Len()) / maxTiePhase, swing
}

// untilSnap returns how long a substep may be if a rope is about to snap taut, or an edit has jerked a tie.
// The substep ends as it does, and a short one takes the jerk; in a long one the tie would be overrun, and
// pulling it back would cost angular momentum.
func (s *Stage) untilSnap() float64 {
	until, h, e := geom.Never, s.Clock.Pace, &s.equations
	for id, c := range s.Joints.All {
		if !s.Joints.IsRope(int32(id)) && !s.Bodies.AnyEdited || !s.Joints.Holds(int32(id)) {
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

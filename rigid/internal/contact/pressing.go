package contact

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/force"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

const (
	// Overlapping is the depth, in radii, at which a pair is eased apart even if nothing presses it.
	Overlapping = 1e-6

	// SeamShare is the angle under which a supported body that meets an obstacle is crossing a seam.
	SeamShare = 1e-4

	maxBounce      = 0.005 // radii: a higher bounce is never dropped, however soon it is over
	crowdGap       = 0.005 // radii: pairs this close in a crowd are solved even if they are not closing
	elasticDivisor = 64    // lowers the threshold for e = 1 and μ = 0, where it is the only loss
	placedShare    = 0.02  // of g·h: bodies placed touching with less relative speed start at rest
)

// Pressing says how hard a pair is pressed together.
type Pressing struct {
	// A pair that would touch slower than this is in lasting contact, since its bounce would be over
	// within a substep or two. With nothing pressing it is zero.
	Threshold float64
	Accel     float64 // along the normal

	crowded bool // the threshold comes from a load or a jam
}

func (p Pressing) lasts(t *touch.Touch, h float64) bool {
	approach := t.Approach()
	switch {
	case math.Abs(approach) > p.Threshold:
		return false
	case t.Gap < -Overlapping*t.Size:
		return true
	case p.Threshold == 0:
		return false
	case p.crowded:
		return t.Gap < crowdGap*t.Size+2*h*(geom.Larger(approach, 0)+p.Accel*h)
	}
	return t.Gap <= 2*h*p.Threshold && approach*approach+2*p.Accel*t.Gap <= p.Threshold*p.Threshold
}

// bouncesFreely reports whether only its own bounce sets a pair's threshold, so that it cannot last beyond maxBounce.
func (s *Set) bouncesFreely(p *touch.Pair) bool {
	return !s.Bodies.StateOfBoth(p.A, p.B).Any(body.Jammed|body.Edited) && s.loadOn(p.A) == 0 && (p.B < 0 || s.loadOn(p.B) == 0)
}

// bearing returns body i's free acceleration along a normal, the part that its contacts last added,
// and its load.
func (s *Set) bearing(i int32, normal vec) (free, support, load float64) {
	if s.Bodies.Is(i, body.Held) {
		accel, _ := s.Forces.SupportOf(i)
		support, load = accel.Dot(normal), s.Bodies.Inertial[i].Load
	}
	return s.Forces.FreeAccel(i).Dot(normal), support, load
}

// Pressing works out what presses a pair together, and the threshold that follows.
func (s *Set) Pressing(p *touch.Pair, t *touch.Touch, a, b *body.Pose, time float64) Pressing {
	h, either := s.Clock.Pace, s.Bodies.StateOfBoth(p.A, p.B)
	if !either.Any(body.Jammed) && s.turnsFast(p, t, a, b) {
		return Pressing{} // the solver could not follow it; impacts can, until a jam shortens the substeps
	}
	if s.Lists.Joints.Sticks(s.Pairs, p) {
		return Pressing{}
	}
	freeA, supportA, load := s.bearing(p.A, t.Normal)
	var press, placed float64
	if p.Kind == touch.WithObstacle {
		press = geom.Larger(-freeA, -freeA-supportA) + s.obstacleSwerve(p, t, a, b, time)
	} else {
		freeB, supportB, loadB := s.bearing(p.B, t.Normal)
		press = geom.Larger(freeB-freeA, freeB+supportB-freeA-supportA)
		if s.Bodies.Is(p.A, body.Held) { // A may not give way
			press = geom.Larger(press, freeB)
		}
		if s.Bodies.Is(p.B, body.Held) {
			press = geom.Larger(press, -freeA)
		}
		if either.Any(body.Edited) {
			placed = placedShare * math.Abs(freeA) * h
		}
		load = s.sharedLoad(load, loadB)
		press += s.partSwerve(p.B, b, t.CenterB(), t.Normal.Neg())
	}
	if either.Any(body.Forced) { // the drag that holds it back now ends when the contact stops it
		press += t.Approach() * geom.Larger(s.Forces.StiffRate(p.A), s.Forces.StiffRate(p.B))
	}
	press = geom.Larger(0, press+s.partSwerve(p.A, a, t.CenterA(), t.Normal))

	result := Pressing{Accel: press, Threshold: geom.Larger(geom.Smaller(press*h, math.Sqrt(2*press*maxBounce*t.Size)), load), crowded: load > 0}
	result.Threshold = geom.Larger(result.Threshold, placed)
	var spare touch.Surface
	if s.Pairs.SurfaceOf(p, &spare).Lossless() {
		unseen := math.Sqrt(2 * s.Clock.Negligible * s.Pairs.InvMass(p))
		result.Threshold = geom.Larger(result.Threshold/elasticDivisor, geom.Smaller(result.Threshold, unseen))
	}
	if either.Any(body.Jammed) {
		result.Threshold, result.crowded = geom.Larger(result.Threshold, touch.MaxIgnored*t.Size/h), true
	}
	return result
}

// turnsFast reports whether a touch's geometry turns too far in a substep. No part swings faster than its body spins.
func (s *Set) turnsFast(p *touch.Pair, t *touch.Touch, a, b *body.Pose) bool {
	most := 2 * force.MaxPhase / s.Clock.Pace
	swings := s.Bodies.StateOfBoth(p.A, p.B).Any(body.Compound) && geom.Larger(a.Spin.Len2(), b.Spin.Len2()) > most*most
	return (swings || t.Seen.Bend > 0) && s.Pairs.TurnRate(p, t, a, b) > most
}

// obstacleSwerve returns how fast a hollow or a driven surface accelerates towards a coasting sphere.
func (s *Set) obstacleSwerve(p *touch.Pair, t *touch.Touch, a, frame *body.Pose, time float64) float64 {
	o := &s.Obstacles.All[p.Source]
	if !o.Driven && t.Seen.Bend == 0 {
		return 0
	}
	arm := t.CenterA()
	center := a.Position.Add(arm)
	relative := a.VelocityAt(arm).Sub(frame.VelocityAt(center.Sub(frame.Position)))
	passing := relative.Across(t.Normal)
	swerve := s.Pairs.Bend(p, t, frame, passing) * passing.Len2()
	if o.Driven {
		swerve += o.AccelAt(frame, s.Clock.Time+time, center, relative).Dot(t.Normal)
	}
	return swerve
}

// partSwerve returns how fast the turning of a compound accelerates one of its spheres against a normal.
func (s *Set) partSwerve(i int32, p *body.Pose, arm, normal vec) float64 {
	b := s.Bodies
	if !b.Is(i, body.Compound) {
		return 0
	}
	accel := p.Spin.Cross(p.Spin.Cross(arm))
	if b.Is(i, body.Held) {
		_, torque := s.Forces.SupportOf(i)
		accel = accel.Add(b.AngularVelocity(i, p.Orientation, torque).Cross(arm))
	}
	return geom.Larger(0, -accel.Dot(normal))
}

// CrowdThreshold returns a bound under the threshold of any point of a pair whose sides spin so, if its bodies are
// of a crowd or one is jammed, and else 0.
func (s *Set) CrowdThreshold(p *touch.Pair, spinA, spinB vec) float64 {
	b, h, i, j := s.Bodies, s.Clock.Pace, p.A, p.B
	if j < 0 {
		j = i
	}
	var spare touch.Surface
	switch {
	case s.Pairs.Materials.AnySticky:
		return 0
	case b.StateOfBoth(i, j).Any(body.Jammed):
		return geom.Never
	case !b.InCrowd(i) || !b.InCrowd(j) || geom.Larger(spinA.Len2(), spinB.Len2())*h*h > force.MaxPhase*force.MaxPhase ||
		s.Pairs.SurfaceOf(p, &spare).Lossless():
		return 0
	}
	return s.sharedLoad(s.loadOn(i), s.loadOn(j))
}

func (s *Set) loadOn(i int32) float64 {
	if !s.Bodies.Is(i, body.Held) {
		return 0
	}
	return s.Bodies.Inertial[i].Load
}

// sharedLoad returns the threshold between bodies with these loads. Side by side in a pile nothing presses
// yet, but the loads soon will.
func (s *Set) sharedLoad(a, b float64) float64 {
	return geom.Larger(geom.Smaller(a, b), geom.Smaller(geom.Larger(a, b), s.Bodies.GravitySize*s.Clock.Pace))
}

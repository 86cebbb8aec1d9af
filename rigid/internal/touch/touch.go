// Package touch measures pairs: where two things touch or would touch, how fast they close, and with
// what coefficients they meet. It is the one place that knows the shapes of both sides.
//
// It reads the clock, the bodies and the obstacles, and writes none of them. It owns the materials.
package touch

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/scenery"
	"github.com/carom-sim/carom/rigid/internal/shape"
)

type vec = geom.Vec

// MaxIgnored is how far, in radii, a touch that is too slow to be an impact may sink in a substep.
// Divided by h it is the speed that parts lasting contact from impacts, whatever presses the pair.
const MaxIgnored = 0.02

// Closed is the gap, in radii, within which a pair touches.
const Closed = 1e-12

// Pairs measures the pairs of one world.
type Pairs struct {
	Clock     *clock.Clock
	Bodies    *body.Set
	Obstacles *scenery.Obstacles

	Materials Materials
}

// Pair names two things that may touch: a part of body A, and a part of body B or a feature of an obstacle.
type Pair struct {
	A, B         int32 // B is −1 for an obstacle
	PartA, PartB int32 // PartB is the feature of an obstacle
	Source       int32 // the obstacle
	Kind         Kind
	Spot         *Spot // where a pair with a solid touches
}

// Kind says what side B of a pair is.
type Kind uint8

const (
	WithBody Kind = iota
	WithObstacle
)

// OnFeature returns the pair of body i's first sphere and a feature.
func OnFeature(i int32, f scenery.Feature) Pair {
	return Pair{Kind: WithObstacle, A: i, B: -1, PartB: f.Number, Source: f.Obstacle}
}

// Touch is the geometry of a pair at one time.
type Touch struct {
	Normal     vec // the way that a positive impulse moves A
	Gap        float64
	ArmA, ArmB vec // from each centre of mass to its point of contact
	Velocity   vec // of A's point, relative to B's

	Size             float64 // r: the smaller radius
	RadiusA, RadiusB float64 // of the spheres; B's is 0 for an obstacle

	// For an obstacle, in its own axes.
	Center vec
	Seen   shape.Nearest
}

// Approach returns the speed at which the gap closes.
func (t *Touch) Approach() float64 { return -t.Velocity.Dot(t.Normal) }

// CenterA returns the arm from A's centre of mass to the centre of its sphere.
func (t *Touch) CenterA() vec { return t.ArmA.AddScaled(t.Normal, t.RadiusA) }

// CenterB is CenterA for a body B.
func (t *Touch) CenterB() vec { return t.ArmB.AddScaled(t.Normal, -t.RadiusB) }

// Meet moves both points of contact to the middle of the gap. Friction between two points that are apart would
// change angular momentum, and a clump that its own attraction wedges would wind itself up or down.
func (t *Touch) Meet() {
	half := t.Gap / 2
	t.ArmA, t.ArmB = t.ArmA.AddScaled(t.Normal, -half), t.ArmB.AddScaled(t.Normal, half)
	if t.RadiusA > 0 && t.RadiusB > 0 { // a flat side has none, and must keep none
		t.RadiusA, t.RadiusB = t.RadiusA+half, t.RadiusB+half
	}
}

// Sides are the poses of both sides of a pair.
type Sides struct{ A, B body.Pose }

// Encounter is a pair's poses and geometry at one time.
type Encounter struct {
	Sides
	Touch
}

// FillSides finds both sides of a pair at a time in this substep.
func (s *Pairs) FillSides(sides *Sides, p *Pair, time float64) {
	s.Bodies.FillPose(&sides.A, p.A, time)
	s.FillOtherSide(sides, p, time)
}

// FillOtherSide is FillSides for sides that have A.
func (s *Pairs) FillOtherSide(sides *Sides, p *Pair, time float64) {
	if p.Kind == WithObstacle {
		s.Obstacles.All[p.Source].FillPose(&sides.B, s.Clock.Time+time)
	} else {
		s.Bodies.FillPose(&sides.B, p.B, time)
	}
	if s.Bodies.Cell.Repeats {
		s.moveBeside(&sides.B, p, sides.A.Position)
	}
}

// moveBeside moves the pose of side B to its image that is nearest to A. A tie keeps its own image.
func (s *Pairs) moveBeside(b *body.Pose, p *Pair, a vec) {
	switch p.Kind {
	case WithBody:
		b.Position = s.Bodies.Cell.Beside(b.Position, a)
	case WithObstacle:
		s.Obstacles.All[p.Source].MoveBeside(b, a, &s.Bodies.Cell)
	}
}

// Observe measures a pair, at a time in this substep.
func (s *Pairs) Observe(e *Encounter, p *Pair, time float64) {
	s.FillSides(&e.Sides, p, time)
	s.Measure(&e.Touch, p, &e.A, &e.B, nil)
}

// Measure finds the geometry of a pair, in the given poses. If since is a touch of
// the same pair on an obstacle's face, it measures that face as if it had no edges.
func (s *Pairs) Measure(t *Touch, p *Pair, a, b *body.Pose, since *Touch) {
	if s.Bodies.Cell.Repeats {
		b = new(*b)
		s.moveBeside(b, p, a.Position)
	}
	if p.Spot != nil {
		p.Spot.measure(t, a, b)
		return
	}
	armA, radiusA := s.Bodies.PartOf(p.A, p.PartA, a)
	if p.Kind == WithBody {
		armB, radiusB := s.Bodies.PartOf(p.B, p.PartB, b)
		normal, distance := geom.Displacement(a.Position, b.Position).Add(armA).Sub(armB).Direction()
		t.Normal, t.Gap, t.ArmB = normal, distance-radiusA-radiusB, armB.AddScaled(normal, radiusB)
		t.Size, t.RadiusB, t.Seen = geom.Smaller(radiusA, radiusB), radiusB, shape.Nearest{}
	} else {
		o, center := &s.Obstacles.All[p.Source], a.Position.Add(armA)
		if local := o.Local(b, center); since != nil && (since.Seen.Face || since.Seen.Bend > 0) {
			t.Center, t.Seen = local, o.Shape.Beyond(p.PartB, since.Center, since.Seen, local)
		} else {
			t.Center, t.Seen = local, o.Shape.Nearest(p.PartB, local)
		}
		t.Normal = t.Seen.Normal
		if o.Turned {
			t.Normal = b.Orientation.Rotate(t.Normal)
		}
		t.Gap, t.ArmB = t.Seen.Distance-radiusA, center.Sub(b.Position).AddScaled(t.Normal, -radiusA)
		t.Size, t.RadiusB = radiusA, 0
		if t.Seen.Blended {
			s.steer(t, a.VelocityAt(armA).Sub(b.VelocityAt(t.ArmB)))
		}
	}
	t.ArmA, t.RadiusA = armA.AddScaled(t.Normal, -radiusA), radiusA
	t.Velocity = a.VelocityAt(t.ArmA).Sub(b.VelocityAt(t.ArmB))
}

// Hidden reports whether a touch is on a feature that an adjoining one covers, by more than margin.
func (s *Pairs) Hidden(p *Pair, t *Touch, margin float64) bool {
	return p.Kind == WithObstacle && s.Obstacles.All[p.Source].Shape.Hidden(p.PartB, t.Center, t.Seen, margin)
}

// NeedsLever reports whether a pair is more than two even spheres about their centres.
func (s *Pairs) NeedsLever(p *Pair) bool {
	return s.Bodies.StateOfBoth(p.A, p.B).Any(body.Compound | body.Uneven)
}

// InvMass returns the sum of a pair's inverse masses.
func (s *Pairs) InvMass(p *Pair) float64 {
	if p.B < 0 {
		return s.Bodies.Inertial[p.A].InvMass
	}
	return s.Bodies.Inertial[p.A].InvMass + s.Bodies.Inertial[p.B].InvMass
}

// IsDriven reports whether side B is an obstacle that moves.
func (s *Pairs) IsDriven(p *Pair) bool {
	return p.Kind == WithObstacle && s.Obstacles.All[p.Source].Driven
}

// Bend returns how tightly an obstacle in some frame curves towards a sphere that passes over it at a
// velocity. On a lathe's axis that has no bound, but nothing bends more tightly than the sphere itself.
func (s *Pairs) Bend(p *Pair, t *Touch, frame *body.Pose, passing vec) float64 {
	bend := t.Seen.Bend
	if bend > 0 && t.Seen.Patch > 0 {
		way, _ := frame.Orientation.Unrotate(passing).Direction()
		bend = s.smooth(p).BendAlong(t.Center, t.Seen, way)
	}
	return geom.Smaller(bend, 1/t.Size)
}

// Follow measures the smooth surface that holds a pair from a point in its axes, however many seams lie between.
func (s *Pairs) Follow(p *Pair, center vec) shape.Nearest { return s.smooth(p).Follow(p.PartB, center) }

func (s *Pairs) smooth(p *Pair) shape.Smooth { return s.Obstacles.All[p.Source].Shape.(shape.Smooth) }

// TurnRate returns how fast the geometry of a touch turns: round a hollow, or as a compound swings
// its sphere about its centre of mass.
func (s *Pairs) TurnRate(p *Pair, t *Touch, a, b *body.Pose) float64 {
	swing := func(i int32, pose *body.Pose, arm vec) float64 {
		if i < 0 || !s.Bodies.Is(i, body.Compound) {
			return 0
		}
		return pose.Spin.Cross(arm).Len() / s.Bodies.Motion[i].Radius
	}
	passing := a.Velocity.Sub(b.Velocity).Across(t.Normal)
	return max(s.Bend(p, t, b, passing)*passing.Len(), swing(p.A, a, t.CenterA()), swing(p.B, b, t.CenterB()))
}

// Sticky reports whether either material of a pair is.
func (s *Pairs) Sticky(p *Pair) bool {
	a, b := s.materialsOf(p)
	return s.Materials.List[a].Sticky || s.Materials.List[b].Sticky
}

// SurfaceOf returns the coefficients of a pair, using spare if they are in no table.
func (s *Pairs) SurfaceOf(p *Pair, spare *Surface) *Surface {
	a, b := s.materialsOf(p)
	return s.Materials.Meet(a, b, spare)
}

func (s *Pairs) materialsOf(p *Pair) (a, b int32) {
	a = s.Bodies.Inertial[p.A].Material
	b = a
	if p.Kind == WithBody {
		b = s.Bodies.Inertial[p.B].Material
	} else if own := s.Obstacles.All[p.Source].Material; own >= 0 {
		b = own
	}
	return a, b
}

// Look is the quick part of Observe for an obstacle and a body in some place: the Center and what is Seen.
func (s *Pairs) Look(p *Pair, position vec, orientation geom.Quat, time float64) (center vec, seen shape.Nearest) {
	var sides Sides
	sides.A.Position, sides.A.Orientation = position, orientation
	s.FillOtherSide(&sides, p, time)
	arm, _ := s.Bodies.PartOf(p.A, p.PartA, &sides.A)
	o := &s.Obstacles.All[p.Source]
	center = o.Local(&sides.B, position.Add(arm))
	return center, o.Shape.Nearest(p.PartB, center)
}

package touch

import (
	"math"
	"sync"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/convex"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/manifold"
	"github.com/carom-sim/carom/rigid/internal/shape"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// Spot is one point of contact of a pair with a solid, as a feature fixed in each side. Each row has its own.
type Spot struct {
	ends [2]spotEnd
	size float64
	on   *manifold.Place // if side B is a curved surface, whose feature is then only its tangent

	Leeway float64 // how far the pair may yet move before its points must be listed afresh
}

type spotEnd struct {
	manifold.Feature     // in the side's axes
	out              vec // its normal, likewise
	arm              vec // in the world's axes, when it was found
}

// Flip exchanges the sides.
func (s *Spot) Flip() { s.ends[0], s.ends[1] = s.ends[1], s.ends[0] }

// Renew measures a spot, which then counts as found in these poses.
func (s *Spot) Renew(t *Touch, sides *Sides, leeway float64) {
	s.measure(t, &sides.A, &sides.B)
	s.ends[0].arm, s.ends[1].arm, s.Leeway = t.ArmA, t.ArmB, leeway
}

// Recall gives t the place of a spot that has a Leeway, with the normal and the gap that it had when it was last
// found or renewed.
func (s *Spot) Recall(t *Touch, normal vec, gap float64) {
	t.Normal, t.Gap, t.ArmA, t.ArmB, t.Size = normal, gap, s.ends[0].arm, s.ends[1].arm, s.size
}

// Size returns the smaller half-thickness of the spot's solids.
func (s *Spot) Size() float64 { return s.size }

// Arms returns those that the spot had on each side when it was found.
func (s *Spot) Arms() (a, b vec) { return s.ends[0].arm, s.ends[1].arm }

// Moved2 returns the square of how far a touch is from where the spot was found, as seen from
// whichever side it has moved less on.
func (s *Spot) Moved2(t *Touch) float64 {
	return min(t.ArmA.Sub(s.ends[0].arm).Len2(), t.ArmB.Sub(s.ends[1].arm).Len2())
}

func (s *Spot) measure(t *Touch, a, b *body.Pose) {
	x, y := &s.ends[0], &s.ends[1]
	switch {
	case s.on != nil:
	case x.IsCorner() && y.Kind == manifold.Flat:
		apart, normal, corner := geom.Displacement(a.Position, b.Position), b.Orientation.Rotate(y.Axis), a.Orientation.Rotate(x.At)
		t.fillSharp(normal, corner, corner.Add(apart).Dot(normal)-y.At.Dot(y.Axis), s.size, a, b)
		return
	case x.Kind == manifold.Flat && y.IsCorner():
		normal, corner := a.Orientation.Rotate(x.Axis).Neg(), b.Orientation.Rotate(y.At).Sub(geom.Displacement(a.Position, b.Position))
		gap := -corner.Dot(normal) - x.At.Dot(x.Axis)
		t.fillSharp(normal, corner.AddScaled(normal, gap), gap, s.size, a, b)
		return
	case x.IsEdge() && y.IsEdge():
		onB := b.Orientation.Rotate(y.At).Sub(geom.Displacement(a.Position, b.Position))
		normal, point, gap, crossed := manifold.Cross(a.Orientation.Rotate(x.At), a.Orientation.Rotate(x.Axis), onB, b.Orientation.Rotate(y.Axis), b.Orientation.Rotate(y.out))
		if crossed {
			t.fillSharp(normal, point, gap, s.size, a, b)
			return
		}
	}
	found := manifold.Spot{
		A: s.ends[0].Placed(vec{}, a.Orientation), B: s.ends[1].Placed(geom.Displacement(b.Position, a.Position), b.Orientation),
		Normal: b.Orientation.Rotate(s.ends[1].out),
	}
	followed := s.on != nil && s.follow(&found, a, b)
	if followed {
		t.fill(&found, s.on, s.size, a, b)
		return
	}
	found.Measure()
	t.fill(&found, nil, s.size, a, b)
}

// follow measures a spot on the surface itself, and leaves it as it was if that has no one nearest point.
func (s *Spot) follow(found *manifold.Spot, a, b *body.Pose) bool {
	origin := geom.Displacement(b.Position, a.Position)
	own := found.Within(origin, b.Orientation)
	followed := s.on.Follow(&own)
	if followed {
		*found = own.Placed(origin, b.Orientation)
	}
	return followed
}

// fillSharp is fill for features that do not roll.
func (t *Touch) fillSharp(normal, point vec, gap, size float64, a, b *body.Pose) {
	t.Normal, t.Gap, t.ArmA, t.ArmB = normal, gap, point, point.AddScaled(normal, -gap).Add(geom.Displacement(a.Position, b.Position))
	t.Velocity = a.VelocityAt(t.ArmA).Sub(b.VelocityAt(t.ArmB))
	t.Size, t.RadiusA, t.RadiusB, t.Center, t.Seen = size, 0, 0, vec{}, shape.Nearest{}
}

// fill takes a spot that is measured from A's centre of mass, and its place if it is on a surface.
func (t *Touch) fill(s *manifold.Spot, on *manifold.Place, size float64, a, b *body.Pose) {
	t.fillSharp(s.Normal, s.Point, s.Gap, size, a, b)
	t.RadiusA, t.RadiusB = s.A.Rolling(s.Point), s.B.Rolling(s.Point.AddScaled(s.Normal, -s.Gap))
	if s.B.Kind == manifold.Hollow {
		t.Seen.Bend = 1 / max(s.B.Radius-t.RadiusA, size)
	}
	if on != nil {
		own := s.Within(geom.Displacement(b.Position, a.Position), b.Orientation)
		way, _ := b.Orientation.Unrotate(a.VelocityAt(t.CenterA()).Sub(b.VelocityAt(t.ArmB)).Across(t.Normal)).Direction()
		t.Seen.Bend, t.Seen.Blended = on.Bend(&own, way), on.Blended
	}
}

// RollingRadius returns the r of rolling and spin resistance. Only a round side has one.
func (t *Touch) RollingRadius(p *Pair) float64 {
	if p.Kind != WithBody || t.RadiusA == 0 || t.RadiusB == 0 {
		return geom.Larger(t.RadiusA, t.RadiusB*float64(geom.Bit(t.RadiusA == 0)))
	}
	return t.RadiusA * t.RadiusB / (t.RadiusA + t.RadiusB)
}

// HasSolid reports whether a pair is measured by a Gauge.
func (s *Pairs) HasSolid(p *Pair) bool { return s.Bodies.StateOfBoth(p.A, p.B).Any(body.Solid) }

// Gauge measures one convex piece against another. Each thread needs its own.
type Gauge struct {
	manifold.Manifold
	Sides
	Touches []Touch // one for each of Spots

	pieces [2]piece
	balls  [2]convex.Solid
	facet  convex.Solid
}

// piece is a side of a manifold, with its place in a body or an obstacle.
type piece struct {
	manifold.Side
	part             body.Part
	drift, driftSpin vec
}

var gauges = sync.Pool{New: func() any { return new(Gauge) }}

// NewGauge lends a gauge until Release.
func NewGauge() *Gauge { return gauges.Get().(*Gauge) }

func (g *Gauge) Release() { gauges.Put(g) }

// TakePart makes a part of a body side 0 or 1.
func (g *Gauge) TakePart(side int, part *body.Part) {
	p := &g.pieces[side]
	p.part, p.Solid, p.drift, p.driftSpin = *part, part.Solid, vec{}, vec{}
	if ball := &g.balls[side]; part.Solid == nil {
		*ball = convex.Solid{Kind: convex.Capsule, Vertices: append(ball.Vertices[:0], vec{}, vec{}), Radius: part.Radius, Size: part.Radius, Reach: part.Radius, Volume: math.Pow(part.Radius, 3)}
		p.Solid, p.part.Turn = ball, geom.Identity
	}
}

// TakeFeature makes side 1 a feature of a shape that shape.ForSolids gave.
func (g *Gauge) TakeFeature(s shape.Shape, feature int32) {
	p := &g.pieces[1]
	*p = piece{part: body.Part{Turn: geom.Identity, Radius: geom.Never}}
	switch s := s.(type) {
	case *shape.Convex:
		p.Solid = s.Solid
	case *shape.Mesh:
		a, b, c := s.Corners(feature)
		g.facet.SetTriangle(vec{}, b.Sub(a), c.Sub(a))
		p.Solid, p.part.Offset = &g.facet, a
	case *shape.Curved:
		p.Surface = s
	case *shape.Bowl:
		p.Wall = manifold.Feature{Kind: manifold.Hollow, Radius: s.Radius}
	default:
		wall := s.Nearest(feature, vec{})
		p.Wall = manifold.Feature{Kind: manifold.Flat, At: wall.Normal.Scale(-wall.Distance), Axis: wall.Normal}
	}
}

// Take readies a gauge for a pair, whose poses must be in its Sides. It reports whether their pieces may
// be within some distance of each other, or within a share of their size more.
func (s *Pairs) Take(g *Gauge, p *Pair, distance, share float64) (near bool) {
	var spareA, spareB body.Part
	a := s.Bodies.PartAt(p.A, p.PartA, &spareA)
	center := g.A.Position.Add(g.A.Orientation.Rotate(a.Offset))
	reach := a.Radius + distance + share*a.Size()
	if p.Kind == WithBody {
		b := s.Bodies.PartAt(p.B, p.PartB, &spareB)
		if geom.Displacement(center, g.B.Position).Sub(g.B.Orientation.Rotate(b.Offset)).Len() > reach+b.Radius {
			return false
		}
		g.TakePart(1, b)
		g.pieces[1].drift, g.pieces[1].driftSpin = s.Bodies.DriftOf(p.B), s.Bodies.DriftSpinOf(p.B)
	} else {
		o := &s.Obstacles.All[p.Source]
		if o.ForSolids().Nearest(p.PartB, o.Local(&g.B, center)).Distance > reach {
			return false
		}
		g.TakeFeature(o.ForSolids(), p.PartB)
	}
	g.TakePart(0, a)
	g.pieces[0].drift, g.pieces[0].driftSpin = s.Bodies.DriftOf(p.A), s.Bodies.DriftSpinOf(p.A)
	return true
}

// PairSize returns the smaller half-thickness of the pieces that belong to bodies.
func (g *Gauge) PairSize() float64 { return min(g.pieces[0].part.Size(), g.pieces[1].part.Size()) }

// Find measures the pieces in the poses that are in Sides. Points count from A's centre of mass.
func (g *Gauge) Find(q manifold.Query) {
	g.pieces[0].pose(&g.A, vec{})
	g.pieces[1].pose(&g.B, geom.Displacement(g.B.Position, g.A.Position))
	q.Size, q.Enough = g.PairSize(), max(q.Enough, q.Margin)
	g.Manifold.Find(&g.pieces[0].Side, &g.pieces[1].Side, q)
	store.Resize(&g.Touches, len(g.Spots))
	for k := range g.Spots {
		g.Touches[k].fill(&g.Spots[k], g.PlaceOf(&g.Spots[k]), q.Size, &g.A, &g.B)
	}
}

func (p *piece) pose(of *body.Pose, position vec) {
	if p.part.Offset.IsZero() && p.part.Turn == geom.Identity {
		p.Position, p.Turn, p.Spin, p.Velocity = position, of.Orientation, of.Spin.Add(p.driftSpin), of.Velocity.Add(p.drift)
		return
	}
	arm := of.Orientation.Rotate(p.part.Offset)
	p.Position, p.Turn, p.Spin = position.Add(arm), of.Orientation.Mul(p.part.Turn), of.Spin.Add(p.driftSpin)
	p.Velocity = of.Velocity.Add(p.drift).Add(p.Spin.Cross(arm))
}

// Fix makes spot the kth that was found, fixed in the two sides.
func (g *Gauge) Fix(spot *Spot, k int) {
	s, t := &g.Spots[k], &g.Touches[k]
	spot.size, spot.on, spot.Leeway = t.Size, g.PlaceOf(s), 0
	if spot.on != nil {
		spot.on = new(*spot.on)
	}
	spot.ends[0].fix(&s.A, vec{}, g.A.Orientation, s.Normal.Neg(), t.ArmA)
	spot.ends[1].fix(&s.B, geom.Displacement(g.B.Position, g.A.Position), g.B.Orientation, s.Normal, t.ArmB)
}

func (e *spotEnd) fix(f *manifold.Feature, position vec, turn geom.Quat, out, arm vec) {
	x, y, z := turn.Axes()
	within := func(v vec) vec { return vec{X: x.Dot(v), Y: y.Dot(v), Z: z.Dot(v)} }
	e.Kind, e.Radius, e.Round, e.Slope = f.Kind, f.Radius, f.Round, f.Slope
	e.At, e.Axis, e.out, e.arm = within(f.At.Sub(position)), within(f.Axis), within(out), arm
}

// HasFixedCorners reports whether the points at which the pieces may touch stay where they are while the pieces do.
func (g *Gauge) HasFixedCorners() bool {
	a, b := &g.pieces[0], &g.pieces[1]
	return a.Solid.Kind == convex.Polytope && (b.Solid != nil && b.Solid.Kind == convex.Polytope || b.Solid == nil && b.Wall.Kind == manifold.Flat)
}

// Rounding returns the gap within which the pieces touch.
func (g *Gauge) Rounding() float64 {
	return Closed*g.PairSize() + 4*geom.Epsilon*(g.A.Position.SumAbs()+g.B.Position.SumAbs()+g.pieces[0].part.Radius)
}

// DriftAlong returns the speed at which the repair opens a gap, which its touch leaves out.
func (s *Pairs) DriftAlong(p *Pair, t *Touch) float64 {
	b := s.Bodies
	drift := b.DriftOf(p.A).Add(b.DriftSpinOf(p.A).Cross(t.ArmA))
	if p.Kind == WithBody {
		drift = drift.Sub(b.DriftOf(p.B)).Sub(b.DriftSpinOf(p.B).Cross(t.ArmB))
	}
	return drift.Dot(t.Normal)
}

// Sway bounds what the turning of a pair's bodies adds: the speed of their points together, and the acceleration of each one's furthest.
type Sway struct{ Speed, WobbleA, WobbleB float64 }

// SwayOf returns that for the next while.
func (s *Pairs) SwayOf(p *Pair, sides *Sides, while float64) Sway {
	speedA, wobbleA := s.Bodies.Sway(p.A, &sides.A, while)
	speedB, wobbleB := s.Bodies.Sway(p.B, &sides.B, while)
	return Sway{speedA + speedB, wobbleA, wobbleB}
}

// LimitsOf bounds the motion of a pair for a while, from these poses.
func (s *Pairs) LimitsOf(p *Pair, sides *Sides, sway Sway, while float64) (l manifold.Limits) {
	b := s.Bodies
	velocity := sides.A.Velocity.Add(b.DriftOf(p.A)).Sub(sides.B.Velocity)
	l.Speed, l.Wobble, l.Accel = sway.Speed, sway.WobbleA+sway.WobbleB, b.AccelOf(p.A)
	if p.Kind == WithBody {
		l.Accel, velocity = l.Accel.Sub(b.AccelOf(p.B)), velocity.Sub(b.DriftOf(p.B))
	}
	l.Speed += velocity.Len() + l.Accel.Len()*while
	if s.IsDriven(p) {
		o := &s.Obstacles.All[p.Source]
		shake, rate := o.Amplitude.Len()*o.ShakeRate*o.ShakeRate, o.Spin.Len()
		radius := sides.A.Position.Sub(sides.B.Position).Len() + b.Motion[p.A].Radius + (l.Speed+shake*while)*while
		l.Speed, l.Wobble = l.Speed+shake*while+rate*radius, l.Wobble+shake+rate*rate*radius
	}
	return l
}

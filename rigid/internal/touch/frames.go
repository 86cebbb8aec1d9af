package touch

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/manifold"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// Most neighbours of a solid are nowhere near touching it, though their balls overlap. The boxes that
// hold the two show that at a small part of the cost of their manifold, and need no exact pose.

// Frames are those boxes, for the bodies of one world.
type Frames struct {
	Clock  *clock.Clock
	Bodies *body.Set

	frames []frame // by body, if any is a solid
}

// frame is the box about a body's centre of mass that holds it, and how that turns. It follows from the
// body's path alone, so it is never cloned.
type frame struct {
	manifold.Box
	round        float64 // what is not a solid is a box of no size, grown by this
	spin         vec
	sway, wobble float64 // as body.Sway gives them, for the rest of the substep
	size         float64 // its half-thickness if the body is just this box, and else 0

	of      body.Spin // what it was worked out from
	form    *body.Form
	version uint32
}

// Prepare works out the frames, before threads ask about pairs with a solid.
func (s *Frames) Prepare() {
	if s.Bodies.AnySolid {
		store.Resize(&s.frames, int(s.Bodies.Len()))
		s.Bodies.EachChunk((*framing)(s))
	}
}

// framing is the job of Prepare.
type framing Frames

func (job *framing) Do(chunk, _ int) {
	s, b := (*Frames)(job), job.Bodies
	for i, end := b.Chunk(chunk); i < end; i++ {
		f := &s.frames[i]
		if b.Is(i, body.Gone) {
			continue
		}
		if !b.State(i).All(body.Asleep|body.Solid) || f.version != b.Version[i] || f.of != b.Spin[i] || f.form != b.Label[i].Form || f.sway != 0 {
			s.reframe(f, i)
		}
	}
}

// Renew is Prepare for bodies whose paths have changed, during the flight.
func (s *Frames) Renew(bodies []int32) {
	for k := 0; s.Bodies.AnySolid && k < len(bodies); k++ {
		s.reframe(&s.frames[bodies[k]], bodies[k])
	}
}

func (s *Frames) reframe(f *frame, i int32) {
	b := s.Bodies
	f.of, f.form, f.version = b.Spin[i], b.Label[i].Form, b.Version[i]
	if !b.Is(i, body.Solid) {
		f.Turn(geom.Identity)
		f.Half, f.round, f.spin, f.sway, f.wobble, f.size = [3]float64{}, b.Motion[i].Radius, vec{}, 0, 0, 0
		return
	}
	pose := body.Pose{Orientation: f.of.Orientation, Spin: b.AngularVelocity(i, f.of.Orientation, f.of.Momentum)}
	f.Turn(pose.Orientation)
	f.Half, f.round, f.spin, f.size = f.form.Half.Array(), 0, pose.Spin.Add(b.DriftSpinOf(i)), 0
	f.sway, f.wobble = b.Sway(i, &pose, s.Clock.Length-f.of.Time)
	if f.form.IsBox {
		f.size = min(f.Half[0], f.Half[1], f.Half[2])
	}
}

// at returns the box at a time, using spare if it has turned, and how far off its points may be.
func (f *frame) at(time float64, spare *manifold.Box) (box *manifold.Box, off float64) {
	dt := time - f.of.Time
	if dt == 0 || f.sway == 0 {
		return &f.Box, 0
	}
	spare.Half = f.Half
	spare.Turn(f.of.Orientation.Turn(f.spin.Scale(dt)))
	return spare, f.wobble * dt * dt / 2
}

// Glance is a quick look at two bodies of which one is a solid, from one time up to another.
type Glance struct {
	manifold.Passing
	Size float64 // the smaller half-thickness if both are boxes, and else 0

	a, b        *frame
	apart       vec
	from, until float64
	rounding    float64
}

// Glance starts one.
func (s *Frames) Glance(g *Glance, i, j int32, from, until float64) {
	set := s.Bodies
	a, b, one, other := &s.frames[i], &s.frames[j], &set.Motion[i], &set.Motion[j]
	accelA, accelB := set.AccelOf(i), set.AccelOf(j)
	g.a, g.b, g.from, g.until, g.Size = a, b, from, until, geom.Smaller(a.size, b.size)
	g.apart = geom.Displacement(one.PositionAt(accelA, from), other.PositionAt(accelB, from))
	if set.Cell.Repeats {
		g.apart = set.Cell.Shortest(g.apart)
	}
	g.Velocity = one.Velocity.AddScaled(accelA, from-one.Time).Sub(other.Velocity.AddScaled(accelB, from-other.Time))
	g.Accel, g.SpinA, g.SpinB, g.Wobble = accelA.Sub(accelB), a.spin, b.spin, a.wobble+b.wobble
	g.Speed = g.Velocity.Len() + g.Accel.SumAbs()*(until-from) + a.sway + b.sway
	g.rounding = 64 * geom.Epsilon * (one.Position.SumAbs() + other.Position.SumAbs() + one.Radius + other.Radius)
}

// Clears reports whether the bodies are sure to stay more than a gap apart. With a speed of sinking, it
// is enough that two boxes which touch go no deeper than they would at that speed.
func (g *Glance) Clears(gap, sinking float64) bool {
	a, b, while := g.a, g.b, g.until-g.from
	gap += a.round + b.round + g.rounding
	stale := a.sway*(g.from-a.of.Time) + b.sway*(g.from-b.of.Time)
	var p manifold.Parting
	enough := gap + g.Speed*while + stale
	p.Part(&a.Box, &b.Box, g.apart, enough)
	if p.Gap > enough {
		return true
	}
	if p.Gap+stale <= gap && sinking == 0 {
		return false
	}
	var spareA, spareB manifold.Box
	boxA, offA := a.at(g.from, &spareA)
	boxB, offB := b.at(g.from, &spareB)
	off, offRate := offA+offB, a.wobble*(g.from-a.of.Time)+b.wobble*(g.from-b.of.Time)
	if stale > 0 {
		p.Part(boxA, boxB, g.apart, gap+off+g.Speed*while)
	}
	now := p.Gap - off
	if now > gap+g.Speed*while {
		return true
	}
	if while == 0 || now <= gap && sinking == 0 {
		return false
	}
	return p.GapAfter(boxA, boxB, while, &g.Passing)-off-offRate*while > geom.Smaller(now, gap)-sinking*while
}

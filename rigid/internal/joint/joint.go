// Package joint holds what ties bodies together: springs, and the constraints, which are links (rods and
// ropes), joints and gears.
//
// It reads the clock, the bodies and the obstacles, and marks the bodies that are tied. The stage force
// applies the springs. Each constraint gives its equations in any poses (equations.go), and hold solves
// them all alike. After Rewire, every end has its body's index.
package joint

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/scenery"
	"github.com/carom-sim/carom/rigid/internal/store"
)

type (
	vec  = geom.Vec
	quat = geom.Quat
)

// Set is the springs and constraints of a world.
type Set struct {
	Clock     *clock.Clock
	Bodies    *body.Set
	Obstacles *scenery.Obstacles

	Springs store.Table[Spring]
	Links   store.Table[Link]
	Joints  store.Table[Joint]
	Gears   store.Table[Gear]

	wiring
}

// Tie is the two ends of a spring, a link or a joint.
type Tie struct {
	Name             string
	Tag              any
	BodyA, BodyB     store.Handle // BodyB is 0 for the world or an obstacle
	A, B             int32        // their indices, with −1 for those
	Carrier          int32        // 1 more than the obstacle that side B is, or 0
	AnchorA, AnchorB vec
	Length           float64
	Image            vec // from B to the image of it that the tie holds, in a periodic cell
}

// Spring follows Hooke's law, with a damper.
type Spring struct {
	Tie
	Stiffness, Damping float64
}

// Link is a rod or a rope.
type Link struct {
	Tie
	Duty
	Rope  bool
	Via   []Pulley // never changed in place
	Route any      // the same, as rigid gives it
}

// Pulley is a point of a body, or with no Body, of the world.
type Pulley struct {
	Body   store.Handle
	Anchor vec
	Image  vec // as for B
}

// Line is the straight way from one anchor to another.
type Line struct {
	Normal     vec // from A to B, the way that tension pulls A
	Length     float64
	ArmA, ArmB vec
	Velocity   vec // of A's anchor, relative to B's
}

// Stretching returns the speed at which the line lengthens.
func (l *Line) Stretching() float64 { return -l.Velocity.Dot(l.Normal) }

func (l *Line) measure(a, b *body.Pose, anchorA, anchorB, image *vec) {
	var armA, armB vec
	if !anchorA.IsZero() {
		armA = a.Orientation.Rotate(*anchorA)
	}
	if !anchorB.IsZero() {
		armB = b.Orientation.Rotate(*anchorB)
	}
	l.Normal, l.Length = geom.Displacement(b.Position, a.Position).Add(*image).Add(armB).Sub(armA).Direction()
	l.ArmA, l.ArmB, l.Velocity = armA, armB, a.VelocityAt(armA).Sub(b.VelocityAt(armB))
}

// Measure finds the line between the ends.
func (t *Tie) Measure(line *Line, a, b *body.Pose) {
	line.measure(a, b, &t.AnchorA, &t.AnchorB, &t.Image)
}

// Run finds the line of the kth straight part of a link, given the poses of its sides.
func (l *Link) Run(line *Line, k int, poses []body.Pose) {
	from, to, image := l.RunEnds(k)
	line.measure(&poses[k], &poses[k+1], from, to, image)
}

// RunEnds returns that part's anchors, each in its own side's axes, and the shift to the second's image.
func (l *Link) RunEnds(k int) (from, to, image *vec) {
	from, to, image = &l.AnchorA, &l.AnchorB, &l.Image
	if k > 0 {
		from = &l.Via[k-1].Anchor
	}
	if k < len(l.Via) {
		to, image = &l.Via[k].Anchor, &l.Via[k].Image
	}
	return from, to, image
}

// Tension returns the spring's pull along a line.
func (s *Spring) Tension(line *Line) float64 {
	return s.Stiffness*(line.Length-s.Length) + s.Damping*line.Stretching()
}

// fillPosesNow finds both sides of a tie between substeps. Its indices may be out of date.
func (s *Set) fillPosesNow(a, b *body.Pose, t *Tie) {
	s.Bodies.FillPoseNow(a, s.indexOf(t.BodyA))
	if t.Carrier > 0 {
		s.FillPose(b, Side{-1, t.Carrier}, 0)
	} else {
		s.Bodies.FillPoseNow(b, s.indexOf(t.BodyB))
	}
}

// PosesNow returns those.
func (s *Set) PosesNow(t *Tie) (a, b body.Pose) {
	s.fillPosesNow(&a, &b, t)
	return a, b
}

// MeasureNow measures a tie between substeps.
func (s *Set) MeasureNow(line *Line, t *Tie) {
	var a, b body.Pose
	s.fillPosesNow(&a, &b, t)
	t.Measure(line, &a, &b)
}

// PathNow returns the length of a link's path between substeps.
func (s *Set) PathNow(l *Link) (length float64) {
	a, b := s.PosesNow(&l.Tie)
	poses := []body.Pose{a}
	for _, pulley := range l.Via {
		poses = append(poses, s.Bodies.Pose(s.indexOf(pulley.Body)))
	}
	poses = append(poses, b)
	var run Line
	for k := range len(poses) - 1 {
		l.Run(&run, k, poses)
		length += run.Length
	}
	return length
}

// Count returns how many springs and constraints there are.
func (s *Set) Count() int {
	return len(s.Springs.Items) + len(s.Links.Items) + len(s.Joints.Items) + len(s.Gears.Items)
}

// CopyFrom makes s a copy of from.
func (s *Set) CopyFrom(from *Set) {
	s.Springs.CopyFrom(&from.Springs)
	s.Links.CopyFrom(&from.Links)
	s.Joints.CopyFrom(&from.Joints)
	s.Gears.CopyFrom(&from.Gears)
	s.wiring.copyFrom(&from.wiring)
}

// Bytes returns about how much memory a copy takes.
func (s *Set) Bytes() int {
	return s.Springs.Bytes() + s.Links.Bytes() + s.Joints.Bytes() + s.Gears.Bytes() + s.wiring.bytes()
}

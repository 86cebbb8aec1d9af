// Package joint holds what ties bodies together: springs, and links, which are rods and ropes.
//
// It reads the clock and the bodies, and marks the bodies that are tied. The stage force applies the
// springs, and hold solves the links' rows. After Rewire, every end has its body's index.
package joint

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

type vec = geom.Vec

// Set is the springs and links of a world.
type Set struct {
	Clock  *clock.Clock
	Bodies *body.Set

	Springs store.Table[Spring]
	Links   store.Table[Link]
}

// Tie is the two ends of a spring or a link.
type Tie struct {
	Name             string
	Tag              any
	BodyA, BodyB     store.Handle // BodyB is 0 for the world
	A, B             int32        // their indices, with −1 for the world
	AnchorA, AnchorB vec
	Length           float64
}

// Spring follows Hooke's law, with a damper.
type Spring struct {
	Tie
	Stiffness, Damping float64
}

// Link is a rod or a rope, as its row's kind says.
type Link struct {
	Tie
	Period clock.Period
	Active bool
	Row    touch.Row

	Stretch float64 // the most that it has been off its length, as a share, since it was seated
	seated  bool    // it has had its length, which one that is placed at another has not

	// Means over the step so far, which hold keeps.
	Tension float64
	Pull    vec     // on A
	Planned float64 // the tension to the end of this substep
}

// Line returns the line between the ends. Its normal points from A to B, the way that tension
// pulls A, and its gap is the distance between them.
func (t *Tie) Line(a, b *body.Pose) touch.Touch {
	armA, armB := a.Orientation.Rotate(t.AnchorA), b.Orientation.Rotate(t.AnchorB)
	normal, distance := geom.Displacement(b.Position, a.Position).Add(armB).Sub(armA).Direction()
	return touch.Touch{Normal: normal, Gap: distance, ArmA: armA, ArmB: armB, Velocity: a.VelocityAt(armA).Sub(b.VelocityAt(armB))}
}

// Measure is Line, but gives as the gap how much longer the link could get.
func (l *Link) Measure(a, b *body.Pose) touch.Touch {
	t := l.Line(a, b)
	t.Gap, t.Size = l.Length-t.Gap, l.Length
	return t
}

// Tension returns the spring's pull along a line.
func (s *Spring) Tension(line *touch.Touch) float64 {
	return s.Stiffness*(line.Gap-s.Length) - s.Damping*line.Velocity.Dot(line.Normal)
}

// LineNow measures a tie between substeps. Its indices may be out of date.
func (s *Set) LineNow(t Tie) touch.Touch {
	s.Locate(&t)
	a, b := s.Bodies.Pose(t.A), s.Bodies.Pose(t.B)
	return t.Line(&a, &b)
}

// Locate finds the bodies of a tie from their handles.
func (s *Set) Locate(t *Tie) {
	t.A, _ = s.Bodies.IndexOf(t.BodyA)
	t.B = -1
	if t.BodyB != 0 {
		t.B, _ = s.Bodies.IndexOf(t.BodyB)
	}
}

// LocateAll finds the bodies of every spring and link.
func (s *Set) LocateAll() {
	for k := range s.Springs.Items {
		s.Locate(&s.Springs.Items[k].Tie)
	}
	for k := range s.Links.Items {
		l := &s.Links.Items[k]
		s.Locate(&l.Tie)
		l.Row.A, l.Row.B, l.Row.Source = l.A, l.B, int32(k)
	}
}

// EachTie visits the ends of every spring and link.
func (s *Set) EachTie(visit func(*Tie)) {
	for k := range s.Springs.Items {
		visit(&s.Springs.Items[k].Tie)
	}
	for k := range s.Links.Items {
		visit(&s.Links.Items[k].Tie)
	}
}

// MarkSpring notes a spring on its bodies.
func (s *Set) MarkSpring(t *Tie) {
	s.Bodies.TieSpring(t.A, t.AnchorA)
	if t.B >= 0 {
		s.Bodies.TieSpring(t.B, t.AnchorB)
	}
}

// MarkLink notes a link on its bodies.
func (s *Set) MarkLink(t *Tie) {
	s.Bodies.TieLink(t.A, t.AnchorA)
	if t.B >= 0 {
		s.Bodies.TieLink(t.B, t.AnchorB)
	}
}

// Rewire works out again which bodies are tied. It leaves none of them forced.
func (s *Set) Rewire() {
	s.LocateAll()
	for i := range s.Bodies.Len() {
		s.Bodies.Untie(i)
	}
	for k := range s.Springs.Items {
		s.MarkSpring(&s.Springs.Items[k].Tie)
	}
	for k := range s.Links.Items {
		s.MarkLink(&s.Links.Items[k].Tie)
	}
}

// CutLoose removes the springs and links of a body.
func (s *Set) CutLoose(id store.Handle) {
	s.Springs.Keep(func(s *Spring) bool { return s.BodyA != id && s.BodyB != id })
	s.Links.Keep(func(l *Link) bool { return l.BodyA != id && l.BodyB != id })
}

// Switch starts and ends the links whose time has come, and reports whether there were any.
func (s *Set) Switch() (any bool) {
	for k := range s.Links.Items {
		l := &s.Links.Items[k]
		if l.Active != s.Clock.Within(l.Period) {
			l.Active, any = !l.Active, true
		}
		s.Clock.Await(l.Period)
	}
	return any
}

// EndTorn ends the period of the links that gave way in the last substep, and reports whether any did.
func (s *Set) EndTorn() (any bool) {
	for k := range s.Links.Items {
		if l := &s.Links.Items[k]; l.Row.Status == touch.GaveWay && l.Active {
			l.Period.Until, any = s.Clock.Time, true
			s.Clock.NextSwitch = s.Clock.Time
		}
	}
	return any
}

// seatedShare is how near to its length a link must have come for its stretch to count.
const seatedShare = 1e-4

// NoteStretch takes how much longer a link could get, at the start of a substep.
func (l *Link) NoteStretch(gap float64) {
	off := math.Abs(gap) / l.Length
	if gap > 0 && l.Row.Kind == touch.ByRope {
		off = 0
	}
	if l.seated {
		l.Stretch = geom.Larger(l.Stretch, off)
	}
	l.seated = l.seated || off < seatedShare
}

// CopyFrom makes s a copy of from.
func (s *Set) CopyFrom(from *Set) {
	s.Springs.CopyFrom(&from.Springs)
	s.Links.CopyFrom(&from.Links)
}

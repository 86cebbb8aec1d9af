package sandbox

import (
	"cmp"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/cmd/internal/shapes"
	"github.com/carom-sim/carom/rigid"
)

// Duplicate puts a copy of the selection beside it, with its ties, and selects that.
func (s *Sandbox) Duplicate() {
	s.Cancel()
	s.catchUp()
	e := s.Selected()
	if e == nil || !e.Movable() {
		return
	}
	if copied := s.copied(); len(copied.items) > 1 {
		s.addCopies(copied, []placing{{mgl64.QuatIdent(), copied.beside()}})
		return
	}
	name, item := s.freshName(stemOf(e.Name)), s.Item()
	beside := Edit{"position", tidy(positionOf(item).Add(s.besideShift(e)), e.Radius)}
	s.undoable(func() error {
		if !s.inDocument(e) || e.Origin.Repeated {
			return s.add(e.List, name, item, Edit{"name", name}, beside)
		}
		d, err := s.document.Duplicate(e.Origin.Path(), name)
		if err == nil {
			err = s.rewrite(d, s.nextPath(e.List)+".", beside)
		}
		if err == nil {
			s.selectNamed(e.List, name)
		}
		return err
	})
}

// besideShift returns a move to where a copy of e has room.
func (s *Sandbox) besideShift(e *Entry) mgl64.Vec3 {
	if id, ok := e.Object.(rigid.ObstacleID); ok {
		gap := 4 * s.ballRadius(0)
		obstacle, _ := s.World().Obstacle(id) // it is the selection
		switch box, isBox := obstacle.Def.Shape.(rigid.Box); {
		case !isBox:
			return mgl64.Vec3{0, 0, Significant(2*e.Radius+gap, 2)}
		case box.Size[0] < box.Size[2]:
			return e.Orientation.Rotate(mgl64.Vec3{box.Size[0] + gap, 0, 0})
		default:
			return e.Orientation.Rotate(mgl64.Vec3{0, 0, box.Size[2] + gap})
		}
	}
	const tries = 20
	step := mgl64.Vec3{2.5 * e.Radius, 0, 0}
	body, _ := s.World().Body(e.Object.(rigid.BodyID)) // it is the selection
	inner := e.Radius
	if body.Solids != nil {
		width := shapes.Reach(&body, mgl64.Vec3{1, 0, 0}) + shapes.Reach(&body, mgl64.Vec3{-1, 0, 0})
		step[0], inner = Significant(1.25*width, 2), min(width/2, shapes.Reach(&body, up.Mul(-1)))
	}
	for n := 1.0; n <= tries; n++ {
		if s.World().HasRoom(e.Center.Add(step.Mul(n)), inner) {
			return step.Mul(n)
		}
	}
	return mgl64.Vec3{0, step[0], 0}
}

// stemOf returns a name without its number.
func stemOf(name string) string { return cmp.Or(strings.TrimRight(name, "-0123456789"), "copy") }

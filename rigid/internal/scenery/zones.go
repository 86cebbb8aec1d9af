package scenery

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/shape"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// Zone is a convex region that counts the bodies whose centres enter it.
type Zone struct {
	Solid       shape.Shape
	Position    vec
	Orientation geom.Quat
	Removes     bool
	Name        string

	Entered     int
	RemovedMass float64
}

// Crossing is a body's centre entering a zone.
type Crossing struct {
	Time               float64
	Zone, Body         store.Handle
	ZoneName, BodyName string
	Mass               float64
}

// Zones are those of a world.
type Zones struct {
	Clock  *clock.Clock
	Bodies *body.Set

	store.Table[Zone]
	Crossings []Crossing // not yet reported
	Departed  []int32    // bodies that were removed, and are yet to be buried
}

// maxAdvances bounds the search for a crossing.
const maxAdvances = 100

// Nearest measures the zone's surface from a point, with the normal in world axes.
func (z *Zone) Nearest(point vec) shape.Nearest {
	n := z.Solid.Nearest(0, z.Orientation.Unrotate(point.Sub(z.Position)))
	n.Normal = z.Orientation.Rotate(n.Normal)
	return n
}

// Holds reports whether a point is in the zone.
func (z *Zone) Holds(point vec) bool { return z.Nearest(point).Distance <= 0 }

// Place adds a zone, and counts the bodies that are in it.
func (s *Zones) Place(z Zone) store.Handle {
	id := s.Add(z)
	for _, i := range s.Bodies.Roster.Items {
		if i >= 0 && z.Holds(s.Bodies.Motion[i].Position) {
			s.note(len(s.Items)-1, i, 0)
		}
	}
	return id
}

// Enter counts a body that has been placed, or moved by hand from before.
func (s *Zones) Enter(i int32, before *vec) {
	for k := range s.Items {
		if z := &s.Items[k]; z.Holds(s.Bodies.Motion[i].Position) && (before == nil || !z.Holds(*before)) {
			s.note(k, i, 0)
		}
	}
}

// RemoveThoseInside takes out the bodies that were placed in a zone that removes. It looks at all
// of them, or only at the edited ones.
func (s *Zones) RemoveThoseInside(all bool) {
	b := s.Bodies
	for k := range s.Items {
		z := &s.Items[k]
		for i := int32(0); z.Removes && i < b.Len(); i++ {
			if !b.Is(i, body.Gone) && (all || b.Is(i, body.Edited)) && z.Holds(b.Motion[i].Position) {
				s.remove(z, i)
			}
		}
	}
}

func (s *Zones) remove(z *Zone, i int32) {
	z.RemovedMass += s.Bodies.Label[i].Mass
	s.Bodies.Remove(i)
	s.Departed = append(s.Departed, i)
}

// Cross follows body i's centre from where it last was up to a time, and notes each zone that it
// enters on the way. It goes no further than the first that removes it.
func (s *Zones) Cross(i int32, until float64) {
	m, accel := &s.Bodies.Motion[i], s.Bodies.AccelOf(i)
	if s.Bodies.Is(i, body.Gone) || until == m.Time {
		return
	}
	removal, remover := geom.Never, -1
	for k := range s.Items {
		if z := &s.Items[k]; z.Removes {
			if time := z.entryTime(m, accel, until); time < removal {
				removal, remover = time, k
			}
		}
	}
	for k := range s.Items {
		if z := &s.Items[k]; !z.Removes {
			if time := z.entryTime(m, accel, until); time != geom.Never && time <= removal {
				s.note(k, i, time)
			}
		}
	}
	if remover >= 0 {
		s.note(remover, i, removal)
		s.remove(&s.Items[remover], i)
	}
}

// entryTime returns when a path that starts outside the zone enters it, or never if that is not by
// until. The zone is convex, so the search is that for an impact with no radius.
func (z *Zone) entryTime(start *body.Motion, accel vec, until float64) float64 {
	n, end := z.Nearest(start.Position), *start
	end.Advance(accel, until)
	travel := (start.Velocity.Len() + end.Velocity.Len()) * (until - start.Time)
	if n.Distance <= 0 || n.Distance > travel {
		return geom.Never
	}
	endsInside, m := z.Holds(end.Position), *start
	for range maxAdvances {
		if n.Distance <= 1e-12*travel+4*geom.Epsilon*m.Position.SumAbs() {
			if endsInside || until-m.Time > clock.SameTime*(until-start.Time) && m.Time > start.Time {
				return m.Time
			}
			if m.Time == start.Time && m.Velocity.Dot(n.Normal) < 0 { // through a thin zone, from its very edge
				return m.Time
			}
			break
		}
		time := m.Time + geom.FirstRoot(n.Distance, m.Velocity.Dot(n.Normal), accel.Dot(n.Normal))
		if time > until {
			break
		}
		m = *start
		m.Advance(accel, time)
		n = z.Nearest(m.Position)
	}
	if endsInside {
		return until
	}
	return geom.Never
}

func (s *Zones) note(k int, i int32, time float64) {
	z, l := &s.Items[k], &s.Bodies.Label[i]
	z.Entered++
	s.Crossings = append(s.Crossings, Crossing{s.Clock.Time + time, s.Handles[k], l.ID, z.Name, l.Name, l.Mass})
}

// CopyFrom makes s a copy of from.
func (s *Zones) CopyFrom(from *Zones) {
	s.Table.CopyFrom(&from.Table)
	store.CopyInto(&s.Crossings, from.Crossings)
	store.CopyInto(&s.Departed, from.Departed)
}

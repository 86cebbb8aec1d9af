package rigid

import (
	"cmp"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/contact"
	"github.com/carom-sim/carom/rigid/internal/flight"
	"github.com/carom-sim/carom/rigid/internal/force"
	"github.com/carom-sim/carom/rigid/internal/hold"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/ledger"
	"github.com/carom-sim/carom/rigid/internal/pace"
	"github.com/carom-sim/carom/rigid/internal/scenery"
	"github.com/carom-sim/carom/rigid/internal/sleep"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/tally"
	"github.com/carom-sim/carom/rigid/internal/touch"
	"github.com/carom-sim/carom/rigid/internal/verlet"
)

// stages is the whole state of the physics. Each stage owns its part, and has pointers to those that
// it uses, all of which come before it here.
type stages struct {
	clock     clock.Clock
	book      ledger.Book
	bodies    body.Set
	obstacles scenery.Obstacles
	zones     scenery.Zones
	pairs     touch.Pairs
	frames    touch.Frames
	joints    joint.Set
	lists     verlet.Lists
	forces    force.Stage
	contacts  contact.Set
	sleep     sleep.Stage
	hold      hold.Stage
	tally     tally.Stage
	flight    flight.Stage
	pace      pace.Stage

	sorter body.Sorter
	plane  body.Plane
}

// connect gives each stage those that it uses.
func (s *stages) connect() {
	c, b, obstacles, zones, pairs, joints := &s.clock, &s.bodies, &s.obstacles, &s.zones, &s.pairs, &s.joints
	lists, forces, sleep, contacts, hold, flight, pace := &s.lists, &s.forces, &s.sleep, &s.contacts, &s.hold, &s.flight, &s.pace

	zones.Clock, zones.Bodies = c, b
	s.frames.Clock, s.frames.Bodies, contacts.Frames, flight.Frames = c, b, &s.frames, &s.frames
	pairs.Clock, pairs.Bodies, pairs.Obstacles = c, b, obstacles
	joints.Clock, joints.Bodies, joints.Obstacles = c, b, obstacles
	lists.Clock, lists.Bodies, lists.Obstacles, lists.Zones, lists.Joints = c, b, obstacles, zones, joints
	forces.Clock, forces.Bodies, forces.Joints = c, b, joints
	sleep.Clock, sleep.Bodies, sleep.Lists, sleep.Contacts = c, b, lists, contacts
	contacts.Clock, contacts.Bodies, contacts.Obstacles = c, b, obstacles
	contacts.Pairs, contacts.Lists, contacts.Forces = pairs, lists, forces
	hold.Clock, hold.Bodies, hold.Obstacles, hold.Pairs, hold.Joints = c, b, obstacles, pairs, joints
	hold.Forces, hold.Sleep, hold.Contacts = forces, sleep, contacts
	flight.Clock, flight.Bodies, flight.Obstacles, flight.Zones, flight.Pairs = c, b, obstacles, zones, pairs
	flight.Lists, flight.Forces, flight.Contacts, flight.Hold, flight.Joints = lists, forces, contacts, hold, joints
	tally := &s.tally
	tally.Clock, tally.Bodies, tally.Pairs, tally.Joints, tally.Contacts, tally.Hold = c, b, pairs, joints, contacts, hold
	pace.Clock, pace.Bodies, pace.Obstacles, pace.Joints, pace.Forces, pace.Contacts = c, b, obstacles, joints, forces, contacts
	forces.Work, hold.Work, flight.Work = &s.book.Substep, &s.book.Substep, &s.book.Substep
}

func (s *stages) copyFrom(from *stages) {
	s.copyMoving(from)
	s.obstacles.CopyFrom(&from.obstacles)
	s.pairs.Materials.CopyFrom(&from.pairs.Materials)
	s.lists.CopyFrom(&from.lists)
	s.pace.Memory = from.pace.Memory
}

// copyMoving copies all that trying a substep can change, but for the Verlet lists, which save
// themselves, and what pace has learned from it.
func (s *stages) copyMoving(from *stages) {
	s.clock, s.book = from.clock, from.book
	s.bodies.CopyFrom(&from.bodies)
	s.zones.CopyFrom(&from.zones)
	s.joints.CopyFrom(&from.joints)
	s.forces.CopyFrom(&from.forces)
	s.sleep.CopyFrom(&from.sleep)
	s.hold.CopyFrom(&from.hold)
	s.contacts.CopyFrom(&from.contacts)
	s.tally.CopyFrom(&from.tally)
	s.flight.CopyFrom(&from.flight)
}

func (s *stages) bytes() int {
	return s.bodies.Bytes() + store.Bytes(s.obstacles.All) + s.zones.Bytes() + s.pairs.Materials.Bytes() +
		s.joints.Bytes() + s.lists.Bytes() + s.forces.Bytes() +
		s.sleep.Bytes() + s.hold.Bytes() + s.contacts.Bytes() + s.tally.Bytes() + s.flight.Bytes()
}

// extend adds a blank body to every stage, and returns its index.
func (s *stages) extend() int32 {
	s.lists.Extend()
	s.sleep.Extend()
	s.contacts.Extend()
	s.flight.Extend()
	return s.bodies.Add()
}

func (s *stages) reserve(n int) {
	s.bodies.Reserve(n)
	s.lists.Reserve(n)
	s.contacts.Reserve(n)
	s.flight.Reserve(n)
}

// bury takes a removed body out of every stage, and reports whether it had ties.
func (s *stages) bury(i int32) (tied bool) {
	s.sleep.WakeNeighbors(i)
	s.lists.Drop(i)
	tied = s.bodies.Is(i, body.Sprung|body.Linked)
	if tied {
		s.joints.CutLoose(s.bodies.Label[i].ID)
	}
	s.forces.Edited()
	s.contacts.Drop(i)
	s.flight.Drop(i)
	s.bodies.Bury(i)
	return tied
}

const (
	renewalsPerSort = 24 // bodies are sorted again when each has left its skin about this often
	minGone         = 16 // removed bodies keep their places until there are this many, and a quarter of all
)

// keepOrder now and then sorts the bodies in space, so that neighbours are near in memory, and
// reclaims the places of those that are gone. Large worlds are sorted once as they begin.
func (s *stages) keepOrder() {
	places, count := int(s.bodies.Len()), s.bodies.Count
	scattered := count >= body.MinParallel && (s.lists.Renewals > renewalsPerSort*count || s.clock.Substeps == 0)
	if !scattered && places-count < max(minGone, places/4) {
		return
	}
	s.sorter.Sort(&s.bodies)
	order := &s.sorter.Order
	s.contacts.Reorder(order)
	s.hold.Reorder(order)
	s.tally.Reorder(order)
	s.bodies.Reorder(order)
	s.joints.LocateAll()
	s.lists.Reorder(order)
	s.forces.Edited()
	s.sleep.Reorder(order)
	s.flight.Reorder(order)
}

// check returns the first breach of what the stages promise each other.
func (s *stages) check() error { return cmp.Or(s.bodies.Check(), s.lists.Check(), s.contacts.Check()) }

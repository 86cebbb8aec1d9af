// Package flight moves the bodies through a substep, and resolves their impacts in time order.
//
// It reads the paths that force and hold have set, the Verlet lists and the rows that hold. It writes
// the bodies' motion, and books what impacts take. It promises that no pair without a row passes through each other: each body
// knows its next event, and moves only at its own events and at the end. After an impact it has the
// stages before it find and solve that body's contacts again.
package flight

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/calendar"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/contact"
	"github.com/carom-sim/carom/rigid/internal/force"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/hold"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/ledger"
	"github.com/carom-sim/carom/rigid/internal/scenery"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
	"github.com/carom-sim/carom/rigid/internal/verlet"
)

type vec = geom.Vec

// Stage is the flight of one world.
type Stage struct {
	Clock     *clock.Clock
	Bodies    *body.Set
	Obstacles *scenery.Obstacles
	Zones     *scenery.Zones
	Pairs     *touch.Pairs
	Frames    *touch.Frames
	Joints    *joint.Set
	Lists     *verlet.Lists
	Forces    *force.Stage
	Contacts  *contact.Set
	Hold      *hold.Stage
	Work      *ledger.Work
	Listener  Listener // or nil

	Impacts int
	Needs   clock.Needs // of this substep

	// By body.
	due     []float64 // the time of its next event
	event   []event
	budgets []budget

	calendar calendar.Calendar
	pending  pending
	upcoming upcoming
	cluster  cluster
	blow     blow
	linkage  joint.Linkage
	soon     []int32
	diverged []int32 // by chunk: the first body that left the finite numbers, or −1
}

// eventEffort is about what an event costs, in sweeps of one row.
const eventEffort = 20

// Listener hears of each impact. position is that of body A, and impulse what A was given.
type Listener interface {
	Hear(p touch.Pair, t touch.Touch, position, impulse vec, time float64)
}

// Fly takes every body to the end of the substep, from which times then count. It returns the first
// body that left the finite numbers, or −1.
func (s *Stage) Fly() (diverged int32) {
	s.Needs = clock.Needs{}
	if s.Bodies.AnySolid {
		s.blow.buried = s.blow.marks.Next(int(s.Bodies.Len()))
	}
	s.predictEvents()
	s.runEvents()
	if s.Bodies.Count < body.MinParallel { // a larger world is not judged
		s.noteSinking()
	}
	return s.finish()
}

// noteSinking notes the energy that the next substep will add, as it lifts out the pairs that have sunk in this one.
// No length of its own could make that less. Both bodies of a pair have counted it.
func (s *Stage) noteSinking() {
	for i := range s.budgets {
		s.Needs.Misfit += float64(s.budgets[i].sunk) / 2
	}
}

// predictEvents finds the next event of each body whose path is new, and puts all that fall in this
// substep in the calendar. Other bodies keep the predictions that they have.
func (s *Stage) predictEvents() {
	b := s.Bodies
	s.takeCrushed()
	if b.AnyWatched || s.Hold.AnyIslands() {
		for i := range b.Len() {
			b.ForgetImpacts(i)
			if b.Is(i, body.Jammed) {
				b.Invalidate(i)
				if !s.crushed(i) {
					b.Unjam(i)
				}
			}
		}
	}
	s.Frames.Prepare()
	b.EachChunk((*predicting)(s))

	soon, length := s.soon[:0], s.Clock.Length
	b.AllPredicted()
	for i, due := range s.due {
		if due < length {
			soon = append(soon, int32(i))
		}
	}
	s.calendar.Reset(length, len(soon))
	for _, i := range soon {
		s.calendar.Add(s.due[i], i)
	}
	s.soon = soon
}

// predicting is the job of predictEvents.
type predicting Stage

func (job *predicting) Do(chunk, _ int) {
	s, states := (*Stage)(job), job.Bodies.States()
	for i, end := s.Bodies.Chunk(chunk); i < end; i++ {
		if states.Of(i)&(body.Stale|body.Gone) == body.Stale {
			s.predict(i, 0)
		}
	}
}

// runEvents handles the events of this substep in time order.
func (s *Stage) runEvents() {
	s.startPrefetching()
	for {
		next, any := s.calendar.Next()
		if !any {
			return
		}
		s.prefetchUpTo(next.Time)
		if s.due[next.Body] == next.Time { // or it has been predicted again since
			s.Needs.Effort += eventEffort
			s.handle(next.Body, next.Time)
			s.predictPending(next.Time)
		}
	}
}

func (s *Stage) handle(i int32, now float64) {
	b, e := s.Bodies, s.event[i]
	s.moveTo(i, now)
	if b.Is(i, body.Gone) {
		return
	}
	switch e.kind {
	case hitBody:
		if b.Version[e.other] != e.version {
			break
		}
		s.moveTo(e.other, now)
		if !b.Is(e.other, body.Gone) {
			s.collide(&touch.Pair{Kind: touch.WithBody, A: i, B: e.other, PartA: e.partA, PartB: e.partB}, now)
			return
		}
	case hitObstacle:
		s.collide(&touch.Pair{Kind: touch.WithObstacle, A: i, B: -1, PartA: e.partA, PartB: e.partB, Source: e.other}, now)
		return
	case hitSolid:
		if pair, on := s.solidEvent(i, &e); on {
			s.collideSolids(pair, now)
			return
		}
	case hitStop:
		s.meetStop(i, e.other, uint8(e.partA), now)
		return
	case lookAgain: // a search ran out of advances
		s.Needs.Effort += maxAdvances
	case leaveFace:
		s.charge(i, minCost/4, 1, 0, now)
		s.replan(i, now)
		return
	case leaveSkin:
		s.Lists.Renew(i, now)
		if b.State(i).All(body.NearDriven | body.Asleep) {
			s.wake(i, now)
			s.replan(i, now)
			return
		}
	}
	s.schedule(i)
}

// moveTo moves body i's centre along its path, up to a time in this substep.
func (s *Stage) moveTo(i int32, time float64) {
	b := s.Bodies
	if b.Is(i, body.NearZone) {
		s.Zones.Cross(i, time)
	}
	b.Motion[i].Advance(b.AccelOf(i), time)
}

func (s *Stage) finish() (diverged int32) {
	b := s.Bodies
	for i := int32(0); len(s.Zones.Items) > 0 && i < b.Len(); i++ {
		if b.State(i)&(body.NearZone|body.Asleep) == body.NearZone {
			s.Zones.Cross(i, s.Clock.Length)
		}
	}
	store.Resize(&s.diverged, b.Chunks())
	b.EachChunk((*finishing)(s))
	for _, i := range s.diverged {
		if i >= 0 {
			return i
		}
	}
	return -1
}

// finishing is the job of finish.
type finishing Stage

func (s *finishing) Do(chunk, _ int) {
	b, diverged := s.Bodies, int32(-1)
	length, gravity, states, motion, due := s.Clock.Length, b.Gravity, b.States(), b.Motion, s.due
	for i, end := b.Chunk(chunk); i < end; i++ {
		m, state := &motion[i], states.Of(i)
		due[i] -= length
		if !state.Any(body.Unsteady | body.Asleep | body.Gone) {
			m.Advance(gravity, length)
		} else if !state.Any(body.Asleep) && state != body.Gone {
			m.Advance(b.AccelOf(i), length)
		}
		m.Time = 0
		if state.Any(body.Spinning | body.Steered) {
			b.TurnTo(i, length)
			b.Spin[i].Time = 0
		}
		if state.Any(body.Asleep) || !state.Any(body.Unsteady) {
			continue
		}
		b.EndPath(i)
		if diverged < 0 && !(m.Velocity.InRange() && m.Position.InRange()) {
			diverged = i
		}
	}
	s.diverged[chunk] = diverged
}

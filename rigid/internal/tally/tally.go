// Package tally sums, over time, the impulses that bodies give obstacles, and the virial that gives the
// stress. It does nothing until it is turned on, and never changes a run.
//
// It reads the bodies, their rows and their ties (ties.go). Those are booked for the whole substep as the flight opens, and
// as hold's Witness it hears of each impact, and of each group that is solved again. What sleep has left out of balance
// is passed on to the obstacles through the contacts (sleepers.go).
package tally

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/contact"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/hold"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/statics"
	"github.com/carom-sim/carom/rigid/internal/store"
	"github.com/carom-sim/carom/rigid/internal/touch"
)

type vec = geom.Vec

// Stage is the tally of one world.
type Stage struct {
	Clock    *clock.Clock
	Bodies   *body.Set
	Pairs    *touch.Pairs
	Joints   *joint.Set
	Contacts *contact.Set
	Hold     *hold.Stage

	On bool
	Sums
	sleepers

	solvedAt []float64    // by body: when in this substep its rows were solved
	planned  []geom.Screw // by side of a constraint: what it is given each second, to the end of this substep
}

// Sums are integrals over time.
type Sums struct {
	Loads  []statics.Wrench // by obstacle, about its position; shorter while the rest have none
	Virial geom.Sym         // of the stress times the volume, with compression positive
	Moment vec              // of the bodies' momentum, over this step so far
}

// Add adds a multiple of other sums.
func (s *Sums) Add(other *Sums, factor float64) {
	for k, load := range other.Loads {
		own := s.Load(int32(k))
		*own = own.AddScaled(load, factor)
	}
	s.Virial, s.Moment = s.Virial.AddScaled(other.Virial, factor), s.Moment.AddScaled(other.Moment, factor)
}

// Load returns the sum of an obstacle.
func (s *Sums) Load(obstacle int32) *statics.Wrench {
	for int(obstacle) >= len(s.Loads) {
		s.Loads = append(s.Loads, statics.Wrench{})
	}
	return &s.Loads[obstacle]
}

// AddVirial books an impulse on a body, from another whose centre is a branch away from it.
func (s *Sums) AddVirial(branch, impulse vec) {
	b, j := branch, impulse
	s.Virial = s.Virial.AddScaled(geom.Sym{
		XX: b.X * j.X, YY: b.Y * j.Y, ZZ: b.Z * j.Z, XY: (b.X*j.Y + b.Y*j.X) / 2, XZ: (b.X*j.Z + b.Z*j.X) / 2, YZ: (b.Y*j.Z + b.Z*j.Y) / 2,
	}, 1)
}

// Exchange books an impulse on side A of a pair, and an angular one.
func (s *Sums) Exchange(p *touch.Pair, t *touch.Touch, impulse, twist vec) {
	if p.Kind == touch.WithBody {
		s.AddVirial(t.ArmB.Sub(t.ArmA).AddScaled(t.Normal, t.Gap), impulse)
		return
	}
	s.AddVirial(t.ArmA.Neg(), impulse)
	load := s.Load(p.Source)
	load.AddAt(impulse.Neg(), t.ArmB)
	load.Angular = load.Angular.Sub(twist)
}

// Impact books the impulse of one.
func (s *Stage) Impact(p touch.Pair, t touch.Touch, impulse vec) { s.Exchange(&p, &t, impulse, vec{}) }

// Open books the flight of every body and the force of every row, as if nothing happened in this substep.
func (s *Stage) Open() {
	b, h := s.Bodies, s.Clock.Length
	store.Resize(&s.solvedAt, int(b.Len()))
	if s.steady != nil && !b.AnyEdited {
		s.Add(s.steady, h)
		return
	}
	s.makeRoom()
	s.owed += h
	for i := range b.Len() {
		s.solvedAt[i] = 0
		switch mass, state := b.Label[i].Mass, b.State(i); {
		case state.Any(body.Asleep):
			s.solvedAt[i] = never
			s.deny(i, statics.Wrench{Linear: b.Gravity.Scale(mass * h)})
		case !state.Any(body.Gone):
			s.addFlight(i, vec{}, 0, 1)
		}
	}
	s.Contacts.Each(func(r *touch.Row) { s.addRow(r, 0, 1) })
	for id := range int32(len(s.Joints.All)) {
		s.plan(id, 0)
	}
}

// never is when the rows of a sleeper were solved.
const never = -1

// addFlight books body i from now on, with a change to its velocity.
func (s *Stage) addFlight(i int32, change vec, now, sign float64) {
	b, left := s.Bodies, s.Clock.Length-now
	velocity, weight := b.Motion[i].Velocity.Sub(b.DriftOf(i)).Add(change).AddScaled(b.AccelOf(i), left/2), sign*b.Label[i].Mass*left
	s.Virial, s.Moment = s.Virial.AddScaled(geom.Outer(velocity), weight), s.Moment.AddScaled(velocity, weight)
}

// Jolt books a change that is about to be made to the velocity of body i, which has been moved to now.
func (s *Stage) Jolt(i int32, change vec, now float64) {
	s.addFlight(i, vec{}, now, -1)
	s.addFlight(i, change, now, 1)
}

// Refund takes back what was booked for the rest of the substep for a group, which is to be solved again.
func (s *Stage) Refund(group []int32, now float64) {
	left := s.Clock.Length - now
	s.addGroup(group, now, -1)
	s.eachTie(group, func(id int32) { s.addTie(id, s.Joints.SidesIn(&s.planned, id), now+left/2, -left) })
}

// Rebook books the rest of the substep for a group that has just been solved again.
func (s *Stage) Rebook(group []int32, now float64) {
	for _, i := range group {
		s.solvedAt[i] = now
	}
	s.addGroup(group, now, 1)
	s.eachTie(group, func(id int32) { s.plan(id, now) })
}

// Jam books the impulses that hold has just found for the rows of a jammed cluster.
func (s *Stage) Jam(rows []*touch.Row, now float64) {
	for k, r := range rows {
		t := s.touchOf(r, now)
		impulse, twist := s.Hold.ImpulseOf(k)
		s.Exchange(&r.Pair, &t, impulse, twist)
	}
}

func (s *Stage) addGroup(group []int32, now, sign float64) {
	for _, i := range group {
		for k, rows := 0, s.Contacts.Of(i); k < len(rows); k++ {
			s.addRow(&rows[k], now, sign)
		}
	}
}

// addRow books a row from now on.
func (s *Stage) addRow(r *touch.Row, now, sign float64) {
	if r.Force == 0 {
		return
	}
	left, solvedAt := s.Clock.Length-now, max(s.solvedAt[r.A], s.solvedAt[max(r.A, r.B)])
	duration := sign * left * r.BorneRatio()
	if solved := s.Clock.Length - solvedAt; solvedAt != never && solved > 0 {
		duration = sign * left * s.Hold.Spread(solved) / solved
	}
	t := s.touchOf(r, now+left/2)
	impulse, twist := r.Friction.AddScaled(r.Normal, r.Force).Scale(duration), r.Torque.Scale(duration)
	s.Exchange(&r.Pair, &t, impulse, twist)
	s.denyBoth(r, &t, impulse, twist)
}

// touchOf returns the arms and the gap of a row at a time in this substep.
func (s *Stage) touchOf(r *touch.Row, time float64) touch.Touch {
	if b := s.Bodies; r.Kind == touch.WithBody && !b.StateOfBoth(r.A, r.B).Any(body.Compound) {
		return touch.Touch{Normal: r.Normal, Gap: r.Gap, ArmA: r.Normal.Scale(-b.Motion[r.A].Radius), ArmB: r.Normal.Scale(b.Motion[r.B].Radius)}
	}
	var e touch.Encounter
	s.Pairs.Observe(&e, &r.Pair, time)
	return e.Touch
}

// EndStep takes the motion of the centre of mass out of the virial, so that a wind is no pressure.
func (s *Stage) EndStep(length float64) {
	var mass float64
	for i := 0; i < len(s.Bodies.Label) && !s.Moment.IsZero(); i++ {
		mass += s.Bodies.Label[i].Mass
	}
	if mass > 0 {
		s.Virial = s.Virial.AddScaled(geom.Outer(s.Moment), -1/(mass*length))
	}
	s.Moment = vec{}
}

// DropObstacle forgets one that is being removed.
func (s *Stage) DropObstacle(k int) {
	if k < len(s.Loads) {
		s.Loads = slices.Delete(s.Loads, k, k+1)
	}
	s.steady = nil
}

// CopyFrom makes s a copy of from.
func (s *Stage) CopyFrom(from *Stage) {
	s.On, s.Virial, s.Moment, s.owed, s.steady = from.On, from.Virial, from.Moment, from.owed, from.steady
	store.CopyInto(&s.Loads, from.Loads)
	store.CopyInto(&s.denied, from.denied)
	store.CopyInto(&s.momenta, from.momenta)
	store.CopyInto(&s.solvedAt, from.solvedAt)
}

// Bytes returns about how much memory a copy takes.
func (s *Stage) Bytes() int {
	return store.Bytes(s.Loads) + store.Bytes(s.denied) + store.Bytes(s.momenta) + store.Bytes(s.solvedAt)
}

package hold

import (
	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/joint"
	"github.com/carom-sim/carom/rigid/internal/ledger"
)

// impactTime is that over which an impact's impulse counts against a joint's break force, in seconds.
const impactTime = 1e-3

// stateOf returns the facts that hold for any of a constraint's bodies.
func (s *Stage) stateOf(id int32) (facts body.State) {
	for _, side := range s.Joints.Sides(id) {
		if side.Body >= 0 {
			facts |= s.Bodies.State(side.Body)
		}
	}
	return facts
}

// isJerked reports whether something sudden has left a constraint's locks with a speed to take up.
func (s *Stage) isJerked(id int32) bool {
	return s.Bodies.AnyEdited || s.stateOf(id).Any(body.Hit|body.Jammed)
}

// workOf returns what a tie's impulses do at the speeds of the start and of the end. A lock that nothing
// has jerked should lose nothing, and leaves any loss to be seen as error.
func (s *islandSolver) workOf(t *placedTie) (first, last ledger.Work) {
	for k := t.axes.First; k < t.axes.End; k++ {
		a, its := &s.system.Axes[k], &s.aims[k]
		role := s.first.List[k].Role
		if a.Impulse == 0 || role == joint.Lock && !t.jerked && its.carried == 0 && !s.soft {
			continue
		}
		end := s.system.AxisSpeed(a) + a.Give*a.Impulse + its.offset
		before, after := a.Impulse*its.start, a.Impulse*end
		first.Supplied, last.Supplied = first.Supplied-a.Impulse*its.carried, last.Supplied-a.Impulse*its.carried
		first.Impacts, last.Impacts = first.Impacts-a.Impulse*its.yielding[0], last.Impacts-a.Impulse*its.yielding[1]
		t.book(&first, role, before)
		t.book(&last, role, after)
	}
	return first, last
}

// book enters the work of one of a tie's axes. A stop that was opening may give back some of what another takes.
func (t *placedTie) book(into *ledger.Work, role joint.Role, work float64) {
	switch {
	case role == joint.Drive:
		into.Supplied += work
	case role == joint.Friction:
		into.Friction -= work
	case role == joint.Stop || t.jerked:
		into.Impacts -= work
	}
}

// keepTies stores the result of a solve with some geometry.
func (s *islandSolver) keepTies(e *joint.Equations) {
	for n := range s.placedTies {
		t := &s.placedTies[n]
		t.first, t.last = s.workOf(t)
		t.duty.Leads = false
		for k := t.axes.First; k < t.axes.End; k++ {
			a, its := &s.system.Axes[k], &s.aims[k]
			its.met = a.Meets() || e.List[k].Role == joint.Lock
			if !its.met {
				its.end = s.system.AxisSpeed(a) + its.offset
			}
		}
	}
	s.keepPulls(e, -2)
	s.system.ShareLoads()
	scale := s.perImpulse()
	for n := range s.placedTies {
		t := &s.placedTies[n]
		for k := t.axes.First; k < t.axes.End; k++ {
			t.duty.Forces[e.List[k].Slot] = s.system.Axes[k].Impulse * scale
		}
	}
	s.keepTieLoads(e, -2)
}

// loadOf sums the impulses of a tie's axes.
func (s *islandSolver) loadOf(t *placedTie, e *joint.Equations) (load joint.Load) {
	s.addLoad(&load, t, e)
	return load
}

// addLoad is loadOf for hot loops.
func (s *islandSolver) addLoad(into *joint.Load, t *placedTie, e *joint.Equations) {
	for k := t.axes.First; k < t.axes.End; k++ {
		into.Add(&e.List[k].Load, s.system.Axes[k].Impulse)
	}
}

// keepTieLoads adds the impulses of the axes to their ties' means, and passes leads on to keepGiven.
func (s *islandSolver) keepTieLoads(e *joint.Equations, leads float64) {
	s.keepGiven(e, leads)
	weight, perSecond := s.tieWeight(), 1/s.dt
	for n := range s.placedTies {
		t := &s.placedTies[n]
		var load joint.Load
		s.addLoad(&load, t, e)
		t.duty.Mean.Add(&load, weight)
		t.duty.Planned.Add(&load, perSecond)
	}
}

// keepPulls adds the impulses of the axes, with some times their leads, to what their bodies bear.
func (s *islandSolver) keepPulls(e *joint.Equations, leads float64) {
	for n := range s.placedTies {
		t := &s.placedTies[n]
		for k := t.axes.First; k < t.axes.End; k++ {
			impulse, terms := s.system.Axes[k].Impulse+leads*s.aims[k].lead, t.termsOf(e, k)
			for place := 0; impulse != 0 && place < len(t.slots); place++ {
				s.members[t.slots[place]].pull(t.bears, t.family, terms[place].Linear().Scale(impulse))
			}
		}
	}
}

func (m *member) pull(bears body.State, family joint.Family, impulse vec) {
	sum := &m.pulled.Joints
	if family == joint.OfLink {
		sum = &m.pulled.Links
	}
	m.bears, *sum = m.bears|bears, sum.Add(impulse)
}

// breakOverloaded breaks the joint that is furthest past its break force, if any is, for impulses that
// act over a time.
func (s *islandSolver) breakOverloaded(e *joint.Equations, time float64) (broke bool) {
	var worst *joint.Joint
	most := 1.0
	for n := range s.placedTies {
		j := s.Joints.JointOf(s.placedTies[n].id)
		if j == nil || j.BreakForce == 0 {
			continue
		}
		force := s.loadOf(&s.placedTies[n], e).Force.Scale(1 / time)
		if j.Kind == joint.Slider && s.now == 0 {
			now := s.Joints.JointNow(j)
			force = force.AddScaled(now.AxisB, j.Spring.Effort(&now))
		}
		if share := force.Len() / j.BreakForce; share > most {
			worst, most = j, share
		}
	}
	if worst != nil {
		worst.Broken = true
	}
	return worst != nil
}

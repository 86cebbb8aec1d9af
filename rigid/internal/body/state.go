package body

import (
	"fmt"
	"unsafe"
)

// State is a set of facts about a body. docs/code.md has a table of what sets and clears each.
type State uint32

const (
	Gone   State = 1 << iota // removed; its place is reclaimed later
	Edited                   // added or changed by hand since the last substep

	Compound // it has parts
	Solid    // one of them is no sphere
	Uneven   // its inertia differs between axes
	Anchored // a spring or link is tied off centre, or it has a joint
	Spinning // it may have angular momentum
	Sprung   // a spring is tied to it
	Linked   // a rod, a rope or a joint is tied to it
	Forced   // more than uniform gravity acts on it, or its integrator is not exact for that

	NearObstacle
	NearDriven
	NearZone

	Touching  // it is in a row of the solver
	Held      // a row bears a load
	Coupled   // a row with another body bears a load
	OnSleeper // a row joins it to a sleeping body
	Grouped   // its island is solved again after an impact
	Steered   // it follows its Path, and not the parabola of gravity
	Straight  // it is loaded in a crowd, and flies with no acceleration
	Drifting  // its velocity includes a drift
	Plotted   // it turns to the end that its Plot gives
	Calm      // straight, and too slow to have an impact with another such body
	Asleep
	Resting // asleep on its own, exactly at rest

	Hit        // an impact has outdated its rows with bodies
	OffSupport // an impact has outdated its rows with obstacles
	Jammed     // it has spent its budget of impacts
	Stale      // its next event must be found again
)

const (
	Oriented = Compound | Uneven | Anchored // its orientation matters to the physics

	// An awake body with none of these keeps its parabola, and its prediction, from step to step.
	Unsteady = Forced | Touching | Steered | Jammed | Compound

	// Two bodies with none of these meet at the root of the quadratic, with no threshold.
	Irregular = Unsteady | Held | Asleep | Gone

	// Only a pair in which one has any of these can be in lasting contact.
	Watched = Edited | Forced | Touching | Held | Jammed
)

// Any reports whether s has one or more of these facts.
func (s State) Any(facts State) bool { return s&facts != 0 }

// All reports whether s has every one of these facts.
func (s State) All(facts State) bool { return s&facts == facts }

// Steady reports whether a body's path holds beyond this substep.
func (s State) Steady() bool { return s&Unsteady == 0 || s&Asleep != 0 }

// State returns the state of body i.
func (b *Set) State(i int32) State { return b.states[i] }

// Is reports whether body i has one or more of these facts.
func (b *Set) Is(i int32, facts State) bool { return b.states[i]&facts != 0 }

// InCrowd reports whether body i bore a load in a crowd when it was last solved, and may have slept since.
func (b *Set) InCrowd(i int32) bool {
	return b.states[i]&Straight != 0 || b.states[i]&(Asleep|Resting) == Asleep
}

// Buried reports whether nothing is left of body i. One that has only just gone still flies to the
// end of its substep.
func (b *Set) Buried(i int32) bool { return b.states[i] == Gone }

// StateOfBoth returns the facts that hold for i or for j. j may be −1 for the fixed world.
func (b *Set) StateOfBoth(i, j int32) State {
	if j < 0 {
		return b.states[i]
	}
	return b.states[i] | b.states[j]
}

// States is a view of all the states that cannot change them, for loops that read many.
type States struct{ all []State }

// States returns such a view. It is valid until a body is added.
func (b *Set) States() States { return States{b.states} }

// Of returns the state of body i.
func (s States) Of(i int32) State { return s.all[i] }

// Address returns where the first state is, for kernels and for prefetching.
func (s States) Address() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(s.all)) }

// implied lists the facts that are legal only with one of some others.
var implied = [...]struct {
	fact, needs State
	fault       string
}{
	{Anchored, Sprung | Linked, "anchored, but tied to nothing"},
	{NearDriven, NearObstacle, "near a driven obstacle, but near no obstacle"},
	{Held, Touching, "held, but in no row"},
	{Coupled, Held, "coupled, but not held"},
	{Drifting, Steered, "drifting, but not steered"},
	{Plotted, Steered, "plotted, but not steered"},
	{Resting, Asleep, "resting, but awake"},
	{Asleep, Held, "asleep, but held by nothing"},
}

// Check returns the first breach of what the stages assume of the bodies.
func (b *Set) Check() error {
	count := 0
	for i, s := range b.states {
		if b.Label[i].ID == 0 {
			continue
		}
		count++
		if at, found := b.IndexOf(b.Label[i].ID); !found || int(at) != i {
			return fmt.Errorf("the roster does not lead to body %d", i)
		}
		for _, rule := range implied {
			if s.Any(rule.fact) && !s.Any(rule.needs) {
				return fmt.Errorf("body %d is %s", i, rule.fault)
			}
		}
		if s.Any(Asleep) && (s.Any(Forced|Linked|Steered) || !b.Motion[i].Velocity.IsZero()) {
			return fmt.Errorf("body %d is asleep, but moves or is forced", i)
		}
		if !s.Any(Spinning|Forced) && !b.Spin[i].Momentum.IsZero() {
			return fmt.Errorf("body %d has angular momentum, but is not spinning", i)
		}
	}
	if count != b.Count {
		return fmt.Errorf("there are %d bodies, but their count is %d", count, b.Count)
	}
	return nil
}

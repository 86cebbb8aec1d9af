package rigid

import (
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/lists"
)

type (
	vec  = geom.Vec
	quat = geom.Quat
)

// bodyArrays hold the bodies, split by which stage reads what. A body's index changes when the
// arrays are put in order; the roster finds it from its handle.
//
// Times here count from the start of the current substep. Between substeps they are all 0.
type bodyArrays struct {
	flags     []flag
	motion    []motion
	spin      []spin
	inertial  []inertial
	path      []path
	home      []home
	due       []float64 // the time of each body's next event
	event     []event
	version   []uint32 // rises whenever its path changes, which cancels others' events with it
	label     []label
	owned     []span // of its contacts, in its chunk
	neighbors lists.Lists[int32]
	features  lists.Lists[feature]
}

// motion is a body's centre of mass at one time. It fills one cache line.
type motion struct {
	position vec
	velocity vec // its momentum per unit mass, plus any drift
	time     float64
	radius   float64 // holds every part
}

// spin is a body's rotation at one time.
type spin struct {
	orientation quat
	momentum    vec
	time        float64
}

// inertial is what an impact needs to know of a body.
type inertial struct {
	invMass    float64
	invInertia float64 // for an uneven body, the largest eigenvalue of the inverse tensor
	load       float64 // if held: the largest force from another body, times h/m
	material   int32
	budget
	pressure float32 // if held: the sum of the normal forces on it
	quiet    uint8   // substeps for which it has been slow enough to sleep
}

// path is how a steered body flies in this substep.
type path struct {
	accel     vec
	grip      vec // the torque of its contacts
	drift     vec // repairs overlap, and carries no momentum
	driftSpin vec

	// If held: the acceleration and the torque that its contacts gave, as a guess for the next substep.
	support, supportTorque vec
}

// label is what the step seldom reads.
type label struct {
	name string
	tag  any
	form *form // nil for a solid sphere with no force of its own
	mass float64
	id   handle
}

type span struct{ first, end int32 }

type flag uint32

const (
	gone  flag = 1 << iota // removed; its place is reclaimed later
	fresh                  // added or edited since the last substep

	compound
	uneven   // its inertia differs between axes
	anchored // a spring or link is tied off centre
	spinning // it may have angular momentum
	sprung   // a spring is tied to it
	linked   // a rod or rope is tied to it
	forced   // more than uniform gravity acts on it, or its integrator is not exact for that

	nearObstacle
	nearDriven
	nearZone

	touching  // it is in a row of the solver
	held      // a row bears a load
	coupled   // a row with another body bears a load
	onSleeper // a row joins it to a sleeping body
	grouped   // its island is solved again after an impact
	steered   // it follows its path, and not the parabola of gravity
	straight  // it is loaded in a crowd, and flies with no acceleration
	drifting  // its velocity includes a drift
	calm      // straight, and too slow to have an impact with another such body
	asleep    //
	resting   // asleep on its own, exactly at rest

	hit        // an impact has outdated its rows with bodies
	offSupport // an impact has outdated its rows with obstacles
	jammed     // it has spent its budget of impacts
	stale      // its next event must be found again
)

const (
	oriented = compound | uneven | anchored // its orientation matters to the physics

	// An awake body with none of these keeps its parabola, and its prediction, from step to step.
	unsteady = forced | touching | steered | jammed | compound

	// Two bodies with none of these meet at the root of the quadratic, with no threshold.
	irregular = unsteady | held | asleep | gone

	// Only a pair in which one has any of these can be in lasting contact.
	watched = fresh | forced | touching | held | jammed
)

// steady reports whether a body's path holds beyond this substep.
func (f flag) steady() bool { return f&unsteady == 0 || f&asleep != 0 }

// extend adds a blank body, and returns its index.
func (b *bodyArrays) extend() int32 {
	b.flags, b.motion, b.spin = append(b.flags, 0), append(b.motion, motion{}), append(b.spin, spin{})
	b.inertial, b.path, b.home = append(b.inertial, inertial{}), append(b.path, path{}), append(b.home, home{})
	b.due, b.event, b.version = append(b.due, never), append(b.event, event{}), append(b.version, 0)
	b.label, b.owned = append(b.label, label{}), append(b.owned, span{})
	b.neighbors.Extend()
	b.features.Extend()
	return int32(len(b.flags) - 1)
}

// invalidate notes that a body's path has changed outside its flight.
func (b *bodyArrays) invalidate(i int32) {
	b.flags[i] |= stale
	b.version[i]++
}

// Package body holds the bodies: their motion, their inertia, the paths that they fly in a substep,
// and their states. It is the data that the stages work on, and reads nothing of theirs.
//
// Each array says which stages write it. A [State] changes only through the transitions in
// transitions.go. A body's index changes when the arrays are put in order, and the roster finds it
// from its handle. Times count from the start of the substep, and between substeps they are all 0.
package body

import (
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/store"
)

type (
	vec  = geom.Vec
	quat = geom.Quat
)

// Set is all the bodies of a world, in arrays that are split by which stage reads what.
type Set struct {
	Census
	Motion   []Motion   // written by flight, and by hold and force where they change a velocity at once
	Spin     []Spin     // likewise
	Path     []Path     // written by force and hold
	Inertial []Inertial // written by edits, but for the loads, which hold writes
	Label    []Label    // written by edits
	Version  []uint32   // rises whenever a path changes, which cancels others' events with it
	Torque   []vec      // of the forces on a forced body in this substep; written by force, and not cloned

	Roster store.Table[int32] // each body's index, or −1 once it is removed

	states []State
	plots  []Plot // written by hold
}

// Census is what holds for the bodies as a whole.
type Census struct {
	Gravity     vec
	GravitySize float64
	MaxThreads  int // 0 for one to each core

	Cell      geom.Cell
	Clearance float64 // in a cell: within this of a body's centre, it meets only the nearest image of each thing

	Count     int     // of bodies that are not gone
	RadiusSum float64 // over those

	AnySolid   bool // some body has been one
	AnyWatched bool // some body may be in lasting contact with another
	AnyEdited  bool // before this substep
	AllAsleep  bool
	AnyAsleep  bool
	AnyResting bool
}

// Motion is a body's centre of mass at one time. It fills one cache line, and the AVX2 kernel of
// flight's sieve relies on its layout.
type Motion struct {
	Position vec
	Velocity vec // its momentum per unit mass, plus any drift
	Time     float64
	Radius   float64 // holds every part
}

// Spin is a body's rotation at one time.
type Spin struct {
	Orientation quat
	Momentum    vec
	Time        float64
}

// Inertial is what an impact needs to know of a body.
type Inertial struct {
	InvMass    float64
	InvInertia float64 // for an uneven body, the largest eigenvalue of the inverse tensor
	Load       float64 // if held: the largest force from another body, times h/m
	Material   int32
	NormalSum  float32 // if held: the sum of the normal forces on it
}

// Path is how a steered body flies in this substep.
type Path struct {
	Accel         vec
	ContactTorque vec
	Drift         vec // repairs overlap, and carries no momentum
	DriftSpin     vec

	// If held: the acceleration and the torque that its contacts gave, as a guess for the next substep.
	// They are as they would be with no stiff drag, whose share depends on the length of the substep.
	Support, SupportTorque vec
}

// Plot is how a tied body turns in this substep, beyond what its Path says.
type Plot struct {
	Lead  vec  // a torque that is given early, and taken back half way
	End   quat // where that leads
	Until float64
}

// Label is what the step seldom reads.
type Label struct {
	Name string
	Tag  any
	Form *Form // nil for a solid sphere with no force of its own
	Mass float64
	ID   store.Handle
}

// Len returns the length of the arrays, which hold bodies that are gone too.
func (b *Set) Len() int32 { return int32(len(b.states)) }

// Add appends a blank body, and returns its index.
func (b *Set) Add() int32 {
	i := b.Len()
	b.states, b.Motion, b.Spin = append(b.states, 0), append(b.Motion, Motion{}), append(b.Spin, Spin{})
	b.Inertial, b.Path, b.Version = append(b.Inertial, Inertial{}), append(b.Path, Path{}), append(b.Version, 0)
	b.Label = append(b.Label, Label{ID: b.Roster.Add(i)})
	b.Count++
	return i
}

// Reserve makes room for n more bodies.
func (b *Set) Reserve(n int) {
	store.Reserve(&b.states, n)
	store.Reserve(&b.Motion, n)
	store.Reserve(&b.Spin, n)
	store.Reserve(&b.Inertial, n)
	store.Reserve(&b.Path, n)
	store.Reserve(&b.Version, n)
	store.Reserve(&b.Label, n)
	store.Reserve(&b.Roster.Items, n)
	store.Reserve(&b.Roster.Handles, n)
}

// IndexOf finds a body by its handle.
func (b *Set) IndexOf(id store.Handle) (i int32, found bool) {
	k, found := b.Roster.Find(id)
	if !found || b.Roster.Items[k] < 0 {
		return 0, false
	}
	return b.Roster.Items[k], true
}

// SetGravity sets the uniform acceleration.
func (b *Set) SetGravity(g vec) { b.Gravity, b.GravitySize = g, g.Len() }

// CopyFrom makes b a copy of from.
func (b *Set) CopyFrom(from *Set) {
	b.Census = from.Census
	store.CopyInto(&b.states, from.states)
	store.CopyInto(&b.Motion, from.Motion)
	store.CopyInto(&b.Spin, from.Spin)
	store.CopyInto(&b.Inertial, from.Inertial)
	store.CopyInto(&b.Path, from.Path)
	store.CopyInto(&b.Version, from.Version)
	store.CopyInto(&b.Label, from.Label)
	b.Roster.CopyFrom(&from.Roster)
}

// Bytes returns about how much memory a copy takes.
func (b *Set) Bytes() int {
	return store.Bytes(b.states) + store.Bytes(b.Motion) + store.Bytes(b.Spin) + store.Bytes(b.Inertial) +
		store.Bytes(b.Path) + store.Bytes(b.Version) + store.Bytes(b.Label) + b.Roster.Bytes()
}

package rigid

import (
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"
)

// Region is a fixed volume of space.
type Region struct {
	Shape       Shape // a Box, a Sphere or a Cylinder; Hollow and InnerRadius are ignored
	Position    mgl64.Vec3
	Orientation mgl64.Quat // zero means not turned
}

// ZoneDef describes a region that counts the bodies whose centres enter it, however fast.
type ZoneDef struct {
	Name   string
	Tag    any
	Region Region
	Remove bool // take them out of the world, with their springs and links
}

// Zone is a copy of a zone's counts at one moment.
type Zone struct {
	ID      ZoneID
	Def     ZoneDef
	Inside  int     // bodies in it now
	Entered int     // times a body came in; one placed inside counts
	Mass    float64 // of the bodies in it now, and of those that it removed
}

// EmitterDef describes a source of bodies, which appear at random in Region where there is room.
type EmitterDef struct {
	Name   string
	Tag    any
	Region Region
	Rate   float64 // bodies a second
	Count  int     // in all; 0 for no limit
	Period

	// Body returns the index'th body, from 0; the emitter chooses its Position. Clones share the
	// function, so it must take its randomness from random and keep no state.
	Body func(index int, random *rand.Rand) BodyDef
}

// Emitter is a copy of an emitter's state at one moment.
type Emitter struct {
	ID      EmitterID
	Def     EmitterDef
	Emitted int
}

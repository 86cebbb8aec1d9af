// Package rigid simulates spheres, and bodies made of spheres, in three dimensions.
//
// Every impact is found at its exact time and resolved in time order, so nothing tunnels and
// elastic scenes keep their energy to rounding. In the same step a solver holds lasting contacts,
// rods and ropes, so balls also rest, roll and pile up. docs/physics.md describes the model.
//
// Make a [World] with [NewWorld], add to it from definition structs such as [BodyDef] and
// [ObstacleDef], move it on with [World.Step] or [World.RunTo], and read it with [World.Body] and
// [World.Totals]. Units are whatever the caller uses throughout; the defaults are SI, with Y up.
//
// The same calls give the same bits on one platform, for any number of threads. A World is not
// safe for concurrent use; give each goroutine a [World.Clone].
package rigid

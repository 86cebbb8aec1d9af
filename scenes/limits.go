package scenes

import "fmt"

// Limits on what a scene may ask for. Past them it is refused quickly; below them, loading takes
// time in line with its size. docs/scenes.md lists them, with those of the parsers.
const (
	maxFileSize = 512 << 20  // bytes of a scene, a mesh or a data file
	maxBodies   = 5_000_000  // at the start, counting each sphere of a compound
	maxRepeats  = 1_000_000  // items that all the for keys of a scene make
	maxDecoded  = 60_000_000 // values, once loops and aliases are written out
	maxParts    = 10_000     // spheres in one compound
)

const tooManyBodies = "this makes more than %d bodies, or spheres of compounds, which is the limit"

func (b *Body) sphereCount() int { return max(len(b.Spheres), 1) }

var errTooLarge = fmt.Errorf("it is larger than %d MB, which is the limit", maxFileSize>>20)

package scenes

// Limits on what a scene may ask for. Past them it is refused quickly; below them, loading takes
// time in line with its size. docs/scenes.md lists them, with those of the internal packages.
const (
	maxBodies = 5_000_000 // at the start, counting each sphere of a compound
	maxParts  = 10_000    // spheres in one compound
)

const tooManyBodies = "this makes more than %d bodies, or spheres of compounds, which is the limit"

func (b *Body) sphereCount() int { return max(len(b.Spheres), 1) }

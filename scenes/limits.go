package scenes

// Limits on what a scene may ask for. Past them it is refused quickly; below them, loading takes
// time in line with its size. docs/scenes.md lists them, with those of the internal packages.
const (
	maxBodies = 5_000_000 // at the start, counting each part of a compound
	maxParts  = 10_000    // in one compound
)

const tooManyBodies = "this makes more than %d bodies, or parts of compounds, which is the limit"

// partCount counts the pieces of a file too, once it has been read.
func (b *Body) partCount() int {
	count := len(b.Spheres) + len(b.Parts)
	for i := range b.Parts {
		if made := b.Parts[i].hulls; made != nil {
			count += len(made.shapes) - 1
		}
	}
	return max(count, 1)
}

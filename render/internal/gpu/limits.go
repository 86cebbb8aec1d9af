//go:build cgo

package gpu

import "github.com/go-gl/gl/v4.1-core/gl"

// NeighborVaryings is how many vectors pass between the stages of the sphere shader with
// WithNeighbors, counting the position. Every other variant of every pass fits any driver.
const NeighborVaryings = 25

// Limits are those of the driver's that a picture can reach.
type Limits struct {
	Side      int // of a picture, in pixels
	ListItems int // in a texture made by LoadList
	Varyings  int // vectors that pass from the vertex stage to the fragment stage
}

// AskLimits returns the limits of the current context.
func AskLimits() Limits {
	ask := func(name uint32) int {
		var value int32
		gl.GetIntegerv(name, &value)
		return int(value)
	}
	return Limits{
		Side:      min(ask(gl.MAX_TEXTURE_SIZE), ask(gl.MAX_RENDERBUFFER_SIZE)),
		ListItems: ask(gl.MAX_TEXTURE_BUFFER_SIZE),
		Varyings:  min(ask(gl.MAX_VERTEX_OUTPUT_COMPONENTS), ask(gl.MAX_FRAGMENT_INPUT_COMPONENTS)) / 4,
	}
}

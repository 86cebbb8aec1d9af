package render

// Quality trades looks for speed.
type Quality uint8

// The qualities, best first.
const (
	High   Quality = iota // everything
	Medium                // bodies neither shade nor mirror their neighbours; solids have hard edges
	Low                   // no shadows, markings or smooth edges: for hundreds of thousands of spheres
)

// String returns "high", "medium" or "low".
func (q Quality) String() string { return [...]string{"high", "medium", "low"}[min(q, Low)] }

// Options say how to draw a frame.
type Options struct {
	Width, Height int // in pixels
	Quality       Quality
	// Samples is the number of sub-frames that are averaged, each with the sun, the pixel and the
	// lens a little moved. Zero means 1.
	Samples int
	// Transparent leaves out the background, and of the ground keeps only the shadows on it.
	Transparent bool
	// Scale is the number of pixels in a point, the unit of text and lines. Zero chooses it so
	// that a picture looks alike at every size.
	Scale float64
}

package render

import (
	"image/color"
	"slices"

	"github.com/carom-sim/carom/render/internal/canvas"
	"github.com/go-gl/mathgl/mgl64"
)

// Overlay is what lies flat on the picture. Empty parts are not drawn.
type Overlay struct {
	Title  string // top left
	Clock  string // top right
	Keys   []Key  // bottom left
	Legend Legend // bottom left
	Plots  []Plot // on the right, or along the bottom in portrait
	// Scale numbers the lines of the grid, and draws a bar of known length at the camera's target.
	// A view along an axis with no perspective is ruled like graph paper.
	Scale bool
}

// Key names a colour.
type Key struct {
	Name  string
	Color color.NRGBA
}

// Legend explains colours that stand for numbers.
type Legend struct {
	Title     string
	Low, High float64
	Colors    []color.NRGBA // evenly spaced from Low to High
}

// Plot is a chart of lines, or of bars.
type Plot struct {
	Title       string
	Left, Right float64 // the range of x; if equal, that of the data
	Low, High   float64 // a range that y covers at least, to hold its axis steady; if equal, none
	XUnit       string
	Series      []Series
	Bars        bool     // the points of the first series are bars, evenly spaced
	BarNames    []string // shown under the bars, where there is room
}

// Series is one line of a plot.
type Series struct {
	Key
	Points []mgl64.Vec2
}

// SystemFonts returns the font files in which a letter is looked for if the built-in typeface, which
// has Latin, Greek and Cyrillic, lacks it. Any of them may be missing.
func SystemFonts() []string { return slices.Clone(canvas.SystemFonts) }

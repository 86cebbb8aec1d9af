package render

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"
)

// Frame is everything in one picture. Its zero orientations mean not turned.
type Frame struct {
	Camera Camera
	Studio Studio

	Spheres    []Sphere
	Planes     []Plane
	Solids     []Solid
	Connectors []Connector

	Lines  []Line
	Arrows []Arrow
	Marks  []Mark
	Labels []Label

	Overlay Overlay
}

// Reset empties the frame and keeps its memory, so that filling it again allocates nothing.
func (f *Frame) Reset() {
	*f = Frame{
		Spheres: f.Spheres[:0], Planes: f.Planes[:0], Solids: f.Solids[:0],
		Connectors: f.Connectors[:0], Lines: f.Lines[:0], Arrows: f.Arrows[:0], Marks: f.Marks[:0],
		Labels: f.Labels[:0],
	}
}

// Studio is the setting in which things stand.
type Studio struct {
	// Background is shown exactly as given, but for its alpha. Reflections and text adapt to how
	// dark it is.
	Background color.NRGBA
	// Facing turns the lights about Y, in radians. At zero they suit a camera that looks along −Z.
	Facing float64
	// Grain is the length that the patterns of wood and felt are in proportion to: the radius of
	// a typical ball. Zero means 0.05.
	Grain float64
	// The ground is the flat surface, of a plane or a solid, that gets the softest shadows and
	// shows in reflections. With a zero normal it is the plane that faces most nearly up, if any.
	GroundPoint, GroundNormal mgl64.Vec3
	// GroundColor is the ground's colour in reflections, when GroundNormal is given.
	GroundColor color.NRGBA
}

// Finish is the way a surface takes the light.
type Finish uint8

// The finishes.
const (
	Gloss  Finish = iota // polished plastic
	Matte                // chalk or plaster
	Metal                // polished steel, tinted by the colour
	Rubber               // dull, with a broad highlight
	Wood                 // varnished, with a grain
	Glass                // clear, tinted by the colour
	Ice                  // frosted
	Felt                 // cloth with a nap
	Glow                 // shines like a star, with a halo
)

// Look is the appearance of a surface.
type Look struct {
	Color    color.NRGBA // alpha is ignored
	Finish   Finish
	Selected bool // drawn with a highlight
}

// Marking is the pattern on a body that shows its spin.
type Marking uint8

// The markings. See also [Numbered].
const (
	Banded   Marking = iota // a band and two dots, which fade on a sphere that looks small
	Unmarked                // plain
	Spotted                 // the red spots of a cue ball
	firstNumber
)

// MaxNumber is the highest number that a pool ball can show.
const MaxNumber = 99

// Numbered returns the marking of pool ball n: solid up to 8, striped from 9. Ball 0 is the cue
// ball, and one above [MaxNumber] is banded.
func Numbered(n int) Marking {
	if n < 0 || n > MaxNumber {
		return Banded
	}
	return Spotted + Marking(n)
}

// Sphere is a ball. However far away, it is drawn at least as a dot.
type Sphere struct {
	Center      mgl64.Vec3
	Radius      float64
	Orientation mgl64.Quat
	Look
	Marking Marking
	// Overlaps says that it may pass through other things, as the parts of a compound do. A frame
	// with any such sphere is slower to draw.
	Overlaps bool
}

// Plane is an endless surface, which fades with distance. A wall seen from behind is not drawn.
type Plane struct {
	Point, Normal mgl64.Vec3
	// Orientation turns its grid and grain about Point, to show a plane that spins.
	Orientation mgl64.Quat
	Look
	Style   Style
	Opacity float64 // of a Clear or Liquid one; zero means the style's own
	Grid    float64 // the distance between the lines ruled on it; zero means none
}

// Style is the way a plane or a solid is drawn.
type Style uint8

// The styles.
const (
	Opaque    Style = iota
	Container       // a solid whose near walls are clear, so that its inside shows
	Clear           // like glass, with edges that show its form
	Liquid          // water: a plane is its surface, and a solid is a body of it
	Ghost           // a faint volume, such as a zone; of a plane, only its grid and the shadows on it
)

// Solid is a shape placed in the world.
type Solid struct {
	Shape       Shape
	Position    mgl64.Vec3
	Orientation mgl64.Quat
	Look
	Style   Style
	Opacity float64 // of what is see-through; zero means the style's own
	Striped bool    // has sectors about its Y axis, to show that it turns

	// Body says that it is a thing that moves, and not scenery. It then darkens what it comes close
	// to, and shows its Marking. The flat faces of a mesh get a bevel.
	Body bool
	// Marking is Banded for a stripe on a round body, or Spotted for a die's pips on a box.
	Marking Marking
	// Cut chooses the part of the timber that a wooden body is from, so that no two look alike.
	Cut uint8
}

// ConnectorKind says what a connector looks like.
type ConnectorKind uint8

// The kinds of connector.
const (
	Rod  ConnectorKind = iota // straight
	Rope                      // sags if longer than the distance between its ends
	Coil                      // a spring, whose number of turns follows from its Length
)

// Connector is a rod, a rope or a spring.
type Connector struct {
	Kind     ConnectorKind
	From, To mgl64.Vec3
	Length   float64 // at rest
	Radius   float64 // of the rod, the rope or the whole coil
	Look
}

// Line is a straight stroke that things in front of it hide. A trail is a row of them.
type Line struct {
	From, To mgl64.Vec3
	Color    color.NRGBA
	Width    float32 // in points; see [Options.Scale]
	OnTop    bool    // nothing hides it
}

// Arrow shows a vector. It is drawn over everything.
type Arrow struct {
	From, To mgl64.Vec3
	Color    color.NRGBA
}

// MarkKind says what a mark looks like.
type MarkKind uint8

// The kinds of mark.
const (
	Dot          MarkKind = iota // a small disc
	Ring                         // a circle, of the mark's Radius if that is large enough to see
	CenterOfMass                 // the quartered disc of engineering drawings
)

// Mark is a symbol at a point. It is drawn over everything.
type Mark struct {
	Kind     MarkKind
	Position mgl64.Vec3
	Radius   float64 // in the world, for a Ring
	Color    color.NRGBA
}

// Label is a line of text above a point, or beside it if there is more room. One that would cover
// the overlay or an earlier label wherever it went is left out.
type Label struct {
	Text     string
	Position mgl64.Vec3
	Radius   float64 // of a sphere about Position, which the text clears
}

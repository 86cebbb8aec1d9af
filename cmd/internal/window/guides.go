package window

import (
	"image/color"

	"github.com/carom-sim/carom/cmd/internal/sandbox"
	"github.com/carom-sim/carom/render"
)

// One orange shows on the light studio, the dark one and green felt.
var (
	guideColor = color.NRGBA{R: 255, G: 140, B: 26, A: 255}
	faintColor = color.NRGBA{R: 255, G: 140, B: 26, A: 130}
)

const (
	guideWidth = 2.5 // points
	coilRadius = 5   // points
)

// addGuides draws what the tool in hand is doing.
func addGuides(f *render.Frame, g sandbox.Guides) {
	for _, line := range g.Lines {
		stroke := render.Line{From: line.From, To: line.To, Color: guideColor, Width: guideWidth, OnTop: true}
		if line.Faint {
			stroke.Color, stroke.Width = faintColor, 0.7*guideWidth
		}
		f.Lines = append(f.Lines, stroke)
	}
	for _, arrow := range g.Arrows {
		paint := guideColor
		if arrow.Faint {
			paint = faintColor
		}
		f.Arrows = append(f.Arrows, render.Arrow{From: arrow.From, To: arrow.To, Color: paint})
	}
	for _, ring := range g.Rings {
		f.Marks = append(f.Marks, render.Mark{Kind: render.Ring, Position: ring.Center, Radius: ring.Radius, Color: guideColor})
	}
	for _, ball := range g.Balls {
		look := render.Look{Color: color.NRGBA(ball.Color), Finish: render.Ice}
		f.Spheres = append(f.Spheres, render.Sphere{Center: ball.Center, Radius: ball.Radius, Look: look, Marking: render.Unmarked, Overlaps: true})
	}
	for _, dot := range g.Dots {
		f.Marks = append(f.Marks, render.Mark{Kind: render.Dot, Position: dot, Color: guideColor})
	}
	if g.Caption != "" {
		// First, since a label gives way to those before it.
		f.Labels = append([]render.Label{{Text: g.Caption, Position: g.At}}, f.Labels...)
	}
}

// addGrip draws the spring on which the hand pulls a body.
func (w *Window) addGrip(f *render.Frame) {
	body, hand, holding := w.Sandbox.Grip()
	if !holding {
		return
	}
	radius := coilRadius * w.PointSize() * f.Camera.PixelSize(hand, w.Viewport())
	const slenderness = 16 // a coil's length over its radius, which sets its number of turns
	f.Connectors = append(f.Connectors, render.Connector{
		Kind: render.Coil, From: body, To: hand, Length: slenderness * radius, Radius: radius, Look: render.Look{Color: guideColor},
	})
	f.Marks = append(f.Marks, render.Mark{Kind: render.Dot, Position: hand, Color: guideColor})
}

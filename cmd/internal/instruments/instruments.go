// Package instruments reads a scene's rulers, protractors, photogates and stopwatches from a run,
// which it never changes.
package instruments

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

// ID is an instrument's name, as a handle like those of a world.
type ID string

// Arms are the points of a ruler, which has no Vertex, or of a protractor.
type Arms struct{ Vertex, A, B mgl64.Vec3 }

// ArmsOf reports false for another kind of instrument, or if a body that it follows is not in the world.
func ArmsOf(w *rigid.World, in scenes.Instrument) (arms Arms, ok bool) {
	ok = in.Kind == "ruler" || in.Kind == "protractor"
	point := func(name string, anchor mgl64.Vec3) mgl64.Vec3 {
		if name == "" {
			return anchor
		}
		id, _ := scenes.FindBody(w, name)
		body, err := w.Body(id)
		ok = ok && err == nil
		return body.Position.Add(body.Orientation.Rotate(anchor))
	}
	arms = Arms{point(in.Vertex, in.AnchorVertex), point(in.A, in.AnchorA), point(in.B, in.AnchorB)}
	if in.Direction != (mgl64.Vec3{}) {
		arms.B = arms.Vertex.Add(in.Direction.Normalize().Mul(arms.A.Sub(arms.Vertex).Len()))
	}
	return arms, ok
}

// Read returns a ruler's metres or a protractor's degrees.
func Read(w *rigid.World, in scenes.Instrument) (float64, bool) {
	arms, ok := ArmsOf(w, in)
	if in.Kind == "ruler" {
		return arms.A.Sub(arms.B).Len(), ok
	}
	a, b := arms.A.Sub(arms.Vertex), arms.B.Sub(arms.Vertex)
	turn := b.Cross(a)
	degrees := mgl64.RadToDeg(math.Atan2(turn.Len(), a.Dot(b)))
	if turn.Dot(in.Axis) < 0 {
		degrees = -degrees
	}
	return degrees, ok && a.Len() > 0 && b.Len() > 0
}

// Disc returns the centre, the unit normal and the radius of a photogate.
func Disc(gate scenes.Instrument) (center, normal mgl64.Vec3, radius float64) {
	const defaultRadius = 0.15 // as in a file
	return gate.Position, cmp.Or(gate.Normal, mgl64.Vec3{1, 0, 0}).Normalize(), cmp.Or(gate.Radius, defaultRadius)
}

// Figure writes a measured value with some significant digits, all of which show, and its unit.
func Figure(value float64, digits int, unit string) string {
	written := strconv.FormatFloat(value, 'e', digits-1, 64)
	mantissa, power, _ := strings.Cut(written, "e")
	switch exponent, _ := strconv.Atoi(power); {
	case value == 0:
		written = "0"
	case exponent >= -4 && exponent < 6:
		written = strconv.FormatFloat(value, 'f', max(digits-1-exponent, 0), 64)
	default:
		written = fmt.Sprintf("%se%d", mantissa, exponent)
	}
	if unit != "" && unit != "°" {
		unit = " " + unit
	}
	return strings.ReplaceAll(written, "-", "−") + unit
}

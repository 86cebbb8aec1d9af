package render

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// highlight is the colour of what is selected.
var highlight = color.NRGBA{255, 150, 20, 255}

func linear(c color.NRGBA) (light mgl32.Vec3) {
	for i, channel := range [...]uint8{c.R, c.G, c.B} {
		if v := float64(channel) / 255; v <= 0.04045 {
			light[i] = float32(v / 12.92)
		} else {
			light[i] = float32(math.Pow((v+0.055)/1.055, 2.4))
		}
	}
	return light
}

func luminance(c color.NRGBA) float32 { return linear(c).Dot(mgl32.Vec3{0.2126, 0.7152, 0.0722}) }

// Dark reports whether the background is one that pale text reads best on.
func (s Studio) Dark() bool { return luminance(s.Background) < 0.2 }

func blend(a, b color.NRGBA, share float64) color.NRGBA {
	mix := func(x, y uint8) uint8 { return uint8(float64(x) + (float64(y)-float64(x))*share + 0.5) }
	return color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), mix(a.A, b.A)}
}

func withAlpha(c color.NRGBA, alpha float64) color.NRGBA {
	c.A = uint8(255*min(max(alpha, 0), 1) + 0.5)
	return c
}

// paint returns the colour to draw, with the highlight if it is selected.
func (l Look) paint() color.NRGBA {
	if l.Selected {
		return blend(l.Color, highlight, 0.45)
	}
	return l.Color
}

// At returns the colour that stands for a value. Values beyond the ends get the colour there.
func (l Legend) At(value float64) color.NRGBA {
	last := len(l.Colors) - 1
	place := float64(last) * (value - l.Low) / (l.High - l.Low)
	switch {
	case last < 0:
		return color.NRGBA{}
	case !(place > 0):
		return l.Colors[0]
	case place >= float64(last):
		return l.Colors[last]
	}
	i := int(place)
	return blend(l.Colors[i], l.Colors[i+1], place-float64(i))
}

package scenes

import (
	"encoding/hex"
	"fmt"
	"math"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/decode"
	"github.com/carom-sim/carom/scenes/internal/text"
	"golang.org/x/image/colornames"
)

// Color is a colour in sRGB, with A 255 for opaque. Alpha is not premultiplied.
type Color struct{ R, G, B, A uint8 }

// String returns the colour as #rrggbb, or #rrggbbaa if it is not opaque.
func (c Color) String() string {
	if c.A == 255 {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

// parseColor reads #rgb or #rrggbb, with or without alpha, or the name of a CSS colour.
func parseColor(s string) (Color, bool) {
	s = strings.ToLower(strings.Trim(s, " “”‘’"))
	if named, ok := colornames.Map[text.Fold(s)]; ok || s == "transparent" {
		return Color(named), true
	}
	if len(s) == 6 && s[0] != '#' {
		s = "#" + s
	}
	if s == "" || decode.HexColor.FindString(s) != s {
		return Color{}, false
	}
	digits := s[1:]
	if len(digits) <= 4 {
		digits = ""
		for _, digit := range s[1:] {
			digits += string(digit) + string(digit)
		}
	}
	b, _ := hex.DecodeString(digits + "ff")
	return Color{b[0], b[1], b[2], b[3]}, true
}

func mustColor(s string) Color {
	c, ok := parseColor(s)
	if !ok {
		panic("not a colour: " + s)
	}
	return c
}

// hslForm is a colour by hue, which a loop can run round the wheel.
type hslForm struct {
	Hue        float64 `key:"hue" unit:"deg" required:"" doc:"The angle on the colour wheel: 0 is red, 120 green, 240 blue."`
	Saturation float64 `key:"saturation" range:"[0,1]" default:"0.7" doc:"From grey to pure."`
	Lightness  float64 `key:"lightness" range:"[0,1]" default:"0.52" doc:"From black to white."`
}

func (h hslForm) color() Color {
	channel := func(offset float64) uint8 {
		k := math.Mod(math.Mod(offset+h.Hue/30, 12)+12, 12)
		return toByte(h.Lightness - h.Saturation*min(h.Lightness, 1-h.Lightness)*max(-1, min(k-3, 9-k, 1)))
	}
	return Color{channel(0), channel(8), channel(4), 255}
}

func toByte(fraction float64) uint8 { return uint8(math.Round(255 * fraction)) }

// blend returns the colour at a fraction of the way along a list of them.
func blend(colors []Color, fraction float64) Color {
	at := fraction * float64(len(colors)-1)
	a, b := colors[int(at)], colors[min(int(at)+1, len(colors)-1)]
	mix := func(a, b uint8) uint8 {
		return toByte((float64(a) + (at-math.Floor(at))*(float64(b)-float64(a))) / 255)
	}
	return Color{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), mix(a.A, b.A)}
}

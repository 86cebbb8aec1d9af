package scenes

import (
	"fmt"
	"math"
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

// Linear returns red, green and blue in linear light, from 0 to 1.
func (c Color) Linear() [3]float32 {
	return [3]float32{linearLight[c.R], linearLight[c.G], linearLight[c.B]}
}

var linearLight = func() (table [256]float32) {
	for i := range table {
		if v := float64(i) / 255; v <= 0.04045 {
			table[i] = float32(v / 12.92)
		} else {
			table[i] = float32(math.Pow((v+0.055)/1.055, 2.4))
		}
	}
	return table
}()

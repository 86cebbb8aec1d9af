package charts

import (
	"image/color"
	"slices"
)

// sumColor is that of a total or a magnitude, which is drawn wider, under its parts.
var sumColor = rgb(0x39414f)

var lineColors = map[string]color.NRGBA{
	"x": rgb(0xd9463e), "y": rgb(0x2f9e55), "z": rgb(0x2f72dd), "total": sumColor, "magnitude": sumColor,
	"kinetic": rgb(0xf2820d), "potential": rgb(0x2f7de1), "heat": rgb(0xd92b3f), "work": rgb(0x12a594),
	"motion": rgb(0xf2820d), "spin": rgb(0xe0529c), "gravity": rgb(0x2f7de1), "springs": rgb(0x86b817),
}

// spareColors are for lines with no colour of their own, and those whose colour is taken.
var spareColors = []color.NRGBA{rgb(0x2f7de1), rgb(0xf2820d), rgb(0x23a55a), rgb(0xe5484d), rgb(0x8e5be8), rgb(0x0fa3b1), rgb(0xa9713f), rgb(0xe0529c)}

// TheoryColor is that of a formula drawn over the data.
var TheoryColor = rgb(0xc43fd1)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// colorOf returns the colour of a named line, or none.
func colorOf(line string) color.NRGBA {
	if i := slices.IndexFunc(ForceKinds[:], func(kind ForceKind) bool { return kind.Name == line }); i >= 0 {
		return ForceKinds[i].Color
	}
	return lineColors[line]
}

// Legible darkens a pale colour for a light backdrop, and lightens a deep one for a dark backdrop.
func Legible(c color.NRGBA, dark bool) color.NRGBA {
	brightness := (3*int(c.R) + 6*int(c.G) + int(c.B)) / 10
	switch {
	case dark && brightness < 90:
		return color.NRGBA{c.R/2 + 100, c.G/2 + 100, c.B/2 + 100, c.A}
	case !dark && brightness > 190:
		return color.NRGBA{c.R / 3 * 2, c.G / 3 * 2, c.B / 3 * 2, c.A}
	}
	return c
}

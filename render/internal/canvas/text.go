package canvas

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strconv"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

const (
	atlasWidth  = 1024
	atlasHeight = 4096 // at which it is emptied; it starts small and doubles
	largestText = 400  // pixels
)

// Atlas holds each letter at each size in use.
type Atlas struct {
	Image   *image.Alpha
	Changed bool // since the caller last cleared this

	letters   map[letterKey]letter
	next      image.Point
	rowHeight int
}

type letterKey struct {
	char rune
	size int
}

type letter struct {
	bounds  image.Rectangle // about the pen
	at      image.Point     // in the atlas
	advance float64
}

// Reset empties the canvas for the next picture.
func (c *Canvas) Reset() {
	c.Shapes = c.Shapes[:0]
	if c.Image == nil || c.Image.Rect.Dy() >= atlasHeight {
		c.Atlas = Atlas{Image: image.NewAlpha(image.Rect(0, 0, atlasWidth, 64)), Changed: true, letters: map[letterKey]letter{}}
	}
}

func (a *Atlas) letter(char rune, size float64) letter {
	if unicode.IsControl(char) {
		char = ' '
	}
	key := letterKey{char, min(max(int(size+0.5), 1), largestText)}
	l, ok := a.letters[key]
	if !ok {
		bounds, mask, origin, advance, _ := newFace(typefaceFor(char, systemTypefaces), key.size).Glyph(fixed.Point26_6{}, char)
		l = letter{bounds, a.reserve(bounds.Size()), float64(advance) / 64}
		if mask != nil {
			draw.Draw(a.Image, image.Rectangle{l.at, l.at.Add(bounds.Size())}, mask, origin, draw.Src)
		}
		a.letters[key], a.Changed = l, true
	}
	return l
}

func (a *Atlas) reserve(size image.Point) image.Point {
	if a.next.X+size.X > atlasWidth {
		a.next, a.rowHeight = image.Pt(0, a.next.Y+a.rowHeight), 0
	}
	for a.next.Y+size.Y > a.Image.Rect.Dy() {
		a.Image.Pix = append(a.Image.Pix, make([]byte, len(a.Image.Pix))...)
		a.Image.Rect.Max.Y *= 2
	}
	at := a.next
	a.next.X, a.rowHeight = a.next.X+size.X, max(a.rowHeight, size.Y)
	return at
}

// Width returns the length of a line of text whose size is in pixels.
func (c *Canvas) Width(text string, size float64) (width float64) {
	for _, char := range text {
		width += c.letter(char, size).advance
	}
	return width
}

// Fit returns text, cut short with an ellipsis if it is longer than width.
func (c *Canvas) Fit(text string, size, width float64) string {
	cut, used, ellipsis := 0, 0.0, c.Width("…", size)
	for i, char := range text {
		if used+ellipsis <= width {
			cut = i
		}
		if used += c.letter(char, size).advance; used > width {
			return text[:cut] + "…"
		}
	}
	return text
}

// Align is the share of a text's width that lies to the left of its place.
type Align float64

// The alignments.
const (
	Left   Align = 0
	Center Align = 0.5
	Right  Align = 1
)

// Text draws a line of text whose capitals are centred on at.Y, and returns its width.
func (c *Canvas) Text(text string, at Point, size float64, align Align, paint color.NRGBA) float64 {
	const capHeight = 0.72
	width := c.Width(text, size)
	x, y := math.Round(at.X-float64(align)*width), math.Round(at.Y+size*capHeight/2)
	for _, char := range text {
		l := c.letter(char, size)
		halfWidth, halfHeight := float64(l.bounds.Dx())/2, float64(l.bounds.Dy())/2
		center := Point{math.Round(x) + float64(l.bounds.Min.X) + halfWidth, y + float64(l.bounds.Min.Y) + halfHeight}
		c.add(glyph, center, halfWidth, halfHeight, 0, paint).Extra = [2]float32{
			float32(float64(l.at.X) + halfWidth), float32(float64(l.at.Y) + halfHeight),
		}
		x += l.advance
	}
	return width
}

// Numbers returns the numbers of pool balls, from 0 to 99 in ten rows of ten.
func Numbers() *image.Alpha {
	const cell = 160
	sheet := image.NewAlpha(image.Rect(0, 0, 10*cell, 10*cell))
	single, double := newFace(ownTypeface(), cell*76/100), newFace(ownTypeface(), cell*62/100)
	for n := range 100 {
		pen := font.Drawer{Dst: sheet, Src: image.Opaque, Face: single}
		if n > 9 {
			pen.Face = double
		}
		text := strconv.Itoa(n)
		if n > 0 && n%10 == 0 {
			text = text[:1] + "O" // this typeface slashes its zero
		}
		bounds, _ := pen.BoundString(text)
		center := image.Pt(n%10*cell+cell/2, n/10*cell+cell/2)
		pen.Dot = fixed.P(center.X, center.Y).Sub(bounds.Min.Add(bounds.Max).Div(fixed.I(2)))
		pen.DrawString(text)
		if n == 6 || n == 9 { // underlined, to tell them apart
			bar := image.Rect(-cell/7, cell*33/100, cell/7, cell*37/100)
			draw.Draw(sheet, bar.Add(center), image.Opaque, image.Point{}, draw.Src)
		}
	}
	return sheet
}

package video

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"io"
	"math"
	"slices"
)

const (
	// shortestDelay, in hundredths of a second, is the least that browsers honour. Frames that
	// come faster are left out, so the speed stays true.
	shortestDelay = 2
	// unchanged is the index that lets the earlier frame show through.
	unchanged = paletteSize
)

// gifEncoder streams a looping GIF, where image/gif would hold every frame in memory. A palette
// is kept for as long as it serves, so still parts neither flicker nor take any room.
type gifEncoder struct {
	out     *bufio.Writer // keeps its first error, which the next Flush returns
	options Options
	frames  int // given so far
	clock   int // hundredths of a second written so far

	global, palette *palette
	shown, next     []uint8 // palette indices of the whole picture
	packed          bytes.Buffer
}

func newGIF(out io.Writer, o Options) *gifEncoder {
	pixels := o.Width * o.Height
	return &gifEncoder{out: bufio.NewWriter(out), options: o, shown: make([]uint8, pixels), next: make([]uint8, pixels)}
}

func (g *gifEncoder) encode(picture *image.RGBA) error {
	g.frames++
	delay := int(math.Round(100*float64(g.frames)/g.options.FPS)) - g.clock
	if delay < shortestDelay && g.frames > 1 {
		return nil
	}
	delay = min(max(delay, shortestDelay), math.MaxUint16)
	g.clock += delay

	if g.palette == nil || !g.palette.apply(picture, g.next) {
		g.palette = newPalette(picture)
		g.palette.apply(picture, g.next)
		for i := range g.shown {
			g.shown[i] = unchanged // matches no pixel, so all are drawn afresh
		}
	}
	if g.global == nil {
		g.global = g.palette
		g.writeHeader()
	}
	g.writeFrame(g.changed(), delay)
	g.shown, g.next = g.next, g.shown
	return g.out.Flush()
}

func (g *gifEncoder) writeHeader() {
	g.out.WriteString("GIF89a")
	g.writeWords(g.options.Width, g.options.Height)
	g.out.Write([]byte{0xf7, 0, 0}) // a global table of 256 colours follows
	g.out.Write(g.global.table())
	g.out.WriteString("\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00") // loop for ever
}

// changed returns the rectangle in which next differs from shown. It is never empty.
func (g *gifEncoder) changed() image.Rectangle {
	var area image.Rectangle
	width := g.options.Width
	for y := range g.options.Height {
		before, after := g.shown[y*width:][:width], g.next[y*width:][:width]
		if bytes.Equal(before, after) {
			continue
		}
		left, right := 0, width
		for before[left] == after[left] {
			left++
		}
		for before[right-1] == after[right-1] {
			right--
		}
		area = area.Union(image.Rect(left, y, right, y+1))
	}
	if area.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return area
}

func (g *gifEncoder) writeFrame(area image.Rectangle, delay int) {
	g.out.Write([]byte{0x21, 0xf9, 4, 0x05}) // keep the earlier frame; one index is transparent
	g.writeWords(delay)
	g.out.Write([]byte{unchanged, 0, 0x2c})
	g.writeWords(area.Min.X, area.Min.Y, area.Dx(), area.Dy())
	if g.palette == g.global {
		g.out.WriteByte(0)
	} else {
		g.out.WriteByte(0x87) // a local table of 256 colours follows
		g.out.Write(g.palette.table())
	}
	g.out.WriteByte(8) // bits in an index
	for block := range slices.Chunk(g.pack(area), 255) {
		g.out.WriteByte(byte(len(block)))
		g.out.Write(block)
	}
	g.out.WriteByte(0)
}

// pack compresses the pixels of an area that differ from those shown.
func (g *gifEncoder) pack(area image.Rectangle) []byte {
	g.packed.Reset()
	packer := lzw.NewWriter(&g.packed, lzw.LSB, 8)
	row := make([]uint8, area.Dx())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		start := y*g.options.Width + area.Min.X
		for x := range row {
			if row[x] = g.next[start+x]; row[x] == g.shown[start+x] {
				row[x] = unchanged
			}
		}
		packer.Write(row) // into memory, which cannot fail
	}
	packer.Close()
	return g.packed.Bytes()
}

func (g *gifEncoder) writeWords(words ...int) {
	for _, word := range words {
		g.out.Write(binary.LittleEndian.AppendUint16(g.out.AvailableBuffer(), uint16(word)))
	}
}

func (g *gifEncoder) finish() error {
	g.out.WriteByte(0x3b)
	return g.out.Flush()
}

func (*gifEncoder) cancel() {}

package mesh

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/go-gl/mathgl/mgl64"
)

// A binary STL file is 80 bytes of anything, a count, and for each triangle a normal, three
// corners and two spare bytes.
const (
	stlHeader = 84
	stlFacet  = 50
)

// readSTL tells text from binary by what the file holds, since binary files often start with "solid" too.
func readSTL(data []byte) (Mesh, error) {
	count := int64(-1)
	if len(data) >= stlHeader {
		count = int64(binary.LittleEndian.Uint32(data[stlHeader-4:]))
	}
	// Four bytes of text make a count of over 150 million, which no file within the limit can hold.
	if count > 0 && stlHeader+count*stlFacet <= int64(len(data)) && !isWide(data) {
		if size := int64(len(data) - stlHeader); size%stlFacet == 0 { // some writers leave a stale count
			count = size / stlFacet
		}
		return readBinarySTL(data[stlHeader:], int(count))
	}
	source, _, err := text.Decode(data)
	start := strings.ToLower(strings.TrimSpace(source[:min(len(source), 1000)]))
	switch {
	case err == nil && (strings.Contains(start, "facet") || strings.Contains(start, "endsolid")):
		return readTextSTL(source)
	case count == 0 && (len(data)-stlHeader)%stlFacet == 0: // a writer that streams may leave the count out
		return readBinarySTL(data[stlHeader:], (len(data)-stlHeader)/stlFacet)
	case count > 0 && (count <= 10*MaxTriangles || err != nil && (len(data)-stlHeader)%stlFacet == 0):
		return Mesh{}, fmt.Errorf("it is truncated: it should have %d triangles, and has %d", count, (len(data)-stlHeader)/stlFacet)
	case count < 0 || strings.HasPrefix(start, "solid"):
		return Mesh{}, errors.New("it is truncated before its first triangle")
	}
	return Mesh{}, errors.New("it is not an STL file")
}

// isWide reports whether data starts with the byte order mark of UTF-16 or UTF-32.
func isWide(data []byte) bool {
	return string(data[:2]) == "\xFF\xFE" || string(data[:2]) == "\xFE\xFF" || string(data[:4]) == "\x00\x00\xFE\xFF"
}

func readBinarySTL(facets []byte, count int) (m Mesh, err error) {
	if count > MaxTriangles {
		return m, ErrTooMany
	}
	m.Vertices, m.Triangles = make([]mgl64.Vec3, 3*count), make([][3]int32, count)
	for i := range m.Triangles {
		m.Triangles[i] = [3]int32{int32(3 * i), int32(3*i + 1), int32(3*i + 2)}
		for j := range 9 {
			x := float64(math.Float32frombits(binary.LittleEndian.Uint32(facets[i*stlFacet+12+4*j:])))
			if math.IsNaN(x) || math.IsInf(x, 0) {
				return m, fmt.Errorf("triangle %d has a corner that is not a finite number", i+1)
			}
			m.Vertices[3*i+j/3][j%3] = x
		}
	}
	return m, nil
}

func readTextSTL(source string) (m Mesh, err error) {
	var words []string
	var loop []int32
	cutter, number, ended := triangulator{mesh: &m}, 0, false
	for line := range strings.Lines(source) {
		number++
		words = appendWords(words[:0], line)
		for i := 0; i < len(words); i++ {
			switch word := words[i]; {
			case strings.EqualFold(word, "solid") && len(words) < 12, strings.EqualFold(word, "endsolid"):
				ended, i = len(word) > len("solid"), len(words) // the rest is a name
				m.starts = append(m.starts, len(m.Triangles))
			case strings.EqualFold(word, "end") && len(words) > i+1 && strings.EqualFold(words[i+1], "solid"):
				ended, i = true, len(words)
			case strings.EqualFold(word, "vertex"):
				p, err := readPoint(words[i+1:], number)
				if err != nil {
					return m, err
				}
				loop, m.Vertices, ended = append(loop, int32(len(m.Vertices))), append(m.Vertices, p), false
			case strings.EqualFold(word, "endloop"):
				if len(loop) < 3 || len(loop) > MaxCorners || !cutter.add(loop) {
					return m, text.Errorf(number, "a facet needs 3 vertices, not %d", len(loop))
				}
				if loop = loop[:0]; len(m.Triangles) > MaxTriangles {
					return m, ErrTooMany
				}
			}
		}
	}
	if !ended || len(loop) > 0 {
		return m, text.Errorf(number, "the file is truncated: it stops before endsolid")
	}
	return m, nil
}

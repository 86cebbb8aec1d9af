package mesh

import (
	"encoding/binary"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/text"
)

// maxPLYHeader is in bytes. Real headers take a few hundred.
const maxPLYHeader = 1 << 20

// plyHeader lists the tables that follow it.
type plyHeader struct {
	order    binary.ByteOrder // nil for text
	elements []plyElement
}

// A plyElement is a table, such as that of the vertices.
type plyElement struct {
	name       string
	count      int
	line       int
	properties []plyProperty
}

// A plyProperty is a column, which holds a number or, if length has a size, a list of them.
type plyProperty struct {
	name         string
	length, kind scalar
}

var plyScalars = map[string]scalar{
	"char": int8s, "uchar": uint8s, "short": int16s, "ushort": uint16s, "int": int32s, "uint": uint32s, "float": float32s, "double": float64s,
	"int8": int8s, "uint8": uint8s, "int16": int16s, "uint16": uint16s, "int32": int32s, "uint32": uint32s, "float32": float32s, "float64": float64s,
}

var plyFormats = map[string]binary.ByteOrder{"ascii": nil, "binary_little_endian": binary.LittleEndian, "binary_big_endian": binary.BigEndian}

var errNotPLY = errors.New(`it is not a PLY file, which starts with "ply"`)

// readPLYHeader reads up to and including the line "end_header".
func readPLYHeader(lines *rowReader) (h plyHeader, err error) {
	if !lines.next() || !strings.EqualFold(lines.words[0], "ply") {
		return h, errNotPLY
	}
	formatted, size := false, len(lines.rest)
	for lines.next() && size-len(lines.rest) <= maxPLYHeader {
		words := lines.words
		for i := range words {
			words[i] = strings.ToLower(words[i])
		}
		switch {
		case words[0] == "format" && len(words) > 1:
			h.order, formatted = plyFormats[words[1]]
			if !formatted {
				err = text.Errorf(lines.line, "the format %s is not supported; export it as ASCII or plain binary", text.Quote(words[1]))
			}
		case words[0] == "element":
			err = h.addElement(words[1:], lines.line)
		case words[0] == "property":
			err = h.addProperty(words[1:], lines.line)
		case words[0] == "end_header" && !formatted:
			return h, text.Errorf(lines.line, `the header has no format, such as "format ascii 1.0"`)
		case words[0] == "end_header":
			return h, nil
		}
		if err != nil {
			return h, err
		}
	}
	return h, errors.New("it is truncated: its header has no end_header")
}

func (h *plyHeader) addElement(words []string, line int) error {
	if len(words) != 2 {
		return text.Errorf(line, `an element needs a name and a count, as in "element vertex 8"`)
	}
	count, err := strconv.Atoi(words[1])
	switch name := words[0]; {
	case err != nil || count < 0:
		return text.Errorf(line, "%s is not a count", text.Quote(words[1]))
	case name == "face" && count > MaxTriangles:
		return ErrTooMany
	case name == "vertex" && count > maxVertices:
		return text.Errorf(line, "there are more than %d vertices, which is the limit", maxVertices)
	case name == "vertex" && h.vertices() != nil:
		return text.Errorf(line, "this is a second element of vertices")
	}
	h.elements = append(h.elements, plyElement{name: words[0], count: count, line: line})
	return nil
}

func (h *plyHeader) addProperty(words []string, line int) error {
	types := 1
	if len(words) > 0 && words[0] == "list" {
		words, types = words[1:], 2
	}
	if len(h.elements) == 0 || len(words) <= types {
		return text.Errorf(line, `a property follows an element, and has a type and a name, as in "property float x"`)
	}
	for _, word := range words[:types] {
		if plyScalars[word].size == 0 {
			return text.Errorf(line, "%s is not a type of PLY, such as uchar, int, float or double", text.Quote(word))
		}
	}
	p := plyProperty{name: words[types], kind: plyScalars[words[types-1]]}
	if types == 2 {
		p.length = plyScalars[words[0]]
	}
	e := &h.elements[len(h.elements)-1]
	e.properties = append(e.properties, p)
	return nil
}

// vertices returns their element, or nil.
func (h *plyHeader) vertices() *plyElement {
	if i := slices.IndexFunc(h.elements, func(e plyElement) bool { return e.name == "vertex" }); i >= 0 {
		return &h.elements[i]
	}
	return nil
}

// column returns the place of the list, or the number, that has one of some names, or −1.
func (e *plyElement) column(list bool, names ...string) int {
	return slices.IndexFunc(e.properties, func(p plyProperty) bool { return (p.length.size > 0) == list && slices.Contains(names, p.name) })
}

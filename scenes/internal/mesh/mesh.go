// Package mesh reads triangles from OBJ and STL files, as real exporters write them.
package mesh

import (
	"errors"
	"fmt"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/expr"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/go-gl/mathgl/mgl64"
)

// Limits on a mesh.
const (
	MaxTriangles = 5_000_000
	MaxCorners   = 10_000 // of one face
)

// ErrTooMany is returned past MaxTriangles.
var ErrTooMany = fmt.Errorf("there are more than %d triangles, which is the limit", MaxTriangles)

// Mesh is a list of triangles, each three indices into Vertices.
type Mesh struct {
	Vertices  []mgl64.Vec3
	Triangles [][3]int32
}

// Read reads a file with an extension, such as ".obj". An error that has a line is a *text.Error.
func Read(data []byte, extension string) (m Mesh, err error) {
	switch extension = strings.ToLower(extension); {
	case len(data) == 0:
		err = errors.New("it is empty")
	case extension == ".obj":
		m, err = readOBJ(data)
	case extension == ".stl":
		m, err = readSTL(data)
	default:
		err = errors.New("a mesh must be an .obj or an .stl file; export it as one")
	}
	if err == nil && len(m.Triangles) == 0 {
		err = errors.New("it has no faces")
	}
	if err != nil {
		return Mesh{}, err
	}
	return m, nil
}

// readPoint reads the first three words. Spaces part the numbers, so a comma can only be decimal.
func readPoint(words []string, line int) (p mgl64.Vec3, err error) {
	if len(words) < len(p) {
		return p, text.Errorf(line, "a vertex needs 3 numbers, not %d; is the file truncated?", len(words))
	}
	for i := range p {
		var ok bool
		if p[i], ok = expr.PlainNumber(words[i]); ok {
			continue
		}
		if p[i], ok = expr.PlainNumber(strings.NewReplacer(",", ".", "−", "-").Replace(words[i])); !ok {
			return p, text.Errorf(line, "%s is not a finite number", text.Quote(words[i]))
		}
	}
	return p, nil
}

// appendWords is strings.Fields, into a slice that is used again for each line.
func appendWords(words []string, line string) []string {
	for word := range strings.FieldsSeq(line) {
		words = append(words, word)
	}
	return words
}

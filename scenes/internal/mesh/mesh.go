// Package mesh reads triangles from OBJ, STL, PLY and GLB files, as real exporters write them.
package mesh

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/expr"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/go-gl/mathgl/mgl64"
)

// Limits on a mesh.
const (
	MaxTriangles = 5_000_000
	MaxCorners   = 10_000 // of one face
	maxVertices  = 3 * MaxTriangles
)

// ErrTooMany is returned past MaxTriangles.
var ErrTooMany = fmt.Errorf("there are more than %d triangles, which is the limit", MaxTriangles)

var errTooConcave = errors.New("there are too many large concave faces; export the mesh as triangles")

// Extensions are those of the files that Read takes.
var Extensions = []string{".obj", ".stl", ".ply", ".glb"}

// Mesh is a list of triangles, each three indices into Vertices.
type Mesh struct {
	Vertices  []mgl64.Vec3
	Triangles [][3]int32
	starts    []int // the triangles at which an object of the file begins
}

// Objects returns the triangles of each object: of an OBJ file's o lines or else its g lines, of a
// GLB file's nodes, or of an STL file's solids. Any other file is one object.
func (m Mesh) Objects() (objects [][][3]int32) {
	from := 0
	for _, to := range append(slices.Clone(m.starts), len(m.Triangles)) {
		if to > from {
			objects, from = append(objects, m.Triangles[from:to]), to
		}
	}
	return objects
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
	case extension == ".ply":
		m, err = readPLY(data)
	case extension == ".glb":
		m, err = readGLB(data)
	case extension == ".gltf":
		err = errTextGLTF
	default:
		err = errors.New("a mesh must be an .obj, .stl, .ply or .glb file; export it as one")
	}
	if err == nil && len(m.Triangles) == 0 {
		err = errors.New("it has no faces")
	}
	if err != nil {
		return Mesh{}, err
	}
	return m, nil
}

// readPoint reads the first three words.
func readPoint(words []string, line int) (p mgl64.Vec3, err error) {
	if len(words) < len(p) {
		return p, text.Errorf(line, "a vertex needs 3 numbers, not %d; is the file truncated?", len(words))
	}
	for i := range p {
		p[i], err = readNumber(words[i])
		if err != nil {
			return p, text.Errorf(line, "%v", err)
		}
	}
	return p, nil
}

// otherNumbers makes plain what some locales write. Spaces part numbers, so a comma can only be decimal.
var otherNumbers = strings.NewReplacer(",", ".", "−", "-")

func readNumber(word string) (float64, error) {
	x, ok := expr.PlainNumber(word)
	if !ok {
		x, ok = expr.PlainNumber(otherNumbers.Replace(word))
	}
	if !ok {
		return 0, fmt.Errorf("%s is not a finite number", text.Quote(word))
	}
	return x, nil
}

func isFinite(p mgl64.Vec3) bool {
	return math.Abs(p[0]) <= math.MaxFloat64 && math.Abs(p[1]) <= math.MaxFloat64 && math.Abs(p[2]) <= math.MaxFloat64
}

// appendWords is strings.Fields, into a slice that is used again for each line.
func appendWords(words []string, line string) []string {
	for word := range strings.FieldsSeq(line) {
		words = append(words, word)
	}
	return words
}

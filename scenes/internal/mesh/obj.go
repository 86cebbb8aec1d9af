package mesh

import (
	"errors"
	"strconv"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/text"
)

// objReader keeps faces until the end, since a face may name a vertex that comes later.
type objReader struct {
	mesh      Mesh
	corners   []int32
	faces     []face
	triangles int
	// objects and groups are the faces at which each begins.
	objects, groups []int
}

type face struct{ line, end int32 } // end is in corners

// readOBJ reads vertices and faces, and passes over normals, textures and materials.
func readOBJ(data []byte) (Mesh, error) {
	source, _, err := text.Decode(data)
	if err != nil {
		return Mesh{}, errors.New("it is not an OBJ file, which is text")
	}
	var r objReader
	var words []string
	number, first := 0, 1
	for line := range strings.Lines(source) {
		number++
		line, _, _ = strings.Cut(line, "#")
		line, continued := strings.CutSuffix(strings.TrimSpace(line), `\`)
		// Names and paths can end in a backslash without meaning to go on.
		if words = appendWords(words, line); continued && (len(words) == 0 || len(words[0]) <= 2 && words[0] != "o" && words[0] != "g") {
			continue
		}
		if err := r.statement(words, first); err != nil {
			return Mesh{}, err
		}
		words, first = words[:0], number+1
	}
	if err := r.statement(words, first); err != nil {
		return Mesh{}, err
	}
	return r.finish()
}

func (r *objReader) statement(words []string, line int) error {
	if len(words) == 0 {
		return nil
	}
	switch words[0] {
	case "v", "V":
		p, err := readPoint(words[1:], line)
		r.mesh.Vertices = append(r.mesh.Vertices, p)
		return err
	case "f", "F", "fo":
		return r.face(words[1:], line)
	case "o":
		r.objects = append(r.objects, len(r.faces))
	case "g":
		r.groups = append(r.groups, len(r.faces))
	case "surf":
		return text.Errorf(line, "this is a free-form surface; export it as polygons")
	}
	return nil
}

func (r *objReader) face(words []string, line int) error {
	switch r.triangles += len(words) - 2; {
	case len(words) < 3:
		return text.Errorf(line, "a face needs 3 or more corners, not %d; is the file truncated?", len(words))
	case len(words) > MaxCorners:
		return text.Errorf(line, "a face has at most %d corners; export the mesh as triangles", MaxCorners)
	case r.triangles > MaxTriangles:
		return ErrTooMany
	}
	for _, word := range words {
		digits, _, _ := strings.Cut(word, "/")
		index, err := strconv.ParseInt(strings.Replace(digits, "−", "-", 1), 10, 32)
		if index < 0 {
			index += int64(len(r.mesh.Vertices)) + 1
		}
		if err != nil || index <= 0 {
			return text.Errorf(line, "%s is not the number of a vertex; they count from 1, or back from -1", text.Quote(word))
		}
		r.corners = append(r.corners, int32(index-1))
	}
	r.faces = append(r.faces, face{int32(line), int32(len(r.corners))})
	return nil
}

func (r *objReader) finish() (Mesh, error) {
	r.mesh.Triangles = make([][3]int32, 0, r.triangles)
	cutter, start := triangulator{mesh: &r.mesh}, int32(0)
	starts := r.objects
	if len(starts) < 2 {
		starts = r.groups
	}
	for i, f := range r.faces {
		for ; len(starts) > 0 && starts[0] == i; starts = starts[1:] {
			r.mesh.starts = append(r.mesh.starts, len(r.mesh.Triangles))
		}
		corners := r.corners[start:f.end]
		for _, corner := range corners {
			if int(corner) >= len(r.mesh.Vertices) {
				return Mesh{}, text.Errorf(int(f.line), "this face uses vertex %d, and the file has %d", corner+1, len(r.mesh.Vertices))
			}
		}
		if !cutter.add(corners) {
			return Mesh{}, text.Errorf(int(f.line), "%v", errTooConcave)
		}
		start = f.end
	}
	return r.mesh, nil
}

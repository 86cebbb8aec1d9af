package mesh

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/go-gl/mathgl/mgl64"
)

// plyReader keeps faces until the end, since they may come before the vertices.
type plyReader struct {
	rows      plyRows
	mesh      Mesh
	vertices  int // as the header says
	corners   []int32
	ends      []int32 // of each face, in corners
	triangles int
}

// readPLY reads vertices, faces and strips of triangles, and passes over colours, normals and edges.
func readPLY(data []byte) (Mesh, error) {
	header, rows, err := openPLY(data)
	if err != nil {
		return Mesh{}, err
	}
	if header.vertices() == nil {
		return Mesh{}, errors.New(`its header has no "element vertex"`)
	}
	r := plyReader{rows: rows, vertices: header.vertices().count}
	for i := range header.elements {
		if err := r.readElement(&header.elements[i]); err != nil {
			return Mesh{}, err
		}
	}
	switch {
	case !rows.atEnd():
		return Mesh{}, errors.New("it goes on after the rows that its header counts; is a count too small?")
	case r.triangles == 0 && r.vertices > 0:
		return Mesh{}, errors.New("it is a cloud of points, with no faces; build a surface from it first")
	}
	r.mesh.Triangles = make([][3]int32, 0, r.triangles)
	cutter, start := triangulator{mesh: &r.mesh}, int32(0)
	for _, end := range r.ends {
		if !cutter.add(r.corners[start:end]) {
			return Mesh{}, errTooConcave
		}
		start = end
	}
	return r.mesh, nil
}

// openPLY reads the header, which is text whatever follows it.
func openPLY(data []byte) (plyHeader, plyRows, error) {
	head := data[:min(len(data), maxPLYHeader)]
	before, _, _ := bytes.Cut(head, []byte("\nend_header"))
	if bytes.Contains(before, []byte("\nformat binary")) && len(before) < len(head) {
		last, body, _ := bytes.Cut(data[len(before)+1:], []byte("\n"))
		header, err := readPLYHeader(&rowReader{rest: string(data[:len(before)+1+len(last)])})
		if err == nil && header.order == nil {
			err = errors.New("its header gives two formats")
		}
		return header, &binaryRows{body, header.order}, err
	}
	source, _, err := text.Decode(data)
	if err != nil {
		source = string(head) // to find what is wrong with the header
	}
	rows := &textRows{rowReader: rowReader{rest: source}}
	header, mistake := readPLYHeader(&rows.rowReader)
	if mistake == nil && (err != nil || header.order != nil) {
		mistake = errors.New("it is not in the format that its header gives; was it saved from a text editor?")
	}
	return header, rows, mistake
}

func (r *plyReader) readElement(e *plyElement) error {
	axes, corners := []int(nil), -1
	switch {
	case e.count == 0:
		return nil
	case e.name == "vertex":
		axes = []int{e.column(false, "x"), e.column(false, "y"), e.column(false, "z")}
		if slices.Contains(axes, -1) && e.column(false, "packed_position") >= 0 {
			return text.Errorf(e.line, "compressed PLY is not supported")
		} else if slices.Contains(axes, -1) {
			return text.Errorf(e.line, "vertices need the properties x, y and z")
		}
	case e.name == "face" || e.name == "tristrips":
		corners = e.column(true, "vertex_indices", "vertex_index")
		if corners < 0 {
			return text.Errorf(e.line, `faces need "property list uchar int vertex_indices"`)
		}
	case len(e.properties) == 0:
		return nil
	}
	for row := range e.count {
		if err := r.readRow(e, axes, corners); errors.Is(err, ErrTooMany) {
			return err
		} else if err != nil {
			return r.rows.place(err, e, row)
		}
	}
	return nil
}

// readRow takes a point from the columns axes, if there are any, and a face from the column corners.
func (r *plyReader) readRow(e *plyElement, axes []int, corners int) error {
	var point mgl64.Vec3
	err := r.rows.start()
	for column := 0; column < len(e.properties) && err == nil; column++ {
		p, length := &e.properties[column], 1
		if p.length.size > 0 {
			length, err = r.wholeNumber(p.length, 0)
		}
		switch axis := slices.Index(axes, column); {
		case err != nil:
		case axis >= 0:
			point[axis], err = r.rows.number(p.kind)
		case column == corners && e.name == "tristrips":
			err = r.readStrips(p.kind, length)
		case column == corners:
			err = r.readFace(p.kind, length)
		default:
			err = r.rows.skip(p.kind, length)
		}
	}
	switch {
	case err != nil:
		return err
	case !isFinite(point):
		return errors.New("a coordinate is not a finite number")
	case axes != nil:
		r.mesh.Vertices = append(r.mesh.Vertices, point)
	}
	return r.rows.finish()
}

func (r *plyReader) wholeNumber(kind scalar, least float64) (int, error) {
	x, err := r.rows.number(kind)
	if err == nil && !(x == math.Trunc(x) && x >= least && x <= math.MaxInt32) {
		return 0, fmt.Errorf("%v is not a count or the number of a vertex", x)
	}
	return int(x), err
}

func (r *plyReader) vertex(kind scalar, least float64) (int32, error) {
	index, err := r.wholeNumber(kind, least)
	if index >= r.vertices {
		return 0, fmt.Errorf("it uses vertex %d, and the file has %d, which count from 0", index, r.vertices)
	}
	return int32(index), err
}

func (r *plyReader) readFace(kind scalar, length int) error {
	if length < 3 || length > MaxCorners {
		return fmt.Errorf("a face has from 3 to %d corners, not %d", MaxCorners, length)
	}
	for range length {
		index, err := r.vertex(kind, 0)
		if err != nil {
			return err
		}
		r.corners = append(r.corners, index)
	}
	return r.endFace(length)
}

// readStrips reads strips of triangles, with −1 between one and the next.
func (r *plyReader) readStrips(kind scalar, length int) error {
	var last [3]int32
	for run := 0; length > 0; length-- {
		index, err := r.vertex(kind, -1)
		if err != nil {
			return err
		}
		last, run = [3]int32{last[1], last[2], index}, run+1
		if index < 0 {
			run = 0
		}
		if run < 3 {
			continue
		}
		turned := (run + 1) % 2 // every other triangle runs the other way round
		r.corners = append(r.corners, last[turned], last[1-turned], last[2])
		if err := r.endFace(3); err != nil {
			return err
		}
	}
	return nil
}

func (r *plyReader) endFace(corners int) error {
	r.ends, r.triangles = append(r.ends, int32(len(r.corners))), r.triangles+corners-2
	if r.triangles > MaxTriangles {
		return ErrTooMany
	}
	return nil
}

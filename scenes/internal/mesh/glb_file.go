package mesh

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/text"
)

// Limits on the JSON, which takes many times its size once read.
const (
	maxGLBDocument = 16 << 20 // bytes
	maxGLBObjects  = 500_000
)

// glbFile holds the parts of glTF 2.0 that place triangles. Its lists refer to each other by index.
type glbFile struct {
	ExtensionsRequired []string
	Scene              int
	Scenes             []struct{ Nodes []int }
	Nodes              []glbNode
	Meshes             []glbMesh
	Accessors          []glbAccessor
	BufferViews        []struct{ Buffer, ByteOffset, ByteLength, ByteStride int }
	Buffers            []struct{ URI string }

	stored []byte // the first buffer
}

type glbNode struct {
	Mesh, Skin                           *int
	Children                             []int
	Matrix, Translation, Rotation, Scale []float64
	Weights                              []float64
	Extensions                           struct {
		Instancing *struct{} `json:"EXT_mesh_gpu_instancing"`
	}
}

type glbMesh struct {
	Weights    []float64
	Primitives []struct {
		Attributes    struct{ Position *int }
		Indices, Mode *int
	}
}

type glbAccessor struct {
	BufferView                       *int
	ByteOffset, ComponentType, Count int
	Normalized                       bool
	Type                             string
	Sparse                           *struct{}
}

// openGLB splits a file: a header of 12 bytes, then chunks, each with its length and its kind.
func openGLB(data []byte) (*glbFile, error) {
	const fileHeader, chunkHeader = 12, 8
	word := func(at int) int64 { return int64(binary.LittleEndian.Uint32(data[at:])) }
	switch {
	case bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")):
		return nil, errTextGLTF
	case !bytes.HasPrefix(data, []byte("glTF")):
		return nil, errors.New("it is not a GLB file")
	case len(data) < fileHeader:
		return nil, errors.New("it is truncated within its header")
	case word(4) != 2:
		return nil, fmt.Errorf("it is version %d of glTF; export it as version 2", word(4))
	case word(8) > int64(len(data)):
		return nil, fmt.Errorf("it is truncated: it should have %d bytes, and has %d", word(8), len(data))
	}
	var document, stored []byte
	for at, end := fileHeader, int(word(8)); at+chunkHeader <= end; {
		if word(at) > int64(end-at-chunkHeader) {
			return nil, fmt.Errorf("the chunk at byte %d runs past the end of the file", at)
		}
		chunk := data[at+chunkHeader:][:word(at)]
		switch string(data[at+4 : at+chunkHeader]) {
		case "JSON":
			document = chunk
		case "BIN\x00":
			stored = chunk
		}
		at += chunkHeader + len(chunk)
	}
	if len(document) > maxGLBDocument || bytes.Count(document, []byte("{")) > maxGLBObjects {
		return nil, fmt.Errorf("its JSON is over the limit of %d MB or %d objects; join its meshes, or leave out its animation", maxGLBDocument>>20, maxGLBObjects)
	}
	f := &glbFile{stored: stored}
	err := json.Unmarshal(bytes.TrimRight(document, "\x00"), f)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("its JSON has a wrong value for %s, at byte %d", strings.ToLower(wrong.Field), wrong.Offset)
	} else if err != nil {
		return nil, fmt.Errorf("its JSON is damaged: %v", err)
	}
	return f, f.checkExtensions()
}

var errTextGLTF = errors.New("it is glTF as text; export it as glTF Binary (.glb)")

// harmlessExtensions start the names of those that leave shapes as they are, or that are read here.
var harmlessExtensions = []string{"KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_", "EXT_lights_", "MSFT_texture_", "KHR_mesh_quantization"}

func (f *glbFile) checkExtensions() error {
	for _, name := range f.ExtensionsRequired {
		switch {
		case slices.ContainsFunc(harmlessExtensions, func(start string) bool { return strings.HasPrefix(name, start) }):
		case strings.HasSuffix(name, "_compression"):
			return fmt.Errorf("it is compressed with %s, which is not supported; export it without compression", text.Quote(name))
		default:
			return fmt.Errorf("it needs the extension %s, which is not supported; export it without", text.Quote(name))
		}
	}
	return nil
}

// item returns one of a list, or says that a file refers to one that it lacks.
func item[T any](list []T, index int, what string) (*T, error) {
	if index < 0 || index >= len(list) {
		return nil, fmt.Errorf("it refers to %s %d, and has %d", what, index, len(list))
	}
	return &list[index], nil
}

// glbScalars are by OpenGL's numbers.
var glbScalars = map[int]scalar{5120: int8s, 5121: uint8s, 5122: int16s, 5123: uint16s, 5125: uint32s, 5126: float32s}

// glbArray is an accessor that is known to lie within the file.
type glbArray struct {
	data          []byte
	count, stride int
	kind          scalar
	largest       float64 // the value that stands for 1, if they are fractions
}

func (a *glbArray) at(row, column int) float64 {
	x := a.kind.read(a.data[row*a.stride+column*a.kind.size:], binary.LittleEndian)
	if a.largest > 0 {
		return max(x/a.largest, -1)
	}
	return x
}

// array returns an accessor of a type, such as "VEC3", which has so many columns.
func (f *glbFile) array(index int, wanted string, columns int) (*glbArray, error) {
	a, err := item(f.Accessors, index, "accessor")
	switch {
	case err != nil:
		return nil, err
	case a.Sparse != nil:
		return nil, fmt.Errorf("accessor %d is sparse, which is not supported; export it without sparse accessors", index)
	case a.BufferView == nil:
		return nil, fmt.Errorf("accessor %d has no data; if the file is compressed, export it without compression", index)
	case a.Type != wanted || glbScalars[a.ComponentType].size == 0:
		return nil, fmt.Errorf("accessor %d holds %s of type %d, where %s is needed", index, text.Quote(a.Type), a.ComponentType, wanted)
	}
	view, err := item(f.BufferViews, *a.BufferView, "buffer view")
	if err != nil {
		return nil, err
	}
	if view.Buffer != 0 || len(f.Buffers) > 0 && f.Buffers[0].URI != "" {
		return nil, errors.New("its vertices are in another file, which is not supported; export it as one .glb")
	}
	array := &glbArray{count: a.Count, stride: view.ByteStride, kind: glbScalars[a.ComponentType]}
	width := columns * array.kind.size
	if array.stride == 0 {
		array.stride = width
	}
	within := func(offset, length, whole int) bool {
		return offset >= 0 && length >= 0 && offset <= whole && length <= whole-offset
	}
	if !within(view.ByteOffset, view.ByteLength, len(f.stored)) || !within(a.ByteOffset, min(a.Count, 1)*width, view.ByteLength) ||
		array.stride < width || a.Count < 0 || a.Count-1 > (view.ByteLength-a.ByteOffset-width)/array.stride && a.Count > 0 {
		return nil, fmt.Errorf("accessor %d runs past the end of its data", index)
	}
	array.data = f.stored[view.ByteOffset+a.ByteOffset:]
	if a.Normalized && !array.kind.float {
		array.largest = array.kind.largest()
	}
	return array, nil
}

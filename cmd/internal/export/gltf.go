package export

// This file holds the parts of glTF 2.0 that the export uses, and its binary container.

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"slices"
)

type document struct {
	Asset          map[string]string `json:"asset"`
	ExtensionsUsed []string          `json:"extensionsUsed,omitempty"`
	Extensions     map[string]any    `json:"extensions,omitempty"`
	Scene          int               `json:"scene"`
	Scenes         [1]gltfScene      `json:"scenes"`
	Nodes          []node            `json:"nodes,omitempty"`
	Meshes         []gltfMesh        `json:"meshes,omitempty"`
	Materials      []any             `json:"materials,omitempty"`
	Cameras        []any             `json:"cameras,omitempty"`
	Animations     []animation       `json:"animations,omitempty"`
	Accessors      []accessor        `json:"accessors,omitempty"`
	BufferViews    []bufferView      `json:"bufferViews,omitempty"`
	Buffers        []map[string]int  `json:"buffers,omitempty"`
}

type gltfScene struct {
	Nodes []int `json:"nodes,omitempty"`
}

type node struct {
	Name        string         `json:"name,omitempty"`
	Mesh        *int           `json:"mesh,omitempty"`
	Camera      *int           `json:"camera,omitempty"`
	Children    []int          `json:"children,omitempty"`
	Translation [3]float32     `json:"translation,omitzero"`
	Rotation    [4]float32     `json:"rotation,omitzero"`
	Scale       []float32      `json:"scale,omitempty"`
	Extensions  map[string]any `json:"extensions,omitempty"`
}

type gltfMesh struct {
	Primitives []primitive `json:"primitives"`
}

type primitive struct {
	Attributes map[string]int `json:"attributes"`
	Indices    int            `json:"indices"`
	Material   int            `json:"material"`
}

type animation struct {
	Name     string    `json:"name"`
	Channels []channel `json:"channels"`
	Samplers []sampler `json:"samplers"`
}

type channel struct {
	Sampler int `json:"sampler"`
	Target  struct {
		Node int    `json:"node"`
		Path string `json:"path"`
	} `json:"target"`
}

type sampler struct {
	Input         int    `json:"input"`
	Output        int    `json:"output"`
	Interpolation string `json:"interpolation,omitempty"`
}

type accessor struct {
	BufferView    int       `json:"bufferView"`
	ByteOffset    int       `json:"byteOffset,omitempty"`
	ComponentType int       `json:"componentType"`
	Count         int       `json:"count"`
	Type          string    `json:"type"`
	Min           []float32 `json:"min,omitempty"`
	Max           []float32 `json:"max,omitempty"`
}

type bufferView struct {
	Buffer     int `json:"buffer"`
	ByteOffset int `json:"byteOffset"`
	ByteLength int `json:"byteLength"`
	Target     int `json:"target,omitempty"`
}

// OpenGL's numbers, which glTF uses.
const (
	glUnsignedInt  = 5125
	glFloat        = 5126
	glVertexBuffer = 34962
	glIndexBuffer  = 34963
)

var accessorTypes = [...]string{1: "SCALAR", 3: "VEC3", 4: "VEC4"}

// gltf is a document and its one buffer: the meshes, and then the keys.
type gltf struct {
	document
	meshBytes []byte
	keys      []*stream
	keyBytes  int
}

// push appends to a list and returns the new index.
func push[T any](list *[]T, item T) int {
	*list = append(*list, item)
	return len(*list) - 1
}

// addArray stores a slice of numbers of a mesh, in a view of its own.
func (g *gltf) addArray(numbers any, target int, a accessor) int {
	start := len(g.meshBytes)
	g.meshBytes, _ = binary.Append(g.meshBytes, binary.LittleEndian, numbers) // they are of a fixed size
	a.BufferView = push(&g.BufferViews, bufferView{ByteOffset: start, ByteLength: len(g.meshBytes) - start, Target: target})
	return push(&g.Accessors, a)
}

// addKeys lays a stream in the last view, which animate adds. Times (of width 1) need their bounds.
func (g *gltf) addKeys(s *stream, width int) accessor {
	a := accessor{BufferView: len(g.BufferViews), ByteOffset: g.keyBytes, ComponentType: glFloat, Count: s.count / width, Type: accessorTypes[width]}
	if width == 1 {
		a.Min, a.Max = s.head[:1], s.tail[:1]
	}
	g.keys, g.keyBytes = append(g.keys, s), g.keyBytes+4*s.count
	return a
}

// animate adds the one animation, and poses each node as at its first key. No mesh can be added after it.
func (g *gltf) animate(name string, times *stream, tracks []*track) {
	a := animation{Name: name}
	allTimes := g.addKeys(times, 1)
	spans := map[[2]int]int{} // the accessor of the times from one sample to another
	for _, t := range tracks {
		add := func(path string, input int, values *stream, width int, interpolation string) {
			c := channel{Sampler: push(&a.Samplers, sampler{input, push(&g.Accessors, g.addKeys(values, width)), interpolation})}
			c.Target.Node, c.Target.Path = t.node, path
			a.Channels = append(a.Channels, c)
		}
		span, ok := spans[[2]int{t.first, t.last}]
		if !ok {
			part := allTimes
			part.ByteOffset, part.Count, part.Min, part.Max = part.ByteOffset+4*t.first, t.last-t.first+1, []float32{t.firstTime}, []float32{t.lastTime}
			span = push(&g.Accessors, part)
			spans[[2]int{t.first, t.last}] = span
		}
		add("translation", span, &t.places, 3, "")
		if t.turnTimes.count > t.last-t.first+1 {
			span = push(&g.Accessors, g.addKeys(&t.turnTimes, 1))
		}
		add("rotation", span, &t.turns, 4, "")
		if t.scaleTimes.count > 1 {
			add("scale", push(&g.Accessors, g.addKeys(&t.scaleTimes, 1)), &t.scales, 3, map[bool]string{false: "STEP"}[t.stretches])
		}
		n := &g.Nodes[t.node]
		n.Translation, n.Rotation, n.Scale = [3]float32(t.places.head[:3]), t.turns.head, t.scales.head[:3]
	}
	g.Animations = []animation{a}
	g.BufferViews = append(g.BufferViews, bufferView{ByteOffset: len(g.meshBytes), ByteLength: g.keyBytes})
}

// write writes a header, the document and the buffer, each padded to four bytes.
func (g *gltf) write(w io.Writer, s *spool) error {
	size := len(g.meshBytes) + g.keyBytes
	if size > 0 {
		g.Buffers = []map[string]int{{"byteLength": size}}
	}
	slices.Sort(g.ExtensionsUsed)
	g.ExtensionsUsed = slices.Compact(g.ExtensionsUsed)
	text, err := json.Marshal(g.document)
	if err != nil {
		return err
	}
	text = append(text, bytes.Repeat([]byte(" "), -len(text)&3)...)
	const fileHeader, chunkHeader = 12, 8
	total := int64(fileHeader+chunkHeader+len(text)) + int64(size+min(size, 1)*chunkHeader)
	if total > largestGLB {
		return errTooLong
	}
	word := binary.LittleEndian.AppendUint32
	out := bufio.NewWriterSize(w, 1<<20)
	out.Write(append(word(word(word([]byte("glTF"), 2), uint32(total)), uint32(len(text))), "JSON"...))
	if out.Write(text); size > 0 {
		out.Write(append(word(nil, uint32(size)), "BIN\x00"...))
		out.Write(g.meshBytes)
	}
	for _, stream := range g.keys {
		if err := s.copy(out, stream); err != nil {
			return err
		}
	}
	return out.Flush()
}

package mesh

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func glb(document string, stored []byte) string {
	document += strings.Repeat(" ", -len(document)&3)
	return string(pack(binary.LittleEndian, []byte("glTF"), uint32(2), uint32(28+len(document)+len(stored)),
		uint32(len(document)), []byte("JSON"+document), uint32(len(stored)), []byte("BIN\x00"), stored))
}

// squareGLB has a square of area 4 that faces +Z. Its accessors are the corners; two triangles;
// the order of a strip; and the corners again as fractions, with a gap after each.
const squareGLB = `{"scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
"accessors": [
	{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
	{"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"},
	{"bufferView": 1, "byteOffset": 12, "componentType": 5121, "count": 4, "type": "SCALAR"},
	{"bufferView": 2, "componentType": 5120, "normalized": true, "count": 4, "type": "VEC3"}],
"bufferViews": [{"byteLength": 48}, {"byteOffset": 48, "byteLength": 16}, {"byteOffset": 64, "byteLength": 15, "byteStride": 4}],
"buffers": [{"byteLength": 80}]}`

var squareData = pack(binary.LittleEndian, squarePoints, []uint16{0, 1, 2, 0, 2, 3}, []uint8{0, 1, 3, 2},
	[]int8{-128, -127, 0, 9, 127, -127, 0, 9, 127, 127, 0, 9, -127, 127, 0, 9})

// squareWith returns the square's file, with each old text replaced by the next.
func squareWith(changes ...string) string {
	return glb(strings.NewReplacer(changes...).Replace(squareGLB), squareData)
}

func TestFormsOfGLB(t *testing.T) {
	const node, indices = `{"mesh": 0}`, `"indices": 1}`
	for name, data := range map[string]string{
		"indexed":        squareWith(),
		"a strip":        squareWith(indices, `"indices": 2, "mode": 5}`),
		"a fan":          squareWith(indices, `"mode": 6}`),
		"with lines":     squareWith(indices, indices+`, {"attributes": {"POSITION": 0}, "mode": 1}`),
		"quantized":      squareWith(`"POSITION": 0`, `"POSITION": 3`, `{"scenes"`, `{"extensionsRequired": ["KHR_mesh_quantization", "KHR_texture_basisu"], "scenes"`),
		"mirrored":       squareWith(node, `{"mesh": 0, "scale": [-1, 1, 1]}`),
		"used twice":     squareWith(node, `{"children": [1, 2], "scale": [0.5, 1, 1]}, {"mesh": 0}, {"mesh": 0}`),
		"a second scene": squareWith(`{"scenes": [`, `{"scene": 1, "scenes": [{"nodes": [1]}, `, node, node+`, {"mesh": 0, "scale": [9, 9, 9]}`),
		"no scene":       squareWith(`"scenes": [{"nodes": [0]}],`, "", node, `{"mesh": 0, "scale": [2, 2, 2]}, {"children": [0], "scale": [0.5, 0.5, 0.5]}`),
		"unused morphs":  squareWith(node, `{"mesh": 0, "weights": [0]}`),
	} {
		if m, err := Read([]byte(data), ".glb"); err != nil || area(m) != 4 || facing(m) != 4 {
			t.Errorf("%s: area %v, facing %v, %v; want 4", name, area(m), facing(m), err)
		}
	}
}

func TestNodesScaleThenTurnThenMoveWithinTheirParents(t *testing.T) {
	// The corner (1, 1, 0) is scaled to (2, 3, 0), turned about Z to (−3, 2, 0), and moved to (7, 2, 0).
	// The parent's matrix, by columns, sends X to Y, Y to Z and Z to X, and moves by 100 along X.
	m, err := Read([]byte(squareWith(`{"mesh": 0}`, fmt.Sprintf(`{"children": [1], "matrix": [0,1,0,0, 0,0,1,0, 1,0,0,0, 100,0,0,1]},
		{"mesh": 0, "scale": [2, 3, 1], "rotation": [0, 0, %v, %[1]v], "translation": [10, 0, 0]}`, math.Sqrt(0.5)))), ".glb")
	if err != nil || m.Vertices[m.Triangles[0][2]].Sub(mgl64.Vec3{100, 7, 2}).Len() > 1e-14 {
		t.Errorf("%v, %v", m.Vertices, err)
	}
}

func TestMistakesInGLB(t *testing.T) {
	node := func(keys string) string { return squareWith(`{"mesh": 0}`, `{"mesh": 0, `+keys+`}`) }
	needs := func(name string) string {
		return squareWith(`{"scenes"`, `{"extensionsRequired": ["`+name+`"], "scenes"`)
	}
	for _, c := range [][2]string{
		{"hello", "not a GLB"}, {squareGLB, "as text"}, {"glTF\x02", "truncated"}, {squareWith()[:200], "truncated"},
		{"glTF\x01\x00\x00\x00\x0c\x00\x00\x00", "version 1"}, {glb("{", nil), "damaged"}, {glb("{}", nil), "no faces"},
		{glb(strings.Repeat(" ", maxGLBDocument+1), nil), "limit"}, {glb(`{"nodes": [{}`+strings.Repeat(",{}", maxGLBObjects)+"]}", nil), "limit"},
		{needs("KHR_draco_mesh_compression"), `compressed with "KHR_draco_mesh_compression"`},
		{needs("EXT_meshopt_compression"), "without compression"}, {needs("VENDOR_splines"), `needs the extension "VENDOR_splines"`},
		{node(`"skin": 0`), "skin"}, {node(`"weights": [0, 0.5]`), "morph"}, {node(`"extensions": {"EXT_mesh_gpu_instancing": {}}`), "instancing"},
		{node(`"children": [0]`), "inside itself"}, {node(`"children": [7]`), "node 7, and has 1"}, {node(`"scale": [1, 1]`), "a scale 3"},
		{node(`"scale": "big"`), "wrong value for nodes.scale"}, {node(`"scale": [1e308, 1, 1], "translation": [1e308, 0, 0]`), "finite"},
		{squareWith(`"count": 6`, `"count": 9`), "accessor 1 runs past"}, {squareWith(`"count": 6`, `"count": 5`), "whole triangles"},
		{squareWith(`"count": 6`, `"count": 9223372036854775807`), "runs past"}, {squareWith(`{"byteLength": 48}`, `{"byteLength": 4800}`), "runs past"},
		{squareWith(`5126, "count": 4`, `5126, "count": 3`), "uses vertex 3"}, {squareWith("5123", "5122"), "unsigned"},
		{squareWith(`5126,`, `5126, "sparse": {},`), "sparse"}, {squareWith(`{"byteLength": 80}`, `{"uri": "a.bin"}`), "another file"},
	} {
		expectMistake(t, ".glb", c[0], c[1])
	}
	expectMistake(t, ".gltf", squareGLB, "export it as glTF Binary")
}

func TestASmallGLBOfVeryManyTrianglesIsRefusedUnbuilt(t *testing.T) {
	const primitive = `{"attributes": {"POSITION": 0}, "indices": 1}`
	data := squareWith(`"scenes": [{"nodes": [0]}],`, "", `{"mesh": 0}`, `{"mesh": 0}`+strings.Repeat(`, {"mesh": 0}`, 2000),
		primitive, primitive+strings.Repeat(", "+primitive, 2000))
	f, err := openGLB([]byte(data))
	if err != nil {
		t.Fatal(err)
	}
	if _, _, err := f.instances(); err != ErrTooMany {
		t.Error(err)
	}
}

func FuzzGLB(f *testing.F) {
	fuzz(f, ".glb", squareWith(), squareWith(`"POSITION": 0`, `"POSITION": 3`))
}

// Most changes to a whole file spoil its lengths, so this one changes the parts and packs them.
func FuzzGLBParts(f *testing.F) {
	f.Add(squareGLB, squareData)
	f.Add(strings.Replace(squareGLB, `{"mesh": 0}`, `{"children": [1], "rotation": [0, 0, 0, 1]}, {"mesh": 0, "scale": [1, -1, 1]}`, 1), squareData)
	f.Add(strings.Replace(squareGLB, `0}, "indices": 1`, `3}, "indices": 2, "mode": 5`, 1), squareData)
	f.Fuzz(func(t *testing.T, document string, stored []byte) {
		checkAnyFile(t, []byte(glb(document, stored)), ".glb")
	})
}

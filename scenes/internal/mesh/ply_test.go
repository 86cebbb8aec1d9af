package mesh

import (
	"encoding/binary"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// Each file here holds a square of area 4 that faces +Z.
const (
	plyVertices = "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
	plyFaces    = "element face 1\nproperty list uchar int vertex_indices\n"
	plyPoints   = "-1 -1 0\n1 -1 0\n1 1 0\n-1 1 0\n"
)

func textPLY(elements, rows string) string {
	return "ply\nformat ascii 1.0\n" + elements + "end_header\n" + rows
}

var plainPLY = textPLY(plyVertices+plyFaces, plyPoints+"4 0 1 2 3\n")

func pack(order binary.ByteOrder, values ...any) (data []byte) {
	for _, value := range values {
		data, _ = binary.Append(data, order, value)
	}
	return data
}

func binaryPLY(order binary.ByteOrder, elements string, values ...any) string {
	format := map[binary.ByteOrder]string{binary.LittleEndian: "little", binary.BigEndian: "big"}[order]
	return "ply\nformat binary_" + format + "_endian 1.0\n" + elements + "end_header\n" + string(pack(order, values...))
}

var (
	squarePoints = []float32{-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0}
	littlePLY    = binaryPLY(binary.LittleEndian, plyVertices+plyFaces, squarePoints, uint8(4), []int32{0, 1, 2, 3})
	stripsPLY    = textPLY(plyVertices+"element tristrips 1\nproperty list int int vertex_indices\n", plyPoints+"8 0 1 3 2 -1 0 1 -1\n")
)

func TestFormsOfPLY(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plainPLY)
	head, body, _ := strings.Cut(littlePLY, "end_header\n")
	for name, data := range map[string]string{
		"text":        plainPLY,
		"CRLF":        strings.ReplaceAll(plainPLY, "\n", " \r\n\r\n"),
		"UTF-16":      wide,
		"faces first": textPLY(plyFaces+plyVertices, "4 0 1 2 3\n"+plyPoints),
		"strips":      stripsPLY,
		"concave":     textPLY(plyVertices+plyFaces, "0 0 0\n4 0 0\n1 1 0\n0 4 0\n4 1 2 3 0"),
		"extras": textPLY("comment end_header is below\nelement vertex 4\nproperty float nx\nproperty double z\nproperty double y\nproperty double x\n"+
			"element nothing 999999999999\nelement face 1\nproperty list uchar float texcoord\nproperty list uint8 uint32 vertex_index\nproperty uchar red\n"+
			"element edge 1\nproperty int vertex1\nproperty int vertex2\n", "nan 0 -1 -1\n0 0 -1 1,0\n0 0 1e0 +1\n0 0 1 -1\n2 .5 .5 4 0 1 2 3 255\n0 1\n"),
		"little-endian": littlePLY,
		"a CRLF header": strings.ReplaceAll(head, "\n", "\r\n") + "end_header\r\n" + body + "\n",
		"big-endian": binaryPLY(binary.BigEndian, "element vertex 4\nproperty char x\nproperty short y\nproperty list uchar uchar tags\nproperty double z\n"+
			"element face 1\nproperty list ushort ushort vertex_indices\n",
			int8(-1), int16(-1), uint8(0), 7.0, int8(1), int16(-1), []uint8{2, 9, 9}, 7.0, int8(1), int16(1), uint8(0), 7.0, int8(-1), int16(1), uint8(0), 7.0,
			[]uint16{4, 0, 1, 2, 3}),
	} {
		if m, err := Read([]byte(data), ".PLY"); err != nil || area(m) != 4 || facing(m) != 4 {
			t.Errorf("%s: area %v, facing %v, %v; want 4", name, area(m), facing(m), err)
		}
	}
}

func TestMistakesInPLY(t *testing.T) {
	with := func(old, replacement string) string { return strings.Replace(plainPLY, old, replacement, 1) }
	for data, want := range map[string]string{
		"solid":                                "not a PLY",
		"\x00\x01\x00\x00":                     "not a PLY",
		plainPLY[:40]:                          "no end_header",
		with("ascii", "zipped"):                `2:1: the format "zipped"`,
		with("float y", "half y"):              `5:1: "half" is not a type`,
		with("float z", "float w"):             "x, y and z",
		with("x\n", "packed_position\n"):       "compressed",
		with("vertex_indices", "corners"):      "vertex_indices",
		with("vertex 4", "vertex 5"):           "14:1: vertex 5 of 5: there are 5 numbers where the header calls for 3",
		with("vertex 4", "vertex 15000001"):    "limit",
		with("face 1", "face 5000001"):         "limit",
		with("face 1", "face 2"):               "face 2 of 2: the file is truncated",
		with("1 1 0\n", "1 1\n"):               "12:1: vertex 3 of 4: 2 numbers are too few",
		with("1 1 0\n", "1 inf 0\n"):           "finite",
		with("2 3\n", "2 4\n"):                 "uses vertex 4, and the file has 4",
		with("2 3\n", "2 2.5\n"):               "2.5 is not",
		with("4 0 1 2 3", "2 0 1"):             "corners, not 2",
		plainPLY + "3 0 1 2\n":                 "count too small",
		textPLY(plyVertices, plyPoints):        "cloud of points",
		littlePLY[:len(littlePLY)-1]:           "face 1 of 1: the file is truncated",
		littlePLY + littlePLY:                  "count too small",
		with("ascii", "binary_little_endian"):  "truncated",
		with("-1 1 0\n", "\x00\x00\x80\x3f\n"): "not in the format",
		binaryPLY(binary.BigEndian, plyVertices, []float32{0, float32(math.NaN()), 0}): "vertex 1 of 4: a coordinate is not a finite number",
	} {
		expectMistake(t, ".ply", data, want)
	}
}

func FuzzPLY(f *testing.F) { fuzz(f, ".ply", plainPLY, littlePLY, stripsPLY) }

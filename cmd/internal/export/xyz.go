package export

import (
	"io"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
)

// xyzHeader names the columns as OVITO knows them. Without pbc, readers take the cell as periodic.
// OVITO reads Time only from a line that has a Lattice. This one is empty, because with a true cell
// OVITO may take coordinates that all lie within a metre for fractions of it, and rescale them.
const xyzHeader = `Lattice="0 0 0 0 0 0 0 0 0" Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:orientation:R:4:omega:R:3:color:R:3:id:I:1:name:S:1 pbc="F F F" Time=`

// xyzSampler writes extended XYZ, with a row for each sphere, so that a compound has several.
type xyzSampler struct {
	lines
	// The id of each body's first sphere, in this sample and the last. OVITO follows particles by id.
	ids, lastIDs []numbered
	nextID       int
}

type numbered struct {
	body rigid.BodyID
	id   int
}

func newXYZ(w io.Writer, _ *scenes.Scene, _ string) Sampler {
	return &xyzSampler{lines: newLines(w), nextID: 1}
}

func (x *xyzSampler) Sample(time float64, world *rigid.World) error {
	rows := 0
	for b := range world.Bodies() {
		rows += max(len(b.Parts), 1)
	}
	x.end(strconv.AppendInt(x.start(), int64(rows), 10))
	x.end(appendNumber(append(x.start(), xyzHeader...), time))
	x.ids, x.lastIDs = x.lastIDs[:0], x.ids
	known := x.lastIDs
	for b := range world.Bodies() {
		// Bodies keep their order, so those passed over here are gone, and new ones come last.
		for len(known) > 0 && known[0].body != b.ID {
			known = known[1:]
		}
		id := x.nextID
		if len(known) > 0 {
			id = known[0].id
		} else {
			x.nextID += max(len(b.Parts), 1)
		}
		if x.ids = append(x.ids, numbered{b.ID, id}); len(b.Parts) == 0 {
			x.row(&b, rigid.Part{Radius: b.Radius, Mass: b.Mass}, id, "")
		}
		for i, part := range b.Parts {
			x.row(&b, part, id+i, "/"+strconv.Itoa(i))
		}
	}
	return x.err
}

func (x *xyzSampler) row(b *rigid.Body, part rigid.Part, id int, suffix string) {
	arm, q, w := b.Orientation.Rotate(part.Offset), b.Orientation, b.AngularVelocity
	p, v := b.Position.Add(arm), b.Velocity.Add(w.Cross(arm))
	// ASE needs a chemical symbol, and X is the one for no element.
	line := appendNumbers(append(x.start(), 'X'), ' ', p[0], p[1], p[2], v[0], v[1], v[2], part.Radius, part.Mass,
		q.V[0], q.V[1], q.V[2], q.W, w[0], w[1], w[2])
	color := scenes.TagOf(b.Tag).Look.Color
	for _, channel := range [3]uint8{color.R, color.G, color.B} {
		line = strconv.AppendFloat(append(line, ' '), float64(channel)/255, 'f', 3, 64)
	}
	line = append(strconv.AppendInt(append(line, ' '), int64(id), 10), ' ')
	for _, r := range b.Name {
		if unicode.IsSpace(r) || unicode.IsControl(r) || r == '"' { // these would part the columns
			r = '_'
		}
		line = utf8.AppendRune(line, r)
	}
	x.end(append(line, suffix...))
}

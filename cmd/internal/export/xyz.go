package export

import (
	"io"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
)

// The header names the columns as OVITO knows them. Without pbc, readers take the cell as periodic.
// OVITO reads Time only from a line that has a Lattice. This one is empty, because with a true cell
// OVITO may take coordinates that all lie within a metre for fractions of it, and rescale them.
const (
	xyzColumns = `Lattice="0 0 0 0 0 0 0 0 0" Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:orientation:R:4:omega:R:3:color:R:3:id:I:1:name:S:1`
	xyzTime    = ` pbc="F F F" Time=`
)

// xyzSampler writes extended XYZ, with a row for each sphere or solid, so that a compound has several.
type xyzSampler struct {
	lines
	// The id of each body's first sphere, in this sample and the last. OVITO follows particles by id.
	ids, lastIDs []numbered
	nextID       int
	hasSolids    bool
	particles    []particle // of one body
}

type numbered struct {
	body rigid.BodyID
	id   int
}

func newXYZ(w io.Writer, scene *scenes.Scene, _ string) Sampler {
	return &xyzSampler{lines: newLines(w), nextID: 1, hasSolids: emitsSolids(scene)}
}

func (x *xyzSampler) Sample(time float64, world *rigid.World) error {
	rows := 0
	for b := range world.Bodies() {
		rows, x.hasSolids = rows+max(len(b.Parts)+len(b.Solids), 1), x.hasSolids || b.Solids != nil
	}
	x.end(strconv.AppendInt(x.start(), int64(rows), 10))
	header := append(x.start(), xyzColumns...)
	if x.hasSolids {
		header = append(header, xyzSolidColumns...)
	}
	x.end(appendNumber(append(header, xyzTime...), time))
	x.ids, x.lastIDs = x.lastIDs[:0], x.ids
	known := x.lastIDs
	for b := range world.Bodies() {
		// Bodies keep their order, so those passed over here are gone, and new ones come last.
		for len(known) > 0 && known[0].body != b.ID {
			known = known[1:]
		}
		x.particles = particlesOf(x.particles[:0], &b)
		id := x.nextID
		if len(known) > 0 {
			id = known[0].id
		} else {
			x.nextID += len(x.particles)
		}
		x.ids = append(x.ids, numbered{b.ID, id})
		for i := range x.particles {
			suffix := ""
			if b.Parts != nil || len(b.Solids) > 1 {
				suffix = "/" + strconv.Itoa(i)
			}
			x.row(&b, &x.particles[i], id+i, suffix)
		}
	}
	return x.err
}

func (x *xyzSampler) row(b *rigid.Body, part *particle, id int, suffix string) {
	arm, q, w := b.Orientation.Rotate(part.Offset), part.turn, b.AngularVelocity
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
	line = append(line, suffix...)
	if x.hasSolids {
		line = append(append(appendNumbers(line, ' ', part.half[:]...), ' '), part.shape...)
	}
	x.end(line)
}

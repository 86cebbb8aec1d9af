package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	summaryRows = 16    // the most rows of each table in a summary
	rounding    = 1e-12 // the share of a number below which another beside it counts as 0
)

// writeSummary writes the report for a person to read.
func writeSummary(w io.Writer, in *scenes.Instance, initial rigid.Totals) {
	world, final := in.World, in.World.Totals()
	fmt.Fprintf(w, "%s: %s after %.10g s, %s, %s\n", printable(cmp.Or(in.Scene.Title, in.Scene.Name)),
		plural(world.BodyCount(), "body", "bodies"), world.Time(), plural(world.Steps(), "step", "steps"), plural(world.Impacts(), "impact", "impacts"))
	totals := newTable(w, "\tstart\tend")
	totals.row("energy (J)\t%.10g\t%.10g", initial.Energy()+0, final.Energy()+0)
	totals.row("kinetic energy (J)\t%.10g\t%.10g", initial.Kinetic(), final.Kinetic())
	totals.row("momentum (kg·m/s)\t%s\t%s", vector(initial.Momentum), vector(final.Momentum))
	totals.row("angular momentum (kg·m²/s)\t%s\t%s", vector(initial.AngularMomentum), vector(final.AngularMomentum))
	totals.end()
	writeLedger(w, world, max(initial.Kinetic(), final.Kinetic()))
	bodies := newTable(w, "body\tposition (m)\tvelocity (m/s)\tspin (rad/s)")
	for b := range world.Bodies() {
		if bodies.hasRoom() {
			bodies.row("%s\t%s\t%s\t%s", printable(b.Name), vector(b.Position), vector(b.Velocity), vector(b.AngularVelocity))
		}
	}
	bodies.end()
	tensions := newTable(w, "link or spring\ttension (N)")
	for link := range world.Links() {
		if tensions.hasRoom() {
			tensions.row("%s\t%.6g", printable(link.Def.Name), link.Tension+0)
		}
	}
	for spring := range world.Springs() {
		if tensions.hasRoom() {
			tensions.row("%s\t%.6g", printable(spring.Def.Name), spring.Tension+0)
		}
	}
	tensions.end()
	writeJoints(w, world)
	zones := newTable(w, "zone\tinside\tentered\tmass (kg)")
	for zone := range world.Zones() {
		if zones.hasRoom() {
			zones.row("%s\t%d\t%d\t%.6g", printable(zone.Def.Name), zone.Inside, zone.Entered, zone.Mass)
		}
	}
	zones.end()
}

func writeJoints(w io.Writer, world *rigid.World) {
	joints := newTable(w, "joint\tvalue\tspeed\tforce (N)\ttorque (N·m)")
	for j := range world.Joints() {
		unit := "rad"
		if j.Def.Kind == rigid.Slider {
			unit = "m"
		}
		switch name := printable(j.Def.Name); {
		case !joints.hasRoom():
		case j.Broken:
			joints.row("%s\tbroke at %.6g s\t\t\t", name, j.Def.Until)
		default:
			joints.row("%s\t%.6g %s\t%.6g %[3]s/s\t%[5]s\t%s", name, j.Value+0, unit, j.Speed+0, vector(j.Force), vector(j.Torque))
		}
	}
	joints.end()
}

// writeLedger says where the energy went. It leaves out an entry that is only the rounding of a much
// larger one, or of the kinetic energy.
func writeLedger(w io.Writer, world *rigid.World, kinetic float64) {
	l, entries := world.Ledger(), newTable(w, "ledger\tenergy (J)")
	largest := max(kinetic, math.Abs(l.Supplied), l.Impacts, l.Friction, l.Damping)
	for _, entry := range []struct {
		name   string
		joules float64
	}{{"supplied", l.Supplied}, {"lost in impacts", l.Impacts}, {"lost to friction", l.Friction}, {"lost to damping", l.Damping}} {
		if math.Abs(entry.joules) > rounding*largest {
			entries.row("%s\t%.6g", entry.name, entry.joules)
		}
	}
	if world.Substeps() > 0 {
		entries.row("the method's error\t%.2g, in %s", l.Error+0, plural(world.Substeps(), "substep", "substeps"))
	}
	entries.end()
}

// table lines up columns. One with no rows prints nothing.
type table struct {
	out          *tabwriter.Writer
	header       string
	rows, hidden int
}

func newTable(w io.Writer, header string) *table {
	return &table{out: tabwriter.NewWriter(w, 0, 0, 3, ' ', 0), header: header}
}

// hasRoom counts the row as hidden if it has none.
func (t *table) hasRoom() bool {
	if t.rows >= summaryRows {
		t.hidden++
	}
	return t.rows < summaryRows
}

func (t *table) row(format string, args ...any) {
	if t.rows++; t.rows == 1 {
		fmt.Fprintf(t.out, "\n%s\n", t.header)
	}
	fmt.Fprintf(t.out, format+"\n", args...)
}

func (t *table) end() {
	if t.hidden > 0 {
		fmt.Fprintf(t.out, "and %d more; --json lists them all\n", t.hidden)
	}
	t.out.Flush()
}

// vector shows as 0 what is only the rounding of a much larger part.
func vector(v mgl64.Vec3) string {
	largest := max(math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2]))
	for i := range v {
		if math.Abs(v[i]) <= rounding*largest {
			v[i] = 0
		}
	}
	return fmt.Sprintf("%.6g, %.6g, %.6g", v[0], v[1], v[2])
}

func plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// printable keeps a user's text from moving the cursor or breaking a table.
func printable(s string) string {
	if strings.ContainsFunc(s, unicode.IsControl) {
		return strconv.Quote(s)
	}
	return s
}

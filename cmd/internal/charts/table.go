package charts

import (
	"bytes"
	"encoding/csv"
	"math"
	"strconv"
	"strings"

	"github.com/carom-sim/carom/rigid"
)

// Table is the data of one plot: columns of equal length, against X.
type Table struct {
	Title   string
	X       Column
	Names   []string // of the rows, where they are things and X only numbers them
	Columns []Column
}

// Column is one line, or one set of bars.
type Column struct {
	Name   string
	Values []float64
}

// Speeds returns a histogram of the bodies' speeds, against the middle of each bin.
func Speeds(w *rigid.World) Table {
	fastest := 0.0
	for body := range w.Bodies() {
		fastest = max(fastest, body.Velocity.Len())
	}
	bins := min(max(2*int(math.Sqrt(float64(w.BodyCount()))), 10), 50)
	// A width that is a power of √2 holds still while the fastest body changes.
	width := 1 / float64(bins)
	if fastest > 0 {
		width = math.Exp2(math.Ceil(2*math.Log2(fastest))/2) / float64(bins)
	}
	middles, counts := make([]float64, bins), make([]float64, bins)
	for i := range middles {
		middles[i] = (float64(i) + 0.5) * width
	}
	for body := range w.Bodies() {
		counts[max(min(int(body.Velocity.Len()/width), bins-1), 0)]++
	}
	return Table{Title: "Speeds", X: Column{"speed (m/s)", middles}, Columns: []Column{{"bodies", counts}}}
}

// Zones returns the counts of each zone.
func Zones(w *rigid.World) Table {
	t := Table{Title: "Zones", X: Column{Name: "zone"}, Columns: []Column{{Name: "inside"}, {Name: "entered"}}}
	for zone := range w.Zones() {
		t.X.Values = append(t.X.Values, float64(len(t.Names)))
		t.Names = append(t.Names, zone.Def.Name)
		t.Columns[0].Values = append(t.Columns[0].Values, float64(zone.Inside))
		t.Columns[1].Values = append(t.Columns[1].Values, float64(zone.Entered))
	}
	return t
}

// CSV returns the table with a header row. Numbers keep every digit, and NaN is a blank.
func (t Table) CSV() []byte {
	header := []string{t.X.Name}
	for _, column := range t.Columns {
		header = append(header, asText(strings.NewReplacer("·", " ", "²", "^2", "°", "deg").Replace(column.Name)))
	}
	rows := [][]string{header}
	for i, x := range t.X.Values {
		row := []string{strconv.FormatFloat(x, 'g', -1, 64)}
		if t.Names != nil {
			row[0] = asText(t.Names[i])
		}
		for _, column := range t.Columns {
			row = append(row, strings.TrimSuffix(strconv.FormatFloat(column.Values[i], 'g', -1, 64), "NaN"))
		}
		rows = append(rows, row)
	}
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(rows) // a buffer takes every write
	return out.Bytes()
}

// asText keeps a spreadsheet from taking a name for a formula.
func asText(name string) string {
	if name != "" && strings.ContainsRune("=+-@\t\r", rune(name[0])) {
		return "'" + name
	}
	return name
}

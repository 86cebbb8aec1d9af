package table

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/expr"
	"github.com/carom-sim/carom/scenes/internal/text"
)

// xyzFrame is a count, a line that may name the columns, and that many rows.
type xyzFrame struct {
	count   int
	comment string
	rows    lineReader
}

type lineReader struct {
	rest string
	line int // of the one last read
}

func (r *lineReader) next() (line string) {
	line, r.rest, _ = strings.Cut(r.rest, "\n")
	r.line++
	return clean(line)
}

// nextFilled passes over empty lines. It returns "" at the end.
func (r *lineReader) nextFilled() (line string) {
	for line == "" && r.rest != "" {
		line = r.next()
	}
	return line
}

func readXYZ(source string, index int) (*Table, error) {
	var frames []xyzFrame
	r := lineReader{rest: source}
	for first := r.nextFilled(); first != ""; first = r.nextFilled() {
		count, err := strconv.Atoi(first)
		if err != nil && frames == nil {
			return nil, text.Errorf(r.line, `an XYZ file starts with its number of rows, not %s; for bare columns, add a header such as "x y z" and name the file .txt`, text.Quote(first))
		} else if err != nil || count < 0 {
			return nil, text.Errorf(r.line, "a frame starts with its number of rows, not %s; is the count above it too small?", text.Quote(first))
		}
		frame := xyzFrame{count: count, comment: r.next()}
		frame.rows = r
		for i := range count {
			if r.nextFilled() == "" {
				return nil, text.Errorf(r.line, "the file is truncated: this frame should have %d rows, and has %d", count, i)
			}
		}
		frames = append(frames, frame)
	}
	index, err := pickFrame(index, len(frames))
	if err != nil {
		return nil, err
	}
	frame := frames[index]
	layout, err := parseProperties(frame.comment, frame.rows.line)
	if err != nil {
		return nil, err
	}
	return &Table{Count: frame.count, Notes: layout.notes(frame), Rows: func(yield func(*Row, error) bool) {
		r, row := frame.rows, new(Row)
		for range frame.count {
			if words := splitWords(r.nextFilled()); !yield(row, layout.parse(words, r.line, row)) {
				return
			}
		}
	}}, nil
}

var xyzWord = regexp.MustCompile(`"[^"]*"|\S+`)

func splitWords(line string) []string {
	if strings.Contains(line, `"`) {
		return xyzWord.FindAllString(line, -1)
	}
	return strings.Fields(line)
}

// xyzLayout says what each word of a row is.
type xyzLayout struct {
	columns  []Column
	declared bool     // by Properties; a plain XYZ row may have more words
	momenta  bool     // ASE writes these in place of velocities
	passed   []string // the properties that mean nothing here
	rgb      int      // the index of the first of three words of a colour, or 0
}

// properties are the columns of each property of extended XYZ, by its folded name.
var properties = map[string][]Column{
	"pos": {X, Y, Z}, "position": {X, Y, Z}, "positions": {X, Y, Z},
	"velo": {VX, VY, VZ}, "vel": {VX, VY, VZ}, "velocity": {VX, VY, VZ}, "velocities": {VX, VY, VZ}, "momenta": {VX, VY, VZ},
	"omega": {WX, WY, WZ}, "angularvelocity": {WX, WY, WZ}, "orientation": {QX, QY, QZ, QW},
	"radius": {Radius}, "radii": {Radius}, "diameter": {Diameter}, "mass": {Mass}, "masses": {Mass},
	"name": {Name}, "material": {Material}, "color": {Color},
}

var propertiesKey = regexp.MustCompile(`(?i)(?:^|\s)properties\s*=\s*(?:"([^"]*)"|(\S+))`)

func parseProperties(comment string, line int) (xyzLayout, error) {
	found := propertiesKey.FindStringSubmatch(comment)
	if found == nil {
		return xyzLayout{columns: []Column{unknown, X, Y, Z}}, nil
	}
	layout := xyzLayout{declared: true}
	for property := range slices.Chunk(strings.Split(found[1]+found[2], ":"), 3) {
		const widest = 10_000
		width, err := strconv.Atoi(property[len(property)-1])
		if len(property) < 3 || err != nil || width < 1 || width > widest-len(layout.columns) {
			return layout, text.Errorf(line, "Properties needs name:type:count for each, as in pos:R:3, not %s", text.Quote(strings.Join(property, ":")))
		}
		name := text.Fold(property[0])
		known := properties[name]
		switch {
		case name == "color" && width == 3 && len(layout.columns) > 0:
			layout.rgb, known = len(layout.columns), nil
		case known != nil && len(known) != width:
			return layout, text.Errorf(line, "%s has %d columns, not %d", property[0], len(known), width)
		}
		if properties[name] == nil && name != "" {
			layout.passed = append(layout.passed, name)
		}
		if known == nil || slices.Contains(layout.columns, known[0]) {
			known = slices.Repeat([]Column{unknown}, width)
		} else if name == "momenta" {
			layout.momenta = true
		}
		layout.columns = append(layout.columns, known...)
	}
	switch {
	case !slices.Contains(layout.columns, X):
		return layout, text.Errorf(line, "Properties has no positions; add pos:R:3")
	case layout.momenta && !slices.Contains(layout.columns, Mass):
		return layout, text.Errorf(line, "momenta give no velocities without masses; add masses:R:1, or write velo:R:3")
	}
	return layout, nil
}

// notes warns of columns that were likely meant to be read.
func (l xyzLayout) notes(frame xyzFrame) (notes []text.Error) {
	note := func(format string, args ...any) {
		notes = append(notes, text.Error{Line: frame.rows.line, Column: 1, Message: fmt.Sprintf(format, args...)})
	}
	if first := frame.rows; !l.declared && frame.count > 0 && len(splitWords(first.nextFilled())) > len(l.columns) {
		note("the columns after x y z are passed over; name them here, as in Properties=species:S:1:pos:R:3:radius:R:1")
	}
	missing := slices.DeleteFunc(slices.Sorted(maps.Keys(properties)), func(name string) bool { return slices.Contains(l.columns, properties[name][0]) })
	for _, name := range l.passed {
		// Other tools' names are short, and ASE's "tags" is two letters from "mass".
		if near := text.Closest(name, slices.Values(missing)); near != "" && near[0] == name[0] && len(notes) < len(properties) {
			note("the property %s is passed over; did you mean %s?", text.Quote(name), near)
		}
	}
	return notes
}

func (l xyzLayout) parse(words []string, line int, row *Row) error {
	*row = Row{Line: line}
	if !l.declared && len(words) == 3 {
		l.columns = l.columns[1:] // no species
	}
	if len(words) < len(l.columns) || len(words) > len(l.columns) && l.declared {
		return text.Errorf(line, "this row has %d columns, and should have %d", len(words), len(l.columns))
	}
	// A species may be a whole number, but a fraction there is a coordinate, and all would be shifted.
	if !l.declared && len(words) > 3 && strings.ContainsAny(words[0], ".,-") {
		if _, ok := xyzNumber(words[0]); ok {
			return text.Errorf(line, "%s is where the species should be; name the columns on the frame's second line, as in Properties=pos:R:3:radius:R:1", text.Quote(words[0]))
		}
	}
	for i, c := range l.columns {
		if c >= Name {
			row.texts[c-Name] = strings.Trim(words[i], `"`)
		} else if c != unknown {
			x, ok := xyzNumber(words[i])
			if !ok {
				return text.Errorf(line, "%v: %s is not a number", c, text.Quote(words[i]))
			}
			row.set(c, x)
		}
	}
	for c := VX; l.momenta && c <= VZ; c++ {
		row.numbers[c] /= row.numbers[Mass]
	}
	if l.rgb > 0 {
		row.texts[Color-Name] = "#"
		for _, word := range words[l.rgb : l.rgb+3] {
			x, ok := xyzNumber(word)
			if !ok || x < 0 || x > 1 {
				return text.Errorf(line, "color: %s is not a number from 0 to 1", text.Quote(word))
			}
			row.texts[Color-Name] += fmt.Sprintf("%02x", int(255*x+0.5))
		}
	}
	return nil
}

// otherNumbers turns Fortran's exponents, decimal commas and typeset minus signs into plain ones.
var otherNumbers = strings.NewReplacer("D", "e", "d", "e", ",", ".", "−", "-")

func xyzNumber(word string) (float64, bool) {
	if x, ok := expr.PlainNumber(word); ok {
		return x, true
	}
	return expr.PlainNumber(otherNumbers.Replace(word))
}

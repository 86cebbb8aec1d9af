package table

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

const (
	headerWithin  = 200     // lines of titles and notes above the header
	longestHeader = 1 << 16 // bytes
)

var startsAsNumber = regexp.MustCompile(`^[-+−]?[.,]?\d`)

// findHeader returns the last line above the data that can be a header, since a title may name
// the axes too.
func findHeader(source string) (found *csvFile) {
	for above := 0; above < headerWithin && source != ""; {
		if found != nil && found.startsWithData(source) {
			break
		}
		f, lines := headerAt(source, above)
		// A comment below the header may describe the columns.
		if f != nil && (found == nil || source[0] != '#' || f.namesMoreThan(found)) {
			found = f
		}
		for range lines {
			_, source, _ = strings.Cut(source, "\n")
		}
		above += lines
	}
	if found != nil {
		found.wholeLines = found.above + strings.Count(found.body, "\n")
	}
	return found
}

// headerAt tries each separator on the first row, and also returns how many lines to go on by.
func headerAt(source string, above int) (*csvFile, int) {
	for _, separator := range ",;\t| " {
		f := &csvFile{body: strings.TrimLeft(source, "# "), above: above, separator: separator}
		cells, err := f.firstRow(f.body)
		var ok bool
		f.fields, ok = parseHeader(cells)
		if ok && err == nil && f.body[0] != '\n' {
			f.header = cells
			return f, 1 + strings.Count(strings.Join(cells, ""), "\n")
		}
	}
	return nil, 1
}

func (f *csvFile) firstRow(source string) ([]string, error) {
	return f.reader(source[:min(len(source), longestHeader)]).Read()
}

// axis returns the index of the first column of a position.
func (f *csvFile) axis() int {
	return slices.IndexFunc(f.fields, func(f field) bool { return f.column >= X && f.column <= Z })
}

func (f *csvFile) startsWithData(source string) bool {
	cells, _ := f.firstRow(source)
	return source[0] != '#' && startsAsNumber.MatchString(clean(cellAt(cells, f.axis())))
}

// namesMoreThan compares the columns that two headers know, and then those that they do not.
func (f *csvFile) namesMoreThan(other *csvFile) bool {
	known := func(f *csvFile) int {
		return len(slices.DeleteFunc(slices.Clone(f.fields), func(f field) bool { return f.column == unknown }))
	}
	return cmp.Or(known(f)-known(other), len(other.fields)-len(f.fields)) > 0
}

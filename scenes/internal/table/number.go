package table

import (
	"errors"
	"regexp"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/expr"
	"golang.org/x/text/width"
)

// marks records which decimal marks a file is seen to use, from the numbers that leave no doubt.
type marks struct{ point, comma bool }

// grouped reports whether the one mark in a number could as well part thousands, as in 1,234.
func grouped(cell string, mark int) bool {
	whole := strings.TrimLeft(cell[:mark], "+-−")
	after := cell[mark+1:]
	rest := strings.TrimLeft(after, "0123456789")
	return len(whole) >= 1 && len(whole) <= 3 && whole[0] != '0' && len(after)-len(rest) == 3 && !strings.HasPrefix(strings.ToLower(rest), "e")
}

// decimalMark returns the mark that a number is sure to use, or 0.
func decimalMark(cell string) byte {
	last := strings.LastIndexAny(cell, ".,")
	switch first := strings.IndexAny(cell, ".,"); {
	case last < 0, first == last && grouped(cell, last):
		return 0
	case first != last && cell[first] == cell[last]: // 1,234,567
		return '.' + ',' - cell[last]
	}
	return cell[last]
}

func (m *marks) observe(cell string) {
	mark := decimalMark(cell)
	m.point, m.comma = m.point || mark == '.', m.comma || mark == ','
}

var (
	errAmbiguous = errors.New("could have a decimal mark or one between thousands; write it with a decimal point and nothing else")
	// cellForm is a number, a fraction or a power of ten, with a unit. Anything more, such as 1-2
	// or (5), is more likely a date or an accountant's minus than arithmetic.
	cellForm      = regexp.MustCompile(`^[-+−–]? ?[\p{N}.][\p{N}.'’_\p{Zs}]*(?:[eE][-+−]?\d+|/\d+|\s*[×x*]\s*10\S+)?\s*([\pL°%][^()]*)?$`)
	groupsOfThree = regexp.MustCompile(`^\D*\d{1,3}([.,]\d{3})+([.,]\d*)?(\D.*)?$`)
)

// number reads a cell of a column, in SI units.
func (m marks) number(cell string, f field) (float64, error) {
	if strings.ContainsFunc(cell, func(r rune) bool { return r >= '！' }) {
		cell = width.Fold.String(cell)
	}
	if strings.HasPrefix(cell, "(") || strings.HasSuffix(cell, "-") {
		return 0, errors.New("is not a number; if it is negative, write a minus sign before it")
	}
	mark := decimalMark(cell)
	if mark == 0 && strings.ContainsAny(cell, ".,") {
		switch hasComma := strings.Contains(cell, ","); {
		case !hasComma && !m.comma:
			mark = '.'
		case hasComma && m.comma && !m.point:
			mark = ','
		case hasComma && m.point && !m.comma:
			mark = '.'
		default:
			return 0, errAmbiguous
		}
	}
	if other := string('.' + ',' - mark); mark != 0 && strings.Contains(cell, other) {
		if !groupsOfThree.MatchString(cell) {
			return 0, errors.New("is not a number")
		}
		cell = strings.ReplaceAll(cell, other, "")
	}
	cell = strings.Replace(cell, ",", ".", 1)
	x, plain := expr.PlainNumber(cell)
	if plain && (f.unit == "" || f.unit == "-" || f.unit == headings[f.column].unit) {
		return x, nil
	}
	if !plain {
		parts := cellForm.FindStringSubmatch(cell)
		if parts == nil {
			return 0, errors.New("is not a number")
		} else if parts[1] != "" {
			f.unit = "" // the cell has its own
		}
	}
	v, err := expr.Evaluate(cell+" "+strings.TrimPrefix(f.unit, "-"), nil)
	if err != nil {
		return 0, err
	}
	return v.In(siUnits[f.column])
}

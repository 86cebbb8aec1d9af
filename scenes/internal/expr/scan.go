package expr

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// PlainNumber parses a finite decimal number with nothing else to it, quickly.
func PlainNumber(s string) (float64, bool) {
	digits := s
	if s != "" && (s[0] == '-' || s[0] == '+') {
		digits = s[1:]
	}
	if digits == "" || leadingNumber(digits) != digits {
		return 0, false
	}
	x, err := strconv.ParseFloat(s, 64)
	return x, err == nil && !math.IsInf(x, 0)
}

// leadingNumber returns the unsigned decimal number that s starts with.
func leadingNumber(s string) string {
	skipDigits := func(i int) int {
		for i < len(s) && '0' <= s[i] && s[i] <= '9' {
			i++
		}
		return i
	}
	end := skipDigits(0)
	if end < len(s) && s[end] == '.' {
		end = skipDigits(end + 1)
		if end == 1 {
			return ""
		}
	}
	if i := end + 1; end > 0 && i < len(s) && s[end]|0x20 == 'e' {
		if s[i] == '-' || s[i] == '+' {
			i++
		}
		if last := skipDigits(i); last > i {
			end = last
		}
	}
	return s[:end]
}

// leadingName returns the letters, digits and underscores that s starts with, if it starts with no digit.
func leadingName(s string) string {
	for i, r := range s {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return s[:i]
		}
	}
	return s
}

// IsName reports whether s can follow a $.
func IsName(s string) bool { return s != "" && leadingName(s) == s }

var (
	symbols = strings.NewReplacer("−", "-", "–", "-", "—", "-", "‐", "-", "‑", "-", "×", "*", "·", "*", "⋅", "*", "÷", "/", "⁄", "/", "π", "pi",
		"“", "", "”", "", "‘", "", "’", "'", "\u200B", "", "\uFEFF", "")
	superscript = regexp.MustCompile(`[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+`)
	vulgar      = regexp.MustCompile(`(\d*) ?([¼-¾⅐-⅞])`)
	thousands   = regexp.MustCompile(`(^|[^\d.])\d{1,3}([ _']\d{3})+\b`)
	mixedNumber = regexp.MustCompile(`(^|[^\d.\w])(\d+) +(\d+/\d+)`)
	twoNumbers  = regexp.MustCompile(`\d[ _']+\d`)
)

// tidy turns typeset mathematics, such as −6.67×10⁻¹¹, 1 000 and 2¼, into what the parser reads.
func tidy(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII }) {
		s = superscript.ReplaceAllString(s, "^$0")
		s = vulgar.ReplaceAllString(s, "(0$1+$2)")
		s = strings.Trim(symbols.Replace(norm.NFKC.String(strings.ReplaceAll(s, "º", "°"))), "'")
	}
	if twoNumbers.MatchString(s) {
		s = mixedNumber.ReplaceAllString(s, "$1($2+$3)")
		s = thousands.ReplaceAllStringFunc(s, strings.NewReplacer(" ", "", "_", "", "'", "").Replace)
	}
	return s
}

// Interpolate replaces $name and $(expression) in text, and $$ by a dollar sign. What it cannot
// replace it leaves, and it returns the first such error.
func Interpolate(s string, scope Scope) (string, error) {
	var out strings.Builder
	var first error
	for {
		before, after, found := strings.Cut(s, "$")
		if !found && out.Len() == 0 {
			return s, nil
		}
		out.WriteString(before)
		if !found {
			return out.String(), first
		}
		replacement, used, err := reference(after, scope)
		if first == nil {
			first = err
		}
		out.WriteString(replacement)
		s = after[used:]
	}
}

// reference returns what stands for a dollar sign and the first used bytes of the text after it.
func reference(after string, scope Scope) (replacement string, used int, err error) {
	switch name := leadingName(after); {
	case strings.HasPrefix(after, "$"):
		return "$", 1, nil
	case strings.HasPrefix(after, "("):
		end := closingBracket(after[:min(len(after), MaxLength)])
		if end < 0 {
			return "$", 0, errors.New("lacks a closing bracket after $(")
		}
		replacement, err := bracketed(after[1:end], scope)
		if err != nil {
			return "$", 0, err
		}
		return replacement, end + 1, nil
	case name != "":
		// In $row_$col the underscore joins two names.
		for _, candidate := range []string{name, strings.TrimRight(name, "_")} {
			if v, ok := scope.Lookup(candidate); ok {
				return v.String(), len(candidate), nil
			}
		}
		return "$", 0, unknownVariable(name, scope.Names())
	}
	return "$", 0, nil
}

// bracketed returns what stands for $(expression) or $(expression; decimals).
func bracketed(inner string, scope Scope) (string, error) {
	source, places, rounded := strings.Cut(inner, ";")
	v, ok := scope.Lookup(source)
	if !ok {
		var err error
		v, err = Evaluate(source, scope)
		if err != nil {
			return "", err
		}
	}
	if !rounded {
		return v.String(), nil
	}
	decimals, err := strconv.ParseUint(strings.TrimSpace(places), 10, 4)
	if err != nil {
		return "", errors.New("needs a number of decimals from 0 to 15 after the semicolon")
	}
	if v.dimension == angle {
		v.Number /= degree
	}
	return strconv.FormatFloat(v.Number, 'f', int(decimals), 64), nil
}

// closingBracket returns the offset of the bracket that closes the one that s starts with, or -1.
func closingBracket(s string) int {
	depth := 0
	for i := range len(s) {
		switch s[i] {
		case '(':
			depth++
		case ')':
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

// Substitute writes the values of a scope's variables into an expression, leaving other names.
func Substitute(source string, scope Scope) string {
	var out strings.Builder
	for source != "" {
		skip := max(len(leadingNumber(source)), 1)
		unmarked := strings.TrimPrefix(source, "$")
		if name := leadingName(unmarked); name != "" {
			skip = len(source) - len(unmarked) + len(name)
			written := strings.TrimRight(out.String(), " ")
			// A bare name straight after a value is a unit.
			isUnit := unmarked == source && written != "" && !strings.ContainsAny(written[len(written)-1:], "(+-*/^,.")
			if v, ok := scope.Lookup(name); ok && !isUnit {
				if written := v.Source(); v.Number < 0 || v.dimension == angle {
					out.WriteString("(" + written + ")")
				} else {
					out.WriteString(written)
				}
				source = source[skip:]
				continue
			}
		}
		out.WriteString(source[:skip])
		source = source[skip:]
	}
	return out.String()
}

package scenes

import (
	"fmt"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/problems"
)

// Problem is a mistake or a warning, with its place.
type Problem struct {
	File         string
	Line, Column int // from 1; 0 if unknown
	Message      string
}

// String returns file:line:column: message.
func (p Problem) String() string { return problems.Problem(p).String() }

// Error is the type of every error that bad input causes. It lists the mistakes, one on a line.
type Error struct {
	Problems []Problem // the first 20
	More     int       // how many others
}

func (e *Error) Error() string {
	lines := make([]string, len(e.Problems))
	for i, p := range e.Problems {
		lines[i] = p.String()
	}
	if e.More > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", e.More))
	}
	return strings.Join(lines, "\n")
}

func errorIn(file, format string, args ...any) *Error {
	return &Error{Problems: []Problem{{File: file, Message: fmt.Sprintf(format, args...)}}}
}

// listed returns the first problems of a report.
func listed(r *problems.Report) (all []Problem) {
	for _, p := range r.First() {
		all = append(all, Problem(p))
	}
	return all
}

// errorOf returns the problems of a report as an [*Error], or nil if it has none.
func errorOf(r *problems.Report) error {
	if r.Count == 0 {
		return nil
	}
	first := listed(r)
	return &Error{first, r.Count - len(first)}
}

package scenes

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// Problem is a mistake or a warning, with its place.
type Problem struct {
	File         string
	Line, Column int // from 1; 0 if unknown
	Message      string
}

// String returns file:line:column: message.
func (p Problem) String() string {
	switch {
	case p.File == "":
		return p.Message
	case p.Line == 0:
		return p.File + ": " + p.Message
	}
	return fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, p.Message)
}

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

// source is the text that a scene was read from. A scene does not keep its tree, which is many
// times the size: the text is parsed again if a problem has to be placed.
type source struct {
	name, text string
	overrides  []string
}

// problem places a message at a node's Start, which is −1−i for what came from overrides[i].
func (s *source) problem(start int32, message string) Problem {
	if start < 0 {
		return Problem{File: "--set " + s.overrides[-1-start], Message: message}
	}
	line, column := text.Position(s.text, int(start))
	return Problem{s.name, line, column, message}
}

func (s *source) parse() (tree.Node, error) {
	root, err := tree.Parse(s.text)
	if bad := (*tree.Error)(nil); errors.As(err, &bad) {
		return root, &Error{Problems: []Problem{s.problem(int32(bad.Offset), bad.Message)}}
	}
	return root, err
}

const (
	problemsShown = 20
	problemsKept  = 100 // more than are shown, since they are not found in the order of the file
)

// report collects the problems of one scene.
type report struct {
	source *source
	root   *tree.Node // parsed when first needed
	found  []finding
	seen   map[int32]bool // one problem for each place: the others follow from it, or repeat it
	count  int
}

type finding struct {
	start   int32
	problem Problem
}

// full reports whether further problems are only counted, so that no effort need go into them.
func (r *report) full() bool { return r.count >= problemsKept }

func (r *report) at(n *tree.Node, format string, args ...any) {
	if r.seen[n.Start] {
		return
	}
	if r.seen == nil {
		r.seen = map[int32]bool{}
	}
	r.seen[n.Start] = true
	if r.full() {
		r.count++
		return
	}
	r.add(n.Start, r.source.problem(n.Start, fmt.Sprintf(format, args...)))
}

func (r *report) add(order int32, p Problem) {
	if r.count++; len(r.found) < problemsKept {
		r.found = append(r.found, finding{order, p})
	}
}

// atPath reports a problem at a path, or at as much of it as is written in the file.
func (r *report) atPath(path, format string, args ...any) {
	if r.source == nil {
		r.add(0, Problem{Message: path + ": " + fmt.Sprintf(format, args...)})
		return
	}
	if r.root == nil {
		root, _ := r.source.parse() // it parsed before
		root = applyOverrides(root, &report{source: r.source})
		r.root = &root
	}
	r.at(nearest(r.root, path), format, args...)
}

// inFile reports an error in a mesh or a data file, which the scene names at path.
func (r *report) inFile(path, file string, err error) {
	if bad := (*text.Error)(nil); errors.As(err, &bad) {
		r.add(1<<31-1, Problem{file, bad.Line, bad.Column, bad.Message})
	} else {
		r.atPath(path, "cannot read %s: %v", file, cause(err))
	}
}

// hint is text.Hint, which takes time, unless the report is full.
func (r *report) hint(word string, names func() []string) string {
	if r.full() {
		return ""
	}
	return text.Hint(word, names())
}

func (r *report) problems() []Problem {
	slices.SortStableFunc(r.found, func(a, b finding) int { return cmp.Compare(a.start, b.start) })
	var problems []Problem
	for _, f := range r.found[:min(len(r.found), problemsShown)] {
		problems = append(problems, f.problem)
	}
	return problems
}

func (r *report) err() error {
	if r.count == 0 {
		return nil
	}
	problems := r.problems()
	return &Error{problems, r.count - len(problems)}
}

// place is where an item of a list was written.
type place struct {
	written  int32 // its index in the file's list, plus one; 0 if it was made in Go
	repeated bool
}

func (p place) origin(list string, index int) Origin {
	if p.written == 0 {
		return Origin{List: list, Index: index, Written: index}
	}
	return Origin{list, index, int(p.written - 1), p.repeated}
}

// placed is an item that remembers its place.
type placed interface{ where() *place }

func (f *Fluid) where() *place    { return &f.at }
func (p *Pair) where() *place     { return &p.at }
func (b *Body) where() *place     { return &b.at }
func (o *Obstacle) where() *place { return &o.at }
func (s *Spring) where() *place   { return &s.at }
func (l *Link) where() *place     { return &l.at }
func (f *Fill) where() *place     { return &f.at }
func (e *Emitter) where() *place  { return &e.at }
func (z *Zone) where() *place     { return &z.at }

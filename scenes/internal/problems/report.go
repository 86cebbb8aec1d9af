// Package problems collects the mistakes in a scene, each with its line and column, in the order of the file.
package problems

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/carom-sim/carom/scenes/internal/files"
	"github.com/carom-sim/carom/scenes/internal/paths"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// Problem is a message and its place. Line and Column count from 1, and are 0 if unknown.
type Problem struct {
	File         string
	Line, Column int
	Message      string
}

// Source is the text that a scene was read from. A scene does not keep its tree, which is many
// times the size: the text is parsed again if a problem has to be placed.
type Source struct {
	Name, Text string
	Overrides  []string
	// Override makes the change that one of the overrides asks for, and places what it adds at start.
	Override func(root tree.Node, override string, start int32) (tree.Node, error)
}

// problem places a message at a node's Start, which is −1−i for what came from overrides[i].
func (s *Source) problem(start int32, message string) Problem {
	if start < 0 {
		return Problem{File: "--set " + s.Overrides[-1-start], Message: message}
	}
	line, column := text.Position(s.Text, int(start))
	return Problem{s.Name, line, column, message}
}

const (
	problemsShown = 20
	problemsKept  = 100 // more than are shown, since they are not found in the order of the file
)

// Report collects the problems of one scene.
type Report struct {
	Source *Source
	Root   *tree.Node // parsed when first needed
	found  []finding
	seen   map[int32]bool // one problem for each place: the others follow from it, or repeat it
	Count  int
}

type finding struct {
	start   int32
	problem Problem
}

// Full reports whether further problems are only counted, so that no effort need go into them.
func (r *Report) Full() bool { return r.Count >= problemsKept }

// At reports a problem at a node, unless it has one.
func (r *Report) At(n *tree.Node, format string, args ...any) {
	if r.seen[n.Start] {
		return
	}
	if r.seen == nil {
		r.seen = map[int32]bool{}
	}
	r.seen[n.Start] = true
	if r.Full() {
		r.Count++
		return
	}
	r.add(n.Start, r.Source.problem(n.Start, fmt.Sprintf(format, args...)))
}

func (r *Report) add(order int32, p Problem) {
	r.Count++
	if len(r.found) < problemsKept {
		r.found = append(r.found, finding{order, p})
	}
}

// AtPath reports a problem at a path, or at as much of it as is written in the file.
func (r *Report) AtPath(path, format string, args ...any) {
	if r.Source == nil {
		r.add(0, Problem{Message: path + ": " + fmt.Sprintf(format, args...)})
		return
	}
	if r.Root == nil {
		root, _ := tree.Parse(r.Source.Text) // it parsed before
		root = (&Report{Source: r.Source}).ApplyOverrides(root)
		r.Root = &root
	}
	r.At(paths.Nearest(r.Root, path), format, args...)
}

// InFile reports an error in a mesh or a data file, which the scene names at path.
func (r *Report) InFile(path, file string, err error) {
	if bad := (*text.Error)(nil); errors.As(err, &bad) {
		r.add(1<<31-1, Problem{file, bad.Line, bad.Column, bad.Message})
	} else {
		r.AtPath(path, "cannot read %s: %v", file, files.Cause(err))
	}
}

// Hint is text.Hint, which takes time, unless the report is full.
func (r *Report) Hint(word string, names func() []string) string {
	if r.Full() {
		return ""
	}
	return text.Hint(word, names())
}

// First returns the first that were found, in the order of the file.
func (r *Report) First() []Problem {
	slices.SortStableFunc(r.found, func(a, b finding) int { return cmp.Compare(a.start, b.start) })
	var problems []Problem
	for _, f := range r.found[:min(len(r.found), problemsShown)] {
		problems = append(problems, f.problem)
	}
	return problems
}

// ApplyOverrides makes the changes that the report's source lists, each written path=value.
func (r *Report) ApplyOverrides(root tree.Node) tree.Node {
	for i, override := range r.Source.Overrides {
		start := int32(-1 - i)
		changed, err := r.Source.Override(root, override, start)
		if err != nil {
			r.At(&tree.Node{Start: start}, "%v", err)
		} else {
			root = changed
		}
	}
	return root
}

// Parse returns the source's tree, or reports why it has none.
func (r *Report) Parse() (root tree.Node, ok bool) {
	root, err := tree.Parse(r.Source.Text)
	if bad := (*tree.Error)(nil); errors.As(err, &bad) {
		r.At(&tree.Node{Start: int32(bad.Offset)}, "%s", bad.Message)
	} else if err != nil {
		r.add(0, Problem{File: r.Source.Name, Message: err.Error()})
	}
	return root, err == nil
}

// Blames reports whether a node has a problem already.
func (r *Report) Blames(n tree.Node) bool { return r.seen[n.Start] }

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

// Summary returns the problems as one error, a line each, or nil if there are none.
func (r *Report) Summary() error {
	var all []error
	for _, p := range r.First() {
		all = append(all, errors.New(p.String()))
	}
	return errors.Join(all...)
}

package tree

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Limits on a document.
const (
	MaxDepth   = 64         // of lists and maps inside each other
	MaxAliased = 5_000_000  // values that aliases stand for
	MaxValues  = 50_000_000 // a million bodies with every key take about 40 million
	MaxItems   = 6_000_000  // in one list, with those of the lists around it
	// MaxFullYAML is the most bytes that go to the YAML library, which takes 80 times that in memory.
	MaxFullYAML = 16 << 20
)

// quickFrom is the size above which the quick parser is worth trying on YAML.
const quickFrom = 32 << 10

var errTooDeep = fmt.Sprintf("lists and maps are nested more than %d deep, which is the limit", MaxDepth)

// Parse reads YAML or JSON with \n between lines. Its error is an *Error.
//
// The YAML library decides what is valid. JSON and long files first go to a parser that knows only
// the plain forms, is ten times as quick, and gives up at anything else.
func Parse(source string) (Node, error) {
	if len(source) > quickFrom || strings.HasPrefix(strings.TrimSpace(source), "{") {
		root, stop := parseQuickly(source)
		switch {
		case stop == nil:
			return root, nil
		case stop.Message != "":
			return Node{}, stop
		case len(source) > MaxFullYAML:
			stop.Message = fmt.Sprintf("cannot read this; a file over %d MB must be JSON, or YAML without anchors, tags or text over several lines", MaxFullYAML>>20)
			return Node{}, stop
		}
	}
	return parseFully(source)
}

func parseFully(source string) (Node, error) {
	c := newConverter(source)
	loader, err := yaml.NewLoader(strings.NewReader(source))
	var root Node
	for err == nil {
		var document yaml.Node
		err = loader.Load(&document)
		if err != nil || len(document.Content) == 0 {
			continue
		}
		next := c.convert(document.Content[0], 0)
		switch {
		case c.err != nil:
			return Node{}, c.err
		case root.Kind == Null:
			root = next
		case next.Kind != Null:
			return Node{}, &Error{int(next.Start), "a second document starts here; remove the --- above, or give it a file of its own"}
		}
	}
	if errors.Is(err, io.EOF) {
		return root, nil
	}
	return Node{}, c.explain(err)
}

var (
	bareColor    = regexp.MustCompile(`[\[{][^\]}#\n]*[ \t]?(#[0-9a-fA-F]{3,8})\b|colou?r: +(#[0-9a-fA-F]{3,8}) *[,}]`)
	tabIndent    = regexp.MustCompile(`(?m)^ *(\t)[ \t]*[^\s#]`)
	missingSpace = regexp.MustCompile(`(?m)^[ -]*\w+(:)[^\s:]`)
	conflictMark = regexp.MustCompile(`(?m)^(<{7}) `)
	codeFence    = regexp.MustCompile("(?m)^(```)")
	slashComment = regexp.MustCompile(`(?m)(?:^|\s)(/[/*])`)
	unitAfter    = regexp.MustCompile(`(?m):\s+\[[^\[\]\n]*\] *([\pL°][^\s:]*) *(?:#.*)?$`)
	bracedName   = regexp.MustCompile(`(\$\{)\w+\}`)
	equalsSign   = regexp.MustCompile(`(?m)^[ -]*\w+ *(=)`)
)

// slips are the usual causes of a syntax error, which the library reports later or in its own terms.
var slips = []struct {
	pattern *regexp.Regexp
	message string
}{
	{conflictMark, "this is the mark of a merge conflict; keep one side and remove the marks"},
	{codeFence, "this is a code fence from Markdown; remove it, and the one at the end"},
	{slashComment, "a comment starts with #, not with // or /*"},
	{tabIndent, "this line is indented with a tab; YAML needs spaces"},
	{bareColor, `# starts a comment; put a colour in quotes, as "#ff0000"`},
	{unitAfter, "a unit goes after each number, as in [1 cm, 2 cm, 0]"},
	{bracedName, "write a param as $name or $(name), with no braces"},
	{missingSpace, "a colon needs a space after it"},
	{equalsSign, "write key: value, with a colon in place of ="},
}

// rewordings put the library's messages in a user's terms, by a part of each.
var rewordings = [][2]string{
	{"mapping values are not allowed", `a colon cannot stand here; check the indentation, or put text that holds ": " in quotes`},
	{"expected ',' or ']'", "expected a comma or ]; a list is not closed, or a comma is missing"},
	{"expected ',' or '}'", "expected a comma or }; a map is not closed, or a comma is missing"},
	{"did not find expected key", "expected a key here; check the indentation, and the quotes and brackets before it"},
	{"expected '-' indicator", "expected a - to start the next item; check the indentation"},
	{"could not find expected ':'", "expected key: value; a colon, or the space after it, is missing"},
	{"expected node content", "a value is missing here, or a bracket is not closed"},
	{"unexpected end of stream", "a quotation mark is not closed"},
	{"unknown escape", `a backslash in double quotes starts an escape; use single quotes, or / in a path`},
	{"hexdecimal number", `a backslash in double quotes starts an escape; use single quotes, or / in a path`},
	{"hexadecimal number", `a backslash in double quotes starts an escape; use single quotes, or / in a path`},
	{"cannot start any token", "a value cannot start with this character; put it in quotes"},
	{"max depth", errTooDeep},
}

// explain turns the library's error into one that names the likely cause.
func (c *converter) explain(err error) *Error {
	var load *yaml.LoadError
	if !errors.As(err, &load) {
		return &Error{0, err.Error()}
	}
	at := min(load.Mark.Index, len(c.source))
	if load.Mark.Line > 0 {
		at = c.offset(load.Mark.Line, load.Mark.Column)
	}
	// The cause is often on the line before.
	from, to := lineStart(c.source, max(lineStart(c.source, at)-1, 0)), lineEnd(c.source, at)
	if strings.HasPrefix(c.source, "/") {
		from = 0 // a comment above JSON upsets a later line
	}
	if context := load.ContextMark; context.Line > 0 {
		// What was never closed is better shown where it opens.
		opened := c.offset(context.Line, context.Column)
		leftOpen := strings.Contains(load.ContextMsg, "flow") && context.Line == load.Mark.Line-1 && lineEnd(c.source, opened) > opened+1
		if leftOpen || at >= len(strings.TrimRight(c.source, " \n")) || strings.Contains(load.ContextMsg, "simple key") {
			from, to, at = min(from, lineStart(c.source, opened)), lineEnd(c.source, opened), opened
		}
	}
	for _, slip := range slips {
		if found := slip.pattern.FindStringSubmatchIndex(c.source[from:max(from, to)]); found != nil {
			return &Error{from + max(found[2], found[len(found)-2]), slip.message}
		}
	}
	for _, r := range rewordings {
		if strings.Contains(load.Message, r[0]) {
			return &Error{at, r[1]}
		}
	}
	return &Error{at, load.Message}
}

func lineStart(s string, at int) int { return strings.LastIndexByte(s[:at], '\n') + 1 }

// lineEnd returns the offset of the \n that ends the line, or of the end of s.
func lineEnd(s string, at int) int {
	if i := strings.IndexByte(s[at:], '\n'); i >= 0 {
		return at + i
	}
	return len(s)
}

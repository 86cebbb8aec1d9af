package tree

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
)

// Writer writes a document one key at a time, so that a long list needs no tree.
type Writer struct {
	out     *bufio.Writer
	asJSON  bool
	started bool
}

// NewWriter starts a document, as YAML or as JSON.
func NewWriter(w io.Writer, asJSON bool) *Writer {
	return &Writer{out: bufio.NewWriter(w), asJSON: asJSON}
}

// key starts an entry of JSON.
func (w *Writer) key(key string) {
	before := "{\n  "
	if w.started {
		before = ",\n  "
	}
	w.out.Write(append(appendQuoted([]byte(before), key), ": "...))
	w.started = true
}

// Entry writes a key and its value.
func (w *Writer) Entry(key string, value *Node) {
	if w.asJSON {
		w.key(key)
		w.out.Write(AppendFlow(nil, value, true))
	} else {
		w.out.Write(append(appendEntry(nil, key, value, 0), '\n'))
	}
}

// List writes a key and one or more items, each on its own line.
func (w *Writer) List(key string, count int, item func(i int) Node) {
	before, between, after := key+":\n  - ", "\n  - ", "\n"
	if w.asJSON {
		w.key(key)
		before, between, after = "[\n    ", ",\n    ", "\n  ]"
	}
	for i := range count {
		w.out.Write(AppendFlow(append(w.out.AvailableBuffer(), before...), new(item(i)), w.asJSON))
		before = between
	}
	w.out.WriteString(after)
}

// Close ends a document of one or more keys, and returns the first error in writing it.
func (w *Writer) Close() error {
	if w.asJSON {
		w.out.WriteString("\n}\n")
	}
	return w.out.Flush()
}

// AppendFlow writes a node on one line, as YAML or as JSON.
func AppendFlow(out []byte, n *Node, asJSON bool) []byte {
	switch n.Kind {
	case Null:
		return append(out, "null"...)
	case Scalar:
		return appendScalar(out, n, asJSON)
	}
	brackets := "[]"
	if n.Kind == Map {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i := range n.Items {
		switch {
		case n.Kind == Map && i%2 == 1:
			out = append(out, ": "...)
		case i > 0:
			out = append(out, ", "...)
		}
		if n.Kind == Map && i%2 == 0 {
			out = appendKey(out, n.Items[i].Text, asJSON)
		} else {
			out = AppendFlow(out, &n.Items[i], asJSON)
		}
	}
	return append(out, brackets[1])
}

// appendEntry writes key: value for a map whose keys are indented by indent, without that first
// indentation or a final newline. A list or map of maps gets a line for each item.
func appendEntry(out []byte, key string, value *Node, indent int) []byte {
	return appendValue(appendKey(out, key, false), value, indent)
}

// appendValue writes all that follows a key, from the colon.
func appendValue(out []byte, value *Node, indent int) []byte {
	out = append(out, ':')
	if !isTall(value) {
		return AppendFlow(append(out, ' '), value, false)
	}
	for i := 0; i < len(value.Items); i++ {
		out = append(out, newline(indent+2)...)
		if value.Kind == List {
			out = append(out, "- "...)
		} else {
			out = append(appendKey(out, value.Items[i].Text, false), ": "...)
			i++
		}
		out = AppendFlow(out, &value.Items[i], false)
	}
	return out
}

func isTall(n *Node) bool {
	return len(n.Items) > 0 && n.Items[len(n.Items)-1].Kind == Map
}

func newline(indent int) string { return "\n" + strings.Repeat(" ", indent) }

// likeValue matches text that some YAML reader would take for a number, a date, a truth or nothing.
var likeValue = regexp.MustCompile(`^(?i:[-+.\d~].*|null|true|false|yes|no|on|off)$`)

func appendKey(out []byte, key string, asJSON bool) []byte {
	if asJSON || !canBePlain(key) {
		return appendQuoted(out, key)
	}
	return append(out, key...)
}

func appendScalar(out []byte, n *Node, asJSON bool) []byte {
	plain := canBePlain(n.Text)
	switch {
	case asJSON:
		plain = plain && n.Style&Quoted == 0 && json.Valid([]byte(n.Text))
	case n.Style&Quoted != 0:
		plain = plain && !likeValue.MatchString(n.Text)
	}
	if plain {
		return append(out, n.Text...)
	}
	return appendQuoted(out, n.Text)
}

func canBePlain(s string) bool {
	if isNull(s) || s == "-" || s[0] == ' ' || s[0] == '*' || s[len(s)-1] == ' ' || strings.HasPrefix(s, "- ") ||
		strings.HasPrefix(s, "--") || strings.HasPrefix(s, "..") {
		return false
	}
	return !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" .-+_/*^$()°", r)
	})
}

// appendQuoted writes a string in the form that both YAML and JSON read.
func appendQuoted(out []byte, s string) []byte {
	out = append(out, '"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\n':
			out = append(out, `\n`...)
		case r <= 0xFFFF && !unicode.IsPrint(r):
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = append(out, string(r)...)
		}
	}
	return append(out, '"')
}

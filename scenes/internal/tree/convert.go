package tree

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// converter makes Nodes of the library's, finding where each ends and resolving aliases and merges.
type converter struct {
	source string
	lines  []int // the offset at which each starts
	last   struct{ line, column, offset int }

	anchored        map[*yaml.Node]anchored
	values, aliased int
	err             *Error
}

type anchored struct {
	node   Node
	values int // with its aliases written out
}

func newConverter(source string) *converter {
	c := &converter{source: source, lines: []int{0}, anchored: map[*yaml.Node]anchored{}}
	for i, r := range source {
		if r == '\n' || r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029' {
			c.lines = append(c.lines, i+utf8.RuneLen(r))
		}
	}
	return c
}

// offset finds a line and column. It goes on from the last one, so that a long line costs linear time.
func (c *converter) offset(line, column int) int {
	if line < 1 || line > len(c.lines) {
		return len(c.source)
	}
	at := &c.last
	if line != at.line || column < at.column {
		at.line, at.column, at.offset = line, 1, c.lines[line-1]
	}
	for ; at.column < column && at.offset < len(c.source); at.column++ {
		_, size := utf8.DecodeRuneInString(c.source[at.offset:])
		at.offset += size
	}
	return at.offset
}

func (c *converter) fail(at int32, message string) {
	if c.err == nil {
		c.err = &Error{int(at), message}
	}
}

func (c *converter) convert(from *yaml.Node, depth int) Node {
	n := Node{Start: int32(c.offset(from.Line, from.Column))}
	before := c.values
	c.values++
	switch {
	case depth > MaxDepth:
		c.fail(n.Start, errTooDeep)
	case from.Kind == yaml.AliasNode:
		return c.alias(from, n.Start)
	case from.Kind == yaml.ScalarNode:
		c.scalar(from, &n)
	default:
		c.collection(from, &n, depth)
	}
	if from.Anchor != "" {
		c.anchored[from] = anchored{n, c.values - before}
	}
	return n
}

func (c *converter) alias(from *yaml.Node, start int32) Node {
	target, ok := c.anchored[from.Alias]
	if !ok {
		c.fail(start, "this alias is inside the value that it stands for")
	}
	c.aliased += target.values
	if c.aliased > MaxAliased {
		c.fail(start, fmt.Sprintf("aliases stand for more than %d values, which is the limit", MaxAliased))
	}
	if c.err != nil {
		return Node{}
	}
	c.values += target.values
	n := target.node
	n.Style |= Alias
	n.Start, n.End = start, min(start+1+int32(len(from.Value)), int32(len(c.source)))
	return n
}

func (c *converter) scalar(from *yaml.Node, n *Node) {
	n.Kind, n.Text = Scalar, from.Value
	at := int(n.Start)
	quoted := from.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0
	block := from.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0
	if from.Value != "" || quoted || block {
		at = c.skipProperties(at)
	}
	switch {
	case quoted:
		n.Style, at = Quoted, min(closingQuote(c.source, at)+1, len(c.source))
	case block:
		n.Style, at = Quoted, skipVisible(c.source, lineEnd(c.source, at), from.Value)
	default:
		at = skipVisible(c.source, at, from.Value)
		if isNull(from.Value) {
			n.Kind = Null
		}
	}
	n.End = int32(at)
}

func isNull(plain string) bool {
	return plain == "" || plain == "~" || plain == "null" || plain == "Null" || plain == "NULL"
}

// skipProperties passes the anchor and the tag that a value may start with.
func (c *converter) skipProperties(at int) int {
	for at < len(c.source) && (c.source[at] == '&' || c.source[at] == '!') {
		for at < len(c.source) && c.source[at] > ' ' {
			at++
		}
		at = skipBlank(c.source, at)
	}
	return at
}

// skipBlank passes white space and comments.
func skipBlank(s string, at int) int {
	for at < len(s) && (s[at] <= ' ' || s[at] == '#') {
		if s[at] == '#' {
			at = lineEnd(s, at)
		} else {
			at++
		}
	}
	return at
}

// skipVisible passes as many characters as value has, not counting the white space that YAML folds.
func skipVisible(s string, at int, value string) int {
	for _, r := range value {
		for passed := unicode.IsSpace(r); !passed && at < len(s); {
			next, size := utf8.DecodeRuneInString(s[at:])
			at, passed = at+size, !unicode.IsSpace(next)
		}
	}
	return at
}

// closingQuote returns the offset of the mark that closes the one at open, or len(s).
func closingQuote(s string, open int) int {
	for i := open + 1; i < len(s); i++ {
		switch {
		case s[open] == '"' && s[i] == '\\', s[open] == '\'' && strings.HasPrefix(s[i:], "''"):
			i++
		case s[i] == s[open]:
			return i
		}
	}
	return len(s)
}

func (c *converter) collection(from *yaml.Node, n *Node, depth int) {
	n.Kind, n.Items = List, make([]Node, len(from.Content))
	open := c.skipProperties(int(n.Start))
	end := min(open+1, len(c.source))
	for i, child := range from.Content {
		n.Items[i] = c.convert(child, depth+1)
		end = int(n.Items[i].End)
	}
	if from.Style&yaml.FlowStyle != 0 {
		n.Style = Flow
		// A lone pair in a list, as in [a: 1], is a map with no braces.
		if open < len(c.source) && strings.IndexByte("[{", c.source[open]) >= 0 {
			for end = skipBlank(c.source, end); end < len(c.source) && strings.IndexByte("]}", c.source[end]) < 0; {
				end = skipBlank(c.source, end+1)
			}
			end = min(end+1, len(c.source))
		}
	}
	n.End = int32(end)
	if from.Kind == yaml.MappingNode {
		n.Kind = Map
		c.merge(n)
	}
}

// merge replaces each << key by the keys that it brings and the map lacks.
func (c *converter) merge(n *Node) {
	var sources []Node
	own := n.Items[:0]
	for i := 0; i < len(n.Items); i += 2 {
		key, value := n.Items[i], n.Items[i+1]
		switch {
		case key.Kind == List || key.Kind == Map:
			c.fail(key.Start, "a key must be a word; check for doubled braces or a stray colon")
		case key.Text != "<<" || key.Style&Quoted != 0:
			own = append(own, key, value)
		case value.Kind == List:
			sources = append(sources, value.Items...)
		default:
			sources = append(sources, value)
		}
	}
	n.Items = own
	if sources == nil {
		return
	}
	n.Style |= Merges
	seen := map[string]bool{}
	for i := 0; i < len(own); i += 2 {
		seen[strings.ToLower(own[i].Text)] = true
	}
	for _, source := range sources {
		if source.Kind != Map {
			c.fail(source.Start, "<< takes a map, or a list of maps")
			return
		}
		for i := 0; i < len(source.Items); i += 2 {
			if key := source.Items[i]; !seen[strings.ToLower(key.Text)] {
				seen[strings.ToLower(key.Text)] = true
				key.Style |= Merged
				n.Items = append(n.Items, key, source.Items[i+1])
			}
		}
	}
}

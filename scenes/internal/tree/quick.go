package tree

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// quick parses JSON and the plain forms of YAML: maps and lists by indentation or in brackets, and
// scalars on one line. Its trees share their text with the source.
type quick struct {
	source string
	at     int
	line   int    // where the current line starts
	stack  []Node // the items of the collections that are open
	braced bool   // the whole document is in braces, where tabs may indent
	values int
	stop   *Error // with no message if the library should try
}

func parseQuickly(source string) (Node, *Error) {
	p := &quick{source: source, braced: strings.HasPrefix(strings.TrimSpace(source), "{")}
	p.skip()
	if strings.HasPrefix(source[p.at:], "---\n") && p.at == p.line {
		p.at += len("---")
		p.skip()
	}
	root := p.block(0)
	p.skip()
	if p.at < len(source) {
		p.giveUp("")
	}
	return root, p.stop
}

// giveUp ends the parse, by moving to the end of the source.
func (p *quick) giveUp(message string) {
	if p.stop == nil {
		p.stop = &Error{p.at, message}
	}
	p.at = len(p.source)
}

func (p *quick) peek(ahead int) byte {
	if p.at+ahead < len(p.source) {
		return p.source[p.at+ahead]
	}
	return 0
}

// skip passes white space and comments.
func (p *quick) skip() {
	for {
		switch c := p.peek(0); {
		case c == ' ', c == '\t' && p.braced:
			p.at++
		case c == '\n':
			p.at++
			p.line = p.at
		case c == '#' && (p.at == 0 || p.source[p.at-1] <= ' '):
			p.at = lineEnd(p.source, p.at)
		default:
			return
		}
	}
}

// column returns the indentation of what comes next, or -1 at the end.
func (p *quick) column() int {
	if p.at == len(p.source) {
		return -1
	}
	return p.at - p.line
}

// marks reports whether the next thing is the indicator c, which white space must follow.
func (p *quick) marks(c byte) bool { return p.peek(0) == c && p.peek(1) <= ' ' }

func (p *quick) push(n Node) {
	p.values++
	if p.values > MaxValues {
		p.giveUp(fmt.Sprintf("the file has more than %d values, which is the limit", MaxValues))
	} else if len(p.stack) >= MaxItems {
		p.giveUp(fmt.Sprintf("this list has more than %d items, which is the limit", MaxItems))
	}
	p.stack = append(p.stack, n)
}

// collect makes a collection of the items pushed since the stack had length base.
func (p *quick) collect(kind Kind, start, base int) Node {
	n := Node{Kind: kind, Start: int32(start), Items: slices.Clone(p.stack[base:])}
	if len(n.Items) > 0 {
		n.End = n.Items[len(n.Items)-1].End
	}
	p.stack = p.stack[:base]
	return n
}

// block reads a value that starts a line or follows a dash.
func (p *quick) block(depth int) Node {
	start, column, line := p.at, p.column(), p.line
	switch {
	case depth > MaxDepth:
		p.giveUp(errTooDeep)
		return Node{}
	case p.marks('-'):
		return p.blockList(column, depth)
	}
	first := p.inline(depth, false)
	if first.Kind > Scalar || !p.marks(':') {
		return first
	}
	p.at, p.line = start, line
	return p.blockMap(column, depth)
}

func (p *quick) blockList(column, depth int) Node {
	start, base := p.at, len(p.stack)
	for p.column() == column && p.marks('-') {
		p.at++
		p.skip()
		if p.column() <= column {
			p.giveUp("")
		}
		p.push(p.block(depth + 1))
		p.nextLine(column)
	}
	return p.collect(List, start, base)
}

// nextLine moves to the next entry, which must start a line and be indented no more than column.
func (p *quick) nextLine(column int) {
	p.skip()
	if p.column() > column || p.column() > 0 && strings.TrimLeft(p.source[p.line:p.at], " ") != "" {
		p.giveUp("")
	}
}

func (p *quick) blockMap(column, depth int) Node {
	start, base := p.at, len(p.stack)
	for p.column() == column {
		at, mark, values := p.at, len(p.stack), p.values
		p.entry(column, depth)
		if p.stop != nil && p.stop.Message == "" && column == 0 {
			p.stack, p.values = p.stack[:mark], values
			p.entryByLibrary(at)
		}
	}
	return p.collect(Map, start, base)
}

func (p *quick) entry(column, depth int) {
	key := p.key(false)
	p.push(key)
	colon, line := p.at, p.line
	p.skip()
	switch {
	case p.line == line && p.column() >= 0:
		p.push(p.inline(depth+1, false))
	case p.column() > column, p.column() == column && p.marks('-'):
		p.push(p.block(depth + 1))
	default:
		p.push(Node{Start: int32(colon), End: int32(colon)})
	}
	p.nextLine(column)
}

// entryByLibrary reads one top-level key with the library, so that a description over several
// lines does not slow down a long list of bodies.
func (p *quick) entryByLibrary(start int) {
	end := lineEnd(p.source, start)
	for end+1 < len(p.source) && strings.IndexByte(" \n#-", p.source[end+1]) >= 0 && !strings.HasPrefix(p.source[end+1:], "---") {
		end = lineEnd(p.source, end+1)
	}
	end = min(end+1, len(p.source))
	if end-start > quickFrom || strings.IndexByte("-.%?", p.source[start]) >= 0 {
		return
	}
	entry, err := parseFully(p.source[start:end])
	if err != nil || entry.Kind != Map || entry.Style != 0 || len(entry.Items) != 2 || !shift(&entry, int32(start)) {
		return
	}
	p.stack = append(p.stack, entry.Items...)
	p.stop, p.at, p.line = nil, end, end
}

// shift moves a tree along the text. It fails on an alias, whose items are shared.
func shift(n *Node, by int32) bool {
	n.Start, n.End = n.Start+by, n.End+by
	for i := 0; i < len(n.Items) && n.Style&(Alias|Merges) == 0; i++ {
		if !shift(&n.Items[i], by) {
			return false
		}
	}
	return n.Style&(Alias|Merges) == 0
}

// key reads a key and its colon.
func (p *quick) key(inFlow bool) Node {
	key := p.scalar(inFlow)
	if inFlow && key.Style == Quoted {
		p.skip()
	}
	if key.Text != "<<" && (p.marks(':') || inFlow && key.Style == Quoted && p.peek(0) == ':') {
		p.at++
	} else {
		p.giveUp("")
	}
	return key
}

// inline reads a scalar, or a collection in brackets.
func (p *quick) inline(depth int, inFlow bool) Node {
	kind, closer := List, byte(']')
	switch c := p.peek(0); {
	case depth > MaxDepth:
		p.giveUp(errTooDeep)
		return Node{}
	case c == '{':
		kind, closer = Map, '}'
	case c != '[':
		return p.scalar(inFlow)
	}
	start, base := p.at, len(p.stack)
	p.at++
	for p.skip(); p.peek(0) != closer && p.stop == nil; {
		if kind == Map {
			p.push(p.key(true))
			p.skip()
		}
		p.push(p.inline(depth+1, true))
		p.skip()
		if p.peek(0) == ',' {
			p.at++
			p.skip()
		} else if p.peek(0) != closer {
			p.giveUp("")
		}
	}
	p.at = min(p.at+1, len(p.source))
	n := p.collect(kind, start, base)
	n.Style, n.End = Flow, int32(p.at)
	return n
}

func (p *quick) scalar(inFlow bool) Node {
	start, c := p.at, p.peek(0)
	if c == '"' || c == '\'' {
		return p.quoted()
	}
	if c <= ' ' || strings.IndexByte(",[]{}#&*!|>%@`?:", c) >= 0 || c == '-' && (p.peek(1) <= ' ' || strings.IndexByte("-,[]{}", p.peek(1)) >= 0) ||
		c == '.' && p.peek(1) == '.' {
		p.giveUp("")
		return Node{}
	}
	end := start
	for ; c >= ' ' && !p.marks(':') && !(c == ' ' && p.peek(1) == '#'); c = p.peek(0) {
		if inFlow && (c == ',' || c == ':' || c == '?' || c|0x20 == '{' || c|0x20 == '}') {
			break
		}
		p.at++
		if c != ' ' {
			end = p.at
		}
	}
	n := Node{Kind: Scalar, Start: int32(start), End: int32(end), Text: p.source[start:end]}
	if isNull(n.Text) {
		n.Kind = Null
	}
	return n
}

func (p *quick) quoted() Node {
	start, end := p.at, closingQuote(p.source, p.at)
	if end == len(p.source) || strings.Contains(p.source[start:end], "\n") {
		p.giveUp("")
		return Node{}
	}
	value := p.source[start+1 : end]
	if p.source[start] == '\'' {
		value = strings.ReplaceAll(value, "''", "'")
	} else if strings.Contains(value, `\`) {
		var unescaped string
		if json.Unmarshal([]byte(p.source[start:end+1]), &unescaped) != nil {
			p.giveUp("")
			return Node{}
		}
		value = unescaped
	}
	p.at = end + 1
	return Node{Kind: Scalar, Style: Quoted, Start: int32(start), End: int32(p.at), Text: value}
}

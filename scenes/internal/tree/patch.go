package tree

import (
	"cmp"
	"slices"
	"strings"
)

// Patch changes as little of source as it can to make it say want, and returns the new text and
// its tree. old is the tree of source, and want must be a map.
//
// Each result is parsed again and compared with want. If aliases spoil it, because what was edited
// is also used elsewhere, they are written out; if that fails too, the whole text is.
func Patch(source string, old, want Node) (string, Node, error) {
	asJSON := old.Style&Flow != 0 && (len(old.Items) == 0 || old.Items[0].Style&Quoted != 0)
	for _, unalias := range []bool{false, true} {
		text, now := source, old
		// A round takes out one key of a map; few maps have more keys than this.
		const mostRounds = 32
		for range mostRounds {
			p := patcher{source: text, asJSON: asJSON, unalias: unalias}
			p.root(&now, &want)
			text = p.apply()
			var err error
			now, err = Parse(text)
			if err == nil && Equal(&now, &want) {
				return text, now, nil
			}
			if err != nil || !p.unfinished {
				break
			}
		}
	}
	text := rewrite(source, &want, asJSON)
	now, err := Parse(text)
	return text, now, err
}

// rewrite writes a document afresh, keeping only the comments that stand on lines of their own.
func rewrite(source string, root *Node, asJSON bool) string {
	var out []byte
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "#") {
			out = append(append(out, line...), '\n')
		}
	}
	if asJSON || len(root.Items) == 0 {
		return string(AppendFlow(out, root, asJSON)) + "\n"
	}
	for i := 0; i < len(root.Items); i += 2 {
		out = append(appendEntry(out, root.Items[i].Text, &root.Items[i+1], 0), '\n')
	}
	return string(out)
}

type edit struct {
	from, to int
	text     string
}

type patcher struct {
	source          string
	asJSON, unalias bool
	edits           []edit
	unfinished      bool // another round is needed
}

func (p *patcher) replace(from, to int, text string) { p.edits = append(p.edits, edit{from, to, text}) }

func (p *patcher) flow(n *Node) string { return string(AppendFlow(nil, n, p.asJSON)) }

func (p *patcher) apply() string {
	slices.SortStableFunc(p.edits, func(a, b edit) int { return cmp.Compare(a.from, b.from) })
	var out strings.Builder
	at := 0
	for _, e := range p.edits {
		out.WriteString(p.source[at:max(at, e.from)])
		out.WriteString(e.text)
		at = max(at, e.from, e.to)
	}
	return out.String() + p.source[at:]
}

func (p *patcher) root(old, want *Node) {
	switch {
	case old.Kind == Null && old.Text == "":
		text := rewrite("", want, false)
		if p.source != "" && !strings.HasSuffix(p.source, "\n") {
			text = "\n" + text
		}
		p.replace(len(p.source), len(p.source), text)
	case !p.within(old, want):
		p.replace(int(old.Start), int(old.End), strings.TrimSuffix(rewrite("", want, p.asJSON), "\n"))
	}
}

// within edits the inside of old to match want, or reports that it must be replaced whole.
func (p *patcher) within(old, want *Node) bool {
	switch {
	case p.unalias && old.Style&(Alias|Merges) != 0:
		return false
	case old.Kind <= Scalar || old.Style&Alias != 0 || !p.unalias && len(old.Items) == len(want.Items) && Equal(old, want):
		return Equal(old, want)
	case old.Kind != want.Kind || len(old.Items) == 0 || len(want.Items) == 0:
		return Equal(old, want)
	case old.Kind == List:
		p.list(old, want)
		return true
	}
	return p.keys(old, want)
}

func (p *patcher) list(old, want *Node) {
	had, has := old.Items, want.Items
	head, tail := min(len(had), len(has)), 0
	if len(had) != len(has) {
		for head = 0; head < min(len(had), len(has)) && Equal(&had[head], &has[head]); {
			head++
		}
		for head+tail < min(len(had), len(has)) && Equal(&had[len(had)-1-tail], &has[len(has)-1-tail]) {
			tail++
		}
		p.spliceList(old, head, len(had)-tail, has[head:len(has)-tail])
	}
	for i := range head + tail {
		from, to := i, i
		if i >= head {
			from, to = len(had)-1-(i-head), len(has)-1-(i-head)
		}
		if item := &had[from]; !p.within(item, &has[to]) {
			p.replace(int(item.Start), int(item.End), p.flow(&has[to]))
		}
	}
}

// spliceList puts items in place of list.Items[from:to].
func (p *patcher) spliceList(list *Node, from, to int, items []Node) {
	had := list.Items
	separator := p.separator(list)
	texts := make([]string, len(items))
	for i := range items {
		texts[i] = p.flow(&items[i])
	}
	text := strings.Join(texts, separator)
	switch {
	case from < to && len(items) > 0:
		p.replace(int(had[from].Start), int(had[to-1].End), text)
	case from < to:
		p.remove(list, from, to)
	case from == 0:
		p.replace(int(had[0].Start), int(had[0].Start), text+separator)
	default:
		p.insertAfter(list, &had[from-1], separator+text)
	}
}

// separator returns what stands between two entries of a collection.
func (p *patcher) separator(n *Node) string {
	first := int(n.Items[0].Start)
	switch before := p.source[lineStart(p.source, first):first]; {
	case n.Style&Flow != 0 && strings.TrimSpace(before) == "":
		return ",\n" + before
	case n.Style&Flow != 0:
		return ", "
	case n.Kind == Map:
		return newline(len(before))
	}
	dash := p.dash(&n.Items[0])
	return newline(dash-lineStart(p.source, dash)) + "- "
}

// dash returns the offset of the - before an item of a list.
func (p *patcher) dash(item *Node) int {
	return max(strings.LastIndexByte(p.source[:item.Start], '-'), 0)
}

// insertAfter adds text after an entry, and after the comment on its line if lines part the entries.
func (p *patcher) insertAfter(parent, last *Node, text string) {
	at := int(last.End)
	if parent.Style&Flow == 0 {
		at = lineEnd(p.source, at)
	}
	p.replace(at, at, text)
}

// remove takes out parent.Items[from:to], which must leave some.
func (p *patcher) remove(parent *Node, from, to int) {
	items := parent.Items
	start, end := int(items[from].Start), int(items[to-1].End)
	if parent.Style&Flow == 0 && parent.Kind == List {
		start = p.dash(&items[from])
	}
	line := lineStart(p.source, start)
	switch {
	case parent.Style&Flow == 0 && strings.TrimSpace(p.source[line:start]) == "":
		p.replace(line, min(lineEnd(p.source, end)+1, len(p.source)), "")
	case to < len(items):
		p.replace(start, int(items[to].Start), "")
	default:
		p.replace(int(items[max(from-1, 0)].End), end, "")
	}
}

func (p *patcher) keys(old, want *Node) bool {
	own := *old
	for len(own.Items) > 0 && own.Items[len(own.Items)-2].Style&Merged != 0 {
		own.Items = own.Items[:len(own.Items)-2]
	}
	if len(own.Items) == 0 {
		return false
	}
	var added []byte
	for i := 0; i < len(want.Items); i += 2 {
		key, value := want.Items[i].Text, &want.Items[i+1]
		switch at := old.Find(key); {
		case at >= 0 && at < len(own.Items):
			p.value(&own, at, value)
		case at >= 0 && Equal(&old.Items[at], value):
		case old.Style&Flow != 0:
			added = append(appendKey(append(added, p.separator(old)...), key, p.asJSON), ": "+p.flow(value)...)
		default:
			added = appendEntry(append(added, p.separator(old)...), key, value, len(p.separator(old))-1)
		}
	}
	if added != nil {
		p.insertAfter(old, &own.Items[len(own.Items)-1], string(added))
	}
	for i := 0; i < len(own.Items); i += 2 {
		if want.Find(own.Items[i].Text) < 0 {
			p.unfinished = true
			if added == nil {
				p.remove(&own, i, i+2)
			}
			break
		}
	}
	return true
}

// value makes parent.Items[at] say want.
func (p *patcher) value(parent *Node, at int, want *Node) {
	key, old := &parent.Items[at-1], &parent.Items[at]
	onKeysLine := old.Start > key.End && old.End > old.Start && !strings.Contains(p.source[key.End:old.Start], "\n")
	switch {
	case p.within(old, want):
	case onKeysLine && (parent.Style&Flow != 0 || !isTall(want)):
		p.replace(int(old.Start), int(old.End), p.flow(want))
	case parent.Style&Flow != 0:
		p.replace(int(key.End), int(old.End), ": "+p.flow(want))
	default:
		text := string(appendValue(nil, want, len(p.separator(parent))-1))
		// A comment on the key's line stays there.
		from := max(key.End, old.End)
		if !onKeysLine {
			from = key.End
		}
		end := lineEnd(p.source, int(from))
		if hash := strings.Index(p.source[from:end], " #"); hash >= 0 {
			hash = len(strings.TrimRight(p.source[from:int(from)+hash], " "))
			first, rest, tall := strings.Cut(text, "\n")
			text = first + p.source[int(from)+hash:end]
			if tall {
				text += "\n" + rest
			}
		}
		p.replace(int(key.End), max(end, int(old.End)), text)
	}
}

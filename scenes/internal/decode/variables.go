package decode

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/expr"
	"github.com/carom-sim/carom/scenes/internal/paths"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/carom-sim/carom/scenes/internal/tree"
)

// scope holds the params, and the variables of the loops being run, innermost last.
type scope struct {
	params     map[string]param // by lower-case name
	exact      map[string]param // by name as written, since G and g may both be params
	loops      []variable
	usedBroken bool // a param with a mistake of its own was looked up
}

type param struct {
	value  expr.Value
	broken bool
}

type variable struct {
	name  string
	value expr.Value
}

// Lookup returns the value of a variable.
func (s *scope) Lookup(name string) (expr.Value, bool) {
	for _, v := range slices.Backward(s.loops) {
		if v.name == name {
			return v.value, true
		}
	}
	p, ok := s.exact[name]
	if !ok {
		p, ok = s.params[strings.ToLower(name)]
	}
	s.usedBroken = s.usedBroken || p.broken
	return p.value, ok
}

// Names lists the variables, or none if there are too many to search for each mistake.
func (s *scope) Names() []string {
	const most = 200
	if len(s.exact) > most {
		return nil
	}
	names := slices.Sorted(maps.Keys(s.exact))
	for _, v := range s.loops {
		names = append(names, v.name)
	}
	return names
}

// Repeat calls each for an item of a list: once, or for every value of its for key, with the
// loop's variables set. It first tells reserve how many times that will be.
func (d *Decoder) Repeat(item *tree.Node, reserve func(count int), each func(item *tree.Node, repeated bool)) {
	at := paths.FindFor(item)
	if at < 0 {
		each(item, false)
		return
	}
	loops, body := &item.Items[at], item.Splice(at-1, at+1)
	if only := body.Get("item"); only != nil && len(body.Items) == 2 {
		body = *only
	}
	if loops.Kind != tree.Map || len(loops.Items) == 0 || len(loops.Items) > tree.MaxDepth {
		d.At(loops, "for needs variables and their ranges, such as {i: 0..9}")
		return
	}
	// A dry run finds a loop that is too long before any memory goes into it.
	count := 0
	if d.loop(loops.Items, true, func() { count++ }) {
		reserve(count)
		d.loop(loops.Items, false, func() { each(&body, true) })
	}
}

// loop runs nested loops, given as the keys and values of a map, and reports whether they are sound.
func (d *Decoder) loop(loops []tree.Node, dry bool, each func()) bool {
	if len(loops) == 0 {
		each()
		return true
	}
	name := &loops[0]
	if !expr.IsName(name.Text) {
		d.At(name, "a loop's variable is letters, digits and _, starting with a letter; %s is not", text.Quote(name.Text))
		return false
	}
	count, value, ok := d.values(&loops[1], name.Text)
	if dry && ok {
		// An empty loop counts as an item, or outer ones could run for ever.
		if len(loops) == 2 || count == 0 {
			d.repeats += max(count, 1)
		}
		ok = d.repeats <= maxRepeats && count <= maxRepeats
		if !ok {
			d.At(&loops[1], "loops make more than %d items, which is the limit; use a fill for many bodies", maxRepeats)
		}
	}
	depth := len(d.loops)
	for i := 0; i < count && ok; i++ {
		d.loops = append(d.loops[:depth], variable{name.Text, value(i)})
		ok = d.loop(loops[2:], dry, each)
	}
	d.loops = d.loops[:depth]
	return ok
}

// splitRange returns the parts of first..last step size, of which the last may be empty.
func splitRange(s string) (parts [3]string, ok bool) {
	parts[0], parts[1], ok = strings.Cut(s, "..")
	if at := strings.Index(parts[1], " step "); at >= 0 {
		parts[1], parts[2] = parts[1][:at], parts[1][at+len(" step "):]
	}
	// In 0...5 the third point could belong to the range or to the number.
	return parts, ok && parts[0] != "" && parts[1] != "" && parts[1][0] != '.'
}

// values reads what a variable runs over: first..last, first..last step size, or a list.
func (d *Decoder) values(n *tree.Node, name string) (count int, value func(int) expr.Value, ok bool) {
	if n.Kind == tree.List {
		return d.listed(Rejoin(n.Items), name)
	}
	parts, ok := splitRange(n.Text)
	if !ok {
		d.At(n, "%s needs a range such as 0..9 or 0..1 step 0.25, or a list, not %s", name, paths.Describe(n))
		return 0, nil, false
	}
	ends := [3]expr.Value{2: {Number: 1}}
	for i, part := range parts {
		if part == "" {
			continue
		}
		ends[i], ok = d.evaluate(&tree.Node{Kind: tree.Scalar, Start: n.Start, Text: part}, name)
		if !ok {
			return 0, nil, false
		}
	}
	first, last, step := ends[0], ends[1], ends[2]
	_, mismatch := first.Plus(step, 1)
	if step.Number == 0 || mismatch != nil || step.Bare() && !(first.Bare() && last.Bare()) && parts[2] == "" {
		d.At(n, "%s needs a step that is not 0, in the unit of its ends, as in 0..1 m step 25 cm", name)
		return 0, nil, false
	}
	// The margin keeps the last value of 0..0.3 step 0.1.
	steps := math.Floor((last.Number-first.Number)/step.Number + 1e-9)
	return int(max(0, min(steps+1, 100*maxRepeats))), func(i int) expr.Value {
		v, _ := first.Plus(step, float64(i))
		v.Param = false
		return v
	}, true
}

// listed returns the values of a list of numbers or words.
func (d *Decoder) listed(items []tree.Node, name string) (int, func(int) expr.Value, bool) {
	values := make([]expr.Value, len(items))
	for i := range items {
		item := &items[i]
		v, err := expr.Evaluate(item.Text, &d.scope)
		if err != nil {
			// What starts as a number does is a mistaken number, not a word.
			if item.Kind != tree.Scalar || item.Text == "" || item.Style&tree.Quoted == 0 && strings.ContainsAny(item.Text[:1], "0123456789.-($") {
				d.evaluate(item, name)
				return 0, nil, false
			}
			v = expr.Value{Word: item.Text}
		}
		values[i] = v
	}
	return len(values), func(i int) expr.Value { return values[i] }, true
}

// LoopScope returns the variables of the loops being run, without the params.
func (d *Decoder) LoopScope() expr.Scope { return &scope{loops: d.loops} }

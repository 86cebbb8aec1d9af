package tree

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/carom-sim/carom/scenes/internal/text"
)

var documents = []string{
	"a: 1\nb:\n  - x\n  - {k: v, l: [1, -2, 'it''s']}  # note\n  - k: 1\n    m:\n    - 2\n\nc:\n",
	"---\n# top\ntitle: é \"q\" a:b\ntext: >\n  two\n  lines\nlist:\n- - 1\n  - 2\n",
	`{"a":1, "b": [true, null, "\u00e9\n"], "c": {}}`,
	"a: [1,\n  2, ]\nb: plain\n  goes on\nc: \"x\"\n",
	"base: &b {x: 1, y: 2}\nother: {<<: *b, y: 3}\nsame: *b\n",
}

// sameLayout also compares where the nodes lie.
func sameLayout(a, b *Node) bool {
	if a.Kind != b.Kind || a.Text != b.Text || a.Style != b.Style || a.Start != b.Start || a.End != b.End || len(a.Items) != len(b.Items) {
		return false
	}
	for i := range a.Items {
		if !sameLayout(&a.Items[i], &b.Items[i]) {
			return false
		}
	}
	return true
}

func TestQuickParserTakesThePlainForms(t *testing.T) {
	for _, source := range documents[:4] {
		quick, stop := parseQuickly(source)
		if full, err := parseFully(source); stop != nil || err != nil || !sameLayout(&quick, &full) {
			t.Errorf("%q:\nquick %+v, %v\nfull  %+v, %v", source, quick, stop, full, err)
		}
	}
}

func TestJSONWithTabsAndSurrogates(t *testing.T) {
	n, err := Parse("{\n\t\"a\":\t\"\\ud83c\\udfb1\\/\"\n}")
	if err != nil || n.Get("a").Text != "🎱/" {
		t.Errorf("%+v, %v", n, err)
	}
}

func TestMergeKeys(t *testing.T) {
	n, err := Parse(documents[4])
	if got := string(AppendFlow(nil, &n, false)); err != nil || got != "{base: {x: 1, y: 2}, other: {y: 3, x: 1}, same: {x: 1, y: 2}}" {
		t.Errorf("%s, %v", got, err)
	}
}

func TestSyntaxErrorsNameTheCause(t *testing.T) {
	bomb := "a0: &a0 [1, 1]\n"
	for i := 1; i < 30; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	for _, c := range []struct {
		source string
		line   int
		word   string
	}{
		{"a:\n  b: 1\n\tc: 2\n", 3, "tab"}, {"a: 1\nb: {color: #ff0000, c: 1}\nd: 2\n", 2, "quotes"},
		{"a:\n  b: [1, 2\n  c: 3\n", 2, "not closed"}, {"a: 1\nb:2\nc: 3\n", 2, "space"}, {"a: 1\nb: x: y\n", 2, "quotes"},
		{"a: \"x\nb: 1\n", 1, "not closed"}, {"a: \"C:\\models\"\n", 1, "backslash"}, {"a: 1\n---\nb: 2\n", 3, "second document"},
		{"a: 1\n<<<<<<< ours\nb: 2\n", 2, "merge conflict"}, {"a: &x [*x]\n", 1, "inside"}, {"a: 1\nb = 2\nc: 3\n", 2, "colon"},
		{"a:\n  - b: 1\n   c: 2\n", 3, "indentation"}, {"{\"a\": [\n{},\n{}\n{},\n{}]}", 4, "comma"},
		{"// note\n{\n  \"a\": 1\n}", 1, "comment"}, {"```yaml\na: 1\n```\n", 1, "Markdown"},
		{bomb, 8, "limit"}, {"a: " + strings.Repeat("[", 1e6), 1, "limit"}, {"a: " + strings.Repeat("[", 100) + strings.Repeat("]", 100), 1, "limit"},
	} {
		var bad *Error
		if _, err := Parse(c.source); !errors.As(err, &bad) {
			t.Errorf("%.40q gives %v", c.source, err)
		} else if line, _ := text.Position(c.source, bad.Offset); line != c.line || !strings.Contains(bad.Message, c.word) {
			t.Errorf("%.40q gives line %d: %s; want line %d and %q", c.source, line, bad.Message, c.line, c.word)
		}
	}
}

// FuzzParse holds the quick parser to the library's reading, and the writer and patcher to the parser's.
func FuzzParse(f *testing.F) {
	for _, source := range documents {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if !utf8.ValidString(source) || strings.ContainsFunc(source, func(r rune) bool { return !unicode.IsPrint(r) && r != '\n' && r != '\t' }) {
			return
		}
		full, err := parseFully(source)
		quick, stop := parseQuickly(source)
		if err != nil {
			return
		}
		if stop == nil && !Equal(&quick, &full) {
			t.Fatalf("%q:\nquick %+v\nfull  %+v", source, quick, full)
		}
		if full.Kind != Map || full.Find("added") >= 0 {
			return
		}
		want := full.Splice(len(full.Items), len(full.Items), Plain("added"), full)
		patched, got, err := Patch(source, full, want)
		if err != nil || len(got.Items) != len(want.Items) {
			t.Fatalf("%q becomes %q, %v", source, patched, err)
		}
	})
}

package scenes

import (
	"cmp"
	"embed"
	"slices"
	"strings"
	"sync"

	"github.com/carom-sim/carom/scenes/internal/text"
)

//go:embed builtin/*.yaml
var builtinFiles embed.FS

// Builtin describes an embedded scene. [Open] and [Load] take its Name.
type Builtin struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Topic       string `json:"topic"`
	Description string `json:"description"`
}

// Builtins lists the embedded scenes by topic, starting with the welcome scene and its topic.
func Builtins() []Builtin { return slices.Clone(listBuiltins()) }

var listBuiltins = sync.OnceValue(func() (all []Builtin) {
	var welcome Builtin
	for name := range builtinSceneNames {
		b := Builtin{Name: name, Title: name}
		d, _ := openBuiltin(name)
		if s, err := d.Scene(); err == nil {
			b = Builtin{name, cmp.Or(s.Title, name), s.Topic, strings.TrimSpace(s.Description)}
		}
		all = append(all, b)
		if name == "welcome" {
			welcome = b
		}
	}
	after := func(first, s string) string { return map[bool]string{false: "after " + s}[s == first] }
	slices.SortFunc(all, func(a, b Builtin) int {
		return cmp.Or(cmp.Compare(after(welcome.Topic, a.Topic), after(welcome.Topic, b.Topic)),
			cmp.Compare(after(welcome.Name, a.Name), after(welcome.Name, b.Name)))
	})
	return all
})

func builtinSceneNames(yield func(string) bool) {
	entries, _ := builtinFiles.ReadDir("builtin")
	for _, entry := range entries {
		if !yield(strings.TrimSuffix(entry.Name(), ".yaml")) {
			return
		}
	}
}

// OpenBuiltin returns an embedded scene, even if a file has the same name.
func OpenBuiltin(name string) (*Document, error) {
	if d, ok := openBuiltin(name); ok {
		return d, nil
	}
	hint := cmp.Or(text.Hint(name, slices.Collect(builtinSceneNames)), `; "carom scenes" lists them`)
	return nil, errorIn("", "there is no built-in scene %s%s", text.Quote(name), hint)
}

func openBuiltin(name string) (*Document, bool) {
	for known := range builtinSceneNames {
		if text.Fold(known) == text.Fold(name) {
			data, _ := builtinFiles.ReadFile("builtin/" + known + ".yaml")
			source, _, _ := text.Decode(data) // a checkout on Windows may have CRLF
			return &Document{name: known, text: source}, true
		}
	}
	return nil, false
}

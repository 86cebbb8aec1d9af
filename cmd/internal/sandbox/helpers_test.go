package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/cmd/internal/sandbox/desk"
	"github.com/carom-sim/carom/cmd/internal/sandbox/pick"
	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes"
)

type vec = mgl64.Vec3

// bench is a sandbox with a file and a desk of its own, and a user's ways of working it.
type bench struct {
	*Sandbox
	t      *testing.T
	folder string
}

func openText(t *testing.T, text string) bench {
	folder := t.TempDir()
	b := bench{t: t, folder: folder}
	b.writeFile(text)
	return b.reopened()
}

// reopened is the program started again on the same file.
func (b bench) reopened() bench {
	b.t.Helper()
	document, err := scenes.Open(filepath.Join(b.folder, "scene.yaml"))
	if err == nil {
		b.Sandbox, err = New(document, Config{CanAsk: true, Desk: desk.At(filepath.Join(b.folder, "desk"))})
	}
	if err != nil {
		b.t.Fatal(err)
	}
	b.t.Cleanup(b.Close)
	return b
}

func (b bench) writeFile(text string) {
	next := filepath.Join(b.folder, "next")
	if err := os.WriteFile(next, []byte(text), 0o666); err != nil {
		b.t.Fatal(err)
	}
	if err := os.Rename(next, filepath.Join(b.folder, "scene.yaml")); err != nil {
		b.t.Fatal(err)
	}
}

func (b bench) fileText() string {
	text, err := os.ReadFile(b.Path())
	if err != nil {
		b.t.Fatal(err)
	}
	return string(text)
}

func (b bench) text() string { return string(b.document.Bytes()) }

func (b bench) body(name string) rigid.Body {
	b.t.Helper()
	b.Settle()
	id, _ := scenes.FindBody(b.World(), name)
	body, err := b.World().Body(id)
	if err != nil {
		b.t.Fatalf("no body %s; notices: %v", name, b.TakeNotices())
	}
	return body
}

func (b bench) goTo(time float64) {
	b.Seek(time)
	b.Settle()
}

// playFor shows frames of a sixtieth of a second.
func (b bench) playFor(frames int) {
	for range frames {
		b.Advance(1.0 / 60)
		b.Settle()
	}
}

func (b bench) until(what string, holds func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); b.Refresh() {
		if time.Now().After(deadline) {
			b.t.Fatalf("waited in vain for %s", what)
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func (b bench) answer(label string) {
	b.t.Helper()
	if b.Question() == nil {
		b.t.Fatalf("no question to answer with %q; notices: %v", label, b.TakeNotices())
	}
	b.Answer(slices.IndexFunc(b.Question().Choices, func(c Choice) bool { return c.Label == label }))
}

// failure returns the errors that have been shown.
func (b bench) failure() (text string) {
	for _, notice := range b.TakeNotices() {
		if notice.Failed {
			text += notice.Text + "\n"
		}
	}
	return text
}

func (b bench) expectNoFailure() {
	b.t.Helper()
	if text := b.failure(); text != "" {
		b.t.Fatal(text)
	}
}

func (b bench) expectNear(what string, got, want vec, within float64) {
	b.t.Helper()
	if !(got.Sub(want).Len() <= within) {
		b.t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (b bench) expectIn(text string, parts ...string) {
	b.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			b.t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// Directions of view.
var (
	fromFront = vec{0, 0, -1}
	fromAbove = vec{0, -0.6, -0.8}
)

// at is the pointer over a point, in a view without perspective that has 200 pixels to the metre.
func at(point, forward vec) Pointer {
	const pixel, distance = 0.005, 4
	top := vec{1, 0, 0}.Cross(forward)
	return Pointer{
		Sight: pick.Sight{
			Ray:       pick.Ray{Origin: point.Sub(forward.Mul(distance)), Direction: forward},
			PixelSize: func(vec) float64 { return pixel },
		},
		Pixel: mgl64.Vec2{point[0], -point.Dot(top)}.Mul(1 / pixel), Forward: forward, Right: vec{1, 0, 0},
	}
}

func (b bench) drag(tool Tool, forward, from, to vec) {
	b.t.Helper()
	b.SetTool(tool)
	if !b.Press(at(from, forward)) {
		b.t.Fatalf("the tool has no use for a press at %v", from)
	}
	b.Drag(at(middle(from, to), forward))
	b.Drag(at(to, forward))
	b.Release()
	b.expectNoFailure()
}

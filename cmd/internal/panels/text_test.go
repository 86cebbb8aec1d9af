//go:build !nopanels && !(linux && arm64)

package panels

import (
	"slices"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"github.com/carom-sim/carom/scenes"
)

func TestTheFontHasEveryCharacterOfTheBuiltInText(t *testing.T) {
	font, err := sfnt.Parse(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for _, scene := range scenes.Builtins() {
		texts[scene.Name] = scene.Title + spelledOut.Replace(scene.Description)
	}
	for _, item := range []any{scenes.New(), scenes.Body{}, scenes.Obstacle{}, scenes.Spring{}, scenes.Fluid{}, scenes.Material{}, scenes.Gravitation{}, scenes.Display{}} {
		for _, field := range scenes.Fields(item) {
			texts[field.Key] += field.Doc + field.Unit
		}
	}
	for where, text := range texts {
		for _, character := range text {
			if glyph, _ := font.GlyphIndex(nil, character); glyph == 0 && !unicode.IsSpace(character) {
				t.Errorf("%s: the window cannot show %q", where, character)
			}
		}
	}
}

func TestTextBreaksAtSpacesAndNotInNumbers(t *testing.T) {
	letters := func(s string) float32 { return float32(utf8.RuneCountInString(s)) }
	got := wrapped("lets go at 11.3° for μ\n\n/a/very/long/path.yaml ok\n", 13, letters)
	if want := []string{"lets go at", "11.3° for μ", "", "/a/very/long/", "path.yaml ok"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTheClockSuitsThePlayback(t *testing.T) {
	for want, c := range map[string]mgl64.Vec2{
		"1.500 s": {1.5, 1}, "0.01250 s": {0.0125, 0.01}, "2.500 ms": {0.0025, 0.001}, "1.500 days": {129600, 86400}, "2.000 years": {63115200, 3e7},
		"21.100 ps": {2.11e-11, 1e-12}, "5.00000 s": {5, 0.001},
	} {
		if got := clockText(c[0], c[1]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

package canvas

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
)

func TestFontFilesThatAreMissingOrBrokenAreLeftOut(t *testing.T) {
	folder := t.TempDir()
	paths := []string{filepath.Join(folder, "missing.ttf")}
	for name, data := range map[string][]byte{"sound.ttf": gomono.TTF, "cut.ttf": gomono.TTF[:100]} {
		paths = append(paths, filepath.Join(folder, name))
		if err := os.WriteFile(paths[len(paths)-1], data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got := readTypefaces(paths); len(got) != 1 {
		t.Errorf("read %d typefaces, want 1", len(got))
	}
}

func TestSpareTypefacesAreReadOnlyForALetterThatOursLacks(t *testing.T) {
	for char, want := range map[rune]bool{'a': false, 'ω': false, 'Ж': false, '球': true} {
		asked := false
		got := typefaceFor(char, func() []*opentype.Font { asked = true; return nil })
		if asked != want || got != ownTypeface() {
			t.Errorf("for %q the spares were read: %v", char, asked)
		}
	}
}

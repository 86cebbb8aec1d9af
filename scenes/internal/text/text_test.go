package text

import (
	"slices"
	"testing"
)

func TestDecode(t *testing.T) {
	for name, data := range map[string]string{
		"UTF-8": "é\nb", "BOM": "\xEF\xBB\xBFé\r\nb", "Windows-1252": "\xE9\rb\x1A",
		"UTF-16LE": "\xFF\xFE\xE9\x00\n\x00b\x00", "UTF-16BE": "\xFE\xFF\x00\xE9\x00\n\x00b",
		"UTF-16 with no mark": "\xE9\x00\n\x00b\x00", "UTF-32": "\xFF\xFE\x00\x00\xE9\x00\x00\x00\n\x00\x00\x00b\x00\x00\x00",
	} {
		if got, _, err := Decode([]byte(data)); got != "é\nb" || err != nil {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
	if _, _, err := Decode([]byte("\x89PNG\x00\x00\x01")); err != ErrBinary {
		t.Errorf("a picture gives %v", err)
	}
}

func TestClosest(t *testing.T) {
	names := []string{"radius", "mass", "angular_velocity", "velocity", "a", "b"}
	for word, want := range map[string]string{"raduis": "radius", "MAS": "mass", "velocty": "velocity", "angular": "angular_velocity", "c": "", "temperature": ""} {
		if got := Closest(word, slices.Values(names)); got != want {
			t.Errorf("%s suggests %q, want %q", word, got, want)
		}
	}
}

func TestPositionCountsCharacters(t *testing.T) {
	if line, column := Position("a\néé b", 7); line != 2 || column != 4 {
		t.Errorf("at %d:%d, want 2:4", line, column)
	}
}

package desk

import (
	"errors"
	"os"
	"testing"
	"time"
)

func TestWatcherSeesWhatTheNameOpens(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(path, text string) error { return os.WriteFile(path, []byte(text), 0o666) }
	if err := errors.Join(os.Mkdir("real", 0o777), write("real/a.yaml", "one")); err != nil {
		t.Fatal(err)
	}
	// A hard link is a second name for one file, as A.YAML is for a.yaml on Windows and macOS.
	if err := os.Link("real/a.yaml", "other.yaml"); err != nil {
		t.Skip(err)
	}
	woken := make(chan struct{}, 100)
	w := Watch([]string{"other.yaml"}, func() { woken <- struct{}{} })
	defer w.Close()
	for _, c := range []struct {
		what   string
		change func() error
	}{
		{"a write under its other name", func() error { return write("real/a.yaml", "three") }},
		{"a rename over it", func() error { return errors.Join(write("next", "seven"), os.Rename("next", "other.yaml")) }},
		{"its removal", func() error { return os.Remove("other.yaml") }},
		{"its return", func() error { return write("other.yaml", "") }},
	} {
		if err := c.change(); err != nil {
			t.Fatal(err)
		}
		for !w.Changed() {
			select {
			case <-woken:
			case <-time.After(2 * time.Minute):
				t.Fatalf("%s went unnoticed", c.what)
			}
		}
	}
}

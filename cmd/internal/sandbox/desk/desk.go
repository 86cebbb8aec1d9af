// Package desk is what the window keeps on disk for itself: preferences, recent files and drafts
// of unsaved edits. It also watches files for changes.
package desk

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/carom-sim/carom/cmd/internal/safefile"
)

const maxRecent = 10

// Preferences last from one run of the program to the next.
type Preferences struct {
	Recent   []string `json:"recent"`              // newest first
	TextSize float64  `json:"text_size,omitempty"` // a multiple of the usual; 0 means 1
}

// Desk is a folder of the user's. Preferences are a convenience, so a nil Desk has none and a
// failure to keep them is ignored.
type Desk struct {
	folder string
	draft  string // this process's own, without an extension
	lock   *flock.Flock
}

// Default returns the desk in the user's configuration folder, or nil if there is none.
func Default() *Desk {
	folder, err := os.UserConfigDir()
	if err != nil {
		return nil
	}
	return At(filepath.Join(folder, "carom"))
}

// At returns the desk in a folder, which is made when first needed.
func At(folder string) *Desk { return &Desk{folder: folder} }

func (d *Desk) preferencesFile() string { return filepath.Join(d.folder, "window.json") }

// Preferences reads the preferences.
func (d *Desk) Preferences() (p Preferences) {
	if d != nil {
		_ = readJSON(d.preferencesFile(), &p)
	}
	return p
}

// Update changes the preferences. It reads them afresh, since another window may have too.
func (d *Desk) Update(change func(*Preferences)) {
	if d != nil {
		p := d.Preferences()
		change(&p)
		_ = writeJSON(d.preferencesFile(), p)
	}
}

// AddRecent puts a file at the top of the recent ones.
func (d *Desk) AddRecent(path string) {
	path = absolute(path)
	d.Update(func(p *Preferences) {
		others := slices.DeleteFunc(p.Recent, func(other string) bool { return other == path })
		p.Recent = append([]string{path}, others[:min(len(others), maxRecent-1)]...)
	})
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil && path != "" {
		return whole
	}
	return path
}

func readJSON(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

func writeJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return err
	}
	return write(path, data)
}

// write keeps no copy of a file that cannot take its name, since nobody would look for one here.
func write(path string, data []byte) error {
	err := safefile.WriteBytes(path, data)
	if displaced, ok := errors.AsType[*safefile.Displaced](err); ok {
		os.Remove(displaced.Kept)
		return fmt.Errorf("cannot write %s: %w", path, displaced.Cause)
	}
	return err
}

package desk

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// Draft is a scene with unsaved edits. On disk it is the scene's text, which opens as any scene
// does, and beside it this struct as JSON and a lock. The system frees the lock however its program
// ends, which tells a draft that was left behind from one that another window is editing.
type Draft struct {
	File string    `json:"-"`    // holds the text
	Path string    `json:"path"` // of the scene's own file, if it has one
	Name string    `json:"name"`
	Time time.Time `json:"time"`
}

func (d *Desk) drafts() string { return filepath.Join(d.folder, "drafts") }

// KeepDraft replaces this desk's draft.
func (d *Desk) KeepDraft(path, name string, text []byte) error {
	if d.draft == "" {
		d.draft = filepath.Join(d.drafts(), strings.ToLower(rand.Text()))
		d.lock = flock.New(d.draft + ".lock")
	}
	draft := Draft{Path: absolute(path), Name: name, Time: time.Now()}
	if err := writeJSON(d.draft+".json", draft); err != nil {
		return err
	}
	_, _ = d.lock.TryLock() // where there are no locks, the draft matters more
	return write(d.draft+".yaml", text)
}

// DropDraft removes this desk's draft.
func (d *Desk) DropDraft() {
	if d.draft != "" {
		Draft{File: d.SetDraftAside()}.Remove()
	}
}

// SetDraftAside leaves the draft to be recovered later, and returns the file that holds its text.
func (d *Desk) SetDraftAside() string {
	if d == nil || d.draft == "" {
		return ""
	}
	file := d.draft + ".yaml"
	_ = d.lock.Unlock()
	d.draft = ""
	return file
}

// Orphan returns the newest draft whose program has ended.
func (d *Desk) Orphan() (newest Draft, found bool) {
	if d == nil {
		return Draft{}, false
	}
	files, _ := os.ReadDir(d.drafts()) // no folder, no drafts
	for _, file := range files {
		stem, isText := strings.CutSuffix(filepath.Join(d.drafts(), file.Name()), ".yaml")
		draft := Draft{File: stem + ".yaml"}
		if !isText || stem == d.draft || readJSON(stem+".json", &draft) != nil || isLocked(stem+".lock") {
			continue
		}
		if !found || draft.Time.After(newest.Time) {
			newest, found = draft, true
		}
	}
	return newest, found
}

func isLocked(path string) bool {
	lock := flock.New(path)
	defer lock.Close()
	got, err := lock.TryLock()
	return !got && err == nil
}

// Text reads the scene.
func (d Draft) Text() ([]byte, error) { return os.ReadFile(d.File) }

// FileChangedSince reports whether the scene's own file is newer than the draft.
func (d Draft) FileChangedSince() bool {
	info, err := os.Stat(d.Path)
	return err == nil && info.ModTime().After(d.Time)
}

// Remove deletes the draft. One that cannot be deleted is merely offered again.
func (d Draft) Remove() {
	for _, extension := range []string{".yaml", ".json", ".lock"} {
		_ = os.Remove(strings.TrimSuffix(d.File, ".yaml") + extension)
	}
}

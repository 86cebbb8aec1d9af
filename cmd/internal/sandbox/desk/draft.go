package desk

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/carom-sim/carom/cmd/internal/safefile"
)

// Draft is a scene with unsaved edits. On disk it is the scene's text, which opens as any scene
// does, and beside it this struct as JSON.
type Draft struct {
	File  string    `json:"-"`    // holds the text
	Path  string    `json:"path"` // of the scene's own file, if it has one
	Name  string    `json:"name"`
	Time  time.Time `json:"time"`
	Owner int       `json:"owner"` // the process that is editing it
}

func (d *Desk) drafts() string { return filepath.Join(d.folder, "drafts") }

// KeepDraft replaces this desk's draft.
func (d *Desk) KeepDraft(path, name string, text []byte) error {
	if d.draft == "" {
		d.draft = filepath.Join(d.drafts(), strings.ToLower(rand.Text()))
	}
	draft := Draft{Path: absolute(path), Name: name, Time: time.Now(), Owner: os.Getpid()}
	if err := writeJSON(d.draft+".json", draft); err != nil {
		return err
	}
	return safefile.WriteBytes(d.draft+".yaml", text)
}

// DropDraft removes this desk's draft.
func (d *Desk) DropDraft() {
	if d.draft != "" {
		Draft{File: d.SetDraftAside()}.Remove()
	}
}

// SetDraftAside leaves the draft to be recovered later, and returns the file that holds its text.
func (d *Desk) SetDraftAside() string {
	file := d.draft + ".yaml"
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
		if !isText || stem == d.draft || readJSON(stem+".json", &draft) != nil || isAnotherProcess(draft.Owner) {
			continue
		}
		if !found || draft.Time.After(newest.Time) {
			newest, found = draft, true
		}
	}
	return newest, found
}

func isAnotherProcess(id int) bool {
	process, err := os.FindProcess(id)
	if err != nil || id == os.Getpid() {
		return false
	}
	defer process.Release()
	err = process.Signal(syscall.Signal(0)) // sends nothing, and only asks whether it could
	return !errors.Is(err, os.ErrProcessDone) && !errors.Is(err, os.ErrPermission)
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
	_ = os.Remove(d.File)
	_ = os.Remove(strings.TrimSuffix(d.File, ".yaml") + ".json")
}

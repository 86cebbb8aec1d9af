// Package safefile writes files whole or not at all: to a temporary file beside the real one,
// which is renamed into place once it is complete. A failure never spoils an earlier file.
package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"
)

// File is an output on its way. It is not buffered.
type File struct {
	path   string // as the user gave it
	target string // with links followed; empty when writing straight to a device or a pipe
	file   *os.File
	closed bool // or not ours to close
}

// Create starts a file. Defer Discard, and call Commit once it is complete.
func Create(path string) (*File, error) {
	f := &File{path: path}
	old, err := os.Stat(path)
	switch {
	case err == nil && old.IsDir():
		return nil, f.explain(errors.New("it is a folder"))
	case err == nil && old.Mode().IsRegular() && standardStream(old) != nil:
		// The shell has it open, as in "--impacts /dev/stdout >> log", and what it holds must stay.
		f.file, f.closed = standardStream(old), true
	case err == nil && !old.Mode().IsRegular():
		// Renaming would replace /dev/stdout or a named pipe with a plain file.
		f.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	case err == nil && old.Mode().Perm()&0o222 == 0:
		return nil, f.explain(errors.New("it is read-only"))
	default:
		err = f.createTemporary(old)
	}
	if err != nil {
		return nil, f.explain(err)
	}
	return f, nil
}

// standardStream returns standard output or standard error, if it leads to a file.
func standardStream(file fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, file) {
			return stream
		}
	}
	return nil
}

func (f *File) createTemporary(old fs.FileInfo) (err error) {
	if f.target, err = filepath.EvalSymlinks(f.path); err != nil {
		f.target = f.path
	}
	// The extension stays, since programs such as ffmpeg choose their format by it.
	f.file, err = Temporary(filepath.Dir(f.target), filepath.Ext(f.path))
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no folder %s", filepath.Dir(f.target))
	}
	if err == nil {
		unfinished.Store(f.file.Name(), nil)
	}
	if err == nil && old != nil {
		_ = f.file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	return err
}

// Write adds to the file.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.explain(err)
}

// TempPath returns where the file is until Commit, for another program to write to.
func (f *File) TempPath() string { return f.file.Name() }

// Displaced is the error of a file that is complete, but could not replace an earlier one.
type Displaced struct {
	Path, Kept string // the name that was asked for, and the one that it has
	Cause      error
}

func (d *Displaced) Error() string {
	return fmt.Sprintf("cannot write %s: %s. Another program may have it open, so the new file is %s",
		d.Path, strings.TrimSuffix(d.Cause.Error(), "."), d.Kept)
}

// Commit puts the file in place. If the earlier one will not give way, as when a spreadsheet has it
// open on Windows, this one goes beside it with ".new" in its name, and the error is a *Displaced.
func (f *File) Commit() error {
	defer f.Discard()
	if f.target == "" && f.closed {
		return nil
	} else if f.target == "" {
		return f.explain(f.file.Close())
	}
	err := f.file.Sync() // a full disk may only show here
	if err == nil {
		err = f.file.Close()
	}
	if err != nil {
		return f.explain(err)
	}
	f.closed = true
	if err = rename(f.file.Name(), f.target); err == nil {
		return nil
	}
	kept := freeName(f.target, ".new")
	if rename(f.file.Name(), kept) != nil {
		kept = f.file.Name()
	}
	if _, lost := os.Stat(kept); lost != nil {
		return f.explain(err)
	}
	return &Displaced{f.path, kept, errors.Unwrap(err)}
}

// rename tries for a while on Windows, where a virus scanner or an indexer holds each new file briefly.
func rename(from, to string) error {
	err := os.Rename(from, to)
	for wait := time.Millisecond; err != nil && runtime.GOOS == "windows" && wait < time.Second/2; wait *= 2 {
		time.Sleep(wait)
		err = os.Rename(from, to)
	}
	return err
}

// CommitPartial is Commit for a file that was cut short. An earlier file stays, and this one goes
// beside it with ".partial" in its name. It returns the name.
func (f *File) CommitPartial() (string, error) {
	if _, err := os.Stat(f.path); err == nil && f.target != "" {
		f.path = freeName(f.path, ".partial")
		f.target = f.path
	}
	return f.path, f.Commit()
}

// freeName returns the first of a.tag.csv, a.tag-2.csv and so on that no file has.
func freeName(path, tag string) string {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension) + tag
	name := stem + extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
}

// unfinished holds the names of the temporary files that exist.
var unfinished sync.Map

// Abandon removes the temporary file of every output still on its way, for a program about to exit.
func Abandon() {
	for name := range unfinished.Range {
		os.Remove(name.(string))
	}
}

// Discard gives the file up. After Commit it does nothing.
func (f *File) Discard() {
	defer unfinished.Delete(f.file.Name())
	if f.closed {
		return
	}
	f.closed = true
	f.file.Close()
	if f.target != "" {
		os.Remove(f.file.Name())
	}
}

// explain names the file that the user asked for, not the temporary one.
func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	if inner := errors.Unwrap(err); inner != nil {
		err = inner
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}

// Write makes a file of what write writes, unless it fails.
func Write(path string, write func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if err := write(f); err != nil {
		return err
	}
	return f.Commit()
}

// WriteBytes makes a file of data.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Same reports whether two paths name one plain file, through links too, or would if it existed.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
	}
	dirA, errA := os.Stat(filepath.Dir(a))
	dirB, errB := os.Stat(filepath.Dir(b))
	if errA != nil || errB != nil || !os.SameFile(dirA, dirB) {
		return false
	}
	nameA, nameB := filepath.Base(a), filepath.Base(b)
	return nameA == nameB || strings.EqualFold(nameA, nameB) && ignoresCase(filepath.Dir(a))
}

// ignoresCase asks the folder itself, since a Mac's may heed letter case and a USB stick's on Linux may not.
func ignoresCase(dir string) bool {
	probe, err := Temporary(dir, "")
	if err != nil {
		return false
	}
	defer os.Remove(probe.Name())
	probe.Close()
	_, err = os.Stat(filepath.Join(dir, strings.ToUpper(filepath.Base(probe.Name()))))
	return err == nil
}

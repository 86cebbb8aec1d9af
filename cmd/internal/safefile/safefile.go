// Package safefile writes files whole or not at all: to a temporary file beside the real one,
// which is renamed into place once it is complete. A failure never spoils an earlier file.
package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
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
	dir := filepath.Dir(f.target)
	// The extension stays, since programs such as ffmpeg choose their format by it.
	name := fmt.Sprintf(".carom-%016x%s", rand.Uint64(), filepath.Ext(f.path))
	f.file, err = os.OpenFile(dir+string(filepath.Separator)+name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no folder %s", dir)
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

// Commit puts the file in place.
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
	if err == nil {
		err = os.Rename(f.file.Name(), f.target)
	}
	f.closed = err == nil
	return f.explain(err)
}

// CommitPartial is Commit for a file that was cut short. Earlier files stay, and this one goes
// beside them with ".partial", ".partial-2" and so on in its name. It returns the name.
func (f *File) CommitPartial() (string, error) {
	extension := filepath.Ext(f.path)
	stem := strings.TrimSuffix(f.path, extension) + ".partial"
	for n := 1; f.target != ""; n++ {
		if _, err := os.Stat(f.path); err != nil {
			break
		}
		if f.path = stem + extension; n > 1 {
			f.path = fmt.Sprintf("%s-%d%s", stem, n, extension)
		}
		f.target = f.path
	}
	return f.path, f.Commit()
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
	return errA == nil && errB == nil && os.SameFile(dirA, dirB) && filepath.Base(a) == filepath.Base(b)
}

// Package files finds and reads the files that a scene names.
package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/text"
)

// MaxSize is the most bytes of a scene, a mesh or a data file.
const MaxSize = 512 << 20

// ErrTooLarge says that a file is past that limit.
var ErrTooLarge = fmt.Errorf("it is larger than %d MB, which is the limit", MaxSize>>20)

// Resolve returns the path of a file that a scene in dir names. Scenes from Windows have backslashes.
func Resolve(dir, file string) string {
	file = filepath.FromSlash(strings.ReplaceAll(file, `\`, "/"))
	if filepath.IsAbs(file) {
		return file
	}
	if strings.HasPrefix(file, "..") {
		dir = followLinks(dir)
	}
	return filepath.Join(dir, file)
}

// RelativeTo returns the name by which a scene in the folder to finds the file that one in from names.
func RelativeTo(to, from, file string) string {
	target, errTarget := filepath.Abs(Resolve(from, file))
	base, errBase := filepath.Abs(to)
	if filepath.IsAbs(file) || errTarget != nil || errBase != nil || to == from {
		return file
	}
	relative, err := filepath.Rel(base, target)
	if strings.HasPrefix(relative, "..") {
		relative, err = filepath.Rel(followLinks(base), filepath.Join(followLinks(filepath.Dir(target)), filepath.Base(target)))
	}
	if err != nil {
		return target
	}
	return filepath.ToSlash(relative)
}

// followLinks returns where a folder really is, since ".." leads up from there and not from a link to it.
func followLinks(dir string) string {
	if real, err := filepath.EvalSymlinks(dir); err == nil {
		return real
	}
	return dir
}

// Read reads a file or a pipe of at most maxFileSize bytes.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder")
	case info.Size() > MaxSize:
		return nil, ErrTooLarge
	case info.Mode().IsRegular():
		return os.ReadFile(path)
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	return data, err
}

// Cause strips the operation and the path from an error of the file system.
func Cause(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("there is no such file")
	}
	if inner := (*fs.PathError)(nil); errors.As(err, &inner) {
		return inner.Err
	}
	return err
}

// Similar ends a message with the file that was likely meant, among those with some extensions.
func Similar(path string, extensions ...string) string {
	dir, base := filepath.Split(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	near := text.Closest(base, func(yield func(string) bool) {
		for _, entry := range entries {
			for _, extension := range extensions {
				if strings.EqualFold(filepath.Ext(entry.Name()), extension) && !yield(entry.Name()) {
					return
				}
			}
		}
	})
	if near == "" {
		return ""
	}
	return "; did you mean " + text.Quote(dir+near) + "?"
}

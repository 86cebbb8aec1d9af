package scenes

// This file finds and reads the files that a scene names.

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/carom-sim/carom/scenes/internal/text"
)

// fileNames yields the names of the files that the scene reads, as they are written.
func (s *Scene) fileNames(yield func(*string) bool) {
	for i := range s.Obstacles {
		if file := &s.Obstacles[i].File; *file != "" && !yield(file) {
			return
		}
	}
	for i := range s.Fills {
		if file := &s.Fills[i].File; *file != "" && !yield(file) {
			return
		}
	}
}

// Files lists the paths of the meshes and data files that the scene reads.
func (s *Scene) Files() []string {
	paths := map[string]bool{}
	for file := range s.fileNames {
		paths[resolve(s.Dir, *file)] = true
	}
	return slices.Sorted(maps.Keys(paths))
}

// resolve returns the path of a file that a scene in dir names. Scenes from Windows have backslashes.
func resolve(dir, file string) string {
	file = filepath.FromSlash(strings.ReplaceAll(file, `\`, "/"))
	if filepath.IsAbs(file) {
		return file
	}
	if strings.HasPrefix(file, "..") {
		dir = followLinks(dir)
	}
	return filepath.Join(dir, file)
}

// relativeTo returns the name by which a scene in the folder to finds the file that one in from names.
func relativeTo(to, from, file string) string {
	target, errTarget := filepath.Abs(resolve(from, file))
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

// readFile reads a file or a pipe of at most maxFileSize bytes.
func readFile(path string) ([]byte, error) {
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
	case info.Size() > maxFileSize:
		return nil, errTooLarge
	case info.Mode().IsRegular():
		return os.ReadFile(path)
	}
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, errTooLarge
	}
	return data, err
}

// cause strips the operation and the path from an error of the file system.
func cause(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("there is no such file")
	}
	if inner := (*fs.PathError)(nil); errors.As(err, &inner) {
		return inner.Err
	}
	return err
}

// similarFile ends a message with the file that was likely meant, among those with some extensions.
func similarFile(path string, extensions ...string) string {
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

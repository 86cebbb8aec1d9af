package scenes

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Limits on what a scene may ask for. Past them it is refused quickly; below them, loading takes
// time in line with its size. docs/scenes.md lists them, with those of the parsers.
const (
	maxFileSize = 512 << 20  // bytes of a scene, a mesh or a data file
	maxBodies   = 5_000_000  // at the start, counting each sphere of a compound
	maxRepeats  = 1_000_000  // items that all the for keys of a scene make
	maxDecoded  = 60_000_000 // values, once loops and aliases are written out
	maxParts    = 10_000     // spheres in one compound
)

const tooManyBodies = "this makes more than %d bodies, or spheres of compounds, which is the limit"

func (b *Body) sphereCount() int { return max(len(b.Spheres), 1) }

var errTooLarge = fmt.Errorf("it is larger than %d MB, which is the limit", maxFileSize>>20)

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

package video

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"

	"github.com/carom-sim/carom/cmd/internal/safefile"
)

// WritePNG writes one picture.
func WritePNG(path string, picture *image.RGBA) error {
	if format, err := FormatOf(path); err != nil || format != Still {
		return fmt.Errorf("cannot write %s: the name of a picture must end with .png", path)
	}
	w, err := Create(path, Options{Width: picture.Rect.Dx(), Height: picture.Rect.Dy()})
	if err != nil {
		return err
	}
	defer w.Abort()
	if err := w.Add(picture); err != nil {
		return err
	}
	return w.Close()
}

type still struct{ out io.Writer }

func (s still) encode(picture *image.RGBA) error { return png.Encode(s.out, picture) }
func (still) finish() error                      { return nil }
func (still) cancel()                            {}

// folder writes numbered PNGs. Several processes may fill one folder at once.
type folder struct {
	path string
	next int
}

func newFolder(path string, first int) (*folder, error) {
	if info, err := os.Stat(filepath.Clean(path)); err == nil && !info.IsDir() {
		return nil, errors.New("it is a file, not a folder")
	}
	return &folder{path, first}, os.MkdirAll(path, 0o777)
}

func (f *folder) encode(picture *image.RGBA) error {
	path := filepath.Join(f.path, fmt.Sprintf("frame-%06d.png", f.next))
	f.next++
	// The default level takes longer than drawing the frame does.
	quick := png.Encoder{CompressionLevel: png.BestSpeed}
	return safefile.Write(path, func(out io.Writer) error { return quick.Encode(out, picture) })
}

func (*folder) finish() error { return nil }
func (*folder) cancel()       {}

package video

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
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
	return &folder{path, first}, os.MkdirAll(path, 0o777)
}

func (f *folder) encode(picture *image.RGBA) error {
	path := filepath.Join(f.path, fmt.Sprintf("frame-%06d.png", f.next))
	f.next++
	file, err := newDraft(path)
	if err != nil {
		return err
	}
	// The default level takes longer than drawing the frame, for a file a tenth smaller.
	quick := png.Encoder{CompressionLevel: png.BestSpeed}
	if err = quick.Encode(file, picture); err == nil {
		err = file.commit(path)
	}
	if err != nil {
		file.discard()
	}
	return err
}

func (*folder) finish() error { return nil }
func (*folder) cancel()       {}

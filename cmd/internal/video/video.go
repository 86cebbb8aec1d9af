// Package video writes pictures to files: a PNG, a folder of them, a GIF, or through ffmpeg an MP4
// or a WebM. Those two may have sound, and a WAV has sound alone. A file appears whole or not at
// all, so a failure never spoils an earlier one.
package video

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"

	"github.com/carom-sim/carom/cmd/internal/safefile"
)

// Format is a kind of output.
type Format int

// The formats.
const (
	Still  Format = iota // one PNG
	Frames               // a folder of PNGs
	GIF
	MP4
	WebM
	WAV // sound, and no pictures
)

// HasAlpha reports whether the format can be transparent.
func (f Format) HasAlpha() bool { return f == Still || f == Frames }

// HasSound reports whether the format can hold sound.
func (f Format) HasSound() bool { return f == MP4 || f == WebM || f == WAV }

// queueLength is how many pictures may wait for the encoder. It evens out the time that each takes.
const queueLength = 3

// FormatOf tells the format from the end of a path.
func FormatOf(path string) (Format, error) {
	if path != "" && os.IsPathSeparator(path[len(path)-1]) {
		return Frames, nil
	}
	formats := map[string]Format{".png": Still, ".gif": GIF, ".mp4": MP4, ".webm": WebM, ".wav": WAV}
	if format, ok := formats[strings.ToLower(filepath.Ext(path))]; ok {
		return format, nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return Frames, nil
	}
	return 0, fmt.Errorf("cannot tell what to write to %q: end it with .mp4, .webm, .gif, .png or .wav, or with / for a folder of frames", path)
}

// Options describe the pictures that a Writer will get.
type Options struct {
	Width, Height int
	FPS           float64
	FirstFrame    int // the number of the first file in a folder of frames
	SoundRate     int // frames of sound a second, in a format that can hold it; 0 for none
}

// An encoder takes pictures in order. After finish or cancel it takes no more.
type encoder interface {
	encode(*image.RGBA) error
	finish() error
	cancel()
}

// Writer encodes pictures on a goroutine of its own. End it with one of Close, CloseEarly and
// Abort; after that Abort does nothing, so it can be deferred.
type Writer struct {
	path    string
	size    image.Point
	file    *safefile.File // nil for a folder of frames
	encoder encoder
	sound   *wave // nil if there is none

	queue, spare chan *image.RGBA
	done         chan struct{} // closed when the encoder has failed or the queue has drained
	err          error         // the encoder's, once done is closed
	added        int
	ended        bool
}

// Create starts an output. What can be known to fail, such as a missing folder or a missing
// ffmpeg, fails here, before any time is spent on pictures.
func Create(path string, o Options) (*Writer, error) {
	format, err := FormatOf(path)
	if err != nil {
		return nil, err
	}
	if format != WAV && (o.Width < 1 || o.Height < 1 || !(o.FPS > 0) && format != Still) {
		return nil, fmt.Errorf("cannot record %d×%d at %g frames a second", o.Width, o.Height, o.FPS)
	}
	w := &Writer{
		path: path, size: image.Pt(o.Width, o.Height), done: make(chan struct{}),
		queue: make(chan *image.RGBA, queueLength), spare: make(chan *image.RGBA, queueLength+2),
	}
	if err := w.open(format, o); err != nil {
		return nil, err
	}
	go w.drain()
	return w, nil
}

func (w *Writer) open(format Format, o Options) (err error) {
	if format == Frames {
		w.encoder, err = newFolder(w.path, o.FirstFrame)
		return w.explain(err)
	}
	if w.file, err = safefile.Create(w.path); err != nil {
		return err
	}
	switch format {
	case Still:
		w.encoder = still{w.file}
	case GIF:
		w.encoder = newGIF(w.file, o)
	case WAV:
		w.sound, err = startWave(w.file.TempPath(), o.SoundRate)
		w.encoder = w.sound
	default:
		err = w.startVideo(format, o)
	}
	if err != nil {
		w.file.Discard()
	}
	return w.explain(err)
}

func (w *Writer) startVideo(format Format, o Options) (err error) {
	if o.SoundRate == 0 {
		w.encoder, err = startFFmpeg(w.file.TempPath(), ffmpegArguments(format, o))
		return err
	}
	both, err := startDubbed(w.file.TempPath(), w.path, format, o)
	if err == nil {
		w.encoder, w.sound = both, both.sound
	}
	return err
}

// AddSound writes the next frames of sound, for the left ear and the right, from −1 to 1. The writer
// must have been made with a SoundRate. One goroutine may call this while another calls Add.
func (w *Writer) AddSound(frames [][2]float64) error { return w.explain(w.sound.add(frames)) }

func (w *Writer) drain() {
	defer close(w.done)
	for picture := range w.queue {
		if w.err = w.encoder.encode(picture); w.err != nil {
			return
		}
		w.spare <- picture
	}
}

// Add queues a copy of the next picture. It waits if the encoder is behind, so none is dropped.
func (w *Writer) Add(picture *image.RGBA) error {
	if w.ended {
		return w.explain(os.ErrClosed)
	}
	if size := picture.Rect.Size(); size != w.size {
		return w.explain(fmt.Errorf("a picture of %d×%d among those of %d×%d", size.X, size.Y, w.size.X, w.size.Y))
	}
	var own *image.RGBA
	select {
	case own = <-w.spare:
	default:
		own = image.NewRGBA(image.Rectangle{Max: w.size})
	}
	for y := range w.size.Y {
		copy(own.Pix[y*own.Stride:][:own.Stride], picture.Pix[y*picture.Stride:])
	}
	select {
	case w.queue <- own:
		w.added++
		return nil
	case <-w.done:
		return w.explain(w.err)
	}
}

// Close finishes the output and puts it in place of any earlier one.
func (w *Writer) Close() error { return w.closeWith((*safefile.File).Commit) }

// CloseEarly finishes an output that was cut short, and returns where it is. If an earlier file
// has its name, that stays, and this one gets ".partial" before its extension.
func (w *Writer) CloseEarly() (path string, err error) {
	path = w.path
	err = w.closeWith(func(file *safefile.File) (err error) {
		path, err = file.CommitPartial()
		return err
	})
	return path, err
}

func (w *Writer) closeWith(commit func(*safefile.File) error) error {
	if !w.stop() {
		return w.explain(os.ErrClosed)
	}
	err := w.err
	if err == nil && w.added == 0 && w.encoder != encoder(w.sound) {
		err = errors.New("there are no frames")
	}
	if err == nil {
		err = w.encoder.finish()
	}
	if err == nil && w.file != nil {
		err = commit(w.file)
	}
	if err != nil {
		w.discard()
	}
	return w.explain(err)
}

// Abort drops the output. Frames already in a folder stay.
func (w *Writer) Abort() {
	if w.stop() {
		w.discard()
	}
}

// stop waits for the queue to drain, and reports false if the writer had already ended.
func (w *Writer) stop() bool {
	if w.ended {
		return false
	}
	w.ended = true
	close(w.queue)
	<-w.done
	return true
}

func (w *Writer) discard() {
	w.encoder.cancel()
	if w.file != nil {
		w.file.Discard()
	}
}

// explain names the output, unless the error already names a file.
func (w *Writer) explain(err error) error {
	if err == nil || strings.HasPrefix(err.Error(), "cannot write ") {
		return err
	}
	if inner, ok := errors.AsType[*os.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", w.path, err)
}

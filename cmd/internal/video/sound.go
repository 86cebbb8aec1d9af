package video

import (
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"strings"

	"github.com/carom-sim/carom/cmd/internal/safefile"
	"github.com/go-audio/audio"
	"github.com/go-audio/wav"
)

// MostSoundFrames is how many stereo frames of 16 bits fit the 4 GB of a WAV file.
const MostSoundFrames = (1<<32 - 64) / 4

// wave is a WAV file on its way. As an encoder it takes no pictures.
type wave struct {
	file    *os.File
	encoder *wav.Encoder
	buffer  audio.IntBuffer // gathers frames, since the encoder writes whatever it is given at once
	frames  int
}

func startWave(path string, rate int) (*wave, error) {
	const bits, channels, pcm = 16, 2, 1
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	format := &audio.Format{NumChannels: channels, SampleRate: rate}
	return &wave{file: file, encoder: wav.NewEncoder(file, rate, bits, channels, pcm), buffer: audio.IntBuffer{Format: format}}, nil
}

func (w *wave) add(frames [][2]float64) error {
	w.frames += len(frames)
	if w.frames > MostSoundFrames {
		return errors.New("the sound is too long for a WAV file")
	}
	for _, frame := range frames {
		w.buffer.Data = append(w.buffer.Data, int(math.Round(frame[0]*math.MaxInt16)), int(math.Round(frame[1]*math.MaxInt16)))
	}
	if len(w.buffer.Data) < 1<<15 {
		return nil
	}
	return w.flush()
}

func (w *wave) flush() error {
	err := w.encoder.Write(&w.buffer)
	w.buffer.Data = w.buffer.Data[:0]
	return err
}

func (w *wave) encode(*image.RGBA) error { return errors.New("a WAV file holds no pictures") }

func (w *wave) finish() error {
	defer w.file.Close()
	if err := w.flush(); err != nil {
		return err
	}
	return w.encoder.Close()
}

func (w *wave) cancel() { w.file.Close() }

// dubbed is a video with sound. Each goes to a file of its own, and ffmpeg joins them at the end:
// Windows cannot hand a program a second pipe.
type dubbed struct {
	*ffmpeg
	sound         *wave
	silent, heard *safefile.File // never committed
	path          string
	format        Format
	fps           float64
	pictures      int
}

// startDubbed writes to path, and keeps its two parts beside the file called name.
func startDubbed(path, name string, format Format, o Options) (_ *dubbed, err error) {
	d := &dubbed{path: path, format: format, fps: o.FPS}
	defer func() {
		if err != nil {
			d.cancel()
		}
	}()
	if d.silent, err = safefile.Create(name + ".pictures"); err != nil {
		return nil, err
	}
	if d.heard, err = safefile.Create(name + ".sound"); err != nil {
		return nil, err
	}
	if d.sound, err = startWave(d.heard.TempPath(), o.SoundRate); err != nil {
		return nil, err
	}
	d.ffmpeg, err = startFFmpeg(d.silent.TempPath(), ffmpegArguments(format, o))
	return d, err
}

func (d *dubbed) encode(picture *image.RGBA) error {
	d.pictures++
	return d.ffmpeg.encode(picture)
}

// finish cuts or pads the sound to the length of the pictures.
func (d *dubbed) finish() error {
	defer d.cancel()
	if err := errors.Join(d.ffmpeg.finish(), d.sound.finish()); err != nil {
		return err
	}
	codec := "-c:a aac -b:a 256k -movflags +faststart -f mp4"
	if d.format == WebM {
		codec = "-c:a libopus -b:a 160k -f webm"
	}
	length := float64(d.pictures) / d.fps
	arguments := []string{"-i", "file:" + d.silent.TempPath(), "-f", "wav", "-i", "file:" + d.heard.TempPath()}
	arguments = append(arguments, strings.Fields(fmt.Sprintf("-c:v copy -af apad=whole_dur=%.6f,atrim=end=%.6f %s", length, length, codec))...)
	join, err := startFFmpeg(d.path, arguments)
	if err != nil {
		return err
	}
	return join.finish()
}

func (d *dubbed) cancel() {
	if d.ffmpeg != nil {
		d.ffmpeg.cancel()
	}
	if d.sound != nil {
		d.sound.cancel()
	}
	for _, part := range []*safefile.File{d.silent, d.heard} {
		if part != nil {
			part.Discard()
		}
	}
}

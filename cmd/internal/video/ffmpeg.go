package video

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

var errNoFFmpeg = errors.New("MP4 and WebM need ffmpeg, which is neither beside carom nor on the PATH; install it, or record a .gif or a folder/ of frames")

const (
	messageLines = 4               // of ffmpeg's last words, to show when it fails
	messageWait  = 2 * time.Second // for those words, should a child of ffmpeg hold the pipe open
)

// ffmpeg is a running ffmpeg that reads raw pictures.
type ffmpeg struct {
	command *exec.Cmd
	path    string
	input   io.WriteCloser
	message bytes.Buffer
	wait    func() error
}

// FindFFmpeg returns ffmpeg's path. It looks beside carom first, since few users of Windows set a PATH.
func FindFFmpeg() (string, error) {
	places := []string{"ffmpeg"}
	if self, err := os.Executable(); err == nil {
		places = []string{filepath.Join(filepath.Dir(self), "ffmpeg"), "ffmpeg"}
	}
	for _, place := range places {
		if program, err := exec.LookPath(place); err == nil {
			return program, nil
		}
	}
	return "", errNoFFmpeg
}

// startFFmpeg gives it the arguments for its inputs and codecs, and path to write to.
func startFFmpeg(path string, arguments []string) (*ffmpeg, error) {
	program, err := FindFFmpeg()
	if err != nil {
		return nil, err
	}
	// "file:" keeps a name with a colon or a leading dash from being taken for anything else.
	arguments = slices.Concat([]string{"-v", "error", "-y"}, arguments, []string{"file:" + path})
	f := &ffmpeg{path: path, command: exec.Command(program, arguments...)}
	f.command.Stderr, f.command.WaitDelay = &f.message, messageWait
	f.command.SysProcAttr = ownProcessGroup()
	f.wait = sync.OnceValue(f.command.Wait)
	if f.input, err = f.command.StdinPipe(); err == nil {
		err = f.command.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("ffmpeg does not start: %v", err)
	}
	return f, nil
}

func ffmpegArguments(format Format, o Options) []string {
	// Players guess the colour space of an untagged video from its size, and shift the colours.
	// New versions of ffmpeg take the tags from the frames, and old ones from the options.
	filter := "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,format=yuv420p," +
		"setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
	tags := "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"
	if right, bottom := o.Width%2, o.Height%2; right+bottom > 0 { // yuv420p needs even sides
		filter = fmt.Sprintf("pad=iw+%d:ih+%d,fillborders=right=%[1]d:bottom=%[2]d:mode=smear,%s", right, bottom, filter)
	}
	codec := "-c:v libx264 -crf 17 -preset fast -movflags +faststart -f mp4"
	if format == WebM {
		codec = "-c:v libvpx-vp9 -crf 24 -b:v 0 -row-mt 1 -cpu-used 4 -f webm"
	}
	arguments := fmt.Sprintf("-f rawvideo -pix_fmt rgb0 -s %dx%d -framerate %s -i pipe:0 -vf %s %s %s",
		o.Width, o.Height, strconv.FormatFloat(o.FPS, 'f', -1, 64), filter, tags, codec)
	return strings.Fields(arguments)
}

func (f *ffmpeg) encode(picture *image.RGBA) error {
	if _, err := f.input.Write(picture.Pix); err != nil {
		return cmp.Or(f.finish(), errors.New("ffmpeg stopped before the last frame"))
	}
	return nil
}

func (f *ffmpeg) finish() error {
	f.input.Close()
	err := f.wait()
	lines := strings.Split(strings.TrimSpace(f.message.String()), "\n")
	message := strings.Join(lines[max(0, len(lines)-messageLines):], "\n  ")
	// Some versions of ffmpeg exit with 0 after failing to write the end of the file.
	if err == nil && strings.Contains(message, "Error ") {
		err = errors.New("the file is incomplete")
	}
	if info, _ := os.Stat(f.path); err == nil && info != nil && info.Mode().IsRegular() && info.Size() == 0 {
		err = errors.New("it wrote nothing")
	}
	switch {
	case err == nil:
		return nil
	case message == "":
		return fmt.Errorf("ffmpeg failed (%v)", err)
	}
	return fmt.Errorf("ffmpeg failed (%v):\n  %s", err, message)
}

func (f *ffmpeg) cancel() {
	_ = f.command.Process.Kill() // it may have ended already
	_ = f.finish()
}

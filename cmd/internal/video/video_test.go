package video

import (
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

var backdrop, orange, teal = color.RGBA{228, 230, 234, 255}, color.RGBA{240, 106, 16, 255}, color.RGBA{20, 150, 140, 255}

// square returns a square of some colour, x pixels along a plain backdrop.
func square(o Options, x int, paint color.RGBA) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, o.Width, o.Height))
	draw.Draw(picture, picture.Rect, image.NewUniform(backdrop), image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(x, 16, x+32, 48), image.NewUniform(paint), image.Point{}, draw.Src)
	return picture
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// film adds a moving square, which changes colour half way, and leaves the writer open.
func film(path string, o Options, frames int) (*Writer, error) {
	w, err := Create(path, o)
	for i := 0; i < frames && err == nil; i++ {
		err = w.Add(square(o, i, []color.RGBA{orange, teal}[2*i/frames]))
	}
	return w, err
}

func record(t *testing.T, name string, o Options, frames int) string {
	t.Helper()
	path := t.TempDir() + string(filepath.Separator) + name
	if err := must(film(path, o, frames)).Close(); err != nil {
		t.Fatal(err)
	}
	return path
}

func decode[T any](path string, decoder func(io.Reader) (T, error)) T {
	file := must(os.Open(path))
	defer file.Close()
	return must(decoder(file))
}

func filesIn(dir string) (names []string) {
	for _, entry := range must(os.ReadDir(dir)) {
		names = append(names, entry.Name())
	}
	return names
}

func TestGIFShowsEveryFrameExactlyAndAtTrueSpeed(t *testing.T) {
	o := Options{Width: 101, Height: 64, FPS: 30}
	decoded := decode(record(t, "a.GIF", o, 60), gif.DecodeAll)
	shown, hundredths := image.NewRGBA(image.Rect(0, 0, o.Width, o.Height)), 0
	for i, frame := range decoded.Image {
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
		if !slices.Equal(shown.Pix, square(o, i, []color.RGBA{orange, teal}[i/30]).Pix) {
			t.Fatalf("frame %d is wrong", i)
		}
		if i%30 != 0 && frame.Rect.Dx() > 33 {
			t.Errorf("frame %d stores %v, more than what changed", i, frame.Rect)
		}
		hundredths += decoded.Delay[i]
	}
	if len(decoded.Image) != 60 || hundredths != 200 {
		t.Errorf("%d frames last %d hundredths, want 60 and 200", len(decoded.Image), hundredths)
	}
}

func TestFastGIFDropsFramesToKeepItsSpeed(t *testing.T) {
	hundredths := 0
	for _, delay := range decode(record(t, "a.gif", Options{Width: 64, Height: 64, FPS: 120}, 120), gif.DecodeAll).Delay {
		if hundredths += delay; delay < shortestDelay {
			t.Fatalf("a delay is %d, which browsers would stretch", delay)
		}
	}
	if hundredths < 99 || hundredths > 100 {
		t.Errorf("a second lasts %d hundredths", hundredths)
	}
}

func TestPaletteFollowsAGradient(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 128, 128))
	for i := range 128 * 128 {
		picture.SetRGBA(i%128, i/128, color.RGBA{uint8(i % 128), uint8(i / 128), 90, 255})
	}
	p, indices := newPalette(picture), make([]uint8, 128*128)
	p.apply(picture, indices)
	for i, index := range indices {
		if miss := p.colors[index].Sub(colorOf(picture.Pix[4*i:])).Len(); miss > 16 {
			t.Fatalf("pixel %d is off by %g levels", i, miss)
		}
	}
}

func TestPaletteIsDroppedWhenMuchOfThePictureDrifts(t *testing.T) {
	picture, indices := image.NewRGBA(image.Rect(0, 0, 10, 10)), make([]uint8, 100)
	p := newPalette(picture)
	for _, c := range []struct {
		pixels int
		serves bool
	}{{0, true}, {2, true}, {50, false}} {
		for i := range c.pixels {
			picture.Pix[4*i] = 2 * roughDistance
		}
		if got := p.apply(picture, indices); got != c.serves {
			t.Errorf("with %d pixels a little off, the palette serves: %v", c.pixels, got)
		}
	}
}

func TestFramesAreNumberedAndKeepTransparency(t *testing.T) {
	dir := record(t, "new/folder/", Options{Width: 40, Height: 50, FPS: 10, FirstFrame: 99}, 2)
	if got := filesIn(dir); !slices.Equal(got, []string{"frame-000099.png", "frame-000100.png"}) {
		t.Errorf("the folder holds %v", got)
	}
	path := filepath.Join(dir, "still.png")
	if err := WritePNG(path, square(Options{Width: 40, Height: 50}, 0, color.RGBA{R: 128, A: 128})); err != nil {
		t.Fatal(err)
	}
	if got := decode(path, png.Decode).At(5, 20); got != (color.NRGBA{R: 255, A: 128}) {
		t.Errorf("half-clear red is %v", got)
	}
}

func TestVideosKeepTheirColorsAtOddSizes(t *testing.T) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("needs ffmpeg")
	}
	for _, name := range []string{"-a: b.mp4", "é.webm"} {
		path := "file:" + record(t, name, Options{Width: 81, Height: 65, FPS: 30000.0 / 1001}, 6)
		facts := string(must(exec.Command("ffprobe", "-v", "error", "-count_frames", "-show_streams", path).Output()))
		for _, want := range []string{
			"nb_read_frames=6\n", "pix_fmt=yuv420p\n", "\nwidth=82\n",
			"color_space=bt709\n", "color_primaries=bt709\n", "color_transfer=iec61966-2-1\n", "color_range=tv\n",
		} {
			if !strings.Contains(facts, want) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
		pixels := must(exec.Command("ffmpeg", "-v", "error", "-i", path, "-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "rgba", "-").Output())
		for at, want := range map[int]color.RGBA{32*82 + 16: orange, 66*82 - 1: backdrop} {
			if got := colorOf(pixels[4*at:]); got.Sub(colorOf([]uint8{want.R, want.G, want.B})).Len() > 6 {
				t.Errorf("%s shows %v as %v", name, want, got)
			}
		}
	}
}

func TestFFmpegIsFoundBesideTheProgram(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	beside := filepath.Join(filepath.Dir(must(os.Executable())), "ffmpeg")
	if runtime.GOOS == "windows" {
		beside += ".exe"
	}
	must(0, os.WriteFile(beside, nil, 0o755))
	defer os.Remove(beside)
	if got, err := FindFFmpeg(); got != beside {
		t.Errorf("found %q (%v), want %s", got, err, beside)
	}
}

func TestNoFailureSpoilsAnEarlierFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell")
	}
	for want, script := range map[string]string{
		"need ffmpeg":     "",
		"Unknown encoder": "echo Unknown encoder >&2; exit 1",
		"wrote nothing":   "/bin/cat >/dev/null",
		"signal":          "kill -9 $$",
		"No space left":   "/bin/cat >/dev/null; echo Error writing trailer: No space left >&2",
	} {
		programs, dir := t.TempDir(), t.TempDir()
		t.Setenv("PATH", programs)
		if script != "" {
			must(0, os.WriteFile(filepath.Join(programs, "ffmpeg"), []byte("#!/bin/sh\n"+script), 0o755))
		}
		path := filepath.Join(dir, "a.mp4")
		must(0, os.WriteFile(path, []byte("earlier"), 0o644))
		w, err := film(path, Options{Width: 200, Height: 200, FPS: 30}, 20)
		if err == nil {
			err = w.Close()
		} else if w != nil {
			w.Abort()
		}
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("the error is %v, want one with %q and the file", err, want)
		}
		if got := filesIn(dir); len(got) != 1 || string(must(os.ReadFile(path))) != "earlier" {
			t.Errorf("after %q the folder holds %v", want, got)
		}
	}
}

func TestACutShortFileDoesNotReplaceAWholeOne(t *testing.T) {
	path, o := filepath.Join(t.TempDir(), "a.gif"), Options{Width: 64, Height: 64, FPS: 10}
	for i, want := range []string{"a.gif", "a.partial.gif"} {
		if got := must(must(film(path, o, 3+i)).CloseEarly()); filepath.Base(got) != want {
			t.Errorf("it went to %s, want %s", got, want)
		}
	}
	if frames := len(decode(path, gif.DecodeAll).Image); frames != 3 || len(filesIn(filepath.Dir(path))) != 2 {
		t.Errorf("the first file has %d frames, among %v", frames, filesIn(filepath.Dir(path)))
	}
}

func TestBadOutputsAreExplained(t *testing.T) {
	dir, o := t.TempDir(), Options{Width: 64, Height: 64, FPS: 10}
	cases := map[string]string{"a.avi": ".mp4, .webm", "missing/a.gif": "no folder"}
	if _, err := os.Stat("/dev/full"); err == nil {
		must(0, os.Symlink("/dev/full", filepath.Join(dir, "full.gif")))
		cases["full.gif"] = "no space left"
	}
	for name, want := range cases {
		w, err := film(filepath.Join(dir, name), o, 1)
		if err == nil {
			err = w.Close()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: the error is %v, want %q", name, err, want)
		}
	}
}

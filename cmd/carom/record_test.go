package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/carom-sim/carom/cmd/internal/caromtest"
)

// In crossingScene a red ball crosses a flat background at 2 m/s, in steps longer than a frame. The
// picture is 2 m high, so at 160x90 a metre is 45 pixels.
const crossingScene = `
gravity: [0, 0, 0]
step: 1/7
duration: 1
bodies: [{name: a, radius: 0.3, color: "#c03020", marking: none, position: [-1, 0, 0], velocity: [2, 0, 0]}]
camera: {position: [0, 0, 1], target: [0, 0, 0], fov: 90, orthographic: true}
display: {background: "#2080c0", grid: false}
`

var crossingBackground = color.NRGBA{0x20, 0x80, 0xc0, 255}

// recordSmall records the scene a.yaml.
func recordSmall(t *testing.T, dir string, status int, flags string) caromtest.Result {
	t.Helper()
	return caromtest.Run(t, dir, status, strings.Fields("record a.yaml --size 160x90 "+flags)...)
}

func decodeFile[T any](t *testing.T, decode func(io.Reader) (T, error), path ...string) T {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func pixelAt(picture image.Image, x, y int) color.NRGBA {
	return color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
}

// redCenter returns the middle of the pixels that are more red than blue.
func redCenter(picture image.Image) (x, y float64) {
	count, size := 0.0, picture.Bounds().Size()
	for i := range size.X * size.Y {
		if c := pixelAt(picture, i%size.X, i/size.X); c.R > c.B {
			x, y, count = x+float64(i%size.X)+0.5, y+float64(i/size.X)+0.5, count+1
		}
	}
	return x / count, y / count
}

func outputOf(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), program, append([]string{"-v", "error"}, args...)...).Output()
	if err != nil {
		t.Fatalf("%s %v: %v", program, args, err)
	}
	return out
}

type videoStream struct {
	Frames int    `json:"nb_read_frames,string"`
	Pixels string `json:"pix_fmt"`
	Matrix string `json:"color_space"`
	Curve  string `json:"color_transfer"`
}

func probeVideo(t *testing.T, path string) videoStream {
	t.Helper()
	var found struct{ Streams []videoStream }
	if err := json.Unmarshal(outputOf(t, "ffprobe", "-count_frames", "-show_streams", "-of", "json", path), &found); err != nil || len(found.Streams) != 1 {
		t.Fatalf("%s holds %v: %v", path, found, err)
	}
	return found.Streams[0]
}

func TestRecordedFramesFallOnTheirTimes(t *testing.T) {
	dir := caromtest.Folder(t, "a.yaml", crossingScene)
	recordSmall(t, dir, 0, "-o frames/ --fps 10 --playback 0.5 --from 0.4 --duration 0.96")
	if files, _ := os.ReadDir(filepath.Join(dir, "frames")); len(files) != 10 {
		t.Fatalf("the frames are %v", files)
	}
	for k := 4; k < 14; k++ {
		x, y := redCenter(decodeFile(t, png.Decode, dir, "frames", fmt.Sprintf("frame-%06d.png", k)))
		if want := 80 + 45*(-1+2*0.5*float64(k)/10); !(math.Hypot(x-want, y-45) < 0.7) {
			t.Errorf("in frame %d the ball is at %.1f, %.1f, want %.1f, 45", k, x, y, want)
		}
	}
}

func TestRecordingInPartsGivesTheSameFrames(t *testing.T) {
	dir := caromtest.Folder(t, "a.yaml", `
playback: [{time: 0.2, value: 1}, {time: 0.5, value: 0.4}]
fills: [{name: b, count: 8, region: {position: [0, 0.3, 0], size: [0.3, 0.6, 0.3]}, body: {material: rubber}}]
obstacles: [{shape: plane}]
camera: {follow: b-0, turntable: 30}
display: {trails: true, plots: [energy], clock: true, color_by: speed, vectors: [forces]}`)
	recordSmall(t, dir, 0, "--fps 10 --samples 3 -o whole/ --duration 1")
	recordSmall(t, dir, 0, "--fps 10 --samples 3 -o part/ --from 0.7 --duration 0.3 --threads 1")
	for k := 7; k < 10; k++ {
		name := fmt.Sprintf("frame-%06d.png", k)
		if !bytes.Equal(decodeFile(t, io.ReadAll, dir, "whole", name), decodeFile(t, io.ReadAll, dir, "part", name)) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestRecordedVideosPlayInTheColorsOfAStill(t *testing.T) {
	dir := caromtest.Folder(t, "a.yaml", crossingScene)
	recordSmall(t, dir, 0, "-o a.png --samples 1")
	still := decodeFile(t, png.Decode, dir, "a.png")
	if got := pixelAt(still, 150, 5); got != crossingBackground {
		t.Errorf("the still's background is %v", got)
	}
	for _, name := range []string{"a.mp4", "a.webm"} {
		recordSmall(t, dir, 0, "--fps 12 -o "+name)
		path := filepath.Join(dir, name)
		if got, want := probeVideo(t, path), (videoStream{12, "yuv420p", "bt709", "iec61966-2-1"}); got != want {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
		first := outputOf(t, "ffmpeg", "-i", path, "-frames:v", "1", "-pix_fmt", "rgb24", "-f", "rawvideo", "-")
		got, c := first[3*(160*5+150):][:3], crossingBackground
		for i, want := range []uint8{c.R, c.G, c.B} {
			if math.Abs(float64(got[i])-float64(want)) > 4 {
				t.Errorf("the background of %s is %v, want %v", name, got, c)
			}
		}
	}
}

func TestRecordedGIFNeedsNoFFmpegAndKeepsItsSpeed(t *testing.T) {
	dir := caromtest.Folder(t, "a.yaml", crossingScene)
	caromtest.Binary(t)
	t.Setenv("PATH", t.TempDir())
	recordSmall(t, dir, 0, "-o a.gif")
	loop, hundredths := decodeFile(t, gif.DecodeAll, dir, "a.gif"), 0
	for _, delay := range loop.Delay {
		hundredths += delay
	}
	if changed := loop.Image[1].Rect.Size(); len(loop.Image) != 30 || hundredths != 100 || changed.X > 40 {
		t.Errorf("%d frames last %d hundredths of a second, and the second holds %v pixels", len(loop.Image), hundredths, changed)
	}
}

func TestRecordedStillMayBeTransparentAndPortrait(t *testing.T) {
	dir := caromtest.Folder(t, "a.yaml", crossingScene)
	caromtest.Run(t, dir, 0, strings.Fields("record a.yaml -o a.png --size 90x160 --from 0.5 --samples 4 --transparent")...)
	still := decodeFile(t, png.Decode, dir, "a.png")
	if ball, beside := pixelAt(still, 45, 80), pixelAt(still, 45, 50); still.Bounds().Dy() != 160 || ball.A != 255 || ball.R < 2*ball.B || beside.A != 0 {
		t.Errorf("in %v the ball is %v, on %v", still.Bounds(), ball, beside)
	}
}

func TestRecordRefusesBadFlags(t *testing.T) {
	dir := caromtest.Folder(t, "a.yaml", crossingScene, "scene.png", crossingScene)
	for args, want := range map[string]string{
		"a.yaml -o b.avi": ".mp4, .webm", "scene.png -o ./scene.png": "overwrite", "a.yaml -o b.mp4 --transparent": ".png",
		"a.yaml -o b.png --size 20000x10": "too large", "a.yaml -o b.png --size 9000x9000": "too large", "a.yaml -o b.png --size wide": "1280x720",
		"a.yaml -o b.gif --fps 0": "--fps", "a.yaml -o b.png --samples 0": "--samples", "a.yaml -o b.gif --shutter 2": "--shutter",
		"a.yaml -o b.gif --playback 0": "--playback", "a.yaml -o b.gif --duration 0.01": "no frames", "a.yaml -o b.gif --from 5": "add --duration",
	} {
		if got := caromtest.Run(t, dir, exitBadInput, strings.Fields("record "+args)...); !strings.Contains(got.Stderr, want) {
			t.Errorf("carom record %s prints %+v, want %q", args, got, want)
		}
	}
	if files, _ := os.ReadDir(dir); len(files) != 2 {
		t.Errorf("the folder now holds %v", files)
	}
}

func TestRecordFaultsSpoilNothing(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs Mesa")
	}
	dir := caromtest.Folder(t, "a.yaml", crossingScene, "a.mp4", "earlier", "a.gif", "earlier")
	dying := t.TempDir()
	if err := os.WriteFile(filepath.Join(dying, "ffmpeg"), []byte("#!/bin/sh\necho Unknown encoder >&2; exit 1\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	const record = " record a.yaml --size 160x90 -o "
	for script, want := range map[string]string{
		"carom" + record + "no/a.mp4":                           "there is no folder no",
		"carom" + record + "a.gif/":                             "not a folder",
		"PATH= " + caromtest.Binary(t) + record + "a.mp4":       "need ffmpeg",
		"PATH=" + dying + ":$PATH carom" + record + "a.mp4":     "Unknown encoder",
		"ulimit -f 1; carom" + record + "a.gif":                 "cannot write a.gif", // as a full disk does
		"ulimit -c 0 -f 1; carom" + record + "a.mp4":            "cannot write a.mp4",
		"MESA_GL_VERSION_OVERRIDE=3.3 carom" + record + "a.gif": "OpenGL 4.1",
	} {
		// Mesa's cache of shaders is a file too, and would be cut short.
		got := inBash(t, dir, "unset DISPLAY; export MESA_SHADER_CACHE_DISABLE=true; "+script+" || echo status $?")
		if !strings.Contains(got, want) || !strings.HasSuffix(got, "status 1\n") {
			t.Errorf("%s prints %q, want %q", script, got, want)
		}
	}
	files, _ := os.ReadDir(dir)
	if video, loop := decodeFile(t, io.ReadAll, dir, "a.mp4"), decodeFile(t, io.ReadAll, dir, "a.gif"); string(video)+string(loop) != "earlierearlier" || len(files) != 3 {
		t.Errorf("the earlier files hold %.20q and %.20q, among %v", video, loop, files)
	}
}

func TestInterruptedRecordingPlays(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no signals")
	}
	dir := caromtest.Folder(t, "a.yaml", crossingScene, "a.mp4", "earlier")
	interruptOnceWriting(t, dir, ".mp4", "record a.yaml --size 160x90 -o a.mp4 --duration 1e6")
	if earlier := decodeFile(t, io.ReadAll, dir, "a.mp4"); string(earlier) != "earlier" || probeVideo(t, filepath.Join(dir, "a.partial.mp4")).Frames == 0 {
		t.Errorf("the earlier video holds %.20q, or the new one has no frames", earlier)
	}
}

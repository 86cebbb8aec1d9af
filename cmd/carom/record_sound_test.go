package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/carom-sim/carom/cmd/internal/caromtest"
)

const ringingScene = `
duration: 1
obstacles: [{shape: plane}]
bodies: [{material: steel, position: [0, 0.2, 0], velocity: [0.5, 0, 0]}]
`

func TestRecordedPartsOfASoundJoinExactly(t *testing.T) {
	dir := caromtest.Folder(t, "a.yaml", ringingScene)
	samples := func(flags string) []byte {
		command := caromtest.Command(t, dir, strings.Fields("record a.yaml -o a.wav "+flags)...)
		command.Env = append(command.Env, "PATH=", "__EGL_VENDOR_LIBRARY_DIRS="+dir) // no ffmpeg, and no OpenGL
		if said, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, said)
		}
		data, _ := os.ReadFile(filepath.Join(dir, "a.wav"))
		const header = 44
		return data[header:]
	}
	whole := samples("")
	if len(whole) != 4*48000 || bytes.Count(whole, []byte{0}) > len(whole)/2 || !bytes.Equal(whole, append(samples("--duration 0.37"), samples("--from 0.37")...)) {
		t.Errorf("the parts do not make the whole, which has %d bytes", len(whole))
	}
}

func TestAVideoHasSoundOnlyIfAsked(t *testing.T) {
	if _, err := exec.LookPath("ffprobe"); err != nil {
		t.Skip("needs ffmpeg")
	}
	dir := caromtest.Folder(t, "a.yaml", ringingScene)
	for flags, want := range map[string]bool{"": false, "--set sound=true": true, "--set sound=true --sound=false": false} {
		recordSmall(t, dir, 0, "-o a.mp4 --duration 0.1 --quality low "+flags)
		streams, err := exec.Command("ffprobe", "-v", "error", "-show_streams", filepath.Join(dir, "a.mp4")).Output()
		if err != nil || bytes.Contains(streams, []byte("codec_type=audio")) != want {
			t.Errorf("with %q: %v\n%s", flags, err, streams)
		}
	}
	for flags, want := range map[string]string{"-o a.gif --sound": "needs an .mp4", "-o a.wav --duration 1e6": "over the limit", "-o a.wav --from 2": "no sound"} {
		if said := recordSmall(t, dir, exitBadInput, flags).Stderr; !strings.Contains(said, want) {
			t.Errorf("%s says %q", flags, said)
		}
	}
}

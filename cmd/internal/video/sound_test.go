package video

import (
	"encoding/binary"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

func TestSoundKeepsItsTimeAndTheLengthOfThePictures(t *testing.T) {
	if _, err := FindFFmpeg(); err != nil {
		t.Skip(err)
	}
	const rate, beep = 48000, 12000
	sound := make([][2]float64, rate) // twice as long as the pictures
	for i := range 480 {
		sound[beep+i][0] = 0.5 * math.Cos(float64(i)/8)
	}
	for name, length := range map[string]int{"a.wav": rate, "-a: b.mp4": rate / 2, "é.webm": rate / 2} {
		dir := t.TempDir()
		path := filepath.Join(dir, name)
		w := must(Create(path, Options{Width: 16, Height: 16, FPS: 10, SoundRate: rate}))
		must(0, w.AddSound(sound))
		for i := 0; i < 5 && length < rate; i++ {
			must(0, w.Add(image.NewRGBA(image.Rect(0, 0, 16, 16))))
		}
		must(0, w.Close())

		raw := must(exec.Command(must(FindFFmpeg()), "-v", "error", "-i", "file:"+path, "-f", "f32le", "-").Output())
		heard := make([][2]float32, len(raw)/8)
		must(binary.Decode(raw, binary.LittleEndian, heard))
		onset := slices.IndexFunc(heard, func(f [2]float32) bool { return f[0] > 0.25 })
		if len(heard) < length || len(heard) > length+1024 || onset < beep-4 || onset > beep+4 || math.Abs(float64(heard[beep+50][1])) > 0.05 {
			t.Errorf("%s has %d frames, and the beep at %d", name, len(heard), onset)
		}
		if files := must(os.ReadDir(dir)); len(files) != 1 {
			t.Errorf("%s leaves %v", name, files)
		}
	}
}

//go:build linux

package window_test

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/carom-sim/carom/cmd/internal/caromtest"
)

// screen is an X server of the test's own, and a folder to work in.
type screen struct {
	t        *testing.T
	dir      string
	env      []string
	window   string
	program  *exec.Cmd
	messages bytes.Buffer
}

func newScreen(t *testing.T, files ...string) *screen {
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("needs %s, which make test installs", tool)
		}
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1024x640x24")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		server.Process.Signal(os.Interrupt)
		server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal("Xvfb did not start:", err)
	}
	// The oldest OpenGL that carom promises to work with.
	env := []string{"DISPLAY=:" + strings.TrimSpace(number), "XDG_CONFIG_HOME=" + t.TempDir(), "MESA_GL_VERSION_OVERRIDE=4.1"}
	return &screen{t: t, dir: caromtest.Folder(t, files...), env: env}
}

// setLayout gives the keyboard a layout, such as "fr" or "us(colemak)".
func (s *screen) setLayout(layout string) {
	command := exec.Command("setxkbmap", layout) // which comes with Xvfb
	command.Env = append(os.Environ(), s.env...)
	if out, err := command.CombinedOutput(); err != nil {
		s.t.Fatalf("setxkbmap: %v: %s", err, out)
	}
}

func (s *screen) command(args ...string) *exec.Cmd {
	command := caromtest.Command(s.t, s.dir, args...)
	command.Env = append(command.Env, s.env...)
	return command
}

// open starts carom, and waits for its window.
func (s *screen) open(args ...string) {
	s.messages.Reset()
	program := s.command(args...)
	s.program, program.Stderr = program, &s.messages
	if err := program.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() {
		if program.Wait(); s.t.Failed() {
			s.t.Log(&s.messages)
		}
	})
	caromtest.Eventually(s.t, "the window", func() bool {
		found, _ := s.try("search", "--onlyvisible", "--name", "carom")
		s.window = strings.TrimSpace(found)
		return s.window != ""
	})
	s.do("windowmove", s.window, 0, 0, "mousemove", 5, 5, "windowfocus", "--sync", s.window)
}

func (s *screen) try(words ...any) (string, error) {
	command := exec.CommandContext(s.t.Context(), "xdotool", strings.Fields(fmt.Sprintln(words...))...)
	command.Env = append(os.Environ(), s.env...)
	out, err := command.Output()
	return string(out), err
}

func (s *screen) do(words ...any) string {
	s.t.Helper()
	out, err := s.try(words...)
	if err != nil {
		s.t.Fatalf("xdotool %v: %v", words, err)
	}
	return out
}

func (s *screen) drag(button, fromX, fromY, toX, toY int) {
	s.do("mousemove", fromX, fromY, "mousedown", button, "mousemove", (fromX+toX)/2, (fromY+toY)/2, "mousemove", toX, toY, "mouseup", button)
}

// awaitTitle waits until the title does, or does not, have some text.
func (s *screen) awaitTitle(part string, present bool) {
	s.t.Helper()
	caromtest.Eventually(s.t, fmt.Sprintf("%q in the title to be %v", part, present), func() bool {
		return strings.Contains(s.do("getwindowname", s.window), part) == present
	})
}

// take waits for a file, and returns what was in it after removing it.
func (s *screen) take(name string) (data []byte) {
	s.t.Helper()
	path := filepath.Join(s.dir, name)
	caromtest.Eventually(s.t, name, func() bool {
		data, _ = os.ReadFile(path)
		return data != nil
	})
	os.Remove(path)
	return data
}

// ball takes a screenshot, and returns the box round what is red in it.
func (s *screen) ball() image.Rectangle {
	s.t.Helper()
	s.do("key", "F12")
	picture, err := png.Decode(bytes.NewReader(s.take("scene.png")))
	if err != nil {
		s.t.Fatal(err)
	}
	return redPart(picture)
}

func redPart(picture image.Image) (box image.Rectangle) {
	for y := range picture.Bounds().Max.Y {
		for x := range picture.Bounds().Max.X {
			if r, g, b, _ := picture.At(x, y).RGBA(); r > 2*max(g, b)+0x1000 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func (s *screen) quit() {
	s.t.Helper()
	s.do("key", "ctrl+q")
	if err := s.program.Wait(); err != nil {
		s.t.Fatal(err)
	}
}

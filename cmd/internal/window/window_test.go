//go:build linux

package window_test

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/carom-sim/carom/cmd/internal/caromtest"
	"github.com/carom-sim/carom/cmd/internal/panels"
	"github.com/carom-sim/carom/scenes"
)

func TestMain(m *testing.M) { caromtest.Main(m) }

// drifting shows two metres from top to bottom, so at 320×200 a metre is 100 pixels.
const drifting = `# A ball drifts right
gravity: [0, 0, 0]
bodies:
  - {name: a, radius: 0.2, color: "#ff0000", material: ideal, velocity: [0.5, 0, 0]}
camera: {position: [0, 0, 1], target: [0, 0, 0], fov: 90, orthographic: true}
display: {background: "#000000", grid: false}
`

func (s *screen) openDrifting() { s.open("scene.yaml", "--paused", "--bare", "--size", "320x200") }

func isAt(box image.Rectangle, x, y int) bool {
	middle := box.Min.Add(box.Max).Div(2)
	return math.Hypot(float64(middle.X-x), float64(middle.Y-y)) <= 3
}

func (s *screen) expectBall(what string, x, y int) {
	s.t.Helper()
	if box := s.ball(); !isAt(box, x, y) {
		s.t.Fatalf("%s: the ball is at %v, want its middle at (%d,%d)", what, box, x, y)
	}
}

func (s *screen) savedScene(name string) *scenes.Scene {
	scene, err := scenes.Load(filepath.Join(s.dir, name))
	if err != nil {
		s.t.Fatal(err)
	}
	return scene
}

func TestWindowWithNoDisplayPointsToRecord(t *testing.T) {
	if message := caromtest.Run(t, t.TempDir(), 1).Stderr; !strings.Contains(message, "carom record") {
		t.Errorf("got %q", message)
	}
}

func TestWindowWithAnOldDriverSaysWhatItNeeds(t *testing.T) {
	command := newScreen(t).command()
	command.Env = append(command.Env, "MESA_GL_VERSION_OVERRIDE=3.3", "LIBGL_ALWAYS_SOFTWARE=1")
	message, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() != 1 || !bytes.Contains(message, []byte("OpenGL 4.1")) || bytes.Count(message, []byte("\n")) != 1 {
		t.Errorf("%v: %s", command.ProcessState, message)
	}
}

func TestWindowMovesSavesAndReloads(t *testing.T) {
	s := newScreen(t, "scene.yaml", drifting)
	s.openDrifting()
	s.expectBall("at first", 160, 100)
	s.drag(1, 160, 100, 110, 60)
	s.awaitTitle("*", true)
	s.do("key", "ctrl+s")
	s.awaitTitle("*", false)
	if at := s.savedScene("scene.yaml").Bodies[0].Position; at != [3]float64{-0.5, 0.4, 0} {
		t.Errorf("saved at %v", at)
	}
	s.drag(3, 20, 150, 60, 170)
	s.expectBall("after a pan", 150, 80)

	for _, text := range []string{"bodies: [", "title: Mended\n" + drifting} {
		if err := os.WriteFile(filepath.Join(s.dir, "scene.yaml"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		s.awaitTitle("mistakes", text == "bodies: [")
	}
	s.awaitTitle("Mended", true)
	s.expectBall("reloaded, with the camera left alone", 200, 120)
	s.quit()
}

func TestWindowTakesEitherCtrlToMoveATiedBodyFreely(t *testing.T) {
	s := newScreen(t, "scene.yaml", drifting+"links: [{a: a, anchor_b: [0, 0.9, 0]}]\n")
	s.openDrifting()
	s.expectBall("at first", 160, 100)
	for i, ctrl := range []string{"37", "105"} { // X's codes for the left one and the right
		s.do("keydown", ctrl)
		s.drag(1, 160, 100+30*i, 160, 130+30*i)
		s.awaitTitle("*", true)
		s.do("key", "s")
		s.awaitTitle("*", false) // so the drag was handled with the key still down
		s.do("keyup", ctrl)
		s.expectBall("dragged past the rod's length with key "+ctrl, 160, 130+30*i)
	}
	s.quit()
}

func TestWindowKeysGoByWhatIsPrintedOnThem(t *testing.T) {
	// X's codes for keys, by their place on a US keyboard.
	const shift, w, e, r, o, s, d, g, h, m, comma, period, angle = "50+", "25", "26", "27", "32", "39", "40", "42", "43", "58", "59", "60", "94"
	for layout, keys := range map[string]struct{ on, back, tenOn, restart, flyRight string }{
		"fr":          {shift + comma, m, shift + angle, r, d},
		"us(colemak)": {period, comma, shift + period, s, g},
		"us(dvorak)":  {e, w, shift + e, o, h},
		"ru":          {period, comma, shift + period, r, d},
	} {
		t.Run(layout, func(t *testing.T) {
			// The ball moves 8 pixels in each step.
			s := newScreen(t, "scene.yaml", "step: 0.16\n"+drifting)
			s.setLayout(layout)
			s.openDrifting()
			s.do("key", keys.on, keys.on, keys.tenOn, keys.back)
			caromtest.Eventually(t, "11 steps", func() bool { return isAt(s.ball(), 160+8*11, 100) })
			s.do("key", keys.restart)
			s.expectBall("after a restart", 160, 100)
			s.do("keydown", keys.flyRight)
			caromtest.Eventually(t, "the camera to fly", func() bool { return s.ball().Max.X < 170 })
		})
	}
}

func TestWindowRecordsOnSimulatedTime(t *testing.T) {
	s := newScreen(t, "scene.yaml", drifting)
	s.env = append(s.env, "PATH=") // with no ffmpeg to be found, F9 makes a GIF
	s.openDrifting()
	s.do("key", "F9")
	caromtest.Eventually(t, "the ball to move", func() bool { return s.ball().Min.X > 155 })
	s.do("key", "F9")
	video, err := gif.DecodeAll(bytes.NewReader(s.take("scene.gif")))
	if err != nil {
		t.Fatal(err)
	}
	// At 360 pixels to two metres and 25 frames a second, the ball moves 3.6 pixels in each frame.
	shown := image.NewRGBA(video.Image[0].Bounds())
	for k, frame := range video.Image[:7] {
		draw.Draw(shown, frame.Bounds(), frame, frame.Bounds().Min, draw.Over)
		if left, want := redPart(shown).Min.X, 252+3.6*float64(k); math.Abs(float64(left)-want) > 1.7 {
			t.Errorf("frame %d has the ball at x = %d, want %.1f", k, left, want)
		}
	}
	s.do("key", "space", "r")
	s.expectBall("after a restart", 160, 100)
	s.quit()
}

func TestWindowOffersBackWhatACrashWouldLose(t *testing.T) {
	if !panels.Included {
		t.Skip("this build has no panels")
	}
	s := newScreen(t, "scene.yaml", drifting)
	s.openDrifting()
	s.drag(1, 160, 100, 210, 100)
	s.awaitTitle("*", true)
	s.program.Process.Kill()
	s.program.Wait()

	s.open("scene.yaml", "--size", "480x320")
	s.do("key", "Return")
	s.awaitTitle("*", true)
	s.do("key", "ctrl+s")
	s.awaitTitle("*", false)
	if at := s.savedScene("scene.yaml").Bodies[0].Position; at != [3]float64{0.5, 0, 0} {
		t.Errorf("recovered at %v", at)
	}
	s.quit()
}

func TestWindowPanelsEditPlotAndSaveByMouse(t *testing.T) {
	if !panels.Included {
		t.Skip("this build has no panels")
	}
	s := newScreen(t, "scene.yaml", strings.Replace(drifting, "name: a,", `name: "100%s ##a", mass: 2,`, 1))
	s.open("scene.yaml", "--paused", "--size", "1000x600")
	click := func(x, y int) { s.do("mousemove", x, y, "click", 1) }
	click(358, 290) // the ball
	click(900, 254) // its mass
	s.do("type", "8kg")
	s.do("key", "Return")
	s.awaitTitle("*", true)
	click(262, 22) // Save
	s.awaitTitle("*", false)
	if mass := s.savedScene("scene.yaml").Bodies[0].Mass; mass != 8 {
		t.Errorf("saved a mass of %g", mass)
	}
	click(720, 22)  // Plots
	click(543, 299) // CSV
	if table := string(s.take("scene-energy.csv")); !strings.Contains(table, "total (J)") || !strings.Contains(table, "\n0,1,1,0,") {
		t.Errorf("the plot of energy was saved as %q", table)
	}
	s.quit()
}

func TestWindowRecordsAnImpactsSoundAtItsTime(t *testing.T) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("needs ffmpeg")
	}
	// The ball meets the wall at 0.11 s, which at half speed is between two frames and within a step.
	s := newScreen(t, "scene.yaml", drifting+"playback: 0.5\nstep: 0.04\nobstacles: [{shape: plane, position: [0.255, 0, 0], normal: [-1, 0, 0], hidden: true}]\n")
	s.openDrifting()
	s.do("key", "m", "F9")
	caromtest.Eventually(t, "the ball to come back", func() bool { return s.ball().Min.X < 138 })
	s.do("key", "F9")
	decode := exec.Command("ffmpeg", "-v", "error", "-i", "-", "-ac", "1", "-f", "s8", "-")
	decode.Stdin = bytes.NewReader(s.take("scene.mp4"))
	samples, err := decode.Output()
	onset := slices.IndexFunc(samples, func(b byte) bool { return int8(b) > 8 })
	if seconds := float64(onset) / 48000; err != nil || math.Abs(seconds-0.22) > 0.002 {
		t.Errorf("it sounds at %.4f s (%v)", seconds, err)
	}
	s.quit()
	if s.messages.Len() > 0 && !strings.HasPrefix(s.messages.String(), "Saved") {
		t.Errorf("it says %q", &s.messages)
	}
}

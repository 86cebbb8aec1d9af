package scenes

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func TestNotesAreReadAndWritten(t *testing.T) {
	s := must(parseText(`
params: {octave: 3}
bodies:
  - note: [A4, F#5, Gb5, "B♭3", c4, Cb4, rest, 432, 1.2 kHz, 220 * 2^(7/12), A$octave, {for: {n: [E2, 100]}, item: $n}]
`))
	want := []float64{440, 739.989, 739.989, 233.082, 261.626, 246.942, 0, 432, 1200, 329.628, 220, 82.407, 100}
	if got := s.Bodies[0].Note; !slices.EqualFunc(got, want, func(n Note, hertz float64) bool { return math.Abs(n.Hertz-hertz) < 1e-3 }) {
		t.Errorf("got %v", got)
	}
	in := must(s.Build())
	text := written(must(in.Capture(in.World)))
	if again := must(parseText(text)); !strings.Contains(text, "F#5") || !slices.Equal(again.Bodies[0].Note, s.Bodies[0].Note) {
		t.Errorf("it is saved as\n%s", text)
	}
}

func TestAThingSoundsLikeItsBase(t *testing.T) {
	for material, want := range map[string]Finish{
		"glass": Glass, "{base: steel, look: plastic}": Metal, "{look: rubber}": Rubber, "painted": Wood, "felt": Felt,
	} {
		in := must(buildText("materials: {painted: {base: wood, look: plastic}, felt: {look: matte}}\nbodies: [{material: " + material + "}]"))
		if got, _ := TagOf(bodiesOf(in)[0].Tag).Sound(); got != want {
			t.Errorf("%s sounds like %s", material, got)
		}
	}
}

func TestMistakesInNotesAndTracks(t *testing.T) {
	const track = "obstacles:\n  - {shape: track, "
	for text, want := range map[string]string{
		"bodies: [{note: H4}]":       `1:17: "H4" is not a note`,
		"bodies: [{note: [A4, C]}]":  `1:22: "C" is not a note`,
		"bodies: [{note: C4 E4 G4}]": "a melody is a list",
		"bodies: [{note: 5}]":        "note must be",
		"bodies: [{note: 440 m}]":    "note: ",
		"fills: [{count: 1, region: {}, body: {note: {min: 100, max: 200}}}]": "note cannot be {min, max}",

		track + "width: 1, path: [[0, 0, 0]]}":                                       "path needs two or more points",
		track + "width: 1, path: [[0, 0, 0], [1, 0, 0], [1, 0, 0]]}":                 "2:59: path[2] repeats the point before it",
		track + "section: pipe, radius: 1, path: [[0, 0, 0], [1, 0, 0], [1, 1, 0]]}": "tighter than the track's section",
		track + "section: pipe, width: 1, radius: 1, path: [[0, 0, 0], [1, 0, 0]]}":  "width goes with strip, not with pipe",
		track + "section: rails, radius: 1, path: [[0, 0, 0], [1, 0, 0]]}":           "needs gauge",
		track + "width: 1, bank: 20, path: [[0, 0, 0], [1, 0, 0]]}":                  "for degrees write 20 deg",

		"obstacles: [{shape: lathe, smooth: true, profile: [[1, 0], [0.01, 0.1], [0.01, 1], [1, 1.1]]}]": "crosses the axis",
		"bodies: [{name: a}]\ncamera: {leader: b}":                                                       `"b"`,
	} {
		if _, err := buildText(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v, want %q", text, err, want)
		}
	}
}

func TestTracksAndSmoothSurfacesAreCaptured(t *testing.T) {
	in := must(must(Load("testdata/later/tracks.yaml")).Build())
	captured := must(in.Capture(in.World))
	if got, want := written(&Scene{Obstacles: captured.Obstacles}), written(&Scene{Obstacles: in.Scene.Obstacles}); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

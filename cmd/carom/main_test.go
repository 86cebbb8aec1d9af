package main

import (
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/carom-sim/carom/cmd/internal/caromtest"
)

func TestMain(m *testing.M) { caromtest.Main(m) }

// printedJSON runs carom with --json, and decodes what it prints.
func printedJSON[T any](t *testing.T, dir string, args ...string) (result T) {
	t.Helper()
	if err := json.Unmarshal([]byte(caromtest.Run(t, dir, 0, append(args, "--json")...).Stdout), &result); err != nil {
		t.Fatal(err)
	}
	return result
}

func TestHelpAndVersion(t *testing.T) {
	for args, want := range map[string]string{"--help": "Commands:", "-h": "carom scenes welcome > mine.yaml", "help run": "--every=S",
		"aim --help": "carom aim --speed 20", "--version": "carom ", "version": "carom "} {
		if got := caromtest.Run(t, "", 0, strings.Fields(args)...).Stdout; !strings.Contains(got, want) {
			t.Errorf("carom %s prints\n%s\nwant %q", args, got, want)
		}
	}
}

func TestBadInputNamesItsCause(t *testing.T) {
	dir := caromtest.Folder(t, "a.yaml", "bodies:\n  - raduis: 1\n    mass: 0\n", "b.yaml", "fills: [{file: b.csv}]", "b.csv", "x,y\n1,2\n")
	for args, want := range map[string]string{
		"check a.yaml": "a.yaml:2:5: \"raduis\" is not a key of a body; did you mean \"radius\"?\na.yaml:3:11: mass must be above 0, not 0\n",
		"run":          "a scene is needed", "run welcom": `"welcome"`, "run welcome --durtion 1": "--duration", "chek b.yaml": `"check"`, "shema": `"schema"`,
		"run welcome --duration -1": "at least 0", "run welcome --duration 2kg": "a mass", "run welcome --threads -2": "--threads",
		"run welcome --every 1": "add --out", "run welcome -o a.csv --every 0": "above 0", "run welcome -o a.mp4": "carom record",
		"run welcome -o a.csv --every 1e-12": "longer --every", "run welcome --save a.csv": ".yaml", "run welcome --set step=0": "--set step=0: step must",
		"run b.yaml --save ./b.yaml": "overwrite", "run b.yaml -o b.csv": "overwrite", "run b.yaml -o c.csv --impacts c.csv": "two outputs",
		"scenes welcom": `"welcome"`, "aim --speed 20": "either", "aim --speed 20 --range 41": "40.77", "aim --speed 20 --height 21": "20.39",
		"aim --speed 0 --range 0": "above 0", "completion csh": "bash", "run welcome --impacts --json": "name of a file",
	} {
		if got := caromtest.Run(t, dir, exitBadInput, strings.Fields(args)...); !strings.Contains(got.Stderr, want) || got.Stdout != "" {
			t.Errorf("carom %s prints %+v, want %q", args, got, want)
		}
	}
	if files, _ := os.ReadDir(dir); len(files) != 3 {
		t.Errorf("the folder now holds %v", files)
	}
}

func TestCheckMeasuresMeshesAsPlaced(t *testing.T) {
	dir := caromtest.Folder(t, "m.obj", "v 0 0 0\nv 100 0 0\nv 0 100 0\nf 1 2 3\n", "a.yaml", `bodies: [{}, {position: [0.01, 0, 0]}]
obstacles: [{shape: mesh, file: m.obj, scale: 1 cm, position: [5, 0, 0], orientation: {axis: [0, 0, 1], degrees: 90}}]`)
	got := printedJSON[checkResult](t, "", "check", filepath.Join(dir, "a.yaml"))
	if m := got.Meshes[0]; got.Bodies != 2 || got.Obstacles != 1 || len(got.Warnings) != 1 || m.File != "m.obj" || m.Triangles != 1 ||
		math.Abs(m.Area-0.5)+math.Abs(m.Low[0]-4)+math.Abs(m.High[1]-1) > 1e-12 {
		t.Errorf("%+v", got)
	}
}

// A ball launched as aim says lands at the range asked for.
func TestAimHits(t *testing.T) {
	got := printedJSON[shots](t, "", "aim", "--speed", "72km/h", "--range", "30")
	dir := caromtest.Folder(t, "a.yaml", "bodies: [{name: a}]")
	for i, velocity := range got.Velocity {
		v, _ := json.Marshal(velocity)
		duration, _ := json.Marshal(got.FlightTime[i])
		end := printedJSON[runReport](t, dir, "run", "a.yaml", "--set", "bodies.a.velocity="+string(v), "--duration", string(duration)).Bodies[0].Position
		if math.Hypot(end[0]-30, end[1]) > 1e-9 || math.Abs(velocity.Len()-20) > 1e-12 || math.Abs(got.Degrees[0]+got.Degrees[1]-90) > 1e-12 {
			t.Errorf("at %v° it lands at %v", got.Degrees[i], end)
		}
	}
	if got := printedJSON[shots](t, "", "aim", "--speed", "20", "--height", "8"); len(got.Degrees) != 1 || math.Abs(got.Apex[0]-8) > 1e-12 {
		t.Errorf("%+v", got)
	}
}

func TestBuiltInSourceIsTheSameScene(t *testing.T) {
	first := printedJSON[[]struct{ Name, Title string }](t, "", "scenes")[0]
	dir := caromtest.Folder(t, "mine.yaml", caromtest.Run(t, "", 0, "scenes", first.Name).Stdout)
	if caromtest.Run(t, dir, 0, "run", "mine.yaml", "--duration", "0.1") != caromtest.Run(t, dir, 0, "run", first.Name, "--duration", "0.1") ||
		!strings.Contains(caromtest.Run(t, "", 0, "scenes").Stdout, first.Title) {
		t.Errorf("%+v runs differently from its source, or is not listed", first)
	}
}

// inBash runs a script in which carom is on the path.
func inBash(t *testing.T, dir, script string) string {
	t.Helper()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip(err)
	}
	command := exec.CommandContext(t.Context(), "bash", "-ec", script)
	command.Dir, command.Env = dir, append(caromtest.Environment(t), "PATH="+filepath.Dir(caromtest.Binary(t))+string(os.PathListSeparator)+os.Getenv("PATH"))
	out, err := command.CombinedOutput()
	if err != nil {
		t.Errorf("%v from\n%s\n%s", err, script, out)
	}
	return string(out)
}

func TestBashCompletion(t *testing.T) {
	got := inBash(t, caromtest.Folder(t, "well done.yaml", ""), `eval "$(carom completion bash)"
ask() { COMP_WORDS=(carom "$@"); COMP_CWORD=$#; _carom; echo "${COMPREPLY[*]}"; }
ask chec; ask run --dur; ask run wel; ask run --out wel; ask --pau; ask completion z`)
	if want := "check\n--duration\nwelcome well done.yaml\n\n--paused\nzsh\n"; got != want {
		t.Errorf("%q, want %q", got, want)
	}
}

func TestEchoOfASignalIsNoSecondOne(t *testing.T) {
	for quiet, unread := range map[time.Duration]int{time.Hour: 0, 0: 1} {
		signals := make(chan os.Signal, 2)
		signals <- os.Interrupt
		signals <- os.Interrupt
		close(signals)
		if awaitAnother(signals, quiet); len(signals) != unread {
			t.Errorf("with a quiet time of %v, %d signals are left", quiet, len(signals))
		}
	}
}

func TestProgressLine(t *testing.T) {
	if got := progressLine("running", 0.25, 30*time.Second); got != "running ██████░░░░░░░░░░░░░░░░░░  25%  1m30s left" {
		t.Error(got)
	}
	if got := progressLine("running", math.NaN(), time.Second); !strings.HasSuffix(got, "░   0%") {
		t.Error(got)
	}
}

package main

import (
	"bytes"
	"encoding/csv"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/carom-sim/carom/cmd/internal/caromtest"
	"github.com/go-gl/mathgl/mgl64"
)

type runReport struct {
	Time           float64
	Impacts        int
	Initial, Final struct{ Energy float64 }
	Links, Springs []struct{ Tension float64 }
	Zones          []struct{ Entered int }
	Bodies         []struct {
		Name               string
		Position, Velocity mgl64.Vec3
	}
}

// dropScene has a ball that falls 1 m, through a zone half way, and two that hang still.
const dropScene = `bodies:
  - {name: =ball, mass: 2, material: ideal, position: [0, 1.05, 0], velocity: [1, 0, 0]}
  - {name: bob, mass: 3, position: [0, 1, 5]}
  - {name: weight, mass: 1, position: [0, 1, 7]}
obstacles: [{name: floor, shape: plane}]
links: [{a: bob, anchor_b: [0, 2, 5]}]
springs: [{a: weight, anchor_b: [0, 2, 7], length: 0.9, stiffness: 98.1}]
zones: [{name: low, region: {size: [9, 1.1, 1]}}]`

func readTable(t *testing.T, dir, name string) [][]string {
	t.Helper()
	data, _ := os.ReadFile(filepath.Join(dir, name))
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("%s: %v in %q", name, err, data)
	}
	return rows
}

func cellIsNear(cell string, want float64) bool {
	got, err := strconv.ParseFloat(cell, 64)
	return err == nil && math.Abs(got-want) < 1e-9
}

func TestReportAndLogs(t *testing.T) {
	dir := caromtest.Folder(t, "a.yaml", dropScene)
	got := printedJSON[runReport](t, dir, "run", "a.yaml", "--duration", "2/3", "--impacts", "i.csv", "--crossings", "c.csv")
	if got.Time != 2.0/3 || got.Impacts != 1 || math.Abs(got.Final.Energy-got.Initial.Energy) > 1e-9 || got.Zones[0].Entered != 1 ||
		math.Abs(got.Links[0].Tension-3*9.81)+math.Abs(got.Springs[0].Tension-9.81) > 1e-6 {
		t.Errorf("%+v", got)
	}
	speed := math.Sqrt(2 * 9.81)
	if row := readTable(t, dir, "i.csv")[1]; !cellIsNear(row[0], speed/9.81) || row[1] != "'=ball" || row[2] != "floor" || !cellIsNear(row[3], speed) || !cellIsNear(row[4], 4*speed) {
		t.Errorf("the impact is %v", row)
	}
	if row := readTable(t, dir, "c.csv")[1]; !cellIsNear(row[0], math.Sqrt(1/9.81)) || strings.Join(row[1:], " ") != "low '=ball 2" {
		t.Errorf("the crossing is %v", row)
	}
	if summary := caromtest.Run(t, dir, 0, "run", "a.yaml", "--duration", "0.5").Stdout; !strings.Contains(summary, "3 bodies after 0.5 s, 120 steps, 1 impact\n") || !strings.Contains(summary, "29.43") {
		t.Error(summary)
	}
}

func TestSamplesFallOnTheirTimesAndChangeNothing(t *testing.T) {
	dir := caromtest.Folder(t, "a.yaml", dropScene)
	run := []string{"run", "a.yaml", "--duration", "0.7", "--json"}
	if caromtest.Run(t, dir, 0, append(run, "-o", "a.csv", "-o", "a.glb", "--every", "7ms", "--threads", "3")...) != caromtest.Run(t, dir, 0, run...) {
		t.Error("sampling changed the run")
	}
	rows := readTable(t, dir, "a.csv")
	if row := rows[1+3*43]; len(rows) != 1+3*101 || row[0] != "0.301" || !cellIsNear(row[2], 0.301) || !cellIsNear(row[3], 1.05-9.81*0.301*0.301/2) {
		t.Errorf("%d rows, with %v", len(rows), row)
	}
}

func TestSamplesFollowThePlaybackAsItChanges(t *testing.T) {
	// The first 0.01 s plays for a second, and the next 0.5 s for half of one.
	dir := caromtest.Folder(t, "a.yaml", "bodies: [{}]\nplayback: [{time: 0.01, value: 0.01}, {time: 0.0100000001, value: 1}]")
	caromtest.Run(t, dir, 0, "run", "a.yaml", "--duration", "0.511", "-o", "a.csv")
	rows := readTable(t, dir, "a.csv")[1:]
	if len(rows) != 91 || !cellIsNear(rows[30][0], 0.005) || !cellIsNear(rows[90][0], 0.51) {
		t.Errorf("%d samples, up to %v", len(rows), rows[len(rows)-1])
	}
}

func TestOutputsReadBack(t *testing.T) {
	dir := caromtest.Folder(t, "a.yaml", dropScene, "fill.yaml", "fills: [{file: a.csv}]")
	want := printedJSON[runReport](t, dir, "run", "a.yaml", "--duration", "0.5", "-o", "a.csv", "-o", "a.xyz", "--save", "b.yaml").Bodies
	caromtest.Run(t, dir, 0, "run", "b.yaml", "--duration", "0", "--save", "b.json")
	for _, args := range []string{"b.yaml", "b.json", "fill.yaml", "fill.yaml --set fills.0.file=a.xyz"} {
		got := printedJSON[runReport](t, dir, strings.Fields("run --duration 0 "+args)...).Bodies
		for i := range want {
			if len(got) != len(want) || got[i].Name != want[i].Name || got[i].Position != want[i].Position || got[i].Velocity.Sub(want[i].Velocity).Len() > 1e-14 {
				t.Fatalf("%s gives %+v, want %+v", args, got, want)
			}
		}
	}
}

func expectUnspoiled(t *testing.T, dir string, files int) {
	t.Helper()
	entries, _ := os.ReadDir(dir)
	if data, _ := os.ReadFile(filepath.Join(dir, "a.csv")); string(data) != "earlier" || len(entries) != files {
		t.Errorf("a.csv holds %.20q, among %v", data, entries)
	}
}

func TestFailuresSpoilNothing(t *testing.T) {
	dir := caromtest.Folder(t, "a.csv", "earlier", "a.yaml", dropScene)
	for args, want := range map[string]string{
		"--set integrator=euler --set springs.0.stiffness=1e12 --set obstacles=[] --json": "weight",
		"--save no/b.yaml": "there is no folder no",
	} {
		if got := caromtest.Run(t, dir, exitFailed, strings.Fields("run a.yaml -o a.csv "+args)...); !strings.Contains(got.Stderr, want) || got.Stdout != "" {
			t.Errorf("%s prints %+v, want %q", args, got, want)
		}
	}
	// A limit on the size of files fails a write as a full disk does.
	if got := inBash(t, dir, "ulimit -f 8; carom run a.yaml -o a.csv || echo status $?"); !strings.HasPrefix(got, "carom: cannot write a.csv: ") || !strings.HasSuffix(got, "status 1\n") {
		t.Error(got)
	}
	expectUnspoiled(t, dir, 2)
}

func TestLogToRedirectedOutputKeepsWhatWasThere(t *testing.T) {
	got := inBash(t, caromtest.Folder(t, "a.yaml", dropScene, "log", "earlier\n"), "carom run a.yaml --duration 0 --impacts /dev/stdout >> log; cat log")
	if !strings.HasPrefix(got, "earlier\ntime,a,b,speed,impulse\na.yaml: 3 bodies") {
		t.Error(got)
	}
}

func TestClosedPipe(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("no pipes as on Unix")
	}
	defer writer.Close()
	reader.Close()
	for _, arg := range []string{"schema", "--help"} {
		var said bytes.Buffer
		command := caromtest.Command(t, "", arg)
		command.Stdout, command.Stderr = writer, &said
		if err := command.Run(); command.ProcessState.ExitCode() != exitFailed || !strings.Contains(said.String(), "pipe was closed") {
			t.Errorf("%s: %v: %s", arg, err, &said)
		}
	}
}

func TestInterruptKeepsTheRunSoFar(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no signals")
	}
	dir := caromtest.Folder(t, "a.csv", "earlier", "a.yaml", dropScene)
	interruptOnceWriting(t, dir, ".csv", "run a.yaml --duration 1e6 -o a.csv")
	expectUnspoiled(t, dir, 3)
	if rows := readTable(t, dir, "a.partial.csv"); (len(rows)-1)%3 != 0 {
		t.Errorf("%d rows are not whole samples", len(rows))
	}
}

func TestTheNextRunClearsUpAfterAKill(t *testing.T) {
	dir := caromtest.Folder(t, "a.csv", "earlier", "a.yaml", dropScene)
	killed := startWriting(t, dir, ".csv", "run a.yaml --duration 1e6 -o a.csv")
	killed.Process.Kill()
	killed.Wait()
	expectUnspoiled(t, dir, 3)
	caromtest.Run(t, dir, 0, "run", "a.yaml", "--duration", "0", "-o", "b.xyz")
	expectUnspoiled(t, dir, 3)
}

func TestAnOutputThatCannotTakeItsNameCostsNoOther(t *testing.T) {
	dir := caromtest.Folder(t, "a.yaml", dropScene)
	// The run waits to open the pipe, and so cannot end before a folder has taken the first name.
	got := inBash(t, dir, `mkfifo pipe.csv; carom run a.yaml --duration 0 -o a.csv -o pipe.csv -o b.csv &
		until ls .carom-* >/dev/null 2>&1; do sleep 0.01; done; mkdir a.csv; cat pipe.csv >/dev/null; wait $! || echo status $?`)
	if !strings.HasSuffix(got, "the new file is a.new.csv\nstatus 1\n") || len(readTable(t, dir, "a.new.csv")) != 4 || len(readTable(t, dir, "b.csv")) != 4 {
		t.Error(got)
	}
}

// startWriting starts a command, and waits until its temporary file has something in it.
func startWriting(t *testing.T, dir, extension, line string) *exec.Cmd {
	t.Helper()
	command := caromtest.Command(t, dir, strings.Fields(line)...)
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	caromtest.Eventually(t, "some output", func() bool {
		temporary, _ := filepath.Glob(filepath.Join(dir, ".*"+extension))
		info, err := os.Stat(strings.Join(temporary, ""))
		return err == nil && info.Size() > 0
	})
	return command
}

// interruptOnceWriting presses Ctrl+C on a command once it has begun to write.
func interruptOnceWriting(t *testing.T, dir, extension, line string) {
	t.Helper()
	command := startWriting(t, dir, extension, line)
	command.Process.Signal(os.Interrupt)
	if err := command.Wait(); command.ProcessState.ExitCode() != exitInterrupted {
		t.Error(err)
	}
}

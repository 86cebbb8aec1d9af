// Package caromtest runs the real carom binary in tests, as a user would.
//
// A package that uses it needs
//
//	func TestMain(m *testing.M) { caromtest.Main(m) }
package caromtest

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

var scratch string

// Main runs a package's tests, and then removes the binary.
func Main(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "caromtest"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

var build = sync.OnceValues(func() (string, error) {
	if scratch == "" {
		return "", errors.New("call caromtest.Main from TestMain")
	}
	path := filepath.Join(scratch, "carom")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "github.com/carom-sim/carom/cmd/carom").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building carom: %v\n%s", err, out)
	}
	return path, nil
})

// Binary returns the path of carom, which is built once for all of a package's tests.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Command returns a command that runs carom in dir with no display and settings of its own. It is
// killed when the test ends.
func Command(t testing.TB, dir string, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(t.Context(), Binary(t), args...)
	command.Dir, command.Env = dir, Environment(t)
	return command
}

// Environment returns this process's, with no display, a sound device that plays nothing, and an empty folder for settings.
func Environment(t testing.TB) []string {
	return append(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "DISPLAY=") || strings.HasPrefix(variable, "WAYLAND_DISPLAY=")
	}), "XDG_CONFIG_HOME="+t.TempDir(), "CAROM_AUDIO=null")
}

// Result is what a run printed.
type Result struct{ Stdout, Stderr string }

// Run runs carom in dir, and fails the test unless it exits with status.
func Run(t testing.TB, dir string, status int, args ...string) Result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	command := Command(t, dir, args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil || command.ProcessState.ExitCode() != status {
		t.Fatalf("carom %s: %v, want status %d\n%s", strings.Join(args, " "), err, status, &stderr)
	}
	return Result{stdout.String(), stderr.String()}
}

// Folder returns a new folder with files in it, given as name, content, name, content.
func Folder(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for file := range slices.Chunk(files, 2) {
		if err := os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// Eventually waits for something to become true, for as long as a loaded machine might need.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

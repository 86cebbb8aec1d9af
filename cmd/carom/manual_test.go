package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/carom-sim/carom/cmd/internal/caromtest"
)

// The manual's examples are run as a reader would, a page's blocks in order in one empty folder:
//
//	yaml, json  a scene, which must run with no warning
//	csv, obj    a file that a scene reads
//	sh          commands, which must succeed; long ones are cut short, as in standIns
//	console     commands after "$ ", whose runs are not cut short, and what each must print; … skips some
//
// A block that starts with "# NAME" is saved under that name. Other kinds of block are not run.

const repository = "../.."

// standIns are shell functions that keep the manual's commands quick, and off the rest of the machine.
const standIns = `
set -o pipefail
carom() {
	case $1 in
	check | scenes | aim | schema | completion | help | version | -h | --help | --version) command carom "$@" ;;
	run) command carom "$@" ${SHORT:+--duration 0.05} ;;
	record) command carom "$@" --size 64x36 --samples 1 --quality low --fps 20 --from 0 --duration 0.1 ;;
	*) said=$(command carom "$@" 2>&1) || [[ $said == *"no display"* ]] || { echo "$said"; return 1; } ;;
	esac
}
make() {
	for word; do
		[[ $word == *=* ]] || grep -q "^$word:" "$MAKEFILE" || { echo "make has no target $word"; return 1; }
	done
}
parallel() {
	local words=()
	while [[ $1 != ::: ]]; do words+=("$1"); shift; done
	"${words[@]//\{\}/$2}"
}
for other in go git cd sudo apt apt-get brew ffmpeg python python3 pip blender ovito; do eval "$other() { :; }"; done
`

// manualPages returns the text of each page, by its path from the top of the repository.
func manualPages(t *testing.T) map[string]string {
	t.Helper()
	pages := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		paths, _ := filepath.Glob(filepath.Join(repository, pattern))
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			pages[strings.TrimPrefix(filepath.ToSlash(path), repository+"/")] = strings.ReplaceAll(string(text), "\r", "")
		}
	}
	if pages["docs/tutorial.md"] == "" {
		t.Fatalf("the manual is not among %v", slices.Collect(maps.Keys(pages)))
	}
	return pages
}

var (
	fencedBlock = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```")
	savedAs     = regexp.MustCompile(`^# ([\w-]+\.\w+)\n`)
)

func TestManualExamplesRun(t *testing.T) {
	for path, text := range manualPages(t) {
		t.Run(path, func(t *testing.T) {
			dir := t.TempDir()
			for _, block := range fencedBlock.FindAllStringSubmatch(text, -1) {
				runExample(t, dir, block[1], block[2])
			}
		})
	}
}

func TestManualInTheHelpRuns(t *testing.T) {
	dir := t.TempDir()
	for _, command := range slices.Sorted(maps.Keys(examples)) {
		for line := range strings.Lines(examples[command]) {
			if line, _, _ = strings.Cut(strings.TrimSpace(line), "   "); strings.HasPrefix(line, "carom") && !strings.Contains(line, "|") {
				runExample(t, dir, "sh", line)
			}
		}
	}
}

func runExample(t *testing.T, dir, kind, text string) {
	t.Helper()
	name := "example." + kind
	if match := savedAs.FindStringSubmatch(text); match != nil {
		name = match[1]
	}
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	switch kind {
	case "yaml", "json":
		if said := caromtest.Run(t, dir, 0, "run", name, "--duration", "0.2").Stderr; said != "" {
			t.Errorf("%s from\n%s", said, text)
		}
	case "sh", "bash":
		withStandIns(t, dir, "SHORT=yes\n"+text)
	case "console":
		for _, entry := range strings.Split("\n"+strings.ReplaceAll(text, "\\\n", ""), "\n$ ")[1:] {
			command, shown, _ := strings.Cut(entry, "\n")
			if strings.TrimSpace(shown) != "" {
				command = "set +e\n" + command + "\ntrue" // what it prints may be an error
			}
			printed := withStandIns(t, dir, command)
			for _, piece := range regexp.MustCompile(`\n|…|\.\.\.`).Split(shown, -1) {
				if !strings.Contains(singleSpaced(printed), singleSpaced(piece)) {
					t.Errorf("%s\ndoes not print %q, but\n%s", command, piece, printed)
				}
			}
		}
	}
}

func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }

func withStandIns(t *testing.T, dir, script string) string {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("elsewhere, a window would open")
	}
	makefile, _ := filepath.Abs(filepath.Join(repository, "Makefile"))
	if err := os.WriteFile(filepath.Join(dir, ".stand-ins"), fmt.Appendf(nil, "MAKEFILE=%q%s", makefile, standIns), 0o644); err != nil {
		t.Fatal(err)
	}
	return inBash(t, dir, "source .stand-ins\n"+script)
}

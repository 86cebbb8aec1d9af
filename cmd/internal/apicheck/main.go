// Apicheck keeps the listing of what rigid, scenes and render export, all of which is promised for
// good. Its test compares the listing with the code, and "make api" runs it to rewrite the listing.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/carom-sim/carom/cmd/internal/safefile"
	"golang.org/x/tools/go/packages"
)

// Paths are from this package's folder.
const listingPath = "api.txt"

var promised = []string{"../../../render", "../../../rigid", "../../../scenes"}

const heading = `# The exported API. Lines may be added, with "make api", but never changed or removed.`

func main() {
	log.SetFlags(0)
	if err := rewrite(); err != nil {
		log.Fatal("apicheck: ", err)
	}
}

func rewrite() error {
	listed, err := readListing()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	current, err := exported()
	if err != nil {
		return err
	}
	removed := without(listed, current)
	for _, line := range removed {
		fmt.Println("this breaks programs that use:", line)
	}
	fmt.Printf("%s: %d lines added, %d removed\n", listingPath, len(without(current, listed)), len(removed))
	return safefile.WriteBytes(listingPath, []byte(heading+"\n"+strings.Join(current, "\n")+"\n"))
}

func readListing() (lines []string, err error) {
	text, err := os.ReadFile(listingPath)
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines, err
}

// exported describes the promised packages as they are now.
func exported() (lines []string, err error) {
	// Part of render exists only with cgo.
	config := &packages.Config{Mode: packages.NeedName | packages.NeedTypes, Env: append(os.Environ(), "CGO_ENABLED=1")}
	loaded, err := packages.Load(config, promised...)
	if err != nil {
		return nil, err
	}
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			return nil, pkg.Errors[0]
		}
		lines = append(lines, describe(pkg.Types)...)
	}
	slices.Sort(lines)
	return lines, nil
}

// without returns the lines that are not among others.
func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

package main

import (
	"debug/elf"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/carom-sim/carom/cmd/internal/caromtest"
)

func TestManualNamesEveryLibraryThatTheBinaryNeeds(t *testing.T) {
	binary, err := elf.Open(caromtest.Binary(t))
	if err != nil {
		t.Fatal(err)
	}
	defer binary.Close()
	libraries, _ := binary.ImportedLibraries()
	row := regexp.MustCompile("(?m)^\\| Run \\| `(.*?)`").FindStringSubmatch(manualPages(t)["docs/install.md"])
	if row == nil || len(libraries) == 0 {
		t.Fatalf("the manual has the row %q, and the binary needs %v", row, libraries)
	}
	everywhere := regexp.MustCompile(`^(ld-.*|lib(c|m|dl|rt|pthread|resolv|gcc_s))$`)
	packages := strings.Fields(strings.ReplaceAll(row[1], "-", ""))
	for _, library := range libraries {
		// Debian names a package after its library: libXi.so.6 is in libxi6.
		name, version, _ := strings.Cut(strings.ToLower(library), ".so.")
		if !everywhere.MatchString(name) && !slices.Contains(packages, name+version) {
			t.Errorf("docs/install.md does not say that running needs %s", library)
		}
	}
}

package rigid_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheLibraryManualsCodeComesFromExamples(t *testing.T) {
	singleSpaced := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	var examples string
	for _, path := range must(filepath.Glob("../*/example_test.go")) {
		examples += singleSpaced(string(must(os.ReadFile(path))))
	}
	blocks := regexp.MustCompile("(?s)```go(.*?)```").FindAllStringSubmatch(string(must(os.ReadFile("../docs/library.md"))), -1)
	if len(blocks) == 0 {
		t.Error("the page has no code")
	}
	for _, block := range blocks {
		if !strings.Contains(examples, singleSpaced(block[1])) {
			t.Errorf("no example has this code:%s", block[1])
		}
	}
}

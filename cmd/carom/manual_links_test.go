package main

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// anchors returns the names by which a page's headings can be linked to.
func anchors(page string) (names []string) {
	dropped := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}

func TestManualLinksResolve(t *testing.T) {
	pages := manualPages(t)
	link := regexp.MustCompile(`(?:\]\(|(?:src|href)=")([^)" :]+)[)" ]`) // with no colon, so not to the web
	for from, text := range pages {
		for _, match := range link.FindAllStringSubmatch(fencedBlock.ReplaceAllString(text, ""), -1) {
			file, anchor, _ := strings.Cut(match[1], "#")
			to := from
			if file != "" {
				to = path.Join(path.Dir(from), file)
			}
			if _, err := os.Stat(filepath.Join(repository, to)); err != nil {
				t.Errorf("%s links to %s, which is not there", from, match[1])
			} else if page, isPage := pages[to]; isPage && anchor != "" && !slices.Contains(anchors(page), anchor) {
				t.Errorf("%s links to %s, but the headings are %v", from, match[1], anchors(page))
			}
		}
	}
}

// The manual names every flag, and the commands in its sentences use no flag that is not there.
func TestManualAndFlagsAgree(t *testing.T) {
	var manual string
	for _, text := range manualPages(t) {
		manual += text
	}
	flags := []string{"--help", "--version"}
	for _, command := range kong.Must(&cli{}, kong.Vars{"version": ""}).Model.Children {
		for _, flag := range command.Flags {
			if flags = append(flags, "--"+flag.Name); !strings.Contains(manual, "--"+flag.Name) {
				t.Errorf("the manual lacks carom %s --%s", command.Name, flag.Name)
			}
		}
	}
	for _, code := range regexp.MustCompile("`(carom |--)[^`\n]*`").FindAllString(manual, -1) {
		for _, flag := range regexp.MustCompile(`--[a-z-]+`).FindAllString(code, -1) {
			if !slices.Contains(flags, flag) {
				t.Errorf("the manual says %s, but there is no %s", code, flag)
			}
		}
	}
}

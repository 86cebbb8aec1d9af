//go:build cgo

package gpu

import (
	"fmt"
	"go/build/constraint"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/carom-sim/carom/render/internal/nearby"
	"github.com/carom-sim/carom/shaders"
)

// A stage is one stage of a variant. Its code is what is left when the conditionals are settled.
type stage struct {
	variant
	name, code string
}

// everyStage returns each different stage that any choice of macros makes of any pass. It works
// from the files, so that no new pass or macro can be missed.
var everyStage = sync.OnceValue(func() (stages []stage) {
	files, _ := filepath.Glob("../../../shaders/*.glsl")
	for _, file := range files {
		pass := strings.TrimSuffix(filepath.Base(file), ".glsl")
		source, _ := shaders.Source(pass)
		lines, tested := parseConditionals(source)
		seen := map[string]bool{}
		for features := Features(0); ; features = (features - tested) & tested { // each subset in turn
			for _, name := range []string{"VERTEX", "FRAGMENT"} {
				if code := settle(lines, variant{pass, features}.defines(name)); !seen[code] {
					seen[code] = true
					stages = append(stages, stage{variant{pass, features}, name, code})
				}
			}
			if features == tested {
				break
			}
		}
	}
	return stages
})

// A line is a directive, or a run of lines that are none.
type line struct {
	text, directive, macro string
	condition              constraint.Expr
}

var (
	directive = regexp.MustCompile(`(?m)^#(if|ifdef|ifndef|elif|else|endif|define|undef)\b *(\w*).*\n`)
	defined   = regexp.MustCompile(`defined\((\w+)\)`)
)

// parseConditionals also returns the features that the source tests.
func parseConditionals(source string) (lines []line, tested Features) {
	between := directive.Split(source, -1)
	for i, match := range directive.FindAllStringSubmatch(source, -1) {
		l := line{text: match[0], directive: match[1], macro: match[2]}
		condition, _, _ := strings.Cut(l.text[1+len(l.directive):], "//")
		switch l.directive {
		case "ifndef":
			condition = "!" + condition
			fallthrough
		case "if", "ifdef", "elif": // without "defined", these read as Go's build constraints do
			l.condition, _ = constraint.Parse("//go:build " + strings.TrimSpace(defined.ReplaceAllString(condition, "$1")))
			l.condition.Eval(func(macro string) bool {
				if bit := slices.Index(macros, macro); bit >= 0 {
					tested |= 1 << bit
				}
				return false
			})
		}
		lines = append(lines, line{text: between[i]}, l)
	}
	return append(lines, line{text: between[len(between)-1]}), tested
}

func settle(lines []line, defines []string) string {
	type branch struct{ active, settled bool }
	var code strings.Builder
	open := []branch{{active: true}}
	isDefined := func(macro string) bool { return slices.Contains(defines, macro) }
	for _, l := range lines {
		top := &open[len(open)-1]
		switch l.directive {
		case "if", "ifdef", "ifndef":
			active := top.active && l.condition.Eval(isDefined)
			open = append(open, branch{active, active || !top.active})
		case "elif", "else":
			top.active = !top.settled && (l.condition == nil || l.condition.Eval(isDefined))
			top.settled = top.settled || top.active
		case "endif":
			open = open[:len(open)-1]
		default:
			if !top.active {
				continue
			}
			code.WriteString(l.text)
			if l.directive == "define" {
				defines = append(defines, l.macro)
			} else if l.directive == "undef" {
				defines = slices.DeleteFunc(defines, func(macro string) bool { return macro == l.macro })
			}
		}
	}
	return code.String()
}

// Drivers forgive different things, so each variant goes through Khronos's reference compiler.
func TestEveryVariantIsValidGLSL(t *testing.T) {
	if _, err := exec.LookPath("glslangValidator"); err != nil {
		t.Skip("needs glslangValidator")
	}
	stages, files := everyStage(), map[string]stage{}
	t.Chdir(t.TempDir())
	for i, s := range stages {
		name := fmt.Sprintf("%s-%d.%s", s.pass, i, strings.ToLower(s.name[:4]))
		source, err := shaders.Source(s.pass, s.defines(s.name)...)
		if err == nil {
			err = os.WriteFile(name, []byte(source), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
		files[name] = s
	}
	if len(files) < 1000 {
		t.Fatalf("only %d stages were found", len(files))
	}
	for some := range slices.Chunk(slices.Sorted(maps.Keys(files)), 500) {
		if exec.Command("glslangValidator", some...).Run() == nil {
			continue
		}
		for _, name := range some {
			if out, err := exec.Command("glslangValidator", name).CombinedOutput(); err != nil {
				t.Fatalf("with %v: %s", files[name].defines(files[name].name), out)
			}
		}
		t.Fatal("glslangValidator fails on many files, yet on none alone")
	}
	t.Log(len(files), "stages")
}

func TestOnlyNeighborsNeedMoreVaryingsThanEveryDriverHas(t *testing.T) {
	const guaranteed = 16
	declaration := regexp.MustCompile(`(?m)^(?:\w+ )?VARYING \w+ ([^;]+);`)
	lengths := map[string]int{"": 1, "NEIGHBOR_COUNT]": nearby.Count, "NEIGHBOR_COUNT / 4]": nearby.Count / 4}
	most := map[bool]int{}
	for _, s := range everyStage() {
		if s.name != "VERTEX" {
			continue
		}
		vectors := 1 // the position
		for _, names := range declaration.FindAllStringSubmatch(s.code, -1) {
			for name := range strings.SplitSeq(names[1], ",") {
				_, length, _ := strings.Cut(name, "[")
				if lengths[length] == 0 {
					t.Fatalf("the length of %s is unknown", name)
				}
				vectors += lengths[length]
			}
		}
		withNeighbors := s.features&WithNeighbors != 0
		most[withNeighbors] = max(most[withNeighbors], vectors)
	}
	if most[false] > guaranteed || most[true] != NeighborVaryings {
		t.Errorf("a pass needs %d vectors, and %d with neighbours; want at most %d, and %d", most[false], most[true], guaranteed, NeighborVaryings)
	}
}

// Package shaders holds the GLSL that package render draws with. It is there for render alone,
// and its names may change.
//
// A pass is one file, with its two stages under VERTEX and FRAGMENT. Features are chosen with
// #define, not with branches, because a software renderer runs both sides of every branch.
package shaders

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed *.glsl include/*.glsl
var files embed.FS

// Source returns a pass as GLSL 4.10, with its includes written out and the given macros defined.
func Source(pass string, defines ...string) (string, error) {
	var out strings.Builder
	out.WriteString("#version 410 core\n")
	for _, name := range defines {
		fmt.Fprintf(&out, "#define %s\n", name)
	}
	err := expand(&out, pass+".glsl")
	return out.String(), err
}

func expand(out *strings.Builder, name string) error {
	text, err := files.ReadFile(name)
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(text)) {
		if included, ok := strings.CutPrefix(line, "#include "); !ok {
			out.WriteString(line)
		} else if err := expand(out, "include/"+strings.Trim(included, "\"\r\n")); err != nil {
			return err
		}
	}
	return nil
}

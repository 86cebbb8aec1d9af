package rendertest

import (
	"os"
	"testing"
)

// Mesa is held to the oldest version that is supported, which is all that macOS has.
func TestMain(m *testing.M) {
	os.Setenv("MESA_GL_VERSION_OVERRIDE", "4.1")
	os.Setenv("MESA_GLSL_VERSION_OVERRIDE", "410")
	os.Setenv("disable_glsl_line_continuations", "true") // which came with GLSL 4.20
	m.Run()
}

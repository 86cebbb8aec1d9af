//go:build cgo

package render_test

import (
	"image/color"
	"image/png"
	"log"
	"os"
	"runtime"

	"github.com/carom-sim/carom/render"
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A steel ball on felt is drawn in a hidden window's context, and written to standard output as a PNG.
func Example() {
	runtime.LockOSThread()
	check(glfw.Init())
	defer glfw.Terminate()
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	window, err := glfw.CreateWindow(16, 16, "", nil, nil)
	check(err)
	window.MakeContextCurrent()
	check(gl.Init())

	renderer, err := render.New()
	check(err)
	defer renderer.Close()
	steel := render.Look{Color: color.NRGBA{R: 200, G: 205, B: 210}, Finish: render.Metal}
	felt := render.Look{Color: color.NRGBA{R: 30, G: 110, B: 70}, Finish: render.Felt}
	frame := render.Frame{
		Camera:  render.Camera{Position: mgl64.Vec3{0, 0.2, 0.4}, Target: mgl64.Vec3{0, 0.05, 0}},
		Spheres: []render.Sphere{{Center: mgl64.Vec3{0, 0.05, 0}, Radius: 0.05, Look: steel}},
		Planes:  []render.Plane{{Normal: mgl64.Vec3{0, 1, 0}, Look: felt}},
	}
	check(renderer.Draw(&frame, render.Options{Width: 640, Height: 360, Samples: 16}))
	check(png.Encode(os.Stdout, renderer.Read(nil)))
}

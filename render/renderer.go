//go:build cgo

package render

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/carom-sim/carom/render/internal/canvas"
	"github.com/carom-sim/carom/render/internal/gpu"
	"github.com/go-gl/gl/v4.1-core/gl"
)

// Renderer draws frames. All its methods need the OpenGL context in which it was made to be
// current on the calling thread. They change that context's state.
type Renderer struct {
	programs     gpu.Programs
	view, studio gpu.Buffer
	screen       gpu.Screen
	limits       gpu.Limits
	software     bool

	spheres spherePass
	solids  solidPass
	strokes strokePass
	shadows shadowPass
	contact contactPass

	canvas canvas.Canvas
	flat   gpu.Batch[canvas.Shape]
	glyphs gpu.Texture

	rough, sample, sum, encoded gpu.Target
	finished                    *gpu.Target // holds the last picture
}

// New returns a renderer for the current context, whose functions must already be loaded by
// gl.Init of github.com/go-gl/gl/v4.1-core/gl.
func New() (*Renderer, error) {
	var major, minor int32
	gl.GetIntegerv(gl.MAJOR_VERSION, &major)
	gl.GetIntegerv(gl.MINOR_VERSION, &minor)
	if major*10+minor < 41 {
		return nil, fmt.Errorf("drawing needs OpenGL 4.1, and the driver offers %d.%d; update the graphics driver", major, minor)
	}
	r := &Renderer{limits: gpu.AskLimits()}
	_, r.software = r.Device()
	return r, nil
}

// Close frees what the renderer holds on the GPU.
func (r *Renderer) Close() {
	for _, object := range []interface{ Delete() }{
		&r.programs, &r.view, &r.studio, &r.screen, &r.spheres, &r.solids, &r.strokes, &r.shadows,
		&r.contact, &r.flat, &r.glyphs, &r.rough, &r.sample, &r.sum, &r.encoded,
	} {
		object.Delete()
	}
	r.finished = nil
}

// Device names the GPU or driver, and reports whether it draws in software.
func (r *Renderer) Device() (name string, software bool) {
	name = gl.GoStr(gl.GetString(gl.RENDERER))
	for _, word := range []string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"} {
		software = software || strings.Contains(strings.ToLower(name), word)
	}
	return name, software
}

// Draw makes a picture of a frame, for Present or Read. It does not keep f.
func (r *Renderer) Draw(f *Frame, o Options) error {
	for index := range max(o.Samples, 1) {
		if err := r.DrawSample(f, o, index); err != nil {
			return err
		}
	}
	return nil
}

// DrawSample is one part of Draw: call it with index 0 to o.Samples−1 in turn. Frames that differ
// blur into each other. The overlay, arrows, marks and labels come from the last.
func (r *Renderer) DrawSample(f *Frame, o Options, index int) error {
	o.Samples = max(o.Samples, 1)
	if err := r.check(f, o, index); err != nil {
		return err
	}
	s := newShot(f, o, index)
	resetState()
	r.spheres.load(&s, r.limits)
	r.strokes.reset()
	r.solids.load(&s, &r.strokes)
	r.strokes.load(&s)
	shadows := r.drawShadows(&s)
	r.drawScene(&s, shadows, r.drawContactShade(&s))
	r.accumulate(&s, index)
	if index == o.Samples-1 {
		r.drawFlat(&s)
	}
	gl.ActiveTexture(gl.TEXTURE0)
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	return r.failure(o)
}

func (r *Renderer) check(f *Frame, o Options, index int) error {
	distance := f.Camera.Distance()
	switch {
	case min(o.Width, o.Height) < 1 || max(o.Width, o.Height) > r.limits.Side:
		return fmt.Errorf("cannot draw %d×%d: this driver takes sides from 1 to %d pixels", o.Width, o.Height, r.limits.Side)
	case index < 0 || index >= o.Samples:
		return fmt.Errorf("there is no sample %d among %d", index, o.Samples)
	case !(distance > 0) || math.IsInf(distance, 0):
		return errors.New("the camera's position and target must be two different, finite points")
	}
	return nil
}

func (r *Renderer) failure(o Options) error {
	switch code := gl.GetError(); {
	case r.programs.Err != nil:
		return r.programs.Err
	case code == gl.OUT_OF_MEMORY || code == gl.INVALID_FRAMEBUFFER_OPERATION:
		return fmt.Errorf("the graphics driver has too little memory for %d×%d; try a smaller size", o.Width, o.Height)
	case code != gl.NO_ERROR:
		return fmt.Errorf("the graphics driver reported OpenGL error %#x", code)
	}
	return nil
}

// Present stretches the last picture over an area of the window's framebuffer, which it leaves
// bound. The area is in pixels from the bottom left, as OpenGL has it.
func (r *Renderer) Present(area image.Rectangle) {
	if r.finished != nil {
		gl.Disable(gl.SCISSOR_TEST)
		r.finished.CopyTo(nil, area)
	}
}

// Read returns the last picture, or nil if there is none. It reuses into, unless that is nil or
// of another size.
func (r *Renderer) Read(into *image.RGBA) *image.RGBA {
	if r.finished == nil {
		return nil
	}
	size := r.finished.Size()
	stride := 4 * size.X
	if into == nil || into.Rect.Size() != size || into.Stride != stride {
		into = image.NewRGBA(image.Rectangle{Max: size})
	}
	r.finished.Resume()
	gl.ReadPixels(0, 0, int32(size.X), int32(size.Y), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(into.Pix))
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	spare := make([]byte, stride)
	for y := range size.Y / 2 { // OpenGL's rows run upwards
		top, bottom := into.Pix[y*stride:][:stride], into.Pix[(size.Y-1-y)*stride:][:stride]
		copy(spare, top)
		copy(top, bottom)
		copy(bottom, spare)
	}
	return into
}

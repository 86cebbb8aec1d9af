//go:build cgo

package render

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/carom-sim/carom/render/internal/canvas"
	"github.com/carom-sim/carom/render/internal/gpu"
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// mostMultisampled is the largest picture, in pixels, that is worth four samples' memory: 4K.
const mostMultisampled = 4096 * 2160

// Renderer draws frames. All its methods need the OpenGL context in which it was made to be
// current on the calling thread. They change that context's state.
type Renderer struct {
	programs     gpu.Programs
	view, studio gpu.Buffer
	screen       gpu.Screen
	noise        gpu.Texture
	largest      int32 // side of a picture

	spheres spherePass
	solids  solidPass
	strokes strokePass
	shadows shadowPass

	canvas canvas.Canvas
	flat   gpu.Batch[canvas.Shape]
	glyphs gpu.Texture

	multisampled, sample, sum, encoded gpu.Target
	finished                           *gpu.Target // holds the last picture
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
	r := new(Renderer)
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &r.largest)
	const side = 256 // as in grain.glsl
	noise := make([]byte, 4*side*side)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // never fails
	r.noise.LoadTile(gpu.Noise, side, noise)
	return r, nil
}

// Close frees what the renderer holds on the GPU.
func (r *Renderer) Close() {
	for _, object := range []interface{ Delete() }{
		&r.programs, &r.view, &r.studio, &r.screen, &r.noise, &r.spheres, &r.solids, &r.strokes, &r.shadows,
		&r.flat, &r.glyphs, &r.multisampled, &r.sample, &r.sum, &r.encoded,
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
	r.noise.Bind(gpu.Noise)
	r.spheres.load(&s)
	r.strokes.reset()
	r.solids.load(&s, &r.strokes)
	r.strokes.load(&s)
	shadows := r.drawShadows(&s)
	r.drawScene(&s, shadows)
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
	case min(o.Width, o.Height) < 1 || max(o.Width, o.Height) > int(r.largest):
		return fmt.Errorf("cannot draw %d×%d: this driver takes sides from 1 to %d pixels", o.Width, o.Height, r.largest)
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

// resetState undoes whatever else drew with the context, and forgets its errors.
func resetState() {
	gl.GetError()
	for _, capability := range []uint32{gl.SCISSOR_TEST, gl.CULL_FACE, gl.BLEND, gl.STENCIL_TEST, gl.FRAMEBUFFER_SRGB} {
		gl.Disable(capability)
	}
	gl.BlendEquation(gl.FUNC_ADD)
	gl.DepthFunc(gl.LEQUAL)
	gl.DepthMask(true)
}

// drawScene draws what hides things first, and then blends in the rest from back to front.
func (r *Renderer) drawScene(s *shot, shadows gpu.Features) {
	layout := gpu.Layout{Size: s.size, Format: gl.SRGB8_ALPHA8, Depth: true}
	r.sample.Begin(layout)
	// Spheres and strokes smooth their own edges. Triangles and the corners of rooms need help.
	multisample := (len(s.Solids) > 0 || len(s.Planes) > 1) && s.Quality == High && s.Samples < manySamples &&
		s.Width*s.Height <= mostMultisampled
	if multisample {
		layout.Samples = 4
		r.multisampled.Begin(layout)
	}
	gl.Enable(gl.FRAMEBUFFER_SRGB)
	gl.Enable(gl.DEPTH_TEST)
	var background mgl32.Vec4
	if !s.Transparent {
		background = linear(s.Studio.Background).Vec4(1)
	}
	gl.ClearColor(background.Elem())
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)

	gl.ColorMask(false, false, false, false)
	r.spheres.drawDepth(&r.programs, s)
	r.strokes.drawDepth(&r.programs)
	gl.ColorMask(true, true, true, true)
	r.solids.drawOpaque(&r.programs, shadows)
	r.drawPlanes(s, shadows, func(style Style) bool { return style == Opaque })
	r.spheres.drawPlain(&r.programs, s)

	gl.DepthMask(false)
	blendOver()
	r.drawPlanes(s, shadows, func(style Style) bool { return style == Ghost })
	r.spheres.drawShaded(&r.programs, s, shadows)
	r.strokes.draw(&r.programs)
	r.drawPlanes(s, shadows, func(style Style) bool { return style == Clear || style == Liquid })
	r.solids.drawClear(&r.programs)
	gl.DepthMask(true)
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.BLEND)
	if multisample {
		r.multisampled.CopyTo(&r.sample, image.Rectangle{Max: s.size})
	}
	gl.Disable(gl.FRAMEBUFFER_SRGB)
}

// blendOver lays colours with premultiplied alpha over what is there.
func blendOver() {
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
}

// blendAbsorb takes from what is there the share of each colour that is drawn.
func blendAbsorb() {
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ZERO, gl.ONE_MINUS_SRC_COLOR)
}

// accumulate adds the sample to the sum in linear light, and after the last one encodes the mean.
func (r *Renderer) accumulate(s *shot, index int) {
	source := &r.sample
	if s.Samples > 1 {
		r.sum.Begin(gpu.Layout{Size: s.size, Format: gl.RGBA32F})
		if index > 0 {
			gl.Enable(gl.BLEND)
			gl.BlendFunc(gl.ONE, gl.ONE)
		}
		r.copy(source, 0, 1)
		gl.Disable(gl.BLEND)
		source = &r.sum
	}
	switch {
	case s.Samples == 1 && !s.Transparent:
		r.finished = source
	case index == s.Samples-1:
		r.encoded.Begin(gpu.Layout{Size: s.size, Format: gl.RGBA8})
		r.copy(source, gpu.Encode, 1/float32(s.Samples))
		r.finished = &r.encoded
	}
}

func (r *Renderer) copy(source *gpu.Target, features gpu.Features, weight float32) {
	source.Bind(gpu.Picture)
	r.programs.Use("copy", features)
	r.programs.Set("weight\x00", mgl32.Vec4{weight, weight, weight, weight})
	r.screen.Draw()
}

// drawFlat draws what lies over the picture.
func (r *Renderer) drawFlat(s *shot) {
	r.canvas.Reset()
	newPainter(&r.canvas, s.Frame, s.size, s.Scale).paint()
	if len(r.canvas.Shapes) == 0 {
		return
	}
	if r.canvas.Changed {
		r.glyphs.LoadMask(gpu.Glyphs, r.canvas.Image)
		r.canvas.Changed = false
	}
	r.glyphs.Bind(gpu.Glyphs)
	r.finished.Resume()
	r.flat.Items = r.canvas.Shapes
	r.flat.Upload(gpu.Vec4, gpu.Vec4, gpu.Vec2, gpu.Color)
	blendOver()
	r.programs.Use("canvas", 0)
	r.flat.DrawStrips(4)
	gl.Disable(gl.BLEND)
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

//go:build cgo

package render

import (
	"image"

	"github.com/carom-sim/carom/render/internal/gpu"
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// mostMultisampled is the largest picture, in pixels, that is worth four samples' memory: 4K.
const mostMultisampled = 4096 * 2160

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
func (r *Renderer) drawScene(s *shot, shadows, contact gpu.Features) {
	layout := gpu.Layout{Size: s.size, Format: gl.SRGB8_ALPHA8, Depth: true}
	r.sample.Begin(layout)
	// Spheres and strokes smooth their own edges. Triangles and the corners of rooms need help.
	multisample := (len(s.Solids) > 0 || len(s.Planes) > 1) && s.Quality == High && s.Samples < manySamples &&
		s.Width*s.Height <= mostMultisampled
	// With samples, a software renderer shades even the pixels that are hidden. In a crowd those are
	// most, so there the edges are smoothed afterwards.
	smooth := multisample && r.software && r.solids.bodies > fewLarge
	if multisample {
		if !smooth {
			layout.Samples = 4
		}
		r.rough.Begin(layout)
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
	r.solids.drawOpaque(&r.programs, shadows|contact)
	r.drawPlanes(s, shadows, func(style Style) bool { return style == Opaque })
	r.spheres.drawPlain(&r.programs, s)

	gl.DepthMask(false)
	blendOver()
	r.drawPlanes(s, shadows, func(style Style) bool { return style == Ghost })
	r.spheres.drawHalos(&r.programs)
	r.spheres.drawShaded(&r.programs, s, shadows)
	r.strokes.draw(&r.programs)
	r.drawPlanes(s, shadows, func(style Style) bool { return style == Clear || style == Liquid })
	r.solids.drawClear(&r.programs)
	gl.DepthMask(true)
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.BLEND)
	switch {
	case smooth:
		r.sample.Resume()
		r.rough.Bind(gpu.Picture)
		r.programs.Use("smooth", 0)
		r.screen.Draw()
	case multisample:
		r.rough.CopyTo(&r.sample, image.Rectangle{Max: s.size})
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

//go:build cgo

package render

import (
	"image"

	"github.com/carom-sim/carom/render/internal/gpu"
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// occluder holds the attributes of occluder.glsl: a simple form that stands for a body where it hides the sky.
type occluder struct{ placeAndForm, orientation, halfAndRounding mgl32.Vec4 }

var occluderFields = []gpu.Attribute{gpu.Vec4, gpu.Vec4, gpu.Vec4}

// contactPass finds the sky that bodies take from the solids close to them.
type contactPass struct {
	positions, shade gpu.Target
	occluders        gpu.Batch[occluder]
}

func (p *contactPass) Delete() {
	p.positions.Delete()
	p.shade.Delete()
	p.occluders.Delete()
}

// drawContactShade draws where each pixel's solid is, and then lets each body darken the pixels
// near it. It returns the feature that reads the result. Half the picture's size will do, unless
// there is time for many samples.
func (r *Renderer) drawContactShade(s *shot) gpu.Features {
	if s.Quality != High || r.solids.bodies == 0 {
		return 0
	}
	p, size := &r.contact, s.size
	if s.Samples < manySamples {
		size = size.Add(image.Pt(1, 1)).Div(2)
	}
	p.occluders.Items = p.occluders.Items[:0]
	for _, i := range r.solids.seen {
		if item := &r.solids.placed[i]; item.body {
			p.occluders.Items = append(p.occluders.Items, item.core)
		}
	}
	for _, item := range r.spheres.visible.Items {
		if item.finish != Glow {
			p.occluders.Items = append(p.occluders.Items, occluder{item.ball.Vec3().Vec4(float32(capsuleForm)), mgl32.Vec4{3: 1}, mgl32.Vec4{3: item.ball[3]}})
		}
	}

	p.positions.Begin(gpu.Layout{Size: size, Format: gl.RGBA32F, Depth: true})
	gl.ClearColor(0, 0, 0, 0)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.DEPTH_TEST)
	positions := func(gpu.Features) gpu.Features { return gpu.Positions }
	r.solids.draw(&r.programs, Opaque, gl.NONE, positions)
	r.solids.draw(&r.programs, Container, gl.FRONT, positions)
	gl.Disable(gl.DEPTH_TEST)

	p.shade.Begin(gpu.Layout{Size: size, Format: gl.RGBA8})
	gl.ClearColor(1, 1, 1, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	p.positions.Bind(gpu.Picture)
	blendAbsorb()
	r.programs.Use("contact", gpu.Few.If(len(p.occluders.Items) <= fewLarge))
	p.occluders.Upload(occluderFields...)
	p.occluders.DrawStrips(4)
	gl.Disable(gl.BLEND)
	p.shade.Bind(gpu.ContactShade)
	return gpu.Contact
}

//go:build cgo

package gpu

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Texture is a picture or a list that shaders read.
type Texture struct {
	id, kind uint32
}

// Loaded reports whether the texture holds anything.
func (t *Texture) Loaded() bool { return t.id != 0 }

// Bind gives the texture to the sampler of a unit.
func (t *Texture) Bind(unit Unit) {
	if t.id != 0 {
		gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
		gl.BindTexture(t.kind, t.id)
	}
}

func (t *Texture) start(unit Unit, kind uint32) {
	if t.id == 0 {
		gl.GenTextures(1, &t.id)
	}
	t.kind = kind
	t.Bind(unit)
}

func (t *Texture) allocate(unit Unit, format int32, size image.Point, layout, element uint32, pixels []byte) {
	t.start(unit, gl.TEXTURE_2D)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.TexImage2D(t.kind, 0, format, int32(size.X), int32(size.Y), 0, layout, element, unsafe.Pointer(unsafe.SliceData(pixels)))
	gl.TexParameteri(t.kind, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
}

// LoadMask makes it a picture of one channel.
func (t *Texture) LoadMask(unit Unit, mask *image.Alpha) {
	t.allocate(unit, gl.R8, mask.Rect.Size(), gl.RED, gl.UNSIGNED_BYTE, mask.Pix)
}

// AddMipmaps lets the texture that was just loaded be drawn small.
func (t *Texture) AddMipmaps() {
	gl.GenerateMipmap(t.kind)
	gl.TexParameteri(t.kind, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST)
}

// LoadList makes it a view of a buffer, as groups of four uint32.
func (t *Texture) LoadList(unit Unit, b *Buffer) {
	t.start(unit, gl.TEXTURE_BUFFER)
	gl.TexBuffer(t.kind, gl.RGBA32UI, b.id)
}

// Delete frees the texture.
func (t *Texture) Delete() {
	gl.DeleteTextures(1, &t.id)
	t.id = 0
}

// Layout says what a target holds.
type Layout struct {
	Size    image.Point
	Format  int32 // of the texture; a depth format makes a shadow map
	Depth   bool  // it has a depth buffer too
	Samples int32 // above 0 it is multisampled, and has no texture
}

// Target is something to draw into.
type Target struct {
	Texture
	layout       Layout
	framebuffer  uint32
	color, depth uint32 // renderbuffers
}

// Begin directs drawing into the target, which is made afresh if its layout has changed.
func (t *Target) Begin(layout Layout) {
	if layout != t.layout {
		t.Delete()
		t.create(layout)
	}
	t.Resume()
}

// Resume directs drawing and reading to the target, as it is.
func (t *Target) Resume() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	gl.Viewport(0, 0, int32(t.layout.Size.X), int32(t.layout.Size.Y))
}

// Size returns the target's size in pixels, which is zero before Begin.
func (t *Target) Size() image.Point { return t.layout.Size }

func (t *Target) create(layout Layout) {
	t.layout = layout
	gl.GenFramebuffers(1, &t.framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	if layout.Depth {
		t.attachBuffer(&t.depth, gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24)
	}
	switch {
	case layout.Samples > 0:
		t.attachBuffer(&t.color, gl.COLOR_ATTACHMENT0, uint32(layout.Format))
	case layout.Format == gl.DEPTH_COMPONENT32F:
		t.attachTexture(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT)
		gl.TexParameteri(t.kind, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
		gl.DrawBuffer(gl.NONE)
		gl.ReadBuffer(gl.NONE)
	default:
		t.attachTexture(gl.COLOR_ATTACHMENT0, gl.RGBA)
	}
}

func (t *Target) attachBuffer(id *uint32, attachment, format uint32) {
	gl.GenRenderbuffers(1, id)
	gl.BindRenderbuffer(gl.RENDERBUFFER, *id)
	gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, t.layout.Samples, format, int32(t.layout.Size.X), int32(t.layout.Size.Y))
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, *id)
}

func (t *Target) attachTexture(attachment, layout uint32) {
	t.allocate(Picture, t.layout.Format, t.layout.Size, layout, gl.FLOAT, nil)
	gl.TexParameteri(t.kind, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(t.kind, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, attachment, t.kind, t.id, 0)
}

// CopyTo stretches the target's colours over an area of another. A nil one is the window.
func (t *Target) CopyTo(other *Target, area image.Rectangle) {
	var framebuffer uint32
	if other != nil {
		framebuffer = other.framebuffer
	}
	filter := uint32(gl.LINEAR)
	if area.Size() == t.layout.Size {
		filter = gl.NEAREST
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.framebuffer)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer)
	gl.BlitFramebuffer(0, 0, int32(t.layout.Size.X), int32(t.layout.Size.Y),
		int32(area.Min.X), int32(area.Min.Y), int32(area.Max.X), int32(area.Max.Y), gl.COLOR_BUFFER_BIT, filter)
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
}

// Delete frees the target.
func (t *Target) Delete() {
	t.Texture.Delete()
	gl.DeleteFramebuffers(1, &t.framebuffer)
	gl.DeleteRenderbuffers(1, &t.color)
	gl.DeleteRenderbuffers(1, &t.depth)
	*t = Target{}
}

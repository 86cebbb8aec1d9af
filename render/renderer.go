package render

import "image"

// Renderer draws frames. All its methods need the OpenGL context in which it was made to be
// current on the calling thread.
type Renderer struct{}

// New returns a renderer for the current context, whose functions must already be loaded by
// gl.Init of github.com/go-gl/gl/v4.1-core/gl.
func New() (*Renderer, error) { return &Renderer{}, nil }

// Close frees what the renderer holds on the GPU.
func (r *Renderer) Close() {}

// Device names the GPU or driver, and reports whether it draws in software.
func (r *Renderer) Device() (name string, software bool) { return "", true }

// Draw makes a picture of a frame, for Present or Read. It does not keep f.
func (r *Renderer) Draw(f *Frame, o Options) error { return nil }

// DrawSample is one part of Draw: call it with index 0 to o.Samples−1 in turn. Frames that differ
// blur into each other. The overlay comes from the last.
func (r *Renderer) DrawSample(f *Frame, o Options, index int) error { return nil }

// Present stretches the last picture over the window's framebuffer, which it leaves bound.
func (r *Renderer) Present(width, height int) {}

// Read returns the last picture. It reuses into, unless that is nil or of another size.
func (r *Renderer) Read(into *image.RGBA) *image.RGBA { return into }

package window

import (
	"image"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/carom-sim/carom/cmd/internal/stage"
	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/scenes"
)

// ThumbnailSize is in pixels.
var ThumbnailSize = image.Pt(384, 216)

const (
	// A thumbnail shows a scene this share of its duration in, when something has begun to happen,
	// or as far as thumbnailWork takes it.
	thumbnailShare = 0.3
	thumbnailWork  = 300 * time.Millisecond
)

// thumbnails are pictures of the built-in scenes. They are made one at a time, and only when asked for.
type thumbnails struct {
	textures map[string]uint32 // 0 for a scene that could not be drawn
	pending  string
	composed chan *render.Frame
}

// Thumbnail returns the OpenGL texture that shows a built-in scene, or 0 until there is one.
func (w *Window) Thumbnail(name string) uint32 {
	t := &w.thumbs
	texture, known := t.textures[name]
	if !known && t.pending == "" {
		composed := make(chan *render.Frame, 1)
		t.pending, t.composed = name, composed
		go func() {
			composed <- composeThumbnail(name)
			w.wake()
		}()
	}
	return texture
}

// composeThumbnail returns nil for a scene with mistakes, which opening it will report.
func composeThumbnail(name string) *render.Frame {
	scene, err := scenes.Load(name)
	if err != nil {
		return nil
	}
	instance, err := scene.Build()
	if err != nil {
		return nil
	}
	set, world := stage.New(instance), instance.World.Clone()
	world.SetThreads(1)
	history, began := set.NewHistory(), time.Now()
	for more := true; more && err == nil && time.Since(began) < thumbnailWork; {
		history.Observe(world, scene.Display)
		more, err = world.StepWithin(thumbnailShare * scene.Duration)
	}
	frame := new(render.Frame)
	set.Compose(frame, world, stage.View{Display: scene.Display, History: history, Bare: true})
	frame.Camera, frame.Labels = set.Camera(world, float64(ThumbnailSize.X)/float64(ThumbnailSize.Y)), nil
	return frame
}

// drawThumbnail draws the thumbnail that has been composed, if one has.
func (w *Window) drawThumbnail() {
	t := &w.thumbs
	select {
	case frame := <-t.composed:
		if t.textures == nil {
			t.textures = map[string]uint32{}
		}
		t.textures[t.pending] = 0
		if frame != nil {
			if picture, err := w.drawOffscreen(frame, render.Options{Width: ThumbnailSize.X, Height: ThumbnailSize.Y}, nil); err == nil {
				t.textures[t.pending] = upload(picture)
			}
		}
		t.pending = ""
		w.wake()
	default:
	}
}

func upload(picture *image.RGBA) (texture uint32) {
	var bound int32
	gl.GetIntegerv(gl.TEXTURE_BINDING_2D, &bound)
	defer gl.BindTexture(gl.TEXTURE_2D, uint32(bound))
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	size := picture.Rect.Size()
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	return texture
}

func (t *thumbnails) close() {
	for _, texture := range t.textures {
		gl.DeleteTextures(1, &texture)
	}
}

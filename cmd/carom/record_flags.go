package main

import (
	"cmp"
	"fmt"
	"math"
	"os"

	"github.com/carom-sim/carom/cmd/internal/stage"
	"github.com/carom-sim/carom/cmd/internal/video"
	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/scenes"
)

const (
	stillSamples = 32
	videoShutter = 0.5 // the 180° shutter of film

	// Limits. A picture of the most pixels takes about 3 GB to draw with several samples.
	longestSide, mostPixels = 16384, 8192 * 8192
	leastFPS, mostFPS       = 0.01, 1000
	mostSubFrames           = 4096
	mostFrames              = 1e9
)

// validate checks what it can before the scene is read.
func (c *recordCmd) validate() (video.Format, error) {
	format, err := video.FormatOf(c.Out)
	switch {
	case err != nil:
		err = badInput("%v", err)
	case !(c.FPS >= leastFPS && c.FPS <= mostFPS):
		err = badInput("--fps must be from %g to %d, not %g", leastFPS, mostFPS, c.FPS)
	case c.Samples != nil && (*c.Samples < 1 || *c.Samples > mostSubFrames):
		err = badInput("--samples must be from 1 to %d, not %d", mostSubFrames, *c.Samples)
	case c.Shutter != nil && *c.Shutter > 1:
		err = badInput("--shutter must be from 0 to 1, not %g", *c.Shutter)
	case c.Playback != nil && *c.Playback == 0:
		err = badInput("--playback must be above 0")
	case c.Transparent && !format.HasAlpha():
		err = badInput("--transparent needs a .png or a folder/ of frames")
	case c.Sound != nil && *c.Sound && !format.HasSound():
		err = badInput("--sound needs an .mp4 or a .webm; for the sound alone, record a .wav")
	case c.Sound != nil && !*c.Sound && format == video.WAV:
		err = badInput("a .wav holds only sound, so --no-sound leaves nothing to record")
	}
	return format, err
}

func (c *recordCmd) options(format video.Format, display scenes.Display) render.Options {
	size, samples := namedSizes["720p"], 1
	switch format {
	case video.GIF:
		size = namedSizes["360p"]
	case video.Still:
		samples = stillSamples
	}
	if stage.Transparent(display) && !format.HasAlpha() && format != video.WAV {
		fmt.Fprintln(os.Stderr, "carom: warning: only PNG can be transparent, so the studio's background is drawn")
	}
	size = *cmp.Or(c.Size, &size)
	return render.Options{
		Width: size.width, Height: size.height, Samples: *cmp.Or(c.Samples, &samples),
		Quality:     map[string]render.Quality{"medium": render.Medium, "low": render.Low}[c.Quality],
		Transparent: format.HasAlpha() && (c.Transparent || stage.Transparent(display)),
	}
}

func (c *recordCmd) film(format video.Format, scene *scenes.Scene, options render.Options) (stage.Film, error) {
	film := stage.Film{
		From: float64(c.From), FPS: float64(c.FPS), Frames: 1, Samples: options.Samples,
		Aspect: float64(options.Width) / float64(options.Height),
	}
	length := scene.Playback.Shown(scene.Duration)
	frames := math.Round(float64(*cmp.Or(c.Duration, new(seconds(length)-c.From))) * film.FPS)
	switch {
	case film.From*film.FPS > mostFrames || frames > mostFrames:
		return film, badInput("that reaches past %.0e frames; give a shorter --from or --duration, or a faster --playback", mostFrames)
	case format == video.Still:
		if c.Duration != nil {
			fmt.Fprintln(os.Stderr, "carom: warning: a still has no --duration; --from chooses its moment")
		}
	case frames < 1 && c.Duration != nil:
		return film, badInput("--duration %g at %g frames a second makes no frames; for one picture, record a .png", *c.Duration, film.FPS)
	case frames < 1:
		return film, badInput("the scene ends after %.4g s of video, which leaves no frames; add --duration", length)
	default:
		film.Frames, film.Shutter = int(frames), videoShutter
	}
	if c.Shutter != nil {
		film.Shutter = float64(*c.Shutter)
	}
	return film, nil
}

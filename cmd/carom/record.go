package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"

	"github.com/carom-sim/carom/cmd/internal/glcontext"
	"github.com/carom-sim/carom/cmd/internal/sound"
	"github.com/carom-sim/carom/cmd/internal/stage"
	"github.com/carom-sim/carom/cmd/internal/video"
	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/scenes"
)

type recordCmd struct {
	sceneFlags
	Out         string       `short:"o" required:"" placeholder:"OUT" help:"A .mp4, .webm or .gif; a .png for one still; a .wav for the sound alone; or folder/ for numbered PNG frames."`
	Size        *pictureSize `placeholder:"WxH" help:"In pixels, or 720p, 1080p, 4k or 8k. Default: 1280x720, and 640x360 for a GIF."`
	FPS         ratio        `name:"fps" default:"30" placeholder:"N" help:"Frames a second. Default: 30."`
	From        seconds      `placeholder:"S" help:"Seconds of video to skip. The frames are the very ones of a recording from 0."`
	Duration    *seconds     `placeholder:"S" help:"Seconds of video to record. Default: to the end of the scene."`
	Playback    *seconds     `placeholder:"S" help:"Simulated seconds for each second of video, such as 0.1 or 1day. Default: the scene's."`
	Samples     *int         `placeholder:"N" help:"Sub-frames, for soft shadows, motion blur and depth of field. Default: 1, and 32 for a still."`
	Shutter     *ratio       `placeholder:"X" help:"The share of a frame's time that sub-frames blur over, from 0 to 1. Default: 0.5, and 0 for a still."`
	Sound       *bool        `negatable:"" help:"Add the sound of the impacts to an MP4 or WebM. Default: as the scene says."`
	Transparent bool         `help:"Leave out the background and the floor, and keep the shadows. PNG only."`
	Quality     string       `enum:"high,medium,low" default:"high" placeholder:"Q" help:"high, or medium or low for a quick look at a huge scene."`
}

func (c *recordCmd) Run(ctx context.Context) error {
	format, err := c.validate()
	if err != nil {
		return err
	}
	if c.Playback != nil {
		c.Set = append(c.Set, fmt.Sprint("playback=", float64(*c.Playback)))
	}
	in, err := c.build()
	if err != nil {
		return err
	}
	if err := c.protect(in.Scene, c.Out); err != nil {
		return err
	}
	options := c.options(format, in.Scene.Display)
	if format == video.WAV {
		return c.recordSound(ctx, in, float64(options.Width)/float64(options.Height))
	}
	film, err := c.film(format, in.Scene, options)
	if err != nil {
		return err
	}
	soundRate := c.soundRate(format, in.Scene)
	if err := checkSoundLength(film.Time(film.Frames, 0)); err != nil && soundRate > 0 {
		return err
	}
	release, err := glcontext.Open()
	if err != nil {
		return err
	}
	defer release()
	out, err := video.Create(c.Out, video.Options{
		Width: options.Width, Height: options.Height, FPS: film.FPS, FirstFrame: film.FirstFrame(), SoundRate: soundRate,
	})
	if err != nil {
		return err
	}
	defer out.Abort()
	player := stage.NewPlayer(in)
	var recorder *sound.Recorder
	if soundRate > 0 {
		recorder = listen(player, in, film.Time(0, 0), film.Time(film.Frames, 0), film.Aspect, out)
	}
	frames, err := shoot(ctx, player, in.Scene.Playback, film, options, out)
	made := describeFrames(frames, film)
	if err == nil && recorder != nil {
		made, err = made+", with sound", hearOut(ctx, player, in, recorder, new(progress))
	}
	warnOfDoubts(in.World)
	return c.finish(out, made, frames > 0, err)
}

// outputError is a failure to write, after which there is nothing worth keeping.
type outputError struct{ error }

// shoot draws a film into out, and returns how many frames it made.
func shoot(ctx context.Context, player *stage.Player, playback scenes.Playback, film stage.Film, options render.Options, out *video.Writer) (frames int, err error) {
	renderer, err := render.New()
	if err != nil {
		return 0, err
	}
	defer renderer.Close()
	if err := skipTo(ctx, player, playback.Simulated(film.Time(0, -film.Shutter/2))); err != nil {
		return 0, err
	}
	bar := newProgress("recording")
	defer bar.done()
	var picture *image.RGBA
	err = player.Shoot(ctx, film, func(f *render.Frame, index int) error {
		if err := renderer.DrawSample(f, options, index); err != nil {
			return err
		}
		bar.update((float64(frames) + float64(index+1)/float64(film.Samples)) / float64(film.Frames))
		if index < film.Samples-1 {
			return nil
		}
		picture = renderer.Read(picture)
		if err := out.Add(picture); err != nil {
			return outputError{err}
		}
		frames++
		return nil
	})
	return frames, err
}

// skipTo simulates up to the first frame, with a bar of its own.
func skipTo(ctx context.Context, player *stage.Player, time float64) error {
	bar := newProgress("simulating")
	defer bar.done()
	return player.Advance(ctx, time, func(now float64) { bar.update(now / time) })
}

// finish keeps what was made before Ctrl+C or a failure of the run, if that is anything.
func (c *recordCmd) finish(out *video.Writer, made string, anything bool, cause error) error {
	if cause == nil {
		if err := out.Close(); err != nil {
			return err
		}
		fmt.Printf("wrote %s: %s\n", c.Out, made)
		return nil
	}
	if !anything || errors.As(cause, new(outputError)) {
		return cause
	}
	path, err := out.CloseEarly()
	if err == nil {
		fmt.Fprintf(os.Stderr, "kept the first %s in %s\n", made, path)
	}
	return cmp.Or(err, cause)
}

func describeFrames(frames int, film stage.Film) string {
	if frames == 1 {
		return "1 frame"
	}
	return fmt.Sprintf("%d frames (%.4g s)", frames, float64(frames)/film.FPS)
}

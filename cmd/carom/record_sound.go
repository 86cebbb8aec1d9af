package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/carom-sim/carom/cmd/internal/sound"
	"github.com/carom-sim/carom/cmd/internal/stage"
	"github.com/carom-sim/carom/cmd/internal/video"
	"github.com/carom-sim/carom/scenes"
)

// longestSound is in seconds: what a WAV file holds.
const longestSound = video.MostSoundFrames / sound.Rate

// soundRate returns the frames of sound in each second of the output, or 0 if it has none.
func (c *recordCmd) soundRate(format video.Format, scene *scenes.Scene) int {
	if format == video.WAV || format.HasSound() && *cmp.Or(c.Sound, &scene.Sound) {
		return sound.Rate
	}
	return 0
}

func checkSoundLength(seconds float64) error {
	if seconds > longestSound {
		return badInput("%.6g s of sound is over the limit of %d s; give a shorter --duration, or a faster --playback", seconds, longestSound)
	}
	return nil
}

// listen has the player's run write its sound between two times shown.
func listen(player *stage.Player, in *scenes.Instance, from, until, aspect float64, out *video.Writer) *sound.Recorder {
	recorder := sound.NewRecorder(in, from, until, aspect, func(frames []sound.Frame) error {
		if err := out.AddSound(frames); err != nil {
			return outputError{err}
		}
		return nil
	})
	player.Accompany(aspect, recorder.Observe)
	return recorder
}

// hearOut runs on until the sound is whole, which takes the step that passes its end.
func hearOut(ctx context.Context, player *stage.Player, in *scenes.Instance, recorder *sound.Recorder, bar *progress) error {
	end := recorder.Needs() + in.World.Settings().Step
	return player.Advance(ctx, end, func(now float64) { bar.update(now / end) })
}

// recordSound writes the sound alone, as a picture of the size asked for would hear it.
func (c *recordCmd) recordSound(ctx context.Context, in *scenes.Instance, aspect float64) error {
	from, whole := float64(c.From), in.Scene.Playback.Shown(in.Scene.Duration)
	length := float64(*cmp.Or(c.Duration, new(seconds(whole-from))))
	switch {
	case length*sound.Rate < 1 && c.Duration != nil:
		return badInput("--duration %g makes no sound", length)
	case length*sound.Rate < 1:
		return badInput("the scene ends after %.4g s of video, which leaves no sound; add --duration", whole)
	}
	if err := checkSoundLength(from + length); err != nil {
		return err
	}
	out, err := video.Create(c.Out, video.Options{SoundRate: sound.Rate})
	if err != nil {
		return err
	}
	defer out.Abort()
	player, bar := stage.NewPlayer(in), newProgress("recording")
	recorder := listen(player, in, from, from+length, aspect, out)
	err = hearOut(ctx, player, in, recorder, bar)
	bar.done()
	warnOfDoubts(in.World)
	return c.finish(out, fmt.Sprintf("%.4g s of sound", recorder.Written()), recorder.Written() > 0, err)
}

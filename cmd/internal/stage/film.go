package stage

import (
	"context"
	"math"

	"github.com/carom-sim/carom/render"
)

// framesAhead is how many frames the simulation may have ready before they are drawn.
const framesAhead = 2

// Film says which frames to make, in seconds of video.
type Film struct {
	From    float64
	FPS     float64
	Frames  int
	Samples int     // sub-frames in each frame
	Shutter float64 // the share of a frame's time, about its middle, that they are spread over
	Aspect  float64 // width over height
}

// FirstFrame returns the number of the first frame, in a recording that began at time 0.
func (f Film) FirstFrame() int { return int(math.Round(f.From * f.FPS)) }

// Time returns the seconds of video at a frame, counted from the film's first, and some share of
// a frame later. If From falls on a frame, the bits are those of a film that began at time 0.
func (f Film) Time(frame int, later float64) float64 {
	first := f.From * f.FPS
	if whole := math.Round(first); math.Abs(first-whole) < 1e-3 {
		first = whole
	}
	return max(0, (first+float64(frame)+later)/f.FPS)
}

// Draw takes one sub-frame, whose index runs from 0 to Samples−1 in each frame. It must not keep f.
type Draw func(f *render.Frame, index int) error

// exposure is a frame, to be drawn as the sub-frames from first up to end.
type exposure struct {
	frame      *render.Frame
	first, end int
}

// Shoot calls draw, on the calling goroutine, with every sub-frame of a film. The simulation runs
// ahead on another. Frames made before an error of the run are still drawn.
func (p *Player) Shoot(ctx context.Context, film Film, draw Draw) error {
	ctx, cancel := context.WithCancel(ctx)
	// One frame is being drawn, and one may be held back.
	made, spare := make(chan exposure, framesAhead+2), make(chan *render.Frame, framesAhead+2)
	for range cap(spare) {
		spare <- new(render.Frame)
	}
	var runError error
	go func() {
		defer close(made)
		for frame := 0; frame < film.Frames && runError == nil; frame++ {
			runError = p.expose(ctx, film, frame, spare, made)
		}
	}()
	defer func() {
		cancel()
		for range made { // until the simulation has stopped
		}
	}()
	for e := range made {
		for index := e.first; index < e.end; index++ {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := draw(e.frame, index); err != nil {
				return err
			}
		}
		spare <- e.frame
	}
	return runError
}

// expose makes the sub-frames of one frame. That at the frame's own time goes last, since it is
// the last one whose arrows, labels and clock are drawn.
func (p *Player) expose(ctx context.Context, film Film, frame int, spare <-chan *render.Frame, made chan<- exposure) error {
	moments, sent := film.Samples, 0
	if film.Shutter == 0 {
		moments = 1
	}
	var onTime *render.Frame
	for moment := range moments {
		var f *render.Frame
		select {
		case f = <-spare:
		case <-ctx.Done():
			return ctx.Err()
		}
		later := film.Shutter * float64(moment-moments/2) / float64(moments)
		if err := p.Frame(ctx, f, p.stage.scene.Playback.Simulated(film.Time(frame, later)), film.Aspect); err != nil {
			return err
		}
		if moment == moments/2 {
			onTime = f
		} else {
			made <- exposure{f, sent, sent + 1}
			sent++
		}
	}
	made <- exposure{onTime, sent, film.Samples}
	return nil
}

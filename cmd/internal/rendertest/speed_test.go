//go:build unix

package rendertest

import (
	"syscall"
	"testing"
	"time"

	"github.com/carom-sim/carom/render"
	"github.com/go-gl/gl/v4.1-core/gl"
)

// cpuTime counts every thread, since a software renderer uses several.
func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func BenchmarkDraw(b *testing.B) {
	for _, c := range []struct {
		name  string
		frame *render.Frame
		render.Options
	}{
		{"rack/high", rack(), render.Options{}},
		{"rack/medium", rack(), render.Options{Quality: render.Medium}},
		{"rack/16-samples", rack(), render.Options{Samples: 16}},
		{"pile/high", pile(4000), render.Options{}},
		{"pile/medium", pile(4000), render.Options{Quality: render.Medium}},
		{"pile/16-samples", pile(4000), render.Options{Samples: 16}},
		{"10000-balls/high", pile(10_000), render.Options{}},
		{"10000-boxes/high", rubble(10_000), render.Options{}},
		{"10000-balls/medium", pile(10_000), render.Options{Quality: render.Medium}},
		{"10000-boxes/medium", rubble(10_000), render.Options{Quality: render.Medium}},
		{"workshop/high", workshop(), render.Options{}},
		{"100000-pile/low", pile(100_000), render.Options{Quality: render.Low}},
		{"100000-gas/low", gas(100_000), render.Options{Quality: render.Low}},
		{"showroom/high", showroom(), render.Options{}},
		{"showroom/medium", showroom(), render.Options{Quality: render.Medium}},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := open(b)
			c.Width, c.Height = 1280, 720
			s.picture(c.frame, c.Options) // compiles the shaders
			b.ReportAllocs()
			start := cpuTime(b)
			for b.Loop() {
				if err := s.Draw(c.frame, c.Options); err != nil {
					b.Fatal(err)
				}
				gl.Finish()
			}
			b.ReportMetric((cpuTime(b)-start).Seconds()*1000/float64(b.N), "cpu-ms/frame")
		})
	}
}

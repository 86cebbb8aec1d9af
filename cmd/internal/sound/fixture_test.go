package sound

import (
	"math"
	"math/cmplx"
	"testing"

	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/scenes"
	"github.com/go-gl/mathgl/mgl64"
)

var front = render.Camera{Position: mgl64.Vec3{0, 0, 4}}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func build(text string) *scenes.Instance {
	return must(must(must(scenes.NewDocument("test.yaml", []byte(text))).Scene()).Build())
}

type recording []Frame

// record returns the sound of a scene between two times shown.
func record(t testing.TB, text string, from, until float64) (all recording) {
	t.Helper()
	in := build(text)
	r := NewRecorder(in, from, until, 16.0/9, func(frames []Frame) error {
		all = append(all, frames...)
		return nil
	})
	for in.World.Time() < r.Needs() {
		must(0, in.World.Step())
		must(0, r.Observe(in.World, func() render.Camera { return front }))
	}
	if want := int(math.Round(until*Rate) - math.Round(from*Rate)); len(all) != want {
		t.Fatalf("got %d frames, want %d", len(all), want)
	}
	return all
}

func (r recording) between(from, until float64) recording { return r[int(from*Rate):int(until*Rate)] }

func (r recording) peak() (peak float64) {
	for _, f := range r {
		peak = max(peak, math.Abs(f[0]), math.Abs(f[1]))
	}
	return peak
}

func (r recording) rms(ear int) float64 {
	sum := 0.0
	for _, f := range r {
		sum += f[ear] * f[ear]
	}
	return math.Sqrt(sum / float64(len(r)))
}

// onset returns the time of the first frame that is not silent.
func (r recording) onset() float64 {
	for i, f := range r {
		if f != (Frame{}) {
			return float64(i) / Rate
		}
	}
	return math.Inf(1)
}

func (r recording) power(pitch float64) float64 {
	sum, phase, turn := 0i, 1+0i, cmplx.Rect(1, 2*math.Pi*pitch/Rate)
	for _, f := range r {
		sum, phase = sum+complex(f[0], 0)*phase, phase*turn
	}
	return real(sum)*real(sum) + imag(sum)*imag(sum)
}

// centroid returns the mean pitch, weighted by power.
func (r recording) centroid() float64 {
	sum, total := 0.0, 0.0
	for pitch := 20.0; pitch < 16000; pitch += 20 {
		power := r.power(pitch)
		sum, total = sum+pitch*power, total+power
	}
	return sum / total
}

// strongest returns the loudest pitch, to a tenth of a semitone.
func (r recording) strongest() (pitch float64) {
	most := 0.0
	for p := 55.0; p < 8000; p *= math.Exp2(1.0 / 120) {
		if power := r.power(p); power > most {
			pitch, most = p, power
		}
	}
	return pitch
}

package sound

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-sim/carom/render"
	"github.com/carom-sim/carom/rigid"
)

const drop = `
obstacles: [{shape: plane}]
bodies: [{position: [0, 1.05, 0], material: {base: wood, restitution: 0.8}}]
`

var fall = math.Sqrt(2 / 9.81)

// meeting has two balls meet at 0.1 s.
func meeting(material string, radius, x float64) string {
	return fmt.Sprintf(`
gravity: [0, 0, 0]
bodies: [{for: {s: [-1, 1]}, material: %s, radius: %g, position: [%g + $s * (%[2]g + 0.2), 0, 0], velocity: [-2 * $s, 0, 0]}]
`, material, radius, x)
}

func TestAnImpactSoundsAtItsSample(t *testing.T) {
	for playback, want := range map[string]float64{
		"1": fall, "0.25": 4 * fall, "3": fall / 3,
		"[{time: 0, value: 1}, {time: 1, value: 0.5}]": -2 * math.Log(1-fall/2),
	} {
		if got := record(t, drop+"playback: "+playback, 0, 2).onset(); math.Abs(got-want) > 0.51/Rate {
			t.Errorf("at a playback of %s it sounds at %.6f s, want %.6f", playback, got, want)
		}
	}
}

func TestEachBounceIsSofter(t *testing.T) {
	sound, time, last := record(t, drop, 0, 3), fall, 1.0
	for n := 1.0; n < 7; n++ {
		peak := sound.between(time, time+0.05).peak()
		if peak >= last || peak < 0.05 {
			t.Errorf("bounce %g peaks at %.3f, after %.3f", n, peak, last)
		}
		time, last = time+2*fall*math.Pow(0.8, n), peak
	}
}

func TestMaterialsAreToldApart(t *testing.T) {
	pitch, ring := map[string]float64{}, map[string]float64{}
	for _, material := range []string{"felt", "rubber", "wood", "steel", "glass"} {
		sound := record(t, meeting(material, 0.03, 0), 0, 0.4)
		pitch[material] = sound.between(0.1, 0.15).centroid()
		ring[material] = sound.between(0.25, 0.3).rms(0) / sound.between(0.1, 0.15).rms(0)
	}
	if !(pitch["felt"] < 300 && pitch["rubber"] < 400 && pitch["wood"] > 700 && pitch["steel"] > pitch["wood"] && pitch["glass"] > pitch["steel"]) {
		t.Errorf("the pitches are %v", pitch)
	}
	if !(ring["steel"] > 0.3 && ring["glass"] > 0.05 && ring["glass"] < ring["steel"] && ring["wood"] < 0.02 && ring["felt"] < 0.02) {
		t.Errorf("what is left after 0.15 s is %v", ring)
	}
}

func TestSteelOnFeltOnlyThuds(t *testing.T) {
	sound := record(t, "obstacles: [{shape: plane, material: felt}]\nbodies: [{position: [0, 1.05, 0], material: steel}]", 0, 0.6)
	if pitch := sound.between(fall, fall+0.1).centroid(); pitch > 300 {
		t.Errorf("its pitch is %.0f Hz", pitch)
	}
}

func TestSmallerIsHigherAndAnySizeIsHeard(t *testing.T) {
	last := math.Inf(1)
	for _, radius := range []float64{1e-3, 0.02, 0.2, 50} {
		sound := record(t, meeting("wood", radius, 0), 0, 0.15).between(0.09, 0.15)
		if pitch := sound.centroid(); pitch > last/1.5 || sound.peak() < 0.1 {
			t.Errorf("a radius of %g sounds at %.0f Hz, after %.0f, and peaks at %.3f", radius, pitch, last, sound.peak())
		}
		last = sound.centroid()
	}
}

// Hertz's closed form gives two steel balls of 1 cm that meet at 1 m/s a contact of 61 µs.
func TestContactTime(t *testing.T) {
	steel, mass := timbres["metal"], 7850*4.0/3*math.Pi*1e-6
	if got := contactTime(steel, steel, mass/2, 0.005, 1); math.Abs(got/61e-6-1) > 0.02 {
		t.Errorf("got %.3g s", got)
	}
}

func TestSoundComesFromWhereItShows(t *testing.T) {
	for x, want := range map[float64][2]float64{-1.8: {2, 6}, 0: {0.9, 1.1}, 1.8: {1.0 / 6, 0.5}} {
		sound := record(t, meeting("wood", 0.03, x), 0, 0.12)
		if ratio := sound.rms(0) / sound.rms(1); ratio < want[0] || ratio > want[1] {
			t.Errorf("at x = %g the left is %.2f times the right", x, ratio)
		}
	}
}

const downpour = `
obstacles: [{shape: box, size: [0.3, 0.6, 0.3], hollow: true}]
fills: [{count: 300, region: {size: [0.3, 0.6, 0.3]}, body: {radius: 0.012, material: glass}}]
`

func TestPartsJoinIntoOneRecording(t *testing.T) {
	whole := record(t, downpour, 0, 0.6)
	if joined := append(record(t, downpour, 0, 0.3333), record(t, downpour, 0.3333, 0.6)...); !slices.Equal(whole, joined) {
		t.Error("they differ")
	}
	if peak := whole.peak(); peak < 0.3 || peak > ceiling*(1+1e-12) {
		t.Errorf("the peak is %g", peak)
	}
}

func TestListeningDoesNotChangeTheRun(t *testing.T) {
	plain, heard := build(downpour), build(downpour)
	r := NewRecorder(heard, 0, 1, 1, func([]Frame) error { return nil })
	for range 240 {
		must(0, plain.World.Step())
		must(0, heard.World.Step())
		must(0, r.Observe(heard.World, func() render.Camera { return front }))
	}
	if plain.World.Totals() != heard.World.Totals() {
		t.Error("the runs differ")
	}
}

// A limiter that clipped would flatten the tops of a sine, and so add its third harmonic.
func TestTheLimiterKeepsTheShapeOfAWave(t *testing.T) {
	random, l := rand.New(rand.NewPCG(1, 2)), newLimiter()
	var out recording
	for n := range 800 {
		var sound [block]Frame
		level := 30.0
		if n < 400 {
			level = math.Pow(10, 6*random.Float64()-3)
		}
		for i := range sound {
			sound[i][0] = level * math.Sin(2*math.Pi*1000*float64(n*block+i)/Rate)
		}
		l.exchange(&sound)
		out = append(out, sound[:]...)
	}
	steady := out.between(2, 2.1)
	if third := math.Sqrt(steady.power(3000) / steady.power(1000)); out.peak() > ceiling*(1+1e-12) || third > 1e-3 {
		t.Errorf("the peak is %g, and the third harmonic %g", out.peak(), third)
	}
}

func TestRollingAndSlidingAreHeardSoftly(t *testing.T) {
	const floor, rolling = "{shape: plane}", "velocity: [1, 0, 0], angular_velocity: [0, 0, -20]"
	listen := func(obstacle, body string) recording {
		return record(t, fmt.Sprintf("obstacles: [%s]\nbodies: [{position: [0, 0.05, 0], %s}]", obstacle, body), 0, 0.2).between(0.05, 0.2)
	}
	rolls, slides := listen(floor, rolling), listen(floor, "velocity: [1.5, 0, 0], lock_rotation: true")
	for name, sound := range map[string]recording{"rolling": rolls, "sliding": slides} {
		if level := sound.rms(0); level < 0.005 || level > 0.04 {
			t.Errorf("%s has a level of %.4f", name, level)
		}
	}
	if slides.centroid() < 2*rolls.centroid() {
		t.Errorf("sliding is at %.0f Hz, and rolling at %.0f", slides.centroid(), rolls.centroid())
	}
	if onFelt := listen("{shape: plane, material: felt}", rolling); onFelt.rms(0) > rolls.rms(0)/2 {
		t.Errorf("felt has a level of %.4f, and wood %.4f", onFelt.rms(0), rolls.rms(0))
	}
	for name, sound := range map[string]recording{
		"at rest":         listen(floor, "mass: 1"),
		"with no grip":    listen(floor, "velocity: [1, 0, 0], material: ideal"),
		"carried along":   listen("{shape: plane, velocity: [1, 0, 0]}", "velocity: [1, 0, 0]"),
		"shaken along":    listen("{shape: plane, shake: {amplitude: [0.01, 0, 0], frequency: 1}}", "velocity: [0.02 * pi, 0, 0], lock_rotation: true"),
		"spun in the air": listen("{shape: plane, position: [0, -9, 0]}", rolling),
	} {
		if sound.peak() > 1e-4 {
			t.Errorf("a ball %s peaks at %g", name, sound.peak())
		}
	}
}

// rush makes a second of sound from impacts among the bodies of the downpour.
func rush(impacts int) (sound recording, strikes int) {
	in := build(downpour)
	bodies, random := slices.Collect(in.World.Bodies()), rand.New(rand.NewPCG(1, 2))
	ear, mixer, sound := NewEar(in), NewMixer(), make(recording, Rate)
	var h Heard
	for i := range impacts {
		a, b, speed := &bodies[random.IntN(len(bodies))], &bodies[random.IntN(len(bodies))], 0.3*random.Float64()
		time := (float64(i) + random.Float64()) / float64(impacts)
		ear.Impact(rigid.Impact{Meeting: rigid.Meeting{A: a.ID, B: b.ID}, Time: time, Point: a.Position, Speed: speed, Impulse: a.Mass * speed})
	}
	ear.Observe(in.World, &h)
	mixer.Add(&h, Viewer{func(time float64) float64 { return time }, front, 1})
	mixer.Read(sound)
	return sound, len(h.strikes)
}

func TestAHundredThousandImpactsAreARush(t *testing.T) {
	sound, strikes := rush(100_000)
	steady := sound.between(0.7, 1)
	if level := steady.rms(0); strikes > 16_100 || level < 0.08 || level > loudest*1.1 || steady.peak() > 5*level {
		t.Errorf("%d strikes give a level of %.3f and a peak of %.3f", strikes, level, steady.peak())
	}
}

func BenchmarkASecondOfARush(b *testing.B) {
	for b.Loop() {
		rush(100_000)
	}
}

func TestALiveRunIsHeardOnceAndAgainAfterARewind(t *testing.T) {
	in := build(drop)
	start, live := in.World.Clone(), NewLive(in)
	var h Heard
	for range 2 {
		w, part, count := start.Clone(), new(rigid.World), 0
		w.OnImpact(live.Impact)
		part.OnImpact(live.Impact)
		for shown := 0.001; shown < 0.6; shown += 0.001 {
			for must(w.StepWithin(shown)) {
				live.Observe(w)
			}
			part.CopyFrom(w)
			must(0, part.RunTo(shown))
			live.Observe(part)
			live.Take(shown, &h)
			count += len(h.strikes)
			if len(h.strikes) > 0 && shown > fall+0.001 {
				t.Errorf("the impact at %.4f s is heard at %.4f", fall, shown)
			}
		}
		if count != 1 {
			t.Errorf("it is heard %d times", count)
		}
		live.JumpTo(0)
	}
}

func TestAStreamKeepsTimeThroughUnevenFrames(t *testing.T) {
	in := build(drop)
	live, stream := NewLive(in), NewStream()
	in.World.OnImpact(live.Impact)
	var h Heard
	var out recording
	for frame := 0; in.World.Time() < 0.6; frame++ {
		from := in.World.Time()
		for range 2 + frame%3*2 {
			must(0, in.World.Step())
			live.Observe(in.World)
		}
		live.Take(in.World.Time(), &h)
		stream.Play(&h, Stretch{from, in.World.Time(), in.World.Time() - from, front, 1})
		device := make(recording, Rate/60)
		stream.Read(device)
		out = append(out, device...)
	}
	if got := out.onset() - leastBuffered; math.Abs(got-fall) > 1.0/Rate {
		t.Errorf("it sounds at %.5f s, want %.5f", got, fall)
	}
}

func TestAMelodyIsPlayedInTuneAndInTurn(t *testing.T) {
	for _, material := range []string{"wood", "rubber"} {
		sound := record(t, fmt.Sprintf(`
obstacles: [{shape: plane, note: [A4, F#5, 100]}]
bodies: [{position: [0, 1.05, 0], material: {base: %s, restitution: 1}}]`, material), 0, 3.4)
		for n, want := range []float64{440, 739.99, 100, 440} {
			time := fall * float64(2*n+1)
			if got := sound.between(time+0.02, time+0.2).strongest(); math.Abs(1200*math.Log2(got/want)) > 10 {
				t.Errorf("note %d of %s is at %.1f Hz, want %g", n, material, got, want)
			}
		}
	}
}

func TestAMelodyKeepsItsPlaceThroughChatterAndRewinds(t *testing.T) {
	m := melodies{}
	var turns []int
	for _, time := range []float64{1, 1.01, 2, 3, 2, 3, 4} {
		turns = append(turns, m.turn("bar", time, 1))
	}
	m.forget(1.5)
	if turns = append(turns, m.turn("bar", 3.5, 1)); !slices.Equal(turns, []int{0, 0, 1, 2, 1, 2, 3, 1}) {
		t.Errorf("the turns are %v", turns)
	}
}

package rigid

import (
	"fmt"
	"math"
	"runtime"
	"testing"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// The benchmarks are the rows of docs/performance.md. Each operation is one whole run.

// timeRuns runs clones of a world for some time.
func timeRuns(b *testing.B, start lab, threads int, time float64) {
	l := lab{new(World), b}
	for b.Loop() {
		b.StopTimer()
		l.CopyFrom(start.World)
		l.SetThreads(threads)
		b.StartTimer()
		l.run(start.Time() + time)
	}
	b.ReportMetric(float64(l.Impacts()-start.Impacts()), "impacts")
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*l.BodyCount()*(l.Steps()-start.Steps())), "ns/body-step")
}

func onThreads(b *testing.B, start lab, time float64) {
	for _, threads := range []int{1, 2} {
		b.Run(fmt.Sprint("threads=", threads), func(b *testing.B) { timeRuns(b, start, threads, time) })
	}
}

func BenchmarkPile(b *testing.B) { onThreads(b, heap(b, 20, 25, 1), 5) }

func BenchmarkPileAwake(b *testing.B) { timeRuns(b, heap(b, 20, 25, 1, sleepless), 1, 5) }

func BenchmarkGas(b *testing.B) { onThreads(b, gas(b, 22), 2) }

func BenchmarkGravitation(b *testing.B) {
	l, r := newLab(b, weightless, func(s *Settings) { s.Gravitation = Gravitation{Constant: 1e-3, Softening: 0.05} }), seeded(1)
	for l.BodyCount() < 20_000 {
		if p := gaussian(r, 5); l.HasRoom(p, 0.01) {
			l.add(BodyDef{Radius: 0.01, Position: p, Velocity: gaussian(r, 0.5), Material: gravel})
		}
	}
	l.run(0.05) // the first steps build every list
	onThreads(b, l, 0.25)
}

func BenchmarkGrowth(b *testing.B) {
	b.Run("pile", func(b *testing.B) { timeRuns(b, heap(b, 43, 54, 1), 1, 5) })
	b.Run("gas", func(b *testing.B) { timeRuns(b, gas(b, 46), 1, 2) })
}

func BenchmarkMillion(b *testing.B) {
	for b.Loop() {
		l := gas(b, 100)
		l.run(0.25)
		runtime.GC()
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.HeapAlloc)/float64(l.BodyCount()), "B/body")
	}
}

// mixture holds elastic spheres of one density that fill a tenth of a box. radius is given each one's
// rank, from 0 to under 1, and must not grow with it. Speeds go as mass to the power −slowing, so ½
// gives all one temperature.
func mixture(tb testing.TB, count int, slowing float64, radius func(rank float64) float64) lab {
	l, r, volume := newLab(tb, weightless), seeded(1), 0.0
	for k := range count {
		volume += 4 * math.Pi / 3 * math.Pow(radius(float64(k)/float64(count)), 3)
	}
	side := math.Cbrt(volume / 0.1)
	l.room(v3{side, side, side})
	for l.BodyCount() < count {
		size := radius(float64(l.BodyCount()) / float64(count))
		across := func() float64 { return between(r, size, side-size) }
		if p, mass := (v3{across(), across(), across()}), math.Pow(size/0.05, 3); l.HasRoom(p, size) {
			l.add(BodyDef{Radius: size, Mass: mass, Position: p, Velocity: gaussian(r, math.Pow(mass, -slowing)), Material: ideal})
		}
	}
	return l
}

func BenchmarkMixedRadii(b *testing.B) {
	for _, c := range []struct {
		name   string
		radius func(rank float64) float64
	}{
		{"equal", func(float64) float64 { return 0.05 }},
		{"100 to 1, even in the logarithm", func(rank float64) float64 { return 5 * math.Pow(0.01, rank) }},
		{"100 to 1, mostly small", func(rank float64) float64 { return 0.05 / math.Sqrt(rank+1e-4) }},
		{"one of 20 radii", func(rank float64) float64 { return 0.05 + 0.95*float64(geom.Bit(rank == 0)) }},
		{"one of 100 radii", func(rank float64) float64 { return 0.05 + 4.95*float64(geom.Bit(rank == 0)) }},
	} {
		b.Run(c.name+"/one temperature", func(b *testing.B) { timeRuns(b, mixture(b, 10_000, 0.5, c.radius), 1, 2) })
		b.Run(c.name+"/one speed", func(b *testing.B) { timeRuns(b, mixture(b, 10_000, 0, c.radius), 1, 2) })
	}
}

// BenchmarkSteadyStep is for its count of allocations.
func BenchmarkSteadyStep(b *testing.B) {
	shaken := heap(b, 12, 10, 1)
	shaken.place(ObstacleDef{Shape: Plane{Normal: v3{0, 1, 0}}, Position: v3{0, 0.1, 0}, Shake: Shake{Amplitude: v3{0, 0.01, 0}, Frequency: 4}})
	for name, l := range map[string]lab{"gas": gas(b, 22), "shaken pile": shaken} {
		b.Run(name, func(b *testing.B) {
			l.run(l.Time() + 3)
			b.ReportAllocs()
			for b.Loop() {
				l.must(l.Step())
			}
		})
	}
}

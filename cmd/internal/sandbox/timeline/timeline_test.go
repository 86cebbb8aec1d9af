package timeline

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom-sim/carom/rigid"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// rattle is rough balls in a box. It is chaotic, so one wrong bit soon shows.
func rattle(count int) (*rigid.World, rigid.BodyID) {
	w := must(rigid.NewWorld(rigid.DefaultSettings()))
	must(w.AddObstacle(rigid.ObstacleDef{Name: "box", Shape: rigid.Box{Size: mgl64.Vec3{1, 1, 1}, Hollow: true}}))
	var last rigid.BodyID
	for i := range count {
		x := float64(i)
		last = must(w.AddBody(rigid.BodyDef{
			Name: "ball", Radius: 0.05, Mass: 1, Material: rigid.Material{Surface: rigid.Surface{Restitution: 0.9, Friction: 0.3}},
			Position: mgl64.Vec3{0.11*x - 0.4, 0, 0}, Velocity: mgl64.Vec3{math.Sin(3 * x), math.Cos(5 * x), math.Sin(7 * x)},
		}))
	}
	return w, last
}

func state(w *rigid.World) (all []mgl64.Vec3) {
	for b := range w.Bodies() {
		all = append(all, b.Position, b.Momentum, b.AngularMomentum)
	}
	return all
}

func stateAt(t *testing.T, line *Timeline, time float64) []mgl64.Vec3 {
	t.Helper()
	w := new(rigid.World)
	if err := errors.Join(line.Reach(time), line.Sample(time, w)); err != nil {
		t.Fatal(err)
	}
	return state(w)
}

func kick(time float64, id rigid.BodyID) Action {
	return Action{Time: time, Apply: func(w *rigid.World) error {
		return w.ApplyImpulse(id, mgl64.Vec3{1, 2, 0}, mgl64.Vec3{})
	}}
}

func TestAnyMomentComesBackBitForBit(t *testing.T) {
	w, ball := rattle(8)
	line, random := New(w, 1<<30), rand.New(rand.NewPCG(1, 2))
	var times []float64
	seen := map[float64][]mgl64.Vec3{}
	for time := 0.0; time < 2; time += 0.05 * random.Float64() {
		if random.IntN(8) == 0 {
			if err := line.Do(kick(time, ball)); err != nil {
				t.Fatal(err)
			}
		}
		times, seen[time] = append(times, time), stateAt(t, line, time)
	}
	for _, i := range random.Perm(len(times)) {
		if !slices.Equal(stateAt(t, line, times[i]), seen[times[i]]) {
			t.Fatalf("the world at %g s differs from the first time", times[i])
		}
	}
}

func TestLookingDoesNotChangeTheRun(t *testing.T) {
	w, _ := rattle(8)
	plain, line := w.Clone(), New(w, 1<<30)
	for time := 0.0; time < 1; time += 0.0123 {
		stateAt(t, line, time)
	}
	if err := plain.RunTo(1); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(stateAt(t, line, 1), state(plain)) {
		t.Error("a run that was looked at differs from one that was not")
	}
}

func TestHistoryKeepsToItsCapAndStillReachesTheStart(t *testing.T) {
	w, _ := rattle(4)
	memoryCap := 12 * w.CloneSize()
	line := New(w, memoryCap)
	early := stateAt(t, line, 0.3)
	for time := 1.0; time <= 20; time++ {
		stateAt(t, line, time)
		if line.Bytes() > memoryCap {
			t.Fatalf("%d bytes at %g s, over the cap of %d", line.Bytes(), time, memoryCap)
		}
	}
	if !slices.Equal(stateAt(t, line, 0.3), early) {
		t.Error("an early moment was lost")
	}
}

func TestAnActionReplacesTheFutureAndSetLogBringsItBack(t *testing.T) {
	w, ball := rattle(4)
	line := New(w, 1<<30)
	if err := line.Do(kick(0.7, ball)); err != nil {
		t.Fatal(err)
	}
	first, log := stateAt(t, line, 1), line.Log()
	if err := line.Do(kick(0.301, ball)); err != nil {
		t.Fatal(err)
	}
	if len(line.Log()) != 1 || slices.Equal(stateAt(t, line, 1), first) {
		t.Fatal("the later kick survived the earlier one")
	}
	if from, differs := line.SetLog(log); !differs || from != 0.301 {
		t.Errorf("SetLog = %g, %v; want 0.301, true", from, differs)
	}
	if !slices.Equal(stateAt(t, line, 1), first) {
		t.Error("the old log gave another run")
	}
}

func TestAFailedActionChangesNothing(t *testing.T) {
	w, _ := rattle(4)
	line := New(w, 1<<30)
	want := stateAt(t, line, 1)
	if err := line.Do(kick(0.301, rigid.BodyID{})); !errors.Is(err, rigid.ErrNotFound) {
		t.Fatalf("got %v, want ErrNotFound", err)
	}
	if len(line.Log()) != 0 || !slices.Equal(stateAt(t, line, 1), want) {
		t.Error("the run changed")
	}
}

type blind struct{}

func (blind) Observe(*rigid.World) {}
func (blind) Forget(float64)       {}

func TestRunnerStopsAtTheExactTimeOfAnImpact(t *testing.T) {
	for _, stride := range []float64{10, 0.0007} { // in one go, and in slow motion
		w := must(rigid.NewWorld(rigid.DefaultSettings()))
		must(w.AddObstacle(rigid.ObstacleDef{Shape: rigid.Plane{Normal: mgl64.Vec3{0, 1, 0}}}))
		must(w.AddBody(rigid.BodyDef{Radius: 0.1, Mass: 1, Position: mgl64.Vec3{0, 1.1, 0}, Material: rigid.Material{Surface: rigid.Surface{Restitution: 1}}}))
		r := Start(w, 1<<30, blind{}, func() {})
		defer r.Close()
		fall := math.Sqrt(2 / 9.81)
		var moment Moment
		for _, want := range []float64{fall, 3 * fall} {
			r.StopAtImpact(moment.Time + 1e-8)
			for moment.Impact = nil; moment.Impact == nil && moment.Time < 5; moment, _ = r.Take() {
				r.Advance(stride, math.Inf(1))
				r.Wait()
			}
			if math.Abs(moment.Time-want) > 1e-6 {
				t.Fatalf("stride %g: stopped at %.9f s, want %.9f", stride, moment.Time, want)
			}
		}
	}
}

func TestRunnerStopsWhereTheRunDiverges(t *testing.T) {
	w, _ := rattle(1)
	w.SetForceFunc(func(time float64, _ rigid.Body) (force, torque mgl64.Vec3) {
		if time > 0.5 {
			force[0] = math.NaN()
		}
		return force, torque
	})
	r := Start(w, 1<<30, blind{}, func() {})
	defer r.Close()
	r.Advance(1, 1)
	r.Wait()
	moment, _ := r.Take()
	if moment.Err == nil || math.Abs(moment.Time-0.5) > 0.01 || math.IsNaN(state(moment.World)[0][0]) {
		t.Errorf("stopped at %g s with %v, at %v", moment.Time, moment.Err, state(moment.World))
	}
}

func TestARunnerEndsIfItIsClosedAsItWakes(t *testing.T) {
	w, _ := rattle(1)
	r := Start(w, 1<<30, blind{}, func() {})
	r.work.Lock()
	r.Seek(0)
	time.Sleep(20 * time.Millisecond) // it wakes, and waits to take its order
	go r.Close()
	time.Sleep(20 * time.Millisecond)
	r.work.Unlock()
	select {
	case <-r.stopped:
	case <-time.After(time.Minute):
		t.Error("it went back to sleep")
	}
}

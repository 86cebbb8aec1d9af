package scenes

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/carom-sim/carom/rigid"
)

// lessonRun is a built-in scene being run, with the means to measure it as a student would.
type lessonRun struct {
	*testing.T
	name  string
	slid  []string // overrides that move its sliders
	scene *Scene
	world *rigid.World
}

// restart goes back to time 0, with some values of the scene changed.
func (r *lessonRun) restart(overrides ...string) {
	r.scene = must(must(OpenBuiltin(r.name)).Scene(slices.Concat(r.slid, overrides)...))
	r.world = must(r.scene.Build()).World
	r.world.SetThreads(1)
}

func (r *lessonRun) body(name string) rigid.Body {
	r.Helper()
	id, found := FindBody(r.world, name)
	if !found {
		r.Fatalf("there is no body %q", name)
	}
	return must(r.world.Body(id))
}

func (r *lessonRun) runTo(time float64) {
	r.Helper()
	if err := r.world.RunTo(time); err != nil {
		r.Fatal(err)
	}
}

// step takes a step, and reports false once the scene is over.
func (r *lessonRun) step() bool { return must(r.world.StepWithin(r.scene.Duration)) }

// until runs on to the moment, within a step, at which a condition starts to hold, and returns it.
// That must happen before the scene ends.
func (r *lessonRun) until(holds func() bool) float64 {
	r.Helper()
	before := r.world.Clone()
	for !holds() {
		before.CopyFrom(r.world)
		if !r.step() {
			r.Fatalf("the scene ends at %g s with this still to happen", r.world.Time())
		}
	}
	early, late := before.Time(), r.world.Time()
	for range 20 {
		middle := (early + late) / 2
		r.world.CopyFrom(before)
		r.runTo(middle)
		if holds() {
			late = middle
		} else {
			early = middle
		}
	}
	r.world.CopyFrom(before)
	r.runTo(late)
	return late
}

// untilFalls runs on until a value next falls through zero, and returns the time.
func (r *lessonRun) untilFalls(value func() float64) float64 {
	r.Helper()
	r.until(func() bool { return value() > 0 })
	return r.until(func() bool { return value() < 0 })
}

// period returns the time between two falls of a value through zero.
func (r *lessonRun) period(value func() float64) float64 {
	r.Helper()
	first := r.untilFalls(value)
	return r.untilFalls(value) - first
}

// largest returns the largest that a value gets in the rest of the scene.
func (r *lessonRun) largest(value func() float64) float64 {
	most := value()
	for r.step() {
		most = max(most, value())
	}
	return most
}

// states checks a phrase of the description, in which each # stands for a number, against what was
// measured. A number must be right to its last digit. After "about" it may be 5% off instead, after
// "roughly" (for a sample of a few hundred) 12%, and after "within" it is an upper bound.
func (r *lessonRun) states(phrase string, measured ...float64) {
	r.Helper()
	description := strings.Join(strings.Fields(r.scene.Description), " ")
	match := regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(phrase), "#", `(\d+(?:\.\d+)?)`)).FindStringSubmatch(description)
	if len(match) != 1+len(measured) {
		r.Errorf("the description lacks %q with %d numbers", phrase, len(measured))
		return
	}
	for i, before := range strings.Split(phrase, "#")[:len(measured)] {
		stated := must(strconv.ParseFloat(match[i+1], 64))
		_, decimals, _ := strings.Cut(match[i+1], ".")
		slack := 0.501 * math.Pow10(-len(decimals)) // a value on the very edge may round either way
		low, high := stated-slack, stated+slack
		switch {
		case strings.Contains(before, "about"):
			low, high = 0.95*stated, 1.05*stated
		case strings.Contains(before, "roughly"):
			low, high = 0.88*stated, 1.12*stated
		case strings.Contains(before, "within"):
			low, high = 0, stated
		}
		r.Logf("%s: %.6g", match[i+1], measured[i])
		if !(measured[i] >= low && measured[i] <= high) {
			r.Errorf("the description says %q, but for %s the run gives %.6g", match[0], match[i+1], measured[i])
		}
	}
}

// shows checks a phrase of the description that has no number.
func (r *lessonRun) shows(phrase string, holds bool) {
	r.Helper()
	r.states(phrase)
	if !holds {
		r.Errorf("the description says %q, but the run does not show it", phrase)
	}
}

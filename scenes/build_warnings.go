package scenes

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes/internal/problems"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	// overlapsSought bounds the search, as one misplaced fill can overlap a million times.
	overlapsSought = 200
	// coarseStep is the step times the fastest rate past which a textbook method is far off: about
	// a dozen steps a cycle.
	coarseStep = 0.5
	// eulerGrowth is the logarithm of the factor, a million million, past which a run is no lesson but a blow-up.
	// Euler's method multiplies an oscillator's energy by 1 + (ωh)² in each step.
	eulerGrowth = 28
	// coarseFall is g times the square of the step, in radii, past which contacts are far off.
	coarseFall = 0.1
	// linkSlack is the share of its length by which a link's ends may be misplaced, as rounding by hand does.
	linkSlack = 0.01
	// manySteps would take hours even for one body.
	manySteps = 1e9
)

// Warnings lists likely mistakes, at most 20. Call it before the first step.
func (in *Instance) Warnings() []Problem {
	r := &problems.Report{Source: in.Scene.source}
	in.warnOfOverlaps(r)
	in.warnOfLinks(r)
	in.warnOfContacts(r)
	in.warnOfSettings(r)
	if in.Scene.Flat {
		in.warnOfDepth(r)
	}
	return slices.Concat(in.Scene.doubts, listed(r), in.notes)
}

func (in *Instance) warnOfOverlaps(r *problems.Report) {
	for _, overlap := range in.World.Overlaps(overlapsSought) {
		body, _ := in.World.Body(overlap.A)
		obstacle, _ := in.World.Obstacle(overlap.Obstacle)
		path, a, b := TagOf(body.Tag).Origin.Path()+".position", text.Quote(overlap.NameA), text.Quote(overlap.NameB)
		box, _ := obstacle.Def.Shape.(rigid.Box)
		sphere, _ := obstacle.Def.Shape.(rigid.Sphere)
		_, isPlane := obstacle.Def.Shape.(rigid.Plane)
		switch deep := overlap.Depth > body.Radius; {
		case deep && (box.Hollow || sphere.Hollow):
			r.AtPath(path, "%s starts outside its container %s; move it inside", a, b)
		case deep && isPlane:
			r.AtPath(path, "%s starts behind the plane %s; move it to the side that the normal points to", a, b)
		case overlap.Depth > 2*body.Radius && overlap.B == (rigid.BodyID{}):
			r.AtPath(path, `%s starts inside the solid %s; if that is a container, give it "hollow: true"`, a, b)
		default:
			r.AtPath(path, "%s overlaps %s by %.3g m at the start; they will be eased apart", a, b, overlap.Depth)
		}
	}
}

func (in *Instance) warnOfLinks(r *problems.Report) {
	for link := range in.World.Links() {
		def, span := link.Def, link.To.Sub(link.From).Len()
		if def.Via != nil {
			span, _ = in.World.PathLength(def.Ends, def.Via) // its bodies are there
		}
		if off := span/def.Length - 1; def.Start == 0 && (off > linkSlack || off < -linkSlack && def.Kind == rigid.Rod) {
			r.AtPath(TagOf(def.Tag).Origin.Path()+".length", "%s has length %g m, but its ends start %.4g m apart%s; leave out length to take it as placed",
				text.Quote(def.Name), def.Length, span, map[bool]string{true: " over its pulleys"}[def.Via != nil])
		}
	}
}

func (in *Instance) warnOfSettings(r *problems.Report) {
	s, settings := in.Scene, in.World.Settings()
	if method := settings.Integrator; method != rigid.Verlet && method != rigid.RK45 {
		if rate := in.World.HighestFrequency(); settings.Step*rate > coarseStep {
			r.AtPath("integrator", "a step of %.3g s is too long for %s with forces this stiff; use a step under %.2g s, or verlet", settings.Step, s.Integrator, coarseStep/rate)
		} else if growth := rate * rate * settings.Step * s.Duration; method == rigid.Euler && growth > eulerGrowth && in.hasFreeSpring() {
			r.AtPath("integrator", "a step of %.3g s is too long for euler over %.3g s, in which its springs may swing without bound; use a step under %.2g s, or symplectic-euler",
				settings.Step, s.Duration, settings.Step/growth)
		} else if longest := in.longestStepForGrains(); settings.Step > longest {
			r.AtPath("integrator", "a step of %.3g s is too long for %s with bodies this small, which will sink into what they land on; use a step under %.2g s, or verlet",
				settings.Step, s.Integrator, longest)
		}
	}
	if steps := s.Duration / settings.Step; steps > manySteps {
		r.AtPath("duration", "a duration of %g s is %.2g steps; give a longer step", s.Duration, math.Ceil(steps))
	}
	if s.Gravitation != nil && s.Gravity == (mgl64.Vec3{0, -9.81, 0}) && len(s.Obstacles) == 0 {
		r.AtPath("gravitation", `uniform gravity is still on, so the whole scene falls; add "gravity: [0, 0, 0]"`)
	}
}

// hasFreeSpring reports whether some spring has no damper.
func (in *Instance) hasFreeSpring() bool {
	for spring := range in.World.Springs() {
		if spring.Def.Damping == 0 {
			return true
		}
	}
	return false
}

// longestStepForGrains returns the longest step in which the smallest body can land, if there is anything to land on.
func (in *Instance) longestStepForGrains() float64 {
	smallest := math.Inf(1)
	if len(in.Scene.Obstacles) > 0 {
		for b := range in.World.Bodies() {
			smallest = min(smallest, b.Radius)
		}
	}
	return math.Sqrt(coarseFall * smallest / in.World.Settings().Gravity.Len())
}

package scenes

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

func init() { maps.Copy(lessons, lessonsOfSolids) }

var vertical = mgl64.Vec3{0, 1, 0}

// lean returns the angle of a body's own Y from the vertical, in degrees.
func lean(b rigid.Body) float64 {
	axis := b.Orientation.Rotate(vertical)
	return math.Atan2(math.Hypot(axis[0], axis[2]), axis[1]) * degreesPerRadian
}

// moves runs to a time, and returns how far the body that has gone furthest is from its start.
func (r *lessonRun) moves(time float64) (furthest float64) {
	start := slices.Collect(r.world.Bodies())
	r.runTo(time)
	for _, b := range start {
		furthest = max(furthest, must(r.world.Body(b.ID)).Position.Sub(b.Position).Len())
	}
	return furthest
}

var lessonsOfSolids = map[string]func(r *lessonRun){
	"rolling-coin": func(r *lessonRun) {
		r.states("takes # s for each lap", r.period(func() float64 { return r.body("coin").Position.X() }))
		r.states("leans by #°", 90-lean(r.body("coin")))
	},
	"dice": func(r *lessonRun) {
		faces := func() (all []mgl64.Vec3) {
			r.runTo(r.scene.Duration)
			for b := range r.world.Bodies() {
				up := b.Orientation.Conjugate().Rotate(vertical)
				all = append(all, mgl64.Vec3{math.Round(up[0]), math.Round(up[1]), math.Round(up[2])})
			}
			return all
		}
		first := faces()
		r.restart(fmt.Sprint("params.speed=", 1.001*r.scene.Params["speed"]))
		r.shows("by a thousandth, and other faces come up", !slices.Equal(first, faces()))
	},
	"tip-or-slide": func(r *lessonRun) {
		plank := r.scene.Obstacles[1]
		rate := plank.AngularVelocity.Len() * degreesPerRadian
		// A block lets go with no acceleration, so its path is traced back from two speeds on the plank:
		// at first the speed grows as the square of the time.
		letGo := func(name string) (degrees float64, tips bool) {
			speed := func() float64 {
				b := r.body(name)
				return b.Velocity.Sub(plank.AngularVelocity.Cross(b.Position.Sub(plank.Position))).Len()
			}
			first := r.until(func() bool { return r.world.Time() > 2 && speed() > 0.0005 })
			second := r.until(func() bool { return speed() > 0.002 })
			return (2*first - second) * rate, r.body(name).AngularVelocity.Sub(plank.AngularVelocity).Len() > 1e-3
		}
		tall, tallTips := letGo("tall")
		middle, middleTips := letGo("middle")
		squat, squatTips := letGo("squat")
		r.states("tips at #°, the middle one at #°, and the squat one never does: it slides at #°", tall, middle, squat)
		r.shows("the squat one never does", tallTips && middleTips && !squatTips)
	},
	"overhang": func(r *lessonRun) {
		r.restart("params.share=0.99")
		length := r.scene.Params["length"]
		r.shows("They stand at 0.99", r.moves(0.5) < 1e-6)
		r.states("it is # lengths", (r.body("block-1").Position.X()/length+0.5)/0.99)
		r.restart("params.share=1.01")
		r.shows("at 1.01 they tip", r.moves(0.4) > length/50)
	},
	"stone-arch": func(r *lessonRun) {
		r.restart("params.thickness=0.11")
		r.shows("stands at 0.11", r.moves(0.5) < 1e-5)
		r.restart("params.thickness=0.10")
		r.shows("at 0.10 it folds", r.moves(0.4) > 0.05)
	},
	"dominoes": func(r *lessonRun) {
		const count = 24 // of them, to be quick
		r.restart(fmt.Sprint("params.count=", count))
		r.runTo(1.8)
		r.states("here about #° from upright", lean(r.body(memberName("domino", count/2))))
	},
	"floating-beam": func(r *lessonRun) {
		r.runTo(r.scene.Duration)
		heel := func(name string) float64 { return math.Abs(math.Remainder(lean(r.body(name)), 90)) }
		r.shows("of 0.1 it lies level", heel("s = 0.1") < 0.05)
		r.states("which is #°, and at 0.5 it floats on its edge, at #°", heel("s = 0.23"), heel("s = 0.5"))
	},
}

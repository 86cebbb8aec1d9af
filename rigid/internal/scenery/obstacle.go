// Package scenery holds what bodies meet but cannot move: obstacles and zones.
//
// It reads the clock and the bodies' paths. It writes the counts of its zones, and removes the
// bodies that enter one that takes them out. An obstacle's pose is a closed form of the time, so it
// gathers no error.
package scenery

import (
	"math"
	"sync"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/clock"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/shape"
)

type vec = geom.Vec

// Obstacle is a shape with a motion of its own.
type Obstacle struct {
	Shape     shape.Shape
	ForSolids func() shape.Shape // the shape as solids meet it, made when it is first needed; set by Complete
	Material  int32              // −1 to take the body's
	Period    clock.Period

	Position, Velocity, Spin vec
	Orientation              geom.Quat
	Amplitude                vec     // of its shake
	ShakeRate, ShakePhase    float64 // rad/s and rad

	Turned, Driven, Bounded bool // set by Complete
	Curved                  bool // it has hollows or faces that are round; set by Complete
	Ribbed                  bool // it is a lathe; set by Complete
	Active                  bool // within its period

	// In a periodic cell.
	Middle    vec     // from its position
	Clearance float64 // half the least gap between it and an image
	Endless   bool    // it runs all the way along some side
}

// Feature is one feature of one obstacle's shape.
type Feature struct{ Obstacle, Number int32 }

// OfFirstObstacle splits a list of features after those of the first obstacle in it.
func OfFirstObstacle(features []Feature) (its, rest []Feature) {
	n := 1
	for n < len(features) && features[n].Obstacle == features[0].Obstacle {
		n++
	}
	return features[:n], features[n:]
}

// Complete works out what follows from the obstacle's shape and motion.
func (o *Obstacle) Complete() {
	if o.Amplitude.IsZero() {
		o.ShakeRate = 0
	}
	o.Turned = o.Orientation != geom.Identity || !o.Spin.IsZero()
	o.Driven = !o.Velocity.IsZero() || !o.Spin.IsZero() || !o.Amplitude.IsZero()
	_, o.Bounded = o.Shape.Bounds()
	own := o.Shape
	o.ForSolids = sync.OnceValue(func() shape.Shape { return shape.ForSolids(own) })
	switch o.Shape.(type) {
	case *shape.Lathe, *shape.SmoothLathe:
		o.Curved, o.Ribbed = true, true
	case *shape.Bowl, shape.Smooth:
		o.Curved = true
	}
}

// PoseAt returns the obstacle's frame at a time of the world.
func (o *Obstacle) PoseAt(time float64) (p body.Pose) {
	o.FillPose(&p, time)
	return p
}

// FillPose is PoseAt for hot loops.
func (o *Obstacle) FillPose(p *body.Pose, time float64) {
	p.Position, p.Velocity, p.Spin, p.Orientation = o.Position.AddScaled(o.Velocity, time), o.Velocity, o.Spin, o.Orientation
	if !o.Amplitude.IsZero() {
		sin, cos := math.Sincos(o.ShakeRate*time + o.ShakePhase)
		p.Position, p.Velocity = p.Position.AddScaled(o.Amplitude, sin), p.Velocity.AddScaled(o.Amplitude, o.ShakeRate*cos)
	}
	if !o.Spin.IsZero() {
		p.Orientation = o.Orientation.Turn(o.Spin.Scale(time))
	}
}

// Local takes a point of the world into the obstacle's axes.
func (o *Obstacle) Local(frame *body.Pose, point vec) vec {
	point = point.Sub(frame.Position)
	if o.Turned {
		return frame.Orientation.Unrotate(point)
	}
	return point
}

// AccelAt returns the acceleration that a point needs in order to keep its velocity relative to the
// obstacle: that of the shake, the centripetal one and Coriolis's.
func (o *Obstacle) AccelAt(frame *body.Pose, time float64, point, relative vec) vec {
	shake := o.Amplitude.Scale(-o.ShakeRate * o.ShakeRate * math.Sin(o.ShakeRate*time+o.ShakePhase))
	return shake.Add(o.Spin.Cross(o.Spin.Cross(point.Sub(frame.Position)).AddScaled(relative, 2)))
}

// TravelTime returns a time within which the obstacle cannot move by this distance, relative to a
// fixed point at this radius from its position.
func (o *Obstacle) TravelTime(distance, radius float64) float64 {
	shake := o.Amplitude.Len()
	speed := o.Velocity.Len() + o.Spin.Len()*(radius+distance)
	if distance > 4*shake {
		return (distance - 2*shake) / speed
	}
	return distance / (speed + shake*o.ShakeRate)
}

// DriveBound bounds the acceleration that a body seems to gain in a driven obstacle's axes, over
// the next while. The body starts at this radius, and has at most this speed and acceleration.
func (o *Obstacle) DriveBound(normal vec, radius, speed, accel, while float64) float64 {
	rate, shake2 := o.Spin.Len(), o.ShakeRate*o.ShakeRate
	if rate == 0 {
		return math.Abs(o.Amplitude.Dot(normal)) * shake2
	}
	shake := o.Amplitude.Len() * shake2
	speed += (accel + shake) * while
	return shake + rate*(accel*while+2*speed+rate*(radius+speed*while))
}

// MeanVelocity returns that of the obstacle's position over a while from a time.
func (o *Obstacle) MeanVelocity(time, while float64) vec {
	half := o.ShakeRate * while / 2
	if half == 0 {
		return o.Velocity.AddScaled(o.Amplitude, o.ShakeRate*math.Cos(o.ShakeRate*time+o.ShakePhase))
	}
	return o.Velocity.AddScaled(o.Amplitude, o.ShakeRate*math.Cos(o.ShakeRate*time+half+o.ShakePhase)*math.Sin(half)/half)
}

// rate returns how fast, in rad/s, the obstacle turns or shakes.
func (o *Obstacle) rate() float64 { return max(o.Spin.Len(), o.ShakeRate) }

// swept returns a box that holds a bounded obstacle between two times, in any phase of its turn and its shake.
func (o *Obstacle) swept(from, until float64) shape.Bounds {
	own, _ := o.Shape.Bounds()
	if !o.Driven {
		return own.Placed(o.Position, o.Orientation)
	}
	if o.Spin.IsZero() {
		own = own.Placed(vec{}, o.Orientation)
	} else {
		axis, _ := o.Spin.Direction()
		own = own.Spun(o.Orientation, axis)
	}
	start, end := o.Position.AddScaled(o.Velocity, from), o.Position.AddScaled(o.Velocity, until)
	shake := o.Amplitude.Max(o.Amplitude.Neg())
	return shape.Bounds{Low: own.Low.Add(start.Min(end)).Sub(shake), High: own.High.Add(start.Max(end)).Add(shake)}
}

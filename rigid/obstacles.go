package rigid

import (
	"iter"
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/shape"
)

type obstacle struct {
	def      ObstacleDef
	shape    shape.Shape
	material int32 // −1 to take the body's

	position, velocity, spin vec
	orientation              quat
	amplitude                vec
	shakeRate                float64 // rad/s

	turned, driven, bounded, active bool
}

// feature is one feature of one obstacle's shape.
type feature struct{ obstacle, number int32 }

// AddObstacle adds an obstacle.
func (w *World) AddObstacle(def ObstacleDef) (ObstacleID, error) {
	if err := def.check(); err != nil {
		return ObstacleID{}, err
	}
	return ObstacleID{w.obstacles.add(w.newObstacle(def))}, nil
}

// SetObstacle replaces an obstacle, keeping its handle.
func (w *World) SetObstacle(id ObstacleID, def ObstacleDef) error {
	k, err := w.obstacles.find(id.handle)
	if err == nil {
		err = def.check()
	}
	if err == nil {
		w.obstacles.items[k] = w.newObstacle(def)
	}
	return err
}

// RemoveObstacle removes an obstacle.
func (w *World) RemoveObstacle(id ObstacleID) error {
	k, err := w.obstacles.find(id.handle)
	if err != nil {
		return err
	}
	w.eachContact(func(c *contact) {
		if c.kind == withObstacle && int(c.source) == k {
			*c = contact{pair: pair{kind: withObstacle, a: c.a, b: -1, source: -1}}
		} else if c.kind == withObstacle && int(c.source) > k {
			c.source--
		}
	})
	w.surroundingsEdited()
	return w.obstacles.remove(id.handle)
}

func (w *World) surroundingsEdited() {
	w.outdated.surroundings, w.obstacleMap, w.nextSwitch = true, nil, 0
	w.edited()
}

// Obstacle returns the state of an obstacle.
func (w *World) Obstacle(id ObstacleID) (Obstacle, error) {
	return stateOf(&w.obstacles, id.handle, w.obstacleState)
}

// Obstacles yields every obstacle in the order added.
func (w *World) Obstacles() iter.Seq[Obstacle] { return states(&w.obstacles, w.obstacleState) }

func (w *World) obstacleState(k int) Obstacle {
	o := &w.obstacles.items[k]
	p := o.poseAt(w.time)
	return Obstacle{ObstacleID{w.obstacles.handles[k]}, o.def, p.position.Array(), fromQuat(p.orientation), w.activeNow(o.def.Period)}
}

func (w *World) activeNow(p Period) bool { return p.holds(w.time + w.slack()) }

func (w *World) newObstacle(def ObstacleDef) obstacle {
	o := obstacle{
		shape: newShape(def.Shape), material: -1, active: w.activeNow(def.Period),
		position: toVec(def.Position), velocity: toVec(def.Velocity), spin: toVec(def.AngularVelocity),
		orientation: toQuat(def.Orientation), amplitude: toVec(def.Shake.Amplitude),
	}
	if def.Material != nil {
		material := *def.Material
		def.Material, o.material = &material, w.materials.intern(material)
	}
	if lathe, ok := def.Shape.(Lathe); ok {
		def.Shape = Lathe{slices.Clone(lathe.Profile)}
	}
	if !o.amplitude.IsZero() {
		o.shakeRate = 2 * math.Pi * def.Shake.Frequency
	}
	o.def, o.turned = def, o.orientation != geom.Identity || !o.spin.IsZero()
	o.driven = !o.velocity.IsZero() || !o.spin.IsZero() || !o.amplitude.IsZero()
	_, o.bounded = o.shape.Bounds()
	w.surroundingsEdited()
	return o
}

// poseAt returns the obstacle's frame at a time of the world.
func (o *obstacle) poseAt(time float64) (p pose) {
	o.fillPose(&p, time)
	return p
}

func (o *obstacle) fillPose(p *pose, time float64) {
	p.position, p.velocity, p.spin, p.orientation = o.position.AddScaled(o.velocity, time), o.velocity, o.spin, o.orientation
	if !o.amplitude.IsZero() {
		sin, cos := math.Sincos(o.shakeRate*time + o.def.Shake.Phase)
		p.position, p.velocity = p.position.AddScaled(o.amplitude, sin), p.velocity.AddScaled(o.amplitude, o.shakeRate*cos)
	}
	if !o.spin.IsZero() {
		p.orientation = o.orientation.Turn(o.spin.Scale(time))
	}
}

// local takes a point of the world into the obstacle's axes.
func (o *obstacle) local(frame *pose, point vec) vec {
	if point = point.Sub(frame.position); o.turned {
		return frame.orientation.Unrotate(point)
	}
	return point
}

// accelAt returns the acceleration that a point needs in order to keep its velocity relative to the
// obstacle: that of the shake, the centripetal one and Coriolis's.
func (o *obstacle) accelAt(frame *pose, time float64, point, relative vec) vec {
	shake := o.amplitude.Scale(-o.shakeRate * o.shakeRate * math.Sin(o.shakeRate*time+o.def.Shake.Phase))
	return shake.Add(o.spin.Cross(o.spin.Cross(point.Sub(frame.position)).AddScaled(relative, 2)))
}

// travelTime returns a time within which the obstacle cannot move by this distance, relative to a
// fixed point at this radius from its position.
func (o *obstacle) travelTime(distance, radius float64) float64 {
	shake := o.amplitude.Len()
	speed := o.velocity.Len() + o.spin.Len()*(radius+distance)
	if distance > 4*shake {
		return (distance - 2*shake) / speed
	}
	return distance / (speed + shake*o.shakeRate)
}

func newObstacleMap(obstacles []obstacle) *obstacleMap {
	m := new(obstacleMap)
	var boxes []shape.Bounds
	for k := range obstacles {
		o := &obstacles[k]
		_, bowl := o.shape.(*shape.Bowl)
		_, lathe := o.shape.(*shape.Lathe)
		m.curvesOrMoves = m.curvesOrMoves || bowl || lathe || o.driven
		if bounds, bounded := o.shape.Bounds(); bounded && !o.driven {
			boxes, m.inTree = append(boxes, bounds.Placed(o.position, o.orientation)), append(m.inTree, int32(k))
		} else {
			m.outside = append(m.outside, int32(k))
		}
	}
	m.tree = shape.NewTree(boxes)
	return m
}

// near appends the obstacles that may come within reach of a point.
func (m *obstacleMap) near(found []int32, point vec, reach float64) []int32 {
	from := len(found)
	found = m.tree.Near(found, point, reach)
	for i := from; i < len(found); i++ {
		found[i] = m.inTree[found[i]]
	}
	return append(found, m.outside...)
}

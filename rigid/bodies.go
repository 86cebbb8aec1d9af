package rigid

import (
	"iter"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/go-gl/mathgl/mgl64"
)

// AddBody adds a body.
func (w *World) AddBody(def BodyDef) (BodyID, error) {
	if err := def.check(); err != nil {
		return BodyID{}, err
	}
	build := w.builder.of(&def)
	if err := w.checkRoomFor(build.Radius); err != nil {
		return BodyID{}, err
	}
	w.beginEdit()
	i := w.extend()
	w.define(i, &def, &build)
	w.zones.Enter(i, nil)
	return BodyID{w.bodies.Label[i].ID}, nil
}

// Grow makes room for n more bodies, so that adding them wastes no memory.
func (w *World) Grow(n int) { w.reserve(max(n, 0)) }

// SetBody replaces a body with def. It keeps its handle, its springs, its links and its joints.
// In a periodic cell it goes there by the shortest way.
func (w *World) SetBody(id BodyID, def BodyDef) error {
	i, err := w.indexOf(id)
	if err == nil {
		err = def.check()
	}
	if err != nil {
		return err
	}
	build := w.builder.of(&def)
	if err := w.checkRoomFor(build.Radius); err != nil {
		return err
	}
	w.beginEdit()
	before := w.bodies.Motion[i].Position
	def.Position = w.bodies.Cell.Beside(toVec(def.Position), before).Array()
	w.sleep.WakeNeighbors(i)
	w.define(i, &def, &build)
	w.zones.Enter(i, &before)
	return nil
}

// define gives body i everything in a checked definition.
func (w *World) define(i int32, def *BodyDef, build *body.Build) {
	pose := body.Pose{Position: toVec(def.Position), Velocity: toVec(def.Velocity), Spin: toVec(def.AngularVelocity), Orientation: toQuat(def.Orientation)}
	if build.Form != nil {
		pose.Position = pose.Position.Add(pose.Orientation.Rotate(build.Form.Center))
	}
	w.bodies.Define(i, build, w.intern(def.Material), &pose)
	w.bodies.Label[i].Name, w.bodies.Label[i].Tag = def.Name, def.Tag
	w.forces.Mark(i)
	w.lists.Place(i)
	w.sleep.KeepAwake([]int32{i})
	w.flight.Drop(i)
	w.outdated.bodies = true
	w.edited()
}

// RemoveBody removes a body, with its springs, links and joints.
func (w *World) RemoveBody(id BodyID) error {
	i, err := w.indexOf(id)
	if err == nil {
		w.beginEdit()
		w.bodies.Remove(i)
		w.outdated.wiring = w.bury(i) || w.outdated.wiring
		w.edited()
	}
	return err
}

// ApplyImpulse strikes a body at a point in the world.
func (w *World) ApplyImpulse(id BodyID, impulse, point mgl64.Vec3) error {
	i, err := w.indexOf(id)
	c := checker{err}
	c.vector("impulse", impulse)
	c.vector("point", point)
	if c.err != nil {
		return c.err
	}
	w.beginEdit()
	w.bodies.Strike(i, toVec(impulse), w.bodies.Cell.Shortest(toVec(point).Sub(w.bodies.Motion[i].Position)))
	w.outdated.bodies = true
	w.edited()
	return nil
}

func (w *World) indexOf(id BodyID) (int32, error) {
	if i, found := w.bodies.IndexOf(id.handle); found {
		return i, nil
	}
	return 0, ErrNotFound
}

// BodyCount returns the number of bodies.
func (w *World) BodyCount() int { return w.bodies.Count }

// Body returns the state of a body.
func (w *World) Body(id BodyID) (Body, error) {
	i, err := w.indexOf(id)
	if err != nil {
		return Body{}, err
	}
	return w.bodyState(i), nil
}

// Bodies yields every body in the order added, and allocates nothing for each.
// The world must not be edited meanwhile.
func (w *World) Bodies() iter.Seq[Body] {
	return func(yield func(Body) bool) {
		for _, i := range w.bodies.Roster.Items {
			if i >= 0 && !yield(w.bodyState(i)) {
				return
			}
		}
	}
}

func (w *World) bodyState(i int32) Body {
	p := w.bodies.Pose(i)
	return w.describe(i, &p, w.bodies.Spin[i].Momentum)
}

// describe returns the public state of body i, were it in this pose.
func (w *World) describe(i int32, p *body.Pose, momentum vec) Body {
	l, state := &w.bodies.Label[i], w.bodies.State(i)
	b := Body{
		ID: BodyID{l.ID}, Name: l.Name, Tag: l.Tag, Mass: l.Mass, Radius: w.bodies.Motion[i].Radius,
		Position: p.Position.Array(), Orientation: fromQuat(p.Orientation),
		Velocity: p.Velocity.Array(), AngularVelocity: p.Spin.Array(),
		Momentum: p.Velocity.Scale(l.Mass).Array(), AngularMomentum: momentum.Array(),
		Asleep: state&(body.Asleep|body.Resting) == body.Asleep,
	}
	if cell := &w.bodies.Cell; cell.Repeats {
		wrapped, image := cell.Locate(p.Position)
		b.Position, b.Image = wrapped.Array(), image
	}
	if l.Form != nil {
		g := l.Form.Given.(*given)
		b.Parts, b.Solids = g.centered, g.placed
	}
	if state.Any(body.Held) {
		b.Load = float64(w.bodies.Inertial[i].NormalSum)
	}
	return b
}

// BodyDef returns a definition that would add the body as it is now.
func (w *World) BodyDef(id BodyID) (BodyDef, error) {
	i, err := w.indexOf(id)
	if err != nil {
		return BodyDef{}, err
	}
	b := w.bodyState(i)
	def := BodyDef{
		Name: b.Name, Tag: b.Tag, Radius: b.Radius, Mass: b.Mass, Material: w.material(w.bodies.Inertial[i].Material),
		Position: b.Position, Orientation: b.Orientation, Velocity: b.Velocity, AngularVelocity: b.AngularVelocity,
	}
	if f := w.bodies.Label[i].Form; f != nil {
		g := f.Given.(*given)
		def.Inertia, def.LockRotation, def.Force, def.Torque = g.inertia, f.Locked, f.Force.Array(), f.Torque.Array()
		def.ForceAt = f.ForceAt
		if len(g.parts)+len(g.solids) > 0 {
			def.Mass, def.Parts, def.Solids = 0, slices.Clone(g.parts), slices.Clone(g.solids)
		}
		if len(f.Parts) > 0 {
			def.Radius, def.Shape = 0, g.shape
			def.Position = def.Position.Sub(w.bodies.Spin[i].Orientation.Rotate(f.Center).Array())
		}
	}
	return def, nil
}

// Inertia returns a body's inertia tensor about its centre of mass, in world axes.
func (w *World) Inertia(id BodyID) (mgl64.Mat3, error) {
	i, err := w.indexOf(id)
	if err != nil {
		return mgl64.Mat3{}, err
	}
	l := &w.bodies.Label[i]
	if l.Form != nil {
		return l.Form.Inertia.Turned(w.bodies.Spin[i].Orientation).Array(), nil
	}
	return geom.Uniform(body.SolidInertia(l.Mass, w.bodies.Motion[i].Radius)).Array(), nil
}

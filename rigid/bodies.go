package rigid

import (
	"iter"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/go-gl/mathgl/mgl64"
)

// AddBody adds a body.
func (w *World) AddBody(def BodyDef) (BodyID, error) {
	if err := def.check(); err != nil {
		return BodyID{}, err
	}
	i := w.extend()
	if int(i)/chunkSize == len(w.chunks) {
		resize(&w.chunks, len(w.chunks)+1)
		w.chunks[len(w.chunks)-1].reset()
	}
	w.label[i].id = w.roster.add(i)
	w.count++
	w.unsorted++
	w.define(i, &def)
	w.enterZones(i, nil)
	return BodyID{w.label[i].id}, nil
}

// Grow makes room for n more bodies, so that adding them wastes no memory.
func (w *World) Grow(n int) {
	n = max(n, 0)
	w.flags, w.motion, w.spin = slices.Grow(w.flags, n), slices.Grow(w.motion, n), slices.Grow(w.spin, n)
	w.inertial, w.path, w.home = slices.Grow(w.inertial, n), slices.Grow(w.path, n), slices.Grow(w.home, n)
	w.due, w.event, w.version = slices.Grow(w.due, n), slices.Grow(w.event, n), slices.Grow(w.version, n)
	w.label, w.owned = slices.Grow(w.label, n), slices.Grow(w.owned, n)
	w.roster.items, w.roster.handles = slices.Grow(w.roster.items, n), slices.Grow(w.roster.handles, n)
	w.neighbors.Reserve(n, 0)
	w.features.Reserve(n, 0)
	w.grid.Reserve(n)
}

// SetBody replaces a body with def. It keeps its handle, its springs and its links.
func (w *World) SetBody(id BodyID, def BodyDef) error {
	i, err := w.indexOf(id)
	if err == nil {
		err = def.check()
	}
	if err != nil {
		return err
	}
	before := w.motion[i].position
	w.wakeNeighbors(i)
	w.radiusSum -= w.motion[i].radius
	w.define(i, &def)
	w.enterZones(i, &before)
	return nil
}

// define gives body i everything in a checked definition.
func (w *World) define(i int32, def *BodyDef) {
	b, orientation, position := newBuild(def), toQuat(def.Orientation), toVec(def.Position)
	if b.form != nil {
		position = position.Add(orientation.Rotate(b.form.center))
	}
	w.flags[i] = w.flags[i]&(sprung|linked|anchored) | b.flags | fresh | hit | offSupport
	w.label[i] = label{def.Name, def.Tag, b.form, b.mass, w.label[i].id}
	w.motion[i] = motion{position: position, velocity: toVec(def.Velocity), radius: b.radius}
	w.inertial[i] = inertial{invMass: 1 / b.mass, invInertia: b.invInertia, material: w.materials.intern(def.Material)}
	w.version[i]++
	w.spin[i] = spin{orientation: orientation, momentum: w.angularMomentum(i, orientation, toVec(def.AngularVelocity))}
	if !w.spin[i].momentum.IsZero() {
		w.flags[i] |= spinning
	}
	w.markForced(i)
	w.radiusSum += b.radius
	w.grid.Put(i, position, b.radius, cellRadius(b.radius, 0))
	w.outdated.bodies = true
	w.edited()
}

// RemoveBody removes a body, with its springs and links.
func (w *World) RemoveBody(id BodyID) error {
	i, err := w.indexOf(id)
	if err == nil {
		w.flags[i] |= gone
		w.discard(i)
		w.edited()
	}
	return err
}

// discard takes a body that is gone out of everything but the arrays.
func (w *World) discard(i int32) {
	w.wakeNeighbors(i)
	for _, j := range w.neighbors.Of(i) {
		w.unlist(j, i)
	}
	w.neighbors.Set(i, nil)
	w.features.Set(i, nil)
	w.grid.Remove(i)
	if w.flags[i]&(sprung|linked) != 0 {
		w.cutLoose(BodyID{w.label[i].id})
	}
	k, _ := w.roster.find(w.label[i].id)
	w.roster.items[k] = -1
	w.version[i]++
	w.flags[i], w.due[i], w.owned[i], w.label[i] = gone, never, span{}, label{}
	w.count, w.radiusSum, w.pulls = w.count-1, w.radiusSum-w.motion[i].radius, w.pulls[:0]
}

// ApplyImpulse strikes a body at a point in the world.
func (w *World) ApplyImpulse(id BodyID, impulse, point mgl64.Vec3) error {
	i, err := w.indexOf(id)
	c := checker{err}
	c.vector("impulse", impulse)
	if c.vector("point", point); c.err != nil {
		return c.err
	}
	m := &w.motion[i]
	m.velocity = m.velocity.AddScaled(toVec(impulse), w.inertial[i].invMass)
	w.addSpin(i, toVec(point).Sub(m.position).Cross(toVec(impulse)), 0)
	w.wake(i)
	w.flags[i] = w.flags[i]&^calm | fresh | hit | offSupport
	w.outdated.bodies = true
	w.edited()
	return nil
}

// addSpin gives body i an angular impulse, at a time in this substep.
func (w *World) addSpin(i int32, impulse vec, time float64) {
	if w.inertial[i].invInertia != 0 && !impulse.IsZero() {
		w.turnTo(i, time)
		w.spin[i].momentum = w.spin[i].momentum.Add(impulse)
		w.flags[i] |= spinning
	}
}

func (w *World) indexOf(id BodyID) (int32, error) {
	k, err := w.roster.find(id.handle)
	if err != nil || w.roster.items[k] < 0 {
		return 0, ErrNotFound
	}
	return w.roster.items[k], nil
}

// BodyCount returns the number of bodies.
func (w *World) BodyCount() int { return w.count }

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
		for _, i := range w.roster.items {
			if i >= 0 && !yield(w.bodyState(i)) {
				return
			}
		}
	}
}

func (w *World) bodyState(i int32) Body {
	p := w.fullPose(i)
	return w.describe(i, &p, w.spin[i].momentum)
}

// describe returns the public state of body i, were it in this pose.
func (w *World) describe(i int32, p *pose, momentum vec) Body {
	l := &w.label[i]
	b := Body{
		ID: BodyID{l.id}, Name: l.name, Tag: l.tag, Mass: l.mass, Radius: w.motion[i].radius,
		Position: p.position.Array(), Orientation: fromQuat(p.orientation),
		Velocity: p.velocity.Array(), AngularVelocity: p.spin.Array(),
		Momentum: p.velocity.Scale(l.mass).Array(), AngularMomentum: momentum.Array(),
		Asleep: w.flags[i]&(asleep|resting) == asleep,
	}
	if l.form != nil {
		b.Parts = l.form.parts
	}
	if w.flags[i]&held != 0 {
		b.Load = float64(w.inertial[i].pressure)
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
		Name: b.Name, Tag: b.Tag, Radius: b.Radius, Mass: b.Mass, Material: w.materials.list[w.inertial[i].material],
		Position: b.Position, Orientation: b.Orientation, Velocity: b.Velocity, AngularVelocity: b.AngularVelocity,
	}
	if f := w.label[i].form; f != nil {
		def.Inertia, def.LockRotation, def.Force, def.Torque = f.givenInertia, f.locked, f.force.Array(), f.torque.Array()
		if len(f.parts) > 0 {
			def.Radius, def.Mass, def.Parts = 0, 0, slices.Clone(f.givenParts)
			def.Position = def.Position.Sub(w.spin[i].orientation.Rotate(f.center).Array())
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
	if f := w.label[i].form; f != nil {
		return f.inertia.Turned(w.spin[i].orientation).Array(), nil
	}
	return geom.Uniform(solidInertia(w.label[i].mass, w.motion[i].radius)).Array(), nil
}

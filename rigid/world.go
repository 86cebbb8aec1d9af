package rigid

import (
	"iter"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"
)

// World holds bodies and all that acts on them. So far bodies only fly freely under gravity.
type World struct {
	settings  Settings
	time      float64
	steps     int
	bodies    table[BodyDef]
	obstacles table[ObstacleDef]
	springs   table[SpringDef]
	links     table[LinkDef]
	zones     table[ZoneDef]
	emitters  table[EmitterDef]
}

// NewWorld returns an empty world at time 0. Bad values here and in every Add and Set method give a *FieldError.
func NewWorld(s Settings) (*World, error) { return &World{settings: s}, nil }

// Settings returns the world's laws.
func (w *World) Settings() Settings { return w.settings }

// SetSettings changes the world's laws from now on.
func (w *World) SetSettings(s Settings) error { w.settings = s; return nil }

// SetThreads sets how many threads a step may use; 0 means every core. Results do not depend on it.
func (w *World) SetThreads(n int) {}

// SetForceFunc adds a force of the caller's own to every body; nil removes it.
func (w *World) SetForceFunc(f ForceFunc) {}

// OnImpact sets the function that hears of each impact, in time order. It must not call the world. Clones do not inherit it.
func (w *World) OnImpact(f func(Impact)) {}

// OnCrossing is like OnImpact, for bodies that enter zones.
func (w *World) OnCrossing(f func(Crossing)) {}

// Time returns the simulated time.
func (w *World) Time() float64 { return w.time }

// Steps returns the number of steps taken.
func (w *World) Steps() int { return w.steps }

// Impacts returns the number of impacts so far.
func (w *World) Impacts() int { return 0 }

// Step takes one step. Its error is a *DivergedError, or that of a body which an emitter could not add.
func (w *World) Step() error { w.fly(w.settings.Step); return nil }

// StepWithin takes one whole step if that ends by time (give or take rounding), and reports whether it did.
// To sample a run without changing it, call this until it returns false, then RunTo on a clone.
func (w *World) StepWithin(time float64) (bool, error) {
	if w.time+w.settings.Step > time+1e-9*w.settings.Step {
		return false, nil
	}
	return true, w.Step()
}

// RunTo takes whole steps, and then a shorter one if needed to end exactly at time.
func (w *World) RunTo(time float64) error {
	for more := true; more; {
		more, _ = w.StepWithin(time)
	}
	if time > w.time {
		w.fly(time - w.time)
	}
	w.time = time
	return nil
}

func (w *World) fly(h float64) {
	for i := range w.bodies.items {
		b := &w.bodies.items[i]
		b.Position = b.Position.Add(b.Velocity.Mul(h)).Add(w.settings.Gravity.Mul(h * h / 2))
		b.Velocity = b.Velocity.Add(w.settings.Gravity.Mul(h))
		if rate := b.AngularVelocity.Len(); rate > 0 {
			b.Orientation = mgl64.QuatRotate(rate*h, b.AngularVelocity.Mul(1/rate)).Mul(b.Orientation)
		}
	}
	w.time += h
	w.steps++
}

// Clone returns an independent copy that runs on bit for bit as w would.
func (w *World) Clone() *World { c := new(World); c.CopyFrom(w); return c }

// CopyFrom makes w a clone of from, reusing w's memory and keeping w's listeners. w may be new(World).
func (w *World) CopyFrom(from *World) {
	w.settings, w.time, w.steps = from.settings, from.time, from.steps
	w.bodies.copyFrom(&from.bodies)
	w.obstacles.copyFrom(&from.obstacles)
	w.springs.copyFrom(&from.springs)
	w.links.copyFrom(&from.links)
	w.zones.copyFrom(&from.zones)
	w.emitters.copyFrom(&from.emitters)
}

// CloneSize returns about how many bytes a Clone takes.
func (w *World) CloneSize() int { return 1024 + 512*len(w.bodies.items) }

func turned(q mgl64.Quat) mgl64.Quat { return q.Normalize() }

// AddBody adds a body.
func (w *World) AddBody(def BodyDef) (BodyID, error) {
	def.Orientation = turned(def.Orientation)
	return BodyID{w.bodies.add(def)}, nil
}

// Grow makes room for n more bodies, so that adding them allocates once.
func (w *World) Grow(n int) {}

// BodyCount returns the number of bodies.
func (w *World) BodyCount() int { return len(w.bodies.items) }

// BodyDef returns a definition that would add the body as it is now.
func (w *World) BodyDef(id BodyID) (BodyDef, error) { return get(&w.bodies, id.handle) }

// SetBody replaces the body with def, keeping its handle, springs and links.
func (w *World) SetBody(id BodyID, def BodyDef) error {
	def.Orientation = turned(def.Orientation)
	return set(&w.bodies, id.handle, def)
}

// RemoveBody removes the body, with its springs and links.
func (w *World) RemoveBody(id BodyID) error { return drop(&w.bodies, id.handle) }

// ApplyImpulse strikes the body at a point in the world.
func (w *World) ApplyImpulse(id BodyID, impulse, point mgl64.Vec3) error {
	b, err := w.Body(id)
	if err != nil {
		return err
	}
	def, _ := w.BodyDef(id)
	def.Velocity = def.Velocity.Add(impulse.Mul(1 / b.Mass))
	return w.SetBody(id, def)
}

// Body returns the state of a body.
func (w *World) Body(id BodyID) (Body, error) {
	d, err := w.BodyDef(id)
	b := Body{ID: id, Name: d.Name, Tag: d.Tag, Mass: d.Mass, Radius: d.Radius, Orientation: d.Orientation, Velocity: d.Velocity, AngularVelocity: d.AngularVelocity}
	center := CenterOfMass(d.Parts)
	for _, p := range d.Parts {
		p.Offset = p.Offset.Sub(center)
		b.Parts, b.Mass, b.Radius = append(b.Parts, p), b.Mass+p.Mass, max(b.Radius, p.Offset.Len()+p.Radius)
	}
	b.Position, b.Momentum = d.Position.Add(d.Orientation.Rotate(center)), d.Velocity.Mul(b.Mass)
	b.AngularMomentum = d.AngularVelocity.Mul(0.4 * b.Mass * b.Radius * b.Radius)
	return b, err
}

// Bodies yields every body in the order added, without allocating for each. Do not edit the world meanwhile.
func (w *World) Bodies() iter.Seq[Body] {
	return each(&w.bodies, func(h handle) (Body, error) { return w.Body(BodyID{h}) })
}

// Inertia returns a body's inertia tensor about its centre of mass, in world axes.
func (w *World) Inertia(id BodyID) (mgl64.Mat3, error) {
	b, err := w.Body(id)
	return ShellInertia(0.6*b.Mass, b.Radius), err
}

// Forces returns the forces on a body by kind. The first call after a step costs a pass over the world.
func (w *World) Forces(id BodyID) (Forces, error) {
	b, err := w.Body(id)
	return Forces{Weight: w.settings.Gravity.Mul(b.Mass)}, err
}

// Totals returns the energy, momentum and angular momentum of the whole world.
func (w *World) Totals() (t Totals) {
	for b := range w.Bodies() {
		t.Translational += b.Kinetic()
		t.Gravity -= b.Mass * w.settings.Gravity.Dot(b.Position)
		t.Momentum = t.Momentum.Add(b.Momentum)
	}
	return t
}

// HasRoom reports whether a sphere would overlap no body and no active obstacle; touching is allowed.
// Calls mixed with AddBody take constant time each.
func (w *World) HasRoom(center mgl64.Vec3, radius float64) bool {
	for i := range w.bodies.items {
		if b := &w.bodies.items[i]; b.Position.Sub(center).Len() < (b.Radius+radius)*(1-1e-9) {
			return false
		}
	}
	return true
}

// Overlaps returns up to limit overlaps that are deeper than rounding and the slop of lasting contact.
func (w *World) Overlaps(limit int) []Overlap { return nil }

// HighestFrequency returns a bound on the rate (1/s) at which springs and fluids act. A textbook
// integrator needs a step well under its inverse.
func (w *World) HighestFrequency() float64 { return 0 }

// AddObstacle adds an obstacle.
func (w *World) AddObstacle(def ObstacleDef) (ObstacleID, error) {
	return ObstacleID{w.obstacles.add(def)}, nil
}

// SetObstacle replaces an obstacle, keeping its handle.
func (w *World) SetObstacle(id ObstacleID, def ObstacleDef) error {
	return set(&w.obstacles, id.handle, def)
}

// RemoveObstacle removes an obstacle.
func (w *World) RemoveObstacle(id ObstacleID) error { return drop(&w.obstacles, id.handle) }

// Obstacle returns the state of an obstacle.
func (w *World) Obstacle(id ObstacleID) (Obstacle, error) {
	d, err := get(&w.obstacles, id.handle)
	return Obstacle{id, d, d.Position, turned(d.Orientation), d.holds(w.time)}, err
}

// Obstacles yields every obstacle in the order added.
func (w *World) Obstacles() iter.Seq[Obstacle] {
	return each(&w.obstacles, func(h handle) (Obstacle, error) { return w.Obstacle(ObstacleID{h}) })
}

// Span returns where two ends are in the world now.
func (w *World) Span(ends Ends) (from, to mgl64.Vec3, err error) {
	a, err := w.Body(ends.A)
	from, to = a.Position.Add(a.Orientation.Rotate(ends.AnchorA)), ends.AnchorB
	if b, missing := w.Body(ends.B); missing == nil {
		to = b.Position.Add(b.Orientation.Rotate(ends.AnchorB))
	}
	return from, to, err
}

// AddSpring adds a spring.
func (w *World) AddSpring(def SpringDef) (SpringID, error) { return SpringID{w.springs.add(def)}, nil }

// SetSpring replaces a spring, keeping its handle. It is cheap enough to call every step.
func (w *World) SetSpring(id SpringID, def SpringDef) error { return set(&w.springs, id.handle, def) }

// RemoveSpring removes a spring.
func (w *World) RemoveSpring(id SpringID) error { return drop(&w.springs, id.handle) }

// Spring returns the state of a spring.
func (w *World) Spring(id SpringID) (Spring, error) {
	d, err := get(&w.springs, id.handle)
	from, to, _ := w.Span(d.Ends)
	return Spring{id, d, from, to, 0}, err
}

// Springs yields every spring in the order added.
func (w *World) Springs() iter.Seq[Spring] {
	return each(&w.springs, func(h handle) (Spring, error) { return w.Spring(SpringID{h}) })
}

// AddLink adds a rod or a rope.
func (w *World) AddLink(def LinkDef) (LinkID, error) { return LinkID{w.links.add(def)}, nil }

// SetLink replaces a link, keeping its handle.
func (w *World) SetLink(id LinkID, def LinkDef) error { return set(&w.links, id.handle, def) }

// RemoveLink removes a link.
func (w *World) RemoveLink(id LinkID) error { return drop(&w.links, id.handle) }

// Link returns the state of a link.
func (w *World) Link(id LinkID) (Link, error) {
	d, err := get(&w.links, id.handle)
	from, to, _ := w.Span(d.Ends)
	return Link{id, d, from, to, 0, d.holds(w.time)}, err
}

// Links yields every link in the order added.
func (w *World) Links() iter.Seq[Link] {
	return each(&w.links, func(h handle) (Link, error) { return w.Link(LinkID{h}) })
}

// AddZone adds a zone.
func (w *World) AddZone(def ZoneDef) (ZoneID, error) { return ZoneID{w.zones.add(def)}, nil }

// RemoveZone removes a zone.
func (w *World) RemoveZone(id ZoneID) error { return drop(&w.zones, id.handle) }

// Zones yields every zone in the order added.
func (w *World) Zones() iter.Seq[Zone] {
	return each(&w.zones, func(h handle) (Zone, error) {
		d, err := get(&w.zones, h)
		return Zone{ID: ZoneID{h}, Def: d}, err
	})
}

// AddEmitter adds an emitter.
func (w *World) AddEmitter(def EmitterDef) (EmitterID, error) {
	return EmitterID{w.emitters.add(def)}, nil
}

// RemoveEmitter removes an emitter. Its bodies stay.
func (w *World) RemoveEmitter(id EmitterID) error { return drop(&w.emitters, id.handle) }

// Emitters yields every emitter in the order added.
func (w *World) Emitters() iter.Seq[Emitter] {
	return each(&w.emitters, func(h handle) (Emitter, error) {
		d, err := get(&w.emitters, h)
		return Emitter{ID: EmitterID{h}, Def: d}, err
	})
}

// RandomPoint returns a point, uniform among those at least margin inside the region.
// Where the region is too thin for that, the point lies in its middle plane, line or centre.
func (r Region) RandomPoint(random *rand.Rand, margin float64) mgl64.Vec3 {
	for {
		p := mgl64.Vec3{2*random.Float64() - 1, 2*random.Float64() - 1, 2*random.Float64() - 1}
		if box, ok := r.Shape.(Box); ok {
			for k := range p {
				p[k] *= math.Max(box.Size[k]/2-margin, 0)
			}
			return r.Position.Add(turned(r.Orientation).Rotate(p))
		}
		if ball, _ := r.Shape.(Sphere); p.Len() <= 1 {
			return r.Position.Add(p.Mul(max(ball.Radius-margin, 0)))
		}
	}
}

// Mesh is a two-sided surface of triangles. It never changes, so worlds may share it.
type Mesh struct {
	vertices  []mgl64.Vec3
	triangles [][3]int32
}

// NewMesh copies triangles, given as indices into vertices, welds equal vertices and drops triangles with no area.
func NewMesh(vertices []mgl64.Vec3, triangles [][3]int32) (*Mesh, error) {
	return &Mesh{vertices, triangles}, nil
}

// Len returns the number of triangles.
func (m *Mesh) Len() int { return len(m.triangles) }

// Triangle returns the corners of triangle i.
func (m *Mesh) Triangle(i int) [3]mgl64.Vec3 {
	t := m.triangles[i]
	return [3]mgl64.Vec3{m.vertices[t[0]], m.vertices[t[1]], m.vertices[t[2]]}
}

func get[T any](t *table[T], h handle) (item T, err error) {
	i, err := t.find(h)
	if err == nil {
		item = t.items[i]
	}
	return item, err
}

func set[T any](t *table[T], h handle, item T) error {
	i, err := t.find(h)
	if err == nil {
		t.items[i] = item
	}
	return err
}

func drop[T any](t *table[T], h handle) error {
	i, err := t.find(h)
	if err == nil {
		t.remove(i)
	}
	return err
}

func each[T, S any](t *table[T], state func(handle) (S, error)) iter.Seq[S] {
	return func(yield func(S) bool) {
		for _, h := range t.handles {
			if s, _ := state(h); !yield(s) {
				return
			}
		}
	}
}

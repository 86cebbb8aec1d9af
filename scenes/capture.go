package scenes

import (
	"cmp"
	"math"

	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

// Capture returns world (in.World, or a clone of it) as a scene whose time starts at 0. The bodies
// of fills and emitters are written out, and everything that has a time is moved back.
func (in *Instance) Capture(world *rigid.World) (*Scene, error) {
	s := *in.Scene
	s.source, s.doubts, s.Params = nil, nil, s.paramsOfTheories()
	s.captureSettings(world.Settings())
	c := capturer{world: world, scene: &s, names: map[rigid.BodyID]string{}, taken: make(map[string]bool, world.BodyCount()),
		obstacleIndex: map[rigid.ObstacleID]int{}, carriers: map[rigid.ObstacleID]bool{}, jointNames: map[rigid.JointID]string{}}
	for _, k := range kinds {
		k.capture(&c)
	}
	if c.err != nil {
		return nil, c.err
	}
	seen := map[[2]string]bool{}
	s.named(func(origin Origin, name *string, _ string) {
		if key := [2]string{origin.List, *name}; origin.List != "bodies" {
			if seen[key] {
				*name = ""
			}
			seen[key] = true
		}
	})
	s.nameItems()
	s.captureView(world)
	return &s, nil
}

// capturer has a method for each kind of item, which returns its list. Until then the scene has the old one.
type capturer struct {
	world *rigid.World
	scene *Scene
	names map[rigid.BodyID]string // of the bodies that had none, or another's
	err   error                   // the first

	taken         map[string]bool // the bodies' names
	obstacleIndex map[rigid.ObstacleID]int
	carriers      map[rigid.ObstacleID]bool // the obstacles that are tied to
	jointNames    map[rigid.JointID]string
}

func (s *Scene) captureSettings(settings rigid.Settings) {
	s.Gravity, s.Step, s.Tolerance, s.Integrator = settings.Gravity, settings.Step, settings.Tolerance, integrators[settings.Integrator]
	s.Sleep, s.Gravitation, s.Periodic = new(!settings.NoSleep), nil, capturedCell(settings.Cell)
	if settings.Gravitation.Constant != 0 {
		s.Gravitation = new(Gravitation(settings.Gravitation))
	}
}

func (c *capturer) fluids() (all []Fluid) {
	before := c.scene.Fluids
	for i, f := range c.world.Settings().Fluids {
		fluid := Fluid{Density: f.Density, Viscosity: f.Viscosity, DragCoefficient: f.DragCoefficient, Magnus: f.Magnus, Flow: f.Flow}
		if f.HasLevel {
			fluid.Level = &f.Level
		}
		if i < len(before) {
			fluid.Name, fluid.Color = before[i].Name, before[i].Color
		}
		all = append(all, fluid)
	}
	return all
}

func (c *capturer) pairs() []Pair { return c.scene.Pairs }

// fills returns none, since their bodies are written out.
func (c *capturer) fills() []Fill { return nil }

func (c *capturer) bodies() []Body {
	all, taken := make([]Body, 0, c.world.BodyCount()), c.taken
	for body := range c.world.Bodies() {
		item, err := c.scene.captureBody(c.world, body.ID)
		item.formulas, c.err = item.formulas.Later(c.world.Time()), cmp.Or(c.err, err)
		for item.Name == "" || taken[item.Name] {
			item.Name = memberName(cmp.Or(item.Name, "added"), len(all))
			c.names[body.ID] = item.Name
		}
		taken[item.Name] = true
		all = append(all, item)
	}
	return all
}

func (c *capturer) obstacles() (all []Obstacle) {
	for o := range c.world.Obstacles() {
		if _, ok := later(o.Def.Period, c.world.Time()); ok {
			item, err := c.scene.captureObstacle(c.world, o.ID)
			c.obstacleIndex[o.ID] = len(all)
			all, c.err = append(all, item), cmp.Or(c.err, err)
		}
	}
	return all
}

// CaptureBody returns a body of a world as it is now, as an item of a scene. A force that varies
// keeps the time of the run.
func CaptureBody(world *rigid.World, id rigid.BodyID) (Body, error) {
	return new(Scene).captureBody(world, id)
}

func (s *Scene) captureBody(world *rigid.World, id rigid.BodyID) (Body, error) {
	def, err := world.BodyDef(id)
	if err != nil {
		return Body{}, err
	}
	tag := TagOf(def.Tag)
	b := Body{Name: def.Name, Radius: def.Radius, Mass: def.Mass, Material: capturedMaterial(tag, &def.Material), Number: tag.Look.Number,
		Marking: "band", Position: def.Position, Velocity: def.Velocity, Orientation: Orientation(def.Orientation),
		AngularVelocity: def.AngularVelocity, LockRotation: def.LockRotation, Force: def.Force, Torque: def.Torque, Note: tag.notes()}
	b.captureForm(&def, tag)
	if def.ForceAt != nil {
		b.formulas = tag.formulas
	}
	if def.ForceAt != nil && b.formulas == nil || variesUnwritten(tag, &def.Material) {
		return b, s.variesInGo("the force or the material", def.Name)
	}
	switch solid := 0.4 * def.Mass * def.Radius * def.Radius; {
	case b.isSolid():
		b.Inertia.Tensor = def.Inertia
	case def.Parts == nil && def.Inertia == rigid.ShellInertia(def.Mass, def.Radius):
		b.Inertia.Shell = true
	case def.Inertia != mgl64.Ident3().Mul(solid):
		b.Inertia.Tensor = def.Inertia
	}
	if tag.Look.Unmarked {
		b.Marking = "none"
	} else if tag.Look.Pips {
		b.Marking = "pips"
	}
	m, _ := s.Material(b.Material)
	if look := b.look(&m); tag.Look.Color != look.Color && tag.Look.Color != (Color{}) {
		b.Color = new(tag.Look.Color)
	}
	return b, nil
}

// capturedMaterial returns the material that a thing was made with, or for one that came from no
// scene, one with its coefficients.
func capturedMaterial(tag *Tag, m *rigid.Material) MaterialRef {
	if !isUnwritten(tag, m) {
		return tag.material
	}
	return MaterialRef{Inline: &Material{Restitution: m.Restitution, Friction: m.Friction, StaticFriction: max(m.StaticFriction, m.Friction),
		RollingResistance: m.RollingResistance, SpinResistance: m.SpinResistance, Finish: tag.Look.Finish, Sticky: m.Sticky}}
}

// CaptureObstacle returns an obstacle of a world, as an item of a scene whose time starts now.
func CaptureObstacle(world *rigid.World, id rigid.ObstacleID) (Obstacle, error) {
	return new(Scene).captureObstacle(world, id)
}

func (s *Scene) captureObstacle(world *rigid.World, id rigid.ObstacleID) (Obstacle, error) {
	now, err := world.Obstacle(id)
	if err != nil {
		return Obstacle{}, err
	}
	def, tag, time := now.Def, TagOf(now.Def.Tag), world.Time()
	o := Obstacle{Name: def.Name, Position: def.Position.Add(def.Velocity.Mul(time)), Orientation: Orientation(now.Orientation),
		Material: capturedMaterial(tag, def.Material), Opacity: tag.Look.Opacity, Hidden: tag.Look.Hidden,
		Velocity: def.Velocity, AngularVelocity: def.AngularVelocity, Note: tag.notes(), Mass: tag.mass}
	o.Period, _ = later(def.Period, time)
	if m, _ := s.Material(o.Material); tag.Look.Color != (Color{}) && (def.Material == nil || tag.Look.Color != orZero(m.Color)) {
		o.Color = new(tag.Look.Color)
	}
	if shake := Shake(def.Shake); shake.Frequency != 0 {
		shake.Phase = math.Mod(shake.Phase+2*math.Pi*shake.Frequency*time, 2*math.Pi)
		o.Shake = &shake
	}
	for name, shape := range obstacleShapes {
		if shape.capture(&o, def.Shape, tag) {
			o.Shape = name
		}
	}
	switch {
	case variesUnwritten(tag, def.Material):
		return o, s.variesInGo("the material", def.Name)
	case o.Shape == "":
		return o, errorIn(s.Name, "%q has a shape that a scene cannot hold", def.Name)
	case o.Shape == "mesh" && o.File == "":
		return o, errorIn(s.Name, "the mesh %q came from no file, so a scene cannot hold it", def.Name)
	}
	return o, nil
}

// later returns a period as seen from a time, and whether any of it is left.
func later(p rigid.Period, time float64) (Period, bool) {
	return Period{max(p.Start-time, 0), max(p.Until-time, 0)}, p.Until == 0 || p.Until > time
}

func lookOf(tag any) (color *Color, hidden bool) {
	look := TagOf(tag).Look
	if look.Color != (Color{}) {
		color = &look.Color
	}
	return color, look.Hidden
}

func (c *capturer) emitters() (all []Emitter) {
	for emitter := range c.world.Emitters() {
		def, origin := emitter.Def, TagOf(emitter.Def.Tag).Origin
		def.Start += float64(emitter.Emitted) / def.Rate // when its next body is due, so that it keeps its beat
		period, ok := later(def.Period, c.world.Time())
		if !ok || def.Until > 0 && def.Start >= def.Until || def.Count > 0 && emitter.Emitted >= def.Count || origin.List != "emitters" || origin.Index >= len(c.scene.Emitters) {
			continue
		}
		item := c.scene.Emitters[origin.Index]
		item.Period, item.Count, item.at = period, max(def.Count-emitter.Emitted, 0), place{}
		item.FirstIndex += emitter.Emitted
		all = append(all, item)
	}
	return all
}

func (c *capturer) zones() (all []Zone) {
	for zone := range c.world.Zones() {
		def := zone.Def
		item := Zone{Name: def.Name, Remove: def.Remove, Region: Region{Position: def.Region.Position, Orientation: Orientation(def.Region.Orientation)}}
		switch shape := def.Region.Shape.(type) {
		case rigid.Box:
			item.Region.Shape, item.Region.Size = "box", shape.Size
		case rigid.Sphere:
			item.Region.Shape, item.Region.Radius = "sphere", shape.Radius
		case rigid.Cylinder:
			item.Region.Shape, item.Region.Radius, item.Region.Length = "cylinder", shape.Radius, shape.Length
		}
		item.Color, item.Hidden = lookOf(def.Tag)
		all = append(all, item)
	}
	return all
}

// isUnwritten reports whether a material came from no scene.
func isUnwritten(tag *Tag, m *rigid.Material) bool {
	return m != nil && tag.material == (MaterialRef{}) && m.Name != "wood"
}

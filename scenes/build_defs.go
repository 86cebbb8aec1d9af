package scenes

// This file turns single items into the definitions that rigid takes.

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes/internal/text"
	"github.com/go-gl/mathgl/mgl64"
)

// integrators are the names of rigid's, in its order.
var integrators = []string{"verlet", "euler", "symplectic-euler", "rk4", "rk45"}

// Settings returns the laws of the scene's world.
func (s *Scene) Settings() (rigid.Settings, error) {
	settings := rigid.DefaultSettings()
	settings.Gravity, settings.Seed, settings.Cell = s.Gravity, uint64(s.Seed), s.cell()
	settings.Step, settings.Tolerance = cmp.Or(s.Step, settings.Step), cmp.Or(s.Tolerance, settings.Tolerance)
	method := slices.Index(integrators, cmp.Or(s.Integrator, "verlet"))
	if method < 0 {
		return settings, errorIn(s.Name, "integrator cannot be %s%s", text.Quote(s.Integrator), text.Hint(s.Integrator, integrators))
	}
	settings.Flat = s.Flat
	settings.Integrator, settings.NoSleep = rigid.Integrator(method), s.Sleep != nil && !*s.Sleep
	if s.Gravitation != nil {
		settings.Gravitation = rigid.Gravitation(*s.Gravitation)
	}
	for _, f := range s.Fluids {
		settings.Fluids = append(settings.Fluids, rigid.Fluid{Density: f.Density, Viscosity: f.Viscosity,
			DragCoefficient: f.DragCoefficient, Magnus: f.Magnus, Flow: f.Flow, HasLevel: f.Level != nil, Level: orZero(f.Level)})
	}
	for _, p := range s.Pairs {
		settings.Pairs = append(settings.Pairs, s.pair(p))
	}
	return settings, nil
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

func sphereVolume(radius float64) float64 { return 4.0 / 3 * math.Pi * radius * radius * radius }

func (s *Scene) noMaterial(ref MaterialRef) error {
	return errorIn(s.Name, "there is no material %s%s", text.Quote(ref.Name), text.Hint(ref.Name, s.MaterialNames()))
}

// BodyDef returns the definition of b with the scene's materials, and a [Tag] with its look and no origin.
// It reads the files of its hulls.
func (s *Scene) BodyDef(b Body) (rigid.BodyDef, error) {
	m, name, ok := s.material(b.Material)
	if !ok {
		return rigid.BodyDef{}, s.noMaterial(b.Material)
	}
	if b.isSolid() && b.madeHulls() == nil {
		alone := newBuilder(s)
		alone.Source = nil // b need not be written there
		if b, ok = alone.withHulls(b, "body"); !ok {
			return rigid.BodyDef{}, errorOf(alone.Report)
		}
	}
	def := b.def(&m, name)
	def.Tag = &Tag{Look: b.look(&m), material: b.Material, formulas: b.formulas, hulls: b.madeHulls()}
	return def, nil
}

// def returns the body's definition with no tag.
func (b *Body) def(m *Material, materialName string) rigid.BodyDef {
	def := rigid.BodyDef{Name: b.Name, Inertia: b.Inertia.Tensor, LockRotation: b.LockRotation,
		Material: rigid.Material{Name: materialName, Surface: m.surface(), Sticky: m.Sticky},
		Position: b.Position, Orientation: mgl64.Quat(b.Orientation), Velocity: b.Velocity, AngularVelocity: b.AngularVelocity,
		Force: b.Force, Torque: b.Torque, ForceAt: b.forceAt()}
	radius, density := cmp.Or(b.Radius, defaultRadius), cmp.Or(m.Density, plainMaterial.Density)
	if b.isSolid() {
		b.defineSolid(&def, density)
		return def
	}
	if len(b.Spheres) == 0 {
		def.Radius, def.Mass = radius, cmp.Or(b.Mass, density*sphereVolume(radius))
		if b.Inertia.Shell {
			def.Inertia = rigid.ShellInertia(def.Mass, radius)
		}
		return def
	}
	if b.Mass != 0 {
		volume := 0.0
		for _, s := range b.Spheres {
			volume += sphereVolume(cmp.Or(s.Radius, radius))
		}
		density = b.Mass / volume
	}
	def.Parts = make([]rigid.Part, len(b.Spheres))
	for i, s := range b.Spheres {
		r := cmp.Or(s.Radius, radius)
		def.Parts[i] = rigid.Part{Offset: s.Offset, Radius: r, Mass: cmp.Or(s.Mass, density*sphereVolume(r))}
	}
	return def
}

func (b *Body) look(m *Material) Look {
	look := Look{Color: plainColor, Finish: cmp.Or(m.Finish, Plastic), Number: b.Number, Unmarked: b.Marking == "none", Pips: b.Marking == "pips"}
	switch {
	case b.Color != nil:
		look.Color = *b.Color
	case b.Number > 0:
		look.Color = poolColors[(b.Number-1)%len(poolColors)]
	case m.Color != nil:
		look.Color = *m.Color
	}
	// A body that is wood only by default, and has a colour, is painted.
	if b.Material == (MaterialRef{}) && look.Finish == Wood && (b.Color != nil || b.Number > 0) {
		look.Finish = Plastic
	}
	if b.Number > 0 && look.Finish == Plastic {
		look.Finish = Billiard
	}
	return look
}

// ObstacleDef is like BodyDef, for an obstacle. It reads a mesh's file.
func (s *Scene) ObstacleDef(o Obstacle) (rigid.ObstacleDef, error) {
	b := newBuilder(s)
	def := b.obstacleDef(&o, Origin{})
	if b.Count > 0 {
		return def, errorOf(b.Report)
	}
	return def, nil
}

func (b *builder) obstacleDef(o *Obstacle, origin Origin) rigid.ObstacleDef {
	tag := &Tag{Look: Look{Opacity: o.Opacity, Hidden: o.Hidden}, Origin: origin, material: o.Material}
	def := rigid.ObstacleDef{Name: o.Name, Tag: tag, Position: o.Position, Orientation: mgl64.Quat(o.Orientation),
		Velocity: o.Velocity, AngularVelocity: o.AngularVelocity, Shake: rigid.Shake(orZero(o.Shake)), Period: rigid.Period(o.Period)}
	if o.Material != (MaterialRef{}) {
		m, name, ok := b.scene.material(o.Material)
		if !ok {
			b.AtPath(origin.Path(), "there is no material %s", text.Quote(o.Material.Name))
		}
		def.Material = &rigid.Material{Name: name, Surface: m.surface(), Sticky: m.Sticky}
		tag.Look.Color, tag.Look.Finish = orZero(m.Color), m.Finish
	}
	if o.Color != nil {
		tag.Look.Color = *o.Color
	}
	if alpha := tag.Look.Color.A; o.Color != nil && alpha < 255 && o.Opacity == 0 {
		tag.Look.Opacity, tag.Look.Hidden = float64(alpha)/255, o.Hidden || alpha == 0
	}
	if shape, ok := obstacleShapes[o.Shape]; ok {
		def.Shape = shape.build(b, o, tag)
	} else {
		b.AtPath(origin.Path(), "shape cannot be %s", text.Quote(o.Shape))
	}
	return def
}

func (r Region) def() rigid.Region {
	def := rigid.Region{Shape: rigid.Box{Size: r.Size}, Position: r.Position, Orientation: mgl64.Quat(r.Orientation)}
	switch r.shape() {
	case "sphere":
		def.Shape = rigid.Sphere{Radius: r.Radius}
	case "cylinder":
		def.Shape = rigid.Cylinder{Radius: r.Radius, Length: r.Length}
	}
	return def
}

// extent returns the lengths of the sides of the region's box, in its own axes.
func (r Region) extent() mgl64.Vec3 {
	switch r.shape() {
	case "sphere":
		return mgl64.Vec3{2 * r.Radius, 2 * r.Radius, 2 * r.Radius}
	case "cylinder":
		return mgl64.Vec3{2 * r.Radius, r.Length, 2 * r.Radius}
	}
	return r.Size
}

// space returns the region's volume, for bodies of a radius: a flat region holds one layer.
func (r Region) space(radius float64) float64 {
	space := 1.0
	for _, side := range r.extent() {
		space *= max(side, 2*radius)
	}
	switch r.shape() {
	case "sphere":
		space *= math.Pi / 6
	case "cylinder":
		space *= math.Pi / 4
	}
	return space
}

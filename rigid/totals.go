package rigid

// Totals returns the energy, momentum and angular momentum of the whole world.
func (w *World) Totals() Totals {
	var t Totals
	var moment, momentum, angular vec
	for _, i := range w.roster.items {
		if i < 0 {
			continue
		}
		p, mass, spin := w.fullPose(i), w.label[i].mass, w.spin[i].momentum
		t.Mass += mass
		t.Translational += mass * p.velocity.Len2() / 2
		t.Rotational += spin.Dot(p.spin) / 2
		t.Gravity -= mass * w.gravity.Dot(p.position)
		moment, momentum = moment.AddScaled(p.position, mass), momentum.AddScaled(p.velocity, mass)
		angular = angular.Add(spin).AddScaled(p.position.Cross(p.velocity), mass)
	}
	if t.Momentum, t.AngularMomentum = momentum.Array(), angular.Array(); t.Mass > 0 {
		t.CenterOfMass = moment.Scale(1 / t.Mass).Array()
	}
	for k := range w.springs.items {
		def := &w.springs.items[k].def
		stretch := w.measureNow(def.Ends).gap - def.Length
		t.Spring += def.Stiffness * stretch * stretch / 2
	}
	if law, field := w.settings.Gravitation, &w.forces.field; law.Constant > 0 {
		w.gatherMasses(field)
		field.Sum(law.Softening, w.threadCount())
		for k, pull := range field.Pulls {
			t.Gravitation += law.Constant * field.Masses[k].Mass * pull.Potential / 2
		}
	}
	return t
}

// Forces returns the forces on a body by kind. The first call after a step or an edit costs a pass
// over the whole world.
func (w *World) Forces(id BodyID) (Forces, error) {
	i, err := w.indexOf(id)
	if err != nil {
		return Forces{}, err
	}
	if len(w.byKind) == 0 {
		resize(&w.byKind, len(w.flags))
		clear(w.byKind)
		w.locateEnds()
		w.sortFieldForces()
		w.sortContactForces()
	}
	return w.byKind[i], nil
}

func (w *World) sortFieldForces() {
	s := &w.forces
	w.rankBodies(0)
	w.placeTrials(0)
	const kinds = 5
	n := len(s.bodies)
	resize(&s.fromEnd, kinds*n)
	clear(s.fromEnd)
	applied, spring, pull, buoyancy, drag := s.fromEnd[:n], s.fromEnd[n:], s.fromEnd[2*n:], s.fromEnd[3*n:], s.fromEnd[4*n:]
	w.addApplied(applied, 0)
	w.addSprings(spring)
	w.addGravitation(pull, freshPulls)
	w.addFluids(buoyancy, drag)
	for k, i := range s.bodies {
		w.byKind[i] = Forces{
			Weight: w.gravity.Scale(w.label[i].mass).Array(), Applied: applied[k].force.Array(), Spring: spring[k].force.Array(),
			Gravitation: pull[k].force.Array(), Buoyancy: buoyancy[k].force.Array(), Drag: drag[k].force.Array(),
		}
	}
}

func (w *World) sortContactForces() {
	var world Forces
	ends := func(c *contact) (a, b *Forces) {
		if c.b < 0 {
			return &w.byKind[c.a], &world
		}
		return &w.byKind[c.a], &w.byKind[c.b]
	}
	w.eachContact(func(c *contact) {
		a, b := ends(c)
		normal, friction := c.normal.Scale(c.force).Array(), c.friction.Array()
		a.Normal, a.Friction, b.Normal, b.Friction = a.Normal.Add(normal), a.Friction.Add(friction), b.Normal.Sub(normal), b.Friction.Sub(friction)
	})
	for k := range w.links.items {
		if l := &w.links.items[k]; w.activeNow(l.def.Period) {
			a, b := ends(&l.row)
			tension := w.measureNow(l.def.Ends).normal.Scale(l.row.force).Array()
			a.Tension, b.Tension = a.Tension.Add(tension), b.Tension.Sub(tension)
		}
	}
}

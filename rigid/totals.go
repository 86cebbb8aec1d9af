package rigid

import (
	"github.com/carom-sim/carom/rigid/internal/force"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// Totals returns the energy, momentum and angular momentum of the whole world.
func (w *World) Totals() Totals {
	w.ready()
	var t Totals
	var moment, momentum, angular vec
	b := &w.bodies
	for _, i := range b.Roster.Items {
		if i < 0 {
			continue
		}
		p, mass, spin := b.Pose(i), b.Label[i].Mass, b.Spin[i].Momentum
		t.Mass += mass
		t.Translational += mass * p.Velocity.Len2() / 2
		t.Rotational += spin.Dot(p.Spin) / 2
		t.Gravity -= mass * b.Gravity.Dot(p.Position)
		moment, momentum = moment.AddScaled(p.Position, mass), momentum.AddScaled(p.Velocity, mass)
		angular = angular.Add(spin).AddScaled(p.Position.Cross(p.Velocity), mass)
	}
	t.Momentum, t.AngularMomentum = momentum.Array(), angular.Array()
	if t.Mass > 0 {
		t.CenterOfMass = moment.Scale(1 / t.Mass).Array()
	}
	t.Spring = w.forces.SpringEnergy()
	t.Gravitation, _ = w.forces.GravitationEnergy()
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
		w.ready()
		store.Resize(&w.byKind, int(w.bodies.Len()))
		clear(w.byKind)
		w.joints.LocateAll()
		w.sortFieldForces()
		w.sortContactForces()
	}
	return w.byKind[i], nil
}

func (w *World) sortFieldForces() {
	w.forces.EachByKind(func(i int32, f force.Kinds) {
		w.byKind[i] = Forces{
			Weight: w.bodies.Gravity.Scale(w.bodies.Label[i].Mass).Array(), Applied: f.Applied.Array(), Spring: f.Spring.Array(),
			Gravitation: f.Gravitation.Array(), Buoyancy: f.Buoyancy.Array(), Drag: f.Drag.Array(),
		}
	})
}

func (w *World) sortContactForces() {
	for i := range w.byKind {
		borne, pull := w.hold.Borne(int32(i)), w.hold.Pull(int32(i))
		if small := w.corner.world; small != nil {
			if k, found := small.bodies.IndexOf(w.bodies.Label[i].ID); found {
				borne, pull = small.hold.Borne(k), small.hold.Pull(k)
			}
		}
		w.byKind[i].Normal, w.byKind[i].Friction = borne.Normal.Array(), borne.Friction.Array()
		w.byKind[i].Tension, w.byKind[i].Joint = pull.Links.Array(), pull.Joints.Array()
	}
}

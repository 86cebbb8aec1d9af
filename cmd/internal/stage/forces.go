package stage

import "github.com/carom-sim/carom/rigid"

// Loaded returns the world from which to read forces and tensions. Those of contacts and links
// come out of a step, so before the first one it is a clone that has taken it. A crowd is not worth that.
func Loaded(w *rigid.World) *rigid.World {
	if w.Time() > 0 || w.BodyCount() > mostNoted {
		return w
	}
	later := w.Clone()
	if later.Step() != nil {
		return w
	}
	return later
}

// ForcesOn returns the forces on a body of w, given Loaded(w).
func ForcesOn(id rigid.BodyID, w, loaded *rigid.World) rigid.Forces {
	forces, _ := w.Forces(id) // none, for a body that has gone
	held, _ := loaded.Forces(id)
	forces.Normal, forces.Friction, forces.Tension = held.Normal, held.Friction, held.Tension
	return forces
}

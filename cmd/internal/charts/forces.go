package charts

import (
	"image/color"
	"math"

	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

const mostLoaded = 500 // bodies

// Loaded returns the world from which to read forces and tensions. Those of contacts and links
// come out of a step, so before the first one it is a clone that has taken it. A crowd is not worth that.
func Loaded(w *rigid.World) *rigid.World {
	if w.Time() > 0 || w.BodyCount() > mostLoaded {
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

// ForceKind is one kind of force, with the name and the colour that it has in arrows and plots alike.
type ForceKind struct {
	Name  string
	Color color.NRGBA
	Of    func(*rigid.Forces) mgl64.Vec3
	// Separate says that a body may feel several, which SeparateForces gives one by one.
	Separate bool
}

// ForceKinds lists every force on a body.
var ForceKinds = [...]ForceKind{
	{"weight", rgb(0xe23d3d), func(f *rigid.Forces) mgl64.Vec3 { return f.Weight }, false},
	{"gravitation", rgb(0xf0663c), func(f *rigid.Forces) mgl64.Vec3 { return f.Gravitation }, false},
	{"normal", rgb(0x2f7de1), func(f *rigid.Forces) mgl64.Vec3 { return f.Normal }, false},
	{"friction", rgb(0xf29111), func(f *rigid.Forces) mgl64.Vec3 { return f.Friction }, false},
	{"drag", rgb(0xa9713f), func(f *rigid.Forces) mgl64.Vec3 { return f.Drag }, false},
	{"buoyancy", rgb(0x1cb8e8), func(f *rigid.Forces) mgl64.Vec3 { return f.Buoyancy }, false},
	{"spring", rgb(0x86b817), func(f *rigid.Forces) mgl64.Vec3 { return f.Spring }, true},
	{"tension", rgb(0xd9b10a), func(f *rigid.Forces) mgl64.Vec3 { return f.Tension }, true},
	{"applied", rgb(0xc43fd1), func(f *rigid.Forces) mgl64.Vec3 { return f.Applied }, false},
}

// Net returns the sum of the forces. Forces that cancel to rounding give 0.
func Net(f *rigid.Forces) (net mgl64.Vec3) {
	largest := 0.0
	for _, kind := range ForceKinds {
		net, largest = net.Add(kind.Of(f)), max(largest, kind.Of(f).Len())
	}
	for axis, part := range net {
		if math.Abs(part) < balanced*largest {
			net[axis] = 0
		}
	}
	return net
}

// balanced is the share of the largest force on a body to which the solver balances the others.
const balanced = 1e-9

// Force is one that a body feels from one other thing.
type Force struct {
	Kind       string // the Name of a ForceKind
	From       string // the name of the thing
	At, Vector mgl64.Vec3
}

// SeparateForces returns the force of each spring and link on some bodies of w, given Loaded(w).
func SeparateForces(w, loaded *rigid.World, bodies ...rigid.BodyID) map[rigid.BodyID][]Force {
	all := map[rigid.BodyID][]Force{}
	for _, id := range bodies {
		all[id] = nil
	}
	add := func(id rigid.BodyID, f Force) {
		if _, wanted := all[id]; wanted && f.Vector.Len() > 0 {
			all[id] = append(all[id], f)
		}
	}
	addTie := func(kind, name string, ends rigid.Ends, from, to mgl64.Vec3, tension float64) {
		pull := to.Sub(from).Normalize().Mul(tension)
		add(ends.A, Force{kind, name, from, pull})
		add(ends.B, Force{kind, name, to, pull.Mul(-1)})
	}
	for spring := range w.Springs() {
		addTie("spring", spring.Def.Name, spring.Def.Ends, spring.From, spring.To, spring.Tension)
	}
	for link := range w.Links() {
		held, _ := loaded.Link(link.ID)
		addTie("tension", link.Def.Name, link.Def.Ends, link.From, link.To, held.Tension)
	}
	return all
}

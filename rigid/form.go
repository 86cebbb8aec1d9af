package rigid

import (
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/go-gl/mathgl/mgl64"
)

// form holds what sets a body apart from a plain solid sphere. It never changes, so clones share it.
type form struct {
	parts  []Part // from the centre of mass
	center vec    // the centre of mass, among the offsets as given

	inertia, inverse geom.Sym // in the body's axes
	middleInverse    float64  // the middle eigenvalue of inverse

	force, torque vec

	// As defined.
	givenParts   []Part
	givenInertia mgl64.Mat3
	locked       bool
}

// build is a body's size and inertia.
type build struct {
	form                     *form
	mass, radius, invInertia float64
	flags                    flag
}

// evenInertia is the relative difference under which principal moments count as equal.
const evenInertia = 1e-12

func solidInertia(mass, radius float64) float64 { return 0.4 * mass * radius * radius }

func newBuild(def *BodyDef) build {
	b := build{mass: def.Mass, radius: def.Radius}
	inertia := geom.Uniform(solidInertia(def.Mass, def.Radius))
	if len(def.Parts) == 0 && def.Inertia == (mgl64.Mat3{}) && !def.LockRotation &&
		def.Force == (mgl64.Vec3{}) && def.Torque == (mgl64.Vec3{}) {
		b.invInertia = 1 / inertia.XX
		return b
	}
	b.form = &form{
		center: toVec(CenterOfMass(def.Parts)), force: toVec(def.Force), torque: toVec(def.Torque),
		givenParts: slices.Clone(def.Parts), givenInertia: def.Inertia, locked: def.LockRotation,
	}
	for _, part := range def.Parts {
		// The parallel axis rule: a part adds its own inertia and m(|d|²·1 − d·dᵀ).
		arm := toVec(part.Offset).Sub(b.form.center)
		inertia = inertia.AddScaled(geom.Uniform(solidInertia(part.Mass, part.Radius)+part.Mass*arm.Len2()), 1)
		inertia = inertia.AddScaled(geom.Outer(arm), -part.Mass)
		b.mass, b.radius, b.flags = b.mass+part.Mass, max(b.radius, arm.Len()+part.Radius), compound
		b.form.parts = append(b.form.parts, Part{arm.Array(), part.Radius, part.Mass})
	}
	if def.Inertia != (mgl64.Mat3{}) {
		inertia = toSym(def.Inertia)
	}
	b.form.inertia = inertia
	if !def.LockRotation {
		b.form.inverse = inertia.Inverse()
		low, middle, high := b.form.inverse.Eigenvalues()
		if b.form.middleInverse, b.invInertia = middle, high; high-low > evenInertia*high {
			b.flags |= uneven
		}
	}
	return b
}

// partCount returns how many spheres make up body i.
func (w *World) partCount(i int32) int32 {
	if w.flags[i]&compound == 0 {
		return 1
	}
	return int32(len(w.label[i].form.parts))
}

// partOf returns the arm from the centre of mass to a sphere's centre, and the sphere's radius.
func (w *World) partOf(i, part int32, p *pose) (arm vec, radius float64) {
	if w.flags[i]&compound == 0 {
		return vec{}, w.motion[i].radius
	}
	sphere := &w.label[i].form.parts[part]
	return p.orientation.Rotate(toVec(sphere.Offset)), sphere.Radius
}

// angularVelocity returns I⁻¹·L, with I = R·I_body·Rᵀ.
func (w *World) angularVelocity(i int32, orientation quat, momentum vec) vec {
	if w.flags[i]&uneven == 0 {
		return momentum.Scale(w.inertial[i].invInertia)
	}
	return orientation.Rotate(w.label[i].form.inverse.Apply(orientation.Unrotate(momentum)))
}

// angularMomentum returns I·ω; zero for a body that cannot turn.
func (w *World) angularMomentum(i int32, orientation quat, velocity vec) vec {
	switch inverse := w.inertial[i].invInertia; {
	case inverse == 0:
		return vec{}
	case w.flags[i]&uneven == 0:
		return velocity.Scale(1 / inverse)
	}
	return orientation.Rotate(w.label[i].form.inertia.Apply(orientation.Unrotate(velocity)))
}

// inverseTensor returns I⁻¹ in world axes.
func (w *World) inverseTensor(i int32, orientation quat) geom.Sym {
	if w.flags[i]&uneven == 0 {
		return geom.Uniform(w.inertial[i].invInertia)
	}
	return w.label[i].form.inverse.Turned(orientation)
}

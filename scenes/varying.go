package scenes

// This file turns the formulas of bodies and materials into the functions that rigid takes.

import (
	"maps"
	"math"

	"github.com/carom-sim/carom/rigid"
	"github.com/carom-sim/carom/scenes/internal/expr"
	"github.com/carom-sim/carom/scenes/internal/keys"
	"github.com/go-gl/mathgl/mgl64"
)

func init() {
	keys.HoldsFormulas(func(b *Body) **keys.Formulas { return &b.formulas })
	keys.HoldsFormulas(func(m *Material) **keys.Formulas { return &m.formulas })
	keys.HoldsFormulas(func(p *Pair) **keys.Formulas { return &p.formulas })
}

type forceAt = func(time float64, position, velocity mgl64.Vec3) (force, torque mgl64.Vec3)

// forceAt returns the parts of a body's force and torque that vary, or nil.
func (b *Body) forceAt() forceAt {
	if b.formulas == nil {
		return nil
	}
	forces, torques := b.formulas.Of("force"), b.formulas.Of("torque")
	return func(time float64, p, v mgl64.Vec3) (force, torque mgl64.Vec3) {
		values := [...]float64{time, p[0], p[1], p[2], v[0], v[1], v[2]} // as the keys' tags list them
		for axis := range force {
			force[axis], torque[axis] = forces[axis].At(values[:]...), torques[axis].At(values[:]...)
		}
		return force, torque
	}
}

// flattened leaves out what would take a body from the plane of a flat scene.
func flattened(whole forceAt) forceAt {
	if whole == nil {
		return nil
	}
	return func(time float64, p, v mgl64.Vec3) (mgl64.Vec3, mgl64.Vec3) {
		force, torque := whole(time, p, v)
		return inPlane(force), aboutZ(torque)
	}
}

// coefficient is a restitution or a friction, which may be a formula in speed.
type coefficient struct {
	value   float64
	formula *expr.Formula
}

func (c coefficient) at(speed float64) float64 {
	if c.formula == nil {
		return c.value
	}
	return c.formula.At(speed)
}

func (m *Material) restitution() coefficient {
	return coefficient{m.Restitution, m.formulas.Of("restitution")[0]}
}

func (m *Material) friction() coefficient {
	return coefficient{m.Friction, m.formulas.Of("friction")[0]}
}

// coefficient returns the pair's own value for a key, or else the geometric mean of a and b: at no
// speed, and as a function if it varies.
func (p *Pair) coefficient(key string, given *float64, a, b coefficient) (float64, *func(float64) float64) {
	if given != nil {
		own := coefficient{*given, p.formulas.Of(key)[0]}
		return own.at(0), own.formula.OfOne()
	}
	mean := func(speed float64) float64 {
		x, y := a.at(speed), b.at(speed)
		if x < 0 || y < 0 { // for rigid to refuse
			return min(x, y)
		}
		return math.Sqrt(x * y)
	}
	if a.formula == nil && b.formula == nil {
		return mean(0), nil
	}
	return mean(0), &mean
}

// variesUnwritten reports whether a material varies, and came from no scene.
func variesUnwritten(tag *Tag, m *rigid.Material) bool {
	return isUnwritten(tag, m) && (m.RestitutionAt != nil || m.FrictionAt != nil)
}

// sameFormulas reports whether the two ends of a template's ranges vary alike during a run.
func sameFormulas(low, high *Body) bool {
	a, b := orZero(low.Material.Inline), orZero(high.Material.Inline)
	return maps.Equal(orZero(low.formulas), orZero(high.formulas)) && maps.Equal(orZero(a.formulas), orZero(b.formulas))
}

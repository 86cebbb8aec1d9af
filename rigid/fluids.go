package rigid

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/geom"
)

// fluid is a Fluid with the heights between which it is the densest one.
type fluid struct {
	Fluid
	bottom, top float64
}

// layer stacks fluids with the densest lowest, and leaves out those that others cover.
func layer(fluids []Fluid) []fluid {
	sorted := slices.Clone(fluids)
	slices.SortStableFunc(sorted, func(a, b Fluid) int { return cmp.Compare(b.Density, a.Density) })
	var layers []fluid
	bottom := math.Inf(-1)
	for _, f := range sorted {
		top := math.Inf(1)
		if f.HasLevel {
			top = f.Level
		}
		if top > bottom {
			layers, bottom = append(layers, fluid{f, bottom, top}), top
		}
	}
	return layers
}

// share returns the part of a sphere's volume that is in the fluid. A cap of depth d radii holds
// d²(3 − d)/4 of it.
func (f *fluid) share(height, radius float64) float64 {
	below := func(level float64) float64 {
		d := geom.Larger(0, geom.Smaller((level-height)/radius+1, 2))
		return d * d * (3 - d) / 4
	}
	return below(f.top) - below(f.bottom)
}

// addFluids adds buoyancy and drag, sphere by sphere, so that a compound gets its righting torque.
// Drag is that of a lone sphere, times the share of it that is in the fluid.
func (w *World) addFluids(buoyancy, drag []wrench) {
	if len(w.fluids) == 0 {
		return
	}
	for k, i := range w.forces.bodies {
		p := &w.forces.trial[k].pose
		for part := range w.partCount(i) {
			arm, r := w.partOf(i, part, p)
			area := math.Pi * r * r
			for n := range w.fluids {
				f := &w.fluids[n]
				share := f.share(p.position.Y+arm.Y, r)
				if share == 0 {
					continue
				}
				buoyancy[k].addAt(w.gravity.Scale(-f.Density*share*4/3*area*r), arm)
				through := p.velocityAt(arm).Sub(toVec(f.Flow))
				force := through.Scale(-6*math.Pi*f.Viscosity*r - f.Density*f.DragCoefficient*area*through.Len()/2)
				force = force.AddScaled(p.spin.Cross(through), f.Density*f.Magnus*area*r/2)
				drag[k].addAt(force.Scale(share), arm)
				drag[k].torque = drag[k].torque.AddScaled(p.spin, -8*f.Viscosity*area*r*share)
			}
		}
	}
}

// fluidRate bounds how fast the fluids that a body may reach in this step damp it or make it bob.
// The drag on an even sphere counts only up to dragLimit.
func (w *World) fluidRate(dragLimit float64) (rate float64) {
	if len(w.fluids) == 0 {
		return 0
	}
	for i := range int32(len(w.flags)) {
		if w.flags[i]&gone != 0 {
			continue
		}
		r := w.fluidRatesOf(i, w.settings.Step)
		drag := geom.Larger(r.linear, r.angular)
		if w.flags[i]&(compound|uneven) == 0 {
			drag = geom.Smaller(drag, dragLimit)
		}
		rate = max(rate, drag, r.other)
	}
	return rate
}

// fluidRates are in 1/s.
type fluidRates struct {
	linear, angular float64 // of drag
	other           float64 // of bobbing and the Magnus force
}

// fluidRatesOf bounds body i's rates at the depths and speeds that it may reach within a while.
func (w *World) fluidRatesOf(i int32, while float64) (rates fluidRates) {
	p, in := w.fullPose(i), &w.inertial[i]
	var bobbing2 float64
	for part := range w.partCount(i) {
		arm, r := w.partOf(i, part, &p)
		area, mobility, height := math.Pi*r*r, in.invMass+arm.Len2()*in.invInertia, p.position.Y+arm.Y
		velocity := p.velocityAt(arm)
		travel := while * (math.Abs(velocity.Y) + w.gravitySize*while)
		for n := range w.fluids {
			f := &w.fluids[n]
			share := (&fluid{bottom: f.bottom - travel, top: f.top + travel}).share(height, r)
			if share == 0 {
				continue
			}
			// From rest, a light body can reach its terminal speed within the while.
			quadratic, accel := mobility*f.Density*area*f.DragCoefficient, w.gravitySize*(1+mobility*f.Density*4/3*area*r)
			gained := geom.Smaller(quadratic*accel*while, math.Sqrt(2*quadratic*accel))
			rates.linear += share * (mobility*6*math.Pi*f.Viscosity*r + geom.Larger(quadratic*velocity.Sub(toVec(f.Flow)).Len(), gained))
			rates.angular += share * in.invInertia * 8 * f.Viscosity * area * r
			rates.other += mobility * f.Density * area * math.Abs(f.Magnus) * r * p.spin.Len() / 2
			if math.Abs(height-f.top) < r+travel {
				bobbing2 += mobility * f.Density * w.gravitySize * area
			}
		}
	}
	rates.other = geom.Larger(rates.other, math.Sqrt(bobbing2))
	return rates
}

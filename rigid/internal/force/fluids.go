package force

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/ledger"
)

// Fluid is a rigid.Fluid, with the heights between which it acts.
type Fluid struct {
	Density, Viscosity, DragCoefficient, Magnus float64
	Flow                                        vec
	Bottom, Top                                 float64
}

// Layer stacks fluids with the densest lowest, and leaves out those that others cover. It sorts its argument.
func Layer(fluids []Fluid) (layers []Fluid) {
	slices.SortStableFunc(fluids, func(a, b Fluid) int { return cmp.Compare(b.Density, a.Density) })
	bottom := math.Inf(-1)
	for _, f := range fluids {
		if f.Top > bottom {
			f.Bottom, bottom = bottom, f.Top
			layers = append(layers, f)
		}
	}
	return layers
}

// shareBetween returns the part of a sphere's volume that is between two levels. A cap of depth d radii holds
// d²(3 − d)/4 of it.
func shareBetween(bottom, top, height, radius float64) float64 {
	below := func(level float64) float64 {
		d := geom.Larger(0, geom.Smaller((level-height)/radius+1, 2))
		return d * d * (3 - d) / 4
	}
	return below(top) - below(bottom)
}

// addFluids adds buoyancy and drag, sphere by sphere, so that a compound gets its righting torque.
// Drag is that of a lone sphere, times the share of it that is in the fluid.
func (s *Stage) addFluids(buoyancy, drag []wrench) {
	s.tally.drag = s.tally.drag[:0]
	if len(s.Fluids) == 0 {
		return
	}
	b := s.Bodies
	for k, i := range s.forced {
		p, power := &s.trial[k].Pose, ledger.Work{}
		for part := range b.PartCount(i) {
			if s.isSolid(i, part) {
				a := s.afloatIn(p, i, part)
				s.addFluidsOnSolid(&a, &buoyancy[k], &drag[k], &power)
				continue
			}
			arm, r := b.PartOf(i, part, p)
			area := math.Pi * r * r
			for n := range s.Fluids {
				f := &s.Fluids[n]
				share := shareBetween(f.Bottom, f.Top, p.Position.Y+arm.Y, r)
				if share == 0 {
					continue
				}
				buoyancy[k].addAt(b.Gravity.Scale(-f.Density*share*4/3*area*r), arm)
				through := p.VelocityAt(arm).Sub(f.Flow)
				force := through.Scale(-6*math.Pi*f.Viscosity*r - f.Density*f.DragCoefficient*area*through.Len()/2)
				force = force.AddScaled(p.Spin.Cross(through), f.Density*f.Magnus*area*r/2)
				drag[k].addAt(force.Scale(share), arm)
				drag[k].torque = drag[k].torque.AddScaled(p.Spin, -8*f.Viscosity*area*r*share)
				power.Supplied += share * force.Dot(f.Flow)
				power.Damping += share * (8*f.Viscosity*area*r*p.Spin.Len2() - force.Dot(through))
			}
		}
		s.tally.drag = append(s.tally.drag, power)
	}
}

// fluidRate bounds how fast the fluids that a body may reach in this step damp it or make it bob.
// The drag on an even sphere counts only up to dragLimit.
func (s *Stage) fluidRate(dragLimit float64) (rate float64) {
	if len(s.Fluids) == 0 {
		return 0
	}
	for i := range s.Bodies.Len() {
		if s.Bodies.Is(i, body.Gone) {
			continue
		}
		r := s.fluidRatesOf(i, s.Clock.Step)
		rate = max(rate, min(max(r.linear, r.angular), dragLimit), r.other)
	}
	return rate
}

// fluidRates are in 1/s.
type fluidRates struct {
	linear, angular float64 // of drag
	other           float64 // of bobbing and the Magnus force
}

// fluidRatesOf bounds body i's rates at the depths and speeds that it may reach within a while.
func (s *Stage) fluidRatesOf(i int32, while float64) (rates fluidRates) {
	b := s.Bodies
	var p body.Pose
	in := &b.Inertial[i]
	b.FillPoseNow(&p, i)
	var bobbing2 float64
	for part := range b.PartCount(i) {
		if s.isSolid(i, part) {
			a := s.afloatIn(&p, i, part)
			bobbing2 += s.addSolidRates(&rates, &a, i, while)
			continue
		}
		arm, r := b.PartOf(i, part, &p)
		area, mobility, height := math.Pi*r*r, in.InvMass+arm.Len2()*in.InvInertia, p.Position.Y+arm.Y
		velocity := p.VelocityAt(arm)
		travel := while * (math.Abs(velocity.Y) + b.GravitySize*while)
		for n := range s.Fluids {
			f := &s.Fluids[n]
			share := shareBetween(f.Bottom-travel, f.Top+travel, height, r)
			if share == 0 {
				continue
			}
			// From rest, a light body can reach its terminal speed within the while.
			quadratic, accel := mobility*f.Density*area*f.DragCoefficient, b.GravitySize*(1+mobility*f.Density*4/3*area*r)
			gained := geom.Smaller(quadratic*accel*while, math.Sqrt(2*quadratic*accel))
			rates.linear += share * (mobility*6*math.Pi*f.Viscosity*r + geom.Larger(quadratic*velocity.Sub(f.Flow).Len(), gained))
			rates.angular += share * in.InvInertia * 8 * f.Viscosity * area * r
			rates.other += mobility * f.Density * area * math.Abs(f.Magnus) * r * p.Spin.Len() / 2
			if math.Abs(height-f.Top) < r+travel {
				bobbing2 += mobility * f.Density * b.GravitySize * area
			}
		}
	}
	rates.other = geom.Larger(rates.other, math.Sqrt(bobbing2))
	return rates
}

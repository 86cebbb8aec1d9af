package force

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/convex"
	"github.com/carom-sim/carom/rigid/internal/ledger"
)

// afloat is a solid part of a body, in some pose.
type afloat struct {
	*convex.Solid
	pose   *body.Pose
	part   *body.Part
	up     vec     // in the solid's axes
	height float64 // of its origin
}

func (s *Stage) isSolid(i, part int32) bool {
	return s.Bodies.Is(i, body.Solid) && s.Bodies.Label[i].Form.Parts[part].Solid != nil
}

// afloatIn returns a part of body i that is a solid.
func (s *Stage) afloatIn(p *body.Pose, i, part int32) afloat {
	own, up := &s.Bodies.Label[i].Form.Parts[part], p.Orientation.Unrotate(vec{Y: 1})
	return afloat{own.Solid, p, own, own.Turn.Unrotate(up), p.Position.Y + own.Offset.Dot(up)}
}

func (a *afloat) within(bottom, top float64) convex.Portion {
	return a.Below(a.up, top-a.height).Less(a.Below(a.up, bottom-a.height))
}

func (a *afloat) armOf(point vec) vec {
	return a.pose.Orientation.Rotate(a.part.Offset.Add(a.part.Turn.Rotate(point)))
}

// radius is that of the sphere with the same area, whose viscous drag and Magnus force the solid has.
func (a *afloat) radius() float64 { return math.Sqrt(a.Area / (4 * math.Pi)) }

// addFluidsOnSolid is addFluids for one solid. All acts at the centre of what is submerged, and the drag
// of inertia goes by the outline that the solid shows to the flow.
func (s *Stage) addFluidsOnSolid(a *afloat, buoyancy, drag *wrench, power *ledger.Work) {
	p, r := a.pose, a.radius()
	for n := range s.Fluids {
		f := &s.Fluids[n]
		wet := a.within(f.Bottom, f.Top)
		if !(wet.Volume > 0) {
			continue
		}
		center, _ := wet.Moment.Scale(1 / wet.Volume).Limit(a.Reach) // a sliver's is mostly rounding
		arm, share := a.armOf(center), wet.Volume/a.Volume
		buoyancy.addAt(s.Bodies.Gravity.Scale(-f.Density*wet.Volume), arm)
		through := p.VelocityAt(arm).Sub(f.Flow)
		way, speed := through.Direction()
		outline := a.Shadow(a.part.Turn.Unrotate(p.Orientation.Unrotate(way)))
		force := through.Scale(-6*math.Pi*f.Viscosity*r - f.Density*f.DragCoefficient*outline*speed/2)
		force = force.AddScaled(p.Spin.Cross(through), f.Density*f.Magnus*a.Area*r/8).Scale(share)
		braking := 2 * f.Viscosity * a.Area * r * share
		drag.addAt(force, arm)
		drag.torque = drag.torque.AddScaled(p.Spin, -braking)
		power.Supplied += force.Dot(f.Flow)
		power.Damping += braking*p.Spin.Len2() - force.Dot(through)
	}
}

// addSolidRates is fluidRatesOf for one solid, and returns the square of its rate of bobbing. No outline
// or waterline is more than half its area.
func (s *Stage) addSolidRates(rates *fluidRates, a *afloat, i int32, while float64) (bobbing2 float64) {
	p, in, gravity := a.pose, &s.Bodies.Inertial[i], s.Bodies.GravitySize
	arm, r, area := a.armOf(a.Center), a.radius(), a.Area/2
	mobility, velocity := in.InvMass+arm.Len2()*in.InvInertia, p.VelocityAt(arm)
	travel := while * (math.Abs(velocity.Y) + p.Spin.Len()*a.Reach + gravity*while)
	for n := range s.Fluids {
		f := &s.Fluids[n]
		share := a.within(f.Bottom-travel, f.Top+travel).Volume / a.Volume
		if !(share > 0) {
			continue
		}
		quadratic, accel := mobility*f.Density*area*f.DragCoefficient, gravity*(1+mobility*f.Density*a.Volume)
		gained := min(quadratic*accel*while, math.Sqrt(2*quadratic*accel))
		rates.linear += share * (mobility*6*math.Pi*f.Viscosity*r + max(quadratic*velocity.Sub(f.Flow).Len(), gained))
		rates.angular += share * in.InvInertia * 2 * f.Viscosity * a.Area * r
		rates.other += mobility * f.Density * a.Area * math.Abs(f.Magnus) * r * p.Spin.Len() / 8
		if math.Abs(a.height-f.Top) < a.Reach+travel {
			bobbing2 += mobility * f.Density * gravity * area
		}
	}
	return bobbing2
}

// buoyantWorkOnSolid is buoyantWork for one solid. Along Y, buoyancy has as its potential the weight of
// the fluid displaced times its depth.
func (s *Stage) buoyantWorkOnSolid(from, to *afloat) (work float64) {
	depths := func(a *afloat, level float64) float64 { // the integral of the depth under a level, less a constant
		if math.IsInf(level, -1) {
			return 0
		}
		level = min(level, max(from.height, to.height)+a.Reach)
		wet := a.Below(a.up, level-a.height)
		return wet.Volume*(level-a.height) - wet.Moment.Dot(a.up)
	}
	gravity := s.Bodies.Gravity
	shift := to.armOf(to.Center).Add(to.pose.Position).Sub(from.armOf(from.Center).Add(from.pose.Position))
	for n := range s.Fluids {
		f := &s.Fluids[n]
		var within vec
		if gravity.X != 0 || gravity.Z != 0 {
			within = shift.Scale((from.within(f.Bottom, f.Top).Volume + to.within(f.Bottom, f.Top).Volume) / 2)
		}
		within.Y = depths(from, f.Top) - depths(to, f.Top) - depths(from, f.Bottom) + depths(to, f.Bottom)
		work -= f.Density * gravity.Dot(within)
	}
	return work
}

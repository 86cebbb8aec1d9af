package scenes

import (
	"math"
	"slices"

	"github.com/carom-sim/carom/rigid"
)

// meansOver runs on for a while, and returns the means over it.
func (r *lessonRun) meansOver(while float64) rigid.Means {
	r.world.StartTally()
	before := r.world.Tally()
	r.runTo(r.world.Time() + while)
	return r.world.Tally().Since(before)
}

// patchiness returns the variance of the number of bodies in the squares of a flat cell, over its mean.
// It is 1 for points at random.
func (r *lessonRun) patchiness(side float64) (variance float64) {
	size, counts := r.world.Cell().Size, map[[2]float64]float64{}
	for b := range r.world.Bodies() {
		counts[[2]float64{math.Floor((b.Position[0] + size[0]/2) / side), math.Floor((b.Position[1] + size[1]/2) / side)}]++
	}
	squares := size[0] * size[1] / side / side
	mean := float64(r.world.BodyCount()) / squares
	for _, count := range counts {
		variance += count * count / squares
	}
	return (variance - mean*mean) / mean
}

func init() {
	lessons["hard-spheres"] = func(r *lessonRun) {
		r.states("NkT/V = # Pa", 2.0/3*r.world.Totals().Kinetic()/r.world.Cell().Volume())
		r.runTo(2)
		r.states("makes about # Pa", r.meansOver(8).Pressure)
	}
	lessons["freezing"] = func(r *lessonRun) {
		liquid := r.meansOver(3).Pressure
		r.runTo(r.scene.Duration - 5)
		crystal := r.meansOver(5).Pressure
		r.states("roughly # Pa", crystal)
		r.shows("the pressure falls", crystal < 0.85*liquid)
	}
	lessons["brownian-motion"] = func(r *lessonRun) {
		var squares, counts [2]float64 // of molecules, and of grains
		for time := 1.0; time < 10; time += 0.1 {
			r.runTo(time)
			for b := range r.world.Bodies() {
				kind := int(min(b.Mass/0.01, 1))
				squares[kind], counts[kind] = squares[kind]+b.Velocity.LenSqr(), counts[kind]+1
			}
		}
		r.states("√(2kT/m) = # m/s", math.Sqrt(squares[0]/counts[0]))
		r.states("√(2kT/M) = roughly # m/s", math.Sqrt(squares[1]/counts[1]))
	}
	lessons["cooling-gas"] = func(r *lessonRun) {
		energy, even := r.world.Totals().Kinetic(), r.patchiness(0.2)
		r.runTo(r.scene.Params["tau"])
		r.states("τ = # s it has roughly #%", r.world.Time(), 100*r.world.Totals().Kinetic()/energy)
		r.runTo(20)
		r.shows("gathers into clusters", r.patchiness(0.2) > 5*even)
	}
	lessons["janssen"] = func(r *lessonRun) {
		r.runTo(2.5)
		early := -r.meansOver(0.5).Loads[0].Force[1]
		r.runTo(4.5)
		loads := r.meansOver(0.5).Loads
		floor, wall := -loads[0].Force[1], -loads[1].Force[1]
		r.shows("the floor's load levels off", floor-early < 0.2*(floor+wall)*1.5/4) // of what was poured meanwhile
		r.states("Nmg = about # N", floor+wall)
		r.shows("bears about three quarters of it", wall > 0.68*(floor+wall) && wall < 0.82*(floor+wall))
	}
	lessons["force-chains"] = func(r *lessonRun) {
		r.runTo(0.6)
		r.states("g = about # N", -r.meansOver(0.2).Loads[0].Force[1])
		var forces []float64
		for c := range r.world.Contacts() {
			forces = append(forces, c.Force)
		}
		slices.Sort(forces)
		var all, strongest float64
		for k, force := range forces {
			all += force
			if k >= len(forces)*9/10 {
				strongest += force
			}
		}
		r.Log("the strongest tenth carry", strongest/all)
		r.shows("carry over a quarter", strongest > all/4)
	}
}

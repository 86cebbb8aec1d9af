package rigid

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/geom"
	"github.com/carom-sim/carom/rigid/internal/gravity"
)

// wrench is a force at the centre of mass and a torque about it.
type wrench struct{ force, torque vec }

func (r *wrench) addAt(force, arm vec) {
	r.force, r.torque = r.force.Add(force), r.torque.Add(arm.Cross(force))
}

// pullSource says where sumForces gets gravitation from.
type pullSource int

const (
	freshPulls  pullSource = iota
	pullsToKeep            // fresh, and kept for the start of the next substep
	keptPulls              // those kept, if there are any
	noPulls
)

// fewAttracting is the most bodies whose gravitation is followed through close passes and impacts.
// With more, it is summed once a substep.
const fewAttracting = 64

// sumForces adds up every force but uniform gravity at the trial states, dt into the substep.
func (w *World) sumForces(sum []wrench, dt float64, pulls pullSource) {
	clear(sum)
	w.addApplied(sum, dt)
	w.addSprings(sum)
	w.addFluids(sum, sum)
	w.addGravitation(sum, pulls)
	for k, i := range w.forces.bodies {
		if w.inertial[i].invInertia == 0 {
			sum[k].torque = vec{}
		}
	}
}

func (w *World) addApplied(sum []wrench, dt float64) {
	for k, i := range w.forces.bodies {
		r := &sum[k]
		if f := w.label[i].form; f != nil {
			r.force, r.torque = r.force.Add(f.force), r.torque.Add(f.torque)
		}
		if t := &w.forces.trial[k]; w.forceFunc != nil && w.flags[i]&gone == 0 {
			force, torque := w.forceFunc(w.time+dt, w.describe(i, &t.pose, t.momentum))
			r.force, r.torque = r.force.Add(toVec(force)), r.torque.Add(toVec(torque))
		}
	}
}

func (w *World) addSprings(sum []wrench) {
	s, world := &w.forces, pose{orientation: geom.Identity}
	for k := range w.springs.items {
		spring := &w.springs.items[k]
		a, b := s.rank[spring.a], &world
		if spring.b >= 0 {
			b = &s.trial[s.rank[spring.b]].pose
		}
		t := spring.measure(&s.trial[a].pose, b)
		force := t.normal.Scale(spring.tension(&t))
		if sum[a].addAt(force, t.armA); spring.b >= 0 {
			sum[s.rank[spring.b]].addAt(force.Neg(), t.armB)
		}
	}
}

// springRate bounds the highest ω or γ of the springs by Gershgorin's theorem: no mode is quicker
// than the largest sum, at one body, of each of its springs' own rates.
func (w *World) springRate() float64 {
	if len(w.springs.items) == 0 {
		return 0
	}
	resize(&w.forces.rates, 2*len(w.flags))
	rates := w.forces.rates // ω² and γ of each body
	clear(rates)
	var highest2, highest float64
	for k := range w.springs.items {
		s := &w.springs.items[k]
		mobility, wobble := w.endMobility(s.a, s.anchorA)
		if s.b >= 0 {
			mobilityB, wobbleB := w.endMobility(s.b, s.anchorB)
			mobility, wobble = mobility+mobilityB, wobble+wobbleB
		}
		rate2 := s.def.Stiffness * mobility
		if wobble > 0 { // tension turns an arm back as gravity does a pendulum
			a, b := w.fullPose(s.a), w.fullPose(s.b)
			t := s.measure(&a, &b)
			rate2 += math.Abs(s.tension(&t)) * wobble
		}
		for _, i := range [...]int32{s.a, s.b} {
			if i >= 0 {
				rates[2*i], rates[2*i+1] = rates[2*i]+rate2, rates[2*i+1]+s.def.Damping*mobility
				highest2, highest = geom.Larger(highest2, rates[2*i]), geom.Larger(highest, rates[2*i+1])
			}
		}
	}
	return math.Max(math.Sqrt(highest2), highest)
}

// endMobility bounds how fast a unit force at an anchor accelerates that point, and turns the body.
func (w *World) endMobility(i int32, anchor vec) (linear, angular float64) {
	in, arm := &w.inertial[i], anchor.Len()
	return in.invMass + arm*arm*in.invInertia, arm * in.invInertia
}

func (w *World) addGravitation(sum []wrench, source pullSource) {
	s, law := &w.forces, w.settings.Gravitation
	if law.Constant == 0 || source == noPulls {
		return
	}
	kept := source == keptPulls && len(w.pulls) == len(s.bodies)
	if !kept {
		resize(&s.field.Masses, len(s.bodies))
		for k, i := range s.bodies {
			s.field.Masses[k] = gravity.Mass{Position: s.trial[k].position, Mass: w.label[i].mass}
		}
		s.field.Sum(law.Softening, w.threadCount())
	}
	if source == pullsToKeep {
		w.pulls = w.pulls[:0]
		for _, pull := range s.field.Pulls {
			w.pulls = append(w.pulls, pull.Accel)
		}
	}
	for k, i := range s.bodies {
		if strength := law.Constant * w.label[i].mass; kept {
			sum[k].force = sum[k].force.AddScaled(w.pulls[k], strength)
		} else {
			sum[k].force = sum[k].force.AddScaled(s.field.Pulls[k].Accel, strength)
		}
	}
}

// gatherMasses fills a field with the bodies as they are between substeps.
func (w *World) gatherMasses(field *gravity.Field) {
	field.Masses = field.Masses[:0]
	for i, f := range w.flags {
		if f&gone == 0 {
			field.Masses = append(field.Masses, gravity.Mass{Position: w.motion[i].position, Mass: w.label[i].mass})
		}
	}
}

// orbitRate returns the angular rate of the quickest orbit that two bodies could have where they are.
func (w *World) orbitRate() float64 {
	law := w.settings.Gravitation
	if law.Constant == 0 || w.count > fewAttracting {
		return 0
	}
	w.gatherMasses(&w.forces.field)
	return math.Sqrt(law.Constant * w.forces.field.HighestRate2(law.Softening))
}

package force

import (
	"math"

	"github.com/carom-sim/carom/rigid/internal/body"
	"github.com/carom-sim/carom/rigid/internal/gravity"
	"github.com/carom-sim/carom/rigid/internal/store"
)

// pullSource says where sumForces gets gravitation from.
type pullSource int

const (
	freshPulls  pullSource = iota
	pullsToKeep            // fresh, and kept for the start of the next substep
	keptPulls              // those kept, if there are any
	noPulls
)

func (s *Stage) addGravitation(sum []wrench, source pullSource) {
	if s.Constant == 0 || source == noPulls {
		return
	}
	kept, label := source == keptPulls && len(s.pulls) == len(s.forced), s.Bodies.Label
	if !kept {
		store.Resize(&s.field.Masses, len(s.forced))
		for k, i := range s.forced {
			s.field.Masses[k] = gravity.Mass{Position: s.trial[k].Position, Mass: label[i].Mass}
		}
		s.field.Sum(s.Softening, s.Bodies.Threads())
	}
	if source == pullsToKeep {
		s.pulls = s.pulls[:0]
		for _, pull := range s.field.Pulls {
			s.pulls = append(s.pulls, pull.Accel)
		}
	}
	for k, i := range s.forced {
		if strength := s.Constant * label[i].Mass; kept {
			sum[k].force = sum[k].force.AddScaled(s.pulls[k], strength)
		} else {
			sum[k].force = sum[k].force.AddScaled(s.field.Pulls[k].Accel, strength)
		}
	}
}

// gatherMasses fills the field with the bodies as they are between substeps.
func (s *Stage) gatherMasses() {
	b := s.Bodies
	s.field.Masses = s.field.Masses[:0]
	for i := range b.Len() {
		if !b.Buried(i) {
			s.field.Masses = append(s.field.Masses, gravity.Mass{Position: b.Motion[i].Position, Mass: b.Label[i].Mass})
		}
	}
}

// orbitRate returns the angular rate of the quickest orbit that two bodies could have where they are.
func (s *Stage) orbitRate() float64 {
	if s.Constant == 0 || s.Bodies.Count > fewAttracting {
		return 0
	}
	s.gatherMasses()
	return math.Sqrt(s.Constant * s.field.HighestRate2(s.Softening))
}

// GravitationEnergy returns the potential energy between the bodies, between substeps, and what would lift each
// by its radius against the pull of the rest.
func (s *Stage) GravitationEnergy() (energy, lift float64) {
	if s.Constant == 0 {
		return 0, 0
	}
	s.gatherMasses()
	s.field.Sum(s.Softening, s.Bodies.Threads())
	k := 0
	for i := range s.Bodies.Len() {
		if !s.Bodies.Buried(i) {
			pull, strength := &s.field.Pulls[k], s.Constant*s.field.Masses[k].Mass
			energy, lift, k = energy+strength*pull.Potential/2, lift+strength*pull.Accel.Len()*s.Bodies.Motion[i].Radius, k+1
		}
	}
	return energy, lift
}

// ShareKicks gives every one of some attracting bodies their mean closing kick in place of its own.
// A crowd takes its impulses at the start, and attraction keeps angular momentum only if it is found
// there too.
func (s *Stage) ShareKicks(bodies []int32) {
	if s.Constant == 0 || s.Method.FirstOrder() {
		return
	}
	var impulse vec
	var mass float64
	for _, i := range bodies {
		if d, start := s.DriveOf(i), s.slopes[0][s.rank[i]].velocity; s.Method != Verlet { // whose parabola is the start's already
			d.Accel, d.Kick, s.Bodies.Path[i].Accel = start, d.Kick.AddScaled(d.Accel.Sub(start), s.Clock.Length), start
		}
		impulse, mass = impulse.AddScaled(s.DriveOf(i).Kick, s.Bodies.Label[i].Mass), mass+s.Bodies.Label[i].Mass
	}
	for _, i := range bodies {
		s.DriveOf(i).Kick = impulse.Scale(1 / mass)
	}
}

// shareInCrowds is ShareKicks for forces at the end of the substep.
func (s *Stage) shareInCrowds(forces []wrench) {
	if s.Constant == 0 {
		return
	}
	var sum vec
	var mass float64
	for k, i := range s.forced {
		if s.Bodies.Is(i, body.Straight) {
			sum, mass = sum.Add(forces[k].force), mass+s.Bodies.Label[i].Mass
		}
	}
	for k, i := range s.forced {
		if s.Bodies.Is(i, body.Straight) {
			forces[k].force = sum.Scale(s.Bodies.Label[i].Mass / mass)
		}
	}
}
